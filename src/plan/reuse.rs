//! Skips what already passed on this exact tree.

use super::selection::Selection;
use super::situation::Situation;
use crate::base::digest::Digest;
use crate::config::read::entries;
use crate::config::{Moment, Work};
use crate::select::{Choice, Coverage, Proofs, Scope};

/// A checkout with no change to its tracked files.
#[derive(Clone, Debug)]
pub struct CleanTree {
    /// Git's id for it.
    pub id: String,
    /// The project's folder in it.
    pub folder: String,
}

impl CleanTree {
    /// Whether the gate should leave proof, which it does if any profile could use it.
    pub fn is_wanted(situation: &Situation) -> bool {
        let file = &situation.config.file;
        let mut budgets = entries(&file.profiles).iter().map(|profile| &profile.budgets).chain([&file.budgets]);
        situation.event.is_some() && budgets.any(|budgets| budgets.reuse == Some(true))
    }

    pub fn may_be_reused(situation: &Situation) -> bool {
        // A scheduled or manual run is there to find what the tree does not show.
        let looks_afresh = situation.event.iter().any(|event| matches!(event.name(), "schedule" | "workflow_dispatch"));
        situation.settings.budgets.reuse == Some(true)
            && situation.moment != Moment::Release
            && !situation.calibrate
            && !looks_afresh
    }

    /// Names a suite's passing: on this tree, under this config, on these platforms and with this coverage.
    pub(super) fn proof_key(
        &self,
        situation: &Situation,
        scope: &Scope,
        work: &Work,
        coverage: &Coverage,
    ) -> Option<String> {
        if work.reuse == Some(false) || work.advisory == Some(true) {
            return None;
        }
        let mut key = Digest::default();
        key.add(&self.id).add(&self.folder).add(&situation.config.source.text).add(&*work.name);
        let accepted = situation.settings.classes.iter().filter(|class| work.accepts(class));
        key.add([accepted.fold(0_u8, |platforms, class| platforms | 1 << (class.os as u8 * 2 + class.arch as u8))]);
        if let (Scope::Changed(diff), false) = (scope, matches!(coverage, Coverage::All) && !situation.passes_on_base) {
            diff.paths.iter().fold(key.add([u8::from(matches!(coverage, Coverage::ChangedUnits))]), Digest::add);
        }
        Some(key.finish())
    }

    /// A lane that another waits for may hand it files, so its suites run as long as any of the later lane's do.
    pub fn skip_proven(&self, situation: &Situation, selection: &mut Selection, proofs: &Proofs) {
        let lanes = situation.config.lanes_in_order();
        let merge_gate = situation.config.file.merge_gate.clone().unwrap_or_default();
        let (mut needed, mut reused) = (vec![false; lanes.len()], Vec::new());
        for (lane, (name, needs)) in lanes.iter().enumerate().rev() {
            let mut runs = needed[lane];
            let in_lane = |work: &Work| work.lane_name() == *name;
            for (index, work, coverage) in selection.selected(situation).filter(|(_, work, _)| in_lane(work)) {
                let key = |coverage| self.proof_key(situation, &selection.scope, work, coverage);
                let keys: Vec<String> = [coverage, &Coverage::All].into_iter().filter_map(key).collect();
                match proofs.for_suite(work, &keys, &merge_gate).filter(|_| !keys.is_empty() && !needed[lane]) {
                    Some((reason, url)) => {
                        reused.push((index, Choice { evidence: Some(url.to_owned()), ..Choice::skips(reason) }))
                    }
                    None => runs = true,
                }
            }
            needs.iter().for_each(|&need| needed[need] |= runs);
        }
        for (index, choice) in reused {
            selection.choices[index] = choice;
        }
    }
}
