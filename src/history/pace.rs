//! How fast a suite runs on each class: as configured, as measured, or as the class's `speed` suggests.

use super::series::median;
use super::store::{History, Store};
use crate::base::measure::{Ratio, Time};
use crate::config::read::{entries, find};
use crate::config::{Class, Work};

/// The other suites that are asked how two runners compare.
const MOST_WITNESSES: usize = 25;

/// Scales turn times at speed 1 into times on a class.
pub struct Scales<'a> {
    work: &'a Work,
    classes: &'a [Class],
    /// By class, from the config alone.
    configured: Vec<Ratio>,
}

impl<'a> Scales<'a> {
    /// `whole` is the time at speed 1 to which a by-runner `estimate` relates.
    pub fn new(work: &'a Work, classes: &'a [Class], whole: Option<Time>) -> Self {
        let scale = |class: &Class| {
            let speed = find(entries(&work.speed), &class.name).map_or(class.speed, |speed| speed.value.0);
            let here = work.estimate.as_ref().and_then(|estimate| estimate.on(&class.name));
            here.zip(whole).map_or(speed.inverse(), |(here, whole)| Ratio::new(here.0.max(1), whole.0))
        };
        Self { work, classes, configured: classes.iter().map(scale).collect() }
    }

    /// The configured scale. A runner that this plan cannot use is taken to have speed 1.
    pub fn of_runner(&self, runner: &str) -> f64 {
        self.classes.iter().position(|class| class.name == runner).map_or(1.0, |class| self.configured[class].as_f64())
    }

    /// The scale of a history's home, from the measured class that the config knows best.
    pub fn of_home(&self, history: &History) -> f64 {
        let rank = |class: &&Class| (self.is_pinned(class), class.name == history.home);
        let measured = self.classes.iter().filter(|class| history.scale(&class.name).is_some());
        let anchor = measured.max_by_key(rank).map_or(history.home.as_str(), |class| &class.name);
        self.of_runner(anchor) / history.scale(anchor).unwrap_or(1.0)
    }

    fn is_pinned(&self, class: &Class) -> bool {
        find(entries(&self.work.speed), &class.name).is_some()
    }

    /// `histories` are the suite's own, freshest first.
    pub fn by_class(&self, store: &Store, histories: &[&History]) -> Vec<Ratio> {
        let measured = |class: &Class| {
            let own = histories.iter().find_map(|history| Some(history.scale(&class.name)? * self.of_home(history)));
            own.or_else(|| self.borrowed(store, histories.first()?, class)).filter(|_| !self.is_pinned(class))
        };
        let unchanged = |scale: f64, configured: Ratio| (scale / configured.as_f64() - 1.0).abs() < 1e-9;
        let scale = |(class, &configured): (&Class, &Ratio)| {
            measured(class)
                .filter(|&scale| !unchanged(scale, configured))
                .map_or(configured, |scale| Ratio::from_f64(scale.max(1e-3)))
        };
        self.classes.iter().zip(&self.configured).map(scale).collect()
    }

    /// Where nothing is said or known of this suite on a class, what other suites showed of it.
    fn borrowed(&self, store: &Store, history: &History, class: &Class) -> Option<f64> {
        let estimated = self.work.estimate.as_ref().is_some_and(|estimate| estimate.on(&class.name).is_some());
        let has_own_times = || history.units.iter().any(|unit| unit.1.runner == class.name);
        if class.configured.speed.is_some() || estimated || has_own_times() {
            return None;
        }
        // A check's time also shows how many CPUs it could use.
        let witnesses = store.all_histories().map(|row| row.1).filter(|other| other.units.len() > 1);
        let ratios = witnesses.filter_map(|other| Some(other.scale(&class.name)? / other.scale(&history.home)?));
        let ratios: Vec<f64> = ratios.take(MOST_WITNESSES).collect();
        (!ratios.is_empty()).then(|| median(&ratios) * self.of_home(history))
    }
}
