//! How long recent jobs waited for each class's machines.

use super::note::Note;
use crate::base::measure::Time;
use crate::config::{Class, Settings};
use crate::github::{Instant, WorkflowJob, queue_waits};

const USUAL_WINDOW: Time = Time::minutes(24 * 60);

#[derive(Clone, Debug, Default)]
pub struct Waits {
    medians: Vec<(String, Time)>,
    pub(super) note: Option<Note>,
}

/// How far back waits count for the class, if they matter there.
fn window(settings: &Settings, class: &Class) -> Option<Time> {
    let for_admission = class.configured.admission.as_ref().filter(|admission| admission.max_wait.is_some());
    let for_all = (settings.budgets.measure_waits == Some(true)).then_some(USUAL_WINDOW);
    for_admission.map(|admission| admission.max_age()).or(for_all)
}

impl Waits {
    pub fn matter(settings: &Settings) -> bool {
        settings.classes.iter().any(|class| window(settings, class).is_some())
    }

    /// `trouble` is what kept some of the jobs from being read. It never fails a plan.
    pub fn observed(settings: &Settings, jobs: &[WorkflowJob], now: Instant, trouble: Option<&str>) -> Self {
        let median = |class: &Class| {
            let wait = queue_waits(jobs, std::slice::from_ref(class), now, window(settings, class)?).pop()??;
            Some((class.name.clone(), wait.median))
        };
        let note = trouble.map(|why| Note::info(format!("Recent queue waits could not all be read: {why}.")));
        Self { medians: settings.classes.iter().filter_map(median).collect(), note }
    }

    pub(super) fn on(&self, class: &Class) -> Option<Time> {
        self.medians.iter().find(|(name, _)| *name == class.name).map(|&(_, wait)| wait)
    }
}
