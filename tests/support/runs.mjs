// Replies of the runs and jobs APIs, with times given as seconds since the run was asked for.
export const commit = "c0ffee".padEnd(40, "0");

const at = (seconds) => new Date(Date.UTC(2027, 0, 2, 8, 0, seconds)).toISOString().replace(".000", "");

export function runReply(id, fields = {}) {
  return {
    id,
    workflow_id: 7,
    name: "CI",
    event: "push",
    head_branch: "main",
    head_sha: commit,
    status: "completed",
    conclusion: "success",
    run_attempt: 1,
    created_at: at(0),
    run_started_at: at(fields.requested ?? 0),
    repository: { private: true },
    ...fields,
  };
}

let jobs = 0;

export function jobReply(run, name, { asked = 2, wait = 3, seconds = 100, setup = 10, ...fields } = {}) {
  const [start, conclusion] = [asked + wait, fields.conclusion ?? "success"];
  return {
    id: ++jobs,
    run_id: run,
    run_attempt: 1,
    head_sha: commit,
    name,
    html_url: `https://github.com/acme/shop/actions/runs/${run}/job/${jobs}`,
    status: "completed",
    conclusion,
    labels: ["ubuntu-latest"],
    runner_name: `runner ${jobs}`,
    created_at: at(asked),
    started_at: at(start),
    completed_at: at(start + seconds),
    steps: [
      {
        name: "Run actions/checkout@v5",
        conclusion: "success",
        started_at: at(start),
        completed_at: at(start + setup),
      },
      { name: "Test checkout flow", conclusion, started_at: at(start + setup), completed_at: at(start + seconds) },
    ],
    ...fields,
  };
}

export const jobsPage = (list, total = list.length) => ({ total_count: total, jobs: list });
