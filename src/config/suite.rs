//! Suites, and the set-ups that they share.

use super::catalogue::{Arch, Os};
use super::command::Execution;
use super::estimate::Estimate;
use super::policy::Ecosystem;
use super::read::{At, Many, Names, NamesOrList, Read, Reader, choice, items, schema, section};
use super::runner::Class;
use super::values::{Memory, Path, PathRules, Speed, Whole, read_whole, word};
use crate::base::glob::{Glob, Globs};
use crate::base::measure::Time;
use crate::base::text::choose_from;
use crate::base::yaml::Node;
use crate::runners::{self, TestRunner};
use std::borrow::Cow;

pub const MAX_WORKERS: u32 = 1_024;
const MAX_RETRIES: u32 = 10;

section! {
    /// Preparation that suites share, paid once in each job that needs it. What it writes to `GITHUB_ENV` and
    /// `GITHUB_PATH` reaches later commands.
    pub struct Setup includes execution: Execution where {
        /// How long it takes until it is measured: one duration at speed 1, or a map from runner to the duration there.
        estimate: Estimate => Priced,
    }
}

section! {
    /// Work to place. With none of `use`, `script`, `files` and `list` it is a check: one indivisible piece.
    pub struct Suite includes execution: Execution where {
        /// The test runner that `run` starts. The suite's jobs together run just the tests that `run` alone would.
        r#use: At<BuiltIn> => Commands,
        /// With `tests`, a file that is too long for one job is divided. It needs `use` with pytest, Playwright or RSpec.
        split: At<Split> => Priced,
        /// A script of `package.json`. Each package of the workspace that has it is a unit, and runs it in its own folder.
        script: At<String> => Commands,
        /// Globs. Each matching file is a unit. With `use` they only say where to expect tests.
        files: At<Globs> => Priced,
        /// A command that prints one unit a line. It runs in the plan job, and only if the suite is selected.
        list: At<String> => Commands,
        /// Set-ups to run in the plan job before units are found.
        list_setups: Many<At<String>> => Priced,
        /// An exit code of `run` or `list` that means "no tests here", such as pytest's 5.
        empty_exit_code: Whole<1, 255> => Priced,
        /// The set-ups that it needs, in the order to run them.
        setups: Many<At<String>> => Priced,
        /// Units that the command runs at once: a number or `cpus`. Default: 1, or with `use`, what the runner does.
        workers: Workers => Priced,
        /// A ceiling on `workers: cpus`.
        max_workers: Whole<1, MAX_WORKERS> => Priced,
        /// The runners that it may use: any one of them. Default: all.
        runners: At<Many<At<String>>> => Priced,
        /// What a runner must have.
        requires: Requirements => Priced,
        /// How long the whole suite takes on one worker until it is measured: one duration at speed 1, or a map from
        /// runner to the duration there.
        estimate: Estimate => Priced,
        /// Timing files of pytest-split, knapsack, parallel_tests or cypress-split, read as they are.
        timings: Many<Path> => Priced,
        /// A map from runner to this suite's speed there. Default: measured, or the runner's `speed`.
        speed: Names<Speed> => Priced,
        /// What each start of the command costs before any unit runs. Default: measured, or with `use`,
        /// what is usual for the runner.
        startup: Time => Priced,
        /// Globs from the top folder, whatever its `working-directory`. A changed path that matches runs the suite. One that
        /// `!` subtracts, or that lies in another suite's folder, does not.
        when: PathRules => Selection,
        /// Runs only the units of changed projects and of those that use them, by this kind of workspace's manifests and
        /// by what its files mention.
        affected: Ecosystem => Selection,
        /// A command that prints the units related to a changed path, which it gets as `{units}`. Only those units, and
        /// changed ones, run. A path that relates to none, or that the runner loads for every test, runs them all.
        related: At<String> => Selection,
        /// `false` keeps it from being reused, as for a check that depends on more than the tree.
        reuse: bool => Selection,
        /// The moments at which it runs. Default: `merge`, `main` and `release`.
        at: Many<Moment> => Priced,
        /// Globs for the test reports that the command writes. They give unit times, and prove that each unit ran.
        reports: Globs => Priced,
        /// How often a test that failed is tried again, in a fresh process. It needs `use` or `reports`. Default: 0.
        retries: At<Whole<0, MAX_RETRIES>> => Commands,
        /// Tests that run and are reported, but do not block: ids, units or names, in which `*` stands for any text.
        quarantine: At<Many<At<String>>> => Commands,
        /// Files, folders or globs that it makes for the suites that need it.
        produces: At<Globs> => Priced,
        /// Suites whose files it gets before it runs. Without a `lane` it runs in the lane `later`. Default: the builds
        /// of the lanes that its own waits for.
        needs: Many<At<String>> => Priced,
        /// Its failures are reported, but never turn the gate red.
        advisory: bool => Priced,
        /// The environment that the workflow must provide.
        environment: At<String> => Commands,
        /// The lane that it runs in.
        lane: At<String> => Priced,
        /// The most units in one group.
        max_units: Whole<1, 1_000_000> => Priced,
        /// Units that run in one job, in order: `file` or `class` for test ids that share a file or a test class, or a
        /// list in which each entry, a glob or an ordered list of globs, makes one set.
        together: Together => Priced,
        /// Never shares a job with another suite.
        alone: bool => Priced,
        /// Suites with which it never shares a job.
        apart_from: Many<At<String>> => Priced,
        /// Runs the suite once for each: a list of runners, environments or operating systems, or a map from a name to
        /// the keys that differ. A variant is called `suite/variant`.
        variants: NamesOrList<Suite> => Variants,
    }
}

impl Suite {
    pub fn is_check(&self) -> bool {
        self.files.is_none() && self.list.is_none() && self.r#use.is_none() && self.script.is_none()
    }

    /// Whether its units are tests, so that each job `produces` its own part of the same files. Any other suite builds.
    pub fn runs_tests(&self) -> bool {
        !self.is_check() && self.script.is_none()
    }

    /// Whether a job looks for its units again, so that the plan only foresees them.
    pub fn finds_its_units(&self) -> bool {
        self.r#use.is_some() || self.script.is_some()
    }

    pub fn test_runner(&self) -> Option<&'static TestRunner> {
        self.r#use.as_ref().map(|used| used.0)
    }

    pub fn divides_files(&self) -> bool {
        self.split.as_ref().is_some_and(|split| **split == Split::Tests)
    }

    /// Whether a changed path can be one of its units.
    pub fn has_test_files(&self) -> bool {
        self.test_runner().map_or(self.files.is_some(), |runner| !runner.has_packages)
    }

    /// Whether its config says which files are its tests. A runner's usual names may as well fit another suite's.
    pub fn names_test_files(&self) -> bool {
        self.files.is_some() && self.has_test_files()
    }

    /// Whether a change can bring it into a pull request, though it waits for a later moment.
    pub fn can_be_touched(&self) -> bool {
        self.when.is_some() || self.names_test_files()
    }

    /// The files that show its units. For a test runner, those that usually do.
    pub fn unit_globs(&self) -> Option<Cow<'_, Globs>> {
        let usual = || self.test_runner().map(|runner| Cow::Owned(runner.globs()));
        self.files.as_ref().map(|files| Cow::Borrowed(&files.value)).or_else(usual)
    }

    pub fn moments(&self) -> &[Moment] {
        self.at.as_ref().map_or(&[Moment::Merge, Moment::Main, Moment::Release], |moments| &moments.0)
    }

    /// As opposed to only in local hooks.
    pub fn runs_in_ci(&self) -> bool {
        self.moments().iter().any(|&moment| moment >= Moment::Merge)
    }

    pub fn setup_names(&self) -> impl Iterator<Item = &str> {
        items(&self.setups).iter().map(|name| name.as_str())
    }

    pub fn workers_on(&self, cpus: u32) -> u32 {
        let wanted = match self.workers {
            None => 1,
            Some(Workers::Fixed(workers)) => workers,
            Some(Workers::Cpus) => cpus,
        };
        wanted.min(self.max_workers.map_or(MAX_WORKERS, |ceiling| ceiling.0))
    }

    /// Whether its `runners` and `requires` let it run there.
    pub fn accepts(&self, class: &Class) -> bool {
        let named = self.runners.as_ref().is_none_or(|runners| runners.0.iter().any(|name| **name == class.name));
        named && self.requires.as_ref().is_none_or(|requires| requires.are_met_by(class))
    }
}

choice! {
    /// When work runs.
    #[derive(serde::Serialize, serde::Deserialize, tsify::Tsify)]
    #[serde(rename_all = "kebab-case")]
    pub enum Moment {
        Commit = "commit",
        Push = "push",
        Merge = "merge",
        Main = "main",
        Release = "release",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn(pub &'static TestRunner);

impl Read for BuiltIn {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = match word(node).as_str() {
            "nextest" => "Write `use: cargo`, and `run: cargo nextest run`.".to_owned(),
            other => choose_from(other, &runners::ALL.map(|runner| runner.name)),
        };
        reader.expect(runners::named(&word(node)).map(Self), node, "a built-in test runner", &help)
    }
}

schema!(BuiltIn, { "enum": runners::ALL.map(|runner| runner.name) });

choice! {
    pub enum Split {
        Files = "files",
        Tests = "tests",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workers {
    Fixed(u32),
    Cpus,
}

impl Read for Workers {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match word(node) {
            text if text == "cpus" => Some(Self::Cpus),
            text if text.starts_with(char::is_alphabetic) => {
                reader.expect(None, node, "a number or `cpus`", "Did you mean `cpus`, one worker for each CPU?")
            }
            _ => read_whole(node, reader, 1, MAX_WORKERS).map(Self::Fixed),
        }
    }
}

schema!(Workers, { "anyOf": [{ "type": "integer", "minimum": 1, "maximum": MAX_WORKERS }, { "const": "cpus" }] });

section! {
    /// What a runner must have.
    pub struct Requirements where {
        /// One operating system, or `any` to let the planner choose between them.
        os: OsRequirement,
        /// One architecture, or `any` to let the planner choose between them.
        arch: ArchRequirement,
        /// At least this many CPUs.
        cpus: Whole<1, 1024>,
        /// At least this much memory. A runner whose memory is unknown does not qualify.
        memory: Memory,
    }
}

choice! {
    pub enum OsRequirement {
        Linux = "linux",
        Windows = "windows",
        Macos = "macos",
        Any = "any",
    }
}

choice! {
    pub enum ArchRequirement {
        X64 = "x64",
        Arm64 = "arm64",
        Any = "any",
    }
}

impl Requirements {
    pub fn accepts_platform(&self, os: Os, arch: Arch) -> bool {
        self.os.is_none_or(|wanted| wanted == OsRequirement::Any || wanted.word() == os.word())
            && self.arch.is_none_or(|wanted| wanted == ArchRequirement::Any || wanted.word() == arch.word())
    }

    fn are_met_by(&self, class: &Class) -> bool {
        self.accepts_platform(class.os, class.arch)
            && self.cpus.is_none_or(|cpus| class.cpus >= cpus.0)
            && self.memory <= class.memory
    }
}

#[derive(Clone, Debug)]
pub enum Together {
    File,
    Class,
    Sets(Vec<Many<At<Glob>>>),
}

impl Read for Together {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match word(node).as_str() {
            "file" => Some(Self::File),
            "class" => Some(Self::Class),
            "" => Many::read(node, reader).map(|sets| Self::Sets(sets.0)),
            other => {
                reader.expect(None, node, "`file`, `class` or a list of globs", &choose_from(other, &["file", "class"]))
            }
        }
    }
}

schema!(Together, [generator] {
    "anyOf": [{ "enum": ["file", "class"] }, { "type": "array", "items": generator.subschema_for::<Globs>() }]
});
