//! Why a plan is as it is.

use super::summary::{reasons, work_of};
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::{Money, Time};
use crate::base::order::Order;
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, closest, count, listed, percent, quoted};
use crate::config::Objective;
use crate::plan::{Gain, Job, Plan, Planned};
use crate::solve::{self, model};

const LONGEST_SHOWN: usize = 5;

/// `name` is a job's id, a suite, a unit, or a part of just one unit's name.
pub fn explain(planned: &Planned, name: Option<&str>) -> Result<Document> {
    let plan = &planned.plan;
    let Some(name) = name else { return Ok(overview(planned)) };
    let mut page = Document::default();
    if let Some(index) = plan.jobs.iter().position(|job| job.id == name) {
        explain_job(planned, index, &mut page);
    }
    for work in planned.task.settings.work.iter().filter(|work| work.is_called(name)) {
        explain_suite(plan, &work.name, &mut page);
    }
    if page.is_empty() {
        let unit = find_unit(plan, name)?;
        (0..plan.jobs.len()).for_each(|job| explain_unit(planned, job, unit, &mut page));
    }
    Ok(page)
}

fn find_unit<'a>(plan: &'a Plan, name: &str) -> Result<&'a str> {
    let units = || plan.jobs.iter().flat_map(|job| &job.groups).flat_map(|group| &group.units).map(String::as_str);
    let mut matches: Vec<&str> = units().filter(|unit| unit.contains(name)).collect();
    matches.order_by(Ord::cmp);
    matches.dedup();
    match matches.iter().find(|unit| **unit == name).or(matches.first().filter(|_| matches.len() == 1)) {
        Some(unit) => Ok(unit),
        None if matches.is_empty() => {
            let suites = plan.suites.iter().map(|suite| suite.name.as_str());
            let known: Vec<&str> = suites
                .chain(plan.skipped.iter().map(|skipped| skipped.suite.as_str()))
                .chain(units().take(5_000))
                .collect();
            let guess =
                closest(name, &known).map(|known| format!("Did you mean {}? ", quoted(known))).unwrap_or_default();
            let help = format!("{guess}A unit that the change does not select is in no plan: ask about its suite.");
            Err(Error::input(format!("the plan has no job, suite or unit {}", quoted(name)), help))
        }
        None => Err(Error::input(
            format!("{} is part of {}", quoted(name), count(matches.len(), "unit")),
            format!("Name one: {}.", listed(&matches, 5)),
        )),
    }
}

fn overview(planned: &Planned) -> Document {
    let (plan, mut page) = (&planned.plan, Document::default());
    plan.notes.iter().filter(|note| note.warning).for_each(|note| page.toned(Tone::Warning, &note.text));
    if !plan.jobs.is_empty() {
        page.heading(format!("The critical path: {}", plan.predicted.wall));
        page.table(critical_path(plan));
        page.heading("What binds the plan");
        let gains = planned.gains();
        if gains.is_empty() {
            page.paragraph("Nothing stands out: a split unit, a higher cap, a halved set-up or a later target would each gain under 1%.");
        }
        page.list(gains.iter().map(gain_in_words).collect());
        let all: Time = plan.jobs.iter().map(|job| job.seconds).sum();
        let work: Time = plan.jobs.iter().flat_map(|job| &job.groups).map(|group| group.seconds).sum();
        page.toned(
            Tone::Faint,
            format!(
                "Start-up and set-ups are {} of the jobs' time. All figures are forecasts.",
                percent(1.0 - work.as_seconds() / all.as_seconds())
            ),
        );
    }
    page.heading("What runs");
    page.paragraph(&plan.selection);
    page.list(reasons(plan));
    page
}

fn gain_in_words(gain: &Gain) -> String {
    let mut effects = Vec::new();
    effects.extend(gain.meets_target.then(|| "meet the target".to_owned()));
    effects.extend((gain.cost > Money::ZERO).then(|| format!("save {} a run", gain.cost)));
    effects.extend((gain.wall >= Time::SECOND).then(|| format!("end {} sooner", gain.wall)));
    let (first, rest) = gain.change.split_at(1);
    format!("{}{rest} would {}.", first.to_uppercase(), effects.join(" and "))
}

fn end_of(plan: &Plan, job: &Job) -> Time {
    job.released + plan.runner(&job.runner).map_or(Time::ZERO, |runner| runner.wait) + job.seconds
}

/// The job that ends last, and before it each job whose end released the next.
fn critical_path(plan: &Plan) -> Table {
    let released_by = |later: &&Job| {
        let earlier = |job: &&Job| job.released < later.released && end_of(plan, job) == later.released;
        plan.jobs.iter().find(earlier)
    };
    let path: Vec<&Job> =
        std::iter::successors(plan.jobs.iter().rev().max_by_key(|job| end_of(plan, job)), released_by).collect();
    let mut table = Table::new(&[("Job", Left), ("Time", Right), ("Step", Left)]);
    table.row(vec![String::new(), plan.overhead.to_string(), "the plan and gate jobs (`overhead`)".into()]);
    for job in path.into_iter().rev() {
        steps(plan, job).into_iter().for_each(|(time, step)| table.row(vec![job.id.clone(), time.to_string(), step]));
    }
    table
}

fn steps(plan: &Plan, job: &Job) -> Vec<(Time, String)> {
    let runner = plan.runner(&job.runner);
    let start = runner.into_iter().flat_map(|runner| {
        [(runner.wait, format!("waiting for {}", quoted(&runner.name))), (runner.setup, "the runner's start-up".into())]
    });
    let setups = job.setups.iter().map(|setup| (setup.seconds, format!("the set-up {}", quoted(&setup.name))));
    let groups = job.groups.iter().map(|group| match group.units.len() {
        0 => (group.seconds, format!("the check {}", quoted(&group.suite))),
        units => (
            group.seconds,
            format!(
                "{} of {} on {}",
                count(units, "unit"),
                quoted(&group.suite),
                count(group.workers as usize, "worker")
            ),
        ),
    });
    start.chain(setups).chain(groups).filter(|(time, _)| *time > Time::ZERO).collect()
}

fn explain_job(planned: &Planned, index: usize, page: &mut Document) {
    let (plan, job, placed) = (&planned.plan, &planned.plan.jobs[index], &planned.jobs[index]);
    page.heading(format!("{} on {}: {} for {}", job.id, quoted(&job.runner), job.seconds, job.cost));
    let mut table = Table::new(&[("Time", Right), ("Step", Left)]);
    if job.released > Time::ZERO {
        table.row(vec![job.released.to_string(), "waiting for its lane's needs or for `concurrency`".into()]);
    }
    steps(plan, job).into_iter().for_each(|(time, step)| table.row(vec![time.to_string(), step]));
    page.table(table);
    let slack = plan.predicted.wall.saturating_sub(plan.overhead + end_of(plan, job));
    let place =
        if slack < Time::SECOND { "It ends last.".to_owned() } else { format!("It ends {slack} before the last job.") };
    let retry = quoted(&job.retry_runner);
    page.paragraph(format!(
        "{place} With the margin it takes {}. Its timeout is {}m, and a re-run goes to {retry}.",
        job.cautious_seconds, job.timeout_minutes
    ));
    page.table(elsewhere(planned, placed, job.released));
    page.table(longest_units(planned, placed));
}

/// The same work on each other class, and why it is not there.
fn elsewhere(planned: &Planned, placed: &solve::PackedJob, released: Time) -> Table {
    let (task, problem) = (&planned.task, &planned.task.problem);
    let figures = |class: usize| {
        let length = model::job_length(problem, &placed.groups, class)?;
        Some((
            length,
            model::job_cost(&problem.classes[class], length.expected),
            problem.overhead + released + problem.classes[class].wait + length.cautious,
        ))
    };
    let mut table = Table::new(&[("The same work on", Left), ("Time", Right), ("Cost", Right), ("Why not", Left)]);
    let Some((_, own_cost, own_end)) = figures(placed.class) else { return table };
    let full = task.full_caps(&planned.jobs);
    for class in (0..problem.classes.len()).filter(|&class| class != placed.class) {
        let name = quoted(&task.settings.classes[class].name);
        let Some((length, cost, end)) = figures(class) else {
            let barred = placed.groups.iter().filter(|group| problem.suites[group.suite].fits[class].is_none());
            table.row(vec![
                name,
                String::new(),
                String::new(),
                format!("{} may not run there", listed(barred.map(|group| &*task.work(group.suite).name), 2)),
            ]);
            continue;
        };
        let caps = &problem.row_caps;
        let closes = |cap: &usize| {
            caps[*cap].classes.contains(&class)
                && !caps[*cap].classes.contains(&placed.class)
                && (caps[*cap].jobs == 0 || full.contains(cap))
        };
        let why = match (problem.classes[class].max_job_time, (0..caps.len()).find(closes)) {
            (Some(ceiling), _) if length.cautious > ceiling => format!("its jobs may take {ceiling} at most"),
            _ if problem.target.is_some_and(|target| end > target.max(own_end)) => {
                format!("it would end at {end}, past the target")
            }
            _ if cost > own_cost && planned.plan.objective == Objective::Cheapest => {
                format!("it costs {} more", cost - own_cost)
            }
            (_, Some(cap)) => format!("{} is used up", task.cap_name(cap)),
            _ if end > own_end => format!("it would end {} later", end - own_end),
            _ if cost > own_cost => format!("it costs {} more", cost - own_cost),
            _ if problem.classes[class].replay.is_some() => {
                "two replays after an interruption must fit the target".into()
            }
            _ => "the run as a whole would be no better".into(),
        };
        table.row(vec![name, length.expected.to_string(), cost.to_string(), why]);
    }
    table
}

fn longest_units(planned: &Planned, placed: &solve::PackedJob) -> Table {
    let mut units = Vec::new();
    for group in &placed.groups {
        let load = &planned.task.loads[group.suite];
        let scale = load.estimate.paces[placed.class].scale;
        units.extend(
            load.names(&group.items)
                .zip(load.estimates(&group.items))
                .map(|(name, unit)| (scale.of(unit.time), name, unit.origin)),
        );
    }
    let all = units.len();
    let mut table = Table::new(&[("Longest units", Left), ("Time", Right), ("Estimate from", Left)]);
    while let Some(longest) =
        (0..units.len()).max_by_key(|&index| units[index]).filter(|_| units.len() + LONGEST_SHOWN > all)
    {
        let (time, name, origin) = units.swap_remove(longest);
        table.row(vec![quoted(name), time.to_string(), origin.words().into()]);
    }
    table
}

fn explain_suite(plan: &Plan, name: &str, page: &mut Document) {
    if let Some(skipped) = plan.skipped.iter().find(|skipped| skipped.suite == name) {
        page.heading(format!("{} does not run", quoted(name)));
        page.paragraph(format!(
            "It is skipped, as {}. The moment is `{}`. {}",
            skipped.reason,
            plan.moment.word(),
            plan.selection
        ));
        skipped.evidence.iter().for_each(|url| page.link("The proof", url));
    }
    let Some(suite) = plan.suite(name) else { return };
    page.heading(format!("{} runs", quoted(name)));
    page.paragraph(format!(
        "It runs, as {}. Its estimates come from {}, with a margin of {}.",
        suite.reason,
        suite.origin,
        percent(suite.margin)
    ));
    let mut table = Table::new(&[("Job", Left), ("Runner", Left), ("Time", Right), ("Suites (units)", Left)]);
    for job in &plan.jobs {
        let row = |group: &crate::plan::Group| {
            vec![job.id.clone(), quoted(&job.runner), group.seconds.to_string(), quoted(&work_of(job))]
        };
        job.groups.iter().filter(|group| group.suite == name).for_each(|group| table.row(row(group)));
    }
    page.table(table);
}

fn explain_unit(planned: &Planned, index: usize, name: &str, page: &mut Document) {
    let (task, job, placed) = (&planned.task, &planned.plan.jobs[index], &planned.jobs[index]);
    for group in &placed.groups {
        let load = &task.loads[group.suite];
        let Some(&item) = group.items.iter().find(|&&item| load.names(&[item]).any(|unit| unit == name)) else {
            continue;
        };
        let items = [item];
        let Some((_, estimate)) = load.names(&items).zip(load.estimates(&items)).find(|(unit, _)| *unit == name) else {
            continue;
        };
        let (time, suite) =
            (load.estimate.paces[placed.class].scale.of(estimate.time), quoted(&task.work(group.suite).name));
        page.heading(format!("{} of {suite} is in {}", quoted(name), job.id));
        let mut facts =
            vec![format!("It takes about {time} on {}, going by {}.", quoted(&job.runner), estimate.origin.words())];
        let others = load.sets[item as usize].len() - 1;
        facts.extend((others > 0).then(|| format!("`together` keeps it with {}.", count(others, "other unit"))));
        let alone = [solve::PackedGroup { suite: group.suite, items: vec![item] }];
        let in_time = |&class: &usize| {
            let end =
                |length: model::Length| task.problem.overhead + task.problem.classes[class].wait + length.cautious;
            model::job_length(&task.problem, &alone, class)
                .map(|length| task.problem.target.is_none_or(|target| end(length) <= target))
        };
        let classes = |fits: bool| {
            listed(
                (0..task.problem.classes.len())
                    .filter(|class| in_time(class) == Some(fits))
                    .map(|class| &task.settings.classes[class].name),
                8,
            )
        };
        facts.push(match (classes(true), classes(false)) {
            (fitting, _) if fitting.is_empty() => {
                "Even alone it misses the target on every runner, so it goes where it ends soonest.".into()
            }
            (_, slow) if slow.is_empty() => {
                "It would fit the target on any of its runners, so it went where there was room.".into()
            }
            (fitting, slow) => format!("It fits the target on {fitting}, but not even alone on {slow}."),
        });
        page.list(facts);
        explain_job(planned, index, page);
    }
}
