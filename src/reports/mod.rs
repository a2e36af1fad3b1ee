//! Readers for test reports and other tools' timing files.

mod duration;
mod go;
mod javascript;
pub mod json;
mod junit;
mod outline;
pub mod timing_file;
mod trx;
mod xml;

use crate::base::diagnostic::{Diagnostic, Result, Source};
use json::{Fields, Json};

const FORMATS: &str =
    "Reports can be JUnit XML, TRX, `go test -json`, CTRF, or the JSON of Jest, Vitest or Playwright.";
const WRITE_IT_AGAIN: &str = "The test command may have been stopped while writing it. Run the tests again.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Junit,
    Trx,
    Go,
    /// Vitest writes it too.
    Jest,
    Playwright,
    Ctrf,
}

/// What ran and for how long, without any logs.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub format: Format,
    pub blocks: Vec<Block>,
    /// Sentences about values that had to be left out.
    pub warnings: Vec<String>,
}

/// Cases that a report holds together: a file, a class, a package or the whole run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub name: String,
    pub file: String,
    /// With hooks and imports, and without any blocks inside it.
    pub seconds: Option<f64>,
    /// It can fail with no failing case, as when it does not compile.
    pub failed: bool,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub name: String,
    pub class: String,
    pub file: String,
    pub seconds: Option<f64>,
    /// Other attempts, where `seconds` leaves them out.
    pub retry_seconds: f64,
    pub status: Status,
    /// A Go subtest, whose time is part of its parent's.
    pub nested: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed,
    Skipped,
    Failed,
}

impl Report {
    fn new(format: Format, blocks: Vec<Block>) -> Self {
        Self { format, blocks, warnings: Vec::new() }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.blocks.iter().flat_map(|block| &block.cases)
    }
}

/// The format is known by the content.
pub fn read(source: &Source) -> Result<Report> {
    let (message, help) = match source.content().trim() {
        "" => ("the report is empty", WRITE_IT_AGAIN),
        _ => ("this is not a test report", FORMATS),
    };
    read_if_report(source)?.ok_or_else(|| Diagnostic::new(message, help).in_file(&source.path).into())
}

/// `None` for a file of another kind.
pub fn read_if_report(source: &Source) -> Result<Option<Report>> {
    let text = source.content().trim_start();
    if text.starts_with('<') {
        return xml::read(source);
    }
    if go::is_event_stream(text) {
        return go::read(source).map(Some);
    }
    match text.starts_with('{').then(|| outline::outline(text)) {
        Some(Ok(kept)) => Ok(javascript::read(&Fields::parse(&kept).unwrap_or_default())),
        Some(Err(error)) if error.is_syntax() && Json::parse(text).is_ok() => {
            let message = "the JSON is nested past the limit of 127 levels";
            Err(Diagnostic::new(message, "Flatten the `describe` blocks.").in_file(&source.path).into())
        }
        Some(Err(_)) => Json::of(source, WRITE_IT_AGAIN).map(|_| None).map_err(Into::into),
        None => Ok(None),
    }
}
