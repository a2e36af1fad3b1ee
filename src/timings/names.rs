//! The spellings under which tools name the same file, class or test.

/// A test id's file, and the rest from `::` on.
pub fn split_id(name: &str) -> (&str, &str) {
    name.split_at(name.find("::").unwrap_or(name.len()))
}

/// With forward slashes, and without `./`, a line number or an xdist `@group`.
pub fn as_path(name: &str) -> String {
    let (mut file, mut test) = split_id(name.trim());
    if let Some((id, _)) = test.rsplit_once('@').filter(|(_, group)| !group.contains(']')) {
        test = id;
    }
    while let Some((path, _)) = file.rsplit_once(':').filter(|(_, line)| line.parse::<u32>().is_ok()) {
        file = path;
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in file.split(['/', '\\']) {
        match part {
            "" | "." | "..." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/") + test
}

/// The id, then each thing that holds it: the test without its parameters, its classes, its file.
pub fn holders(id: &str) -> impl Iterator<Item = &str> {
    let file = split_id(id).0.len();
    let plain = &id[..id[file..].find('[').map_or(id.len(), |bracket| file + bracket)];
    let classes = plain.rmatch_indices("::").map(|(end, _)| &id[..end]);
    [id].into_iter().chain((plain.len() < id.len()).then_some(plain)).chain(classes)
}

/// What is left of a path as its leading folders go, longest first.
pub fn tails(path: &str) -> impl Iterator<Item = &str> {
    split_id(path).0.match_indices('/').map(|(slash, _)| &path[slash + 1..])
}
