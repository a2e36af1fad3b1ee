// The tabs and their states. Each change goes to the session, and each answer to the views.
import type { Diagnostic, Source, SuiteTimings } from "../../../pkg/ci_planner.js";
import { byId, debounced, element, keepingFocus } from "./dom.ts";
import { EXAMPLES } from "./examples.ts";
import { Engine } from "./planning/engine.ts";
import { Session } from "./planning/session.ts";
import { type Control, OWN, PLAN_CONTROLS, type State } from "./state.ts";
import { field, offer, showControls } from "./views/controls.ts";
import { markTarget, showCurve } from "./views/curve.ts";
import type { Editor } from "./views/editor.ts";
import { showSheets } from "./views/files.ts";
import { TimelineView } from "./views/timeline.ts";
import { showProblems, showStage, showVerdict } from "./views/verdict.ts";

const YOURS = {
  id: OWN,
  title: "Your timings",
  about: "Your own files, read in this tab. Set the config's set-up time and runners to match your CI.",
};

export class Workbench {
  /** For work that no edit makes stale. */
  readonly errands = new Engine();
  readonly #tabs = new Map<string, State>();
  readonly #timeline = new TimelineView((id, filter) => this.session.holder?.ask("job", id, filter));
  #editor: Editor | undefined;
  #problems: Diagnostic[] = [];
  #target: string | undefined;
  /** The last config that we wrote for the visitor's files. Any other is theirs, and is kept. */
  #starter: string | undefined;
  #opening = 0;
  state: State = { tab: OWN, config: "", controls: {}, sheets: [] };

  readonly session: Session = new Session({
    width: () => this.#timeline.width,
    planning: () => showStage("planning"),
    planned: (outcome, versus) => {
      this.#showProblems([]);
      showStage(outcome.preview ? "preview" : "final");
      showVerdict(outcome, versus);
      this.#timeline.show(versus);
      offer("profile", outcome.profiles);
      offer("runner", versus.runners);
      field("runs").placeholder = String(versus.runsADay);
      field("target").placeholder = (!this.state.controls.target && versus.target) || "default";
      this.#target = versus.target;
      markTarget(this.#target);
    },
    curve: (stops) => {
      showCurve(stops, (target) => {
        field("target").value = target;
        this.set("target", target);
      });
      markTarget(this.#target);
    },
    refused: ({ diagnostics }) => {
      showStage("refused");
      this.#showProblems(diagnostics);
    },
  });

  /** The history entry outlasts a reload. */
  readonly #remember = debounced(500, () => {
    const isSmall = this.state.sheets.reduce((sum, sheet) => sum + sheet.text.length, 0) < 2_000_000;
    history.replaceState(isSmall ? this.state : null, "");
  });

  /** The editor is the largest part of the page, so the first plan does not wait for it. */
  async loadEditor(): Promise<void> {
    const { Editor } = await import("./views/editor.ts");
    this.#editor = new Editor(byId("editor"), (config) => {
      this.state.config = config;
      this.#changed();
    });
    this.#editor.open(this.state.config);
    this.#editor.mark(this.#problems);
  }

  /** Opens a state from a link, or a tab as it was left. */
  async open(wanted: State | string): Promise<void> {
    const opening = ++this.#opening;
    const example = EXAMPLES.find(({ id }) => id === (typeof wanted === "string" ? wanted : wanted.tab));
    const fresh = { tab: OWN, config: example?.config ?? "", controls: { ...example?.controls }, sheets: [] };
    const state: State = typeof wanted === "string" ? (this.#tabs.get(wanted) ?? fresh) : wanted;
    state.tab = example?.id ?? OWN;
    if (example && state.sheets.length === 0) {
      state.sheets = await Promise.all(
        example.workloads().map((workload) => this.errands.ask("generate", ...workload)),
      );
    }
    if (opening !== this.#opening) return;
    this.#tabs.set(state.tab, state);
    this.state = state;
    this.#editor?.open(state.config);
    this.#timeline.choose(undefined);
    showControls(state.controls);
    this.#showTabs();
    this.#showSheets();
    this.session.plan(state);
  }

  set(name: Control, value: string): void {
    this.state.controls[name] = value;
    this.#changed(!PLAN_CONTROLS.some((control) => control === name));
  }

  /** An example as it came, or a starter config for the visitor's files. */
  async reset(): Promise<void> {
    const { state } = this;
    const example = EXAMPLES.find(({ id }) => id === state.tab);
    state.config = example?.config ?? (await this.#writeStarter(state.sheets));
    state.controls = { ...example?.controls };
    if (state !== this.state) return;
    showControls(state.controls);
    this.#editor?.replace(state.config);
    this.#changed();
  }

  /** Adds files to the visitor's own tab, and gives the sheets that its config does not know of. */
  async add(files: Source[]): Promise<SuiteTimings[]> {
    const isConfig = ({ path }: Source) => /\.ya?ml$/i.test(path);
    const own = this.#tabs.get(OWN);
    const taken = own?.sheets.map((sheet) => sheet.path) ?? [];
    const added = await this.errands.ask(
      "read",
      files.filter((file) => !isConfig(file)),
      taken,
    );
    const sheets = [...(own?.sheets ?? []), ...added];
    const theirs = files.find(isConfig)?.text ?? (own?.config === this.#starter ? undefined : own?.config);
    const config = theirs ?? (await this.#writeStarter(sheets));
    await this.open({ tab: OWN, config, controls: own?.controls ?? {}, sheets });
    this.#edited();
    return theirs === undefined ? [] : added;
  }

  async #writeStarter(sheets: SuiteTimings[]): Promise<string> {
    this.#starter = await this.errands.ask("starter", sheets);
    return this.#starter;
  }

  #remove(removed: SuiteTimings): void {
    this.state.sheets = this.state.sheets.filter((sheet) => sheet !== removed);
    this.#showSheets();
    if (this.state.config !== this.#starter) this.#changed();
    else if (this.state.sheets.length > 0) this.reset();
    else {
      this.#tabs.delete(OWN);
      this.#turnTo(EXAMPLES[0].id);
    }
  }

  async #turnTo(tab: string): Promise<void> {
    await this.open(tab);
    this.#edited();
  }

  #changed(onlyBaseline = false): void {
    if (onlyBaseline) this.session.compare();
    else this.session.plan(this.state);
    this.#edited();
  }

  /** A shared link in the address no longer says what is on screen. */
  #edited(): void {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    this.#remember();
  }

  #showTabs(): void {
    const tabs = [...EXAMPLES, ...(this.#tabs.has(OWN) ? [YOURS] : [])];
    const button = ({ id, title }: (typeof tabs)[number]) => {
      const ariaPressed = String(id === this.state.tab);
      return element("button", { type: "button", ariaPressed, onclick: () => this.#turnTo(id) }, title);
    };
    keepingFocus(byId("tabs"), "button", () => byId("tabs").replaceChildren(...tabs.map(button)));
    byId("about").textContent = tabs.find(({ id }) => id === this.state.tab)?.about ?? "";
  }

  #showSheets(): void {
    showSheets(this.state.sheets, this.state.tab === OWN ? (sheet) => this.#remove(sheet) : undefined);
  }

  #showProblems(diagnostics: Diagnostic[]): void {
    this.#problems = diagnostics;
    this.#editor?.mark(diagnostics);
    showProblems(diagnostics, (place) => this.#editor?.goTo(place));
  }
}
