import type { Diagnostic, Place, PricedRun, Savings } from "../../../../pkg/ci_planner.js";
import { byId, element, prose } from "../dom.ts";
import type { Outcome } from "../planning/session.ts";

const MOST_LISTED = 8;

function row(name: string, className: string, side: PricedRun, dearest: number): HTMLElement {
  const bar = element("span", { className: "bar" });
  bar.style.width = `${(100 * side.cost) / (dearest || 1)}%`;
  const timing = element("small", { className: side.onTime ? "" : "late" }, side.onTime ? "on time" : "misses target");
  return element(
    "tr",
    { className },
    element("th", { scope: "row" }, element("span", {}, name), element("small", {}, side.jobs), bar),
    element("td", {}, side.aRun),
    element("td", {}, side.aMonth),
    element("td", {}, side.wall, timing),
  );
}

export function showVerdict({ warnings, summary }: Outcome, { saves, headline, detail, ours, theirs }: Savings): void {
  // Screen readers announce each change of the headline.
  if (byId("headline").textContent !== headline) byId("headline").textContent = headline;
  byId("headline").classList.toggle("saves", saves);
  byId("detail").textContent = detail;
  const dearest = Math.max(ours.cost, theirs.cost);
  byId("sides").replaceChildren(
    row("ci-planner", "ours", ours, dearest),
    row("Fixed shards", "theirs", theirs, dearest),
  );
  const warning = (text: string) => element("p", { className: "warning" }, ...prose(text));
  byId("warnings").replaceChildren(...warnings.slice(0, MOST_LISTED).map(warning));
  // The core escapes every name in it.
  byId("summary").innerHTML = summary;
}

const STAGES = { planning: "Planning…", preview: "Quick preview", final: "Full search", refused: "Out of date" };

export function showStage(stage: keyof typeof STAGES): void {
  byId("results").dataset.state = stage;
  if (stage !== "planning") byId("results").classList.toggle("stale", stage === "refused");
  if (stage === "refused" && !byId("sides").hasChildNodes()) byId("headline").textContent = "No plan yet";
  byId("stage").textContent = STAGES[stage];
}

/** Beside the results and, for narrow screens, under the editor. */
export function showProblems(diagnostics: Diagnostic[], goTo: (place: Place) => void): void {
  const problem = ({ message, help, place }: Diagnostic) =>
    element(
      "p",
      {},
      place ? element("button", { type: "button", onclick: () => goTo(place) }, `Line ${place.line}`) : "",
      element("strong", {}, ...prose(message)),
      element("span", {}, ...prose(help)),
    );
  for (const id of ["problems", "editor-problems"]) {
    byId(id).replaceChildren(...diagnostics.slice(0, MOST_LISTED).map(problem));
  }
}
