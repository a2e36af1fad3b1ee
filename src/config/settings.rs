//! The config as it holds for one run: inputs over the profile over the top level.

use super::budgets::{Budgets, Concurrency};
use super::file::{File, Profile};
use super::read::{At, Named, Reader, Section, entries, find};
use super::runner::Class;
use super::suite::{ArchRequirement, OsRequirement};
use super::work::Work;
use crate::base::order::Order;
use crate::base::text::{listed, quoted};
use crate::base::yaml::Node;
use serde::Deserialize;
use tsify::Tsify;

/// The Action's inputs and the command line's flags, spelled as in the config. An empty one is not given.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Overrides {
    pub profile: Option<String>,
    pub target: Option<String>,
    pub objective: Option<String>,
    pub max_cost: Option<String>,
    pub max_jobs: Option<String>,
    pub margin: Option<String>,
    pub effort: Option<String>,
    pub seed: Option<String>,
}

impl Overrides {
    pub fn profile(&self) -> Option<&str> {
        given(&self.profile)
    }

    pub(super) fn budgets(&self, reader: &mut Reader) -> Budgets {
        let mut budgets = Budgets::default();
        for (field, text) in [
            ("target", &self.target),
            ("objective", &self.objective),
            ("max_cost", &self.max_cost),
            ("max_jobs", &self.max_jobs),
            ("margin", &self.margin),
            ("effort", &self.effort),
            ("seed", &self.seed),
        ] {
            if let Some(text) = given(text) {
                reader.under(&field.replace('_', "-"), |reader| budgets.set(field, &Node::scalar(text), reader));
            }
        }
        budgets
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub profile: Option<String>,
    pub budgets: Budgets,
    /// The classes that this run may use, in order of name.
    pub classes: Vec<Class>,
    /// Every suite and variant, selected or not, in order of name.
    pub work: Vec<Work>,
}

/// The names under which a class counts in `concurrency`. GitHub limits macOS jobs within the account's limit.
pub fn concurrency_keys(class: &Class) -> [String; 3] {
    [class.name.clone(), class.account.clone(), format!("{}-{}", class.account, class.os.word())]
}

impl Settings {
    /// Each limit on jobs at once, with the indices of the classes that share it.
    pub fn concurrency(&self) -> Vec<(String, Vec<usize>, u32)> {
        let sharing = |name: &String| {
            (0..self.classes.len()).filter(|&class| concurrency_keys(&self.classes[class]).contains(name)).collect()
        };
        let mut limits = match &self.budgets.concurrency {
            None => Vec::new(),
            Some(Concurrency::All(jobs)) => vec![(String::new(), (0..self.classes.len()).collect(), *jobs)],
            Some(Concurrency::Each(limits)) => {
                limits.0.iter().map(|limit| (limit.name.value.clone(), sharing(&limit.name), limit.0)).collect()
            }
        };
        limits.order_by(Ord::cmp);
        limits
    }

    /// The top level under a profile. `public` says whether the repository is, unless the config does.
    pub(super) fn new(file: &File, work: &[Work], profile: Option<&Named<Profile>>, public: bool) -> Settings {
        let blank = Profile::default();
        let changes = profile.map_or(&blank, |profile| &profile.value);
        let mut budgets = file.budgets.clone();
        budgets.overlay(&changes.budgets);

        let mut classes = Vec::new();
        for named in file.runners() {
            let mut runner = named.0.clone();
            match changes.runners.as_ref().map(|allowed| find(&allowed.0, &named.name)) {
                Some(None) => continue,
                Some(Some(changed)) => runner.overlay(&changed.0),
                None => {}
            }
            classes.push(runner.class(&named.name, file.public.unwrap_or(public)));
        }
        classes.order_by(|a, b| a.name.cmp(&b.name));

        let defined: Vec<Class> = file.runners().iter().map(|named| named.0.class(&named.name, true)).collect();
        let mut work = work.to_vec();
        for changed in entries(&changes.suites).iter().filter(|changed| changed.runners.is_some()) {
            for work in work.iter_mut().filter(|work| work.is_called(&changed.name)) {
                // Routing a whole suite must not move one of its variants to another platform.
                let is_variant = *work.name != *changed.name;
                let own: Vec<_> =
                    defined.iter().filter(|class| work.accepts(class)).map(|class| (class.os, class.arch)).collect();
                let stays = |name: &At<String>| {
                    defined.iter().any(|class| class.name == **name && own.contains(&(class.os, class.arch)))
                };
                let mut runners = changed.runners.clone();
                runners.iter_mut().for_each(|runners| runners.value.0.retain(|name| !is_variant || stays(name)));
                if runners.as_ref().is_some_and(|runners| !runners.0.is_empty()) {
                    work.suite.runners = runners;
                }
            }
        }
        Self { profile: profile.map(|profile| profile.name.value.clone()), budgets, classes, work }
    }
}

pub(super) fn check_route(settings: &Settings, work: &Work, reader: &mut Reader) {
    let name = quoted(&work.name);
    let place = work.runners.as_ref().map_or(work.name.place, |runners| runners.place);
    let accepted: Vec<&Class> = settings.classes.iter().filter(|class| work.accepts(class)).collect();
    let Some(first) = accepted.first() else {
        let within =
            settings.profile.as_ref().map(|profile| format!(" in profile {}", quoted(profile))).unwrap_or_default();
        let available = listed(settings.classes.iter().map(|class| &class.name), 20);
        let help =
            format!("Runners{within}: {available}. Add one that it accepts, or change its `runners` or `requires`.");
        return reader.error(place, &format!("no runner{within} fits suite {name}"), &help);
    };
    let requires = work.requires.clone().unwrap_or_default();
    let other_os = accepted.iter().find(|class| class.os != first.os && requires.os != Some(OsRequirement::Any));
    let other_arch =
        accepted.iter().find(|class| class.arch != first.arch && requires.arch != Some(ArchRequirement::Any));
    let (key, one, other) = match (other_os, other_arch) {
        (Some(class), _) => ("os", first.os.word(), class.os.word()),
        (None, Some(class)) => ("arch", first.arch.word(), class.arch.word()),
        (None, None) => return,
    };
    let help = format!(
        "Choose one with `requires: {{ {key}: {one} }}` or `runners`, run it on each with `variants`, \
         or say that any will do with `requires: {{ {key}: any }}`."
    );
    reader.error(place, &format!("suite {name} could run on {one} or on {other}, whichever is cheaper"), &help);
}
