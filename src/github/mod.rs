//! GitHub's events and API replies.

mod event;
mod site;

pub use event::{Context, Event};
pub use site::{Site, SiteClues};
