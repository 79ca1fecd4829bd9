//! End-to-end tests: each runs the real binary as a user would.

mod apart;
mod best;
mod contests;
mod distinct;
mod docs;
mod givens;
mod grids;
mod help;
mod input;
mod jobs;
mod lab;
#[cfg(target_os = "linux")]
mod limits;
mod long_runs;
mod overwrite;
#[cfg(unix)]
mod progress;
#[cfg(unix)]
mod race;
mod rules;
mod sets;
mod solve;
mod stopping;
mod support;
mod tables;
mod ulimit;
mod verify;
