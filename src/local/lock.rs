//! The lock at which a machine's local runs take turns.

use super::progress::ProgressLine;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::paths::resolve;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{Answer, Need, Turn};

const TICKET_VARIABLE: &str = "CI_PLANNER_LOCK_TICKET";

/// Not the temporary folder, which differs from user to user.
fn folder(host: &Host) -> String {
    let shared = match host.is_windows() {
        true => host.var("ProgramData").unwrap_or_else(|| "C:/ProgramData".into()),
        false => "/tmp".into(),
    };
    resolve(&host.folder(), &host.var("CI_PLANNER_LOCK_DIR").unwrap_or(format!("{shared}/ci-planner-lock")))
}

/// Waits for the lock, which is then held until this process ends. Gives the time spent behind others.
pub async fn take_turn(host: &Host, title: &str) -> Result<Time> {
    let (folder, machine, progress) = (folder(host), host.machine(), ProgressLine(host));
    // A run that a suite starts would wait for ever for the run that the suite is part of.
    if let Some(outer) = host.var(TICKET_VARIABLE)
        && files::kind_of(host, &format!("{folder}/{outer}"), Links::Keep).await.is_some()
    {
        return Ok(Time::ZERO);
    }
    let user = host.var("USER").or(host.var("USERNAME")).map(|user| format!("user {user}, ")).unwrap_or_default();
    let about = format!("{title} in {} ({user}process {}, started {})", host.folder(), machine.pid, machine.local_time);
    let started = host.clock().elapsed;
    let queued = || host.clock().elapsed.saturating_sub(started);
    let wait = async {
        let mut ahead = None;
        loop {
            match host.ask(Need::Lock { folder: folder.clone(), about: about.clone() }).await {
                Answer::Turn(Turn::Waiting { holder, others }) => {
                    let others = if others > 0 { format!(", and {others} more") } else { String::new() };
                    let line = format!("Waiting for {holder}{others}");
                    if ahead.replace(line.clone()).as_ref() != Some(&line) {
                        progress.say(&line);
                    }
                }
                Answer::Turn(Turn::Over { ticket }) => {
                    host.env_mut().set(TICKET_VARIABLE, &ticket);
                    return Ok(ahead.map_or(Time::ZERO, |_| queued().max(Time(1))));
                }
                other => {
                    let remedy = "Point CI_PLANNER_LOCK_DIR at a folder with a short path that every user of this machine may write to.";
                    return Err(Error::environment(
                        format!("the lock in {folder} cannot be used: {}", other.fault().message),
                        remedy,
                    ));
                }
            }
        }
    };
    progress.during(|| format!("Queued for {}", queued()), wait).await
}
