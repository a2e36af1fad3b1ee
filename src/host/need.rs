//! The whole conversation between the core and its host.

use crate::base::measure::Time;
use crate::base::text::Terminal;
use crate::config::catalogue::{Arch, Os};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum EntryPoint {
    Action,
    Cli,
}

/// What the host knows before anything is asked.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Machine {
    pub entry: EntryPoint,
    pub env: Vec<(String, String)>,
    pub os: Os,
    pub arch: Arch,
    pub cpus: u32,
    pub home: String,
    pub temp: String,
    pub pid: u32,
    /// Hours and minutes on the user's own clock.
    pub local_time: String,
    /// The paths of Node, of the script that it runs, and of the script that calls the Actions toolkit.
    pub node: String,
    pub script: String,
    pub toolkit: String,
    pub stdout: Terminal,
    /// There is none unless standard error is a terminal.
    #[tsify(optional)]
    pub stderr: Option<Terminal>,
}

/// What the host sees each time that it answers.
#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
pub struct Clock {
    /// By a clock that never goes back.
    pub elapsed: Time,
    /// Since 1970.
    pub now: Time,
    /// Whether a signal has asked the process to stop while signals were held.
    pub stopped: bool,
}

/// Paths are relative to the current folder. Whatever makes a file also makes the folders above it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[tsify(missing_as_null)]
pub enum Need {
    /// Answered by `Texts`. A `part` is an offset, from the end if it is negative, and a length in bytes.
    Read {
        paths: Vec<String>,
        part: Option<(i32, u32)>,
    },
    /// All of standard input, as `Text`.
    ReadInput,
    /// Answered by `Texts`: a digest of each file, or of its first `bytes`.
    Digest {
        paths: Vec<String>,
        bytes: Option<f64>,
    },
    /// Answered by `Stats`.
    Stat {
        paths: Vec<String>,
        follow_links: bool,
        stamps: bool,
    },
    /// Answered by `Text`: all that is below, each path ending in NUL and a folder's in a slash before that.
    Walk {
        folder: String,
        depth: u32,
        passed_over: &'static [&'static str],
    },
    Write {
        path: String,
        text: String,
        mode: WriteMode,
    },
    /// The copy of a file keeps its times. With a `mode`, it gets that and the present time instead.
    Copy {
        from: String,
        to: String,
        mode: Option<u32>,
    },
    /// A file or folder with its times. At and below the `shared` paths, which start from it, files are hard links.
    /// Answered by `Text`: the path and the target of each symbolic link, each ending in NUL.
    Duplicate {
        from: String,
        to: String,
        shared: Vec<String>,
    },
    Link {
        target: String,
        path: String,
    },
    /// Gives each file the present time. One that cannot be given it is passed over.
    Touch {
        paths: Vec<String>,
    },
    Remove {
        path: String,
    },
    /// Makes it the current folder. Answered by its whole path, as `Text`.
    Enter {
        folder: String,
    },
    /// A new private folder whose path starts so, as `Text`. A `passing` one goes when the process ends.
    NewFolder {
        prefix: String,
        passing: bool,
    },
    /// Answered by `Exit`.
    Spawn(Process),
    /// Answered by `Http`.
    Http(HttpRequest),
    Sleep {
        seconds: Time,
    },
    /// Joins the queue for the machine's lock, the first time. Answered by `Turn` whenever there is news.
    Lock {
        folder: String,
        about: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WriteMode {
    /// Refused if the file exists.
    Create,
    Append,
    /// A reader sees the old content or the new, never a part.
    Replace,
    /// As `Replace`, and anyone may run it.
    Program,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Sink {
    /// Comes back in the `Exit`.
    #[default]
    Capture,
    Stdout,
    Stderr,
    /// Is appended to this file.
    File(String),
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Process {
    pub program: String,
    pub arguments: Vec<String>,
    pub folder: Option<String>,
    /// The whole environment.
    pub env: Vec<(String, String)>,
    pub input: Option<String>,
    pub stdout: Sink,
    pub stderr: Sink,
    /// It is ended after this long.
    pub timeout: Option<Time>,
    /// It is ended once it has printed this, since it may never end by itself.
    pub last_word: Option<&'static str>,
    /// A user's command. It leads a process group, which gets the signals that are held, and it never starts after one.
    pub leads_group: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct HttpRequest {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Option<String>,
    pub timeout: Time,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Done,
    Text(String),
    Texts(Vec<FileText>),
    Stats(#[tsify(type = "(Stat | null)[]")] Vec<Option<Stat>>),
    Exit(Exit),
    Http(HttpReply),
    Turn(Turn),
    Fault(Fault),
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FileText {
    Text(String),
    Fault(Fault),
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Fault {
    /// The system's name for it, such as `ENOENT`, or `TimeoutError`.
    pub code: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    File,
    Folder,
    Other,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Stat {
    pub kind: FileKind,
    pub size: f64,
    pub mode: u32,
    /// The same for all the files of one file system.
    pub device: f64,
    /// Where a link that was not followed leads, as it is written.
    #[tsify(optional)]
    pub link: Option<String>,
    /// If asked for: text that any write to the file changes.
    #[tsify(optional)]
    pub written: Option<String>,
    /// If asked for: text that a change of its mode or name changes too.
    #[tsify(optional)]
    pub touched: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Exit {
    /// As a shell gives it: 128 and its number for a signal.
    pub code: u32,
    pub stdout: String,
    pub stderr: String,
    pub timed_out: bool,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct HttpReply {
    pub status: u16,
    /// With names in lower case.
    pub headers: Vec<(String, String)>,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    /// The holder's own words, and how many wait in between.
    Waiting { holder: String, others: u32 },
    /// The lock is held until the process ends, unless a signal ended the wait.
    Over { ticket: String },
}

/// What the host does at once, in order, and does not answer.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Say {
    Stdout {
        text: String,
    },
    Stderr {
        text: String,
    },
    /// While signals are held, one stops users' commands and not this process.
    HoldSignals {
        held: bool,
    },
    Warning {
        message: String,
    },
    Error {
        message: String,
        file: Option<String>,
        line: Option<u32>,
        column: Option<u32>,
    },
    /// Starts a group in the log, or without a title ends it.
    Fold {
        title: Option<String>,
    },
    Summary {
        markdown: String,
    },
    Output {
        name: String,
        value: String,
    },
    /// For the Action's step at the end of the job.
    State {
        name: &'static str,
        value: String,
    },
}

/// What the core has for the host after an answer.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Progress {
    pub says: Vec<Say>,
    /// New ones, each with the number to answer it by. They may be served side by side.
    pub needs: Vec<(u32, Need)>,
    /// The command is over, and whatever is still being served may be dropped.
    pub exit_code: Option<u8>,
}
