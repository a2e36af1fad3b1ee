//! The top level of the config.

use super::budgets::Budgets;
use super::merge_gate::MergeGate;
use super::policy::{ChangeRules, ForecastAssumptions, Rule};
use super::read::{At, Many, Named, Names, NamesOrList, section};
use super::runner::{Runner, RunnerSetting};
use super::suite::{Setup, Suite};
use super::values::{AnyValue, Whole};

pub(super) const VERSION: u32 = 1;

section! {
    /// The config of ci-planner, by default `.github/ci-planner.yml`.
    pub struct File includes budgets: Budgets where {
        /// The version of this format: 1.
        version: Whole<VERSION, VERSION> => Priced,
        /// The work to place, by name.
        suites: Names<Suite> => PerEntry(Suite),
        /// Runner classes by name, or a list of labels. Default: GitHub's standard Linux runner.
        runners: NamesOrList<RunnerSetting> => PerEntry(Runner),
        /// Preparation that suites share, by name.
        setups: Names<Setup> => PerEntry(Setup),
        /// What the workflow provides to a job, by name: any values, which reach it as `matrix.vars`. Work in different
        /// environments never shares a job.
        environments: Names<Names<AnyValue>> => Routing,
        /// Workflow jobs with a matrix of their own, by name. Work in different lanes never shares a job.
        lanes: Names<Lane> => Priced,
        /// Sets of overrides, by name.
        profiles: Names<Profile> => PerEntry(Profile),
        /// The profile to use when nothing else chooses one.
        profile: At<String> => Priced,
        /// Whether the repository is public, where GitHub's standard runners are free and larger. Default: what the
        /// event says, or `false`.
        public: bool => Priced,
        /// How changed paths select work.
        changes: ChangeRules => Routing,
        /// Ordered rules that choose the profile from the event.
        rules: Many<Rule> => Routing,
        /// What `forecast` assumes.
        forecast: ForecastAssumptions => Priced,
        /// The commit status that the merge gate posts, and whose status counts.
        merge_gate: MergeGate => Priced,
    }
}

section! {
    /// A workflow job with a matrix of its own.
    pub struct Lane where {
        /// Lanes that must end before this one starts.
        needs: Many<At<String>>,
    }
}

section! {
    /// Overrides of the top level.
    pub struct Profile includes budgets: Budgets where {
        /// The runners that may be used: a list, or a map from each to the keys that change. Default: all.
        runners: NamesOrList<RunnerSetting> => PerEntry(Runner),
        /// Suites to route differently, by name.
        suites: Names<Route> => Priced,
    }
}

section! {
    /// Where a suite runs under a profile.
    pub struct Route where {
        /// Replaces the suite's `runners`.
        runners: At<Many<At<String>>>,
    }
}

impl File {
    pub fn runners(&self) -> &[Named<RunnerSetting>] {
        self.runners.as_ref().map_or(&[], |runners| &runners.0)
    }
}
