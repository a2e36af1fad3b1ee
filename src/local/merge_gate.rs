//! The merge gate's dealings with GitHub. Its status turns green in one place only: `conclude`.

use super::plan::Summing;
use super::pull;
use super::tree::TreeWatch;
use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::base::measure::Time;
use crate::base::text::{clipped, printable, quoted};
use crate::config::read::items;
use crate::config::{Config, MergeGate};
use crate::github::reply::Account;
use crate::github::{Pull, is_among, short};
use crate::host::Ui;
use crate::host::api::Api;
use crate::host::files::from_here;
use crate::host::git::Git;
use serde::Deserialize;
use serde_json::json;

const OR_OFFLINE: &str = " To run the suites and post nothing, add `--offline`.";
const POST_PAUSES: [Time; 2] = [Time(500), Time::seconds(3)];
const MAX_DESCRIPTION: usize = 140;

#[derive(Deserialize)]
struct Posted {
    creator: Option<Account>,
}

pub struct MergeGateRun {
    git: Git,
    api: Api,
    settings: MergeGate,
    context: String,
    pub pull: Pull,
    commit: String,
    tree: TreeWatch,
    is_pending: bool,
}

impl MergeGateRun {
    /// Checks all that can be checked without posting.
    pub async fn open(git: &Git, api: Api, config: &Config, number: Option<&str>) -> Result<Self> {
        pull::require_token(&api, OR_OFFLINE)?;
        let Some(pull) = pull::find(&api, git, number).await? else {
            let remedy = format!("Push the branch and open one, or name it with `--pull`.{OR_OFFLINE}");
            return Err(Error::input(
                format!("{} has no open pull request for this checkout", api.repository()),
                remedy,
            ));
        };
        let (settings, commit) =
            (config.file.merge_gate.clone().unwrap_or_default(), git.head().await.unwrap_or_default());
        let context = settings.context(git.prefix(), &from_here(&git.host, &config.source.path));
        let mut gate = Self {
            git: git.clone(),
            api,
            settings,
            context,
            pull,
            commit,
            tree: TreeWatch::new(config),
            is_pending: false,
        };
        gate.verify(ErrorKind::Input, "the merge gate cannot start").await.map(|()| gate)
    }

    pub fn title(&self) -> String {
        format!("{}#{}", self.api.repository(), self.pull.number)
    }

    /// This also shows that the token may post, and that its posts count.
    pub async fn begin(&mut self) -> Result<()> {
        let (poster, accounts) = (self.post("pending", "Under way").await?.creator, items(&self.settings.accounts));
        match poster.filter(|poster| !accounts.is_empty() && !is_among(&poster.login, accounts)) {
            Some(Account { login }) => Err(Error::input(
                format!("the token is of {}, which is not under `merge-gate.accounts`", quoted(&login)),
                format!("Use the token of one that is.{OR_OFFLINE}"),
            )),
            None => Ok(()),
        }
    }

    /// While this run was queued, the tree may have moved, and another may have posted.
    pub async fn resume(&mut self) -> Result<()> {
        self.tree.forget_writes();
        self.pull = pull::numbered(&self.api, self.pull.number).await?;
        self.verify(ErrorKind::Failed, "the merge gate cannot start after its wait").await?;
        self.begin().await
    }

    pub async fn conclude(&mut self, summing: &Summing) -> Result<()> {
        self.pull = pull::numbered(&self.api, self.pull.number).await?;
        self.verify(ErrorKind::Failed, "the result was thrown away").await?;
        let state = if summing.passed { "success" } else { "failure" };
        if !self.git.host.is_stopped() {
            self.post(state, &format!("The merge gate {}", summing.headline)).await?;
        }
        if self.git.host.is_stopped() {
            self.is_pending = true;
            return Err(Error::failed("the merge gate was interrupted", ""));
        }
        let (context, commit) = (quoted(&self.context), short(&self.commit));
        Ui(&self.git.host).log(&format!("Posted {context} as {state} on {}, at {commit}.", self.title()));
        Ok(())
    }

    /// Does not leave the status pending. The reason stays here: it may name private files.
    pub async fn abandon(&mut self) {
        let why =
            if self.git.host.is_stopped() { "was interrupted" } else { "reached no result that holds for this commit" };
        if self.is_pending
            && let Err(error) = self.post("error", &format!("The merge gate {why}")).await
        {
            Ui(&self.git.host).warn(&format!("The status was not updated: {error}"));
        }
    }

    async fn verify(&mut self, kind: ErrorKind, lead: &str) -> Result<()> {
        match self.tree.objection(&self.git, &self.commit, &self.pull).await? {
            Some((what, remedy)) => Err(Error { kind, ..Error::input(format!("{lead}: {what}"), remedy) }),
            None => Ok(()),
        }
    }

    /// Posting a status twice does no harm, and a long run should not be lost to one bad answer.
    async fn post(&mut self, state: &str, sentence: &str) -> Result<Posted> {
        let status = json!({ "state": state, "context": &self.context, "description": description(sentence) });
        let (endpoint, mut pauses) = (self.api.at(format!("statuses/{}", self.commit)), POST_PAUSES.into_iter());
        loop {
            match (self.api.write("POST", &endpoint, Some(status.clone())).await, pauses.next()) {
                (Err(failure), Some(pause)) if failure.may_pass() && !self.git.host.is_stopped() => {
                    self.git.host.sleep(pause).await
                }
                (Err(failure), _) => return Err(failure.into()),
                (Ok(posted), _) => {
                    self.is_pending = state == "pending";
                    return Ok(posted);
                }
            }
        }
    }
}

/// A sentence as a status may hold it: short, and with no character beyond U+FFFF.
fn description(sentence: &str) -> String {
    let plain: String = printable(sentence).chars().map(|c| if c > '\u{ffff}' { '\u{fffd}' } else { c }).collect();
    clipped(&plain, MAX_DESCRIPTION)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_description_fits_a_status() {
        let text = super::description(&"\u{1f680}\n".repeat(200));
        assert_eq!((text.encode_utf16().count(), text.contains('\n')), (140, false));
    }
}
