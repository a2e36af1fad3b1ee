//! Names, counts and lists inside a sentence.

use super::width::clipped;
use std::borrow::Cow;

/// Spells out what would move a cursor, start a line or reorder text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(hidden) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(|c| if hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect())
}

/// A name or a value inside a sentence.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, 200))
}

/// `31,601`.
pub fn grouped(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1_000), number % 1_000) }
}

/// `1 job`, `31,601 units`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}

/// A whole percentage that shows 0% and 100% only when they are exact.
pub fn percent(share: f64) -> String {
    let rounded = (share * 100.0).round() as i64;
    format!("{}%", if share > 0.0 && share < 1.0 { rounded.clamp(1, 99) } else { rounded })
}

/// Quoted names: up to `most` of them, then how many more there are.
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(|name| quoted(name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), grouped(more as u64)),
    }
}

/// The accepted name that was most likely meant.
pub fn closest<'a>(given: &str, accepted: &[&'a str]) -> Option<&'a str> {
    let given = clipped(given, 100).to_lowercase();
    let likely = |name: &&'a str| {
        let distance = strsim::osa_distance(&given, &name.to_lowercase());
        let part = given.len() >= 4 && name.len() >= 4 && (name.contains(&given) || given.contains(name));
        (distance <= name.len().max(given.len()).div_ceil(3) || part).then_some((distance, *name))
    };
    accepted.iter().filter_map(likely).min().map(|(_, name)| name)
}

/// The remedy for a name that is not one of `accepted`.
pub fn choose_from(given: &str, accepted: &[&str]) -> String {
    let guess = closest(given, accepted).map(|name| format!("Did you mean {}? ", quoted(name))).unwrap_or_default();
    format!("{guess}Accepted: {}.", listed(accepted, 40))
}

/// A name as a part of a file's name on any system.
pub fn file_name(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_alphanumeric() || "._".contains(c) { c } else { '-' }).take(60).collect()
}

/// One word, in sh and PowerShell alike unless it holds a quote.
pub fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
