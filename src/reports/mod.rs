//! Readers for test reports and other tools' timing files.

pub mod conflicts;
mod duration;
mod format;
mod formats;
pub mod json;
mod outline;
mod read;
mod report;
mod retries;
pub mod timing_file;
mod xml;

pub use read::{read, read_if_report};
pub use report::{Case, CaseBlock, CaseStatus, Report};
pub use retries::{PassedOnRerun, mark_asked_reruns};
