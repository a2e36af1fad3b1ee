//! The keys that the top level, a profile and the Action's inputs may all set.

use super::policy::Registrations;
use super::read::{Names, Read, Reader, choice, schema, section};
use super::values::{Percent, Whole, read_factor, read_whole, word};
use crate::base::measure::{Money, Ratio, Time};
use crate::base::yaml::{Node, Value};

/// GitHub's limit on the rows of a matrix.
pub const MAX_ROWS: u32 = 256;
const MAX_CONCURRENCY: u32 = 100_000;
const DEFAULT_TARGET: Time = Time::minutes(10);
const DEFAULT_OVERHEAD: Time = Time::seconds(30);

section! {
    pub struct Budgets where {
        /// Wall time for the whole workflow. Default: `10m`, or none for the objective `fastest`.
        target: Time => Priced,
        /// `cheapest` (default): least cost within the target. `fastest`: least wall time within the caps.
        objective: Objective => Priced,
        /// Predicted dollars for one run. No plan passes it.
        max_cost: Money => Priced,
        /// Matrix rows for one run. No plan passes it, nor 256.
        max_jobs: Whole<1, 100_000> => Priced,
        /// Rows of `max-jobs` that belong to jobs outside the plan.
        reserved_jobs: Whole<0, 100_000> => Priced,
        /// No job is planned to take longer, whatever the target.
        max_job_time: Time => Priced,
        /// Jobs that can run at once: one number for all, or a map from a runner's name or `account` to its limit.
        /// Further jobs queue. Default: no limit, or 20 when no runners are configured.
        concurrency: Concurrency => Priced,
        /// The part of the target that goes to the plan and gate jobs. Default: `30s`, and any `list-setups`.
        overhead: Time => Priced,
        /// Allowance for wrong estimates: `auto` (default) or a percentage. `0%` plans on the estimates as they are.
        margin: Margin => Priced,
        /// Makes a missed target an error. By default the soonest plan is used, with a warning.
        strict: bool => Priced,
        /// Dollars that a minute less of waiting is worth. `cheapest` pays for speed up to this price.
        minute_worth: Money => Priced,
        /// Multiplies the length of the search. Default: 1.
        effort: Effort => Priced,
        /// Starts the search elsewhere: a whole number (default 0) or `random`.
        seed: Seed => Priced,
        /// Skips a suite that already passed on this exact tree, except at `release`.
        reuse: bool => Routing,
        /// Takes each runner class's `wait` from recent runs, through GitHub's API.
        measure_waits: bool => Routing,
        /// A budget for runner registrations.
        registrations: Registrations => Routing,
    }
}

impl Budgets {
    pub fn objective(&self) -> Objective {
        self.objective.unwrap_or(Objective::Cheapest)
    }

    pub fn target(&self) -> Option<Time> {
        self.target.or((self.objective() == Objective::Cheapest).then_some(DEFAULT_TARGET))
    }

    pub fn overhead(&self) -> Time {
        self.overhead.unwrap_or(DEFAULT_OVERHEAD)
    }

    /// The rows that the plan may use.
    pub fn rows(&self) -> u32 {
        rows_left(self.max_jobs.map(|cap| cap.0), self.reserved_jobs).unwrap_or(MAX_ROWS)
    }
}

pub(super) fn rows_left(cap: Option<u32>, reserved: Option<Whole<0, 100_000>>) -> Option<u32> {
    Some(cap?.saturating_sub(reserved.unwrap_or_default().0).min(MAX_ROWS))
}

choice! {
    #[derive(serde::Serialize, tsify::Tsify)]
    #[serde(rename_all = "kebab-case")]
    pub enum Objective {
        Cheapest = "cheapest",
        Fastest = "fastest",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Margin {
    #[default]
    Auto,
    Fixed(Ratio),
}

impl Read for Margin {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = word(node);
        let margin =
            if text == "auto" { Some(Self::Auto) } else { Percent::parse(&text).map(|share| Self::Fixed(share.0)) };
        reader.expect(margin, node, "`auto` or a percentage", "Write it like `auto` or `10%`, with the sign.")
    }
}

schema!(Margin, [generator] { "anyOf": [{ "const": "auto" }, generator.subschema_for::<Percent>()] });

#[derive(Clone, Debug)]
pub enum Concurrency {
    All(u32),
    Each(Names<Whole<1, MAX_CONCURRENCY>>),
}

impl Read for Concurrency {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Map(_) => Names::read(node, reader).map(Self::Each),
            _ => read_whole(node, reader, 1, MAX_CONCURRENCY).map(Self::All),
        }
    }
}

schema!(Concurrency, [generator] {
    "anyOf": [
        generator.subschema_for::<Whole<1, MAX_CONCURRENCY>>(),
        generator.subschema_for::<Names<Whole<1, MAX_CONCURRENCY>>>()
    ]
});

#[derive(Clone, Copy, Debug)]
pub struct Effort(pub Ratio);

impl Read for Effort {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        read_factor(node, reader, 0.0, 1_000.0).map(Self)
    }
}

schema!(Effort, { "type": "number", "minimum": 0, "maximum": 1000 });

#[derive(Clone, Copy, Debug)]
pub enum Seed {
    Fixed(u32),
    Random,
}

impl Read for Seed {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if word(node) == "random" { Some(Self::Random) } else { read_whole(node, reader, 0, u32::MAX).map(Self::Fixed) }
    }
}

schema!(Seed, { "anyOf": [{ "type": "integer", "minimum": 0 }, { "const": "random" }] });
