//! All that the core asks of the machine.
//!
//! A command is an `async` function. Each time it waits, it has left a `Need` for the host, which moves the bytes or
//! starts the process and gives back an `Answer`. The other files here turn those few needs into typed calls.

pub mod api;
pub mod artifacts;
pub mod cache;
pub mod diff;
mod exchange;
pub mod files;
pub mod git;
pub mod listing;
pub mod need;
pub mod script;
pub mod shell;
pub mod site;
mod toolkit;
mod ui;
mod variables;

pub use exchange::{Exchange, Host};
pub use ui::Ui;
pub use variables::Variables;
