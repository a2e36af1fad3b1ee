//! The JSON reports of Jest, Vitest and Playwright, and CTRF.

use super::duration::from_milliseconds;
use super::json::{Fields, Json};
use super::{Block, Case, Format, Report, Status};

/// Only the keys that `outline` keeps are there.
pub fn read(root: &Fields) -> Option<Report> {
    let (files, suites, tests) =
        (root.get("testResults"), root.get("suites"), root.get("results").fields().get("tests"));
    if files.is_list() {
        Some(Report::new(Format::Jest, files.items().map(jest_file).collect()))
    } else if suites.is_list() && root.get("config").is_present() {
        let mut cases = Vec::new();
        playwright_suites(suites, &mut Vec::new(), &mut cases);
        Some(Report::new(Format::Playwright, vec![Block { cases, ..Block::default() }]))
    } else if tests.is_list() {
        Some(Report::new(
            Format::Ctrf,
            vec![Block { cases: tests.items().map(ctrf_test).collect(), ..Block::default() }],
        ))
    } else {
        None
    }
}

fn status(fields: &Fields) -> Status {
    match &*fields.text("status") {
        "failed" | "unexpected" => Status::Failed,
        "skipped" | "pending" | "todo" | "disabled" => Status::Skipped,
        _ => Status::Passed,
    }
}

fn duration(fields: &Fields) -> Option<f64> {
    from_milliseconds(fields.get("duration").number())
}

fn all_attempts(attempts: Json) -> f64 {
    attempts.items().filter_map(|attempt| duration(&attempt.fields())).sum()
}

fn jest_file(file: Json) -> Block {
    let file = file.fields();
    let case = |test: Fields| Case {
        name: test.text("fullName").into(),
        seconds: duration(&test),
        status: status(&test),
        ..Case::default()
    };
    let span = file.get("endTime").number().zip(file.get("startTime").number());
    Block {
        name: String::new(),
        file: file.text("name").into(),
        seconds: from_milliseconds(span.map(|(end, start)| end - start)),
        failed: status(&file) == Status::Failed,
        cases: file.get("assertionResults").items().map(Json::fields).map(case).collect(),
    }
}

/// `titles` leads to these suites, and starts with their file. A case is one spec in one project.
fn playwright_suites(suites: Json, titles: &mut Vec<String>, cases: &mut Vec<Case>) {
    for suite in suites.items().map(Json::fields) {
        titles.push(suite.text("title").into());
        for spec in suite.get("specs").items().map(Json::fields) {
            let name = [&titles[1..], &[spec.text("title").into()]].concat().join(" › ");
            cases.extend(spec.get("tests").items().map(Json::fields).map(|test| Case {
                name: name.clone(),
                // A spec's own `file` is where it was declared, which may be a helper.
                file: titles[0].clone(),
                seconds: Some(all_attempts(test.get("results"))),
                status: status(&test),
                ..Case::default()
            }));
        }
        playwright_suites(suite.get("suites"), titles, cases);
        titles.pop();
    }
}

fn ctrf_test(test: Json) -> Case {
    let test = test.fields();
    let suite = test.get("suite");
    let class =
        if suite.is_list() { suite.items().map(|part| part.text() + " ").collect() } else { suite.text().into() };
    Case {
        name: test.text("name").into(),
        class,
        file: test.text("filePath").into(),
        seconds: duration(&test),
        retry_seconds: all_attempts(test.get("retryAttempts")),
        status: status(&test),
        nested: false,
    }
}
