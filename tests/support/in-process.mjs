// Runs a job's driver in this process, as if every command passed at once.
import "../../pkg/node.js";
import { Session } from "../../pkg/ci_planner.js";

/** Gives the units that its commands got, and its receipt. */
export function runInProcess(job, commit) {
  const paths = { home: "/", temp: "/", node: "", script: "", toolkit: "" };
  const machine = { entry: "cli", env: [["GITHUB_SHA", commit]], os: "linux", arch: "x64", cpus: 2, pid: 1, ...paths };
  const flags = Object.entries({ job: [job], receipt: ["receipt.json"] });
  const session = new Session(
    { ...machine, localTime: "", stdout: { colour: false, width: 100 } },
    { typed: { command: "run", flags, operands: [] } },
  );
  const result = { units: [] };
  const answer = (need) => {
    if (need.path?.endsWith("units.txt")) result.units.push(...need.text.split("\n").slice(0, -1));
    if (need.path === "receipt.json") result.receipt = JSON.parse(need.text);
    if (need.kind === "spawn") return { exit: { code: +!need.leadsGroup, stdout: "", stderr: "", timedOut: false } };
    if (need.kind === "stat")
      return { stats: need.paths.map(() => ({ kind: "folder", size: 0, mode: 0o755, device: 0 })) };
    if (need.kind === "read") return { texts: need.paths.map(() => ({ text: "" })) };
    return need.kind === "write" ? "done" : { text: need.kind === "walk" ? "" : "/" };
  };
  const clock = { elapsed: 0, now: Date.now() / 1000, stopped: false };
  const { needs } = session.advance(clock);
  for (const [id, need] of needs) needs.push(...session.advance(clock, id, answer(need)).needs);
  session.free();
  return result;
}
