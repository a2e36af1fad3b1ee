//! Git hooks that run `ci-planner check`, and telling them from anyone else's.

use crate::base::digest::Digest;
use crate::base::text::{Document, Tone, printable, quoted};

/// `commit-msg` is the one hook that sees both the staged files and the message.
const HOOKS: [(&str, &str); 2] = [("commit-msg", "check commit --message \"$1\""), ("pre-push", "check push --stdin")];
const HEADER: &str = "#!/bin/sh\n# From `ci-planner hooks install`. Once edited, it is left alone. ";

/// How a project's first line names its config, in this release and in earlier ones.
const FIRST_LINES: [(&str, &str); 2] = [("config='", "'"), ("[ -f '", "' ] || exit 0")];
const LAST_LINE: &str = "exec ci-planner \"$@\"\n";

#[derive(Clone, Debug, Default)]
pub struct HookSetting {
    /// The project's folder in the repository, with its closing slash, or empty.
    pub folder: String,
    /// The config's path from there, and whether that is the default.
    pub config: String,
    pub is_default_config: bool,
    /// The command line that is running, for a checkout that has none of its own.
    pub script: String,
    pub node: String,
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub name: &'static str,
    /// The lines that check this project. The first names its config, and the last is `LAST_LINE`.
    part: String,
    /// The config's path from the top folder.
    pub config: String,
    /// For a hook that someone else keeps.
    pub line: String,
}

/// Each project's config and lines.
pub fn parts_of(text: &str) -> Vec<(String, &str)> {
    let config_in = |line: &str| {
        let found = FIRST_LINES.iter().find_map(|(start, end)| line.strip_prefix(start)?.strip_suffix(end));
        found.map(|path| path.replace(r"'\''", "'"))
    };
    let part = |piece| {
        let (line, config) = str::lines(piece).find_map(|line| Some((line, config_in(line)?)))?;
        Some((config, &piece[piece.find(line)?..]))
    };
    text.split_inclusive(LAST_LINE).filter_map(part).collect()
}

impl Hook {
    /// For the start of someone else's script. Git gives its input once, and Git LFS, for one, needs it too.
    pub fn shell_lines(&self) -> String {
        let command = format!("npx {} || exit 1", self.line);
        match self.line.contains("--stdin") {
            true => format!("pushed=$(cat)\nprintf '%s\\n' \"$pushed\" | {command}\nexec <<END\n$pushed\nEND"),
            false => command,
        }
    }

    /// Our hook's text with this project's part, beside those of the repository's other projects.
    pub fn added_to(&self, others: Vec<&str>) -> String {
        self.text_of([others, vec![&self.part]].concat())
    }

    /// Git gives its input once, and each project needs it.
    pub fn text_of(&self, parts: Vec<&str>) -> String {
        let keep_input = if self.line.contains("--stdin") { "input=$(cat)\n" } else { "input=\n" };
        let in_turn = |part| format!("printf '%s\\n' \"$input\" | (\n{part}) || exit\n");
        let body = match parts[..] {
            [only] => only.to_owned(),
            _ => keep_input.to_owned() + &parts.into_iter().map(in_turn).collect::<String>(),
        };
        format!("{HEADER}{}\n{body}", Digest::of([&body]))
    }
}

fn word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl HookSetting {
    /// Git starts a hook in the top folder. Worktrees share their hooks, so a hook looks for the program afresh each time.
    /// It is the program that knows whether what is checked has this project, so only a checkout with no such config at
    /// all can do without it.
    pub fn hooks(&self) -> Vec<Hook> {
        let (script, node) = (word(&self.script), word(&self.node));
        let config = crate::base::paths::join(&self.folder, &self.config);
        let own = word(&format!("./{}node_modules/.bin/ci-planner", self.folder));
        let (project, config_word) = (word(&format!("./{}", self.folder)), word(&config));
        let enter = if self.folder.is_empty() { String::new() } else { format!("-C {} ", word(&self.folder)) };
        let named = if self.is_default_config { String::new() } else { format!(" --config {}", word(&self.config)) };
        let hook = |&(name, check): &(&'static str, &str)| {
            let part = format!(
                "config={config_word}\n\
                 set -- {check} --project {project}{named}\n\
                 [ -x {own} ] && exec {own} \"$@\"\n\
                 [ -f {script} ] && exec \"$(command -v node || echo {node})\" {script} \"$@\"\n\
                 [ -f \"$config\" ] || [ -n \"$(git ls-files -- \"*${{config##*/}}\"; command -v ci-planner)\" ] || exit 0\n\
                 {LAST_LINE}"
            );
            Hook { name, part, config: config.clone(), line: format!("ci-planner {enter}{check}{named}") }
        };
        HOOKS.iter().map(hook).collect()
    }

    /// The lines for tools that manage hooks.
    pub fn page(&self) -> Document {
        let (mut page, hooks) = (Document::default(), self.hooks());
        let lines = |text: String| text.lines().map(|line| vec![(Tone::Plain, printable(line).into_owned())]).collect();
        for hook in &hooks {
            page.paragraph(format!("For husky, at the start of {}:", quoted(&format!(".husky/{}", hook.name))));
            page.drawing(lines(hook.shell_lines().replacen("npx ", "", 1)));
        }
        let job = |Hook { name, line, .. }: &Hook| {
            // lefthook skips a push in which it sees no changed file, unless the command names a file of its own that exists.
            // The first of these two is one in a linked worktree, and the second in any other.
            let (end, keys) = match line.contains("--stdin") {
                true => (" # {files}", "      use_stdin: true\n      files: echo .git; echo .git/HEAD\n"),
                false => ("", ""),
            };
            let run = serde_json::Value::from(format!("npx {}{end}", line.replace("$1", "{1}")));
            format!("{name}:\n  commands:\n    ci-planner:\n      run: {run}\n{keys}")
        };
        page.paragraph("For lefthook, in `lefthook.yml`:");
        page.drawing(lines(hooks.iter().map(job).collect()));
        page
    }
}

/// Whether we wrote this hook, and nobody has changed it since.
pub fn is_ours(text: &str) -> bool {
    let parts = text.strip_prefix(HEADER).and_then(|rest| rest.split_once('\n'));
    parts.is_some_and(|(digest, body)| Digest::of([body]) == digest)
}
