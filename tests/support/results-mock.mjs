// A loopback stand-in for the results service and the blob store behind it, as @actions/artifact uses them.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { inflateRawSync } from "node:zlib";

const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService/";

export class ResultsMock {
  /** Finalised artifacts, oldest first: `{ id, name, zip }`. */
  artifacts = [];
  /** Names of the service's methods that it refuses, such as `CreateArtifact`. */
  refused = new Set();
  /** Names of the methods that it never answers. */
  silent = new Set();
  /** The most downloads that were open at one time. */
  mostDownloadsAtOnce = 0;
  #downloads = 0;
  #uploads = [];
  #server = createServer((request, response) => {
    this.#answer(request, response).catch((error) => response.writeHead(400).end(JSON.stringify({ msg: `${error}` })));
  });

  /** It stops when the test `t` ends. */
  static async start(t) {
    const mock = new ResultsMock();
    await new Promise((resolve) => mock.#server.listen(0, "127.0.0.1", resolve));
    t?.after(() => mock.stop());
    return mock;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** What the runner gives to an action. */
  get env() {
    const claims = Buffer.from(JSON.stringify({ scp: "Actions.Results:run-1:job-1" })).toString("base64url");
    return { ACTIONS_RESULTS_URL: `${this.url}/`, ACTIONS_RUNTIME_TOKEN: `e30.${claims}.mock-signature` };
  }

  named(prefix) {
    return this.artifacts.filter(({ name }) => name.startsWith(prefix));
  }

  /** The text of the first file in an uploaded artifact. */
  textOf({ zip }) {
    return inflateRawSync(zip.subarray(30 + zip.readUInt16LE(26) + zip.readUInt16LE(28))).toString();
  }

  remove(prefix) {
    this.artifacts = this.artifacts.filter(({ name }) => !name.startsWith(prefix));
  }

  /** Adds an artifact that is a single file without an archive around it. */
  add(name, text) {
    const artifact = { id: this.#uploads.length + 1, name, zip: Buffer.from(text), type: "application/json" };
    this.#uploads.push(artifact);
    this.artifacts.push(artifact);
  }

  async #answer(request, response) {
    const [url, body] = [new URL(request.url, this.url), await buffer(request)];
    if (!url.pathname.startsWith(SERVICE)) return this.#blob(request.method, url, body, response);
    const method = url.pathname.slice(SERVICE.length);
    if (this.silent.has(method)) return;
    const authorised = request.headers.authorization === `Bearer ${this.env.ACTIONS_RUNTIME_TOKEN}`;
    const [status, reply] =
      !authorised || this.refused.has(method) ? [403, { msg: "refused" }] : this.#call(method, JSON.parse(body));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }

  #call(method, { name, id_filter, name_filter }) {
    const address = ({ id }) => `${this.url}/account/container/${id}?sig=mock`;
    const existing = this.artifacts.find((artifact) => artifact.name === name);
    if (method === "CreateArtifact") {
      if (existing) return [409, { msg: "an artifact with this name already exists on the workflow run" }];
      const upload = { id: this.#uploads.length + 1, name, blocks: new Map(), type: "application/zip" };
      this.#uploads.push(upload);
      return [200, { ok: true, signed_upload_url: address(upload) }];
    }
    if (method === "FinalizeArtifact") {
      const upload = this.#uploads.findLast((artifact) => artifact.name === name);
      this.artifacts.push(upload);
      return [200, { ok: true, artifact_id: String(upload.id) }];
    }
    if (method === "ListArtifacts") {
      const fits = ({ id, name }) => (id_filter ?? `${id}`) === `${id}` && (name_filter ?? name) === name;
      const run = { workflow_run_backend_id: "run-1", workflow_job_run_backend_id: "job-1" };
      const listed = ({ id, name, zip }) => ({ ...run, database_id: `${id}`, name, size: `${zip.length}` });
      return [200, { artifacts: this.artifacts.filter(fits).map(listed).reverse() }];
    }
    if (method === "GetSignedArtifactURL" && existing) return [200, { signed_url: address(existing) }];
    return [404, { msg: "not found" }];
  }

  async #blob(method, url, body, response) {
    const upload = this.#uploads[Number(url.pathname.split("/").at(-1)) - 1];
    if (method === "GET") {
      this.mostDownloadsAtOnce = Math.max(this.mostDownloadsAtOnce, ++this.#downloads);
      await new Promise((resolve) => setTimeout(resolve, 20));
      this.#downloads--;
      return response.writeHead(200, { "content-type": upload.type }).end(upload.zip);
    }
    if (url.searchParams.get("comp") === "block") {
      upload.blocks.set(url.searchParams.get("blockid"), body);
    } else {
      const order = [...body.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
      upload.zip = Buffer.concat(order.map(([, id]) => upload.blocks.get(id)));
    }
    response.writeHead(201).end();
  }
}
