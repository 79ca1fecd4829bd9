//! What a job may spend, how it is stopped, and where it reports.

mod context;
pub(crate) mod machine;
mod monitor;
mod settings;
mod spending;
mod stop;
mod threads;
mod turns;

pub(crate) use context::{Context, lock};
pub use monitor::Monitor;
pub use settings::{Budget, Settings};
pub use spending::Spending;
pub use stop::StopReason;
