//! The solver: discover the shapes, find a cover, and put it on the board.

use dlx::{Answer, Budget, Outcome, SolveError, Stats, StopReason};

use crate::cover::Cover;
use crate::discover::{self, Cells, Kind};
use crate::mixes::{Bounds, Supply};
use crate::{Board, IllegalCall};

/// The nodes for each single mix in the first round.
const FIRST_NODES: u64 = 20_000;
/// The single mixes in the first round.
const FIRST_MIXES: usize = 8;

/// Why [`solve_within`] could not do its work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TetrisError {
    /// With pieces already down, the five calls cannot tell what is left of the stock.
    #[error("the board must be empty at the start")]
    NotEmpty,
    /// The board refused a call that its own answers had allowed.
    #[error("the board refused a legal call: {0}")]
    Refused(#[from] IllegalCall),
    /// The engine could not start.
    #[error(transparent)]
    Engine(#[from] SolveError),
}

/// Covers an empty board through its five calls, and leaves it empty when there is no cover or
/// the search is stopped.
///
/// A node limit in `budget` may be ignored.
///
/// # Errors
/// See [`TetrisError`].
pub fn solve_within(board: &mut dyn Board, budget: &Budget) -> Result<Outcome<()>, TetrisError> {
    if discover::covered(board)? != 0 {
        return Err(TetrisError::NotEmpty);
    }
    let mut kinds = discover::kinds(board)?;
    let mut stats = Stats::default();
    let answer = match search(&kinds, budget, &mut stats)? {
        Answer::Solved(mut pieces) => {
            pieces.sort_by_key(|(_, cells)| cells.trailing_zeros());
            for (kind, cells) in pieces {
                let (x, y) = discover::coordinates(cells.trailing_zeros() as usize);
                board.place(kinds[kind].copies.remove(0), x, y, true)?;
            }
            Answer::Solved(())
        }
        Answer::Unsolvable => Answer::Unsolvable,
        Answer::Stopped(reason) => Answer::Stopped(reason),
    };
    stats.elapsed = budget.elapsed();
    Ok(Outcome::new(answer, stats))
}

/// Searches all mixes of sizes at once and, in turn with that, one mix at a time.
///
/// The first is quick when nearly any start can be finished or none can. The second is quick when
/// few mixes add up, since a search within one never runs out of the sizes it needs.
fn search(
    kinds: &[Kind],
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Answer<Vec<(usize, Cells)>>, SolveError> {
    let supply = Supply::new(kinds.iter().flat_map(|kind| kind.copies.iter().map(|_| kind.size)));
    let Some(any_mix) = supply.bounds() else { return Ok(Answer::Unsolvable) };
    let mut attempt = |bounds: &Bounds, nodes: u64| -> Result<_, SolveError> {
        let cover = Cover::new(kinds, bounds);
        let outcome = budget.solver(&cover.problem).node_limit(nodes).first()?;
        stats.include(&outcome.stats);
        Ok(match outcome.answer {
            Answer::Solved(options) => Answer::Solved(cover.pieces(&options)),
            Answer::Unsolvable => Answer::Unsolvable,
            Answer::Stopped(reason) => Answer::Stopped(reason),
        })
    };

    let mut refuted = Vec::new();
    let (mut nodes, mut width) = (FIRST_NODES, FIRST_MIXES);
    loop {
        let mut open = supply.mixes(refuted.len() + width + 1);
        open.retain(|mix| !refuted.contains(mix));
        match open.as_slice() {
            [] => return Ok(Answer::Unsolvable),
            [last] => return attempt(last, u64::MAX),
            _ => {}
        }
        match attempt(&any_mix, nodes.saturating_mul(open.len() as u64 / 2))? {
            Answer::Stopped(StopReason::NodeLimit) => {}
            settled => return Ok(settled),
        }
        for mix in open {
            match attempt(&mix, nodes)? {
                Answer::Stopped(StopReason::NodeLimit) => {}
                Answer::Unsolvable => refuted.push(mix),
                settled => return Ok(settled),
            }
        }
        (nodes, width) = (nodes.saturating_mul(4), width.saturating_mul(2));
    }
}
