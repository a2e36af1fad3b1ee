// The core's SVG, with jobs that can be chosen by pointer or keyboard.
import type { Savings } from "../../../../pkg/ci_planner.js";
import { byId, element, keepingFocus, prose } from "../dom.ts";
import type { Api } from "../planning/worker.ts";

type Details = ReturnType<Api["job"]>;

/** The summary has the rest. */
const MOST_SKIPPED_SHOWN = 6;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity };

export class TimelineView {
  readonly #box = byId("timeline");
  readonly #filter = byId<HTMLInputElement>("unit-filter");
  readonly #details: (id: string, filter: string) => Promise<Details> | undefined;
  #versus: Savings | undefined;
  #side: "ours" | "theirs" = "ours";
  #chosen: string | undefined;

  /** `details` gives nothing while there is no plan to ask. */
  constructor(details: (id: string, filter: string) => Promise<Details> | undefined) {
    this.#details = details;
    for (const side of ["ours", "theirs"] as const) byId(`show-${side}`).onclick = () => this.#turnTo(side);
    this.#box.onclick = ({ target }) => this.#toggle((target as Element).closest("[role=button]"));
    this.#box.onkeydown = (event) => this.#onKey(event);
    this.#filter.oninput = () => this.#showJob();
    byId("close-job").onclick = () => {
      this.#jobs()
        .find((job) => job.dataset.job === this.#chosen)
        ?.focus();
      this.choose(undefined);
    };
  }

  get width(): number {
    return Math.floor(this.#box.clientWidth);
  }

  show(versus: Savings | undefined): void {
    this.#versus = versus;
    const isOurs = this.#side === "ours";
    byId("timeline-hint").textContent = isOurs ? "Choose a job to see its units and reasons." : "On the same axis.";
    const notes = versus ? [versus[this.#side].caution, ...versus.skipped.slice(0, MOST_SKIPPED_SHOWN)] : [];
    byId("notes").replaceChildren(...notes.flatMap((note) => prose(`${note} `)));
    keepingFocus(this.#box, ".job", () => {
      // The core escapes every name in it.
      this.#box.innerHTML = versus?.[this.#side].svg ?? "";
      for (const [index, job] of this.#jobs().entries()) {
        job.role = "button";
        job.tabIndex = index === 0 ? 0 : -1;
      }
    });
    this.choose(isOurs ? this.#chosen : undefined);
  }

  choose(id: string | undefined): Promise<void> {
    if (id !== this.#chosen) this.#filter.value = "";
    this.#chosen = id;
    for (const job of this.#jobs()) job.ariaExpanded = String(job.dataset.job === id);
    return this.#showJob();
  }

  /** Fixed shards have no reasons to show. */
  #jobs(): SVGElement[] {
    return this.#side === "ours" ? [...this.#box.querySelectorAll<SVGElement>(".job")] : [];
  }

  #turnTo(side: "ours" | "theirs"): void {
    byId(`show-${this.#side}`).ariaPressed = "false";
    byId(`show-${side}`).ariaPressed = "true";
    this.#side = side;
    this.show(this.#versus);
  }

  async #toggle(job: SVGElement | null): Promise<void> {
    if (!job) return;
    await this.choose(job.dataset.job === this.#chosen ? undefined : job.dataset.job);
    byId("reasons").firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** The timeline is one stop for Tab, and the arrows move within it. */
  #onKey(event: KeyboardEvent): void {
    const [jobs, job, step] = [this.#jobs(), event.target as SVGElement, STEPS[event.key]];
    if (!jobs.includes(job)) return;
    if (step) jobs[Math.max(0, Math.min(jobs.length - 1, jobs.indexOf(job) + step))]?.focus();
    else if (event.key === "Enter" || event.key === " ") this.#toggle(job);
    else if (event.key === "Escape") this.choose(undefined);
    else return;
    event.preventDefault();
    for (const each of jobs) each.tabIndex = each === document.activeElement ? 0 : -1;
  }

  async #showJob(): Promise<void> {
    const id = this.#chosen;
    // If the question is dropped, a newer plan is on its way and asks again.
    const details = id === undefined ? undefined : await this.#details(id, this.#filter.value)?.catch(() => undefined);
    if (id !== this.#chosen) return;
    byId("job").hidden = !details;
    if (!details) return;
    const { reasons, units, matching, all } = details;
    const figure = (number: number) => number.toLocaleString("en-US");
    byId("reasons").innerHTML = reasons;
    byId("unit-list").hidden = all === 0;
    byId("units").replaceChildren(...units.map((unit) => element("li", {}, unit)));
    byId("unit-count").textContent =
      (matching < all ? `${figure(matching)} of ${figure(all)} match` : `${figure(all)} in all`) +
      (units.length < matching ? `; the first ${units.length} are shown.` : ", in the order in which they run.");
  }
}
