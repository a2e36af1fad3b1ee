//! The store as JSON: names in order, and one line for each list.

use super::{GroupWalls, History, Samples, Table, Timings, VERSION};

fn text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// To the thousandth.
fn number(value: f64) -> String {
    ((value * 1e3).round() / 1e3 + 0.0).to_string()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn numbers(first: &[String], values: &[f64]) -> String {
    list(first.iter().cloned().chain(values.iter().map(|&value| number(value))))
}

fn texts(values: &[String]) -> String {
    list(values.iter().map(|value| text(value)))
}

/// Fields that say nothing are left out.
fn object(depth: usize, fields: &[(&str, String)]) -> String {
    let (indent, mut written) = ("  ".repeat(depth), String::from("{"));
    for (name, value) in fields.iter().filter(|field| !matches!(field.1.as_str(), "[]" | "{}" | "\"\"" | "0" | "false"))
    {
        written.extend([if written.len() > 1 { ",\n  " } else { "\n  " }, &indent, &text(name), ": ", value]);
    }
    if written.len() > 1 {
        written.extend(["\n", &indent]);
    }
    written + "}"
}

fn table<T: Default>(depth: usize, table: &Table<T>, write: &dyn Fn(&T) -> String) -> String {
    let mut names = table.names();
    names.sort_unstable();
    object(depth, &names.into_iter().filter_map(|name| Some((name, write(table.get(name)?)))).collect::<Vec<_>>())
}

fn series(depth: usize, samples: &Table<Vec<f64>>) -> String {
    table(depth, samples, &|samples| numbers(&[], samples))
}

fn suite(history: &History) -> String {
    let overheads =
        history.overheads.iter().map(|seen| numbers(&[], &[seen.units_a_worker, seen.unexplained, seen.wall]));
    let group = |walls: &GroupWalls| numbers(&[text(&walls.receipt), walls.run.to_string()], &walls.seconds);
    let unit = |samples: &Samples| {
        numbers((!samples.runner.is_empty()).then(|| text(&samples.runner)).as_slice(), &samples.seconds)
    };
    let fields = [
        ("day", text(&history.day.to_string())),
        ("runs", history.runs.to_string()),
        ("recorded", texts(&history.recorded)),
        ("fingerprint", text(&history.fingerprint)),
        ("reported", history.reported.to_string()),
        ("home", text(&history.home)),
        ("latest", text(&history.latest)),
        ("levels", numbers(&[], &history.levels)),
        ("misses", numbers(&[], &history.misses)),
        ("scales", series(3, &history.scales)),
        ("startup", number(history.startup)),
        ("overheads", list(overheads)),
        ("at-least", number(history.at_least)),
        ("groups", table(3, &history.groups, &group)),
        ("units", table(3, &history.units, &unit)),
    ];
    object(2, &fields)
}

impl Timings {
    pub fn write(&self) -> String {
        let fields = [
            ("version", VERSION.to_string()),
            ("runs", texts(&self.runs)),
            ("cpus", series(1, &self.cpus)),
            ("setups", table(1, &self.setups, &|runners| series(2, runners))),
            ("suites", table(1, &self.suites, &suite)),
        ];
        object(0, &fields) + "\n"
    }
}
