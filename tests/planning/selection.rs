use crate::assert_says;
use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::config::Moment;
use ci_planner::plan::{Found, Plan, Planner, Printed, Selection};
use ci_planner::select::{Changes, Comparison};
use serde_json::json;

const CONFIG: &str = "version: 1
changes: { everything: lock, nothing: ['**/*.md', .github/] }
suites:
  lint: { run: x }
  api: { run: x, when: [api/, '!api/samples/'] }
  web: { files: 'tests/*.ts', run: 't {units}', when: web/ }
  manual: { run: x, when: 'docs/*.md' }
  slow: { run: x, at: [main], when: db/ }
  hook: { run: x, at: commit, when: api/ }
";

fn changes(paths: &[&str]) -> Changes {
    Changes { paths: Some(paths.iter().map(|&path| path.to_owned()).collect()), ..Changes::default() }
}

fn own_pull_request(config: &str) -> Planner {
    planner_for(config, pull_request("acme/shop", json!({})))
}

/// Checks by name, and other suites by their units.
fn work(plan: &Plan) -> String {
    let groups = plan.jobs.iter().flat_map(|job| &job.groups);
    let mut names: Vec<String> = groups
        .flat_map(|group| if group.units.is_empty() { vec![group.suite.clone()] } else { group.units.clone() })
        .collect();
    names.sort();
    names.join(" ")
}

fn after(mut planner: Planner, changes: Changes, found: &[Found]) -> Plan {
    planner.select(changes);
    planner.plan(&inputs(found)).unwrap_or_else(|error| panic!("{error}")).plan
}

fn web() -> [Found; 1] {
    [named_units("web", &[("tests/a.ts", 1.0), ("tests/b.ts", 1.0)])]
}

const EVERYTHING: &str = "api lint manual tests/a.ts tests/b.ts";

#[test]
fn changed_paths_select_suites() {
    for (paths, expected) in [
        (&["api/a.py"][..], "api lint"),
        (&["api/samples/a.py"], "lint"),
        (&["README.md"], ""),
        (&[], ""),
        (&["docs/a.md"], "manual"),
        (&["tests/b.ts"], "lint tests/b.ts"),
        (&["web/a.ts", "db/a.sql"], "lint slow tests/a.ts tests/b.ts"),
        (&["lock"], EVERYTHING),
        (&["api/a.py", "stray.txt"], EVERYTHING),
        (&[CONFIG_PATH], EVERYTHING),
        (&[".github/workflows/ci.yml"], EVERYTHING),
        (&[".github/workflows/other.yml"], ""),
    ] {
        assert_eq!(work(&after(own_pull_request(CONFIG), changes(paths), &web())), expected, "{paths:?}");
    }
}

#[test]
fn every_suite_has_its_reason() {
    let plan = after(own_pull_request(CONFIG), changes(&["api/a.py"]), &[]);
    assert_says!(plan.suite("api").unwrap().reason, "`api/a.py` changed");
    let reasons: Vec<_> = plan.skipped.iter().map(|skipped| format!("{}: {}", skipped.suite, skipped.reason)).collect();
    assert_says!(reasons.join("\n"), "web: no changed path matches its `when`", "slow: it runs at `main`");
    let stray = after(own_pull_request(CONFIG), changes(&["stray.txt"]), &web());
    assert_says!(stray.suite("api").unwrap().reason, "`stray.txt` changed, and no rule accounts for it");
}

#[test]
fn only_selected_suites_are_searched() {
    let mut planner = own_pull_request(CONFIG);
    assert_eq!(planner.searches().len(), 1);
    planner.select(changes(&["api/a.py"]));
    assert!(planner.searches().is_empty());
}

#[test]
fn doubt_and_the_label_bring_slow_suites_too() {
    let all = "api lint manual slow tests/a.ts tests/b.ts";
    let doubt = Changes { doubt: Some("the base is gone".into()), ..changes(&["README.md"]) };
    assert_eq!(work(&after(own_pull_request(CONFIG), doubt, &web())), all);
    let labelled = planner_for(CONFIG, pull_request("acme/shop", json!({ "labels": [{ "name": "CI:Full" }] })));
    assert_eq!(work(&after(labelled, changes(&["README.md"]), &web())), all);
    assert_eq!(work(&plan(CONFIG, &web())), EVERYTHING);
}

#[test]
fn each_event_has_its_moment_base_and_fail_fast() {
    let (id, zeros) = ("a".repeat(40), "0".repeat(40));
    let queued = || Some(Comparison::MergeGroup { base: id.clone(), branch: "main".into() });
    let last_green = |branch: &str| {
        Some(Comparison::LastGreen {
            branch: branch.into(),
            workflow: "ci.yml".into(),
            default_branch: Some("main".into()),
        })
    };
    let test_merge = Comparison::PullRequest { head: "b".repeat(40), branch: "main".into() };
    for (context, moment, comparison, fail_fast) in [
        (pull_request("acme/shop", json!({})), Moment::Merge, Some(test_merge), true),
        (
            event("merge_group", "refs/heads/queue", json!({ "merge_group": { "base_sha": id } })),
            Moment::Merge,
            queued(),
            true,
        ),
        (event("push", "refs/heads/topic", json!({ "before": id })), Moment::Merge, last_green("topic"), false),
        (
            event("push", "refs/heads/topic", json!({ "before": id, "forced": true })),
            Moment::Merge,
            last_green("topic"),
            false,
        ),
        (event("push", "refs/heads/topic", json!({ "before": zeros })), Moment::Merge, last_green("topic"), false),
        (event("push", "refs/heads/main", json!({ "before": id })), Moment::Main, last_green("main"), false),
        (event("push", "refs/tags/v1", json!({ "before": id })), Moment::Release, None, false),
        (event("schedule", "refs/heads/main", json!({})), Moment::Main, None, false),
        (event("workflow_dispatch", "refs/heads/main", json!({})), Moment::Release, None, false),
    ] {
        let planner = planner_for(CONFIG, context);
        let found =
            Some(Selection::comparison(&planner.situation)).filter(|found| !matches!(found, Comparison::None { .. }));
        assert_eq!((planner.situation.moment, found, planner.situation.fail_fast()), (moment, comparison, fail_fast));
    }
}

fn affected(ecosystem: &str, manifests: &[(&str, &str)], units: &[&str], path: &str) -> String {
    let config = format!(
        "version: 1\nsuites:\n  s: {{ {LISTED}, affected: {ecosystem} }}\n  build: {{ run: x, affected: {ecosystem}, working-directory: p/app }}"
    );
    let manifests = manifests.iter().map(|&(path, text)| Source::new(path, text)).collect();
    let found = named_units("s", &units.iter().map(|&unit| (unit, 1.0)).collect::<Vec<_>>());
    work(&after(own_pull_request(&config), Changes { manifests, ..changes(&[path]) }, &[found]))
}

#[test]
fn node_workspaces_select_projects_and_their_dependents() {
    let projects = [
        ("p/lib/package.json", r#"{ "name": "@x/lib" }"#),
        ("p/ui/package.json", r#"{ "name": "ui", "dependencies": { "base": "workspace:@x/lib@*" } }"#),
        ("p/app/package.json", r#"{ "name": "app", "devDependencies": { "ui": "^1" } }"#),
        ("p/tool/package.json", r#"{ "name": "tool" }"#),
        ("p/tool/fixture/package.json", "{ broken"),
    ];
    let units = ["p/lib/a.ts", "p/app/a.ts", "tool", "top.ts"];
    for root in [("package.json", r#"{ "workspaces": ["p/*"] }"#), ("pnpm-workspace.yaml", "packages: ['p/*']")] {
        let run = |path| {
            affected(
                if root.0.ends_with("json") { "npm" } else { "pnpm" },
                &[&projects[..], &[root]].concat(),
                &units,
                path,
            )
        };
        assert_eq!(run("p/lib/x.ts"), "build p/app/a.ts p/lib/a.ts top.ts");
        assert_eq!(run("p/ui/x.ts"), "build p/app/a.ts top.ts");
        assert_eq!(run("p/tool/fixture/x"), "tool top.ts");
        assert_eq!(run("tsconfig.json"), "build p/app/a.ts p/lib/a.ts tool top.ts");
    }
    let broken =
        [("package.json", r#"{ "workspaces": ["p/*"] }"#), ("p/ui/package.json", "{"), projects[0], projects[3]];
    assert_eq!(affected("npm", &broken, &units, "p/lib/x.ts"), "build p/app/a.ts p/lib/a.ts tool top.ts");
}

#[test]
fn cargo_workspaces_select_crates_and_their_dependents() {
    let manifests = [
        (
            "Cargo.toml",
            "[workspace]\nmembers = ['p/*']\n[workspace.dependencies]\nbase = { package = 'core', path = 'p/core' }",
        ),
        ("p/core/Cargo.toml", "[package]\nname = 'core'"),
        ("p/net/Cargo.toml", "[package]\nname = 'net'\n[dependencies]\nbase.workspace = true"),
        ("p/app/Cargo.toml", "[package]\nname = 'app'\n[target.'cfg(unix)'.dev-dependencies]\nn = { path = '../net' }"),
    ];
    let run = |path| affected("cargo", &manifests, &["core", "net::it a", "app"], path);
    assert_eq!(run("p/core/src/lib.rs"), "app build core net::it a");
    assert_eq!(run("p/net/src/lib.rs"), "app build net::it a");
    assert_eq!(run("Cargo.lock"), "app build core net::it a");
}

#[test]
fn a_command_names_the_related_tests_and_any_doubt_runs_all() {
    let config = "version: 1\nsuites:\n  s: { files: 't/*', run: 't {units}', when: 'w/**', related: 'r {units}', working-directory: w }";
    let run = |changes: Changes, code: i32, stdout: &str| {
        let found = named_units("s", &[("t/a", 1.0), ("t/b", 1.0), ("t/c", 1.0)]);
        work(&after(
            own_pull_request(config),
            changes,
            &[Found { related: Some(Printed { code, stdout: stdout.into() }), ..found }],
        ))
    };
    assert_eq!(run(changes(&["w/x", "w/t/c"]), 0, "/home/ci/w/t/a\n"), "t/a t/c");
    assert_eq!(run(changes(&["w/x"]), 0, ""), "");
    assert_eq!(run(changes(&["w/x"]), 1, "t/a"), "t/a t/b t/c");
    assert_eq!(run(changes(&["w/x"]), 0, "Usage: r"), "t/a t/b t/c");
    assert_eq!(run(Changes { deleted: vec!["w/x".into()], ..changes(&[]) }, 0, ""), "t/a t/b t/c");
    let mut planner = own_pull_request(config);
    planner.select(changes(&["w/x", "w/--y"]));
    assert_eq!(planner.searches()[0].related.as_ref().unwrap().1, ["./--y", "x"]);
}

#[test]
fn a_linters_broad_glob_hides_no_test() {
    let run = |lint: &str, path: &str| {
        let config = format!(
            "version: 1\nsuites:\n  lint: {{ {lint} }}\n  listed: {{ {LISTED}, when: src/ }}\n  \
             found: {{ files: 'tests/test_*.py', run: 't {{units}}', when: src/ }}"
        );
        let units =
            |suite, names: &[&str]| named_units(suite, &names.iter().map(|&name| (name, 1.0)).collect::<Vec<_>>());
        let found = [
            units("lint", &["L"]),
            units("listed", &["it/test_a.py::x", "it/test_b.py::x"]),
            units("found", &["tests/test_c.py"]),
        ];
        work(&after(own_pull_request(&config), changes(&[path]), &found))
    };
    let by_kind = "run: x, when: '**/*.py'";
    assert_eq!(run(by_kind, "tools/a.py"), "lint");
    assert_eq!(run(by_kind, "it/test_a.py"), "it/test_a.py::x lint");
    assert_eq!(run(by_kind, "tests/helpers.py"), "lint tests/test_c.py");
    assert_eq!(
        run("files: '**/*.py', run: 't {units}'", "tools/a.py"),
        "L it/test_a.py::x it/test_b.py::x tests/test_c.py"
    );
    assert_eq!(run("run: x, when: '**/*'", "lock"), "it/test_a.py::x it/test_b.py::x lint tests/test_c.py");
}

#[test]
fn a_folder_may_be_named_in_several_ways() {
    for when in ["src", "/src/**", "./src/", "src/**.ts"] {
        let config = format!(
            "version: 1\nsuites: {{ lint: {{ run: x, when: '**/*.ts' }}, unit: {{ run: x, when: '{when}' }} }}"
        );
        let run = |path| work(&after(own_pull_request(&config), changes(&[path]), &[]));
        assert_eq!([run("src/x/a.ts"), run("src2/a.ts")], ["lint unit", "lint"], "{when}");
    }
}

#[test]
fn a_project_in_a_subfolder_sees_its_workflow_change() {
    let config = "version: 1\nchanges: { nothing: '../**' }\nsuites: { unit: { run: x, when: src/ } }";
    assert_eq!(work(&after(own_pull_request(config), changes(&["../.github/workflows/ci.yml"]), &[])), "unit");
}
