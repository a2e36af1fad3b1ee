//! The workflow that runs a config.

use super::template::{fill, indented, scalar};
use crate::config::read::{entries, items};
use crate::config::{Config, Moment, Work};
use indexmap::IndexSet;

/// Where the Action is published.
pub(super) const ACTION: &str = "org/ci-planner@v1";

// There is no `labeled` trigger, since every label would cancel the pull request's run and pay for a new one. A run that
// skips its jobs for other labels is no way out. Its skipped gate counts as passed, and with no gate the required status
// check waits for ever.
const WORKFLOW: &str = "\
name: ci-planner
on:
  pull_request:%types%
  merge_group:
  push: { branches: [%branch%]%tags% }
  workflow_dispatch:
permissions: { contents: read, actions: read }
# A new commit cancels its pull request's older run. No other run is ever cancelled.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true
jobs:
  plan:
    runs-on: %light%
    timeout-minutes: 15
    outputs:
      plan: ${{ steps.plan.outputs.plan }}
      fail-fast: ${{ steps.plan.outputs.fail-fast }}
%outputs%    steps:
%checkout%%plan-steps%      - id: plan
        uses: %action%
%inputs%%lanes%  # Make this the one required status check.
  gate:
    needs: [plan%ids%]
    if: always()
    runs-on: %light%
    timeout-minutes: 15
    steps:
      - uses: %action%
        with:
          command: gate
          needs: ${{ toJSON(needs) }}
";
const LANE: &str = "  %id%:
    needs: [plan%needs%]
    if: ${{ %after%needs.plan.outputs.has-work%suffix% == 'true' }}
    name: ${{ matrix.name }}
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel%suffix%) }}
      matrix: ${{ fromJSON(needs.plan.outputs.matrix%suffix%) }}
    runs-on: ${{ github.run_attempt > 1 && matrix.retry-runs-on || matrix.runs-on }}
    timeout-minutes: ${{ matrix.timeout-minutes }}
    continue-on-error: ${{ matrix.advisory }}
%keys%    steps:
%checkout%%steps%      - uses: %action%
        with:
          command: run
          job: ${{ matrix.job }}
";
const LIGHT_RUNNER: &str = "${{ vars.CI_PLANNER_RUNNER || 'ubuntu-latest' }}";
const CHECKOUT: &str = "      - uses: actions/checkout@v5\n";
const YOUR_STEPS: &str = "# Toolchain and cache actions go here.\n";

/// For a value in an environment called `node` or `node-version`, and so on: the action, and what else it needs.
const VERSIONED: [(&str, &str, &str); 6] = [
    ("node", "actions/setup-node@v6", ""),
    ("python", "actions/setup-python@v6", ""),
    ("go", "actions/setup-go@v6", ""),
    ("ruby", "ruby/setup-ruby@v1", ""),
    ("java", "actions/setup-java@v5", "    distribution: temurin\n"),
    ("dotnet", "actions/setup-dotnet@v5", ""),
];

/// What the config does not say.
#[derive(Clone, Debug)]
pub struct WorkflowOptions {
    pub branch: String,
    pub action: String,
    /// The config's path, unless it is the default.
    pub config: Option<String>,
    /// Toolchain and cache steps, as items of a YAML list.
    pub steps: String,
}

impl Default for WorkflowOptions {
    fn default() -> Self {
        let (branch, action) = ("main".into(), ACTION.into());
        Self { branch, action, config: None, steps: YOUR_STEPS.into() }
    }
}

/// The gate knows a lane's job by its name, so a job has another only where that is taken or GitHub refuses it.
fn job_id(config: &Config, lane: Option<&str>) -> String {
    let is_lane = |id: &str| entries(&config.file.lanes).iter().any(|lane| lane.name.eq_ignore_ascii_case(id));
    let reserved = |name: &str| ["plan", "gate"].iter().any(|own| own.eq_ignore_ascii_case(name));
    let mut id = match lane {
        Some(name) if !reserved(name) && name.starts_with(|c: char| c.is_ascii_alphabetic()) => return name.into(),
        Some(name) => format!("lane-{name}"),
        None => "test".into(),
    };
    while is_lane(&id) {
        id.push('_');
    }
    id
}

/// A needed lane with no work is skipped, which must not skip this one. One that gathers tests' files runs after a
/// failure too, since that is when their report is wanted.
fn after(config: &Config, lane: Option<&str>) -> &'static str {
    let gathers =
        |work: &Work| !work.producers.is_empty() && work.producers.iter().all(|&other| config.work[other].runs_tests());
    match config.work.iter().filter(|work| work.lane_name() == lane).any(gathers) {
        true => "!cancelled() && ",
        false => "!cancelled() && !failure() && ",
    }
}

/// The job's keys and the steps that give a lane's environments their values.
fn provide(config: &Config, lane: Option<&str>) -> (String, String) {
    let in_lane = || config.work.iter().filter(|work| work.lane_name() == lane);
    let used = |name: &str| in_lane().any(|work| work.environment.as_ref().is_some_and(|own| **own == name));
    let (mut keys, mut steps, mut seen) = (String::new(), String::new(), IndexSet::new());
    for value in entries(&config.file.environments).iter().filter(|named| used(&named.name)).flat_map(|named| &named.0)
    {
        let name = value.name.as_str();
        if !seen.insert(name) {
            continue;
        }
        let tool = VERSIONED.iter().find(|(tool, ..)| *tool == name.trim_end_matches("-version"));
        match (name, tool) {
            ("container", _) => keys += "    container: ${{ matrix.vars.container || '' }}\n",
            ("services", _) => keys += "    services: ${{ matrix.vars.services || fromJSON('{}') }}\n",
            (_, Some((tool, action, more))) => {
                let step = "- if: matrix.vars.%name%\n  uses: %action%\n  with:\n    \
                            %tool%-version: ${{ matrix.vars.%name% }}\n%more%";
                steps += &fill(step, &[("name", name), ("action", action), ("tool", tool), ("more", more)]);
            }
            _ => steps += &format!("# Provide matrix.vars.{} here.\n", scalar(name)),
        }
    }
    (keys, steps)
}

/// A branch filter is a pattern.
fn branch_filter(branch: &str) -> String {
    scalar(&branch.replace('+', "\\+").replace('!', "\\!"))
}

pub fn workflow(config: &Config, options: &WorkflowOptions) -> String {
    let action = scalar(&options.action);
    let lanes = config.lanes_in_order();
    let (mut outputs, mut jobs, mut ids) = (String::new(), String::new(), String::new());
    for (lane, needs) in &lanes {
        if lane.is_none() && config.work.iter().all(|work| work.lane.is_some()) {
            continue;
        }
        let (id, suffix) = (job_id(config, *lane), lane.map(|name| format!("-{name}")).unwrap_or_default());
        for output in ["matrix", "has-work", "max-parallel"] {
            outputs += &format!("      {output}{suffix}: ${{{{ steps.plan.outputs.{output}{suffix} }}}}\n");
        }
        let needs: String = needs.iter().map(|&need| format!(", {}", scalar(&job_id(config, lanes[need].0)))).collect();
        let (keys, steps) = provide(config, *lane);
        let values = [
            ("id", &*scalar(&id)),
            ("needs", &needs),
            ("after", if needs.is_empty() { "" } else { after(config, *lane) }),
            ("suffix", &suffix),
            ("keys", &keys),
            ("checkout", CHECKOUT),
            ("steps", &indented(&(options.steps.clone() + &steps), 6)),
            ("action", &action),
        ];
        jobs += &fill(LANE, &values);
        ids += &format!(", {}", scalar(&id));
    }

    let mut inputs = options.config.as_deref().map(|path| format!("config: {}\n", scalar(path))).unwrap_or_default();
    if !entries(&config.file.profiles).is_empty() {
        inputs += "profile: ${{ vars.CI_PLANNER_PROFILE }}\n";
    }
    let inputs = if inputs.is_empty() { inputs } else { format!("        with:\n{}", indented(&inputs, 10)) };
    let minds_drafts = items(&config.file.rules).iter().any(|rule| rule.draft.is_some());
    let for_releases = |moments: &[Moment]| moments.contains(&Moment::Release) && !moments.contains(&Moment::Main);
    let asks_tools = config.work.iter().any(|work| work.list.is_some() || work.related.is_some());
    let values = [
        ("types", if minds_drafts { " { types: [opened, synchronize, reopened, ready_for_review] }" } else { "" }),
        ("branch", &*branch_filter(&options.branch)),
        ("tags", if config.work.iter().any(|work| for_releases(work.moments())) { ", tags: [\"**\"]" } else { "" }),
        ("light", LIGHT_RUNNER),
        ("outputs", &outputs),
        ("checkout", CHECKOUT),
        ("plan-steps", &indented(if asks_tools { &options.steps } else { "" }, 6)),
        ("action", &action),
        ("inputs", &inputs),
        ("lanes", &jobs),
        ("ids", &ids),
    ];
    fill(WORKFLOW, &values)
}
