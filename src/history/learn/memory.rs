//! How much the store remembers.

/// The samples that are kept of a unit, a group or a scale.
pub(super) const SAMPLES: usize = 5;
/// The samples that are kept of what a suite or a set-up has only one of.
pub(super) const LONG_SAMPLES: usize = 12;
/// The runs that are recognised when they come again.
pub(super) const REMEMBERED_RUNS: usize = 100;

/// Notes a run by its digest. `false` if it was known already.
pub(super) fn remember(runs: &mut Vec<String>, mut digest: String) -> bool {
    digest.truncate(10);
    let is_new = !runs.contains(&digest);
    if is_new {
        crate::history::series::push(runs, digest, REMEMBERED_RUNS);
    }
    is_new
}
