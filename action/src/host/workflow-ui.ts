import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import * as actions from "@actions/core";
import { printable } from "../core.ts";
import type { Ui } from "../ui.ts";

/** GitHub shows no more error annotations than this for one step. */
const MAX_ANNOTATIONS = 10;

/** Logs text in which the runner must see no workflow command. */
function logLiterally(text: string): void {
  if (/^\s*::|##\[/m.test(text)) {
    const resume = randomUUID();
    actions.info(`::stop-commands::${resume}\n${text}\n::${resume}::`);
  } else {
    actions.info(text);
  }
}

export function workflowUi(): Ui {
  const terminal = { colour: false, width: 120 };
  return {
    entry: "action",
    terminal,
    show: (page) => {
      logLiterally(page.terminal(terminal));
      if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, page.markdown());
    },
    print: logLiterally,
    log: (line) => logLiterally(printable(line)),
    warn: (message) => actions.warning(message),
    fail: ({ message, diagnostics }) => {
      const placed = diagnostics.filter((diagnostic) => diagnostic.place).slice(0, MAX_ANNOTATIONS);
      if (placed.length === 0) return actions.error(message);
      logLiterally(message);
      for (const { message, help, file, place } of placed) {
        actions.error(`${message}\n${help}`, { file, startLine: place?.line, startColumn: place?.column });
      }
    },
    group: (title, body) => actions.group(printable(title), body),
    output: actions.setOutput,
  };
}
