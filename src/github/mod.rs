//! GitHub's events and API replies.

mod artifact;
mod event;
mod job;
mod pull;
mod queue;
pub mod reply;
mod run;
mod site;
mod status;

pub use artifact::{Artifact, ArtifactsPage};
pub use event::{Context, Event};
pub use job::{ADVISORY_MARK, JobState, JobStep, JobsPage, WorkflowJob};
pub use pull::{Pull, PullHead, Review, short};
pub use queue::{QueueWait, fits, median, queue_waits};
pub use reply::Instant;
pub use run::{RunEnding, RunOrigin, RunResult, RunsPage, WorkflowRun, workflow_file_of};
pub use site::{Site, SiteClues};
pub use status::{CommitStatus, Standing, is_among, standing};
