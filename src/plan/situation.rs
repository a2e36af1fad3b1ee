//! The first stage: what one run is planned for.

use super::note::Note;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::text::{choose_from, listed, quoted};
use crate::config::{Config, Moment, Overrides, Settings};
use crate::github::{Context, Event};
use crate::select;
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub config: Source,
    #[serde(default)]
    pub overrides: Overrides,
    /// Absent outside a workflow.
    #[serde(default)]
    pub context: Option<Context>,
    /// Default: the event's, or `merge`.
    #[serde(default)]
    pub moment: Option<String>,
    /// Runs every suite, whatever changed and whatever its moments.
    #[serde(default)]
    pub full: bool,
    /// Adds a sample of each suite on every class, so that their speeds can be learned.
    #[serde(default)]
    pub calibrate: bool,
}

impl Request {
    /// With nothing overridden, outside a workflow.
    pub fn of(config: Source) -> Self {
        Self { config, overrides: Overrides::default(), context: None, moment: None, full: false, calibrate: false }
    }
}

/// The config as it holds for one event.
#[derive(Clone)]
pub struct Situation {
    pub config: Config,
    pub event: Option<Event>,
    pub settings: Settings,
    pub moment: Moment,
    /// As opposed to following from the event.
    pub moment_was_given: bool,
    pub full: bool,
    pub calibrate: bool,
    /// The project has Nx or Turborepo, whose commands narrow by themselves from the plan's base.
    pub passes_on_base: bool,
    pub notes: Vec<Note>,
    overrides: Overrides,
}

impl Situation {
    pub fn new(request: Request) -> Result<Self> {
        let Request { config, overrides, context, moment, full, calibrate } = request;
        let config = Config::parse(config)?;
        let event = context.map(Event::new).transpose()?;
        let given = moment.as_deref().filter(|word| !word.trim().is_empty());
        let moment = match given {
            Some(word) => Moment::from_word(word).ok_or_else(|| {
                Error::input(format!("there is no moment {}", quoted(word)), choose_from(word, Moment::WORDS))
            })?,
            None => event.as_ref().map_or(Moment::Merge, Event::moment),
        };
        let (settings, notes) = route(&config, event.as_ref(), &overrides)?;
        Ok(Self {
            config,
            event,
            settings,
            moment,
            passes_on_base: false,
            moment_was_given: given.is_some(),
            full,
            calibrate,
            notes,
            overrides,
        })
    }

    pub fn with_profile(&self, profile: &str) -> Result<Self> {
        let overrides = Overrides { profile: Some(profile.to_owned()), ..self.overrides.clone() };
        let (settings, notes) = route(&self.config, self.event.as_ref(), &overrides)?;
        Ok(Self { settings, notes, overrides, ..self.clone() })
    }

    /// Pull requests and the merge queue want their answer soon; elsewhere every failure is worth knowing.
    pub fn fail_fast(&self) -> bool {
        self.event.as_ref().is_some_and(|event| event.is_pull_request() || event.name() == "merge_group")
    }
}

/// The profile and the runners that this event gets.
fn route(config: &Config, event: Option<&Event>, overrides: &Overrides) -> Result<(Settings, Vec<Note>)> {
    let rule = event.and_then(|event| select::matching_rule(config, event));
    let chosen = rule.and_then(|(number, rule)| Some((number, rule.profile.as_ref()?.as_str())));
    let public = config.file.public.unwrap_or(event.is_some_and(Event::is_public));
    let mut settings = config.settings(overrides, chosen.map(|(_, profile)| profile), public)?;
    let mut notes = Vec::new();
    if let Some((number, profile)) = chosen.filter(|_| overrides.profile().is_none()) {
        notes.push(Note::info(format!("Rule {number} chose the profile {}.", quoted(profile))));
    }
    if event.is_some_and(Event::is_from_fork) && rule.is_none_or(|(_, rule)| rule.allow_fork != Some(true)) {
        let refused = select::keep_fork_on_github(config, &mut settings, public);
        if !refused.is_empty() {
            let refused = listed(&refused, 5);
            notes.push(Note::info(format!(
                "A fork's work stays on GitHub's runners, off {refused}, until a rule has `allow-fork`."
            )));
        }
    }
    Ok((settings, notes))
}
