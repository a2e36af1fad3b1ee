//! Durations as tools write them.

/// No test takes a year. Past this a number is a timestamp or garbage.
const MAX_SECONDS: f64 = 31_536_000.0;

pub fn is_duration(seconds: f64) -> bool {
    (0.0..=MAX_SECONDS).contains(&seconds)
}
