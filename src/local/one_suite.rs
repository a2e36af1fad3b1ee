//! One suite, or some of its tests, as a job for this machine.

use super::here::Here;
use super::planner::plan_here;
use crate::base::diagnostic::{Error, Result};
use crate::base::order::Order;
use crate::base::paths::{join, within};
use crate::base::text::{choose_from, closest, quoted};
use crate::job::assignment::{Assignment, Handover, Share};
use crate::plan::{Inputs, Planner};
use crate::runners::{self, split_test, test_unit};
use crate::select::{Choice, Coverage};
use indexmap::IndexSet;

pub struct OneSuite {
    planner: Planner,
    here: Here,
    /// The suite, or those of its variants that run here.
    asked: Vec<String>,
}

impl OneSuite {
    /// A variant that is named runs whatever its platform, since its failure is worth a try anywhere.
    pub fn new(mut planner: Planner, name: &str, here: Here) -> Result<Self> {
        let (config, work) = (&planner.situation.config, &planner.situation.settings.work);
        let runs_here = |suite: &usize| here.obstacle(config, &work[*suite], &|_| false).is_none();
        let those_here = |suites: Vec<usize>| {
            let here: Vec<usize> = suites.iter().copied().filter(runs_here).collect();
            if here.is_empty() { suites.into_iter().take(1).collect() } else { here }
        };
        let mut chosen: IndexSet<usize> =
            those_here((0..work.len()).filter(|&suite| work[suite].is_called(name)).collect()).into_iter().collect();
        let asked: Vec<String> = chosen.iter().map(|&suite| work[suite].name.value.clone()).collect();
        if asked.is_empty() {
            let names: Vec<&str> = work.iter().map(|work| work.name.as_str()).collect();
            return Err(Error::input(format!("there is no suite {}", quoted(name)), choose_from(name, &names)));
        }
        let mut next = 0;
        while let Some(&suite) = chosen.get_index(next) {
            chosen.extend(
                work[suite].producers.iter().filter(|&producer| !work[*producer].runs_tests() || runs_here(producer)),
            );
            next += 1;
        }
        let choice = |suite| {
            if chosen.contains(&suite) {
                Choice::runs(Coverage::All, "it was asked for")
            } else {
                Choice::skips("another was asked for")
            }
        };
        (planner.selection.choices, planner.selection.base) = ((0..work.len()).map(choice).collect(), None);
        planner.situation.settings.work.iter_mut().for_each(|work| work.suite.advisory = None);
        Ok(Self { planner, here, asked })
    }

    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    /// With `picks`, only those units, folders of units or tests of the suite run.
    pub fn assignment(&self, inputs: &Inputs, picks: &[String]) -> Result<Assignment> {
        let inputs = Inputs { commit: None, ..inputs.clone() };
        let nothing = || Error::input(format!("suite {} has nothing to run", quoted(&self.asked[0])), "");
        let mut assignment =
            plan_here(self.planner.clone(), &inputs, self.here.cpus, true)?.assignment.ok_or_else(nothing)?;
        let (lanes, work) = (self.planner.situation.config.lanes_in_order(), &self.planner.situation.settings.work);
        let lane_of = |share: &Share| {
            let own = work.iter().find(|work| *work.name == share.suite)?;
            lanes.iter().position(|lane| lane.0 == own.lane_name())
        };
        assignment.groups.order_by_key(lane_of);
        assignment.job = self.asked[0].chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        for suite in self.asked.iter().filter(|_| !picks.is_empty()) {
            let (own, others): (Vec<Share>, _) = assignment.groups.into_iter().partition(|share| share.suite == *suite);
            assignment.groups = others;
            assignment.groups.extend(picked(
                own,
                picks,
                work.iter().any(|work| *work.name == *suite && work.together.is_some()),
            )?);
        }
        Ok(assignment)
    }
}

/// One share in place of the suite's `shares`.
fn picked(shares: Vec<Share>, picks: &[String], keeps_together: bool) -> Result<Option<Share>> {
    let Some(mut share) = shares.first().cloned() else { return Ok(None) };
    let runner = share.hooked().and_then(|hooked| runners::named(&hooked.runner));
    let mut sets: Vec<Vec<&str>> = Vec::new();
    for own in &shares {
        let mut at = 0;
        while at < own.units.len() {
            let length =
                own.together.iter().find(|stretch| stretch.0 as usize == at).map_or(1, |stretch| stretch.1 as usize);
            let names =
                own.units[at..at + length].iter().map(|unit| if runner.is_some() { split_test(unit).0 } else { unit });
            sets.push(names.collect());
            at += length;
        }
    }
    let mut units = IndexSet::new();
    for pick in picks {
        let (path, test) = if runner.is_some() { split_test(pick) } else { (pick.as_str(), None) };
        let path = Some(join("", path)).filter(|path| !path.is_empty()).unwrap_or(".".into());
        let is_exact = |unit: &str| unit == pick || unit == path;
        let has_exact = sets.iter().flatten().any(|unit| is_exact(unit));
        let is_below = |unit: &str| within(&path, split_test(unit).0).is_some();
        let is_meant = |unit: &&str| if has_exact { is_exact(unit) } else { test.is_none() && is_below(unit) };
        let meant: Vec<&Vec<&str>> = sets.iter().filter(|set| set.iter().any(is_meant)).collect();
        // Units that `together` names need each other. Those that a threshold holds in one set do not.
        let is_kept = |set: &[&str]| set.len() > 1 && keeps_together;
        match test.filter(|_| runner.is_some_and(|runner| runner.picks_tests) && !meant.iter().any(|set| is_kept(set)))
        {
            Some(test) => _ = units.insert(test_unit(&path, test)),
            None if !meant.is_empty() => {
                let own = meant.iter().flat_map(|set| set.iter().filter(|unit| is_kept(set) || is_meant(unit)));
                units.extend(own.map(|&unit| unit.to_owned()));
            }
            // A test runner may know units that the tree does not show.
            None if runner.is_some() => _ = units.insert(path),
            None => {
                let known: Vec<&str> = sets.iter().flatten().copied().collect();
                let guess = closest(pick, &known).map(|unit| format!("Did you mean {}?", quoted(unit)));
                let help =
                    guess.unwrap_or("Name units as `ci-planner plan --json` does, from the suite's folder.".into());
                return Err(Error::input(format!("suite {} has no unit {}", quoted(&share.suite), quoted(pick)), help));
            }
        }
    }
    if let Handover::Hook(hooked) = &mut share.handover {
        (hooked.takes_rest, hooked.is_picked, hooked.elsewhere) = (false, true, Vec::new());
    }
    (share.together, share.breaks, share.members) = Default::default();
    Ok(Some(Share { units: units.into_iter().collect(), ..share }))
}
