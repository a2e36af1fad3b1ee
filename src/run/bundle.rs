//! Files on their way to another job: a folder of numbered copies, and a list that says what each was.
//!
//! An artifact's archive keeps neither modes nor links, and refuses many names. The list carries all those.

use crate::base::diagnostic::{Error, Result};
use crate::base::order::Order;
use crate::base::paths::{is_absolute, resolve, split_path};
use crate::base::text::quoted;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{FileKind, WriteMode};
use futures_util::future::try_join_all;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

const LIST: &str = "files.json";
/// Far past a build with all its dependencies.
const MOST_FILES: usize = 500_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Where it goes, from the project's folder.
    pub path: String,
    /// Where it was written, if it goes elsewhere.
    pub written_as: Option<String>,
    mode: u32,
    link: Option<String>,
    digest: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bundle {
    #[serde(skip)]
    pub folder: String,
    #[serde(skip)]
    pub bytes: f64,
    /// The project's folder where it was made.
    pub root: String,
    /// The command itself ran only what the change affects.
    pub is_narrowed: bool,
    pub entries: Vec<Entry>,
    /// The files that the build removed, as when it cleans a committed folder.
    pub deleted: Vec<String>,
    /// The entries that this checkout did not have before.
    #[serde(skip)]
    pub added: Vec<String>,
}

fn refusal(path: &str, why: &str) -> Error {
    Error::environment(format!("{} {why}", quoted(path)), "")
}

/// Whatever made the list, nothing in it may lead out of the checkout or into git's own files.
fn stays_inside(path: &str, is_windows: bool) -> bool {
    let is_special = |part: &str| {
        let name = if is_windows { part.trim_end_matches(['.', ' ']) } else { part }.to_lowercase();
        let is_alias = is_windows && (name.starts_with("git~") || name.contains([':', '\\']));
        is_alias || ["", ".", "..", ".git"].contains(&name.as_str()) || name.contains('\0')
    };
    !is_absolute(path) && !path.split('/').any(is_special)
}

/// A link among the folders above a path could lead anywhere.
async fn refuse_linked_folders(host: &Host, paths: &[&str]) -> Result<()> {
    let above = paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]));
    let folders: Vec<String> = above.collect::<IndexSet<_>>().into_iter().map(str::to_owned).collect();
    let stats = files::stats(host, folders.clone(), Links::Keep).await;
    let linked = folders.iter().zip(stats).find(|(_, stat)| stat.as_ref().is_some_and(|stat| stat.link.is_some()));
    linked.map_or(Ok(()), |(folder, _)| Err(refusal(folder, "is a link here, and nothing is unpacked through one")))
}

/// Files and links of the checkout, and nothing beyond it.
pub(super) async fn remove(host: &Host, paths: &[String]) -> Result<()> {
    if let Some(path) = paths.iter().find(|path| !stays_inside(path, host.is_windows())) {
        return Err(refusal(path, "would lie outside the checkout"));
    }
    refuse_linked_folders(host, &paths.iter().map(String::as_str).collect::<Vec<_>>()).await?;
    try_join_all(paths.iter().map(|path| files::remove(host, path))).await.map(drop)
}

impl Bundle {
    pub async fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            folder: host.scratch_path("files").await?,
            root: host.with_slashes(&host.folder()),
            ..Self::default()
        })
    }

    fn copy_of(&self, index: usize) -> String {
        format!("{}/{index}", self.folder)
    }

    /// Takes copies of files and links, each with the path that it is to get.
    pub async fn add(&mut self, host: &Host, paths: Vec<(String, String)>) -> Result<()> {
        if self.entries.len() + paths.len() > MOST_FILES {
            return Err(Error::input(format!("they are more than the limit of {MOST_FILES} files"), ""));
        }
        let (first, mut copies) = (self.entries.len(), Vec::new());
        let stats = files::stats(host, paths.iter().map(|path| path.0.clone()).collect(), Links::Keep).await;
        for ((from, path), stat) in paths.into_iter().zip(stats) {
            let Some(stat) = stat.filter(|stat| stat.kind == FileKind::File || stat.link.is_some()) else { continue };
            copies.extend(stat.link.is_none().then(|| (from.clone(), self.entries.len())));
            self.bytes += stat.size;
            let written_as = Some(from).filter(|from| *from != path);
            self.entries.push(Entry {
                path,
                written_as,
                mode: stat.mode & 0o777,
                link: stat.link,
                digest: String::new(),
            });
        }
        let targets: Vec<String> = copies.iter().map(|copy| self.copy_of(copy.1)).collect();
        try_join_all(copies.iter().zip(&targets).map(|((from, _), to)| files::copy(host, from, to))).await?;
        let mut digests = files::digests(host, targets, None).await.into_iter();
        for entry in self.entries[first..].iter_mut().filter(|entry| entry.link.is_none()) {
            entry.digest = digests.next().flatten().ok_or_else(|| refusal(&entry.path, "cannot be read"))?;
        }
        Ok(())
    }

    /// Writes the list, and gives the paths of all that must travel.
    pub async fn close(&self, host: &Host) -> Result<Vec<String>> {
        let (list, text) = (format!("{}/{LIST}", self.folder), serde_json::to_string(self).unwrap_or_default());
        files::write(host, &list, text, WriteMode::Replace).await?;
        let copies = (0..self.entries.len()).filter(|&index| self.entries[index].link.is_none());
        Ok(copies.map(|index| self.copy_of(index)).chain([list]).collect())
    }

    /// Opens a folder that has arrived, and checks all of it.
    pub async fn open(host: &Host, folder: &str) -> Result<Self> {
        let list = files::read_if_present(host, &format!("{folder}/{LIST}")).await?;
        let read = list.and_then(|list| serde_json::from_str::<Self>(&list.text).ok());
        let bundle =
            Self { folder: folder.to_owned(), ..read.ok_or_else(|| Error::environment("their list is damaged", ""))? };
        let digests =
            files::digests(host, (0..bundle.entries.len()).map(|index| bundle.copy_of(index)).collect(), None).await;
        for (entry, digest) in bundle.entries.iter().zip(digests) {
            match digest {
                _ if !stays_inside(&entry.path, host.is_windows()) => {
                    return Err(refusal(&entry.path, "would lie outside the checkout"));
                }
                _ if entry.link.is_some() => {}
                None => return Err(refusal(&entry.path, "is missing")),
                Some(digest) if digest != entry.digest => return Err(refusal(&entry.path, "is damaged")),
                Some(_) => {}
            }
        }
        Ok(bundle)
    }

    /// Gives each file that is gone its last part, under the name that it was written by.
    pub async fn put_back_as_written(&self, host: &Host) -> Result<()> {
        for (index, entry) in self.entries.iter().enumerate().rev().filter(|(_, entry)| entry.link.is_none()) {
            if let Some(path) = &entry.written_as
                && files::kind_of(host, path, Links::Keep).await.is_none()
            {
                files::copy(host, &self.copy_of(index), path).await?;
            }
        }
        Ok(())
    }

    /// Puts its entries into the checkout, in place of whatever has their names. Links come last, and the
    /// shallower before the deeper, so that no path can lead through one unseen.
    pub async fn unpack(&self, host: &Host) -> Result<()> {
        remove(host, &self.deleted).await?;
        let step = |entry: &Entry| entry.link.as_ref().map(|_| entry.path.matches('/').count());
        let mut entries: Vec<(usize, &Entry)> = self.entries.iter().enumerate().collect();
        entries.order_by_key(|(_, entry)| step(entry));
        for entries in entries.chunk_by(|a, b| step(a.1) == step(b.1)) {
            remove(host, &entries.iter().map(|(_, entry)| entry.path.clone()).collect::<Vec<_>>()).await?;
            let put = async |&(index, entry): &(usize, &Entry)| match &entry.link {
                Some(target) => files::link(host, &self.moved_link(host, entry, target), &entry.path).await,
                None => files::install(host, &self.copy_of(index), &entry.path, entry.mode & 0o777).await,
            };
            try_join_all(entries.iter().map(put)).await?;
        }
        Ok(())
    }

    /// A link to somewhere in the checkout follows it to this machine.
    fn moved_link(&self, host: &Host, entry: &Entry, target: &str) -> String {
        let slashed = host.with_slashes(target);
        match slashed.strip_prefix(&self.root).and_then(|rest| rest.strip_prefix('/')) {
            Some(inside) => resolve(&host.folder(), inside),
            // A junction takes only a whole path.
            None if host.is_windows() => resolve(&resolve(&host.folder(), split_path(&entry.path).0), &slashed),
            None => target.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::stays_inside;

    #[test]
    fn a_path_may_not_leave_the_checkout() {
        for path in ["", "/etc/a", "../a", "a/../../b", "a//b", ".git/hooks/a", "a/.GIT/config", "C:/a"] {
            assert!(!stays_inside(path, false) && !stays_inside(path, true), "{path}");
        }
        for path in ["a\\..\\..\\b", "a:b", ".git./config", "GIT~1/config", ".. /a"] {
            assert!(stays_inside(path, false) && !stays_inside(path, true), "{path}");
        }
    }
}
