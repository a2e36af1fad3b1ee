import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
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

/** A project with its hooks, whose main is pushed. */
async function pushed(config, files = {}) {
  const [project, remote] = [new Project(), scratchFolder()];
  project.commit({ [configPath]: { version: 1, suites: config }, "a.js": "", ...files });
  project.git("init", "-q", "--bare", remote);
  project.git("remote", "add", "origin", remote);
  project.git("push", "-qu", "origin", "main");
  assert.equal((await project.cli(["hooks", "install"])).code, 0);
  return project;
}

test("a suite that makes a repository of its own leaves the commit's index alone", async () => {
  const run = `cd "$(mktemp -d '${scratchFolder()}/XXXX')"; git init -q; echo > stray; git add stray`;
  const main = await pushed({ own: { at: "commit", run } });
  const tree = new Project({}, join(scratchFolder(), "tree"));
  main.git("worktree", "add", "-q", "-b", "topic", tree.folder);
  for (const project of [main, tree]) {
    project.write({ "a.js": "edited" }).git("commit", "-am", "Edit");
    assert.equal(project.git("status", "--porcelain"), "");
  }
});

test("the push hook checks what is pushed, and what a forced push takes back", async () => {
  const project = await pushed({ unit: suites.unit }, { "a.js": "broken" });
  project.commit({ "a.js": "mended" });
  project.write({ "a.js": "broken, but not committed" }).git("push");
  project.git("reset", "-q", "--hard", "HEAD~");
  project.commit({ "notes.md": "" });
  assert.throws(() => project.git("push", "--force"), /`unit` failed/);
  assert.throws(() => project.write({ "a.js": "mended, but not committed" }).git("push", "--force"), /`unit` failed/);
});

test("in a copy, a workspace's packages are the staged ones", async () => {
  const run = "! grep -q bad node_modules/@x/a/index.js && test -f node_modules/dep/index.js";
  const files = { ".gitignore": "node_modules", "p/a/index.js": "", "node_modules/dep/index.js": "" };
  const project = await pushed({ t: { at: "commit", run } }, files);
  mkdirSync(project.path("node_modules/@x"));
  symlinkSync("../../p/a", project.path("node_modules/@x/a"));
  const commit = (staged, unstaged) => {
    project.write({ "p/a/index.js": staged }).git("add", "p");
    project.write({ "p/a/index.js": unstaged }).git("commit", "-m", "Edit");
  };
  assert.throws(() => commit("bad", "good"), /`t` failed/);
  commit("good", "bad");
});

test("two projects share the hooks, and each can leave", async () => {
  const project = await pushed(suites, { [`b/${configPath}`]: { version: 1, suites }, "b/b.js": "" });
  for (const _ of ["once", "again"]) await project.cli(["-C", "b", "hooks", "install"]);
  assert.throws(() => project.commit({ "a.js": "bad" }), /`lint` failed/);
  project.commit({ "a.js": "", "b/b.js": "broken" });
  assert.throws(() => project.git("push"), /`unit` failed/);
  await project.cli(["-C", "b", "hooks", "remove"]);
  project.git("push");
  assert.throws(() => project.commit({ "a.js": "bad" }), /`lint` failed/);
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
