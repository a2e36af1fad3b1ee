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
    timeout: Time | null;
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
 * All that the flags, the help, `action.yml` and the reference are made from.
 */
export interface Interface {
    groups: [string, CommandSpec[]][];
    exitCodes: ExitCode[];
}

/**
 * An amount of money. It counts billionths of a dollar, and is written out as dollars.
 */
export type Money = number;

/**
 * Every figure is a forecast.
 */
export interface Savings {
    saves: boolean;
    headline: string;
    detail: string;
    ours: PricedRun;
    theirs: PricedRun;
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
 * Lines and columns count from 1, and columns count characters. The end is exclusive.
 */
export interface Place {
    line: number;
    column: number;
    endLine: number;
    endColumn: number;
}

/**
 * Names another run, and a token that may read it.
 */
export interface OtherRun {
    token: string;
    workflowRunId: number;
    repositoryOwner: string;
    repositoryName: string;
}

/**
 * Paths are relative to the current folder. Whatever makes a file also makes the folders above it.
 */
export type Need = { kind: "read"; paths: string[]; part: [number, number] | null } | { kind: "readInput" } | { kind: "digest"; paths: string[]; bytes: number | null } | { kind: "stat"; paths: string[]; followLinks: boolean; stamps: boolean } | { kind: "walk"; folder: string; depth: number; passedOver: string[] } | { kind: "write"; path: string; text: string; mode: WriteMode } | { kind: "copy"; from: string; to: string; mode: number | null } | { kind: "duplicate"; from: string; to: string; shared: string[] } | { kind: "link"; target: string; path: string } | { kind: "touch"; paths: string[] } | { kind: "remove"; path: string } | { kind: "enter"; folder: string } | { kind: "newFolder"; prefix: string; passing: boolean } | ({ kind: "spawn" } & Process) | ({ kind: "http" } & HttpRequest) | { kind: "sleep"; seconds: Time } | { kind: "lock"; folder: string; about: string };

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
 * What a workflow's `runs-on` takes.
 */
export type RunsOn = string | string[] | { group: string; labels?: string[] };

/**
 * What one target costs, each way.
 */
export interface TargetCosts {
    target: string;
    /**
     * Dollars, and the same in words. Absent where the target is missed.
     */
    ours: [Money, string] | undefined;
    theirs: [Money, string] | undefined;
}

/**
 * What the core has for the host after an answer.
 */
export interface Progress {
    says: Say[];
    /**
     * New ones, each with the number to answer it by. They may be served side by side.
     */
    needs: [number, Need][];
    /**
     * The command is over, and whatever is still being served may be dropped.
     */
    exitCode: number | null;
}

/**
 * What the host does at once, in order, and does not answer.
 */
export type Say = { kind: "stdout"; text: string } | { kind: "stderr"; text: string } | { kind: "holdSignals"; held: boolean } | { kind: "warning"; message: string } | { kind: "error"; message: string; file: string | null; line: number | null; column: number | null } | { kind: "fold"; title: string | null } | { kind: "summary"; markdown: string } | { kind: "output"; name: string; value: string } | { kind: "state"; name: string; value: string };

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
}

/**
 * What the host knows before anything is asked.
 */
export interface Machine {
    entry: EntryPoint;
    env: [string, string][];
    os: Os;
    arch: Arch;
    cpus: number;
    home: string;
    temp: string;
    pid: number;
    /**
     * Hours and minutes on the user's own clock.
     */
    localTime: string;
    /**
     * The paths of Node, of the script that it runs, and of the script that calls the Actions toolkit.
     */
    node: string;
    script: string;
    toolkit: string;
    stdout: Terminal;
    /**
     * There is none unless standard error is a terminal.
     */
    stderr?: Terminal;
}

/**
 * What the host sees each time that it answers.
 */
export interface Clock {
    /**
     * By a clock that never goes back.
     */
    elapsed: Time;
    /**
     * Since 1970.
     */
    now: Time;
    /**
     * Whether a signal has asked the process to stop while signals were held.
     */
    stopped: boolean;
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
     * Globs from `directory`. Each matching file is a unit, or for Go and Cargo lies in one.
     */
    files: string[];
    /**
     * The folders under `directory` in which those files can be.
     */
    roots: string[];
    list: Command | null;
    /**
     * The folder of each package of the workspace that has this script is a unit.
     */
    script: string | null;
    /**
     * A command, and for each start of it the paths to give it as units.
     */
    related: [Command, string[][]] | null;
    /**
     * For each timing file, the paths to try in turn.
     */
    timings: string[][];
}

/**
 * When work runs.
 */
export type Moment = "commit" | "push" | "merge" | "main" | "release";

export interface Bar {
    label: string;
    runner: string;
    spans: Span[];
}

export interface CommandSpec {
    name: string;
    about: string;
    only: EntryPoint | null;
    flags: Flag[];
    /**
     * The arguments of the command line, such as `<file...>` or `[name]`, and what they are.
     */
    operands: [string, string] | null;
    /**
     * The Action's outputs, each with its meaning.
     */
    outputs: [string, string][];
    /**
     * Arguments after the command's name, each with what they do.
     */
    examples: [string, string][];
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

export interface Exit {
    /**
     * As a shell gives it: 128 and its number for a signal.
     */
    code: number;
    stdout: string;
    stderr: string;
    timedOut: boolean;
}

export interface ExitCode {
    kind: ErrorKind;
    code: number;
    meaning: string;
}

export interface Fault {
    /**
     * The system's name for it, such as `ENOENT`, or `TimeoutError`.
     */
    code: string;
    message: string;
}

export interface Flag {
    name: string;
    about: string;
    /**
     * Names the value in help. A flag without one is a switch.
     */
    value: string | null;
    /**
     * May be given several times; in the Action, one value a line.
     */
    repeats: boolean;
    default: string | null;
    only: EntryPoint | null;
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
    /**
     * For a `script`, the workspace's package manager. Default: npm.
     */
    manager?: string | undefined;
    /**
     * For a suite with `use`, the text of any settings of coverage.py in its folder.
     */
    coverageSettings?: string;
    /**
     * How each start of the `related` command ended, in order.
     */
    relatedAnswers?: Printed[];
    /**
     * The timing files that exist.
     */
    timings?: Source[];
    /**
     * Why the search could not be answered. That leaves an advisory suite out, and refuses any other.
     */
    failure?: string | undefined;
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
    /**
     * The places in `units` at which the command starts afresh, so that each start fits the suite's `timeout`.
     */
    breaks?: number[];
    seconds: Time;
    workers: number;
    retryWorkers: number;
    /**
     * With `use` or `script`, this group also runs any unit that the plan did not foresee.
     */
    rest?: boolean;
    /**
     * A calibration sample: its units also run elsewhere in the plan.
     */
    sample?: boolean;
}

export interface HttpReply {
    status: number;
    /**
     * With names in lower case.
     */
    headers: [string, string][];
    text: string;
}

export interface HttpRequest {
    method: string;
    url: string;
    headers: [string, string][];
    body: string | null;
    timeout: Time;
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
     * The share of the suites' and set-ups' time that rests on measurements.
     */
    measured: number;
}

export interface PricedRun {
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

export interface Process {
    program: string;
    arguments: string[];
    folder: string | null;
    /**
     * The whole environment.
     */
    env: [string, string][];
    input: string | null;
    stdout: Sink;
    stderr: Sink;
    /**
     * It is ended after this long.
     */
    timeout: Time | null;
    /**
     * It is ended once it has printed this, since it may never end by itself.
     */
    lastWord: string | null;
    /**
     * A user's command. It leads a process group, which gets the signals that are held, and it never starts after one.
     */
    leadsGroup: boolean;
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

export interface Stat {
    kind: FileKind;
    size: number;
    mode: number;
    /**
     * The same for all the files of one file system.
     */
    device: number;
    /**
     * Where a link that was not followed leads, as it is written.
     */
    link?: string;
    /**
     * If asked for: text that any write to the file changes.
     */
    written?: string;
    /**
     * If asked for: text that a change of its mode or name changes too.
     */
    touched?: string;
}

export interface Suite {
    name: string;
    kind: SuiteKind;
    /**
     * The built-in test runner, if it has one.
     */
    use: string | null;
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

export interface SuiteTimings {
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

export type Activity = "wait" | "setup" | { work: number };

export type Answer = "done" | { text: string } | { texts: FileText[] } | { stats: (Stat | null)[] } | { exit: Exit } | { http: HttpReply } | { turn: Turn } | { fault: Fault };

export type Arch = "x64" | "arm64";

export type EntryPoint = "action" | "cli";

export type ErrorKind = "failed" | "input" | "no-plan" | "environment" | "internal";

export type FileKind = "file" | "folder" | "other";

export type FileText = { text: string } | { fault: Fault };

export type Invocation = { typed: { command: string; folder?: string; flags: [string, string[]][]; operands: string[] } } | "step" | "jobFailed";

export type Objective = "cheapest" | "fastest";

export type Os = "linux" | "windows" | "macos";

export type Shell = "bash" | "sh" | "pwsh" | "powershell" | "cmd";

export type Sink = "capture" | "stdout" | "stderr" | { file: string };

export type SuiteKind = "check" | "files" | "list" | "script" | "use";

export type ToolkitCall = { kind: "upload"; name: string; folder: string; files: string[]; retentionDays: number } | { kind: "list" } | { kind: "download"; ids: number[]; folder: string; atOnce: number; run: OtherRun | null } | { kind: "restore"; file: string; prefixes: string[] } | { kind: "save"; file: string; key: string };

export type Turn = { waiting: { holder: string; others: number } } | { over: { ticket: string } };

export type WriteMode = "create" | "append" | "replace" | "program";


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

/**
 * Text for people.
 */
export class Page {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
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
     * Why the unit, job or suite of this name is where it is. Without a name: the critical path, what binds the plan and
     * what relaxing it would gain, which takes several more searches.
     */
    explain(name?: string | null): Page;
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
}

/**
 * Plans one run: `select` by what changed, answer the `searches`, then `plan`. Only the last step is needed.
 */
export class Planner {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Cost against wall time, over a range of targets and for each profile asked for.
     */
    frontier(inputs: Inputs, range: Range): Frontier;
    constructor(request: Request);
    plan(inputs: Inputs): Planned;
    /**
     * How to find the units and timing files of the selected suites.
     */
    searches(): Search[];
    select(changes: Changes): void;
}

/**
 * Plans without a repository, for the playground. The `path` of each timing file is a suite's name.
 */
export class Playground {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What each target costs, for the plan and for the fewest fixed shards that meet it.
     */
    curve(runner?: string | null): TargetCosts[];
    /**
     * Seeded times that add up to `seconds`. A `tail` of 0 makes them equal, and 8 is usual for test files.
     */
    static generate(suite: string, units: string[], seconds: number, tail: number, seed: number): SuiteTimings;
    /**
     * A fragment of HTML, with all names escaped.
     */
    static html(page: Page): string;
    constructor(planner: Planner, suites: Source[]);
    /**
     * The plan step's outputs, by name.
     */
    static outputs(planned: Planned, run_id: string): [string, string][];
    plan(): Planned;
    /**
     * The text on one line, with nothing in it that would reorder or hide a part.
     */
    static printable(text: string): string;
    profiles(): string[];
    /**
     * Suites' timings from test reports and timing files, with names other than those `taken`.
     */
    static read(files: Source[], taken: string[]): SuiteTimings[];
    /**
     * A first config for these suites.
     */
    static starter(suites: Source[]): string;
    /**
     * The plan beside fixed shards, with timelines `width` pixels wide.
     */
    versus(planned: Planned, width: number, shards?: number | null, runner?: string | null, runs_a_day?: number | null): Savings;
    static warnings(planned: Planned): string[];
    /**
     * The text of a workflow that runs this config.
     */
    static workflow(config: Source): string;
}

/**
 * One command under way.
 */
export class Session {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Takes the answer to the need with this number, except at first, and gives what the command needs next.
     */
    advance(clock: Clock, id?: number | null, answer?: Answer | null): Progress;
    constructor(machine: Machine, invocation: Invocation);
}

/**
 * Throws a `PlannerError` with every mistake in the config.
 */
export function checkConfig(config: Source): void;

export function describeCommands(): Interface;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_frontier_free: (a: number, b: number) => void;
    readonly __wbg_page_free: (a: number, b: number) => void;
    readonly __wbg_planned_free: (a: number, b: number) => void;
    readonly __wbg_planner_free: (a: number, b: number) => void;
    readonly __wbg_playground_free: (a: number, b: number) => void;
    readonly __wbg_session_free: (a: number, b: number) => void;
    readonly checkConfig: (a: any) => [number, number];
    readonly describeCommands: () => [number, number, number];
    readonly frontier_page: (a: number) => number;
    readonly frontier_toJSON: (a: number) => [number, number, number];
    readonly page_markdown: (a: number) => [number, number];
    readonly page_terminal: (a: number, b: number) => [number, number, number, number];
    readonly planned_explain: (a: number, b: number, c: number) => [number, number, number];
    readonly planned_summary: (a: number, b: number) => number;
    readonly planned_svg: (a: number) => [number, number];
    readonly planned_timeline: (a: number) => [number, number, number];
    readonly planned_toJSON: (a: number) => [number, number, number];
    readonly planner_frontier: (a: number, b: any, c: any) => [number, number, number];
    readonly planner_new: (a: any) => [number, number, number];
    readonly planner_plan: (a: number, b: any) => [number, number, number];
    readonly planner_searches: (a: number) => [number, number, number, number];
    readonly planner_select: (a: number, b: any) => [number, number];
    readonly playground_curve: (a: number, b: number, c: number) => [number, number, number, number];
    readonly playground_generate: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly playground_html: (a: number) => [number, number];
    readonly playground_new: (a: number, b: number, c: number) => [number, number, number];
    readonly playground_outputs: (a: number, b: number, c: number) => [number, number, number];
    readonly playground_plan: (a: number) => [number, number, number];
    readonly playground_printable: (a: number, b: number) => [number, number];
    readonly playground_profiles: (a: number) => [number, number];
    readonly playground_read: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly playground_starter: (a: number, b: number) => [number, number, number, number];
    readonly playground_versus: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly playground_warnings: (a: number) => [number, number];
    readonly playground_workflow: (a: any) => [number, number, number, number];
    readonly session_advance: (a: number, b: any, c: number, d: number) => [number, number, number];
    readonly session_new: (a: any, b: any) => [number, number, number];
    readonly throw_panics: () => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
