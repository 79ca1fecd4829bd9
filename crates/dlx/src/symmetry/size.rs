//! Samples of search trees, and a race between ways of breaking a group.
//! Work is measured in nodes, so every choice depends only on the seed.

use super::orbits::Branch;
use crate::budget::Context;
use crate::estimate::Sampler;
use crate::methods::memo::Counter;
use crate::{Problem, Strategy};

/// No tree search of more nodes than this comes to an end.
pub(super) const VAST: f64 = 1e17;

/// The part of the search's own work that the race may take, and a cap on it.
const OVERHEAD: f64 = 0.04;
const MOST_NODES: f64 = 3e7;

/// The nodes of a first glance at a tree, and of the smallest sample that tells two ways apart.
const GLANCE: f64 = 2e4;
const SAMPLE: f64 = 1e5;

/// Of the branches that force equally many options, only so many are sampled.
const STRATUM: usize = 6;

/// So few branches cost little to set up in any problem.
const FEW_BRANCHES: usize = 16;

/// An estimate of a search tree.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub(super) nodes: f64,
    pub(super) solutions: f64,
}

/// A rough size, at a cost that is small beside the search.
pub(super) fn glance(problem: &Problem, context: &Context) -> Size {
    let first = sample(problem, GLANCE, context);
    let closer = (first.nodes * OVERHEAD / 16.0).min(2.0 * SAMPLE);
    if closer > GLANCE && first.nodes < VAST { sample(problem, closer, context) } else { first }
}

/// Whether `memo` should beat a search of a tree of this size with a group of `order` broken.
pub(super) fn suits_memo(problem: &Problem, size: Size, order: usize, context: &Context) -> bool {
    let nodes = size.nodes / order as f64;
    // Asking takes several passes over the problem, which a short search for rare solutions spares.
    let is_worth_asking =
        nodes > 500.0 * problem.entry_count() as f64 || 100.0 * size.solutions > size.nodes;
    is_worth_asking && Counter::new(problem, context).is_ok_and(|memo| memo.work() < 2.0 * nodes)
}

/// The best of `ways`, which come in order of promise, or `root` unbroken, which takes `whole`.
pub(super) fn smallest(
    problem: &Problem,
    (root, whole): (Branch, f64),
    ways: impl Iterator<Item = Vec<Branch>>,
    context: &Context,
) -> Vec<Branch> {
    let budget = (OVERHEAD * whole / root.rest.len() as f64).min(MOST_NODES);
    let pays = |way: &Vec<Branch>| way.len() <= FEW_BRANCHES || set_up(problem, way) < whole / 4.0;
    let entrants = ((budget / SAMPLE / 1.5) as usize).max(1);
    let ways = ways.filter(pays).chain([vec![root]]).take(entrants);
    let mut field: Vec<(f64, Vec<Branch>)> = ways.map(|way| (0.0, way)).collect();

    // Each round keeps the best third, and so looks three times as closely at those.
    let rounds = (field.len() as f64).log(3.0).ceil();
    let mut context = context.clone();
    while field.len() > 1 && context.check().is_ok() {
        let nodes = budget / rounds / field.len() as f64;
        context.seed = context.seed.wrapping_add(1);
        let sizes =
            context.parallel(field.len(), |at| work(problem, &field[at].1, nodes, &context));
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
    (way.len() * (problem.entry_count() / 16 + 100)) as f64
}

/// The work of searching `way`, from a sample of about `nodes`.
fn work(problem: &Problem, way: &[Branch], nodes: f64, context: &Context) -> f64 {
    let mut branches: Vec<&Branch> = way.iter().collect();
    branches.sort_by_key(|branch| branch.sub.forced.len());
    let (mut total, mut allowance) = (set_up(problem, way), nodes);
    for stratum in branches.chunk_by(|a, b| a.sub.forced.len() == b.sub.forced.len()) {
        let chosen = stratum.iter().step_by(stratum.len().div_ceil(STRATUM));
        let count = chosen.len() as f64;
        let chosen = chosen.take_while(|_| context.check().is_ok());
        for left in chosen.filter_map(|branch| problem.restrict(&branch.sub)) {
            let size = sample(left.problem(), allowance / count, context);
            total += size.nodes * stratum.len() as f64 / count;
        }
        allowance /= 3.0;
    }
    total
}

/// The size of a tree from a sample of about `nodes`; infinite when no trial came to its end.
fn sample(problem: &Problem, nodes: f64, context: &Context) -> Size {
    /// What a trial's nodes near the root cost beyond their number.
    const TRIAL: f64 = 1e3;
    /// A trial that takes this many times the allowance is in a tree too deep to sample.
    const PATIENCE: f64 = 8.0;
    let own = context.serial().child(Some((PATIENCE * nodes.max(SAMPLE)) as u64));
    let mut sampler = Sampler::new(problem, Strategy::Bits, &own);
    let (mut sum, mut trials) = (Size::default(), 0.0);
    while let Ok(trial) = sampler.trial(&own) {
        sum.nodes += trial.nodes.to_f64();
        sum.solutions += trial.solutions.to_f64();
        trials += 1.0;
        // A tree that was searched whole is known exactly.
        let is_settled = sum.nodes > 100.0 * VAST || sum.nodes < own.nodes() as f64 + 0.5;
        if is_settled || trials >= 2.0 && own.nodes() as f64 + trials * TRIAL >= nodes {
            break;
        }
    }
    if trials == 0.0 {
        return Size { nodes: f64::INFINITY, solutions: 0.0 };
    }
    Size { nodes: sum.nodes / trials, solutions: sum.solutions / trials }
}
