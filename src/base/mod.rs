//! What every other module builds on: measures, text, diagnostics, paths, globs and YAML.

pub mod date;
pub mod diagnostic;
pub mod digest;
pub mod glob;
pub mod measure;
pub mod order;
pub mod paths;
pub mod text;
pub mod yaml;
