//! Keeps work that could run elsewhere off a class that is crowded or slow to start.

use super::note::Note;
use super::task::{CapReason, Task};
use super::waits::Waits;
use crate::base::measure::{Ratio, Time};
use crate::base::text::{count, quoted};
use crate::config::Admission;
use crate::solve::{self, Cap, Problem, SearchSettings};

pub(super) fn apply(task: &mut Task, waits: &Waits) {
    for index in 0..task.settings.classes.len() {
        let class = task.settings.classes[index].clone();
        let Some(admission) = &class.configured.admission else { continue };
        let reserved = class.configured.reserved_jobs.unwrap_or_default().0;
        let bound = bound_rows(&task.problem, index);
        match refusal(admission, bound.saturating_add(reserved), waits.on(&class)) {
            Some(why) => {
                let optional = task.problem.suites.iter_mut().filter(|suite| suite.fits[index].is_some());
                let closed = |other: usize| {
                    task.problem.row_caps.iter().any(|cap| cap.jobs == 0 && cap.classes.contains(&other))
                };
                let mut kept_away = false;
                for suite in optional.filter(|suite| {
                    (0..suite.fits.len()).any(|other| other != index && suite.fits[other].is_some() && !closed(other))
                }) {
                    suite.fits[index] = None;
                    kept_away = true;
                }
                if kept_away {
                    task.notes.push(Note::info(format!(
                        "Work that can run elsewhere stays off {}: {why}.",
                        quoted(&class.name)
                    )));
                }
            }
            None => {
                if let Some(limit) = admission.limit {
                    let jobs = limit.0.saturating_sub(reserved).max(bound);
                    task.cap_rows(Cap { classes: vec![index], jobs }, CapReason::Admission(index));
                }
            }
        }
    }
}

fn refusal(admission: &Admission, rows: u32, wait: Option<Time>) -> Option<String> {
    if let Some(threshold) = admission.threshold.or(admission.limit).filter(|threshold| rows > threshold.0) {
        return Some(format!(
            "{} can run nowhere else, past its threshold of {}",
            count(rows as usize, "row"),
            threshold.0
        ));
    }
    let max_wait = admission.max_wait?;
    match wait {
        None => Some(format!("no job of the last {} shows how long its queue is", admission.max_age())),
        Some(wait) => (wait >= max_wait).then(|| format!("recent jobs waited {wait}, and the limit is {max_wait}")),
    }
}

/// The rows that the suites with no other class take there.
fn bound_rows(problem: &Problem, class: usize) -> u32 {
    let is_bound =
        |suite: &solve::Suite| (0..suite.fits.len()).all(|other| suite.fits[other].is_some() == (other == class));
    let kept: Vec<usize> = (0..problem.suites.len()).filter(|&suite| is_bound(&problem.suites[suite])).collect();
    let renumbered = |&suite: &usize| solve::Suite {
        apart_from: problem.suites[suite]
            .apart_from
            .iter()
            .filter_map(|other| kept.binary_search(other).ok())
            .collect(),
        ..problem.suites[suite].clone()
    };
    let search = SearchSettings { effort: Ratio::new(1, 10), ..problem.search };
    let alone = Problem { suites: kept.iter().map(renumbered).collect(), search, max_cost: None, ..problem.clone() };
    // Where these have no plan, the real solve says why.
    solve::solve(&alone).map_or(u32::MAX, |solution| solution.jobs.len() as u32)
}
