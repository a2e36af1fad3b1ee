//! What the gate found, as `gate --json` prints it.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub passed: bool,
    /// Why it did not pass, the first cause first.
    pub failures: Vec<String>,
    /// What failed in advisory suites.
    pub advisories: Vec<String>,
    /// One for each plan job that the gate needs.
    pub plans: Vec<PlanVerdict>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlanVerdict {
    pub id: String,
    pub commit: Option<String>,
    pub config: String,
    /// Whether every planned job has a passing receipt.
    pub complete: bool,
    /// The suites that receipts show to have passed with all that was planned of them.
    pub proven: Vec<String>,
    /// The places, among those given, of the receipts that count.
    pub receipts: Vec<usize>,
}
