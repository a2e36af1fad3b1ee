//! Which class a job ran on, and how long jobs wait there.

use super::job::{JobState, WorkflowJob};
use super::reply::Instant;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::config::{Class, RunsOn};

/// A job that is still queued after this long shows a slow class, even if no other job there has started.
const TELLING_WAIT: Time = Time::MINUTE;

/// Whether `text` fits a pattern in which `*` stands for anything, in any letter case.
pub fn fits(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.to_ascii_lowercase(), text.to_ascii_lowercase());
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))).is_some()
}

impl WorkflowJob {
    /// Whether it asked for exactly this `runs-on`, whatever stood for the placeholders.
    pub fn asked_for(&self, runs_on: &RunsOn) -> bool {
        let wanted = runs_on.for_job(&self.run.to_string(), "*");
        let same_labels = wanted.labels().iter().all(|pattern| self.labels.iter().any(|label| fits(pattern, label)))
            && self.labels.iter().all(|label| wanted.labels().iter().any(|pattern| fits(pattern, label)));
        match (&wanted, &self.runner_group) {
            // A reply names the group only once the job has a machine.
            (RunsOn::Group { labels, .. }, None) => same_labels && !labels.is_empty(),
            (RunsOn::Group { group, labels }, Some(own)) => fits(group, own) && (same_labels || labels.is_empty()),
            _ => same_labels,
        }
    }

    /// A group's class comes before one that has only its labels.
    pub fn class_among<'a>(&self, classes: &'a [Class]) -> Option<&'a Class> {
        let asked = classes.iter().filter(|class| self.asked_for(&class.runs_on));
        asked.min_by_key(|class| !matches!(class.runs_on, RunsOn::Group { .. }))
    }
}

/// Of an even count, halfway between the middle two.
pub fn median(mut times: Vec<Time>) -> Option<Time> {
    times.order_by(Ord::cmp);
    let (upper, lower) = (times.get(times.len() / 2)?, times.get((times.len() - 1) / 2)?);
    Some(Time(upper.0.midpoint(lower.0)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueWait {
    pub median: Time,
    pub samples: u32,
    /// The age of the newest sample.
    pub age: Time,
}

/// For each class, in their order, what the waits that ended within `window` before `now` say, if there are any.
///
/// A job that never got a machine waited at least as long as it was seen to. That counts only where it is longer than
/// the class's usual wait, so a stuck class looks slow and a job queued a moment ago does not make it look fast.
pub fn queue_waits(jobs: &[WorkflowJob], classes: &[Class], now: Instant, window: Time) -> Vec<Option<QueueWait>> {
    let waits_of = |class: &Class| {
        let (mut samples, mut unserved) = (Vec::new(), Vec::new());
        for job in jobs.iter().filter(|job| job.asked_for(&class.runs_on) && !job.is_carried()) {
            let (list, until) = match job.state {
                _ if job.started.is_some() => (&mut samples, job.started),
                JobState::Queued => (&mut unserved, Some(now)),
                JobState::Ended if !job.concluded("skipped") => (&mut unserved, job.ended),
                _ => continue,
            };
            let sample = job.created.zip(until).map(|(created, until)| (until.since(created), now.since(until)));
            list.extend(sample.filter(|&(_, age)| age <= window));
        }
        let median_of = |samples: &[(Time, Time)]| median(samples.iter().map(|&(wait, _)| wait).collect());
        let usual = median_of(&samples).unwrap_or(TELLING_WAIT);
        samples.extend(unserved.into_iter().filter(|&(wait, _)| wait > usual));
        let age = samples.iter().map(|&(_, age)| age).min()?;
        Some(QueueWait { median: median_of(&samples)?, samples: samples.len() as u32, age })
    };
    classes.iter().map(waits_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Runner;

    const NOW: u64 = 10_000;

    fn class(runs_on: RunsOn) -> Class {
        Runner { runs_on: Some(runs_on), ..Runner::default() }.class("class", false)
    }

    fn at(seconds: u64) -> Option<Instant> {
        Some(Instant(seconds * 1_000))
    }

    fn served(label: &str, created: u64, wait: u64) -> WorkflowJob {
        let (created, started) = (at(created), at(created + wait));
        WorkflowJob {
            run: 77,
            labels: vec![label.into()],
            state: JobState::Running,
            created,
            started,
            ..WorkflowJob::default()
        }
    }

    fn queued(label: &str, since: u64) -> WorkflowJob {
        WorkflowJob { state: JobState::Queued, started: None, ..served(label, NOW - since, 0) }
    }

    /// The median, the samples and the age, for the label `a`.
    fn waits(jobs: &[WorkflowJob]) -> Option<(u64, u32, u64)> {
        let waits = queue_waits(jobs, &[class(RunsOn::Label("a".into()))], at(NOW)?, Time::minutes(30))[0]?;
        Some((waits.median.0 / 1_000, waits.samples, waits.age.0 / 1_000))
    }

    #[test]
    fn only_recent_waits_of_the_class_count() {
        let carried = WorkflowJob { attempt: Some(2), started: at(9_000), ended: at(9_100), ..served("a", 9_900, 0) };
        let others = [served("b", 9_000, 500), served("a", 100, 900), carried];
        assert_eq!(waits(&others), None);
        let own = [served("a", 9_000, 4), served("A", 9_500, 10), served("a", 9_800, 90)];
        assert_eq!(waits(&[own, others].concat()), Some((10, 3, 110)));
    }

    #[test]
    fn a_stuck_class_looks_slow_and_a_fresh_job_says_nothing() {
        assert_eq!(waits(&[queued("a", 2)]), None);
        assert_eq!(waits(&[queued("a", 600)]), Some((600, 1, 0)));
        assert_eq!(waits(&[served("a", 9_000, 5), queued("a", 300), queued("a", 400)]), Some((300, 3, 0)));
        assert_eq!(waits(&[served("a", 9_000, 200), queued("a", 1), queued("a", 2)]), Some((200, 1, 800)));
    }

    #[test]
    fn templates_and_groups_find_their_jobs() {
        let template = RunsOn::Label("runs-on={run-id}-{job-id}/runner=2cpu".into());
        assert!(served("runs-on=77-j12/runner=2cpu", 0, 0).asked_for(&template));
        assert!(!served("runs-on=77-j12/runner=2cpu/spot=false", 0, 0).asked_for(&template));
        assert!(!served("a", 0, 0).asked_for(&RunsOn::Labels(vec!["a".into(), "b".into()])));

        let group = RunsOn::Group { group: "release".into(), labels: vec!["a".into()] };
        let classes = [class(RunsOn::Label("a".into())), class(group.clone())];
        let in_group = |name: &str| WorkflowJob { runner_group: Some(name.into()), ..served("a", 0, 0) };
        assert_eq!(in_group("Release").class_among(&classes).unwrap().runs_on, group);
        assert_eq!(in_group("Default").class_among(&classes).unwrap().runs_on, classes[0].runs_on);
    }
}
