//! What a job may spend, how it is stopped, and where it reports.

mod context;
pub(crate) mod machine;
mod monitor;
mod settings;

pub(crate) use context::Context;
pub use monitor::Monitor;
pub use settings::{Budget, Settings};
