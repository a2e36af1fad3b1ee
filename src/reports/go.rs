//! The events of `go test -json`.

use super::duration::is_duration;
use super::json::Fields;
use super::{Block, Case, Format, Report, Status, WRITE_IT_AGAIN};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::text::quoted;
use rustc_hash::FxHashMap;

/// An event names its action within this many bytes.
const HEAD: usize = 300;

fn head(line: &str) -> &str {
    &line[..line.floor_char_boundary(HEAD)]
}

/// Lines from the go command itself, such as downloads, may come first.
pub fn is_event_stream(text: &str) -> bool {
    let first = text.lines().find(|line| line.starts_with('{'));
    first.map(head).is_some_and(|head| head.contains("\"Action\":") || head.starts_with("{\"ImportPath\":"))
}

pub fn read(source: &Source) -> Result<Report> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut running: FxHashMap<String, usize> = FxHashMap::default();
    let cut_short = |what: String| {
        let end = source.place_of(source.content().trim_end().len());
        Err(Diagnostic::new(format!("the report is cut short{what}"), WRITE_IT_AGAIN).at(source, end).into())
    };
    let last = source.content().trim_end().lines().next_back().unwrap_or_default();
    if last.starts_with('{') && Fields::parse(last).is_none() {
        return cut_short(String::new());
    }
    let events = source.content().lines().filter(|line| !head(line).contains("\"Action\":\"output\""));
    for event in events.filter_map(Fields::parse) {
        let (package, test) = (event.text("Package"), event.text("Test"));
        if package.is_empty() {
            continue;
        }
        let index = *running.entry(package.to_string()).or_insert(blocks.len());
        if index == blocks.len() {
            blocks.push(Block { name: package.to_string(), ..Block::default() });
        }
        let status = match &*event.text("Action") {
            "pass" => Status::Passed,
            "fail" => Status::Failed,
            "skip" => Status::Skipped,
            _ => continue,
        };
        let (block, seconds) = (&mut blocks[index], event.get("Elapsed").number().filter(|&time| is_duration(time)));
        if test.is_empty() {
            (block.seconds, block.failed) = (seconds, status == Status::Failed);
            mark_subtests(block);
            running.remove(&*package);
        } else {
            block.cases.push(Case { name: test.into(), class: package.into(), seconds, status, ..Case::default() });
        }
    }
    match running.values().min() {
        Some(&unfinished) => cut_short(format!(": package {} has no result", quoted(&blocks[unfinished].name))),
        None => Ok(Report::new(Format::Go, blocks)),
    }
}

/// `TestA/b` is a subtest where `TestA` stands beside it.
pub fn mark_subtests(block: &mut Block) {
    let is_go_test = |name: &str| ["Test", "Fuzz", "Benchmark"].iter().any(|kind| name.starts_with(kind));
    let parents = block.cases.iter().filter(|case| is_go_test(&case.name) && !case.name.contains('/'));
    let parents: FxHashMap<String, usize> = parents.map(|case| (case.name.clone(), 0)).collect();
    for case in &mut block.cases {
        case.nested = case.name.split_once('/').is_some_and(|(parent, _)| parents.contains_key(parent));
    }
}
