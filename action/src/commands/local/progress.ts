import { printable } from "../../core.ts";
import type { Ui } from "../../ui.ts";

const REDRAW_MS = 500;
const PLAIN_LINE_MS = 30_000;

/** On a terminal, a last line that keeps changing. Elsewhere, a plain line at each step and now and then. */
export class Progress {
  readonly #ui: Ui;
  readonly #line: () => string;
  readonly #isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";
  readonly #timer = setInterval(() => this.show(), this.#isLive ? REDRAW_MS : PLAIN_LINE_MS).unref();

  constructor(ui: Ui, line: () => string) {
    this.#ui = ui;
    this.#line = line;
  }

  show(): void {
    if (!this.#isLive) this.#ui.log(this.#line());
    else this.#draw(printable(this.#line()).slice(0, (process.stderr.columns || 80) - 1));
  }

  /** A line that stays. */
  say(line: string): void {
    this.#draw("");
    this.#ui.log(line);
  }

  end(): void {
    clearInterval(this.#timer);
    this.#draw("");
  }

  #draw(text: string): void {
    if (this.#isLive) process.stderr.write(`\r${text}\x1b[K`);
  }
}
