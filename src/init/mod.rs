//! The first config and workflow for a repository.

mod draft;
mod node;
mod package;
mod python;
mod repository;
mod starter;
mod template;
mod toolchains;
mod workflow;

pub use repository::files_to_read;
pub use starter::{StarterFiles, Survey, init};
pub use workflow::{WorkflowOptions, workflow};
