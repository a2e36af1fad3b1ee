import { element } from "../dom.ts";
import { CONTROLS, type Control, type Controls } from "../state.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function field<T extends Field = HTMLInputElement>(name: Control): T {
  return document.querySelector(`[name=${name}]`) as T;
}

const UNCHOSEN = { profile: "default", runner: "best runner" };

/** A chosen name stays on offer when the config loses it, so that it can be seen and changed. */
export function offer(name: keyof typeof UNCHOSEN, choices: string[], chosen = field(name).value): void {
  const select = field<HTMLSelectElement>(name);
  const values = [...new Set(["", ...choices, chosen])];
  if (values.join("\n") !== [...select.options].map((option) => option.value).join("\n") || select.length === 0) {
    select.replaceChildren(...values.map((value) => element("option", { value }, value || UNCHOSEN[name])));
  }
  select.value = chosen;
  select.disabled = values.length === 1;
}

export function showControls(controls: Controls): void {
  offer("profile", [], controls.profile ?? "");
  offer("runner", [], controls.runner ?? "");
  for (const name of CONTROLS) field(name).value = controls[name] ?? "";
}

export function onControl(act: (name: Control, value: string) => void): void {
  for (const name of CONTROLS) field(name).addEventListener("input", () => act(name, field(name).value));
}
