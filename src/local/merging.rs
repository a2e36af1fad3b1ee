//! Whether a pull request may be merged on the word of the merge gate.

use crate::base::diagnostic::{Error, Result};
use crate::base::text::{listed, quoted};
use crate::config::MergeGate;
use crate::config::read::items;
use crate::github::{CommitStatus, Pull, Standing, short, standing};

/// `statuses` are its head's, and `own_account` is whose word counts unless the
/// config names accounts.
pub fn require_green(
    gate: &MergeGate,
    context: &str,
    pull: &Pull,
    statuses: &[CommitStatus],
    own_account: &str,
) -> Result<()> {
    let own = [own_account.to_owned()];
    let accounts = if items(&gate.accounts).is_empty() { &own[..] } else { items(&gate.accounts) };
    let standing = standing(statuses, context, accounts);
    let (number, head, context) = (pull.number, short(&pull.head), quoted(context));
    let run_it = "Run `ci-planner check merge` on it.";
    let (why, remedy) = match standing {
        _ if !pull.open => return Err(Error::failed(format!("pull request #{number} is not open"), "")),
        Standing::Green(_) => return Ok(()),
        Standing::Missing => (format!("has no status {context}"), run_it.to_owned()),
        Standing::NotGreen(status) => (
            format!(
                "has the status {context} as {}: {}",
                quoted(&status.state),
                quoted(status.description.as_deref().unwrap_or_default())
            ),
            run_it.to_owned(),
        ),
        Standing::Untrusted(status) => (
            format!(
                "has a green status {context} from {}, not from {}",
                quoted(status.account().unwrap_or_default()),
                listed(accounts, 10)
            ),
            format!(
                "{run_it} To trust that account, list it under `merge-gate.accounts` on {}.",
                quoted(pull.base.as_deref().unwrap_or_default())
            ),
        ),
    };
    Err(Error::failed(format!("pull request #{number} was not merged: its head, {head}, {why}"), remedy))
}
