//! Units that are placed as one.

use crate::base::order::Order;
use crate::config::Together;
use rustc_hash::FxHashMap;

/// The indivisible sets, as indices into `units`, each in the order to run it. `listed_at` is where each was listed.
pub fn sets(units: &[String], listed_at: &[u32], together: Option<&Together>) -> Vec<Vec<u32>> {
    let Some(together) = together else { return (0..units.len() as u32).map(|unit| vec![unit]).collect() };
    let mut sets: Vec<Vec<(usize, u32, u32)>> = Vec::new();
    let mut known: FxHashMap<(usize, &str), usize> = FxHashMap::default();
    for (index, unit) in units.iter().enumerate() {
        // Parameters may hold `::` too.
        let id = unit
            .find("::")
            .and_then(|file| unit[file..].find('[').map(|bracket| &unit[..file + bracket]))
            .unwrap_or(unit);
        let membership = match together {
            Together::File => id.split_once("::").map(|(file, _)| ((0, file), 0)),
            Together::Class => id.rsplit_once("::").map(|(class, _)| ((0, class), 0)),
            Together::Sets(patterns) => patterns.iter().enumerate().find_map(|(set, globs)| {
                globs.0.iter().position(|glob| glob.matches(unit) || glob.matches(id)).map(|rank| ((set, ""), rank))
            }),
        };
        let set = membership.map_or(sets.len(), |(key, _)| *known.entry(key).or_insert(sets.len()));
        if set == sets.len() {
            sets.push(Vec::new());
        }
        sets[set].push((membership.map_or(0, |(_, rank)| rank), listed_at[index], index as u32));
    }
    let in_order = |mut set: Vec<(usize, u32, u32)>| {
        set.order_by(Ord::cmp);
        set.into_iter().map(|(_, _, unit)| unit).collect()
    };
    sets.into_iter().map(in_order).collect()
}

/// The same sets, but that all those with a unit that `is_bound` have become one.
pub fn joined(sets: Vec<Vec<u32>>, is_bound: impl Fn(u32) -> bool) -> Vec<Vec<u32>> {
    let (bound, mut free): (Vec<_>, Vec<_>) = sets.into_iter().partition(|set| set.iter().any(|&unit| is_bound(unit)));
    free.extend((!bound.is_empty()).then(|| bound.concat()));
    free
}
