//! The events of `go test -json`.

use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::text::quoted;
use crate::reports::duration::is_duration;
use crate::reports::format::{Format, Syntax};
use crate::reports::json::RawFields;
use crate::reports::report::{Case, CaseBlock, CaseStatus, WRITE_IT_AGAIN, tell};
use crate::reports::retries::mark_go_reruns;
use rustc_hash::FxHashMap;

pub const FORMAT: Format =
    Format { name: "`go test -json`", syntax: Syntax::Text { recognises: is_event_stream, read } };

/// An event names its action within this many bytes.
const HEAD: usize = 300;

fn head(line: &str) -> &str {
    &line[..line.floor_char_boundary(HEAD)]
}

/// Lines from the go command itself, such as downloads, may come first.
fn is_event_stream(text: &str) -> bool {
    let first = text.lines().find(|line| line.starts_with('{'));
    first.map(head).is_some_and(|head| head.contains("\"Action\":") || head.starts_with("{\"ImportPath\":"))
}

fn read(source: &Source) -> Result<Vec<CaseBlock>> {
    let mut blocks: Vec<CaseBlock> = Vec::new();
    let mut running: FxHashMap<String, usize> = FxHashMap::default();
    let cut_short = |what: String| {
        let end = source.place_of(source.content().trim_end().len());
        Err(Diagnostic::new(format!("the report is cut short{what}"), WRITE_IT_AGAIN).at(source, end).into())
    };
    let last = source.content().trim_end().lines().next_back().unwrap_or_default();
    if last.starts_with('{') && RawFields::parse(last).is_none() {
        return cut_short(String::new());
    }
    let events = source.content().lines().filter(|line| !head(line).contains("\"Action\":\"output\""));
    for event in events.filter_map(RawFields::parse) {
        let (package, test) = (event.text("Package"), event.text("Test"));
        if package.is_empty() {
            continue;
        }
        let index = *running.entry(package.to_string()).or_insert(blocks.len());
        if index == blocks.len() {
            blocks.push(CaseBlock { name: package.to_string(), ..CaseBlock::default() });
        }
        let status = match &*event.text("Action") {
            "pass" => CaseStatus::Passed,
            "fail" => CaseStatus::Failed,
            "skip" => CaseStatus::Skipped,
            _ => continue,
        };
        let (block, seconds) = (&mut blocks[index], event.get("Elapsed").number().filter(|&time| is_duration(time)));
        if test.is_empty() {
            (block.seconds, block.failed) = (seconds, status == CaseStatus::Failed);
            block.mark_subtests();
            running.remove(&*package);
        } else {
            block.cases.push(Case { name: test.into(), class: package.into(), seconds, status, ..Case::default() });
        }
    }
    match running.values().min() {
        Some(&unfinished) => cut_short(format!(": package {} has no result", quoted(&blocks[unfinished].name))),
        None => {
            read_messages(source, &mut blocks);
            mark_go_reruns(&mut blocks);
            Ok(blocks)
        }
    }
}

/// Output is most of a report, so it is read only if a test failed.
fn read_messages(source: &Source, blocks: &mut [CaseBlock]) {
    let failed = blocks.iter_mut().flat_map(|block| &mut block.cases).filter(|case| case.status == CaseStatus::Failed);
    let mut messages: FxHashMap<_, _> =
        failed.map(|case| ((case.class.clone(), case.name.clone()), &mut case.message)).collect();
    let has_failures = !messages.is_empty();
    for event in source.content().lines().take_while(|_| has_failures).filter_map(RawFields::parse) {
        let (key, output) = ((event.text("Package").into(), event.text("Test").into()), event.text("Output"));
        let is_frame = ["=== ", "--- "].iter().any(|mark| output.trim_start().starts_with(mark));
        messages.get_mut(&key).filter(|_| !is_frame).into_iter().for_each(|message| tell(message, &output));
    }
}
