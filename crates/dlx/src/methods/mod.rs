//! The methods. Each is an `async fn` that works on a [`Run`] in turns, and ends with a [`Reply`]
//! or gives up. None knows of the scheduler.

pub(crate) mod ahead;
pub(crate) mod backtrack;
pub(crate) mod bits;
pub(crate) mod bound;
pub(crate) mod components;
pub(crate) mod dive;
mod histogram;
mod incumbents;
pub(crate) mod learn;
pub(crate) mod links;
mod luby;
pub(crate) mod memo;
mod racers;
pub(crate) mod repair;
mod run;
mod solutions;
mod task;
pub(crate) mod trie;
mod usage;
pub(crate) mod weights;

pub use histogram::{Histogram, Measure};
pub(crate) use incumbents::Incumbents;
pub(crate) use run::{Run, Signs};
pub(crate) use solutions::Visitor;
pub(crate) use task::{Ending, Job, Outlook, Reply, Task};
pub use usage::Usage;
