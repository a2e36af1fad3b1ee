//! What a change selects, and who may use which runners.

use super::read::{At, Many, choice, section};
use super::values::{PathRules, Percent, Whole};
use crate::base::glob::Globs;
use crate::base::measure::{Money, Time};

section! {
    /// How changed paths select work. A path selects every suite that no rule keeps it from.
    pub struct ChangeRules where {
        /// Globs for paths that select every suite, whatever a `when` says of them.
        everything: PathRules,
        /// Globs for paths that select no suite, unless its `when` or `files` names them.
        nothing: PathRules,
        /// A pull request with this label runs every suite in full. Default: `ci:full`.
        full_label: String,
    }
}

choice! {
    pub enum Ecosystem {
        Npm = "npm",
        Pnpm = "pnpm",
        Cargo = "cargo",
    }
}

section! {
    /// The first rule whose conditions all hold applies. A list holds if any entry does.
    pub struct Rule where {
        /// The event's name, such as `pull_request`.
        event: Many<At<String>>,
        /// Globs for the branch: the one pushed to, or the one that a pull request or merge group is for.
        branch: Globs,
        /// Whether the code comes from a fork.
        fork: bool,
        /// The pull request author's association with the repository.
        association: Many<Association>,
        /// The account that started the run.
        actor: Many<String>,
        /// A label on the pull request.
        label: Many<String>,
        /// Whether the pull request is a draft.
        draft: bool,
        /// The profile to use.
        profile: At<String>,
        /// Lets a fork's work use self-hosted and third-party runners.
        allow_fork: bool,
    }
}

choice! {
    pub enum Association {
        Owner = "OWNER",
        Member = "MEMBER",
        Collaborator = "COLLABORATOR",
        Contributor = "CONTRIBUTOR",
        FirstTimeContributor = "FIRST_TIME_CONTRIBUTOR",
        FirstTimer = "FIRST_TIMER",
        Mannequin = "MANNEQUIN",
        None = "NONE",
    }
}

/// The events that can start a workflow.
pub const EVENTS: &str = "push pull_request pull_request_target merge_group schedule workflow_dispatch release \
    repository_dispatch workflow_run workflow_call branch_protection_rule check_run check_suite create delete deployment \
    deployment_status discussion discussion_comment fork gollum image_version issue_comment issues label milestone \
    page_build public pull_request_review pull_request_review_comment registry_package status watch";

section! {
    /// When work that could run elsewhere may come to this runner class.
    pub struct Admission where {
        /// Only while the rows that can run nowhere else, with `reserved-jobs`, are no more than this.
        threshold: Whole<0, 100_000>,
        /// Only up to this many rows in all, with `reserved-jobs`.
        limit: Whole<0, 100_000>,
        /// Only if recent runs show a median wait under this. Without such evidence, it stays away.
        max_wait: Time,
        /// How recent that evidence must be. Default: `30m`.
        max_age: Time,
    }
}

impl Admission {
    pub fn max_age(&self) -> Time {
        self.max_age.unwrap_or(Time::minutes(30))
    }
}

section! {
    /// Caps the rows on self-hosted and third-party runners, each of which registers with GitHub, at
    /// `limit` x `share` / `peak-runs`.
    pub struct Registrations where {
        /// Registrations that GitHub allows in five minutes. Default: 1500.
        limit: Whole<1, 1_000_000>,
        /// The part of them that this workflow may use. Default: `100%`.
        share: Percent,
        /// The most runs expected to start in five minutes. Default: 1.
        peak_runs: Whole<1, 100_000>,
    }
}

impl Registrations {
    pub fn rows(&self) -> u32 {
        let limit = u64::from(self.limit.map_or(1_500, |limit| limit.0));
        let ours = self.share.map_or(limit, |share| limit.min(limit * share.0.numerator / share.0.denominator));
        ours as u32 / self.peak_runs.map_or(1, |runs| runs.0)
    }
}

section! {
    /// What `forecast` assumes.
    pub struct ForecastAssumptions where {
        /// Runs on an average day. Default: 20.
        runs_a_day: Whole<1, 1_000_000>,
        /// Dollars a month that GitHub includes for its standard runners: 12 (Free, the default), 18 (Pro, Team) or
        /// 300 (Enterprise).
        allowance: Money,
    }
}

impl ForecastAssumptions {
    pub fn runs_a_day(&self) -> u32 {
        self.runs_a_day.map_or(20, |runs| runs.0)
    }

    pub fn allowance(&self) -> Money {
        self.allowance.unwrap_or(Money::from_dollars(12.0))
    }
}
