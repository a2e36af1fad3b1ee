//! A group's units as operands, in as few starts of the command as the system's limits and its `timeout` allow.

use crate::config::UNITS;
use crate::job::assignment::{Handover, Share};
use std::ops::Range;

/// `npm test --` and `npx` join all operands into one argument of `sh -c`, for which Linux allows 131,071 bytes.
/// The rest is left for the words of a package's script.
const POSIX_ROOM: usize = 124_000;
/// Most tools on Windows start through a cmd.exe shim, which takes 8,191 characters with its own long paths.
const WINDOWS_ROOM: usize = 7_000;

/// The unit as a command gets it: never in the shape of an option, or of a file of arguments.
pub fn operand(share: &Share, unit: &str) -> String {
    let mistakable = unit.starts_with('-') || (share.handover == Handover::Files && unit.starts_with(['@', '+']));
    if mistakable { format!("./{unit}") } else { unit.to_owned() }
}

/// What a name may take once a wrapper has quoted it.
fn quoted_length(unit: &str, windows: bool) -> usize {
    let special: &[u8] = if windows { b" !%^&()<>|\"\\" } else { b"'\"\\" };
    unit.len() + 3 * unit.bytes().filter(|byte| special.contains(byte)).count() + if windows { 9 } else { 5 }
}

/// Stretches of the units, one for each start. A check has one that is empty.
pub fn batches(share: &Share, windows: bool) -> Vec<Range<usize>> {
    let (run, units) = (&share.command.run, &share.units);
    if share.handover == Handover::Folders {
        return (0..units.len()).map(|unit| unit..unit + 1).collect();
    }
    let room = match run.matches(UNITS).count() {
        0 => usize::MAX,
        uses => {
            let limit = if windows { WINDOWS_ROOM } else { POSIX_ROOM };
            (limit - run.len().min(limit / 2)) / uses
        }
    };
    let mut before = vec![0];
    for unit in units {
        before.push(before[before.len() - 1] + quoted_length(unit, windows));
    }
    let mut piece_ends: Vec<usize> = (1..=units.len()).collect();
    for &(start, length) in &share.together {
        let (start, end) = (start as usize, (start.saturating_add(length) as usize).min(units.len()));
        if start < end && before[end] - before[start] <= room {
            piece_ends[start] = end;
        }
    }
    let (mut batches, mut start, mut end) = (Vec::new(), 0, 0);
    while end < units.len() {
        let is_break = share.breaks.binary_search(&(end as u32)).is_ok();
        if end > start && (is_break || before[piece_ends[end]] - before[start] > room) {
            batches.push(start..end);
            start = end;
        }
        end = piece_ends[end];
    }
    batches.push(start..end);
    batches
}
