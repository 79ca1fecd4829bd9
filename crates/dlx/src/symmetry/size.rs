//! A race between ways of breaking a group, on samples of their search trees.

use super::orbits::Branch;
use crate::Problem;
use crate::budget::Context;
use crate::tree::{SMALLEST_SAMPLE, Tree, sampled_ticks};

/// The part of the search's own ticks that the race may take, and a cap on it.
const OVERHEAD: f64 = 0.04;
const MOST_TICKS: f64 = 1e9;

/// Of the branches that force equally many options, only so many are sampled.
const STRATUM: usize = 6;

/// So few branches cost little to set up in any problem.
const FEW_BRANCHES: usize = 16;

/// What choosing a way may take, for a search of `ticks` once it is broken.
pub(crate) fn breaking_ticks(ticks: f64) -> f64 {
    (OVERHEAD * ticks).min(MOST_TICKS)
}

/// The best of `ways`, which come in order of promise, or `root` unbroken, which takes `whole`.
pub(super) fn smallest(
    problem: &Problem,
    (root, whole): (Branch, f64),
    ways: impl Iterator<Item = Vec<Branch>>,
    tree: Tree,
    context: &Context,
) -> Vec<Branch> {
    let budget = breaking_ticks(whole / root.rest.len() as f64);
    let pays = |way: &Vec<Branch>| way.len() <= FEW_BRANCHES || set_up(problem, way) < whole / 8.0;
    let (mut field, start) = (Vec::<(f64, Vec<Branch>)>::new(), context.ticks());
    for way in ways.filter(pays).chain([vec![root]]) {
        field.push((0.0, way));
        // Making a way can cost more than sampling it.
        let each = (context.ticks() - start) as f64 / field.len() as f64 + 1.5 * SMALLEST_SAMPLE;
        if (field.len() + 1) as f64 * each > budget {
            break;
        }
    }

    // Each round keeps the best third, and so looks three times as closely at those.
    let rounds = (field.len() as f64).log(3.0).ceil();
    let mut own = context.serial();
    while field.len() > 1 && context.check().is_ok() {
        let ticks = budget / rounds / field.len() as f64;
        own.seed = own.seed.wrapping_add(1);
        let sizes = context.parallel(&field, |(_, way)| work(problem, way, ticks, tree, &own));
        for ((score, _), size) in field.iter_mut().zip(sizes) {
            *score = *score / 3.0 + size;
        }
        field.sort_by(|a, b| a.0.total_cmp(&b.0));
        field.truncate(field.len().div_ceil(3));
    }
    field.swap_remove(0).1
}

/// What it takes to start on each branch.
fn set_up(problem: &Problem, way: &[Branch]) -> f64 {
    way.len() as f64 * Tree::set_up(problem) as f64
}

/// The ticks of searching `way`, from a sample that takes about `ticks`.
fn work(problem: &Problem, way: &[Branch], ticks: f64, tree: Tree, context: &Context) -> f64 {
    let mut branches: Vec<&Branch> = way.iter().collect();
    branches.sort_by_key(|branch| branch.sub.forced.len());
    let (mut total, mut allowance) = (set_up(problem, way), ticks);
    for stratum in branches.chunk_by(|a, b| a.sub.forced.len() == b.sub.forced.len()) {
        let chosen = stratum.iter().step_by(stratum.len().div_ceil(STRATUM));
        let count = chosen.len() as f64;
        let chosen = chosen.take_while(|_| context.spend(0, Tree::set_up(problem)).is_ok());
        for left in chosen.filter_map(|branch| problem.restrict(&branch.sub)) {
            total += sampled_ticks(left.problem(), allowance / count, tree, context)
                * stratum.len() as f64
                / count;
        }
        allowance /= 3.0;
    }
    total
}
