//! Short ways to write a problem. Times are seconds and prices are cents a minute.

use ci_planner::base::measure::{Money, Ratio, Time};
use ci_planner::solve::*;

pub const CENT: Money = Money(10_000_000);

/// Billed by the minute.
pub fn class(cents: u64, setup: u64) -> Class {
    Class { price: CENT.times(cents), billing: Time::MINUTE, setup: Time::seconds(setup), ..Class::default() }
}

pub fn fit(workers: u32, speed: u64) -> Option<Fit> {
    Some(Fit { workers, scale: Ratio::new(1, speed), startup: Time::ZERO })
}

/// With no `fits`, it has one worker at speed 1 on every class.
pub fn suite(seconds: &[u64]) -> Suite {
    let items = seconds.iter().map(|&time| Item { time: Time::seconds(time), risk: Time::ZERO, units: 1 });
    Suite { items: items.collect(), ..Suite::default() }
}

pub fn cap(classes: &[usize], jobs: u32) -> Cap {
    Cap { classes: classes.to_vec(), jobs }
}

pub fn problem(target: Option<u64>, classes: Vec<Class>, mut suites: Vec<Suite>) -> Problem {
    for suite in suites.iter_mut().filter(|suite| suite.fits.is_empty()) {
        suite.fits = vec![fit(1, 1); classes.len()];
    }
    Problem {
        row_caps: vec![Cap { classes: (0..classes.len()).collect(), jobs: 256 }],
        lanes: vec![Lane::default()],
        target: target.map(Time::seconds),
        classes,
        suites,
        ..Problem::default()
    }
}
