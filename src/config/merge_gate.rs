//! The local merge gate.

use super::read::{Many, section};

section! {
    /// How the merge gate reports, and whose reports count.
    pub struct MergeGate where {
        /// The name of the commit status.
        context: String,
        /// The accounts whose status counts.
        accounts: Many<String>,
    }
}
