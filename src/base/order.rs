//! Sorting for where speed does not matter. The standard library's sorts add some 5 kB to the wasm for each closure that
//! they are called with, and these share one copy.

use std::cmp::Ordering;

/// Both keep equal items in their order.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

/// The swaps that put so many items in order: the first with the first place given, and so on.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let (mut places, mut items): (Vec<usize>, Vec<usize>) = ((0..length).collect(), (0..length).collect());
    let swap = |(place, source): (usize, usize)| {
        let other = places[source];
        items.swap(place, other);
        places[items[other]] = other;
        other
    };
    sources.into_iter().enumerate().map(swap).collect()
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::Order;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_is_a_stable_sort(mut items in proptest::collection::vec((0..9u8, any::<u8>()), 0..60)) {
            let mut sorted = items.clone();
            sorted.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            prop_assert_eq!(items, sorted);
        }
    }
}
