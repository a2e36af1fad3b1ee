//! What is known about runner labels, so that naming one is enough.

use super::read::choice;
use super::values::Memory;
use crate::base::measure::{Money, Time};

/// When the prices were read. A config's own figures always win.
pub const PRICES_DATED: &str = "January 2027";

/// Offered when a label looks mistyped.
pub const COMMON_LABELS: &[&str] =
    &["ubuntu-latest", "ubuntu-24.04", "ubuntu-24.04-arm", "ubuntu-slim", "windows-latest", "macos-latest"];

choice! {
    #[derive(serde::Deserialize, tsify::Tsify)]
    #[serde(rename_all = "kebab-case")]
    pub enum Os {
        Linux = "linux",
        Windows = "windows",
        Macos = "macos",
    }
}

choice! {
    #[derive(serde::Deserialize, tsify::Tsify)]
    #[serde(rename_all = "kebab-case")]
    pub enum Arch {
        X64 = "x64",
        Arm64 = "arm64",
    }
}

choice! {
    /// Whose machines they are.
    pub enum Provider {
        Github = "github",
        GithubLarger = "github-larger",
        Blacksmith = "blacksmith",
        Depot = "depot",
        Warpbuild = "warpbuild",
        Namespace = "namespace",
        Ubicloud = "ubicloud",
        RunsOn = "runs-on",
        SelfHosted = "self-hosted",
        Other = "other",
    }
}

impl Provider {
    pub fn is_githubs(self) -> bool {
        matches!(self, Self::Github | Self::GithubLarger)
    }
}

#[derive(Clone, Debug)]
pub struct CatalogueEntry {
    pub provider: Provider,
    pub os: Os,
    pub arch: Arch,
    pub cpus: Option<u32>,
    pub memory: Option<Memory>,
    /// `None` where the catalogue has no price. It is never taken as free.
    pub price: Option<Money>,
    pub billing: Time,
    pub max_job_time: Option<Time>,
    /// For spot machines: whether an interrupted job is run again automatically.
    pub spot_retries: Option<bool>,
}

const HOSTED_JOB_LIMIT: Time = Time::minutes(6 * 60);

/// What the labels of one `runs-on` say, as far as they are known.
pub fn look_up(labels: &[String], public: bool) -> CatalogueEntry {
    let text = labels.join(",").to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let has = |names: &[&str]| words.iter().any(|word| names.contains(word));
    let os = match () {
        () if has(&["windows", "win", "windows22", "windows25"]) => Os::Windows,
        () if has(&["macos", "mac", "osx", "darwin"]) => Os::Macos,
        () => Os::Linux,
    };
    let arm = has(&["arm", "arm64", "aarch64"]) || (os == Os::Macos && !has(&["intel", "large", "x64"]));
    let unknown = CatalogueEntry {
        provider: if text.split(',').any(|label| label == "self-hosted") {
            Provider::SelfHosted
        } else {
            Provider::Other
        },
        os,
        arch: if arm { Arch::Arm64 } else { Arch::X64 },
        cpus: None,
        memory: None,
        price: None,
        billing: Time::MINUTE,
        max_job_time: None,
        spot_retries: None,
    };
    let known = |label: &str| github(label, public, &unknown).or_else(|| vendor(label, &unknown));
    match labels {
        [_] => known(&text),
        _ => None,
    }
    .unwrap_or(unknown)
}

fn github(label: &str, public: bool, base: &CatalogueEntry) -> Option<CatalogueEntry> {
    let is_version =
        |text: &str| text == "latest" || (!text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || c == '.'));
    let is_ubuntu = |text: &str| text == "latest" || (is_version(text) && text.len() == 5 && text.ends_with(".04"));
    let shared = if public { (4, 16) } else { (2, 8) };
    let ((cpus, gibibytes), price) = match label.split('-').collect::<Vec<_>>()[..] {
        ["ubuntu", "slim"] => ((1, 5), 0.002),
        ["ubuntu", version] if is_ubuntu(version) => (shared, 0.006),
        ["ubuntu", version, "arm"] if is_ubuntu(version) && version != "latest" => (shared, 0.005),
        ["windows", version] if is_version(version) => (shared, 0.010),
        ["windows", "11", "arm"] => (shared, 0.010),
        ["macos", version] if is_version(version) => ((3, 7), 0.062),
        ["macos", version, "intel"] if is_version(version) => ((4, 14), 0.062),
        _ => return None,
    };
    Some(CatalogueEntry {
        provider: Provider::Github,
        cpus: Some(cpus),
        memory: Some(Memory(gibibytes * 1024)),
        price: Some(Money::from_dollars(if public { 0.0 } else { price })),
        max_job_time: Some(if label == "ubuntu-slim" { Time::minutes(15) } else { HOSTED_JOB_LIMIT }),
        ..base.clone()
    })
}

/// GitHub's larger runners carry their owner's labels, so they are known by size. They are never free.
pub fn github_larger(base: &CatalogueEntry, cpus: Option<u32>) -> CatalogueEntry {
    let size = [4, 8, 16, 32, 64].iter().position(|&size| Some(size) == cpus);
    let prices = match base.arch {
        Arch::X64 => [0.012, 0.022, 0.042, 0.082, 0.162],
        Arch::Arm64 => [0.008, 0.014, 0.026, 0.050, 0.098],
    };
    CatalogueEntry {
        provider: Provider::GithubLarger,
        memory: cpus.map(|cpus| Memory(cpus * 4 * 1024)),
        price: size.filter(|_| base.os == Os::Linux).map(|size| Money::from_dollars(prices[size])),
        max_job_time: Some(HOSTED_JOB_LIMIT),
        ..base.clone()
    }
}

fn vendor(label: &str, base: &CatalogueEntry) -> Option<CatalogueEntry> {
    let size = |text: &str, suffix: &str| {
        text.strip_suffix(suffix)?.parse::<u32>().ok().filter(|cpus| (1..=1024).contains(cpus))
    };
    let mut entry = base.clone();
    let (provider, cpus, price_of_two, billing) = match label.split('-').collect::<Vec<_>>()[..] {
        ["blacksmith", cpus, ..] => (Provider::Blacksmith, size(cpus, "vcpu")?, 0.004, Time::MINUTE),
        ["depot", _, _] | ["depot", _, _, "arm"] => (Provider::Depot, 2, 0.006, Time::SECOND),
        ["depot", _, _, .., cpus] => (Provider::Depot, size(cpus, "")?, 0.006, Time::SECOND),
        ["warp", _, _, _, cpus] => (Provider::Warpbuild, size(cpus, "x")?, 0.004, Time::MINUTE),
        ["nscloud", _, _, _, shape, ..] => {
            let (cpus, gibibytes) = shape.split_once('x')?;
            entry.memory = Some(Memory(size(gibibytes, "")? * 1024));
            (Provider::Namespace, size(cpus, "")?, 0.003, Time::MINUTE)
        }
        ["ubicloud"] => (Provider::Ubicloud, 2, 0.00125, Time::MINUTE),
        ["ubicloud", "standard", cpus, ..] => (Provider::Ubicloud, size(cpus, "")?, 0.00125, Time::MINUTE),
        _ if label.starts_with("runs-on=") => {
            let option = |name: &str| label.split(['/', ',']).find_map(|part| part.strip_prefix(name));
            let spot = option("spot=") != Some("false");
            entry.spot_retries = spot.then(|| option("retry=") != Some("false"));
            let named = option("runner=").and_then(|runner| size(runner.split('-').next()?, "cpu"));
            let Some(cpus) = option("cpu=").and_then(|cpus| size(cpus.split('+').next()?, "")).or(named) else {
                return Some(CatalogueEntry { provider: Provider::RunsOn, billing: Time::SECOND, ..entry });
            };
            (Provider::RunsOn, cpus, if spot { 0.0009 } else { 0.0023 }, Time::SECOND)
        }
        _ => return None,
    };
    // Only the vendors' Linux x64 prices are known. They grow about linearly with the CPUs.
    let priced = (entry.os, entry.arch) == (Os::Linux, Arch::X64);
    let price = priced.then(|| Money::from_dollars(price_of_two * f64::from(cpus) / 2.0));
    Some(CatalogueEntry { provider, cpus: Some(cpus), price, billing, ..entry })
}
