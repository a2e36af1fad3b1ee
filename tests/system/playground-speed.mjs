// Prints how soon the playground answers, in milliseconds. It is a measurement, not a test.
import { chooseFiles, settled, startPlayground, timingFile } from "../support/playground.mjs";

const ROUNDS = 7;

/** Runs in the page. Notes when each stage is reached, and how long the main thread is ever blocked. */
function watch() {
  window.seen = { start: 0, blocked: 0 };
  new MutationObserver((changes) => {
    for (const { target } of changes) window.seen[target.dataset.state] ??= performance.now() - window.seen.start;
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) window.seen.blocked = Math.max(window.seen.blocked, task.duration);
  }).observe({ type: "longtask" });
  addEventListener("beforeinput", () => (window.seen = { start: performance.now(), blocked: 0 }), true);
}

async function measure(what, round) {
  const rounds = [];
  for (let number = 0; number < ROUNDS; number++) rounds.push(await round(number));
  const figure = (name) => {
    const sorted = rounds.map((seen) => Math.round(seen[name])).sort((a, b) => a - b);
    return `${sorted[ROUNDS >> 1]} (worst ${sorted.at(-1)})`;
  };
  console.log(`${what}: preview ${figure("preview")}, full plan ${figure("final")}, blocked ${figure("blocked")}`);
}

async function seen(page) {
  await settled(page);
  return page.evaluate(() => window.seen);
}

async function visit() {
  const page = await site.newPage();
  await page.addInitScript(watch);
  await page.goto(site.url);
  return page;
}

/** The second keystroke lands while the first one's search is under way. */
async function edit(page) {
  await page.locator(".cm-content").focus();
  await page.keyboard.insertText("\n");
  await page.waitForTimeout(300);
  await page.keyboard.insertText("\n");
  return seen(page);
}

const site = await startPlayground();
await measure("First load, nothing cached", async () => {
  const page = await visit();
  return seen(page).finally(() => page.context().close());
});
const page = await visit();
await page.getByRole("button", { name: "Hybrid monorepo" }).click();
await page.locator("#sheets", { hasText: "web" }).waitFor();
await settled(page);
await measure("An edit at 1,000 units", () => edit(page));
await chooseFiles(page, { "unit.json": timingFile(100_000) });
await page.locator("#sheets", { hasText: "100,000" }).waitFor();
await settled(page);
await measure("An edit at 100,000 units", () => edit(page));
await site.stop();
