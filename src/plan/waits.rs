//! How long recent jobs waited for each class's machines.

use super::planner::Planner;
use super::public::Note;
use crate::base::measure::Time;
use crate::config::Class;
use crate::github::{Instant, Job, QueueWait, Run, queue_waits};
use crate::select::workflow_file;

/// One request lists the runs, and each run's jobs take another.
const RUNS_SAMPLED: usize = 3;
const USUAL_WINDOW: Time = Time::minutes(24 * 60);

impl Planner {
    /// How far back waits count for the class, if they matter there.
    fn wait_window(&self, class: &Class) -> Option<Time> {
        let for_admission = class.configured.admission.as_ref().filter(|admission| admission.max_wait.is_some());
        for_admission
            .map(|admission| admission.max_age())
            .or((self.settings.budgets.measure_waits == Some(true)).then_some(USUAL_WINDOW))
    }

    /// The workflow whose runs show the waits, if the plan has a use for them.
    pub fn workflow_to_sample(&self) -> Option<&str> {
        let needed = self.selected().next().is_some()
            && self.settings.classes.iter().any(|class| self.wait_window(class).is_some());
        workflow_file(self.event.as_ref().filter(|_| needed)?)
    }

    /// From a page of that workflow's runs, newest first.
    pub fn runs_to_sample(&self, page: String) -> Vec<u64> {
        let own = self.event.as_ref().and_then(|event| event.context.run_id.parse().ok());
        let had_jobs = |run: &Run| {
            Some(run.id) != own && !matches!(run.conclusion.as_str(), "skipped" | "action_required" | "startup_failure")
        };
        Run::list(&[page])
            .unwrap_or_default()
            .into_iter()
            .filter(had_jobs)
            .map(|run| run.id)
            .take(RUNS_SAMPLED)
            .collect()
    }

    /// `trouble` is what kept some of the replies from coming. It never fails a plan.
    pub fn observe_waits(&mut self, jobs: &[String], now: Instant, trouble: Option<&str>) {
        let jobs: Vec<Job> = jobs.chunks(1).flat_map(|page| Job::list(page).unwrap_or_default()).collect();
        let wait = |class: &Class| -> Option<(String, QueueWait)> {
            Some((
                class.name.clone(),
                queue_waits(&jobs, std::slice::from_ref(class), now, self.wait_window(class)?).pop()??,
            ))
        };
        self.waits = self.settings.classes.iter().filter_map(wait).collect();
        self.notes.extend(trouble.map(|why| Note::info(format!("Recent queue waits could not all be read: {why}."))));
    }

    pub(super) fn wait_on(&self, class: &Class) -> Option<Time> {
        self.waits.iter().find(|(name, _)| *name == class.name).map(|(_, wait)| wait.median)
    }
}
