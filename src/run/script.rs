//! A command as a script file, with units as literal operands.

use crate::config::{Command, Shell, UNITS, UNITS_FILE, WORKERS};
use serde::Serialize;
use tsify::Tsify;

/// The host sets these for a suite's command.
pub const UNITS_FILE_VARIABLE: &str = "CI_PLANNER_UNITS_FILE";
pub const WORKERS_VARIABLE: &str = "CI_PLANNER_WORKERS";

/// The host writes `text` to a file with this extension, and starts `program` with `arguments` and then that file.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Script {
    pub text: String,
    pub extension: &'static str,
    pub program: &'static str,
    pub arguments: Vec<&'static str>,
}

/// The names are assigned to a variable and never spliced into the command, so no quoting in it can make them code.
pub fn script(command: &Command, units: &[String]) -> Script {
    let filled = |units: &str, variable: fn(&str) -> String| {
        let (file, workers) = (variable(UNITS_FILE_VARIABLE), variable(WORKERS_VARIABLE));
        let file_in_quotes = format!("\"{file}\"");
        let run = command
            .run
            .replace(&format!("\"{UNITS_FILE}\""), UNITS_FILE)
            .replace(&format!("'{UNITS_FILE}'"), UNITS_FILE);
        run.replace(UNITS_FILE, &file_in_quotes).replace(UNITS, units).replace(WORKERS, &workers)
    };
    let operands = if command.run.contains(UNITS) { units } else { &[] };
    let posix_words =
        || operands.iter().map(|unit| format!("'{}'", unit.replace('\'', r"'\''"))).collect::<Vec<_>>().join(" ");
    let posix = |name: &str| format!("${{{name}}}");
    let (text, extension, arguments) = match command.shell {
        Shell::Bash => {
            let run = filled("\"${ci_planner_units[@]}\"", posix);
            (
                format!("ci_planner_units=({}); {run}\n", posix_words()),
                "sh",
                vec!["--noprofile", "--norc", "-eo", "pipefail"],
            )
        }
        Shell::Sh => (format!("set -- {}; {}\n", posix_words(), filled("\"$@\"", posix)), "sh", vec!["-e"]),
        Shell::Pwsh | Shell::Powershell => {
            let words = operands.iter().map(|unit| powershell_word(unit)).collect::<Vec<_>>().join(",");
            let run = filled("@ciPlannerUnits", |name| format!("${{env:{name}}}"));
            // Without the byte-order mark, Windows PowerShell reads the file in the ANSI code page.
            let text = format!(
                "\u{feff}$ErrorActionPreference = 'Stop'; $ciPlannerUnits = @({words})\n{run}\n\
                 if (Test-Path variable:LASTEXITCODE) {{ exit $LASTEXITCODE }}\n"
            );
            (text, "ps1", vec!["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"])
        }
        Shell::Cmd => {
            let run = filled("", |name| format!("%{name}%"));
            (format!("@echo off\n{run}\n").replace('\n', "\r\n"), "cmd", vec!["/D", "/E:ON", "/V:OFF", "/C", "CALL"])
        }
    };
    Script { text, extension, program: command.shell.word(), arguments }
}

/// PowerShell takes curly single quotes for straight ones.
fn powershell_word(text: &str) -> String {
    let doubled = |c: char| std::iter::repeat_n(c, if matches!(c, '\'' | '\u{2018}'..='\u{201b}') { 2 } else { 1 });
    format!("'{}'", text.chars().flat_map(doubled).collect::<String>())
}
