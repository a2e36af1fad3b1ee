//! Makes the choice of suites agree with the files that they hand to each other.

use super::suites::{Choice, Coverage};
use crate::base::order::Order;
use crate::base::text::{listed, quoted};
use crate::config::{Moment, Work};

/// `choices` go with `work`.
pub fn follow_needs(work: &[Work], moment: Moment, choices: &mut [Choice]) {
    let mut users: Vec<usize> = (0..work.len()).filter(|&user| !work[user].producers.is_empty()).collect();
    let steps: Vec<usize> = (0..work.len()).map(|suite| steps_before(work, suite)).collect();
    users.order_by_key(|&user| steps[user]);
    let runs = |choices: &[Choice], suite: usize| choices[suite].coverage.is_some();
    let is_due = |suite: usize| work[suite].moments().contains(&moment);
    let is_whole = |choices: &[Choice], suite: usize| matches!(choices[suite].coverage, Some(Coverage::All));
    let mut changed: Vec<bool> =
        (0..work.len()).map(|suite| runs(choices, suite) && work[suite].when.is_some()).collect();
    for &user in &users {
        let own = &work[user];
        let (tests, builds): (Vec<usize>, Vec<usize>) =
            own.producers.iter().partition(|&&other| work[other].runs_tests());
        // What a build's `when` matches changes the files that this suite gets.
        if let Some(&build) = builds.iter().find(|&&build| changed[build] && is_due(user)) {
            changed[user] = true;
            if !is_whole(choices, user) {
                choices[user] = Choice::runs(
                    Coverage::All,
                    format!("the change reaches {}, which it needs", quoted(&work[build].name)),
                );
            }
        }
        if let Some(&suite) = tests.iter().find(|&&suite| runs(choices, suite)) {
            // Its own `when` only adds runs, or it would turn a threshold off for the changes that matter most.
            if !runs(choices, user) && is_due(user) && own.when.is_some() {
                let why = format!("it gathers the files of {}, which runs", quoted(&work[suite].name));
                choices[user] = Choice::runs(Coverage::All, why);
            }
            continue;
        }
        if tests.is_empty() || !runs(choices, user) {
            continue;
        }
        let asked: Vec<usize> = tests.iter().copied().filter(|&suite| own.when.is_some() && is_due(suite)).collect();
        asked.iter().for_each(|&suite| choices[suite] = needed_by(own));
        if asked.is_empty() {
            let names = listed(tests.iter().map(|&suite| work[suite].name.as_str()), 3);
            choices[user] = Choice::skips(format!("it gathers the files of {names}, which does not run"));
        }
    }
    for &user in users.iter().rev() {
        for &build in work[user].producers.iter().filter(|&&other| !work[other].runs_tests()) {
            if runs(choices, user) && !is_whole(choices, build) {
                choices[build] = needed_by(&work[user]);
            }
        }
    }
}

fn needed_by(user: &Work) -> Choice {
    Choice::runs(Coverage::All, format!("{} needs its files", quoted(&user.name)))
}

/// The length of the longest chain of suites that it needs. A config has no circle of them.
fn steps_before(work: &[Work], suite: usize) -> usize {
    let (mut step, mut steps) = (vec![suite], 0);
    while !step.is_empty() {
        step = step.iter().flat_map(|&user| &work[user].producers).copied().collect();
        step.sort_unstable();
        step.dedup();
        steps += 1;
    }
    steps
}
