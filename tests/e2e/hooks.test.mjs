import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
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

test("with Vite, a copy's dependencies really lie in it", async () => {
  const run =
    'test "$(cd node_modules/vite && pwd -P)" = "$(pwd -P)/node_modules/vite" && grep -q staged node_modules/a/x';
  const files = { ".gitignore": "node_modules", "p/a/x": "", "node_modules/vite/index.js": "" };
  const project = await pushed({ t: { at: "commit", run } }, files);
  symlinkSync("../p/a", project.path("node_modules/a"));
  project.write({ "p/a/x": "staged" }).git("add", "p");
  project.write({ "p/a/x": "edited" }).git("commit", "-m", "Edit");
  assert.ok(existsSync(project.path("node_modules/vite/index.js")));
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

test("git ignores in a copy what it ignores in the working tree", async () => {
  const project = await pushed({ t: { at: "push", run: 'test -z "$(git status -s)"' } }, { ".gitignore": "out*/" });
  project.commit({ "a.js": "edited" });
  project.write({ "out [1]/a": "", "new.js": "" }).git("push");
});

test("a file that a suite mends in a copy is handed back, unless it has unstaged edits", async () => {
  const project = await pushed({ format: { at: "commit", files: "*.js", run: "echo tidy | tee {units}" } });
  project.write({ "a.js": "untidy", "b.js": "untidy" }).git("add", ".");
  assert.throws(() => project.write({ "b.js": "mine" }).git("commit", "-m", "Edit"), /Only a copy of `b.js` was/);
  assert.deepEqual([project.read("a.js"), project.read("b.js")], ["tidy\n", "mine"]);
});

test("in a copy, dependencies are installed for the working tree, and Cargo builds apart from it", async () => {
  const project = new Project();
  const setups = { install: { run: "cd web && npm ci && touch ../built" } };
  const run = "test -f built -a -f web/node_modules/dep/a.js; touch target/output; cd $ELSEWHERE; npm install";
  project.commit({
    [configPath]: { version: 1, setups, suites: { t: { at: "commit", setups: "install", run } } },
    ".gitignore": "node_modules\ntarget\nbuilt",
    "web/package.json": { dependencies: { dep: "file:../dep" } },
    "dep/package.json": { name: "dep", version: "1.0.0" },
    "dep/a.js": "",
  });
  Object.assign(project.env, {
    ELSEWHERE: new Project({ "package.json": {} }).folder,
    npm_config_offline: "true",
    npm_config_audit: "false",
  });
  execFileSync("npm", ["install"], { cwd: project.path("web"), env: project.env });
  project.git("add", ".");
  const { code, stderr } = await project
    .write({ "new.js": "", "target/.rustc_info.json": "" })
    .cli(["check", "commit"]);
  assert.equal(code, 0, stderr);
  const there = ["web/node_modules/dep/a.js", "built", "target/output"].map((path) => existsSync(project.path(path)));
  assert.deepEqual(there, [true, false, false]);
  assert.ok(existsSync(join(project.env.ELSEWHERE, "package-lock.json")));
});

test("a copy installs for itself if the install builds, or its manifests are not the working tree's", async () => {
  const project = new Project();
  const suites = { t: { at: "commit", run: "npm ci && grep good built" } };
  const manifest = { scripts: { prepare: "cp source built" }, dependencies: { dep: "file:dep" } };
  project.commit({
    [configPath]: { version: 1, suites },
    ".gitignore": "node_modules\nbuilt",
    "package.json": manifest,
    "dep/package.json": { name: "dep", version: "1.0.0" },
    "more/package.json": { name: "more", version: "1.0.0" },
    source: "good",
  });
  Object.assign(project.env, { npm_config_offline: "true", npm_config_audit: "false" });
  const npm = (...words) => execFileSync("npm", words, { cwd: project.folder, env: project.env });
  const check = async () => (await project.cli(["check", "commit"])).code;
  npm("install");
  project.git("add", ".");
  project.write({ source: "bad", "node_modules/mine": "" });
  assert.equal(await check(), 0);
  project.git("add", "source");
  project.write({ source: "good" });
  assert.equal(await check(), 1);
  assert.deepEqual([project.read("built"), project.read("node_modules/mine")], ["good", ""]);

  project.write({ "package.json": { ...manifest, scripts: {} } }).git("add", ".");
  npm("install", "./more");
  project.git("add", "package.json");
  assert.equal(await check(), 1);
  project.git("add", "package-lock.json");
  project.write({ "new.js": "" });
  assert.equal(await check(), 0);
});

test("what a copy builds does not pass for a build of the working tree", async () => {
  const run = "mkdir -p dist; test dist/a -nt a || cp a dist/a; grep good dist/a";
  const project = new Project();
  project.commit({
    [configPath]: { version: 1, suites: { t: { at: "commit", run } } },
    ".gitignore": "dist",
    "dist/a": "",
    a: "good",
  });
  project.write({ a: "bad", b: "" }).git("add", "b");
  assert.equal((await project.cli(["check", "commit"])).code, 0);
  project.git("add", "a");
  assert.equal((await project.cli(["check", "commit"])).code, 1);
});

test("in a copy, generated code imports what is staged, and an old folder is built again", async () => {
  const run = `test ! -L dist && test dist -ot lib.js && node dist/deep/main.js && node beside.js`;
  const project = new Project();
  project.commit({
    [configPath]: { version: 1, suites: { t: { at: "commit", run } } },
    ".gitignore": "dist/\nbeside.js",
    "dist/deep/main.js": 'require("../../lib.js");',
    "beside.js": 'require("./lib.js");',
    "lib.js": "",
  });
  for (const [staged, own, code] of [
    ["// sound", "throw 1;", 0],
    ["throw 1;", "// sound", 1],
  ]) {
    project.write({ "lib.js": staged }).git("add", "lib.js");
    project.write({ "lib.js": own });
    assert.equal((await project.cli(["check", "commit"])).code, code);
  }
});

const withoutPython = spawnSync("python3", ["-m", "venv", "-h"]).status !== 0 && "no Python";

test("in a copy, an editable Python package is the staged one", { skip: withoutPython }, async () => {
  const venv = scratchFolder();
  execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
  const plain = { at: "commit", run: `${venv}/bin/python -Bc "import shop"` };
  const [inline, byKey] = [{ run: `PYTHONPATH=lib ${plain.run}` }, { env: { PYTHONPATH: "lib" } }];
  const config = { version: 1, suites: { t: { ...plain, variants: { plain: { shell: "sh" }, inline, byKey } } } };
  const project = new Project();
  project.commit({ [`py/${configPath}`]: config, "py/src/shop.py": "" });
  const [version] = readdirSync(join(venv, "lib"));
  writeFileSync(join(venv, "lib", version, "site-packages/shop.pth"), project.path("py/src"));
  const check = () => project.cli(["-C", "py", "check", "commit"]);
  project.write({ "py/src/shop.py": "import helper" }).git("add", ".");
  project.write({ "py/src/helper.py": "" });
  assert.match((await check()).stderr, /No module named 'helper'/);
  project.git("add", ".");
  project.write({ "py/src/helper.py": "unfinished(" });
  assert.equal((await check()).code, 0);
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
    run: "npx ci-planner check push --stdin # {files}",
    use_stdin: true,
    files: "echo lefthook.yml",
  });
});
