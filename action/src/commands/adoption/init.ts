import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { defineCommand } from "../../command.ts";
import { filesToRead, Starter } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSourceIfPresent } from "../../host/files.ts";
import { tryGit } from "../../host/git.ts";
import { Tree } from "../../host/tree.ts";
import { configOption } from "../options.ts";

/** As a workflow names it. */
const fromTop = (path: string) => relative(".", path).replaceAll("\\", "/");

export const init = defineCommand({
  name: "init",
  about: "Write a config and a workflow for this repository's tests",
  only: "cli",
  options: {
    ...configOption,
    workflow: { value: "file", default: ".github/workflows/ci-planner.yml", about: "The workflow file" },
    target: { value: "duration", about: "Wall time for the whole workflow, such as 10m" },
    concurrency: { value: "jobs", about: "Your account's jobs at once: Free 20, Pro 40, Team 60, Enterprise 500" },
    action: { value: "owner/name@ref", about: "Where the workflow gets the Action, such as your fork" },
    "dry-run": { about: "Print the files instead of writing them" },
  },
  examples: [
    ["", "Find the tests, and write what is missing"],
    ["--target 8m --concurrency 60", "For a Team account that wants answers in 8 minutes"],
    ["--dry-run", "Only look"],
  ],
  async run(values, ui) {
    const up = tryGit(["rev-parse", "--show-cdup"])?.trim();
    if (up) {
      const remedy = `GitHub reads workflows only there. Run \`ci-planner -C ${up} init\`.`;
      throw new Failure("input", `this is not the repository's top folder\n  ${remedy}`);
    }
    const [config, workflow, paths] = [fromTop(values.config), fromTop(values.workflow), new Tree().filesUnder("", "")];
    const starter = new Starter({
      paths,
      sources: [config, ...filesToRead(paths)].flatMap((path) => readSourceIfPresent(path) ?? []),
      refs: tryGit(["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]) ?? "",
      branch: tryGit(["branch", "--show-current"])?.trim() ?? "",
      config,
      workflow,
      workflowExists: lstatSync(workflow, { throwIfNoEntry: false }) !== undefined,
      action: values.action,
      target: values.target,
      concurrency: values.concurrency,
    });
    for (const path of [config, workflow]) {
      const text = starter.text(path);
      if (text === undefined) continue;
      if (values["dry-run"]) {
        ui.print(`# ${path}\n${text}`);
        continue;
      }
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
      ui.log(`Wrote ${path}`);
    }
    if (!values["dry-run"]) ui.show(starter.page());
  },
});
