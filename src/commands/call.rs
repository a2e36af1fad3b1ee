//! What a command was given.

use super::flag::Flag;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::{Document, quoted};
use crate::config::values::{parse_duration, parse_whole};
use crate::github::Context;
use crate::host::api::Api;
use crate::host::git::Git;
use crate::host::{Host, Ui, files};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use tsify::Tsify;

pub(super) const CONFIG: Flag = Flag::value("config", "file", "The config file").or(crate::config::USUAL_CONFIG);
pub(super) const PROFILE: Flag = Flag::value("profile", "name", "The profile to use, whatever the rules say");
pub(super) const JSON: Flag = Flag::switch("json", "Print JSON").cli_only();
pub(super) const TOKEN: Flag =
    Flag::value("token", "token", "A token for GitHub's API. Commands never see it").action_only();

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Invocation {
    /// A command line. A switch has no values.
    Typed {
        command: String,
        #[tsify(optional)]
        folder: Option<String>,
        flags: Vec<(String, Vec<String>)>,
        operands: Vec<String>,
    },
    /// A workflow's step, whose inputs are in its environment.
    Step,
    /// The Action's step at the end of a job that did not succeed.
    JobFailed,
}

pub(super) fn input(host: &Host, name: &str) -> Option<String> {
    let text = host.var(&format!("INPUT_{}", name.to_uppercase()))?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub struct Call {
    pub(super) host: Host,
    pub(super) operands: Vec<String>,
    values: Vec<(String, Vec<String>)>,
}

fn values_of_input(flag: &Flag, text: &str) -> Result<Option<Vec<String>>> {
    match () {
        () if flag.repeats => {
            Ok(Some(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()))
        }
        () if flag.value.is_some() => Ok(Some(vec![text.to_owned()])),
        () => text.to_lowercase().parse().map(|is_on: bool| is_on.then(Vec::new)).map_err(|_| {
            Error::input(format!("the input `{}` must be `true` or `false`, but is {}", flag.name, quoted(text)), "")
        }),
    }
}

impl Call {
    pub(super) fn new(host: &Host, flags: &[Flag], invocation: Invocation) -> Result<Self> {
        if let Invocation::Typed { flags, operands, .. } = invocation {
            return Ok(Self { host: host.clone(), operands, values: flags });
        }
        let mut values = Vec::new();
        for flag in flags.iter().filter(|flag| flag.only.is_none_or(|only| only == host.machine().entry)) {
            let given = input(host, flag.name).map(|text| values_of_input(flag, &text)).transpose()?;
            values.extend(given.flatten().map(|given| (flag.name.to_owned(), given)));
        }
        Ok(Self { host: host.clone(), operands: Vec::new(), values })
    }

    pub(super) fn has(&self, flag: Flag) -> bool {
        self.values.iter().any(|(name, _)| name == flag.name)
    }

    pub(super) fn all(&self, flag: Flag) -> &[String] {
        self.values.iter().find(|(name, _)| name == flag.name).map_or(&[], |(_, values)| values)
    }

    /// All the names in values that may each hold several, with commas between.
    pub(super) fn names(&self, flag: Flag) -> Vec<String> {
        let names = self.all(flag).iter().flat_map(|names| names.split(',')).map(str::trim);
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    /// An empty value is not given.
    pub(super) fn get(&self, flag: Flag) -> Option<&str> {
        self.all(flag).last().map(String::as_str).filter(|text| !text.is_empty()).or(flag.default)
    }

    pub(super) fn owned(&self, flag: Flag) -> Option<String> {
        self.get(flag).map(str::to_owned)
    }

    pub(super) fn text(&self, flag: Flag) -> &str {
        self.get(flag).unwrap_or_default()
    }

    pub(super) fn whole(&self, flag: Flag, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.get(flag).map(|text| parse_whole(flag.name, text, range)).transpose()
    }

    pub(super) fn duration(&self, flag: Flag) -> Result<Option<Time>> {
        let wrong = |text| {
            Error::input(format!("`{}` must be a duration, but is {}", flag.name, quoted(text)), "Write it like `90s`.")
        };
        self.get(flag).map(|text| parse_duration(text).ok_or_else(|| wrong(text))).transpose()
    }

    pub(super) fn operand(&self) -> Option<&str> {
        self.operands.first().map(String::as_str)
    }

    pub(super) fn ui(&self) -> Ui<'_> {
        Ui(&self.host)
    }

    /// The result as JSON or for people, as was asked.
    pub(super) fn present(&self, data: &impl Serialize, page: impl FnOnce() -> Document) -> Result<()> {
        if self.has(JSON) {
            return self.ui().print_json(data);
        }
        self.ui().show(&page());
        Ok(())
    }

    pub(super) async fn config(&self) -> Result<Source> {
        let remedy = "Check out the repository first, name another file as `config`, or run `ci-planner init`.";
        files::read_or(&self.host, self.text(CONFIG), remedy).await
    }

    pub(super) async fn git(&self) -> Result<Git> {
        Git::open(&self.host).await
    }

    pub(super) async fn api(&self, git: &Git) -> Result<Api> {
        Api::connect(git, self.get(TOKEN), None).await
    }

    /// What the runner says of this run. There is none outside a workflow.
    pub(super) async fn context(&self) -> Result<Option<Context>> {
        let host = &self.host;
        let Some(event_name) = host.var("GITHUB_EVENT_NAME").filter(|_| host.is_in_workflow()) else { return Ok(None) };
        let event = files::read_present(host, host.var("GITHUB_EVENT_PATH").into_iter().collect()).await?.pop();
        let var = |name: &str| host.var(&format!("GITHUB_{name}")).unwrap_or_default();
        Ok(Some(Context {
            event_name,
            payload: event.map(|source| source.text).unwrap_or_default(),
            git_ref: var("REF"),
            sha: var("SHA"),
            actor: var("ACTOR"),
            repository: var("REPOSITORY"),
            server_url: var("SERVER_URL"),
            workflow_ref: var("WORKFLOW_REF"),
            run_id: var("RUN_ID"),
            attempt: host.attempt(),
        }))
    }
}
