import { runStep } from "./workflow.ts";

await runStep("step");
