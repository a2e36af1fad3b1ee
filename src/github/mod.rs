//! GitHub's events and API replies.

mod event;
mod pull;
mod queue;
pub mod reply;
mod run;
mod site;
mod status;

pub use event::{Context, Event};
pub use pull::{Pull, short};
pub use queue::{QueueWait, fits, median, queue_waits};
pub use reply::Instant;
pub use run::{Job, JobState, Run, Step};
pub use site::{Site, SiteClues};
pub use status::{Standing, Status, is_among, standing};
