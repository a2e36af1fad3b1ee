//! From the event, the moment and the changed paths to the work that runs, and the runners that it may use.

mod changes;
mod codebase;
mod comparison;
mod contents;
mod invocation;
mod mentions;
mod needs;
mod ownership;
mod path_index;
mod proofs;
mod related;
mod suites;
mod trust;
mod workspace;

pub use changes::{Changes, Diff, Scope, file_of};
pub use codebase::Codebase;
pub use comparison::{Comparison, green_commits};
pub use contents::Contents;
pub use invocation::words_through_scripts;
pub use needs::follow_needs;
pub use proofs::{ProofOrigin, Proofs, proof_artifact, proof_text};
pub use suites::{Choice, Coverage, Selector, files_to_read};
pub use trust::{keep_fork_on_github, matching_rule, standard_label};
pub use workspace::{Reach, packages};
