//! Paths as text, with `/` between their parts.

/// The file's folder and name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `relative` from within `directory`, without `.` or `..` where they can be resolved.
pub fn join(directory: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in directory.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

/// The path by which a process in `folder` would find `path`. Unlike `join`, it keeps a root and every backslash.
pub fn resolve(folder: &str, path: &str) -> String {
    let whole = if is_absolute(path) || folder.is_empty() {
        path.to_owned()
    } else {
        format!("{}/{path}", folder.trim_end_matches('/'))
    };
    let rest = whole.trim_start_matches('/');
    let mut parts = Vec::new();
    for part in rest.split('/').filter(|part| !["", "."].contains(part)) {
        match part {
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{}{}", &whole[..whole.len() - rest.len()], parts.join("/"))
}

/// The way from one folder to a path, where both start at the same place.
pub fn relative(folder: &str, path: &str) -> String {
    let [from, to] = [folder, path].map(|path| path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    [vec![".."; from.len() - shared], to[shared..].to_vec()].concat().join("/")
}

/// The path as seen from `folder`, if it lies there or is that folder.
pub fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}
