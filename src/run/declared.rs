//! Whether a test file plainly declares a test that an unfiltered run must report. Any doubt means no.

use super::filters::MarkFilters;

/// The text without what lies between each `open` and the next `close`.
fn without(text: &str, open: &str, close: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(open) {
        kept += before;
        rest = after.split_once(close).map_or("", |(_, rest)| rest);
    }
    kept + rest
}

fn starts(line: &str, openings: &[&str]) -> bool {
    openings.iter().any(|opening| line.starts_with(opening))
}

fn has(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

/// A test function, or a test method of a test class, that is no fixture and that no filter may have taken out.
fn python(text: &str, filters: &MarkFilters) -> bool {
    let text = without(&without(text, "\"\"\"", "\"\"\""), "'''", "'''");
    if has(&text, &["__test__", "abstractmethod"]) {
        return false;
    }
    let marked_whole = text.split("pytestmark").skip(1).flat_map(|rest| rest.split("\n\n").next());
    if marked_whole.into_iter().any(|marking| filters.may_drop(marking)) {
        return false;
    }
    // pytest collects no class that has a constructor.
    let has_constructor = text.contains("def __init__");
    let (mut excused, mut in_test_class) = (false, false);
    for line in text.lines() {
        let code = line.trim_start();
        let at_top = code.len() == line.len();
        if code.starts_with('@') {
            let changes_nothing = has(code, &["mark.parametrize", "patch"]);
            let is_no_test = has(code, &["fixture", "nottest"]) && !code.contains("mark.");
            // Another decorator may return anything, such as a route or a command.
            excused |= is_no_test || (!changes_nothing && (!code.contains("mark.") || filters.may_drop(code)));
        } else if starts(code, &["def ", "async def ", "class "]) {
            if starts(code, &["def test", "async def test"]) && !excused && (at_top || in_test_class) {
                return true;
            }
            if at_top {
                in_test_class =
                    !excused && !has_constructor && (code.starts_with("class Test") || code.contains("TestCase)"));
            }
            excused = false;
        } else if at_top && code.starts_with(char::is_alphabetic) {
            in_test_class = false;
        }
    }
    false
}

/// A test at the top of the file, or directly inside a block that is.
fn nested(text: &str, blocks: &[&str], tests: &[&str], tags: &[&str]) -> bool {
    let (mut in_block, mut inner_indent) = (false, None);
    text.lines().filter(|line| !line.trim().is_empty()).any(|line| {
        let (code, untagged) = (line.trim_start(), !has(line, tags));
        let indent = line.len() - code.len();
        if indent == 0 {
            (in_block, inner_indent) = (untagged && starts(code, blocks), None);
        }
        let placed = indent == 0 || (in_block && *inner_indent.get_or_insert(indent) == indent);
        placed && untagged && starts(code, tests)
    })
}

/// A `return` with no value may leave a block, or the file, before it declares its tests.
fn before_early_return(text: &str) -> &str {
    let is_bare = |&(at, word): &(usize, &str)| {
        let rest = text[at + word.len()..].trim_start_matches([' ', '\t']);
        rest.starts_with([';', '}', '\r', '\n']) || starts(rest, &["//", "console."])
    };
    text.match_indices("return").find(is_bare).map_or(text, |(at, _)| &text[..at])
}

pub(super) fn plainly_has_tests(path: &str, text: &str, filters: &MarkFilters) -> bool {
    let uncommented = || without(text, "/*", "*/");
    let declares = |marks: &[&str], doubts: &[&str]| {
        !has(text, doubts) && uncommented().lines().any(|line| starts(line.trim_start(), marks))
    };
    match path.rsplit('.').next().unwrap_or_default() {
        "py" => python(text, filters),
        "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" => {
            let blocks = ["describe(", "test.describe(", "context(", "suite("];
            !has(text, &["this.skip(", ".only("])
                && nested(before_early_return(&uncommented()), &blocks, &["it(", "test("], &["@", "tag:", "tags:"])
        }
        "rb" => {
            let (blocks, tests) = (["RSpec.describe", "describe ", "class "], ["it ", "test ", "def test_"]);
            // Rails gives nearly every spec a `type`, which picks its helpers and is no tag to filter by.
            let text = text.replace(", type: :", " ");
            nested(&without(&text, "=begin", "=end"), &blocks, &tests, &[", :", ": "])
        }
        "java" | "kt" | "cs" => declares(
            &["@Test", "[Fact]", "[Test]", "[TestMethod]"],
            &["abstract ", "interface ", "@Tag", "@Category", "groups", "[Trait", "Category(", "[Explicit", "#if"],
        ),
        "go" => declares(&["func Test"], &["go:build", "func TestMain"]),
        "php" => declares(&["public function test"], &["abstract ", "trait ", "@group", "#[Group"]),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Source;

    fn not_slow() -> MarkFilters {
        MarkFilters::in_files(&[Source::new("pytest.ini", "addopts = -m 'not slow'")])
    }

    #[test]
    fn plain_tests_are_seen() {
        for (path, text) in [
            ("a.py", "@pytest.mark.django_db\ndef test_a(): pass"),
            ("a.py", "pytestmark = [pytest.mark.django_db]\n\n@mock.patch('a.b')\ndef test_a(b): pass"),
            ("a.py", "class Fake:\n    def __init__(self): pass\n@pytest.mark.usefixtures('db')\ndef test_a(): pass"),
            ("a.rb", "RSpec.describe Cart, type: :model do\n  it 'adds' do\n  end\nend"),
            ("a.py", "import os\r\n\r\ndef test_a():\r\n    pass\r\n"),
            ("a.py", "@pytest.mark.parametrize(\n    'n', [1],\n)\nasync def test_a(n): pass"),
            ("a.py", "class Sums(unittest.TestCase):\n    def test_a(self): pass"),
            ("a.ts", "import { test } from 'vitest';\ntest('a', () => {});"),
            ("a.js", "describe('a', () => {\n  beforeEach(f);\n  it('b', () => {});\n});"),
            ("a.rb", "RSpec.describe Shop::Cart do\n  it 'adds' do\n  end\nend"),
            ("A.java", "class A {\n  @Test\n  void a() {}\n}"),
        ] {
            assert!(plainly_has_tests(path, text, &not_slow()), "{text}");
        }
    }

    #[test]
    fn anything_that_may_report_nothing_is_excused() {
        for (path, text) in [
            ("a.py", ""),
            ("a.py", "@pytest.fixture\ndef test_client(): pass"),
            ("a.py", "@pytest.mark.slow\ndef test_a(): pass"),
            ("a.py", "pytestmark = pytest.mark.slow\ndef test_a(): pass"),
            ("a.py", "class Base:\n    def test_a(self): pass"),
            ("a.py", "if sys.platform == 'win32':\n    def test_a(): pass"),
            ("a.py", "'''\ndef test_a(): pass\n'''\n# def test_b(): pass"),
            ("a.js", "export function behaves() {\n  it('a', () => {});\n}"),
            ("a.js", "describe('a', () => {\n  if (windows) {\n    it('b', () => {});\n  }\n});"),
            ("a.js", "describe('a', () => {\n  if (!windows) return;\n  it('b', () => {});\n});"),
            ("a.js", "if (!windows) {\n  return\n}\nit('b', () => {});"),
            ("a.js", "/*\ntest('a', () => {});\n*/\nit.skip('b', () => {});"),
            ("a.rb", "RSpec.describe Cart, :slow do\n  it 'adds' do\n  end\nend"),
            ("A.java", "abstract class A {\n  @Test\n  void a() {}\n}"),
            ("a.zig", "test \"a\" {}"),
        ] {
            assert!(!plainly_has_tests(path, text, &not_slow()), "{text}");
        }
    }
}
