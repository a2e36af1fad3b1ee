//! Short names for what the config says of a suite or set-up. Receipts carry them into the store, so that a later plan
//! can tell that the timings were measured under another command or `estimate`.

use crate::base::digest::Digest;
use crate::base::order::Order;
use crate::config::{Estimate, Setup, Work};

const LENGTH: usize = 8;

fn add_estimate<'a>(digest: &'a mut Digest, estimate: Option<&Estimate>) -> &'a mut Digest {
    let mut times: Vec<(&str, u64)> = match estimate {
        None => Vec::new(),
        Some(Estimate::AtSpeedOne(time)) => vec![("", time.0)],
        Some(Estimate::ByRunner(times)) => times.0.iter().map(|time| (time.name.as_str(), time.value.0)).collect(),
    };
    times.order_by(Ord::cmp);
    times.into_iter().fold(digest, |digest, (runner, time)| digest.add(runner).add(time.to_le_bytes()))
}

/// A suite's command has a name of its own, its fingerprint.
pub fn estimate_stamp(work: &Work) -> String {
    add_estimate(&mut Digest::default(), work.estimate.as_ref()).finish()[..LENGTH].to_owned()
}

pub fn setup_stamp(setup: &Setup) -> String {
    let command = setup.execution.command();
    let mut digest = Digest::default();
    digest.add(&command.run).add(&command.working_directory).add(command.shell.word());
    command.env.iter().fold(&mut digest, |digest, (name, value)| digest.add(name).add(value));
    add_estimate(&mut digest, setup.estimate.as_ref()).finish()[..LENGTH].to_owned()
}

/// An empty stamp or fingerprint is unknown, as in what version 1.0 stored, and shows no change.
pub(super) fn differs(before: &str, now: &str) -> bool {
    !before.is_empty() && !now.is_empty() && before != now
}
