import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { answer, faults, GitHubMock, inTurn, paged, token } from "../support/github-mock.mjs";
import { root, scratchFolder } from "../support/project.mjs";

const outfile = join(scratchFolder(), "github.mjs");
const wasm = { path: join(root, "pkg/node.js"), external: true };
await build({
  entryPoints: [join(root, "action/src/host/github.ts")],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  plugins: [{ name: "wasm", setup: (build) => build.onResolve({ filter: /pkg\/node\.js$/ }, () => wasm) }],
});
const { GitHub } = await import(outfile);

const route = "GET /repos/{owner}/{repo}/things";

async function setUp(t, handler, budget) {
  const mock = (await GitHubMock.start(t)).on(route, handler).on("POST /repos/{owner}/{repo}/things", handler);
  const site = { apiUrl: mock.url, host: "mock", owner: "acme", repo: "shop", tokenVariables: ["GH_TOKEN"] };
  return { mock, github: new GitHub(site, token, budget) };
}

test("every page is read, with the token", async (t) => {
  const things = Array.from({ length: 256 }, (_, index) => index);
  const { mock, github } = await setUp(t, paged(things));
  assert.deepEqual((await github.pages(route)).flatMap(JSON.parse), things);
  assert.deepEqual(
    mock.requests.map(({ headers }) => headers.authorization),
    Array(3).fill(`token ${token}`),
  );
});

test("a link to another server is not followed", async (t) => {
  const other = await GitHubMock.start(t);
  const { github } = await setUp(t, inTurn(answer(200, [1], { link: `<${other.url}/x>; rel="next"` }), [2]));
  assert.deepEqual(await github.pages(route), ["[1]", "[2]"]);
  assert.deepEqual(other.requests, []);
});

test("a redirect to another server carries no token", async (t) => {
  const other = (await GitHubMock.start(t)).on("GET /blob", Buffer.from([0, 255]));
  const { github } = await setUp(t, answer(302, "", { location: `${other.url}/blob` }));
  assert.deepEqual([...(await github.request(route)).bytes], [0, 255]);
  assert.equal(other.requests[0].headers.authorization, undefined);
});

test("a read outlasts passing faults, and a write is sent once", async (t) => {
  const { mock, github } = await setUp(t, inTurn(faults.tooMany, faults.broken, { ok: true }, faults.broken));
  assert.equal((await github.request(route)).text, '{"ok":true}');
  await assert.rejects(github.request("POST /repos/{owner}/{repo}/things", { a: 1 }), { status: 502 });
  assert.deepEqual(
    mock.seen("POST").map(({ body }) => body),
    [{ a: 1 }],
  );
});

test("a refusal names its remedy, is not tried again, and never shows the token", async (t) => {
  for (const [fault, status, message] of [
    [answer(401, { message: `Bad ${token}` }), 401, /Bad \*\*\*\n.*GH_TOKEN/],
    [faults.forbidden, 403, /permission/],
    [faults.rateLimited, 403, /rate limit is used up/],
    [faults.notFound, 404, /may see acme\/shop/],
  ]) {
    const { mock, github } = await setUp(t, fault);
    await assert.rejects(github.request(route), { kind: "environment", status, message });
    assert.equal(mock.requests.length, 1);
  }
});

test("a budget bounds requests and time", async (t) => {
  const few = await setUp(t, paged(Array(500).fill(0)), { requests: 2 });
  await assert.rejects(few.github.pages(route), /no time or request was left/);
  assert.equal(few.mock.requests.length, 2);

  const hung = await setUp(t, faults.hang, { seconds: 0.5 });
  await assert.rejects(hung.github.request(route), /did not answer|no time/);
});

test("an unchanged answer is a 304", async (t) => {
  const { github } = await setUp(t, { ok: true });
  const { headers } = await github.request(route);
  assert.equal((await github.request(route, { headers: { "if-none-match": headers.etag } })).status, 304);
});
