//! A page as plain data, written once and shown in a terminal or as Markdown.
//!
//! All text is literal, except that `backticks` mark a name.

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Heading(String),
    Paragraph(Tone, String),
    List(Vec<String>),
    Table(Table),
    Link { label: String, url: String },
    Drawing(Vec<Vec<Stroke>>),
    Folded(String, Document),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Warning,
    Bad,
    /// The nth of several things to tell apart.
    Series(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A stretch of a drawing's line, in one tone.
pub type Stroke = (Tone, String);

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) columns: Vec<(String, Align)>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: &[(&str, Align)]) -> Self {
        Self { columns: columns.iter().map(|&(title, align)| (title.to_owned(), align)).collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: Vec<String>) {
        self.rows.push(cells);
    }
}

impl Document {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.toned(Tone::Plain, text);
    }

    pub fn toned(&mut self, tone: Tone, text: impl Into<String>) {
        self.parts.push(Part::Paragraph(tone, text.into()));
    }

    /// An empty list adds nothing.
    pub fn list(&mut self, items: Vec<String>) {
        if !items.is_empty() {
            self.parts.push(Part::List(items));
        }
    }

    /// A table without rows adds nothing.
    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.parts.push(Part::Table(table));
        }
    }

    pub fn link(&mut self, label: impl Into<String>, url: impl Into<String>) {
        self.parts.push(Part::Link { label: label.into(), url: url.into() });
    }

    /// Lines in a fixed-width font, never wrapped.
    pub fn drawing(&mut self, lines: Vec<Vec<Stroke>>) {
        self.parts.push(Part::Drawing(lines));
    }

    /// Detail that Markdown hides until it is clicked.
    pub fn folded(&mut self, title: impl Into<String>, content: Document) {
        if !content.is_empty() {
            self.parts.push(Part::Folded(title.into(), content));
        }
    }

    pub fn append(&mut self, other: Document) {
        self.parts.extend(other.parts);
    }
}
