//! Judgements: of a plan's receipts, of a finished run, and of what a config will cost.

pub mod forecast;
pub mod gate;
pub mod measured;
pub mod work;
