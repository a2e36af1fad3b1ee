//! Git's conflict markers in a file of timings. Either side's timings are as good as the other's.

use crate::base::diagnostic::Source;

/// The file with only the first side of each conflict, if it has any. Dropped lines stay as blank ones, so that every
/// other place keeps its line number.
pub fn first_side(source: &Source) -> Option<Source> {
    if !source.content().starts_with("<<<<<<<") && !source.content().contains("\n<<<<<<<") {
        return None;
    }
    let (mut text, mut in_other_side) = (String::with_capacity(source.text.len()), false);
    for line in source.content().lines() {
        match line.get(..7) {
            Some("<<<<<<<" | ">>>>>>>") => in_other_side = false,
            Some("|||||||" | "=======") => in_other_side = true,
            _ if in_other_side => {}
            _ => text.push_str(line),
        }
        text.push('\n');
    }
    Some(Source::new(&source.path, text))
}
