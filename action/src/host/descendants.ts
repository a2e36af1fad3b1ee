import { spawnSync } from "node:child_process";

/** The process groups that a group's members, and their descendants, have started. Without `ps` none is known. */
export function groupsBelow(leader: number): number[] {
  const listed = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="], { encoding: "utf8" }).stdout ?? "";
  const processes = listed.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set(processes.filter(([, , group]) => group === leader).map(([pid]) => pid));
  // A set is also walked through what is added on the way.
  for (const member of family) for (const [pid, parent] of processes) if (parent === member) family.add(pid);
  return processes.flatMap(([pid, , group]) =>
    pid && pid === group && pid !== leader && family.has(pid) ? [pid] : [],
  );
}
