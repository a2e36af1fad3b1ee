// A repository with an open pull request, and a GitHub that keeps its statuses.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { answer, GitHubMock, paged } from "./github-mock.mjs";
import { configPath, Project, scratchFolder } from "./project.mjs";

export async function until(condition) {
  for (const deadline = Date.now() + 120_000; !condition(); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`never came true: ${condition}`);
  }
}

/** A suite that says in $SIGNS that it has started, and then waits to be let go. */
export const heldSuite = 'touch "$SIGNS/started"; until [ -e "$SIGNS/go" ]; do sleep 0.05; done';

export class PullRequest extends Project {
  /** Oldest first. */
  statuses = [];
  account = "box";
  signs = new Project();

  /** `config` is all but the version. Pull requests with one `lock` folder are on one machine. */
  static async open(t, config, lock = scratchFolder()) {
    const pull = new PullRequest();
    pull.commit({ [configPath]: { version: 1, ...config }, "a.txt": "one" });
    pull.git("switch", "-qc", "feature");
    pull.head = pull.commit({ "a.txt": "two" });
    pull.github = await GitHubMock.start(t);
    Object.assign(pull.env, pull.github.env, { CI_PLANNER_LOCK_DIR: lock, SIGNS: pull.signs.folder });
    pull.#serve();
    t.after(() => pull.letGo());
    return pull;
  }

  #serve() {
    const reply = () => ({ number: 7, state: "open", head: { sha: this.head }, base: { ref: "main" } });
    const statusesOf = ({ params }) => this.statuses.filter(({ sha }) => sha === params.sha).reverse();
    this.github
      .on("GET /user", () => ({ login: this.account }))
      .on("GET /repos/acme/shop/pulls", ({ query }) => (query.head === "acme:feature" ? [reply()] : []))
      .on("GET /repos/acme/shop/pulls/7", reply)
      .on("GET /repos/acme/shop/commits/{sha}/statuses", paged(statusesOf))
      .on("POST /repos/acme/shop/statuses/{sha}", ({ params, body }) => {
        this.statuses.push({ ...body, sha: params.sha, creator: { login: this.account } });
        return answer(201, this.statuses.at(-1));
      })
      .on("PUT /repos/acme/shop/pulls/7/merge", ({ body }) => {
        this.merged = body.sha === this.head;
        return this.merged ? { merged: true } : answer(409, { message: "Head branch was modified." });
      });
  }

  get states() {
    return this.statuses.map(({ state }) => state);
  }

  get hasStarted() {
    return existsSync(this.signs.path("started"));
  }

  letGo() {
    this.signs.write({ go: "" });
  }

  /** Starts the gate, and waits until its held suite runs. */
  async startGate() {
    const gate = this.startCli(["check", "merge"]);
    await until(() => this.hasStarted || gate.child.exitCode !== null);
    if (!this.hasStarted) throw new Error(gate.printed.stderr);
    return gate;
  }
}
