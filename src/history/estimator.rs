//! From history, timing files and the config to what the planner is told.

use super::estimate::{LONGEST_MEASUREMENT, credible};
use super::estimate::{Origin, Pace, SetupEstimate, SuiteEstimate, Unit, UnitEstimate};
use super::foresight::Foresight;
use super::lookup::{Lookup, Times, fill_gaps, reshape};
use super::margin;
use super::neighbours::{KnownTime, fill_in};
use super::pace::Scales;
use super::series::typical;
use super::stamps::{differs, estimate_stamp, setup_stamp};
use super::store::Store;
use super::store::{History, group_key};
use crate::base::date::Day;
use crate::base::diagnostic::Source;
use crate::base::measure::{Ratio, Time};
use crate::base::text::quoted;
use crate::config::{Class, Margin, Setup, Work};

const GUESS_FOR_A_SETUP: Time = Time::seconds(30);
/// To send one suite's files on, or to get them.
const GUESS_FOR_A_TRANSFER: Time = Time::seconds(5);
/// After this many days a group's wall time is no longer a floor.
const FLOOR_DAYS: u32 = 30;
/// The doubt where units' times are mere shares of their groups', or come from another command.
const MORE_DOUBT: f64 = 2.0;
/// Past this margin, a suite without reports is told what would help.
const COSTLY_MARGIN: f64 = 0.4;
/// A unit that was skipped in this many runs in a row is planned as skipped, until it runs again.
const LASTING_SKIPS: u32 = 5;

pub struct Estimator<'a> {
    pub store: &'a Store,
    pub today: Option<Day>,
    pub margin: Margin,
    pub classes: &'a [Class],
}

impl<'a> Estimator<'a> {
    pub fn foresight(&self, work: &Work, fingerprint: &str) -> Foresight<'a> {
        Foresight::of(work, &self.store.histories(&work.name, self.today), fingerprint)
    }

    /// `units` is the whole suite, sorted by name (empty for a check). `files` are the suite's `timings` files that exist.
    pub fn suite(&self, work: &Work, fingerprint: &str, units: &[Unit], files: &[Source]) -> SuiteEstimate {
        let configured = work.estimate.as_ref().map(|estimate| estimate.reference(self.classes).max(Time(1)));
        let (mut own, stamp) = (self.store.histories(&work.name, self.today), estimate_stamp(work));
        let latest = own.first().copied();
        let at_least = own.iter().map(|history| history.at_least).fold(0.0, f64::max);
        own.retain(|history| !history.units.is_empty());
        let history = own.first().copied();
        let outdated = history.is_some_and(|history| history.is_outdated_by(fingerprint, &stamp));
        let only_shares = history.is_some_and(|history| !history.reported) && units.len() > 1;

        let (mut scales, mut warnings) = (Scales::new(work, self.classes, configured), Vec::new());
        let Times { found, mut excess, longest } =
            self.look_up(Lookup::new(work, units), &own, files, &scales, &mut warnings);
        let mut times = fill_in(units, &found, configured);
        let unknown = found.iter().all(Option::is_none);
        // The config is newer than the measurements, which then give only the units' proportions.
        let overruling = configured.filter(|_| outdated);
        if let Some(whole) = overruling {
            scale_to(whole, Origin::Configured, &mut times);
            excess.fill(0.0);
            own.clear();
        }
        let total: Time = times.iter().map(|time| time.0).sum();
        if unknown || overruling.is_some() {
            // Shares of an `estimate` add up to it, but for their rounding.
            scales = Scales::new(work, self.classes, Some(total));
        }
        let at_least = credible(at_least).times(times.len() as u64);
        if unknown && at_least > total {
            scale_to(at_least, Origin::CutOff, &mut times);
        }
        let usual = work.test_runner().map(|runner| runner.startup);
        let measured = own.first().filter(|history| usual.is_none() || !history.overheads.is_empty());
        let startup =
            measured.map_or(usual.unwrap_or_default(), |history| credible(history.startup / scales.of_home(history)));
        let foresight = self.foresight(work, fingerprint);
        let transfer =
            match GUESS_FOR_A_TRANSFER.times((work.producers.len() + usize::from(work.produces.is_some())) as u64) {
                Time::ZERO => Time::ZERO,
                guess => latest.and_then(|latest| typical(&latest.transfers)).map_or(guess, credible),
            };
        let pace = |scale: Ratio, cpus: u32| Pace {
            scale,
            startup: work.startup.unwrap_or(scale.of(startup)) + transfer,
            parallelism: foresight.parallelism(work, cpus),
        };
        let on_classes = scales.by_class(self.store, &own).into_iter().zip(self.classes);
        let paces: Vec<Pace> = on_classes.map(|(scale, class)| pace(scale, class.cpus)).collect();

        if let Some(latest) = latest.filter(|latest| !latest.skips.is_empty() && !outdated) {
            for (unit, time) in units.iter().zip(&mut times) {
                if latest.skips.get(&unit.name).is_some_and(|&runs| runs >= LASTING_SKIPS) {
                    *time = (Time(1), Origin::Recorded);
                }
            }
        }
        for group in latest.iter().flat_map(|latest| &latest.cut_off) {
            if !differs(&group.fingerprint, fingerprint) && !differs(&group.estimate_stamp, &stamp) {
                let class = self.classes.iter().position(|class| class.name == group.runner);
                group.raise(units, class.map_or(pace(Ratio::ONE, 1), |class| paces[class]), &mut times);
            }
        }

        let estimate = |(unit, &(time, origin)): (usize, &(Time, Origin))| {
            let unconfirmed = Time::from_seconds(excess[unit]).min(time);
            let risk = self.risk(origin).of(time) + self.risk(Origin::Guessed).of(unconfirmed);
            UnitEstimate { time, risk, longest: credible(longest[unit]).max(time), origin }
        };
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
        SuiteEstimate {
            units: times.iter().enumerate().map(estimate).collect(),
            paces,
            margin: self.margin_or(margin),
            age,
            unfinished: latest.is_some_and(|latest| latest.unfinished),
            settled: !outdated && latest.is_some_and(|latest| latest.fingerprint == fingerprint && !latest.unfinished),
            warnings,
        }
    }

    /// Each unit's time from the suite's `own` histories, else from its timing files, else from another variant.
    fn look_up(
        &self,
        mut lookup: Lookup,
        own: &[&History],
        files: &[Source],
        scales: &Scales,
        warnings: &mut Vec<String>,
    ) -> Times {
        let mut times = lookup.in_histories(own, scales, Origin::Recorded);
        let found: &mut [KnownTime] = &mut times.found;
        warnings.append(&mut lookup.warnings);
        let in_files = lookup.in_files(files, warnings);
        if own.first().is_some_and(|history| !history.reported) && found.len() > 1 {
            reshape(found, &in_files);
        }
        if found.iter().flatten().count() * 2 < found.len() {
            warnings.append(&mut lookup.warnings);
        }
        fill_gaps(found, &in_files);
        if own.is_empty() {
            fill_gaps(found, &lookup.in_histories(&self.siblings(lookup.work), scales, Origin::Variant).found);
        }
        found.iter_mut().flatten().for_each(|(seconds, _)| *seconds = seconds.min(LONGEST_MEASUREMENT.as_seconds()));
        times
    }

    /// The histories of the suite's other variants, and of the suite before it had variants.
    fn siblings(&self, work: &Work) -> Vec<&History> {
        let is_kin =
            |name: &str| name.strip_prefix(&work.family).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.store.all_histories().filter(|row| is_kin(row.0)).map(|row| row.1).collect()
    }

    pub fn setup(&self, name: &str, setup: &Setup) -> SetupEstimate {
        let (estimate, (mut measured, stamp)) = (setup.estimate.as_ref(), self.store.setup(name));
        let outdated = differs(stamp, &setup_stamp(setup));
        if outdated && estimate.is_some() {
            measured.clear();
        }
        let speed = |runner: &str| {
            self.classes.iter().find(|class| class.name == runner).map_or(Ratio::ONE, |class| class.speed)
        };
        let time = |samples: &[f64]| typical(samples).map(credible);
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
            longest: measured
                .iter()
                .flat_map(|row| row.1.iter())
                .map(|&seconds| credible(seconds))
                .max()
                .filter(|_| !outdated),
        }
    }

    /// A recorded wall time of exactly this group (same fingerprint, class, workers and set of units), if it still holds.
    pub fn floor(&self, work: &Work, fingerprint: &str, class: usize, workers: u32, units: &[&str]) -> Option<Time> {
        let history = *self.store.histories(&work.name, self.today).first()?;
        if history.groups.is_empty()
            || history.is_outdated_by(fingerprint, &estimate_stamp(work))
            || self.today.is_some_and(|today| today.days_since(history.day) > FLOOR_DAYS)
        {
            return None;
        }
        let walls = history.groups.get(&group_key(fingerprint, &self.classes.get(class)?.name, workers, units))?;
        typical(&walls.seconds).map(credible)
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
            (_, Origin::Renamed | Origin::CutOff | Origin::Configured) => Ratio::new(1, 10),
            (_, Origin::Variant | Origin::Neighbours | Origin::Guessed) => Ratio::new(1, 2),
        }
    }
}

/// Keeps the times' proportions.
fn scale_to(whole: Time, origin: Origin, times: &mut [(Time, Origin)]) {
    let factor = Ratio::new(whole.0, times.iter().map(|time| time.0).sum::<Time>().0);
    times.iter_mut().for_each(|time| *time = (factor.of(time.0), origin));
}
