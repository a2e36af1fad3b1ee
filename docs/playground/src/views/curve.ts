// Cost against target. Each target is a column that is a button, so the chart needs no size and works by keyboard.
import type { TargetCosts } from "../../../../pkg/ci_planner.js";
import { byId, element, keepingFocus } from "../dom.ts";

const SIDES = ["theirs", "ours"] as const;

/** As a percentage of the plot, from zero dollars. */
type Height = (cost: number) => number;

function lines(stops: TargetCosts[], height: Height): HTMLElement {
  const line = (side: (typeof SIDES)[number]) => {
    const points = stops.flatMap(({ [side]: point }, index) =>
      point ? `${index + 0.5},${100 - height(point[0])}` : [],
    );
    return `<polyline class="${side}" points="${points.join(" ")}"/>`;
  };
  const size = `viewBox="0 0 ${stops.length} 100" preserveAspectRatio="none"`;
  return element("div", {
    className: "plot",
    innerHTML: `<svg ${size} aria-hidden="true">${SIDES.map(line).join("")}</svg>`,
  });
}

function column(stop: TargetCosts, height: Height, choose: (target: string) => void): HTMLElement {
  const plot = element("span", { className: "plot" });
  const oursOnTop = !stop.theirs || (stop.ours?.[0] ?? 0) > stop.theirs[0];
  for (const side of SIDES) {
    const point = stop[side];
    if (!point) continue;
    const place = (side === "ours") === oursOnTop ? "above" : "below";
    const dot = element("span", { className: `dot ${side} ${place}` }, element("span", {}, point[1]));
    dot.style.bottom = `${height(point[0])}%`;
    plot.append(dot);
  }
  if (!stop.ours) plot.append(element("span", { className: "missed" }, "missed"));
  const ariaLabel = `Target ${stop.target}: ${stop.ours?.[1] ?? "missed"}; fixed shards: ${stop.theirs?.[1] ?? "missed"}`;
  const properties = { type: "button", value: stop.target, ariaLabel, onclick: () => choose(stop.target) } as const;
  return element("button", properties, plot, element("span", { className: "tick" }, stop.target));
}

/** Without `stops`, the last curve stays, faded, until the next one comes. */
export function showCurve(stops: TargetCosts[] | undefined, choose: (target: string) => void): void {
  const box = byId("curve");
  box.ariaBusy = String(!stops);
  if (!stops) return;
  const dearest = Math.max(...stops.flatMap((stop) => SIDES.map((side) => stop[side]?.[0] ?? 0)));
  const height: Height = (cost) => (100 * cost) / (dearest || 1);
  keepingFocus(box, "button", () => {
    if (stops.length === 0)
      box.replaceChildren(element("p", { className: "faint" }, "There is no curve for this config."));
    else box.replaceChildren(lines(stops, height), ...stops.map((stop) => column(stop, height, choose)));
  });
}

export function markTarget(target: string | undefined): void {
  for (const button of byId("curve").querySelectorAll("button")) button.ariaPressed = String(button.value === target);
}
