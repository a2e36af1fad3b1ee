//! A document as HTML. Tones and alignment become classes, for the page to style.

use super::document::{Align, Document, Part, Tone};
use super::words::printable;

fn tag(name: &str, class: &str, content: &str) -> String {
    format!("<{name} class=\"{class}\">{content}</{name}>")
}

/// Pairs of backticks become code.
fn inline(text: &str) -> String {
    let (text, mut result) = (Document::escaped(text), String::new());
    let mut stretches = text.split('`').enumerate().peekable();
    while let Some((index, stretch)) = stretches.next() {
        let (open, close) = match (index % 2, stretches.peek()) {
            (0, _) => ("", ""),
            (_, None) => ("`", ""),
            _ => ("<code>", "</code>"),
        };
        result.extend([open, stretch, close]);
    }
    result
}

impl Document {
    /// Text for an element or a double-quoted attribute, of HTML or XML.
    pub fn escaped(text: &str) -> String {
        let mut result = String::new();
        for c in printable(text).chars() {
            match c {
                '&' => result += "&amp;",
                '<' => result += "&lt;",
                '>' => result += "&gt;",
                '"' => result += "&quot;",
                // XML has no way to write these.
                '\u{fffe}' | '\u{ffff}' => result.push(char::REPLACEMENT_CHARACTER),
                _ => result.push(c),
            }
        }
        result
    }

    /// Drawings are for terminals, and are left out.
    pub fn html(&self) -> String {
        self.parts.iter().map(part).collect()
    }
}

fn part(part: &Part) -> String {
    match part {
        Part::Heading(text) => tag("h3", "", &inline(text)),
        Part::Paragraph(Tone::Warning | Tone::Bad, text) => tag("p", "warning", &inline(text)),
        Part::Paragraph(tone, text) => tag("p", if *tone == Tone::Faint { "faint" } else { "" }, &inline(text)),
        Part::List(items) => tag("ul", "", &items.iter().map(|item| tag("li", "", &inline(item))).collect::<String>()),
        Part::Table(table) => {
            let row = |name: &str, cells: &[String]| {
                let mut row = String::new();
                for (text, (_, align)) in cells.iter().zip(&table.columns) {
                    row += &tag(name, if *align == Align::Right { "number" } else { "" }, &inline(text));
                }
                tag("tr", "", &row)
            };
            let mut rows = row("th", &table.columns.iter().map(|(title, _)| title.clone()).collect::<Vec<_>>());
            table.rows.iter().for_each(|cells| rows += &row("td", cells));
            tag("div", "table", &tag("table", "", &rows))
        }
        Part::Link { label, url } => tag("p", "", &inline(&format!("{label}: `{url}`"))),
        Part::Drawing(_) => String::new(),
        Part::Folded(_, content) => content.html(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(inline("run `<b>&\"` <img>"), "run <code>&lt;b&gt;&amp;&quot;</code> &lt;img&gt;");
        assert_eq!(inline("`a`b`<i>"), "<code>a</code>b`&lt;i&gt;");
        assert_eq!(Document::escaped("a\0\u{ffff}"), "a\\u{0}\u{fffd}");
    }
}
