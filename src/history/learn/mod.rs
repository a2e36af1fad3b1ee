//! How runs change the store.

mod cut_offs;
mod files;
mod movement;
mod receipts;
mod run;
mod startup;

pub use files::{Recorded, Recording};

/// The samples that are kept of a unit, a group or a scale.
const SAMPLES: usize = 5;
/// The samples that are kept of what a suite or a set-up has only one of.
const LONG_SAMPLES: usize = 12;
/// The runs that are recognised when they come again.
const REMEMBERED_RUNS: usize = 100;

/// Notes a run by its digest. `false` if it was known already.
fn remember(runs: &mut Vec<String>, mut digest: String) -> bool {
    digest.truncate(10);
    let is_new = !runs.contains(&digest);
    if is_new {
        super::series::push(runs, digest, REMEMBERED_RUNS);
    }
    is_new
}
