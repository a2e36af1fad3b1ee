//! A timeline as SVG. It stands alone as a file, and follows the reader's light or dark theme.

use super::timeline::{Activity, Bar, Timeline};
use crate::base::measure::Time;
use crate::base::text::{Document, count, printable, shortened, width_of};
use crate::plan::Plan;

/// Light enough for dark text in either theme. Names and numbers tell suites apart without them.
const COLOURS: [&str; 8] = ["#8ab8f8", "#f6bd60", "#7fd1ae", "#f4a0b5", "#bfa9f5", "#77cfe3", "#cdd670", "#f5a27d"];
const STYLE: &str = "<style>.timeline{font:12px system-ui,-apple-system,'Segoe UI',sans-serif;fill:#1c2330}\
    .timeline .paper{fill:#fff}.timeline .band{fill:#eef1f5}.timeline .faint{fill:#5a6475}\
    .timeline .grid{fill:#e4e8ee}.timeline .hatch{fill:#8792a5}.timeline .goal{fill:#c2321f}\
    .timeline .bold{font-weight:600}.timeline .on{fill:#141a24;font-size:11px}.timeline .end{text-anchor:end}\
    .timeline .mid{text-anchor:middle}.timeline .dense text{font-size:9px}\
    @media(prefers-color-scheme:dark){.timeline{fill:#e6eaf2}.timeline .paper{fill:#161b24}\
    .timeline .band{fill:#222937}.timeline .faint{fill:#9ca7ba}.timeline .grid{fill:#2a3242}\
    .timeline .hatch{fill:#7d899e}.timeline .goal{fill:#ff8f7d}}</style>\
    <pattern id=\"set-up\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
    <rect class=\"band\" width=\"5\" height=\"5\"/><rect class=\"hatch\" width=\"1.5\" height=\"5\"/></pattern>";

const MARGIN: u32 = 12;
/// Where the axis starts, after the jobs' ids.
const LEFT: u32 = 46;
/// A little over the average width of a character.
const CHARACTER: u32 = 7;
const MOST_IN_LEGEND: usize = 24;
const TICK_SECONDS: [u64; 12] = [1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800, 3_600];

/// The plan under a line that sums it up.
pub fn picture(plan: &Plan) -> String {
    let (jobs, predicted) = (count(plan.jobs.len(), "job"), plan.predicted);
    let caption = format!("Forecast: {jobs} in {} for {}", predicted.wall, predicted.cost);
    let timeline = Timeline::of(plan);
    svg(&timeline, timeline.horizon(), 880, &caption)
}

/// The axis ends at `horizon`, and `width` is in pixels. Each bar is a `g` whose `data-job` is its label.
pub fn svg(timeline: &Timeline, horizon: Time, width: u32, caption: &str) -> String {
    let width = width.clamp(240, 4_000);
    let mut canvas = Canvas { timeline, horizon, width, drawn: String::new() };
    let top = if caption.is_empty() { 20 } else { 48 };
    canvas.text("bold", MARGIN, 24, caption);
    let bottom = canvas.rows(top);
    let rows = std::mem::take(&mut canvas.drawn);
    canvas.axis(top, bottom);
    canvas.drawn += &rows;
    canvas.target(top, bottom);
    let height = canvas.legend(bottom + 34);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"timeline\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">{STYLE}<rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"8\"/>\n{}</svg>\n",
        canvas.drawn
    )
}

struct Canvas<'a> {
    timeline: &'a Timeline,
    horizon: Time,
    width: u32,
    drawn: String,
}

fn pixels_of(text: &str) -> u32 {
    width_of(&printable(text)) as u32 * CHARACTER
}

impl Canvas<'_> {
    fn x(&self, time: Time) -> u32 {
        let share = time.as_seconds() / self.horizon.as_seconds();
        LEFT + (share * f64::from(self.width - LEFT - 2 * MARGIN)).round() as u32
    }

    fn text(&mut self, class: &str, x: u32, y: u32, text: &str) {
        if !text.is_empty() {
            self.drawn += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>", Document::escaped(text));
        }
    }

    fn rect(&mut self, attributes: &str, [x, y, width, height]: [u32; 4]) {
        self.drawn += &format!("<rect {attributes} x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>");
    }

    fn name(&self, activity: Activity) -> String {
        match activity {
            Activity::Wait => "wait".into(),
            Activity::Setup => "set-up".into(),
            Activity::Work(series) => shortened(&self.timeline.series[series], 28),
        }
    }

    /// Work carries its suite's name where that fits, and otherwise its number in the legend.
    fn block(&mut self, activity: Activity, [x, y, width, height]: [u32; 4], named: bool) {
        match activity {
            Activity::Wait => self.rect("class=\"hatch\"", [x, y + height / 2 - 1, width, 2]),
            Activity::Setup => self.rect("fill=\"url(#set-up)\" rx=\"2\"", [x, y, width, height]),
            Activity::Work(series) => {
                self.rect(&format!("fill=\"{}\" rx=\"2\"", COLOURS[series % COLOURS.len()]), [x, y, width, height]);
                let (name, number) = (self.name(activity), (series + 1).to_string());
                let baseline = y + height / 2 + 4 - u32::from(height < 14);
                if named && pixels_of(&name) + 8 <= width {
                    self.text("on", x + 5, baseline, &name);
                } else if pixels_of(&number) <= width {
                    self.text("on mid", x + width / 2, baseline, &number);
                }
            }
        }
    }

    /// Gives the lowest point drawn.
    fn rows(&mut self, top: u32) -> u32 {
        let bars = &self.timeline.bars;
        let (class, pitch) = match bars.len() {
            0..=14 => ("job", 26),
            15..=40 => ("job", 18),
            _ => ("job dense", 12),
        };
        let mut y = top;
        for same_runner in bars.chunk_by(|a, b| a.runner == b.runner) {
            let runner = shortened(&same_runner[0].runner, (self.width / CHARACTER / 2) as usize);
            self.text("bold", MARGIN, y + 16, &format!("{runner} · {}", count(same_runner.len(), "job")));
            y += 23;
            for bar in same_runner {
                self.bar(bar, class, y, pitch);
                y += pitch;
            }
        }
        y + 4
    }

    fn bar(&mut self, bar: &Bar, class: &str, y: u32, pitch: u32) {
        let mut title = format!("{} on {}", bar.label, shortened(&bar.runner, 100));
        for span in bar.spans.iter().take(MOST_IN_LEGEND) {
            title += &format!(", {} {}", self.name(span.activity), span.end - span.start);
        }
        self.drawn += &format!(
            "<g class=\"{class}\" data-job=\"{}\"><title>{}</title>",
            Document::escaped(&bar.label),
            Document::escaped(&title)
        );
        self.rect("class=\"row\" fill=\"none\" rx=\"4\"", [4, y, self.width - 8, pitch]);
        self.text("faint", MARGIN, y + pitch / 2 + 4, &bar.label);
        let inset = pitch / 8;
        if let Some(first) = bar.spans.first().filter(|first| first.start > Time::ZERO) {
            self.rect("class=\"grid\" rx=\"2\"", [LEFT, y + inset, self.x(first.start) - LEFT, pitch - 2 * inset]);
        }
        for span in &bar.spans {
            let x = self.x(span.start);
            let width = (self.x(span.end) - x).max(2) - 1;
            self.block(span.activity, [x, y + inset, width, pitch - 2 * inset], true);
        }
        self.drawn += "</g>\n";
    }

    fn axis(&mut self, top: u32, bottom: u32) {
        let least = self.horizon.as_seconds() * 56.0 / f64::from(self.width - LEFT);
        let round = TICK_SECONDS.into_iter().find(|&seconds| seconds as f64 >= least);
        let step = round.map_or(Time::from_seconds(least).rounded_up_to(Time::minutes(60)), Time::seconds);
        for tick in (0..=self.horizon.0 / step.0).map(|index| step.times(index)) {
            self.rect("class=\"band\"", [self.x(tick), top, 1, bottom - top]);
            self.text("faint mid", self.x(tick), bottom + 15, &tick.to_string());
        }
    }

    fn target(&mut self, top: u32, bottom: u32) {
        let Some(target) = self.timeline.target else { return };
        let (x, label) = (self.x(target.min(self.horizon)), format!("target {target}"));
        if target > self.horizon {
            return self.text("goal bold end", x, top - 6, &(label + " →"));
        }
        self.rect("class=\"goal\"", [x, top - 16, 2, bottom - top + 16]);
        match x > LEFT + pixels_of(&label) {
            true => self.text("goal bold end", x - 6, top - 6, &label),
            false => self.text("goal bold", x + 8, top - 6, &label),
        }
    }

    /// Gives the picture's height.
    fn legend(&mut self, mut y: u32) -> u32 {
        let starts_late = |bar: &Bar| bar.spans.first().is_some_and(|first| first.start > Time::ZERO);
        let mut keys = Vec::new();
        if self.timeline.bars.iter().any(starts_late) {
            keys.push(None);
        }
        keys.extend([Some(Activity::Wait), Some(Activity::Setup)]);
        keys.extend((0..self.timeline.series.len().min(MOST_IN_LEGEND)).map(|series| Some(Activity::Work(series))));
        let mut x = MARGIN;
        for key in keys {
            let name = key.map_or("plan and gate".into(), |activity| self.name(activity));
            if x > MARGIN && x + 24 + pixels_of(&name) > self.width {
                (x, y) = (MARGIN, y + 22);
            }
            match key {
                Some(activity) => self.block(activity, [x, y, 18, 14], false),
                None => self.rect("class=\"grid\" rx=\"2\"", [x, y, 18, 14]),
            }
            self.text("faint", x + 23, y + 11, &name);
            x += 40 + pixels_of(&name);
        }
        y + 14 + MARGIN
    }
}
