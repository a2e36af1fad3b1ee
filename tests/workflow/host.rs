//! Serves a command's needs natively, one after another.

use ci_planner::base::measure::Time;
use ci_planner::base::text::Terminal;
use ci_planner::config::catalogue::{Arch, Os};
use ci_planner::host::Exchange;
use ci_planner::host::need::*;
use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

/// A folder that goes when it is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("ci-planner-test-{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = std::env::temp_dir().join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path.canonicalize().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn write(path: impl AsRef<Path>, text: &str) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Nothing of this machine's git settings, tokens or CI.
pub fn clean_env() -> Vec<(String, String)> {
    let fixed = [("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_CONFIG_GLOBAL", "/dev/null")];
    let path = ("PATH".to_owned(), std::env::var("PATH").unwrap());
    fixed.map(|(name, value)| (name.to_owned(), value.to_owned())).into_iter().chain([path]).collect()
}

pub fn machine(entry: EntryPoint, env: &[(&str, &str)], temp: &Scratch) -> Machine {
    Machine {
        entry,
        env: clean_env().into_iter().chain(env.iter().map(|&(name, value)| (name.into(), value.into()))).collect(),
        os: Os::Linux,
        arch: Arch::X64,
        cpus: 2,
        home: temp.path("home"),
        temp: temp.path(""),
        pid: 1,
        local_time: "12:00".into(),
        node: "node".into(),
        script: "cli.js".into(),
        toolkit: "toolkit.js".into(),
        stdout: Terminal::default(),
        stderr: None,
    }
}

/// All but git and the files. Each call moves the clock on by as long as it takes.
pub trait Outside {
    fn process(&mut self, process: &Process, _: &mut Clock) -> Exit {
        panic!("nothing should start {}", process.program)
    }

    fn http(&mut self, request: &HttpRequest, _: &mut Clock) -> Answer {
        panic!("nothing should ask for {}", request.url)
    }
}

impl Outside for () {}

#[derive(Debug, Default)]
pub struct Ended {
    pub code: u8,
    pub outputs: BTreeMap<String, String>,
    pub state: BTreeMap<String, String>,
    /// All that it printed, warned of and failed with.
    pub log: String,
    pub took: Time,
}

pub fn serve(mut exchange: Exchange, folder: &Path, now: Time, outside: &mut impl Outside) -> Ended {
    let (mut ended, mut clock) = (Ended::default(), Clock { now, ..Clock::default() });
    let (mut needs, mut answer, mut folder) = (VecDeque::new(), None, folder.to_owned());
    loop {
        let progress = exchange.advance(Clock { now: now + clock.elapsed, ..clock }, answer.take());
        for say in progress.says {
            match say {
                Say::Stdout { text } | Say::Stderr { text } => ended.log += &text,
                Say::Warning { message } | Say::Error { message, .. } => ended.log += &(message + "\n"),
                Say::Output { name, value } => _ = ended.outputs.insert(name, value),
                Say::State { name, value } => _ = ended.state.insert(name.to_owned(), value),
                Say::Summary { .. } | Say::Fold { .. } | Say::HoldSignals { .. } => {}
            }
        }
        if let Some(code) = progress.exit_code {
            return Ended { code, took: clock.elapsed, ..ended };
        }
        needs.extend(progress.needs);
        let (id, need) = needs.pop_front().expect("the command waits for nothing");
        let answered = answer_to(need, &mut folder, &mut clock, outside);
        answer = Some((id, answered.unwrap_or_else(|error| Answer::Fault(fault(&error)))));
    }
}

fn fault(error: &std::io::Error) -> Fault {
    let code = if error.kind() == std::io::ErrorKind::NotFound { "ENOENT" } else { "EIO" };
    Fault { code: code.into(), message: error.to_string() }
}

fn walk(top: &Path, below: &str, depth: u32, passed_over: &[&str]) -> String {
    let mut paths = String::new();
    for entry in fs::read_dir(top.join(below)).into_iter().flatten().flatten() {
        let (name, is_folder) = (entry.file_name().into_string().unwrap(), entry.path().is_dir());
        let path = format!("{below}{name}{}", if is_folder { "/" } else { "" });
        paths += &format!("{path}\0");
        if is_folder && depth > 0 && !passed_over.contains(&name.as_str()) {
            paths += &walk(top, &path, depth - 1, passed_over);
        }
    }
    paths
}

fn git(process: &Process, folder: &Path) -> std::io::Result<Exit> {
    let mut command = Command::new("git");
    command.args(&process.arguments).current_dir(folder.join(process.folder.as_deref().unwrap_or(".")));
    command.env_clear().envs(process.env.iter().cloned());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().unwrap().write_all(process.input.as_deref().unwrap_or_default().as_bytes())?;
    let output = child.wait_with_output()?;
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ok(Exit { code: output.status.code().unwrap() as u32, stdout, stderr, timed_out: false })
}

fn answer_to(
    need: Need,
    folder: &mut PathBuf,
    clock: &mut Clock,
    outside: &mut impl Outside,
) -> std::io::Result<Answer> {
    let with_parent = |path: &str| fs::create_dir_all(folder.join(path).parent().unwrap()).map(|()| folder.join(path));
    let texts = |paths: &[String], bytes: usize| {
        let read = |path| match fs::read_to_string(folder.join(path)) {
            Ok(text) => FileText::Text(text[..text.len().min(bytes)].to_owned()),
            Err(error) => FileText::Fault(fault(&error)),
        };
        Answer::Texts(paths.iter().map(read).collect())
    };
    let stat = |path: &String| {
        let found = fs::metadata(folder.join(path)).ok()?;
        let stamp = Some(format!("{} {} {} {}", found.ino(), found.size(), found.ctime(), found.ctime_nsec()));
        let kind = if found.is_dir() { FileKind::Folder } else { FileKind::File };
        Some(Stat {
            kind,
            size: found.size() as f64,
            mode: found.mode(),
            device: found.dev() as f64,
            link: None,
            written: stamp.clone(),
            touched: stamp,
        })
    };
    Ok(match need {
        Need::Read { paths, .. } => texts(&paths, usize::MAX),
        // A small file's text is as good a digest as any.
        Need::Digest { paths, bytes } => texts(&paths, bytes.map_or(usize::MAX, |bytes| bytes as usize)),
        Need::Stat { paths, .. } => Answer::Stats(paths.iter().map(stat).collect()),
        Need::Walk { folder: top, depth, passed_over } => Answer::Text(walk(&folder.join(top), "", depth, passed_over)),
        Need::Write { path, text, mode } => {
            let appends = mode == WriteMode::Append;
            let mut file = fs::File::options()
                .create(true)
                .write(true)
                .append(appends)
                .truncate(!appends)
                .open(with_parent(&path)?)?;
            file.write_all(text.as_bytes()).map(|()| Answer::Done)?
        }
        Need::Copy { from, to, .. } => fs::copy(folder.join(from), with_parent(&to)?).map(|_| Answer::Done)?,
        Need::Enter { folder: entered } => {
            *folder = folder.join(entered).canonicalize()?;
            Answer::Text(folder.display().to_string())
        }
        Need::NewFolder { prefix, .. } => {
            let fresh = (0..).map(|number| format!("{prefix}{number}")).find(|path| !Path::new(path).exists()).unwrap();
            fs::create_dir_all(&fresh).map(|()| Answer::Text(fresh))?
        }
        Need::Spawn(process) if process.program == "git" => Answer::Exit(git(&process, folder)?),
        Need::Spawn(process) => Answer::Exit(outside.process(&process, clock)),
        Need::Http(request) => outside.http(&request, clock),
        Need::Sleep { seconds } => {
            clock.elapsed += seconds;
            Answer::Done
        }
        Need::ReadInput
        | Need::Duplicate { .. }
        | Need::Link { .. }
        | Need::Touch { .. }
        | Need::Remove { .. }
        | Need::Lock { .. } => {
            panic!("{need:?} is not served here")
        }
    })
}
