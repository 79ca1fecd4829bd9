//! The methods. None of them knows of another, or of the scheduler.

pub(crate) mod bits;
pub(crate) mod bound;
pub(crate) mod dive;
pub(crate) mod learn;
pub(crate) mod links;
pub(crate) mod luby;
pub(crate) mod memo;
pub(crate) mod repair;
pub(crate) mod weights;
