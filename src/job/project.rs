//! Which of a repository's projects a plan is for.

use crate::base::paths::resolve;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Project {
    /// From the repository's top folder: empty, or ending in a slash.
    pub folder: String,
    /// The config's path, from that folder.
    pub config: String,
}

impl Project {
    /// The config's path from the repository's top folder.
    pub fn path(&self) -> String {
        resolve(&self.folder, &self.config)
    }
}
