//! Finds a suite's units in its histories and timing files.

use super::estimate::{Origin, Unit};
use super::imported::import;
use super::neighbours::KnownTime;
use super::pace::Scales;
use super::series::typical;
use super::store::{History, WHOLE, going_on, names_in};
use crate::base::diagnostic::Source;
use crate::base::text::{count, listed, quoted};
use crate::config::Work;
use crate::reports::conflicts::first_side;
use crate::reports::timing_file::TimingFile;

/// A latest sample this far above its unit's estimate may be the start of a lasting change.
const SUSPICIOUS: f64 = 2.0;

/// What one source has for each unit.
pub struct Times {
    pub found: Vec<KnownTime>,
    /// Seconds by which a unit's latest sample was far above its estimate.
    pub excess: Vec<f64>,
    /// The most seconds that its samples allow.
    pub longest: Vec<f64>,
}

pub struct Lookup<'a> {
    pub work: &'a Work,
    units: &'a [Unit],
    names: Vec<&'a str>,
    pub warnings: Vec<String>,
}

impl<'a> Lookup<'a> {
    pub fn new(work: &'a Work, units: &'a [Unit]) -> Self {
        let names = if units.is_empty() { vec![WHOLE] } else { units.iter().map(|unit| unit.name.as_str()).collect() };
        Self { work, units, names, warnings: Vec::new() }
    }

    /// The freshest history leads. `None` where no history knows the unit.
    pub fn in_histories(&mut self, histories: &[&History], scales: &Scales, origin: Origin) -> Times {
        let zeros = vec![0.0; self.names.len()];
        let mut times = Times { found: vec![None; self.names.len()], excess: zeros.clone(), longest: zeros };
        for history in histories {
            if times.found.iter().all(Option::is_some) {
                break;
            }
            let (rows, level, home) = (&history.units, history.level(), scales.of_home(history));
            let factor = |runner: &str| level / if runner.is_empty() { home } else { scales.of_runner(runner) };
            let most = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
            let slowest_run = (most(&history.levels) / level).max(1.0);
            let estimate = |row: usize| typical(&rows[row].seconds).unwrap_or_default() * factor(&rows[row].runner);
            let (found, owners) = self.matched(&names_in(&history.units), &estimate, origin, "The timing store");
            for (row, unit) in owners.iter().enumerate().filter_map(|(row, unit)| Some((&rows[row], (*unit)?))) {
                let latest = row.seconds.last().map_or(0.0, |seconds| seconds * factor(&row.runner));
                if times.found[unit].is_none() {
                    times.longest[unit] += most(&row.seconds) * factor(&row.runner) * slowest_run;
                }
                let known = found[unit].filter(|known| times.found[unit].is_none() && latest > SUSPICIOUS * known.0);
                known.inspect(|known| times.excess[unit] = latest - known.0);
            }
            fill_gaps(&mut times.found, &found);
        }
        times
    }

    /// Whatever cannot be read is left out, with a sentence in `damage`.
    pub fn in_files(&mut self, files: &[Source], damage: &mut Vec<String>) -> Vec<KnownTime> {
        let (resolved, mut entries): (Vec<Option<Source>>, _) = (files.iter().map(first_side).collect(), Vec::new());
        for (file, resolved) in files.iter().zip(&resolved) {
            if resolved.is_some() {
                damage.push(format!("{} has a merge conflict. The plan uses its first side.", quoted(&file.path)));
            }
            match TimingFile::read(resolved.as_ref().unwrap_or(file)) {
                Ok(read) => {
                    entries.extend(read.entries);
                    damage.extend(read.warning);
                }
                Err(error) => damage.push(going_on(&error, "without it")),
            }
        }
        if self.units.is_empty() && !entries.is_empty() {
            return vec![Some((entries.iter().map(|entry| entry.1).sum(), Origin::TimingFile))];
        }
        let names: Vec<&str> = entries.iter().map(|entry| &*entry.0).collect();
        let paths = listed(files.iter().map(|file| &file.path), 3);
        self.matched(&names, &|entry| entries[entry].1, Origin::TimingFile, &paths).0
    }

    /// What the entries give each unit, and the unit of each entry.
    fn matched(
        &mut self,
        entries: &[&str],
        seconds: &dyn Fn(usize) -> f64,
        origin: Origin,
        source: &str,
    ) -> (Vec<KnownTime>, Vec<Option<usize>>) {
        if entries.is_empty() {
            return (vec![None; self.names.len()], Vec::new());
        }
        let directory = self.work.execution.directory();
        let imported = import(&self.names, directory, entries);
        let mut found: Vec<KnownTime> =
            imported.sums(self.names.len(), seconds).iter().map(|sum| Some(((*sum)?, origin))).collect();
        let renamed = |(index, unit): (usize, &'a Unit)| Some((index, unit.renamed_from.as_deref()?));
        let (places, former): (Vec<usize>, Vec<&str>) = self.units.iter().enumerate().filter_map(renamed).unzip();
        if !former.is_empty() {
            for (&place, sum) in places.iter().zip(import(&former, directory, entries).sums(former.len(), seconds)) {
                found[place] = found[place].or(sum.map(|sum| (sum, origin.max(Origin::Renamed))));
            }
        }
        let (suite, matched) = (quoted(&self.work.name), found.iter().flatten().count());
        let stranger = imported.owners.iter().position(Option::is_none).filter(|_| origin != Origin::Variant);
        if let Some((stranger, unit)) =
            stranger.zip(found.iter().position(Option::is_none)).filter(|_| matched * 2 < self.units.len())
        {
            let (all, theirs, ours) =
                (count(self.units.len(), "unit"), quoted(entries[stranger]), quoted(self.names[unit]));
            self.warnings.push(format!(
                "{source} has times for {matched} of the {all} of {suite}. It has names like {theirs}, and the suite like {ours}."
            ));
        }
        if !imported.ambiguous.is_empty() && origin == Origin::TimingFile {
            let names = listed(&imported.ambiguous, 3);
            self.warnings.push(format!("In {source}, {names} could mean several units of {suite}, and went unused."));
        }
        (found, imported.owners)
    }
}

pub fn fill_gaps(found: &mut [KnownTime], others: &[KnownTime]) {
    found.iter_mut().zip(others).for_each(|(found, other)| *found = found.or(*other));
}

/// Shares of wall times have the right total, and a timing file has the right proportions.
pub fn reshape(shares: &mut [KnownTime], proportions: &[KnownTime]) {
    let both = shares.iter().zip(proportions).filter_map(|(share, own)| Some(((*share)?.0, (*own)?.0)));
    let (total, own_total) = both.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    for (share, own) in shares.iter_mut().zip(proportions).filter(|_| own_total > 0.0) {
        if let (Some(share), Some(own)) = (share, own) {
            share.0 = own.0 * total / own_total;
        }
    }
}
