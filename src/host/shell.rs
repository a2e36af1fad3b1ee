//! Runs users' commands, each with what the earlier ones wrote to `GITHUB_ENV` and `GITHUB_PATH`. None reads input.

use super::exchange::Host;
use super::files::{self, Links};
use super::git::Git;
use super::need::{Exit, FileKind, Process, Sink, WriteMode};
use super::script::{UNITS_FILE_VARIABLE, WORKERS_VARIABLE, script};
use super::ui::Ui;
use super::variables::Variables;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::paths::resolve;
use crate::config::Command;
use crate::runners::Edit;
use std::cell::RefCell;

/// The runner gives it to actions alone, and a command gets it only by asking.
const RUNTIME_TOKEN: &str = "ACTIONS_RUNTIME_TOKEN";
const EXPORTS: [&str; 2] = ["GITHUB_ENV", "GITHUB_PATH"];

/// Where what a command prints goes.
#[derive(Clone, Debug, Default)]
pub enum Printing {
    #[default]
    Shown,
    /// To standard error, where it cannot mix with a result.
    Aside,
    /// Standard output comes back in the ending.
    Captured,
    Logged(String),
}

/// One start of a command.
#[derive(Clone, Debug)]
pub struct Launch<'a> {
    pub command: &'a Command,
    /// For `{units}` and `{units-file}`.
    pub units: &'a [String],
    pub workers: u32,
    /// Tells the files of a suite's start from those of other starts, in any job.
    pub part: Option<&'a str>,
    /// What makes a test runner load its hook.
    pub edits: &'a [Edit],
}

impl<'a> Launch<'a> {
    pub fn of(command: &'a Command) -> Self {
        Self { command, units: &[], workers: 1, part: None, edits: &[] }
    }
}

/// How one start ended.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    pub code: u32,
    pub stdout: String,
    pub seconds: Time,
    /// By a signal to this process.
    pub stopped: bool,
    pub timed_out: bool,
    /// What went wrong, where the exit code does not say.
    pub problem: Option<String>,
}

impl Ending {
    /// A command that ends politely on a signal has still not done its work.
    pub fn passed(&self) -> bool {
        self.code == 0 && self.problem.is_none() && !self.stopped
    }

    pub fn why(&self) -> String {
        self.problem.clone().unwrap_or_else(|| format!("it ended with exit code {}", self.code))
    }
}

#[derive(Clone, Default)]
struct Exported {
    variables: Vec<(String, String)>,
    /// For `PATH`, oldest first.
    folders: Vec<String>,
}

#[derive(Clone)]
pub struct CommandRunner<'a> {
    git: &'a Git,
    exported: RefCell<Exported>,
}

/// Reads `NAME=value` lines and `NAME<<END` blocks, as the runner does.
fn assignments(text: &str) -> Result<Vec<(String, String)>> {
    let (mut lines, mut found) = (text.lines().zip(1..), Vec::new());
    while let Some((line, number)) = lines.find(|(line, _)| !line.is_empty()) {
        let assignment = match line.split_once("<<").filter(|(name, _)| !name.contains('=')) {
            Some((name, end)) => lines.clone().position(|(line, _)| line == end).map(|length| {
                let value: Vec<&str> = lines.by_ref().take(length + 1).map(|(line, _)| line).collect();
                (name, value[..length].join("\n"))
            }),
            None => line.split_once('=').map(|(name, value)| (name, value.to_owned())),
        };
        let is_sound =
            |(name, value): &(&str, String)| !name.is_empty() && !name.contains('\0') && !value.contains('\0');
        let Some((name, value)) = assignment.filter(is_sound) else {
            let remedy = "Write `NAME=value`, or `NAME<<END`, the value's lines and then `END`";
            return Err(Error::environment(
                format!("line {number} of what it wrote to GITHUB_ENV sets no variable. {remedy}"),
                "",
            ));
        };
        found.push((name.to_owned(), value));
    }
    Ok(found)
}

impl<'a> CommandRunner<'a> {
    pub fn new(git: &'a Git) -> Self {
        Self { git, exported: RefCell::default() }
    }

    /// Gives later commands this variable, unless the workflow has set it.
    pub fn offer(&self, name: &str, value: &str) {
        if self.host().var(name).is_none() {
            self.exported.borrow_mut().variables.push((name.to_owned(), value.to_owned()));
        }
    }

    fn host(&self) -> &Host {
        &self.git.host
    }

    pub async fn run(&self, launch: &Launch<'_>, printing: &Printing) -> Ending {
        let host = self.host();
        let (_held, started) = (host.hold_signals(), host.clock().elapsed);
        let mut ending = match self.start(launch, printing).await {
            Ok(Exit { code, stdout, timed_out, .. }) => {
                let limit = launch.command.timeout.filter(|_| timed_out);
                let problem = limit.map(|limit| format!("it did not end within its `timeout` of {limit}"));
                Ending { code, stdout, timed_out, problem, ..Ending::default() }
            }
            // A shell's code for a command that could not start.
            Err(error) => Ending { code: 127, problem: Some(error.headline().to_owned()), ..Ending::default() },
        };
        (ending.seconds, ending.stopped) = (host.clock().elapsed.saturating_sub(started), host.is_stopped());
        if let Some(line) = ending.problem.as_ref().map(|problem| format!("The command failed: {problem}")) {
            match printing {
                Printing::Logged(log) => _ = files::write(host, log, line + "\n", WriteMode::Append).await,
                _ => Ui(host).log(&line),
            }
        }
        ending
    }

    async fn start(&self, launch: &Launch<'_>, printing: &Printing) -> Result<Exit> {
        let (host, command) = (self.host(), launch.command);
        let folder = resolve(&host.folder(), &command.working_directory);
        if files::kind_of(host, &folder, Links::Follow).await != Some(FileKind::Folder) {
            let message = format!("its `working-directory`, `{}`, is not a folder", command.working_directory);
            return Err(Error::input(message, ""));
        }
        let mut env = self.environment(command);
        for edit in launch.edits {
            env.set(&edit.name, &edit.applied_to(env.get(&edit.name)));
        }
        for name in EXPORTS {
            env.set(name, &files::write_scratch(host, &name.to_lowercase(), "").await?);
        }
        let exports = EXPORTS.map(|name| env.get(name).unwrap_or_default().to_owned());
        let units: String = launch.units.iter().flat_map(|unit| [unit, "\n"]).collect();
        env.set(UNITS_FILE_VARIABLE, &files::write_scratch(host, "units.txt", units).await?);
        env.set(WORKERS_VARIABLE, &launch.workers.to_string());
        launch.part.iter().for_each(|part| env.set("CI_PLANNER_PART", part));

        let script = script(command, launch.units);
        script.env.iter().for_each(|(name, value)| env.set(name, value));
        let file = files::write_scratch(host, &format!("command.{}", script.extension), script.text).await?;
        let file = if script.extension == "cmd" { file.replace('/', "\\") } else { file };
        let (stdout, stderr) = match printing {
            Printing::Shown => (Sink::Stdout, Sink::Stderr),
            Printing::Aside => (Sink::Stderr, Sink::Stderr),
            Printing::Captured => (Sink::Capture, Sink::Stderr),
            Printing::Logged(log) => (Sink::File(log.clone()), Sink::File(log.clone())),
        };
        let process = Process {
            program: self.locate(script.program).await,
            arguments: script.arguments.iter().map(|&argument| argument.to_owned()).chain([file]).collect(),
            folder: Some(folder),
            env: env.pairs(),
            input: None,
            stdout,
            stderr,
            timeout: command.timeout,
            last_word: None,
            leads_group: true,
        };
        let exit = host.spawn(process).await.map_err(|fault| match fault.code.as_str() {
            "ENOENT" => Error::environment(
                format!("`{}` is not on PATH. Install it, or set another `shell`", script.program),
                "",
            ),
            _ => fault.into(),
        })?;
        self.absorb(exports).await.map(|()| exit)
    }

    /// The Action's inputs, our token among them, never reach a command. `NAME: $NAME` passes on what would be there.
    pub fn environment(&self, command: &Command) -> Variables {
        let (mut env, exported) = (self.host().env().clone(), self.exported.borrow());
        let passes_on = |(name, value): &(String, String)| value.strip_prefix('$') == Some(name);
        let wants_token = command.env.iter().any(|variable| variable.0 == RUNTIME_TOKEN && passes_on(variable));
        env.retain(|name| {
            !name.to_uppercase().starts_with("INPUT_") && (wants_token || !name.eq_ignore_ascii_case(RUNTIME_TOKEN))
        });
        let own = command.env.iter().filter(|variable| !passes_on(variable));
        exported.variables.iter().chain(own).for_each(|(name, value)| env.set(name, value));
        exported.folders.iter().for_each(|folder| env.prepend_to_path(folder));
        env
    }

    /// Takes what a command wrote to the files of `EXPORTS`, and passes it on to the workflow's later steps.
    async fn absorb(&self, paths: [String; 2]) -> Result<()> {
        let mut texts = Vec::new();
        for source in files::read_each(self.host(), paths.into()).await {
            texts.push(source?.map(|source| source.content().to_owned()).unwrap_or_default());
        }
        let variables = assignments(&texts[0])?;
        for (name, text) in EXPORTS.iter().zip(&texts).filter(|(_, text)| !text.is_empty()) {
            if let Some(outer) = self.host().var(name) {
                files::write(self.host(), &outer, format!("{text}\n"), WriteMode::Append).await?;
            }
        }
        let mut exported = self.exported.borrow_mut();
        exported.variables.extend(variables);
        exported.folders.extend(texts[1].lines().filter(|line| !line.is_empty()).map(str::to_owned));
        Ok(())
    }

    /// The `bash` on a Windows PATH may be WSL's, which sees neither the checkout nor the toolchain.
    async fn locate(&self, program: &str) -> String {
        if self.host().is_windows() && ["bash", "sh"].contains(&program) {
            let beside_git = self.git.line(&["--exec-path"]).await.map(|path| resolve(&path, "../../.."));
            for root in beside_git.into_iter().chain(self.host().var("ProgramFiles").map(|path| format!("{path}/Git")))
            {
                let path = format!("{root}/bin/{program}.exe");
                if files::kind_of(self.host(), &path, Links::Follow).await.is_some() {
                    return path;
                }
            }
        }
        program.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::assignments;

    #[test]
    fn exports_are_read_as_the_runner_reads_them() {
        let read = assignments("A=b<<c\r\n\nB<<END\nx\n\ny\nEND\nC<<E\nE\nD=").unwrap();
        let pairs: Vec<(&str, &str)> = read.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        assert_eq!(pairs, [("A", "b<<c"), ("B", "x\n\ny"), ("C", ""), ("D", "")]);
        for text in ["A=1\nB<<END\nx", "A=1\nno operator", "A=1\n=x"] {
            assert!(assignments(text).unwrap_err().headline().starts_with("line 2 "), "{text}");
        }
    }
}
