use crate::assert_says;
use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::base::measure::{Money, Time};
use ci_planner::base::text::Terminal;
use ci_planner::forecast::{ConfigInputs, Forecast, ForecastRequest, WorkflowChange, approvers};
use ci_planner::github::{Event, Review};
use ci_planner::select::Changes;
use serde_json::json;

/// Eight minutes on `ubuntu-latest`, which is $0.06 with the plan and gate jobs.
const BASE: &str = "version: 1\nmargin: 0%\neffort: 0.1\nchanges: { nothing: '*.md' }\n\
                    runners: { ubuntu-latest: { setup: 0s } }\nsuites:\n  api: { run: x, when: api/, estimate: 8m }\n";

fn without_units(config: &str) -> ConfigInputs {
    ConfigInputs { config: Source::new(CONFIG_PATH, config), inputs: inputs(&[]) }
}

fn change(base: &str, head: &str) -> ForecastRequest {
    ForecastRequest {
        head: without_units(head),
        base: Some(without_units(base)),
        base_name: Some("main".into()),
        context: None,
        profile: None,
        runs_a_day: None,
        replay: Vec::new(),
        codebase: None,
        workflows: Vec::new(),
    }
}

fn forecast(request: &ForecastRequest) -> Forecast {
    Forecast::new(request).unwrap_or_else(|error| panic!("{error}"))
}

fn commit(path: &str) -> Changes {
    Changes { paths: Some(vec![path.into()]), ..Changes::default() }
}

#[test]
fn a_month_is_runs_times_days_less_the_allowance() {
    let alone = ForecastRequest { base: None, base_name: None, runs_a_day: Some(100), ..change(BASE, BASE) };
    let forecast = forecast(&alone);
    assert_eq!(forecast.head.run.billed, Time::minutes(10));
    let costs = [forecast.head.run.cost, forecast.head.month.cost, forecast.head.to_pay];
    assert_eq!(costs, [0.06, 180.0, 168.0].map(Money::from_dollars));
    assert!(!forecast.may_increase());
}

#[test]
fn only_the_kinds_of_run_that_cost_more_are_increases() {
    let forecast = forecast(&change(BASE, &format!("{BASE}  slow: {{ run: x, at: main, estimate: 2m, alone: true }}")));
    assert_eq!(forecast.increases, ["A full run at `main` goes from $0.06 to $0.072."]);
    assert!(forecast.may_increase() && forecast.unknowns.is_empty());
}

#[test]
fn less_work_a_comment_and_a_rise_under_one_percent_are_no_increase() {
    let dearer = |price: &str| BASE.replace("setup: 0s", &format!("setup: 0s, price: {price}"));
    for head in [BASE.replace("8m", "4m"), format!("# Why.\n{BASE}"), dearer("0.00605")] {
        assert!(!forecast(&change(BASE, &head)).may_increase(), "{head}");
    }
    assert!(forecast(&change(BASE, &dearer("0.0061"))).may_increase());
}

#[test]
fn a_new_profile_is_compared_with_the_same_moment_without_one() {
    let with =
        |price: f64| format!("{BASE}profiles: {{ new: {{ runners: {{ ubuntu-latest: {{ price: {price} }} }} }} }}");
    let dearer = forecast(&change(BASE, &with(0.012))).increases;
    let rise = |moment| format!("A full run at `{moment}` with profile `new` goes from $0.06 to $0.108.");
    assert_eq!(dearer, ["merge", "main", "release"].map(rise));
    assert!(!forecast(&change(BASE, &with(0.003))).may_increase());
}

#[test]
fn a_base_that_is_broken_unplannable_or_absent_is_an_unknown() {
    for (request, unknown) in [
        (change(&format!("{BASE}tagret: 5m"), BASE), "The base cannot be planned: unknown key `tagret`"),
        (change(&format!("{BASE}max-cost: 0.01"), BASE), "The base cannot be planned: no plan fits `max-cost`"),
        (ForecastRequest { base: None, ..change(BASE, BASE) }, "The base has no config"),
    ] {
        let forecast = forecast(&request);
        assert!(forecast.may_increase() && forecast.base.is_none());
        assert_says!(forecast.unknowns.concat(), unknown);
    }
    assert_says!(Forecast::new(&change(BASE, &format!("{BASE}max-cost: 0.01"))).unwrap_err(), "no plan fits");
}

#[test]
fn a_moment_without_a_plan_is_not_shown_as_free() {
    let head = format!("{BASE}  slow: {{ run: x, at: main, estimate: 9m }}\nmax-cost: 0.07");
    assert_says!(forecast(&change(BASE, &head)).page().markdown(), "| A full run at `main` | no plan | \\$0.06 |  |");
}

#[test]
fn changes_that_no_plan_prices_are_unknowns() {
    let base =
        format!("{BASE}setups: {{ install: {{ run: a, estimate: 1s }} }}\nprofiles: {{ p: {{ reuse: true }} }}\n");
    for (old, new, unknown) in [
        ("run: x", "run: y", "The command of `api` changed"),
        ("run: x", "run: x, Working-Directory: api", "The command of `api` changed"),
        ("run: a", "run: a, env: { A: b }", "The command of `install` changed"),
        ("when: api/", "when: '**'", "What selects `api` changed"),
        ("run: x", "run: x, variants: [linux]", "The variants of `api` changed"),
        ("'*.md'", "README.md", "`changes` changed"),
        ("reuse: true", "reuse: false", "`profiles.p.reuse` changed"),
        ("setup: 0s", "setup: 0s, admission: { limit: 9 }", "`runners.ubuntu-latest.admission` changed"),
    ] {
        let unknowns = forecast(&change(&base, &base.replace(old, new))).unknowns;
        assert!(matches!(&unknowns[..], [only] if only.starts_with(unknown)), "{new}: {unknowns:?}");
    }
}

#[test]
fn a_workflow_is_an_unknown_unless_it_is_deleted_or_means_the_same() {
    let unknowns = |before: Option<&str>, after: Option<&str>| {
        let workflow =
            WorkflowChange { path: "ci.yml".into(), before: before.map(Into::into), after: after.map(Into::into) };
        forecast(&ForecastRequest { workflows: vec![workflow], ..change(BASE, BASE) }).unknowns.concat()
    };
    let old = Some("name: CI\non: push\n");
    assert_says!(unknowns(old, Some("name: CI\non: [push, issues]\n")), "The workflow `ci.yml` changed");
    assert_says!(unknowns(old, Some("on: [push\n")), "The workflow `ci.yml` changed");
    assert_says!(unknowns(None, old), "The workflow `ci.yml` is new");
    assert_eq!([unknowns(old, None), unknowns(old, Some("# Why.\non:   push\nname: 'CI'\n"))], ["", ""]);
}

#[test]
fn replayed_commits_give_the_average_run() {
    let replay = ["api/a.py", "a.md", "b.md", "c.md"].map(commit).into();
    let forecast = forecast(&ForecastRequest { replay, ..change(BASE, &BASE.replace("'*.md'", "a.md")) });
    // Every run pays two minutes for the plan and gate jobs. One of four ran the suite, and three of four will.
    assert_eq!(forecast.base.as_ref().unwrap().run.billed, Time::minutes(4));
    assert_eq!((forecast.replayed, forecast.head.run.billed), (4, Time::minutes(8)));
    assert_eq!(forecast.increases, ["The average run goes from $0.024 to $0.048."]);
}

#[test]
fn an_approver_is_another_person_whose_latest_verdict_approves_the_head() {
    let event = Event::new(pull_request("acme/shop", json!({ "user": { "login": "author" } }))).unwrap();
    let (head, older) = ("b".repeat(40), "a".repeat(40));
    let review = |login: &str, kind: &str, state: &str, commit: &str| json!({ "user": { "login": login, "type": kind }, "state": state, "commit_id": commit });
    let reviews: Vec<Review> = serde_json::from_value(json!([
        review("steady", "User", "APPROVED", &head),
        review("steady", "User", "COMMENTED", &head),
        review("convinced", "User", "CHANGES_REQUESTED", &older),
        review("convinced", "User", "APPROVED", &head),
        review("doubtful", "User", "APPROVED", &head),
        review("doubtful", "User", "CHANGES_REQUESTED", &head),
        review("dismissed", "User", "DISMISSED", &head),
        review("early", "User", "APPROVED", &older),
        review("author", "User", "APPROVED", &head),
        review("robot[bot]", "Bot", "APPROVED", &head),
        { "user": null, "state": "APPROVED", "commit_id": head },
    ]))
    .unwrap();
    assert_eq!(approvers(&event, &reviews), ["steady", "convinced"]);
}

#[test]
fn page() {
    let head = format!("{}  e2e: {{ run: x, when: web/, estimate: 5m }}", BASE.replace("run: x", "run: y"));
    let replay = ["api/a.py", "web/a.ts", "a.md"].map(commit).into();
    let forecast = forecast(&ForecastRequest { replay, ..change(BASE, &head) });
    insta::assert_snapshot!(forecast.page().terminal(Terminal::default()));
}
