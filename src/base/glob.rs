//! The one glob dialect: `*`, `**`, `?`, `[a-z]` and `{a,b}`, with `!` to subtract. Paths use `/`.

const MAX_LENGTH: usize = 1_024;
/// Matching tries each combination of alternatives in turn.
const MAX_ALTERNATIVES: usize = 1_024;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glob {
    pattern: String,
    /// What every match starts with.
    prefix: String,
    /// What every match ends with.
    suffix: String,
    pub subtracts: bool,
}

impl Glob {
    /// The error says what is wrong and how to mend it.
    pub fn new(text: &str) -> Result<Self, String> {
        let subtracts = text.starts_with('!');
        let mut pattern = text[usize::from(subtracts)..].trim_start_matches("./").to_owned();
        // GitHub's own path filters spell `**/*.js` this way.
        pattern = pattern.replace("**.", "**/*.");
        if pattern.ends_with('/') {
            pattern += "**";
        }
        if let Some(problem) = problem_with(&pattern) {
            return Err(problem);
        }
        let prefix = pattern.split(['*', '?', '[', '{', '\\']).next().unwrap_or_default().to_owned();
        let suffix = pattern.rsplit(['*', '?', ']', '}', '\\', '/']).next().unwrap_or_default().to_owned();
        Ok(Self { pattern, prefix, suffix, subtracts })
    }

    pub fn pattern(&self) -> &str {
        &self.pattern
    }

    /// For changed paths, as people write them: `/src` is the top folder's `src`, and all that may be below it.
    pub fn as_path_rule(&self) -> Vec<Self> {
        let pattern = self.pattern.trim_start_matches('/');
        let below = (self.prefix == self.pattern).then(|| format!("{pattern}/**"));
        let rule = |pattern: &str| Some(Self { subtracts: self.subtracts, ..Self::new(pattern).ok()? });
        [pattern].into_iter().chain(below.as_deref()).filter_map(rule).collect()
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// Text that every match has, once a slash is put before and after it. What lies within or between brackets is
    /// left out.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        let before = self.pattern.split(['{', '[', '\\']).next().unwrap_or_default();
        let after = self.pattern.rsplit_once(['}', ']', '\\']).map_or("", |(_, after)| after);
        before.split(['*', '?']).chain(after.split(['*', '?']))
    }

    /// The folder that holds every match, with its closing slash. Empty for the top folder.
    pub fn root(&self) -> &str {
        &self.prefix[..self.prefix.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// A path spelled exactly as the pattern matches too, so that `app/[id].test.ts` needs no escapes.
    pub fn matches(&self, path: &str) -> bool {
        path.ends_with(&self.suffix)
            && path.starts_with(&self.prefix)
            && (path == self.pattern || fast_glob::glob_match(&self.pattern, path))
    }
}

fn problem_with(pattern: &str) -> Option<String> {
    let choices = pattern.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or_default().split(',').count());
    let backslash_as_separator =
        pattern.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || c == '*'));
    Some(if pattern.is_empty() || pattern.starts_with('!') {
        "Write a pattern such as `src/**/*.test.ts`.".into()
    } else if pattern.len() > MAX_LENGTH || choices.fold(1, usize::saturating_mul) > MAX_ALTERNATIVES {
        format!("A glob may have {MAX_LENGTH} bytes and {MAX_ALTERNATIVES} alternatives. Split it into a list.")
    } else if backslash_as_separator {
        "Separate folders with `/`, on Windows too: a backslash escapes the next character.".into()
    } else if ["@(", "?(", "+(", "!(", "*("].iter().any(|opening| pattern.contains(opening)) {
        "Write alternatives as `{a,b}`, and subtract with a second glob that starts with `!`.".into()
    } else {
        format!("{}.", fast_glob::validate(pattern).err()?)
    })
}

/// The last glob that matches a path decides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Globs(Vec<Glob>);

impl Globs {
    /// Globs that subtract before anything was added apply last; alone, they subtract from everything.
    pub fn new(mut globs: Vec<Glob>) -> Self {
        match globs.iter().position(|glob| !glob.subtracts) {
            Some(first) => globs.rotate_left(first),
            None if globs.is_empty() => {}
            None => globs.insert(0, Glob { pattern: "**".into(), ..Glob::default() }),
        }
        Self(globs)
    }

    pub fn parse<S: AsRef<str>>(patterns: &[S]) -> Result<Self, String> {
        patterns.iter().map(|pattern| Glob::new(pattern.as_ref())).collect::<Result<_, _>>().map(Self::new)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Glob> {
        self.0.iter()
    }

    /// The patterns as `parse` takes them.
    pub fn patterns(&self) -> Vec<String> {
        self.iter().map(|glob| format!("{}{}", if glob.subtracts { "!" } else { "" }, glob.pattern)).collect()
    }

    pub fn deciding(&self, path: &str) -> Option<&Glob> {
        self.0.iter().rev().find(|glob| glob.matches(path))
    }

    pub fn matches(&self, path: &str) -> bool {
        self.deciding(path).is_some_and(|glob| !glob.subtracts)
    }

    /// The folders to search, each once.
    pub fn roots(&self) -> Vec<String> {
        let mut roots: Vec<String> =
            self.iter().filter(|glob| !glob.subtracts).map(|glob| glob.root().into()).collect();
        roots.sort_unstable();
        roots.dedup();
        roots
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matching(patterns: &[&str]) -> Vec<&'static str> {
        let globs = Globs::parse(patterns).unwrap();
        ["a.ts", "src/.a.ts", "src/[id].ts", "src/gen/b.ts"].into_iter().filter(|path| globs.matches(path)).collect()
    }

    #[test]
    fn globs_add_and_subtract() {
        assert_eq!(matching(&["*.ts"]), ["a.ts"]);
        assert_eq!(matching(&["./src/", "!src/gen/"]), ["src/.a.ts", "src/[id].ts"]);
        assert_eq!(matching(&["!src/gen/**", "src/**"]), ["src/.a.ts", "src/[id].ts"]);
        assert_eq!(matching(&["!src/**"]), ["a.ts"]);
        assert_eq!(matching(&["**", "!src/**", "**/b.ts"]), ["a.ts", "src/gen/b.ts"]);
        assert_eq!(matching(&["src/[id].ts"]), ["src/[id].ts"]);
    }

    #[test]
    fn other_dialects_and_broken_patterns_are_refused() {
        for pattern in ["", "src/{a", r"src\**\*.ts", "*.@(js|ts)", &"{a,b}".repeat(11)] {
            assert!(Glob::new(pattern).is_err(), "{pattern}");
        }
    }
}
