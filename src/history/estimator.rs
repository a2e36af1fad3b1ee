//! From history, timing files and the config to what the planner is told.

use super::lookup::{Lookup, Times, fill_gaps, reshape};
use super::neighbours::fill_in;
use super::pace::Scales;
use super::series::typical;
use super::store::{History, group_key};
use super::{Origin, Pace, SetupEstimate, Store, SuiteEstimate, Unit, UnitEstimate, margin};
use crate::base::date::Day;
use crate::base::diagnostic::{Result, Source};
use crate::base::measure::{Ratio, Time};
use crate::base::text::quoted;
use crate::config::{Class, Margin, Setup, Work};

const GUESS_FOR_A_SETUP: Time = Time::seconds(30);
/// After this many days a group's wall time is no longer a floor.
const FLOOR_DAYS: u32 = 30;
/// The doubt where units' times are mere shares of their groups', or come from another command.
const MORE_DOUBT: f64 = 2.0;
/// Past this margin, a suite without reports is told what would help.
const COSTLY_MARGIN: f64 = 0.4;

pub struct Estimator<'a> {
    pub store: &'a Store,
    pub today: Option<Day>,
    pub margin: Margin,
    pub classes: &'a [Class],
}

impl Estimator<'_> {
    /// `units` is the whole suite, sorted by name (empty for a check). `files` are the suite's `timings` files that exist.
    pub fn suite(&self, work: &Work, fingerprint: &str, units: &[Unit], files: &[Source]) -> Result<SuiteEstimate> {
        let configured = work.estimate.as_ref().map(|estimate| estimate.reference(self.classes).max(Time(1)));
        let scales = Scales::new(work, self.classes, configured);
        let mut own = self.store.histories(&work.name);
        let at_least = own.iter().map(|history| history.at_least).fold(0.0, f64::max);
        own.retain(|history| !history.units.is_empty());
        let history = own.first().copied();

        let mut lookup = Lookup::new(work, units);
        let Times { mut found, excess } = lookup.in_histories(&own, &scales, Origin::Recorded);
        let mut warnings = std::mem::take(&mut lookup.warnings);
        let in_files = lookup.in_files(files)?;
        let only_shares = history.is_some_and(|history| !history.reported) && units.len() > 1;
        if only_shares {
            reshape(&mut found, &in_files);
        }
        if found.iter().flatten().count() * 2 < found.len() {
            warnings.append(&mut lookup.warnings);
        }
        fill_gaps(&mut found, &in_files);
        if history.is_none() {
            fill_gaps(&mut found, &lookup.in_histories(&self.siblings(work), &scales, Origin::Variant).found);
        }

        let mut times = fill_in(units, &found, configured);
        let unknown = found.iter().all(Option::is_none);
        // Shares of an `estimate` add up to it, unless there are more units than milliseconds.
        let scales =
            if unknown { Scales::new(work, self.classes, Some(times.iter().map(|time| time.0).sum())) } else { scales };
        if unknown {
            let total: Time = times.iter().map(|time| time.0).sum();
            let factor = Ratio::new(Time::from_seconds(at_least).times(times.len() as u64).max(total).0, total.0);
            times.iter_mut().for_each(|time| time.0 = factor.of(time.0));
        }
        let estimate = |(&(time, origin), &excess): (&(Time, Origin), &f64)| {
            let unconfirmed = Time::from_seconds(excess).min(time);
            UnitEstimate { time, risk: self.risk(origin).of(time) + self.risk(Origin::Guessed).of(unconfirmed), origin }
        };
        let startup =
            history.map_or(Time::ZERO, |history| Time::from_seconds(history.startup / scales.of_home(history)));
        let pace = |scale: Ratio| Pace { scale, startup: work.startup.unwrap_or(scale.of(startup)) };
        let age = history.and_then(|history| Some(self.today?.days_since(history.day)));
        let margin = match history {
            Some(history) if history.fingerprint.is_empty() || history.fingerprint == fingerprint => {
                margin::automatic(&history.misses, if only_shares { MORE_DOUBT } else { 1.0 }, age)
            }
            Some(history) => margin::automatic(&history.misses, 1.0, age).max(margin::automatic(&[], MORE_DOUBT, age)),
            None => margin::automatic(&[], 1.0, None),
        };
        if only_shares && files.is_empty() && margin > COSTLY_MARGIN {
            warnings.push(format!(
                "Only its groups' wall times are known of suite {}, and they are hard to predict. Give it `reports` that name its units.",
                quoted(&work.name)
            ));
        }
        Ok(SuiteEstimate {
            units: times.iter().zip(&excess).map(estimate).collect(),
            paces: scales.by_class(self.store, &own).into_iter().map(pace).collect(),
            margin: self.margin_or(margin),
            age,
            warnings,
        })
    }

    /// The histories of the suite's other variants, and of the suite before it had variants.
    fn siblings(&self, work: &Work) -> Vec<&History> {
        let is_kin =
            |name: &str| name.strip_prefix(&work.family).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.store.all_histories().filter(|row| is_kin(row.0)).map(|row| row.1).collect()
    }

    pub fn setup(&self, name: &str, setup: &Setup) -> SetupEstimate {
        let (estimate, measured) = (setup.estimate.as_ref(), self.store.setup(name));
        let speed = |runner: &str| {
            self.classes.iter().find(|class| class.name == runner).map_or(Ratio::ONE, |class| class.speed)
        };
        let time = |samples: &[f64]| typical(samples).map(Time::from_seconds);
        let slowest = measured.iter().filter_map(|(runner, samples)| Some(speed(runner).of(time(samples)?))).max();
        let (reference, origin) = match (slowest, estimate) {
            (Some(slowest), _) => (slowest, Origin::Recorded),
            (None, Some(estimate)) => (estimate.reference(self.classes), Origin::Configured),
            (None, None) => (GUESS_FOR_A_SETUP, Origin::Guessed),
        };
        let on = |class: &Class| {
            let recorded = measured.iter().find(|row| *row.0 == class.name).and_then(|row| time(row.1));
            recorded.or_else(|| estimate?.on(&class.name)).unwrap_or(class.speed.inverse().of(reference))
        };
        // Each sample against the estimate that the earlier ones gave.
        let misses = |samples: &[f64]| -> Vec<f64> {
            (1..samples.len()).filter_map(|next| Some(samples[next] / typical(&samples[..next])? - 1.0)).collect()
        };
        let best_known = measured.iter().max_by_key(|row| row.1.len()).map(|row| misses(row.1)).unwrap_or_default();
        SetupEstimate {
            times: self.classes.iter().map(on).collect(),
            margin: self.margin_or(margin::automatic(&best_known, 1.0, None) + self.risk(origin).as_f64()),
            origin,
        }
    }

    /// A recorded wall time of exactly this group (same fingerprint, class, workers and set of units), if it still holds.
    pub fn floor(&self, suite: &str, fingerprint: &str, class: usize, workers: u32, units: &[&str]) -> Option<Time> {
        let history = *self.store.histories(suite).first()?;
        if history.groups.is_empty() || self.today.is_some_and(|today| today.days_since(history.day) > FLOOR_DAYS) {
            return None;
        }
        let walls = history.groups.get(&group_key(fingerprint, &self.classes.get(class)?.name, workers, units))?;
        typical(&walls.seconds).map(Time::from_seconds)
    }

    fn margin_or(&self, automatic: f64) -> Ratio {
        match self.margin {
            Margin::Fixed(margin) => margin,
            Margin::Auto => Ratio::from_f64(automatic),
        }
    }

    /// The share that a cautious estimate adds for where a time came from.
    fn risk(&self, origin: Origin) -> Ratio {
        match (self.margin, origin) {
            (Margin::Fixed(_), _) | (_, Origin::Recorded | Origin::TimingFile) => Ratio::ZERO,
            (_, Origin::Renamed | Origin::Configured) => Ratio::new(1, 10),
            (_, Origin::Variant | Origin::Neighbours | Origin::Guessed) => Ratio::new(1, 2),
        }
    }
}
