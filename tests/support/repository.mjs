// A repository "on GitHub", checked out as actions/checkout does by default.
import { pathToFileURL } from "node:url";
import { Project } from "./project.mjs";

/** One commit deep, with no branches. */
export function shallowCheckout(origin, commit) {
  origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
  const checkout = new Project();
  checkout.git("init", "-q");
  checkout.git("remote", "add", "origin", pathToFileURL(origin.folder).href);
  checkout.git("fetch", "-q", "--depth=1", "origin", commit);
  checkout.git("checkout", "-q", "--detach", commit);
  return checkout;
}

/** Commits `files` on a branch, lets main move on by `meanwhile`, and makes the test merge. */
export function pullRequest(origin, files, meanwhile = {}) {
  origin.git("checkout", "-q", "--detach", "main");
  const head = origin.commit(files);
  origin.git("checkout", "-q", "main");
  const base = origin.commit(meanwhile);
  origin.git("checkout", "-q", "--detach");
  origin.git("merge", "-q", "--no-ff", "-m", "test merge", head);
  const merge = origin.git("rev-parse", "HEAD");
  origin.git("checkout", "-q", "main");
  const repo = { full_name: "acme/shop" };
  const payload = {
    repository: { default_branch: "main", private: true },
    pull_request: {
      number: 7,
      user: { login: "author" },
      head: { sha: head, repo },
      base: { ref: "main", sha: base, repo },
    },
  };
  return {
    head,
    base,
    merge,
    payload,
    options: { event: ["pull_request", payload], env: workflowEnv("refs/pull/7/merge") },
  };
}

export function workflowEnv(ref) {
  return { GITHUB_REF: ref, GITHUB_WORKFLOW_REF: `acme/shop/.github/workflows/ci.yml@${ref}` };
}

/** Options for `Project.action`: a push to `branch`, with the API at `github`. */
export function push(branch, payload, github) {
  const event = ["push", { repository: { default_branch: "main", private: true }, ...payload }];
  return { event, env: { ...workflowEnv(`refs/heads/${branch}`), ...github?.env } };
}

/** The suites in the matrix of a `plan` step. */
export function suitesIn({ outputs, stdout }) {
  if (!outputs.matrix) throw new Error(stdout);
  return [...new Set(JSON.parse(outputs.matrix).include.flatMap((row) => row.suites))].sort();
}
