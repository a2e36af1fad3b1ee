use crate::assert_says;
use crate::support::CONFIG_PATH;
use ci_planner::base::diagnostic::Source;
use ci_planner::base::text::Terminal;
use ci_planner::run_report::{Qualification, RunReport, RunReportRequest};
use serde_json::json;

const COMMIT: &str = "c0ffee0000000000000000000000000000000000";
const CONFIG: &str = "version: 1\ntarget: 8m\nrunners: { standard: ubuntu-latest }\nsuites: { unit: { run: x } }";

/// A job's name and label, and the seconds at which it asked for a runner and for which it ran.
type Job<'a> = (&'a str, &'a str, u32, u32);

/// The API's replies for a run that passed. Each job waits 4 s, and starts with 10 s of checkout.
fn replies(id: u64, event: &str, jobs: &[Job]) -> Vec<Source> {
    let at = |seconds: u32| format!("2027-01-02T08:{:02}:{:02}Z", seconds / 60, seconds % 60);
    let job = |(number, &(name, label, asked, seconds)): (u64, &Job)| {
        let (start, end) = (asked + 4, asked + 4 + seconds);
        let step = |name, from, to| json!({ "name": name, "started_at": at(from), "completed_at": at(to) });
        json!({
            "id": id * 100 + number, "run_id": id, "name": name, "status": "completed", "conclusion": "success",
            "labels": [label], "created_at": at(asked), "started_at": at(start), "completed_at": at(end),
            "steps": [step("Run actions/checkout@v5", start, start + 10), step("Run org/ci-planner@v1", start + 10, end)],
        })
    };
    let run = json!({
        "id": id, "workflow_id": 7, "name": "CI", "event": event, "head_branch": "main", "head_sha": COMMIT,
        "conclusion": "success", "created_at": at(0), "repository": { "private": true },
    });
    let page = json!({ "total_count": jobs.len(), "jobs": (0..).zip(jobs).map(job).collect::<Vec<_>>() });
    vec![Source::new("run.json", run.to_string()), Source::new("jobs.json", page.to_string())]
}

fn saved_plan(seconds: &[u32]) -> Option<Source> {
    let jobs: Vec<_> =
        (1..).zip(seconds).map(|(id, seconds)| json!({ "id": format!("j{id}"), "seconds": seconds })).collect();
    let plan = json!({ "version": 1, "id": "p", "predicted": { "wall": 395, "cost": 0.066 }, "jobs": jobs });
    Some(Source::new("plan.json", plan.to_string()))
}

fn request(replies: Vec<Source>) -> RunReportRequest {
    let (config, qualify) = (Some(Source::new(CONFIG_PATH, CONFIG)), Some("c0ffee0".into()));
    RunReportRequest { replies, config, qualify, ..RunReportRequest::default() }
}

#[test]
fn runs_that_a_change_selected_are_broad_only_beside_the_full_work() {
    let run = |id, event, name, seconds| replies(id, event, &[(name, "ubuntu-latest", 2, seconds)]);
    let pair = |name| [run(1, "push", name, 100), run(2, "pull_request", name, 100)].concat();
    let qualify =
        |request: RunReportRequest| -> Qualification { RunReport::new(&request).unwrap().qualification.unwrap() };
    let beside = |baseline| qualify(RunReportRequest { baseline, ..request(pair("j1 unit")) }).qualified;
    let against =
        |seconds| qualify(RunReportRequest { plan: saved_plan(seconds), ..request(pair("j1 unit")) }).qualified;

    let alone = qualify(request(pair("j1 unit")));
    assert!(!alone.qualified);
    assert_says!(alone.reasons.concat(), "Give `--plan`");
    assert_eq!([against(&[200]), against(&[200, 1])], [true, false]);
    assert_eq!(
        [run(3, "schedule", "j1", 200), run(3, "schedule", "j1", 201), run(3, "push", "j1", 100)].map(beside),
        [true, false, false]
    );
    // A workflow without a plan's rows selects nothing.
    assert!(qualify(request(pair("test"))).qualified);
}

#[test]
fn page() {
    let jobs = [
        ("plan", "ubuntu-latest", 2, 14),
        ("j1 unit 1/2", "ubuntu-latest", 22, 372),
        ("j2 lint, unit 2/2", "ubuntu-latest", 22, 281),
        ("gate", "ubuntu-latest", 400, 12),
    ];
    let baseline = replies(1, "push", &[("test", "ubuntu-latest", 2, 640), ("gpu", "our-gpu", 2, 90)]);
    let request = RunReportRequest { baseline, plan: saved_plan(&[360, 290]), ..request(replies(2, "push", &jobs)) };
    insta::assert_snapshot!(RunReport::new(&request).unwrap().page(100).terminal(Terminal::default()));
}
