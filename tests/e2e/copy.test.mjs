// The copy that hooks run in when the working tree is not what is staged or pushed.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { judgesWhatIsStaged, pushed } from "../support/hooked.mjs";
import { configPath, Project, scratchFolder } from "../support/project.mjs";

test("a copy's packages really lie in it, a workspace's are the staged ones, and its state is its own", async () => {
  const inCopy = 'test "$(cd node_modules/dep && pwd -P)" = "$(pwd -P)/node_modules/dep"';
  const run = `${inCopy} && echo theirs > node_modules/.state && node node_modules/@x/a && node node_modules/b && tool`;
  const project = new Project();
  project.commit({ [configPath]: { version: 1, suites: { t: { at: "commit", run } } }, ".gitignore": "node_modules" });
  project.write({ "node_modules/dep/index.js": "", "node_modules/.state": "mine" });
  for (const folder of ["@x", ".bin"]) mkdirSync(project.path(`node_modules/${folder}`));
  symlinkSync("../../p/a", project.path("node_modules/@x/a"));
  symlinkSync(project.path("p/a"), project.path("node_modules/b"));
  writeFileSync(project.path("node_modules/.bin/tool"), `#!/bin/sh\nnode ${project.path("p/a")}`, { mode: 0o755 });
  project.env.PATH += `:${project.path("node_modules/.bin")}`;
  // On Linux this is another file system, which no hard link reaches.
  if (existsSync("/dev/shm")) project.env.TMPDIR = "/dev/shm";
  await judgesWhatIsStaged(project, "p/a/index.js", "throw 1;");
  assert.equal(project.read("node_modules/.state"), "mine");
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

test("a copy's installs and Cargo's builds leave the working tree alone", async () => {
  const project = new Project();
  const setups = { install: { run: "cd web && npm ci && touch ../built" } };
  const run = "test -f built -a -f web/node_modules/dep/a.js; touch target/output";
  project.commit({
    [configPath]: { version: 1, setups, suites: { t: { at: "commit", setups: "install", run } } },
    ".gitignore": "node_modules\ntarget\nbuilt",
    "web/package.json": { dependencies: { dep: "file:../dep" } },
    "dep/package.json": { name: "dep", version: "1.0.0" },
    "dep/a.js": "",
  });
  Object.assign(project.env, {
    npm_config_offline: "true",
    npm_config_audit: "false",
  });
  execFileSync("npm", ["install"], { cwd: project.path("web"), env: project.env });
  project.git("add", ".");
  const { code, stderr } = await project
    .write({ "new.js": "", "target/.rustc_info.json": "", "web/node_modules/mine": "" })
    .cli(["check", "commit"]);
  assert.equal(code, 0, stderr);
  const there = ["web/node_modules/mine", "built", "target/output"].map((path) => existsSync(project.path(path)));
  assert.deepEqual(there, [true, false, false]);
});

test("an install in a copy builds the staged code, by the staged manifests", async () => {
  const project = new Project();
  const suites = { t: { at: "commit", run: "npm ci && grep good built" } };
  const manifest = { scripts: { prepare: "CI=true cp source built" }, dependencies: { dep: "file:dep" } };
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
  await judgesWhatIsStaged(project, "lib.js", "throw 1;");
});

test("a copy lacks the build output of a forgotten file", async () => {
  const project = new Project();
  project.commit({
    [configPath]: { version: 1, suites: { t: { at: "commit", run: "cp src/* dist && node dist/a.js" } } },
    ".gitignore": "dist/",
    "src/a.js": "",
  });
  project.write({ "src/a.js": 'require("./b.js");' }).git("add", ".");
  project.write({ "src/b.js": "", "dist/b.js": "" });
  assert.match((await project.cli(["check", "commit"])).stderr, /Cannot find module '.\/b.js'/);
  assert.ok(existsSync(project.path("dist/b.js")));
});

test("a copy has the commit of a submodule that is staged", async () => {
  const library = new Project();
  const [old, recent] = ["bad", "good"].map((text) => library.commit({ text }));
  const project = new Project();
  project.commit({ [configPath]: { version: 1, suites: { t: { at: "commit", run: "grep good lib/text" } } } });
  project.git("-c", "protocol.file.allow=always", "submodule", "add", library.folder, "lib");
  for (const [staged, own, code] of [
    [recent, old, 0],
    [old, recent, 1],
  ]) {
    project.git("-C", "lib", "checkout", "-q", staged);
    project.git("add", "lib");
    project.git("-C", "lib", "checkout", "-q", own);
    assert.equal((await project.cli(["check", "commit"])).code, code);
  }
});

test("a large ignored folder really lies in the copy too", async () => {
  const project = new Project();
  project.commit({
    [configPath]: { version: 1, suites: { t: { at: "commit", run: "node dist/main.js" } } },
    ".gitignore": "dist/",
    "dist/main.js": 'require("../lib.js");',
    "dist/data": "",
    "lib.js": "",
  });
  truncateSync(project.path("dist/data"), 600e6);
  await judgesWhatIsStaged(project, "lib.js", "throw 1;");
});

test("a copy finds the checkouts beside the project, and the packages above it", async () => {
  const parent = new Project({ "trees/library/index.js": "", "node_modules/dep/index.js": "" });
  mkdirSync(parent.path("trees/app"));
  const project = new Project({}, parent.path("trees/app"));
  project.commit({
    [configPath]: { version: 1, suites: { t: { at: "commit", run: "node -r dep a.js && node ../library" } } },
  });
  await judgesWhatIsStaged(project, "a.js", "throw 1;");
  assert.ok(existsSync(parent.path("trees/library/index.js")));
});

test("hooks and git settings that a suite installs in a copy lead to the working tree afterwards", async () => {
  const hook = '"$(git rev-parse --git-path hooks)/post-merge"';
  const run = `echo "$PWD/tool" > ${hook}; git config shop.tool "$PWD/tool"`;
  const project = await pushed({ t: { at: "commit", run } });
  project.write({ "a.js": "staged" }).git("add", ".");
  project.write({ "a.js": "edited" }).git("commit", "-m", "Edit");
  assert.equal(project.read(".git/hooks/post-merge").trim(), project.path("tool"));
  assert.equal(project.git("config", "shop.tool"), project.path("tool"));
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

describe("with an editable package", { skip: withoutPython }, () => {
  /** `shop` is installed from `src`, and has a script. */
  function withEnvironment(run, place, isShared) {
    const project = new Project();
    project.commit({ [configPath]: { version: 1, suites: { t: { at: "commit", run } } }, ".gitignore": ".envs" });
    const venv = place(project);
    execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
    const site = join(venv, "lib", readdirSync(join(venv, "lib"))[0], "site-packages");
    writeFileSync(join(site, "shop.pth"), project.path("src"));
    writeFileSync(join(venv, "bin/shop"), `#!${venv}/bin/python -EB\nimport shop`, { mode: 0o755 });
    // Without this file it is no virtual environment to a copy, as conda's are not. Python also looks for it here.
    if (isShared) renameSync(join(venv, "pyvenv.cfg"), join(venv, "bin/pyvenv.cfg"));
    project.env.PATH = `${venv}/bin:${project.env.PATH}`;
    return { project, site };
  }

  for (const [where, place, isShared] of [
    ["in the working tree", (project) => project.path(".envs/a")],
    ["elsewhere", scratchFolder],
    ["that is shared", scratchFolder, true],
  ]) {
    test(`an isolated Python ${where} imports what is staged`, async () => {
      const { project, site } = withEnvironment('python -IBc "import shop" && shop', place, isShared);
      await judgesWhatIsStaged(project, "src/shop.py", "raise Exception");
      assert.deepEqual(readdirSync(site), ["shop.pth"]);
    });

    test(`an environment ${where} leads to the working tree after a copy has installed into it`, async () => {
      const site = '$(python -c "import site; print(site.getsitepackages()[0])")';
      const { project, site: own } = withEnvironment(
        `printf "$PWD/src" > "${site}/shop.pth" && touch "${site}/new.py" && shop`,
        place,
        isShared,
      );
      await judgesWhatIsStaged(project, "src/shop.py", "raise Exception");
      assert.equal(readFileSync(join(own, "shop.pth"), "utf8"), project.path("src"));
      assert.equal(existsSync(join(own, "new.py")), Boolean(isShared));
    });
  }
});
