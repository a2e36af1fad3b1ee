//! Runner classes: what the config says, filled in from the catalogue.

use super::budgets::rows_left;
use super::catalogue::{self, Arch, COMMON_LABELS, CatalogueEntry, Os, Provider};
use super::policy::Admission;
use super::read::{At, Many, Named, Read, Reader, items, schema, section};
use super::values::{Memory, Speed, Whole};
use crate::base::measure::{Bill, Money, Ratio, Time};
use crate::base::text::{closest, quoted};
use crate::base::yaml::{Node, Value};
use indexmap::IndexSet;
use serde::Serialize;
use tsify::Tsify;

const DEFAULT_CPUS: u32 = 2;
const DEFAULT_SETUP: Time = Time::seconds(15);
const DEFAULT_WAIT: Time = Time::seconds(5);
const DEFAULT_RETRY_DELAY: Time = Time::MINUTE;

section! {
    /// A runner class: one kind of machine. A known label fills in what is left out, but never a cap.
    pub struct Runner where {
        /// A label, a list of labels, or `group` and `labels`. Default: the runner's name. `{run-id}` and `{job-id}`
        /// in a label stand for the run and the row.
        runs_on: RunsOn => Priced,
        /// Dollars a minute. Needed unless the label is known.
        price: Money => Priced,
        /// CPUs that a job really gets. Default: the label's, or 2.
        cpus: Whole<1, 1024> => Priced,
        /// Memory, for suites that require some.
        memory: Memory => Priced,
        /// Default: what the label says, or `linux`.
        os: Os => Priced,
        /// Default: what the label says, or `x64`.
        arch: Arch => Priced,
        /// How fast one CPU is; 1 is the reference machine. Default: measured, or 1.
        speed: Speed => Priced,
        /// The step that a job's time is rounded up to. Default: the label's, or `1m`.
        billing: Time => Priced,
        /// Billed time before the first set-up, such as the checkout. Default: `15s`.
        setup: Time => Priced,
        /// Unbilled time that a job waits for its machine. Default: `5s`.
        wait: Time => Priced,
        /// Rows of one run on this runner class. At 0 it serves only as a fallback.
        max_jobs: Whole<0, 100_000> => Priced,
        /// Rows of this `max-jobs` that belong to jobs outside the plan.
        reserved_jobs: Whole<0, 100_000> => Priced,
        /// No job here is planned to take longer. GitHub's own limit for the label always holds.
        max_job_time: Time => Priced,
        /// Whose machines they are. `github-larger` with `cpus` fills in the price. Default: what the label says.
        provider: Provider => Priced,
        /// Runner classes with one account share its entry in `concurrency`. Default: the provider.
        account: String => Priced,
        /// The runner that a re-run uses, where the job's suites may run there.
        fallback: At<String> => Priced,
        /// The machines can be taken away mid-job: `true`, `false`, or `retries` and `retry-delay`.
        spot: SpotSetting => Priced,
        /// When work that could run elsewhere may come here.
        admission: Admission => Routing,
    }
}

/// A runner's keys, or just its label.
#[derive(Clone, Debug, Default)]
pub struct RunnerSetting(pub Runner);

impl Read for RunnerSetting {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Map(_) | Value::Null => Runner::read(node, reader).map(Self),
            _ => Some(Self(Runner { runs_on: Some(RunsOn::read(node, reader)?), ..Runner::default() })),
        }
    }
}

schema!(RunnerSetting, [generator] {
    "anyOf": [generator.subschema_for::<Option<Runner>>(), generator.subschema_for::<Many<String>>()]
});

/// What a workflow's `runs-on` takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(untagged)]
pub enum RunsOn {
    Label(String),
    Labels(Vec<String>),
    Group {
        group: String,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[tsify(optional)]
        labels: Vec<String>,
    },
}

section! {
    /// A runner group.
    pub struct RunnerGroup where {
        /// The group's name.
        group: String,
        /// Labels that a runner in it must have.
        labels: Many<String>,
    }
}

impl RunsOn {
    pub fn labels(&self) -> &[String] {
        match self {
            Self::Label(label) => std::slice::from_ref(label),
            Self::Labels(labels) | Self::Group { labels, .. } => labels,
        }
    }

    /// With the placeholders filled in.
    pub fn for_job(&self, run_id: &str, job_id: &str) -> Self {
        let fill = |label: &String| {
            let run = ["{run-id}", "{run id}", "${{ github.run_id }}", "${{github.run_id}}"];
            run.iter().fold(label.replace("{job-id}", job_id), |label, placeholder| label.replace(placeholder, run_id))
        };
        match self {
            Self::Label(label) => Self::Label(fill(label)),
            Self::Labels(labels) => Self::Labels(labels.iter().map(fill).collect()),
            Self::Group { group, labels } => {
                Self::Group { group: group.clone(), labels: labels.iter().map(fill).collect() }
            }
        }
    }
}

impl Read for RunsOn {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let runs_on = match node.value {
            Value::Map(_) => {
                let keys = RunnerGroup::read(node, reader)?;
                let labels = items(&keys.labels).to_vec();
                keys.group.map_or(Self::Labels(labels.clone()), |group| Self::Group { group, labels })
            }
            Value::List(_) => Self::Labels(Many::read(node, reader)?.0),
            _ => Self::Label(String::read(node, reader)?.trim().to_owned()),
        };
        if runs_on.for_job("", "").labels().iter().any(|label| label.contains("${{")) {
            reader.error(node.place, "expressions are not evaluated in the config", "Write the label out.");
        }
        let named = runs_on != Self::Labels(Vec::new());
        reader.expect(named.then_some(runs_on), node, "a label or a group", "Write it like `ubuntu-latest`.")
    }
}

schema!(RunsOn, [generator] {
    "anyOf": [generator.subschema_for::<Many<String>>(), generator.subschema_for::<RunnerGroup>()]
});

section! {
    /// What happens when a spot machine is taken away.
    pub struct Spot where {
        /// Whether the provider runs interrupted jobs again by itself, up to twice. Default: what the label says, or `false`.
        retries: bool,
        /// From the end of one attempt to the start of the next. Default: `1m`.
        retry_delay: Time,
    }
}

#[derive(Clone, Debug)]
pub struct SpotSetting(Option<Spot>);

impl Read for SpotSetting {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Map(_) => Spot::read(node, reader).map(|spot| Self(Some(spot))),
            _ => bool::read(node, reader).map(|spot| Self(spot.then(Spot::default))),
        }
    }
}

schema!(SpotSetting, [generator] { "anyOf": [{ "type": "boolean" }, generator.subschema_for::<Spot>()] });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Never,
    NotRetried,
    RetriedAfter(Time),
}

/// A runner class with every figure settled.
#[derive(Clone, Debug)]
pub struct Class {
    pub name: String,
    pub runs_on: RunsOn,
    pub provider: Provider,
    pub account: String,
    pub os: Os,
    pub arch: Arch,
    pub cpus: u32,
    pub memory: Option<Memory>,
    pub speed: Ratio,
    pub price: Money,
    pub billing: Time,
    pub setup: Time,
    pub wait: Time,
    /// The rows that the plan may use here.
    pub rows: Option<u32>,
    pub max_job_time: Option<Time>,
    /// When the provider kills a job.
    pub time_limit: Option<Time>,
    pub interruption: Interruption,
    /// The keys as written. A measurement may replace only what they leave out.
    pub configured: Runner,
}

impl Class {
    /// What a job of this length is charged here.
    pub fn bill(&self, time: Time) -> Bill {
        Bill::of_job(time, self.billing, self.price)
    }
}

impl Runner {
    fn runs_on(&self, name: &str) -> RunsOn {
        self.runs_on.clone().unwrap_or_else(|| RunsOn::Label(name.to_owned()))
    }

    fn catalogue_entry(&self, name: &str, public: bool) -> CatalogueEntry {
        let runs_on = self.runs_on(name);
        let mut entry = catalogue::look_up(runs_on.labels(), public);
        if let RunsOn::Group { .. } = runs_on {
            // A group's runners are the owner's, whatever their labels resemble.
            entry = CatalogueEntry {
                provider: Provider::Other,
                price: None,
                cpus: None,
                memory: None,
                max_job_time: None,
                ..entry
            };
        }
        entry.os = self.os.unwrap_or(entry.os);
        entry.arch = self.arch.unwrap_or(entry.arch);
        match self.provider {
            Some(Provider::GithubLarger) => catalogue::github_larger(&entry, self.cpus.map(|cpus| cpus.0)),
            provider => CatalogueEntry { provider: provider.unwrap_or(entry.provider), ..entry },
        }
    }

    /// `public` says whether the repository is.
    pub fn class(&self, name: &str, public: bool) -> Class {
        let entry = self.catalogue_entry(name, public);
        let spot = self.spot.clone().map_or(entry.spot_retries.map(|_| Spot::default()), |setting| setting.0);
        Class {
            name: name.to_owned(),
            runs_on: self.runs_on(name),
            provider: entry.provider,
            account: self.account.clone().unwrap_or_else(|| entry.provider.word().to_owned()),
            os: entry.os,
            arch: entry.arch,
            cpus: self.cpus.map(|cpus| cpus.0).or(entry.cpus).unwrap_or(DEFAULT_CPUS),
            memory: self.memory.or(entry.memory),
            speed: self.speed.unwrap_or_default().0,
            // `check` has refused a runner with no price.
            price: self.price.or(entry.price).unwrap_or_default(),
            billing: self.billing.unwrap_or(entry.billing).max(Time(1)),
            setup: self.setup.unwrap_or(DEFAULT_SETUP),
            wait: self.wait.unwrap_or(DEFAULT_WAIT),
            rows: rows_left(self.max_jobs.map(|cap| cap.0), self.reserved_jobs),
            max_job_time: self.max_job_time.into_iter().chain(entry.max_job_time).min(),
            time_limit: entry.max_job_time,
            interruption: match spot {
                None => Interruption::Never,
                Some(spot) if spot.retries.or(entry.spot_retries) == Some(true) => {
                    Interruption::RetriedAfter(spot.retry_delay.unwrap_or(DEFAULT_RETRY_DELAY))
                }
                Some(_) => Interruption::NotRetried,
            },
            configured: self.clone(),
        }
    }
}

pub(super) fn check(named: &Named<RunnerSetting>, all: &IndexSet<&str>, reader: &mut Reader) {
    let (name, runner) = (&named.name, &named.value.0);
    if let Some(fallback) = &runner.fallback {
        reader.refer(fallback, "runner", "runners", all);
    }
    if named.sound && runner.price.or(runner.catalogue_entry(name, false).price).is_none() {
        let runs_on = runner.runs_on(name);
        let label = runs_on.labels().join(", ");
        let guess = closest(&label, COMMON_LABELS).map(|label| format!("Did you mean {}? ", quoted(label)));
        let help = "Add `price`, in dollars a minute (`0` if it is free). \
                    For one of GitHub's larger Linux runners, `provider: github-larger` and `cpus` are enough.";
        let subject = match &label {
            label if label.is_empty() => "its group".to_owned(),
            label if *label == **name => "that label".to_owned(),
            label => quoted(label),
        };
        let message = format!("runner {} needs a price: none is known for {subject}", quoted(name));
        reader.error(name.place, &message, &(guess.unwrap_or_default() + help));
    }
    if named.sound && runner.reserved_jobs.is_some() && runner.max_jobs.is_none() && runner.admission.is_none() {
        let message = format!("runner {} has `reserved-jobs` but no `max-jobs` to take them from", quoted(name));
        reader.error(name.place, &message, "Add `max-jobs`.");
    }
}
