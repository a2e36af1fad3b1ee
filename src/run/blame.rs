//! Puts a group's findings into its result: each with its place, and with a message that is fit to show.

use super::secrets::Secrets;
use super::showing::Finding;
use crate::base::order::Order;
use crate::base::paths::{is_absolute, join, split_path};
use crate::base::text::clipped;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::FileKind;
use crate::job::assignment::Share;
use crate::job::incident::{Fate, Incident};
use crate::job::project::Project;
use crate::job::receipt::GroupResult;
use crate::select::file_of;

/// Of each fate.
const MOST_INCIDENTS: usize = 20;
const MOST_LINES: usize = 20;
const LONGEST_MESSAGE: usize = 1_500;
const LONGEST_NAME: usize = 500;
const MOST_MENTIONS: usize = 40;
const OTHERS_CODE: [&str; 5] = ["node_modules", "site-packages", ".venv", "vendor", ".tox"];

/// The paths and lines in a message or a stack: `a.js:3:1`, `File "a.py", line 3` or `A.cs:line 3`.
fn mentions(text: &str) -> Vec<(String, u32)> {
    let text = text.replace("\", line ", ":").replace(":line ", ":").replace("file://", "").replace('\\', "/");
    let mention = |word: &str| {
        let colon = word
            .match_indices(':')
            .map(|(at, _)| at)
            .find(|&at| word[at + 1..].starts_with(|c: char| c.is_ascii_digit()))?;
        let line = word[colon + 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let path = word[..colon].trim_start_matches("./");
        let is_own = split_path(path).1.contains('.') && !path.split('/').any(|part| OTHERS_CODE.contains(&part));
        is_own.then(|| (path.to_owned(), line))
    };
    // A path may hold spaces or brackets, so each word is also tried with all that is before it on its line.
    let on_line = |line: &str| {
        let from_starts = line.match_indices([' ', '(', '"']).map(|(at, _)| &line[at + 1..]).take(MOST_MENTIONS);
        [line]
            .into_iter()
            .chain(from_starts)
            .filter(|rest| !rest.starts_with(' '))
            .filter_map(mention)
            .collect::<Vec<_>>()
    };
    text.lines().flat_map(on_line).collect()
}

/// From the project's folder. Tools name a file from the test's folder, the suite's, or any between.
fn spellings(path: &str, unit_file: &str, top: &str) -> Vec<String> {
    if is_absolute(path) {
        return path
            .trim_start_matches('/')
            .strip_prefix(top)
            .and_then(|rest| rest.strip_prefix('/'))
            .map(str::to_owned)
            .into_iter()
            .collect();
    }
    let folders = unit_file.rmatch_indices('/').map(|(at, _)| &unit_file[..at]);
    [unit_file].into_iter().chain(folders).chain([""]).map(|folder| join(folder, path)).collect()
}

/// The first line of the unit's own file that the failure names, or else of any file of the project.
async fn place(host: &Host, share: &Share, Finding { incident, trace }: &Finding) -> Option<(String, u32)> {
    let (own, top) = (file_of(&share.command.working_directory, &incident.unit), host.with_slashes(&host.folder()));
    let named = mentions(&plain(&format!("{trace}\n{}", incident.message)));
    let spelled = |(path, line): (String, u32)| {
        spellings(&path, &own, top.trim_matches('/')).into_iter().map(move |path| (path, line))
    };
    let mut places: Vec<(String, u32)> =
        named.into_iter().flat_map(spelled).filter(|place| !place.0.starts_with("..")).collect();
    places.order_by_key(|place| place.0 != own);
    places.truncate(MOST_MENTIONS * MOST_MENTIONS);
    places.push((own, 0));
    let stats = files::stats(host, places.iter().map(|place| place.0.clone()).collect(), Links::Follow).await;
    places
        .into_iter()
        .zip(stats)
        .find(|(_, stat)| stat.as_ref().is_some_and(|stat| stat.kind == FileKind::File))
        .map(|found| found.0)
}

fn plain(text: &str) -> String {
    strip_ansi_escapes::strip_str(text.replace('\t', "    "))
}

/// Without colours, and without the frames of a stack that lie in others' code.
fn shown(message: &str, secrets: &Secrets) -> String {
    let text = secrets.hidden_in(&plain(message));
    let is_foreign_frame = |line: &&str| {
        line.trim_start().starts_with("at ")
            && (line.contains("node_modules") || line.contains("node:") || line.contains("<anonymous>)"))
    };
    let lines: Vec<&str> = text.trim().lines().filter(|line| !is_foreign_frame(line)).map(str::trim_end).collect();
    let more = if lines.len() > MOST_LINES { "\n…" } else { "" };
    clipped(&(lines[..lines.len().min(MOST_LINES)].join("\n") + more), LONGEST_MESSAGE)
}

/// `variables` are those that the command had.
pub(super) async fn record(
    host: &Host,
    project: &Project,
    share: &Share,
    findings: Vec<Finding>,
    variables: Vec<(String, String)>,
    result: &mut GroupResult,
) {
    if findings.is_empty() {
        return;
    }
    let secrets = Secrets::among(&variables);
    for fate in [Fate::Failed, Fate::Flaky, Fate::Quarantined] {
        let mut own = findings.iter().filter(|found| found.incident.fate == fate);
        for found in own.by_ref().take(MOST_INCIDENTS) {
            let (file, line) = place(host, share, found)
                .await
                .map(|(file, line)| (join(&project.folder, &file), line))
                .unwrap_or_default();
            let Incident { test, title, message, .. } = &found.incident;
            result.incidents.push(Incident {
                test: clipped(test, LONGEST_NAME),
                title: clipped(title, LONGEST_NAME),
                file,
                line,
                message: shown(message, &secrets),
                ..found.incident.clone()
            });
        }
        if fate == Fate::Failed {
            result.more_failures = own.count() as u32;
        }
    }
    result.failed_tests = result.with_fate(Fate::Failed).map(Incident::name).filter(|name| !name.is_empty()).collect();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_way_to_name_a_line_is_read() {
        for (text, path, line) in [
            ("tests/test_a.py:12: AssertionError", "tests/test_a.py", 12),
            ("  File \"/ci/my tests/a.py\", line 7, in test", "/ci/my tests/a.py", 7),
            ("    at Object.<anonymous> (/ci/app/(shop)/a.test.js:3:15)", "/ci/app/(shop)/a.test.js", 3),
            ("    at file:///ci/a.test.mjs:4:1", "/ci/a.test.mjs", 4),
            ("./spec/a_spec.rb:9:in 'block (2 levels)'", "spec/a_spec.rb", 9),
            ("thread 'it' panicked at crates/a/src/lib.rs:10:5:", "crates/a/src/lib.rs", 10),
            ("\tat shop.CartTest.adds(CartTest.java:21)", "CartTest.java", 21),
            ("   at Shop.Tests.Adds() in C:\\ci\\Tests.cs:line 8", "C:/ci/Tests.cs", 8),
        ] {
            assert!(mentions(text).contains(&(path.to_owned(), line)), "{text}: {:?}", mentions(text));
        }
        assert!(mentions("at 12:30 in /ci/node_modules/a/b.js:1").is_empty());
    }

    #[test]
    fn a_long_message_is_cut() {
        let none = Secrets::among(&[]);
        assert_eq!(shown(&"\x1b[31mno\x1b[0m\n".repeat(99), &none).lines().collect::<Vec<_>>()[19..], ["no", "…"]);
        assert_eq!(shown(&"é".repeat(9_000), &none).chars().count(), LONGEST_MESSAGE);
    }
}
