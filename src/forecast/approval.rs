//! Who has approved a pull request's head.

use crate::github::{Event, Review};
use indexmap::IndexSet;

/// Of a pull request's reviews, oldest first: the people whose latest verdict approves the event's head.
pub fn approvers<'a>(event: &Event, reviews: &'a [Review]) -> Vec<&'a str> {
    let (head, author) = (event.text("/pull_request/head/sha"), event.text("/pull_request/user/login"));
    let mut approvers = IndexSet::new();
    for review in reviews {
        let Some(user) = &review.user else { continue };
        if review.state != "COMMENTED" && review.state != "PENDING" {
            approvers.shift_remove(user.login.as_str());
        }
        let is_of_head = head.is_some() && review.commit_id.as_deref() == head;
        if review.state == "APPROVED" && user.is_person() && is_of_head && Some(user.login.as_str()) != author {
            approvers.insert(user.login.as_str());
        }
    }
    approvers.into_iter().collect()
}
