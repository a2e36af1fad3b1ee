//! GitHub's API, and its artifact and cache services as the toolkit shows them.

use crate::host::write;
use ci_planner::base::measure::Time;
use ci_planner::host::need::{Answer, Clock, Exit, Fault, HttpReply, HttpRequest, Process};
use serde_json::{Value, json};
use std::fs;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Health {
    #[default]
    Well,
    Refusing,
    Silent,
    /// Only the cache's reads fail.
    WriteOnly,
}

#[derive(Default)]
pub struct Services {
    /// Oldest first, as the API has them.
    pub runs: Vec<Value>,
    /// Names and texts of the current run's artifacts. Each one's id is its place.
    pub artifacts: Vec<(String, String)>,
    /// Keys and texts, oldest first.
    pub cache: Vec<(String, String)>,
    pub api_health: Health,
    pub artifact_health: Health,
    pub cache_health: Health,
}

impl Services {
    pub fn api(&self, request: &HttpRequest, clock: &mut Clock) -> Answer {
        let reply =
            |status, body: Value| Answer::Http(HttpReply { status, headers: Vec::new(), text: body.to_string() });
        let branch = request.url.split(['?', '&']).find_map(|part| part.strip_prefix("branch="));
        match (self.api_health, branch) {
            (Health::Silent, _) => {
                clock.elapsed += request.timeout;
                Answer::Fault(Fault { code: "TimeoutError".into(), message: "timed out".into() })
            }
            (Health::Well, Some(branch)) => {
                let runs: Vec<&Value> =
                    self.runs.iter().rev().filter(|run| run["head_branch"] == branch).take(50).collect();
                reply(200, json!({ "workflow_runs": runs }))
            }
            _ => reply(502, json!({ "message": "Server Error" })),
        }
    }

    pub fn toolkit(&mut self, process: &Process, clock: &mut Clock) -> Exit {
        let call: Value = serde_json::from_str(process.input.as_ref().unwrap()).unwrap();
        let text = |key: &str| call[key].as_str().unwrap_or_default().to_owned();
        let (kind, cached_file) =
            (text("kind"), format!("{}/{}", process.folder.as_deref().unwrap_or(""), text("file")));
        let line = |result: Value| format!("ci-planner-result {result}\n");
        let value = |value: Value| line(json!({ "value": value }));
        let health =
            if ["restore", "save"].contains(&kind.as_str()) { self.cache_health } else { self.artifact_health };
        let stdout = match (health, kind.as_str()) {
            (Health::Silent, _) => {
                clock.elapsed += process.timeout.unwrap_or(Time::minutes(360));
                return Exit { code: 137, timed_out: true, ..Exit::default() };
            }
            (Health::Refusing | Health::WriteOnly, "restore") => {
                "::warning::Failed to restore: 403\n".to_owned() + &value(Value::Null)
            }
            (Health::Refusing, "save") => value(json!(-1)),
            (Health::Refusing, _) => line(json!({ "error": "refused" })),
            (_, "upload") => {
                self.artifacts.push((text("name"), fs::read_to_string(call["files"][0].as_str().unwrap()).unwrap()));
                value(json!({}))
            }
            (_, "list") => value(
                self.artifacts.iter().enumerate().map(|(id, (name, _))| json!({ "id": id, "name": name })).collect(),
            ),
            (_, "download") => {
                let download = |id: &Value| {
                    write(format!("{}/{id}/file", text("folder")), &self.artifacts[id.as_u64().unwrap() as usize].1);
                    value(id.clone())
                };
                call["ids"].as_array().unwrap().iter().map(download).collect()
            }
            (_, "restore") => {
                let newest = self.cache.iter().rfind(|(key, _)| key.starts_with(call["prefixes"][0].as_str().unwrap()));
                newest.iter().for_each(|(_, stored)| write(&cached_file, stored));
                value(json!(newest.map(|(key, _)| key)))
            }
            _ => {
                self.cache.push((text("key"), fs::read_to_string(cached_file).unwrap()));
                value(json!(1))
            }
        };
        Exit { stdout, ..Exit::default() }
    }
}
