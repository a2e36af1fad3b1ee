//! What version 1.0 stored opens whole, and means the same.

use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::base::measure::Time;
use ci_planner::config::read::entries;
use ci_planner::history::{Origin, Timings};
use ci_planner::job::receipt::Receipt;
use ci_planner::plan::fingerprint;
use serde_json::Value;
use std::path::Path;

const STORES: [&str; 2] = ["from-files", "from-receipts"];

fn stored(name: &str) -> Source {
    file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1").join(name))
}

fn json(name: &str) -> Value {
    serde_json::from_str(&stored(name).text).unwrap()
}

fn world(store: &str) -> World {
    let mut world = World::with_config(stored("config.yml"));
    (world.store, world.today) = (store.to_owned(), day("2027-01-02"));
    world
}

/// The estimates are those that version 1.0 made from the store of this name.
fn assert_same_estimates(world: &World, name: &str) {
    let expected = json(&format!("{name}.estimates.json"));
    for (class, runner) in world.settings.classes.iter().enumerate() {
        let expected = &expected[&runner.name];
        for work in &world.settings.work {
            let all = expected["seconds"].as_object().unwrap();
            let names: Vec<&str> =
                all.keys().map(String::as_str).filter(|name| name.starts_with(&*work.name)).collect();
            let (units, command) =
                (units(if work.is_check() { &[] } else { &names }), fingerprint(&world.config, work));
            let estimate = world.with(|estimator| estimator.suite(work, &command, &units, &[]));
            let pace = estimate.paces[class];
            assert_eq!(names.len(), estimate.units.len());
            for (unit, estimate) in names.iter().zip(&estimate.units) {
                let alone = if work.is_check() { vec![] } else { vec![*unit] };
                let floor = world.with(|estimator| estimator.floor(work, &command, class, 1, &alone));
                let seconds = (pace.startup + pace.scale.of(estimate.time)).max(floor.unwrap_or_default()).as_seconds();
                assert_eq!(Some(seconds), all[*unit].as_f64(), "{name}: {unit} on {}", runner.name);
            }
            assert_eq!(Some(estimate.margin.as_f64()), expected["margins"][&*work.name].as_f64(), "{name}");
        }
        let setup = world.with(|estimator| estimator.setup("install", &entries(&world.config.file.setups)[0]));
        assert_eq!(Some(setup.times[class].as_seconds()), expected["setup"].as_f64(), "{name}");
        assert_eq!(setup.origin == Origin::Recorded, name == "from-receipts");
    }
}

fn runs() -> Vec<Vec<Receipt>> {
    let read = |receipt: &Value| Receipt::read(&text(&receipt.to_string())).unwrap();
    json("receipts.json")
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run.as_array().unwrap().iter().map(read).collect())
        .collect()
}

#[test]
fn its_stores_are_written_back_byte_for_byte() {
    for source in STORES.map(|name| stored(&format!("{name}.json"))) {
        assert_eq!(Timings::read(&source).unwrap().write(), source.text);
    }
}

#[test]
fn its_stores_give_the_same_estimates() {
    for name in STORES {
        assert_same_estimates(&world(&stored(&format!("{name}.json")).text), name);
    }
}

#[test]
fn its_floors_hold() {
    let (world, runs) = (world(&stored("from-receipts.json").text), runs());
    let mut checked = 0;
    for (receipt, group) in runs[3].iter().flat_map(|receipt| receipt.groups.iter().map(move |group| (receipt, group)))
    {
        let class = world.settings.classes.iter().position(|class| class.name == receipt.runner).unwrap();
        let work = world.settings.work.iter().find(|work| *work.name == group.suite).unwrap();
        let names: Vec<&str> = group.units.iter().map(|unit| unit.name.as_str()).collect();
        let floor = world.with(|estimator| estimator.floor(work, &group.fingerprint, class, group.workers, &names));
        if group.suite != "hung" {
            assert_near(floor.map_or(0.0, Time::as_seconds), group.seconds.as_seconds(), 0.2);
            checked += 1;
        }
    }
    assert!(checked >= 3);
}

#[test]
fn its_receipts_open_whole_and_teach_the_same() {
    let (mut world, originals) = (world(""), json("receipts.json"));
    for (run, receipts) in runs().iter().enumerate() {
        for (receipt, original) in receipts.iter().zip(originals[run].as_array().unwrap()) {
            let again = serde_json::to_value(receipt).unwrap();
            original.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&again[key], value, "{key}"));
        }
        world.learn(receipts, false);
    }
    assert_same_estimates(&world, "from-receipts");
}
