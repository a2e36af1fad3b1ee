//! The event that started a workflow run.

use crate::base::diagnostic::{Error, Result};
use crate::config::Moment;
use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;

/// What the runner tells a step, from its `GITHUB_` variables.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Context {
    pub event_name: String,
    /// The event, as JSON text.
    pub payload: String,
    #[serde(rename = "ref")]
    pub git_ref: String,
    pub sha: String,
    pub actor: String,
    /// `owner/name`.
    pub repository: String,
    pub server_url: String,
    pub workflow_ref: String,
    pub run_id: String,
    pub attempt: u32,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub context: Context,
    payload: Value,
}

impl Event {
    pub fn new(mut context: Context) -> Result<Self> {
        let text = std::mem::take(&mut context.payload);
        let invalid =
            |error| Error::input(format!("the event is not JSON: {error}"), "Check the file in GITHUB_EVENT_PATH.");
        let payload =
            if text.trim().is_empty() { Value::Null } else { serde_json::from_str(&text).map_err(invalid)? };
        Ok(Self { context, payload })
    }

    pub fn name(&self) -> &str {
        &self.context.event_name
    }

    /// A part of the payload, by JSON pointer.
    pub fn get(&self, pointer: &str) -> Option<&Value> {
        self.payload.pointer(pointer).filter(|value| !value.is_null())
    }

    pub fn text(&self, pointer: &str) -> Option<&str> {
        self.get(pointer)?.as_str()
    }

    pub fn flag(&self, pointer: &str) -> Option<bool> {
        self.get(pointer)?.as_bool()
    }

    /// An event that does not say is taken as private, where nothing is free.
    pub fn is_public(&self) -> bool {
        self.flag("/repository/private") == Some(false)
    }

    pub fn is_pull_request(&self) -> bool {
        self.get("/pull_request").is_some() || self.name().starts_with("pull_request")
    }

    /// Whether the code may come from another repository. It does unless the event shows otherwise.
    pub fn is_from_fork(&self) -> bool {
        let (head, base) = match self.name() {
            "workflow_run" => ("/workflow_run/head_repository/full_name", "/workflow_run/repository/full_name"),
            "issue_comment" => return self.get("/issue/pull_request").is_some(),
            _ if self.is_pull_request() => ("/pull_request/head/repo/full_name", "/pull_request/base/repo/full_name"),
            _ => return false,
        };
        self.text(head).is_none() || self.text(head) != self.text(base)
    }

    pub fn has_label(&self, label: &str) -> bool {
        let labels = self.get("/pull_request/labels").and_then(Value::as_array).into_iter().flatten();
        labels.filter_map(|label| label["name"].as_str()).any(|name| name.eq_ignore_ascii_case(label))
    }

    /// The branch that the run is on. A pull request's run is on none.
    pub fn branch(&self) -> Option<&str> {
        self.context.git_ref.strip_prefix("refs/heads/")
    }

    /// Whether the run tests the default branch's own code. Other events merely run there.
    pub fn is_on_default_branch(&self) -> bool {
        match self.name() {
            "schedule" => true,
            "push" | "workflow_dispatch" => {
                self.branch().is_some() && self.branch() == self.text("/repository/default_branch")
            }
            _ => false,
        }
    }

    /// The workflow's file in the repository, from `owner/name/.github/workflows/ci.yml@refs/heads/main`.
    pub fn workflow_path(&self) -> Option<&str> {
        let reference = &self.context.workflow_ref;
        reference.get(reference.find("/.github/workflows/")? + 1..)?.split('@').next()
    }

    /// The name by which the API knows the workflow.
    pub fn workflow_file(&self) -> Option<&str> {
        self.workflow_path().map(super::run::workflow_file_of)
    }

    pub fn moment(&self) -> Moment {
        match self.name() {
            "release" | "workflow_dispatch" | "repository_dispatch" => Moment::Release,
            _ if self.context.git_ref.starts_with("refs/tags/") => Moment::Release,
            _ if self.is_on_default_branch() => Moment::Main,
            _ => Moment::Merge,
        }
    }
}
