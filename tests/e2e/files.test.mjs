// `produces` and `needs`: what arrives in a later job's own checkout, and what does not.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { describe, test } from "node:test";
import { Project } from "../support/project.mjs";
import { ends, quickRunners, Workflow } from "../support/workflow.mjs";

const make = `mkdir -p dist/node_modules && cd dist && printf '#!/bin/sh\\necho built\\n' > 'a: tool' && chmod 750 'a: tool'
  echo > node_modules/.hidden && ln -s 'a: tool' tool && ln -s /usr/bin/env outside && ln -s "$PWD/tool" whole`;
const built = { build: { run: make, produces: "dist" }, smoke: { run: "dist/whole", needs: "build" } };

async function planned(t, suites, files = {}) {
  const flow = await Workflow.withArtifacts(
    t,
    { runners: quickRunners, suites },
    { ".gitignore": "dist\ncoverage\nseen", ...files },
  );
  const checkout = () => {
    const clone = new Project();
    clone.git("clone", "-q", flow.project.folder, ".");
    return clone;
  };
  const runIn = (project, row, env) => flow.start({ command: "run", job: row.job }, env, project).done;
  const plan = async (inputs) => ({
    rows: await flow.plan(inputs),
    later: JSON.parse(flow.outputs["matrix-later"]).include[0],
  });
  return { flow, checkout, runIn, plan, ...(await plan()) };
}

/** Unpacks the artifact, lets `change` at its folder, and packs it again. */
function tamper({ service }, change) {
  const [artifact, folder] = [service.named("ci-planner-files")[0], new Project()];
  const python = (...args) => execFileSync("python3", ["-m", "zipfile", ...args], { cwd: folder.folder });
  artifact.original ??= artifact.zip;
  const archive = new Project({ "a.zip": artifact.original }).path("a.zip");
  python("-e", archive, ".");
  change(folder, JSON.parse(folder.read("files.json")));
  python("-c", archive, ...readdirSync(folder.folder));
  artifact.zip = readFileSync(archive);
}

describe("files between jobs", { concurrency: 2 }, () => {
  test("a build arrives with its modes and links, and a missing or damaged one fails by name", async (t) => {
    const { flow, rows, later, checkout, runIn } = await planned(t, built);
    ends(await runIn(checkout(), later), 1, /the files of `build` did not arrive: job `j\d` sent none/);
    ends(await runIn(checkout(), rows[0]), 0, /Sent 5 files/);
    const there = checkout();
    ends(await runIn(there, later, { GITHUB_RUN_ATTEMPT: "2" }), 0, /built/);
    assert.equal(statSync(there.path("dist/a: tool")).mode & 0o777, 0o750);
    const links = ["tool", "outside", "whole"].map((name) => readlinkSync(there.path(`dist/${name}`)));
    assert.deepEqual(links, ["a: tool", "/usr/bin/env", there.path("dist/tool")]);
    assert.ok(existsSync(there.path("dist/node_modules/.hidden")));
    ends(await flow.gate({ test: "success", later: "success" }), 0);

    tamper(flow, (folder) => folder.write({ 0: "other" }));
    ends(await runIn(checkout(), later), 1, /`dist\/a: tool` is damaged/);
  });

  test("nothing is unpacked outside the checkout", async (t) => {
    const { flow, rows, later, checkout, runIn } = await planned(t, built);
    ends(await runIn(checkout(), rows[0]), 0);
    const [outside, linked] = [new Project(), checkout()];
    symlinkSync(outside.folder, linked.path("dist"));
    ends(await runIn(linked, later), 1, /`dist` is a link here/);
    const link = (path, target) => ({ path, mode: 0, link: target, digest: "" });
    for (const [entries, why] of [
      [(file) => [{ ...file, path: outside.path("a") }], /would lie outside the checkout/],
      [() => [link("up/a", "b"), link("up", outside.folder)], /`up` is a link here/],
    ]) {
      tamper(flow, (folder, list) => folder.write({ "files.json": { ...list, entries: entries(list.entries[0]) } }));
      ends(await runIn(checkout(), later), 1, why);
    }
    assert.deepEqual(readdirSync(outside.folder), []);
  });

  test("a build that writes nothing fails, and here the suites run in order", async (t) => {
    const { flow, rows, checkout, runIn } = await planned(t, {
      ...built,
      build: { run: make, produces: ["dist", "docs/*.html"] },
    });
    ends(await runIn(checkout(), rows[0]), 1, /wrote no file that matches `docs\/\*\.html`/);
    const here = () => new Workflow({ suites: built }).project;
    ends(await here().cli(["run", "--suite", "smoke"]), 0, /built/);
    ends(await here().cli(["check", "merge", "--offline"]), 0, /passed 2 suites/);
    assert.equal(flow.service.named("ci-planner-files").length, 0);
  });

  test("each variant gets just its own build, as that left the folder", async (t) => {
    const build = {
      run: 'rm -f p/a/out/old; mkdir -p p/a/out; touch "p/a/out/$V"',
      produces: "p/*/out",
      variants: { x: { env: { V: "x" } }, y: { env: { V: "y" } } },
    };
    const use = { ...build, run: 'test "$(ls p/a/out)" = "$V"', produces: undefined, needs: "build" };
    const { flow, rows, later, checkout, runIn } = await planned(t, { build, use }, { "p/a/out/old": "" });
    for (const row of rows) ends(await runIn(checkout(), row), 0);
    assert.deepEqual(later.suites, ["use/x", "use/y"]);
    ends(await runIn(checkout(), later), 0);
    ends(await flow.project.cli(["run", "--suite", "use"]), 0);
  });

  test("the parts of coverage all arrive, and a threshold blocks only where every test ran", async (t) => {
    const run = 'mkdir -p coverage && for unit in {units}; do echo "SF:$PWD/$unit"; done > coverage/lcov.info';
    const unit = { files: "p/*/t.js", run, produces: "coverage", "max-units": 1, affected: "npm" };
    const coverage = { needs: "unit", run: 'cat coverage/*.info > seen; test "$(grep -c "$PWD" seen)" -ge "$LEAST"' };
    const files = {
      "package.json": { workspaces: ["p/*"] },
      "p/a/package.json": {},
      "p/b/package.json": {},
      "p/a/t.js": "",
      "p/b/t.js": "",
    };
    const { flow, rows, later, checkout, runIn, plan } = await planned(t, { unit, coverage }, files);
    for (const row of rows) ends(await runIn(checkout(), row), 0);
    ends(await runIn(checkout(), later, { LEAST: "2" }), 0);
    ends(await runIn(checkout(), later, { LEAST: "3" }), 1);
    flow.project.write({ "coverage/lcov.old-part1.info": flow.project.folder });
    ends(await flow.project.cli(["run", "--suite", "coverage"], { LEAST: "3" }), 1);
    ends(await flow.project.cli(["run", "--suite", "coverage"], { LEAST: "2" }), 0);
    assert.deepEqual(
      readdirSync(flow.project.path("coverage")).filter((name) => /-part.*\.info$/.test(name)),
      [],
    );

    flow.project.commit({ "p/a/t.js": "1" });
    const narrowed = await plan({ base: "HEAD~1" });
    ends(await runIn(checkout(), narrowed.rows[0]), 0);
    ends(await runIn(checkout(), narrowed.later, { LEAST: "2" }), 0);
    ends(
      await flow.gate({ test: "success", later: "success" }),
      0,
      /not all the tests of `unit` ran, so its coverage is held to no threshold/,
    );
  });
});
