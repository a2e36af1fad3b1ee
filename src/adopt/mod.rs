//! The first config and workflow for a repository.

mod draft;
mod init;
mod node;
mod python;
mod recipes;
mod repository;
mod script;
mod template;
mod toolchains;
mod workflow;

pub use init::{Start, Survey, init};
pub use repository::files_to_read;
pub use workflow::{Fit, workflow};
