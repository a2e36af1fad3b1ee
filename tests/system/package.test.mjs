// What a user installs, and what publishes it.
import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { configPath, Project, root, scratchFolder, start } from "../support/project.mjs";
import { ends } from "../support/workflow.mjs";

const tsc = join(root, "node_modules/.bin/tsc");

/** Node, npm and the system's own programs, with any Rust among them out of use. */
function pathWithoutRust() {
  const folder = scratchFolder();
  for (const name of ["node", "npm", "npx"]) symlinkSync(join(dirname(process.execPath), name), join(folder, name));
  for (const name of ["cargo", "rustc", "rustup"]) symlinkSync("/usr/bin/false", join(folder, name));
  return `${folder}:/usr/bin:/bin`;
}

function shell(project, script, env = {}) {
  const options = { cwd: project.folder, env: { ...project.env, npm_config_offline: "true", ...env } };
  return start("/bin/bash", ["-ec", script], options).done;
}

/** A repository with the working tree's files, built ones included, as a clone would have them. */
function repository() {
  const copy = new Project();
  const listed = new Project({}, root).git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of listed.filter((path) => path && existsSync(join(root, path))))
    cpSync(join(root, path), copy.path(path));
  copy.commit();
  return copy;
}

const consumer = `import { type Plan, Planner } from "ci-planner";
const text = "version: 1\\nsuites: { unit: { files: '*.js', run: 'node {units}', estimate: 25m } }";
const found = [{ suite: "unit", units: Array.from({ length: 50 }, (_, index) => index + ".js") }];
const plan: Plan = new Planner({ config: { path: "config", text } }).plan({ found }).toJSON();
// @ts-expect-error The types are not \`any\`.
plan.jobs[0]?.nothing;
console.log(JSON.stringify(plan.jobs.map((job) => job.groups.flatMap((group) => group.units).length)));`;

describe("installed in another folder, with no Rust and no network", { concurrency: 2 }, () => {
  const source = repository();
  const addresses = {
    "npm pack": async () => source.path((await shell(source, "npm pack --silent")).stdout.trim()),
    "a git URL": async () => `git+file://${source.folder}`,
  };
  for (const [way, address] of Object.entries(addresses)) {
    test(`from ${way}, the command line and the typed library plan`, async () => {
      const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [] };
      const project = new Project({
        "package.json": { type: "module", scripts: { test: "vitest" } },
        "a.test.js": "",
        "use.ts": consumer,
        "tsconfig.json": { compilerOptions, files: ["use.ts"] },
      });
      project.env.PATH = pathWithoutRust();
      ends(
        await shell(project, 'npm install --no-audit "$ADDRESS" && npx ci-planner init', { ADDRESS: await address() }),
        0,
      );
      assert.ok(existsSync(project.path(configPath)));
      assert.deepEqual(globSync("node_modules/*", { cwd: project.folder }), ["node_modules/ci-planner"]);
      assert.ok(!existsSync(project.path("node_modules/ci-planner/src")));
      const planned = await shell(project, "npx ci-planner plan --json");
      assert.deepEqual(JSON.parse(planned.stdout).jobs[0].groups[0].units, ["a.test.js"]);

      ends(await shell(project, '"$TSC"', { TSC: tsc }), 0);
      const shares = JSON.parse((await shell(project, "node use.js")).stdout);
      assert.ok(shares.length >= 3);
      assert.equal(
        shares.reduce((sum, share) => sum + share),
        50,
      );
    });
  }
});

describe("the release workflow", () => {
  const { steps } = parse(readFileSync(join(root, ".github/workflows/release.yml"), "utf8")).jobs.release;
  const step = (id) => steps.find((step) => step.id === id).run;

  test("refuses another version, or another address than the wasm writes", async () => {
    const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const check = (tag, name) =>
      shell(new Project({}, root), step("names"), { GITHUB_REF_NAME: tag, GITHUB_REPOSITORY: name });
    ends(await check(`v${version}`, "org/ci-planner"), 0);
    ends(await check("v0.0.1", "org/ci-planner"), 1, /the tag is v0\.0\.1/);
    ends(await check(`v${version}`, "acme/fork"), 1, /does not write acme\/fork@v/);
  });

  test("moves v1 forwards only", async () => {
    const [origin, clone] = [new Project(), new Project()];
    origin.git("init", "-q", "--bare");
    let newest;
    for (const [tag, moves] of [
      ["v1.9.0", true],
      ["v1.10.0", true],
      ["v1.9.1", false],
    ]) {
      const commit = clone.commit({ tag });
      clone.git("config", "remote.origin.url", origin.folder);
      clone.git("tag", tag);
      ends(await shell(clone, step("move"), { GITHUB_REF_NAME: tag }), 0);
      if (moves) newest = commit;
      assert.equal(origin.git("rev-parse", "v1"), newest);
    }
  });

  test("passes actionlint, as does the Pages workflow", async () => {
    ends(await shell(new Project({}, root), "actionlint .github/workflows/{release,pages}.yml"), 0);
  });
});

test("the site has every page, and each link and anchor in it leads somewhere", async () => {
  const site = new Project();
  const env = { ...process.env, GITHUB_SERVER_URL: "https://example.com", GITHUB_REPOSITORY: "acme/shop" };
  ends(await start(join(root, "scripts/site/build"), [site.folder], { env }).done, 0);
  ends(await start(tsc, ["--project", join(root, "scripts/site")]).done, 0);
  const pages = globSync("**/*.html", { cwd: site.folder });
  for (const page of ["index.html", "docs/recipes.html", "docs/playground/index.html"])
    assert.ok(pages.includes(page), page);
  for (const page of pages) {
    for (const [, link] of site.read(page).matchAll(/<\w[^>]* (?:href|src)="([^":]+)"/g)) {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(site.path(target)), `${page}: ${link}`);
      if (anchor && target.endsWith(".html"))
        assert.ok(site.read(target).includes(`id="${anchor}"`), `${page}: ${link}`);
    }
  }
});
