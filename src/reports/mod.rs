//! Readers for test reports and other tools' timing files.

mod duration;
pub mod json;
pub mod timing_file;
