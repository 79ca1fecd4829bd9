//! Backtracking, written once for every tree method.
//!
//! A method supplies a [`Space`]. A [`Walk`] explores it without recursion and can pause, and can
//! give its untried branches away as sub-problems. A [`TreeSearch`] runs walks on many threads,
//! and a [`Sampler`] forecasts one.

#[cfg(test)]
mod balance;
mod branch;
mod chooser;
mod magnitude;
mod sampler;
mod search;
mod space;
mod stack;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use chooser::Chooser;
pub use magnitude::Magnitude;
pub(crate) use sampler::{SMALLEST_SAMPLE, Sampler, Trial, sampled_ticks};
pub(crate) use search::TreeSearch;
pub(crate) use space::{Found, Goal, Kernels, MOST_BRANCHES, Node, Space};
pub(crate) use walk::{Tree, Walk, Walker};
