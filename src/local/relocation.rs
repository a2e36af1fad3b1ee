//! Makes text, files and links that name one folder name another.

use crate::base::diagnostic::Result;
use crate::base::paths::{resolve, split_path, within};
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{FileKind, WriteMode};

/// No script or setting that names a path is larger.
const MOST_BYTES: f64 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Relocation<'a> {
    pub host: &'a Host,
    pub from: &'a str,
    pub to: &'a str,
}

/// Replaces `from` only as a whole path or the start of one. Git's folder has no twin in a copy.
fn replaced(text: &str, from: &str, to: &str) -> String {
    let is_in_name = |sign: char| sign.is_alphanumeric() || "-_.+@~".contains(sign);
    let (mut moved, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(from) {
        let (before, after) = (&text[..at], &text[at + from.len()..]);
        let is_gits = after.strip_prefix("/.git").is_some_and(|rest| !rest.starts_with(is_in_name));
        if !before.ends_with(is_in_name) && !after.starts_with(is_in_name) && !is_gits {
            moved.extend([&text[done..at], to]);
            done = at + from.len();
        }
    }
    moved + &text[done..]
}

impl Relocation<'_> {
    pub fn text(self, text: &str) -> String {
        let slashes: &[&str] = if self.host.is_windows() { &["/", r"\", r"\\"] } else { &["/"] };
        let spelled =
            |text: String, slash: &&str| replaced(&text, &self.from.replace('/', slash), &self.to.replace('/', slash));
        slashes.iter().fold(text.to_owned(), spelled)
    }

    /// Gives `to` its own of what is called `name` in `from`. At and below the `shared` paths, files are hard links.
    pub async fn duplicate(self, name: &str, shared: Vec<String>) -> Result<()> {
        let (host, from, to) = (self.host, resolve(self.from, name), resolve(self.to, name));
        for (link, target) in files::duplicate(host, &from, &to, shared).await? {
            let (path, wanted) = (resolve(&to, &link), self.target_of(&resolve(&from, &link), &target));
            if resolve(split_path(&path).0, &host.with_slashes(&target)) != wanted {
                files::remove(host, &path).await?;
                files::link(host, &wanted, &path).await?;
            }
        }
        Ok(())
    }

    /// Where the twin of the link at `path` must lead. So a workspace's packages are the copy's.
    pub fn target_of(self, path: &str, target: &str) -> String {
        let target = resolve(split_path(path).0, &self.host.with_slashes(target));
        within(self.from, &target).map_or(target.clone(), |inside| resolve(self.to, inside))
    }

    /// `PATH`, `VIRTUAL_ENV` and the like.
    pub fn variables(self) {
        let mut env = self.host.env_mut();
        for (name, value) in env.clone().pairs() {
            if !["CI_PLANNER_", "GIT_"].iter().any(|start| name.starts_with(start)) {
                env.set(&name, &self.text(&value));
            }
        }
    }

    /// Those of the text files that name `from`, each with its new text and the way to write that.
    pub async fn changes(self, paths: Vec<String>) -> Vec<(String, String, WriteMode)> {
        let stats = files::stats(self.host, paths.clone(), Links::Keep).await;
        let small = paths.into_iter().zip(stats).filter_map(|(path, stat)| {
            let stat = stat.filter(|stat| stat.kind == FileKind::File && stat.size <= MOST_BYTES)?;
            Some((path, if stat.mode & 0o100 == 0 { WriteMode::Replace } else { WriteMode::Program }))
        });
        let (paths, modes): (Vec<String>, Vec<WriteMode>) = small.unzip();
        let read = files::read_each(self.host, paths).await.into_iter().zip(modes);
        let changed = read.filter_map(|(source, mode)| {
            let source = source.ok().flatten().filter(|source| !source.text.contains(['\0', '\u{fffd}']))?;
            let text = self.text(&source.text);
            (text != source.text).then_some((source.path, text, mode))
        });
        changed.collect()
    }

    /// Each file is replaced, so one that is a hard link stays as it was under its other name.
    pub async fn files(self, paths: Vec<String>) -> Result<()> {
        for (path, text, mode) in self.changes(paths).await {
            files::write(self.host, &path, text, mode).await?;
        }
        Ok(())
    }

    pub async fn files_in(self, folder: &str) -> Result<()> {
        self.files(files::walk(self.host, folder, 0, &[]).await.iter().map(|name| resolve(folder, name)).collect())
            .await
    }
}

#[cfg(test)]
mod tests {
    use super::replaced;

    #[test]
    fn only_the_folder_itself_moves() {
        for (text, moved) in [
            ("#!/a/shop/.venv/bin/python", "#!/copy/.venv/bin/python"),
            ("/a/shop:/a/shop/src:/bin", "/copy:/copy/src:/bin"),
            (r#"{"url":"file:///a/shop"}"#, r#"{"url":"file:///copy"}"#),
            ("/a/shop/.github/bin", "/copy/.github/bin"),
        ] {
            assert_eq!(replaced(text, "/a/shop", "/copy"), moved);
        }
        for text in ["/a/shop-lib/src", "/home/a/shop", "/a/shop/.git/COMMIT_EDITMSG"] {
            assert_eq!(replaced(text, "/a/shop", "/copy"), text);
        }
    }
}
