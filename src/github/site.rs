//! Which GitHub a checkout belongs to, and which tokens may go there.

/// What the environment and git say. Anything unknown is empty.
#[derive(Clone, Debug, Default)]
pub struct SiteClues {
    /// `GITHUB_REPOSITORY`.
    pub repository: String,
    /// `GITHUB_API_URL`.
    pub api_url: String,
    /// `GH_HOST`.
    pub gh_host: String,
    /// The URL of a git remote.
    pub remote: String,
    /// The host that the remote's SSH alias stands for.
    pub real_host: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub api_url: String,
    /// As `gh` names it.
    pub host: String,
    pub owner: String,
    pub repo: String,
    /// The variables whose token may be sent there, in order.
    pub token_variables: Vec<&'static str>,
    /// If not, the host may be any kind of git server, and is GitHub only if `gh` is logged in to it.
    pub is_known: bool,
    pub is_over_ssh: bool,
}

const CLOUD_TOKENS: [&str; 2] = ["GH_TOKEN", "GITHUB_TOKEN"];
const SERVER_TOKENS: [&str; 2] = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

struct Address<'a> {
    /// With its port, unless that is SSH's.
    host: String,
    path: &'a str,
    is_ssh: bool,
}

/// Reads `scheme://user@host:port/path` and `user@host:path`. A folder has no address.
fn address(url: &str) -> Option<Address<'_>> {
    let url = url.trim();
    let (is_ssh, (authority, path)) = match url.split_once("://") {
        Some((scheme, rest)) => (!scheme.starts_with("http"), rest.split_once('/').unwrap_or((rest, ""))),
        None => (true, url.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/'))?),
    };
    let host = authority.rsplit('@').next()?;
    let host = if is_ssh { host.split(':').next()? } else { host.trim_end_matches(":443") };
    (!host.is_empty()).then(|| Address { host: host.to_ascii_lowercase(), path, is_ssh })
}

/// The name of one of GitHub's own sites, from any of its hosts.
fn cloud_host(host: &str) -> Option<&str> {
    let site = ["api.", "ssh.", "www."].iter().find_map(|prefix| host.strip_prefix(prefix)).unwrap_or(host);
    (site == "github.com" || site.ends_with(".ghe.com")).then_some(site)
}

fn owner_and_repo(path: &str) -> Option<(String, String)> {
    let path = path.trim().trim_matches('/');
    let (owner, repo) = path.strip_suffix(".git").unwrap_or(path).split_once('/')?;
    (!owner.is_empty() && !repo.is_empty() && !repo.contains('/')).then(|| (owner.to_owned(), repo.to_owned()))
}

impl Site {
    pub fn locate(clues: &SiteClues) -> Option<Self> {
        let remote = address(&clues.remote);
        let (owner, repo) = owner_and_repo(&clues.repository).or_else(|| owner_and_repo(remote.as_ref()?.path))?;
        let (api, gh_host) = (address(&clues.api_url), clues.gh_host.to_ascii_lowercase());
        let host = match (&api, &remote) {
            (Some(api), _) => api.host.clone(),
            (None, Some(_)) if !clues.real_host.is_empty() => clues.real_host.to_ascii_lowercase(),
            (None, Some(remote)) => remote.host.clone(),
            (None, None) if gh_host.is_empty() => "github.com".to_owned(),
            (None, None) => gh_host.clone(),
        };
        let cloud = cloud_host(&host);
        let token_variables = match cloud {
            Some(_) => CLOUD_TOKENS.to_vec(),
            // A workflow on an Enterprise server has its token in GITHUB_TOKEN.
            None if api.is_some() => [SERVER_TOKENS, CLOUD_TOKENS].concat(),
            None if host == gh_host => SERVER_TOKENS.to_vec(),
            None => Vec::new(),
        };
        let api_url = match cloud {
            _ if api.is_some() => clues.api_url.trim().trim_end_matches('/').to_owned(),
            Some(site) => format!("https://api.{site}"),
            None => format!("https://{host}/api/v3"),
        };
        Some(Self {
            api_url,
            host: cloud.unwrap_or(&host).to_owned(),
            owner,
            repo,
            is_known: !token_variables.is_empty(),
            is_over_ssh: remote.is_some_and(|remote| remote.is_ssh),
            token_variables,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_remote(remote: &str) -> Option<Site> {
        Site::locate(&SiteClues { remote: remote.into(), ..SiteClues::default() })
    }

    #[test]
    fn every_spelling_of_a_remote_leads_to_the_same_place() {
        for remote in [
            "https://github.com/acme/shop",
            "https://user:secret@GitHub.com:443/acme/shop.git/\n",
            "git@github.com:acme/shop.git",
            "ssh://git@ssh.github.com:443/acme/shop.git",
            "git://www.github.com/acme/shop",
        ] {
            let site = from_remote(remote).unwrap();
            assert_eq!([site.api_url, site.owner, site.repo], ["https://api.github.com", "acme", "shop"], "{remote}");
            assert_eq!(site.token_variables, CLOUD_TOKENS);
        }
        assert_eq!(from_remote("acme@acme.ghe.com:acme/shop").unwrap().api_url, "https://api.acme.ghe.com");
    }

    #[test]
    fn folders_and_nested_groups_are_not_github() {
        for remote in ["", "/srv/shop", "../a:b/shop", "C:acme/shop", "file:///acme/shop", "https://x.test/a/b/c"] {
            assert_eq!(from_remote(remote), None, "{remote}");
        }
    }

    #[test]
    fn a_token_from_the_environment_goes_only_to_a_host_that_was_named() {
        let remote = "https://git.example.com:8443/acme/shop.git";
        let unnamed = from_remote(remote).unwrap();
        assert!(!unnamed.is_known && unnamed.token_variables.is_empty());
        assert!(!from_remote("https://github.com.example.com/acme/shop").unwrap().is_known);

        let clues = SiteClues { remote: remote.into(), gh_host: "git.example.com:8443".into(), ..SiteClues::default() };
        let named = Site::locate(&clues).unwrap();
        assert_eq!(named.api_url, "https://git.example.com:8443/api/v3");
        assert_eq!(named.token_variables, SERVER_TOKENS);
    }

    #[test]
    fn an_ssh_alias_stands_for_its_host() {
        let clues = SiteClues { remote: "work:acme/shop".into(), real_host: "github.com".into(), ..Default::default() };
        assert_eq!(Site::locate(&clues).unwrap().api_url, "https://api.github.com");
    }
}
