use crate::support::*;
use ci_planner::base::diagnostic::{ErrorKind, Source};
use ci_planner::config::Config;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config as Runs, RngSeed};

fn seeded(cases: u32) -> Runs {
    Runs { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Runs::default() }
}

const BUDGETS: &[&str] = &[
    "target: 4m",
    "objective: fastest",
    "max-jobs: 5",
    "max-cost: 0.4",
    "margin: 15%",
    "concurrency: 3",
    "max-job-time: 9m",
    "minute-worth: 0.02",
    "registrations: { limit: 2 }",
];
const RUNNERS: &[&str] = &[
    "a: ubuntu-latest",
    "b: { price: 0, max-jobs: 2, cpus: 4, admission: { threshold: 1, limit: 2 } }",
    "c: { price: 0.02, cpus: 8, speed: 1.5, billing: 1s, fallback: a }",
    "d: { price: 0.001, spot: { retries: true }, fallback: c }",
    "e: ubuntu-slim",
];
const SUITE_KEYS: &[&str] = &[
    "workers: cpus",
    "setups: [y, x]",
    "max-units: 6",
    "alone: true",
    "apart-from: s0",
    "environment: e",
    "lane: second",
    "together: 'u[0-2]'",
    "startup: 5s",
    "runners: [a, c]",
];

fn config(budgets: &[&str], runners: &[&str], suites: &[String]) -> String {
    format!(
        "version: 1\neffort: 0.05\n{}\nenvironments: {{ e: {{ v: 1 }} }}\nlanes: {{ first: , second: {{ needs: first }} }}\n\
         setups: {{ x: {{ run: x, estimate: 20s }}, y: {{ run: y }} }}\nrunners: {{ {} }}\nsuites: {{ {} }}",
        budgets.join("\n"),
        runners.join(", "),
        suites.join(", "),
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    /// `plan` runs the verifier, so any plan at all has passed it.
    #[test]
    fn any_config_gives_one_verified_plan_in_any_order(
        budgets in subsequence(BUDGETS, 0..4),
        suites in prop::collection::vec((subsequence(SUITE_KEYS, 0..4), prop::collection::vec(0.0..300.0, 1..15)), 1..4),
        runners in Just(RUNNERS.to_vec()).prop_shuffle(),
    ) {
        let mut lines: Vec<String> = (0..).zip(&suites).map(|(index, (keys, _))| format!("s{index}: {{ {LISTED}, {} }}", keys.join(", "))).collect();
        lines.push("check: { run: x, lane: first }".into());
        let lines: Vec<String> = lines.iter().map(|line| line.replace("'u[0-2]'", "[[u0, u1, u2]]")).collect();
        let mut found: Vec<_> = (0..).zip(&suites).map(|(index, (_, times))| units(&format!("s{index}"), times)).collect();
        let outcome = |text: &str, found: &[_]| try_plan(text, found).map(|planned| serde_json::to_string(&planned.plan).unwrap()).map_err(|error| (error.kind, error.to_string()));
        let first = outcome(&config(&budgets, RUNNERS, &lines), &found);
        prop_assert!(matches!(first, Ok(_) | Err((ErrorKind::NoPlan, _))), "{first:?}");

        found.reverse();
        found.iter_mut().for_each(|found| found.units.reverse());
        let reversed: Vec<String> = lines.into_iter().rev().collect();
        prop_assert_eq!(outcome(&config(&budgets, &runners, &reversed), &found), first);
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_damaged_config_is_read_or_refused_with_a_remedy(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, select(vec![
            "", "\n", ":", "{", "}", "[", "'", "\"", "é", "\t", "- ", "&a ", "*a ", "!", "<<: ", "99999999999999999999", "\r", "\\", "? ", "|\n",
        ])), 1..4),
    ) {
        let mut text: Vec<char> = config(BUDGETS, RUNNERS, &[format!("s0: {{ {LISTED}, {} }}", SUITE_KEYS[..7].join(", "))]).chars().collect();
        for (index, removed, inserted) in edits {
            let start = index.index(text.len());
            text.splice(start..text.len().min(start + removed), inserted.chars());
        }
        if let Err(error) = Config::parse(Source::new("c.yml", text.into_iter().collect::<String>())) {
            prop_assert!(error.diagnostics.iter().all(|found| found.place.is_some() && !found.help.is_empty()), "{error}");
        }
    }
}
