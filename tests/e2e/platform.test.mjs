// Where GitHub's runners differ from a developer's machine.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { answer, GitHubMock } from "../support/github-mock.mjs";
import { configPath, Project } from "../support/project.mjs";
import { pullRequest, shallowCheckout, suitesIn } from "../support/repository.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

describe("on a runner", { concurrency: 2 }, () => {
  test("a container job's checkout, which is another user's, is still compared and listed by git", async () => {
    const suites = {
      api: { files: "api/*.t", run: "echo ran {units}", when: "api/" },
      web: { run: "x", when: "web/" },
    };
    const origin = new Project({
      [configPath]: { version: 1, suites },
      ".gitignore": "junk*",
      "api/a.t": "",
      "web/w": "",
    });
    origin.commit();
    const { merge, base, options } = pullRequest(origin, { "api/code": "2" });
    const checkout = shallowCheckout(origin, merge).write({ "api/junk.t": "" });
    // With this variable git would refuse the origin too, which on GitHub is not on the same disk.
    checkout.git("fetch", "-q", "--depth=1", "origin", base);
    checkout.env.GIT_TEST_ASSUME_DIFFERENT_OWNER = "1";
    const planned = await checkout.action({}, options);
    assert.deepEqual(suitesIn(planned), ["api"]);
    const [{ job }] = JSON.parse(planned.outputs.matrix).include;
    assert.match((await checkout.action({ command: "run", job }, options)).stdout, /^ran api\/a\.t$/m);
    ends(await checkout.cli(["plan"]), 4, /git refuses this repository.*safe\.directory/);
  });

  test("only a command that asks for the runner's token gets it", async (t) => {
    const print = (name) => `echo "${name}:$ACTIONS_RUNTIME_TOKEN:$INPUT_TOKEN" >> ran`;
    const env = { ACTIONS_RUNTIME_TOKEN: "$ACTIONS_RUNTIME_TOKEN", INPUT_TOKEN: "$INPUT_TOKEN" };
    const workflow = await Workflow.withArtifacts(t, {
      suites: { a: { run: print("a"), env }, b: { run: print("b") } },
    });
    ends(await workflow.runOnlyJob({ INPUT_TOKEN: "ours" }), 0);
    assert.deepEqual(workflow.lines("ran").sort(), [`a:${workflow.service.env.ACTIONS_RUNTIME_TOKEN}:`, "b::"]);
  });

  test("a URL with a password reaches its row, in an output in which GitHub sees nothing to mask", async () => {
    const url = "postgres://shop:secret@localhost:5432/test";
    const workflow = new Workflow({ environments: { db: { url } }, suites: { unit: { run: "x", environment: "db" } } });
    assert.deepEqual((await workflow.plan())[0].vars, { url });
    for (const output of Object.values(workflow.outputs)) assert.doesNotMatch(output, /\/\/|@/);
  });

  test("the gate prints no warning of Node's", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { unit: { run: "true" } } });
    await workflow.runOnlyJob();
    const { code, stdout, stderr } = await workflow.gate();
    assert.deepEqual([code, stderr, /Deprecation/.test(stdout)], [0, "", false]);
  });

  test("a redirect to another server carries no token", async (t) => {
    const [github, other] = [await GitHubMock.start(t), await GitHubMock.start(t)];
    github.on("GET /repos/acme/shop/actions/runs/1", answer(302, "", { location: `${other.url}/run` }));
    await new Project().cli(["report", "1"], github.env);
    const authorisations = [github, other].map(({ requests }) => "authorization" in requests[0].headers);
    assert.deepEqual(authorisations, [true, false]);
  });
});

describe("`timeout`", { concurrency: 2 }, () => {
  const stubborn = { run: "trap 'exit 0' TERM; sleep 60 & wait", timeout: "1s" };
  const config = {
    setups: { install: stubborn },
    suites: {
      hung: stubborn,
      installed: { run: "true", setups: "install" },
      quick: { run: "touch ran", timeout: "5h" },
    },
  };
  const reasons = [
    /`hung` failed: it did not end within its `timeout` of 1s/,
    /set-up `install` failed: it did not end/,
  ];

  test("fails a row's command, however politely that ends, and the row outlasts every `timeout`", async () => {
    const workflow = new Workflow(config);
    const [row] = await workflow.plan({ "max-jobs": "1" });
    assert.ok(row["timeout-minutes"] > 300);
    ends(await workflow.run(row), 1, ...reasons, /quick\W+passed/);
  });

  test("ends a server that the command started in a session of its own", async () => {
    const server =
      "require('fs').writeFileSync('up', ''); process.on('SIGTERM', () => { fs.rmSync('up'); process.exit(); }); setTimeout(() => {}, 60000)";
    const starter = `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(server)}], { detached: true, stdio: "ignore" }); require("fs").writeFileSync("started", "")`;
    const workflow = new Workflow(
      { suites: { hung: { run: "node starter.js", timeout: "3s" } } },
      { "starter.js": starter },
    );
    ends(await workflow.runOnlyJob(), 1, /did not end within/);
    assert.equal(workflow.project.git("status", "--porcelain"), "?? started");
  });

  test("fails a local run too", async () => {
    const { project } = new Workflow(config);
    const env = { CI_PLANNER_LOCK_DIR: project.env.HOME };
    ends(await project.cli(["check", "merge", "--offline", "--keep-going"], env), 1, ...reasons);
  });
});
