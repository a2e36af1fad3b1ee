// `use: cargo`, with the real Cargo and nextest.
import assert from "node:assert/strict";
import { chmodSync, mkdirSync } from "node:fs";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn } from "../../support/built-in.mjs";
import { Project } from "../../support/project.mjs";

const manifest = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const workspace = (members, more = "") => ({
  ".gitignore": "node_modules\ntarget\nCargo.lock\n",
  "Cargo.toml": `[workspace]\nresolver = "2"\nmembers = ${JSON.stringify(members)}\n${more}\n[profile.dev]\ndebug = false\n`,
});

const writes = (name) =>
  `std::io::Write::write_all(&mut std::fs::File::options().append(true).open(std::env::var("RAN").unwrap()).unwrap(), b"${name}\\n").unwrap();`;
const testOf = (name, more = "") => `#[test] fn it() { ${writes(name)} ${more} }\n`;
const doctestOf = (name, more = "") => `//! \`\`\`\n//! ${writes(name)} ${more}\n//! \`\`\`\n`;
const withoutDoctests = "[lib]\ndoctest = false\n";

/** A package for each name, whose only test ends with the given code. */
const packages = (endings) =>
  Object.fromEntries(
    Object.entries(endings).flatMap(([name, more]) => [
      [`${name}/Cargo.toml`, manifest(name, withoutDoctests)],
      [`${name}/src/lib.rs`, more === undefined ? "" : testOf(name, more)],
    ]),
  );

const unitsOf = (round) => new Map(round.groups.flatMap((group) => group.units).map((unit) => [unit.name, unit]));
const failedTests = (round) => round.groups.flatMap((group) => group.failedTests).join("\n");

describe("use: cargo", { skip: without("command -v cargo"), concurrency: 2 }, () => {
  test("every kind of target runs once, with the plain command's features, and nothing is rebuilt", async () => {
    const nested = `let inner = std::process::Command::new("cargo").args(["test", "--workspace", "--test", "own"]).env("INNER", "1").status();
      assert!(!inner.unwrap().success() && std::env::var("CI_PLANNER_NODE").is_err());`;
    const files = {
      ...workspace(["base", "my app", "fixtures/unforeseen"], 'exclude = ["outside"]'),
      "base/Cargo.toml": manifest(
        "base",
        `[features]\nunified = []\noff = []\n[[test]]\nname = "own"\nharness = false
        [[test]]\nname = "off"\nrequired-features = ["off"]\n[[test]]\nname = "on"\nrequired-features = ["unified"]\n`,
      ),
      "base/build.rs": 'fn main() { println!("cargo:rerun-if-env-changed=PATH"); }',
      "base/src/lib.rs": doctestOf("doctest"),
      "base/tests/off.rs": testOf("off"),
      "base/tests/on.rs": testOf("on", 'assert_eq!(std::env::var("ODD-NAME").unwrap(), "kept");'),
      "base/tests/own.rs": `fn main() {
        if std::env::var("INNER").is_ok() { println!("test inner ... FAILED"); std::process::exit(1) }
        ${writes("own")} std::thread::sleep(std::time::Duration::from_secs(1)); }`,
      "my app/Cargo.toml": manifest(
        "app",
        '[dependencies]\nbase = { path = "../base", features = ["unified"] }\n[[example]]\nname = "shown"\ntest = true\n',
      ),
      "my app/src/main.rs": `fn main() {}\n${testOf("app", nested)}`,
      "my app/examples/shown.rs": `fn main() {}\n${testOf("example")}`,
      "fixtures/unforeseen/Cargo.toml": manifest("unforeseen", withoutDoctests),
      "fixtures/unforeseen/src/lib.rs": testOf("unforeseen"),
      ...packages({ outside: "" }),
      ".cargo/config.toml": '[env]\nODD-NAME = "kept"\n',
    };
    const suite = new BuiltIn({ use: "cargo", "max-units": 1 }, files);
    const plain = await suite.plain("cargo test --workspace");
    assert.deepEqual(plain.ran, ["app", "doctest", "example", "on", "own", "unforeseen"], plain.stderr);
    const round = await suite.runsEachOnce(plain.ran, { jobs: 4 });
    assert.doesNotMatch(round.printed, /Compiling|\0/);
    assert.match(round.printed, /^running 1 test\ntest it \.\.\. ok\n/m);
    assert.ok(unitsOf(round).get("base").seconds > 1, "a package's time holds all its binaries");
  });

  test("the team's runner, alias and default members hold, from a subfolder", async () => {
    const isWrapped = 'assert_eq!(std::env::var("WRAPPED").unwrap(), "by us");';
    const files = {
      ...workspace(["a", "b", "c"], 'default-members = ["a", "b"]'),
      ...packages({ a: isWrapped, b: isWrapped, c: "" }),
      "b/Cargo.toml": manifest("b"),
      "b/src/lib.rs": doctestOf("doctest", isWrapped) + testOf("b", isWrapped),
      "tools/wrap": '#!/bin/sh\nexport WRAPPED="$1"; shift; exec "$@"\n',
      ".cargo/config.toml": `[alias]\nours = "t -q"\n[target.'cfg(unix)']\nrunner = ["tools/wrap", "by us"]
        [target.'cfg(windows)']\nrunner = ["wine"]\n`,
    };
    const suite = new BuiltIn({ use: "cargo", run: "cd tools && cargo ours", "max-units": 1 }, files);
    chmodSync(suite.project.path("tools/wrap"), 0o755);
    suite.project.env.TMPDIR = new Project().path("a b");
    mkdirSync(suite.project.env.TMPDIR);
    suite.project.commit();
    await suite.runsEachOnce(["a", "b", "doctest"], { jobs: 3 });
  });

  test("a failed test and a crash fail their own jobs, though the script hides it", async () => {
    const files = { ...workspace(["a", "b", "c"]), ...packages({ a: "panic!()", b: "std::process::abort()", c: "" }) };
    const run = "cargo test --workspace --no-fail-fast || true";
    const round = await new BuiltIn({ use: "cargo", run, "max-units": 1 }, files).round();
    assert.deepEqual(round.ran, ["a", "b", "c"]);
    assert.equal(round.runs.filter(({ code }) => code !== 0).length, 2, round.printed);
    assert.equal(round.gate.code, 1);
    assert.match(failedTests(round), /a::it/);
    assert.match(round.printed, /SIGABRT/);
  });

  describe("with nextest", { skip: without("command -v cargo-nextest") }, () => {
    const sleeps = "std::thread::sleep(std::time::Duration::from_secs(1));";

    test("the team's filters and report hold, and a share without tests passes", async () => {
      const files = {
        ...workspace(["a", "aa", "b", "none"]),
        ...packages({ a: sleeps, aa: "", b: "panic!()", none: undefined }),
        ".config/nextest.toml": '[profile.ci.junit]\npath = "theirs.xml"\n',
      };
      const run = "cargo nextest run --workspace -P ci -j 2 -E 'package(=a)' --filterset='package(aa) | package(none)'";
      const suite = new BuiltIn({ use: "cargo", run, "max-units": 1 }, files);
      const round = await suite.runsEachOnce(["a", "aa"], { jobs: 4 });
      assert.ok(unitsOf(round).get("a").seconds > 1);
      assert.match(suite.project.read("target/nextest/ci/theirs.xml"), /<testsuites/);
    });

    test("a failed test is named, and a filter that matches nothing anywhere fails", async () => {
      const files = { ...workspace(["a", "b"]), ...packages({ a: "", b: "panic!()" }) };
      const suite = new BuiltIn({ use: "cargo", run: "cargo nextest run", "max-units": 1 }, files);
      const failed = await suite.round();
      assert.deepEqual([failed.gate.code, failed.ran], [1, ["a", "b"]]);
      assert.match(failedTests(failed), /b it/);

      const empty = await suite.configure({ use: "cargo", run: "cargo nextest run typo", "max-units": 2 }).round();
      assert.equal(empty.gate.code, 1);
      assert.match(empty.printed, /no tests to run/);
    });
  });
});
