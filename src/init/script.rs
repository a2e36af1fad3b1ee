//! What a package's script passes to its test runner.

use super::repository::{is_among, mentions};
use indexmap::IndexMap;

/// Flags whose value may be the next word.
const TAKE_A_VALUE: &str = "-c --config --config-file --root -r --rootDir --dir --project --env --environment --pool \
    --browser --mode --maxWorkers -w --testTimeout --workers";
/// Flags for a person at a terminal, or for what the recipe and the plan decide.
const REPLACED: &str = "run test --run --ci --watch --watchAll --no-watch --ui --json --coverage --collectCoverage \
    --reporter --reporters --outputFile --shard --passWithNoTests --spec";
const LAUNCHERS: &str = "cross-env env node npx pnpm yarn exec";

#[derive(Default)]
pub struct ScriptCall {
    pub env: IndexMap<String, String>,
    /// Each after a space.
    pub flags: String,
    /// Whether the script does more than these say.
    pub partial: bool,
}

/// It needs no quotes in a shell, nor inside a YAML block.
fn is_plain(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=@,:%+".contains(c))
}

fn unquoted(word: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}

/// Nothing if the script does not run that program's tests.
pub fn call_of(script: &str, program: &str) -> Option<ScriptCall> {
    let names_it = |word: &&str| word.rsplit('/').next().is_some_and(|name| name.trim_end_matches(".js") == program);
    let command = script.split(['&', ';', '|']).find(|command| command.split_whitespace().any(|w| names_it(&w)))?;
    let words: Vec<&str> = command.split_whitespace().map(unquoted).collect();
    let (before, after) = words.split_at(words.iter().position(names_it)?);
    if after.get(1).is_some_and(|verb| is_among(verb, "install open bench codegen show-report verify")) {
        return None;
    }
    let mut call = ScriptCall { partial: command.len() < script.len(), ..ScriptCall::default() };
    for word in before {
        match word.split_once('=').map(|(name, value)| (name, unquoted(value))) {
            Some((name, value)) if !name.starts_with('-') && is_plain(value) => call.set(name, value),
            _ if mentions(word, "--experimental- --no-warnings") && is_plain(word) => call.set("NODE_OPTIONS", word),
            _ => call.partial |= !is_among(word, LAUNCHERS),
        }
    }
    let mut rest = after[1..].iter().peekable();
    while let Some(&word) = rest.next() {
        let valued = is_among(word, TAKE_A_VALUE) && rest.peek().is_some_and(|next| !next.starts_with('-'));
        // Joined, since a flag that takes a list would take the units too.
        let flag = match (valued.then(|| rest.next()).flatten(), word.starts_with("--")) {
            (Some(value), true) => format!("{word}={value}"),
            (Some(value), false) => format!("{word} {value}"),
            (None, _) => word.to_owned(),
        };
        let unknown_value = !valued && !word.contains('=') && rest.peek().is_some_and(|next| !next.starts_with('-'));
        if is_among(word.split(['=', '.']).next().unwrap_or_default(), REPLACED) {
        } else if word.starts_with('-') && flag.split(' ').all(is_plain) && !unknown_value {
            call.flags += &format!(" {flag}");
        } else {
            call.partial = true;
        }
    }
    Some(call)
}

impl ScriptCall {
    fn set(&mut self, name: &str, value: &str) {
        let entry = self.env.entry(name.to_owned());
        entry.and_modify(|known| *known += &format!(" {value}")).or_insert_with(|| value.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::call_of;

    #[test]
    fn variables_and_flags_are_kept_and_the_rest_is_noticed() {
        for (script, env, flags, partial) in [
            ("jest --coverage --watch", "", "", false),
            ("cross-env TZ='UTC' jest -c a.js --env node -i", "TZ=UTC", " -c a.js --env=node -i", false),
            (
                "node --experimental-vm-modules node_modules/jest/bin/jest.js",
                "NODE_OPTIONS=--experimental-vm-modules",
                "",
                false,
            ),
            ("tsc && jest", "", "", true),
            ("jest --testPathPattern unit --silent", "", " --silent", true),
            ("A=$B jest --config=$(pwd)/a.js", "", "", true),
        ] {
            let call = call_of(script, "jest").unwrap();
            let found: Vec<String> = call.env.iter().map(|(name, value)| format!("{name}={value}")).collect();
            assert_eq!((&*found.join(","), &*call.flags, call.partial), (env, flags, partial), "{script}");
        }
        assert!(call_of("jest-preview", "jest").is_none() && call_of("playwright install", "playwright").is_none());
    }
}
