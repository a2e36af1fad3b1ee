//! A command as a script file, with units as literal operands.

use crate::config::{Command, Shell, UNITS, UNITS_FILE, WORKERS};

pub const UNITS_FILE_VARIABLE: &str = "CI_PLANNER_UNITS_FILE";
pub const WORKERS_VARIABLE: &str = "CI_PLANNER_WORKERS";

/// As `bash -e` does. PowerShell before 7.4 goes on after a program that fails.
const STOP_AT_FAILURE: &str = "$ErrorActionPreference = 'Stop'; $PSNativeCommandUseErrorActionPreference = $true; \
    trap { if ($_.Exception.GetType().Name -eq 'NativeCommandExitException') { exit $LASTEXITCODE }; break }";

/// `text` goes into a file with this extension. `program` gets `arguments`, and then that file.
#[derive(Clone, Debug)]
pub struct Script {
    pub text: String,
    pub extension: &'static str,
    pub program: &'static str,
    pub arguments: Vec<&'static str>,
    /// Variables that `text` needs.
    pub env: Vec<(String, String)>,
}

/// The names are assigned to a variable and never spliced into the command, so no quoting in it can make them code.
pub fn script(command: &Command, units: &[String]) -> Script {
    let filled = |units: &str, variable: fn(&str) -> String| {
        let run = with_variable(&command.run, command.shell, UNITS_FILE, &variable(UNITS_FILE_VARIABLE));
        run.replace(UNITS, units).replace(WORKERS, &variable(WORKERS_VARIABLE))
    };
    let operands = if command.run.contains(UNITS) { units } else { &[] };
    let posix_words =
        || operands.iter().map(|unit| format!("'{}'", unit.replace('\'', r"'\''"))).collect::<Vec<_>>().join(" ");
    let posix = |name: &str| format!("${{{name}}}");
    let mut env = Vec::new();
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
                "\u{feff}{STOP_AT_FAILURE}; $ciPlannerUnits = @({words})\n{run}\n\
                 if (Test-Path variable:LASTEXITCODE) {{ exit $LASTEXITCODE }}\n"
            );
            (text, "ps1", vec!["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"])
        }
        Shell::Cmd => {
            let run = as_ascii(&filled("", |name| format!("%{name}%")), &mut env);
            (format!("@echo off\n{run}\n").replace('\n', "\r\n"), "cmd", vec!["/D", "/E:ON", "/V:OFF", "/C", "CALL"])
        }
    };
    Script { text, extension, program: command.shell.word(), arguments, env }
}

/// cmd reads a file in the console's code page, so any other character reaches it through a variable.
fn as_ascii(run: &str, env: &mut Vec<(String, String)>) -> String {
    let mut ascii = String::new();
    for c in run.chars() {
        if c.is_ascii() {
            ascii.push(c);
        } else {
            let name = format!("CI_PLANNER_U{:X}", u32::from(c));
            ascii += &format!("%{name}%");
            env.push((name, c.to_string()));
        }
    }
    ascii
}

/// PowerShell takes curly single quotes for straight ones.
fn powershell_word(text: &str) -> String {
    let doubled = |c: char| std::iter::repeat_n(c, if matches!(c, '\'' | '\u{2018}'..='\u{201b}') { 2 } else { 1 });
    format!("'{}'", text.chars().flat_map(doubled).collect::<String>())
}

/// The quote that is open at the end of `text`, with its place.
fn open_quote(text: &str, shell: Shell) -> Option<(usize, char)> {
    let escape = match shell {
        Shell::Bash | Shell::Sh => '\\',
        Shell::Pwsh | Shell::Powershell => '`',
        Shell::Cmd => '^',
    };
    // A command substitution starts afresh, even inside double quotes.
    let (mut open, mut chars) = (Vec::<(usize, char)>::new(), text.char_indices());
    while let Some((index, c)) = chars.next() {
        let (before, inside) = (&text[..index], open.last().map(|&(_, quote)| quote));
        match (inside, c) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('('), ')') => _ = open.pop(),
            (Some('\''), _) => {}
            _ if c == escape => _ = chars.next(),
            (_, '(') if before.ends_with('$') || inside == Some('(') => open.push((index, c)),
            (Some('"'), _) => {}
            (_, '#') if before.is_empty() || before.ends_with(char::is_whitespace) => {
                _ = chars.find(|&(_, c)| c == '\n')
            }
            (_, '"') => open.push((index, c)),
            (_, '\'') if shell != Shell::Cmd => open.push((index, c)),
            _ => {}
        }
    }
    open.pop().filter(|&(_, quote)| quote != '(')
}

/// Puts `variable` in each place of `placeholder`, so that the word around it stays one word however it is quoted.
fn with_variable(run: &str, shell: Shell, placeholder: &str, variable: &str) -> String {
    let is_powershell = matches!(shell, Shell::Pwsh | Shell::Powershell);
    let ends_word = |c: char| c.is_whitespace() || "\"'();|&<>,{}".contains(c);
    let mut run = run.to_owned();
    while let Some(start) = run.find(placeholder) {
        let end = start + placeholder.len();
        let (range, text) = match open_quote(&run[..start], shell) {
            Some((_, '"')) => (start..end, variable.to_owned()),
            // PowerShell ends an argument at a closing quote, so the whole string changes its quotes.
            Some((opening, _)) if is_powershell => {
                let closing = run[end..].find('\'').map_or(run.len(), |length| end + length);
                let literal = |text: &str| text.replace('`', "``").replace('$', "`$").replace('"', "`\"");
                let text =
                    format!("\"{}{variable}{}\"", literal(&run[opening + 1..start]), literal(&run[end..closing]));
                (opening..run.len().min(closing + 1), text)
            }
            Some(_) => (start..end, format!("'\"{variable}\"'")),
            None if is_powershell => {
                let first = run[..start].trim_end_matches(|c| !ends_word(c)).len();
                let last = run[end..].find(ends_word).map_or(run.len(), |length| end + length);
                // `$name=` and `-Name:` are syntax, and no part of the value.
                let is_syntax = |mark, lead| {
                    run[first..start].ends_with(mark)
                        && run[first..].starts_with(lead)
                        && !run[first..].starts_with("--")
                };
                let first = if is_syntax('=', '$') || is_syntax(':', '-') { start } else { first };
                (first..last, format!("\"{}{variable}{}\"", &run[first..start], &run[end..last]))
            }
            None => (start..end, format!("\"{variable}\"")),
        };
        run.replace_range(range, &text);
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmd_gets_only_ascii() {
        let mut env = Vec::new();
        assert_eq!(as_ascii("node prüfen.js", &mut env), "node pr%CI_PLANNER_UFC%fen.js");
        assert_eq!(env, [("CI_PLANNER_UFC".to_owned(), "ü".to_owned())]);
    }

    #[test]
    fn the_units_file_stays_in_its_word() {
        for (shell, run, filled) in [
            (Shell::Bash, r#"t {f} "@{f}" '{f}' "$(cat {f})""#, r#"t "$V" "@$V" ''"$V"'' "$(cat "$V")""#),
            (Shell::Bash, "# it's\nt --in={f}", "# it's\nt --in=\"$V\""),
            (Shell::Pwsh, r#"t "@{f}" @{f} '@{f} $' {f}.x ({f})"#, r#"t "@$V" "@$V" "@$V `$" "$V.x" ("$V")"#),
            (Shell::Pwsh, "$a={f}; t -Path:{f} --in={f}", r#"$a="$V"; t -Path:"$V" "--in=$V""#),
            (Shell::Cmd, r#"t "@{f}" it's {f}"#, r#"t "@$V" it's "$V""#),
        ] {
            assert_eq!(with_variable(run, shell, "{f}", "$V"), filled);
        }
    }
}
