//! Checkpoints and jobs, through the library.

mod checkpoints;
mod formats;
mod jobs;
mod released;
mod support;
