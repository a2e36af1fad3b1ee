// A loopback stand-in for the Actions cache service and its blob store, as @actions/cache uses them. Everything else
// goes on to the artifact mock, since the runner gives one address for both.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { Project } from "./project.mjs";

const SERVICE = "/twirp/github.actions.results.api.v1.CacheService/";

export class CacheMock {
  /** Finalised entries, oldest first: `{ key, version, bytes }`. */
  entries = [];
  /** What it refuses: names of the service's methods, or `download`. */
  refused = new Set();
  /** Names of the methods that it never answers. */
  silent = new Set();
  #uploads = [];
  #server = createServer((request, response) => this.#serve(request, response));

  /** `results` is a started `ResultsMock`. It stops when the test `t` ends. */
  static async start(t, results) {
    const mock = Object.assign(new CacheMock(), { results });
    await once(mock.#server.listen(0, "127.0.0.1"), "listening");
    mock.url = `http://127.0.0.1:${mock.#server.address().port}`;
    t.after(() => mock.#server.close().closeAllConnections());
    return mock;
  }

  get env() {
    return { ...this.results.env, ACTIONS_RESULTS_URL: `${this.url}/`, ACTIONS_CACHE_SERVICE_V2: "true" };
  }

  /** The JSON file in the newest entry. */
  stored() {
    const archive = new Project({ archive: this.entries.at(-1).bytes }).path("archive");
    return JSON.parse(execFileSync("tar", ["-xOf", archive]));
  }

  async #serve(request, response) {
    const [{ method, headers }, { pathname }, body] = [request, new URL(request.url, this.url), await buffer(request)];
    if (pathname.startsWith("/account/cache/")) {
      const upload = this.#uploads[Number(pathname.split("/").at(-1))];
      if (method === "PUT") upload.bytes = body;
      if (method === "PUT") return response.writeHead(201).end();
      if (this.refused.has("download")) return response.writeHead(404).end();
      return response.writeHead(200, { "content-length": upload.bytes.length }).end(upload.bytes);
    }
    const json = { "content-type": "application/json" };
    if (!pathname.startsWith(SERVICE)) {
      const passed = await fetch(this.results.url + pathname, {
        method,
        body,
        headers: { ...json, authorization: headers.authorization },
      });
      return response.writeHead(passed.status, json).end(await passed.text());
    }
    const name = pathname.slice(SERVICE.length);
    if (this.silent.has(name)) return;
    if (this.refused.has(name)) return response.writeHead(403, json).end('{"msg": "refused"}');
    response.writeHead(200, json).end(JSON.stringify(this.#call(name, JSON.parse(body))));
  }

  #call(name, { key, version, restore_keys = [] }) {
    const address = (upload) => `${this.url}/account/cache/${this.#uploads.indexOf(upload)}?sig=mock`;
    const same = (entry) => entry.key === key && entry.version === version;
    if (name === "CreateCacheEntry") {
      if (this.#uploads.some(same)) return { ok: false, message: "a cache entry with this key already exists" };
      this.#uploads.push({ key, version });
      return { ok: true, signed_upload_url: address(this.#uploads.at(-1)) };
    }
    if (name === "FinalizeCacheEntryUpload")
      return { ok: true, entry_id: `${this.entries.push(this.#uploads.find(same))}` };
    const starts = (entry) => entry.version === version && restore_keys.some((prefix) => entry.key.startsWith(prefix));
    const found = this.entries.find(same) ?? this.entries.findLast(starts);
    return found ? { ok: true, signed_download_url: address(found), matched_key: found.key } : { ok: false };
  }
}
