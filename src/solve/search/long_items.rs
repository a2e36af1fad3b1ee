//! Gives each item that cannot meet the target a job of its own where it ends soonest, and plans the rest around them.
//!
//! Design: A missed target.

use super::goal::Proposal;
use crate::solve::problem::{Problem, Suite};
use crate::solve::quantity::{Cost, Millis};
use crate::solve::solution::{Infeasible, PackedGroup, PackedJob};
use crate::solve::tables::Tables;

/// The effort for the rest is divided by this, as it is only one of the searches that a missed target runs.
const EFFORT_DIVISOR: u64 = 2;

/// `None` where no item is too long, or the caps or the budget leave no room for this. `search` plans the rest.
pub fn with_long_items_alone(
    tables: &Tables,
    budget: Cost,
    search: fn(&Tables) -> Result<Proposal, Infeasible>,
) -> Option<Proposal> {
    let problem = tables.problem;
    let mut rest = Problem { suites: Vec::new(), ..problem.clone() };
    // For each suite of `rest`, `origins` holds the suite and the items that it stands for.
    let (mut jobs, mut origins) = (Vec::new(), Vec::new());
    for (index, suite) in problem.suites.iter().enumerate() {
        let mut items = Vec::new();
        for &item in &tables.suites[index].order {
            if ends_alone(tables, index, item).any(|(end, _, _)| end <= tables.deadline) {
                items.push(item as u32);
            } else {
                let class = take_soonest_class(tables, index, item, &mut rest)?;
                jobs.push(PackedJob { class, groups: vec![PackedGroup { suite: index, items: vec![item as u32] }] });
            }
        }
        if !items.is_empty() {
            items.sort_unstable();
            rest.suites
                .push(Suite { items: items.iter().map(|&item| suite.items[item as usize]).collect(), ..suite.clone() });
            origins.push(PackedGroup { suite: index, items });
        }
    }
    let alone = Proposal::new(problem, jobs.clone()).filter(|alone| !jobs.is_empty() && alone.score.cost <= budget)?;
    if rest.suites.is_empty() {
        return Some(alone);
    }
    rest.search.effort.denominator = rest.search.effort.denominator.saturating_mul(EFFORT_DIVISOR);
    rest.max_cost = Some((budget - alone.score.cost).to_money());
    let renumbered = |&suite: &usize| origins.iter().position(|origin| origin.suite == suite);
    for suite in &mut rest.suites {
        suite.apart_from = suite.apart_from.iter().filter_map(renumbered).collect();
    }
    for mut job in search(&Tables::new(&rest)).ok()?.jobs {
        for group in &mut job.groups {
            group.items.iter_mut().for_each(|item| *item = origins[group.suite].items[*item as usize]);
            group.suite = origins[group.suite].suite;
        }
        jobs.push(job);
    }
    Proposal::new(problem, jobs)
}

/// The end, the cost and the class of each job that could hold only this item.
fn ends_alone(tables: &Tables, suite: usize, item: usize) -> impl Iterator<Item = (Millis, Cost, usize)> {
    tables.lengths_alone(suite, item).filter_map(|(class, length)| {
        let runner = &tables.classes[class];
        (length <= runner.ceiling).then(|| (runner.wait + length, runner.cost(length), class))
    })
}

/// Takes a row and a place from the caps of `rest`, on the class with a row left where the item ends soonest.
fn take_soonest_class(tables: &Tables, suite: usize, item: usize, rest: &mut Problem) -> Option<usize> {
    let has_row = |class: usize| tables.classes[class].row_caps.iter().all(|&cap| rest.row_caps[cap].jobs > 0);
    let open = ends_alone(tables, suite, item).filter(|&(_, _, class)| has_row(class));
    let (_, _, class) = open.reduce(|a, b| if b < a { b } else { a })?;
    for &cap in &tables.classes[class].row_caps {
        rest.row_caps[cap].jobs -= 1;
    }
    for &cap in &tables.classes[class].concurrency {
        rest.concurrency[cap].jobs = rest.concurrency[cap].jobs.saturating_sub(1).max(1);
    }
    Some(class)
}
