//! Cargo starts this program as its target runner and as rustdoc. It passes over the packages of other jobs, and
//! marks in the output where the others begin and end.
//!
//! It is compiled in the job, by a Rust that may be old. A script would not do: sh drops variables such as
//! `CARGO_BIN_EXE_my-tool`, cmd cuts long lines, and Node takes too long to start for each binary.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::time::Instant;
use std::{env, fs, io};

/// The hook writes its lists with a NUL after each entry.
fn list(path: &Path) -> io::Result<Vec<String>> {
    Ok(fs::read_to_string(path)?.split_terminator('\0').map(String::from).collect())
}

/// The program that this copy stands in for, with its arguments.
fn replaced(copy: &Path) -> io::Result<Vec<OsString>> {
    Ok(list(&copy.with_extension("words"))?.into_iter().map(OsString::from).collect())
}

fn mark(fields: &[&str]) -> io::Result<()> {
    // The standard output flushes at the line's end, so this is one write.
    io::stdout().write_all(format!("\0ci-planner\0{}\n", fields.join("\0")).as_bytes())
}

/// Cargo hands its target runner on to rustdoc, which must get the team's or none.
fn with_team_runner(args: Vec<OsString>, folder: &Path) -> io::Result<Vec<OsString>> {
    let mut kept = Vec::new();
    for arg in args {
        let is_runner = kept.last().map_or(false, |last: &OsString| last.to_string_lossy().ends_with("-runtool"));
        if let Some(file) = arg.to_str().and_then(|arg| arg.strip_prefix('@')).filter(|_| kept.is_empty()) {
            let inner = with_team_runner(fs::read_to_string(file)?.lines().map(OsString::from).collect(), folder)?;
            let copy = folder.join("rustdoc.args");
            fs::write(&copy, inner.iter().map(|arg| format!("{}\n", arg.to_string_lossy())).collect::<String>())?;
            kept.push(format!("@{}", copy.display()).into());
        } else if is_runner && Path::new(&arg).starts_with(folder) {
            let flag = kept.pop().unwrap_or_default();
            for (index, word) in replaced(Path::new(&arg))?.into_iter().enumerate() {
                let mut flag = flag.clone();
                flag.push(if index == 0 { "" } else { "-arg" });
                kept.extend([flag, word]);
            }
        } else {
            kept.push(arg);
        }
    }
    Ok(kept)
}

fn end_as(status: ExitStatus) -> ! {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        extern "C" {
            fn signal(number: i32, handler: usize) -> usize;
            fn raise(number: i32) -> i32;
        }
        // SAFETY: these take plain numbers, and 0 is the default handler.
        unsafe {
            signal(number, 0);
            raise(number);
        }
    }
    process::exit(status.code().unwrap_or(101))
}

fn main() -> io::Result<()> {
    let mut args = env::args_os();
    let own = PathBuf::from(args.next().unwrap_or_default());
    let folder = own.parent().unwrap_or(&own);
    let mut args: Vec<OsString> = args.collect();
    let is_rustdoc = own.file_stem().map_or(false, |name| name == "doctests");
    // A build script may ask rustdoc for its version.
    let is_test = !is_rustdoc || args.iter().any(|arg| arg == "--test" || arg.to_string_lossy().starts_with('@'));
    let package = env::var("CARGO_MANIFEST_DIR").unwrap_or_default();

    if is_test {
        let is_taken = list(&folder.join("exceptions"))?.contains(&package) != folder.join("rest").exists();
        if !is_taken {
            return mark(&["left", &package]);
        }
        let binary = args.first().filter(|_| !is_rustdoc).map(|path| path.to_string_lossy());
        mark(&["begin", &package, &binary.unwrap_or_default()])?;
    }
    if is_rustdoc {
        args = with_team_runner(args, folder)?;
    }
    let mut words = replaced(&own)?.into_iter().chain(args);
    let mut command = Command::new(words.next().unwrap_or_default());
    for pair in list(&folder.join("variables"))?.chunks_exact(2) {
        command.env(&pair[0], &pair[1]);
    }
    let began = Instant::now();
    let status = command.args(words).status()?;
    if is_test {
        let verdict = status.code().map_or("signal".to_owned(), |code| code.to_string());
        mark(&["end", &verdict, &began.elapsed().as_secs_f64().to_string()])?;
    }
    end_as(status)
}
