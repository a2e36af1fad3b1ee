//! What this machine can prove.

use crate::base::text::quoted;
use crate::config::catalogue::{Arch, Os};
use crate::config::read::find;
use crate::config::{Class, Config, Work};
use crate::host::need::Machine;

#[derive(Clone, Copy, Debug)]
pub struct Here {
    pub os: Os,
    pub arch: Arch,
    pub cpus: u32,
}

fn runner_names(work: &Work) -> Vec<&str> {
    work.runners.iter().flat_map(|runners| &runners.0).map(|name| name.as_str()).collect()
}

fn variants_beside<'a>(config: &'a Config, work: &'a Work) -> impl Iterator<Item = &'a Work> {
    let is_variant = *work.name != work.family;
    config.work.iter().take(if is_variant { usize::MAX } else { 0 }).filter(|other| other.family == work.family)
}

impl Here {
    pub fn of(machine: &Machine) -> Self {
        Self { os: machine.os, arch: machine.arch, cpus: machine.cpus }
    }

    /// Why running the suite here would not be running it at all, if so. A suite that `is_left_out` does not run anyway.
    pub fn obstacle(self, config: &Config, work: &Work, is_left_out: &dyn Fn(&Work) -> bool) -> Option<String> {
        if !self.has_platform_of(config, work) {
            return Some(format!("it is not for {}-{}", self.os.word(), self.arch.word()));
        }
        // The workflow provides environments. A machine has just its own, so a second run would prove nothing new.
        let is_twin = |other: &&Work| {
            other.execution.command() == work.execution.command()
                && other.moments() == work.moments()
                && self.has_platform_of(config, other)
                && !is_left_out(other)
        };
        let environment = |work: &Work| work.environment.as_ref().map(|name| name.value.clone());
        // An advisory variant's failure would block nothing, so a required one goes before it.
        let first = variants_beside(config, work).filter(is_twin).min_by_key(|twin| twin.advisory == Some(true));
        let first = first.filter(|first| environment(first) != environment(work));
        first.map(|first| format!("only a workflow's environment tells it from {}", quoted(&first.name)))
    }

    /// Linux runners are mostly named for their size or price. They bind a suite only where they make a variant.
    fn has_platform_of(self, config: &Config, work: &Work) -> bool {
        let class = |name| Some(find(config.file.runners(), name)?.0.class(name, false));
        let mut names = runner_names(work);
        if names.is_empty() {
            names.extend(config.file.runners().iter().map(|runner| runner.name.as_str()));
        }
        let classes: Vec<Class> = names.into_iter().filter_map(class).collect();
        let makes_a_variant = variants_beside(config, work).any(|other| runner_names(other) != runner_names(work));
        let serves = |class: &Class| match makes_a_variant {
            true => (class.os, class.arch) == (self.os, self.arch),
            false => class.os == self.os || class.os == Os::Linux,
        };
        work.requires.as_ref().is_none_or(|requires| requires.accepts_platform(self.os, self.arch))
            && (classes.is_empty() || classes.iter().any(serves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Source;

    #[test]
    fn a_machine_runs_what_is_not_bound_to_another() {
        let text = "
            version: 1
            runners: [ubuntu-latest, ubuntu-slim, windows-latest, macos-latest]
            environments: { old: { node: 20 }, recent: { node: 24 } }
            suites:
              small: { run: a, runners: ubuntu-slim }
              installer: { run: a, runners: windows-latest }
              kernel: { run: a, requires: { os: linux } }
              each: { run: a, variants: [ubuntu-latest, macos-latest] }
              node: { run: a, runners: ubuntu-latest, variants: [old, recent] }
              canary: { run: a, runners: ubuntu-latest, variants: { old: { advisory: true }, recent: {} } }
              shard: { runners: ubuntu-latest, variants: { one: { run: a }, two: { run: b } } }";
        let config = Config::parse(Source::new("config", text)).unwrap();
        let mac = Here { os: Os::Macos, arch: Arch::Arm64, cpus: 8 };
        let runs = config.work.iter().filter(|work| mac.obstacle(&config, work, &|_| false).is_none());
        let names: Vec<&str> = runs.map(|work| work.name.as_str()).collect();
        assert_eq!(names, ["canary/recent", "each/macos-latest", "node/old", "shard/one", "shard/two", "small"]);
        let recent = config.work.iter().find(|work| *work.name == "node/recent").unwrap();
        assert_eq!(mac.obstacle(&config, recent, &|work| *work.name == "node/old"), None);

        let text = "{ version: 1, runners: [windows-latest], suites: { unit: { run: a } } }";
        let config = Config::parse(Source::new("config", text)).unwrap();
        assert!(mac.obstacle(&config, &config.work[0], &|_| false).is_some());
    }
}
