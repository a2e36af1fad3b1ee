//! Failed, flaky and quarantined tests for people: on a page, as annotations, and as a command that runs each again.

use crate::base::order::Order;
use crate::base::text::{Document, Tone, count, listed, printable, quoted, shell_word};
use crate::config::USUAL_CONFIG;
use crate::host::Ui;
use crate::job::incident::{Fate, Incident};
use crate::job::project::Project;
use crate::job::receipt::{GroupResult, Outcome};
use crate::runners::{split_test, test_unit};

const MOST_SHOWN: usize = 20;
/// GitHub shows no more errors than ten for a step, and the step's own verdict is one.
const MOST_ANNOTATIONS: usize = 9;
const LONGEST_COMMAND: usize = 1_000;

/// One incident, however many variants had it.
struct Shared<'a> {
    incident: Incident,
    project: &'a Project,
    groups: Vec<&'a GroupResult>,
}

/// The incidents of some groups, each with the project that it is in.
pub struct Incidents<'a> {
    all: Vec<Shared<'a>>,
    more_failures: usize,
}

impl Shared<'_> {
    /// The test if its runner can run just that, or else its unit, or else the group's units that did not pass.
    fn operands(&self) -> Vec<String> {
        let (Incident { unit, test, .. }, group) = (&self.incident, self.groups[0]);
        let is_typable = !test.is_empty() && printable(test) == *test && !test.ends_with('…');
        if !unit.is_empty() {
            let picks_tests = group.hook.as_ref().is_some_and(|hook| hook.picks_tests);
            return vec![if picks_tests && is_typable && split_test(unit).1.is_none() {
                test_unit(unit, test)
            } else {
                unit.clone()
            }];
        }
        let has_failed_units = group.units.iter().any(|unit| unit.failed);
        let own = group.units.iter().filter(|unit| unit.failed || !has_failed_units);
        own.filter(|_| has_failed_units || group.planned() < group.suite_units as usize)
            .map(|unit| unit.name.clone())
            .collect()
    }

    fn command(&self) -> String {
        let Project { folder, config } = self.project;
        let mut words = vec!["ci-planner".to_owned()];
        if !folder.is_empty() {
            words.extend(["-C".into(), shell_word(folder.trim_end_matches('/'))]);
        }
        words.extend(["run".into(), "--suite".into(), shell_word(&self.groups[0].suite)]);
        if !config.is_empty() && config != USUAL_CONFIG {
            words.extend(["--config".into(), shell_word(config)]);
        }
        let operands: Vec<String> = self.operands();
        let typed = operands.iter().map(|unit| shell_word(unit)).collect::<Vec<_>>().join(" ");
        if !operands.is_empty() && typed.len() <= LONGEST_COMMAND && printable(&typed) == typed {
            words.extend(operands.iter().any(|unit| unit.starts_with('-')).then(|| "--".to_owned()));
            words.push(typed);
        }
        words.join(" ")
    }

    fn suites(&self) -> String {
        listed(self.groups.iter().map(|group| &group.suite), 5)
    }

    /// The test, its suites and its place.
    fn headline(&self, verb: &str) -> String {
        let (name, Incident { file, line, .. }) = (self.incident.name(), &self.incident);
        let place = match line {
            _ if file.is_empty() => String::new(),
            0 if name.contains(file.as_str()) => String::new(),
            0 => format!(", in {}", quoted(file)),
            _ => format!(", at {}", quoted(&format!("{file}:{line}"))),
        };
        if name.is_empty() {
            format!("{} {verb}{place}", self.suites())
        } else {
            format!("{} {verb} in {}{place}", quoted(&name), self.suites())
        }
    }

    fn blocks(&self) -> bool {
        self.incident.fate == Fate::Failed && self.groups.iter().any(|group| !group.advisory)
    }

    fn describe(&self, verb: &str, tone: Tone, page: &mut Document) {
        let own_words = || self.groups[0].problems.join("; ");
        let is_bare = self.incident.message.is_empty() && self.incident.name().is_empty() && !own_words().is_empty();
        page.toned(tone, self.headline(verb) + &if is_bare { format!(": {}.", own_words()) } else { ".".into() });
        let lines = |text: &str| text.lines().map(|line| vec![(Tone::Plain, line.to_owned())]).collect();
        if !self.incident.message.is_empty() {
            page.drawing(lines(&self.incident.message));
        }
        page.drawing(lines(&self.command()));
    }
}

impl<'a> Incidents<'a> {
    pub fn of(groups: impl IntoIterator<Item = (&'a Project, &'a GroupResult)>) -> Self {
        let (mut all, mut more_failures) = (Vec::<Shared>::new(), 0);
        for (project, group) in groups {
            more_failures += group.more_failures as usize;
            let excused = group.incidents.iter().filter(|incident| incident.fate != Fate::Failed).cloned();
            let failed = if group.outcome == Outcome::Passed { Vec::new() } else { group.own_failures() };
            for incident in failed.into_iter().chain(excused) {
                let is_same = |known: &&mut Shared| {
                    let own = &known.incident;
                    (known.project, known.groups[0].family()) == (project, group.family())
                        && known.groups.iter().all(|other| other.suite != group.suite)
                        && own.is_about(&incident)
                        && (own.fate, &own.file, own.line) == (incident.fate, &incident.file, incident.line)
                };
                match all.iter_mut().find(is_same) {
                    Some(known) => known.groups.push(group),
                    None => all.push(Shared { incident, project, groups: vec![group] }),
                }
            }
        }
        all.order_by_key(|shared| !shared.blocks());
        Self { all, more_failures }
    }

    fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &Shared<'a>> {
        self.all.iter().filter(move |shared| shared.incident.fate == fate)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn failures(&self) -> Document {
        let (mut page, mut failed) = (Document::default(), self.with_fate(Fate::Failed));
        for shared in failed.by_ref().take(MOST_SHOWN) {
            shared.describe(
                if shared.blocks() { "failed" } else { "failed without blocking" },
                Tone::Strong,
                &mut page,
            );
        }
        match failed.count() + self.more_failures {
            0 => {}
            more => page.paragraph(format!("{} failed besides. The log has them all.", count(more, "test"))),
        }
        page
    }

    /// The flaky tests, and those that failed in quarantine.
    pub fn excused(&self) -> Document {
        let mut page = Document::default();
        for (fate, title, verb) in [
            (Fate::Flaky, "Flaky: these failed, and then passed on the same commit.", "was flaky"),
            (Fate::Quarantined, "In quarantine: these failed, and do not block.", "failed"),
        ] {
            let (own, mut detail) = (self.with_fate(fate).collect::<Vec<_>>(), Document::default());
            if own.is_empty() {
                continue;
            }
            page.toned(Tone::Warning, title);
            let more = own.len().checked_sub(MOST_SHOWN + 1).map(|more| format!("And {} more.", more + 1));
            page.list(own.iter().take(MOST_SHOWN).map(|shared| shared.headline(verb)).chain(more).collect());
            for shared in own.iter().take(MOST_SHOWN).filter(|shared| !shared.incident.message.is_empty()) {
                shared.describe(verb, Tone::Plain, &mut detail);
            }
            page.folded("Their messages", detail);
        }
        page
    }

    /// Marks the line of each failure that blocks, in the groups that `is_due`.
    pub fn annotate(&self, ui: Ui, is_due: impl Fn(&GroupResult) -> bool) {
        let placed = self.all.iter().filter(|shared| shared.blocks() && !shared.incident.file.is_empty());
        for shared in placed.filter(|shared| is_due(shared.groups[0])).take(MOST_ANNOTATIONS) {
            let Incident { file, line, message, .. } = &shared.incident;
            let headline = format!("{} failed in {}.", quoted(&shared.incident.name()), shared.suites());
            ui.annotate(file, *line, [headline.as_str(), message, &shared.command()].join("\n").replace("\n\n", "\n"));
        }
    }
}
