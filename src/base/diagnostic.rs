//! Problems with users' input, each with its place and its remedy.

use crate::base::text::{printable, width_of};
use serde::{Deserialize, Serialize};
use std::fmt;
use tsify::Tsify;

/// A file's text, with the path to name in messages.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Source {
    pub path: String,
    pub text: String,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// The text without a byte-order mark.
    pub fn content(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }

    /// The place of a byte offset into `content`.
    pub fn place_of(&self, offset: usize) -> Place {
        let before = &self.content()[..self.content().floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Place::point(line, before[line_start..].chars().count() + 1)
    }
}

/// Lines and columns count from 1, and columns count characters. The end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Place {
    pub fn point(line: usize, column: usize) -> Self {
        let (line, column) = (line as u32, column as u32);
        Self { line, column, end_line: line, end_column: column + 1 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Diagnostic {
    pub message: String,
    /// The remedy.
    pub help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    indent: usize,
    width: usize,
}

const EXCERPT_WIDTH: usize = 100;

impl Diagnostic {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), ..Self::default() }
    }

    pub fn in_file(self, path: &str) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }

    /// The default `Place` is nowhere: it belongs to values that came from no file.
    pub fn at(self, source: &Source, place: Place) -> Self {
        if place.line == 0 {
            return self;
        }
        let excerpt = source.content().lines().nth(place.line as usize - 1).map(|line| Box::new(excerpt(line, place)));
        Self { place: Some(place), excerpt, ..self.in_file(&source.path) }
    }
}

fn excerpt(line: &str, place: Place) -> Excerpt {
    let column = place.column.saturating_sub(1) as usize;
    let skipped = column.saturating_sub(EXCERPT_WIDTH - 30);
    let text: String =
        line.chars().skip(skipped).take(EXCERPT_WIDTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let marked = if place.end_line == place.line { place.end_column.saturating_sub(place.column) as usize } else { 1 };
    let columns =
        |from: usize, length: usize| width_of(&printable(&text.chars().skip(from).take(length).collect::<String>()));
    Excerpt { indent: columns(0, column - skipped), width: columns(column - skipped, marked).max(1), text }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some(place)) => write!(f, "{}:{}:{}: ", printable(file), place.line, place.column)?,
            (Some(file), None) => write!(f, "{}: ", printable(file))?,
            (None, _) => {}
        }
        write!(f, "{}", printable(&self.message))?;
        if let Some(Excerpt { text, indent, width }) = self.excerpt.as_deref() {
            write!(f, "\n  | {}\n  | {}{}", printable(text.trim_end()), " ".repeat(*indent), "^".repeat(*width))?;
        }
        if self.help.is_empty() { Ok(()) } else { write!(f, "\n  {}", printable(&self.help)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// The work failed, or a gate said no.
    Failed,
    /// A config, a flag or a file is wrong.
    Input,
    /// The input is sound, but no plan meets a cap or a strict target.
    NoPlan,
    /// Git, GitHub, a command or the file system let us down.
    Environment,
    /// A fault in ci-planner.
    Internal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub diagnostics: Vec<Diagnostic>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn input(message: impl Into<String>, help: impl Into<String>) -> Self {
        Diagnostic::new(message, help).into()
    }

    pub fn no_plan(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { kind: ErrorKind::NoPlan, ..Self::input(message, help) }
    }

    pub fn failed(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failed, ..Self::input(message, help) }
    }

    /// A failure with several causes, a sentence each.
    pub fn failed_for(causes: impl IntoIterator<Item = String>) -> Self {
        Self {
            kind: ErrorKind::Failed,
            diagnostics: causes.into_iter().map(|cause| Diagnostic::new(cause, "")).collect(),
        }
    }

    pub fn environment(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Environment, ..Self::input(message, help) }
    }

    /// What went wrong first, without the remedy, to stand inside a sentence.
    pub fn headline(&self) -> &str {
        self.diagnostics.first().map_or("", |first| first.message.trim_end_matches('.'))
    }

    pub fn internal(message: impl Into<String>) -> Self {
        let help = "This is a fault in ci-planner. Please report it, with your config.";
        Self { kind: ErrorKind::Internal, ..Self::input(message, help) }
    }

    /// An input error if there is any diagnostic.
    pub fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { kind: ErrorKind::Input, diagnostics }) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { kind: ErrorKind::Input, diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
