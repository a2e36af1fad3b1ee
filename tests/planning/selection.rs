use crate::assert_says;
use crate::support::*;
use ci_planner::config::Moment;
use ci_planner::plan::{Found, Plan, Planner, Request, Selection};
use ci_planner::select::{Changes, Comparison, Coverage};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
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

pub fn changes(paths: &[&str]) -> Changes {
    Changes { paths: Some(paths.iter().map(|&path| path.to_owned()).collect()), ..Changes::default() }
}

pub fn own_pull_request(config: &str) -> Planner {
    planner_for(config, pull_request("acme/shop", json!({})))
}

/// Checks by name, and other suites by their units.
pub fn work(plan: &Plan) -> String {
    let groups = plan.jobs.iter().flat_map(|job| &job.groups);
    let mut names: Vec<String> = groups
        .flat_map(|group| if group.units.is_empty() { vec![group.suite.clone()] } else { group.units.clone() })
        .collect();
    names.sort();
    names.join(" ")
}

pub fn after(mut planner: Planner, changes: Changes, found: &[Found]) -> Plan {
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
        (&["./api/a.py"], "api lint"),
        (&["README.md"], ""),
        (&[], ""),
        (&["docs/a.md"], "manual"),
        (&["tests/b.ts"], EVERYTHING),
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
    assert_says!(stray.suite("api").unwrap().reason, "`stray.txt` changed, and no rule keeps it from this suite");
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

#[test]
fn a_project_in_a_subfolder_sees_its_workflow_change() {
    let config = "version: 1\nchanges: { nothing: '../**' }\nsuites: { unit: { run: x, when: src/ } }";
    assert_eq!(work(&after(own_pull_request(config), changes(&["../.github/workflows/ci.yml"]), &[])), "unit");
}

/// Whether `unit` runs for the path, beside a suite called `other`.
fn unit_runs(unit: &str, other: &str, path: &str) -> bool {
    let mut planner = own_pull_request(&format!("version: 1\nsuites:\n  unit: {{ {unit} }}\n  other: {{ {other} }}"));
    planner.select(changes(&[path]));
    planner.selected().any(|(_, work, _)| *work.name == "unit")
}

const BY_FILES: &str = "files: 'tests/**/test_*.py', run: 't {units}', when: src/";
const BY_LIST: &str = "list: ls, run: 't {units}', when: src/";
const AS_CHECK: &str = "run: pytest, when: [src/, setup.cfg]";

#[test]
fn a_linter_hides_no_path_from_the_tests() {
    for (linter, path) in [
        ("when: '**/*.py'", "conftest.py"),
        ("when: '**/*.py'", "tests/conftest.py"),
        ("when: '*.py'", "conftest.py"),
        ("when: '**'", "tools/a.py"),
        ("when: pyproject.toml", "pyproject.toml"),
        ("when: requirements/dev.txt", "requirements/dev.txt"),
        ("when: 'config/*.py'", "config/settings.py"),
        ("when: tests/", "tests/conftest.py"),
        ("when: [src/, tests/]", "tests/conftest.py"),
        ("when: '{src,config}/**/*.py'", "config/settings.py"),
        ("when: .github/", ".github/actions/install/action.yml"),
        ("when: tools/, at: commit", "tools/a.py"),
        ("files: 'lib/**/*.py'", "lib/a.py"),
    ] {
        let linter = format!("{linter}, run: '{}'", if linter.starts_with("files") { "x {units}" } else { "x" });
        for unit in [BY_FILES, BY_LIST, AS_CHECK] {
            assert!(unit_runs(unit, &linter, path), "{unit} beside {linter}, for {path}");
        }
    }
}

#[test]
fn a_test_runner_may_have_tests_anywhere_in_its_folder() {
    let other = "run: x, when: checks/";
    assert!(unit_runs("use: pytest, when: src/shop/", other, "checks/conftest.py"));
    assert!(!unit_runs("use: pytest, when: api/, working-directory: api", other, "checks/conftest.py"));
}

#[test]
fn no_suite_owns_a_folder_that_another_is_known_to_use() {
    for (unit, folder, path) in [
        (BY_FILES, "tests/", "tests/conftest.py"),
        (BY_FILES, "tests/helpers/", "tests/helpers/a.py"),
        ("files: '**/test_*.py', run: 't {units}', when: src/", "tests/", "tests/conftest.py"),
        ("list: 'pytest --co tests', run: 't {units}', when: src/", "tests/", "tests/conftest.py"),
        ("run: ./scripts/test.sh, when: src/", "scripts/", "scripts/common.sh"),
        ("run: x, when: app/src/, working-directory: app", "app/tests/", "app/tests/a.py"),
        ("run: x, when: packages/a/", "packages/", "packages/tsconfig.json"),
        ("run: x, when: 'src/**/*.py'", "src/", "src/schema.sql"),
    ] {
        assert!(unit_runs(unit, &format!("run: x, when: {folder}"), path), "{unit} beside {folder}");
    }
}

#[test]
fn no_suite_owns_a_folder_that_anothers_set_up_builds() {
    for (setup, runs) in [("run: make -C lib", true), ("run: make, working-directory: lib", true), ("run: make", false)]
    {
        let suites = "  unit: { run: x, when: app/, setups: build }\n  other: { run: x, when: lib/ }";
        let mut planner =
            own_pull_request(&format!("version: 1\nsetups: {{ build: {{ {setup} }} }}\nsuites:\n{suites}"));
        planner.select(changes(&["lib/Makefile"]));
        assert_eq!(planner.selected().any(|(_, work, _)| *work.name == "unit"), runs, "{setup}");
    }
}

#[test]
fn suites_in_separate_folders_spare_each_other() {
    for (unit, other) in [
        ("when: api/", "when: web/"),
        ("when: api", "when: /web"),
        ("when: ./api/", "when: 'web/**.ts'"),
        ("when: [api/, shared/]", "when: [web/, shared/]"),
        ("when: '{api,shared}/**'", "when: '{web,shared}/**'"),
        ("when: [api/, web/schema.json]", "when: web/"),
        ("when: '**/*.py'", "when: web/"),
        ("when: api/", "when: web/, at: main"),
        ("when: [api/, '!web/']", "when: [api/, web/]"),
    ] {
        let runs = |path| unit_runs(&format!("run: x, {unit}"), &format!("run: x, {other}"), path);
        assert_eq!([runs("api/x/a.py"), runs("web/x/a.ts"), runs("web2/a.ts")], [true, false, true], "{unit}, {other}");
    }
}

#[test]
fn an_advisory_suites_folder_spares_no_other() {
    assert!(unit_runs("run: x, when: api/", "run: x, when: web/, advisory: true", "web/a.ts"));
}

fn deletion(path: &str) -> Changes {
    Changes { deleted: vec![path.into()], ..changes(&[]) }
}

#[test]
fn an_edited_or_deleted_test_runs_all_that_may_import_it() {
    let config = "version: 1\nchanges: { nothing: tests/ }\nsuites: { web: { files: 'tests/*.ts', run: 't {units}', when: web/ } }";
    for change in [changes(&["tests/a.ts"]), deletion("tests/base.ts")] {
        assert_eq!(work(&after(own_pull_request(config), change, &web())), "tests/a.ts tests/b.ts");
    }
}

#[test]
fn a_suite_that_waits_runs_changed_tests_early_and_all_at_its_moment() {
    let config = "version: 1\nsuites: { web: { files: 'tests/*.ts', run: 't {units}', when: web/, at: main } }";
    let on_main = || planner_for(config, event("push", "refs/heads/main", json!({})));
    for (change, early) in [(changes(&["tests/a.ts"]), "tests/a.ts"), (deletion("tests/base.ts"), "")] {
        assert_eq!(work(&after(own_pull_request(config), change.clone(), &web())), early);
        assert_eq!(work(&after(on_main(), change, &web())), "tests/a.ts tests/b.ts");
    }
}

#[test]
fn a_runners_usual_names_do_not_bring_a_suite_that_waits() {
    let early = |keys: &str| {
        let config = format!("version: 1\nsuites: {{ web: {{ use: vitest, at: main, {keys} }} }}");
        let found = [named_units("web", &[("tests/a.test.ts", 1.0), ("tests/b.test.ts", 1.0)])];
        work(&after(own_pull_request(&config), changes(&["tests/a.test.ts"]), &found))
    };
    assert_eq!([early(""), early("files: 'tests/*.ts'")], ["", "tests/a.test.ts"]);
}

#[test]
fn a_manual_run_is_full_unless_it_names_a_moment() {
    let config =
        "version: 1\nsuites: { a: { run: x }, b: { run: x, at: [merge, main] }, hook: { run: x, at: commit } }";
    let run = |moment: Option<&str>| {
        let context = Some(event("workflow_dispatch", "refs/heads/topic", json!({})));
        let planner = Planner::new(Request { context, moment: moment.map(Into::into), ..request(config) }).unwrap();
        work(&after(planner, Changes::default(), &[]))
    };
    assert_eq!([run(None), run(Some("")), run(Some("release"))], ["a b", "a b", "a"]);
}

const FOLDERS: [&str; 6] = ["", "src/", "src/web/", "tests/", "web/", ".github/"];

/// A suite's keys, with the folders that its `when` watches at every depth.
fn any_suite() -> impl Strategy<Value = (String, Vec<&'static str>)> {
    let glob = (select(&FOLDERS[..]), select(&["**", "**/*.py", "*.py", "a.py"][..]), prop::bool::weighted(0.15));
    let files = prop::option::weighted(0.4, select(&FOLDERS[..]));
    let more = select(&["", ", at: main", ", at: commit", ", affected: npm"][..]);
    (prop::collection::vec(glob, 0..3), files, more).prop_map(|(globs, files, more)| {
        let when: Vec<_> =
            globs.iter().map(|(folder, rest, not)| format!("'{}{folder}{rest}'", &"!"[..(*not).into()])).collect();
        let when = if when.is_empty() { String::new() } else { format!(", when: [{}]", when.join(", ")) };
        let run = files.map_or("run: x".into(), |folder| format!("run: 'x {{units}}', files: '{folder}**/t_*.py'"));
        let watched = globs.iter().filter(|(folder, rest, not)| !not && rest.starts_with("**") && !folder.is_empty());
        (format!("{run}{when}{more}"), watched.map(|(folder, ..)| *folder).collect())
    })
}

/// For each suite, 0 if it is skipped, 1 if only changed tests run, and 2 if all of it runs.
fn amounts(suites: &[(String, Vec<&str>)], paths: &[String]) -> Vec<u8> {
    let lines: Vec<_> =
        suites.iter().enumerate().map(|(index, (keys, _))| format!("  s{index}: {{ {keys} }}")).collect();
    let mut planner = own_pull_request(&format!("version: 1\nsuites:\n{}", lines.join("\n")));
    planner.select(Changes { paths: Some(paths.to_vec()), ..Changes::default() });
    let amount = |coverage: &Coverage| 1 + u8::from(matches!(coverage, Coverage::All));
    planner.selection.choices.iter().map(|choice| choice.coverage.as_ref().map_or(0, amount)).collect()
}

fn any_paths() -> impl Strategy<Value = Vec<String>> {
    let all = FOLDERS.iter().flat_map(|folder| ["a.py", "t_a.py", "deep/a.txt"].map(|name| format!("{folder}{name}")));
    subsequence(all.collect::<Vec<_>>(), 1..3)
}

proptest! {
    #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_new_suite_takes_only_a_separate_folder_from_the_others(
        suites in prop::collection::vec(any_suite(), 2..5),
        paths in any_paths(),
    ) {
        let ((_, added), existing) = suites.split_last().unwrap();
        let (before, after) = (amounts(existing, &paths), amounts(&suites, &paths));
        for ((keys, watched), (before, after)) in existing.iter().zip(before.into_iter().zip(after)) {
            let tests = keys.split("files: '").nth(1).and_then(|rest| rest.split("**").next());
            let is_separate = |folder: &str| {
                let overlaps = |own: &str| !own.starts_with('.') && (own.starts_with(folder) || folder.starts_with(own));
                !folder.starts_with('.') && !watched.iter().copied().chain(tests).any(overlaps)
            };
            let is_taken = |path: &String| added.iter().any(|folder| path.starts_with(folder) && is_separate(folder));
            prop_assert!(after >= before || keys.contains("when") && paths.iter().any(is_taken), "{keys}");
        }
    }

    #[test]
    fn a_further_changed_path_never_runs_less(
        suites in prop::collection::vec(any_suite(), 1..5),
        paths in any_paths(),
        more in any_paths(),
    ) {
        let (before, after) = (amounts(&suites, &paths), amounts(&suites, &[paths, more].concat()));
        prop_assert!(before.iter().zip(&after).all(|(before, after)| after >= before));
    }
}
