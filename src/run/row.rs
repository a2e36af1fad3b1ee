//! A job as a workflow's row: one step after another, in one checkout, with all output in the log.

use super::base;
use super::driver::{JobRun, Later, Start, Step, Venue};
use super::keeper::{self, KeptFile};
use super::tracked::TrackedFiles;
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::text::listed;
use crate::config::Command;
use crate::host::Ui;
use crate::host::git::Git;
use crate::host::shell::{CommandRunner, Ending, Printing};
use crate::job::assignment::Assignment;
use std::cell::RefCell;
use std::collections::VecDeque;

pub struct RowVenue<'a> {
    git: &'a Git,
    commands: CommandRunner<'a>,
    steps: RefCell<VecDeque<Step>>,
    assignment: &'a Assignment,
    tracked: RefCell<Option<TrackedFiles<'a>>>,
    kept: RefCell<Vec<KeptFile>>,
}

impl<'a> RowVenue<'a> {
    /// Without `leaves_parts`, no start's files stay under a name of their own, where a later merge would take them in.
    pub async fn run(git: &'a Git, job: &'a JobRun, leaves_parts: bool) -> Result<()> {
        let venue = Self {
            git,
            commands: CommandRunner::new(git),
            steps: RefCell::new(job.steps_in_order().into()),
            assignment: &job.assignment,
            tracked: RefCell::default(),
            kept: RefCell::default(),
        };
        base::offer(git, &job.assignment, &venue.commands).await;
        let driven = job.drive(&venue).await;
        if let Some(tracked) = venue.tracked.take() {
            tracked.put_back().await?;
        }
        let kept = venue.kept.take();
        keeper::prefer_first_tries(&git.host, &kept).await?;
        let kept = keeper::put_back(&git.host, if leaves_parts { &kept } else { &[] }).await?;
        if !kept.is_empty() {
            Ui(&git.host).log(&format!("Kept each part's reports and coverage: {}", listed(kept, 10)));
        }
        driven
    }

    /// A suite must not pass or fail for the company that the plan gave it. On someone's own machine no file is touched.
    async fn prepare_files(&self, step: Step) -> Result<()> {
        let Assignment { groups, setups, .. } = self.assignment;
        let is_shared = |setup: usize| groups.iter().all(|share| share.setups.contains(&setups[setup].0));
        if groups.len() > 1
            && self.tracked.borrow().is_none()
            && !matches!(step, Step::Setup(setup) if is_shared(setup))
        {
            self.tracked.replace(TrackedFiles::watch(self.git).await);
        }
        let Step::Group(group) = step else { return Ok(()) };
        let Some(mut tracked) = self.tracked.take() else { return Ok(()) };
        let hidden =
            if self.git.host.is_in_workflow() { tracked.hide_all_but(&groups[group].setups).await } else { Ok(()) };
        self.tracked.replace(Some(tracked));
        hidden
    }
}

impl Venue for RowVenue<'_> {
    fn keeps_files(&self) -> bool {
        true
    }

    fn ready(&self) -> Vec<Step> {
        self.steps.borrow_mut().pop_front().into_iter().collect()
    }

    fn start<'a>(&'a self, start: &'a Start<'_>) -> Later<'a, Ending> {
        Box::pin(async move {
            if let Err(error) = self.prepare_files(start.step).await {
                return Ending { code: 1, problem: Some(error.headline().to_owned()), ..Ending::default() };
            }
            Ui(&self.git.host).fold(&start.title, self.commands.run(&start.launch, &Printing::Shown)).await
        })
    }

    fn variables(&self, command: &Command) -> Vec<(String, String)> {
        self.commands.environment(command).pairs()
    }

    fn wrote<'a>(&'a self, folder: &'a str, part: &'a str, reports: &'a Globs, paths: &'a [String]) -> Later<'a, ()> {
        Box::pin(async move {
            let kept = keeper::keep(&self.git.host, folder, reports, part, paths).await;
            self.kept.borrow_mut().extend(kept);
        })
    }

    fn ended<'a>(&'a self, step: Step, _: &'a JobRun) -> Later<'a, Result<Option<String>>> {
        Box::pin(async move {
            let is_last = self.steps.borrow().is_empty();
            let Some(mut tracked) = self.tracked.take() else { return Ok(None) };
            let undo = self.git.host.is_in_workflow();
            let changed = async {
                if let Step::Setup(setup) = step {
                    return tracked.after_setup(&self.assignment.setups[setup].0).await.map(|()| Vec::new());
                }
                let paths = tracked.changes(undo).await?;
                tracked.show_again().await.map(|()| paths)
            };
            let changed = changed.await;
            self.tracked.replace(Some(tracked));
            let effect = if undo { "Later groups ran without the change" } else { "Later groups see the change" };
            let changed = Some(changed?).filter(|paths| !paths.is_empty() && !is_last);
            Ok(changed.map(|paths| format!("it changed tracked files: {}. {effect}", listed(paths, 5))))
        })
    }
}
