//! Skips what already passed on this exact tree.

use super::planner::Planner;
use crate::base::digest::Digest;
use crate::config::read::entries;
use crate::config::{Moment, Work};
use crate::select::{Choice, Coverage, Evidence, Scope};
use serde::Deserialize;
use tsify::Tsify;

/// A checkout with no change to its tracked files.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct CleanTree {
    /// Git's id for it.
    pub id: String,
    /// The project's folder in it.
    pub folder: String,
}

impl Planner {
    /// Whether the gate should leave proof, which it does if any profile could use it.
    pub fn leaves_proof(&self) -> bool {
        let mut budgets = entries(&self.config.file.profiles)
            .iter()
            .map(|profile| &profile.budgets)
            .chain([&self.config.file.budgets]);
        self.event.is_some() && budgets.any(|budgets| budgets.reuse == Some(true))
    }

    /// An empty record for the host to fill, if this run may reuse anything.
    pub fn evidence(&self) -> Option<Evidence> {
        let wanted = self.settings.budgets.reuse == Some(true) && self.moment != Moment::Release && !self.calibrate;
        let (event, tree) =
            (self.event.clone()?, self.tree.as_ref().filter(|_| wanted && self.selected().next().is_some())?);
        Some(Evidence::new(event, tree.id.clone(), self.config.file.merge_gate.clone().unwrap_or_default()))
    }

    /// Names a suite's passing: on this tree, under this config, on these platforms and with this coverage.
    pub(super) fn proof_key(&self, work: &Work, coverage: &Coverage) -> Option<String> {
        let tree = self.tree.as_ref().filter(|_| work.reuse != Some(false) && work.advisory != Some(true))?;
        let mut key = Digest::default();
        key.add(&tree.id).add(&tree.folder).add(&self.config.source.text).add(&*work.name);
        let accepted = self.settings.classes.iter().filter(|class| work.accepts(class));
        key.add([accepted.fold(0_u8, |platforms, class| platforms | 1 << (class.os as u8 * 2 + class.arch as u8))]);
        if let (Scope::Changed(diff), false) = (&self.scope, matches!(coverage, Coverage::All)) {
            diff.paths.iter().fold(key.add([u8::from(matches!(coverage, Coverage::ChangedUnits))]), Digest::add);
        }
        Some(key.finish())
    }

    /// A lane that another waits for may hand it files, so its suites run as long as any of the later lane's do.
    pub fn reuse(&mut self, evidence: &Evidence) {
        let lanes = self.config.lanes_in_order();
        let mut needed = vec![false; lanes.len()];
        let mut reused = Vec::new();
        for (lane, (name, needs)) in lanes.iter().enumerate().rev() {
            let mut runs = needed[lane];
            for (index, work, coverage) in
                self.selected().filter(|(_, work, _)| work.lane.as_ref().map(|lane| lane.as_str()) == *name)
            {
                let keys: Vec<String> =
                    [coverage, &Coverage::All].iter().filter_map(|coverage| self.proof_key(work, coverage)).collect();
                match evidence.for_suite(work, &keys).filter(|_| !keys.is_empty() && !needed[lane]) {
                    Some((reason, url)) => {
                        reused.push((index, Choice { evidence: Some(url.to_owned()), ..Choice::skips(reason) }))
                    }
                    None => runs = true,
                }
            }
            needs.iter().for_each(|&need| needed[need] |= runs);
        }
        for (index, choice) in reused {
            self.choices[index] = choice;
        }
    }
}
