import { statSync } from "node:fs";
import { join } from "node:path";
import type { Command, Found, Planner, Printed, Search } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSourceIfPresent } from "../../host/files.ts";
import { Session } from "../../host/shell.ts";
import { Tree } from "../../host/tree.ts";
import type { Ui } from "../../ui.ts";

/** Answers the planner's searches. Suites and variants that ask the same thing share one answer. */
export async function discover(planner: Planner, ui: Ui): Promise<Found[]> {
  const session = new Session(ui);
  const ran = new Map<string, Printed>();
  const tree = new Tree();

  async function once(title: string, command: Command, capture: boolean, units: string[] = []): Promise<Printed> {
    const key = JSON.stringify([command, capture, units]);
    const run = () => session.run(command, { capture, units, quiet: ui.entry === "cli" });
    const known = ran.get(key);
    if (known) return known;
    const { code, stdout, stopped } = await (ui.entry === "cli" && capture ? run() : ui.group(title, run));
    if (stopped) throw new Failure("failed", "stopped by a signal");
    if (!capture && code !== 0) throw new Failure("environment", `${title} failed with exit code ${code}`);
    ran.set(key, { code, stdout });
    return { code, stdout };
  }

  function files({ suite, directory, roots }: Search): Pick<Found, "units" | "sizes"> {
    const matched = planner.matchFiles(suite, roots.map((root) => tree.filesUnder(directory, root)).join(""));
    // A file that a sparse checkout leaves out is still a unit.
    const found = matched.map((path) => ({ path, stats: statSync(join(directory, path), { throwIfNoEntry: false }) }));
    const files = found.filter(({ stats }) => !stats?.isDirectory());
    return { units: files.map(({ path }) => path), sizes: files.map(({ stats }) => stats?.size ?? -1) };
  }

  const firstPresent = ([path, ...others]: string[]): NonNullable<Found["timings"]> => {
    const source = path === undefined ? undefined : readSourceIfPresent(path);
    return source ? [source] : others.length > 0 ? firstPresent(others) : [];
  };

  const searches = planner.searches();
  for (const [name, command] of searches.flatMap(({ setups }) => setups))
    await once(`The set-up \`${name}\``, command, false);
  const found: Found[] = [];
  for (const search of searches) {
    const { suite, list, related } = search;
    found.push({
      suite,
      ...files(search),
      listed: list ? await once(`List \`${suite}\``, list, true) : undefined,
      related: related ? await once(`Find related tests of \`${suite}\``, related[0], true, related[1]) : undefined,
      timings: search.timings.flatMap(firstPresent),
    });
  }
  return found;
}
