//! Finds a report's format by its content.

use super::format::{Format, Syntax};
use super::formats::{FORMATS, jest};
use super::json::{RawFields, RawJson};
use super::outline::{KeptKeys, outline};
use super::report::{CaseBlock, Report, WRITE_IT_AGAIN};
use super::xml::{Tag, Tags};
use crate::base::diagnostic::{Diagnostic, Result, Source};

pub fn read(source: &Source) -> Result<Report> {
    let unknown = || {
        let names: Vec<&str> = FORMATS.iter().map(|format| format.name).collect();
        let diagnostic = match source.content().trim() {
            "" => Diagnostic::new("the report is empty", WRITE_IT_AGAIN),
            _ => Diagnostic::new("this is not a test report", format!("Reports can be: {}.", names.join(", "))),
        };
        diagnostic.in_file(&source.path).into()
    };
    read_if_report(source)?.ok_or_else(unknown)
}

/// `None` for a file of another kind.
pub fn read_if_report(source: &Source) -> Result<Option<Report>> {
    let text = source.content().trim_start();
    if text.starts_with('<') {
        return read_xml(source);
    }
    for format in FORMATS {
        if let Syntax::Text { recognises, read } = format.syntax
            && recognises(text)
        {
            return Ok(Some(report(format, read(source)?)));
        }
    }
    if text.starts_with('{') { read_json(source) } else { Ok(None) }
}

fn report(format: &Format, blocks: Vec<CaseBlock>) -> Report {
    Report { format: format.name, blocks, wall: None, warnings: Vec::new() }
}

fn read_xml(source: &Source) -> Result<Option<Report>> {
    let Some(Tag::Open(root)) = Tags::new(source).next()? else { return Ok(None) };
    for format in FORMATS {
        if let Syntax::Xml { roots, read } = format.syntax
            && roots.contains(&root.name())
        {
            let mut tags = Tags::new(source);
            let blocks = read(&mut tags)?;
            let wall = root.get("time").parse().ok().filter(|seconds: &f64| seconds.is_finite());
            return Ok(Some(Report { wall, warnings: tags.warning().into_iter().collect(), ..report(format, blocks) }));
        }
    }
    Ok(None)
}

/// One pass keeps the keys of every format, so that a large file is not gone over once for each.
fn read_json(source: &Source) -> Result<Option<Report>> {
    let (text, mut branches, mut leaves) = (source.content().trim_start(), Vec::new(), Vec::new());
    for format in FORMATS {
        if let Syntax::Json { keys, .. } = format.syntax {
            branches.extend(keys.branches);
            leaves.extend(keys.leaves);
        }
    }
    let kept = match outline(text, KeptKeys { branches: &branches, leaves: &leaves }) {
        Ok(kept) => kept,
        Err(error) if error.is_syntax() && RawJson::parse(text).is_ok() => {
            let message = "the JSON is nested past the limit of 127 levels";
            return Err(Diagnostic::new(message, "Flatten the `describe` blocks.").in_file(&source.path).into());
        }
        Err(_) => return RawJson::of(source, WRITE_IT_AGAIN).map(|_| None).map_err(Into::into),
    };
    let root = RawFields::parse(&kept).unwrap_or_default();
    Ok(FORMATS.iter().find_map(|format| match format.syntax {
        Syntax::Json { read, .. } => Some(Report { wall: jest::wall(&root), ..report(format, read(&root)?) }),
        _ => None,
    }))
}
