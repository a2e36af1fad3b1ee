//! Learning which tests are flaky, which are slow, and which have become slower.

use crate::base::date::Day;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::history::series::push;
use crate::history::store::{ByName, History, SHORTEST, Series, Slowdown, slot};
use crate::job::incident::Fate;
use crate::job::receipt::GroupResult;
use crate::runners::split_test;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// A test is no longer called flaky after this many runs without a flake.
pub const FLAKE_RUNS: u32 = 200;
const MOST_FLAKES: usize = 100;
/// The store keeps no longer list of samples.
const MOST_TIMES: usize = 50;
const MOST_SLOW: usize = 10;
/// A unit has become slower once it takes this many times as long, and this many seconds more.
const SLOWER: (f64, f64) = (1.3, 1.0);
const SLOWER_DAYS: u32 = 30;

fn is_slower(was: f64, now: f64) -> bool {
    now >= was * SLOWER.0 && now >= was + SLOWER.1
}

fn keep_highest<T, K: Ord>(values: &mut ByName<T>, most: usize, rank: impl Fn(&T) -> K) {
    let mut ranked: Vec<(String, T)> = values.drain(..).collect();
    ranked.order_by_key(|entry| Reverse(rank(&entry.1)));
    values.extend(ranked.into_iter().take(most));
}

impl History {
    /// `groups` have passed, and are new. `before` has what their units took until this run.
    pub(super) fn learn_health(&mut self, groups: &[&GroupResult], before: &[(&str, f64)], day: Day) {
        let mut health = self.health.take().unwrap_or_default();
        health.runs = health.runs.saturating_add(1);
        let flaky =
            groups.iter().flat_map(|group| group.with_fate(Fate::Flaky).chain(group.with_fate(Fate::Quarantined)));
        for incident in flaky {
            let flake = slot(&mut health.flakes, &incident.name());
            if flake.at.last() != Some(&health.runs) {
                push(&mut flake.at, health.runs, MOST_TIMES);
                push(&mut flake.wasted.0, incident.wasted.as_seconds().max(SHORTEST), MOST_TIMES);
                flake.last = day;
            }
        }
        for flake in health.flakes.values_mut() {
            flake.at.retain(|&run| run.saturating_add(FLAKE_RUNS) > health.runs);
        }
        health.flakes.retain(|_, flake| !flake.at.is_empty());
        keep_highest(&mut health.flakes, MOST_FLAKES, |flake| (flake.at.len(), flake.at.last().copied()));

        let timed = groups.iter().flat_map(|group| &group.units).filter(|unit| unit.seconds.is_some());
        let timed: FxHashSet<&str> = timed.map(|unit| unit.name.as_str()).collect();
        health
            .slowest
            .retain(|test, _| !timed.contains(split_test(test).0) && self.units.contains_key(split_test(test).0));
        let slow = groups.iter().flat_map(|group| &group.slowest);
        health.slowest.extend(slow.map(|(test, time)| (test.clone(), Series(vec![time.as_seconds().max(SHORTEST)]))));
        keep_highest(&mut health.slowest, MOST_SLOW, |seconds| seconds.last().copied().map(Time::from_seconds));

        for &(unit, was) in
            before.iter().filter(|&&(unit, was)| self.seconds(unit).is_some_and(|now| is_slower(was, now)))
        {
            health.slower.entry(unit.to_owned()).or_insert(Slowdown { was, day });
        }
        health.slower.retain(|unit, slowdown| {
            day.days_since(slowdown.day) <= SLOWER_DAYS
                && self.seconds(unit).is_some_and(|now| is_slower(slowdown.was, now))
        });

        let mut outcomes = ByName::<(u32, u32)>::default();
        for watched in groups.iter().flat_map(|group| &group.quarantine) {
            let (passed, failed) = slot(&mut outcomes, &watched.entry);
            (*passed, *failed) = (*passed + watched.passed, *failed + watched.failed);
        }
        let streak = |entry: &String, (passed, failed): (u32, u32)| {
            let before = health.streaks.get(entry).copied().unwrap_or(0);
            if failed > 0 { 0 } else { before.saturating_add(passed.min(1)) }
        };
        health.streaks = outcomes.iter().map(|(entry, &outcome)| (entry.clone(), streak(entry, outcome))).collect();
        self.health = Some(health);
    }
}
