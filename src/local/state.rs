//! What this machine remembers of a project.

use crate::base::diagnostic::{Result, Source};
use crate::base::measure::Time;
use crate::base::paths::{join, resolve, split_path};
use crate::config::Moment;
use crate::history::StoreUpdate;
use crate::host::git::Git;
use crate::host::need::{Need, WriteMode};
use crate::host::{Host, files};
use crate::job::receipt::Receipt;
use sha2::{Digest, Sha256};

const KEPT_LOGS: usize = 20;
/// Another worktree's run may still be writing to a younger log.
const SHORTEST_LOG_LIFE: Time = Time::minutes(24 * 60);
const JOURNAL: &str = "journal.jsonl";

fn state_folder(host: &Host) -> String {
    let usual = host
        .var("XDG_STATE_HOME")
        .or(host.var("LOCALAPPDATA"))
        .unwrap_or(format!("{}/.local/state", host.machine().home));
    resolve(&host.folder(), &host.var("CI_PLANNER_STATE_DIR").unwrap_or(format!("{usual}/ci-planner")))
}

pub async fn all_journals(host: &Host) -> Result<Vec<Source>> {
    let folder = state_folder(host);
    let projects = files::walk(host, &folder, 0, &[]).await;
    files::read_present(host, projects.iter().map(|project| format!("{folder}/{project}{JOURNAL}")).collect()).await
}

/// The timings, logs and journal of one config. All clones and worktrees of a repository share them.
pub struct ProjectState {
    host: Host,
    folder: String,
}

impl ProjectState {
    pub async fn open(git: &Git, config_path: &str) -> Self {
        let host = git.host.clone();
        // The folder's name is a digest of these, as the system spells them, so their form must never change.
        let native = |path: &str| if host.is_windows() { path.replace('/', "\\") } else { path.to_owned() };
        let common = git.work_tree.as_ref().map_or(host.folder(), |tree| tree.common_folder.clone());
        let repository = git.line(&["config", "--get", "remote.origin.url"]).await;
        let repository = repository.unwrap_or_else(|| native(common.strip_suffix("/.git").unwrap_or(&common)));
        let config = if git.prefix().is_empty() {
            resolve("", &host.with_slashes(config_path))
        } else {
            join(git.prefix(), config_path)
        };
        let key = Sha256::digest(format!("{repository}\0{}", native(&config)));
        let key: String = key[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        let repository = host.with_slashes(&repository);
        let name = split_path(repository.trim_end_matches('/')).1;
        let name = name
            .strip_suffix(".git")
            .unwrap_or(name)
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || "_-".contains(c));
        Self { folder: format!("{}/{}-{key}", state_folder(&host), name.take(40).collect::<String>()), host }
    }

    /// A commit has its own, so that it never waits for the timings of a whole test suite to be read.
    fn timings_path(&self, moment: Moment) -> String {
        format!("{}/{}timings.json", self.folder, if moment == Moment::Commit { "commit." } else { "" })
    }

    pub async fn timings(&self, moment: Moment) -> Option<Source> {
        files::read_if_present(&self.host, &self.timings_path(moment)).await.ok()?
    }

    /// `complete` says that every unit of the suites ran and passed. Timings that cannot be read start afresh.
    pub async fn learn(&self, moment: Moment, receipt: Receipt, complete: bool) -> Result<()> {
        let blank = Source::new(self.timings_path(moment), "");
        let known = self.timings(moment).await.and_then(|known| StoreUpdate::open(&known, None).ok());
        let mut update = known.map_or_else(|| StoreUpdate::open(&blank, None), Ok)?;
        update.add_receipts(&[receipt], complete);
        match update.close().0 {
            Some(text) => files::write(&self.host, &blank.path, text, WriteMode::Replace).await,
            None => Ok(()),
        }
    }

    pub async fn journal(&self) -> Result<Vec<Source>> {
        files::read_present(&self.host, vec![format!("{}/{JOURNAL}", self.folder)]).await
    }

    pub async fn add_to_journal(&self, line: String) -> Result<()> {
        files::write(&self.host, &format!("{}/{JOURNAL}", self.folder), line, WriteMode::Append).await
    }

    /// A private folder for one run's logs. Old ones of the moment go.
    pub async fn new_log_folder(&self, moment: Moment) -> Result<String> {
        let (logs, now) = (format!("{}/logs/{}", self.folder, moment.word()), self.host.clock().now);
        let stamp = |at: Time| Host::timestamp(at).replace([':', 'Z'], "");
        let names = files::walk(&self.host, &logs, 0, &[]).await;
        let surplus = &names[..names.len().saturating_sub(KEPT_LOGS)];
        for name in surplus.iter().filter(|&name| *name < stamp(now.saturating_sub(SHORTEST_LOG_LIFE))) {
            files::remove(&self.host, &format!("{logs}/{name}")).await?;
        }
        Ok(self.host.text(Need::NewFolder { prefix: format!("{logs}/{}-", stamp(now)), passing: false }).await?)
    }
}
