import type { Fault } from "./core.ts";

export const INTERNAL_FAULT = 70;

export function faultOf(error: unknown): Fault {
  if (!(error instanceof Error)) return { code: "", message: String(error) };
  // A failed `fetch` says why only in its cause.
  if (error.cause instanceof Error) return faultOf(error.cause);
  return { code: "code" in error && typeof error.code === "string" ? error.code : error.name, message: error.message };
}

/** The words for what the core could not word itself, such as its own panic. There is no stack trace. */
export function lastWords(error: unknown): string {
  const { code, message } = faultOf(error);
  return code === "PlannerError" ? message : `${message}\n  This is a fault in ci-planner. Please report it.`;
}

/**
 * Gives `fail` whatever nothing else catches. Closed output is no failure: its reader, such as `head`, has seen enough.
 * `fail` may write there too, so any other fault of standard output is told once.
 */
export function catchStrayErrors(fail: (error: unknown) => void): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.stdout.once("error", (error) => ["EPIPE", "ECONNRESET"].includes(faultOf(error).code) || fail(error));
  process.on("uncaughtException", fail);
}
