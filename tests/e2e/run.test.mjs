import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { configPath } from "../support/project.mjs";
import { ends, oneUnitAJob, Workflow } from "../support/workflow.mjs";

const record = "printf '%s\\n' {units} >> ran";
const listing = (names) => ({ "names.txt": names.map((name) => `${name}\n`).join("") });

describe("run", { concurrency: 2 }, () => {
  for (const shell of ["bash", "sh"]) {
    test(`names reach a ${shell} command as literal operands`, async () => {
      const files = ["$(touch hacked).py", "--flag.py", "@args.py", "it's `a` *.py", "{workers}.py", 'é \\ ".py'];
      const ids = ["t.py::t[a b::c(1)]", "::error::no", "-k"];
      const suites = {
        files: { files: "*.py", run: record, shell },
        ids: { list: "cat names.txt", run: 'cat "{units-file}" >> ran', shell },
      };
      const workflow = new Workflow({ suites }, { ...Object.fromEntries(files.map((f) => [f, ""])), ...listing(ids) });
      ends(await workflow.runOnlyJob(), 0);
      const expected = [...files, ...ids].map((name) => (/^[-@]/.test(name) ? `./${name}` : name));
      assert.deepEqual(workflow.lines("ran").sort(), expected.sort());
      assert.ok(!existsSync(workflow.project.path("hacked")));
    });
  }

  test("a name with a line break is an operand, but no line of a file", async () => {
    const suites = {
      operand: { files: "*.py", run: "ls {units}" },
      listed: { files: "*.py", run: "cat {units-file}" },
    };
    const result = await new Workflow({ suites }, { "a\nb.py": "" }).runOnlyJob();
    ends(result, 1, /operand\W+1 passed/, /`listed` did not run: .* has a line break/);
  });

  test("5,000 paths of 40 bytes all run once, even through npm", async () => {
    const names = Array.from({ length: 5000 }, (_, n) => `tests/some folder/case-${n}`.padEnd(37, "x").concat(".js"));
    const files = { ...listing(names), "package.json": { scripts: { test: "printf '%s\\n' >> ran" } } };
    const workflow = new Workflow(
      { suites: { unit: { list: "cat names.txt", run: "npm test -s -- {units}", estimate: "1m" } } },
      files,
    );
    ends(await workflow.runOnlyJob({ npm_config_update_notifier: "false" }), 0, /part 2 of 2/);
    assert.deepEqual(workflow.lines("ran").sort(), names.sort());
  });

  test("a re-run has the same units whatever became of the config and the timings", async () => {
    const suite = { list: "cat names.txt", run: record, timings: "times.json" };
    const workflow = new Workflow(oneUnitAJob(suite, 2), { ...listing(["a", "b"]), "times.json": { a: 60, b: 59 } });
    const [, second] = await workflow.plan();
    workflow.project.write({ "times.json": { a: 1, b: 600 }, [configPath]: "not a config" });
    ends(await workflow.run(second), 0);
    ends(await workflow.run(second, { GITHUB_RUN_ATTEMPT: "2" }), 0);
    assert.deepEqual(workflow.lines("ran"), ["b", "b"]);
  });

  test("a later attempt has the fallback's workers", async () => {
    const runners = { big: { price: 0.001, cpus: 8, fallback: "small" }, small: { price: 1, cpus: 3 } };
    const suites = {
      unit: { list: "seq 20", workers: "cpus", run: "echo {workers} $CI_PLANNER_WORKERS >> ran # {units}" },
    };
    const workflow = new Workflow({ runners, suites, "max-jobs": 1 });
    const [row] = await workflow.plan();
    assert.deepEqual([row["runs-on"], row["retry-runs-on"]], ["big", "small"]);
    await workflow.run(row);
    await workflow.run(row, { GITHUB_RUN_ATTEMPT: "2" });
    assert.deepEqual(workflow.lines("ran"), ["8 8", "3 3"]);
  });

  test("another commit is refused before anything runs", async () => {
    const workflow = new Workflow({ suites: { lint: { run: "touch ran" } } });
    const [row] = await workflow.plan();
    const other = workflow.project.commit({ "new.txt": "" });
    ends(await workflow.run(row), 1, new RegExp(`planned for commit ${workflow.commit}, but ${other}`));
    assert.ok(!existsSync(workflow.project.path("ran")));
  });

  test("a set-up runs once, and what it exports reaches later commands and steps", async () => {
    const install = [
      "echo install >> ran; mkdir bin; printf '#!/bin/sh\\necho \"$1 $MODE $LINES_OF\"' > bin/tool; chmod +x bin/tool",
      'echo "$PWD/bin" >> "$GITHUB_PATH"; printf \'MODE=a=b\\r\\nLINES_OF<<END\\nx\\ny\\nEND\' >> "$GITHUB_ENV"',
    ];
    const check = (name) => ({ run: `tool ${name} | tr '\\n' ' ' >> ran; echo >> ran`, setups: "install" });
    const setups = { install: { run: install.join("\n") } };
    const workflow = new Workflow({ setups, suites: { a: check("a"), b: check("b") } });
    const result = await workflow.runOnlyJob();
    ends(result, 0, /::group::Set-up install/);
    assert.deepEqual(workflow.lines("ran").sort(), ["a a=b x y ", "b a=b x y ", "install"]);
    assert.match(result.temp.read("env"), /MODE=a=b/);
    assert.match(result.temp.read("path"), /bin\n/);
  });

  test("commands inherit the step's secrets, but neither inputs nor the runner's token", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { env: { run: "env > ran" } } });
    ends(await workflow.runOnlyJob({ INPUT_TOKEN: "our-token", DATABASE_KEY: "theirs" }), 0);
    assert.match(workflow.project.read("ran"), /^DATABASE_KEY=theirs$/m);
    assert.doesNotMatch(workflow.project.read("ran"), /our-token|mock-signature|^INPUT_/m);
  });

  test("a failure hides no other work, and a failing set-up blocks only those that need it", async () => {
    const setups = { broken: { run: "exit 7" }, build: { run: "echo build >> ran" } };
    const suites = {
      a: { run: "echo a >> ran; false | cat" },
      b: { run: "echo b >> ran", setups: ["broken", "build"] },
      c: { run: "echo c >> ran" },
      d: { run: "true", "working-directory": "nowhere" },
    };
    const workflow = new Workflow({ setups, suites });
    const reasons = [
      /`a` failed: it ended with exit code 1/,
      /`b` did not run: its set-up `broken` failed/,
      /`nowhere`/,
    ];
    ends(await workflow.runOnlyJob(), 1, ...reasons);
    assert.deepEqual(workflow.lines("ran").sort(), ["a", "c"]);
  });

  test("neither an advisory failure nor an empty share fails the job", async () => {
    const suites = {
      flaky: { run: "exit 3", advisory: true },
      none: { list: "echo a", run: "exit 5 # {units}", "empty-exit-code": 5, reports: "r.xml" },
    };
    ends(await new Workflow({ suites }).runOnlyJob(), 0, /::warning::The advisory suite `flaky` failed/);
  });

  const meddling = (name) => ({ run: `cat kept.txt gone.txt >> ran; echo ${name} > kept.txt; rm gone.txt` });
  const tracked = { "kept.txt": "clean\n", "gone.txt": "here\n", "sub/x": "" };

  test("in a workflow, changes to tracked files are hidden from later groups and then put back", async () => {
    const setups = { generate: { run: "echo generated > kept.txt" } };
    const suites = { a: { ...meddling("a"), setups: "generate" }, b: meddling("b") };
    const workflow = new Workflow({ setups, suites }, tracked);
    ends(await workflow.runOnlyJob(), 0, /changed tracked files: `gone.txt`, `kept.txt`/);
    assert.deepEqual(workflow.lines("ran"), ["generated", "here", "clean", "here"]);
    assert.match(workflow.project.read("kept.txt"), /^[ab]\n$/);
    assert.equal(workflow.project.git("diff", "--name-status"), "D\tgone.txt\nM\tkept.txt");
    assert.equal(workflow.project.git("diff", "--cached"), "");
  });

  test("on the command line a job is named by its id, and no file is ever reverted", async () => {
    const suites = { a: { run: "echo a >> kept.txt" }, b: { run: "echo b >> kept.txt" } };
    const { project } = new Workflow({ suites, "max-jobs": 1 }, tracked);
    project.write({ "kept.txt": "my work\n" });
    ends(await project.cli(["run", "--job", "j1"]), 0, /changed tracked files: `kept.txt`. Later groups see/);
    assert.match(project.read("kept.txt"), /^my work\n[ab]\n[ab]\n$/);
    ends(await project.cli(["run", "--job", "j9"]), 2, /no job `j9`.*Accepted: `j1`/);
    ends(await project.cli(["run"]), 2, /`--job` is missing/);
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    test(`${signal} ends a command's whole process group, and leaves a receipt`, async (t) => {
      const waiting = { run: "trap 'exit 0' INT TERM; sleep 60 & echo $! >> pid; wait" };
      const workflow = await Workflow.withArtifacts(t, { suites: { a: waiting, b: waiting }, "max-jobs": 1 });
      const [row] = await workflow.plan();
      const { child, done } = workflow.start({ command: "run", job: row.job });
      while (!existsSync(workflow.project.path("pid")) || workflow.lines("pid").length === 0) await sleep(20);
      child.kill(signal);
      ends(await done, 1, /was stopped by a signal/, /did not run/);
      const [pid, ...later] = workflow.lines("pid");
      assert.deepEqual(later, []);
      const stat = existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/stat`, "utf8") : ") Z";
      assert.match(stat, /\) Z/);
      ends(await workflow.gate({ test: "cancelled" }), 1, /In job `j1`, `.` was stopped by a signal/);
    });
  }

  test("a damaged job string is refused with the remedy", async () => {
    const workflow = new Workflow({ suites: { lint: { run: "true" } } });
    const [{ job }] = await workflow.plan();
    ends(await workflow.run({ job: job.slice(0, -6) }), 1, /damaged or cut short.*matrix\.job/);
    ends(await workflow.run({ job: job.replace("cip3", "cip2") }), 1, /another version/);
    ends(await workflow.run({ job: "" }), 1, /`job` is empty/);
  });
});

test("a group that would outlast its `timeout` runs in several starts", async () => {
  const suite = { files: "*.txt", estimate: "8m", timeout: "5m", run: "echo {units} >> starts" };
  const flow = new Workflow({ suites: { unit: suite } }, Object.fromEntries([..."abcd"].map((n) => [`${n}.txt`, ""])));
  ends(await flow.runOnlyJob(), 0);
  assert.deepEqual(flow.lines("starts"), ["a.txt", "b.txt", "c.txt", "d.txt"]);
});

test("the Action ends though nobody reads its output", { timeout: 60_000 }, async () => {
  const flow = new Workflow({ suites: { unit: { run: "true" } } });
  const [{ job }] = await flow.plan();
  const { child, done } = flow.start({ command: "run", job });
  child.stdout.destroy();
  assert.equal((await done).code, 0);
});

test("a group does not see what another suite's set-up has changed in tracked files", async () => {
  const setups = { write: { run: "echo new > f" } };
  const [fresh, stale] = [{ run: "grep new f", setups: "write" }, { run: "grep old f" }];
  const flow = new Workflow({ setups, suites: { a: fresh, b: stale, c: fresh, d: stale } }, { f: "old" });
  ends(await flow.runOnlyJob(), 0);
  assert.equal(flow.project.read("f"), "new\n");
});
