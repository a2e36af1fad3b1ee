//! Gradle. Its hook is an init script.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const GRADLE: TestRunner = TestRunner {
    name: "gradle",
    title: "Gradle",
    run: "./gradlew test",
    workers_flag: "",
    files: &[
        "**/src/{test,*Test}/{java,kotlin,groovy,scala}/**/{Test*,*Test,*Tests,*TestCase,*Spec,*IT}.{java,kt,groovy,scala}",
    ],
    has_packages: false,
    divides_files: false,
    picks_tests: false,
    startup: Time::seconds(25),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load,
    remedy: "Make `run` start a test task with `gradle` or `./gradlew` on this machine, and add to GRADLE_OPTS instead of replacing it",
};

fn load(loading: &mut Loading) {
    let folder = &loading.folder;
    // The daemon outlives the start, so this goes with each build, as a property.
    let property = format!("-Dci-planner.hook={folder}");
    if let Some((program, rest)) = lone_gradle(&loading.run) {
        let script = word(&format!("--init-script={folder}/init.gradle"));
        loading.run = format!("{program} {script} {} {rest}", word(&property));
    } else {
        // No variable names an init script. This one makes Gradle's start scripts run a program that adds it.
        loading.append("GRADLE_OPTS", ' ', format!("\"{property}\" -cp \"{folder}\" AddInitScript"));
    }
}

/// One word, in bash and in PowerShell alike.
fn word(text: &str) -> String {
    if text.contains('\'') { format!("\"{text}\"") } else { format!("'{text}'") }
}

/// The program and its arguments, if the command is one call of Gradle and nothing else.
fn lone_gradle(run: &str) -> Option<(&str, &str)> {
    let run = run.trim();
    let (program, rest) = run.split_once(' ').unwrap_or((run, ""));
    let is_gradle = ["gradle", "gradlew", "gradle.bat", "gradlew.bat"].contains(&program.rsplit(['/', '\\']).next()?);
    let is_compound = run.replace("\\\n", "").contains([';', '&', '|', '\n', '`']);
    (is_gradle && !is_compound && !program.contains('=')).then_some((program, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lone_call_is_edited() {
        assert_eq!(lone_gradle("./gradlew check \\\n  --info\n"), Some(("./gradlew", "check \\\n  --info")));
        assert_eq!(lone_gradle(r".\gradlew.bat"), Some((r".\gradlew.bat", "")));
        for run in ["make test", "gradle a && gradle b", "gradle a\ngradle b", "HOME=/opt/gradle make"] {
            assert_eq!(lone_gradle(run), None, "{run}");
        }
    }
}
