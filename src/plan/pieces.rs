//! `split: tests`: a file that is too long for a job becomes pieces, each a set of its tests.
//!
//! The file's own name stays as a unit, and stands for the tests that no piece names. So none is lost when it gains some.

use super::loads::Load;
use crate::base::measure::{Ratio, Time};
use crate::base::order::Order;
use crate::config::Settings;
use crate::history::{Foresight, UnitEstimate};
use crate::runners::{numbered_case_of, test_unit};

/// Each piece loads its file again, so a file is divided only if it takes more than this part of a job.
const TOO_LONG: u64 = 2;
const PIECES_A_JOB: u64 = 8;
/// Where the target leaves no room at all, smaller pieces than these would gain nothing.
const MOST_PIECES: u64 = 64;
/// A file's tests are timed one by one from this length, so that a tighter target can divide it later.
const LONG_FILE: Time = Time::seconds(10);

pub fn long_file(settings: &Settings) -> Time {
    settings.budgets.target().map_or(LONG_FILE, |target| Time(target.0 / 4).min(LONG_FILE))
}

/// The time at speed 1 that a job has for one worker's tests, on the class that has least. `setups` are on each class.
pub(super) fn room(settings: &Settings, load: &Load, setups: &dyn Fn(usize) -> Time) -> Time {
    let (budgets, work) = (&settings.budgets, &settings.work[load.work]);
    let on = |(index, class): (usize, &crate::config::Class)| {
        let by_target = budgets.target().unwrap_or_default().saturating_sub(budgets.overhead() + class.wait);
        let length = class.max_job_time.into_iter().chain(budgets.max_job_time).fold(by_target, Time::min);
        let pace = load.estimate.paces[index];
        let room = length.saturating_sub(class.setup + setups(index) + pace.startup);
        pace.scale.inverse().of(room).times(if pace.parallelism.spreads { pace.parallelism.workers.into() } else { 1 })
    };
    settings.classes.iter().enumerate().filter(|(_, class)| work.accepts(class)).map(on).min().unwrap_or_default()
}

/// A file that is kept together with others stays whole.
pub(super) fn divide(load: &mut Load, foresight: &Foresight, room: Time, most_units: usize) {
    let mut sets: Vec<Vec<(String, UnitEstimate)>> = Vec::new();
    let named = |unit: &u32| (load.units[*unit as usize].clone(), load.estimate.units[*unit as usize]);
    for set in &load.sets {
        let (file, whole) = named(&set[0]);
        let is_too_long =
            set.len() == 1 && whole.time.times(TOO_LONG) > room && load.bound.binary_search(&file).is_err();
        let tests = if is_too_long { foresight.tests_of(&file) } else { Vec::new() };
        match tests.len() {
            0 | 1 => sets.push(set.iter().map(named).collect()),
            _ => sets.extend(pieces(file, whole, &tests, room, most_units)),
        }
    }
    let mut units: Vec<(String, UnitEstimate)> = sets.iter().flatten().cloned().collect();
    units.order_by(|a, b| a.0.cmp(&b.0));
    let place = |(name, _): &(String, UnitEstimate)| units.partition_point(|unit| unit.0 < *name) as u32;
    load.sets = sets.iter().map(|set| set.iter().map(place).collect()).collect();
    load.all_units += units.len() - load.units.len();
    (load.units, load.estimate.units) = units.into_iter().unzip();
}

/// Neighbours by name stay together, since they tend to share fixtures. The first piece goes by the file's name.
fn pieces(
    file: String,
    whole: UnitEstimate,
    tests: &[(&str, f64)],
    room: Time,
    most_units: usize,
) -> Vec<Vec<(String, UnitEstimate)>> {
    let sum: f64 = tests.iter().map(|test| test.1).sum();
    let part = |seconds: f64| {
        let of = |time| Ratio::from_f64(seconds / sum).of(time);
        UnitEstimate {
            time: of(whole.time).max(Time(1)),
            risk: of(whole.risk),
            longest: of(whole.longest).max(Time(1)),
            ..whole
        }
    };
    let limit = Time((room.0 / PIECES_A_JOB).max(whole.time.0 / MOST_PIECES));
    let (mut stretches, mut length) = (Vec::<Vec<(&str, f64)>>::new(), Time::ZERO);
    for &(test, seconds) in tests {
        length += part(seconds).time;
        // Two jobs might not number the cases alike.
        let is_sibling =
            |&(last, _): &(&str, f64)| numbered_case_of(last).is_some_and(|own| numbered_case_of(test) == Some(own));
        let fits = |stretch: &&mut Vec<_>| {
            (length <= limit || stretch.last().is_some_and(is_sibling)) && stretch.len() < most_units
        };
        match stretches.last_mut().filter(fits) {
            Some(stretch) => stretch.push((test, seconds)),
            None => (_, length) = (stretches.push(vec![(test, seconds)]), part(seconds).time),
        }
    }
    let by_test = |stretch: &Vec<(&str, f64)>| {
        stretch.iter().map(|&(test, seconds)| (test_unit(&file, test), part(seconds))).collect()
    };
    let first = vec![(file.clone(), part(stretches[0].iter().map(|test| test.1).sum()))];
    [first].into_iter().chain(stretches[1..].iter().map(by_test)).collect()
}
