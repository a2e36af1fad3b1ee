//! Writes a suite out once for each of its variants.

use super::file::File;
use super::read::{At, Many, Named, Names, Reader, entries, find, names};
use super::suite::{OsRequirement, Requirements, Suite};
use super::work::Work;
use crate::base::text::{choose_from, quoted};

pub(super) fn expand(named: &Named<Suite>, file: &File, reader: &mut Reader) -> Vec<Work> {
    let base = Suite { variants: None, ..named.value.clone() };
    let work = |name: At<String>, suite: Suite| Work {
        name,
        family: named.name.value.clone(),
        suite: with_usual_command(suite),
        producers: Vec::new(),
        sound: named.sound,
    };
    let Some(variants) = named.variants.as_ref().filter(|variants| !variants.0.is_empty()) else {
        return vec![work(named.name.clone(), base)];
    };
    let variant = |variant: &Named<Suite>| {
        if variant.variants.is_some() {
            reader.error(variant.name.place, "a variant cannot have variants", "List each combination.");
        }
        let mut suite = base.clone();
        match implied_by(&variant.name, file) {
            Some(implied) => apply(&mut suite, &implied),
            None if variant.sound && variant.is_blank() => report_meaningless(&variant.name, file, reader),
            None => {}
        }
        apply(&mut suite, variant);
        work(At { value: format!("{}/{}", *named.name, *variant.name), place: variant.name.place }, suite)
    };
    variants.0.iter().map(variant).collect()
}

fn with_usual_command(mut suite: Suite) -> Suite {
    if let Some(used) = suite.r#use.as_ref().filter(|_| suite.execution.run.is_none()) {
        let flag = if suite.workers.is_some() { used.0.workers_flag } else { "" };
        suite.execution.run = Some(At { value: format!("{}{flag}", used.0.run), place: used.place });
    }
    suite
}

/// A variant named after a runner, an environment or an operating system uses it.
fn implied_by(name: &At<String>, file: &File) -> Option<Suite> {
    let mut suite = Suite::default();
    if let Some(os) = OsRequirement::from_word(name).filter(|&os| os != OsRequirement::Any) {
        suite.requires = Some(Requirements { os: Some(os), ..Requirements::default() });
    } else if find(file.runners(), name).is_some() {
        suite.runners = Some(At { value: Many(vec![name.clone()]), place: name.place });
    }
    suite.environment = find(entries(&file.environments), name).map(|_| name.clone());
    (!suite.is_blank()).then_some(suite)
}

/// `env` and `requires` are merged key by key; any other key is replaced.
fn apply(suite: &mut Suite, variant: &Suite) {
    let (mut env, mut requires) = (entries(&suite.execution.env).to_vec(), suite.requires.clone().unwrap_or_default());
    env.retain(|variable| find(entries(&variant.execution.env), &variable.name).is_none());
    env.extend_from_slice(entries(&variant.execution.env));
    requires.overlay(&variant.requires.clone().unwrap_or_default());
    suite.overlay(variant);
    suite.execution.env = Some(Names(env));
    suite.requires = Some(requires);
}

fn report_meaningless(name: &At<String>, file: &File, reader: &mut Reader) {
    let known = [names(file.runners()), names(entries(&file.environments)), vec!["linux", "windows", "macos"]].concat();
    let message = format!("variant {} changes nothing: it is no runner, environment or operating system", quoted(name));
    reader.error(name.place, &message, &format!("{} Or give it the keys that differ.", choose_from(name, &known)));
}
