//! From the event, the moment and the changed paths to the work that runs, and the runners that it may use.

mod changes;
mod comparison;
mod manifests;
mod path_index;
mod proofs;
mod suites;
mod trust;
mod workspace;

pub use changes::{Changes, Diff, Scope};
pub use comparison::{Comparison, green_commits};
pub use manifests::manifest_names;
pub use proofs::{Proofs, proof_artifact, proof_text};
pub use suites::{Choice, Coverage, Selector, file_of};
pub use trust::{keep_fork_on_github, matching_rule, standard_label};
pub use workspace::Workspace;
