//! Finding the GitHub repository of a workflow or checkout, and a token for it.

use super::exchange::Host;
use super::git::Git;
use super::need::Process;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::github::{Site, SiteClues};

pub const TOKEN_VARIABLES: [&str; 4] = ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const TOOL_TIMEOUT: Time = Time::seconds(10);

/// Without the variables, `gh` gives only a login that it stored for the very host that it is asked about.
async fn ask(host: &Host, program: &str, arguments: &[&str]) -> Option<String> {
    let mut env = host.env().clone();
    env.retain(|name| !TOKEN_VARIABLES.contains(&name));
    let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
    let process = Process {
        program: program.into(),
        arguments,
        env: env.pairs(),
        timeout: Some(TOOL_TIMEOUT),
        ..Process::default()
    };
    let exit = host.spawn(process).await.ok().filter(|exit| exit.code == 0)?;
    Some(exit.stdout.trim().to_owned()).filter(|printed| !printed.is_empty())
}

/// The URLs of the remotes, `origin` first.
async fn remote_urls(git: &Git) -> Vec<String> {
    let printed = git.run(&["remote", "--verbose"]).await.unwrap_or_default();
    let mut remotes: Vec<(&str, &str)> =
        printed.lines().filter_map(|line| line.rsplit_once(" (fetch)")?.0.split_once('\t')).collect();
    remotes.order_by_key(|&(name, _)| name != "origin");
    remotes.into_iter().map(|(_, url)| url.to_owned()).collect()
}

/// The site that a remote's URL leads to, which may be no GitHub. `repository` may be empty.
pub async fn of_remote(host: &Host, remote: &str, repository: &str) -> Option<Site> {
    let [api_url, gh_host] = ["GITHUB_API_URL", "GH_HOST"].map(|name| host.var(name).unwrap_or_default());
    let clues =
        SiteClues { repository: repository.into(), api_url, gh_host, remote: remote.into(), real_host: String::new() };
    let site = Site::locate(&clues)?;
    if site.is_known || !site.is_over_ssh {
        return Some(site);
    }
    let settings = ask(host, "ssh", &["-G", "--", &site.host]).await.unwrap_or_default();
    match settings.lines().find_map(|line| line.strip_prefix("hostname ")) {
        Some(real_host) => Site::locate(&SiteClues { real_host: real_host.into(), ..clues }),
        None => Some(site),
    }
}

async fn token_for(host: &Host, site: &Site, given: Option<&str>) -> Option<String> {
    let from_variables = site.token_variables.iter().filter_map(|name| Some(host.var(name)?.trim().to_owned()));
    let mut tokens = given.filter(|_| site.is_known).map(str::to_owned).into_iter().chain(from_variables);
    match tokens.find(|token| !token.is_empty()) {
        None if !host.is_action() => ask(host, "gh", &["auth", "token", "--hostname", &site.host]).await,
        token => token,
    }
}

/// `token` is the Action's input, which comes before any other. `url` is a repository's, in place of this checkout's.
pub async fn find(git: &Git, token: Option<&str>, url: Option<&str>) -> Option<(Site, Option<String>)> {
    let host = &git.host;
    let repository = host.var("GITHUB_REPOSITORY").filter(|_| url.is_none());
    let mut remotes = match url {
        Some(url) => vec![url.to_owned()],
        None if repository.is_some() && host.var("GITHUB_API_URL").is_some() => Vec::new(),
        None => remote_urls(git).await,
    };
    if remotes.is_empty() {
        remotes.push(String::new());
    }
    for remote in remotes {
        let Some(site) = of_remote(host, &remote, repository.as_deref().unwrap_or_default()).await else { continue };
        let token = token_for(host, &site, token).await;
        if site.is_known || token.is_some() {
            return Some((site, token));
        }
    }
    None
}
