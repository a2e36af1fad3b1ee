//! A project's files once they are read, with what is worked out from them only once.

use super::contents::Contents;
use super::workspace::Workspace;
use crate::config::Ecosystem;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Debug)]
pub struct Codebase {
    pub(super) contents: Contents,
    /// For Node and for Cargo.
    workspaces: [OnceCell<Result<Rc<Workspace>, String>>; 2],
}

impl Codebase {
    pub fn new(contents: Contents) -> Rc<Self> {
        Rc::new(Self { contents, workspaces: Default::default() })
    }

    /// The error says why what uses what is unknown.
    pub(super) fn workspace(&self, ecosystem: Ecosystem) -> Result<Rc<Workspace>, String> {
        let known = &self.workspaces[usize::from(ecosystem == Ecosystem::Cargo)];
        known.get_or_init(|| Workspace::of(ecosystem, &self.contents)).clone()
    }
}
