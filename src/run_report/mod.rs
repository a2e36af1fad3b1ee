//! What workflow runs really took and cost.

mod forecast;
mod measure;
mod page;
mod qualify;
mod replies;

pub use forecast::Forecast;
pub use measure::{ClassUse, Measured, MeasuredJob};
pub use qualify::{Qualification, Shape};

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::{choose_from, quoted};
use crate::config::values::parse_duration;
use crate::config::{Budgets, Class, Config, Overrides};
use qualify::Terms;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const VERSION: u32 = 1;
const DEFAULT_MAX_WAIT: Time = Time::seconds(60);

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ReportRequest {
    /// The API's replies for runs and their jobs, in any order.
    pub replies: Vec<Source>,
    /// The same, for one run to compare with.
    pub baseline: Vec<Source>,
    pub config: Option<Source>,
    /// What `plan --json` printed.
    pub plan: Option<Source>,
    pub profile: Option<String>,
    pub target: Option<String>,
    /// The commit to qualify the profile on.
    pub qualify: Option<String>,
    /// The shapes of run that it must show. Default: all.
    pub shapes: Vec<String>,
    pub max_wait: Option<String>,
    /// Default: `main` or `master`.
    pub default_branch: Option<String>,
}

/// Times are seconds and money is dollars.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub version: u32,
    /// Oldest first.
    pub runs: Vec<Measured>,
    pub baseline: Option<Measured>,
    pub forecast: Option<Forecast>,
    pub qualification: Option<Qualification>,
}

/// A duration given as a flag or an input.
pub fn duration(name: &str, text: Option<&str>) -> Result<Option<Time>> {
    let invalid =
        |text| Error::input(format!("`{name}` must be a duration, but is {}", quoted(text)), "Write it like `90s`.");
    text.map(|text| parse_duration(text).ok_or_else(|| invalid(text))).transpose()
}

impl ReportRequest {
    fn overrides(&self) -> Overrides {
        Overrides { profile: self.profile.clone(), ..Overrides::default() }
    }

    /// The profile's classes, and then the config's others, with how many the first are.
    fn classes(&self, config: Option<&Config>, public: bool) -> Result<(Vec<Class>, usize)> {
        let Some(config) = config else { return Ok((Vec::new(), 0)) };
        let mut classes = config.settings(&self.overrides(), None, public)?.classes;
        let (allowed, public) = (classes.len(), config.file.public.unwrap_or(public));
        classes.extend(config.file.runners().iter().map(|runner| runner.0.class(&runner.name, public)));
        Ok((classes, allowed))
    }

    fn measure(&self, replies: &[Source], config: Option<&Config>) -> Result<Vec<Measured>> {
        let measure = |found: &replies::Found| {
            let (classes, allowed) = self.classes(config, found.run.is_public)?;
            Ok(measure::measure(found, &classes, allowed))
        };
        replies::runs_in(replies)?.iter().map(measure).collect()
    }

    fn terms(&self, commit: &str, config: Option<&Config>) -> Result<Terms> {
        let commit = commit.trim().to_ascii_lowercase();
        if commit.len() < 7 || !commit.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let message = format!("`qualify` must name a commit, but is {}", quoted(&commit));
            return Err(Error::input(message, "Give at least 7 digits of its id."));
        }
        let settings = config.map(|config| config.settings(&self.overrides(), None, false)).transpose()?;
        let configured = settings.as_ref().map(|settings| &settings.budgets).and_then(Budgets::target);
        let no_target = || Error::input("there is no target to qualify for", "Give one, such as `--target 15m`.");
        let shape = |word: &String| {
            let message = format!("there is no shape {}", quoted(word));
            Shape::from_word(word).ok_or_else(|| Error::input(message, choose_from(word, Shape::WORDS)))
        };
        let shapes = self.shapes.iter().map(shape).collect::<Result<Vec<_>>>()?;
        Ok(Terms {
            commit,
            target: duration("target", self.target.as_deref())?.or(configured).ok_or_else(no_target)?,
            max_wait: duration("max-wait", self.max_wait.as_deref())?.unwrap_or(DEFAULT_MAX_WAIT),
            shapes: Shape::ALL.iter().copied().filter(|shape| shapes.is_empty() || shapes.contains(shape)).collect(),
            profile: settings.map_or(self.profile.clone(), |settings| settings.profile),
            default_branch: self.default_branch.clone(),
        })
    }
}

impl Report {
    pub fn new(request: &ReportRequest) -> Result<Self> {
        let config = request.config.clone().map(Config::parse).transpose()?;
        let terms = request.qualify.as_ref().map(|commit| request.terms(commit, config.as_ref())).transpose()?;
        let mut runs = request.measure(&request.replies, config.as_ref())?;
        if runs.is_empty() {
            return Err(Error::input("no run was given", "Give a run's id or URL, or its saved replies."));
        }
        let mut baselines = request.measure(&request.baseline, config.as_ref())?;
        let baseline = baselines.pop();
        if !baselines.is_empty() {
            return Err(Error::input("the baseline has several runs", "Give one run, or the replies for one."));
        }
        let forecast = request.plan.as_ref().map(Forecast::read).transpose()?;
        for run in &mut runs {
            run.change = baseline.as_ref().map(|baseline| run.change_from(baseline));
            forecast.iter().for_each(|forecast| forecast.attach_to(run));
        }
        let qualification = terms.map(|terms| {
            let planned = forecast.iter().flat_map(|forecast| &forecast.jobs).map(|job| job.seconds).sum();
            let largest = runs.iter().chain(&baseline).map(|run| run.job_seconds).fold(planned, Time::max);
            qualify::qualify(&runs, terms, largest)
        });
        Ok(Self { version: VERSION, runs, baseline, forecast, qualification })
    }
}
