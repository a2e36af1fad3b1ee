import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { configPath, Project, scratchFolder } from "../support/project.mjs";

/** Suites write to $OUT, which is outside the repository. */
function project(config, files = {}) {
  const made = new Project();
  made.out = new Project();
  Object.assign(made.env, { OUT: made.out.folder, CI_PLANNER_LOCK_DIR: scratchFolder() });
  made.commit({ [configPath]: { version: 1, ...config }, ...files });
  return made;
}

async function check(made, ...args) {
  const result = await made.cli(["check", ...args]);
  assert.equal(result.code, 0, result.stderr);
  return result;
}

const lint = { at: "commit", files: "**/*.js", run: 'printf "%s\\n" {units} > "$OUT/files"; ! grep -l bad {units}' };

test("a moment without suites runs nothing and says so", async () => {
  const made = project({ suites: { unit: { run: "false" } } });
  assert.equal((await check(made, "commit")).stdout, "No suite runs at `commit`, so nothing ran.\n");
  assert.match((await made.cli(["check", "comit"])).stderr, /Did you mean `commit`/);
});

test("at commit, suites get the staged files that they match, and the message", async () => {
  const message = { at: "commit", run: 'cp "$CI_PLANNER_MESSAGE_FILE" "$OUT/message"' };
  const made = project({ suites: { lint, message } }, { "old.js": "bad", "gone.js": "", "edited.js": "" });
  made.out.write({ draft: "Add things" });
  await check(made, "commit", "--message", made.out.path("draft"));
  assert.deepEqual(readdirSync(made.out.folder).sort(), ["draft", "message"]);

  made.write({ "--x $(y).js": "", "notes.md": "bad" }).git("rm", "-q", "gone.js");
  made.git("add", "-A");
  made.write({ "edited.js": "bad", "untracked.js": "bad" });
  await check(made, "commit");
  assert.equal(made.out.read("files"), "./--x $(y).js\n");
});

test("at commit, what is staged is checked, and the user's files are never touched", async () => {
  const sees = { at: "commit", run: "test -f deps/tool && git diff --cached --name-only | grep -q a.js" };
  const made = project({ suites: { lint, sees } }, { ".gitignore": "deps/" }).write({ "deps/tool": "" });
  made.write({ "a.js": "bad" }).git("add", "a.js");
  made.write({ "a.js": "mended, but not staged" });
  assert.equal((await made.cli(["check", "commit"])).code, 1);

  made.git("add", "a.js");
  made.write({ "a.js": "bad again" });
  await check(made, "commit");
  assert.deepEqual(
    [made.read("a.js"), made.git("status", "--short"), made.read("deps/tool")],
    ["bad again", "AM a.js", ""],
  );
});

test("a suite that mends a staged file fails the commit", async () => {
  const made = project({ suites: { format: { ...lint, run: "echo tidy | tee {units}" } } });
  made.write({ "a.js": "untidy" }).git("add", "a.js");
  assert.match((await made.cli(["check", "commit"])).stderr, /staged files changed/);
});

test("a suite that stages another file fails the commit, which would lack it", async () => {
  const made = project({ suites: { make: { at: "commit", run: "cp a.js out && git add out" } } });
  for (const unstaged of [{}, { "other.js": "" }]) {
    made.write({ "a.js": "edited", ...unstaged }).git("add", "a.js");
    const { code, stderr } = await made.cli(["check", "commit"]);
    assert.equal(code, 1);
    assert.match(stderr, /changed while the suites ran: `out`/);
    made.git("reset", "-q", "--hard");
  }
});

test("push runs what is affected, and merge and release all of their own", async () => {
  const suite = (name, at) => [name, { at, when: `${name}/**`, run: `touch "$OUT/${name}"` }];
  const suites = [suite("web", ["push", "merge"]), suite("api", ["push", "merge"]), suite("slow", "release")];
  for (const [moment, expected] of Object.entries({ push: ["web"], merge: ["api", "web"], release: ["slow"] })) {
    const made = project({ suites: Object.fromEntries(suites) });
    made.git("switch", "-qc", "topic", "--track");
    made.commit({ "web/a": "" });
    await check(made, moment);
    assert.deepEqual(readdirSync(made.out.folder).sort(), expected);
  }
});

test("suites run side by side after their set-up, unless they must not", async () => {
  const meeting = (own, other) =>
    `touch "$OUT/${own}"; for _ in $(seq 600); do [ -e "$OUT/${other}" ] && exit; sleep 0.05; done; false`;
  const setups = { install: { run: 'echo >> "$OUT/installs"; echo READY=yes >> "$GITHUB_ENV"' } };
  const pair = (a, b) => ({ setups: "install", run: `test "$READY"; ${meeting(a, b)}` });
  const together = project({ setups, suites: { a: pair("a", "b"), b: pair("b", "a") } });
  await check(together, "merge", "--cpus", "2");
  assert.equal(together.out.read("installs"), "\n");

  const alone =
    'mkdir "$OUT/busy"; echo \'<testsuite><testcase name="a"/></testsuite>\' > r.xml; sleep 0.2; rmdir "$OUT/busy"';
  for (const [a, b] of [
    [{ alone: true }],
    [{ "apart-from": "b" }],
    [{ reports: "*.xml" }, { reports: "r.xml" }],
    [{ workers: 4 }],
  ]) {
    await check(project({ suites: { a: { run: alone, ...a }, b: { run: alone, ...b } } }), "merge", "--cpus", "4");
  }
});

test("lanes keep their order, `max-units` holds, and workers leave room for a long check", async () => {
  const files = Object.fromEntries([..."abcde"].map((name) => [`${name}.t`, ""]));
  const suites = {
    build: { lane: "early", estimate: "1s", run: 'sleep 0.2; touch "$OUT/built"' },
    e2e: {
      lane: "late",
      files: "*.t",
      "max-units": 2,
      run: 'test -e "$OUT/built"; echo {units} | wc -w >> "$OUT/sizes"',
    },
  };
  const lanes = project({ lanes: { early: {}, late: { needs: "early" } }, suites }, files);
  await check(lanes, "merge", "--cpus", "4");
  assert.deepEqual(lanes.out.read("sizes").match(/\d/g).sort(), ["1", "2", "2"]);

  const unit = { files: "*.t", workers: "cpus", estimate: "100s", run: 'echo {workers} {units} > "$OUT/unit"' };
  const shared = project({ suites: { unit, types: { estimate: "60s", run: "true" } } }, files);
  await check(shared, "merge", "--cpus", "4");
  assert.match(shared.out.read("unit"), /^3 /);
});

test("a failure shows its log and starts nothing more; an advisory one only warns", async () => {
  const suites = {
    hint: { estimate: "3m", advisory: true, run: "false" },
    unit: { estimate: "2m", run: "printf '\\033[31mred\\033[0m\\n'; exit 7" },
    last: { estimate: "1m", run: 'touch "$OUT/last"' },
  };
  const made = project({ suites });
  const { code, stderr } = await made.cli(["check", "merge", "--cpus", "1"]);
  assert.deepEqual([code, existsSync(made.out.path("last"))], [1, false]);
  assert.match(stderr, /0 of 3 done, about 6m left: `hint`\nhint FAILED/);
  assert.match(stderr, / {2}\| red\n[\s\S]*warning: The advisory suite `hint`[\s\S]*error: `unit` failed.*exit code 7/);
  assert.match(readFileSync(/Its log: (.*unit.log)/.exec(stderr)[1], "utf8"), /red/);
  await made.cli(["check", "merge", "--cpus", "1", "--keep-going"]);
  assert.ok(existsSync(made.out.path("last")));
});

test("a machine learns its own times, outside the work tree and for all its worktrees", async () => {
  const made = project({ suites: { unit: { run: "sleep 0.3" } } });
  assert.match((await check(made, "merge")).stderr, /time left unknown/);
  assert.equal(made.git("status", "--short", "--ignored"), "");
  const other = join(scratchFolder(), "other");
  made.git("worktree", "add", "-q", other);
  assert.match((await made.cli(["-C", other, "check", "merge"])).stderr, /about \ds left/);
});

test("stats add up the runs, and mark the saving as an estimate", async () => {
  const made = project({ suites: { unit: { run: 'test -e "$OUT/ok"' } } });
  assert.match((await made.cli(["stats"])).stdout, /Nothing ran/);
  await made.cli(["check", "merge"]);
  made.out.write({ ok: "" });
  await check(made, "merge");
  const stats = JSON.parse((await made.cli(["stats", "--json"])).stdout);
  const [{ moment, runs, passRate }] = stats.moments;
  assert.deepEqual([moment, runs, passRate], ["merge", 2, 0.5]);
  assert.ok(stats.estimatedMinutesAvoided >= 2);
  assert.ok(Math.abs(stats.estimatedDollarsAvoided - stats.estimatedMinutesAvoided * 0.006) < 1e-9);
  assert.match(
    (await made.cli(["stats", "--all"])).stdout,
    /merge +2 +1 +1 +50%[\s\S]*as an estimate: \d hosted minutes/,
  );
});

test("list shows what runs at each moment, and where", async () => {
  const suites = { lint, unit: { run: "test" }, e2e: { run: "slow", at: "release", when: "web/**" } };
  const made = project({ suites });
  const { moments } = JSON.parse((await made.cli(["list", "--json"])).stdout);
  const names = Object.fromEntries(moments.map(({ moment, suites }) => [moment, suites.map(({ suite }) => suite)]));
  assert.deepEqual(names, {
    commit: ["lint"],
    push: [],
    merge: ["e2e", "unit"],
    main: ["unit"],
    release: ["e2e", "unit"],
  });
  const { stdout } = await made.cli(["list"]);
  assert.match(stdout, /lint .* staged files +here\n/);
  assert.match(stdout, /e2e .*if `web\/\*\*` changed +here, ubuntu-latest\nunit .* here, ubuntu-latest/);
});
