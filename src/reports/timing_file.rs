//! The timing files of pytest-split, knapsack, parallel_tests and cypress-split.

use super::duration::is_duration;
use super::json::RawJson;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::text::quoted;
use std::borrow::Cow;

const FORMATS: &str = "Use a timing file of pytest-split, knapsack, parallel_tests or cypress-split, as it wrote it.";

/// A name and its seconds.
pub type NamedTime<'a> = (Cow<'a, str>, f64);

/// A blank file has no entries.
pub fn read(source: &Source) -> Result<Vec<NamedTime<'_>>> {
    let text = source.content().trim_start();
    let opens_list = |rest: &str| rest.trim_start().starts_with(['[', ']', '{']);
    if text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list) {
        return from_json(source, RawJson::of(source, FORMATS)?);
    }
    let entries: Vec<NamedTime> = text.split(['\n', '\r']).filter_map(runtime_log_line).collect();
    if entries.is_empty() && !text.is_empty() {
        return Err(Diagnostic::new("no timings were found in this file", FORMATS).in_file(&source.path).into());
    }
    Ok(entries)
}

fn from_json<'a>(source: &Source, root: RawJson<'a>) -> Result<Vec<NamedTime<'a>>> {
    let entry = |name: Cow<'a, str>, value: RawJson, per_second: f64| match value.number() {
        Some(number) if is_duration(number / per_second) && !name.is_empty() => Ok((name, number / per_second)),
        _ => Err(value.mistake(source, format!("{} has no duration", quoted(&name)), FORMATS).into()),
    };
    if root.is_list() {
        // What pytest-split wrote before version 0.2.
        let pair = |mut pair: Vec<RawJson<'a>>| {
            pair.resize(2, RawJson::default());
            entry(pair[0].text(), pair[1], 1.0)
        };
        return root.items().map(|item| pair(item.items().collect())).collect();
    }
    let fields = root.fields();
    match fields.get("durations") {
        specs if specs.is_list() => {
            specs.items().map(RawJson::fields).map(|spec| entry(spec.text("spec"), spec.get("duration"), 1e3)).collect()
        }
        _ => fields.0.into_iter().map(|(name, value)| entry(name, value, 1.0)).collect(),
    }
}

/// `spec/a_spec.rb:12.5`. The test runner's own output lands in the same file, and is passed over.
fn runtime_log_line(line: &str) -> Option<NamedTime<'_>> {
    let (name, seconds) = line.trim().rsplit_once(':')?;
    let is_path = name.contains(['/', '\\', '.']) && !name.contains(": ") && !name.starts_with(['#', '<', '"', '{']);
    let seconds = seconds.trim().parse().ok().filter(|&seconds| is_duration(seconds) && is_path)?;
    Some((Cow::Borrowed(name.trim_end()), seconds))
}
