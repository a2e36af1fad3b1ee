//! Commit statuses.

use super::reply::{Fields, values_of_pages};
use crate::base::diagnostic::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// `pending`, `success`, `failure` or `error`.
    pub state: String,
    pub account: String,
    pub description: String,
}

/// What the newest status of one name says about a commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Missing,
    NotGreen(Status),
    /// Green, from an account whose word does not count.
    Untrusted(Status),
    Green(Status),
}

/// Logins ignore letter case, and people often write them with an `@`.
pub fn is_among(login: &str, accounts: &[String]) -> bool {
    !login.is_empty()
        && accounts.iter().any(|account| account.trim().trim_start_matches('@').eq_ignore_ascii_case(login))
}

/// `pages` answer `GET /repos/{owner}/{repo}/commits/{sha}/statuses`, which lists the newest first. Only the newest of
/// the context counts, whoever posted it. With no `accounts`, nobody's word counts.
pub fn standing(pages: &[String], context: &str, accounts: &[String]) -> Result<Standing> {
    let (statuses, context) = (values_of_pages(pages)?, context.to_lowercase());
    let Some(newest) = statuses.iter().map(Fields).find(|status| status.text("/context").to_lowercase() == context)
    else {
        return Ok(Standing::Missing);
    };
    let [state, account, description] = ["/state", "/creator/login", "/description"].map(|key| newest.text(key).into());
    let status = Status { state, account, description };
    Ok(match () {
        () if status.state != "success" => Standing::NotGreen(status),
        () if is_among(&status.account, accounts) => Standing::Green(status),
        () => Standing::Untrusted(status),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(statuses: &[(&str, &str, &str)]) -> Standing {
        let page = |(context, state, login): &(&str, &str, &str)| {
            serde_json::json!([{ "context": context, "state": state, "creator": { "login": login } }]).to_string()
        };
        standing(&statuses.iter().map(page).collect::<Vec<_>>(), "ci/Gate", &["@Box".into()]).unwrap()
    }

    #[test]
    fn the_newest_status_of_the_context_decides() {
        let green = ("CI/gate", "success", "box");
        assert_eq!(judged(&[("other", "success", "box")]), Standing::Missing);
        assert!(matches!(
            judged(&[("other", "failure", "box"), green, ("ci/gate", "failure", "box")]),
            Standing::Green(_)
        ));
        assert!(matches!(judged(&[("ci/gate", "pending", "box"), green]), Standing::NotGreen(_)));
        assert!(matches!(judged(&[("ci/gate", "failure", "stranger"), green]), Standing::NotGreen(_)));
        assert!(matches!(judged(&[("ci/gate", "success", "stranger"), green]), Standing::Untrusted(_)));
    }
}
