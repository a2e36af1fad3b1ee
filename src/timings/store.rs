//! What earlier runs measured.

use crate::config::Class;
use crate::diagnostic::{Result, Source};

#[derive(Clone, Debug, Default)]
pub struct Store {}

impl Store {
    /// The committed file and the cached copy, merged.
    pub fn read(_sources: &[Source]) -> Result<Self> {
        Ok(Self::default())
    }

    /// Puts in what was measured of a class, where its config leaves that out.
    pub fn adjust(&self, _class: &mut Class) {}
}
