//! The spellings under which tools name the same file, class or test.

/// A test id's file, and the rest from `::` on.
pub fn split_id(name: &str) -> (&str, &str) {
    name.split_at(name.as_bytes().windows(2).position(|pair| matches!(pair, [b':', b':'])).unwrap_or(name.len()))
}

/// With forward slashes, and without `./`, a line number or an xdist `@group`.
pub fn as_path(name: &str) -> String {
    let (mut file, test) = split_id(name.trim());
    while let Some((path, _)) = file.rsplit_once(':').filter(|(_, line)| line.parse::<u32>().is_ok()) {
        file = path;
    }
    let is_plain = |pair: &[u8]| !matches!(pair, [b'/', b'/' | b'.'] | [b'\\', _]);
    if !file.starts_with(['.', '/']) && !file.ends_with(['/', '\\']) && file.as_bytes().windows(2).all(is_plain) {
        return [file, without_group(test)].concat();
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in file.split(['/', '\\']) {
        match part {
            "" | "." | "..." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/") + without_group(test)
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

const EXTENSIONS: [&str; 26] = [
    "py", "rb", "java", "kt", "scala", "groovy", "class", "cs", "csproj", "dll", "php", "swift", "exs", "dart", "rs",
    "go", "cpp", "feature", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts",
];

/// A name without its parameters, and the parameters.
pub fn split_parameters(name: &str) -> (&str, &str) {
    let start = name.find(['[', '(']).filter(|&bracket| !name[..bracket].ends_with(['/', '\\']));
    name.split_at(start.unwrap_or(name.len()))
}

/// Only the words, with slashes between them: `tests/a.py::B::c[1]` and `tests.a.B` with `c[1]` come out the same.
pub fn as_words(name: &str) -> String {
    let (plain, parameters) = split_parameters(name);
    let mut words = String::with_capacity(name.len());
    for part in plain.split(['/', '\\', ':', '$', '#', '+', ' ', '>', '›']) {
        let stem = part.rsplit_once('.').filter(|(_, end)| EXTENSIONS.contains(end)).map_or(part, |(stem, _)| stem);
        for word in stem.split('.').filter(|word| !word.is_empty()) {
            words.push_str(if words.is_empty() { "" } else { "/" });
            words.push_str(word);
        }
    }
    words + parameters.trim_start_matches("()")
}

/// Without the `@group` that pytest-xdist adds.
pub fn without_group(test: &str) -> &str {
    test.rsplit_once('@').filter(|(_, group)| !group.contains([']', ' '])).map_or(test, |(test, _)| test)
}
