//! A document as GitHub's Markdown.

use super::document::{Align, Document, Part, Table, Tone};
use super::words::printable;

/// GitHub drops a step's whole summary past 1 MiB.
const MAX_BYTES: usize = 1_000_000;

impl Document {
    pub fn markdown(&self) -> String {
        let mut text = String::new();
        for part in self.parts.iter().map(part) {
            let fits = text.len() + part.len() <= MAX_BYTES;
            text += if fits { &part } else { "A part is left out here: it would pass GitHub's size limit." };
            text += "\n\n";
        }
        text
    }
}

fn part(part: &Part) -> String {
    match part {
        Part::Heading(text) => format!("### {}", inline(text)),
        Part::Paragraph(Tone::Warning, text) => format!("> [!WARNING]\n> {}", inline(text)),
        Part::Paragraph(Tone::Bad, text) => format!("> [!CAUTION]\n> {}", inline(text)),
        Part::Paragraph(Tone::Strong | Tone::Good, text) => format!("**{}**", inline(text)),
        Part::Paragraph(_, text) => inline(text),
        Part::List(items) => items.iter().map(|item| format!("- {}", inline(item))).collect::<Vec<_>>().join("\n"),
        Part::Table(rows) => table(rows),
        Part::Link { label, url } if is_web_address(url) => format!("[{}](<{url}>)", inline(label)),
        Part::Link { label, url } => inline(&format!("{label}: `{url}`")),
        Part::Drawing(lines) => {
            let line = |cells: &Vec<_>| cells.iter().map(|(_, text): &(_, String)| printable(text)).collect::<String>();
            let text = lines.iter().map(line).collect::<Vec<_>>().join("\n");
            let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            format!("{0}text\n{text}\n{0}", "`".repeat(longest_run.max(2) + 1))
        }
        Part::Folded(title, content) => {
            let title = printable(title).replace('&', "&amp;").replace('<', "&lt;");
            format!("<details><summary>{title}</summary>\n\n{}</details>", content.markdown())
        }
    }
}

fn is_web_address(url: &str) -> bool {
    let plain = |c: char| c.is_ascii_graphic() && !"<>\\".contains(c);
    (url.starts_with("https://") || url.starts_with("http://")) && url.chars().all(plain)
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    // In a table a pipe ends the cell even inside a code span.
    let cell = |text: &String| inline(text).replace('|', "\\|");
    let rule = |&(_, align): &(String, Align)| if align == Align::Right { "--:" } else { ":--" }.to_owned();
    let head = [table.columns.iter().map(|(title, _)| cell(title)).collect(), table.columns.iter().map(rule).collect()];
    let body = table.rows.iter().map(|cells| cells.iter().map(cell).collect());
    head.into_iter().chain(body).map(row).collect::<Vec<_>>().join("\n")
}

/// Pairs of backticks become code spans, and everything outside them is escaped. A name with a backtick of its
/// own shifts the pairs, but each stretch is still one or the other.
fn inline(text: &str) -> String {
    let text = printable(text.trim());
    let stretches: Vec<&str> = text.split('`').collect();
    let mut result = String::new();
    for (index, stretch) in stretches.iter().enumerate() {
        match index % 2 {
            0 => escape_into(&mut result, stretch),
            _ if index + 1 == stretches.len()
                || stretch.is_empty()
                || result.ends_with('`')
                || stretch.contains("\\|") =>
            {
                result += "&#96;";
                escape_into(&mut result, stretch);
                result += if index + 1 == stretches.len() { "" } else { "&#96;" };
            }
            _ => result += &format!("`{stretch}`"),
        }
    }
    result
}

fn escape_into(result: &mut String, text: &str) {
    for c in text.chars() {
        let opens_block = match c {
            '-' | '+' | '=' => result.is_empty(),
            '.' | ')' => !result.is_empty() && result.bytes().all(|byte| byte.is_ascii_digit()),
            _ => false,
        };
        let autolink = (c == '/' && result.ends_with(':')) || (c == '.' && result.ends_with("www"));
        match c {
            '\\' => *result += "&#92;",
            '<' => *result += "&lt;",
            '>' => *result += "&gt;",
            '&' => *result += "&amp;",
            // A joiner keeps GitHub from seeing a mention or a link in the rendered text.
            '@' => *result += "@&#8288;",
            _ if autolink => result.extend("&#8288;".chars().chain([c])),
            _ if opens_block || "*_[]~#$".contains(c) => result.extend(['\\', c]),
            _ => result.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(inline("run `<b>*x*` for $1 <img> [a](b)"), r"run `<b>*x*` for \$1 &lt;img&gt; \[a\](b)");
        assert_eq!(inline("`a`<img>`b`"), "`a`&lt;img&gt;`b`");
        assert_eq!(inline("`a``<img>`"), "`a`&#96;&lt;img&gt;&#96;");
        assert_eq!(inline("`a`b`<i>"), "`a`b&#96;&lt;i&gt;");
        assert_eq!(inline("- a\n# b"), r"\- a&#92;n\# b");
    }

    #[test]
    fn a_name_cannot_leave_its_cell_or_its_fence() {
        let mut document = Document::default();
        let mut table = Table::new(&[("Name", Align::Left)]);
        table.row(vec!["`a|b`".into()]);
        document.table(table);
        document.drawing(vec![vec![(Tone::Plain, "```".into())]]);
        assert_eq!(document.markdown(), "| Name |\n| :-- |\n| `a\\|b` |\n\n````text\n```\n````\n\n");
    }
}
