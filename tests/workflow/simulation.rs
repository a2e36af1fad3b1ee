//! A repository's life, with all that goes wrong in one. `SIMULATION_SEED` gives another life.

use crate::services::Health;
use crate::shop::{Canary, SOURCES, Shop, Trigger, Weather, push};
use ci_planner::base::measure::Time;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const RUNS: usize = 500;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn chance(&mut self, percent: u64) -> bool {
        self.0.next_u64() % 100 < percent
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.0.next_u64() % choices.len() as u64) as usize]
    }

    fn health(&mut self, percent_ill: u64) -> Health {
        if self.chance(percent_ill) {
            self.one_of(&[Health::Refusing, Health::Silent, Health::WriteOnly])
        } else {
            Health::Well
        }
    }

    /// Slow tests are skipped for many runs on end, as when a secret has expired.
    fn weather(&mut self, before: Weather) -> Weather {
        Weather {
            cold: self.chance(8),
            skips_slow_tests: before.skips_slow_tests != self.chance(10),
            swallows_exit_code: self.chance(30),
            canary: if self.chance(25) {
                self.one_of(&[Canary::Fails, Canary::Hangs, Canary::LacksToolchain])
            } else {
                Canary::Passes
            },
            hung: self.chance(6).then(|| self.one_of(&["install", "lint", "api", "web"])),
            cancelled_after: self.chance(6).then(|| Time::seconds(self.one_of(&[3, 30, 300]))),
            later_step_fails: self.chance(5),
            api: self.health(8),
            artifacts: [(); 3].map(|()| self.health(3)),
            cache: [(); 3].map(|()| self.health(10)),
        }
    }
}

/// Without the mishaps that no tool could have got past. A re-run has all the other weather of the first.
fn calmed(weather: Weather) -> Weather {
    Weather { hung: None, cancelled_after: None, later_step_fails: false, artifacts: Default::default(), ..weather }
}

fn change(shop: &Shop, dice: &mut Dice, number: usize) -> String {
    match shop.broken_sources().first() {
        Some(source) if dice.chance(35) => shop.write(source, &format!("fine {number}")),
        _ if dice.chance(15) => {}
        _ if dice.chance(35) => shop.write("docs/guide.md", &number.to_string()),
        _ => {
            shop.write(dice.one_of(&SOURCES), &format!("{} {number}", if dice.chance(25) { "broken" } else { "fine" }))
        }
    }
    shop.commit()
}

/// Checks out the next thing to test. Gives its event, and the sources that were broken before and that it leaves alone.
fn next_event(shop: &Shop, dice: &mut Dice, number: usize) -> (Trigger, Vec<&'static str>) {
    shop.git(&["checkout", "-q", "main"]);
    let broken_on_main = shop.broken_sources();
    let inherited = || {
        let changed = shop.git(&["diff", "--name-only", "main", "HEAD"]);
        broken_on_main.iter().copied().filter(|source| !changed.contains(source)).collect()
    };
    match dice.one_of(&["main", "main", "main", "main", "topic", "topic", "topic", "pull", "pull", "queue", "schedule"])
    {
        "schedule" => (Trigger { event: "schedule", ..push("main") }, Vec::new()),
        "pull" => {
            shop.git(&["checkout", "-q", "--detach"]);
            let head = change(shop, dice, number);
            let merge = shop.git(&["commit-tree", "-m", "test merge", "-p", "main", "-p", &head, "HEAD^{tree}"]);
            shop.git(&["checkout", "-q", &merge]);
            let repo = json!({ "full_name": "acme/shop" });
            let pull = json!({ "head": { "sha": head, "repo": repo }, "base": { "ref": "main", "repo": repo } });
            (
                Trigger {
                    event: "pull_request",
                    git_ref: "refs/pull/1/merge".into(),
                    payload: json!({ "pull_request": pull }),
                },
                inherited(),
            )
        }
        "queue" => {
            shop.git(&["checkout", "-q", "--detach"]);
            let (earlier_entry, _) = (change(shop, dice, number), change(shop, dice, number + RUNS));
            let payload = json!({ "merge_group": { "base_sha": earlier_entry, "base_ref": "refs/heads/main" } });
            (Trigger { event: "merge_group", payload, ..push("queue") }, inherited())
        }
        "topic" => {
            let branch = format!("topic-{}", number / 40);
            let is_forced = shop.git(&["branch", "--list", &branch]).is_empty() || dice.chance(10);
            shop.git(&["checkout", "-q", if is_forced { "-B" } else { "-f" }, &branch]);
            change(shop, dice, number);
            (push(&branch), Vec::new())
        }
        _ => {
            change(shop, dice, number);
            (push("main"), Vec::new())
        }
    }
}

/// How many runs the newest cached store has learnt from, over all its suites.
fn runs_known(shop: &Shop) -> u64 {
    let newest = shop.services.cache.iter().rfind(|(key, _)| key.starts_with("ci-planner-timings"));
    let store: Value = newest.map_or(Value::Null, |(_, text)| serde_json::from_str(text).unwrap());
    store["suites"].as_object().into_iter().flatten().filter_map(|(_, suite)| suite["runs"].as_u64()).sum()
}

#[test]
fn no_broken_commit_passes_and_no_healthy_one_fails_twice() {
    let seed = std::env::var("SIMULATION_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut shop, mut dice) = (Shop::new(), Dice(Xoshiro256PlusPlus::seed_from_u64(seed)));
    let (mut weather, mut seen) = (Weather::default(), BTreeMap::<&str, usize>::new());
    for number in 0..RUNS {
        weather = dice.weather(weather);
        // The very first run hangs, with nothing else to learn from.
        weather.hung = if number == 0 { Some("api") } else { weather.hung };
        let (trigger, inherited) =
            if number == 0 { (push("main"), Vec::new()) } else { next_event(&shop, &mut dice, number) };
        let (broken, known) = (shop.broken_sources(), runs_known(&shop));
        // Workflows that were written for version 1.0 have no `continue-on-error`.
        let excuses_advisory = number % 100 >= 30;
        let run = shop.run(&trigger, weather, excuses_advisory);
        let story = format!(
            "run {number}, {} on {}, {broken:?} broken, {weather:?}:\n{}",
            trigger.event, trigger.git_ref, run.log
        );

        let adds_a_fault = broken.iter().any(|source| !inherited.contains(source));
        let has_required_work = run.suites.iter().any(|suite| suite != "canary");
        assert!(!(run.green && adds_a_fault), "a broken commit passed in {story}");
        assert!(
            !(run.green && weather.later_step_fails && has_required_work),
            "a failed step was overlooked in {story}"
        );
        assert!(runs_known(&shop) >= known, "history was lost in {story}");
        assert!(run.slowest_own_job <= Time::minutes(2), "a service held a job up in {story}");
        if broken.is_empty() && !run.green {
            let calm = calmed(weather);
            assert_ne!(
                format!("{calm:?}"),
                format!("{weather:?}"),
                "a healthy commit failed with no mishap in {story}"
            );
            let again = shop.run(&trigger, calm, excuses_advisory);
            assert!(again.green, "a healthy commit failed twice, first in {story}\nand then:\n{}", again.log);
        }

        let ran = |suite: &str| run.suites.iter().any(|own| own == suite);
        for (what, happened) in [
            ("a broken commit was stopped", adds_a_fault),
            ("a healthy commit was run again", broken.is_empty() && !run.green),
            ("a push passed with a suite skipped", run.green && trigger.event == "push" && !ran("api")),
            ("a cold run passed", run.green && weather.cold && ran("web")),
            ("advisory work went wrong in a green run", run.green && weather.canary != Canary::Passes && ran("canary")),
            ("the history grew", runs_known(&shop) > known),
        ] {
            *seen.entry(what).or_default() += usize::from(happened);
        }
    }
    println!("{seen:#?}");
    assert!(seen.values().all(|&times| times >= 3), "the simulation shows too little: {seen:#?}");
}
