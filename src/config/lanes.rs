//! Which lanes wait for which: by their own `needs`, and by the files that their suites need.

use super::file::File;
use super::read::{entries, items};
use super::work::Work;
use std::collections::BTreeSet;

/// Each lane's name, with the places of the lanes that it needs.
pub type OrderedLanes<'a> = Vec<(Option<&'a str>, Vec<usize>)>;

/// Each follows those that it needs, and `None`, the lane of suites that name none, is first. Lanes that wait for each
/// other are left out.
pub(super) fn in_order<'a>(file: &'a File, work: &[Work]) -> OrderedLanes<'a> {
    let for_files: BTreeSet<(Option<&str>, Option<&str>)> = work
        .iter()
        .flat_map(|own| own.producers.iter().map(|&producer| (own.lane_name(), work[producer].lane_name())))
        .collect();
    let mut ordered = vec![(None, Vec::new())];
    loop {
        let index = |name: Option<&str>| ordered.iter().position(|(known, _)| *known == name);
        let waiting = entries(&file.lanes).iter().filter(|lane| index(Some(&lane.name)).is_none());
        let ready = waiting.filter_map(|lane| {
            let name = Some(lane.name.as_str());
            let mut needs: Vec<Option<&str>> = items(&lane.needs).iter().map(|need| Some(need.as_str())).collect();
            let more = for_files.range((name, None)..).take_while(|edge| edge.0 == name).map(|edge| edge.1);
            needs.extend(more.filter(|need| !needs.contains(need)).collect::<Vec<_>>());
            Some((name, needs.into_iter().map(index).collect::<Option<Vec<usize>>>()?))
        });
        let Some(next) = ready.min() else { return ordered };
        ordered.push(next);
    }
}

/// The same lanes, each with all that must have ended before it.
pub fn with_indirect_needs(mut lanes: OrderedLanes) -> OrderedLanes {
    for lane in 0..lanes.len() {
        let direct = lanes[lane].1.clone();
        let is_needed = |other: &usize| direct.iter().any(|need| need == other || lanes[*need].1.contains(other));
        lanes[lane].1 = (0..lane).filter(is_needed).collect();
    }
    lanes
}
