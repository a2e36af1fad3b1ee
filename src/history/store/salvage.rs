//! What a plan can still use of a damaged store.

use super::timings::Timings;
use crate::base::diagnostic::Source;
use crate::base::order::Order;
use crate::reports::conflicts::first_side;
use crate::reports::json::RawJson;

/// The file, its suites, a suite and its units.
const DEEPEST_OBJECT: usize = 4;

/// The first side of any merge conflict, without each value that cannot be read. `None` if the rest is no store of
/// this version, or not even JSON.
pub fn salvage(source: &Source) -> Option<Timings> {
    let resolved = first_side(source);
    let root = RawJson::parse(resolved.as_ref().unwrap_or(source).content()).ok()?;
    Timings::read(&Source::new(&source.path, readable_part(root, "", 1))).ok()
}

/// Every key of the store is optional, so each value can be tried in a store that has nothing else. `path` opens the
/// objects around this one.
fn readable_part(object: RawJson, path: &str, depth: usize) -> String {
    let mut fields = object.fields().0;
    // A merge can leave a key twice.
    fields.order_by(|a, b| a.0.cmp(&b.0));
    fields.dedup_by(|a, b| a.0 == b.0);
    let mut kept = Vec::new();
    for (key, value) in fields {
        let key = serde_json::Value::from(key);
        let (path, ends) = (format!("{path}{{{key}:"), "}".repeat(depth));
        let is_readable = |value: &str| serde_json::from_str::<Timings>(&format!("{path}{value}{ends}")).is_ok();
        if is_readable(value.source_text()) {
            kept.push(format!("{key}:{}", value.source_text()));
        } else if value.is_object() && depth < DEEPEST_OBJECT && is_readable("{}") {
            kept.push(format!("{key}:{}", readable_part(value, &path, depth + 1)));
        }
    }
    format!("{{{}}}", kept.join(","))
}
