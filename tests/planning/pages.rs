//! What users read. After a change of wording, run with `INSTA_UPDATE=always` and read the snapshots' diff.

use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::base::text::{Terminal, width_of};
use ci_planner::config::Config;
use ci_planner::init::{Survey, init};
use ci_planner::plan::{Curves, Found, Planned, Planner, Range};
use ci_planner::render::{explain::explain, frontier, summary::summary};
use insta::assert_snapshot;
use std::sync::LazyLock;

/// One plan is clearly the best, so that a change in the search leaves the snapshots alone.
const SHOP: &str = "\
version: 1
target: 8m
margin: 10%
runners:
  standard: ubuntu-latest
  fast: { runs-on: blacksmith-8vcpu-ubuntu-2404, speed: 2 }
setups:
  install: { run: npm ci, estimate: 30s }
suites:
  lint: { run: npm run lint, setups: install, estimate: 50s }
  unit: { files: '*.test.ts', run: 'vitest run {units}', setups: install }
  soak: { run: npm run soak, at: main }
";

fn found() -> [Found; 1] {
    [named_units("unit", &[("checkout.test.ts", 620.0), ("cart.test.ts", 200.0), ("search.test.ts", 100.0)])]
}

static PLANNED: LazyLock<Planned> = LazyLock::new(|| planned(SHOP, &found()));

fn explained(name: Option<&str>) -> String {
    explain(&PLANNED, name).unwrap().terminal(Terminal::default())
}

#[test]
fn plan_summary() {
    let page = summary(&PLANNED.plan, 100);
    assert_snapshot!("summary_on_a_terminal", page.terminal(Terminal::default()));
    assert_snapshot!("summary_as_markdown", page.markdown());
}

#[test]
fn explanations() {
    assert_snapshot!("explain_a_plan", explained(None));
    assert_snapshot!("explain_a_job", explained(Some(&job_of(&PLANNED.plan, "lint").id)));
    assert_snapshot!("explain_a_unit", explained(Some("checkout")));
}

#[test]
fn frontier() {
    let range = Range { targets: vec!["5m,8m,20m".into()], ..Range::default() };
    let curves = Curves::of(&Planner::new(request(SHOP)).unwrap(), &inputs(&found()), &range).unwrap();
    assert_snapshot!(frontier::page(&curves).terminal(Terminal::default()));
}

#[test]
fn wide_and_combining_characters_line_up() {
    let widths = |runner: &str, suite: &str| {
        let config = format!(
            "{EXACT}runners: {{ {runner}: {{ {BARE} }}, other: {{ {BARE} }} }}\nsuites:\n  \
             {suite}: {{ run: x, runners: {runner}, estimate: 5m }}\n  a: {{ run: x, runners: other, estimate: 4m }}"
        );
        let page = summary(&plan(&config, &[]), 100).terminal(Terminal::default());
        page.lines().map(width_of).collect::<Vec<_>>()
    };
    assert_eq!(widths("大きな機械", "re\u{301}sume\u{301}"), widths("zzzzzzzzzz", "resume"));
}

#[test]
fn first_files() {
    let package =
        r#"{"scripts": {"test": "tsc && vitest run", "lint": "eslint ."}, "devDependencies": {"vitest": "5"}}"#;
    let paths = ["package.json", "package-lock.json", "src/cart.test.ts", "api/pyproject.toml", "api/tests/test_a.py"];
    let survey = Survey {
        paths: paths.map(|path| format!("{path}\0")).concat(),
        sources: vec![
            Source::new("package.json", package),
            Source::new("api/pyproject.toml", "[project]\nname = 'api'"),
        ],
        config: CONFIG_PATH.into(),
        workflow: ".github/workflows/ci-planner.yml".into(),
        ..Survey::default()
    };
    let starter = init(&survey).unwrap();
    assert_snapshot!("init_config", starter.files[0].text);
    assert_snapshot!("init_workflow", starter.files[1].text);
    assert_snapshot!("init_page", starter.document.terminal(Terminal::default()));
}

#[test]
fn config_errors() {
    let configs = [
        "",
        "version: 2\n",
        "version: 1\nsuites:\n\tunit: { run: x }\n",
        "version: 1\ntagret: 10m\nmax-job-time: 30\nobjective: cheap\nsuites:\n  lint: { run: x, setups: install }\n",
        "version: 1\nsuites:\n  unit: { files: 'tests/*.py', run: pytest }\n  e2e: { list: ls, run: 't \"{units}\"' }\n",
        "version: 1\nrunners: [ubuntu-lastest, our-big-one]\nsuites:\n  lint: { run: x }\n",
        "version: 1\nrunners: [ubuntu-latest, windows-latest]\nsuites:\n  lint: { run: x }\n",
    ];
    let errors = configs.map(|text| Config::parse(Source::new(CONFIG_PATH, text)).unwrap_err().to_string());
    assert_snapshot!(errors.join("\n\n========\n\n"));
}
