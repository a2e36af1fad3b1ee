//! The paths and packages that a file's text mentions.
//!
//! No language is parsed. Every word that could lead to another file is kept, so a mistake here adds an edge and runs
//! more tests. Quotes are followed only within a line, so odd syntax cannot hide what comes after it.

use crate::base::paths::split_path;

/// Calls whose first argument is a module.
const IMPORTING_CALLS: [&str; 9] =
    ["import", "mock", "doMock", "unmock", "importActual", "importMock", "requireActual", "requireMock", "glob"];
/// A comment that holds one of these is read by a tool.
const DIRECTIVES: [&str; 7] = ["<reference", "import(", "@import", "include_", "@jsx", "@jest-", "@vitest-"];
/// Settings by which a name can stand for any file.
const ALIAS_SETTINGS: [&str; 6] =
    ["alias", "Alias", "moduleNameMapper", "modulePaths", "moduleDirectories", "resolveId"];
/// Modules and calls that start a process or a thread from a file.
const LAUNCHING: [&str; 10] = [
    "child_process",
    "worker_threads",
    "new Worker(",
    "execa",
    "tinyexec",
    "-spawn",
    "spawndamnit",
    "shelljs",
    "subprocess",
    "Open3",
];
const MAX_WORD_BYTES: usize = 1_024;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub text: String,
    /// A wildcard or a computed part follows, so it stands for all that starts with `text`.
    pub is_prefix: bool,
    pub is_import: bool,
    /// It has a slash, or was given to a call that builds a path.
    pub may_be_path: bool,
    /// The setting whose value it is, or empty.
    pub key: String,
}

impl Mention {
    pub fn path(text: &str) -> Self {
        Self { text: text.to_owned(), may_be_path: true, ..Self::default() }
    }

    pub fn is_relative(&self) -> bool {
        matches!(self.text.split('/').next(), Some("." | ".."))
    }

    fn key_has(&self, parts: &[&str]) -> bool {
        let key = self.key.to_ascii_lowercase();
        parts.iter().any(|part| key.contains(part))
    }

    /// Whether its setting names files to load before the tests.
    pub fn is_set_up(&self) -> bool {
        self.key_has(&["setup", "teardown", "require", "import", "preload", "support"])
    }

    /// Whether its setting only says which files to test, measure or leave out.
    pub fn is_listed(&self) -> bool {
        let parts = ["include", "exclude", "ignore", "coverage", "projects", "references", "testmatch", "root"];
        self.key_has(&parts) && !self.is_set_up()
    }

    /// The package that it would name as a specifier.
    pub fn package(&self) -> &str {
        let text = self.text.trim_start_matches('~');
        let end = text.match_indices('/').nth(usize::from(text.starts_with('@')));
        end.map_or(text, |(slash, _)| &text[..slash])
    }
}

/// Whether the file's name is that of a tool's settings, in which any word may name a file.
pub fn is_settings(path: &str) -> bool {
    let name = split_path(path).1;
    name.starts_with('.')
        || [".config.", ".conf.", ".workspace."].iter().any(|part| name.contains(part))
        || [".json", ".yaml", ".yml", ".ini", ".cfg"].iter().any(|ending| name.ends_with(ending))
        || name == "pyproject.toml"
}

pub fn may_define_aliases(text: &str) -> bool {
    ALIAS_SETTINGS.iter().any(|setting| text.contains(setting))
}

pub fn may_start_programs(text: &str) -> bool {
    LAUNCHING.iter().any(|sign| text.contains(sign))
}

/// Sorted, each once.
pub fn mentions_in(path: &str, text: &str) -> Vec<Mention> {
    let mut scanner = Scanner { keeps_every_word: is_settings(path), ..Scanner::default() };
    let is_python = path.ends_with(".py");
    for line in text.lines().map(str::trim) {
        let is_comment = line.starts_with("//") || line.starts_with("* ");
        if is_python {
            scanner.python_import(line);
        }
        if !is_comment || DIRECTIVES.iter().any(|directive| line.contains(directive)) {
            scanner.line(line);
        }
    }
    scanner.end_joining();
    scanner.found.sort_unstable();
    scanner.found.dedup();
    scanner.found
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'/' | b'_' | b'-' | b'@' | b'~' | b'#' | b'$' | 0x80..)
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

#[derive(Default)]
struct Scanner<'a> {
    keeps_every_word: bool,
    found: Vec<Mention>,
    /// The last word, and the last sign after it other than a quote or a space.
    previous: &'a str,
    sign: u8,
    key: &'a str,
    /// Whether a list has opened since `key`.
    in_list: bool,
    /// The parts of a path so far, as in `join(here, "..", "lib")`, and how many brackets of that call are open.
    joined: Vec<&'a str>,
    join_depth: u32,
    in_python_import: bool,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, line: &'a str) {
        let (bytes, mut at, mut quote) = (line.as_bytes(), 0, None);
        while let Some(&byte) = bytes.get(at) {
            if is_word_byte(byte) {
                let mut end = at + bytes[at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
                let opened = at.checked_sub(1).map(|before| bytes[before]).filter(|&before| is_quote(before));
                if let (Some(opened), b'.', Some(b' ')) = (opened, byte, bytes.get(end)) {
                    // A quoted path may hold spaces.
                    let length = bytes[at..].iter().take(MAX_WORD_BYTES).position(|&byte| byte == opened);
                    end = length.filter(|_| line[at..end].contains('/')).map_or(end, |length| at + length);
                }
                self.word(&line[at..end], opened, &line[end..]);
                at = end;
                continue;
            }
            match (byte, quote) {
                (_, None) if is_quote(byte) => quote = Some(byte),
                _ if quote == Some(byte) => quote = None,
                (b'[', None) => self.in_list = true,
                (b']' | b'}', None) => self.key = "",
                (b'(', None) if self.join_depth > 0 => self.join_depth += 1,
                (b')', None) if self.join_depth > 0 => self.join_depth -= 1,
                (b'(', None) if is_joining_call(self.previous) => self.join_depth = 1,
                _ => {}
            }
            if !is_quote(byte) && !byte.is_ascii_whitespace() {
                self.sign = byte;
            }
            at += 1;
        }
        if line.ends_with([';', ')', '{']) || line.ends_with(',') && !self.in_list && self.join_depth == 0 {
            self.key = "";
        }
    }

    /// `opened` is the quote just before it, and `rest` is the line after it.
    fn word(&mut self, word: &'a str, opened: Option<u8>, rest: &str) {
        let is_whole = opened.is_some() && rest.as_bytes().first().copied() == opened;
        let after = &rest[usize::from(is_whole)..];
        let is_key = after.starts_with(':') && (is_whole || opened.is_none());
        if self.join_depth == 0 && word != ".join" {
            self.end_joining();
        } else if self.join_depth > 0 && is_whole {
            self.joined.push(word);
        }
        let has_slash = word.contains('/');
        if has_slash || opened.is_some() || self.keeps_every_word {
            let is_prefix = after.starts_with(['*', '{']) && !is_whole
                || is_whole && word.ends_with('/') && after.trim_start().starts_with('+');
            let is_import = opened.is_some() && (is_whole || is_prefix || rest.starts_with('?')) && self.imports();
            let text = if is_prefix { word.trim_end_matches('$') } else { word };
            let is_useful = has_slash || is_import || text.starts_with('@') || self.keeps_every_word && !is_key;
            let is_noise = text.starts_with("//") || text.trim_matches('/').is_empty() || text.len() > MAX_WORD_BYTES;
            if is_useful && !is_noise {
                let key = if is_key || is_import { "" } else { self.key }.to_owned();
                self.found.push(Mention { text: text.to_owned(), is_prefix, is_import, may_be_path: has_slash, key });
            }
        }
        if is_key {
            (self.key, self.in_list) = (word, false);
        } else if matches!(word, "const" | "let" | "var" | "export" | "return") {
            self.key = "";
        }
        (self.previous, self.sign) = (word, 0);
    }

    /// Whether a string that starts here is a module's specifier.
    fn imports(&self) -> bool {
        let callee = self.previous.rsplit('.').next().unwrap_or_default();
        match self.sign {
            0 => matches!(self.previous, "from" | "import" | "@import" | "@use" | "@forward"),
            b'(' => {
                IMPORTING_CALLS.contains(&callee)
                    || callee.ends_with("require")
                    || matches!(self.previous, "require.resolve" | "import.meta.resolve")
            }
            _ => false,
        }
    }

    fn end_joining(&mut self) {
        if !self.joined.is_empty() {
            let text = std::mem::take(&mut self.joined).join("/");
            self.found.push(Mention { key: self.key.to_owned(), ..Mention::path(&text) });
        }
    }

    /// Each name in the statement may be a module.
    fn python_import(&mut self, line: &str) {
        if self.in_python_import || line.starts_with("import ") || line.starts_with("from ") {
            self.in_python_import = (self.in_python_import || line.contains('(')) && !line.contains(')');
            let names = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty());
            self.found.extend(names.map(|name| Mention {
                text: name.to_owned(),
                is_import: true,
                ..Mention::default()
            }));
        }
    }
}

fn is_joining_call(callee: &str) -> bool {
    matches!(callee.rsplit('.').next(), Some("join" | "resolve")) && callee != "Promise.resolve"
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An import is marked with `<`, a prefix with `*` and a setting's value with its key.
    fn found(path: &str, text: &str) -> String {
        let show = |mention: &Mention| {
            let key = if mention.key.is_empty() { String::new() } else { format!("{}=", mention.key) };
            let [import, prefix] =
                [(mention.is_import, "<"), (mention.is_prefix, "*")].map(|(is, sign)| &sign[..is.into()]);
            format!("{import}{key}{}{prefix}", mention.text)
        };
        mentions_in(path, text).iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn sources_mention_modules_and_paths() {
        for (text, expected) in [
            ("import a from 'a'; import \"b/c\"; export * from './d'", "<./d <a <b/c"),
            ("const a = require(\n  'a'\n); vi.mock(`b`); name('c'); Array.from('d')", "<a <b"),
            ("<p>Don't</p>; import('../a?raw')", "<../a /p"),
            ("import(`../${name}/x`); read('../b/' + name)", "<../* ../b/* /x"),
            ("join(dirname(url), '..',\n 'lib'); dir.join(\"..\").join(\"x\")", "../lib ../x"),
            ("read('../my lib/a.txt')", "../my lib/a.txt"),
            ("// see ../a/b\n/// <reference path=\"../c\" />\nget('https://example.com/a')", "../c"),
        ] {
            assert_eq!(found("a.ts", text), expected, "{text}");
        }
    }

    #[test]
    fn settings_know_their_keys() {
        let text = "{ include: [\n'a/{b,c}/*',\n'd/e'\n], setupFiles: 'f' }";
        let found = found("vitest.config.ts", text);
        assert!(["include=a/*", "include=d/e", "setupFiles=f"].iter().all(|part| found.contains(part)), "{found}");
    }
}
