//! What a TypeScript config mentions, and the aliases that it defines.

use crate::base::paths::{join, split_path};
use crate::select::mentions::{Mention, mentions_in};
use serde_json::Value;

/// An entry of `paths`. A `*` in `target` stands for what the `*` in `pattern` matched.
pub struct PathAlias {
    pub pattern: String,
    /// From the top folder.
    pub target: String,
}

impl PathAlias {
    pub fn apply(&self, specifier: &str) -> Option<String> {
        match self.pattern.split_once('*') {
            Some((before, after)) => {
                Some(self.target.replace('*', specifier.strip_prefix(before)?.strip_suffix(after)?))
            }
            None => (self.pattern == specifier).then(|| self.target.clone()),
        }
    }
}

pub struct TsConfig {
    pub aliases: Vec<PathAlias>,
    /// By every other setting.
    pub mentions: Vec<Mention>,
}

pub fn is_tsconfig(path: &str) -> bool {
    let name = split_path(path).1;
    name.ends_with(".json") && (name.contains("tsconfig") || name.starts_with("jsconfig"))
}

/// `None` if the file cannot be parsed.
pub fn read(path: &str, text: &str) -> Option<TsConfig> {
    let mut config: Value = serde_json::from_str(&plain_json(text)).ok()?;
    let mut take = |key: &str| config.get_mut("compilerOptions")?.as_object_mut()?.remove(key);
    let (base, paths) = (take("baseUrl"), take("paths").unwrap_or_default());
    let folder = split_path(path).0;
    let base = base.as_ref().and_then(Value::as_str).map(|base| join(folder, base));
    let mut aliases: Vec<PathAlias> =
        base.iter().map(|base| PathAlias { pattern: "*".into(), target: join(base, "*") }).collect();
    // Without a `baseUrl` of its own, it may inherit one from the top folder.
    let bases = base.as_deref().map_or(vec![folder, ""], |base| vec![base]);
    for (pattern, targets) in paths.as_object().into_iter().flatten() {
        for target in targets.as_array().into_iter().flatten().filter_map(Value::as_str) {
            aliases.extend(bases.iter().map(|base| PathAlias { pattern: pattern.clone(), target: join(base, target) }));
        }
    }
    // Each reference is an object whose only key is `path`, which would hide what it is.
    if let Some(references) = config.get_mut("references").and_then(Value::as_array_mut) {
        references.iter_mut().for_each(|reference| *reference = reference.get("path").cloned().unwrap_or_default());
    }
    Some(TsConfig { aliases, mentions: mentions_in(path, &config.to_string()) })
}

/// Without comments and closing commas.
fn plain_json(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if rest.starts_with("//") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            length = comment.find("*/").map_or(rest.len(), |end| end + 4);
        } else if first == '"' {
            let mut is_escaped = false;
            let closes = |c: char| {
                let closes = c == '"' && !is_escaped;
                is_escaped = !is_escaped && c == '\\';
                closes
            };
            length = rest[1..].find(closes).map_or(rest.len(), |end| end + 2);
            plain += &rest[..length];
        } else if !first.is_whitespace() {
            if matches!(first, '}' | ']') && plain.ends_with(',') {
                plain.pop();
            }
            plain.push(first);
        }
        rest = &rest[length..];
    }
    if plain.is_empty() { "{}".into() } else { plain }
}
