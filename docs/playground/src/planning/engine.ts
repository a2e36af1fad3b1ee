import type { Answer, Api, Question, Trouble } from "./worker.ts";

/** Both are relative to the bundle. */
const WASM = new URL("../../../pkg/ci_planner_bg.wasm", import.meta.url);
const WORKER = new URL("worker.js", import.meta.url);

/** Newer work took the place of a question's. */
export class Superseded extends Error {}

function inWords({ file, place, message, help }: Trouble["diagnostics"][number]): string {
  return `${file ?? ""}${place ? `, line ${place.line}` : ""}${file ? ": " : ""}${message}. ${help}`;
}

/** The core refused, and said why. */
export class Refusal extends Error {
  readonly trouble: Trouble;

  constructor(trouble: Trouble) {
    super(trouble.diagnostics.slice(0, 1).map(inWords).join());
    this.trouble = trouble;
  }
}

const compiled = WebAssembly.compileStreaming(fetch(WASM));

function start(): Promise<Worker> {
  const worker = new Worker(WORKER, { type: "module" });
  const failed = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
  const started = Promise.race([failed, compiled]).then((module) => {
    worker.postMessage(module);
    return worker;
  });
  // A spare's failure is reported when it is used.
  started.catch(() => {});
  return started;
}

/** Started ahead, so that stopping a worker costs the next question nothing. */
const spares = [start(), start()];

const UNLOADED = new Refusal({
  kind: "internal",
  diagnostics: [{ message: "the planner could not be loaded", help: "Check your connection, and reload the page." }],
});

/** A worker whose work can be dropped. Wasm cannot be interrupted, so a busy worker is ended and replaced. */
export class Engine {
  #worker: Promise<Worker> | undefined;
  #waiting: { resolve(value: unknown): void; reject(reason: Error): void }[] = [];

  ask<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): Promise<ReturnType<Api[Name]>> {
    this.#worker ??= this.#adopt();
    this.#worker.then(
      (worker) => worker.postMessage({ name, args } satisfies Question),
      () => this.#end(UNLOADED),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  interrupt(): void {
    if (this.#waiting.length > 0) this.#end(new Superseded());
  }

  #adopt(): Promise<Worker> {
    const adopted = (spares.shift() ?? start()).then((worker) => {
      worker.onmessage = ({ data }: MessageEvent<Answer>) => adopted === this.#worker && this.#settle(data);
      worker.onerror = () => adopted === this.#worker && this.#end(UNLOADED);
      return worker;
    });
    return adopted;
  }

  #settle(answer: Answer): void {
    if (spares.length === 0) spares.push(start());
    if ("value" in answer) this.#waiting.shift()?.resolve(answer.value);
    // After a fault, the wasm's memory cannot be trusted.
    else if (answer.trouble.kind === "internal") this.#end(new Refusal(answer.trouble));
    else this.#waiting.shift()?.reject(new Refusal(answer.trouble));
  }

  #end(reason: Error): void {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = undefined;
    for (const answer of this.#waiting.splice(0)) answer.reject(reason);
  }
}
