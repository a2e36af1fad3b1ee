//! Changes that may raise the bill in ways that a plan does not show.

use crate::base::diagnostic::Source;
use crate::base::text::{listed, quoted};
use crate::base::yaml::{self, Node};
use crate::config::read::{Effect, Key, Section};
use crate::config::{Config, File};
use indexmap::{IndexMap, IndexSet};

const MOST_NAMED: usize = 5;

/// A workflow's text on the base and now. Either is absent where the file is.
#[derive(Clone, Debug)]
pub struct WorkflowChange {
    pub path: String,
    pub before: Option<String>,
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

/// A sentence for each kind of change that no plan prices. The keys' declarations say which those are.
pub(super) fn between(before: &Config, after: &Config) -> Vec<String> {
    let (Ok(before), Ok(after)) = (yaml::parse(&before.source), yaml::parse(&after.source)) else { return Vec::new() };
    let mut unpriced = Unpriced::default();
    unpriced.compare(&File::keys(), &before, &after, &[]);
    unpriced.sentences()
}

/// What changed, by its effect. `routing` and `unknown` hold keys' paths, and the others suites' and set-ups' names.
#[derive(Default)]
struct Unpriced {
    routing: IndexSet<String>,
    selection: IndexSet<String>,
    commands: IndexSet<String>,
    variants: IndexSet<String>,
    unknown: IndexSet<String>,
}

impl Unpriced {
    /// `path` leads to the two sections, and ends with their name.
    fn compare(&mut self, keys: &[Key], before: &Node, after: &Node, path: &[&str]) {
        for key in keys {
            let name = key.name();
            let (old, new) = (before.get(&name), after.get(&name));
            if same(old, new) {
                continue;
            }
            let own_path = [path, &[&name]].concat();
            let section = || path.last().unwrap_or(&name.as_str()).to_string();
            match key.effect {
                Effect::Priced => {}
                Effect::Routing => _ = self.routing.insert(own_path.join(".")),
                Effect::Selection => _ = self.selection.insert(section()),
                Effect::Commands => _ = self.commands.insert(section()),
                Effect::Variants => _ = self.variants.insert(section()),
                Effect::Unknown => _ = self.unknown.insert(own_path.join(".")),
                Effect::PerEntry(keys) => self.compare_entries(&keys(), old, new, &own_path),
            }
        }
    }

    /// An entry that is new or gone shows in the plan.
    fn compare_entries(&mut self, keys: &[Key], before: Option<&Node>, after: Option<&Node>, path: &[&str]) {
        let before = before.map(by_name).unwrap_or_default();
        for (name, new) in after.map(by_name).unwrap_or_default() {
            if let Some(old) = before.get(name) {
                self.compare(keys, old, new, &[path, &[name]].concat());
            }
        }
    }

    fn sentences(&self) -> Vec<String> {
        let kinds = [
            (&self.routing, "", "what that costs depends on the runs to come"),
            (&self.selection, "What selects ", "that depends on the changes to come"),
            (&self.commands, "The command of ", "its timings are those of the old command"),
            (&self.variants, "The variants of ", "their timings are those of the old variants"),
            (&self.unknown, "", "no plan shows what that costs"),
        ];
        let changed = kinds.into_iter().filter(|(names, ..)| !names.is_empty());
        changed.map(|(names, lead, why)| format!("{lead}{} changed: {why}.", listed(names, MOST_NAMED))).collect()
    }
}

fn by_name(map: &Node) -> IndexMap<&str, &Node> {
    map.entries().iter().map(|entry| (entry.key.as_str(), &entry.node)).collect()
}

/// Equal but for comments, layout and the order of keys.
fn same(a: Option<&Node>, b: Option<&Node>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
    let in_b = by_name(b);
    (a.text(), a.items().len(), a.entries().len()) == (b.text(), b.items().len(), b.entries().len())
        && a.items().iter().zip(b.items()).all(|(a, b)| same(Some(a), Some(b)))
        && a.entries().iter().all(|entry| same(Some(&entry.node), in_b.get(entry.key.as_str()).copied()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::ChangeRules;

    #[test]
    fn a_key_that_declares_no_effect_is_reported() {
        let parsed = |text: &str| yaml::parse(&Source::new("", text)).unwrap();
        let mut unpriced = Unpriced::default();
        unpriced.compare(
            &ChangeRules::keys(),
            &parsed("nothing: a"),
            &parsed("nothing: a\nfull-label: b"),
            &["changes"],
        );
        assert_eq!(unpriced.sentences(), ["`changes.full-label` changed: no plan shows what that costs."]);
    }
}
