//! GitHub's events and API replies.

mod event;

pub use event::{Context, Event};
