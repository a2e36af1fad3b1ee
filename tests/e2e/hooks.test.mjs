import assert from "node:assert/strict";
import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { configPath, Project, scratchFolder } from "../support/project.mjs";

const suites = {
  lint: { at: "commit", files: "*.js", run: "! grep -l bad {units}" },
  message: { at: "commit", run: '! grep -q wip "$CI_PLANNER_MESSAGE_FILE"' },
  unit: { at: "push", when: "*.js", run: 'test -z "$GIT_DIR$GIT_INDEX_FILE"; ! grep -q broken *.js' },
};

async function installed(folder = "") {
  const project = new Project();
  project.commit({ [join(folder, configPath)]: { version: 1, suites }, [join(folder, "a.js")]: "" });
  const { code, stderr } = await project.cli(["-C", folder || ".", "hooks", "install"]);
  assert.equal(code, 0, stderr);
  return project;
}

const ours = (project) => readdirSync(project.path(".git/hooks")).filter((name) => !name.endsWith(".sample"));

test("the hooks guard commits and pushes from any worktree", async () => {
  const [main, remote] = [await installed(), scratchFolder()];
  main.git("init", "-q", "--bare", remote);
  main.git("remote", "add", "origin", remote);
  main.git("push", "-q", "origin", "main");
  const tree = new Project({}, join(scratchFolder(), "it's a tree"));
  main.git("worktree", "add", "-q", "-b", "topic", tree.folder);

  assert.throws(() => tree.write({ "a.js": "bad" }).git("commit", "-am", "Add"), /`lint` failed/);
  assert.throws(() => tree.write({ "a.js": "broken" }).git("commit", "-am", "wip"), /`message` failed/);
  tree.git("commit", "-m", "Break", "a.js");
  assert.throws(() => tree.git("push", "origin", "topic"), /`unit` failed/);
  tree.commit({ "a.js": "mended" });
  tree.git("push", "origin", "topic");
  tree.commit({ "a.js": "broken" });
  tree.git("push", "origin", ":topic");
});

test("a project in a folder has its hooks, and a branch without the config is let through", async () => {
  const project = await installed("apps/my shop");
  assert.throws(() => project.commit({ "apps/my shop/a.js": "bad" }), /`lint` failed/);
  assert.throws(() => project.commit({ "apps/my shop/a.js": "good" }, "wip"), /`message` failed/);
  project.git("rm", "-rqf", "apps");
  project.commit({}, "wip");
});

test("nobody's hook is overwritten or removed, not even an edited one of ours", async () => {
  const project = await installed();
  assert.equal((await project.cli(["hooks", "install"])).code, 0);
  appendFileSync(project.path(".git/hooks/pre-push"), "echo mine\n");
  const edited = project.read(".git/hooks/pre-push");
  const { code, stderr } = await project.cli(["hooks", "install"]);
  assert.equal(code, 1);
  assert.match(stderr, /Add this line to it: .*ci-planner check push --stdin/);
  await project.cli(["hooks", "remove"]);
  assert.deepEqual([ours(project), project.read(".git/hooks/pre-push")], [["pre-push"], edited]);
});

test("a hook manager gets lines instead", async () => {
  const project = new Project();
  project.commit({ [configPath]: { version: 1, suites } });
  project.git("config", "core.hooksPath", ".husky/_");
  const { code, stdout } = await project.cli(["hooks", "install"]);
  assert.deepEqual([code, ours(project), existsSync(project.path(".husky"))], [1, [], false]);
  assert.match(stdout, /^ci-planner check commit --message "\$1"$/m);
  const lefthook = parse(stdout.split("lefthook.yml`:")[1]);
  assert.deepEqual(lefthook["pre-push"].commands["ci-planner"], {
    run: "npx ci-planner check push --stdin",
    use_stdin: true,
  });
});
