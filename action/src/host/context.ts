import type { Context } from "../core.ts";
import { readSourceIfPresent } from "./files.ts";

/** What the runner says of this run. There is none outside a workflow. */
export function workflowContext(): Context | undefined {
  const env = process.env;
  if (env.GITHUB_ACTIONS !== "true" || !env.GITHUB_EVENT_NAME) return undefined;
  return {
    eventName: env.GITHUB_EVENT_NAME,
    payload: (env.GITHUB_EVENT_PATH && readSourceIfPresent(env.GITHUB_EVENT_PATH)?.text) ?? "",
    ref: env.GITHUB_REF ?? "",
    sha: env.GITHUB_SHA ?? "",
    actor: env.GITHUB_ACTOR ?? "",
    repository: env.GITHUB_REPOSITORY ?? "",
    serverUrl: env.GITHUB_SERVER_URL ?? "",
    workflowRef: env.GITHUB_WORKFLOW_REF ?? "",
    runId: env.GITHUB_RUN_ID ?? "",
    attempt: Number(env.GITHUB_RUN_ATTEMPT) || 1,
  };
}
