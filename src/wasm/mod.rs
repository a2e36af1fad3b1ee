//! The only boundary. It converts and delegates.

pub mod api;
pub mod convert;
pub mod host;
pub mod playground;
