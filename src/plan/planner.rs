//! Takes a run through the stages. Between two calls, the caller fetches what the next stage needs.

use super::assemble::{self, Basis};
use super::discovery::{Inputs, Search};
use super::note::Note;
use super::public::Plan;
use super::reuse::CleanTree;
use super::selection::Selection;
use super::situation::{Request, Situation};
use super::task::Task;
use super::waits::Waits;
use super::{advice, problem, verify};
use crate::base::diagnostic::{ErrorKind, Result};
use crate::config::Work;
use crate::select::{Changes, Choice, Coverage};
use crate::solve;

#[derive(Clone)]
pub struct Planner {
    pub situation: Situation,
    pub selection: Selection,
    pub waits: Waits,
    /// Known where the gate should leave proof for `reuse`.
    pub tree: Option<CleanTree>,
}

/// A verified plan, with all that is needed to explain it.
pub struct Planned {
    pub plan: Plan,
    pub task: Task,
    /// The plan's jobs, as the solver knows them.
    pub jobs: Vec<solve::PackedJob>,
}

impl Planner {
    /// Everything of the moment is selected until `select` says what changed.
    pub fn new(request: Request) -> Result<Self> {
        let situation = Situation::new(request)?;
        let selection = Selection::by_changes(&situation, Changes::default());
        Ok(Self { situation, selection, waits: Waits::default(), tree: None })
    }

    /// The same selection under another profile.
    pub fn with_profile(&self, profile: &str) -> Result<Self> {
        Ok(Self { situation: self.situation.with_profile(profile)?, ..self.clone() })
    }

    pub fn select(&mut self, changes: Changes) {
        self.selection = Selection::by_changes(&self.situation, changes);
    }

    /// The suites that run, each with its index in the settings' `work`.
    pub fn selected(&self) -> impl Iterator<Item = (usize, &Work, &Coverage)> {
        self.selection.selected(&self.situation)
    }

    pub fn searches(&self) -> Vec<Search> {
        self.selected().filter_map(|(_, work, coverage)| Search::of(&self.situation.config, work, coverage)).collect()
    }

    pub fn task(&self, inputs: &Inputs) -> Result<Task> {
        problem::pose(&self.situation, &self.selection, &self.waits, inputs)
    }

    /// Advisory suites that stand in the way of a plan are left out, since they must not keep other work from running.
    pub fn plan(&self, inputs: &Inputs) -> Result<Planned> {
        let advisory: Vec<usize> =
            self.selected().filter(|(_, work, _)| work.advisory == Some(true)).map(|(index, ..)| index).collect();
        let refusal = match self.plan_selected(inputs) {
            Err(error) if error.kind != ErrorKind::Internal && !advisory.is_empty() => error,
            planned => return planned,
        };
        let mut required = self.clone();
        for index in advisory {
            required.selection.choices[index] = Choice::skips("it is advisory, and could not be planned");
        }
        let warning = format!("Advisory suites are left out. With them, {}.", refusal.headline());
        required.selection.notes.push(Note::warning(warning));
        required.plan_selected(inputs)
    }

    fn plan_selected(&self, inputs: &Inputs) -> Result<Planned> {
        let (situation, selection) = (&self.situation, &self.selection);
        let without_history = || {
            let inputs = Inputs { found: inputs.found.clone(), ..Inputs::default() };
            problem::pose(situation, selection, &Waits::default(), &inputs)
        };
        let (task, solution) = advice::solve(self.task(inputs)?, without_history)?;
        let basis = Basis {
            situation,
            selection,
            tree: self.tree.as_ref(),
            commit: inputs.commit.as_deref(),
            last_failures: &inputs.last_failures,
        };
        let plan = assemble::plan(&basis, &task, &solution)?;
        verify::verify(&plan, &task)?;
        Ok(Planned { plan, task, jobs: solution.jobs })
    }
}
