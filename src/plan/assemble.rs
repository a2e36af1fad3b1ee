//! The last stage: from the solver's indices to the public plan.

use super::caveats::{caveats, origins};
use super::loads::{Load, share, variables};
use super::note::Note;
use super::obstacles::against_target;
use super::public::*;
use super::retry::retry;
use super::reuse::CleanTree;
use super::selection::Selection;
use super::situation::Situation;
use super::task::Task;
use super::timeout::{breaks, timeout};
use super::urgency::Urgency;
use crate::base::diagnostic::Result;
use crate::base::digest::Digest;
use crate::base::measure::{Money, Time};
use crate::base::order::Order;
use crate::base::text::{clipped, printable};
use crate::config::read::{entries, items};
use crate::github::ADVISORY_MARK;
use crate::history::{estimate_stamp, setup_stamp};
use crate::job::failures::LastFailures;
use crate::solve::{self, Bound, Solution, model};
use std::cmp::Reverse;

/// GitHub cuts job names here.
const MAX_NAME_LENGTH: usize = 100;

/// What the earlier stages know, and the solver does not.
pub(super) struct Basis<'a> {
    pub situation: &'a Situation,
    pub selection: &'a Selection,
    pub tree: Option<&'a CleanTree>,
    pub commit: Option<&'a str>,
    pub last_failures: &'a LastFailures,
}

pub(super) fn plan(basis: &Basis, task: &Task, solution: &Solution) -> Result<Plan> {
    let (problem, budgets) = (&task.problem, &task.settings.budgets);
    let evaluation = task.evaluate(&solution.jobs)?;
    let mut jobs: Vec<Job> =
        solution.jobs.iter().zip(&evaluation.jobs).map(|(placed, timed)| job(basis, task, placed, timed)).collect();
    let advisory: Vec<bool> = solution.jobs.iter().map(|job| task.is_advisory(job)).collect();
    name_jobs(&mut jobs, &advisory);
    give_out_the_rest(task, &solution.jobs, &mut jobs);
    let loads = || task.loads.iter().filter(|load| load.sample_on.is_none());
    let gathers = |load: &Load| {
        task.settings.work[load.work].producers.iter().any(|&other| task.settings.work[other].runs_tests())
    };
    let at_timeout = |(placed, job): (&solve::PackedJob, &Job)| {
        model::job_cost(&problem.classes[placed.class], Time::minutes(job.timeout_minutes.into()))
    };
    let predicted = Prediction {
        wall: evaluation.wall.expected,
        cautious_wall: evaluation.wall_with_replays,
        on_time: jobs.is_empty() || problem.target.is_none_or(|target| evaluation.wall_with_replays <= target),
        cost: evaluation.cost,
        worst_cost: solution.jobs.iter().zip(&jobs).map(at_timeout).sum::<Money>(),
        measured: task.measured(),
    };
    let (bound, reached) = match solution.bound {
        Bound::Cost(cost) => (cost.as_dollars(), predicted.cost.as_dollars()),
        Bound::Wall(wall) => (wall.as_seconds(), predicted.wall.as_seconds()),
    };
    let mut notes = task.notes.clone();
    if !predicted.on_time {
        let (target, reasons) =
            (problem.target.unwrap_or_default(), against_target(task, &solution.jobs, &evaluation).join(" "));
        let verb = if predicted.wall <= target { "may be" } else { "is" };
        notes.insert(0, Note::warning(format!("The target of {target} {verb} missed. {reasons}")));
    }
    notes.extend(caveats(task, &solution.jobs, &jobs));

    let mut plan = Plan {
        version: VERSION,
        id: String::new(),
        commit: basis.commit.map(str::to_owned),
        base: basis.selection.base.clone(),
        follows_failures: !basis.last_failures.is_empty(),
        runs_a_day: basis.situation.config.file.forecast.clone().unwrap_or_default().runs_a_day(),
        tree: basis.tree.map(|tree| tree.id.clone()),
        config: basis.situation.config.source.path.clone(),
        profile: task.settings.profile.clone(),
        moment: basis.situation.moment,
        selection: basis.selection.scope.describe(),
        // A matrix that stops at its first failure would stop at an advisory row's too. And a row that it stops sends no files.
        fail_fast: basis.situation.fail_fast() && !advisory.contains(&true) && !loads().any(gathers),
        objective: budgets.objective(),
        target: problem.target,
        max_cost: problem.max_cost,
        overhead: problem.overhead,
        seed: problem.search.seed as u32,
        predicted,
        bound,
        gap: if reached > bound { ((reached - bound) / reached * 1e4).round() / 1e4 } else { 0.0 },
        lanes: lanes(basis, task, &solution.jobs),
        runners: task.settings.classes.iter().map(runner).collect(),
        suites: loads().map(|load| suite(basis, task, load)).collect(),
        skipped: task.skipped.clone(),
        setups: setups(basis, task),
        jobs,
        notes,
    };
    plan.id = identify(&plan);
    Ok(plan)
}

fn job(basis: &Basis, task: &Task, placed: &solve::PackedJob, timed: &model::Scheduled) -> Job {
    let (problem, classes) = (&task.problem, &task.settings.classes);
    let (retry, retry_length) = retry(task, placed).unwrap_or((placed.class, timed.length));
    let first = task.work(placed.groups[0].suite);
    let setup_lists = placed.groups.iter().map(|group| items(&task.work(group.suite).setups));
    let setup = |name: &String| {
        let index = task.setups.iter().position(|(known, _)| known == name);
        JobSetup {
            name: name.clone(),
            seconds: index.map_or(Time::ZERO, |index| problem.setups[index].time[placed.class]),
        }
    };
    Job {
        runner: classes[placed.class].name.clone(),
        retry_runner: classes[retry].name.clone(),
        lane: first.lane.as_ref().map(|lane| lane.value.clone()),
        environment: first.environment.as_ref().map(|environment| environment.value.clone()),
        vars: variables(&basis.situation.config, first),
        released: timed.released,
        seconds: timed.length.expected,
        cautious_seconds: timed.length.cautious,
        cost: timed.cost,
        timeout_minutes: timeout(
            basis.situation,
            task,
            placed,
            timed.length.cautious.max(retry_length.cautious),
            [placed.class, retry],
        ),
        setups: basis.situation.config.setups_in_order(setup_lists).iter().map(|named| setup(&named.name)).collect(),
        groups: placed
            .groups
            .iter()
            .map(|placed_group| group(basis, task, placed_group, placed.class, retry))
            .collect(),
        ..Job::default()
    }
}

fn group(basis: &Basis, task: &Task, group: &solve::PackedGroup, class: usize, retry: usize) -> Group {
    let (load, suite) = (&task.loads[group.suite], &task.problem.suites[group.suite]);
    let workers = |class: usize| suite.fits[class].map_or(1, |fit| fit.workers);
    let told = |class: usize| task.work(group.suite).workers_on(task.settings.classes[class].cpus);
    // Workers end together only if long units start first. Short ones stay by name, near those that share their fixtures.
    let time = |item: u32| suite.items[item as usize].time;
    let long = Time(group.items.iter().map(|&item| time(item)).sum::<Time>().0 / u64::from(workers(class)) / 100);
    let mut ordered = group.items.clone();
    if workers(class).max(workers(retry)) > 1 {
        ordered.order_by_key(|&item| (Reverse(time(item).max(long)), item));
    }
    let urgency = Urgency::of(task.work(group.suite), basis.selection, basis.last_failures);
    let (urgent, others): (Vec<u32>, Vec<u32>) =
        ordered.iter().partition(|&&item| load.names(&[item]).any(|unit| urgency.holds_for(unit)));
    let ordered = [&urgent[..], &others].concat();
    let units: Vec<String> = load.names(&ordered).map(str::to_owned).collect();
    let failed_last = urgency.failures_among(&units);
    let mut start = 0;
    let stretch = |&item: &u32| {
        let length = suite.items[item as usize].units;
        start += length;
        (length > 1).then_some((start - length, length))
    };
    Group {
        suite: task.work(group.suite).name.value.clone(),
        units,
        first: if load.units.is_empty() { failed_last.len().min(1) } else { load.names(&urgent).count() } as u32,
        suspects: if basis.commit == Some(&basis.last_failures.commit) { failed_last } else { Vec::new() },
        together: ordered.iter().filter_map(stretch).collect(),
        breaks: breaks(task, group.suite, &ordered, [class, retry]),
        seconds: model::group_length(&task.problem, group, class).unwrap_or_default().expected,
        workers: told(class),
        retry_workers: told(retry),
        rest: false,
        sample: load.sample_on.is_some(),
    }
}

/// What nobody foresaw goes to a suite's shortest job. But units that must run together follow the rest, so where there
/// are some, it goes to theirs.
fn give_out_the_rest(task: &Task, placed: &[solve::PackedJob], jobs: &mut [Job]) {
    let mut takers = vec![None; task.loads.len()];
    for (job, packed) in placed.iter().enumerate() {
        for (place, group) in packed.groups.iter().enumerate() {
            let load = &task.loads[group.suite];
            let may_find_more = task.work(group.suite).finds_its_units() && load.sample_on.is_none();
            if may_find_more && load.bound.first().is_none_or(|unit| jobs[job].groups[place].units.contains(unit)) {
                takers[group.suite] = Some((job, place));
            }
        }
    }
    takers.into_iter().flatten().for_each(|(job, place)| jobs[job].groups[place].rest = true);
}

/// `j3 lint, unit 2/5`, or `j4 advisory: canary`.
fn name_jobs(jobs: &mut [Job], advisory: &[bool]) {
    let mut shares = rustc_hash::FxHashMap::<String, (usize, usize)>::default();
    for group in jobs.iter().flat_map(|job| &job.groups).filter(|group| !group.sample) {
        shares.entry(group.suite.clone()).or_default().1 += 1;
    }
    for ((number, job), &is_advisory) in (1..).zip(jobs).zip(advisory) {
        let part = |group: &Group| match shares.get_mut(&group.suite) {
            _ if group.sample => format!("{} sample", group.suite),
            Some((seen, total @ 2..)) => {
                *seen += 1;
                format!("{} {seen}/{total}", group.suite)
            }
            _ => group.suite.clone(),
        };
        let parts = job.groups.iter().map(part).collect::<Vec<_>>().join(", ");
        job.id = format!("j{number}");
        let mark = if is_advisory { ADVISORY_MARK } else { " " };
        job.name = clipped(&printable(&format!("{}{mark}{parts}", job.id)), MAX_NAME_LENGTH);
    }
}

fn lanes(basis: &Basis, task: &Task, jobs: &[solve::PackedJob]) -> Vec<Lane> {
    let ordered = basis.situation.config.lanes_in_order();
    let lane = |(index, (name, needs)): (usize, &(Option<&str>, Vec<usize>))| {
        let classes: Vec<usize> =
            jobs.iter().filter(|job| model::lane_of(&task.problem, job) == index).map(|job| job.class).collect();
        // A limit on some classes cannot hold back the rows on the others.
        let at_once =
            |cap: &solve::Cap| cap.jobs + classes.iter().filter(|class| !cap.classes.contains(class)).count() as u32;
        Lane {
            name: name.map(str::to_owned),
            needs: needs.iter().filter_map(|&need| ordered[need].0.map(str::to_owned)).collect(),
            max_parallel: task.problem.concurrency.iter().map(at_once).fold(classes.len() as u32, u32::min).max(1),
        }
    };
    ordered.iter().enumerate().map(lane).collect()
}

fn runner(class: &crate::config::Class) -> Runner {
    Runner {
        name: class.name.clone(),
        runs_on: class.runs_on.clone(),
        platform: format!("{}-{}", class.os.word(), class.arch.word()),
        cpus: class.cpus,
        price: class.price,
        billing: class.billing,
        setup: class.setup,
        wait: class.wait,
    }
}

fn suite(basis: &Basis, task: &Task, load: &Load) -> Suite {
    let work = &task.settings.work[load.work];
    let (measured, total) = load.measured();
    Suite {
        name: work.name.value.clone(),
        kind: match (&work.files, &work.list) {
            _ if work.r#use.is_some() => SuiteKind::Use,
            _ if work.script.is_some() => SuiteKind::Script,
            (Some(_), _) => SuiteKind::Files,
            (_, Some(_)) => SuiteKind::List,
            _ => SuiteKind::Check,
        },
        reason: basis.selection.choices[load.work].reason.clone(),
        r#use: work.test_runner().map(|runner| runner.name.to_owned()),
        command: match work.script.as_ref().filter(|_| work.execution.run.is_none()) {
            Some(script) => {
                work.execution.command_for(&format!("{} run {}", load.manager.as_deref().unwrap_or("npm"), **script))
            }
            None => work.execution.command(),
        },
        fingerprint: load.fingerprint.clone(),
        estimate_stamp: estimate_stamp(work),
        proof: basis.selection.choices[load.work]
            .coverage
            .as_ref()
            // With only some of the tests' coverage, it passes whatever its command says.
            .filter(|_| work.producers.iter().all(|&producer| task.runs_whole(producer)))
            .and_then(|coverage| basis.tree?.proof_key(basis.situation, &basis.selection.scope, work, coverage)),
        setups: work.setup_names().map(str::to_owned).collect(),
        reports: work.reports.as_ref().map(|reports| reports.patterns()).unwrap_or_default(),
        empty_exit_code: work.empty_exit_code.map(|code| code.0),
        advisory: work.advisory == Some(true),
        units: load.units.len() as u32,
        all_units: load.all_units as u32,
        measured: share(measured, total),
        origin: origins(load),
        margin: load.estimate.margin.as_f64(),
        age: load.estimate.age,
    }
}

fn setups(basis: &Basis, task: &Task) -> Vec<Setup> {
    let defined = entries(&basis.situation.config.file.setups).iter().zip(&task.setups).enumerate();
    let used = defined.filter(|(index, _)| task.problem.suites.iter().any(|suite| suite.setups.contains(index)));
    let mut setups: Vec<Setup> = used
        .map(|(_, (setup, (name, estimate)))| Setup {
            name: name.clone(),
            command: setup.execution.command(),
            stamp: setup_stamp(setup),
            origin: estimate.origin.words().into(),
        })
        .collect();
    setups.order_by(|a, b| a.name.cmp(&b.name));
    setups
}

fn identify(plan: &Plan) -> String {
    let mut digest = Digest::default();
    digest.add(plan.commit.as_deref().unwrap_or_default()).add(&plan.config);
    for suite in &plan.suites {
        digest.add(&suite.name).add(&suite.fingerprint);
    }
    for setup in &plan.setups {
        digest.add(&setup.name).add(&setup.command.run);
    }
    for job in &plan.jobs {
        digest.add(&job.id).add(&job.runner);
        for group in &job.groups {
            group.units.iter().fold(digest.add(&group.suite), Digest::add);
        }
    }
    digest.finish()
}
