/// <reference lib="esnext.disposable" />
/* tslint:disable */
/* eslint-disable */

/** What every function throws. Its `message` holds all the diagnostics, ready to print. */
export interface PlannerError extends Error {
    name: "PlannerError";
    kind: ErrorKind;
    diagnostics: Diagnostic[];
}

/**
 * A checkout with no change to its tracked files.
 */
export interface CleanTree {
    /**
     * Git's id for it.
     */
    id: string;
    /**
     * The project's folder in it.
     */
    folder: string;
}

/**
 * A command, ready to be turned into a script.
 */
export interface Command {
    run: string;
    /**
     * In order of name.
     */
    env: [string, string][];
    /**
     * Empty for the top folder.
     */
    workingDirectory: string;
    shell: Shell;
}

/**
 * A config, with the units and timings of all its suites.
 */
export interface Candidate {
    config: Source;
    inputs: Inputs;
}

/**
 * A day in UTC, written `2027-01-02`.
 */
export type Day = string;

/**
 * A duration. It counts milliseconds, and is written out as seconds.
 */
export type Time = number;

/**
 * A file's text, with the path to name in messages.
 */
export interface Source {
    path: string;
    text: string;
}

/**
 * A look at the working tree. Paths are relative to the current folder.
 */
export interface Tree {
    head: string;
    /**
     * Tracked files that differ from the head, staged or not.
     */
    changed: string[];
    untracked: string[];
    /**
     * Files that git was told not to look at.
     */
    hidden: string[];
    /**
     * Tracked files that were written since the run began, whatever they now hold.
     */
    written: string[];
}

/**
 * A run of the commit that may be a release run.
 */
export interface ReleaseRun {
    id: string;
    workflow: string;
    url: string;
    /**
     * For a push, what was pushed. The reply does not say whether that is a tag, as it must be.
     */
    pushed?: string;
    /**
     * For the host to fill in: the pages of its jobs.
     */
    jobs: string[];
}

/**
 * A workflow's text on the base and now. Either is absent where the file is.
 */
export interface WorkflowChange {
    path: string;
    before?: string | undefined;
    after?: string | undefined;
}

/**
 * An amount of money. It counts billionths of a dollar, and is written out as dollars.
 */
export type Money = number;

/**
 * Every figure is a forecast.
 */
export interface Versus {
    saves: boolean;
    headline: string;
    detail: string;
    ours: Contender;
    theirs: Contender;
    /**
     * Which suites do not run, and why.
     */
    skipped: string[];
    target: string | undefined;
    runsADay: number;
    /**
     * The classes that the shards could use.
     */
    runners: string[];
}

/**
 * How a command ended.
 */
export interface Printed {
    code: number;
    stdout: string;
}

/**
 * How one start of a command ended.
 */
export interface Ending {
    code: number;
    seconds: Time;
    /**
     * By a signal to the job.
     */
    stopped: boolean;
    problem?: string;
    /**
     * Since 1970.
     */
    at: Time;
}

/**
 * How to keep a file that a later start may replace.
 */
export interface Keeping {
    partName: string;
    /**
     * If a later start removes it, it returns under its own name.
     */
    standsAlone: boolean;
    /**
     * If an earlier part was kept, the last one needs its part name too.
     */
    nameTheLast: boolean;
}

/**
 * Lines and columns count from 1, and columns count characters. The end is exclusive.
 */
export interface Place {
    line: number;
    column: number;
    endLine: number;
    endColumn: number;
}

/**
 * Names and values.
 */
export type StepOutputs = [string, string][];

/**
 * One reading of the run's jobs.
 */
export interface Sighting {
    /**
     * None if GitHub did not answer.
     */
    pages?: string[];
    /**
     * Since the watch began.
     */
    elapsed?: Time;
    /**
     * The share of the hourly rate limit that is left, if GitHub said.
     */
    rateLeft?: number | undefined;
}

/**
 * One start of a group's command.
 */
export interface Start {
    title: string;
    /**
     * Tells its files from those of other starts, in any job.
     */
    part: string;
    operands: string[];
}

/**
 * The Action's inputs and the command line's flags, spelled as in the config. An empty one is not given.
 */
export interface Overrides {
    profile?: string | undefined;
    target?: string | undefined;
    objective?: string | undefined;
    maxCost?: string | undefined;
    maxJobs?: string | undefined;
    margin?: string | undefined;
    effort?: string | undefined;
    seed?: string | undefined;
}

/**
 * The host writes `text` to a file with this extension, and starts `program` with `arguments` and then that file.
 */
export interface Script {
    text: string;
    extension: string;
    program: string;
    arguments: string[];
}

/**
 * The plan and gate jobs are included.
 */
export interface Spending {
    billed: Time;
    cost: Money;
    /**
     * The part of the cost on GitHub's standard runners, which the allowance can pay.
     */
    standardCost: Money;
}

/**
 * What a workflow's `runs-on` takes.
 */
export type RunsOn = string | string[] | { group: string; labels?: string[] };

/**
 * What one target costs, each way.
 */
export interface Stop {
    target: string;
    /**
     * Dollars, and the same in words. Absent where the target is missed.
     */
    ours: [Money, string] | undefined;
    theirs: [Money, string] | undefined;
}

/**
 * What the environment and git say. Anything unknown is empty.
 */
export interface SiteClues {
    /**
     * `GITHUB_REPOSITORY`.
     */
    repository?: string;
    /**
     * `GITHUB_API_URL`.
     */
    apiUrl?: string;
    /**
     * `GH_HOST`.
     */
    ghHost?: string;
    /**
     * The URL of a git remote.
     */
    remote?: string;
    /**
     * The host that the remote's SSH alias stands for.
     */
    realHost?: string;
}

/**
 * What the host found out about the change. Paths are relative to the project's folder.
 */
export interface Changes {
    /**
     * What the paths were compared with, for the summary.
     */
    base?: string | undefined;
    /**
     * Added, changed and deleted paths; both names of a renamed file. Absent if there is no diff.
     */
    paths?: string[] | undefined;
    /**
     * Those of `paths` that no longer exist.
     */
    deleted?: string[];
    /**
     * Old and new names, so that a renamed test keeps its timings.
     */
    renames?: [string, string][];
    /**
     * Those of `paths` that are submodules.
     */
    submodules?: string[];
    /**
     * Those of the planner's `foldersNamed` that do not exist.
     */
    missing?: string[];
    /**
     * Why a diff was wanted but could not be had.
     */
    doubt?: string | undefined;
    /**
     * The files that `manifestNames` asks for.
     */
    manifests?: Source[];
}

/**
 * What the host found, and what the user asked for.
 */
export interface Survey {
    /**
     * The repository's files, each ending in NUL.
     */
    paths?: string;
    /**
     * Those that `filesToRead` named, and the config if it exists.
     */
    sources?: Source[];
    /**
     * What `git for-each-ref --format='%(refname) %(symref)'` prints.
     */
    refs?: string;
    /**
     * The branch that is checked out.
     */
    branch?: string;
    config?: string;
    workflow?: string;
    workflowExists?: boolean;
    action?: string | undefined;
    target?: string | undefined;
    concurrency?: string | undefined;
}

/**
 * What the runner tells a step, from its `GITHUB_` variables.
 */
export interface Context {
    eventName?: string;
    /**
     * The event, as JSON text.
     */
    payload?: string;
    ref?: string;
    sha?: string;
    actor?: string;
    /**
     * `owner/name`.
     */
    repository?: string;
    serverUrl?: string;
    workflowRef?: string;
    runId?: string;
    attempt?: number;
}

/**
 * What to look for, for one selected suite.
 */
export interface Search {
    suite: string;
    /**
     * Empty for the top folder.
     */
    directory: string;
    /**
     * To run first, each once for all suites.
     */
    setups: [string, Command][];
    /**
     * Folders under `directory` whose files `matchFiles` should see.
     */
    roots: string[];
    list: Command | null;
    /**
     * A command, and the paths to give it as units.
     */
    related: [Command, string[]] | null;
    /**
     * For each timing file, the paths to try in turn.
     */
    timings: string[][];
}

/**
 * When work runs.
 */
export type Moment = "commit" | "push" | "merge" | "main" | "release";

/**
 * Where and when the job runs.
 */
export interface Machine {
    commit?: string;
    attempt: number;
    day: Day;
    cpus: number;
    windows: boolean;
    /**
     * The workflow's own steps run the tests, each group in one go.
     */
    ownSteps: boolean;
}

/**
 * Where the host finds the base of the diff.
 */
export type Comparison = { kind: "none"; reason: string } | { kind: "commit"; base: string } | { kind: "pull-request"; head: string; branch: string } | { kind: "branch"; branch: string } | { kind: "last-green"; branch: string; workflow: string };

/**
 * Where the host looks, relative to the command's folder.
 */
export interface Sweep {
    /**
     * With its closing slash, or empty.
     */
    folder: string;
    /**
     * How many folders further down.
     */
    depth: number;
    passedOver: string[];
}

/**
 * Whose machines they are.
 */
export type Provider = "github" | "github-larger" | "blacksmith" | "depot" | "warpbuild" | "namespace" | "ubicloud" | "runs-on" | "self-hosted" | "other";

export interface Bar {
    label: string;
    runner: string;
    spans: Span[];
}

export interface Cause {
    version: number;
    job: string;
    url: string;
}

export interface CheckRequest {
    here: Here;
    /**
     * At `commit`, the staged files.
     */
    staged: string[];
    hasMessage: boolean;
}

export interface Contender {
    cost: Money;
    aRun: string;
    aMonth: string;
    wall: string;
    onTime: boolean;
    jobs: string;
    /**
     * Why the bars end before the target.
     */
    caution: string;
    /**
     * Both sides' timelines have the same axis.
     */
    svg: string;
}

export interface Curve {
    profile: string | null;
    /**
     * In order of target. Empty where there is a `problem`.
     */
    points: Point[];
    /**
     * Why the profile has no plan.
     */
    problem: string | null;
}

export interface Curves {
    curves: Curve[];
}

export interface Diagnostic {
    message: string;
    /**
     * The remedy.
     */
    help: string;
    file?: string;
    place?: Place;
}

export interface Estimate {
    runsADay: number;
    allowance: Money;
    /**
     * How many commits the average run comes from.
     */
    replayed: number;
    head: Side;
    base: Side | null;
    baseName: string | null;
    /**
     * Kinds of run that cost more than on the base, a sentence each.
     */
    increases: string[];
    /**
     * Changes whose effect on the bill cannot be estimated, a sentence each.
     */
    unknowns: string[];
}

export interface ForecastRequest {
    head: Candidate;
    /**
     * Absent if there is nothing to compare with, or if the base has no config.
     */
    base?: Candidate | undefined;
    /**
     * What `base` is called. Absent if there is nothing to compare with.
     */
    baseName?: string | undefined;
    context?: Context | undefined;
    profile?: string | undefined;
    runsADay?: string | undefined;
    /**
     * Recent changes. Without any, every run is taken to select everything.
     */
    replay?: Changes[];
    manifests?: Source[];
    workflows?: WorkflowChange[];
}

export interface Found {
    suite?: string;
    /**
     * The matching files, or any units that the caller already knows.
     */
    units?: string[];
    /**
     * The size in bytes of each of `units`; negative where it is unknown.
     */
    sizes?: number[];
    listed?: Printed | undefined;
    related?: Printed | undefined;
    /**
     * The timing files that exist.
     */
    timings?: Source[];
}

export interface FullRun {
    moment: Moment;
    profile: string | null;
    cost: Money;
}

export interface Group {
    suite: string;
    /**
     * In the order to run them. Empty for a check.
     */
    units: string[];
    /**
     * Stretches of `units` that are kept together, as start and length.
     */
    together?: [number, number][];
    seconds: Time;
    workers: number;
    retryWorkers: number;
    /**
     * A calibration sample: its units also run elsewhere in the plan.
     */
    sample?: boolean;
}

export interface GroupStep {
    suite: string;
    command: Command;
    workers: number;
    searches: Sweep[];
    starts: Start[];
}

export interface Here {
    os: Os;
    arch: Arch;
    cpus: number;
}

export interface Hook {
    name: string;
    text: string;
    /**
     * For a hook that someone else keeps.
     */
    line: string;
}

export interface HookSetting {
    /**
     * The project's folder in the repository, with its closing slash, or empty.
     */
    folder: string;
    /**
     * The config's path from there, and whether that is the default.
     */
    config: string;
    isDefaultConfig: boolean;
    /**
     * The command line that is running, for a checkout that has none of its own.
     */
    script: string;
    node: string;
}

export interface Inputs {
    /**
     * An answer to each of the planner's `searches`.
     */
    found?: Found[];
    /**
     * Timing stores, which are merged.
     */
    stores?: Source[];
    /**
     * Without it, timings never count as old.
     */
    today?: Day | undefined;
    commit?: string | undefined;
}

export interface Job {
    /**
     * `j1`, `j2` and so on, in the plan's order.
     */
    id: string;
    /**
     * The id, a space, and what it runs, in at most 100 characters.
     */
    name: string;
    runner: string;
    /**
     * Where a re-run goes.
     */
    retryRunner: string;
    lane: string | null;
    environment: string | null;
    /**
     * The environment's values.
     */
    vars: Record<string, unknown>;
    /**
     * When it asks for its runner, after its lane's needs and any queueing. The runner's `wait` follows.
     */
    released: Time;
    /**
     * Its whole length: the runner's `setup`, its set-ups and its groups.
     */
    seconds: Time;
    cautiousSeconds: Time;
    cost: Money;
    timeoutMinutes: number;
    /**
     * In the order to run them.
     */
    setups: JobSetup[];
    groups: Group[];
}

export interface JobSetup {
    name: string;
    seconds: Time;
}

export interface Lane {
    name: string | null;
    needs: string[];
    /**
     * For the matrix's `max-parallel`. At least 1.
     */
    maxParallel: number;
}

export interface Note {
    /**
     * A warning needs attention; any other note just informs.
     */
    warning: boolean;
    text: string;
}

export interface Plan {
    version: number;
    /**
     * Names the work, its placement and the commit.
     */
    id: string;
    /**
     * Absent outside a git repository.
     */
    commit: string | null;
    /**
     * Git's id for the checked-out tree, where the gate should leave proof for `reuse`.
     */
    tree: string | null;
    /**
     * The config's path.
     */
    config: string;
    profile: string | null;
    moment: Moment;
    /**
     * What the suites were selected by, in words.
     */
    selection: string;
    /**
     * Whether the matrix should stop at its first failure.
     */
    failFast: boolean;
    objective: Objective;
    target: Time | null;
    maxCost: Money | null;
    overhead: Time;
    seed: number;
    predicted: Prediction;
    /**
     * No plan does better: dollars, or seconds for `fastest`.
     */
    bound: number;
    /**
     * The share of the objective by which this plan may be above the best.
     */
    gap: number;
    /**
     * Longest first.
     */
    jobs: Job[];
    /**
     * Every lane of the config, with or without jobs, each after those that it needs. The first has no name.
     */
    lanes: Lane[];
    runners: Runner[];
    /**
     * The suites that run, in order of name.
     */
    suites: Suite[];
    skipped: Skipped[];
    setups: Setup[];
    notes: Note[];
}

export interface PlanArtifact {
    /**
     * How its name starts.
     */
    prefix: string;
    text: string;
}

export interface PlanVerdict {
    id: string;
    commit: string | null;
    config: string;
    /**
     * Whether every planned job has a passing receipt.
     */
    complete: boolean;
    /**
     * The suites that receipts show to have passed with all that was planned of them.
     */
    proven: string[];
    /**
     * The places, among those given, of the receipts that count.
     */
    receipts: number[];
}

export interface Point {
    target: Time;
    onTime: boolean;
    wall: Time;
    cautiousWall: Time;
    cost: Money;
    jobs: number;
}

export interface Prediction {
    wall: Time;
    /**
     * With the margin for wrong estimates, and any automatic replays on spot machines.
     */
    cautiousWall: Time;
    onTime: boolean;
    /**
     * The plan and gate jobs are not counted.
     */
    cost: Money;
    /**
     * The bill if every job ran until its timeout.
     */
    worstCost: Money;
    /**
     * The share of the suites' time that rests on measurements.
     */
    measured: number;
}

export interface Pull {
    number: number;
    open: boolean;
    /**
     * The commit at its head.
     */
    head: string;
    /**
     * The branch that it would merge into.
     */
    base: string;
}

export interface Range {
    /**
     * Durations such as `10m`. Default: round ones from the soonest plan on.
     */
    targets?: string[];
    /**
     * Default: the profile in use.
     */
    profiles?: string[];
    /**
     * Every profile of the config, beside the one in use.
     */
    allProfiles?: boolean;
}

export interface ReceiptArtifact {
    id: number;
    name: string;
}

export interface ReleaseVerdict {
    passed: boolean;
    message: string;
}

export interface Remarks {
    failures: string[];
    warnings: string[];
}

export interface ReportRequest {
    /**
     * The API's replies for runs and their jobs, in any order.
     */
    replies?: Source[];
    /**
     * The same, for one run to compare with.
     */
    baseline?: Source[];
    config?: Source | undefined;
    /**
     * What `plan --json` printed.
     */
    plan?: Source | undefined;
    profile?: string | undefined;
    target?: string | undefined;
    /**
     * The commit to qualify the profile on.
     */
    qualify?: string | undefined;
    /**
     * The shapes of run that it must show. Default: all.
     */
    shapes?: string[];
    maxWait?: string | undefined;
    /**
     * Default: `main` or `master`.
     */
    defaultBranch?: string | undefined;
}

export interface Request {
    config: Source;
    overrides?: Overrides;
    /**
     * Absent outside a workflow.
     */
    context?: Context | undefined;
    /**
     * Default: the event's, or `merge`.
     */
    moment?: string | undefined;
    /**
     * Runs every suite, whatever changed and whatever its moments.
     */
    full?: boolean;
    /**
     * Adds a sample of each suite on every class, so that their speeds can be learned.
     */
    calibrate?: boolean;
}

export interface Runner {
    name: string;
    /**
     * With any placeholders still in it.
     */
    runsOn: RunsOn;
    /**
     * Such as `linux-x64`.
     */
    platform: string;
    cpus: number;
    price: Money;
    billing: Time;
    setup: Time;
    wait: Time;
}

export interface Setup {
    name: string;
    command: Command;
    /**
     * Where its estimate came from, in words.
     */
    origin: string;
}

export interface SetupStep {
    title: string;
    command: Command;
}

export interface Sheet {
    /**
     * The suite's name.
     */
    path: string;
    text: string;
    /**
     * Its size, in words.
     */
    about: string;
}

export interface Side {
    /**
     * The average pull request's run.
     */
    run: Spending;
    month: Spending;
    /**
     * The month's cost, less what the allowance pays.
     */
    toPay: Money;
    /**
     * The share of a full run's work that rests on measurements.
     */
    measured: number;
    /**
     * With everything selected: each moment as the rules route it, and then under each profile.
     */
    fullRuns: FullRun[];
}

export interface Site {
    apiUrl: string;
    /**
     * As `gh` names it.
     */
    host: string;
    owner: string;
    repo: string;
    /**
     * The variables whose token may be sent there, in order.
     */
    tokenVariables: string[];
    /**
     * If not, the host may be any kind of git server, and is GitHub only if `gh` is logged in to it.
     */
    isKnown: boolean;
    isOverSsh: boolean;
}

export interface Skipped {
    suite: string;
    reason: string;
    /**
     * The run that already proved it.
     */
    evidence?: string;
}

export interface Span {
    start: Time;
    end: Time;
    activity: Activity;
}

export interface Suite {
    name: string;
    kind: SuiteKind;
    /**
     * Why it runs.
     */
    reason: string;
    command: Command;
    /**
     * Names its command and environment.
     */
    fingerprint: string;
    /**
     * What the gate records for `reuse` if it passes.
     */
    proof: string | null;
    /**
     * The set-ups that it needs.
     */
    setups: string[];
    /**
     * Globs, relative to the command's folder.
     */
    reports: string[];
    emptyExitCode: number | null;
    advisory: boolean;
    /**
     * How many units are planned, and how many the suite has.
     */
    units: number;
    allUnits: number;
    /**
     * The share of its time that rests on measurements.
     */
    measured: number;
    /**
     * Where its estimates came from, in words.
     */
    origin: string;
    /**
     * The share that a cautious estimate adds.
     */
    margin: number;
    /**
     * Days since it was last measured, where that is known.
     */
    age: number | null;
}

export interface Summing {
    passed: boolean;
    interrupted: boolean;
    /**
     * A sentence for each suite that failed.
     */
    failures: string[];
    warnings: string[];
    /**
     * How it went, without the moment's name: `passed 3 suites in 42s`.
     */
    headline: string;
}

export interface TeachingRun {
    id: number;
    passed: boolean;
}

export interface Terminal {
    colour: boolean;
    /**
     * In columns.
     */
    width: number;
}

export interface Timeline {
    /**
     * By runner, then in the plan's order.
     */
    bars: Bar[];
    /**
     * The names that spans of work refer to.
     */
    series: string[];
    target: Time | null;
}

export interface Verdict {
    passed: boolean;
    /**
     * Why it did not pass, the first cause first.
     */
    failures: string[];
    /**
     * What failed in advisory suites.
     */
    advisories: string[];
    /**
     * One for each plan job that the gate needs.
     */
    plans: PlanVerdict[];
}

export interface WatchMove {
    /**
     * How long until the next reading. Without it, the watch is over.
     */
    pause: Time | undefined;
    /**
     * The job that failed, if the run is to be cancelled.
     */
    cause: Cause | undefined;
    message: string;
}

export interface WatchSettings {
    /**
     * Names of jobs to watch besides the plan's rows, in which `*` stands for anything.
     */
    jobs?: string[];
    interval?: string | undefined;
    /**
     * The runner that the watcher is on.
     */
    runner?: string;
}

export interface WorkOutline {
    plan: string;
    job: string;
    setups: number;
    groups: number;
    receiptExpected: boolean;
    /**
     * How the name of the receipt's artifact starts.
     */
    artifact: string;
}

export type Activity = "wait" | "setup" | { work: number };

export type Arch = "x64" | "arm64";

export type ArchRequirement = "x64" | "arm64" | "any";

export type Association = "OWNER" | "MEMBER" | "COLLABORATOR" | "CONTRIBUTOR" | "FIRST_TIME_CONTRIBUTOR" | "FIRST_TIMER" | "MANNEQUIN" | "NONE";

export type Ecosystem = "npm" | "pnpm" | "cargo";

export type ErrorKind = "input" | "no-plan" | "internal";

export type Objective = "cheapest" | "fastest";

export type Os = "linux" | "windows" | "macos";

export type OsRequirement = "linux" | "windows" | "macos" | "any";

export type Shape = "main" | "pull-request";

export type Shell = "bash" | "sh" | "pwsh" | "powershell" | "cmd";

export type SuiteKind = "check" | "files" | "list";


/**
 * A result both as data and for people.
 */
export class Account {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    page(): Page;
    toJSON(): any;
}

/**
 * One moment's suites on this machine.
 */
export class Check {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The name of the merge gate's status.
     */
    context(): string;
    /**
     * For the journal. `selected` has the selection that a workflow would have made.
     */
    estimateHosted(selected: Planner, inputs: Inputs): void;
    /**
     * What to append to the journal. A run that was interrupted or thrown away neither passed nor failed.
     */
    journalLine(day: Day, passed: boolean | null | undefined, seconds: number, queued: number): string;
    /**
     * Takes over the planner's selection. The planner's `searches` are then those that `plan` needs answered.
     */
    constructor(planner: Planner, request: CheckRequest);
    objectionToPoster(reply: string): string | undefined;
    /**
     * How the tree differs from the pull request's head, and the remedy. Empty if it does not.
     */
    objection(commit: string, tree: Tree, pull: Pull): string[];
    plan(inputs: Inputs, keep_going: boolean): CheckRun;
    remarks(): string[];
    /**
     * Throws if the merge gate's status would vouch for a suite that cannot run here.
     */
    requireFullProof(): void;
    whyEmpty(): string | undefined;
}

/**
 * Times are seconds since the run began.
 */
export class CheckRun {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    endSetup(now: number): void;
    end(group: number, blocks: boolean): void;
    /**
     * What `Work` takes. There is none if no suite has a unit to run.
     */
    job(): string | undefined;
    progress(now: number): string;
    searches(group: number): Sweep[];
    /**
     * The groups to start now.
     */
    start(now: number): Uint32Array;
}

export class Evidence {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    addProofs(url: string, text: string): void;
    addStatuses(url: string, pages: string[]): void;
    /**
     * Those worth reading: each one's id and its run's.
     */
    artifacts(reply: string): [number, number][];
    /**
     * The commits that may carry that status.
     */
    gatedHeads(reply: string): string[];
    /**
     * The commit's address, if it has this tree.
     */
    sameTree(reply: string): string | undefined;
    /**
     * The run's address, if its word counts.
     */
    trustedRun(reply: string): string | undefined;
    /**
     * The name of the artifacts that hold proofs for this tree.
     */
    readonly artifact: string;
    /**
     * The commit whose pull requests to list, if the merge gate's status counts.
     */
    readonly gatedCommit: string | undefined;
}

/**
 * What a config will cost, beside what its base costs.
 */
export class Forecast {
    free(): void;
    [Symbol.dispose](): void;
    constructor(request: ForecastRequest);
    page(): Page;
    /**
     * What `ci-planner forecast --json` prints.
     */
    toJSON(): Estimate;
    readonly mayIncrease: boolean;
}

export class Frontier {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    page(): Page;
    /**
     * What `ci-planner frontier --json` prints.
     */
    toJSON(): Curves;
}

export class Gate {
    free(): void;
    [Symbol.dispose](): void;
    expectsReceipts(): boolean;
    judge(receipts: Source[], cancellation?: string | null): Judgement;
    /**
     * `needs` is the workflow's `toJSON(needs)`.
     */
    constructor(needs: string, may_skip: string[]);
    /**
     * The name and the text of the artifact to leave for later runs. Empty if there is none to leave.
     */
    proof(judgement: Judgement, context: Context): string[];
    /**
     * Of the run's artifacts, oldest first, the places of the receipts to fetch.
     */
    wanted(names: string[]): Uint32Array;
}

export class Judgement {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    page(): Page;
    verdict(): Verdict;
}

/**
 * A timing store to add runs to. Throws if the text, which may be blank, is no store.
 */
export class Ledger {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `paths` are those under the recording's `roots`, each ending in NUL. `root` is the repository's path.
     */
    addFiles(recording: Recording, paths: string, root: string, today: Day): void;
    /**
     * The receipts of one workflow run. `complete` says that every planned job passed.
     */
    addReceipts(sources: Source[], complete: boolean): void;
    close(): Update;
    /**
     * With a `config`, receipts count only for its suites and set-ups.
     */
    constructor(store: Source, config?: Source | null, min_change?: string | null);
}

/**
 * A config's rules for merging.
 */
export class MergeRules {
    free(): void;
    [Symbol.dispose](): void;
    namesAccounts(): boolean;
    constructor(config: Source);
    /**
     * Why the pull request may not be merged, if so. `statuses` are the pages for its head.
     */
    refusal(pull: Pull, statuses: string[], own_account: string): string | undefined;
}

/**
 * A report for people.
 */
export class Page {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * A fragment of HTML, with all names escaped.
     */
    html(): string;
    markdown(): string;
    /**
     * By default without colour, 100 columns wide.
     */
    terminal(terminal?: Terminal | null): string;
}

/**
 * A verified plan.
 */
export class Planned {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What to upload before asking for the `outputs`. A plan without jobs has nothing.
     */
    artifact(): PlanArtifact | undefined;
    /**
     * Why the unit, job or suite of this name is where it is. Without a name: the critical path, what binds the plan and
     * what relaxing it would gain, which takes several more searches.
     */
    explain(name?: string | null): Page;
    /**
     * The work of the job with this id, as a self-contained `matrix.job`.
     */
    job(id: string): string;
    /**
     * The outputs where there is no artifact service, or where it gave this `refusal`. The plan then says so.
     */
    outputsWithoutArtifacts(run_id: string, refusal?: string | null): StepOutputs;
    /**
     * The plan step's outputs, once the artifact with this text is uploaded.
     */
    outputs(run_id: string, artifact: string): StepOutputs;
    /**
     * `width` is the timeline's, in columns.
     */
    summary(width?: number | null): Page;
    /**
     * The timeline, as a standalone SVG file.
     */
    svg(): string;
    timeline(): Timeline;
    /**
     * The plan as data: what `ci-planner plan --json` prints.
     */
    toJSON(): Plan;
    /**
     * The plan's warnings, a sentence or two each.
     */
    warnings(): string[];
}

/**
 * Plans one run: `select` by what changed, answer the `searches`, then `plan`. Only the last step is needed.
 */
export class Planner {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What the event says to compare this run with.
     */
    comparison(): Comparison;
    /**
     * The same, even where the plan has no use for a diff.
     */
    eventComparison(): Comparison;
    /**
     * Notes the tree, for the gate's proof, and gives a record to fill if this run may reuse anything.
     */
    evidence(tree: CleanTree): Evidence | undefined;
    /**
     * The paths whose absence `select` wants to know of.
     */
    foldersNamed(): string[];
    /**
     * Cost against wall time, over a range of targets and for each profile asked for.
     */
    frontier(inputs: Inputs, range: Range): Frontier;
    /**
     * The names of the files, in any folder, that `select` needs as manifests.
     */
    manifestNames(): string[];
    /**
     * Those of the paths, relative to the suite's folder, that its `files` match. Each path ends in a NUL character,
     * as from `git ls-files -z`.
     */
    matchFiles(suite: string, paths: string): string[];
    constructor(request: Request);
    /**
     * `now` is in milliseconds since 1970. `trouble` says what kept some replies from coming.
     */
    observeWaits(jobs: string[], now: number, trouble?: string | null): void;
    plan(inputs: Inputs): Planned;
    reuse(evidence: Evidence): void;
    /**
     * From a page of that workflow's runs, the ids of those whose jobs to fetch.
     */
    runsToSample(runs: string): string[];
    /**
     * How to find the units and timing files of the selected suites.
     */
    searches(): Search[];
    select(changes: Changes): void;
    /**
     * The workflow whose recent runs the planner wants to see, for their queue waits.
     */
    workflowToSample(): string | undefined;
    /**
     * Whether `evidence` has a use for the checkout's tree.
     */
    readonly leavesProof: boolean;
}

/**
 * One run of one suite on one runner, as reports or timing files.
 */
export class Recording {
    free(): void;
    [Symbol.dispose](): void;
    add(file: Source): void;
    /**
     * The suite's folder.
     */
    directory(): string;
    /**
     * The suite and the runner may be left out where the config has only one.
     */
    constructor(config: Source, suite?: string | null, runner?: string | null);
    /**
     * The folders in it to search for the suite's `files`.
     */
    roots(): string[];
}

/**
 * What workflow runs really took and cost.
 */
export class RunReport {
    free(): void;
    [Symbol.dispose](): void;
    constructor(request: ReportRequest);
    /**
     * `width` is the timelines', in columns.
     */
    page(width: number): Page;
    /**
     * The verdict, if a qualification was asked for and failed.
     */
    refusal(): string | undefined;
    /**
     * What `ci-planner report --json` prints.
     */
    toJSON(): any;
}

/**
 * Plans without a repository, for the playground. A *sheet* is a timing file whose `path` is a suite's name.
 */
export class Sandbox {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What each target costs, for the plan and for the fewest fixed shards that meet it.
     */
    curve(runner?: string | null): Stop[];
    /**
     * Seeded times that add up to `seconds`. A `tail` of 0 makes them equal, and 8 is usual for test files.
     */
    static generate(suite: string, units: string[], seconds: number, tail: number, seed: number): Sheet;
    constructor(planner: Planner, sheets: Source[]);
    plan(): Planned;
    profiles(): string[];
    /**
     * Sheets from reports and timing files, with names other than those `taken`.
     */
    static read(files: Source[], taken: string[]): Sheet[];
    /**
     * A first config for the sheets.
     */
    static starter(sheets: Source[]): string;
    /**
     * The plan beside fixed shards, with timelines `width` pixels wide.
     */
    versus(planned: Planned, width: number, shards?: number | null, runner?: string | null, runs_a_day?: number | null): Versus;
}

/**
 * The config and the workflow that a repository lacks.
 */
export class Starter {
    free(): void;
    [Symbol.dispose](): void;
    constructor(survey: Survey);
    page(): Page;
    /**
     * What to write at this path, if anything.
     */
    text(path: string): string | undefined;
}

export class Update {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    page(): Page;
    /**
     * The store's new text. There is none if it is to be left alone.
     */
    text(): string | undefined;
}

export class Watch {
    free(): void;
    [Symbol.dispose](): void;
    constructor(settings: WatchSettings);
    next(sighting: Sighting): WatchMove;
}

/**
 * A row's work, from its set-ups to its receipt.
 */
export class Work {
    free(): void;
    [Symbol.dispose](): void;
    addReport(group: number, path: string, text: string): void;
    addUnreadableReport(group: number, why: string): void;
    /**
     * `at` is in seconds since 1970.
     */
    endGroup(group: number, files: Source[], at: number): void;
    endSetup(setup: number, ending: Ending): void;
    endStart(group: number, start: number, ending: Ending): void;
    /**
     * Nothing for a group that cannot start.
     */
    group(group: number): GroupStep | undefined;
    isReport(group: number, path: string): boolean;
    /**
     * Nothing for a file that is neither a report nor coverage. `start` is its first few hundred bytes.
     */
    keeping(group: number, path: string, start: string, part: string): Keeping | undefined;
    mayBeProduct(group: number, path: string): boolean;
    /**
     * `artifact` is the text of the artifact that `artifactForJob` names, or empty.
     */
    constructor(job: string, artifact: string, machine: Machine);
    noteChangedFiles(group: number, paths: string[], set_aside: boolean): void;
    outline(): WorkOutline;
    page(): Page;
    /**
     * As JSON.
     */
    receipt(): string;
    /**
     * What there is to say about a group. It fails the job if there are failures.
     */
    remarks(group: number): Remarks;
    /**
     * Nothing for a set-up that no group can use any more.
     */
    setup(setup: number): SetupStep | undefined;
    /**
     * Units that the reports leave out. `endGroup` wants the text of those that are files.
     */
    silentUnits(group: number): string[];
}

/**
 * From the pages of a pull request's reviews, the people who approve the head that this run is for.
 */
export function approvers(context: Context, pages: string[]): string[];

/**
 * How the name of the artifact that holds a row's work starts. A self-contained row needs none.
 */
export function artifactForJob(job: string): string | undefined;

export function cancellationArtifact(attempt: number): string;

/**
 * Throws a `PlannerError` with every mistake in the config.
 */
export function checkConfig(config: Source): void;

/**
 * Of a repository's paths, each ending in NUL, those whose text a `Starter` needs.
 */
export function filesToRead(paths: string): string[];

export function hookManagersPage(setting: HookSetting): Page;

export function hooksFor(setting: HookSetting): Hook[];

export function isOurHook(text: string): boolean;

export function journalStats(journals: Source[], today: Day, days: number): Account;

/**
 * From a reply that lists a workflow's runs, the newest commit of the branch for which it succeeded.
 */
export function lastGreenCommit(runs: string, branch: string): string | undefined;

/**
 * Of a run's artifacts, oldest first, the places of the receipts of each job's latest attempt.
 */
export function latestReceipts(names: string[]): Uint32Array;

export function listMoments(planner: Planner, here: Here): Account;

export function locateSite(clues: SiteClues): Site | undefined;

export function mayApprove(permission: string): boolean;

/**
 * Whether this run's gate may update the cached timings: only on the default branch, and never from a fork.
 */
export function mayTeach(context: Context): boolean;

export function plannedMoment(planner: Planner): Moment;

/**
 * The text on one line, with nothing in it that a terminal would act on.
 */
export function printable(text: string): string;

/**
 * The number of the pull request that a run is for.
 */
export function pullRequestOf(context: Context): number | undefined;

export function readPulls(reply: string): Pull[];

/**
 * Of the pages of a run's artifacts, the receipts that count.
 */
export function receiptArtifacts(pages: string[]): ReceiptArtifact[];

export function releaseCandidates(pages: string[], commit: string, workflow: string): ReleaseRun[];

export function releaseVerdict(runs: ReleaseRun[], commit: string, gate: string): ReleaseVerdict;

export function scriptFor(command: Command, units: string[]): Script;

/**
 * `42s`, `9m 31s`.
 */
export function spokenTime(seconds: number): string;

export function statusDescription(sentence: string): string;

export function sumUp(receipt: string, seconds: number, interrupted: boolean): Summing;

/**
 * Of a page of workflow runs, those that may be learned from.
 */
export function teachingRuns(page: string): TeachingRun[];

export function timingsCachePrefix(config_path: string): string;

/**
 * Why this run is never cancelled early, if it is not.
 */
export function watchExemption(context: Context): string | undefined;

/**
 * The text of a workflow that runs this config.
 */
export function workflowFor(config: Source): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_account_free: (a: number, b: number) => void;
    readonly __wbg_check_free: (a: number, b: number) => void;
    readonly __wbg_checkrun_free: (a: number, b: number) => void;
    readonly __wbg_evidence_free: (a: number, b: number) => void;
    readonly __wbg_forecast_free: (a: number, b: number) => void;
    readonly __wbg_frontier_free: (a: number, b: number) => void;
    readonly __wbg_gate_free: (a: number, b: number) => void;
    readonly __wbg_judgement_free: (a: number, b: number) => void;
    readonly __wbg_ledger_free: (a: number, b: number) => void;
    readonly __wbg_mergerules_free: (a: number, b: number) => void;
    readonly __wbg_page_free: (a: number, b: number) => void;
    readonly __wbg_planned_free: (a: number, b: number) => void;
    readonly __wbg_planner_free: (a: number, b: number) => void;
    readonly __wbg_recording_free: (a: number, b: number) => void;
    readonly __wbg_runreport_free: (a: number, b: number) => void;
    readonly __wbg_sandbox_free: (a: number, b: number) => void;
    readonly __wbg_starter_free: (a: number, b: number) => void;
    readonly __wbg_update_free: (a: number, b: number) => void;
    readonly __wbg_watch_free: (a: number, b: number) => void;
    readonly __wbg_work_free: (a: number, b: number) => void;
    readonly account_page: (a: number) => number;
    readonly account_toJSON: (a: number) => any;
    readonly approvers: (a: any, b: number, c: number) => [number, number, number, number];
    readonly artifactForJob: (a: number, b: number) => [number, number, number, number];
    readonly cancellationArtifact: (a: number) => [number, number];
    readonly checkConfig: (a: any) => [number, number];
    readonly check_context: (a: number) => [number, number];
    readonly check_estimateHosted: (a: number, b: number, c: any) => [number, number];
    readonly check_journalLine: (a: number, b: any, c: number, d: number, e: number) => [number, number, number, number];
    readonly check_new: (a: number, b: any) => [number, number, number];
    readonly check_objection: (a: number, b: number, c: number, d: any, e: any) => [number, number, number, number];
    readonly check_objectionToPoster: (a: number, b: number, c: number) => [number, number];
    readonly check_plan: (a: number, b: any, c: number) => [number, number, number];
    readonly check_remarks: (a: number) => [number, number];
    readonly check_requireFullProof: (a: number) => [number, number];
    readonly check_whyEmpty: (a: number) => [number, number];
    readonly checkrun_end: (a: number, b: number, c: number) => void;
    readonly checkrun_endSetup: (a: number, b: number) => void;
    readonly checkrun_job: (a: number) => [number, number, number, number];
    readonly checkrun_progress: (a: number, b: number) => [number, number];
    readonly checkrun_searches: (a: number, b: number) => [number, number, number, number];
    readonly checkrun_start: (a: number, b: number) => [number, number];
    readonly evidence_addProofs: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly evidence_addStatuses: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly evidence_artifact: (a: number) => [number, number];
    readonly evidence_artifacts: (a: number, b: number, c: number) => [number, number, number];
    readonly evidence_gatedCommit: (a: number) => [number, number];
    readonly evidence_gatedHeads: (a: number, b: number, c: number) => [number, number];
    readonly evidence_sameTree: (a: number, b: number, c: number) => [number, number];
    readonly evidence_trustedRun: (a: number, b: number, c: number) => [number, number];
    readonly filesToRead: (a: number, b: number) => [number, number];
    readonly forecast_mayIncrease: (a: number) => number;
    readonly forecast_new: (a: any) => [number, number, number];
    readonly forecast_page: (a: number) => number;
    readonly forecast_toJSON: (a: number) => [number, number, number];
    readonly frontier_page: (a: number) => number;
    readonly frontier_toJSON: (a: number) => [number, number, number];
    readonly gate_expectsReceipts: (a: number) => number;
    readonly gate_judge: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly gate_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly gate_proof: (a: number, b: number, c: any) => [number, number, number, number];
    readonly gate_wanted: (a: number, b: number, c: number) => [number, number];
    readonly hookManagersPage: (a: any) => [number, number, number];
    readonly hooksFor: (a: any) => [number, number, number, number];
    readonly isOurHook: (a: number, b: number) => number;
    readonly journalStats: (a: number, b: number, c: any, d: number) => [number, number, number];
    readonly judgement_page: (a: number) => number;
    readonly judgement_verdict: (a: number) => [number, number, number];
    readonly lastGreenCommit: (a: number, b: number, c: number, d: number) => [number, number];
    readonly latestReceipts: (a: number, b: number) => [number, number];
    readonly ledger_addFiles: (a: number, b: number, c: number, d: number, e: number, f: number, g: any) => [number, number];
    readonly ledger_addReceipts: (a: number, b: number, c: number, d: number) => [number, number];
    readonly ledger_close: (a: number) => number;
    readonly ledger_new: (a: any, b: number, c: number, d: number) => [number, number, number];
    readonly listMoments: (a: number, b: any) => [number, number, number];
    readonly locateSite: (a: any) => [number, number, number];
    readonly mayApprove: (a: number, b: number) => number;
    readonly mayTeach: (a: any) => [number, number, number];
    readonly mergerules_namesAccounts: (a: number) => number;
    readonly mergerules_new: (a: any) => [number, number, number];
    readonly mergerules_refusal: (a: number, b: any, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly page_html: (a: number) => [number, number];
    readonly page_markdown: (a: number) => [number, number];
    readonly page_terminal: (a: number, b: number) => [number, number, number, number];
    readonly plannedMoment: (a: number) => [number, number, number];
    readonly planned_artifact: (a: number) => [number, number, number];
    readonly planned_explain: (a: number, b: number, c: number) => [number, number, number];
    readonly planned_job: (a: number, b: number, c: number) => [number, number, number, number];
    readonly planned_outputs: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly planned_outputsWithoutArtifacts: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly planned_summary: (a: number, b: number) => number;
    readonly planned_svg: (a: number) => [number, number];
    readonly planned_timeline: (a: number) => [number, number, number];
    readonly planned_toJSON: (a: number) => [number, number, number];
    readonly planned_warnings: (a: number) => [number, number];
    readonly planner_comparison: (a: number) => [number, number, number];
    readonly planner_eventComparison: (a: number) => [number, number, number];
    readonly planner_evidence: (a: number, b: any) => [number, number, number];
    readonly planner_foldersNamed: (a: number) => [number, number];
    readonly planner_frontier: (a: number, b: any, c: any) => [number, number, number];
    readonly planner_leavesProof: (a: number) => number;
    readonly planner_manifestNames: (a: number) => [number, number];
    readonly planner_matchFiles: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly planner_new: (a: any) => [number, number, number];
    readonly planner_observeWaits: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly planner_plan: (a: number, b: any) => [number, number, number];
    readonly planner_reuse: (a: number, b: number) => void;
    readonly planner_runsToSample: (a: number, b: number, c: number) => [number, number];
    readonly planner_searches: (a: number) => [number, number, number, number];
    readonly planner_select: (a: number, b: any) => [number, number];
    readonly planner_workflowToSample: (a: number) => [number, number];
    readonly printable: (a: number, b: number) => [number, number];
    readonly pullRequestOf: (a: any) => [number, number, number, number];
    readonly readPulls: (a: number, b: number) => [number, number, number, number];
    readonly receiptArtifacts: (a: number, b: number) => [number, number, number, number];
    readonly recording_add: (a: number, b: any) => [number, number];
    readonly recording_directory: (a: number) => [number, number];
    readonly recording_new: (a: any, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly recording_roots: (a: number) => [number, number];
    readonly releaseCandidates: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly releaseVerdict: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly runreport_new: (a: any) => [number, number, number];
    readonly runreport_page: (a: number, b: number) => number;
    readonly runreport_refusal: (a: number) => [number, number];
    readonly runreport_toJSON: (a: number) => [number, number, number];
    readonly sandbox_curve: (a: number, b: number, c: number) => [number, number, number, number];
    readonly sandbox_generate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly sandbox_new: (a: number, b: number, c: number) => [number, number, number];
    readonly sandbox_plan: (a: number) => [number, number, number];
    readonly sandbox_profiles: (a: number) => [number, number];
    readonly sandbox_read: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly sandbox_starter: (a: number, b: number) => [number, number, number, number];
    readonly sandbox_versus: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly scriptFor: (a: any, b: number, c: number) => [number, number, number];
    readonly spokenTime: (a: number) => [number, number];
    readonly starter_new: (a: any) => [number, number, number];
    readonly starter_page: (a: number) => number;
    readonly starter_text: (a: number, b: number, c: number) => [number, number];
    readonly statusDescription: (a: number, b: number) => [number, number];
    readonly sumUp: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly teachingRuns: (a: number, b: number) => [number, number, number, number];
    readonly timingsCachePrefix: (a: number, b: number) => [number, number];
    readonly update_page: (a: number) => number;
    readonly update_text: (a: number) => [number, number];
    readonly watchExemption: (a: any) => [number, number, number, number];
    readonly watch_new: (a: any) => [number, number, number];
    readonly watch_next: (a: number, b: any) => [number, number, number];
    readonly work_addReport: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly work_addUnreadableReport: (a: number, b: number, c: number, d: number) => void;
    readonly work_endGroup: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly work_endSetup: (a: number, b: number, c: any) => [number, number];
    readonly work_endStart: (a: number, b: number, c: number, d: any) => [number, number];
    readonly work_group: (a: number, b: number) => [number, number, number];
    readonly work_isReport: (a: number, b: number, c: number, d: number) => number;
    readonly work_keeping: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly work_mayBeProduct: (a: number, b: number, c: number, d: number) => number;
    readonly work_new: (a: number, b: number, c: number, d: number, e: any) => [number, number, number];
    readonly work_noteChangedFiles: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly work_outline: (a: number) => [number, number, number];
    readonly work_page: (a: number) => number;
    readonly work_receipt: (a: number) => [number, number, number, number];
    readonly work_remarks: (a: number, b: number) => [number, number, number];
    readonly work_setup: (a: number, b: number) => [number, number, number];
    readonly work_silentUnits: (a: number, b: number) => [number, number];
    readonly workflowFor: (a: any) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
