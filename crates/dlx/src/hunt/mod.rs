//! How `auto` finds one solution, or that there is none.
//!
//! A small problem first gets a millisecond of `bits`, which ends most. After that every thread
//! runs a `portfolio` of four methods: `repair` and `dive` find solutions by luck and learning,
//! and `learn` and `exhaust` are complete.

mod exhaust;
mod portfolio;
#[cfg(test)]
mod tests;

use exhaust::{Tree, node_work};
use portfolio::Portfolio;

use crate::budget::Context;
use crate::infer::Propagator;
use crate::race::race;
use crate::tree::{self, Found, Goal};
use crate::{OptionId, Problem, StopReason, Strategy};

/// The work of the first probe, and the most entries for which setting it up takes less.
const PROBE: u64 = 1_000_000;
const SMALL: usize = 40_000;

/// An answer, and who found it: `auto` itself stands for the methods that only it has.
pub(crate) struct Finding {
    /// The sorted options, or `None` if there is no solution.
    pub(crate) solution: Option<Vec<OptionId>>,
    pub(crate) by: Strategy,
}

pub(crate) fn first(problem: &Problem, context: &Context) -> Result<Finding, StopReason> {
    context.check()?;
    let mut finding = match probe(problem, context)? {
        Some(finding) => finding,
        None => hunt(problem, context)?,
    };
    finding.solution.iter_mut().for_each(|options| options.sort_unstable());
    Ok(finding)
}

fn probe(problem: &Problem, context: &Context) -> Result<Option<Finding>, StopReason> {
    if problem.entry_count() > SMALL {
        return Ok(None);
    }
    let mut found = Found::new(Goal::First);
    let nodes = (PROBE / node_work(problem)).min(context.nodes_left());
    let exhausted = tree::walk(problem, Strategy::Bits, context).run(nodes, &mut found);
    let go_on = context.tick(found.nodes);
    let solution = found.listed().next().map(<[OptionId]>::to_vec);
    if solution.is_none() && !exhausted {
        return go_on.map(|()| None);
    }
    context.record_depths(0, &found.depths);
    Ok(Some(Finding { solution, by: Strategy::Bits }))
}

fn hunt(problem: &Problem, context: &Context) -> Result<Finding, StopReason> {
    let tree = Tree::new();
    race(context, 2 * Propagator::footprint(problem), |index, own| {
        Portfolio::new(problem, own, &tree, index == 0, context.threads > 1).run()
    })
}
