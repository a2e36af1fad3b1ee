//! Runs a command until it needs something, and wakes it with the answer.

use super::need::{Answer, Clock, EntryPoint, Exit, Fault, Machine, Need, Process, Progress, Say};
use super::variables::Variables;
use crate::base::date::Day;
use crate::base::diagnostic::Error;
use crate::base::measure::Time;
use crate::config::catalogue::Os;
use futures_util::future::LocalBoxFuture;
use rustc_hash::FxHashMap;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A command's handle on the machine.
#[derive(Clone)]
pub struct Host(Rc<Shared>);

struct Shared {
    machine: Machine,
    env: RefCell<Variables>,
    clock: Cell<Clock>,
    outbox: RefCell<Progress>,
    asked: Cell<u32>,
    answers: RefCell<FxHashMap<u32, Answer>>,
    wakers: RefCell<FxHashMap<u32, Waker>>,
    signal_holders: Cell<u32>,
    folder: RefCell<String>,
    scratch: RefCell<Option<String>>,
}

/// One command under way.
pub struct Exchange {
    host: Host,
    /// Gives the exit code.
    command: Option<LocalBoxFuture<'static, u8>>,
}

impl Exchange {
    pub fn new(machine: Machine, command: impl FnOnce(Host) -> LocalBoxFuture<'static, u8>) -> Self {
        let mut env = Variables::new(machine.os == Os::Windows);
        machine.env.iter().for_each(|(name, value)| env.set(name, value));
        let host = Host(Rc::new(Shared {
            machine,
            env: RefCell::new(env),
            clock: Cell::default(),
            outbox: RefCell::default(),
            asked: Cell::default(),
            answers: RefCell::default(),
            wakers: RefCell::default(),
            signal_holders: Cell::default(),
            folder: RefCell::default(),
            scratch: RefCell::default(),
        }));
        Self { command: Some(command(host.clone())), host }
    }

    /// Runs until every part of the command waits. The first call has no answer to give.
    pub fn advance(&mut self, clock: Clock, answer: Option<(u32, Answer)>) -> Progress {
        let shared = &self.host.0;
        shared.clock.set(clock);
        if let Some((id, answer)) = answer {
            shared.answers.borrow_mut().insert(id, answer);
            let waker = shared.wakers.borrow_mut().remove(&id);
            waker.into_iter().for_each(Waker::wake);
        }
        let mut exit_code = None;
        // A set of futures may stop early and ask to be polled again.
        let woken = std::sync::Arc::new(Woken(true.into()));
        while let Some(command) = self.command.as_mut().filter(|_| woken.take()) {
            if let Poll::Ready(code) = command.as_mut().poll(&mut Context::from_waker(&woken.clone().into())) {
                (self.command, exit_code) = (None, Some(code));
            }
        }
        Progress { exit_code, ..shared.outbox.take() }
    }
}

struct Woken(std::sync::atomic::AtomicBool);

impl Woken {
    fn take(&self) -> bool {
        self.0.swap(false, std::sync::atomic::Ordering::Relaxed)
    }
}

impl std::task::Wake for Woken {
    fn wake(self: std::sync::Arc<Self>) {
        self.0.store(true, std::sync::atomic::Ordering::Relaxed);
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Error::environment(fault.message, "")
    }
}

impl Answer {
    /// For an answer that is not what its need asks for.
    pub fn fault(self) -> Fault {
        match self {
            Self::Fault(fault) => fault,
            _ => Fault { code: String::new(), message: "the host gave an answer of the wrong kind".into() },
        }
    }
}

/// While one lives, a signal stops users' commands and not this process.
pub struct HeldSignals(Host);

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.0.0.signal_holders.update(|holders| holders - 1);
        if self.0.0.signal_holders.get() == 0 {
            self.0.say(Say::HoldSignals { held: false });
        }
    }
}

impl Host {
    pub async fn ask(&self, need: Need) -> Answer {
        let id = self.0.asked.replace(self.0.asked.get() + 1);
        self.0.outbox.borrow_mut().needs.push((id, need));
        poll_fn(|context| match self.0.answers.borrow_mut().remove(&id) {
            Some(answer) => Poll::Ready(answer),
            None => {
                self.0.wakers.borrow_mut().insert(id, context.waker().clone());
                Poll::Pending
            }
        })
        .await
    }

    pub async fn have_done(&self, need: Need) -> Result<(), Fault> {
        match self.ask(need).await {
            Answer::Done => Ok(()),
            other => Err(other.fault()),
        }
    }

    pub async fn text(&self, need: Need) -> Result<String, Fault> {
        match self.ask(need).await {
            Answer::Text(text) => Ok(text),
            other => Err(other.fault()),
        }
    }

    pub async fn spawn(&self, process: Process) -> Result<Exit, Fault> {
        match self.ask(Need::Spawn(process)).await {
            Answer::Exit(exit) => Ok(exit),
            other => Err(other.fault()),
        }
    }

    pub async fn sleep(&self, seconds: Time) {
        self.ask(Need::Sleep { seconds }).await;
    }

    pub fn say(&self, say: Say) {
        self.0.outbox.borrow_mut().says.push(say);
    }

    pub fn hold_signals(&self) -> HeldSignals {
        if self.0.signal_holders.replace(self.0.signal_holders.get() + 1) == 0 {
            self.say(Say::HoldSignals { held: true });
        }
        HeldSignals(self.clone())
    }

    /// Makes `folder` the one that paths are relative to.
    pub async fn enter(&self, folder: &str) -> Result<(), Fault> {
        let whole = self.text(Need::Enter { folder: folder.to_owned() }).await?;
        self.0.folder.replace(self.with_slashes(&whole));
        Ok(())
    }

    /// The current folder's whole path.
    pub fn folder(&self) -> String {
        self.0.folder.borrow().clone()
    }

    /// A folder that the steps of a job share.
    pub fn temp_folder(&self) -> String {
        self.with_slashes(&self.var("RUNNER_TEMP").unwrap_or_else(|| self.machine().temp.clone()))
    }

    /// A new private folder in `parent`, which goes when the process ends.
    pub async fn passing_folder(&self, parent: &str) -> Result<String, Fault> {
        let made = self.text(Need::NewFolder { prefix: format!("{parent}/ci-planner-"), passing: true }).await?;
        Ok(self.with_slashes(&made))
    }

    /// A new path in a private folder that goes when the process ends.
    pub async fn scratch_path(&self, name: &str) -> Result<String, Fault> {
        let known = self.0.scratch.borrow().clone();
        let folder = match known {
            Some(folder) => folder,
            None => self.passing_folder(&self.temp_folder()).await?,
        };
        self.0.scratch.replace(Some(folder.clone()));
        Ok(format!("{folder}/{}-{name}", self.0.asked.replace(self.0.asked.get() + 1)))
    }

    /// Windows takes either kind of slash, and every shell takes this one.
    pub fn with_slashes(&self, path: &str) -> String {
        if self.is_windows() { path.replace('\\', "/") } else { path.to_owned() }
    }

    /// Hexadecimal digits that no other process will draw.
    pub fn nonce(&self) -> String {
        format!("{:016x}", getrandom::u64().unwrap_or(self.0.clock.get().now.0 ^ u64::from(self.machine().pid) << 44))
    }

    pub fn machine(&self) -> &Machine {
        &self.0.machine
    }

    pub fn is_action(&self) -> bool {
        self.machine().entry == EntryPoint::Action
    }

    pub fn is_windows(&self) -> bool {
        self.machine().os == Os::Windows
    }

    /// In a step of a workflow, as the Action or on the command line.
    pub fn is_in_workflow(&self) -> bool {
        self.env().get("GITHUB_ACTIONS") == Some("true")
    }

    pub fn attempt(&self) -> u32 {
        self.var("GITHUB_RUN_ATTEMPT").and_then(|attempt| attempt.parse().ok()).unwrap_or(1).max(1)
    }

    pub fn env(&self) -> Ref<'_, Variables> {
        self.0.env.borrow()
    }

    /// A change reaches every process that starts later.
    pub fn env_mut(&self) -> RefMut<'_, Variables> {
        self.0.env.borrow_mut()
    }

    pub fn var(&self, name: &str) -> Option<String> {
        self.env().get(name).map(str::to_owned)
    }

    /// As of the latest answer.
    pub fn clock(&self) -> Clock {
        self.0.clock.get()
    }

    pub fn is_stopped(&self) -> bool {
        self.clock().stopped
    }

    /// Such as `2027-01-02T08:00:00Z`.
    pub fn timestamp(at: Time) -> String {
        jiff::Timestamp::from_second((at.0 / Time::SECOND.0) as i64).unwrap_or_default().to_string()
    }

    pub fn today(&self) -> Day {
        Day::parse(&Self::timestamp(self.clock().now)).unwrap_or_default()
    }
}
