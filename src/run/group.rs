//! One group under way: each start of its command, and what that shows.

use super::batches::{batches, operand};
use super::driver::{Start, Step, Venue};
use super::hooked::Hook;
use super::kept::searches;
use super::stamps::Stamps;
use super::witness::Witness;
use crate::base::diagnostic::Result;
use crate::base::paths::{join, resolve};
use crate::base::text::{count, quoted};
use crate::config::Command;
use crate::host::shell::{Ending, Launch};
use crate::host::{Host, files};
use crate::job::assignment::{Assignment, Handover, Share};
use crate::job::receipt::{GroupResult, Outcome, add_once};
use std::ops::Range;

/// Stretches of a group's units, one for each start.
fn starts<V: Venue>(host: &Host, share: &Share) -> Vec<Range<usize>> {
    let whole = 0..share.units.len();
    if V::HAS_OWN_STEPS { vec![whole] } else { batches(share, host.is_windows()) }
}

pub(super) async fn run<V: Venue>(
    host: &Host,
    assignment: &Assignment,
    index: usize,
    result: &mut GroupResult,
    venue: &V,
) -> Result<()> {
    let share = &assignment.groups[index];
    let (reports, batches, folder) =
        (share.report_globs()?, starts::<V>(host, share), &share.command.working_directory);
    // Files need keeping only if a later start may replace them.
    let keeps_files = V::KEEPS_FILES && (assignment.groups.len() > 1 || batches.len() > 1);
    let sweeps = searches(&reports, folder, keeps_files);
    let earlier_starts: usize = assignment.groups[..index].iter().map(|share| starts::<V>(host, share).len()).sum();
    let mut before = match venue.earlier_files(index) {
        Some(stamps) => stamps,
        None => Stamps::take(host, folder, &sweeps, &reports).await,
    };
    let (mut witness, mut hook) = (Witness::default(), None);
    if let Some(hooked) = share.hooked() {
        hook = Some(Hook::new(host, assignment, share, hooked).await?);
    }
    let is_in_folders = share.handover == Handover::Folders && !V::HAS_OWN_STEPS;
    for (number, batch) in batches.iter().enumerate() {
        let units: Vec<String> = share.units[batch.clone()].iter().map(|unit| operand(share, unit)).collect();
        let part = format!("{}-part{}", assignment.job, earlier_starts + number + 1);
        let hooked = match &hook {
            Some(hook) => Some(hook.prepare(batch).await?),
            None => None,
        };
        let command = match &hooked {
            Some(hooked) => hooked.command.clone(),
            None if is_in_folders => Command { working_directory: join(folder, &units[0]), ..share.command.clone() },
            None => share.command.clone(),
        };
        let edits = hooked.as_ref().map_or(&[][..], |hooked| &hooked.edits);
        let launch = Launch { command: &command, units: &units, workers: result.workers, part: Some(&part), edits };
        let start = Start { step: Step::Group(index), title: title(share, &launch, number, batches.len()), launch };
        let ending = venue.start(&start).await;
        result.seconds += ending.seconds;
        result.invocations += 1;

        let after = Stamps::take(host, folder, &sweeps, &reports).await;
        let written = after.written_since(&before);
        if keeps_files {
            venue.wrote(folder, &part, &reports, &written).await;
        }
        let is_empty = ending.problem.is_none() && share.empty_exit_code == Some(ending.code);
        if let Some(hooked) = hooked {
            let observed = hooked.observe(host).await;
            hook.iter_mut().for_each(|hook| hook.weigh(&observed, ending.passed() || is_empty, result));
        } else {
            for path in written.iter().filter(|path| reports.matches(path)) {
                witness.add(path, files::read(host, &resolve(folder, path)).await);
            }
            // A command that found no tests need write no report, but one that it wrote must bear that out.
            witness.weigh(share, batch.clone(), ending.passed() || (is_empty && witness.has_reports()), result);
        }
        if is_in_folders {
            let unit = &mut result.units[batch.start];
            (unit.seconds, unit.failed) = (Some(ending.seconds), !ending.passed() && !is_empty);
        }
        note_ending(&ending, is_empty, is_in_folders.then(|| units[0].as_str()), result);
        if ending.stopped {
            break;
        }
        before = after;
    }
    witness.judge_silence(host, share, result).await;
    if !result.problems.is_empty() {
        result.outcome = Outcome::Failed;
    } else if result.outcome != Outcome::CutOff {
        result.outcome = Outcome::Passed;
    }
    hook.map_or(Ok(()), |hook| hook.close(result))
}

/// `place` is the unit in whose folder the command ran.
fn note_ending(ending: &Ending, is_empty: bool, place: Option<&str>, result: &mut GroupResult) {
    result.timed_out |= ending.timed_out;
    if ending.stopped {
        result.outcome = Outcome::CutOff;
    } else if !ending.passed() && !is_empty {
        add_once(
            &mut result.problems,
            place.map_or(ending.why(), |unit| format!("in {} {}", quoted(unit), ending.why())),
        );
    }
}

pub(super) fn title(share: &Share, launch: &Launch, number: usize, starts: usize) -> String {
    let (mut title, units) = (share.suite.clone(), count(launch.units.len(), "unit"));
    match (&share.handover, launch.units) {
        (_, []) => {}
        (Handover::Folders, [folder]) => title += &format!(": {folder}"),
        (Handover::Hook(_), _) => title += &format!(": {units}"),
        _ => title += &format!(": {units} on {}", count(launch.workers as usize, "worker")),
    }
    if starts > 1 {
        title += &format!(" (part {} of {starts})", number + 1);
    }
    title
}
