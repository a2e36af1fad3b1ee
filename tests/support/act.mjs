// Runs a project's workflows under act, with no Docker and no network but loopback.
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { root, scratchFolder, start } from "./project.mjs";

/** act reaches for a public address at every start, even for `--help`. So it only ever starts in here. */
const ISOLATED = [...(process.getuid?.() === 0 ? [] : ["--map-root-user"]), "-n", "sh", "-c"];
const WITH_LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';

const actPath = spawnSync("sh", ["-c", "command -v act"], { encoding: "utf8" }).stdout?.trim();
const canIsolate = spawnSync("unshare", [...ISOLATED, WITH_LOOPBACK, "sh", "true"]).status === 0;
const obstacle = (!actPath && "act is not installed") || (!canIsolate && "`unshare -n` or `ip` does not work here");

/** For a test's `skip`. In CI such a test fails instead. */
export const withoutAct = process.env.CI !== "true" && obstacle;

/** What a bare checkout of the Action needs. act copies all that it is given, for every step. */
function actionCheckout() {
  const folder = scratchFolder();
  for (const path of ["action.yml", "package.json", "action/dist", "pkg"]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  return folder;
}

/** Starts a `ResultsMock` beside act, since nothing outside the namespace can be reached. All attempts share it. */
const withArtifacts = (attempts) => `
  import { spawn } from "node:child_process";
  import { once } from "node:events";
  import { ResultsMock } from ${JSON.stringify(new URL("./results-mock.mjs", import.meta.url))};
  const service = await ResultsMock.start();
  const variables = Object.entries(service.env).flatMap((entry) => ["--env", entry.join("=")]);
  for (let attempt = 1; attempt <= ${attempts}; attempt++) {
    const words = [...process.argv.slice(2), ...variables, "--env", "GITHUB_RUN_ATTEMPT=" + attempt];
    process.exitCode = (await once(spawn("act", words, { stdio: "inherit" }), "exit"))[0] ?? 1;
  }
  process.exit();`;

/** Gives act's exit code, its log, and each job's results by id: one for each row. */
export async function act(project, { event = "push", env = {}, artifacts = false, attempts = 1, args = [] } = {}) {
  if (obstacle) throw new Error(obstacle);
  const home = scratchFolder();
  const path = [dirname(process.execPath), dirname(actPath), "/usr/bin", "/bin"].join(delimiter);
  const variables = Object.entries({ GITHUB_API_URL: "http://127.0.0.1:9", ...env });
  const command = [
    ...["env", "-i", `PATH=${path}`, `HOME=${home}`, "ACT_DISABLE_VERSION_CHECK=1"],
    `DOCKER_HOST=unix://${home}/none.sock`,
    ...(artifacts ? ["node", "--input-type=module", "-e", withArtifacts(attempts), "--", "act"] : ["act"]),
    ...[event, "--json", "-P", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--action-offline-mode"],
    ...["-s", "GITHUB_TOKEN=dummy-token-value", "--no-cache-server"],
    ...["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
    ...["--local-repository", `org/ci-planner@v1=${actionCheckout()}`],
    ...variables.flatMap((entry) => ["--env", entry.join("=")]),
    ...args,
  ];
  const options = { cwd: project.folder };
  const { code, stdout, stderr } = await start("unshare", [...ISOLATED, WITH_LOOPBACK, "sh", ...command], options).done;
  const entries = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const results = {};
  for (const { jobID, jobResult } of entries.filter((entry) => entry.jobResult)) {
    results[jobID] = [...(results[jobID] ?? []), jobResult];
  }
  return {
    code,
    results,
    log: entries.map(({ jobID, msg }) => `${jobID}: ${stripVTControlCharacters(msg).trimEnd()}\n`).join("") + stderr,
  };
}
