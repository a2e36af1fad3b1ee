// Every example in the manual is checked by the tool that would read it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { Planner } from "ci-planner";
import { parse, stringify } from "yaml";
import { Project, root } from "../support/project.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const within = (folder, pattern) =>
  readdirSync(join(root, folder))
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);
const pages = ["README.md", ...within("docs", /\.md$/)];

const blocks = pages.flatMap((page) =>
  [...read(page).matchAll(/^```(\w+)\n([\s\S]*?)^```$/gm)].map(({ 1: language, 2: text, index }) => {
    return { language, text, place: `${page}:${read(page).slice(0, index).split("\n").length}` };
  }),
);
const yaml = blocks.filter(({ language }) => language === "yaml");
const isWorkflow = ({ text }) => /^jobs:/m.test(text);
const isPartOfWorkflow = ({ text }) => text.startsWith("# in a workflow");

/** Steps, jobs, or keys of a job or of a workflow, with the rest of a workflow around them. */
function wholeWorkflow(text) {
  const part = parse(text);
  const job = {
    "runs-on": "ubuntu-latest",
    strategy: { matrix: "${{ fromJSON(vars.MATRIX) }}" },
    steps: [{ run: "true" }],
  };
  if (Array.isArray(part)) return { on: "push", jobs: { test: { ...job, steps: part } } };
  if (part.on || part.concurrency || part.permissions) return { on: "push", jobs: { test: job }, ...part };
  if (Object.values(part).every((value) => value.steps)) {
    const plan = { ...job, outputs: { "has-work": "true", "has-work-later": "true", "matrix-later": "{}" } };
    return { on: "push", jobs: { plan, test: job, ...part } };
  }
  return { on: "push", jobs: { test: { ...job, ...part } } };
}

test("every workflow passes actionlint, with this Action's real inputs", {
  skip: !process.env.CI && !!spawnSync("actionlint", ["-version"]).error,
}, () => {
  const workflows = [
    ...within(".github/workflows", /\.yml$/).map((path) => ({ place: path, text: read(path) })),
    ...yaml.filter(isWorkflow),
    ...yaml
      .filter((block) => isPartOfWorkflow(block) && !isWorkflow(block))
      .map(({ place, text }) => ({ place, text: stringify(wholeWorkflow(text)) })),
  ];
  const metadata = parse(read("action.yml"));
  const laneOutputs = workflows.flatMap(
    ({ text }) => text.match(/(?<=outputs\.)(matrix|has-work|max-parallel)-\w+/g) ?? [],
  );
  for (const name of laneOutputs) metadata.outputs[name] = { description: "A lane's output." };
  const project = new Project({
    "action.yml": stringify(metadata),
    [metadata.runs.main]: "",
    [metadata.runs.post]: "",
  });
  for (const { place, text } of workflows) {
    project.write({
      [`.github/workflows/${place.replace(/\W/g, "-")}.yml`]: text.replaceAll("org/ci-planner@v1", "./"),
    });
  }
  project.commit();
  const { status, stdout, stderr } = spawnSync("actionlint", ["-no-color"], { cwd: project.folder, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("every config fits the schema, and is planned under each of its profiles", () => {
  const ajv = new Ajv({ strict: false });
  const fits = ajv.compile(JSON.parse(read("schema.json")));
  assert.ok(!fits({ version: 1, suites: { a: { rnu: "x" } } }));
  const example = { place: "examples/shop", text: read("examples/shop/.github/ci-planner.yml") };
  for (const { place, text } of [example, ...yaml.filter((block) => !isWorkflow(block) && !isPartOfWorkflow(block))]) {
    const config = { version: 1, suites: { check: { run: "true" } }, ...parse(text) };
    assert.ok(fits(config), `${place}: ${ajv.errorsText(fits.errors)}`);
    for (const profile of [undefined, ...Object.keys(config.profiles ?? {})]) {
      const planner = new Planner({
        config: { path: place, text: stringify(config) },
        overrides: { profile },
        full: true,
      });
      const found = planner.searches().map(({ suite }) => ({ suite, units: ["a", "b", "c"] }));
      assert.ok(planner.plan({ found }).toJSON().jobs.length > 0, place);
    }
  }
});

test("every command line uses flags that exist, and those that only plan are run", async () => {
  const project = new Project();
  cpSync(join(root, "examples/shop"), project.folder, { recursive: true });
  project.write({
    ".github/ci-planner.yml": `${project.read(".github/ci-planner.yml")}profiles: { hosted: { runners: standard }, hybrid: {} }\n`,
  });
  project.git("update-ref", "refs/remotes/origin/main", project.commit());
  const lines = pages.flatMap((page) => read(page).match(/(?<=^|`|npx )ci-planner [a-z][^`#|>\n]*/gm) ?? []);
  const helps = new Map();
  for (const line of new Set(lines.map((line) => line.trim()))) {
    const [, command, ...args] = line.split(/\s+/);
    const help = helps.get(command) ?? (await project.cli([command, "--help"])).stdout;
    helps.set(command, help);
    if (!help.startsWith(`Usage: ci-planner ${command}`) && !line.includes(" --")) continue;
    for (const flag of args.filter((arg) => arg.startsWith("--")))
      assert.ok(help.includes(`${flag.split("=")[0]} `), line);
    if (/^(plan|explain|frontier|forecast|validate|list)$/.test(command) && !/[A-Z]{3}/.test(line)) {
      const { code, stderr } = await project.cli([command, ...args]);
      assert.equal(code, 0, `${line}: ${stderr}`);
    }
  }
});

test("every script runs", async () => {
  for (const { place, text } of blocks.filter(({ language }) => language === "js")) {
    const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      input: text,
      encoding: "utf8",
    });
    assert.equal(status, 0, `${place}: ${stderr}`);
  }
});

test("every link within the project leads somewhere", () => {
  for (const page of pages) {
    for (const [, path] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(root, dirname(page), path)), `${page}: ${path}`);
    }
  }
});
