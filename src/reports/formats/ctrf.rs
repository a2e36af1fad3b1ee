//! The Common Test Report Format.

use crate::reports::duration::{of_attempt, of_attempts};
use crate::reports::format::{Format, Syntax};
use crate::reports::json::{RawFields, RawJson};
use crate::reports::outline::KeptKeys;
use crate::reports::report::{Case, CaseBlock, CaseStatus, tell};

pub const FORMAT: Format = Format { name: "CTRF", syntax: Syntax::Json { keys: KEYS, read } };

const KEYS: KeptKeys = KeptKeys {
    branches: &["results", "tests", "retryAttempts"],
    leaves: &["name", "status", "duration", "filePath", "suite", "message", "trace", "flaky"],
};

fn read(root: &RawFields) -> Option<Vec<CaseBlock>> {
    let tests = root.get("results").fields().get("tests");
    tests.is_list().then(|| vec![CaseBlock { cases: tests.items().map(read_test).collect(), ..CaseBlock::default() }])
}

fn read_test(test: RawJson) -> Case {
    let test = test.fields();
    let suite = test.get("suite");
    let class =
        if suite.is_list() { suite.items().map(|part| part.text() + " ").collect() } else { suite.text().into() };
    let mut message = String::new();
    ["message", "trace"].iter().for_each(|key| tell(&mut message, &test.text(key)));
    Case {
        name: test.text("name").into(),
        class,
        file: test.text("filePath").into(),
        seconds: of_attempt(&test),
        retry_seconds: of_attempts(test.get("retryAttempts")),
        status: status(&test),
        nested: false,
        is_flaky: test.get("flaky").source_text() == "true",
        message,
    }
}

fn status(fields: &RawFields) -> CaseStatus {
    match &*fields.text("status") {
        "failed" => CaseStatus::Failed,
        "skipped" | "pending" | "todo" | "disabled" => CaseStatus::Skipped,
        _ => CaseStatus::Passed,
    }
}
