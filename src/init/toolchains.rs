//! Ruby, Go, Rust and JVM projects.

use super::draft::{Draft, Prerequisites, RecipeOptions, step};
use super::recipes::{GO, GRADLE, MAVEN, NEXTEST, RSPEC, RSPEC_WITHOUT_REPORTS};
use super::repository::{Repository, is_among, mentions};
use crate::base::paths::join;

fn with_steps(steps: Vec<String>) -> Prerequisites {
    Prerequisites { steps, setups: Vec::new() }
}

/// The value of an option in `.rspec`.
fn rspec_option<'a>(options: &'a str, names: &str) -> Option<&'a str> {
    let lines = options.split(['\r', '\n']).filter(|line| !line.trim_start().starts_with('#'));
    let mut words = lines.flat_map(|line| line.split([' ', '\t', '=', '"', '\''])).filter(|word| !word.is_empty());
    words.find(|word| is_among(word, names))?;
    words.next()
}

/// RSpec separates patterns with commas, and tries each from the top and from the default path.
fn rspec_patterns(patterns: &str, home: &str, sign: &str) -> Vec<String> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    let anchored = |pattern: &str| {
        let pattern = pattern.trim_start_matches("./").replace("**{,/*/**}", "**");
        let from_top = !pattern.starts_with('*') && pattern.contains('/');
        format!("{sign}{}", if from_top { pattern } else { join(home, &pattern) })
    };
    patterns.split(separates).map(anchored).collect()
}

fn ruby(repository: &Repository, folder: &str, draft: &mut Draft) {
    let (options, gems) = (repository.text(folder, ".rspec"), repository.texts(folder, "Gemfile{,.lock} *.gemspec"));
    let home = rspec_option(options, "--default-path").unwrap_or("spec");
    let pattern = rspec_option(options, "--pattern -P");
    let mut files = rspec_patterns(pattern.unwrap_or("**/*_spec.rb"), home, "");
    files.extend(rspec_option(options, "--exclude-pattern").iter().flat_map(|own| rspec_patterns(own, home, "!")));
    let pinned = repository.has(folder, ".ruby-version") || repository.has(folder, ".tool-versions");
    let inputs =
        [("ruby-version", if pinned { "" } else { "ruby" }), ("bundler-cache", "true"), ("working-directory", folder)];
    let reports = gems.contains("rspec_junit_formatter");
    // A pattern that starts with a folder adds its files to those given, so every job would run them all.
    let flags = if pattern.is_some() { " --pattern '**/*_spec.rb'" } else { "" };
    let (used, needs) = (
        RecipeOptions { folder, flags, files, ..RecipeOptions::default() },
        with_steps(vec![step("ruby/setup-ruby@v1", &inputs)]),
    );
    if draft.suite(repository, if reports { &RSPEC } else { &RSPEC_WITHOUT_REPORTS }, used, &needs) && !reports {
        draft.remark("RSpec needs the gem `rspec_junit_formatter` to write test reports. Add it as the recipe shows.");
    }
}

fn go(repository: &Repository, folder: &str, draft: &mut Draft) {
    // The first module's version serves all: Go fetches a newer toolchain for a module that asks for one.
    let first = draft.steps.iter().find(|step| step.contains("setup-go")).cloned();
    let inputs = [("go-version-file", &*join(folder, "go.mod")), ("cache-dependency-path", "**/go.*")];
    let needs = with_steps(vec![first.unwrap_or_else(|| step("actions/setup-go@v6", &inputs))]);
    if !repository.find(folder, GO.files).is_empty() {
        draft.suite(
            repository,
            &GO,
            RecipeOptions { folder, listed_after: Some(0), ..RecipeOptions::default() },
            &needs,
        );
    }
}

fn rust(repository: &Repository, folder: &str, draft: &mut Draft) {
    let steps =
        vec![step("Swatinem/rust-cache@v2", &[("workspaces", folder)]), step("taiki-e/install-action@nextest", &[])];
    let needs = Prerequisites { steps, setups: vec![draft.setup(folder, "cargo", "cargo test --workspace --no-run")] };
    // Listing needs only the Cargo that GitHub's runners have.
    let plan_steps = draft.plan_steps.clone();
    draft.suite(
        repository,
        &NEXTEST,
        RecipeOptions { folder, listed_after: Some(0), ..RecipeOptions::default() },
        &needs,
    );
    draft.plan_steps = plan_steps;
    if !repository.find(folder, "**/src/lib.rs").is_empty() {
        draft.check(folder, "doctests", "cargo test --workspace --doc", &needs);
    }
}

fn java(repository: &Repository, folder: &str, tool: &str) -> Prerequisites {
    let file = repository.nearest(folder, ".java-version");
    let version = file.as_deref().map_or(("java-version", "21"), |file| ("java-version-file", file));
    with_steps(vec![step("actions/setup-java@v5", &[("distribution", "temurin"), version, ("cache", tool)])])
}

const RUNS_WHOLE: &str = "the build chooses its own tests, so it runs whole. The recipe shows how to split it.";

fn maven(repository: &Repository, folder: &str, draft: &mut Draft) {
    let (needs, poms) = (java(repository, folder, "maven"), repository.texts(folder, "**/pom.xml"));
    let runner = if repository.has(folder, "mvnw") { "./mvnw" } else { "mvn" };
    // `-Dtest` overrides Surefire's own choice of classes.
    let chooses =
        |after: &str| mentions(after.split("</plugin>").next().unwrap_or_default(), "<include <exclude <suiteXml");
    let unusual = poms.split("maven-surefire-plugin").skip(1).any(chooses)
        || mentions(&poms, "<testSourceDirectory failsafe")
        || !repository.find(folder, "**/src/test/**/*.{kt,groovy,scala}").is_empty();
    if unusual || !draft.suite(repository, &MAVEN, RecipeOptions { folder, runner, ..RecipeOptions::default() }, &needs)
    {
        draft.check(folder, MAVEN.name, &format!("{runner} -B verify"), &needs);
        draft.remark(RUNS_WHOLE);
    }
}

fn gradle(repository: &Repository, folder: &str, draft: &mut Draft) {
    let needs = java(repository, folder, "gradle");
    let runner = if repository.has(folder, "gradlew") { "./gradlew" } else { "gradle" };
    let unusual = mentions(&repository.texts(folder, "**/build.gradle{,.kts}"), "android multiplatform");
    if unusual
        || !draft.suite(repository, &GRADLE, RecipeOptions { folder, runner, ..RecipeOptions::default() }, &needs)
    {
        draft.check(folder, GRADLE.name, &format!("{runner} check"), &needs);
        draft.remark(RUNS_WHOLE);
    }
}

pub fn detect(repository: &Repository, draft: &mut Draft) {
    type Add = fn(&Repository, &str, &mut Draft);
    let kinds: [(Vec<String>, Add); 5] = [
        (repository.folders_with("Gemfile"), ruby),
        (repository.folders_with("go.mod"), go),
        (repository.top_folders_with("Cargo.toml"), rust),
        (repository.top_folders_with("pom.xml"), maven),
        (repository.top_folders_with("{settings,build}.gradle{,.kts}"), gradle),
    ];
    for (folders, add) in kinds {
        folders.iter().for_each(|folder| add(repository, folder, draft));
    }
}
