use crate::assert_says;
use crate::support::*;
use ci_planner::base::diagnostic::{Error, Source};
use ci_planner::base::measure::Time;
use ci_planner::config::catalogue::{Arch, Os, Provider};
use ci_planner::config::{Config, Interruption, Overrides, Runner};

const SUITE: &str = "suites: { s: { run: x } }";

fn parse(text: &str) -> Result<Config, Error> {
    Config::parse(Source::new("c.yml", text))
}

fn mistakes(text: &str) -> Error {
    parse(text).expect_err(text)
}

#[test]
fn every_mistake_is_reported_at_once_with_its_place() {
    let error = mistakes(
        "version: 1\ntagret: 10m\nobjective: cheap\nmax-jobs: 0\nrunners:\n  big: { runs-on: my-big }\nsuites:\n  \
         a: { run: x, setups: instal, workers: auto }\n  b: { files: '*.py', run: pytest }\nsetups:\n  install: { run: x }\n",
    );
    let places: Vec<_> =
        error.diagnostics.iter().map(|found| found.place.map(|place| (place.line, place.column)).unwrap()).collect();
    assert_eq!(places, [(2, 1), (3, 12), (4, 11), (6, 3), (8, 24), (8, 41), (9, 28)]);
    assert_says!(
        error,
        "Did you mean `target`?",
        "Did you mean `cheapest`? Accepted: `cheapest`, `fastest`.",
        "needs a price"
    );
    assert_says!(
        error,
        "Did you mean `install`?",
        "Did you mean `cpus`",
        "does not take its units",
        "  | tagret: 10m\n  | ^^^^^^\n"
    );
}

#[test]
fn each_kind_of_mistake_has_its_remedy() {
    for (text, expected) in [
        ("target: 10", "Did you mean `10s` or `10m`?"),
        ("target: 1,5m", "A comma is ambiguous"),
        ("target:", "must be a duration, but is empty"),
        ("setups: { s: { run: x, timeout: 0s } }", "must be longer than 0s"),
        ("setups: { s: { run: x, timeout: 0 } }", "remove the key to have no limit"),
        ("max-cost: -1", "an amount of dollars"),
        ("max_cost: 1", "Did you mean `max-cost`?"),
        ("margin: 10", "with the sign"),
        ("target: 5m\nTarget: 6m", "given twice"),
        ("runners: [ubuntu-lastest]", "Did you mean `ubuntu-latest`?"),
        ("runners: { r: blacksmith-4vcpu-windows-2025 }", "needs a price"),
        ("runners: { r: { runs-on: { group: g, labels: ubuntu-latest } } }", "needs a price"),
        ("runners: { r: { price: 0, fallback: q } }", "there is no runner `q`"),
        ("runners: [ubuntu-latest, windows-latest]", "could run on linux or on windows"),
        ("runners: [ubuntu-latest, ubuntu-24.04-arm]", "`requires: { arch: any }`"),
        ("concurrency: { gihtub: 5 }", "Did you mean `github`?"),
        ("lanes: { a: { needs: b }, b: { needs: a } }", "waits for itself"),
        ("profile: fast", "there is no profile `fast`"),
        ("rules: [{ event: pull-request }]", "Did you mean `pull_request`?"),
        ("changes: { nothing: [!docs] }", "Put the value in quotes"),
        ("changes:\n\tnothing: x", "Indent with spaces"),
        ("---\ntarget: 5m", "second YAML document"),
    ] {
        assert_says!(mistakes(&format!("version: 1\n{SUITE}\n{text}")), expected);
    }
    for (suite, expected) in [
        ("estimate: 1m", "has no `run`"),
        ("run: 't {units}'", "has no units"),
        ("files: a, run: 't {unit}'", "Did you mean `{units}`?"),
        ("files: a, run: 't \"{units}\"'", "in quotes"),
        ("files: a, list: b, run: 't {units}'", "both `files` and `list`"),
        ("files: 'a/{b', run: 't {units}'", "not a valid glob"),
        ("files: a, run: 't {units}', shell: cmd", "Use `{units-file}`"),
        ("files: a, run: 't {units}', related: r", "cannot use `related`"),
        ("run: x, env: { A: '${{ secrets.A }}' }", "not evaluated"),
        ("run: x, variants: [windwos]", "Did you mean `windows`?"),
        ("run: x, requires: { cpus: 64 }", "no runner fits suite `s`"),
        ("run: x, at: nightly", "Accepted: `commit`, `push`, `merge`, `main`, `release`."),
    ] {
        assert_says!(mistakes(&format!("version: 1\nsuites: {{ s: {{ {suite} }} }}")), expected);
    }
    assert_says!(mistakes(""), "no `version`", "no suites");
    assert_eq!(mistakes("version: 2\nfuture: true").diagnostics.len(), 1);
    assert_eq!(mistakes("version: 1\nsuites: { s: { rnu: x } }").diagnostics.len(), 1);
}

#[test]
fn spellings_give_the_same_plan() {
    let clean = "version: 1\ntarget: 70m\nmax-cost: 2\nobjective: fastest\nsuites:\n  a: { run: x, estimate: 90s }\n  b: { run: x, estimate: 90s }\n";
    let expected = serde_json::to_string(&plan(clean, &[])).unwrap();
    for text in [
        format!("\u{feff}---\r\n{}\r\n...\r\n", clean.replace('\n', "\r\n\r\n")),
        clean.replace("70m", "1h 10m").replace("90s", "1.5M").replace("2\n", "$2.00\n"),
        clean.replace("target: 70m", "Target: '70 minutes'").replace("fastest", "FASTEST").replace(": 1\n", ": \"1.0\"\n"),
        clean.replace("a: {", "a: &a {").replace("b: { run: x, estimate: 90s }", "b: { <<: *a }"),
        r#"{"suites":{"b":{"run":"x","estimate":"90s"},"a":{"run":"x","estimate":"90s"}},"version":1,"target":"4200s","max-cost":2e0,"objective":"fastest"}"#.into(),
    ] {
        assert_eq!(serde_json::to_string(&plan(&text, &[])).unwrap(), expected, "{text}");
    }
}

#[test]
fn size_and_nesting_are_limited() {
    assert_says!(mistakes(&"#".repeat(5 << 20)), "past the limit of 4 MiB");
    assert_says!(mistakes(&format!("a: {}{}", "[".repeat(100), "]".repeat(100))), "nested more than 32 deep");
    let bomb: String =
        (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9))).collect();
    assert_says!(mistakes(&format!("a0: &a0 x\n{bomb}")), "grows past");
}

#[test]
fn inputs_override_the_profile_which_overrides_the_top_level() {
    let config = parse(&format!(
        "version: 1\n{SUITE}\ntarget: 5m\nmax-jobs: 9\nmax-cost: 1\nrunners: {{ a: ubuntu-latest, b: ubuntu-slim }}\n\
         profiles: {{ p: {{ target: 6m, max-jobs: 8, runners: {{ b: {{ max-jobs: 3 }} }} }} }}"
    ))
    .unwrap();
    let overrides = Overrides {
        profile: Some("p".into()),
        target: Some("7m".into()),
        max_cost: Some("".into()),
        ..Overrides::default()
    };
    let settings = config.settings(&overrides, None, false).unwrap();
    let budgets = &settings.budgets;
    assert_eq!(
        (budgets.target, budgets.rows(), budgets.max_cost.unwrap().as_dollars()),
        (Some(Time::minutes(7)), 8, 1.0)
    );
    assert_eq!(
        settings.classes.iter().map(|class| (class.name.as_str(), class.rows)).collect::<Vec<_>>(),
        [("b", Some(3))]
    );
    let refusal = |overrides| config.settings(&overrides, None, false).unwrap_err();
    assert_says!(
        refusal(Overrides { profile: Some("q".into()), ..Overrides::default() }),
        "no profile `q`",
        "Accepted: `p`"
    );
    assert_says!(refusal(Overrides { max_jobs: Some("many".into()), ..Overrides::default() }), "`max-jobs` must be");
}

#[test]
fn a_known_label_is_enough() {
    for (label, public, cpus, price, billing) in [
        ("ubuntu-latest", false, 2, 0.006, 60),
        ("Ubuntu-24.04", true, 4, 0.0, 60),
        ("ubuntu-24.04-arm", false, 2, 0.005, 60),
        ("ubuntu-slim", false, 1, 0.002, 60),
        ("windows-latest", false, 2, 0.010, 60),
        ("macos-15", false, 3, 0.062, 60),
        ("blacksmith-8vcpu-ubuntu-2204", true, 8, 0.016, 60),
        ("depot-ubuntu-24.04", false, 2, 0.006, 1),
        ("depot-ubuntu-24.04-16", false, 16, 0.048, 1),
        ("warp-ubuntu-2404-x64-4x", false, 4, 0.008, 60),
        ("nscloud-ubuntu-24.04-amd64-4x8", false, 4, 0.006, 60),
        ("ubicloud-standard-4", false, 4, 0.0025, 60),
        ("runs-on={run-id}/runner=4cpu-linux-x64", false, 4, 0.0018, 1),
        ("runs-on={run-id}/runner=2cpu-linux-x64/spot=false", false, 2, 0.0023, 1),
    ] {
        let class = Runner::default().class(label, public);
        assert_eq!(
            (class.cpus, class.price.as_dollars(), class.billing, class.rows),
            (cpus, price, Time::seconds(billing), None),
            "{label}"
        );
    }
    let class = |label: &str| Runner::default().class(label, false);
    assert_eq!((class("macos-latest").os, class("macos-latest").arch), (Os::Macos, Arch::Arm64));
    assert_eq!(class("ubuntu-latest-16-cores").provider, Provider::Other);
    assert_eq!(class("runs-on=1/runner=2cpu-linux-x64/retry=false").interruption, Interruption::NotRetried);
}

#[test]
fn a_version_number_in_an_environment_keeps_its_spelling() {
    let config = "version: 1\nenvironments: { e: { python: 3.10, node: 24, db: { image: pg } } }\nsuites: { s: { run: x, environment: e } }";
    assert_eq!(
        serde_json::to_string(&plan(config, &[]).jobs[0].vars).unwrap(),
        r#"{"db":{"image":"pg"},"node":24,"python":"3.10"}"#
    );
}
