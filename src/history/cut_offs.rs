//! What a group that was cut off says of its units.

use super::estimate::credible;
use super::estimate::{Origin, Pace, Unit};
use super::store::{CutOffGroup, WHOLE};
use crate::base::measure::{Ratio, Time};
use crate::solve::model::makespan;

/// A newer push cancels jobs at any moment. Only a group that had run this many times its estimate says anything.
const TELLING_OVERRUN: f64 = 1.5;

impl CutOffGroup {
    pub(super) fn overran(&self, expected: Time) -> bool {
        self.seconds > TELLING_OVERRUN * expected.as_seconds()
    }

    /// Scales the times of its units until they add up to as long as it ran. No other unit changes. `units` are the
    /// suite's, in order of name.
    pub(super) fn raise(&self, units: &[Unit], pace: Pace, times: &mut [(Time, Origin)]) {
        let find = |name: &String| match units.is_empty() {
            true => (name == WHOLE).then_some(0),
            false => units.binary_search_by(|unit| unit.name.cmp(name)).ok(),
        };
        // A unit that is gone may be the one that hung.
        let Some(members) = self.units.iter().map(find).collect::<Option<Vec<usize>>>() else { return };
        let work = pace.scale.of(makespan(members.iter().map(|&unit| times[unit].0).collect(), self.workers));
        if self.overran(pace.startup + work) {
            let factor = Ratio::new(credible(self.seconds).saturating_sub(pace.startup).max(work).0, work.0);
            for unit in members {
                times[unit] = (credible(factor.of(times[unit].0).as_seconds()).max(times[unit].0), Origin::CutOff);
            }
        }
    }
}
