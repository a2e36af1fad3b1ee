//! The first config and workflow for a repository.

mod template;
mod workflow;

pub use workflow::{Fit, workflow};
