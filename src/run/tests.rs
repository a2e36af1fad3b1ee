use crate::base::glob::Globs;
use crate::config::{Command, Shell};
use crate::job::assignment::{Assignment, Handover, Share};
use crate::run::batches::batches;
use crate::run::kept::part_name;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

pub(super) fn share(run: &str, units: Vec<String>, together: Vec<(u32, u32)>) -> Share {
    Share {
        suite: "unit".into(),
        command: Command {
            run: run.into(),
            env: Vec::new(),
            working_directory: String::new(),
            shell: Shell::Bash,
            timeout: None,
        },
        fingerprint: "f".into(),
        estimate_stamp: String::new(),
        setups: Vec::new(),
        reports: vec!["*.xml".into()],
        empty_exit_code: Some(5),
        advisory: false,
        workers: 2,
        retry_workers: 1,
        suite_units: 9,
        handover: Handover::Names,
        units,
        members: None,
        together,
        breaks: Vec::new(),
        goes_first: false,
        first: Vec::new(),
        suspects: Vec::new(),
        is_variant: false,
        retries: 0,
        quarantine: Vec::new(),
        produces: Vec::new(),
        supplies: Vec::new(),
    }
}

fn assignment(units: Vec<String>) -> Assignment {
    Assignment {
        call: "0123abcd".into(),
        project: Default::default(),
        has_one_suite: false,
        has_advisory_work: false,
        commit: None,
        base: None,
        job: "j1".into(),
        runner: "small".into(),
        retry_runner: "small".into(),
        receipt_expected: true,
        setups: Vec::new(),
        setup_stamps: Vec::new(),
        groups: vec![share("test {units}", units, vec![(0, 2)])],
    }
}

fn job_of(bytes: &[u8]) -> String {
    format!("cip3.job.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 1)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_names_survive_both_forms(units in vec(any::<String>(), 0..20)) {
        let sent = assignment(units);
        let (packed, pointer) = (sent.packed().unwrap(), sent.pointer());
        let artifact = format!("{pointer}0 other\n{pointer} {packed}\n");
        prop_assert_eq!(&Assignment::read(&packed, "").unwrap(), &sent);
        prop_assert_eq!(&Assignment::read(&format!(" {pointer}\r\n"), &artifact).unwrap(), &sent);
    }

    #[test]
    fn a_damaged_string_never_gives_other_work(units in vec("[a-z/]{1,30}", 1..20), at: Index, with in "[ -~]{0,2}") {
        let sent = assignment(units);
        let mut job = sent.packed().unwrap();
        let at = at.index(job.len());
        prop_assert!(Assignment::read(&job[..at], "").is_err());
        job.replace_range(at..=at, &with);
        prop_assert!(Assignment::read(&job, "").map_or(true, |read| read == sent));
    }

    #[test]
    fn altered_content_is_refused_or_batched_in_full(changes in vec((any::<Index>(), any::<u8>()), 1..4)) {
        let mut bytes = postcard::to_allocvec(&assignment(vec!["a".into(), "b".into(), "c".into()])).unwrap();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        for share in Assignment::read(&job_of(&bytes), "").into_iter().flat_map(|read| read.groups) {
            prop_assert!(batches(&share, true).into_iter().flatten().eq(0..share.units.len()));
        }
    }

    #[test]
    fn batches_fit_and_split_only_stretches_that_cannot(stretches in vec(vec(1..400usize, 1..40), 1..30)) {
        let (mut units, mut together) = (Vec::new(), Vec::new());
        for lengths in &stretches {
            together.push((units.len() as u32, lengths.len() as u32));
            units.extend(lengths.iter().map(|&length| "x".repeat(length)));
        }
        let share = share("test {units}", units, together);
        let found = batches(&share, true);
        prop_assert!(found.iter().cloned().flatten().eq(0..share.units.len()));
        for batch in &found {
            prop_assert!(!batch.is_empty() && share.units[batch.clone()].join("\" \"").len() < 8_191);
        }
        for (&(start, length), lengths) in share.together.iter().zip(&stretches) {
            let whole = found.iter().any(|batch| batch.start <= start as usize && (start + length) as usize <= batch.end);
            prop_assert!(whole || lengths.iter().sum::<usize>() > 6_000);
        }
    }
}

#[test]
fn inflation_is_bounded() {
    let mut bytes = postcard::to_allocvec(&assignment(vec!["a".into()])).unwrap();
    assert!(Assignment::read(&job_of(&bytes), "").is_ok());
    bytes.resize(65 << 20, 0);
    assert!(Assignment::read(&job_of(&bytes), "").is_err());
}

#[test]
fn a_list_in_a_file_needs_one_start() {
    assert_eq!(batches(&share("test @{units-file}", vec!["x".repeat(100); 9_000], Vec::new()), true).len(), 1);
}

#[test]
fn a_part_still_matches_the_suites_reports() {
    let name = |glob, path| part_name(&Globs::parse(&[glob]).unwrap(), path, "p1");
    assert_eq!(name("out/TEST-*.xml", "out/TEST-a.xml"), "out/TEST-a.p1.xml");
    assert_eq!(name("*.junit.xml", "a.junit.xml"), "p1.a.junit.xml");
    assert_eq!(name("coverage/*.xml", "coverage/junit.xml"), "coverage/junit.p1.xml");
}
