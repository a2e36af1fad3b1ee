//! History is advice. A refused plan runs nothing, so nothing could correct the figure that refused it.
//!
//! Only the config's own numbers can therefore refuse a plan: its `estimate`s, and the timing files that it names.
//! Where they fit the caps, and learnt times or guesses do not, the search gets a problem whose times are shrunk until
//! it has a plan. That plan is then forecast with the times as they were, and a warning names each cap that it passes.
//! A cap on the number of jobs always holds.

use super::floors::solve_above_floors;
use super::note::Note;
use super::obstacles::strict_error;
use super::task::Task;
use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::base::measure::{Ratio, Time};
use crate::base::text::quoted;
use crate::history::Origin;
use crate::solve::{self, Infeasible, PackedGroup, Problem, SearchSettings, Solution, model};
use std::cmp::Reverse;

/// Work that does not fit its jobs at this share of its time is kept apart by something other than time.
const LEAST_SHARE: f64 = 1e-6;
/// Enough to find the greatest share that fits to within 3%.
const HALVINGS: usize = 9;
/// Kept free in a job, for the rounding of scaled times.
const SLACK: Time = Time::SECOND;
const WHY: &str =
    "It is planned all the same, since the config's own numbers fit, and only a run can correct the others.";

/// `without_history` poses the same task with nothing that was learnt.
pub(super) fn solve(mut task: Task, without_history: impl FnOnce() -> Result<Task>) -> Result<(Task, Solution)> {
    let refusal = match solve_within_caps(&mut task) {
        Ok(solution) => return Ok((task, solution)),
        Err(error) if error.kind == ErrorKind::NoPlan => error,
        Err(error) => return Err(error),
    };
    let mut plain = without_history()?;
    let said = |error: &Error| error.diagnostics.first().map(|first| first.message.clone()).unwrap_or_default();
    // The first refusal has the truer price, unless history had a hand in it.
    let own = solve_within_caps(&mut with_own_numbers(&plain)).map_err(|error| {
        if task.store.is_empty() && said(&error) == said(&refusal) { refusal.clone() } else { error }
    })?;
    let solution = match solve_past_caps(&task.problem) {
        Some(solution) => solution,
        // A learnt CPU count, or a runner closed by learnt times, can leave a suite no place at all.
        None => {
            plain.notes.extend(task.store.warnings.iter().map(Note::warning));
            plain.notes.push(Note::warning(format!("What was learnt is set aside. With it, {}.", said(&refusal))));
            task = plain;
            solve_past_caps(&task.problem).unwrap_or(own)
        }
    };
    let mut jobs = solution.jobs;
    jobs.sort_by_cached_key(|job| {
        Reverse(model::job_length(&task.problem, &job.groups, job.class).map(|length| length.expected))
    });
    let passed = passed_caps(&task, &jobs)?;
    task.notes.extend(passed.into_iter().map(|sentence| Note::warning(format!("{sentence} {WHY}"))));
    task.past_caps = true;
    Ok((task, Solution { jobs, ..solution }))
}

fn solve_within_caps(task: &mut Task) -> Result<Solution> {
    let solution = solve_above_floors(task)?;
    let evaluation = task.evaluate(&solution.jobs)?;
    match missed_strict_target(task, &evaluation) {
        Some(_) => Err(strict_error(task, &solution.jobs, &evaluation)),
        None => Ok(solution),
    }
}

fn missed_strict_target(task: &Task, evaluation: &model::Evaluation) -> Option<Time> {
    let is_strict = task.settings.budgets.strict == Some(true) && !evaluation.jobs.is_empty();
    task.problem.target.filter(|&target| is_strict && evaluation.wall_with_replays > target)
}

/// Guessed work takes no time here. Nor does an entry of a timing file that is too long for any job: it cannot have
/// been measured in one.
fn with_own_numbers(plain: &Task) -> Task {
    let mut task = plain.clone();
    for (setup, (_, estimate)) in task.problem.setups.iter_mut().zip(&plain.setups) {
        if estimate.origin != Origin::Configured {
            setup.time.fill(Time::ZERO);
        }
    }
    for (suite, load) in plain.loads.iter().enumerate() {
        let room = room_for_an_item(&task.problem, suite);
        for (item, index) in task.problem.suites[suite].items.iter_mut().zip(0..) {
            let (index, too_long) = ([index], item.time + item.risk > room);
            let is_own = |origin: Origin| origin == Origin::Configured || (origin == Origin::TimingFile && !too_long);
            let own = || load.estimates(&index).filter(|unit| is_own(unit.origin));
            item.time = own().map(|unit| unit.time).sum::<Time>().max(Time(1));
            item.risk = own().map(|unit| unit.risk).sum();
        }
    }
    task
}

/// The most time that an item of the suite can have, and still fit a job of its own on some class.
fn room_for_an_item(problem: &Problem, suite: usize) -> Time {
    let is_open = |&class: &usize| problem.row_caps.iter().all(|cap| cap.jobs > 0 || !cap.classes.contains(&class));
    let room = |class: usize| {
        let fixed = model::job_length(problem, &[PackedGroup { suite, items: Vec::new() }], class)?.cautious;
        let Some(ceiling) = problem.classes[class].max_job_time else { return Some(Time(u64::MAX)) };
        let suite = &problem.suites[suite];
        let stretch = suite.fits[class]?.scale.as_f64() * (1.0 + suite.margin.as_f64());
        Some(Time((ceiling.saturating_sub(fixed + SLACK).0 as f64 / stretch) as u64))
    };
    (0..problem.classes.len()).filter(is_open).filter_map(room).max().unwrap_or_default()
}

/// An item that is too long for any job fills one by itself.
fn fit_each_item(problem: &mut Problem) {
    for suite in 0..problem.suites.len() {
        for _ in 0..u64::BITS {
            if room_for_an_item(problem, suite) > Time::ZERO {
                break;
            }
            let solve::Suite { fits, setups, .. } = &mut problem.suites[suite];
            fits.iter_mut().flatten().for_each(|fit| fit.startup.0 /= 2);
            setups.iter().for_each(|&setup| problem.setups[setup].time.iter_mut().for_each(|time| time.0 /= 2));
        }
    }
    for suite in 0..problem.suites.len() {
        let room = room_for_an_item(problem, suite).max(Time(1));
        for item in &mut problem.suites[suite].items {
            item.time = item.time.min(room);
            item.risk = item.risk.min(room - item.time);
        }
    }
}

fn shrunk(problem: &Problem, share: f64) -> Problem {
    let (mut problem, share) = (problem.clone(), Ratio::from_f64(share));
    let setups = problem.setups.iter_mut().flat_map(|setup| &mut setup.time);
    setups.for_each(|time| *time = share.of(*time));
    for suite in &mut problem.suites {
        suite.fits.iter_mut().flatten().for_each(|fit| fit.startup = share.of(fit.startup));
        suite.items.iter_mut().for_each(|item| (item.time, item.risk) = (share.of(item.time), share.of(item.risk)));
    }
    problem
}

/// The plan that passes the caps on time and money by the least. `None` if time is not what stands in the way.
fn solve_past_caps(problem: &Problem) -> Option<Solution> {
    let mut fitted = problem.clone();
    fit_each_item(&mut fitted);
    let construct = |share: f64| {
        let search = SearchSettings { effort: Ratio::ZERO, ..problem.search };
        solve::solve(&Problem { max_cost: None, search, ..shrunk(&fitted, share) }).ok().map(|found| (share, found))
    };
    let (mut fitting, mut too_much) = (construct(1.0).or_else(|| construct(LEAST_SHARE))?, 1.0);
    for _ in 0..HALVINGS {
        let middle = (fitting.0 * too_much).sqrt();
        if middle < too_much {
            construct(middle).map_or_else(|| too_much = middle, |found| fitting = found);
        }
    }
    let fitted = shrunk(&fitted, fitting.0);
    let searched = match solve::solve(&fitted) {
        Err(Infeasible::TooLittleMoney { cheapest }) => solve::solve(&Problem { max_cost: Some(cheapest), ..fitted }),
        other => other,
    };
    Some(searched.unwrap_or(fitting.1))
}

/// A sentence for each kind of cap that these jobs pass.
fn passed_caps(task: &Task, jobs: &[solve::PackedJob]) -> Result<Vec<String>> {
    let (evaluation, mut sentences) = (task.evaluate(jobs)?, Vec::new());
    let too_long = jobs.iter().zip(&evaluation.jobs).filter_map(|(job, timed)| {
        let ceiling = task.problem.classes[job.class].max_job_time?;
        (timed.length.cautious > ceiling).then_some((job, timed.length.cautious, ceiling))
    });
    if let Some((job, length, ceiling)) = too_long.max_by_key(|&(_, length, _)| length) {
        let class = &task.settings.classes[job.class];
        let cap = match class.time_limit == Some(ceiling) {
            true => format!("the limit of {} ({ceiling})", quoted(&class.name)),
            false => format!("`max-job-time` ({ceiling})"),
        };
        let rows =
            task.full_caps(jobs).first().map(|&cap| format!(", and the plan uses all of {}", task.cap_name(cap)));
        let (rows, part) = (rows.unwrap_or_default(), longest_part(task, std::slice::from_ref(job)));
        sentences.push(format!("A job is forecast to take {length} with its margin, past {cap}{rows}. {part}"));
    }
    if let Some(cap) = task.problem.max_cost.filter(|&cap| evaluation.cost > cap) {
        let (cost, part) = (evaluation.cost, longest_part(task, jobs));
        sentences.push(format!("The run is forecast to cost {cost}, past `max-cost` ({cap}). {part}"));
    }
    if let Some(target) = missed_strict_target(task, &evaluation) {
        let (wall, part) = (evaluation.wall_with_replays, longest_part(task, jobs));
        sentences.push(format!(
            "The run is forecast to take {wall} with its margin, past the strict target of {target}. {part}"
        ));
    }
    Ok(sentences)
}

/// The longest unit, check, start-up or set-up in these jobs, and where its figure came from, as a sentence.
fn longest_part(task: &Task, jobs: &[solve::PackedJob]) -> String {
    let mut longest: Option<(Time, String, Origin)> = None;
    let mut offer = |time: Time, name: &dyn Fn() -> String, origin: Origin| {
        if longest.as_ref().is_none_or(|longest| time > longest.0) {
            longest = Some((time, name(), origin));
        }
    };
    for job in jobs {
        for (name, estimate) in model::setups(&task.problem, &job.groups).into_iter().map(|setup| &task.setups[setup]) {
            offer(estimate.times[job.class], &|| format!("the set-up {}", quoted(name)), estimate.origin);
        }
        for group in &job.groups {
            let (suite, work) = (&task.problem.suites[group.suite], task.work(group.suite));
            let Some(fit) = suite.fits[job.class] else { continue };
            let origin = if work.startup.is_some() { Origin::Configured } else { Origin::Recorded };
            offer(fit.startup, &|| format!("the start-up of suite {}", quoted(&work.name)), origin);
            for &item in &group.items {
                let origin = task.loads[group.suite].estimates(&[item]).map(|unit| unit.origin).max();
                let time = fit.scale.of(suite.items[item as usize].time);
                offer(time, &|| task.item_name(group.suite, item), origin.unwrap_or(Origin::Guessed));
            }
        }
    }
    longest
        .map(|(time, name, origin)| format!("Its longest part is {name}: {time}, by {}.", origin.words()))
        .unwrap_or_default()
}
