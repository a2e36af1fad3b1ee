use crate::check::{every_plan, judge, seeds, solved};
use crate::generate::random_problem;
use ci_planner::base::measure::{Money, Ratio, Time};
use ci_planner::solve::model::{Evaluation, job_length};
use ci_planner::solve::*;

fn on_time(problem: &Problem, plan: &Evaluation) -> bool {
    problem.target.is_none_or(|target| plan.wall_with_replays <= target)
}

fn replays_fit(problem: &Problem, plan: &Evaluation) -> bool {
    plan.wall_with_replays == plan.wall.cautious || on_time(problem, plan)
}

fn price(problem: &Problem, plan: &Evaluation) -> u64 {
    (plan.cost + problem.minute_worth.for_time(plan.wall.cautious)).0
}

/// Our objective over the best possible.
fn against_brute_force(seed: u64) -> f64 {
    let problem = &random_problem(seed, 2 + seed as usize % 4);
    let plans = every_plan(problem);
    let within = |budget: Option<Money>| plans.iter().filter(move |plan| budget.is_none_or(|most| plan.cost <= most));
    let allowed = |budget| within(budget).filter(|plan| replays_fit(problem, plan));
    let solution = match solve(problem) {
        Ok(solution) => solution,
        Err(Infeasible::TooLittleMoney { cheapest }) => {
            assert!(allowed(problem.max_cost).next().is_none(), "{seed}");
            assert!(plans.iter().any(|plan| plan.cost == cheapest) && problem.max_cost < Some(cheapest), "{seed}");
            return 1.0;
        }
        Err(Infeasible::ItemTooLong { suite, item, shortest }) => {
            let alone = [PackedGroup { suite, items: vec![item] }];
            let passes_ceiling = |(index, class): (usize, &Class)| {
                let barred = problem.row_caps.iter().any(|cap| cap.jobs == 0 && cap.classes.contains(&index));
                let length = job_length(problem, &alone, index).filter(|_| !barred);
                length.is_none_or(|length| {
                    length.cautious >= shortest && class.max_job_time.is_some_and(|most| length.cautious > most)
                })
            };
            assert!(problem.classes.iter().enumerate().all(passes_ceiling), "{seed}");
            return 1.0;
        }
        Err(why) => {
            assert!(allowed(None).next().is_none(), "{why:?} {seed}");
            if let Infeasible::TooFewJobs { cap, needed } = why {
                let mut raised = problem.clone();
                raised.row_caps[cap].jobs = needed;
                assert!(!every_plan(&raised).is_empty(), "{why:?} {seed}");
            }
            return 1.0;
        }
    };
    let ours = judge(problem, &solution);
    let wall_ratio = |budget| {
        let soonest = allowed(budget).map(|plan| plan.wall.cautious).min();
        soonest.map_or(1.0, |soonest| ours.wall.cautious.0 as f64 / soonest.0 as f64)
    };
    assert!(replays_fit(problem, &ours) || allowed(problem.max_cost).next().is_none(), "{seed}");
    match solution.bound {
        Bound::Wall(bound) => {
            assert!(allowed(problem.max_cost).all(|plan| bound <= plan.wall.expected), "{seed}");
            wall_ratio(problem.max_cost)
        }
        Bound::Cost(bound) => {
            let rivals = plans.iter().filter(|plan| {
                on_time(problem, plan) || !on_time(problem, &ours) && plan.wall.cautious <= ours.wall.cautious
            });
            assert!(rivals.clone().all(|plan| bound <= plan.cost), "{bound} {seed}");
            match within(problem.max_cost).filter(|plan| on_time(problem, plan)).map(|plan| price(problem, plan)).min()
            {
                Some(_) if !on_time(problem, &ours) => f64::INFINITY,
                Some(best) => (price(problem, &ours) + 1) as f64 / (best + 1) as f64,
                None => {
                    let budget = problem.max_cost.or(allowed(None).map(|plan| plan.cost.times(2)).min());
                    assert!(budget.is_none_or(|most| ours.cost <= most), "{seed}");
                    wall_ratio(budget)
                }
            }
        }
    }
}

#[test]
fn small_problems_are_solved_as_well_as_by_brute_force() {
    let ratios: Vec<(u64, f64)> = seeds(250).map(|seed| (seed, against_brute_force(seed))).collect();
    let missed: Vec<_> = ratios.iter().filter(|(_, ratio)| *ratio > 1.001).collect();
    assert!(missed.len() * 400 <= ratios.len() && missed.iter().all(|(_, ratio)| *ratio <= 1.2), "{missed:?}");
}

#[test]
fn plans_that_are_easily_missed_are_found() {
    // Replays with lanes, replays on a class without rows, and a free class that seems to hold everything.
    for seed in [551, 5703, 979] {
        assert!(against_brute_force(seed) <= 1.001, "{seed}");
    }
}

#[test]
fn large_problems_get_valid_plans_that_more_effort_and_the_bound_agree_with() {
    for seed in seeds(40) {
        let mut problem = random_problem(seed, 150 + 20 * (seed as usize % 20));
        let mut solutions = Vec::new();
        for effort in [Ratio::ZERO, Ratio::new(1, 50)] {
            problem.search.effort = effort;
            let solution = solve(&problem);
            solutions.extend(solution.map(|solution| (judge(&problem, &solution), solution.bound)));
        }
        for (plan, _) in &solutions {
            for (other, bound) in &solutions {
                match *bound {
                    Bound::Cost(bound) if on_time(&problem, plan) && on_time(&problem, other) => {
                        assert!(bound <= plan.cost, "{seed}")
                    }
                    Bound::Cost(_) => {}
                    Bound::Wall(bound) => assert!(bound <= plan.wall.expected, "{seed}"),
                }
            }
        }
    }
}

#[test]
fn the_same_problem_gives_the_same_solution() {
    for seed in seeds(10) {
        let mut problem = random_problem(seed, 100);
        problem.search = SearchSettings { seed, effort: Ratio::new(1, 50) };
        assert_eq!(solve(&problem), solve(&problem));
    }
}

#[test]
fn the_order_of_items_suites_and_classes_does_not_change_the_objective() {
    for seed in seeds(60) {
        let mut problem = random_problem(seed, 6);
        problem.classes.iter_mut().for_each(|class| (class.replay, class.max_job_time) = (None, None));
        problem.row_caps.truncate(1);
        problem.concurrency.clear();
        (problem.objective, problem.target, problem.max_cost) = (Objective::Cheapest, Some(Time::minutes(25)), None);
        problem.minute_worth = Money::ZERO;
        let mut reversed = problem.clone();
        reversed.classes.reverse();
        reversed.suites.reverse();
        reversed.setups.iter_mut().for_each(|setup| setup.time.reverse());
        for suite in &mut reversed.suites {
            suite.items.reverse();
            suite.fits.reverse();
            suite.apart_from.iter_mut().for_each(|other| *other = problem.suites.len() - 1 - *other);
        }
        assert_eq!(solved(&problem).1.cost, solved(&reversed).1.cost, "{seed}");
    }
}
