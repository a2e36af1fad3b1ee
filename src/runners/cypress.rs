//! Cypress.

use super::node::preload;
use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const CYPRESS: TestRunner = TestRunner {
    name: "cypress",
    title: "Cypress",
    run: "npx cypress run",
    workers_flag: "",
    files: &["**/*.cy.{j,t}s{,x}"],
    has_packages: false,
    divides_files: false,
    picks_tests: false,
    startup: Time::seconds(15),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: preload,
    remedy: "Make `run` start `cypress run` on this machine, and let NODE_OPTIONS reach it",
};
