//! A bound for small plans: each set-up and start-up is paid at least once, however little work needs it.
//!
//! Design: Every set-up once.

use super::relaxation::Relaxation;
use crate::solve::quantity::{Cost, Millis, Rate, max, min};
use crate::solve::tables::SuiteOnClass;

/// For plans that have at least so many jobs.
pub fn paid_once(relaxed: &Relaxation, jobs: f64) -> Cost {
    let tables = relaxed.tables;
    let rate = |class: usize| tables.classes[class].rate;
    let mut setups = vec![Cost::ZERO; tables.problem.setups.len()];
    let (mut work, mut start) = (Cost::ZERO, Cost::MAX);
    for (suite, items) in tables.suites.iter().enumerate() {
        let least = |time: &dyn Fn(usize, &SuiteOnClass) -> Millis| {
            tables.pairs(suite).map(|(class, pair)| time(class, pair) * rate(class)).fold(Cost::MAX, min)
        };
        let best_rate = tables.pairs(suite).map(|(class, pair)| pair.pace * rate(class)).fold(Rate::MAX, min);
        let by_volume = best_rate * items.volume() + least(&|_, pair| pair.startup);
        work += max(by_volume, least(&|_, pair| pair.startup + pair.scale.value() * items.longest()));
        start = min(start, least(&|class, _| tables.classes[class].setup));
        for &setup in &tables.problem.suites[suite].setups {
            setups[setup] = max(setups[setup], least(&|class, _| tables.setup(setup, class).expected));
        }
    }
    work + setups.into_iter().sum::<Cost>() + start * jobs
}
