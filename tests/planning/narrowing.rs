//! `affected` and `related`: a test is left out only if it is known to be out of reach.

use crate::assert_says;
use crate::selection::{after, changes, own_pull_request, work};
use crate::support::*;
use ci_planner::plan::{Found, Plan, Planner, Printed, Selection};
use ci_planner::select::{Changes, Codebase, Contents};
use std::collections::BTreeMap;
use std::rc::Rc;

type Files<'a> = &'a [(&'a str, &'a str)];

/// Reads as the commands do. A later file replaces an earlier one, `-> target` is a link, and `?` cannot be read.
fn codebase(planner: &Planner, files: Files) -> Option<Rc<Codebase>> {
    let files: BTreeMap<&str, &str> = files.iter().copied().collect();
    let links = files.iter().filter_map(|(&path, text)| Some((path.to_owned(), text.strip_prefix("-> ")?.to_owned())));
    let mut contents = Contents::new(files.keys().map(|&path| path.to_owned()).collect(), links.collect());
    loop {
        let wanted = Selection::files_to_read(&planner.situation, &contents);
        if wanted.is_empty() {
            return Some(Codebase::new(contents));
        }
        wanted.iter().for_each(|path| contents.add(path, Some(files[path.as_str()]).filter(|&text| text != "?")));
    }
}

fn found(units: &[&str]) -> Found {
    named_units("s", &units.iter().map(|&unit| (unit, 1.0)).collect::<Vec<_>>())
}

fn plan_of(suites: &str, files: Files, units: &[&str], change: Changes) -> Plan {
    let planner = own_pull_request(&format!("version: 1\nchanges: {{ nothing: '**/*.md' }}\nsuites:\n{suites}"));
    let codebase = codebase(&planner, files);
    after(planner, Changes { codebase, ..change }, &[found(units)])
}

fn affected(ecosystem: &str, files: Files, units: &[&str], path: &str) -> String {
    let suites = format!(
        "  s: {{ {LISTED}, affected: {ecosystem} }}\n  build: {{ run: x, affected: {ecosystem}, working-directory: p/app }}"
    );
    work(&plan_of(&suites, files, units, changes(&[path])))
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
    for (ecosystem, root) in [
        ("npm", ("package.json", r#"{ "workspaces": ["p/*"] }"#)),
        ("pnpm", ("pnpm-workspace.yaml", "packages: ['p/*']")),
    ] {
        let run = |path| affected(ecosystem, &[&projects[..], &[root]].concat(), &units, path);
        assert_eq!(run("p/lib/x.ts"), "build p/app/a.ts p/lib/a.ts top.ts");
        assert_eq!(run("p/ui/x.ts"), "build p/app/a.ts top.ts");
        assert_eq!(run("p/tool/fixture/x"), "tool top.ts");
        assert_eq!(run("tsconfig.json"), "build p/app/a.ts p/lib/a.ts tool top.ts");
    }
}

/// Three packages, of which none uses another.
const PACKAGES: Files = &[
    ("package.json", r#"{ "name": "top" }"#),
    ("pnpm-workspace.yaml", "packages: [p/*]"),
    ("p/lib/package.json", r#"{ "name": "@x/lib" }"#),
    ("p/lib/index.ts", ""),
    ("p/app/package.json", r#"{ "name": "app", "dependencies": { "ms": "^2" } }"#),
    ("p/app/src/a.ts", "import ms from 'ms'; import fs from 'fs'; import './b'"),
    ("p/other/package.json", r#"{ "name": "other" }"#),
];
const ONLY_LIB: &str = "@x/lib";
const LIB_AND_APP: &str = "@x/lib app";
const ALL: &str = "@x/lib app other";

fn node_plan(run: &str, more: Files, change: Changes) -> Plan {
    let suite = format!("  s: {{ list: ls, run: '{run} {{units}}', affected: pnpm }}");
    plan_of(&suite, &[PACKAGES, more].concat(), &["@x/lib", "app", "other"], change)
}

#[track_caller]
fn assert_lib_reaches(cases: &[(Files, &str)]) {
    for (more, expected) in cases {
        assert_eq!(work(&node_plan("npm test", more, changes(&["p/lib/index.ts"]))), *expected, "{more:?}");
    }
}

#[test]
fn a_packages_program_reaches_those_that_may_start_it() {
    let offer = ("p/lib/package.json", r#"{ "name": "@x/lib", "bin": { "make-it": "index.ts" } }"#);
    let starter = ("p/app/a.test.ts", "import { execSync } from 'node:child_process'; execSync('npx make-it')");
    assert_lib_reaches(&[
        (&[offer], ONLY_LIB),
        (&[starter], ONLY_LIB),
        (&[offer, starter], LIB_AND_APP),
        (&[offer, ("p/app/package.json", r#"{ "name": "app", "scripts": { "test": "make-it && t" } }"#)], LIB_AND_APP),
    ]);
}

#[test]
fn overrides_and_catalogs_are_followed() {
    let overridden = ("pnpm-workspace.yaml", "packages: [p/*]\noverrides: { ms: 'link:./p/lib' }");
    let lock = "importers:\n  p/app:\n      ms: link:../lib\nsnapshots:\n  debug@4.0.0: {}\n";
    let through_plugin = format!(
        "{lock}  '@y/plugin@1.0.0(a@2.0.0)':\n    dependencies:\n      log: 1.0.0\n  log@1.0.0:\n    dependencies:\n      ms: link:p/lib\n"
    );
    let npm_lock = r#"{ "packages": { "node_modules/@x/lib": { "link": true, "resolved": "p/lib" },
        "node_modules/@y/plugin": { "peerDependencies": { "@x/lib": "*" } } } }"#;
    let uses_plugin = ("p/other/package.json", r#"{ "name": "other", "dependencies": { "@y/plugin": "1" } }"#);
    assert_lib_reaches(&[
        (&[], ONLY_LIB),
        (&[overridden], ALL),
        (&[overridden, ("pnpm-lock.yaml", lock)], LIB_AND_APP),
        (&[overridden, ("pnpm-lock.yaml", &through_plugin)], LIB_AND_APP),
        (&[overridden, ("pnpm-lock.yaml", &through_plugin), uses_plugin], ALL),
        (&[("package.json", r#"{ "overrides": { "a": { "ms": "file:p/lib" } } }"#)], ALL),
        (
            &[("package.json", r#"{ "resolutions": { "**/ms": "portal:./p/lib" } }"#), ("pnpm-lock.yaml", lock)],
            LIB_AND_APP,
        ),
        (
            &[
                ("package.json", r#"{ "pnpm": { "overrides": { "app>ms@>1": "workspace:@x/lib@*" } } }"#),
                ("pnpm-lock.yaml", lock),
            ],
            LIB_AND_APP,
        ),
        (&[("pnpm-workspace.yaml", "packages: [p/*]\ncatalogs: { a: { ms: 'npm:@x/lib@1' } }")], LIB_AND_APP),
        (&[("package-lock.json", npm_lock), uses_plugin], "@x/lib other"),
        (&[("package.json", r#"{ "devDependencies": { "@x/lib": "*" } }"#)], ALL),
    ]);
}

#[test]
fn tsconfig_paths_and_references_are_followed() {
    let root = r##"{ // Shared.
        "compilerOptions": { "paths": { "#core": ["./p/lib/index.ts"], "~/*": ["p/*"], }, },
        "include": ["p/*"], "references": [{ "path": "./p/lib" }] }"##;
    let (root, extends) = (("tsconfig.json", root), ("p/app/tsconfig.json", r#"{ "extends": "../../tsconfig.json" }"#));
    let own = r#"{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }"#;
    assert_lib_reaches(&[
        (&[root, extends], ONLY_LIB),
        (&[root, extends, ("p/app/a.ts", "import '#core'")], LIB_AND_APP),
        (&[root, extends, ("p/app/a.ts", "import '~/lib/index'")], LIB_AND_APP),
        (&[("p/app/tsconfig.json", r#"{ "references": [{ "path": "../lib" }] }"#)], LIB_AND_APP),
        (
            &[("p/app/tsconfig.json", r#"{ "compilerOptions": { "baseUrl": ".." } }"#), ("p/app/a.ts", "import 'lib'")],
            LIB_AND_APP,
        ),
        (&[("p/app/tsconfig.json", own), ("p/lib/tsconfig.json", own), ("p/app/a.ts", "import '@/index'")], ONLY_LIB),
        (&[("tsconfig.json", "{ broken")], ALL),
    ]);
}

#[test]
fn a_runners_aliases_and_set_up_files_are_followed() {
    let config = |text| ("vitest.config.ts", text);
    let computed =
        config("export default { resolve: { alias: folders.map((name) => [`$${name}`, `./p/${name}/src`]) } }");
    assert_lib_reaches(&[
        (&[config("export default { alias: { ms: resolve(here, 'p', 'lib') } }")], ALL),
        (&[config("export default { alias: { '@x/lib': './p/lib/index.ts' } }")], ONLY_LIB),
        (&[computed], ONLY_LIB),
        (&[computed, ("p/app/a.ts", "import '$lib'")], LIB_AND_APP),
        (&[("p/app/vite.config.ts", "export default { alias: { ms: '../lib' } }")], LIB_AND_APP),
        (&[config("export default { include: ['p/lib/index.ts'], projects: ['p/*'] }")], ONLY_LIB),
        (&[config("export default { include: ['a'], setupFiles: ['p/lib/index.ts'] }")], ALL),
        (&[config("export default { setupFiles: 'test/setup' }"), ("test/setup.ts", "import '@x/lib'")], ALL),
        (&[("package.json", r#"{ "jest": { "moduleNameMapper": { "^ms$": "<rootDir>/p/lib/$1" } } }"#)], ALL),
        (&[("package.json", r#"{ "jest": { "preset": "@x/lib" } }"#)], ALL),
        (&[("package.json", r#"{ "scripts": { "test": "node --import ./p/lib/index.ts --test" } }"#)], ALL),
        (&[("package.json", r#"{ "scripts": { "start": "node p/lib/index.ts" } }"#)], ONLY_LIB),
        (&[config("export default {\n root: 'a',\n ...load('p/lib/index.ts'),\n}")], ALL),
        (&[("rollup.config.js", "export default { input: 'p/lib/index.ts' }")], ONLY_LIB),
    ]);
}

#[test]
fn what_sources_mention_is_followed() {
    let source = |text| ("p/app/src/b.ts", text);
    assert_lib_reaches(&[
        (&[source("import '@x/lib/deep'")], LIB_AND_APP),
        (&[source("const name = '@x/lib'; require(name)")], LIB_AND_APP),
        (&[source("await import(`@x/${name}`)")], LIB_AND_APP),
        (&[source("export * from '../../lib/index.js'")], LIB_AND_APP),
        (&[source("read(join(__dirname, '..', '..', 'lib', 'data.json'))")], LIB_AND_APP),
        (&[source("read(join(packages, 'lib', 'deleted.json'))")], LIB_AND_APP),
        (&[source("spawn('node p/lib/dist/cli.js')")], LIB_AND_APP),
        (&[source("import.meta.glob('../../*/index.ts')")], LIB_AND_APP),
        (&[source("import '../../../shared/a'"), ("shared/a.ts", "import '../p/lib'")], LIB_AND_APP),
        (&[source("import 'top'"), ("index.ts", "import './p/lib'")], LIB_AND_APP),
        (&[("p/app/a.scss", "@use '../lib/theme';")], LIB_AND_APP),
        (&[("p/app/package.json", r#"{ "name": "app", "scripts": { "test": "node ../lib/cli.js" } }"#)], LIB_AND_APP),
        (&[source("// Copied from ../../lib/index.ts\nimport '../lib'; import 'hoisted'")], ONLY_LIB),
        (&[("p/app/package.json", r#"{ "name": "app", "keywords": ["@x/lib"] }"#)], ONLY_LIB),
        (&[source("?")], ALL),
    ]);
}

#[test]
fn what_only_a_test_uses_does_not_reach_dependents() {
    let test = ("p/app/a.test.ts", "import '@x/lib'");
    assert_lib_reaches(&[
        (&[test, ("p/other/a.ts", "import 'app'")], LIB_AND_APP),
        (&[test, ("p/other/a.ts", "import '../app/a.test'")], ALL),
        (&[test, ("p/other/a.ts", "import 'app'"), ("p/app/index.ts", "export * from './a.test'")], ALL),
    ]);
}

#[test]
fn symbolic_links_are_followed() {
    assert_lib_reaches(&[
        (&[("p/app/src/vendor", "-> ../../lib")], LIB_AND_APP),
        (&[("p/app/b.ts", "-> ../../shared.ts"), ("shared.ts", "import '@x/lib'")], LIB_AND_APP),
        (&[("vendor", "-> p/lib"), ("p/app/b.ts", "import '../../vendor/index'")], LIB_AND_APP),
        (&[("p/other/package.json", "-> ../app/package.json")], ALL),
    ]);
}

#[test]
fn a_renamed_added_or_deleted_package_runs_all() {
    let gone = Changes { deleted: vec!["p/old/package.json".into()], ..changes(&[]) };
    for change in [changes(&["p/lib/package.json"]), changes(&["p/lib/inner/package.json"]), gone] {
        assert_eq!(work(&node_plan("t", &[], change)), ALL);
    }
    assert_lib_reaches(&[
        (&[("p/app/package.json", r#"{ "name": "app", "dependencies": { "old": "workspace:*" } }"#)], LIB_AND_APP),
        (&[("p/other/package.json", "{")], ALL),
    ]);
}

#[test]
fn past_a_bound_or_without_the_files_all_runs() {
    let paths: Vec<String> = (0..20_000).map(|index| format!("p/other/{index}.js")).collect();
    let many: Vec<(&str, &str)> = paths.iter().map(|path| (path.as_str(), "")).collect();
    let plan = node_plan("t", &many, changes(&["p/lib/index.ts"]));
    assert_eq!(work(&plan), ALL);
    assert_says!(plan.suite("s").unwrap().reason, "over 20,000 files");
    for keys in ["affected: pnpm", "when: p/, related: 'r {units}'"] {
        let planner = own_pull_request(&format!("version: 1\nsuites: {{ s: {{ {LISTED}, {keys} }} }}"));
        assert_eq!(
            work(&after(planner, changes(&["p/lib/index.ts"]), &[found(&["p/app/a", "p/lib/a"])])),
            "p/app/a p/lib/a"
        );
    }
}

#[test]
fn a_workspace_spares_no_other_suite() {
    let suites = format!("  s: {{ {LISTED}, affected: pnpm }}\n  e2e: {{ run: x, when: e2e/ }}");
    assert_eq!(work(&plan_of(&suites, PACKAGES, &["app", "other"], changes(&["p/app/a.ts"]))), "app e2e");
}

#[test]
fn another_suites_folder_hides_no_project_from_the_graph() {
    let suites = format!(
        "  s: {{ {LISTED}, affected: pnpm, when: p/app/ }}\n  rest: {{ run: x, when: [p/lib/, p/other/, api/] }}"
    );
    let files = [PACKAGES, &[("p/app/a.ts", "import '@x/lib'")]].concat();
    let run = |path| work(&plan_of(&suites, &files, &["app"], changes(&[path])));
    assert_eq!([run("p/lib/a.ts"), run("p/other/a.ts"), run("api/a.py")], ["app rest", "rest", "rest"]);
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
fn what_a_crate_takes_from_outside_its_folder_is_followed() {
    let crates = [
        ("Cargo.toml", "[workspace]\nmembers = ['p/*']"),
        ("p/lib/Cargo.toml", "[package]\nname = 'lib'"),
        ("p/lib/src/a.rs", ""),
        ("p/app/Cargo.toml", "[package]\nname = 'app'"),
        ("p/other/Cargo.toml", "[package]\nname = 'other'"),
    ];
    let source = |text| ("p/app/src/main.rs", text);
    let (both, all) = ("app build lib", "app build lib other");
    let patched = ("Cargo.toml", "[workspace]\nmembers = ['p/*']\n[patch.crates-io]\nlib = { path = 'p/lib' }");
    let lock =
        "[[package]]\nname = 'lib'\n[[package]]\nname = 'plugin'\nsource = 'registry'\ndependencies = ['lib 1.0.0']";
    let tested_with_lib = ("p/app/Cargo.toml", "[package]\nname = 'app'\n[dev-dependencies]\nlib.path = '../lib'");
    let cases: &[(Files, &str)] = &[
        (
            &[
                patched,
                ("Cargo.lock", lock),
                ("p/app/Cargo.toml", "[package]\nname = 'app'\n[dependencies]\nplugin = '1'"),
            ],
            both,
        ),
        (
            &[
                tested_with_lib,
                ("p/other/Cargo.toml", "[package]\nname = 'other'\n[dependencies]\napp.path = '../app'"),
            ],
            both,
        ),
        (&[source("include_str!(\"../lib/a.txt\"); // fine")], both),
        (&[source("include_str!(\"data/a.txt\");")], "lib"),
        (&[source("#[path = \"../../lib/src/a.rs\"] mod a;")], both),
        (&[source("mod x { #[path = \"../../../lib/src/a.rs\"] mod a; }")], both),
        (&[source("include!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../lib/src/a.rs\"));")], both),
        (&[source("#![doc = include_str!(r#\"../../lib/notes.txt\"#)]")], both),
        (&[source("here.parent().unwrap().join(\"lib\")")], both),
        (&[source("include!(\"../../../a.rs\");"), ("a.rs", "include!(\"p/lib/src/a.rs\");")], both),
        (&[("p/app/Cargo.toml", "[package]\nname = 'app'\n[[test]]\npath = '../lib/src/a.rs'")], both),
        (&[("p/app/src/a.rs", "-> ../../lib/src/a.rs")], both),
        (&[patched], all),
        (&[(".cargo/config.toml", "[patch.crates-io]\nlib = { path = 'p/lib' }")], all),
    ];
    for (more, expected) in cases {
        let files = [&crates[..], more].concat();
        assert_eq!(affected("cargo", &files, &["lib", "app", "other"], "p/lib/src/a.rs"), *expected, "{more:?}");
    }
}

const RELATED: &str = "version: 1
suites:
  s: { files: 't/*', run: 'npm test {units}', when: 'w/**/*.js', related: 'r {units}', working-directory: w }";
const EVERY_TEST: &str = "t/a t/b t/c";

/// The units that run, and the operands of each start. `answer` stands for the command.
fn related(files: Files, change: Changes, answer: impl Fn(&str) -> (i32, &'static str)) -> (String, Vec<String>) {
    let mut planner = own_pull_request(RELATED);
    planner.select(Changes { codebase: codebase(&planner, files), ..change });
    let starts = planner.searches().remove(0).related.map(|(_, starts)| starts).unwrap_or_default();
    let starts: Vec<String> = starts.iter().map(|paths| paths.join(" ")).collect();
    let answers =
        starts.iter().map(|paths| answer(paths)).map(|(code, stdout)| Printed { code, stdout: stdout.into() });
    let found = Found { related_answers: answers.collect(), ..found(&["t/a", "t/b", "t/c"]) };
    (work(&planner.plan(&inputs(&[found])).unwrap().plan), starts)
}

#[test]
fn each_changed_path_must_relate_to_a_test() {
    let run = |paths: &[&str]| {
        related(&[], changes(paths), |paths| match paths {
            "a.js" | "./--a.js" => (0, "/home/ci/w/t/a\n"),
            "t/c" | "t/a t/c" => (0, "t/b\nt/c"),
            "fails.js" => (1, "t/a"),
            "odd.js" => (0, "Usage: r"),
            _ => (0, ""),
        })
    };
    assert_eq!(run(&["w/a.js", "w/--a.js"]), ("t/a".into(), vec!["./--a.js".into(), "a.js".into()]));
    assert_eq!(run(&["w/t/c"]).0, "t/b t/c");
    assert_eq!(run(&["w/t/a", "w/t/c", "w/a.js"]).1, ["a.js", "t/a t/c"]);
    for path in ["w/unknown.js", "w/fails.js", "w/odd.js", "w/data.json"] {
        assert_eq!([run(&[path]).0, run(&["w/a.js", path]).0], [EVERY_TEST; 2], "{path}");
    }
}

#[test]
fn a_deletion_or_too_many_paths_run_all_without_asking() {
    let many = Changes { paths: Some((0..11).map(|index| format!("w/{index}.js")).collect()), ..Changes::default() };
    let deletion = |path: &str| Changes { deleted: vec![path.into()], ..changes(&[]) };
    for change in [many, deletion("w/a.js"), deletion("w/t/base")] {
        assert_eq!(related(&[], change, |_| (0, "t/a")), (EVERY_TEST.into(), vec![]));
    }
}

#[test]
fn a_set_up_file_runs_all_though_a_test_imports_it() {
    let sources = [
        ("w/src/prepare.js", "import './db'; import '@/clock'; import 'helpers'"),
        ("w/src/db/index.js", "require('../pool.js')"),
        ("w/src/pool.js", ""),
        ("w/src/clock.js", ""),
        ("w/src/index.js", "import './cart'"),
        ("w/src/cart.js", "import './pool'"),
        ("w/h/package.json", r#"{ "name": "helpers" }"#),
        ("w/h/main.js", ""),
    ];
    for settings in [
        (
            "w/package.json",
            r#"{ "main": "src/index.js", "jest": { "roots": ["src"], "setupFiles": ["<rootDir>/src/prepare.js"] } }"#,
        ),
        (
            "w/package.json",
            r#"{ "scripts": { "test": "mocha --require ./src/prepare", "start": "node src/index.js" } }"#,
        ),
        ("w/vitest.config.ts", "export default { alias: { '@': resolve(here, 'src') }, setupFiles: 'src/prepare' }"),
        ("w/.mocharc.yml", "require:\n  - src/prepare.js"),
        ("w/src/setupTests.js", "import './prepare'"),
    ] {
        let files = [&sources[..], &[settings]].concat();
        let run = |path| related(&files, changes(&[path]), |_| (0, "t/a")).0;
        for path in ["w/src/prepare.js", "w/src/db/index.js", "w/src/pool.js", "w/src/clock.js", "w/h/main.js"] {
            assert_eq!(run(path), EVERY_TEST, "{path} by {settings:?}");
        }
        assert_eq!(run("w/src/cart.js"), "t/a", "{settings:?}");
    }
}

#[test]
fn set_up_code_is_followed_through_a_packages_own_names() {
    let package = r##"{ "main": "src/db.js", "imports": { "#*": { "node": "./src/*.js" } },
        "jest": { "setupFiles": ["./prepare.js"] } }"##;
    for loader in [
        ("w/prepare.js", "require('#db')"),
        ("w/prepare.js", "require('../w')"),
        ("w/__mocks__/chalk.js", "require('../src/db')"),
    ] {
        let files = [("w/package.json", package), ("w/src/db.js", ""), ("w/prepare.js", "")];
        let run = |files: Files| related(files, changes(&["w/src/db.js"]), |_| (0, "t/a")).0;
        assert_eq!([run(&files), run(&[&files[..], &[loader]].concat())], ["t/a", EVERY_TEST], "{loader:?}");
    }
}

#[test]
fn a_test_that_starts_programs_is_related_to_every_source() {
    let files = [("w/test/cli.js", "require('node:child_process')"), ("w/test/sum.js", ""), ("w/run.js", "execa()")];
    let answer = |paths: &str| (0, if paths.contains("test/cli.js") { "t/a\nt/b" } else { "t/a" });
    let (units, starts) = related(&files, changes(&["w/a.js"]), answer);
    assert_eq!((units.as_str(), starts), ("t/a t/b", vec!["a.js".into(), "a.js run.js test/cli.js".into()]));
}
