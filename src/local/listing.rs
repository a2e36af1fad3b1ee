//! What runs at each moment, and where.

use super::here::Here;
use super::planner::{comes_back, is_excepted, reads_message};
use crate::base::text::Align::Left;
use crate::base::text::{Document, Table, Tone, listed, quoted, shortened};
use crate::config::{Config, Moment, Settings, Work};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    version: u32,
    moments: Vec<AtMoment>,
}

#[derive(Clone, Debug, Serialize)]
struct AtMoment {
    moment: Moment,
    suites: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    suite: String,
    run: String,
    setups: Vec<String>,
    /// Which part of it runs, in words.
    scope: String,
    advisory: bool,
    /// The runners that it may use on GitHub.
    runners: Vec<String>,
    /// Why `check` does not run it on this machine, if so.
    not_here: Option<String>,
}

fn occasion(moment: Moment) -> &'static str {
    match moment {
        Moment::Commit => "in the commit hook",
        Moment::Push => "in the push hook",
        Moment::Merge => {
            "in the merge gate, in full, and on GitHub for pull requests, the merge queue and other branches"
        }
        Moment::Main => "on GitHub for the default branch and schedules",
        Moment::Release => "on GitHub for tags, releases and manual runs",
    }
}

fn scope(work: &Work, moment: Moment) -> String {
    let part = match () {
        () if moment == Moment::Release => return "everything".into(),
        () if moment == Moment::Commit && reads_message(work) && work.is_check() => return "the message".into(),
        () if comes_back(work, moment) && work.when.is_none() => "changed files",
        () if work.related.is_some() => "related tests",
        () if work.affected.is_some() => "affected projects",
        () if moment == Moment::Commit && work.files.is_some() && work.r#use.is_none() => "staged files",
        () => "everything",
    };
    match &work.when {
        Some(when) => format!("{part}, if {} changed", listed(when.patterns(), 3)),
        None => part.to_owned(),
    }
}

impl Listing {
    pub fn of(config: &Config, settings: &Settings, here: Here) -> Self {
        let gate = config.file.merge_gate.clone().unwrap_or_default();
        let entry = |work: &Work, moment: Moment| {
            let classes = settings.classes.iter().filter(|class| moment >= Moment::Merge && work.accepts(class));
            let is_left = |work: &Work| moment == Moment::Merge && is_excepted(&gate, work);
            Listed {
                suite: work.name.value.clone(),
                run: work.execution.command().run,
                setups: work.setup_names().map(str::to_owned).collect(),
                scope: scope(work, moment),
                advisory: work.advisory == Some(true),
                runners: classes.map(|class| class.name.clone()).collect(),
                not_here: if is_left(work) {
                    Some("it is left to GitHub".into())
                } else {
                    here.obstacle(config, work, &is_left)
                },
            }
        };
        let at = |&moment: &Moment| {
            let due = settings.work.iter().filter(|work| work.moments().contains(&moment) || comes_back(work, moment));
            AtMoment { moment, suites: due.map(|work| entry(work, moment)).collect() }
        };
        Self { version: 1, moments: Moment::ALL.iter().map(at).collect() }
    }

    pub fn page(&self) -> Document {
        let mut page = Document::default();
        for AtMoment { moment, suites } in &self.moments {
            page.heading(format!("{}: {}", moment.word(), occasion(*moment)));
            let mut table = Table::new(&[("Suite", Left), ("Command", Left), ("On", Left), ("Where", Left)]);
            for suite in suites {
                let here = (*moment <= Moment::Merge && suite.not_here.is_none()).then(|| "here".to_owned());
                let places: Vec<String> = here.into_iter().chain(suite.runners.iter().cloned()).collect();
                let nowhere = || format!("not here: {}", suite.not_here.as_deref().unwrap_or("no runner fits"));
                table.row(vec![
                    quoted(&suite.suite) + if suite.advisory { " (advisory)" } else { "" },
                    quoted(&shortened(suite.run.trim(), 60)),
                    suite.scope.clone(),
                    if places.is_empty() { nowhere() } else { places.join(", ") },
                ]);
            }
            page.table(table);
            if suites.is_empty() {
                page.toned(Tone::Faint, "Nothing.");
            }
        }
        page
    }
}
