//! The one model that every strategy solves.

mod builder;
mod ids;
mod problem;
mod subproblem;

pub use builder::{BuildError, ProblemBuilder};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use problem::Problem;
pub use subproblem::{Residual, Subproblem};
