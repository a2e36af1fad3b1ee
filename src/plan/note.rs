//! Remarks that a plan carries.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Note {
    /// A warning needs attention; any other note just informs.
    pub warning: bool,
    pub text: String,
}

impl Note {
    pub fn info(text: impl Into<String>) -> Self {
        Self { warning: false, text: text.into() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { warning: true, text: text.into() }
    }
}
