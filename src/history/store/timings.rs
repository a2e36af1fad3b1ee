//! One stored file.

use super::by_name::ByName;
use super::history::History;
use super::layout::to_text;
use super::values::{Series, both_in_order, in_order};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::reports::json::{RawJson, offset_of};
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

const REMEDY: &str =
    "Restore the file from git, or delete it and record again. After a merge conflict, take either side.";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Timings {
    /// Zero in a file that has none.
    version: u32,
    /// The latest runs that came as receipts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(in crate::history) runs: Vec<String>,
    /// By runner, the CPUs that its jobs had.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub(in crate::history) cpus: ByName<Series>,
    /// Seconds, by set-up and runner.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "both_in_order")]
    pub(in crate::history) setups: ByName<ByName<Series>>,
    /// By set-up, the command and `estimate` under which it was measured.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub(in crate::history) setup_stamps: ByName<String>,
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub(in crate::history) suites: ByName<History>,
}

impl Timings {
    /// The whole file, or an error at its first fault. A blank file is an empty store.
    pub fn read(source: &Source) -> Result<Self> {
        if source.content().trim().is_empty() {
            return Ok(Self { version: VERSION, ..Self::default() });
        }
        let error = match serde_json::from_str::<Self>(source.content()) {
            Ok(timings) if timings.version == VERSION => return Ok(timings),
            other => other.err(),
        };
        let version = RawJson::of(source, REMEDY)?.fields().get("version");
        let diagnostic = match (version.number(), error) {
            (Some(number), _) if number > f64::from(VERSION) => {
                let message = format!("this ci-planner reads timing store version {VERSION}, not {number}");
                version.mistake(source, message, "Use a newer ci-planner.")
            }
            (Some(number), Some(error)) if number == f64::from(VERSION) => {
                let said = error.to_string();
                let why = said.rsplit_once(" at line ").map_or(&*said, |(why, _)| why).replace("f64", "a number");
                Diagnostic::new(format!("the timing store is damaged ({why})"), REMEDY)
                    .at(source, source.place_of(offset_of(&error, source.content())))
            }
            _ => {
                let help =
                    "Only `ci-planner record` writes this file. Name another tool's file in a suite's `timings`.";
                RawJson::default().mistake(source, "this is not a timing store: it has no `version`", help)
            }
        };
        Err(diagnostic.into())
    }

    pub fn write(&self) -> String {
        to_text(self)
    }
}
