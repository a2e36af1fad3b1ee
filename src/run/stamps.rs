//! Which files a command wrote.

use super::kept::{Sweep, may_be_kept};
use crate::base::glob::Globs;
use crate::base::paths::resolve;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::FileKind;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Files by their path from the command's folder, each with a stamp that any write changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stamps(BTreeMap<String, String>);

impl Stamps {
    /// What a folder holds is up to users' commands, so whatever cannot be read counts as absent.
    pub async fn take(host: &Host, folder: &str, sweeps: &[Sweep], reports: &Globs) -> Self {
        let (base, mut seen, mut paths) = (resolve(&host.folder(), folder), FxHashSet::default(), Vec::new());
        for sweep in sweeps {
            let below = files::walk(host, &resolve(&base, &sweep.folder), sweep.depth, sweep.passed_over).await;
            let found = below.iter().filter(|path| !path.ends_with('/')).map(|path| format!("{}{path}", sweep.folder));
            // Sweeps overlap, and may spell one file's path in two ways. The first spelling counts.
            paths.extend(found.filter(|path| may_be_kept(reports, path) && seen.insert(resolve(&base, path))));
        }
        let stats = files::stamped(host, paths.iter().map(|path| resolve(&base, path)).collect(), Links::Follow).await;
        let stamps = stats.into_iter().map(|stat| stat.filter(|stat| stat.kind == FileKind::File)?.touched);
        Self(paths.into_iter().zip(stamps).filter_map(|(path, stamp)| Some((path, stamp?))).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn written_since(&self, before: &Self) -> Vec<String> {
        self.0.iter().filter(|(path, stamp)| before.0.get(*path) != Some(stamp)).map(|(path, _)| path.clone()).collect()
    }
}
