//! The commands of the Action and the command line. Each file declares some, and says what they fetch and in what order.

mod base_commit;
mod call;
mod check;
mod declare;
mod discover;
mod flag;
mod forecast;
mod gate;
mod health;
mod hooks;
mod init;
mod last_failures;
mod machine;
mod merge;
mod passed;
mod plan;
mod prepare;
mod proofs;
mod record;
mod report;
mod run;
mod timings;
mod watch;

pub use call::Invocation;
pub use declare::{CommandSpec, ExitCode};

use crate::base::diagnostic::{Error, Result};
use crate::base::text::{choose_from, quoted};
use crate::host::need::Machine;
use crate::host::{Exchange, Host, Ui};
use call::Call;
use serde::Serialize;
use tsify::Tsify;

/// All that the flags, the help, `action.yml` and the reference are made from.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Interface {
    pub groups: Vec<(&'static str, Vec<CommandSpec>)>,
    pub exit_codes: Vec<ExitCode>,
}

pub fn interface() -> Interface {
    let groups = vec![
        ("Start", vec![init::init()]),
        ("Plan", vec![plan::plan(), plan::explain(), plan::frontier(), forecast::forecast(), plan::validate()]),
        ("Run a plan", vec![run::run(), run::units(), run::receipt(), gate::gate()]),
        ("Learn", vec![record::record(), health::health()]),
        ("Workflow runs", vec![report::report(), watch::watch()]),
        (
            "On this machine",
            vec![check::check(), machine::list(), hooks::hooks(), merge::merge(), passed::passed(), machine::stats()],
        ),
    ];
    Interface { groups, exit_codes: ExitCode::ALL.into() }
}

pub fn start(machine: Machine, invocation: Invocation) -> Exchange {
    Exchange::new(machine, |host| {
        Box::pin(async move {
            let Err(error) = dispatch(&host, invocation).await else { return 0 };
            Ui(&host).fail(&error);
            if host.is_action() { 1 } else { ExitCode::of(error.kind) }
        })
    })
}

async fn dispatch(host: &Host, invocation: Invocation) -> Result<()> {
    let (name, folder) = match &invocation {
        Invocation::Typed { command, folder, .. } => (command.clone(), folder.clone()),
        Invocation::Step => {
            (call::input(host, "command").unwrap_or("plan".into()), call::input(host, "working-directory"))
        }
        Invocation::JobFailed => return run::note_later_failure(host).await,
    };
    let mut commands: Vec<CommandSpec> = interface().groups.into_iter().flat_map(|(_, commands)| commands).collect();
    commands.retain(|command| command.only.is_none_or(|only| only == host.machine().entry));
    let Some(command) = commands.iter().find(|command| command.name.eq_ignore_ascii_case(&name)) else {
        let names: Vec<&str> = commands.iter().map(|command| command.name).collect();
        return Err(Error::input(format!("there is no command {}", quoted(&name)), choose_from(&name, &names)));
    };
    let folder = folder.unwrap_or(".".into());
    host.enter(&folder).await.map_err(|_| Error::input(format!("{folder} is not a folder"), ""))?;
    (command.run)(Call::new(host, &command.flags, invocation)?).await
}
