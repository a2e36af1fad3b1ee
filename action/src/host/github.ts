import { setTimeout as sleep } from "node:timers/promises";
import type { Site } from "../core.ts";
import { Failure, messageOf } from "../failure.ts";
import { findSite, type Whereabouts } from "./github-site.ts";

const REQUEST_SECONDS = 30;
const READ_ATTEMPTS = 3;
const FIRST_PAUSE_SECONDS = 0.25;
const LONGEST_PAUSE_SECONDS = 10;
const MOST_PAGES = 30;

/** A method and a path, such as `GET /repos/{owner}/{repo}/pulls/{number}`. The owner and repo are filled in. */
export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} ${string}`;

/** The route's variables. The rest go into the query of a read or the body of a write; `headers` are sent as such. */
export type Parameters = Readonly<Record<string, unknown>>;

type Headers = Readonly<Record<string, string | number | undefined>>;

export interface Reply {
  /** Under 300, or 304 in answer to an `if-none-match` header. */
  readonly status: number;
  readonly headers: Headers;
  readonly bytes: Buffer;
  /** The body, for the core to read. */
  readonly text: string;
}

/** Limits for a whole task. Retries and pages count. */
export interface Budget {
  readonly requests?: number;
  readonly seconds?: number;
}

export class GitHubFailure extends Failure {
  /** There is none if GitHub did not answer. */
  readonly status: number | undefined;
  readonly headers: Headers;

  constructor(message: string, status?: number, headers: Headers = {}) {
    super("environment", message);
    this.status = status;
    this.headers = headers;
  }

  get isRateLimit(): boolean {
    return isRateLimit(this.status, this.headers);
  }

  /** Whether the same request may do better later. */
  get mayPass(): boolean {
    return this.status === undefined || this.status >= 500 || this.isRateLimit;
  }
}

function isRateLimit(status: number | undefined, headers: Headers): boolean {
  return status === 429 || (status === 403 && (headers["x-ratelimit-remaining"] === "0" || "retry-after" in headers));
}

/** How long to wait before another try of a read. A used-up hourly limit is not worth the wait. */
function pauseSeconds({ mayPass, headers }: GitHubFailure, attempt: number): number {
  if (!mayPass || headers["x-ratelimit-remaining"] === "0") return Number.POSITIVE_INFINITY;
  return Number(headers["retry-after"]) || FIRST_PAUSE_SECONDS * 4 ** (attempt - 1);
}

interface Answer {
  readonly status: number;
  readonly headers: Headers;
}

export class GitHub {
  readonly site: Site;
  /** The share of the hourly rate limit that was left at the latest reply that said. */
  rateLeft: number | undefined;
  readonly #token: string | undefined;
  readonly #deadline: number;
  #requestsLeft: number;

  constructor(site: Site, token: string | undefined, budget: Budget = {}) {
    this.site = site;
    this.#token = token;
    this.#requestsLeft = budget.requests ?? Number.POSITIVE_INFINITY;
    this.#deadline = performance.now() + (budget.seconds ?? Number.POSITIVE_INFINITY) * 1000;
  }

  /** `owner/name`. */
  get repository(): string {
    return `${this.site.owner}/${this.site.repo}`;
  }

  /** Without a token, only public repositories can be read. */
  get hasToken(): boolean {
    return this.#token !== undefined;
  }

  /** The same connection under a budget that starts now. */
  within(budget: Budget): GitHub {
    return new GitHub(this.site, this.#token, budget);
  }

  /** Throws a `GitHubFailure`. A read is tried again after a passing fault; a write never is. */
  async request(route: Route, parameters: Parameters = {}): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#send(route, parameters);
      } catch (error) {
        if (!(error instanceof GitHubFailure) || !route.startsWith("GET") || attempt === READ_ATTEMPTS) throw error;
        const pause = pauseSeconds(error, attempt);
        if (this.#requestsLeft === 0 || pause >= Math.min(LONGEST_PAUSE_SECONDS, this.#secondsLeft())) throw error;
        await sleep(pause * 1000);
      }
    }
  }

  /** The text of each page, fetched as it is asked for. */
  async *eachPage(route: Route, parameters: Parameters = {}): AsyncGenerator<string> {
    for (let page = 1; page <= MOST_PAGES; page++) {
      // The link's own address is not followed, so the token cannot be led elsewhere.
      const { text, headers } = await this.request(route, { per_page: 100, ...parameters, page });
      yield text;
      if (!String(headers.link).includes('rel="next"')) return;
    }
    throw new GitHubFailure(`GitHub's answer to ${this.#named(route, parameters)} has more than ${MOST_PAGES} pages`);
  }

  /** The text of every page. */
  async pages(route: Route, parameters: Parameters = {}): Promise<string[]> {
    const pages = [];
    for await (const page of this.eachPage(route, parameters)) pages.push(page);
    return pages;
  }

  #secondsLeft(): number {
    return (this.#deadline - performance.now()) / 1000;
  }

  #named(route: Route, parameters: Parameters): string {
    const values: Parameters = { owner: this.site.owner, repo: this.site.repo, ...parameters };
    return route.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  async #send(route: Route, parameters: Parameters): Promise<Reply> {
    const { GitHub: Octokit, defaults } = await import("@actions/github/lib/utils");
    const [asked, seconds] = [this.#named(route, parameters), Math.min(REQUEST_SECONDS, this.#secondsLeft())];
    if (this.#requestsLeft === 0 || seconds <= 0) throw new GitHubFailure(`no time or request was left for ${asked}`);
    this.#requestsLeft--;
    const { owner, repo, apiUrl: baseUrl, host } = this.site;
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const octokit = new Octokit({ auth: this.#token, baseUrl, userAgent: "ci-planner" });
    const reply = ({ status, headers }: Answer, bytes: Buffer) => ({ status, headers, bytes, text: bytes.toString() });
    try {
      const answer = await octokit.request(route, {
        ...(route.includes("{repo}") && { owner, repo }),
        ...parameters,
        request: { ...defaults.request, signal, parseSuccessResponseBody: false },
      });
      const left = Number(answer.headers["x-ratelimit-remaining"]) / Number(answer.headers["x-ratelimit-limit"]);
      if (!Number.isNaN(left)) this.rateLeft = left;
      return reply(answer, Buffer.from(await new Response(answer.data || null).arrayBuffer()));
    } catch (error) {
      const { response } = error as { response?: Answer };
      if (response?.status === 304) return reply(response, Buffer.alloc(0));
      const said = messageOf(error).slice(0, 300).replace(/\s+/g, " ");
      const reason = this.#token ? said.replaceAll(this.#token, "***") : said;
      if (!response) {
        const why = signal.aborted ? `within ${Math.ceil(seconds)}s` : `(${reason})`;
        throw new GitHubFailure(`${host} did not answer ${asked} ${why}\n  Check the connection, and try again.`);
      }
      const message = `GitHub answered ${asked} with ${response.status}: ${reason}${this.#remedy(response)}`;
      throw new GitHubFailure(message, response.status, response.headers);
    }
  }

  #remedy({ status, headers }: Answer): string {
    if (isRateLimit(status, headers)) return "\n  The rate limit is used up. Try again later.";
    if (status >= 500) return "\n  The fault is GitHub's. Try again later.";
    if (![401, 403, 404].includes(status)) return "";
    if (status === 401 || !this.hasToken) return `\n  ${tokenRemedy(this.site)}`;
    const needed = headers["x-accepted-github-permissions"];
    if (status === 403) return `\n  Give the token the permission for it${needed ? `: ${needed}` : ""}.`;
    return `\n  Check that it exists, and that the token may see ${this.repository}.`;
  }
}

export function tokenRemedy({ tokenVariables, host }: Site): string {
  const login = `\`gh auth login --hostname ${host}\``;
  return tokenVariables[0] ? `Put a valid token in ${tokenVariables[0]}, or run ${login}.` : `Run ${login}.`;
}

/** The GitHub repository of this workflow or checkout, if there is one. Nothing is sent yet. */
export function connect(options: Whereabouts & { readonly budget?: Budget }): GitHub | undefined {
  const found = findSite(options);
  return found && new GitHub(found.site, found.token, options.budget);
}

/** For a command that is nothing without GitHub. */
export function connectOrFail(options: Whereabouts): GitHub {
  const github = connect(options);
  if (github) return github;
  const remedy = "Run this in a clone of it, or set GITHUB_REPOSITORY. For an Enterprise server, set GH_HOST too.";
  throw new Failure("input", `no GitHub repository is known here\n  ${remedy}`);
}
