// A scratch project, and the committed command line and Action run in it as a user would.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cliPath = join(root, "action/dist/cli.js");
export const configPath = ".github/ci-planner.yml";

/** Real data from beside the checkout. Tests that need it skip where it is absent. */
export const sharedData = join(root, "../shared/data");
export const withoutSharedData = !existsSync(sharedData) && "no ../shared folder";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ci-planner-test-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFolder() {
  return mkdtempSync(join(scratch, "f-"));
}

/** Nothing of the machine's tokens, git settings or CI reaches a test, and the API's address leads nowhere. */
export function cleanEnvironment(home) {
  return {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: home,
    LANG: "C.UTF-8",
    GITHUB_API_URL: "http://127.0.0.1:9",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
}

/** Starts a process. `done` gives its exit code and what it printed. */
export function start(program, args, options) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name]?.setEncoding("utf8").on("data", (text) => (printed[name] += text));
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve({ code, signal, ...printed }));
  });
  return { child, printed, done };
}

function readOutputs(path) {
  const blocks = readFileSync(path, "utf8").matchAll(/^(.+?)<<(.+)\n([\s\S]*?)\n\2$/gm);
  return Object.fromEntries([...blocks].map(([, name, , value]) => [name, value]));
}

export class Project {
  /** `files` maps paths to text, or to values to write as JSON. */
  constructor(files = {}, folder = scratchFolder()) {
    this.folder = folder;
    this.env = cleanEnvironment(scratchFolder());
    this.write(files);
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      const literal = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(this.path(path), literal ? content : JSON.stringify(content));
    }
    return this;
  }

  path(path) {
    return join(this.folder, path);
  }

  read(path) {
    return readFileSync(this.path(path), "utf8");
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.folder, env: this.env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Commits everything, in a new repository if there is none, and gives the commit's id. */
  commit(files = {}, message = "change") {
    if (!existsSync(this.path(".git"))) this.git("init", "-q", "-b", "main");
    this.write(files).git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  startCli(args, env = {}) {
    return start(process.execPath, [cliPath, ...args], { cwd: this.folder, env: { ...this.env, ...env } });
  }

  cli(args, env = {}) {
    return this.startCli(args, env).done;
  }

  /** The plan that `plan --json` prints. */
  async plan(args = [], env = {}) {
    const { code, stdout, stderr } = await this.cli(["plan", "--json", ...args], env);
    if (code !== 0) throw new Error(`plan exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /**
   * Starts the Action as the runner does. `event` is `[name, payload]`. `done` adds its outputs, state and summary.
   * With `post`, an earlier step's state, it is the step at the end of a failed job.
   */
  startAction(inputs = {}, { env = {}, event = ["push", {}], post } = {}) {
    const temp = new Project({ output: "", state: "", summary: "", env: "", path: "", "event.json": event[1] });
    const variables = {
      ...this.env,
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_WORKSPACE: this.folder,
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_SERVER_URL: "https://github.com",
      GITHUB_REF: "refs/heads/main",
      GITHUB_RUN_ID: "1001",
      GITHUB_RUN_ATTEMPT: "1",
      GITHUB_EVENT_NAME: event[0],
      GITHUB_EVENT_PATH: temp.path("event.json"),
      GITHUB_OUTPUT: temp.path("output"),
      GITHUB_STEP_SUMMARY: temp.path("summary"),
      GITHUB_STATE: temp.path("state"),
      ...Object.fromEntries(Object.entries(post ?? {}).map(([name, value]) => [`STATE_${name}`, value])),
      GITHUB_ENV: temp.path("env"),
      GITHUB_PATH: temp.path("path"),
      RUNNER_TEMP: temp.folder,
      ...Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      ...env,
    };
    const started = start(process.execPath, [join(root, `action/dist/${post ? "post" : "action"}.js`)], {
      cwd: this.folder,
      env: variables,
    });
    const finish = (result) => ({
      ...result,
      outputs: readOutputs(temp.path("output")),
      state: readOutputs(temp.path("state")),
      summary: temp.read("summary"),
      temp,
    });
    return { ...started, done: started.done.then(finish) };
  }

  action(inputs, options) {
    return this.startAction(inputs, options).done;
  }
}
