import type { WriteStream } from "node:tty";
import { printable } from "../core.ts";
import type { Ui } from "../ui.ts";

const WIDEST = 120;

function hasColour(stream: WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

/** Results go to standard output, and everything else to standard error. */
export function terminalUi(): Ui {
  const terminal = { colour: hasColour(process.stdout), width: Math.min(process.stdout.columns || 100, WIDEST) };
  const log = (line: string) => void process.stderr.write(`${printable(line)}\n`);
  const labelled = (label: string, colour: number, message: string) => {
    const lead = hasColour(process.stderr) ? `\x1b[1;${colour}m${label}:\x1b[0m` : `${label}:`;
    process.stderr.write(`${lead} ${message.split("\n").map(printable).join("\n")}\n`);
  };
  return {
    entry: "cli",
    terminal,
    show: (page) => void process.stdout.write(page.terminal(terminal)),
    print: (text) => void process.stdout.write(text.endsWith("\n") ? text : `${text}\n`),
    log,
    warn: (message) => labelled("warning", 33, message),
    fail: (failure) => {
      for (const message of failure.message.split("\n\n")) labelled("error", 31, message);
    },
    group: (title, body) => {
      log(`> ${title}`);
      return body();
    },
    output: () => {},
  };
}
