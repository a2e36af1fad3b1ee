//! Reading and writing files.

use super::exchange::Host;
use super::need::{Answer, FileKind, FileText, Need, Stat, WriteMode};
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::paths::{relative, resolve};

pub const ANY_DEPTH: u32 = u32::MAX;

/// One spelling of a path that a user gave: the way to it from the current folder.
pub fn from_here(host: &Host, path: &str) -> String {
    relative(&host.folder(), &resolve(&host.folder(), &host.with_slashes(path)))
}

async fn texts(host: &Host, count: usize, need: Need) -> Vec<FileText> {
    if count == 0 {
        return Vec::new();
    }
    match host.ask(need).await {
        Answer::Texts(texts) => texts,
        other => vec![FileText::Fault(other.fault()); count],
    }
}

fn or_absent(text: FileText) -> Option<String> {
    match text {
        FileText::Text(text) => Some(text),
        FileText::Fault(_) => None,
    }
}

/// One result for each path, with `None` for a file that is not there.
pub async fn read_each(host: &Host, paths: Vec<String>) -> Vec<Result<Option<Source>>> {
    let texts = texts(host, paths.len(), Need::Read { paths: paths.clone(), part: None }).await;
    let source = |(path, text): (String, FileText)| match text {
        FileText::Text(text) => Ok(Some(Source { path, text })),
        FileText::Fault(fault) => match fault.code.as_str() {
            "ENOENT" | "ENOTDIR" => Ok(None),
            "EISDIR" => Err(Error::input(format!("{path} cannot be read: it is a folder"), "")),
            _ => Err(Error::input(format!("{path} cannot be read: {}", fault.message), "")),
        },
    };
    paths.into_iter().zip(texts).map(source).collect()
}

/// Those of the files that are there.
pub async fn read_present(host: &Host, paths: Vec<String>) -> Result<Vec<Source>> {
    read_each(host, paths).await.into_iter().filter_map(Result::transpose).collect()
}

pub async fn read_if_present(host: &Host, path: &str) -> Result<Option<Source>> {
    Ok(read_present(host, vec![path.to_owned()]).await?.pop())
}

/// `remedy` is for a file that is not there.
pub async fn read_or(host: &Host, path: &str, remedy: &str) -> Result<Source> {
    read_if_present(host, path).await?.ok_or_else(|| Error::input(format!("{path} does not exist"), remedy))
}

pub async fn read(host: &Host, path: &str) -> Result<Source> {
    read_or(host, path, "Check the path.").await
}

/// Some bytes of each file, from its end if `offset` is negative. What cannot be read is empty.
pub async fn read_parts(host: &Host, paths: Vec<String>, offset: i32, length: u32) -> Vec<String> {
    let parts = texts(host, paths.len(), Need::Read { paths, part: Some((offset, length)) }).await;
    parts.into_iter().map(|part| or_absent(part).unwrap_or_default()).collect()
}

/// Of each file, or of its first `bytes`.
pub async fn digests(host: &Host, paths: Vec<String>, bytes: Option<f64>) -> Vec<Option<String>> {
    texts(host, paths.len(), Need::Digest { paths, bytes }).await.into_iter().map(or_absent).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    Follow,
    Keep,
}

async fn stat(host: &Host, paths: Vec<String>, links: Links, stamps: bool) -> Vec<Option<Stat>> {
    let count = paths.len();
    if count == 0 {
        return Vec::new();
    }
    match host.ask(Need::Stat { paths, follow_links: links == Links::Follow, stamps }).await {
        Answer::Stats(stats) => stats,
        _ => vec![None; count],
    }
}

/// What cannot be looked at counts as absent.
pub async fn stats(host: &Host, paths: Vec<String>, links: Links) -> Vec<Option<Stat>> {
    stat(host, paths, links, false).await
}

/// As `stats`, with the stamps that tell whether a file has changed.
pub async fn stamped(host: &Host, paths: Vec<String>, links: Links) -> Vec<Option<Stat>> {
    stat(host, paths, links, true).await
}

pub async fn kind_of(host: &Host, path: &str, links: Links) -> Option<FileKind> {
    Some(stats(host, vec![path.to_owned()], links).await.pop()??.kind)
}

/// The paths below `folder`, relative to it and sorted. A folder's ends in a slash. What cannot be read is left out.
pub async fn walk(host: &Host, folder: &str, depth: u32, passed_over: &'static [&'static str]) -> Vec<String> {
    let folder = if folder.is_empty() { "." } else { folder }.to_owned();
    let listed = host.text(Need::Walk { folder, depth, passed_over }).await.unwrap_or_default();
    let mut paths: Vec<String> = listed.split_terminator('\0').map(str::to_owned).collect();
    paths.sort_unstable();
    paths
}

pub async fn write(host: &Host, path: &str, text: impl Into<String>, mode: WriteMode) -> Result<()> {
    Ok(host.have_done(Need::Write { path: path.to_owned(), text: text.into(), mode }).await?)
}

/// Gives the new file's path.
pub async fn write_scratch(host: &Host, name: &str, text: impl Into<String>) -> Result<String> {
    let path = host.scratch_path(name).await?;
    write(host, &path, text, WriteMode::Create).await.map(|()| path)
}

pub async fn copy(host: &Host, from: &str, to: &str) -> Result<()> {
    Ok(host.have_done(Need::Copy { from: from.to_owned(), to: to.to_owned(), mode: None }).await?)
}

/// As a copy that was written just now, so that a build tool takes it for newer than its sources.
pub async fn install(host: &Host, from: &str, to: &str, mode: u32) -> Result<()> {
    Ok(host.have_done(Need::Copy { from: from.to_owned(), to: to.to_owned(), mode: Some(mode) }).await?)
}

/// Gives the symbolic links in it, each with its target.
pub async fn duplicate(host: &Host, from: &str, to: &str, shared: Vec<String>) -> Result<Vec<(String, String)>> {
    let listed = host.text(Need::Duplicate { from: from.to_owned(), to: to.to_owned(), shared }).await?;
    let fields: Vec<&str> = listed.split('\0').collect();
    Ok(fields.chunks_exact(2).map(|link| (link[0].to_owned(), link[1].to_owned())).collect())
}

pub async fn link(host: &Host, target: &str, path: &str) -> Result<()> {
    Ok(host.have_done(Need::Link { target: target.to_owned(), path: path.to_owned() }).await?)
}

/// A file, or a folder with all that is in it.
pub async fn remove(host: &Host, path: &str) -> Result<()> {
    Ok(host.have_done(Need::Remove { path: path.to_owned() }).await?)
}
