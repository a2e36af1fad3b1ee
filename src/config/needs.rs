//! Connects each suite with those whose files it needs, and puts it in a lane that comes after theirs.

use super::file::{File, Lane};
use super::lanes::{in_order, with_indirect_needs};
use super::read::{At, Named, Names, Reader, find, items};
use super::work::Work;
use crate::base::diagnostic::Place;
use crate::base::paths::is_absolute;
use crate::base::text::{listed, quoted};

const LATER_LANE: &str = "later";
/// Each step of a chain of suites is a job of the workflow.
const LONGEST_CHAIN: usize = 16;

pub(super) fn connect(file: &mut File, work: &mut [Work], reader: &mut Reader) {
    if work.iter().all(|own| own.produces.is_none() && own.needs.is_none()) {
        return;
    }
    let found: Vec<Vec<usize>> = {
        let lanes = with_indirect_needs(in_order(file, work));
        let awaited = |own: &Work| {
            let needs = lanes.iter().find(|lane| lane.0 == own.lane_name()).map_or(&[][..], |lane| &lane.1);
            needs.iter().map(|&need| lanes[need].0).collect::<Vec<_>>()
        };
        work.iter().map(|own| producers_of(own, work, &awaited(own), reader)).collect()
    };
    work.iter_mut().zip(found).for_each(|(own, producers)| own.producers = producers);
    let sound_lanes = in_order(file, &[]).len();
    let added = give_lanes(file, work);
    let ordered = in_order(file, work);
    let is_stuck = |own: &&Work| !own.producers.is_empty() && ordered.iter().all(|lane| lane.0 != own.lane_name());
    if let Some(own) = work.iter().find(is_stuck).filter(|_| ordered.len() < sound_lanes + added) {
        let needed = listed(own.producers.iter().map(|&producer| work[producer].name.as_str()), 5);
        let help = "They must be in different lanes, and neither they nor their lanes may wait for each other.";
        reader.error(own.name.place, &format!("suite {} cannot run after {needed}", quoted(&own.name)), help);
    }
    check_produced(work, reader);
}

/// `awaited` are the lanes that its own waits for.
fn producers_of(own: &Work, work: &[Work], awaited: &[Option<&str>], reader: &mut Reader) -> Vec<usize> {
    let is_awaited_build =
        |other: &&Work| other.produces.is_some() && !other.runs_tests() && awaited.contains(&other.lane_name());
    let names: Vec<(&str, Place)> = match &own.needs {
        None if awaited.is_empty() => return Vec::new(),
        None => work.iter().filter(is_awaited_build).map(|build| (build.family.as_str(), own.name.place)).collect(),
        needs => items(needs).iter().map(|name| (name.as_str(), name.place)).collect(),
    };
    let (name, mut producers) = (quoted(&own.name), Vec::new());
    for (needed, place) in names {
        let mut named: Vec<usize> = (0..work.len()).filter(|&other| work[other].is_called(needed)).collect();
        let twin =
            named.iter().copied().find(|&other| own.variant().is_some() && work[other].variant() == own.variant());
        named.retain(|&other| twin.is_none_or(|twin| twin == other));
        let (any, needed) = (|test: fn(&Work) -> bool| named.iter().any(|&other| test(&work[other])), quoted(needed));
        if any(|other| other.produces.is_none()) {
            let help = "Give that suite `produces`. To only run after it, use `lanes`.";
            reader.error(place, &format!("suite {name} needs {needed}, which produces no files"), help);
        } else if named.len() > 1 && any(|other| !other.runs_tests()) {
            let help = format!("Name one of them in `needs`, such as {}.", quoted(&work[named[0]].name));
            reader.error(place, &format!("suite {name} needs {needed}, whose variants build the same files"), &help);
        } else if own.advisory != Some(true) && any(|other| other.advisory == Some(true)) {
            let help = "Make both advisory or neither, or name only the required variants.";
            reader.error(place, &format!("suite {name} is required, but needs the advisory {needed}"), help);
        }
        producers.extend(named);
    }
    producers.sort_unstable();
    producers.dedup();
    producers
}

/// Gives how many lanes it added.
fn give_lanes(file: &mut File, work: &mut [Work]) -> usize {
    let mut steps = vec![0; work.len()];
    for _ in 0..LONGEST_CHAIN {
        let after = |own: &Work| own.producers.iter().map(|&producer| steps[producer] + 1).max().unwrap_or(0);
        steps = work.iter().map(after).collect();
    }
    let mut added = 0;
    for (own, step) in work.iter_mut().zip(steps).filter(|(own, step)| *step > 0 && own.lane.is_none()) {
        let value = if step == 1 { LATER_LANE.to_owned() } else { format!("{LATER_LANE}-{step}") };
        let (name, lanes) = (At { value, place: own.name.place }, file.lanes.get_or_insert(Names(Vec::new())));
        if find(&lanes.0, &name).is_none() {
            lanes.0.push(Named { name: name.clone(), value: Lane::default(), sound: true });
            added += 1;
        }
        own.suite.lane = Some(name);
    }
    added
}

fn check_produced(work: &[Work], reader: &mut Reader) {
    let needed: Vec<&str> =
        work.iter().flat_map(|own| &own.producers).map(|&other| work[other].family.as_str()).collect();
    for (own, produces) in work.iter().filter_map(|own| Some((own, own.produces.as_ref()?))) {
        let folder = own.execution.directory();
        let leaves = |pattern: &str| is_absolute(pattern) || pattern.split('/').any(|part| part == "..");
        if leaves(folder) || produces.iter().any(|glob| leaves(glob.pattern())) {
            let message = format!("suite {} produces files outside its folder", quoted(&own.name));
            reader.error(produces.place, &message, "Write paths from its `working-directory`, without `..`.");
        } else if !needed.contains(&own.family.as_str()) {
            let help = format!("Add `needs: {}` to the suite that uses them.", own.family);
            reader.error(produces.place, &format!("no suite needs the files of {}", quoted(&own.family)), &help);
        }
    }
}
