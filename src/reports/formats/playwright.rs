//! Playwright's JSON report.

use crate::reports::duration::of_attempts;
use crate::reports::format::{Format, Syntax};
use crate::reports::json::{RawFields, RawJson};
use crate::reports::outline::KeptKeys;
use crate::reports::report::{Case, CaseBlock, CaseStatus, tell};

pub const FORMAT: Format = Format { name: "Playwright's JSON", syntax: Syntax::Json { keys: KEYS, read } };

const KEYS: KeptKeys = KeptKeys {
    branches: &["suites", "specs", "tests", "results", "error"],
    leaves: &["config", "title", "status", "duration", "message", "stack"],
};

fn read(root: &RawFields) -> Option<Vec<CaseBlock>> {
    (root.get("suites").is_list() && root.get("config").is_present()).then(|| {
        let mut cases = Vec::new();
        read_suites(root.get("suites"), &mut Vec::new(), &mut cases);
        vec![CaseBlock { cases, ..CaseBlock::default() }]
    })
}

/// `titles` leads to these suites, and starts with their file. A case is one spec in one project.
fn read_suites(suites: RawJson, titles: &mut Vec<String>, cases: &mut Vec<Case>) {
    for suite in suites.items().map(RawJson::fields) {
        titles.push(suite.text("title").into());
        for spec in suite.get("specs").items().map(RawJson::fields) {
            let name = [&titles[1..], &[spec.text("title").into()]].concat().join(" › ");
            cases.extend(spec.get("tests").items().map(RawJson::fields).map(|test| Case {
                name: name.clone(),
                // A spec's own `file` is where it was declared, which may be a helper.
                file: titles[0].clone(),
                seconds: Some(of_attempts(test.get("results"))),
                status: status(&test),
                is_flaky: test.text("status") == "flaky",
                message: first_error(&test),
                ..Case::default()
            }));
        }
        read_suites(suite.get("suites"), titles, cases);
        titles.pop();
    }
}

fn first_error(test: &RawFields) -> String {
    let mut message = String::new();
    if let Some(error) =
        test.get("results").items().map(|result| result.fields().get("error")).find(|error| error.is_object())
    {
        let error = error.fields();
        tell(&mut message, &error.text(if error.get("stack").is_present() { "stack" } else { "message" }));
    }
    message
}

fn status(fields: &RawFields) -> CaseStatus {
    match &*fields.text("status") {
        "unexpected" => CaseStatus::Failed,
        "skipped" => CaseStatus::Skipped,
        _ => CaseStatus::Passed,
    }
}
