//! One declaration gives a command's flags, its help, its inputs in `action.yml` and its part of the reference.

use super::call::Call;
use super::flag::Flag;
use crate::base::diagnostic::{ErrorKind, Result};
use crate::host::need::EntryPoint;
use futures_util::future::LocalBoxFuture;
use serde::Serialize;
use tsify::Tsify;

type Body = fn(Call) -> LocalBoxFuture<'static, Result<()>>;

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct CommandSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub only: Option<EntryPoint>,
    pub flags: Vec<Flag>,
    /// The arguments of the command line, such as `<file...>` or `[name]`, and what they are.
    pub operands: Option<(&'static str, &'static str)>,
    /// The Action's outputs, each with its meaning.
    pub outputs: &'static [(&'static str, &'static str)],
    /// Arguments after the command's name, each with what they do.
    pub examples: &'static [(&'static str, &'static str)],
    #[serde(skip)]
    pub(super) run: Body,
}

impl CommandSpec {
    pub(super) fn new(name: &'static str, about: &'static str, run: Body) -> Self {
        Self { name, about, only: None, flags: Vec::new(), operands: None, outputs: &[], examples: &[], run }
    }

    pub(super) fn cli_only(self) -> Self {
        Self { only: Some(EntryPoint::Cli), ..self }
    }

    pub(super) fn action_only(self) -> Self {
        Self { only: Some(EntryPoint::Action), ..self }
    }
}

#[derive(Clone, Copy, Serialize, Tsify)]
pub struct ExitCode {
    pub kind: ErrorKind,
    pub code: u8,
    pub meaning: &'static str,
}

impl ExitCode {
    pub(super) const ALL: [Self; 5] = [
        Self { kind: ErrorKind::Failed, code: 1, meaning: "the work failed, or the answer is no" },
        Self { kind: ErrorKind::Input, code: 2, meaning: "a mistake in the config, a flag or a file" },
        Self { kind: ErrorKind::NoPlan, code: 3, meaning: "no plan meets a cap or a strict target" },
        Self {
            kind: ErrorKind::Environment,
            code: 4,
            meaning: "git, GitHub, a command or the file system let us down",
        },
        Self { kind: ErrorKind::Internal, code: 70, meaning: "a fault in ci-planner" },
    ];

    pub(super) fn of(kind: ErrorKind) -> u8 {
        Self::ALL.iter().find(|exit| exit.kind == kind).map_or(1, |exit| exit.code)
    }
}
