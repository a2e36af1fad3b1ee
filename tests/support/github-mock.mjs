// GitHub's REST API on the loopback interface. A test registers the routes that it needs; any other gives 404.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const token = "mock-token-value";

class Answer {
  constructor(status, body, headers) {
    Object.assign(this, { status, body, headers });
  }
}

/** An answer with another status than 200, or with headers. A string or bytes are sent as they are. */
export const answer = (status, body = {}, headers = {}) => new Answer(status, body, headers);

export const faults = {
  unauthorised: answer(401, { message: "Bad credentials" }),
  forbidden: answer(403, { message: "Resource not accessible by integration" }),
  notFound: answer(404, { message: "Not Found" }),
  rateLimited: answer(403, { message: "API rate limit exceeded" }, { "x-ratelimit-remaining": "0" }),
  tooMany: answer(429, { message: "You have exceeded a secondary rate limit" }, { "retry-after": "0" }),
  broken: answer(502, { message: "Server Error" }),
  hang: () => new Promise(() => {}),
};

/** A handler that gives these answers one after another, and then the last one for ever. */
export function inTurn(...handlers) {
  return (request) => resolve(handlers.length > 1 ? handlers.shift() : handlers[0], request);
}

/** A handler for a list, or a function that gives one, in pages. `key` names the list in a reply that is an object. */
export function paged(list, key) {
  return async (request) => {
    const items = await resolve(list, request);
    const [size, page] = [Math.min(Number(request.query.per_page ?? 30), 100), Number(request.query.page ?? 1)];
    const part = items.slice((page - 1) * size, page * size);
    const next = new URL(request.url);
    next.searchParams.set("page", page + 1);
    const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
    return answer(200, key ? { total_count: items.length, [key]: part } : part, headers);
  };
}

const resolve = (handler, request) => (typeof handler === "function" ? handler(request) : handler);

export class GitHubMock {
  /** Each has `method`, `path`, `params`, `query`, `headers`, `body` and, once answered, `status`. */
  requests = [];
  #routes = [];
  #server = createServer((request, response) => this.#serve(request, response));

  /** Stops when the test `t` ends. */
  static async start(t) {
    const mock = new GitHubMock();
    await once(mock.#server.listen(0, "127.0.0.1"), "listening");
    mock.url = `http://127.0.0.1:${mock.#server.address().port}`;
    t?.after(() => mock.stop());
    return mock;
  }

  /** Variables that point the command line or the Action here. */
  get env() {
    return { GITHUB_API_URL: this.url, GITHUB_REPOSITORY: "acme/shop", GH_TOKEN: token };
  }

  /** `handler` is a body, an `answer`, or a function from the request to either. The latest for a route counts. */
  on(route, handler) {
    const pattern = route.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
    this.#routes.unshift({ pattern: new RegExp(`^${pattern}$`), handler });
    return this;
  }

  /** The requests so far with this method, and a path that contains `part`. */
  seen(method, part = "") {
    return this.requests.filter((request) => request.method === method && request.path.includes(part));
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  async #serve(incoming, response) {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, this.url);
    const line = `${method} ${url.pathname}`;
    const route = this.#routes.find(({ pattern }) => pattern.test(line));
    const found = Object.entries(route?.pattern.exec(line).groups ?? {});
    const sent = await text(incoming).catch(() => "");
    const request = {
      method,
      url,
      path: url.pathname,
      params: Object.fromEntries(found.map(([name, value]) => [name, decodeURIComponent(value)])),
      query: Object.fromEntries(url.searchParams),
      headers,
      body: sent && headers["content-type"]?.includes("json") ? JSON.parse(sent) : sent,
    };
    this.requests.push(request);
    const result = route ? await resolve(route.handler, request) : faults.notFound;
    const reply = result instanceof Answer ? result : answer(200, result);
    const body =
      typeof reply.body === "string" || reply.body instanceof Uint8Array ? reply.body : JSON.stringify(reply.body);
    const etag = `W/"${createHash("sha256").update(body).digest("hex")}"`;
    request.status = reply.status === 200 && headers["if-none-match"] === etag ? 304 : reply.status;
    response.writeHead(request.status, { "content-type": "application/json; charset=utf-8", etag, ...reply.headers });
    response.end(request.status === 304 ? undefined : body);
  }
}
