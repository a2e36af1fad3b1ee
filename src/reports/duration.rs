//! Durations as tools write them.

use super::json::{RawFields, RawJson};

/// No test takes a year. Past this a number is a timestamp or garbage.
const MAX_SECONDS: f64 = 31_536_000.0;

pub fn is_duration(seconds: f64) -> bool {
    (0.0..=MAX_SECONDS).contains(&seconds)
}

pub fn from_milliseconds(milliseconds: Option<f64>) -> Option<f64> {
    milliseconds.map(|milliseconds| milliseconds / 1e3).filter(|&seconds| is_duration(seconds))
}

/// JSON reports give a test's attempt a `duration` in milliseconds.
pub fn of_attempt(attempt: &RawFields) -> Option<f64> {
    from_milliseconds(attempt.get("duration").number())
}

pub fn of_attempts(attempts: RawJson) -> f64 {
    attempts.items().filter_map(|attempt| of_attempt(&attempt.fields())).sum()
}

/// Seconds in any locale's spelling, or `hours:minutes:seconds`. `1,234` is refused: it has two readings.
pub fn parse(text: &str) -> Option<f64> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?));
    seconds.filter(|&seconds| is_duration(seconds))
}

fn number(text: &str) -> Option<f64> {
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\'' | '’')).collect();
    let text = text.trim_end_matches('s');
    let Some((before, after)) = text.rsplit_once(',') else { return text.parse().ok() };
    if after.contains('.') || before.contains(',') {
        return text.replace(',', "").parse().ok();
    }
    let could_group = after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    format!("{}.{after}", before.replace('.', "")).parse().ok().filter(|_| !could_group)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_locale_is_read_and_two_readings_are_refused() {
        for (text, seconds) in [
            ("14,029.255", Some(14_029.255)),
            ("14.029,255", Some(14_029.255)),
            ("14\u{a0}029,255", Some(14_029.255)),
            ("0,160", Some(0.16)),
            ("12,5", Some(12.5)),
            (" 1.5e-3 ", Some(0.0015)),
            ("01:02:03.5", Some(3_723.5)),
            ("1,234", None),
            ("-1", None),
            ("NaN", None),
            ("1e300", None),
        ] {
            assert_eq!(super::parse(text), seconds, "{text}");
        }
    }
}
