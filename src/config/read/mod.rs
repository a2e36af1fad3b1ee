//! Turns YAML nodes into typed values, carrying on past mistakes so that all of them are reported at once.

mod containers;
mod declare;
mod keys;
mod reader;

pub use containers::*;
pub(crate) use declare::{choice, schema, section};
pub use keys::{Effect, Key, Section, mentions, read_section};
pub use reader::{At, Read, Reader};
