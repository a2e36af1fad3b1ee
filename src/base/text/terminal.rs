//! A document as lines for a terminal or a log.

use super::document::{Document, Part, Table, Tone};
use super::width::{padded, width_of};
use super::words::printable;
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Terminal {
    pub colour: bool,
    /// In columns.
    pub width: usize,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { colour: false, width: 100 }
    }
}

impl Terminal {
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let code = match tone {
            _ if !self.colour || text.is_empty() => return printable(text).into_owned(),
            Tone::Plain => return printable(text).into_owned(),
            Tone::Strong => 1,
            Tone::Faint => 2,
            Tone::Good => 32,
            Tone::Warning => 33,
            Tone::Bad => 31,
            Tone::Series(index) => [36, 35, 32, 33, 34, 96, 95, 92][index % 8],
        };
        format!("\x1b[{code}m{}\x1b[0m", printable(text))
    }

    fn part(self, part: &Part) -> String {
        match part {
            Part::Heading(text) => self.paint(Tone::Strong, text),
            Part::Paragraph(tone, text) => self.wrapped(*tone, text, ""),
            Part::List(items) => lines(items.iter().map(|item| format!("- {}", self.wrapped(Tone::Plain, item, "  ")))),
            Part::Table(table) => self.table(table),
            Part::Link { label, url } => self.paint(Tone::Plain, &format!("{label}: {url}")),
            Part::Drawing(drawing) => lines(drawing.iter().map(|cells| {
                cells.iter().map(|(tone, text)| self.paint(*tone, text)).collect::<String>().trim_end().to_owned()
            })),
            Part::Folded(_, content) => content.terminal(self).trim_end().to_owned(),
        }
    }

    /// Breaks lines at spaces, but never inside a name.
    fn wrapped(self, tone: Tone, text: &str, indent: &str) -> String {
        let mut rows = vec![String::new()];
        let mut in_name = false;
        let at_break = |c: char| {
            in_name ^= c == '`';
            c == ' ' && !in_name
        };
        for word in text.split(at_break) {
            match rows.last_mut() {
                Some(row) if row.is_empty() => *row += word,
                Some(row) if indent.len() + width_of(row) + width_of(word) < self.width => *row += &format!(" {word}"),
                _ => rows.push(word.to_owned()),
            }
        }
        rows.iter().map(|row| self.paint(tone, row)).collect::<Vec<_>>().join(&format!("\n{indent}"))
    }

    fn table(self, table: &Table) -> String {
        let titles: Vec<String> = table.columns.iter().map(|(title, _)| title.clone()).collect();
        let plain = |cells: &Vec<String>| cells.iter().map(|cell| unquoted(cell)).collect::<Vec<_>>();
        let rows: Vec<Vec<String>> = [&titles].into_iter().chain(&table.rows).map(plain).collect();
        let widest = |column: usize| rows.iter().filter_map(|cells| cells.get(column)).map(|cell| width_of(cell)).max();
        let widths: Vec<usize> = (0..titles.len()).map(|column| widest(column).unwrap_or(0)).collect();
        lines(rows.iter().enumerate().map(|(index, cells)| {
            let columns = cells.iter().zip(&widths).zip(&table.columns);
            let cells = columns.map(|((cell, &width), &(_, align))| padded(cell, width, align));
            let tone = if index == 0 { Tone::Faint } else { Tone::Plain };
            self.paint(tone, cells.collect::<Vec<_>>().join("  ").trim_end())
        }))
    }
}

/// A cell that is one name needs no marks around it.
fn unquoted(cell: &str) -> String {
    let name = cell.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|name| !name.contains('`'));
    printable(name.unwrap_or(cell)).into_owned()
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

impl Document {
    pub fn terminal(&self, terminal: Terminal) -> String {
        lines(self.parts.iter().map(|part| terminal.part(part) + "\n"))
    }
}
