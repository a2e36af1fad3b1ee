import { chmodSync, lstatSync, realpathSync, rmSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { defineCommand } from "../../command.ts";
import { checkConfig, type HookSetting, hookManagersPage, hooksFor, isOurHook } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSourceIfPresent, writeAtomically } from "../../host/files.ts";
import { gitLine } from "../../host/refs.ts";
import type { Ui } from "../../ui.ts";
import { configOption } from "../options.ts";
import { readConfig } from "../planning/prepare.ts";

const withSlashes = (path: string) => path.replaceAll(sep, "/");

function settingFor(config: string): HookSetting {
  return {
    folder: gitLine("rev-parse", "--show-prefix") ?? "",
    config: withSlashes(relative(".", config)),
    isDefaultConfig: config === configOption.config.default,
    script: withSlashes(realpathSync(process.argv[1] ?? "")),
    node: withSlashes(process.execPath),
  };
}

/** Where git looks for hooks, and whether that is this repository's own place for them. */
function hooksFolder(): { folder: string; isOwn: boolean } {
  const [common, hooks] = gitLine("rev-parse", "--git-common-dir", "--git-path", "hooks")?.split("\n") ?? [];
  if (!common || !hooks) throw new Failure("input", "hooks need a git repository");
  return { folder: resolve(hooks), isOwn: resolve(hooks) === resolve(common, "hooks") };
}

function ownerOf(path: string): "nobody" | "us" | "another" {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return "nobody";
  return stats.isFile() && isOurHook(readSourceIfPresent(path)?.text ?? "") ? "us" : "another";
}

function install(setting: HookSetting, ui: Ui): void {
  checkConfig(readConfig(setting.config));
  const { folder, isOwn } = hooksFolder();
  if (!isOwn) {
    ui.show(hookManagersPage(setting));
    throw new Failure(
      "failed",
      `nothing was installed: \`core.hooksPath\` gives the hooks to ${folder}\n  Add the lines above there.`,
    );
  }
  const refusals = [];
  for (const { name, text, line } of hooksFor(setting)) {
    const path = join(folder, name);
    if (ownerOf(path) === "another") {
      refusals.push(`${path} is not ours, and was left alone\n  Add this line to it: npx ${line} || exit 1`);
      continue;
    }
    writeAtomically(path, text);
    chmodSync(path, 0o755);
    ui.print(`Installed ${path}`);
  }
  if (refusals.length > 0) throw new Failure("failed", refusals.join("\n\n"));
}

function remove(setting: HookSetting, ui: Ui): void {
  const { folder } = hooksFolder();
  for (const path of hooksFor(setting).map(({ name }) => join(folder, name))) {
    const owner = ownerOf(path);
    if (owner === "us") rmSync(path);
    ui.print(
      { us: `Removed ${path}`, another: `Left ${path} alone: it is not ours`, nobody: `There is no ${path}` }[owner],
    );
  }
}

const print = (setting: HookSetting, ui: Ui) => ui.show(hookManagersPage(setting));

export const hooks = defineCommand({
  name: "hooks",
  about: "Install or remove the git hooks that run `check commit` and `check push`",
  only: "cli",
  operands: { usage: "<action>", about: "`install`, `remove`, or `print` for the lines that husky or lefthook need" },
  options: configOption,
  examples: [
    ["install", "For this repository and all its worktrees"],
    ["print", "Show the lines for a tool that manages hooks"],
  ],
  async run(values, ui, [name = ""]) {
    const action = new Map(Object.entries({ install, remove, print })).get(name.toLowerCase());
    if (!action)
      throw new Failure("input", `there is no action \`${name}\`\n  Accepted: \`install\`, \`remove\`, \`print\`.`);
    action(settingFor(values.config), ui);
  },
});
