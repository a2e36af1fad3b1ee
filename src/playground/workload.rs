//! The units and timings of each suite, in place of a repository.

use crate::base::diagnostic::{Result, Source};
use crate::base::text::quoted;
use crate::config::Work;
use crate::config::read::items;
use crate::plan::{Found, Inputs, Note, Planner};
use crate::reports::timing_file;
use crate::select::file_of;

const STAND_INS: usize = 50;

/// A planner, with the units and timings that the timing files give its suites.
pub struct Playground {
    pub planner: Planner,
    pub inputs: Inputs,
}

impl Playground {
    pub fn new(mut planner: Planner, suites: &[Source]) -> Result<Self> {
        let (mut inputs, mut notes) = (Inputs::default(), Vec::new());
        for (_, work, _) in planner.selected() {
            let mut found = find(work, suites)?;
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

/// A suite takes the timing file of its name or, failing that, whatever its `files` match in any of them.
fn find(work: &Work, suites: &[Source]) -> Result<Found> {
    let mut found = Found { suite: work.name.value.clone(), ..Found::default() };
    let globs = work.unit_globs().filter(|_| work.has_test_files());
    let own = suites.iter().find(|timings| work.is_called(&timings.path));
    for timings in own.map_or(if globs.is_some() { suites } else { &[] }, std::slice::from_ref) {
        let (entries, before) = (timing_file::read(timings)?, found.units.len());
        if let Some(globs) = &globs {
            found.units.extend(entries.iter().map(|entry| file_of("", &entry.0)).filter(|path| globs.matches(path)));
        }
        if own.is_some() && found.units.is_empty() {
            found.units.extend(entries.into_iter().map(|entry| entry.0.into_owned()));
        }
        if found.units.len() > before {
            found.timings.push(timings.clone());
        }
    }
    // These take the place of the suite's own timing files, which must not be reported as missing.
    if !found.timings.is_empty() {
        found.timings.extend(items(&work.timings).iter().map(|path| Source::new(&path.0, "")));
    }
    Ok(found)
}
