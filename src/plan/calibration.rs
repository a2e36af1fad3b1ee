//! A class that is never chosen is never measured, so a calibration run gives every class the same sample.

use super::loads::Load;
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::config::Settings;

/// Long enough to stand out from a process's start-up, and short enough to cost a minute or two.
const SAMPLE_TIME: Time = Time::seconds(60);

/// Further loads: for each suite with a choice of classes, one for each of them.
pub fn samples(loads: &[Load], settings: &Settings) -> Vec<Load> {
    let mut samples = Vec::new();
    for load in loads {
        let usable = |&class: &usize| {
            settings.work[load.work].accepts(&settings.classes[class]) && settings.classes[class].rows != Some(0)
        };
        let classes: Vec<usize> = (0..settings.classes.len()).filter(usable).collect();
        if classes.len() > 1 {
            let sample = sample_of(load, settings.work[load.work].max_units.map_or(usize::MAX, |most| most.0 as usize));
            samples.extend(classes.into_iter().map(|class| Load { sample_on: Some(class), ..sample.clone() }));
        }
    }
    samples
}

/// Sets in an order that depends only on their names, as long as they fit. At least the shortest.
fn sample_of(load: &Load, most_units: usize) -> Load {
    let time = |item: u32| load.estimates(&[item]).map(|unit| unit.time).sum::<Time>();
    let mut shuffled: Vec<(String, u32)> =
        (0..load.sets.len() as u32).map(|item| (Digest::of(load.names(&[item])), item)).collect();
    shuffled.order_by(Ord::cmp);
    let (mut total, mut units, mut chosen) = (Time::ZERO, 0, Vec::new());
    for (_, item) in shuffled {
        let size = load.sets[item as usize].len();
        if total + time(item) <= SAMPLE_TIME && units + size <= most_units {
            (total, units) = (total + time(item), units + size);
            chosen.push(item);
        }
    }
    if chosen.is_empty() {
        chosen.extend((0..load.sets.len() as u32).min_by_key(|&item| time(item)));
    }
    // One set, so that every class runs the very same group.
    let mut members: Vec<u32> = chosen.iter().flat_map(|&item| load.sets[item as usize].iter().copied()).collect();
    let run_order = members.clone();
    members.order_by(Ord::cmp);
    let mut estimate = load.estimate.clone();
    estimate.units = members.iter().map(|&unit| load.estimate.units[unit as usize]).collect();
    Load {
        units: members.iter().filter_map(|&unit| load.units.get(unit as usize).cloned()).collect(),
        sets: vec![run_order.iter().map(|unit| members.partition_point(|member| member < unit) as u32).collect()],
        estimate,
        fingerprint: load.fingerprint.clone(),
        unselected: Vec::new(),
        bound: Vec::new(),
        manager: load.manager.clone(),
        ..*load
    }
}
