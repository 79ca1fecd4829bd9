//! A shorter tree search for a plain count, by a symmetry that is known or that is found.

use super::detect::{OPTION_BYTES, PASS_TICKS, detect};
use super::orbits::{Branch, by_weight};
use super::{Symmetry, breaking};
use crate::budget::Context;
use crate::tree::Tree;
use crate::{Problem, Residual, Subproblem};

/// A search of so many ticks is expected to gain the whole order of its group.
const FULL_GAIN_TICKS: f64 = 1e10;

/// Symmetry is not expected to save more than this factor.
pub(crate) const LIKELY_GAIN: f64 = 16.0;

/// Looking for it may take a few milliseconds, and this share of the search besides.
const FREE_TICKS: f64 = 4e6;
const SEARCH_SHARE: f64 = 1.0 / 16.0;
const MOST_PASSES: f64 = 4_000.0;

/// The ticks that a caller is taken to spend on its symmetry, for each entry.
const CALLER_TICKS: u64 = 100;

/// Where a shortcut comes from. Nothing is spent on it until it is asked for.
pub(crate) enum ShortcutSource<'v> {
    Search(Search),
    Known(Shortcut),
    /// From the caller, or else from the problem.
    Caller(Box<dyn FnOnce() -> Option<Symmetry> + 'v>),
}

/// A look at the problem itself.
#[derive(Clone, Default)]
pub(crate) struct Search {
    /// It is due once a count is worth so many ticks.
    pub(crate) due: f64,
    /// What the problem is a simplified form of, with the same solutions. Simplifying stops where
    /// it no longer pays, so it can hide a symmetry as well as reveal one.
    pub(crate) origin: Option<(Problem, Residual)>,
}

impl ShortcutSource<'_> {
    /// A shortcut to a count that would take about `ticks`.
    pub(crate) fn shortcut(
        self,
        problem: &Problem,
        ticks: f64,
        context: &Context,
    ) -> Option<Shortcut> {
        let search = |problem: &Problem| {
            let pass = PASS_TICKS as f64 * problem.entry_count() as f64;
            let passes = ((FREE_TICKS + SEARCH_SHARE * ticks) / pass).min(MOST_PASSES);
            let fits = problem.option_count() <= context.memory() / OPTION_BYTES;
            fits.then(|| detect(problem, passes as usize, context))?.map(|s| Shortcut::whole(&s))
        };
        let shortcut = match self {
            Self::Search(Search { origin, .. }) => {
                let own = search(problem);
                let order = own.as_ref().map_or(1, Shortcut::order);
                let hidden = origin.filter(|_| (order as f64) < LIKELY_GAIN / 2.0).and_then(
                    |(whole, left)| Some(Shortcut { onto: Some(left), ..search(&whole)? }),
                );
                hidden.filter(|hidden| hidden.order() > order).or(own)?
            }
            Self::Known(shortcut) => shortcut,
            Self::Caller(symmetry) => {
                context.charge(0, CALLER_TICKS * problem.entry_count() as u64);
                symmetry().map(|own| Shortcut::whole(&own)).or_else(|| search(problem))?
            }
        };
        (shortcut.order() > 1).then_some(shortcut)
    }
}

/// A part of a problem, and a group that permutes its solutions.
#[derive(Clone)]
pub(crate) struct Shortcut {
    pub(crate) problem: Problem,
    pub(super) symmetry: Symmetry,
    pub(super) root: Box<Branch>,
    /// The simplified form of the problem that is searched in its place, if any.
    pub(super) onto: Option<Residual>,
}

impl Shortcut {
    /// The whole problem of a symmetry.
    pub(crate) fn whole(symmetry: &Symmetry) -> Self {
        let root = Branch { sub: Subproblem::default(), weight: 1, rest: symmetry.total() };
        Self {
            problem: symmetry.0.problem.clone(),
            symmetry: symmetry.clone(),
            root: Box::new(root),
            onto: None,
        }
    }

    pub(crate) fn part(&self) -> &Subproblem {
        &self.root.sub
    }

    /// The number of maps.
    pub(crate) fn order(&self) -> usize {
        self.root.rest.len()
    }

    /// A forecast of the factor that it saves on a search of `ticks`. A short one falls short of
    /// the order, since it cannot afford to look for the best way of breaking.
    pub(crate) fn gain(&self, ticks: f64) -> f64 {
        let power = (ticks.ln() / FULL_GAIN_TICKS.ln()).powi(2).min(1.0);
        LIKELY_GAIN.min((self.order() as f64).powf(power))
    }

    /// Parts whose counts, times their weights, add up to that of the whole part, which takes
    /// `tree` about `ticks`. Choosing them takes a few hundredths of the search that is left.
    pub(crate) fn terms(
        &self,
        ticks: f64,
        tree: Tree,
        context: &Context,
    ) -> Vec<(usize, Vec<Subproblem>)> {
        let (group, root) = (self.symmetry.group(), Branch::clone(&self.root));
        let mut branches = breaking::measured(&self.problem, group, (root, ticks), tree, context);
        if let Some(left) = &self.onto {
            branches.retain_mut(|one| left.own_part(&one.sub).map(|own| one.sub = own).is_some());
        }
        by_weight(branches)
    }
}
