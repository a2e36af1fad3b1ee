//! A flag of the command line and, under the same name, an input of the Action.

use crate::host::need::EntryPoint;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Flag {
    pub name: &'static str,
    pub about: &'static str,
    /// Names the value in help. A flag without one is a switch.
    pub value: Option<&'static str>,
    /// May be given several times; in the Action, one value a line.
    pub repeats: bool,
    pub default: Option<&'static str>,
    pub only: Option<EntryPoint>,
}

impl Flag {
    pub(super) const fn switch(name: &'static str, about: &'static str) -> Self {
        Self { name, about, value: None, repeats: false, default: None, only: None }
    }

    pub(super) const fn value(name: &'static str, value: &'static str, about: &'static str) -> Self {
        Self { value: Some(value), ..Self::switch(name, about) }
    }

    pub(super) const fn values(name: &'static str, value: &'static str, about: &'static str) -> Self {
        Self { repeats: true, ..Self::value(name, value, about) }
    }

    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(super) const fn cli_only(self) -> Self {
        Self { only: Some(EntryPoint::Cli), ..self }
    }

    pub(super) const fn action_only(self) -> Self {
        Self { only: Some(EntryPoint::Action), ..self }
    }
}
