//! A plan for workflows and for people.

pub mod matrix;
