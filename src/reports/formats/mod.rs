//! One file for each format of report.

mod ctrf;
mod go;
pub mod jest;
mod junit;
mod playwright;
mod trx;

use super::format::Format;

/// The first that recognises a file reads it.
pub const FORMATS: &[Format] =
    &[junit::FORMAT, trx::FORMAT, go::FORMAT, jest::FORMAT, playwright::FORMAT, ctrf::FORMAT];
