// Turns each state into a quick preview, then the full plan, then the curve. A newer state drops what is under way.
import type { Savings, TargetCosts } from "../../../../pkg/ci_planner.js";
import type { State } from "../state.ts";
import { Engine, Refusal, Superseded } from "./engine.ts";
import type { Api, Trouble } from "./worker.ts";

/** The full search waits this long for the next keystroke. */
const PAUSE_MILLISECONDS = 120;

export type Outcome = ReturnType<Api["plan"]> & { preview: boolean };

export interface Screen {
  /** The timeline's, in pixels. */
  width(): number;
  planning(): void;
  planned(outcome: Outcome, versus: Savings): void;
  /** `undefined` while it is being worked out. */
  curve(stops: TargetCosts[] | undefined): void;
  refused(trouble: Trouble): void;
}

export class Session {
  readonly #screen: Screen;
  readonly #quick = new Engine();
  readonly #full = new Engine();
  readonly #curver = new Engine();
  #turn = 0;
  #shown: { engine: Engine; outcome: Outcome; state: State } | undefined;
  /** What the curve, drawn or under way, rests on. */
  #curveInputs: unknown[] = [];

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** The worker that holds the plan on screen. No search ever keeps it busy. */
  get holder(): Engine | undefined {
    return this.#shown?.engine;
  }

  plan(state: State): Promise<void> {
    const turn = ++this.#turn;
    this.#shown = undefined;
    this.#quick.interrupt();
    this.#full.interrupt();
    this.#dropStaleCurve(state);
    this.#screen.planning();
    return this.#guarded(async () => {
      await this.#search(this.#quick, state, "0").catch((error) => {
        // The full search may meet a cap that the quick one cannot.
        if (!(error instanceof Refusal && error.trouble.kind === "no-plan")) throw error;
      });
      await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
      if (turn !== this.#turn) return;
      await this.#search(this.#full, state);
      await this.#drawCurve(state);
    });
  }

  /** For changes that leave the plan as it is: the baseline's controls, and the page's width. */
  compare(): Promise<void> {
    return this.#guarded(async () => {
      const shown = this.#shown;
      if (!shown) return;
      this.#dropStaleCurve(shown.state);
      await this.#show(shown);
      if (shown === this.#shown && !shown.outcome.preview) await this.#drawCurve(shown.state);
    });
  }

  async #search(engine: Engine, state: State, effort?: string): Promise<void> {
    const outcome = { ...(await engine.ask("plan", state, effort)), preview: effort !== undefined };
    this.#shown = { engine, outcome, state };
    await this.#show(this.#shown);
  }

  async #show(shown: { engine: Engine; outcome: Outcome; state: State }): Promise<void> {
    const versus = await shown.engine.ask("versus", shown.state.controls, this.#screen.width());
    if (shown === this.#shown) this.#screen.planned(shown.outcome, versus);
  }

  #dropStaleCurve(state: State): void {
    if (curveInputs(state).every((input, index) => input === this.#curveInputs[index])) return;
    this.#curveInputs = [];
    this.#curver.interrupt();
    this.#screen.curve(undefined);
  }

  async #drawCurve(state: State): Promise<void> {
    if (this.#curveInputs.length > 0) return;
    this.#curveInputs = curveInputs(state);
    const controls = { ...state.controls, target: "", maxCost: "" };
    const stops = await this.#curver.ask("curve", { ...state, controls }).catch((error) => {
      if (error instanceof Refusal) return [];
      throw error;
    });
    this.#screen.curve(stops);
  }

  async #guarded(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof Refusal) this.#screen.refused(error.trouble);
      else if (!(error instanceof Superseded)) throw error;
    }
  }
}

/** The target is not among them, so choosing a point leaves the curve in place. */
function curveInputs({ config, sheets, controls }: State): unknown[] {
  return [config, sheets, controls.profile, controls.maxJobs, controls.paths, controls.runner];
}
