//! Who has approved a pull request's head.

use crate::github::Event;
use serde_json::Value;

/// From the pages of a pull request's reviews, oldest first: the people whose latest verdict approves the event's head.
pub fn approvers(event: &Event, pages: &[String]) -> Vec<String> {
    let pages: Vec<Value> = pages.iter().filter_map(|page| serde_json::from_str(page).ok()).collect();
    let mut approvers: Vec<String> = Vec::new();
    for review in pages.iter().filter_map(Value::as_array).flatten() {
        let Some(login) = review["user"]["login"].as_str() else { continue };
        let is_person = review["user"]["type"] == "User" && !login.ends_with("[bot]");
        let is_of_head =
            review["commit_id"].as_str().is_some_and(|commit| Some(commit) == event.text("/pull_request/head/sha"));
        if review["state"] != "COMMENTED" && review["state"] != "PENDING" {
            approvers.retain(|known| known != login);
        }
        if review["state"] == "APPROVED"
            && is_person
            && is_of_head
            && Some(login) != event.text("/pull_request/user/login")
        {
            approvers.push(login.to_owned());
        }
    }
    approvers
}

/// From the reply about an account's permission. Anyone can review a public repository's pull request.
pub fn may_approve(permission: &str) -> bool {
    serde_json::from_str::<Value>(permission)
        .is_ok_and(|reply| reply["permission"] == "admin" || reply["permission"] == "write")
}
