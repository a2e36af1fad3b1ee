export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The core marks names with `backticks`. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]*)`/).map((stretch, index) => (index % 2 ? element("code", {}, stretch) : stretch));
}

/** Redraws a list of controls, and keeps the keyboard's focus on the one in the same place. */
export function keepingFocus(parent: Element, selector: string, redraw: () => void): void {
  const controls = () => [...parent.querySelectorAll<HTMLElement>(selector)];
  const place = controls().indexOf(document.activeElement as HTMLElement);
  redraw();
  controls()[place]?.focus({ preventScroll: true });
}

export function debounced(milliseconds: number, act: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(act, milliseconds);
  };
}

let toastTimer: number | undefined;

/** Longer messages stay longer. */
export function toast(message: string): void {
  byId("toast").replaceChildren(element("p", {}, ...prose(message)));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), 2000 + 60 * message.length);
}
