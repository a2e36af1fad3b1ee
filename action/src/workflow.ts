// The Action's two steps, and how they talk to the runner.
import { appendFileSync } from "node:fs";
import * as actions from "@actions/core";
import { catchStrayErrors, lastWords } from "./failure.ts";
import { run, type WorkflowSay } from "./session.ts";

function tell(say: WorkflowSay): void {
  if (say.kind === "warning") actions.warning(say.message);
  else if (say.kind === "output") actions.setOutput(say.name, say.value);
  else if (say.kind === "state") actions.saveState(say.name, say.value);
  else if (say.kind === "fold") say.title === null ? actions.endGroup() : actions.startGroup(say.title);
  else if (say.kind === "error") {
    const place =
      say.file === null ? {} : { file: say.file, startLine: say.line ?? 1, startColumn: say.column ?? undefined };
    actions.error(say.message, place);
  } else if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, say.markdown);
}

export async function runStep(invocation: "step" | "jobFailed"): Promise<void> {
  const fail = (error: unknown) => actions.setFailed(lastWords(error));
  catchStrayErrors(fail);
  await run("action", invocation, tell).then((code) => (process.exitCode ||= code), fail);
}
