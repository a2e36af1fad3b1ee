//! The room that text takes in a terminal, where a wide character has two columns and a combining one has none.

use super::document::Align;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A column holds a letter with its marks, but not an endless run of characters that have no width.
const MAX_CHARACTERS_A_COLUMN: usize = 8;

pub fn width_of(text: &str) -> usize {
    text.width()
}

/// With the spaces that make it `width` columns wide.
pub fn padded(text: &str, width: usize, align: Align) -> String {
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    match align {
        Align::Left => format!("{text}{spaces}"),
        Align::Right => format!("{spaces}{text}"),
    }
}

/// At most `width` columns, with an ellipsis in place of the rest.
pub fn shortened(text: &str, width: usize) -> String {
    let most_characters = width.saturating_mul(MAX_CHARACTERS_A_COLUMN);
    if text.chars().nth(most_characters).is_none() && text.width() <= width {
        return text.to_owned();
    }
    let (room, mut used) = (width.saturating_sub(1), 0);
    let fits = |c: &char| {
        used += c.width().unwrap_or(1);
        used <= room
    };
    let mut kept: String = text.chars().take(most_characters).take_while(fits).collect();
    // A sequence can be wider than its characters, as when a selector makes a symbol an emoji.
    while kept.width() > room {
        kept.pop();
    }
    kept + "…"
}

/// At most `length` characters, with an ellipsis in place of the rest. This is for limits that count characters.
pub fn clipped(text: &str, length: usize) -> String {
    if text.chars().nth(length).is_none() {
        return text.to_owned();
    }
    text.chars().take(length.saturating_sub(1)).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_its_columns() {
        assert_eq!([shortened("abcde", 5), shortened("abcdef", 5)], ["abcde", "abcd…"]);
        assert_eq!(
            [shortened("日本語", 6), shortened("日本語", 5), shortened("日本語", 4)],
            ["日本語", "日本…", "日…"]
        );
        assert_eq!(shortened("e\u{301}e\u{301}", 2), "e\u{301}e\u{301}");
        assert_eq!(shortened("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}…");
        assert!(width_of(&shortened(&"\u{2764}\u{fe0f}".repeat(9), 6)) <= 6);
    }

    #[test]
    fn characters_without_width_do_not_escape_a_limit() {
        let marks = format!("e{}", "\u{301}".repeat(10_000));
        assert_eq!((shortened(&marks, 10).chars().count(), clipped(&marks, 10).chars().count()), (81, 10));
    }
}
