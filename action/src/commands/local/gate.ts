// The merge gate's dealings with GitHub. Its status turns green in one place only: `conclude`.
import { setTimeout as sleep } from "node:timers/promises";
import { type Check, type Pull, type Summing, statusDescription } from "../../core.ts";
import { Failure, type FailureKind, messageOf } from "../../failure.ts";
import { headCommit } from "../../host/git.ts";
import { type GitHub, GitHubFailure, type Reply } from "../../host/github.ts";
import { stopSignal } from "../../host/signals.ts";
import type { Ui } from "../../ui.ts";
import { pullNumbered, pullOfCheckout, requireToken } from "./pull.ts";
import { TreeWatch } from "./tree.ts";

const OR_OFFLINE = " To run the suites and post nothing, add `--offline`.";
const POST_PAUSES_MS = [500, 3_000];

type State = "pending" | "success" | "failure" | "error";

export class MergeGate {
  readonly #check: Check;
  readonly #github: GitHub;
  readonly #number: number;
  readonly #commit = headCommit() ?? "";
  readonly #tree = new TreeWatch();
  #state: State | undefined;

  private constructor(check: Check, github: GitHub, number: number) {
    this.#check = check;
    this.#github = github;
    this.#number = number;
  }

  /** Checks all that can be checked without posting. */
  static async open(check: Check, github: GitHub, number: string | undefined): Promise<MergeGate> {
    check.requireFullProof();
    requireToken(github, OR_OFFLINE);
    const pull = await (number ? pullNumbered(github, number) : pullOfCheckout(github));
    if (!pull) {
      const remedy = `Push the branch and open one, or name it with \`--pull\`.${OR_OFFLINE}`;
      throw new Failure("input", `${github.repository} has no open pull request for this checkout\n  ${remedy}`);
    }
    const gate = new MergeGate(check, github, pull.number);
    gate.#verify(pull, "input", "the gate cannot start");
    return gate;
  }

  get title(): string {
    return `${this.#github.repository}#${this.#number}`;
  }

  /** This also shows that the token may post, and that its posts count. */
  async begin(): Promise<void> {
    const objection = this.#check.objectionToPoster((await this.#post("pending", "Under way")).text);
    if (objection) throw new Failure("input", `${objection}\n  Use the token of one that is.${OR_OFFLINE}`);
  }

  /** While this gate was queued, the tree may have moved, and another gate may have posted. */
  async resume(): Promise<void> {
    this.#tree.reset();
    this.#verify(await pullNumbered(this.#github, this.#number), "failed", "the gate cannot start after its wait");
    await this.begin();
  }

  async conclude(summing: Summing, ui: Ui): Promise<void> {
    this.#verify(await pullNumbered(this.#github, this.#number), "failed", "the result was thrown away");
    if (!stopSignal()) await this.#post(summing.passed ? "success" : "failure", `The gate ${summing.headline}`);
    if (stopSignal()) {
      this.#state = "pending";
      throw new Failure("failed", "the gate was interrupted");
    }
    ui.log(`Posted \`${this.#check.context()}\` as ${this.#state} on ${this.title}, at ${this.#commit.slice(0, 7)}.`);
  }

  /** Does not leave the status pending. The reason stays here: it may name private files. */
  async abandon(ui: Ui): Promise<void> {
    if (this.#state !== "pending") return;
    const why = stopSignal() ? "The gate was interrupted" : "The gate reached no result that holds for this commit";
    await this.#post("error", why).catch((error) => ui.warn(`The status was not updated: ${messageOf(error)}`));
  }

  #verify(pull: Pull, kind: FailureKind, lead: string): void {
    const [what, remedy] = this.#check.objection(this.#commit, this.#tree.look(), pull);
    if (what) throw new Failure(kind, `${lead}: ${what}\n  ${remedy}`);
  }

  /** Posting a status twice does no harm, and a long run should not be lost to one bad answer. */
  async #post(state: State, sentence: string, pauses = POST_PAUSES_MS): Promise<Reply> {
    const status = {
      sha: this.#commit,
      state,
      context: this.#check.context(),
      description: statusDescription(sentence),
    };
    try {
      const reply = await this.#github.request("POST /repos/{owner}/{repo}/statuses/{sha}", status);
      this.#state = state;
      return reply;
    } catch (error) {
      if (!(error instanceof GitHubFailure && error.mayPass) || pauses.length === 0 || stopSignal()) throw error;
      await sleep(pauses[0]);
      return this.#post(state, sentence, pauses.slice(1));
    }
  }
}
