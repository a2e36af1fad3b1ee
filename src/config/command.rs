//! Commands, and where and how they run.

use super::read::{At, Names, Read, Reader, choice, entries, schema, section};
use super::values::{Path, Timeout};
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::{closest, quoted};
use crate::base::yaml::Node;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const UNITS: &str = "{units}";
pub const UNITS_FILE: &str = "{units-file}";
pub const WORKERS: &str = "{workers}";

choice! {
    #[derive(Serialize, Deserialize, Tsify)]
    #[serde(rename_all = "kebab-case")]
    pub enum Shell {
        Bash = "bash",
        Sh = "sh",
        Pwsh = "pwsh",
        Powershell = "powershell",
        Cmd = "cmd",
    }
}

section! {
    pub struct Execution where {
        /// The command. In a suite `{units}` stands for the job's share, `{units-file}` for a file that lists it, and
        /// `{workers}` for its worker count. With `use` it is the plain command, and by default the runner's usual one.
        run: At<String> => Commands,
        /// Variables for the command. Secrets belong in the workflow step's `env`, which commands inherit.
        /// `ACTIONS_RUNTIME_TOKEN: $ACTIONS_RUNTIME_TOKEN` passes on the runner's token, which is otherwise kept back.
        env: Names<EnvValue> => Commands,
        /// The folder that the command runs in. A suite's `files`, units, `reports` and `timings` are relative to it.
        working_directory: Path => Commands,
        /// Default: `bash`, with `-eo pipefail`, on Windows too.
        shell: Shell => Commands,
        /// Ends one start of the command after this long, and fails it. Default: only the row's `timeout-minutes`.
        timeout: Timeout,
    }
}

/// A command, ready to be turned into a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    pub run: String,
    /// In order of name.
    pub env: Vec<(String, String)>,
    /// Empty for the top folder.
    pub working_directory: String,
    pub shell: Shell,
    #[tsify(type = "Time | null")]
    pub timeout: Option<Time>,
}

impl Execution {
    pub fn directory(&self) -> &str {
        self.working_directory.as_ref().map_or("", |path| &path.0)
    }

    pub fn command(&self) -> Command {
        self.command_for(self.run.as_ref().map_or("", |run| run))
    }

    /// Another command in the same folder, shell and environment.
    pub fn command_for(&self, run: &str) -> Command {
        let mut env: Vec<_> =
            entries(&self.env).iter().map(|named| (named.name.value.clone(), named.0.clone())).collect();
        env.order_by(Ord::cmp);
        Command {
            run: run.to_owned(),
            env,
            working_directory: self.directory().to_owned(),
            shell: self.shell.unwrap_or(Shell::Bash),
            timeout: self.timeout.map(|timeout| timeout.0),
        }
    }

    pub(super) fn check(&self, reader: &mut Reader) {
        for name in entries(&self.env).iter().map(|named| &named.name).filter(|name| name.contains('=')) {
            reader.error(name.place, &format!("{} cannot name a variable", quoted(name)), "Write `NAME: value`.");
        }
        if let Some(run) = &self.run {
            check_command(run, reader);
        }
    }
}

const NO_EXPRESSIONS: &str = "expressions are not evaluated in the config";
const USE_STEP_ENV: &str = "Set a variable in the `env` of the workflow step: commands inherit it.";

pub(super) fn check_command(run: &At<String>, reader: &mut Reader) {
    if run.contains("${{") {
        reader.error(run.place, NO_EXPRESSIONS, USE_STEP_ENV);
    }
    for (start, _) in run.match_indices('{').filter(|&(start, _)| !run[..start].ends_with('$')) {
        let Some(length) = run[start..].bytes().take(20).position(|byte| byte == b'}') else { continue };
        let found = &run[start..=start + length];
        let named_like_ours = found.to_lowercase().contains("unit") && !found.contains([',', ' ']);
        if let Some(meant) = closest(found, &[UNITS, UNITS_FILE]).filter(|&meant| named_like_ours && meant != found) {
            reader.error(
                run.place,
                &format!("unknown placeholder {}", quoted(found)),
                &format!("Did you mean `{meant}`?"),
            );
        }
    }
}

/// Whether `{units}` stands where the shell would not see separate operands: in quotes, or joined to other text.
pub(super) fn misplaces_units(run: &str) -> bool {
    // A command substitution starts afresh, even inside double quotes.
    let mut open: Vec<char> = Vec::new();
    let mut chars = run.char_indices();
    while let Some((index, c)) = chars.next() {
        let (before, inside) = (&run[..index], open.last().copied());
        if let Some(after) = run[index..].strip_prefix(UNITS) {
            let joined_before = before.ends_with(|c: char| !c.is_whitespace() && c != '(');
            let joined_after = after.starts_with(|c: char| !c.is_whitespace() && !");|&<>".contains(c));
            if matches!(inside, Some('\'' | '"')) || joined_before || joined_after {
                return true;
            }
        }
        match (inside, c) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('('), ')') => _ = open.pop(),
            (Some('\''), _) => {}
            (_, '\\') => _ = chars.next(),
            (_, '(') if before.ends_with('$') || inside == Some('(') => open.push(c),
            (Some('"'), _) => {}
            (_, '#') if before.is_empty() || before.ends_with(char::is_whitespace) => {
                chars.find(|&(_, c)| c == '\n');
            }
            (_, '\'' | '"') => open.push(c),
            _ => {}
        }
    }
    false
}

/// A variable's value, exactly as it is spelled.
#[derive(Clone, Debug, Default)]
pub struct EnvValue(pub String);

impl Read for EnvValue {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = node.text().filter(|text| !text.contains('\0'));
        if text.is_some_and(|text| text.contains("${{")) {
            reader.error(node.place, NO_EXPRESSIONS, USE_STEP_ENV);
        }
        reader.expect(
            text.map(|text| Self(text.to_owned())),
            node,
            "text",
            "Put it in quotes; `\"\"` is an empty value.",
        )
    }
}

schema!(EnvValue, { "type": ["string", "number", "boolean"] });

#[cfg(test)]
mod tests {
    use super::misplaces_units;

    #[test]
    fn units_must_stand_alone() {
        for run in ["t {units}", "t 'a' {units}|tee \"x\"", "# it's\nt {units}", "t \"$(join {units})\"", "a=({units})"]
        {
            assert!(!misplaces_units(run), "{run}");
        }
        for run in ["t \"{units}\"", "sh -c 't {units} '", "t --spec={units}", "t {units}.py"] {
            assert!(misplaces_units(run), "{run}");
        }
    }
}
