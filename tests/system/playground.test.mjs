import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { parse } from "yaml";
import { chooseFiles, settled, startPlayground, timingFile, typeConfig } from "../support/playground.mjs";
import { configPath, Project } from "../support/project.mjs";

let site;
before(async () => {
  site = await startPlayground();
});
after(() => site.stop());

/** Each test gets a page with a plan on it, and fails on any error in the page or any request elsewhere. */
function onPage(name, body, options) {
  test(name, async (t) => {
    const page = await site.newPage(options);
    t.after(() => page.context().close());
    await page.goto(site.url);
    await settled(page);
    await body(page);
    assert.deepEqual(page.faults, []);
    const elsewhere = page.requests.filter((request) => !request.startsWith(`GET ${new URL(site.url).origin}/site/`));
    assert.deepEqual(elsewhere, []);
  });
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const dollars = async (page, side) => Number((await page.innerText(`.versus .${side} td`)).slice(1));
const configOf = (page) => copied(page, "Copy config");

async function copied(page, name) {
  await page.evaluate(() => document.getElementById("toast").replaceChildren());
  await button(page, name).click();
  await shows(page, "#toast p", "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

async function openTab(page, title) {
  await button(page, title).click();
  await shows(page, "#tabs [aria-pressed=true]", title);
  await settled(page);
}

async function drop(page, files) {
  await chooseFiles(page, files);
  await shows(page, "#tabs [aria-pressed=true]", "Your timings");
  await settled(page);
}

async function fill(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await settled(page);
}

onPage("every example has a plan on time, with no warning, that costs less than fixed shards", async (page) => {
  const titles = await page.locator("#tabs button").allInnerTexts();
  assert.equal(titles.length, 4);
  for (const title of titles) {
    await openTab(page, title);
    assert.match(await page.innerText(".versus .ours"), /on time/, title);
    assert.equal(await page.innerText("#warnings"), "", title);
    assert.ok((await dollars(page, "ours")) < (await dollars(page, "theirs")), title);
  }
});

onPage("a dropped timing file gives the command line's plan, plus the plan and gate jobs", async (page) => {
  const timings = timingFile(300);
  await drop(page, { "unit.json": timings });
  const config = (await configOf(page)).replace(/list: .*/, "list: cat units.txt\n    timings: unit.json");
  const units = Object.keys(JSON.parse(timings)).join("\n");
  const plan = await new Project({ [configPath]: config, "unit.json": timings, "units.txt": units }).plan();
  assert.equal(await dollars(page, "ours"), Number((plan.predicted.cost + 2 * 0.006).toFixed(3)));
  const { include } = JSON.parse(await copied(page, "Copy matrix"));
  assert.deepEqual(
    include.map((row) => row.name),
    plan.jobs.map((job) => job.name),
  );
  assert.deepEqual(Object.keys(parse(await copied(page, "Copy workflow")).jobs), ["plan", "test", "gate"]);
});

onPage("reports dropped together are one suite, and a tiny one saves nothing", async (page) => {
  const report = (file) => `<testsuite><testcase file="${file}" name="t" time="4"/></testsuite>`;
  const dataTransfer = await page.evaluateHandle(
    (texts) => {
      const transfer = new DataTransfer();
      for (const [index, text] of texts.entries()) transfer.items.add(new File([text], `${index}.xml`));
      return transfer;
    },
    [report("a.test.ts"), report("b.test.ts")],
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await shows(page, "#sheets", "2 units, 8s");
  await shows(page, "#headline", "Saves nothing");
});

onPage("a file saved as UTF-16 is read, and one that is no report is named", async (page) => {
  await chooseFiles(page, { "notes.txt": "hello" });
  await shows(page, "#toast p", "notes.txt: no timings were found");
  await drop(page, { "rspec.log": Buffer.from("\ufeffspec/a_spec.rb:30\r\nspec/b_spec.rb:90\r\n", "utf16le") });
  await shows(page, "#sheets", "2 units, 2m");
});

onPage("a later drop keeps an edited config, and a tab keeps its edits", async (page) => {
  await drop(page, { "unit.json": timingFile(20) });
  const mine = "version: 1\nsuites:\n  mine: { files: 'tests/**', run: 'x {units}' }\n";
  await typeConfig(page, mine);
  await chooseFiles(page, { "more.json": '{"tests/more.py": 5}' });
  await shows(page, "#toast p", "Your config is kept");
  await openTab(page, "Spot class");
  await openTab(page, "Your timings");
  assert.equal(await configOf(page), mine);
  assert.match(await page.textContent("#summary"), /mine21/);
});

onPage("a mistake is marked in place after astral characters, and mending it brings the plan back", async (page) => {
  await typeConfig(page, "version: 1\nsuites:\n  lint: { run: echo 🎉🎉, estimat: 1m }\n");
  await settled(page, "refused");
  assert.equal(await page.innerText(".cm-lintRange-error"), "estimat");
  assert.match(await page.innerText("#problems"), /Did you mean estimate/);
  await button(page, "Line 3").click();
  await page.keyboard.type("estimate");
  await settled(page);
  assert.equal(await page.locator(".cm-lintRange-error, #problems p").count(), 0);
});

onPage("the controls reach the plan and the baseline", async (page) => {
  await fill(page, "Job cap", "3");
  assert.equal(await page.locator(".job").count(), 3);
  assert.match(await page.innerText("#warnings"), /missed/);
  await page.getByLabel("Cost cap").fill("0.01");
  await settled(page, "refused");
  assert.match(await page.innerText("#problems"), /max-cost/);

  await openTab(page, "Hybrid monorepo");
  await shows(page, "#timeline", "ours ·");
  await page.getByLabel("Profile").selectOption("hosted");
  await settled(page);
  assert.doesNotMatch(await page.textContent("#timeline"), /ours ·/);
  await page.getByLabel("Shards a suite").fill("2");
  await page.getByLabel("Shards run on").selectOption("large");
  await shows(page, ".versus .theirs", "9 jobs on large");
  await button(page, "Fixed shards").click();
  assert.equal(await page.locator(".job").count(), 9);

  await openTab(page, "Small pull request");
  assert.match(await page.innerText("#notes"), /api is skipped/);
  await page.getByLabel("Changed paths").fill("docs/guide.md\n");
  await shows(page, ".versus .ours", "0 jobs");
});

onPage("a point of the curve becomes the target", async (page) => {
  const point = page.locator("#curve button").last();
  const target = await point.getAttribute("value");
  await point.click();
  await settled(page);
  assert.equal(await page.getByLabel("Target", { exact: true }).inputValue(), target);
  assert.equal(await point.getAttribute("aria-pressed"), "true");
  await shows(page, "#timeline", `target ${target}`);
});

onPage("the keyboard reaches a job's units and reasons, and leaves the editor", async (page) => {
  await button(page, "Fixed shards").focus();
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#reasons", "j2 on ubuntu-latest");
  const unit = await page.locator("#units li").last().innerText();
  await page.getByLabel("Units").fill(unit.toUpperCase());
  await shows(page, "#unit-count", /^1 of \d+ match/);
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "copy-config");
});

onPage("a link restores the config, controls and timings in another browser, as does a reload", async (page) => {
  await drop(page, { "unit.json": timingFile(200) });
  await fill(page, "Target", "14m");
  await page.getByLabel("Runs a day").fill("7");
  const link = await copied(page, "Share");
  const other = await site.newPage();
  await other.goto(link);
  await settled(other);
  assert.equal(await other.innerText(".verdict"), await page.innerText(".verdict"));
  assert.equal(await configOf(other), await configOf(page));

  await fill(other, "Target", "25m");
  await other.waitForFunction(() => history.state?.controls.target === "25m");
  await other.reload();
  await shows(other, "#timeline", "target 25m");

  await other.goto(link.slice(0, -40));
  await shows(other, "#toast p", "damaged");
  await other.goto(link.replace("#v1.", "#v2."));
  await shows(other, "#toast p", "newer playground");
  await other.context().close();
});

onPage("hostile names stay text everywhere", async (page) => {
  const hostile = `"'><img src=x onerror=alert(1)></svg><script>alert(1)</script>\`&amp;`;
  await drop(page, { [`${hostile}.json`]: JSON.stringify({ [`${hostile}.py`]: 700, [`${hostile}\u202e.rb`]: 20 }) });
  const suites = { [hostile]: { files: "**", run: "x {units}" } };
  const runners = { [hostile]: "ubuntu-latest" };
  await typeConfig(page, JSON.stringify({ version: 1, runners, suites, profiles: { [hostile]: {} } }));
  await shows(page, "#timeline", "<img src=x");
  await settled(page);
  await page.locator(".job").first().click();
  await shows(page, "#units", "<img src=x onerror=alert(1)>");
  await shows(page, "#reasons", "<img src=x onerror=alert(1)>");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
  const inPicture = await page.evaluate(
    (text) =>
      new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("parsererror, img, script").length,
    readFileSync(await download.path(), "utf8"),
  );
  assert.equal(inPicture, 0);
  await typeConfig(page, JSON.stringify({ version: 1, [hostile]: 1 }));
  await shows(page, "#problems", "<img src=x");
  assert.equal(await page.locator("main :is(img:not(.cm-widgetBuffer), script)").count(), 0);
});

onPage("100,000 units stay out of the document and the link, and the newest edit wins", async (page) => {
  await drop(page, { "unit.json": timingFile(100_000) });
  await shows(page, "#sheets", "100,000 units");
  await page.getByLabel("Target", { exact: true }).pressSequentially("1h 5m", { delay: 20 });
  await settled(page);
  await shows(page, "#timeline", "target 1h 5m");
  await page.locator(".job").first().click();
  await shows(page, "#unit-count", "the first 200 are shown");
  assert.ok((await page.locator("*").count()) < 2000);
  assert.ok((await copied(page, "Share")).length < 2000);
  assert.match(await page.innerText("#toast"), /too large/);
});

onPage(
  "nothing overflows a phone",
  async (page) => {
    await page.locator(".job").first().tap();
    await page.waitForSelector("#curve button");
    await page.locator("summary").tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  },
  { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: "dark" },
);
