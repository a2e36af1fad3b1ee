// A project that `init` has set up, with the real test runners of tests/runners/install on its PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { parse } from "yaml";
import { configPath, Project } from "./project.mjs";
import { ends, Workflow } from "./workflow.mjs";

const { CI_PLANNER_TOOLS, XDG_CACHE_HOME = join(homedir(), ".cache"), RUSTUP_HOME, RUSTUP_TOOLCHAIN } = process.env;
const installed = join(CI_PLANNER_TOOLS ?? join(XDG_CACHE_HOME, "ci-planner"), "runners");
const folders = [dirname(process.execPath), join(installed, "python/bin"), join(installed, "conda/bin")];
export const nodeRunners = join(installed, "node/node_modules/.bin");
export const runnersPath = [...folders, process.env.PATH].join(delimiter);

export const nodeModules = join(installed, "node/node_modules");
export const runnersEnvironment = {
  PATH: runnersPath,
  RUSTUP_HOME: RUSTUP_HOME ?? join(homedir(), ".rustup"),
  RUSTUP_TOOLCHAIN,
  GOCACHE: join(installed, "go-build"),
  npm_config_update_notifier: "false",
};

/** For a test's `skip`, unless this command succeeds. In CI such a test fails instead. */
export function without(command) {
  const works = () => spawnSync("sh", ["-c", command], { env: { ...process.env, PATH: runnersPath } }).status === 0;
  const ready = process.env.CI === "true" || (existsSync(installed) && works());
  return !ready && `\`${command}\` fails: run tests/runners/install`;
}

export class Adopted extends Workflow {
  /** Each test of `files` adds a line to the file that `RAN` names. Installs are already done, and so left out. */
  static async from(files, service) {
    const adopted = new Adopted({}, { ".gitignore": "node_modules\ntarget\nbuild\n__pycache__\n", ...files }, service);
    const { project } = adopted;
    adopted.log = new Project({ ran: "" });
    symlinkSync(nodeModules, project.path("node_modules"));
    Object.assign(project.env, runnersEnvironment, { RAN: adopted.log.path("ran") });
    project.git("rm", "-q", configPath);
    ends(await project.cli(["init"]), 0);
    adopted.config = parse(project.read(configPath));
    for (const setup of Object.values(adopted.config.setups ?? {})) {
      if (/install|npm ci/.test(setup.run)) setup.run = "true";
    }
    return adopted.configure({});
  }

  /** Commits the config with these keys changed, and those of `suite` in its first suite. */
  configure({ suite, ...keys }) {
    const [name, own] = Object.entries(this.config.suites)[0];
    const suites = { ...this.config.suites, [name]: { ...own, ...suite } };
    this.project.commit({ [configPath]: { ...this.config, suites, ...keys } });
    return this;
  }

  /** Plans, runs every row, and gives the rows' results and the sorted lines that the tests wrote. */
  async round() {
    this.log.write({ ran: "" });
    const runs = [];
    for (const row of await this.plan()) {
      runs.push(await this.run(row));
      ends(runs.at(-1), 0);
    }
    assert.ok(runs.length > 0);
    return { runs, ran: this.log.read("ran").split("\n").slice(0, -1).sort() };
  }
}
