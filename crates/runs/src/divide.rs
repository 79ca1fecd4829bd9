//! Cutting a ledger into shares of about equal work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;

use dlx::{Answer, Budget, SolveError, Solver, StopReason, Strategy, Subproblem};

use crate::ledger::Ledger;

/// Cutting stops at this many pieces a job, since each piece has to be set up anew.
const PIECES_PER_JOB: usize = 16;

/// Cutting up fewer nodes than this costs more in setting up than balance is worth.
const SMALL: f64 = 2e4;

/// The nodes spent on sizing up one piece: this part of a job's, within these bounds.
const OVERHEAD: f64 = 0.002;
const SAMPLE: RangeInclusive<f64> = 1.6e4..=4e5;

/// The nodes spent on each part for a progress bar.
const GLIMPSE: u64 = 4000;

/// No tree search ends beyond this size, so larger trees need not be told apart.
const VAST: f64 = 1e30;

/// Why there are no shares.
pub(crate) enum Halt {
    Stopped(StopReason),
    Refused(SolveError),
}

impl From<SolveError> for Halt {
    fn from(error: SolveError) -> Self {
        Self::Refused(error)
    }
}

/// Some branches of a term, with a guess at their work.
struct Piece {
    term: usize,
    part: Subproblem,
    nodes: f64,
}

/// `jobs` ledgers that add up to `ledger`. The same seed gives the same ones.
pub(crate) fn divide(ledger: &Ledger, budget: &Budget, jobs: usize) -> Result<Vec<Ledger>, Halt> {
    Ok(deal(ledger, cut(ledger, budget, jobs)?, jobs))
}

/// A rough size of all that is in `ledger`, in nodes.
pub(crate) fn nodes_left(ledger: &Ledger, budget: &Budget) -> f64 {
    let parts = ledger.0.iter().flat_map(|term| term.parts.iter().map(move |part| (term, part)));
    let parts = parts.take_while(|_| budget.check().is_ok());
    let left = parts.filter_map(|(term, part)| term.sheet.problem.restrict(part));
    left.map(|left| size(Solver::new(left.problem()), GLIMPSE).unwrap_or(VAST)).sum()
}

/// Branches on the largest piece until each fits in a job.
fn cut(ledger: &Ledger, budget: &Budget, jobs: usize) -> Result<Vec<Piece>, Halt> {
    let solver = |term: usize| budget.solver(&ledger.0[term].sheet.problem);
    let measure = |term: usize, part: Subproblem, job: f64| {
        let Some(left) = ledger.0[term].sheet.problem.restrict(&part) else {
            return Ok(Piece { term, part, nodes: 1.0 });
        };
        let allowance = (job * OVERHEAD).clamp(*SAMPLE.start(), *SAMPLE.end());
        let solver = budget.solver(left.problem());
        Ok::<_, Halt>(Piece { term, part, nodes: size(solver, allowance as u64)? })
    };
    let parts = ledger.0.iter().enumerate();
    let parts = parts.flat_map(|(at, term)| term.parts.iter().map(move |part| (at, part.clone())));
    let mut fresh =
        parts.map(|(term, part)| measure(term, part, 0.0)).collect::<Result<Vec<_>, _>>()?;
    let limit = fresh.len() + jobs * PIECES_PER_JOB;
    // Positive floats sort as their bits do. The serial number keeps equal ones apart.
    let (mut open, mut whole, mut serial) = (BTreeMap::new(), Vec::new(), 0);
    let (mut total, mut peak) = (0f64, 0f64);
    loop {
        for piece in fresh.drain(..) {
            (total, serial) = (total + piece.nodes, serial + 1);
            open.insert((piece.nodes.to_bits(), Reverse(serial)), piece);
        }
        let pieces = open.len() + whole.len();
        // Once a vast piece has left the total, rounding error may be all that remains of it.
        if total < peak * 1e-6 {
            total = open.values().chain(&whole).map(|piece: &Piece| piece.nodes).sum();
            peak = 0.0;
        }
        peak = total.max(peak);
        let Some(largest) = open.last_entry() else { break };
        let job = total / jobs as f64;
        let is_enough = match ledger.0[largest.get().term].is_tree {
            true => largest.get().nodes <= job.max(SMALL.min(3.0 * job)) || pieces >= limit,
            false => true,
        };
        if jobs == 1 || pieces >= jobs && is_enough {
            break;
        }
        budget.check().map_err(Halt::Stopped)?;
        let piece = largest.remove();
        let parts = solver(piece.term).split(&piece.part)?;
        match &parts[..] {
            [only] if *only == piece.part => whole.push(piece),
            [only] => {
                total -= piece.nodes;
                fresh.push(Piece { part: only.clone(), ..piece });
            }
            _ => {
                total -= piece.nodes;
                for part in parts {
                    fresh.push(measure(piece.term, part, job)?);
                }
            }
        }
    }
    Ok(open.into_values().rev().chain(whole).collect())
}

/// The nodes of the solver's search tree, from a sample of about `allowance` nodes.
fn size(solver: Solver, allowance: u64) -> Result<f64, Halt> {
    let solver = solver.strategy(Strategy::Bits).threads(1);
    for nodes in [allowance, allowance * 16] {
        match solver.clone().node_limit(nodes).estimate()?.answer {
            Answer::Solved(estimate) => return Ok(estimate.nodes.value.to_f64().clamp(1.0, VAST)),
            Answer::Stopped(StopReason::NodeLimit) | Answer::Unsolvable => {}
            Answer::Stopped(reason) => return Err(Halt::Stopped(reason)),
        }
    }
    Ok(VAST)
}

/// Gives each piece, the largest first, to the job that has least so far.
fn deal(ledger: &Ledger, pieces: Vec<Piece>, jobs: usize) -> Vec<Ledger> {
    let mut hands = vec![BTreeMap::<usize, Vec<Subproblem>>::new(); jobs];
    let mut loads: BinaryHeap<_> = (0..jobs).map(|job| Reverse((0f64.to_bits(), job))).collect();
    for piece in pieces {
        let mut lightest = loads.peek_mut().expect("there is a job");
        let Reverse((load, job)) = &mut *lightest;
        *load = (f64::from_bits(*load) + piece.nodes).to_bits();
        hands[*job].entry(piece.term).or_default().push(piece.part);
    }
    let term = |(at, parts): (usize, _)| ledger.0[at].with_parts(parts);
    hands.into_iter().map(|hand| Ledger(hand.into_iter().map(term).collect())).collect()
}
