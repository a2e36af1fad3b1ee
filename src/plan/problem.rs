//! The fifth stage: from names and settings to the solver's numbers.

use super::discovery::{Found, Inputs};
use super::loads::{Load, Loader};
use super::note::Note;
use super::public::Skipped;
use super::selection::Selection;
use super::situation::Situation;
use super::task::{Task, fallback_of, sharing_number};
use super::waits::Waits;
use super::{admission, calibration, pieces};
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::{Ratio, Time};
use crate::base::text::quoted;
use crate::config::read::{entries, items};
use crate::config::{Class, Config, Interruption, Margin, Objective, Seed, Settings, Work};
use crate::history::{Estimator, Pace, Store};
use crate::runners::Parallelism;
use crate::solve::{self, Cap, Fit, Item, Problem};

/// A class whose provider kills jobs sooner than this is no place for work of unknown length.
const SHORT_TIME_LIMIT: Time = Time::minutes(60);

pub(super) fn pose(situation: &Situation, selection: &Selection, waits: &Waits, inputs: &Inputs) -> Result<Task> {
    let store = Store::read(&inputs.stores);
    let (mut settings, mut notes) =
        (situation.settings.clone(), [&situation.notes[..], &selection.notes, waits.note.as_slice()].concat());
    notes.extend(store.warnings.iter().map(Note::warning));
    for class in &mut settings.classes {
        store.adjust(class);
        if let Some(wait) = waits.on(class) {
            class.wait = wait;
            notes.push(Note::info(format!("Recent jobs waited {wait} for {}.", quoted(&class.name))));
        }
    }
    situation.config.check_routes(&situation.settings, selection.selected(situation).map(|(_, work, _)| work))?;
    // A measured CPU count sizes workers. It must not strand a suite that the config's figures admit.
    for work in &mut settings.work {
        if !settings.classes.iter().any(|class| work.accepts(class)) {
            work.suite.requires.iter_mut().for_each(|requires| requires.cpus = None);
        }
    }

    let margin = settings.budgets.margin.unwrap_or_default();
    let estimator = Estimator { store: &store, today: inputs.today, margin, classes: &settings.classes };
    let loader = Loader { config: &situation.config, selection, estimator: &estimator };
    let (mut loads, mut diagnostics, mut skipped, nothing) = (Vec::new(), Vec::new(), Vec::new(), Found::default());
    for (index, (work, choice)) in situation.settings.work.iter().zip(&selection.choices).enumerate() {
        let found = inputs.found.iter().find(|found| found.suite == *work.name).unwrap_or(&nothing);
        let mut skip = |reason: &str| {
            skipped.push(Skipped {
                suite: work.name.value.clone(),
                reason: reason.into(),
                evidence: choice.evidence.clone(),
            })
        };
        match choice.coverage.as_ref().map(|coverage| loader.load((index, work, coverage), found, &mut notes)) {
            None => skip(&choice.reason),
            Some(Ok(Err(reason))) => skip(reason),
            Some(Ok(Ok(load))) => loads.push(load),
            Some(Err(error)) if work.advisory == Some(true) => {
                notes.extend(
                    error
                        .diagnostics
                        .iter()
                        .map(|found| Note::warning(format!("An advisory suite is left out: {}.", found.message))),
                );
                skip("it is advisory, and could not be planned");
            }
            Some(Err(error)) => diagnostics.extend(error.diagnostics),
        }
    }
    Error::unless_empty(diagnostics)?;
    let defined = entries(&situation.config.file.setups);
    let setups: Vec<_> =
        defined.iter().map(|setup| (setup.name.value.clone(), estimator.setup(&setup.name, setup))).collect();
    for load in loads.iter_mut().filter(|load| settings.work[load.work].divides_files() && !load.units.is_empty()) {
        let work = &settings.work[load.work];
        let needed = || setups.iter().filter(|(name, _)| work.setup_names().any(|own| own == name));
        let room = pieces::room(&settings, load, &|class| needed().map(|(_, estimate)| estimate.times[class]).sum());
        let most_units = work.max_units.map_or(usize::MAX, |most| most.0 as usize);
        pieces::divide(load, &estimator.foresight(work, &load.fingerprint), room, most_units);
    }
    if situation.calibrate {
        loads.extend(calibration::samples(&loads, &settings));
        notes.push(Note::info("To calibrate, a sample of each suite also runs on every class that it may use."));
    }

    let mut problem = without_work(&situation.config, &settings)?;
    for (setup, (_, estimate)) in defined.iter().zip(&setups) {
        let runs_in_plan_job =
            |(_, work, _): (_, &Work, _)| items(&work.list_setups).iter().any(|name| **name == *setup.name);
        if settings.budgets.overhead.is_none() && selection.selected(situation).any(runs_in_plan_job) {
            problem.overhead += estimate.times.iter().copied().max().unwrap_or_default();
        }
        problem.setups.push(solve::Setup { time: estimate.times.clone(), margin: estimate.margin });
    }
    problem.suites = suites(&situation.config, &settings, &loads);
    let mut task = Task {
        problem,
        settings,
        loads,
        cap_reasons: Vec::new(),
        setups,
        skipped,
        notes,
        past_caps: false,
        store,
        today: inputs.today,
    };
    task.cap_all_rows();
    admission::apply(&mut task, waits);
    Ok(task)
}

/// The problem without its work or its row caps.
fn without_work(config: &Config, settings: &Settings) -> Result<Problem> {
    let budgets = &settings.budgets;
    let class = |(index, class): (usize, &Class)| solve::Class {
        price: class.price,
        billing: class.billing,
        setup: class.setup,
        wait: class.wait,
        max_job_time: class.max_job_time.into_iter().chain(budgets.max_job_time).min(),
        replay: match class.interruption {
            Interruption::RetriedAfter(delay) => {
                Some(solve::Replay { delay, class: fallback_of(settings, index).unwrap_or(index) })
            }
            _ => None,
        },
    };
    let seed = match budgets.seed.unwrap_or(Seed::Fixed(0)) {
        Seed::Fixed(seed) => seed,
        Seed::Random => getrandom::u32()
            .map_err(|_| Error::input("there is no source of randomness here", "Give `seed` a number."))?,
    };
    Ok(Problem {
        classes: settings.classes.iter().enumerate().map(class).collect(),
        lanes: config.lanes_in_order().into_iter().map(|(_, needs)| solve::Lane { needs }).collect(),
        concurrency: settings.concurrency().into_iter().map(|(_, classes, jobs)| Cap { classes, jobs }).collect(),
        objective: if budgets.objective() == Objective::Fastest {
            solve::Objective::Fastest
        } else {
            solve::Objective::Cheapest
        },
        target: budgets.target(),
        overhead: budgets.overhead(),
        max_cost: budgets.max_cost,
        minute_worth: budgets.minute_worth.unwrap_or_default(),
        search: solve::SearchSettings {
            seed: seed.into(),
            effort: budgets.effort.map_or(Ratio::ONE, |effort| effort.0),
        },
        ..Problem::default()
    })
}

fn suites(config: &Config, settings: &Settings, loads: &[Load]) -> Vec<solve::Suite> {
    let lanes = config.lanes_in_order();
    let mut apart = vec![Vec::new(); loads.len()];
    for (index, load) in loads.iter().enumerate() {
        for name in items(&settings.work[load.work].apart_from) {
            for other in
                (0..loads.len()).filter(|&other| other != index && settings.work[loads[other].work].is_called(name))
            {
                apart[index].push(other);
                apart[other].push(index);
            }
        }
    }
    // Suites share a job only under one number, so a suite that runs alone, or a sample, gets one of its own.
    let mut environments = Vec::new();
    let suite = |(load, mut apart_from): (&Load, Vec<usize>)| {
        let work = &settings.work[load.work];
        let environment = (
            work.environment.as_ref().map(|name| name.as_str()),
            (work.alone == Some(true)).then_some(load.work),
            load.sample_on,
        );
        if !environments.contains(&environment) {
            environments.push(environment);
        }
        apart_from.sort_unstable();
        apart_from.dedup();
        let item = |item: u32| Item {
            time: load.estimates(&[item]).map(|unit| unit.time).sum(),
            risk: load.estimates(&[item]).map(|unit| unit.risk).sum(),
            units: load.sets[item as usize].len() as u32,
        };
        let needed = |setup: &usize| work.setup_names().any(|name| *entries(&config.file.setups)[*setup].name == name);
        solve::Suite {
            items: (0..load.sets.len() as u32).map(item).collect(),
            fits: fits(settings, work, load),
            setups: (0..entries(&config.file.setups).len()).filter(needed).collect(),
            lane: lanes.iter().position(|(name, _)| *name == work.lane_name()).unwrap_or(0),
            environment: sharing_number(environments.iter().position(|known| *known == environment).unwrap_or(0), work),
            apart_from,
            max_units: load.most_units(work),
            margin: load.estimate.margin,
        }
    };
    loads.iter().zip(apart).map(suite).collect()
}

fn fits(settings: &Settings, work: &Work, load: &Load) -> Vec<Option<Fit>> {
    let is_short = |class: &Class| class.time_limit.is_some_and(|limit| limit < SHORT_TIME_LIMIT);
    let avoids_short = matches!(settings.budgets.margin.unwrap_or_default(), Margin::Auto)
        && (load.estimate.unfinished || load.estimate.units.iter().any(|unit| unit.origin.is_open_ended()))
        && settings.classes.iter().any(|class| work.accepts(class) && !is_short(class) && class.rows != Some(0));
    let fit = |(index, class): (usize, &Class)| {
        let allowed =
            load.sample_on.map_or(work.accepts(class) && !(avoids_short && is_short(class)), |only| only == index);
        let Pace { scale, startup, parallelism: Parallelism { workers, spreads } } = load.estimate.paces[index];
        // Workers that share each unit's tests act as one that is so many times faster.
        let shared = Fit { workers: 1, scale: Ratio::from_f64(scale.as_f64() / f64::from(workers)), startup };
        allowed.then_some(if spreads { shared } else { Fit { workers, scale, startup } })
    };
    settings.classes.iter().enumerate().map(fit).collect()
}
