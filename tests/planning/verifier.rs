//! The verifier refuses each way of spoiling a plan.

use crate::assert_says;
use crate::support::*;
use ci_planner::base::measure::{Money, Time};
use ci_planner::config::values::Whole;
use ci_planner::plan::{Job, Planned, verify};

fn sound() -> Planned {
    let config = format!(
        "{EXACT}target: 4m\nenvironments: {{ e: {{ a: 1 }} }}\nlanes: {{ l: }}\nsetups: {{ u: {{ run: x, estimate: 1s }} }}\n\
         runners: {{ r: {{ {BARE} }}, other: {{ price: 9 }} }}\nsuites:\n  \
         s: {{ {LISTED}, runners: r, setups: u, together: [[u0, u1]], alone: true }}\n  \
         a: {{ run: x, estimate: 9s, apart-from: b }}\n  b: {{ run: x, estimate: 9s }}\n  \
         e: {{ run: x, estimate: 9s, environment: e }}\n  l: {{ run: x, estimate: 9s, lane: l }}"
    );
    planned(&config, &[units("s", &[50.0; 8])])
}

fn job<'a>(planned: &'a mut Planned, holding: &str) -> &'a mut Job {
    let holds = |job: &&mut Job| {
        job.groups.iter().any(|group| group.suite == holding || group.units.iter().any(|unit| unit == holding))
    };
    planned.plan.jobs.iter_mut().find(holds).unwrap()
}

/// Moves a check's group into the job that holds `to`.
fn join(planned: &mut Planned, check: &str, to: &str) {
    let group = job(planned, check).groups.remove(0);
    planned.plan.jobs.retain(|job| !job.groups.is_empty());
    job(planned, to).groups.push(group);
}

#[test]
fn each_fault_is_caught() {
    type Spoil = fn(&mut Planned);
    let faults: [(&str, Spoil); 20] = [
        ("does not run", |p| p.plan.jobs.retain(|job| job.lane.is_none())),
        ("a second time", |p| job(p, "u6").groups[0].units.push("u6".into())),
        ("unknown", |p| job(p, "u6").groups[0].units.push("stray".into())),
        ("kept together", |p| job(p, "u1").groups[0].units.retain(|unit| unit != "u1")),
        ("empty group", |p| job(p, "u6").groups[0].units.clear()),
        ("is empty", |p| job(p, "a").groups.clear()),
        ("does not accept", |p| (job(p, "s").runner, job(p, "s").retry_runner) = ("other".into(), "other".into())),
        ("not its fallback", |p| job(p, "a").retry_runner = "other".into()),
        ("stay apart", |p| join(p, "b", "a")),
        ("runs alone", |p| join(p, "b", "s")),
        ("mixes environments", |p| join(p, "e", "a")),
        ("mixes lanes", |p| join(p, "l", "a")),
        ("lacks a set-up", |p| job(p, "s").setups.clear()),
        ("killed by its timeout", |p| job(p, "s").timeout_minutes = 1),
        ("too many units", |p| p.task.settings.work.iter_mut().for_each(|work| work.suite.max_units = Some(Whole(1)))),
        ("longer than its runner allows", |p| p.task.settings.budgets.max_job_time = Some(Time::MINUTE)),
        ("passes `max-jobs`", |p| p.task.settings.budgets.max_jobs = Some(Whole(2))),
        ("passes `max-cost`", |p| p.task.settings.budgets.max_cost = Some(Money(1))),
        ("not the model's", |p| p.plan.predicted.wall = Time::SECOND),
        ("misjudges its target", |p| p.task.settings.budgets.target = Some(Time::MINUTE)),
    ];
    for (expected, spoil) in faults {
        let mut planned = sound();
        spoil(&mut planned);
        assert_says!(verify(&planned.plan, &planned.task).expect_err(expected), expected);
    }
}
