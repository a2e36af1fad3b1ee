// The hooks' own code on the paths of Windows. It gets Node's `path.win32`, files in memory and a stand-in for the runner.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { win32 } from "node:path";
import { describe, test } from "node:test";
import { buildSync } from "esbuild";
import { root } from "../../support/project.mjs";

const HOOK = "D:\\a\\_temp\\hook";
const FOLDER = "C:\\Users\\runneradmin\\my shop";

class Windows {
  #files = new Map();

  constructor(share) {
    this.write(`${HOOK}\\share.json`, JSON.stringify({ tests: {}, rest: false, first: [], ...share }));
  }

  read = (path) => this.#files.get(win32.normalize(path));
  write = (path, text) => this.#files.set(win32.normalize(path), text);

  /** The exports of these files of action/hooks. */
  load(files, childProcess) {
    const { outputFiles } = buildSync({
      stdin: {
        contents: files.map((file) => `export * from "./${file}";`).join(""),
        resolveDir: `${root}/action/hooks`,
      },
      define: { "process.platform": '"win32"', "import.meta.url": '"file:///D:/a/_temp/hook/hook.mjs"' },
      bundle: true,
      platform: "node",
      write: false,
    });
    const fs = {
      readFileSync: this.read,
      writeFileSync: this.write,
      appendFileSync: (path, text) => this.write(path, (this.read(path) ?? "") + text),
      existsSync: (path) => this.read(path) !== undefined,
      statSync: (path) => this.read(path) && { mtimeMs: 1 },
      mkdtempSync: (prefix) => `${prefix}1`,
      realpathSync: { native: (path) => win32.normalize(path).replace("RUNNER~1", "runneradmin") },
    };
    const replaced = { "node:path": win32, "node:fs": fs, "node:child_process": childProcess };
    const module = {};
    const require = (name) => replaced[name] ?? createRequire(import.meta.url)(name);
    new Function("module", "require", outputFiles[0].text)(module, require);
    return module.exports;
  }

  /** The unit of each recorded event of this type. */
  units(type) {
    const records = [...this.#files].flatMap(([path, text]) => (path.startsWith(`${HOOK}\\events\\`) ? [text] : []));
    const events = records.flatMap((text) => text.trim().split("\n")).map((line) => JSON.parse(line));
    return events.filter((event) => event.type === type).map(({ unit }) => unit);
  }
}

// The suite's folder as the core names it, and as the runner does.
for (const [suiteRoot, folder] of [
  ["C:/Users/runneradmin/my shop", FOLDER],
  [FOLDER, FOLDER.replace("C:", "c:")],
  ["C:/Users/RUNNER~1/my shop", FOLDER],
]) {
  describe(`${suiteRoot} as ${folder}`, () => {
    test("Jest's files are units with forward slashes", async () => {
      const units = ["top.test.js", "src/cart/sum.test.js", "src/till.test.js"];
      const windows = new Windows({ root: suiteRoot, units: { [units[1]]: true } });
      const context = { config: { id: "shop" } };
      const files = units.map((unit) => ({ path: win32.join(folder, unit), context }));
      class Sequencer {
        sort = (tests) => tests;
      }
      const config = windows.load(["jest/hook.ts"]).narrow({ maxWorkers: 1 }, Sequencer, HOOK, (served) => served);

      assert.deepEqual(await new config.testSequencer().sort(files), [files[1]]);
      const [Reporter] = config.reporters.at(-1);
      new Reporter().onTestFileResult(files[1], { testResults: [{ title: "adds", status: "passed" }] });
      assert.deepEqual(windows.units("found"), units);
      assert.deepEqual([windows.units("test"), windows.units("done")], [[units[1]], [units[1]]]);
    });

    test("nextest's packages are units with forward slashes", async () => {
      const units = { shop: ".", cart: "crates/cart", till: "crates/till" };
      const windows = new Windows({ root: suiteRoot, units: { [units.cart]: true } });
      const packages = Object.entries(units).map(([name, unit]) => ({
        id: name,
        name,
        manifest_path: win32.join(folder, unit, "Cargo.toml"),
      }));
      let filter;
      const { nextest, CargoCommand } = windows.load(["cargo/nextest.ts", "cargo/command.ts"], {
        spawnSync: () => ({ status: 0, stdout: JSON.stringify({ workspace_root: folder, packages }) }),
        spawn(_, args) {
          const after = (option) => args[args.indexOf(option) + 1];
          filter = after("-E");
          // JSON reads a string's backslashes as TOML does.
          const settings = windows.read(after("--tool-config-file").replace("ci-planner:", ""));
          const report = JSON.parse(settings.match(/^path = (.*)/m)[1]);
          windows.write(report, '<testcase name="adds" classname="cart" time="1"/>');
          const child = new EventEmitter();
          setImmediate(() => child.emit("exit", 0));
          return child;
        },
      });

      assert.equal((await nextest(HOOK, new CargoCommand(["nextest", "run", "--workspace"]))).code, 0);
      assert.equal(filter, "not (package(=shop) | package(=till))");
      assert.deepEqual(windows.units("found"), Object.values(units));
      assert.deepEqual([windows.units("test"), windows.units("done")], [[units.cart], [units.cart]]);
    });
  });
}
