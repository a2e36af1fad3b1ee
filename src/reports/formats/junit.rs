//! JUnit XML, in the dialects of the tools that write it.

use crate::base::diagnostic::Result;
use crate::reports::format::{Format, Syntax};
use crate::reports::report::{Case, CaseBlock, CaseStatus, tell};
use crate::reports::retries::{mark_gotestsum_reruns, mark_gradle_retries};
use crate::reports::xml::{Element, Tag, Tags};

pub const FORMAT: Format =
    Format { name: "JUnit XML", syntax: Syntax::Xml { roots: &["testsuites", "testsuite"], read } };

/// Gradle names itself nowhere, but no other tool starts its root element like this.
const GRADLE_ATTRIBUTES: [&str; 6] = ["name", "tests", "skipped", "failures", "errors", "timestamp"];

/// A `testsuite` whose end is still to come.
struct OpenSuite {
    block: usize,
    depth: usize,
}

fn read(tags: &mut Tags) -> Result<Vec<CaseBlock>> {
    let mut blocks = vec![CaseBlock::default()];
    let mut suites: Vec<OpenSuite> = Vec::new();
    let mut case: Option<(Case, usize)> = None;
    let mut is_todo = false;
    // Cypress names the file only on an empty root suite, ahead of that file's suites.
    let mut root_file = String::new();
    let mut mark_retries: Option<fn(&mut CaseBlock)> = None;
    while let Some(tag) = tags.next()? {
        let parent = suites.last().map_or(0, |suite| suite.block);
        let Tag::Open(element) = tag else {
            blocks[parent].cases.extend(case.take_if(|case| case.1 > tags.depth).map(|case| case.0));
            suites.pop_if(|suite| suite.depth > tags.depth);
            continue;
        };
        match (element.name(), &mut case) {
            ("failure" | "error" | "skipped", Some((case, _))) => {
                case.status = status_after(case.status, &element, &mut is_todo);
                if element.name() != "skipped" {
                    read_message(&mut case.message, tags, &element);
                }
            }
            ("property", None) if element.get("name") == "go.version" => mark_retries = Some(mark_gotestsum_reruns),
            ("rerunFailure" | "rerunError" | "flakyFailure" | "flakyError", Some((case, _))) => {
                case.retry_seconds += tags.seconds(&element, "time").unwrap_or_default();
                if element.name().starts_with("flaky") && !std::mem::replace(&mut case.is_flaky, true) {
                    read_message(&mut case.message, tags, &element);
                }
            }
            ("failure" | "error", None) => {
                blocks[parent].failed = true;
                read_message(&mut blocks[parent].message, tags, &element);
            }
            ("testcase", None) => (case, is_todo) = (Some((read_case(tags, &element), tags.depth)), false),
            ("testsuite", None) => {
                if tags.depth == 1 && element.starts_with(&GRADLE_ATTRIBUTES) {
                    mark_retries = Some(mark_gradle_retries);
                }
                let (name, mut file, seconds) =
                    (element.get("name"), file_of(&element), tags.seconds(&element, "time"));
                if name == "Root Suite" || name.is_empty() {
                    root_file.clone_from(&file);
                } else if file.is_empty() {
                    file.clone_from(if parent == 0 { &root_file } else { &blocks[parent].file });
                }
                let around = &mut blocks[parent].seconds;
                *around = around.zip(seconds).map(|(around, inside)| (around - inside).max(0.0));
                suites.push(OpenSuite { block: blocks.len(), depth: tags.depth });
                blocks.push(CaseBlock { name, file, seconds, ..CaseBlock::default() });
            }
            _ => {}
        }
    }
    blocks.retain(|block| *block != CaseBlock::default());
    blocks.iter_mut().for_each(CaseBlock::mark_subtests);
    mark_retries.inspect(|&mark| blocks.iter_mut().for_each(mark));
    Ok(blocks)
}

/// Some tools repeat the `message` in the text, and others put only a stack there.
fn read_message(message: &mut String, tags: &Tags, element: &Element) {
    let (headline, text) = (element.get("message"), tags.text());
    if !text.lines().take(3).any(|line| line.contains(headline.lines().next().unwrap_or_default())) {
        tell(message, &headline);
    }
    tell(message, &text);
}

/// A case's status after one more `failure`, `error` or `skipped` element in it.
fn status_after(status: CaseStatus, element: &Element, is_todo: &mut bool) -> CaseStatus {
    let kind = element.get("type");
    let said = match element.name() {
        "skipped" if kind == "pytest.xfail" => CaseStatus::ExpectedFailure,
        "skipped" => CaseStatus::Skipped,
        // PHPUnit 9 writes a test without assertions as an error, and passes it.
        _ if kind.ends_with("RiskyTestError") => CaseStatus::Passed,
        // Node runs a todo, and writes its failure after the mark.
        _ if *is_todo => CaseStatus::ExpectedFailure,
        _ => CaseStatus::Failed,
    };
    *is_todo |= said == CaseStatus::Skipped && kind == "todo";
    status.max(said)
}

fn read_case(tags: &mut Tags, element: &Element) -> Case {
    let status = match element.get("status").to_ascii_lowercase().as_str() {
        "fail" | "failed" | "error" => CaseStatus::Failed,
        "disabled" | "notrun" | "skipped" => CaseStatus::Skipped,
        _ => CaseStatus::Passed,
    };
    let (name, class, file) = (element.get("name"), element.get("classname"), file_of(element));
    Case { name, class, file, seconds: tags.seconds(element, "time"), status, ..Case::default() }
}

fn file_of(element: &Element) -> String {
    Some(element.get("file")).filter(|file| !file.is_empty()).unwrap_or_else(|| element.get("filepath"))
}
