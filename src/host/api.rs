//! GitHub's REST API. Every request has a deadline.

use super::exchange::Host;
use super::git::Git;
use super::need::{Answer, HttpReply, HttpRequest, Need};
use super::site;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::text::shortened;
use crate::github::Site;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::Cell;

const REQUEST_TIMEOUT: Time = Time::seconds(30);
/// Before the second and the third try of a read.
const PAUSES: [Time; 2] = [Time(250), Time::SECOND];
const LONGEST_PAUSE: Time = Time::seconds(10);
const MOST_PAGES: u32 = 30;
const JSON: &str = "application/vnd.github+json";
const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A path of the API, with its query.
#[derive(Clone, Debug)]
pub struct Endpoint {
    path: String,
    query: Vec<(&'static str, String)>,
    accept: &'static str,
}

impl Endpoint {
    pub fn new(path: String) -> Self {
        Self { path, query: Vec::new(), accept: JSON }
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.query.push((name, value.to_string()));
        self
    }

    /// Asks for a file's content as it is.
    pub fn raw(self) -> Self {
        Self { accept: "application/vnd.github.raw+json", ..self }
    }
}

#[derive(Clone, Debug)]
pub struct ApiError {
    pub error: Error,
    /// There is none if GitHub did not answer.
    pub status: Option<u16>,
    pub is_rate_limit: bool,
    /// How long GitHub wants us to wait.
    wait: Option<Time>,
}

pub type ApiResult<T> = std::result::Result<T, ApiError>;

impl ApiError {
    fn new(message: String, remedy: &str, status: Option<u16>) -> Self {
        Self { error: Error::environment(message, remedy), status, is_rate_limit: false, wait: None }
    }

    /// Whether the same request may do better later.
    pub fn may_pass(&self) -> bool {
        self.status.is_none_or(|status| status >= 500) || self.is_rate_limit
    }
}

impl From<ApiError> for Error {
    fn from(failure: ApiError) -> Self {
        failure.error
    }
}

impl HttpReply {
    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.header(name)?.trim().parse().ok()
    }
}

#[derive(Clone)]
pub struct Api {
    host: Host,
    pub site: Site,
    /// Without one, only public repositories can be read.
    pub token: Option<String>,
    deadline: Time,
    requests_left: Cell<u32>,
    rate_left: Cell<Option<f64>>,
}

impl Api {
    pub fn new(host: &Host, site: Site, token: Option<String>) -> Self {
        Self {
            host: host.clone(),
            site,
            token,
            deadline: Time(u64::MAX),
            requests_left: u32::MAX.into(),
            rate_left: None.into(),
        }
    }

    /// The GitHub repository of this workflow or checkout, or at `url`, if there is one. Nothing is sent yet.
    pub async fn find(git: &Git, token: Option<&str>, url: Option<&str>) -> Option<Self> {
        site::find(git, token, url).await.map(|(site, token)| Self::new(&git.host, site, token))
    }

    /// For a command that is nothing without GitHub.
    pub async fn connect(git: &Git, token: Option<&str>, url: Option<&str>) -> Result<Self> {
        let remedy = "Run this in a clone of it, or set GITHUB_REPOSITORY. For an Enterprise server, set GH_HOST too.";
        Self::find(git, token, url).await.ok_or_else(|| Error::input("no GitHub repository is known here", remedy))
    }

    /// The same connection with limits for a whole task, which start now. Retries and pages count.
    pub fn within(&self, requests: u32, time: Time) -> Self {
        Self { deadline: self.host.clock().elapsed + time, requests_left: requests.into(), ..self.clone() }
    }

    pub fn time_left(&self) -> Time {
        self.deadline.saturating_sub(self.host.clock().elapsed)
    }

    /// The share of the hourly rate limit that was left at the latest reply that said.
    pub fn rate_left(&self) -> Option<f64> {
        self.rate_left.get()
    }

    /// `owner/name`.
    pub fn repository(&self) -> String {
        format!("{}/{}", self.site.owner, self.site.repo)
    }

    /// An endpoint below the repository's.
    pub fn at(&self, path: impl AsRef<str>) -> Endpoint {
        Endpoint::new(format!("/repos/{}/{}", self.repository(), path.as_ref()))
    }

    pub fn token_remedy(&self) -> String {
        let login = format!("`gh auth login --hostname {}`", self.site.host);
        match self.site.token_variables.first() {
            Some(name) => format!("Put a valid token in {name}, or run {login}."),
            None => format!("Run {login}."),
        }
    }

    /// A read is tried again after a passing fault.
    async fn read(&self, endpoint: &Endpoint) -> ApiResult<HttpReply> {
        for usual in PAUSES {
            let failure = match self.send("GET", endpoint, None).await {
                Err(failure) if failure.may_pass() && self.requests_left.get() > 0 => failure,
                reply => return reply,
            };
            let pause = failure.wait.unwrap_or_default().max(usual);
            if pause >= LONGEST_PAUSE.min(self.time_left()) {
                return Err(failure);
            }
            self.host.sleep(pause).await;
        }
        self.send("GET", endpoint, None).await
    }

    pub async fn text(&self, endpoint: &Endpoint) -> ApiResult<String> {
        Ok(self.read(endpoint).await?.text)
    }

    pub async fn get<T: DeserializeOwned>(&self, endpoint: &Endpoint) -> ApiResult<T> {
        typed(endpoint, &self.read(endpoint).await?)
    }

    /// The page with this number, from 1, and whether there is another. The link's own address is not followed, so the
    /// token cannot be led elsewhere.
    pub async fn page<T: DeserializeOwned>(&self, endpoint: &Endpoint, number: u32) -> ApiResult<(T, bool)> {
        let reply = self.read(&endpoint.clone().with("per_page", 100).with("page", number)).await?;
        Ok((typed(endpoint, &reply)?, reply.header("link").is_some_and(|link| link.contains("rel=\"next\""))))
    }

    pub async fn pages<T: DeserializeOwned>(&self, endpoint: &Endpoint) -> ApiResult<Vec<T>> {
        let mut pages = Vec::new();
        for number in 1..=MOST_PAGES {
            let (page, has_next) = self.page(endpoint, number).await?;
            pages.push(page);
            if !has_next {
                return Ok(pages);
            }
        }
        let message = format!("GitHub's answer to GET {} has more than {MOST_PAGES} pages", endpoint.path);
        Err(ApiError::new(message, "", Some(200)))
    }

    /// Every item of a reply whose pages are lists.
    pub async fn all<T: DeserializeOwned>(&self, endpoint: &Endpoint) -> ApiResult<Vec<T>> {
        Ok(self.pages::<Vec<T>>(endpoint).await?.into_iter().flatten().collect())
    }

    /// A write is sent once.
    pub async fn write<T: DeserializeOwned>(
        &self,
        method: &'static str,
        endpoint: &Endpoint,
        body: Option<Value>,
    ) -> ApiResult<T> {
        typed(endpoint, &self.send(method, endpoint, body).await?)
    }

    async fn send(&self, method: &'static str, endpoint: &Endpoint, body: Option<Value>) -> ApiResult<HttpReply> {
        let (asked, timeout) = (format!("{method} {}", endpoint.path), REQUEST_TIMEOUT.min(self.time_left()));
        if self.requests_left.get() == 0 || timeout == Time::ZERO {
            return Err(ApiError::new(format!("no time or request was left for {asked}"), "", None));
        }
        self.requests_left.update(|left| left - 1);
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&endpoint.query).finish();
        let path = utf8_percent_encode(&endpoint.path, IN_PATHS);
        let url = format!("{}{path}{}{query}", self.site.api_url, if query.is_empty() { "" } else { "?" });
        let mut headers = vec![("accept", endpoint.accept.to_owned()), ("user-agent", "ci-planner".to_owned())];
        headers.extend(self.token.iter().map(|token| ("authorization", format!("token {token}"))));
        headers.extend(body.iter().map(|_| ("content-type", "application/json; charset=utf-8".to_owned())));
        let request = HttpRequest { method, url, headers, body: body.map(|body| body.to_string()), timeout };
        let reply = match self.host.ask(Need::Http(request)).await {
            Answer::Http(reply) => reply,
            other => {
                let fault = other.fault();
                let why = match fault.code.as_str() {
                    "TimeoutError" => format!("within {}", timeout.rounded_up_to(Time::SECOND)),
                    _ => format!("({})", self.fit_to_show(&fault.message)),
                };
                let message = format!("{} did not answer {asked} {why}", self.site.host);
                return Err(ApiError::new(message, "Check the connection, and try again.", None));
            }
        };
        if let Some((left, limit)) = reply.number("x-ratelimit-remaining").zip(reply.number("x-ratelimit-limit")) {
            self.rate_left.set(Some(left / limit));
        }
        if reply.status < 300 { Ok(reply) } else { Err(self.refusal(&asked, &reply)) }
    }

    fn fit_to_show(&self, said: &str) -> String {
        let said = self.token.as_ref().map_or(said.to_owned(), |token| said.replace(token, "***"));
        shortened(&said.split_whitespace().collect::<Vec<_>>().join(" "), 300)
    }

    fn refusal(&self, asked: &str, reply: &HttpReply) -> ApiError {
        #[derive(Deserialize)]
        struct Complaint {
            message: String,
        }
        let (status, is_used_up) = (reply.status, reply.header("x-ratelimit-remaining") == Some("0"));
        let is_rate_limit = status == 429 || (status == 403 && (is_used_up || reply.header("retry-after").is_some()));
        let remedy = match status {
            _ if is_rate_limit => "The rate limit is used up. Try again later.".to_owned(),
            500.. => "The fault is GitHub's. Try again later.".to_owned(),
            401 => self.token_remedy(),
            403 | 404 if self.token.is_none() => self.token_remedy(),
            403 => {
                let needed = reply.header("x-accepted-github-permissions").map(|needed| format!(": {needed}"));
                format!("Give the token the permission for it{}.", needed.unwrap_or_default())
            }
            404 => format!("Check that it exists, and that the token may see {}.", self.repository()),
            _ => String::new(),
        };
        let said = serde_json::from_str::<Complaint>(&reply.text).map_or(reply.text.clone(), |said| said.message);
        let message = format!("GitHub answered {asked} with {status}: {}", self.fit_to_show(&said));
        // A used-up hourly limit is not worth the wait.
        let wait =
            if is_used_up { Some(Time::minutes(60)) } else { reply.number("retry-after").map(Time::from_seconds) };
        ApiError { is_rate_limit, wait, ..ApiError::new(message, &remedy, Some(status)) }
    }
}

fn typed<T: DeserializeOwned>(endpoint: &Endpoint, reply: &HttpReply) -> ApiResult<T> {
    serde_json::from_str(if reply.text.trim().is_empty() { "null" } else { &reply.text }).map_err(|error| {
        let message = format!("GitHub's answer for {} cannot be read: {error}", endpoint.path);
        ApiError::new(message, "Try again. If a proxy stands in between, check it.", Some(reply.status))
    })
}
