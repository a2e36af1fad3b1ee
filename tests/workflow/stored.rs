//! What version 1.0 left on a machine. The fixtures were written by its command line.

use crate::host::{Scratch, clean_env, machine, serve};
use ci_planner::base::measure::Time;
use ci_planner::commands::{self, Invocation};
use ci_planner::host::need::EntryPoint;
use serde_json::Value;
use std::process::Command;

const STATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/state-1.0");
/// Noon on the day after the runs.
const NOW: Time = Time::seconds(1_798_977_600);

#[test]
fn a_clone_finds_its_journal_and_every_line_counts() {
    let (clone, temp) = (Scratch::new(), Scratch::new());
    for arguments in [&["init", "-q"][..], &["remote", "add", "origin", "https://example.com/acme/shop.git"]] {
        assert!(
            Command::new("git")
                .args(arguments)
                .current_dir(&clone.0)
                .env_clear()
                .envs(clean_env())
                .status()
                .unwrap()
                .success()
        );
    }
    let stats = Invocation::Typed {
        command: "stats".into(),
        folder: None,
        flags: vec![("json".into(), Vec::new())],
        operands: Vec::new(),
    };
    let exchange = commands::start(machine(EntryPoint::Cli, &[("CI_PLANNER_STATE_DIR", STATE)], &temp), stats);
    let printed: Value = serde_json::from_str(&serve(exchange, &clone.0, NOW, &mut ()).log).unwrap();
    let as_it_printed: Value =
        serde_json::from_str(&std::fs::read_to_string(format!("{STATE}/stats.json")).unwrap()).unwrap();
    assert_eq!(printed, as_it_printed);
    assert_eq!(printed["moments"][1]["runs"], 3);
}
