// `use: cypress`. Cypress's binary is in no package registry, so these tests run the hook against a stand-in.
// It has Cypress's three processes, their variables and their messages, and picks specs with the same matcher.
// So the tests show what the hook does with those messages, and cannot show that a given Cypress still sends them.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";

function commandLine() {
  const { NODE_OPTIONS } = process.env;
  const env = { ...process.env, ...(NODE_OPTIONS && { ORIGINAL_NODE_OPTIONS: NODE_OPTIONS }) };
  const args = ["--run-project", process.cwd(), ...process.argv.slice(3), "--cwd", process.cwd()];
  // Like Electron, the binary does not load what NODE_OPTIONS names.
  const script = 'KEPT=$NODE_OPTIONS NODE_OPTIONS= exec "$0" "$@"';
  require("node:child_process")
    .spawn("sh", ["-c", script, process.execPath, `${__dirname}/binary.js`, ...args], { env, stdio: "inherit" })
    .on("exit", (code) => process.exit(code));
}

async function binary() {
  const [{ fork }, { once }, fs, matcher] = ["child_process", "events", "fs", "picomatch"].map(require);
  process.env.NODE_OPTIONS = process.env.KEPT;
  const env = { ...process.env, NODE_OPTIONS: process.env.ORIGINAL_NODE_OPTIONS ?? "" };
  const child = fork(`${__dirname}/require_async_child.js`, { env });
  const ask = async (event, ...args) => {
    child.send({ event, args });
    return (await once(child, "message"))[0].args;
  };
  const projectRoot = process.cwd();
  const usual = { projectRoot, specPattern: "cypress/e2e/**/*.cy.js", excludeSpecPattern: "*.hot-update.js" };
  const [{ setupConfig, registrations }] = await ask("setupTestingType", "e2e", usual);
  const fire = async (name, ...args) => {
    const { eventId } = registrations.findLast(({ event }) => event === name) ?? {};
    const [error] = eventId === undefined ? [] : await ask("execute:plugins", name, { eventId, invocationId: 1 }, args);
    if (error) throw new Error(error.message);
  };

  const { specPattern, excludeSpecPattern } = { ...usual, ...setupConfig };
  const asked = process.argv.includes("--spec") ? process.argv[process.argv.indexOf("--spec") + 1].split(",") : "**";
  const specs = fs
    .readdirSync("cypress", { recursive: true })
    .map((name) => `cypress/${name}`)
    .filter((name) => matcher(specPattern, { ignore: excludeSpecPattern })(name) && matcher(asked)(name))
    .concat(process.env.SURPRISE ?? [])
    .map((name) => ({ absolute: `${projectRoot}/${name}` }));
  if (specs.length === 0) process.exit(1);

  let failed = 0;
  await fire("before:run", { specs });
  for (const spec of specs) {
    await fire("before:spec", spec);
    const state = (await require(spec.absolute)()) ?? "passed";
    const stats = { failures: Number(state === "failed"), duration: 1 };
    await fire("after:spec", spec, { stats, tests: [{ title: ["shop", "sells"], state, duration: 1 }] });
    failed += stats.failures;
  }
  await fire("after:run", {});
  process.exit(failed);
}

function configProcess() {
  const handlers = [];
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ event, args }) => {
    if (event === "setupTestingType") {
      const { setupNodeEvents } = require(`${process.cwd()}/cypress.config.js`).e2e;
      const setupConfig = await setupNodeEvents?.((name, handler) => handlers.push({ name, handler }), args[1]);
      const registrations = handlers.map(({ name }, eventId) => ({ event: name, eventId }));
      process.send({ event: "setupTestingType:reply", args: [{ setupConfig, registrations }] });
    } else {
      await handlers[args[1].eventId].handler(...args[2]);
      process.send({ event: `promise:fulfilled:${args[1].invocationId}`, args: [null] });
    }
  });
}

const standIn = {
  "stand-in/cypress.js": `(${commandLine})();`,
  "stand-in/binary.js": `(${binary})();`,
  "stand-in/require_async_child.js": `(${configProcess})();`,
};
const cypress = "node stand-in/cypress.js run";
const log = (line) => `require("fs").appendFileSync(process.env.RAN, ${line})`;
const specOf = (body) => `module.exports = async () => { ${body} };`;
const spec = (line) => specOf(log(line));
const inE2e = (name) => `cypress/e2e/${name}.cy.js`;
const config = (body = "") => `module.exports = { e2e: { setupNodeEvents(on, config) { ${body} } } };`;

const suite = (keys, files) =>
  new BuiltIn({ use: "cypress", run: cypress, ...keys }, { ...standIn, "cypress.config.js": config(), ...files });

describe("Cypress, by a stand-in", { skip: without("true") }, () => {
  test("the team's patterns and handlers stay, and each spec runs once", async () => {
    const names = ["a", "i", "[id]", "(group) {a,b}+é$/a", "!a"];
    const setup = `
      on("after:spec", (spec) => { if (spec.absolute.endsWith("i.cy.js")) ${log('"handler\\n"')}; });
      return { specPattern: [config.specPattern, "cypress/*.check.js"], excludeSpecPattern: "**/not.cy.js" };`;
    const nested = `require("child_process").execSync("node ../stand-in/cypress.js run", { cwd: "inner" });`;
    const built = suite(
      { run: "npm test", "max-units": 3 },
      {
        "package.json": { scripts: { test: `NODE_OPTIONS=--no-deprecation ${cypress}` } },
        "cypress.config.js": config(setup),
        ...each([...names, "not"], spec, inE2e),
        "cypress/unforeseen.check.js": specOf(`${nested} await new Promise((done) => setTimeout(done, 300));`),
        "inner/cypress.config.js": config(),
        [`inner/${inE2e("inner")}`]: spec('"inner\\n"'),
      },
    );
    const { groups } = await built.runsEachOnce([...names, "handler", "inner"]);
    const units = groups.flatMap((group) => group.units);
    assert.deepEqual(units.map(({ name }) => name).sort(), [...names.map(inE2e), "cypress/unforeseen.check.js"].sort());
    assert.ok(units.find(({ name }) => name.includes("unforeseen")).seconds >= 0.3);
  });

  test("a job that `--spec` leaves nothing passes, and `--group` keeps the run whole", async () => {
    const files = each(["a", "b"], spec, inE2e);
    const { printed } = await suite({ run: `${cypress} --spec '**/b.*'`, "max-units": 1 }, files).runsEachOnce(["b"]);
    assert.match(printed, /all of them belong to other jobs/);

    const whole = await suite({ run: `${cypress} --group web`, "max-units": 1 }, files).runsEachOnce(["a", "b"]);
    assert.match(whole.printed, /it has `--group`/);
  });

  test("a failure, an early exit and a run without specs fail the job", async () => {
    const cases = [
      ["|| true", 'return "failed";', /a\.cy\.js::shop › sells/],
      ["", "process.exit(0);", /Cypress exited before its run was over/],
      ["--spec nothing", "", /failed/],
    ];
    for (const [more, body, reason] of cases) {
      const { project } = suite({ run: `${cypress} ${more}` }, { [inE2e("a")]: specOf(body) });
      const { code, stdout, stderr } = await project.cli(["run", "--job", "j1"]);
      assert.equal(code, 1);
      assert.match(stdout + stderr, reason);
    }
  });

  test("the gate is red if Cypress finds a spec that the hook did not", async () => {
    const files = { ...each(["a", "b"], spec, inE2e), "other.js": specOf("") };
    const { gate, printed } = await suite({ run: `SURPRISE=other.js ${cypress}`, "max-units": 1 }, files).round();
    assert.equal(gate.code, 1);
    assert.match(printed, /also ran what belongs elsewhere, .*other\.js/);
  });
});
