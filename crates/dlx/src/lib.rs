//! The exact-cover engine of Polycover. A [`Problem`] has items, and options that cover them; a
//! [`Solver`] finds, lists, counts or samples its solutions by one of several [`Strategy`]s. The
//! engine knows nothing of geometry and prints nothing.
//!
//! ```
//! use dlx::{Answer, Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! let [a, b, c] = [builder.primary(), builder.primary(), builder.primary()];
//! let left = builder.option([a, b])?;
//! let right = builder.option([c])?;
//! builder.option([b, c])?;
//!
//! let solver = Solver::new(&builder.build());
//! assert_eq!(solver.first()?.answer, Answer::Solved(vec![left, right]));
//! assert_eq!(solver.count()?.count(), Some(1u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod compat;
pub mod export;
pub mod format;
mod infer;
mod method;
mod methods;
mod model;
pub mod rules;
mod schedule;
mod simplify;
mod solver;
mod strategy;
mod symmetry;
#[cfg(test)]
mod testing;
mod tree;

pub use budget::{Budget, Monitor, Settings, Spending, StopReason};
pub use infer::{Lemma, Refutation};
pub use method::{Method, UnknownMethod};
pub use methods::weights::Obstruction;
pub use methods::{Histogram, Measure, Usage};
pub use model::{
    BuildError, Colour, Entry, ItemId, OptionId, Problem, ProblemBuilder, Residual, Subproblem,
};
pub use num_bigint::BigUint;
pub use solver::{
    Answer, Cheapest, Estimate, Interval, Outcome, Partial, Plan, SolveError, Solver, Stats, Term,
    Verdict,
};
pub use strategy::{Strategy, UnknownStrategy};
pub use symmetry::{Classes, Symmetry, SymmetryError};
pub use tree::Magnitude;
