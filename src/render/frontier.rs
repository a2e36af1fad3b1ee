//! Cost against wall time, with profiles side by side.

use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, quoted};
use crate::plan::{Curve, Curves, Point};

const BAR_WIDTH: u64 = 24;

pub fn page(frontier: &Curves) -> Document {
    let mut page = Document::default();
    page.heading("What each target would cost");
    let planned: Vec<&Curve> = frontier.curves.iter().filter(|curve| curve.problem.is_none()).collect();
    match planned[..] {
        [] => {}
        [only] => page.table(one_curve(&only.points)),
        _ => page.table(side_by_side(&planned)),
    }
    let problem = |curve: &Curve| Some(format!("{}: {}.", quoted(title(curve)), curve.problem.as_ref()?));
    page.list(frontier.curves.iter().filter_map(problem).collect());
    page.toned(Tone::Faint, "Forecasts from a shorter search than a plan gets, with `max-cost` set aside.");
    page
}

fn title(curve: &Curve) -> &str {
    curve.profile.as_deref().unwrap_or("(no profile)")
}

fn one_curve(points: &[Point]) -> Table {
    let mut table =
        Table::new(&[("Target", Right), ("Wall time", Right), ("Jobs", Right), ("Cost", Right), ("", Left)]);
    let dearest = points.iter().map(|point| point.cost.0).max().unwrap_or(0).max(1);
    for point in points {
        let bar = if point.on_time {
            "█".repeat((point.cost.0 * BAR_WIDTH).div_ceil(dearest) as usize)
        } else {
            "missed".into()
        };
        table.row(vec![
            point.target.to_string(),
            point.wall.to_string(),
            point.jobs.to_string(),
            point.cost.to_string(),
            bar,
        ]);
    }
    table
}

fn side_by_side(curves: &[&Curve]) -> Table {
    let titles: Vec<String> = curves.iter().map(|curve| quoted(title(curve))).collect();
    let mut table =
        Table::new(&[vec![("Target", Right)], titles.iter().map(|title| (title.as_str(), Left)).collect()].concat());
    let cell = |point: &Point| match point.on_time {
        true => format!("{} in {}, {}", point.cost, point.wall, count(point.jobs, "job")),
        false => format!("missed: {}", point.cautious_wall),
    };
    for (index, first) in curves[0].points.iter().enumerate() {
        table.row(
            [first.target.to_string()]
                .into_iter()
                .chain(curves.iter().map(|curve| cell(&curve.points[index])))
                .collect(),
        );
    }
    table
}
