//! `check`: a local run, from its turn at the lock to its line in the journal.

use super::call::{CONFIG, Call};
use super::declare::CommandSpec;
use super::discover::discover;
use super::flag::Flag;
use super::prepare::{project_of, select_by};
use super::timings;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::paths::resolve;
use crate::base::text::{listed, quoted};
use crate::config::Moment;
use crate::host::api::Api;
use crate::host::diff;
use crate::host::git::Git;
use crate::host::need::Need;
use crate::host::site::TOKEN_VARIABLES;
use crate::local::copy::SubjectCopy;
use crate::local::staged::{self, Staged};
use crate::local::stats::{Hosted, JournalEntry};
use crate::local::subject::{ProjectPlace, Subject};
use crate::local::{
    Here, LocalPlanner, LocalRequest, LocalVenue, MESSAGE_VARIABLE, MergeGateRun, ProjectState, Summing, lock,
};
use crate::plan::{Inputs, Planner, Request};
use crate::run::JobRun;
use crate::select::Changes;

const MESSAGE: Flag =
    Flag::value("message", "file", "At `commit`, the message's file. Suites find it in $CI_PLANNER_MESSAGE_FILE");
const BASE: Flag =
    Flag::value("base", "ref", "At `push`, select by what changed since this. Default: the branch's upstream");
const STDIN: Flag =
    Flag::switch("stdin", "At `push`, read what is pushed from standard input, as git gives it to the hook");
const PROJECT: Flag = Flag::value(
    "project",
    "folder",
    "For a hook, the project's folder from the top one. It is followed if it has moved, and a commit may lack it",
);
const PULL: Flag = Flag::value("pull", "number", "At `merge`, the pull request. Default: the one that is checked out");
const OFFLINE: Flag =
    Flag::switch("offline", "At `merge`, run the suites on the working tree as it is, and post nothing");
const CPUS: Flag = Flag::value("cpus", "number", "The cores to use. 1 runs one suite at a time. Default: all");
const KEEP_GOING: Flag = Flag::switch("keep-going", "Start the remaining suites even after one has failed");

pub(super) fn check() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, MESSAGE, BASE, STDIN, PROJECT, PULL, OFFLINE, CPUS, KEEP_GOING],
        operands: Some(("<moment>", "`commit`, `push`, `merge`, `main` or `release`")),
        examples: &[
            ("commit", "Run on the staged files"),
            ("push", "Run what the unpushed changes affect"),
            ("merge", "The merge gate: run everything, and post the result on the pull request"),
            ("merge --offline", "The same suites, with nothing posted"),
        ],
        ..CommandSpec::new("check", "Run a moment's suites on this machine", |call| Box::pin(run(call))).cli_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let (host, git) = (&call.host, staged::open_without_hook_variables(&call.host).await?);
    if let Some(path) = call.get(MESSAGE) {
        let path = staged::message_file(&git, path).await?;
        host.env_mut().set(MESSAGE_VARIABLE, &path);
    }
    let folder = call.get(PROJECT).unwrap_or(git.prefix()).to_owned();
    let place = ProjectPlace { folder, config: call.text(CONFIG).to_owned() };
    let subjects = match call.operand().and_then(Moment::from_word) {
        Some(Moment::Commit) => vec![Subject::staged(&git).await?],
        Some(Moment::Push) if call.has(STDIN) => Subject::pushed(&git, &what_is_pushed(&call, &git).await?).await?,
        _ => {
            let git = git.enter(&place.folder).await;
            return run_suites(&call, git, call.config().await?, None).await;
        }
    };
    if subjects.is_empty() {
        call.ui().print("No new commit is pushed, so nothing ran.");
    }
    let (start, env) = (host.folder(), host.env().clone());
    for subject in &subjects {
        host.enter(&start).await?;
        *host.env_mut() = env.clone();
        if let (Subject::Pushed(push), 2..) = (subject, subjects.len()) {
            call.ui().log(&format!("For {}:", quoted(&push.target)));
        }
        let (mut own, mut config) = (place.clone(), subject.config(&git, &place).await?);
        if config.is_none() && !call.has(PROJECT) {
            call.config().await?;
        } else if config.is_none()
            && let Some(moved) = subject.follow(&git, &place).await
        {
            (config, own) = (subject.config(&git, &moved).await?, moved);
        }
        match config {
            Some(config) => run_suites(&call, git.enter(&own.folder).await, config, Some(subject)).await?,
            None => {
                let config = quoted(&resolve(&own.folder, &own.config));
                call.ui().print(&format!("There is no {config} in {}, so nothing ran.", subject.title()))
            }
        }
    }
    Ok(())
}

/// Git's list. In someone else's hook, an earlier command may have read it. Our own hooks name their project.
async fn what_is_pushed(call: &Call, git: &Git) -> Result<String> {
    let list = call.host.text(Need::ReadInput).await?;
    if !list.trim().is_empty() || call.has(PROJECT) {
        return Ok(list);
    }
    let Some(head) = git.line(&["rev-list", "--max-count=1", "HEAD", "--not", "--remotes", "--"]).await else {
        return Ok(list);
    };
    call.ui().log(
        "Nothing says what is pushed, as when an earlier command of the hook has read that. So this branch is checked.",
    );
    Ok(format!("HEAD {head} HEAD {}", git.commit_named("@{push}").await.unwrap_or("0".into())))
}

/// Without a subject, they run on the working tree as it is.
async fn run_suites(call: &Call, git: Git, config: Source, subject: Option<&Subject>) -> Result<()> {
    let Some(mut run) = LocalRun::open(call, git, config, subject).await? else { return Ok(()) };
    let moment = quoted(run.local.moment().word());
    let _held = call.host.hold_signals();
    let summing = run.journalled().await;
    if let Some(copy) = &run.copy {
        copy.leave().await?;
    }
    match summing? {
        None => call.ui().print(&format!("No suite at {moment} has anything to run.")),
        Some(Summing { passed: true, headline, .. }) => call.ui().print(&format!("{moment} {headline}.")),
        Some(Summing { failures, headline, .. }) => {
            run.copy.iter().filter_map(SubjectCopy::hint).for_each(|hint| call.ui().log(&hint));
            return Err(Error::failed_for(failures.into_iter().chain([format!("{moment} {headline}")])));
        }
    }
    Ok(())
}

async fn changes_of_push(call: &Call, git: &Git, subject: Option<&Subject>) -> Result<Changes> {
    match (subject, call.get(BASE)) {
        (Some(Subject::Pushed(push)), base) => push.changes(git, base).await,
        (_, Some(base)) => diff::since(git, base).await,
        (_, None) => diff::since_any(git, &["@{push}", "@{upstream}"]).await,
    }
}

/// What a pull request into `base`, or into the default branch, would change.
async fn changes_to_merge(git: &Git, base: Option<&str>) -> Result<Changes> {
    const DEPTH: u32 = 1_000;
    // A machine that fetches only pull requests' branches has an old copy of their base.
    if let Some(branch) = base
        && git.line(&["remote", "get-url", "origin"]).await.is_some()
    {
        let fetched = git.fetch(&format!("refs/heads/{branch}"), DEPTH).await.is_ok();
        return match git.merge_base("FETCH_HEAD").await.filter(|_| fetched) {
            Some(fork) => diff::since(git, &fork).await,
            None => Ok(diff::unknown()),
        };
    }
    let default = git.default_branch().await;
    let branches = base.or(default.as_deref()).map_or(vec!["main", "master"], |branch| vec![branch]);
    let bases: Vec<String> = ["remotes/origin", "heads"]
        .iter()
        .flat_map(|place| branches.iter().map(move |branch| format!("refs/{place}/{branch}")))
        .collect();
    diff::since_any(git, &bases.iter().map(String::as_str).collect::<Vec<_>>()).await
}

struct LocalRun<'a> {
    call: &'a Call,
    git: Git,
    /// Its selection holds the suites whose units are still to be found.
    planner: Planner,
    local: LocalPlanner,
    staged: Option<Staged>,
    copy: Option<SubjectCopy>,
    merge_gate: Option<MergeGateRun>,
    state: ProjectState,
    inputs: Inputs,
    queued: Time,
    passed: Option<bool>,
}

impl<'a> LocalRun<'a> {
    /// There is none if nothing is to run, which has then been said.
    async fn open(call: &'a Call, mut git: Git, config: Source, subject: Option<&Subject>) -> Result<Option<Self>> {
        let (host, ui) = (&call.host, call.ui());
        let moment = Some(call.operand().map(str::trim).filter(|word| !word.is_empty()).unwrap_or("none").to_owned());
        let mut planner = Planner::new(Request { moment, ..Request::of(config) })?;
        let (moment, mut here) = (planner.situation.moment, Here::of(host.machine()));
        here.cpus = call.whole(CPUS, 1..=9_999)?.unwrap_or(here.cpus);
        let staged = if moment == Moment::Commit { Some(Staged::find(&git).await?) } else { None };
        let files = staged.as_ref().map(|staged| staged.files.clone()).unwrap_or_default();
        let request = LocalRequest { here, staged: files, has_message: call.has(MESSAGE) };

        let mut merge_gate = None;
        let depends_on_changes = LocalPlanner::depends_on_changes(&planner.situation);
        if moment == Moment::Merge && !call.has(OFFLINE) {
            let whole_moment = LocalPlanner::new(&mut planner.clone(), &request);
            if whole_moment.why_empty().is_none() || depends_on_changes || whole_moment.require_full_proof().is_err() {
                merge_gate = open_merge_gate(call, &git, &planner, &whole_moment).await?;
            }
        }
        host.env_mut().retain(|name| !TOKEN_VARIABLES.contains(&name));
        let changes = match (moment, &staged) {
            (_, Some(staged)) => staged.changes.clone(),
            (Moment::Push, _) => changes_of_push(call, &git, subject).await?,
            _ if depends_on_changes => {
                changes_to_merge(&git, merge_gate.as_ref().and_then(|gate| gate.pull.base.as_deref())).await?
            }
            _ => Changes::default(),
        };
        let (state, mut copy) = (ProjectState::open(&git, &planner.situation.config.source.path).await, None);
        if let Some(subject) = subject {
            // `affected` and `related` must read the subject's files. Without them they leave nothing out.
            let mut at_most = planner.clone();
            at_most.select(changes.clone());
            let at_most = LocalPlanner::new(&mut at_most, &request);
            if at_most.why_empty().is_none() {
                copy = SubjectCopy::enter_if_needed(&git, subject, &at_most, &mut planner.situation).await?;
                git = copy.as_ref().map_or(git, |copy| copy.git.clone());
            }
        }
        select_by(&git, &mut planner, changes).await?;
        let local = LocalPlanner::new(&mut planner, &request);
        if merge_gate.is_some() {
            local.require_full_proof()?;
        }
        if moment == Moment::Merge && merge_gate.is_none() && local.why_empty().is_none() {
            ui.log("The suites run on the working tree as it is, which proves nothing of a commit.");
        }
        local.remarks().iter().for_each(|remark| ui.log(remark));
        if let Some(why) = local.why_empty() {
            ui.print(&why);
            return Ok(None);
        }
        Ok(Some(Self {
            call,
            git,
            planner,
            local,
            staged,
            copy,
            merge_gate,
            state,
            inputs: Inputs::default(),
            queued: Time::ZERO,
            passed: None,
        }))
    }

    /// However the run ends, no status stays pending and the journal gets its line.
    async fn journalled(&mut self) -> Result<Option<Summing>> {
        let (host, moment) = (&self.call.host, self.local.moment());
        let started = host.clock().elapsed;
        let summing = self.conclude().await;
        if let Some(gate) = &mut self.merge_gate {
            gate.abandon().await;
        }
        let seconds = host.clock().elapsed.saturating_sub(started + self.queued);
        let hosted = if self.passed.is_some() && moment == Moment::Merge { self.hosted().await } else { None };
        let entry = JournalEntry {
            day: host.today(),
            moment,
            passed: self.passed,
            seconds,
            queued: self.queued,
            hosted: hosted.unwrap_or_default(),
        };
        self.warn_if_unrecorded(self.state.add_to_journal(entry.line()).await);
        summing
    }

    async fn conclude(&mut self) -> Result<Option<Summing>> {
        let host = &self.call.host;
        if let Some(gate) = &mut self.merge_gate {
            gate.begin().await?;
        }
        if self.local.moment() >= Moment::Merge {
            let title = self.merge_gate.as_ref().map_or(quoted(self.local.moment().word()), MergeGateRun::title);
            self.queued = lock::take_turn(host, &title).await?;
            if host.is_stopped() {
                return Err(Error::failed("the run was interrupted before its turn", ""));
            }
        }
        if let Some(gate) = self.merge_gate.as_mut().filter(|_| self.queued > Time::ZERO) {
            gate.resume().await?;
        }
        let files = self.staged.as_ref().map(|staged| staged.files.clone()).unwrap_or_default();
        let before = staged::contents(host, &files).await;
        let index = if self.staged.is_some() { Some(staged::index_entries(&self.git).await?) } else { None };
        let summing = match self.execute().await? {
            Some(summing) if !summing.interrupted => summing,
            no_result => return Ok(no_result),
        };
        let (mut changed, mut only_in_copy) = (Vec::new(), Vec::new());
        for ((path, before), after) in files.iter().zip(before).zip(staged::contents(host, &files).await) {
            if before != after {
                changed.push(path);
                if let Some(copy) = &self.copy
                    && !copy.hand_back(path, &before).await
                {
                    only_in_copy.push(path);
                }
            }
        }
        let restaged = match &index {
            Some(before) => staged::staged_since(&self.git, before).await?,
            None => Vec::new(),
        };
        for path in restaged.iter().filter(|path| !files.contains(path)) {
            changed.push(path);
            only_in_copy.extend(self.copy.as_ref().map(|_| path));
        }
        // What passed would then not be what is committed.
        if summing.passed && !changed.is_empty() {
            self.passed = Some(false);
            let remedy = match listed(only_in_copy, 10).as_str() {
                "" => "Review and stage the changes, and commit again.".to_owned(),
                names => format!("Only a copy of {names} was changed. Run the tool yourself, stage, and commit again."),
            };
            let message = format!("staged files changed while the suites ran: {}", listed(changed, 10));
            return Err(Error::failed(message, remedy));
        }
        if let Some(gate) = &mut self.merge_gate {
            gate.conclude(&summing).await?;
        }
        self.passed = Some(summing.passed);
        Ok(Some(summing))
    }

    /// There is no result if no suite has a unit to run.
    async fn execute(&mut self) -> Result<Option<Summing>> {
        let (host, moment) = (&self.call.host, self.local.moment());
        let started = host.clock().elapsed;
        let mut stores = Vec::from_iter(self.state.timings(moment).await);
        if moment != Moment::Commit {
            stores
                .extend(timings::load(host, &project_of(&self.git, &self.planner.situation.config.source.path)).await);
        }
        self.inputs = Inputs {
            found: discover(&self.git, &self.planner).await?,
            stores,
            today: Some(host.today()),
            ..Inputs::default()
        };
        let plan = self.local.plan(&self.inputs, self.call.has(KEEP_GOING))?;
        let Some(assignment) = plan.assignment.clone() else { return Ok(None) };
        let (job, logs) =
            (JobRun::new(host, assignment, None).on_cpus(self.local.cpus()), self.state.new_log_folder(moment).await?);
        if moment != Moment::Commit {
            self.call.ui().log(&format!("Logs: {logs}"));
        }
        LocalVenue::run(&self.git, &job, plan, &logs).await?;
        let receipt = job.receipt().clone();
        let summing = Summing::of(&receipt, host.clock().elapsed.saturating_sub(started), host.is_stopped());
        summing.warnings.iter().for_each(|warning| self.call.ui().warn(warning));
        self.warn_if_unrecorded(self.state.learn(moment, receipt, summing.passed && moment != Moment::Commit).await);
        Ok(Some(summing))
    }

    /// What a workflow would have billed for this change.
    async fn hosted(&self) -> Option<Hosted> {
        let mut planner = self.planner.clone();
        select_by(&self.git, &mut planner, diff::since_any(&self.git, &[]).await.ok()?).await.ok()?;
        self.local.hosted_estimate(&planner, &self.inputs)
    }

    /// Trouble with this machine's records must not change a result.
    fn warn_if_unrecorded(&self, written: Result<()>) {
        if let Err(error) = written {
            self.call.ui().warn(&format!("This run was not recorded: {error}"));
        }
    }
}

/// There is none where there is no GitHub to post to.
async fn open_merge_gate(
    call: &Call,
    git: &Git,
    planner: &Planner,
    local: &LocalPlanner,
) -> Result<Option<MergeGateRun>> {
    let Some(api) = Api::find(git, None, None).await else {
        call.ui().log("This checkout is of no GitHub repository, so nothing is posted.");
        return Ok(None);
    };
    local.require_full_proof()?;
    MergeGateRun::open(git, api, &planner.situation.config, call.get(PULL)).await.map(Some)
}
