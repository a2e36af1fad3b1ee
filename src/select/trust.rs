//! Who gets which runners.

use crate::base::order::Order;
use crate::config::catalogue::{Arch, Os, Provider};
use crate::config::read::{At, Many, items};
use crate::config::{Class, Config, Rule, Runner, Settings};
use crate::github::Event;

/// The first rule that holds, with its number from 1.
pub fn matching_rule<'a>(config: &'a Config, event: &Event) -> Option<(usize, &'a Rule)> {
    (1..).zip(items(&config.file.rules)).find(|(_, rule)| holds(rule, event))
}

fn holds(rule: &Rule, event: &Event) -> bool {
    fn any<T>(wanted: &Option<Many<T>>, test: impl Fn(&T) -> bool) -> bool {
        wanted.as_ref().is_none_or(|wanted| wanted.0.iter().any(test))
    }
    let merge_group_base = || event.text("/merge_group/base_ref").map(|base| base.trim_start_matches("refs/heads/"));
    let branch = event.text("/pull_request/base/ref").or_else(merge_group_base).or(event.branch());
    let association = event.text("/pull_request/author_association").unwrap_or_default();
    any(&rule.event, |name| name.eq_ignore_ascii_case(event.name()))
        && rule.branch.as_ref().is_none_or(|globs| branch.is_some_and(|branch| globs.matches(branch)))
        && rule.fork.is_none_or(|fork| fork == event.is_from_fork())
        && any(&rule.association, |wanted| wanted.word().eq_ignore_ascii_case(association))
        && any(&rule.actor, |actor| actor.eq_ignore_ascii_case(&event.context.actor))
        && any(&rule.label, |label| event.has_label(label))
        && rule.draft.is_none_or(|draft| draft == (event.flag("/pull_request/draft") == Some(true)))
}

pub fn standard_label(os: Os, arch: Arch) -> &'static str {
    match (os, arch) {
        (Os::Linux, Arch::X64) => "ubuntu-latest",
        (Os::Linux, Arch::Arm64) => "ubuntu-24.04-arm",
        (Os::Windows, Arch::X64) => "windows-latest",
        (Os::Windows, Arch::Arm64) => "windows-11-arm",
        (Os::Macos, Arch::X64) => "macos-15-intel",
        (Os::Macos, Arch::Arm64) => "macos-latest",
    }
}

/// Takes self-hosted and third-party classes away, and gives their names. A suite that is left with none gets a
/// standard runner of the same platform, whatever CPUs and memory it asked for.
pub fn keep_fork_on_github(config: &Config, settings: &mut Settings, public: bool) -> Vec<String> {
    let is_githubs = |class: &Class| class.provider.is_githubs();
    let (kept, refused): (Vec<Class>, Vec<Class>) =
        std::mem::take(&mut settings.classes).into_iter().partition(is_githubs);
    let mut added: Vec<Class> = Vec::new();
    for work in &mut settings.work {
        let usable = |class: &&Class| work.accepts(class) && class.rows != Some(0);
        let lost = refused.iter().find(|class| work.accepts(class));
        let stand_in = lost
            .filter(|_| !kept.iter().any(|class| usable(&class)))
            .map(|lost| stand_in_for(lost, config, &kept, public));
        let names = match &stand_in {
            Some(class) => vec![class.name.clone()],
            // Named one by one, so that another suite's stand-in does not become a choice for this one.
            None => kept.iter().filter(|class| work.accepts(class)).map(|class| class.name.clone()).collect(),
        };
        let place = work.name.place;
        work.suite.runners =
            Some(At { value: Many(names.into_iter().map(|value| At { value, place }).collect()), place });
        if let Some(class) = stand_in {
            work.suite.requires = None;
            if kept.iter().chain(&added).all(|known| known.name != class.name) {
                added.push(class);
            }
        }
    }
    settings.classes = [kept, added].concat();
    settings.classes.order_by(|a, b| a.name.cmp(&b.name));
    refused.into_iter().map(|class| class.name).collect()
}

/// The config's own standard runner for the platform, in the profile or not, and otherwise GitHub's usual one.
fn stand_in_for(lost: &Class, config: &Config, kept: &[Class], public: bool) -> Class {
    let outside_profile = |class: &Class| kept.iter().all(|other| other.name != class.name);
    let configured =
        config.file.runners().iter().map(|runner| runner.0.class(&runner.name, public)).filter(outside_profile);
    let fits = |class: &Class| {
        class.provider == Provider::Github && (class.os, class.arch) == (lost.os, lost.arch) && class.rows != Some(0)
    };
    let best = kept.iter().cloned().chain(configured).filter(fits).max_by_key(|class| (class.cpus, class.name.clone()));
    best.unwrap_or_else(|| {
        let standard = Runner::default().class(standard_label(lost.os, lost.arch), public);
        let taken = kept.iter().any(|class| class.name == standard.name);
        if taken { Class { name: format!("{} for forks", standard.name), ..standard } } else { standard }
    })
}
