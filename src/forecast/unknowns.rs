//! Changes that may raise the bill in ways that a plan does not show.

use crate::base::diagnostic::Source;
use crate::base::text::{listed, quoted};
use crate::base::yaml::{self, Node};
use crate::config::Config;
use serde::Deserialize;
use tsify::Tsify;

const ROUTING_KEYS: [&str; 5] = ["changes", "rules", "reuse", "registrations", "environments"];
const COMMAND_KEYS: [&str; 6] = ["run", "env", "shell", "working-directory", "environment", "list"];
const SELECTION_KEYS: [&str; 4] = ["when", "affected", "related", "reuse"];

/// A workflow's text on the base and now. Either is absent where the file is.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct WorkflowChange {
    pub path: String,
    #[serde(default)]
    pub before: Option<String>,
    #[serde(default)]
    pub after: Option<String>,
}

impl WorkflowChange {
    /// A deleted workflow, or one whose comments or layout changed, costs no more.
    pub(super) fn unknown(&self) -> Option<String> {
        let parsed = |text: &String| yaml::parse(&Source::new("", text.as_str())).ok();
        let (before, after) = (self.before.as_ref().and_then(parsed), parsed(self.after.as_ref()?));
        let verb = if self.before.is_some() { "changed" } else { "is new" };
        let sentence =
            format!("The workflow {} {verb}: its own jobs, steps and triggers are in no plan.", quoted(&self.path));
        (after.is_none() || !same(before.as_ref(), after.as_ref())).then_some(sentence)
    }
}

pub(super) fn between(before: &Config, after: &Config) -> Vec<String> {
    let (Ok(before), Ok(after)) = (yaml::parse(&before.source), yaml::parse(&after.source)) else { return Vec::new() };
    let differs = |before: &Node, after: &Node, key: &str| !same(before.get(key), after.get(key));
    let changed = |section: &str, keys: &[&str]| {
        let entries = after.get(section).map_or(&[][..], Node::entries).iter();
        let was = |name: &str| before.get(section)?.entries().iter().find(|entry| entry.key == name);
        let altered = entries.filter(|entry| {
            was(&entry.key).is_some_and(|old| keys.iter().any(|key| differs(&old.node, &entry.node, key)))
        });
        Some(listed(altered.map(|entry| &entry.key), 5)).filter(|names| !names.is_empty())
    };
    let routing = Some(listed(ROUTING_KEYS.iter().filter(|key| differs(&before, &after, key)), 5))
        .filter(|keys| !keys.is_empty());
    let commands = |names: String| format!("The command of {names} changed: it has only the old one's timings.");
    [
        routing.map(|keys| format!("{keys} changed: what that costs depends on the runs to come.")),
        changed("suites", &SELECTION_KEYS)
            .map(|names| format!("What selects {names} changed: that depends on the changes to come.")),
        changed("suites", &COMMAND_KEYS).map(commands),
        changed("setups", &COMMAND_KEYS).map(commands),
        changed("suites", &["variants"])
            .map(|names| format!("The variants of {names} changed: they have only the old ones' timings.")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Equal but for comments, layout and the order of keys.
fn same(a: Option<&Node>, b: Option<&Node>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
    let in_b = |key: &str| b.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node);
    (a.text(), a.items().len(), a.entries().len()) == (b.text(), b.items().len(), b.entries().len())
        && a.items().iter().zip(b.items()).all(|(a, b)| same(Some(a), Some(b)))
        && a.entries().iter().all(|entry| same(Some(&entry.node), in_b(&entry.key)))
}
