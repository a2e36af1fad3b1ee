//! What a run report is made from.

use super::measure::{self, MeasuredRun};
use super::qualify::{Criteria, Shape};
use super::replies;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::{choose_from, quoted};

use crate::config::{Budgets, Class, Config, Overrides};

const DEFAULT_MAX_WAIT: Time = Time::seconds(60);

#[derive(Clone, Debug, Default)]
pub struct RunReportRequest {
    /// The API's replies for runs and their jobs, in any order.
    pub replies: Vec<Source>,
    /// The same, for one run to compare with.
    pub baseline: Vec<Source>,
    pub config: Option<Source>,
    /// What `plan --json` printed.
    pub plan: Option<Source>,
    pub profile: Option<String>,
    pub target: Option<Time>,
    /// The commit to qualify the profile on.
    pub qualify: Option<String>,
    /// The shapes of run that it must show. Default: all.
    pub shapes: Vec<String>,
    pub max_wait: Option<Time>,
    /// Default: `main` or `master`.
    pub default_branch: Option<String>,
}

impl RunReportRequest {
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

    pub(super) fn measure(&self, replies: &[Source], config: Option<&Config>) -> Result<Vec<MeasuredRun>> {
        let measure = |attempt: &replies::RunAttempt| {
            let (classes, allowed) = self.classes(config, attempt.run.is_public)?;
            Ok(measure::measure(attempt, &classes, allowed))
        };
        replies::runs_in(replies)?.iter().map(measure).collect()
    }

    pub(super) fn criteria(&self, commit: &str, config: Option<&Config>) -> Result<Criteria> {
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
        Ok(Criteria {
            commit,
            target: self.target.or(configured).ok_or_else(no_target)?,
            max_wait: self.max_wait.unwrap_or(DEFAULT_MAX_WAIT),
            shapes: Shape::ALL.iter().copied().filter(|shape| shapes.is_empty() || shapes.contains(shape)).collect(),
            profile: settings.map_or(self.profile.clone(), |settings| settings.profile),
            default_branch: self.default_branch.clone(),
        })
    }
}
