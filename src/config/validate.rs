//! Mistakes that show only between keys.

use super::budgets::{Budgets, Concurrency};
use super::command::{Shell, UNITS, UNITS_FILE, check_command, misplaces_units};
use super::file::{File, Lane, Profile};
use super::policy::EVENTS;
use super::read::{At, Named, Reader, entries, find, items, name_set};
use super::runner;
use super::work::Work;
use crate::base::text::{choose_from, listed, quoted};
use crate::runners;
use indexmap::IndexSet;

/// The names that one part of the file may use from another.
struct Defined<'a> {
    runners: IndexSet<&'a str>,
    setups: IndexSet<&'a str>,
    environments: IndexSet<&'a str>,
    lanes: IndexSet<&'a str>,
    suites: IndexSet<&'a str>,
}

/// `work` is in order of name.
pub(super) fn check(file: &File, work: &[Work], reader: &mut Reader) {
    let variants = work.iter().filter(|work| *work.name != work.family).map(|work| work.name.as_str());
    let defined = Defined {
        runners: name_set(file.runners()),
        setups: name_set(entries(&file.setups)),
        environments: name_set(entries(&file.environments)),
        lanes: name_set(entries(&file.lanes)),
        suites: name_set(entries(&file.suites)).into_iter().chain(variants).collect(),
    };
    for named in file.runners() {
        runner::check(named, &defined.runners, reader);
    }
    for setup in entries(&file.setups) {
        setup.execution.check(reader);
        if setup.sound && setup.execution.run.is_none() {
            reader.error(setup.name.place, &format!("set-up {} has no `run`", quoted(&setup.name)), "Add its command.");
        }
        for name in setup.estimate.iter().flat_map(|estimate| estimate.runners()) {
            reader.refer(name, "runner", "runners", &defined.runners);
        }
    }
    for work in work {
        check_references(work, &defined, reader);
        check_units(work, reader);
        check_commands(work, reader);
        check_excuses(work, reader);
    }
    for pair in work.windows(2).filter(|pair| *pair[0].name == *pair[1].name) {
        let message = format!("{} names both a suite and a variant", quoted(&pair[1].name));
        reader.error(pair[1].name.place, &message, "Rename one of them.");
    }
    for lane in entries(&file.lanes) {
        check_lane(lane, entries(&file.lanes), reader);
    }
    for name in file.merge_gate.iter().flat_map(|gate| gate.exceptions()) {
        reader.refer(name, "suite", "suites", &defined.suites);
    }
    check_budgets(&file.budgets, file, reader);
    for profile in entries(&file.profiles) {
        check_profile(profile, file, &defined, reader);
    }
    let events: Vec<&str> = EVENTS.split_whitespace().collect();
    let known = |event: &&At<String>| events.iter().any(|known| known.eq_ignore_ascii_case(event));
    for event in items(&file.rules).iter().flat_map(|rule| items(&rule.event)).filter(|event| !known(event)) {
        reader.error(event.place, &format!("there is no event {}", quoted(event)), &choose_from(event, &events));
    }
    for profile in items(&file.rules).iter().flat_map(|rule| &rule.profile).chain(&file.profile) {
        reader.refer(profile, "profile", "profiles", &name_set(entries(&file.profiles)));
    }
}

fn check_references(work: &Work, defined: &Defined, reader: &mut Reader) {
    let speeds = entries(&work.speed).iter().map(|speed| &speed.name);
    let estimates = work.estimate.iter().flat_map(|estimate| estimate.runners());
    for name in work.runners.iter().flat_map(|runners| &runners.0).chain(speeds).chain(estimates) {
        reader.refer(name, "runner", "runners", &defined.runners);
    }
    for name in items(&work.setups).iter().chain(items(&work.list_setups)) {
        reader.refer(name, "set-up", "setups", &defined.setups);
    }
    for name in items(&work.apart_from).iter().chain(items(&work.needs)) {
        reader.refer(name, "suite", "suites", &defined.suites);
    }
    if let Some(name) = &work.environment {
        reader.refer(name, "environment", "environments", &defined.environments);
    }
    if let Some(name) = &work.lane {
        reader.refer(name, "lane", "lanes", &defined.lanes);
    }
}

/// The keys that say what a suite's units are.
fn check_units(work: &Work, reader: &mut Reader) {
    let name = quoted(&work.name);
    let given = [
        ("use", work.r#use.as_ref().map(|used| used.place)),
        ("script", work.script.as_ref().map(|script| script.place)),
        ("files", work.files.as_ref().map(|files| files.place).filter(|_| work.r#use.is_none())),
        ("list", work.list.as_ref().map(|list| list.place)),
    ];
    let mut given = given.into_iter().filter_map(|(key, place)| Some((key, place?)));
    if let Some(((first, _), (second, place))) = given.next().zip(given.next()) {
        reader.error(place, &format!("suite {name} has both `{first}` and `{second}`"), "Keep one of them.");
    }
    let can_divide = work.test_runner().is_some_and(|runner| runner.divides_files);
    if let Some(split) = work.split.as_ref().filter(|_| work.sound && work.divides_files() && !can_divide) {
        let able = runners::ALL.iter().filter(|runner| runner.divides_files).map(|runner| runner.name);
        let help = format!("`split: tests` needs `use` with one of {}.", listed(able, 10));
        reader.error(split.place, &format!("the files of suite {name} cannot be divided"), &help);
    }
    let is_plain =
        |script: &str| !script.starts_with('-') && script.chars().all(|c| c.is_alphanumeric() || "-_:./@+".contains(c));
    if let Some(script) = work.script.as_ref().filter(|script| !is_plain(script)) {
        let help =
            "Give only its name, such as `test:types`. Flags go into `run`, which starts in each package's folder.";
        reader.error(script.place, &format!("{} is not the name of a script", quoted(script)), help);
    }
}

fn check_commands(work: &Work, reader: &mut Reader) {
    let name = quoted(&work.name);
    work.execution.check(reader);
    if let Some(list) = &work.list {
        check_command(list, reader);
    }
    if let Some(related) = &work.related {
        check_command(related, reader);
        if work.sound && (work.is_check() || work.when.is_none() || work.affected.is_some()) {
            let help = "It needs `use`, `files` or `list`, and a `when` for the paths that the command understands, and no `affected`.";
            reader.error(related.place, &format!("suite {name} cannot use `related`"), help);
        }
    }
    let Some(run) = &work.execution.run else {
        if work.sound && work.script.is_none() {
            reader.error(work.name.place, &format!("suite {name} has no `run`"), "Add the command that runs it.");
        }
        return;
    };
    let takes_units = run.contains(UNITS) || run.contains(UNITS_FILE);
    if work.r#use.is_some() || work.script.is_some() {
        if takes_units {
            let message = format!("suite {name} hands over its units by itself");
            reader.error(run.place, &message, "Remove the placeholder, and leave the plain command.");
        }
    } else if work.sound && work.is_check() && takes_units {
        let message = format!("suite {name} has no units for its command");
        reader.error(run.place, &message, "Add `files` or `list`, or remove the placeholder.");
    } else if !work.is_check() && !takes_units && !run.to_lowercase().contains("{unit") {
        let message = format!("the command of suite {name} does not take its units, so every job would run them all");
        reader.error(run.place, &message, "Add `{units}` or `{units-file}` to it.");
    } else if run.contains(UNITS) && work.execution.shell == Some(Shell::Cmd) {
        reader.error(run.place, "cmd cannot take names as literal operands", "Use `{units-file}`, or another `shell`.");
    } else if misplaces_units(run) {
        let help = "Let it stand alone: each unit becomes one operand, already quoted. \
                    For one joined value, write `\"$(paste -sd, {units-file})\"`.";
        reader.error(run.place, "`{units}` is in quotes, or joined to other text", help);
    }
}

/// An exit code alone cannot tell a failed test from a crash.
fn check_excuses(work: &Work, reader: &mut Reader) {
    let (name, sees_tests) = (quoted(&work.name), work.r#use.is_some() || work.reports.is_some());
    if let Some(retries) = work.retries.as_ref().filter(|retries| work.sound && retries.0 > 0 && !sees_tests) {
        let message = format!("suite {name} has `retries`, but nothing shows which of its tests failed");
        reader.error(retries.place, &message, "Give it `use`, or `reports`.");
    }
    let Some(quarantine) = work.quarantine.as_ref().filter(|quarantine| !quarantine.0.is_empty()) else { return };
    if work.sound && !(sees_tests && work.runs_tests()) {
        let message = format!("suite {name} has `quarantine`, but its command cannot be run without those tests");
        reader.error(quarantine.place, &message, "Give it `use`, or `reports` with `files` or `list`.");
    }
    let stops_early = |word: &str| {
        ["-x", "--exitfirst", "--maxfail", "-b", "--bail", "-failfast", "--fail-fast", "--stop-on-failure"]
            .contains(&word)
    };
    let words =
        || work.execution.run.iter().filter(|_| work.r#use.is_none()).flat_map(|run| run.split([' ', '=', '\n']));
    if let Some(flag) = words().find(|word| stops_early(word)) {
        let message = format!("under {}, no report shows what a quarantined test kept from running", quoted(flag));
        reader.error(quarantine.place, &message, "Take that flag out of `run`, or give the suite `use`.");
    }
    let has_packages = work.test_runner().is_some_and(|runner| runner.has_packages);
    for entry in
        quarantine.0.iter().filter(|entry| has_packages && [".go", ".rs"].iter().any(|end| entry.ends_with(end)))
    {
        reader.error(
            entry.place,
            "this runner does not tell which file a test is in",
            "Name the tests, or their package's folder.",
        );
    }
    for entry in quarantine.0.iter().filter(|entry| entry.chars().all(|c| "*/: ".contains(c))) {
        reader.error(entry.place, "this would quarantine every test", "Name the tests, or make the suite `advisory`.");
    }
}

fn check_lane(lane: &Named<Lane>, lanes: &[Named<Lane>], reader: &mut Reader) {
    if !lane.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
        let message = format!("{} cannot name a lane", quoted(&lane.name));
        reader.error(
            lane.name.place,
            &message,
            "It becomes part of an output's name: use letters, digits, `-` and `_`.",
        );
    }
    let mut reached: Vec<&At<String>> = items(&lane.needs).iter().collect();
    for need in &reached {
        reader.refer(need, "lane", "lanes", &name_set(lanes));
    }
    let mut next = 0;
    while let Some(&need) = reached.get(next) {
        for further in find(lanes, need).map_or(&[][..], |needed| items(&needed.needs)) {
            if reached.iter().all(|known| known.value != further.value) {
                reached.push(further);
            }
        }
        next += 1;
    }
    if reached.iter().any(|need| need.value == lane.name.value) {
        let message = format!("lane {} waits for itself", quoted(&lane.name));
        reader.error(lane.name.place, &message, "Remove one of the `needs` that lead back to it.");
    }
}

fn check_budgets(budgets: &Budgets, file: &File, reader: &mut Reader) {
    let Some(Concurrency::Each(limits)) = &budgets.concurrency else { return };
    let classes: Vec<_> = file.runners().iter().map(|runner| runner.0.class(&runner.name, false)).collect();
    let mut keys: Vec<String> = classes.iter().flat_map(super::settings::concurrency_keys).collect();
    keys.sort_unstable();
    keys.dedup();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    for name in limits.0.iter().map(|limit| &limit.name).filter(|name| !keys.contains(&name.as_str())) {
        reader.error(name.place, &format!("there is no runner or account {}", quoted(name)), &choose_from(name, &keys));
    }
}

fn check_profile(profile: &Profile, file: &File, defined: &Defined, reader: &mut Reader) {
    check_budgets(&profile.budgets, file, reader);
    for changed in profile.runners.iter().flat_map(|runners| &runners.0) {
        reader.refer(&changed.name, "runner", "runners", &defined.runners);
        if let Some(defined_runner) = find(file.runners(), &changed.name).filter(|_| !changed.0.is_blank()) {
            let mut merged = Named { sound: changed.sound && defined_runner.sound, ..defined_runner.clone() };
            merged.value.0.overlay(&changed.0);
            runner::check(&merged, &defined.runners, reader);
        }
    }
    for changed in entries(&profile.suites) {
        reader.refer(&changed.name, "suite", "suites", &defined.suites);
        for name in changed.runners.iter().flat_map(|runners| &runners.0) {
            reader.refer(name, "runner", "runners", &defined.runners);
        }
    }
}
