//! JUnit XML, in the dialects of the tools that write it.

use super::go::mark_subtests;
use super::xml::{Element, Tag, Tags};
use super::{Block, Case, Format, Report, Status};
use crate::base::diagnostic::Result;

/// A `testsuite` whose end is still to come.
struct OpenSuite {
    block: usize,
    depth: usize,
}

pub fn read(tags: &mut Tags) -> Result<Report> {
    let mut blocks = vec![Block::default()];
    let mut suites: Vec<OpenSuite> = Vec::new();
    let mut case: Option<(Case, usize)> = None;
    // Cypress names the file only on an empty root suite, ahead of that file's suites.
    let mut root_file = String::new();
    while let Some(tag) = tags.next()? {
        let parent = suites.last().map_or(0, |suite| suite.block);
        let Tag::Open(element) = tag else {
            blocks[parent].cases.extend(case.take_if(|case| case.1 > tags.depth).map(|case| case.0));
            suites.pop_if(|suite| suite.depth > tags.depth);
            continue;
        };
        match (element.name(), &mut case) {
            ("failure" | "error", Some((case, _))) => case.status = Status::Failed,
            ("skipped", Some((case, _))) => case.status = case.status.max(Status::Skipped),
            ("rerunFailure" | "rerunError" | "flakyFailure" | "flakyError", Some((case, _))) => {
                case.retry_seconds += tags.seconds(&element, "time").unwrap_or_default();
            }
            ("failure" | "error", None) => blocks[parent].failed = true,
            ("testcase", None) => case = Some((read_case(tags, &element), tags.depth)),
            ("testsuite", None) => {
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
                blocks.push(Block { name, file, seconds, ..Block::default() });
            }
            _ => {}
        }
    }
    blocks.retain(|block| *block != Block::default());
    blocks.iter_mut().for_each(mark_subtests);
    Ok(Report::new(Format::Junit, blocks))
}

fn read_case(tags: &mut Tags, element: &Element) -> Case {
    let status = match element.get("status").to_ascii_lowercase().as_str() {
        "fail" | "failed" | "error" => Status::Failed,
        "disabled" | "notrun" | "skipped" => Status::Skipped,
        _ => Status::Passed,
    };
    let (name, class, file) = (element.get("name"), element.get("classname"), file_of(element));
    Case { name, class, file, seconds: tags.seconds(element, "time"), status, ..Case::default() }
}

fn file_of(element: &Element) -> String {
    Some(element.get("file")).filter(|file| !file.is_empty()).unwrap_or_else(|| element.get("filepath"))
}
