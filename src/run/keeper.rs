//! Holds copies of reports and coverage while later commands run, since those may replace them or empty a folder.

use super::kept::{RETRY_MARK, is_coverage, is_kept, last_part_needs_a_name, part_name, stands_alone};
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::paths::resolve;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::FileKind;
use rustc_hash::{FxHashMap, FxHashSet};

/// Enough of a file to tell its format.
pub(super) const START_BYTES: u32 = 1_024;

/// A file as one start left it.
pub(super) struct KeptFile {
    /// From the command's folder.
    name: String,
    part_name: String,
    folder: String,
    copy: String,
    /// It holds the coverage of only the tests that ran again.
    is_of_a_retry: bool,
}

impl KeptFile {
    fn path(&self) -> String {
        resolve(&self.folder, &self.name)
    }

    /// Whether the file at `path` starts with all of this one, as it does after a command appends to it.
    async fn is_held_by(&self, host: &Host, path: &str) -> bool {
        let size =
            files::stats(host, vec![self.copy.clone()], Links::Follow).await.pop().flatten().map(|stat| stat.size);
        let digests = files::digests(host, vec![self.copy.clone(), path.to_owned()], size).await;
        digests[0].is_some() && digests[0] == digests[1]
    }

    async fn put_back_as_part(&self, host: &Host) -> Result<String> {
        files::copy(host, &self.copy, &resolve(&self.folder, &self.part_name)).await.map(|()| self.part_name.clone())
    }
}

/// Copies those of the written `names` that are reports or coverage.
pub(super) async fn keep(host: &Host, folder: &str, reports: &Globs, part: &str, names: &[String]) -> Vec<KeptFile> {
    let folder = resolve(&host.folder(), folder);
    let starts =
        files::read_parts(host, names.iter().map(|name| resolve(&folder, name)).collect(), 0, START_BYTES).await;
    let mut kept = Vec::new();
    for (name, _) in names.iter().zip(starts).filter(|(name, start)| is_kept(reports, name, start)) {
        let Ok(copy) = host.scratch_path("part").await else { continue };
        let (part_name, is_of_a_retry) =
            (part_name(reports, name, part), part.contains(RETRY_MARK) && is_coverage(name));
        let file = KeptFile { name: name.clone(), part_name, folder: folder.clone(), copy, is_of_a_retry };
        if files::copy(host, &file.path(), &file.copy).await.is_ok() {
            kept.push(file);
        }
    }
    kept
}

/// A later step reads coverage under its usual name, where the first try's belongs, unless a retry only added to it.
pub(super) async fn prefer_first_tries(host: &Host, kept: &[KeptFile]) -> Result<()> {
    let retried: FxHashSet<String> = kept.iter().filter(|file| file.is_of_a_retry).map(KeptFile::path).collect();
    let first_tries: FxHashMap<String, &KeptFile> =
        kept.iter().filter(|file| !file.is_of_a_retry).map(|file| (file.path(), file)).collect();
    for (path, file) in first_tries.iter().filter(|(path, _)| retried.contains(*path)) {
        if !file.is_held_by(host, path).await {
            files::copy(host, &file.copy, path).await?;
        }
    }
    Ok(())
}

/// Puts back what later commands replaced or removed, and gives the names that are new. `kept` is oldest first.
pub(super) async fn put_back(host: &Host, kept: &[KeptFile]) -> Result<Vec<String>> {
    let (mut names, mut intact, mut replaced) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut holders = FxHashMap::<String, Vec<String>>::default();
    for file in kept.iter().rev() {
        let path = file.path();
        if stands_alone(&file.name) && files::kind_of(host, &path, Links::Follow).await != Some(FileKind::File) {
            files::copy(host, &file.copy, &path).await?;
        }
        let holders = holders.entry(path.clone()).or_insert_with(|| vec![path.clone()]);
        let mut is_held = false;
        for holder in holders.iter() {
            is_held = is_held || file.is_held_by(host, holder).await;
        }
        if is_held {
            intact.push(file);
        } else {
            names.push(file.put_back_as_part(host).await?);
            holders.push(file.copy.clone());
            replaced.insert(path);
        }
    }
    for file in intact.into_iter().filter(|file| last_part_needs_a_name(&file.name) && replaced.contains(&file.path()))
    {
        names.push(file.put_back_as_part(host).await?);
    }
    names.sort_unstable();
    Ok(names)
}
