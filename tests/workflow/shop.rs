//! A small repository, and the three-job workflow run on it as GitHub would run it.

use crate::host::{Ended, Outside, Scratch, clean_env, machine, serve, write};
use crate::services::{Health, Services};
use ci_planner::base::measure::Time;
use ci_planner::commands::{self, Invocation};
use ci_planner::host::need::{Answer, Clock, EntryPoint, Exit, HttpRequest, Process};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

pub const CONFIG: &str = "
version: 1
target: 10m
effort: 0.02
changes: { nothing: docs/ }
setups:
  install: { run: install }
suites:
  lint: { run: lint }
  api: { files: api/test_*.py, run: 'api {units}', reports: junit.xml, when: api/ }
  web: { run: web, setups: install, when: web/ }
  canary: { run: canary, advisory: true }
";
/// A suite fails while one of its sources says `broken`. No rule names the last.
pub const SOURCES: [&str; 3] = ["api/app.py", "web/app.js", "lib/shared.txt"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Canary {
    #[default]
    Passes,
    Fails,
    Hangs,
    /// A step before its row's `run` fails.
    LacksToolchain,
}

/// What is out of the commit's hands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub cold: bool,
    pub skips_slow_tests: bool,
    /// The test script ends with 0 whatever its report says.
    pub swallows_exit_code: bool,
    pub canary: Canary,
    /// The command that never ends.
    pub hung: Option<&'static str>,
    pub cancelled_after: Option<Time>,
    /// A step after `run` fails in a row that is not advisory.
    pub later_step_fails: bool,
    pub api: Health,
    /// In the plan job, the rows and the gate.
    pub artifacts: [Health; 3],
    pub cache: [Health; 3],
}

pub struct Trigger {
    pub event: &'static str,
    pub git_ref: String,
    pub payload: Value,
}

pub struct RunOutcome {
    pub green: bool,
    pub suites: Vec<String>,
    /// The longest that the plan job or the gate took.
    pub slowest_own_job: Time,
    pub log: String,
}

pub struct Shop {
    folder: Scratch,
    pub services: Services,
    now: Time,
    weather: Weather,
    /// When the runner stops the current job.
    limit: Time,
}

impl Outside for Shop {
    fn process(&mut self, process: &Process, clock: &mut Clock) -> Exit {
        if process.program == "node" {
            return self.services.toolkit(process, clock);
        }
        let (takes, code) = if clock.stopped { (Time::ZERO, 130) } else { self.command(process) };
        clock.stopped |= clock.elapsed + takes > self.limit;
        clock.elapsed = (clock.elapsed + takes).min(self.limit);
        Exit { code: if clock.stopped { 130 } else { code }, ..Exit::default() }
    }

    fn http(&mut self, request: &HttpRequest, clock: &mut Clock) -> Answer {
        self.services.api(request, clock)
    }
}

impl Shop {
    pub fn new() -> Self {
        let (services, weather) = Default::default();
        let shop =
            Self { folder: Scratch::new(), services, now: Time::seconds(1_800_000_000), weather, limit: Time::ZERO };
        shop.git(&["init", "-q", "-b", "main"]);
        shop.git(&["remote", "add", "origin", &shop.folder.path("")]);
        shop.write(".github/ci-planner.yml", CONFIG);
        shop.write(".gitignore", "junit*.xml");
        (0..6).for_each(|test| shop.write(&format!("api/test_{test}.py"), "def test_it(): pass"));
        SOURCES.iter().for_each(|source| shop.write(source, "fine"));
        shop.commit();
        shop
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"]).args(arguments);
        let output = git.current_dir(&self.folder.0).env_clear().envs(clean_env()).output().unwrap();
        assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn write(&self, path: &str, text: &str) {
        write(self.folder.path(path), text);
    }

    pub fn commit(&self) -> String {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "change"]);
        self.git(&["rev-parse", "HEAD"])
    }

    pub fn broken_sources(&self) -> Vec<&'static str> {
        SOURCES
            .into_iter()
            .filter(|source| fs::read_to_string(self.folder.path(source)).unwrap().contains("broken"))
            .collect()
    }

    /// How long one of the config's commands takes, and its exit code.
    fn command(&self, process: &Process) -> (Time, u32) {
        let script = fs::read_to_string(process.arguments.last().unwrap()).unwrap();
        let name = script.split("; ").nth(1).unwrap().split_whitespace().next().unwrap();
        let fails =
            |own: &str| self.broken_sources().iter().any(|source| source.starts_with(own) || source.starts_with("lib"));
        let (weather, for_ever) = (self.weather, Time::minutes(100_000));
        let by_cache = |warm, cold| if weather.cold { Time::minutes(cold) } else { Time::seconds(warm) };
        match name {
            _ if weather.hung == Some(name) => (for_ever, 0),
            "install" => (by_cache(20, 25), 0),
            "lint" => (by_cache(20, 15), 0),
            "web" => (Time::minutes(2), fails("web").into()),
            "canary" if weather.canary == Canary::Hangs => (for_ever, 0),
            "canary" => (Time::MINUTE, (weather.canary == Canary::Fails).into()),
            _ => {
                let list = &process.env.iter().find(|(name, _)| name == "CI_PLANNER_UNITS_FILE").unwrap().1;
                let (mut report, mut seconds, mut failed) = (String::new(), 0, false);
                for unit in fs::read_to_string(list).unwrap().lines() {
                    let (time, result) = match unit {
                        "api/test_0.py" if weather.skips_slow_tests => (0, "<skipped/>"),
                        "api/test_0.py" => (1_200, ""),
                        "api/test_3.py" if fails("api") => (5, "<failure/>"),
                        _ => (40, ""),
                    };
                    (seconds, failed) = (seconds + time, failed || result == "<failure/>");
                    report += &format!(r#"<testcase file="{unit}" name="test_it" time="{time}">{result}</testcase>"#);
                }
                self.write("junit.xml", &format!("<testsuite>{report}</testsuite>"));
                (Time::seconds(seconds), (failed && !weather.swallows_exit_code).into())
            }
        }
    }

    /// One step of the Action, in the plan job, a row or the gate.
    fn step(&mut self, trigger: &Trigger, job: usize, invocation: Invocation, inputs: &[(&str, &str)]) -> Ended {
        (self.services.artifact_health, self.services.cache_health) =
            (self.weather.artifacts[job], self.weather.cache[job]);
        let (temp, run_id, mut payload) =
            (Scratch::new(), self.services.runs.len().to_string(), trigger.payload.clone());
        payload["repository"] = json!({ "default_branch": "main", "private": true });
        let event_path = temp.path("event.json");
        write(&event_path, &payload.to_string());
        let workflow_ref = format!("acme/shop/.github/workflows/ci.yml@{}", trigger.git_ref);
        let env = [
            ("GITHUB_ACTIONS", "true"),
            ("GITHUB_API_URL", "http://127.0.0.1:9"),
            ("GITHUB_EVENT_NAME", trigger.event),
            ("GITHUB_EVENT_PATH", &event_path),
            ("GITHUB_JOB", ["plan", "test", "gate"][job]),
            ("GITHUB_REF", &trigger.git_ref),
            ("GITHUB_REPOSITORY", "acme/shop"),
            ("GITHUB_RUN_ID", &run_id),
            ("GITHUB_WORKFLOW_REF", &workflow_ref),
            ("ACTIONS_CACHE_SERVICE_V2", "true"),
            ("ACTIONS_RESULTS_URL", "http://127.0.0.1:9"),
            ("ACTIONS_RUNTIME_TOKEN", "mock"),
        ];
        let exchange = commands::start(machine(EntryPoint::Action, &[&env, inputs].concat(), &temp), invocation);
        serve(exchange, &self.folder.0.clone(), self.now, self)
    }

    /// Gives the row's result. Its receipt is among the artifacts by then, if it left one.
    fn row(&mut self, trigger: &Trigger, row: &Value, log: &mut String) -> &'static str {
        let is_advisory = row["advisory"] == true;
        if self.weather.canary == Canary::LacksToolchain && row["suites"].as_array().unwrap().contains(&json!("canary"))
        {
            return "failure";
        }
        let timeout = Time::minutes(row["timeout-minutes"].as_u64().unwrap());
        self.limit = self.weather.cancelled_after.unwrap_or(timeout).min(timeout);
        let _ = fs::remove_file(self.folder.path("junit.xml"));
        let ended = self.step(
            trigger,
            1,
            Invocation::Step,
            &[("INPUT_COMMAND", "run"), ("INPUT_JOB", row["job"].as_str().unwrap())],
        );
        *log += &format!("{} with {timeout}:\n{}", row["name"], ended.log);
        let result = match () {
            () if ended.took >= self.limit => "cancelled",
            () if ended.code != 0 || (self.weather.later_step_fails && !is_advisory) => "failure",
            () => return "success",
        };
        for (name, value) in &ended.state {
            self.step(trigger, 1, Invocation::JobFailed, &[(&format!("STATE_{name}"), value)]);
        }
        result
    }

    /// Runs the workflow on what is checked out. With `excuses_advisory`, its rows have `continue-on-error`.
    pub fn run(&mut self, trigger: &Trigger, weather: Weather, excuses_advisory: bool) -> RunOutcome {
        (self.weather, self.services.api_health, self.now) = (weather, weather.api, self.now + Time::minutes(180));
        self.services.artifacts.clear();
        let plan = self.step(trigger, 0, Invocation::Step, &[]);
        assert_eq!(plan.code, 0, "the plan failed in {weather:?}: {}", plan.log);
        let (matrix, mut log) = (serde_json::from_str::<Value>(&plan.outputs["matrix"]).unwrap(), plan.log.clone());
        let (mut results, mut suites) = (Vec::new(), Vec::new());
        for row in matrix["include"].as_array().unwrap() {
            let is_cancelled = plan.outputs["fail-fast"] == "true" && results.contains(&"failure");
            let result = if is_cancelled { "cancelled" } else { self.row(trigger, row, &mut log) };
            results.push(if excuses_advisory && row["advisory"] == true { "success" } else { result });
            suites.extend(row["suites"].as_array().unwrap().iter().map(|suite| suite.as_str().unwrap().to_owned()));
        }
        let result =
            ["failure", "cancelled", "success"].into_iter().find(|worst| results.contains(worst)).unwrap_or("skipped");
        let needs = json!({ "plan": { "result": "success", "outputs": plan.outputs }, "test": { "result": result } })
            .to_string();
        let gate = self.step(trigger, 2, Invocation::Step, &[("INPUT_COMMAND", "gate"), ("INPUT_NEEDS", &needs)]);
        let succeeded = gate.code == 0 && ["success", "skipped"].contains(&result);
        self.services.runs.push(json!({
            "event": trigger.event,
            "head_branch": trigger.git_ref.trim_start_matches("refs/heads/"),
            "head_sha": self.git(&["rev-parse", "HEAD"]),
            "conclusion": if succeeded { "success" } else { "failure" },
        }));
        RunOutcome { green: gate.code == 0, suites, slowest_own_job: plan.took.max(gate.took), log: log + &gate.log }
    }
}

pub fn push(branch: &str) -> Trigger {
    Trigger { event: "push", git_ref: format!("refs/heads/{branch}"), payload: json!({}) }
}
