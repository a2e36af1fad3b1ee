// The hook in the process in which Cypress runs the team's config file.
//
// It does what a plugin would do: it adds to the config that `setupNodeEvents` returned, and hears the events of a run.
// It does so in the messages between this process and the binary, so the team's file and handlers stay untouched.
import { performance } from "node:perf_hooks";
import { type Event, failureOf, Share } from "../shared/share.ts";
import type { Launch } from "./launch.ts";
import { filesMatching, findSpecs, listOf, patternsFor, type SpecConfig } from "./specs.ts";

interface Spec {
  absolute: string;
}

interface SpecResults {
  stats?: { failures?: number; duration?: number };
  tests?:
    | {
        title: string[];
        state: string;
        duration?: number;
        displayError?: string | null;
        attempts?: { state: string }[];
      }[]
    | null;
  error?: string | null;
}

interface SetupReply {
  setupConfig?: Partial<SpecConfig> | null;
  registrations: { event: string; eventId: number | string }[];
}

interface Message {
  event?: string;
  args: unknown[];
}

/** With these, Cypress or its cloud service divides or names the run, and needs to see all of it. */
const wholeFlags = ["--parallel", "--group", "--shard"];
const outcomes: Record<string, "passed" | "skipped"> = { passed: "passed", pending: "skipped", skipped: "skipped" };
const ownEventId = "ci-planner";

class Plugin {
  readonly #launch: Launch;
  readonly #share: Share;
  readonly #isWhole: boolean;
  readonly #found = new Set<string>();
  #specBegunAt: number | undefined;

  constructor(folder: string, launch: Launch) {
    const flag = wholeFlags.find((name) => launch.has(name));
    this.#launch = launch;
    this.#isWhole = flag !== undefined;
    this.#share = new Share(folder, { workers: Number(launch.option("--workers")) || 1, whole: flag && `\`${flag}\`` });
  }

  #find(files: string[]): void {
    const units = files.map((file) => this.#share.unitAt(file)).filter((unit) => !this.#found.has(unit));
    for (const unit of units) this.#found.add(unit);
    this.#share.record(units.map((unit) => ({ type: "found", unit })));
  }

  /** The config to return in place of the team's. */
  narrow(given: SpecConfig, returned: Partial<SpecConfig>): Partial<SpecConfig> {
    const [config, launch, share] = [
      { ...given, ...returned, projectRoot: given.projectRoot },
      this.#launch,
      this.#share,
    ];
    const takes = (file: string) => share.takes(share.unitAt(file));
    const specs = findSpecs(config, launch.option("--spec"), launch.option("--cwd") ?? config.projectRoot);
    if (!this.#isWhole) this.#find(specs);
    if (specs.some(takes)) {
      launch.reach("due");
    } else if (specs.length > 0) {
      launch.reach("idle");
      share.record([{ type: "empty" }]);
    }

    // Cypress may fill a returned list up from the one that it replaces, and to exclude what is no spec does no harm.
    const wider = Array.isArray(given.specPattern) ? filesMatching(config.projectRoot, given.specPattern) : [];
    const left = [...new Set([...specs, ...wider])].filter((file) => !takes(file));
    const patterns = left.flatMap((file) => patternsFor(config.projectRoot, file));
    return { ...returned, excludeSpecPattern: [...listOf(config.excludeSpecPattern), ...patterns] };
  }

  readonly handlers: Record<string, (...given: never[]) => void> = {
    "before:run": ({ specs = [] }: { specs?: Spec[] }) => {
      this.#launch.reach("due");
      if (!this.#isWhole) this.#find(specs.map((spec) => spec.absolute));
    },
    "before:spec": () => {
      this.#specBegunAt = performance.now();
    },
    "after:spec": (spec: Spec, { stats, tests, error }: SpecResults) => {
      const unit = this.#share.unitAt(spec.absolute);
      const ended = (tests ?? []).map(({ title, state, duration = 0, displayError, attempts }): Event => {
        const outcome = outcomes[state] ?? "failed";
        const hasFailed = outcome === "failed" || attempts?.some((attempt) => attempt.state === "failed");
        const failure = hasFailed ? failureOf(displayError) : undefined;
        return { type: "test", unit, test: title.join(" › "), outcome, seconds: duration / 1000, failure };
      });
      // Cypress's own duration leaves out bundling the spec and loading it in the browser.
      const time = this.#specBegunAt === undefined ? stats?.duration : performance.now() - this.#specBegunAt;
      this.#specBegunAt = undefined;
      this.#find([spec.absolute]);
      // Cypress gives an error outside the tests as one more test, of this title.
      const explaining = tests?.filter(
        ({ title, state }) => !outcomes[state] && !/^An uncaught error/.test(title[0] ?? ""),
      );
      const failed = Boolean(error) || stats?.failures !== (explaining?.length ?? 0);
      this.#share.record([
        ...ended,
        { type: "done", unit, seconds: time && time / 1000, failed, failure: failureOf(error) },
      ]);
    },
    "after:run": () => this.#launch.reach("over"),
  };
}

export function joinConfigProcess(folder: string, launch: Launch): void {
  const send = process.send?.bind(process) as ((message: Message, ...others: unknown[]) => boolean) | undefined;
  if (!send) return;
  const emit = process.emit.bind(process) as (event: string, ...given: unknown[]) => boolean;
  let config: SpecConfig | undefined;
  let plugin: Plugin | undefined;

  const amended = (given: SpecConfig, reply: SetupReply): SetupReply => {
    plugin ??= new Plugin(folder, launch);
    const heard = new Set(reply.registrations.map(({ event }) => event));
    const added = Object.keys(plugin.handlers).flatMap((event) =>
      heard.has(event) ? [] : { event, eventId: ownEventId },
    );
    const setupConfig = plugin.narrow(given, reply.setupConfig ?? {});
    return { ...reply, setupConfig, registrations: [...reply.registrations, ...added] };
  };

  /** Gives whether the message was for the hook alone. */
  const hear = ({ event, args }: Message): boolean => {
    if (event === "setupTestingType") config = JSON.parse(JSON.stringify(args[1]));
    if (event !== "execute:plugins") return false;
    const [name, ids, given] = args as [string, { eventId: unknown; invocationId: string }, never[]];
    const answer = (...result: unknown[]) => send({ event: `promise:fulfilled:${ids.invocationId}`, args: result });
    try {
      plugin?.handlers[name]?.(...given);
    } catch (error) {
      // Cypress ends the run for a handler's error. If this one were thrown, it might wait for an answer for ever.
      answer({ name: "Error", message: `ci-planner did not understand this version of Cypress: ${error}` });
      return true;
    }
    if (ids.eventId === ownEventId) answer(null, null);
    return ids.eventId === ownEventId;
  };

  Object.assign(process, {
    emit: (event: string, ...given: unknown[]) =>
      (event === "message" && hear(Object(given[0]))) || emit(event, ...given),
    send: (message: Message, ...others: unknown[]) =>
      config && message?.event === "setupTestingType:reply"
        ? send({ ...message, args: [amended(config, message.args[0] as SetupReply)] }, ...others)
        : send(message, ...others),
  });
}
