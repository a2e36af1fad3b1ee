//! The only boundary. It converts and delegates.

pub mod api;
mod convert;
pub mod playground;
