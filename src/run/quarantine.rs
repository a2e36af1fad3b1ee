//! Which tests a suite's `quarantine` names, and how they went.

use super::showing::{Showing, TestEnd};
use crate::base::text::quoted;
use crate::job::assignment::Share;
use crate::job::incident::{Watched, test_name};
use crate::runners::{GO, TestOutcome, split_test};
use indexmap::IndexMap;

/// What may follow a test's name in those of its cases and subtests. The first two part titles, which may hold any other.
const FURTHER: [&str; 6] = [" > ", " › ", "::", "[", "/", "#"];
/// The tests in such files have titles.
const TITLED: [&str; 9] = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".rb"];

/// Only `*` is special, since ids are full of brackets.
fn fits(entry: &str, text: &str) -> bool {
    let mut pieces = entry.split('*');
    let Some(mut rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

/// The whole name, or one of the files, classes and groups that hold it. A title starts at `title`.
fn covers(entry: &str, name: &str, title: usize) -> bool {
    let ends = FURTHER
        .iter()
        .enumerate()
        .flat_map(|(rank, mark)| name.match_indices(mark).map(|(at, _)| at).filter(move |&at| rank < 2 || at < title));
    let entry = entry.trim_start_matches("./");
    let is_meant =
        |end: usize| fits(entry, &name[..end]) || end < title && fits(entry.trim_end_matches('/'), &name[..end]);
    !name.is_empty() && ends.chain([name.len()]).any(is_meant)
}

/// Without the classes and groups around it. A parameter may hold any text.
fn own_name(name: &str, is_title: bool) -> &str {
    let after = |text: &str, mark: &str| text.rfind(mark).map(|at| at + mark.len());
    let head = name.split(['[', '(', ' ']).next().filter(|_| !is_title).unwrap_or_default();
    let start = after(name, " > ")
        .filter(|_| !name[head.len()..].starts_with('[') || head.is_empty())
        .or(after(name, " › "))
        .or(after(head, "::"))
        .or(after(head, "#"));
    &name[start.unwrap_or(0)..]
}

fn names(entry: &str, end: &TestEnd) -> bool {
    let is_path = entry.starts_with("./") || entry.ends_with('/');
    [&end.test, &end.title].into_iter().filter(|name| !name.is_empty()).any(|name| {
        let has_words = || end.unit.is_empty() && name.split('[').next().is_some_and(|head| head.contains(' '));
        let is_title = TITLED.iter().any(|ending| end.unit.ends_with(ending)) || has_words();
        let is_in =
            |text: &str| covers(entry, text, if is_title { text.len().saturating_sub(name.len()) } else { usize::MAX });
        is_in(&test_name(&end.unit, name)) || !is_path && (is_in(name) || is_in(own_name(name, is_title)))
    })
}

pub(super) struct Quarantine<'a> {
    entries: &'a [String],
    /// Go's subtests cannot be told from their parent, which may fail too or stop early.
    has_subtests: bool,
    /// By entry and test, its worst outcome.
    seen: IndexMap<(usize, String), TestOutcome>,
}

impl<'a> Quarantine<'a> {
    pub fn new(share: &'a Share) -> Self {
        let has_subtests = share.hooked().is_some_and(|hooked| hooked.runner == GO.name);
        Self { entries: &share.quarantine, has_subtests, seen: IndexMap::new() }
    }

    /// A crash or a file that does not load is no test's failure.
    pub fn holds(&self, end: &TestEnd) -> bool {
        let top = end.test.split('/').next().filter(|_| self.has_subtests).unwrap_or(&end.test);
        !top.is_empty()
            && self
                .entries
                .iter()
                .any(|entry| names(entry, &TestEnd { test: top.to_owned(), failure: None, ..end.clone() }))
    }

    /// An entry that names a failed test, and cannot excuse it.
    pub fn too_narrow(&self, showing: &Showing) -> Option<String> {
        let mut failed = showing
            .tests
            .iter()
            .filter(|end| self.has_subtests && end.outcome == TestOutcome::Failed && !self.holds(end));
        let entry =
            failed.find_map(|end| self.entries.iter().find(|entry| !end.test.is_empty() && names(entry, end)))?;
        Some(format!("{} names a subtest. Quarantine its top-level test", quoted(entry)))
    }

    pub fn watch(&mut self, showing: &Showing) {
        for (index, entry) in self.entries.iter().enumerate() {
            for end in showing.tests.iter().filter(|end| !end.test.is_empty() && names(entry, end)) {
                let outcome = if end.failure.is_some() { TestOutcome::Failed } else { end.outcome };
                let worst = self.seen.entry((index, test_name(&end.unit, &end.test))).or_insert(outcome);
                *worst = outcome.max(*worst);
            }
        }
    }

    /// Some runners name only the tests that fail. Such a unit may well hold the tests of an entry.
    pub fn assume_passed(&mut self, unit: &str) {
        for (index, entry) in self.entries.iter().enumerate() {
            let (file, test) = split_test(entry);
            if test.is_none() || covers(file, unit, usize::MAX) {
                self.seen.entry((index, unit.to_owned())).or_insert(TestOutcome::Passed);
            }
        }
    }

    pub fn tally(&self) -> Vec<Watched> {
        let watched = |(index, entry): (usize, &String)| {
            let with =
                |outcome| self.seen.iter().filter(|(key, own)| key.0 == index && **own == outcome).count() as u32;
            let [passed, failed, skipped] = [TestOutcome::Passed, TestOutcome::Failed, TestOutcome::Skipped].map(with);
            Watched { entry: entry.clone(), passed, failed, skipped }
        };
        self.entries.iter().enumerate().map(watched).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runners::Failure;

    #[test]
    fn an_entry_names_a_test_its_cases_or_all_that_is_around_it() {
        let end = TestEnd {
            test: "Cart::test_tax[eu-1]".into(),
            ..TestEnd::outside_tests("tests/test_a.py", Failure::default())
        };
        let id = "tests/test_a.py::Cart::test_tax[eu-1]";
        for entry in
            [id, &id[..31], "tests/test_a.py::Cart", "./tests/test_a.py", "tests/", "tests/**", "Cart::*", "*_tax"]
        {
            assert!(names(entry, &end), "{entry}");
        }
        for entry in [&id[..30], "tests/test_a", "test", "tests/test_a.py::Cart::test_tax[e]", "*_ta", "tests/*.js"] {
            assert!(!names(entry, &end), "{entry}");
        }
    }

    #[test]
    fn a_name_alone_is_found_in_a_class_or_group_and_a_folder_is_no_group() {
        let end = |test: &str| TestEnd { test: test.into(), ..TestEnd::outside_tests("t/a", Failure::default()) };
        for test in ["Cart::tax[a::b > c]", "cart > big > tax", "[web] cart › tax", "Cart#tax"] {
            assert!(names("tax", &end(test)) && !names("ax", &end(test)), "{test}");
        }
        assert!(!names("cart/", &end("cart > tax")));
    }

    #[test]
    fn a_title_is_not_parted_by_what_parts_other_names() {
        let end =
            |test: &str| TestEnd { test: test.into(), ..TestEnd::outside_tests("t/a.test.js", Failure::default()) };
        for (entry, other) in
            [("GET /users", "GET /users/:id"), ("t/a.test.js::login", "login/out"), ("a", "a[0]"), ("map", "Array#map")]
        {
            let own = entry.rsplit("::").next().unwrap();
            assert!(names(entry, &end(own)) && names(entry, &end(&format!("{own} > b"))), "{entry}");
            assert!(
                !names(entry, &end(other)) && names("t/", &end(other)) && names("t/a.test.js", &end(other)),
                "{entry}"
            );
        }
    }
}
