// Which of the tests that Playwright would run are this start's.
import type { Share } from "../shared/share.ts";
import type { Project, RootSuite, Suite, Test } from "./internals.ts";

/** By unit and then by id. Repeats of a test have one id, and so have tests that must run together. */
export type Units = Map<string, Map<string, Test[]>>;

/** The set-up and teardown projects of these projects. */
export function neededBy(projects: Project[]): Set<Project> {
  const direct = ({ deps, teardown }: Project) => (teardown ? [...deps, teardown] : deps);
  const needed = new Set(projects.flatMap(direct));
  for (const project of needed) for (const further of direct(project)) needed.add(further);
  return needed;
}

/** Whether this start can have a test in these projects, judged before any file is loaded. */
export function mayHaveTests(share: Share, projects: Project[]): boolean {
  if (share.takesRest) return true;
  const named = share.namedUnits;
  return projects
    .map(({ project }) => share.unitAt(project.testDir))
    .some((place) => place.startsWith(".") || named.some((unit) => unit.startsWith(`${place}/`)));
}

export function titleOf(test: Test, path = test.titlePath()): string {
  const [_root, project, _file, ...titles] = path;
  return (project ? `[${project}] ` : "") + titles.join(" › ");
}

function idOf(test: Test): string {
  let ordered: Suite | undefined;
  for (let suite: Suite | undefined = test.parent; suite; suite = suite.parent) {
    if (suite._parallelMode === "serial" || suite._parallelMode === "default") ordered = suite;
  }
  return titleOf(test, ordered && [...ordered.titlePath(), "*"]);
}

function unitsOf(tests: Test[], share: Share): Units {
  const [files, units] = [new Map<string, string>(), new Map() as Units];
  for (const test of tests) {
    const unit = files.get(test._requireFile) ?? share.unitAt(test._requireFile);
    files.set(test._requireFile, unit);
    const [ids, id] = [units.get(unit) ?? new Map<string, Test[]>(), idOf(test)];
    const sharing = ids.get(id) ?? [];
    sharing.push(test);
    units.set(unit, ids.set(id, sharing));
  }
  return units;
}

/** Gives whether any test is left. */
function keepOnly(kept: Set<Test>, suite: Suite): boolean {
  suite._entries = suite._entries.filter((entry) => ("_entries" in entry ? keepOnly(kept, entry) : kept.has(entry)));
  return suite._entries.length > 0;
}

/** Records all that `root` holds, and removes what belongs elsewhere, with the projects that only it needed. */
export function narrow(root: RootSuite, share: Share): Units {
  const { suites } = root;
  const helping = neededBy(suites.map((suite) => suite._fullProject));
  const divided = suites.filter((suite) => !helping.has(suite._fullProject));
  const tests = divided.flatMap((suite) => suite.allTests());
  const units = unitsOf(tests, share);
  share.record(
    [...units].map(([unit, ids]) => ({ type: "found", unit, tests: share.loads(unit) ? [...ids.keys()] : undefined })),
  );

  for (const [unit, ids] of units) {
    for (const id of ids.keys()) if (!share.takes(unit, id)) ids.delete(id);
    if (ids.size === 0) units.delete(unit);
  }
  const kept = new Set([...units.values()].flatMap((ids) => [...ids.values()].flat()));
  const taken = divided.filter((suite) => keepOnly(kept, suite)).map((suite) => suite._fullProject);
  const needed = neededBy(taken);
  root._entries = suites.filter(({ _fullProject: project }) => taken.includes(project) || needed.has(project));
  return units;
}
