//! One job of a plan: what it is told, and the receipt that it leaves.

pub mod assignment;
pub mod failures;
pub mod incident;
pub mod manifest;
pub mod project;
pub mod receipt;
pub mod token;
