import assert from "node:assert/strict";
import { configPath, Project, scratchFolder } from "./project.mjs";

/** A project with its hooks, whose main is pushed. */
export async function pushed(config, files = {}) {
  const [project, remote] = [new Project(), scratchFolder()];
  project.commit({ [configPath]: { version: 1, suites: config }, "a.js": "", ...files });
  project.git("init", "-q", "--bare", remote);
  project.git("remote", "add", "origin", remote);
  project.git("push", "-qu", "origin", "main");
  assert.equal((await project.cli(["hooks", "install"])).code, 0);
  return project;
}

/** Asserts that `check commit` fails just when the staged file has the `broken` text, whatever the working tree has. */
export async function judgesWhatIsStaged(project, path, broken) {
  for (const [staged, own, code] of [
    ["\n", broken, 0],
    [broken, "\n", 1],
  ]) {
    project.write({ [path]: staged }).git("add", path);
    const result = await project.write({ [path]: own }).cli(["check", "commit"]);
    assert.equal(result.code, code, result.stdout + result.stderr);
  }
}
