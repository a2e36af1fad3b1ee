//! Fails when a plan or a bound is worse than `baseline.tsv` records.
//!
//! `SOLVE_BASELINE=write cargo test --test solve baseline` records the present ones.

use crate::check::judge;
use crate::workloads::workloads;
use ci_planner::base::measure::{Money, Time};
use ci_planner::solve::*;
use std::collections::BTreeMap;
use std::path::Path;

const SEEDS: u64 = 2;
const HEADER: &str = "problem\tcost\twall\tjobs\tbound";

/// In dollars and seconds. The wall time is the cautious one, with replays.
#[derive(Clone, Copy)]
struct Figures {
    cost: Money,
    wall: Time,
    jobs: u64,
    bound: f64,
}

impl Figures {
    fn of(problem: &Problem) -> Self {
        let solution = solve(problem).unwrap();
        let plan = judge(problem, &solution);
        let bound = match solution.bound {
            Bound::Cost(cost) => cost.as_dollars(),
            Bound::Wall(wall) => wall.as_seconds(),
        };
        Self { cost: plan.cost, wall: plan.wall_with_replays, jobs: plan.jobs.len() as u64, bound }
    }

    fn row(self, name: &str) -> String {
        format!("{name}\t{}\t{}\t{}\t{}", self.cost.as_dollars(), self.wall.as_seconds(), self.jobs, self.bound)
    }

    fn parse(row: &str) -> (&str, Self) {
        let cells: Vec<&str> = row.split('\t').collect();
        let number = |cell: usize| cells[cell].parse::<f64>().unwrap();
        let (cost, wall) = (Money::from_dollars(number(1)), Time::from_seconds(number(2)));
        (cells[0], Self { cost, wall, jobs: number(3) as u64, bound: number(4) })
    }

    /// Lower is better, by the order that the manual promises.
    fn rank(self, problem: &Problem) -> [u64; 3] {
        let late = problem.target.map_or(Time::ZERO, |target| self.wall.saturating_sub(target));
        let price = self.cost + problem.minute_worth.for_time(self.wall);
        match problem.objective {
            Objective::Cheapest => [late.0, price.0, (self.wall + JOB_MUST_SAVE.times(self.jobs)).0],
            Objective::Fastest => [self.wall.0, self.cost.0, self.jobs],
        }
    }
}

#[test]
fn no_plan_or_bound_is_worse_than_the_baseline() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solve/baseline.tsv");
    let solved: Vec<_> = workloads(SEEDS).map(|(name, problem)| (name, Figures::of(&problem), problem)).collect();
    if std::env::var("SOLVE_BASELINE").is_ok_and(|action| action == "write") {
        let rows: Vec<String> = solved.iter().map(|(name, figures, _)| figures.row(name)).collect();
        std::fs::write(&path, format!("{HEADER}\n{}\n", rows.join("\n"))).unwrap();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let recorded: BTreeMap<&str, Figures> = text.lines().skip(1).map(Figures::parse).collect();
    assert_eq!(recorded.len(), solved.len(), "the baseline is for other problems");
    let (mut worse, mut better) = (Vec::new(), 0);
    for (name, now, problem) in &solved {
        let before = recorded[name.as_str()];
        if now.rank(problem) > before.rank(problem) || now.bound < before.bound {
            worse.push(format!("{}\n{}", before.row(&format!("- {name}")), now.row(&format!("+ {name}"))));
        }
        better += usize::from(now.rank(problem) < before.rank(problem));
    }
    assert!(worse.is_empty(), "{} are worse and {better} better:\n{HEADER}\n{}", worse.len(), worse.join("\n"));
}
