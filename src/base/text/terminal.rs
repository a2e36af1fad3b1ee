//! A document as lines for a terminal or a log.

use super::document::{Align, Block, Document, Table, Tone};
use super::printable;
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

    fn block(self, block: &Block) -> String {
        match block {
            Block::Heading(text) => self.paint(Tone::Strong, text),
            Block::Paragraph(tone, text) => self.wrapped(*tone, text, ""),
            Block::List(items) => {
                lines(items.iter().map(|item| format!("- {}", self.wrapped(Tone::Plain, item, "  "))))
            }
            Block::Table(table) => self.table(table),
            Block::Link { label, url } => self.paint(Tone::Plain, &format!("{label}: {url}")),
            Block::Drawing(drawing) => lines(drawing.iter().map(|cells| {
                cells.iter().map(|(tone, text)| self.paint(*tone, text)).collect::<String>().trim_end().to_owned()
            })),
            Block::Folded(_, content) => content.terminal(self).trim_end().to_owned(),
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
                Some(row) if indent.len() + width(row) + width(word) < self.width => *row += &format!(" {word}"),
                _ => rows.push(word.to_owned()),
            }
        }
        rows.iter().map(|row| self.paint(tone, row)).collect::<Vec<_>>().join(&format!("\n{indent}"))
    }

    fn table(self, table: &Table) -> String {
        let titles: Vec<String> = table.columns.iter().map(|(title, _)| title.clone()).collect();
        let plain = |cells: &Vec<String>| cells.iter().map(|cell| unquoted(cell)).collect::<Vec<_>>();
        let rows: Vec<Vec<String>> = [&titles].into_iter().chain(&table.rows).map(plain).collect();
        let widest = |column: usize| rows.iter().filter_map(|cells| cells.get(column)).map(|cell| width(cell)).max();
        let widths: Vec<usize> = (0..titles.len()).map(|column| widest(column).unwrap_or(0)).collect();
        lines(rows.iter().enumerate().map(|(index, cells)| {
            let padded =
                cells.iter().zip(&widths).zip(&table.columns).map(|((cell, &width), (_, align))| match align {
                    Align::Left => format!("{cell:width$}"),
                    Align::Right => format!("{cell:>width$}"),
                });
            let tone = if index == 0 { Tone::Faint } else { Tone::Plain };
            self.paint(tone, padded.collect::<Vec<_>>().join("  ").trim_end())
        }))
    }
}

/// A cell that is one name needs no marks around it.
fn unquoted(cell: &str) -> String {
    let name = cell.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|name| !name.contains('`'));
    printable(name.unwrap_or(cell)).into_owned()
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

impl Document {
    pub fn terminal(&self, terminal: Terminal) -> String {
        lines(self.blocks.iter().map(|block| terminal.block(block) + "\n"))
    }
}
