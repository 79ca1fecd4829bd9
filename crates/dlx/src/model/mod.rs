//! The one model that every strategy solves.

mod builder;
mod colours;
mod ids;
mod lists;
mod problem;
mod subproblem;

pub use builder::{BuildError, ProblemBuilder};
pub(crate) use colours::ColourMasks;
pub use ids::{Colour, Entry, ItemId, OptionId};
pub(crate) use lists::Lists;
pub(crate) use problem::Item;
pub use problem::Problem;
pub use subproblem::{Residual, Subproblem};
