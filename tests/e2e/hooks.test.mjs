import assert from "node:assert/strict";
import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { pushed } from "../support/hooked.mjs";
import { cliPath, configPath, Project, scratchFolder } from "../support/project.mjs";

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
  assert.match(stderr, /pre-push is not ours.*\n.*before its first command/);
  await project.cli(["hooks", "remove"]);
  assert.deepEqual([ours(project), project.read(".git/hooks/pre-push")], [["pre-push"], edited]);
});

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

test("the push hook takes the config and the files from each pushed commit", async () => {
  const project = await pushed({ unit: suites.unit });
  project.commit({ "a.js": "broken" });
  for (const config of [{ version: 1, suites: { lint: suites.lint } }, "not: [valid"])
    assert.throws(() => project.write({ [configPath]: config }).git("push"), /`unit` failed/);
  rmSync(project.path(".github"), { recursive: true });
  assert.throws(() => project.git("push"), /`unit` failed/);

  project.git("switch", "-qfc", "topic", "main~");
  project.commit({ "a.js": "good" });
  assert.throws(() => project.git("push", "origin", "main"), /is not checked out[\s\S]*`unit` failed/);
  assert.throws(() => project.git("push", "--all"), /`unit` failed/);
  project.git("tag", "-am", "Release", "v2", "main");
  assert.throws(() => project.git("push", "origin", "v2"), /`unit` failed/);
  project.git("switch", "-q", "main");
  project.git("push", "origin", "topic");
  project.git("push", "origin", `${project.git("commit-tree", project.git("mktree"), "-m", "Pages")}:refs/heads/pages`);
});

test("a project is checked though its folder is gone from the working tree, or has moved", async () => {
  const project = await pushed(suites, { [`b/${configPath}`]: { version: 1, suites }, "b/b.js": "" });
  await project.cli(["hooks", "remove"]);
  await project.cli(["-C", "b", "hooks", "install"]);
  project.commit({ "b/b.js": "broken" });
  rmSync(project.path("b"), { recursive: true });
  assert.throws(() => project.git("push"), /`unit` failed/);

  project.git("checkout", ".");
  for (const [from, to] of [
    ["b", "c"],
    ["c", "it's d"],
  ]) {
    project.git("mv", from, to);
    assert.throws(() => project.commit({ [`${to}/b.js`]: "bad" }), /`lint` failed/);
    project.commit({ [`${to}/b.js`]: "broken" });
    assert.throws(() => project.git("push"), /`unit` failed/);
  }
  await project.cli(["-C", "it's d", "hooks", "remove"]);
  assert.deepEqual(ours(project), []);
});

test("a remote that lacks the default branch has nothing that passed", async () => {
  const [project, remote] = [await pushed({ unit: suites.unit }, { "a.js": "broken" }), scratchFolder()];
  project.git("init", "-q", "--bare", remote);
  assert.throws(() => project.git("push", remote, "main"), /`unit` failed/);
});

test("the commit hook sees nothing but what is staged", async () => {
  const project = await pushed({ t: { at: "commit", run: "grep -q good b.js" } }, { "b.js": "good" });
  project.write({ "a.js": "1" }).git("add", "a.js");
  project.write({ "b.js": "unfinished" }).git("commit", "-m", "Edit");
  project.git("commit", "-nam", "Break");
  project.write({ "a.js": "2" }).git("add", "a.js");
  assert.throws(() => project.write({ "b.js": "good" }).git("commit", "-m", "Edit"), /`t` failed/);
  project.commit();
  project.git("rm", "-q", "--cached", "b.js");
  assert.throws(() => project.git("commit", "-m", "Remove"), /`t` failed/);
});

test("the push hook is not fooled by a forgotten file, an overlooked edit or an overlooked mode", async () => {
  const project = await pushed({ t: { at: "push", run: "./test.sh" } }, { "test.sh": "true" });
  project.git("config", "core.fileMode", "false");
  project.commit({ "test.sh": "cat lib/helper.js" });
  chmodSync(project.path("test.sh"), 0o755);
  project.write({ "lib/helper.js": "", "lib/x.o": "", ".git/info/exclude": "*.o" });
  assert.throws(() => project.git("push"), /lacks what git does not track: `lib\/helper.js`/);
  project.commit();
  assert.throws(() => project.git("push"), /Permission denied/);
  project.git("update-index", "--chmod=+x", "test.sh");
  project.commit({ "test.sh": "false" });
  project.write({ "test.sh": "true" }).git("update-index", "--assume-unchanged", "test.sh");
  assert.throws(() => project.git("push"), /`t` failed/);
  project.git("update-index", "--no-assume-unchanged", "test.sh");
  project.commit();
  project.git("push");
});

test("no copy is made for files that cannot matter", async () => {
  const project = new Project();
  const config = { version: 1, changes: { nothing: "docs/" }, suites: { t: { at: "commit", run: "true" } } };
  project.commit({ [configPath]: config, "a.js": "read('words.txt')", "docs/a.md": "" });
  project.write({ "b.js": "" }).git("add", "b.js");
  const copies = async (files) => /in a copy/.test((await project.write(files).cli(["check", "commit"])).stderr);
  const idle = ["notes.txt", ".DS_Store", "docs/a.md", "node_modules/a/a.js", "env/pyvenv.cfg", "env/lib/a.py"];
  assert.equal(await copies(Object.fromEntries(idle.map((path) => [path, "new"]))), false);
  assert.equal(await copies({ "words.txt": "" }), true);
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
  assert.match(stdout, /^ci-planner check commit --message "\$1" \|\| exit 1$/m);
  const lefthook = parse(stdout.split("lefthook.yml`:")[1]);
  assert.deepEqual(lefthook["pre-push"].commands["ci-planner"], {
    run: "npx ci-planner check push --stdin # {files}",
    use_stdin: true,
    files: "echo .git; echo .git/HEAD",
  });
});

test("someone else's push hook and ours both see what is pushed", async () => {
  const project = await pushed({ t: { at: "push", run: "! grep bad a.js" } });
  const seen = join(scratchFolder(), "seen");
  const hook = (text) => project.write({ ".git/hooks/pre-push": `#!/bin/sh\n${text}\n` });
  hook(`cat > ${seen}`);
  const printed = (await project.cli(["hooks", "install"])).stdout.split("pre-push:\n")[1];
  const ourLines = printed.replace("npx ci-planner", `node ${cliPath}`);
  hook(`${ourLines}cat > ${seen}`);
  const commit = project.commit({ "a.js": "good" });
  project.git("push");
  assert.match(readFileSync(seen, "utf8"), new RegExp(`^refs/heads/main ${commit} `));
  project.write({ "a.js": "bad" }).git("push");
  project.commit();
  assert.throws(() => project.git("push"), /`t` failed/);
  hook(`cat > ${seen}\nnode ${cliPath} check push --stdin`);
  assert.throws(() => project.git("push"), /Nothing says what is pushed[\s\S]*`t` failed/);
});
