//! Branching rules: which item a tree search covers next.
//!
//! A rule changes the size of the tree and the order of the solutions, never the solutions.
//! The rules here run in the vector code of `bits`. One of your own is called for each item at each
//! node, which is several times slower.
//!
//! ```
//! use dlx::rules::{BranchRule, Candidate};
//!
//! struct LastItem;
//!
//! impl BranchRule for LastItem {
//!     fn score(&self, candidate: &Candidate) -> f64 {
//!         -(candidate.item.index() as f64)
//!     }
//! }
//! ```

use std::sync::Arc;

use crate::ItemId;

pub(crate) use sealed::Builtin;

mod sealed {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Builtin {
        First,
        Fewest,
        Weighted,
        Random,
        /// The branches less one, times a whole number for each item.
        Scaled,
    }
}

/// An item that still needs covering, as a rule sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The item.
    pub item: ItemId,
    /// How many branches choosing it would open. At least 1: dead ends are never offered.
    pub branches: u32,
    /// How many dead ends this item has caused in this thread's part of the search.
    pub failures: u32,
    /// A number in `0.0..1.0` drawn from the solver's seed, fresh for each candidate.
    pub noise: f64,
}

/// Scores the items at a node. The search branches on the lowest score, the first among equals.
pub trait BranchRule: Send + Sync {
    /// The score of one item.
    fn score(&self, candidate: &Candidate) -> f64;

    /// Which of this module's rules it is. `bits` has vector code for those.
    #[doc(hidden)]
    fn builtin(&self) -> Option<Builtin> {
        None
    }
}

impl<R: BranchRule + ?Sized> BranchRule for Arc<R> {
    fn score(&self, candidate: &Candidate) -> f64 {
        (**self).score(candidate)
    }

    fn builtin(&self) -> Option<Builtin> {
        (**self).builtin()
    }
}

/// The first item that needs covering.
#[derive(Clone, Copy, Debug)]
pub struct FirstItem;

impl BranchRule for FirstItem {
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::First)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        candidate.item.index() as f64
    }
}

/// The item with the fewest options, which is also what the tree methods take without a rule.
#[derive(Clone, Copy, Debug)]
pub struct FewestOptions;

impl BranchRule for FewestOptions {
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::Fewest)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        f64::from(candidate.branches)
    }
}

/// Forced moves first, then the item with the fewest options for the failures it has caused.
#[derive(Clone, Copy, Debug)]
pub struct Weighted;

impl BranchRule for Weighted {
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::Weighted)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        f64::from(candidate.branches - 1) / (f64::from(candidate.failures) + 1.0)
    }
}

/// Forced moves first, then any item, drawn with the solver's seed.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl BranchRule for Random {
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::Random)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        if candidate.branches == 1 { -1.0 } else { candidate.noise }
    }
}
