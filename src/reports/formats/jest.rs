//! The JSON report of Jest, which Vitest writes too.

use crate::reports::duration::{from_milliseconds, of_attempt};
use crate::reports::format::{Format, Syntax};
use crate::reports::json::{RawFields, RawJson};
use crate::reports::outline::KeptKeys;
use crate::reports::report::{Case, CaseBlock, CaseStatus, tell};

pub const FORMAT: Format = Format { name: "Jest's or Vitest's JSON", syntax: Syntax::Json { keys: KEYS, read } };

const KEYS: KeptKeys = KeptKeys {
    branches: &["testResults", "assertionResults"],
    leaves: &[
        "name",
        "fullName",
        "status",
        "duration",
        "startTime",
        "endTime",
        "message",
        "failureMessages",
        "invocations",
    ],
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
        // Jest counts its tries, and Vitest keeps the messages of those that failed.
        is_flaky: test.get("invocations").number() > Some(1.0) || test.get("failureMessages").items().next().is_some(),
        message: message(test.get("failureMessages").items()),
        ..Case::default()
    };
    let span = file.get("endTime").number().zip(file.get("startTime").number());
    CaseBlock {
        name: String::new(),
        file: file.text("name").into(),
        seconds: from_milliseconds(span.map(|(end, start)| end - start)),
        failed: status(&file) == CaseStatus::Failed,
        message: message([file.get("message")].into_iter()),
        cases: file.get("assertionResults").items().map(RawJson::fields).map(case).collect(),
    }
}

fn message<'a>(texts: impl Iterator<Item = RawJson<'a>>) -> String {
    let mut message = String::new();
    texts.for_each(|text| tell(&mut message, &text.text()));
    message
}

fn status(fields: &RawFields) -> CaseStatus {
    match &*fields.text("status") {
        "failed" => CaseStatus::Failed,
        "skipped" | "pending" | "todo" | "disabled" => CaseStatus::Skipped,
        _ => CaseStatus::Passed,
    }
}
