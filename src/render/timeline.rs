//! Jobs as bars along a time axis.

use crate::base::measure::Time;
use crate::base::text::{Align, Stroke, Tone, padded, printable, shortened, width_of};
use crate::plan::{Job, Plan};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Timeline {
    /// By runner, then in the plan's order.
    pub bars: Vec<Bar>,
    /// The names that spans of work refer to.
    pub series: Vec<String>,
    pub target: Option<Time>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Bar {
    pub label: String,
    pub runner: String,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Span {
    pub start: Time,
    pub end: Time,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Wait,
    Setup,
    /// An index into `series`.
    Work(usize),
}

/// Neighbouring suites differ in shape as well as in colour.
const WORK_MARKS: [char; 6] = ['█', '▓', '▆', '▚', '▄', '▒'];
const MOST_IN_LEGEND: usize = 12;

impl Timeline {
    /// The plan's overhead comes first, as a blank.
    pub fn of(plan: &Plan) -> Self {
        let series: Vec<String> = plan.suites.iter().map(|suite| suite.name.clone()).collect();
        let bar = |(runner, job): (&crate::plan::Runner, &Job)| {
            let setup = runner.setup + job.setups.iter().map(|setup| setup.seconds).sum();
            let work = job
                .groups
                .iter()
                .map(|group| (Activity::Work(series.partition_point(|name| *name < group.suite)), group.seconds));
            let mut end = plan.overhead;
            let span = |(activity, length): (Activity, Time)| {
                end += length;
                Span { start: end - length, end, activity }
            };
            let parts =
                [(Activity::Wait, job.released + runner.wait), (Activity::Setup, setup)].into_iter().chain(work);
            Bar {
                label: job.id.clone(),
                runner: runner.name.clone(),
                spans: parts.filter(|(_, length)| *length > Time::ZERO).map(span).collect(),
            }
        };
        let by_runner = plan
            .runners
            .iter()
            .flat_map(|runner| plan.jobs.iter().filter(|job| job.runner == runner.name).map(move |job| (runner, job)));
        Self { bars: by_runner.map(bar).collect(), series: series.clone(), target: plan.target }
    }

    pub fn last_end(&self) -> Time {
        self.bars.iter().flat_map(|bar| &bar.spans).map(|span| span.end).max().unwrap_or_default()
    }

    /// The target, unless it is so far off that the bars would be slivers.
    pub fn shown_target(&self) -> Option<Time> {
        self.target.filter(|&target| target <= self.last_end().times(3))
    }

    /// Where the axis ends.
    pub fn horizon(&self) -> Time {
        self.last_end().max(self.shown_target().unwrap_or_default()).max(Time(1))
    }

    /// As lines of text, `width` columns wide.
    pub fn drawing(&self, width: usize) -> Vec<Vec<Stroke>> {
        let labels: Vec<String> = self
            .bars
            .iter()
            .map(|bar| {
                shortened(
                    &format!("{} {}", padded(&printable(&bar.label), 4, Align::Left), printable(&bar.runner)),
                    width / 3,
                )
            })
            .collect();
        let indent = labels.iter().map(|label| width_of(label)).max().unwrap_or(0) + 1;
        let columns = width.saturating_sub(indent + 1).max(20) as u64;
        let column = |time: Time| ((time.0 * columns + self.horizon().0 / 2) / self.horizon().0) as usize;
        let target = self.shown_target().map(column);
        let mut lines = Vec::new();
        for (bar, label) in self.bars.iter().zip(labels) {
            let mut line = vec![(Tone::Plain, padded(&label, indent, Align::Left))];
            let mut drawn = 0;
            for span in &bar.spans {
                let ((tone, mark), start) = (mark(span.activity), column(span.start).max(drawn));
                line.push((
                    tone,
                    " ".repeat(start - drawn) + &mark.to_string().repeat(column(span.end).saturating_sub(start)),
                ));
                drawn = column(span.end).max(start);
            }
            line.extend(
                target.and_then(|target| target.checked_sub(drawn)).map(|gap| (Tone::Faint, " ".repeat(gap) + "│")),
            );
            lines.push(line);
        }
        let (end, label) = match (target, self.shown_target()) {
            (Some(column), Some(target)) => (column, format!("target {target} ┘")),
            _ => (columns as usize - 1, self.horizon().to_string()),
        };
        lines.push(vec![(Tone::Faint, format!("{:indent$}0{label:>end$}", ""))]);
        lines.extend(self.legend(width));
        lines
    }

    fn legend(&self, width: usize) -> Vec<Vec<Stroke>> {
        let work = self.series.iter().enumerate().map(|(index, name)| (Activity::Work(index), name.as_str()));
        let named = work.take(if self.series.len() <= MOST_IN_LEGEND { MOST_IN_LEGEND } else { 0 });
        let (mut lines, mut used) = (Vec::<Vec<Stroke>>::new(), width);
        for (activity, name) in [(Activity::Wait, "wait"), (Activity::Setup, "set-up")].into_iter().chain(named) {
            let ((tone, mark), name) = (mark(activity), format!(" {}  ", shortened(&printable(name), 30)));
            if used + width_of(&name) >= width {
                lines.push(Vec::new());
                used = 0;
            }
            used += width_of(&name) + 1;
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.extend([(tone, mark.to_string()), (Tone::Faint, name.clone())]));
        }
        lines
    }
}

fn mark(activity: Activity) -> (Tone, char) {
    match activity {
        Activity::Wait => (Tone::Faint, '·'),
        Activity::Setup => (Tone::Faint, '░'),
        Activity::Work(series) => (Tone::Series(series), WORK_MARKS[series % WORK_MARKS.len()]),
    }
}
