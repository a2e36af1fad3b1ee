//! Answers the planner's searches. Suites and variants that ask the same thing share one answer.

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::paths::resolve;
use crate::base::text::quoted;
use crate::config::{Command, Work};
use crate::host::files::{self, Links};
use crate::host::git::Git;
use crate::host::listing::FileListing;
use crate::host::need::FileKind;
use crate::host::shell::{CommandRunner, Ending, Launch, Printing};
use crate::host::{Host, Ui};
use crate::plan::{Found, Planner, Printed, Search};
use crate::run::members;
use crate::runners::{COVERAGE_SETTINGS, WRAPPER_SETTINGS, is_wrapped_in_threshold};
use crate::select::words_through_scripts;

/// How long required work waits for one command of an advisory suite that has no `timeout`.
const ADVISORY_TIMEOUT: Time = Time::minutes(5);

struct Searcher<'a> {
    host: &'a Host,
    commands: CommandRunner<'a>,
    files: FileListing<'a>,
    ran: Vec<((Command, Vec<String>), Ending)>,
}

/// The required suites come first, so that nothing that an advisory one installs or exports can change what they find.
pub(super) async fn discover(git: &Git, planner: &Planner) -> Result<Vec<Found>> {
    let work_of = |search: &Search| {
        let work = &planner.situation.settings.work;
        &work[work.partition_point(|work| *work.name < search.suite)]
    };
    let (advisory, required): (Vec<Search>, Vec<Search>) =
        planner.searches().into_iter().partition(|search| work_of(search).advisory == Some(true));
    let mut searcher =
        Searcher { host: &git.host, commands: CommandRunner::new(git), files: FileListing::new(git), ran: Vec::new() };
    let mut found = Vec::new();
    for search in &required {
        searcher.set_up(search, None).await?;
    }
    for search in &required {
        found.push(searcher.answer(search, work_of(search), None).await?);
    }
    for search in &advisory {
        let ran_before = searcher.ran.len();
        let set_up = searcher.set_up(search, Some(ADVISORY_TIMEOUT)).await;
        if searcher.ran.len() > ran_before {
            searcher.files = FileListing::new(git);
        }
        let answer = match set_up {
            Ok(()) => searcher.answer(search, work_of(search), Some(ADVISORY_TIMEOUT)).await,
            Err(error) => Err(error),
        };
        found.push(match answer {
            Err(error) if !git.host.is_stopped() => {
                Found { suite: search.suite.clone(), failure: Some(error.headline().to_owned()), ..Found::default() }
            }
            answer => answer?,
        });
    }
    Ok(found)
}

impl Searcher<'_> {
    async fn once(
        &mut self,
        title: &str,
        launch: Launch<'_>,
        printing: Printing,
        timeout: Option<Time>,
    ) -> Result<Ending> {
        let key = (launch.command.clone(), launch.units.to_vec());
        if let Some((_, ending)) = self.ran.iter().find(|(known, _)| *known == key) {
            return Ok(ending.clone());
        }
        let command = Command { timeout: launch.command.timeout.or(timeout), ..launch.command.clone() };
        let launch = Launch { command: &command, ..launch };
        let run = self.commands.run(&launch, &printing);
        let is_announced = self.host.is_action() || !matches!(printing, Printing::Captured);
        let ending = if is_announced { Ui(self.host).fold(title, run).await } else { run.await };
        if ending.stopped {
            return Err(Error::failed("stopped by a signal", ""));
        }
        self.ran.push((key, ending.clone()));
        Ok(ending)
    }

    async fn printed(
        &mut self,
        title: String,
        command: &Command,
        units: &[String],
        timeout: Option<Time>,
    ) -> Result<Printed> {
        let ending = self.once(&title, Launch { units, ..Launch::of(command) }, Printing::Captured, timeout).await?;
        // A command that ends politely at its timeout has still not printed everything.
        Ok(Printed { code: if ending.timed_out { -1 } else { ending.code as i32 }, stdout: ending.stdout })
    }

    async fn set_up(&mut self, search: &Search, timeout: Option<Time>) -> Result<()> {
        for (name, command) in &search.setups {
            let printing = if self.host.is_action() { Printing::Shown } else { Printing::Aside };
            let ending =
                self.once(&format!("The set-up {}", quoted(name)), Launch::of(command), printing, timeout).await?;
            if !ending.passed() {
                let how =
                    ending.problem.map_or(format!(" with exit code {}", ending.code), |problem| format!(": {problem}"));
                return Err(Error::environment(format!("the set-up {} failed{how}", quoted(name)), ""));
            }
        }
        Ok(())
    }

    async fn answer(&mut self, search: &Search, work: &Work, timeout: Option<Time>) -> Result<Found> {
        let (suite, mut found) = (quoted(&search.suite), Found { suite: search.suite.clone(), ..Found::default() });
        let (mut matched, globs) = (Vec::new(), work.unit_globs());
        for root in &search.roots {
            let paths = self.files.under(&search.directory, root).await?;
            matched.extend(paths.into_iter().filter(|path| globs.as_ref().is_some_and(|files| files.matches(path))));
        }
        let stats = files::stats(
            self.host,
            matched.iter().map(|path| resolve(&search.directory, path)).collect(),
            Links::Follow,
        )
        .await;
        // A file that a sparse checkout leaves out is still a unit.
        let files = matched
            .into_iter()
            .zip(stats)
            .filter(|(_, stat)| stat.as_ref().is_none_or(|stat| stat.kind != FileKind::Folder));
        (found.units, found.sizes) = files.map(|(path, stat)| (path, stat.map_or(-1.0, |stat| stat.size))).unzip();
        if work.r#use.is_some() && work.execution.run.as_ref().is_some_and(|run| run.contains("coverage")) {
            let paths = COVERAGE_SETTINGS.map(|name| resolve(&search.directory, name));
            let read = files::read_each(self.host, paths.into()).await;
            found.coverage_settings = read.into_iter().flatten().flatten().map(|source| source.text).collect();
        }
        if let Some(run) = work.execution.run.as_ref().filter(|_| work.r#use.is_some()) {
            let paths = ["package.json"].iter().chain(&WRAPPER_SETTINGS).map(|name| resolve(&search.directory, name));
            let read = files::read_each(self.host, paths.collect()).await;
            let texts: Vec<&str> =
                read.iter().map(|file| file.iter().flatten().next().map_or("", Source::content)).collect();
            found.is_wrapped_in_threshold =
                is_wrapped_in_threshold(&words_through_scripts([run.as_str()], texts[0]), &texts.concat());
        }
        if let Some(script) = &search.script {
            (found.units, found.manager) = members::with_script(self.host, &search.directory, script).await?;
        }
        if let Some(list) = &search.list {
            found.listed = Some(self.printed(format!("List {suite}"), list, &[], timeout).await?);
        }
        if let Some((related, starts)) = &search.related {
            for paths in starts {
                let answer = self.printed(format!("Find related tests of {suite}"), related, paths, timeout).await?;
                // After such an answer the whole suite runs, whatever the others are.
                let is_last = answer.code != 0 || answer.stdout.trim().is_empty();
                found.related_answers.push(answer);
                if is_last {
                    break;
                }
            }
        }
        for candidates in &search.timings {
            found.timings.extend(first_readable(self.host, candidates).await);
        }
        Ok(found)
    }
}

/// Timings are advice, so a file that cannot be read counts as missing.
async fn first_readable(host: &Host, paths: &[String]) -> Option<Source> {
    for path in paths {
        if let Ok(Some(source)) = files::read_if_present(host, path).await {
            return Some(source);
        }
    }
    None
}
