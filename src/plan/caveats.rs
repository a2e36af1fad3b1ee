//! What a plan rests on, in words.

use super::loads::Load;
use super::note::Note;
use super::public::Job;
use super::task::Task;
use crate::base::measure::Time;
use crate::base::text::{count, listed, percent};
use crate::config::Interruption;
use crate::history::Origin;
use crate::solve::{self, model};
use std::collections::{BTreeMap, BTreeSet};

/// `a timing file`, or `a timing file (97%), its neighbours and size (3%)`.
pub fn origins(load: &Load) -> String {
    let mut times = BTreeMap::<Origin, Time>::new();
    load.estimate.units.iter().for_each(|unit| *times.entry(unit.origin).or_default() += unit.time);
    let words = |(origin, time): (&Origin, &Time)| match times.len() {
        1 => origin.words().to_owned(),
        _ => format!("{} ({})", origin.words(), percent(time.0 as f64 / load.measured().1.0 as f64)),
    };
    times.iter().map(words).collect::<Vec<_>>().join(", ")
}

/// What the plan guessed, and where it is fragile.
pub fn caveats(task: &Task, placed: &[solve::PackedJob], jobs: &[Job]) -> Vec<Note> {
    let mut notes = Vec::new();
    let guess = |load: &Load| {
        let guessed: Vec<Time> =
            load.estimate.units.iter().filter(|unit| unit.origin == Origin::Guessed).map(|unit| unit.time).collect();
        let (name, total) = (listed([&*task.settings.work[load.work].name], 1), guessed.iter().copied().sum::<Time>());
        let units = if load.units.is_empty() { String::new() } else { format!("{} of ", count(guessed.len(), "unit")) };
        (!guessed.is_empty() && load.sample_on.is_none()).then(|| format!("{total} for {units}{name}"))
    };
    let used: BTreeSet<usize> = placed.iter().flat_map(|job| model::setups(&task.problem, &job.groups)).collect();
    let guessed_setups =
        used.into_iter().filter(|&setup| task.setups[setup].1.origin == Origin::Guessed).map(|setup| {
            format!(
                "{} for the set-up {}",
                task.problem.setups[setup].time.iter().max().unwrap_or(&Time::ZERO),
                listed([&task.setups[setup].0], 1)
            )
        });
    let mut guesses: Vec<String> = task.loads.iter().filter_map(guess).chain(guessed_setups).collect();
    if guesses.len() > 6 {
        let rest = guesses.split_off(5).len();
        guesses.push(format!("and {rest} more"));
    }
    if !guesses.is_empty() {
        notes.push(Note::info(format!("Guessed, for want of timings or an `estimate`: {}.", guesses.join(", "))));
    }
    let exposed = placed
        .iter()
        .zip(jobs)
        .filter(|(job, _)| task.settings.classes[job.class].interruption == Interruption::NotRetried);
    let exposed = listed(exposed.map(|(_, job)| &job.id), 5);
    if !exposed.is_empty() {
        notes.push(Note::warning(format!(
            "The plan is not safe against interruption: spot machines without automatic retries run {exposed}."
        )));
    }
    notes
}
