//! The JSON report of Jest, which Vitest writes too.

use crate::reports::duration::{from_milliseconds, of_attempt};
use crate::reports::format::{Format, Syntax};
use crate::reports::json::{RawFields, RawJson};
use crate::reports::outline::KeptKeys;
use crate::reports::report::{Case, CaseBlock, CaseStatus};

pub const FORMAT: Format = Format { name: "Jest's or Vitest's JSON", syntax: Syntax::Json { keys: KEYS, read } };

const KEYS: KeptKeys = KeptKeys {
    branches: &["testResults", "assertionResults"],
    leaves: &["name", "fullName", "status", "duration", "startTime", "endTime"],
};

fn read(root: &RawFields) -> Option<Vec<CaseBlock>> {
    let files = root.get("testResults");
    files.is_list().then(|| files.items().map(read_file).collect())
}

/// Vitest leaves imports and environments out of each file's times, and only this shows them.
pub fn wall(root: &RawFields) -> Option<f64> {
    let ends = root.get("testResults").items().filter_map(|file| file.fields().get("endTime").number());
    from_milliseconds(ends.reduce(f64::max).zip(root.get("startTime").number()).map(|(end, start)| end - start))
}

fn read_file(file: RawJson) -> CaseBlock {
    let file = file.fields();
    let case = |test: RawFields| Case {
        name: test.text("fullName").into(),
        seconds: of_attempt(&test),
        status: status(&test),
        ..Case::default()
    };
    let span = file.get("endTime").number().zip(file.get("startTime").number());
    CaseBlock {
        name: String::new(),
        file: file.text("name").into(),
        seconds: from_milliseconds(span.map(|(end, start)| end - start)),
        failed: status(&file) == CaseStatus::Failed,
        cases: file.get("assertionResults").items().map(RawJson::fields).map(case).collect(),
    }
}

fn status(fields: &RawFields) -> CaseStatus {
    match &*fields.text("status") {
        "failed" => CaseStatus::Failed,
        "skipped" | "pending" | "todo" | "disabled" => CaseStatus::Skipped,
        _ => CaseStatus::Passed,
    }
}
