//! Ruby, Go, Rust and JVM projects.

use super::draft::{Draft, Prerequisites, step};
use super::repository::{Repository, mentions};
use crate::base::paths::join;
use crate::runners::{CARGO, GO, GRADLE, MAVEN, RSPEC};

fn with_steps(steps: Vec<String>) -> Prerequisites {
    Prerequisites { steps, setups: Vec::new() }
}

fn ruby(repository: &Repository, folder: &str, draft: &mut Draft) {
    let pinned = repository.has(folder, ".ruby-version") || repository.has(folder, ".tool-versions");
    let inputs =
        [("ruby-version", if pinned { "" } else { "ruby" }), ("bundler-cache", "true"), ("working-directory", folder)];
    if repository.has(folder, ".rspec") || !repository.matching(folder, &RSPEC.globs()).is_empty() {
        draft.suite(repository, folder, &RSPEC, RSPEC.run, &with_steps(vec![step("ruby/setup-ruby@v1", &inputs)]));
    }
}

fn go(repository: &Repository, folder: &str, draft: &mut Draft) {
    // The first module's version serves all: Go fetches a newer toolchain for a module that asks for one.
    let first = draft.steps.iter().find(|step| step.contains("setup-go")).cloned();
    let inputs = [("go-version-file", &*join(folder, "go.mod")), ("cache-dependency-path", "**/go.*")];
    let needs = with_steps(vec![first.unwrap_or_else(|| step("actions/setup-go@v6", &inputs))]);
    if !repository.find(folder, "**/*_test.go").is_empty() {
        draft.suite(repository, folder, &GO, GO.run, &needs);
    }
}

fn rust(repository: &Repository, folder: &str, draft: &mut Draft) {
    let mut needs = with_steps(vec![step("Swatinem/rust-cache@v2", &[("workspaces", folder)])]);
    if !repository.has(folder, ".config/nextest.toml") {
        return draft.suite(repository, folder, &CARGO, CARGO.run, &needs);
    }
    needs.steps.push(step("taiki-e/install-action@nextest", &[]));
    draft.suite(repository, folder, &CARGO, "cargo nextest run --workspace", &needs);
    // nextest runs no doctests.
    if !repository.find(folder, "**/src/lib.rs").is_empty() {
        draft.check(folder, "doctests", "cargo test --workspace --doc", &needs);
    }
}

fn java(repository: &Repository, folder: &str, tool: &str) -> Prerequisites {
    let file = repository.nearest(folder, ".java-version");
    let version = file.as_deref().map_or(("java-version", "21"), |file| ("java-version-file", file));
    with_steps(vec![step("actions/setup-java@v5", &[("distribution", "temurin"), version, ("cache", tool)])])
}

fn maven(repository: &Repository, folder: &str, draft: &mut Draft) {
    let program = if repository.has(folder, "mvnw") { "./mvnw" } else { "mvn" };
    // Failsafe's tests run in a later phase.
    let phase = if repository.texts(folder, "**/pom.xml").contains("failsafe") { "verify" } else { "test" };
    draft.suite(repository, folder, &MAVEN, &format!("{program} -B {phase}"), &java(repository, folder, "maven"));
}

fn gradle(repository: &Repository, folder: &str, draft: &mut Draft) {
    let needs = java(repository, folder, "gradle");
    let program = if repository.has(folder, "gradlew") { "./gradlew" } else { "gradle" };
    if mentions(&repository.texts(folder, "**/build.gradle{,.kts}"), "android multiplatform") {
        draft.check(folder, GRADLE.name, &format!("{program} check"), &needs);
        draft.remark("its tests may run outside the JVM, so it runs whole.");
    } else {
        draft.suite(repository, folder, &GRADLE, &format!("{program} test"), &needs);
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
