//! What the playground decides: examples' workloads, dropped files and the baseline.
//!
//! A browser has no repository, so *sheets* stand in for one. A sheet is a timing file whose path is a suite's name.

mod baseline;
mod sheets;
#[cfg(test)]
mod tests;
mod versus;

pub use baseline::{Baseline, Sharding};
pub use sheets::{Sheet, generated, read_dropped, starter_config};
pub use versus::{Stop, Versus};

use crate::base::diagnostic::{Result, Source};
use crate::base::text::quoted;
use crate::config::Work;
use crate::config::read::items;
use crate::plan::{Found, Inputs, Note, Planner};
use crate::reports::timing_file;
use crate::select::file_of;

const STAND_INS: usize = 50;

/// A planner, with the units and timings that the sheets give its suites.
pub struct Playground {
    pub planner: Planner,
    pub inputs: Inputs,
}

impl Playground {
    pub fn new(mut planner: Planner, sheets: &[Source]) -> Result<Self> {
        let (mut inputs, mut notes) = (Inputs::default(), Vec::new());
        for (_, work, _) in planner.selected() {
            let mut found = find(work, sheets)?;
            if found.units.is_empty() && !work.is_check() {
                found.units = (1..=STAND_INS).map(|number| format!("stand-in {number}")).collect();
                notes.push(Note::warning(format!(
                    "No timings here have the name of suite {} or match its `files`, so {STAND_INS} equal units stand in.",
                    quoted(&work.name)
                )));
            }
            inputs.found.push(found);
        }
        planner.situation.notes.extend(notes);
        Ok(Self { planner, inputs })
    }
}

/// A suite takes the sheet of its name or, failing that, whatever its `files` match in any sheet.
fn find(work: &Work, sheets: &[Source]) -> Result<Found> {
    let mut found = Found { suite: work.name.value.clone(), ..Found::default() };
    let own = sheets.iter().find(|sheet| work.is_called(&sheet.path));
    for sheet in own.map_or(if work.files.is_some() { sheets } else { &[] }, std::slice::from_ref) {
        let (entries, before) = (timing_file::read(sheet)?, found.units.len());
        if let Some(globs) = &work.files {
            found.units.extend(entries.iter().map(|entry| file_of("", &entry.0)).filter(|file| globs.matches(file)));
        }
        if own.is_some() && found.units.is_empty() {
            found.units.extend(entries.into_iter().map(|entry| entry.0.into_owned()));
        }
        if found.units.len() > before {
            found.timings.push(sheet.clone());
        }
    }
    // The sheets take the place of the suite's own timing files, which must not be reported as missing.
    if !found.timings.is_empty() {
        found.timings.extend(items(&work.timings).iter().map(|path| Source::new(&path.0, "")));
    }
    Ok(found)
}
