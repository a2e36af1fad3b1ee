//! A plan for workflows and for people.

pub mod explain;
pub mod frontier;
pub mod matrix;
pub mod summary;
pub mod svg;
pub mod timeline;
