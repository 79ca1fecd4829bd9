//! Choosing where to break a group, so that the search that is left is the smallest.

use super::elements::Elements;
use super::group::Group;
use super::orbits::{Branch, Orbits, Pivot};
use super::size;
use crate::budget::Context;
use crate::tree::Tree;
use crate::{Problem, Subproblem};

/// How many items of each kind compete.
const FIXED_PIVOTS: usize = 16;
const OTHER_PIVOTS: usize = 3;

/// What is left of a group is broken again at most this often. Deeper branches are few and small.
const MAX_DEPTH: usize = 3;

/// Branches that stand for all solutions of `problem`, on the item with the fewest orbits.
pub(super) fn unmeasured(
    problem: &Problem,
    group: &Group,
    elements: Elements,
    context: &Context,
) -> Vec<Branch> {
    let root = Branch { sub: Subproblem::default(), weight: 1, rest: elements };
    deepen(problem, group, vec![root], MAX_DEPTH + 1, context)
}

/// Branches that stand for all solutions of `root`, on the item that leaves the least work.
/// Unbroken, it would take about `whole` ticks of `tree`.
pub(super) fn measured(
    problem: &Problem,
    group: &Group,
    (root, whole): (Branch, f64),
    tree: Tree,
    context: &Context,
) -> Vec<Branch> {
    if root.rest == Elements::IDENTITY || context.check().is_err() {
        return vec![root];
    }
    let Some(orbits) = Orbits::new(problem, group, &root, context) else { return Vec::new() };
    let (fixed, others): (Vec<Pivot>, Vec<Pivot>) =
        orbits.pivots().into_iter().partition(|p| p.is_fixed);
    // A branch that is left unbroken is still right, so a stop only cuts the choice short.
    let goes_on = |_: &&Pivot| context.check().is_ok();
    let on_fixed =
        fixed.iter().take(FIXED_PIVOTS).take_while(goes_on).filter_map(|pivot| orbits.split(pivot));
    let on_others = others.iter().take(OTHER_PIVOTS).take_while(goes_on).filter_map(|pivot| {
        orbits.split(pivot).or_else(|| {
            // Too many branches: settle for the maps that keep the item in place.
            let smaller = Branch { rest: orbits.stabiliser(pivot.item), ..root.clone() };
            let orbits = Orbits::new(problem, group, &smaller, context)?;
            orbits.split(&orbits.pivot(pivot.item))
        })
    });
    let broken =
        on_fixed.chain(on_others).map(|split| deepen(problem, group, split, MAX_DEPTH, context));
    size::smallest(problem, (root.clone(), whole), broken, tree, context)
}

/// Breaks what is left of the group in each branch, wherever it keeps a required item in place.
fn deepen(
    problem: &Problem,
    group: &Group,
    branches: Vec<Branch>,
    depth: usize,
    context: &Context,
) -> Vec<Branch> {
    let further = |branch: &Branch| {
        let orbits = Orbits::new(problem, group, branch, context)?;
        orbits.split(orbits.pivots().iter().find(|pivot| pivot.is_fixed)?)
    };
    // Among many branches, each is too small to be worth the setting up of more.
    let is_worthwhile = depth > 0 && branches.len() <= 16;
    let mut leaves = Vec::new();
    for branch in branches {
        let is_open = is_worthwhile && branch.rest != Elements::IDENTITY && context.check().is_ok();
        match is_open.then(|| further(&branch)).flatten() {
            Some(split) => leaves.extend(deepen(problem, group, split, depth - 1, context)),
            None => leaves.push(branch),
        }
    }
    leaves
}
