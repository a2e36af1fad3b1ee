//! The client of GitHub's API.

use crate::host::{Outside, Scratch, machine, serve};
use ci_planner::base::diagnostic::Result;
use ci_planner::base::measure::Time;
use ci_planner::github::{Site, SiteClues};
use ci_planner::host::api::Api;
use ci_planner::host::need::{Answer, Clock, EntryPoint, Fault, HttpReply, HttpRequest};
use ci_planner::host::{Exchange, Ui};
use serde_json::Value;

const TOKEN: &str = "mock-token-value";

/// Gives its replies in turn, and then the last one for ever. Status 0 is silence.
struct Script {
    replies: Vec<HttpReply>,
    requests: Vec<HttpRequest>,
}

impl Outside for Script {
    fn http(&mut self, request: &HttpRequest, clock: &mut Clock) -> Answer {
        let reply = self.replies[self.requests.len().min(self.replies.len() - 1)].clone();
        self.requests.push(request.clone());
        if reply.status == 0 {
            clock.elapsed += request.timeout;
            return Answer::Fault(Fault { code: "TimeoutError".into(), message: String::new() });
        }
        Answer::Http(reply)
    }
}

fn reply(status: u16, text: &str, headers: &[(&str, &str)]) -> HttpReply {
    HttpReply {
        status,
        text: text.into(),
        headers: headers.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
    }
}

/// What the call gave or failed with, the requests, and how long it all took.
fn called(
    replies: &[HttpReply],
    call: impl AsyncFnOnce(Api) -> Result<Value> + 'static,
) -> (String, Vec<HttpRequest>, Time) {
    let (temp, mut script) = (Scratch::new(), Script { replies: replies.into(), requests: Vec::new() });
    let clues =
        SiteClues { repository: "acme/shop".into(), api_url: "http://127.0.0.1:9".into(), ..SiteClues::default() };
    let exchange = Exchange::new(machine(EntryPoint::Cli, &[], &temp), |host| {
        Box::pin(async move {
            let result = call(Api::new(&host, Site::locate(&clues).unwrap(), Some(TOKEN.into()))).await;
            Ui(&host).print(&result.map_or_else(|error| error.to_string(), |value| value.to_string()));
            0
        })
    });
    let ended = serve(exchange, &temp.0, Time::ZERO, &mut script);
    (ended.log.trim().to_owned(), script.requests, ended.took)
}

async fn get(api: Api) -> Result<Value> {
    Ok(api.get(&api.at("things")).await?)
}

#[test]
fn every_page_is_read_with_the_token_and_never_from_the_links_own_address() {
    let first = reply(200, "[1, 2]", &[("link", "<http://127.0.0.1:8/x>; rel=\"next\"")]);
    let all = async |api: Api| Ok(api.all::<u32>(&api.at("git/ref/a b#c").with("branch", "a&b")).await?.into());
    let (items, requests, _) = called(&[first, reply(200, "[3]", &[])], all);
    assert_eq!(items, "[1,2,3]");
    assert_eq!(
        requests[1].url,
        "http://127.0.0.1:9/repos/acme/shop/git/ref/a%20b%23c?branch=a%26b&per_page=100&page=2"
    );
    assert!(requests.iter().all(|request| request.headers.contains(&("authorization", format!("token {TOKEN}")))));
}

#[test]
fn a_read_outlasts_passing_faults_and_a_write_is_sent_once() {
    let replies = [reply(429, "", &[("retry-after", "2")]), reply(502, "", &[]), reply(200, "true", &[])];
    let (result, requests, took) = called(&replies, get);
    assert_eq!((result.as_str(), requests.len(), took), ("true", 3, Time::seconds(3)));
    let (result, requests, _) =
        called(&replies[1..], async |api: Api| Ok(api.write("POST", &api.at("things"), None).await?));
    assert!(result.contains("with 502") && requests.len() == 1, "{result}");
}

#[test]
fn a_refusal_names_its_remedy_is_not_tried_again_and_never_shows_the_token() {
    for (refusal, words) in [
        (
            reply(401, &format!(r#"{{"message": "Bad {TOKEN}"}}"#), &[]),
            "Bad ***\n  Put a valid token in GH_ENTERPRISE_TOKEN",
        ),
        (reply(403, "", &[("x-accepted-github-permissions", "actions=read")]), "the permission for it: actions=read"),
        (reply(403, "", &[("x-ratelimit-remaining", "0")]), "rate limit is used up"),
        (reply(404, "", &[]), "may see acme/shop"),
        (reply(200, "<html>", &[]), "cannot be read"),
    ] {
        let (result, requests, _) = called(&[refusal], get);
        assert!(result.contains(words) && requests.len() == 1, "{result}");
    }
}

#[test]
fn a_task_has_a_limit_on_requests_and_on_time() {
    let endless = reply(200, "[]", &[("link", "rel=\"next\"")]);
    let few = async |api: Api| Ok(api.within(2, Time::MINUTE).all::<u32>(&api.at("things")).await?.into());
    let (result, requests, _) = called(&[endless], few);
    assert!(result.contains("no time or request was left") && requests.len() == 2, "{result}");
    let (result, _, took) = called(&[reply(0, "", &[])], async |api: Api| get(api.within(9, Time::seconds(10))).await);
    assert!(result.contains("did not answer") && took == Time::seconds(10), "{result}");
}
