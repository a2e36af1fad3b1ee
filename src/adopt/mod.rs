//! A first config and workflow for a repository.
