//! Keeps the values of variables out of tests' messages. A receipt travels past the runner's masks, and the gate's job
//! does not know a row's secrets.

use crate::base::order::Order;
use crate::base::paths::is_absolute;
use std::cmp::Reverse;

/// Nothing says which variables hold secrets, so any long value may be one.
const SHORTEST: usize = 8;
const SHORTEST_WITH_A_TELLING_NAME: usize = 4;
const TELLING_WORDS: [&str; 7] = ["TOKEN", "SECRET", "PASS", "KEY", "CREDENTIAL", "AUTH", "PRIVATE"];
/// How the names start that the system, the runner or ci-planner sets.
const PUBLIC: [&str; 10] =
    ["GITHUB_", "RUNNER_", "CI_PLANNER_", "LANG", "LC_", "TERM", "NODE_ENV", "RAILS_ENV", "USER", "LOGNAME"];

/// Values, longest first, each with the name to show in its place.
pub(super) struct Secrets(Vec<(String, String)>);

fn password_in(url: &str) -> Option<&str> {
    Some(url.split_once("://")?.1.rsplit_once('@')?.0.split_once(':')?.1)
}

impl Secrets {
    pub fn among(variables: &[(String, String)]) -> Self {
        let mut secrets = Vec::new();
        for (name, value) in variables {
            let upper = name.to_uppercase();
            let is_telling = TELLING_WORDS.iter().any(|word| upper.replace("AUTHOR", "").contains(word));
            let is_path = is_absolute(value) && !value.contains(['+', '=']);
            if !is_telling && (is_path || PUBLIC.iter().any(|start| upper.starts_with(start))) {
                continue;
            }
            let shortest = if is_telling { SHORTEST_WITH_A_TELLING_NAME } else { SHORTEST };
            let lines =
                value.lines().map(str::trim).filter(|line| line.len() >= shortest && !["true", "false"].contains(line));
            let password = password_in(value).filter(|password| password.len() >= SHORTEST_WITH_A_TELLING_NAME);
            secrets.extend(lines.chain(password).map(|secret| (secret.to_owned(), format!("${name}"))));
        }
        secrets.order_by_key(|(secret, _)| Reverse(secret.len()));
        Self(secrets)
    }

    pub fn hidden_in(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (secret, name)| text.replace(secret, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_long_value_is_hidden_but_for_paths_and_what_the_runner_sets() {
        let variables = [
            ("STRIPE", "sk_live_123456"),
            ("DB", "postgres://app:hunter2@db/shop"),
            ("PEM", "first-line-of-it\nsecond-line-of-it"),
            ("PIN_KEY", "4711"),
            ("GITHUB_TOKEN", "ghs_abcdefgh"),
            ("GITHUB_REF", "refs/heads/main"),
            ("HOME", "/home/runner"),
            ("MODE", "fast"),
        ];
        let secrets = Secrets::among(&variables.map(|(name, value)| (name.into(), value.into())));
        assert_eq!(
            secrets.hidden_in(
                "sk_live_123456 hunter2 second-line-of-it 4711 ghs_abcdefgh refs/heads/main /home/runner fast"
            ),
            "$STRIPE $DB $PEM $PIN_KEY $GITHUB_TOKEN refs/heads/main /home/runner fast"
        );
    }
}
