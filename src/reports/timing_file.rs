//! The timing files of pytest-split, knapsack, parallel_tests and cypress-split.

use super::duration::is_duration;
use super::json::RawJson;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::text::{listed, quoted};
use std::borrow::Cow;

const FORMATS: &str = "Use a timing file of pytest-split, knapsack, parallel_tests or cypress-split, as it wrote it.";

/// A name and its seconds.
pub type NamedTime<'a> = (Cow<'a, str>, f64);

#[derive(Default)]
pub struct TimingFile<'a> {
    pub entries: Vec<NamedTime<'a>>,
    /// A sentence about the entries that were left out, because they have no duration.
    pub warning: Option<String>,
}

/// Only the entries that have a duration.
pub fn read(source: &Source) -> Result<Vec<NamedTime<'_>>> {
    Ok(TimingFile::read(source)?.entries)
}

impl<'a> TimingFile<'a> {
    /// A blank file has no entries. One with nothing but bad entries is an error.
    pub fn read(source: &'a Source) -> Result<Self> {
        let text = source.content().trim_start();
        let opens_list = |rest: &str| rest.trim_start().starts_with(['[', ']', '{']);
        if text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list) {
            return Self::from_json(source, RawJson::of(source, FORMATS)?);
        }
        let entries: Vec<NamedTime> = text.split(['\n', '\r']).filter_map(runtime_log_line).collect();
        if entries.is_empty() && !text.is_empty() {
            return Err(Diagnostic::new("no timings were found in this file", FORMATS).in_file(&source.path).into());
        }
        Ok(Self { entries, warning: None })
    }

    fn from_json(source: &Source, root: RawJson<'a>) -> Result<Self> {
        let (mut entries, mut bad) = (Vec::new(), Vec::new());
        let mut add = |name: Cow<'a, str>, value: RawJson<'a>, per_second: f64| match value.number() {
            Some(number) if is_duration(number / per_second) && !name.is_empty() => {
                entries.push((name, number / per_second));
            }
            _ => bad.push((name, value)),
        };
        let fields = root.fields();
        if root.is_list() {
            // What pytest-split wrote before version 0.2.
            for mut pair in root.items().map(RawJson::items) {
                add(pair.next().unwrap_or_default().text(), pair.next().unwrap_or_default(), 1.0);
            }
        } else if fields.get("durations").is_list() {
            let specs = fields.get("durations").items().map(RawJson::fields);
            specs.for_each(|spec| add(spec.text("spec"), spec.get("duration"), 1e3));
        } else {
            fields.0.into_iter().for_each(|(name, value)| add(name, value, 1.0));
        }
        if let Some((name, value)) = bad.first().filter(|_| entries.is_empty()) {
            return Err(value.mistake(source, format!("{} has no duration", quoted(name)), FORMATS).into());
        }
        let warning = (!bad.is_empty()).then(|| {
            let (path, names) = (quoted(&source.path), listed(bad.iter().map(|(name, _)| name), 3));
            format!("In {path}, left out {names} for want of a duration. The rest of the file is used.")
        });
        Ok(Self { entries, warning })
    }
}

/// `spec/a_spec.rb:12.5`. The test runner's own output lands in the same file, and is passed over.
fn runtime_log_line(line: &str) -> Option<NamedTime<'_>> {
    let (name, seconds) = line.trim().rsplit_once(':')?;
    let is_path = name.contains(['/', '\\', '.']) && !name.contains(": ") && !name.starts_with(['#', '<', '"', '{']);
    let seconds = seconds.trim().parse().ok().filter(|&seconds| is_duration(seconds) && is_path)?;
    Some((Cow::Borrowed(name.trim_end()), seconds))
}
