//! `margin: auto`, on simulated histories. `cargo test --test history margin -- --nocapture` prints the figures.

use crate::support::*;

const UNITS: usize = 120;
const JOBS: usize = 6;

/// How runs differ from the truth.
#[derive(Clone, Copy, Default)]
struct Weather {
    run: f64,
    unit: f64,
    /// The share by which the suite grows with each run.
    growth: f64,
    /// The share of runs that take three times as long.
    wild: f64,
}

/// The share of ordinary runs in which every job kept within its cautious time, and the mean margin.
fn replay(weather: Weather) -> (f64, f64) {
    let (mut on_time, mut margins, mut runs) = (0.0, 0.0, 0.0);
    for seed in 0..12 {
        let (mut world, mut draw) = (World::new("run: 't {units}', files: '*.t'", ""), random(seed));
        let names: Vec<String> = (0..UNITS).map(|unit| format!("{unit:03}.t")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let truth: Vec<f64> = names.iter().map(|_| 1.0 + 100.0 * draw().powi(3)).collect();
        for run in 0..16 {
            let is_wild = draw() < weather.wild;
            // Bell-shaped, with a standard deviation of `spread`.
            let mut noise = |spread: f64| (2.0 * spread * (draw() + draw() + draw() - 1.5)).exp();
            let level = noise(weather.run) * (1.0 + weather.growth).powi(run) * if is_wild { 3.0 } else { 1.0 };
            let times: Vec<(&str, f64)> =
                names.iter().zip(&truth).map(|(&name, time)| (name, time * level * noise(weather.unit))).collect();
            if run >= 3 && !is_wild {
                let estimate = world.estimate(&names);
                let margin = estimate.margin.as_f64();
                let slack = |unit: usize| {
                    estimate.units[unit].time.as_seconds() * (1.0 + margin) + estimate.units[unit].risk.as_seconds()
                        - times[unit].1
                };
                let kept = (0..UNITS)
                    .step_by(UNITS / JOBS)
                    .all(|first| (first..first + UNITS / JOBS).map(slack).sum::<f64>() >= 0.0);
                (on_time, margins, runs) = (on_time + f64::from(kept), margins + margin, runs + 1.0);
            }
            world.record("a", &times);
        }
    }
    (on_time / runs, margins / runs)
}

#[test]
fn the_margin_follows_the_spread() {
    let ordinary = Weather { run: 0.04, unit: 0.08, ..Weather::default() };
    for (name, weather, least_on_time, most_margin) in [
        ("calm", Weather { run: 0.005, unit: 0.01, ..ordinary }, 0.99, 0.08),
        ("ordinary", ordinary, 0.95, 0.2),
        ("noisy runs", Weather { run: 0.15, ..ordinary }, 0.9, 0.5),
        ("noisy units", Weather { unit: 0.3, ..ordinary }, 0.9, 0.5),
        ("growing", Weather { growth: 0.02, ..ordinary }, 0.9, 0.3),
        ("wild runs", Weather { wild: 0.1, ..ordinary }, 0.95, 0.35),
    ] {
        let (on_time, margin) = replay(weather);
        println!("{name}: {on_time:.3} on time, margin {margin:.3}");
        assert!(on_time >= least_on_time && margin <= most_margin, "{name}: {on_time} on time, margin {margin}");
    }
}

#[test]
fn thin_or_old_history_widens_the_margin() {
    let mut world = World::new("run: 't {units}', files: '*.t'", "");
    let margin = |world: &World| world.estimate(&NAMES).margin.as_f64();
    world.record("a", &each(&NAMES, 10.0));
    let thin = margin(&world);
    (0..10).for_each(|_| world.record("a", &each(&NAMES, 10.0)));
    let settled = margin(&world);
    world.today = day("2027-05-10");
    assert!(thin > 2.0 * settled && margin(&world) > 2.0 * settled);
    assert_eq!(world.estimate(&NAMES).age, Some(120));
}
