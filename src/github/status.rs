//! Commit statuses.

use super::reply::{Account, Instant, instant};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
pub struct CommitStatus {
    pub context: String,
    /// `pending`, `success`, `failure` or `error`.
    pub state: String,
    /// There is none once the account is deleted.
    creator: Option<Account>,
    pub description: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    pub created_at: Option<Instant>,
}

impl CommitStatus {
    pub fn account(&self) -> Option<&str> {
        self.creator.as_ref().map(|creator| creator.login.as_str())
    }
}

/// What the newest status of one name says about a commit.
#[derive(Clone, Debug)]
pub enum Standing {
    Missing,
    NotGreen(CommitStatus),
    /// Green, from an account whose word does not count.
    Untrusted(CommitStatus),
    Green(CommitStatus),
}

/// Logins ignore letter case, and people often write them with an `@`.
pub fn is_among(login: &str, accounts: &[String]) -> bool {
    !login.is_empty()
        && accounts.iter().any(|account| account.trim().trim_start_matches('@').eq_ignore_ascii_case(login))
}

/// `statuses` are a commit's, newest first. Only the newest of the context counts, whoever posted it. With no
/// `accounts`, nobody's word counts.
pub fn standing(statuses: &[CommitStatus], context: &str, accounts: &[String]) -> Standing {
    match statuses.iter().find(|status| status.context.to_lowercase() == context.to_lowercase()).cloned() {
        None => Standing::Missing,
        Some(status) if status.state != "success" => Standing::NotGreen(status),
        Some(status) if status.account().is_some_and(|login| is_among(login, accounts)) => Standing::Green(status),
        Some(status) => Standing::Untrusted(status),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(statuses: &[(&str, &str, &str)]) -> Standing {
        let status = |(context, state, login): &(&str, &str, &str)| {
            serde_json::from_value(
                serde_json::json!({ "context": context, "state": state, "creator": { "login": login } }),
            )
            .unwrap()
        };
        standing(&statuses.iter().map(status).collect::<Vec<_>>(), "ci/Gate", &["@Box".into()])
    }

    #[test]
    fn the_newest_status_of_the_context_decides() {
        let green = ("CI/gate", "success", "box");
        assert!(matches!(judged(&[("other", "success", "box")]), Standing::Missing));
        assert!(matches!(
            judged(&[("other", "failure", "box"), green, ("ci/gate", "failure", "box")]),
            Standing::Green(_)
        ));
        assert!(matches!(judged(&[("ci/gate", "pending", "box"), green]), Standing::NotGreen(_)));
        assert!(matches!(judged(&[("ci/gate", "failure", "stranger"), green]), Standing::NotGreen(_)));
        assert!(matches!(judged(&[("ci/gate", "success", "stranger"), green]), Standing::Untrusted(_)));
    }
}
