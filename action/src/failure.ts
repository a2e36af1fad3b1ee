import type { Diagnostic, PlannerError } from "./core.ts";

export const exitCodes = {
  failed: { code: 1, meaning: "the work failed, or a gate or check said no" },
  input: { code: 2, meaning: "a mistake in the config, a flag or a file" },
  "no-plan": { code: 3, meaning: "no plan meets a cap or a strict target" },
  environment: { code: 4, meaning: "git, GitHub, a command or the file system let us down" },
  internal: { code: 70, meaning: "a fault in ci-planner" },
} as const;

export type FailureKind = keyof typeof exitCodes;

/** An ending that was foreseen. Its message says what happened and what to do. */
export class Failure extends Error {
  readonly kind: FailureKind;
  readonly diagnostics: readonly Diagnostic[];

  constructor(kind: FailureKind, message: string, diagnostics: readonly Diagnostic[] = []) {
    super(message);
    this.kind = kind;
    this.diagnostics = diagnostics;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What went wrong, without the remedy, to stand inside a sentence. */
export function headline(error: unknown): string {
  return messageOf(error).split("\n")[0] ?? "";
}

/** Node's code for a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

function isPlannerError(error: unknown): error is PlannerError {
  return error instanceof Error && error.name === "PlannerError";
}

/** Whatever was thrown, as a message without a stack trace. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (isPlannerError(error)) return new Failure(error.kind, error.message, error.diagnostics);
  if (systemCode(error)) return new Failure("environment", messageOf(error));
  return new Failure("internal", `${messageOf(error)}\n  This is a fault in ci-planner. Please report it.`);
}
