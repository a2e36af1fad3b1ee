// The playground in Chromium, served on loopback under a sub-path as on GitHub Pages.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { root } from "./project.mjs";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROME_BIN || candidates.find(existsSync);
  if (!found) throw new Error("Put Chromium on PATH, or name it in CHROME_BIN.");
  return found;
}

async function serve(request, response) {
  const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  const [, file] = path.match(/^\/site\/((?:docs|pkg)\/.*)/) ?? [];
  const body = file && (await readFile(join(root, file)).catch(() => undefined));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)], "cache-control": "max-age=600" }).end(body);
}

export async function startPlayground() {
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/site/docs/playground/`;
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
  return {
    url,
    /** A page with no history. `faults` collects its errors, and `requests` all that it asks for. */
    async newPage(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, permissions, ...options });
      const [page, faults, requests] = [await context.newPage(), [], []];
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
      return Object.assign(page, { faults, requests });
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/** Waits until the page has the full plan, or has another state such as `refused`. */
export function settled(page, state = "final") {
  return page.waitForSelector(`#results[data-state=${state}]`);
}

export async function typeConfig(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** `files` maps names to text or bytes. */
export function chooseFiles(page, files) {
  const file = ([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  return page.setInputFiles("#files", Object.entries(files).map(file));
}

/** A timing file of `units` test files that take about two hours in all. */
export function timingFile(units) {
  const entry = (_, index) => [
    `tests/area${index % 97}/test_${index}.py`,
    ((((index * 7919) % 100) + 1) ** 2 * 2) / units,
  ];
  return JSON.stringify(Object.fromEntries(Array.from({ length: units }, entry)));
}
