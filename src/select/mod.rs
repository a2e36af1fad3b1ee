//! From the event, the moment and the changed paths to the work that runs, and the runners that it may use.

mod changes;
mod evidence;
mod manifests;
mod path_index;
mod suites;
mod trust;
mod workspace;

pub use changes::{Changes, Comparison, Diff, Scope, last_green_commit, workflow_file, workflow_path};
pub use evidence::{Evidence, proof_artifact, proof_text};
pub use manifests::manifest_names;
pub use suites::{Choice, Coverage, Selector, file_of};
pub use trust::{keep_fork_on_github, matching_rule, standard_label};
pub use workspace::Workspace;
