//! Whole commands, served by a host that has real git and real files, and simulated time, test runners and services.
#![cfg(unix)]

mod api;
mod gate;
mod host;
mod services;
mod shop;
mod simulation;
mod stored;
