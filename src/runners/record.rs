//! What the hooks of one start wrote down, held against what they were told to take.

use super::Parallelism;
use super::division::{Division, test_unit};
use crate::base::measure::Time;
use crate::base::order::Order;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestOutcome {
    Skipped,
    Passed,
    Failed,
}

/// What a runner said of a failure.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Failure {
    pub message: String,
    /// Text that names files and lines, the likeliest first.
    pub trace: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Start,
    Found,
    Test,
    Done,
    Error,
    Bail,
    Empty,
}

/// One line of a record. Each kind has only some of the fields.
#[derive(Deserialize)]
struct Event {
    #[serde(rename = "type")]
    kind: Kind,
    at: Option<f64>,
    workers: Option<u32>,
    spreads: Option<bool>,
    whole: Option<String>,
    appends: Option<bool>,
    unit: Option<String>,
    tests: Option<Vec<String>>,
    test: Option<String>,
    title: Option<String>,
    outcome: Option<TestOutcome>,
    seconds: Option<f64>,
    failed: Option<bool>,
    conditional: Option<bool>,
    failure: Option<Failure>,
    scope: Option<String>,
}

/// An outcome with the process that gave it. A later process is a second try, and within one a failure stays.
#[derive(Clone, Copy, Debug)]
struct Latest {
    process: usize,
    outcome: TestOutcome,
}

impl Latest {
    fn then(self, next: Self) -> Self {
        let stays = next.outcome == TestOutcome::Skipped
            || (self.process == next.process && self.outcome == TestOutcome::Failed);
        if stays { self } else { next }
    }
}

#[derive(Clone, Debug)]
pub struct TestRun {
    latest: Latest,
    seconds: f64,
    /// Some process ended with it failed.
    has_failed_once: bool,
    /// Some code skipped it as the tests ran, perhaps for another's failure.
    pub is_conditional: bool,
    pub title: String,
    /// Its first failure, even if a later try passed.
    pub failure: Option<Failure>,
}

impl TestRun {
    /// A later process may be a second try, or a run under other settings. Only a command that passed shows which.
    pub fn outcome(&self, has_command_passed: bool) -> TestOutcome {
        if self.has_failed_once && !has_command_passed { TestOutcome::Failed } else { self.latest.outcome }
    }

    pub fn seconds(&self) -> Time {
        Time::from_seconds(self.seconds)
    }
}

/// A unit, as far as this start had to run it.
#[derive(Clone, Debug, Default)]
pub struct UnitRun {
    /// A process that had to run whole took it.
    pub is_bound: bool,
    /// The tests that must end, where they were listed.
    due: Option<IndexSet<String>>,
    pub tests: IndexMap<String, TestRun>,
    done: Option<Latest>,
    /// Its first failure outside any test.
    failure: Option<Failure>,
    /// How many processes ran it to its end.
    pub ends: u32,
    load_seconds: Option<f64>,
    whole_seconds: Option<f64>,
}

fn add(sum: &mut Option<f64>, seconds: Option<f64>) {
    *sum = seconds.map(|seconds| seconds.max(0.0) + sum.unwrap_or_default()).or(*sum);
}

impl UnitRun {
    pub fn has_ended(&self) -> bool {
        self.due.as_ref().map_or(self.done.is_some(), |due| due.iter().all(|test| self.tests.contains_key(test)))
    }

    /// The tests that were listed, and did not end.
    pub fn unreached(&self) -> impl Iterator<Item = &String> {
        self.due.iter().flatten().filter(|test| !self.tests.contains_key(*test))
    }

    /// Its failure outside any test, unless a later process made up for that.
    pub fn own_failure(&self, has_command_passed: bool) -> Option<&Failure> {
        let stays = self.done.is_some_and(|last| last.outcome == TestOutcome::Failed);
        self.failure.as_ref().filter(|_| stays || !has_command_passed)
    }

    pub fn has_failed(&self) -> bool {
        self.own_failure(true).is_some() || self.tests.values().any(|test| test.latest.outcome == TestOutcome::Failed)
    }

    pub fn is_skipped(&self) -> bool {
        !self.tests.is_empty() && self.tests.values().all(|test| test.latest.outcome == TestOutcome::Skipped)
    }

    /// The part of its `seconds` that every job pays, whichever takes the unit.
    pub fn loading(&self) -> Option<Time> {
        self.load_seconds.filter(|_| self.whole_seconds.is_none()).map(Time::from_seconds)
    }

    /// A result from the runner's cache has none.
    pub fn seconds(&self) -> Option<Time> {
        let mut parts = self.load_seconds;
        self.tests.values().for_each(|test| add(&mut parts, Some(test.seconds)));
        self.whole_seconds.or(parts).map(Time::from_seconds)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Observed {
    pub has_started: bool,
    pub parallelism: Option<Parallelism>,
    /// The setting for which a process had to run whole.
    pub whole: Option<String>,
    /// That setting also judges what the command's earlier processes ran.
    pub judges_earlier: bool,
    /// The runs that would have failed for having no test, by what the hook calls each, which may be nothing.
    pub excused: IndexSet<String>,
    pub units: IndexMap<String, UnitRun>,
    /// How many processes found each unit, whoever takes it.
    pub findings: FxHashMap<String, u32>,
    /// The files, and the named tests, that were found and left to other starts.
    pub left: IndexSet<String>,
    /// What ran though it belongs elsewhere.
    pub strays: IndexSet<String>,
    /// Failures that belong to no unit.
    pub errors: Vec<Failure>,
    /// A process ended with a unit still due, though it was not told to stop at a failure.
    pub has_crashed: bool,
    /// A line could not be read, so it may hide anything.
    pub is_damaged: bool,
}

/// The process whose events are being read.
struct Process<'a> {
    number: usize,
    division: &'a Division,
    is_whole: bool,
    has_bailed: bool,
    found: FxHashSet<String>,
    /// By unit, the tests that have yet to end. Where none were listed, it waits for its `done`.
    awaited: FxHashMap<String, Option<FxHashSet<String>>>,
}

impl Observed {
    /// `records` has the text that each process wrote.
    pub fn read(records: &[&str], division: &Division) -> Self {
        let (mut observed, mut processes) = (Self::default(), Vec::new());
        for record in records.iter().filter(|record| !record.trim().is_empty()) {
            let mut events = record.lines().filter(|line| !line.trim().is_empty()).map(serde_json::from_str::<Event>);
            match events.next() {
                Some(Ok(start @ Event { kind: Kind::Start, at: Some(at), .. })) => processes.push((at, start, events)),
                _ => observed.is_damaged = true,
            }
        }
        processes.order_by(|a, b| a.0.total_cmp(&b.0));
        let undivided = division.undivided();
        for (number, (_, start, events)) in processes.into_iter().enumerate() {
            let is_whole = start.whole.is_some();
            let (division, found, awaited) =
                (if is_whole { &undivided } else { division }, Default::default(), Default::default());
            let mut process = Process { number, division, is_whole, has_bailed: false, found, awaited };
            for event in [Ok(start)].into_iter().chain(events) {
                match event {
                    Ok(event) => observed.take(event, &mut process),
                    Err(_) => observed.is_damaged = true,
                }
            }
            observed.close(process);
        }
        observed
    }

    fn close(&mut self, Process { found, awaited, has_bailed, .. }: Process) {
        found.into_iter().for_each(|unit| *self.findings.entry(unit).or_default() += 1);
        for (unit, tests) in awaited {
            let has_ended = tests.is_some_and(|tests| tests.is_empty());
            self.units[&unit].ends += u32::from(has_ended);
            self.has_crashed |= !has_ended && !has_bailed;
        }
    }

    fn find(&mut self, unit: String, tests: Option<Vec<String>>, seconds: Option<f64>, process: &mut Process) {
        let division = process.division;
        process.found.insert(unit.clone());
        if !division.takes(&unit, None) {
            self.left.insert(unit.clone());
        }
        if !division.loads(&unit) {
            return;
        }
        let given_away = tests.iter().flatten().filter(|test| division.names(&unit, test) == Some(false));
        self.left.extend(given_away.map(|test| test_unit(&unit, test)));
        let (run, awaited) =
            (self.units.entry(unit.clone()).or_default(), process.awaited.entry(unit.clone()).or_default());
        if let Some(mut tests) = tests {
            tests.retain(|test| division.takes(&unit, Some(test)));
            awaited.get_or_insert_default().extend(tests.iter().cloned());
            run.due.get_or_insert_default().extend(tests);
        }
        run.is_bound |= process.is_whole;
        add(&mut run.load_seconds, seconds);
    }

    fn take(&mut self, event: Event, process: &mut Process) {
        let division = process.division;
        let Event {
            kind,
            workers,
            spreads,
            whole,
            appends,
            unit,
            tests,
            test,
            title,
            outcome,
            seconds,
            failed,
            conditional,
            failure,
            scope,
            ..
        } = event;
        match (kind, unit, test.zip(outcome)) {
            (Kind::Start, ..) => {
                let said =
                    workers.map(|workers| Parallelism { spreads: spreads == Some(true), ..Parallelism::of(workers) });
                self.parallelism = self.parallelism.into_iter().chain(said).max_by_key(|said| said.workers);
                self.judges_earlier |= whole.is_some() && appends == Some(true);
                (self.has_started, self.whole) = (true, self.whole.take().or(whole));
            }
            (Kind::Found, Some(unit), _) => self.find(unit, tests, seconds, process),
            (Kind::Test, Some(unit), Some((test, outcome))) if division.takes(&unit, Some(&test)) => {
                process.awaited.get_mut(&unit).into_iter().flatten().for_each(|tests| _ = tests.remove(&test));
                let (latest, has_failed) =
                    (Latest { process: process.number, outcome }, outcome == TestOutcome::Failed);
                let first = TestRun {
                    latest,
                    seconds: 0.0,
                    has_failed_once: false,
                    is_conditional: conditional == Some(true),
                    title: title.unwrap_or_default(),
                    failure: None,
                };
                let run = self.units.entry(unit).or_default().tests.entry(test).or_insert(first);
                (run.latest, run.seconds) =
                    (run.latest.then(latest), run.seconds + seconds.unwrap_or_default().max(0.0));
                run.has_failed_once |= has_failed;
                run.failure = run.failure.take().or(failure).or(has_failed.then(Failure::default));
            }
            (Kind::Done, Some(unit), _) if division.loads(&unit) => {
                process.awaited.get_mut(&unit).into_iter().for_each(|tests| _ = tests.get_or_insert_default());
                let outcome = if failed == Some(true) { TestOutcome::Failed } else { TestOutcome::Passed };
                let (run, next) = (self.units.entry(unit).or_default(), Latest { process: process.number, outcome });
                run.done = Some(run.done.map_or(next, |last| last.then(next)));
                run.failure = run.failure.take().or((failed == Some(true)).then(|| failure.unwrap_or_default()));
                add(&mut run.whole_seconds, seconds);
            }
            (Kind::Test, _, Some((_, TestOutcome::Skipped))) => {}
            (Kind::Test, Some(unit), Some((test, _))) => _ = self.strays.insert(test_unit(&unit, &test)),
            (Kind::Done, Some(unit), _) => _ = self.strays.insert(unit),
            (Kind::Error, ..) => self.errors.push(failure.unwrap_or_default()),
            (Kind::Bail, ..) => process.has_bailed = true,
            (Kind::Empty, ..) => _ = self.excused.insert(scope.unwrap_or_default()),
            (Kind::Found | Kind::Test | Kind::Done, ..) => self.is_damaged = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = r#"{"type":"start","at":1}"#;

    fn test(unit: &str, name: &str, outcome: &str) -> String {
        format!(r#"{{"type":"test","unit":"{unit}","test":"{name}","outcome":"{outcome}","seconds":1}}"#)
    }

    /// The start has `a` but for its test `y`, and not the rest.
    fn read(records: &[&[&str]]) -> Observed {
        let (own, elsewhere) = (["a".to_owned()], ["a::y".to_owned()]);
        let texts: Vec<String> = records.iter().map(|lines| lines.join("\n")).collect();
        Observed::read(
            &texts.iter().map(String::as_str).collect::<Vec<_>>(),
            &Division::new("", &own, elsewhere.iter(), false),
        )
    }

    #[test]
    fn a_unit_ends_with_the_last_test_that_is_due_here() {
        let found = [
            START,
            r#"{"type":"found","unit":"a","tests":["x","y","z"],"seconds":2}"#,
            r#"{"type":"found","unit":"b"}"#,
        ];
        let (x, z) = (test("a", "x", "passed"), test("a", "z", "skipped"));
        assert!(!read(&[&found, &[START, &x]]).units["a"].has_ended());
        let observed = read(&[&found, &[START, &x, &z]]);
        assert!(observed.units["a"].has_ended() && observed.strays.is_empty());
        assert_eq!(observed.units["a"].seconds(), Some(Time::seconds(4)));
        assert!(observed.left.iter().eq(["a::y", "b"]));
    }

    #[test]
    fn what_ran_out_of_place_is_seen() {
        let observed = read(&[&[START, &test("a", "y", "passed"), r#"{"type":"done","unit":"b"}"#]]);
        assert!(observed.strays.iter().eq(["a::y", "b"]));
    }

    #[test]
    fn only_a_later_process_makes_up_for_a_failure() {
        let [failed, passed, skipped] = ["failed", "passed", "skipped"].map(|outcome| test("a", "x", outcome));
        let later = r#"{"type":"start","at":2}"#;
        assert!(read(&[&[START, &failed, &passed]]).units["a"].has_failed());
        assert!(read(&[&[later, &failed], &[START, &passed]]).units["a"].has_failed());
        assert!(read(&[&[later, &skipped], &[START, &failed]]).units["a"].has_failed());
        assert!(!read(&[&[later, &passed], &[START, &failed]]).units["a"].has_failed());
    }

    #[test]
    fn each_process_must_end_what_it_found_unless_it_bails() {
        let (found, passed) = (r#"{"type":"found","unit":"a","tests":["x"]}"#, test("a", "x", "passed"));
        let later = r#"{"type":"start","at":2}"#;
        let observed = read(&[&[START, found, &passed], &[later, found]]);
        assert_eq!((observed.findings["a"], observed.units["a"].ends, observed.has_crashed), (2, 1, true));
        assert!(!read(&[&[START, found, r#"{"type":"bail"}"#]]).has_crashed);
    }

    #[test]
    fn a_process_that_must_run_whole_follows_the_rest() {
        let observed = read(&[&[r#"{"type":"start","at":1,"whole":"a threshold"}"#, r#"{"type":"found","unit":"a"}"#]]);
        assert!(observed.units.is_empty() && observed.left.contains("a"));
    }

    #[test]
    fn a_line_that_is_cut_short_is_damage() {
        assert!(read(&[&[START, r#"{"type":"test","unit":"a","te"#]]).is_damaged);
        assert!(read(&[&[&test("a", "x", "passed")]]).is_damaged && !read(&[&[START]]).is_damaged);
    }
}
