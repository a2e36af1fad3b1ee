// The runner starts this at the end of a job that did not succeed.
import { runStep } from "./workflow.ts";

await runStep("jobFailed");
