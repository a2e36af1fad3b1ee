//! Orders by `f64` keys. Ties go to the lower index, so every platform gets the same order.

/// The first index below `count` with the highest key.
pub fn highest(count: usize, key: impl Fn(usize) -> f64) -> usize {
    let mut best = (f64::MIN, 0);
    for index in 0..count {
        if key(index) > best.0 {
            best = (key(index), index);
        }
    }
    best.1
}

/// Sorts indices by their keys, highest first. One sort serves every caller, to keep the wasm small.
pub fn sort_descending(keyed: &mut [(f64, usize)]) {
    keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
}

/// The indices of these keys, highest key first.
pub fn descending(keys: &mut dyn Iterator<Item = f64>) -> Vec<usize> {
    let mut keyed: Vec<(f64, usize)> = keys.zip(0..).collect();
    sort_descending(&mut keyed);
    keyed.iter().map(|&(_, index)| index).collect()
}
