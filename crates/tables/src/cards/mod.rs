//! Challenge cards: a few clues that leave a puzzle exactly one solution.

mod answers;
mod fewest;

use std::ops::ControlFlow;
use std::str::FromStr;

use dlx::{Budget, Outcome, Solver, Stats, Strategy, Symmetry};
use polycover_polyform::Reduction;
use polycover_spec::{Placed, Puzzle, Solution};

use self::answers::Answers;
use crate::asker::Asker;
use crate::{Error, in_parallel};

/// The most cards of one call.
pub const MAX_CARDS: usize = 10_000;

/// Grading a card stops at this many tries.
const MOST_TRIES: u64 = 1_000_000;

/// The search for cards ends when so many answers in a row could not be singled out.
const MOST_FAILURES: usize = 100;

/// What a card shows of its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clues {
    /// Pieces in their places.
    Pieces,
    /// Cells, each with the piece that covers it.
    Cells,
}

impl FromStr for Clues {
    type Err = polycover_spec::Error;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "pieces" => Ok(Self::Pieces),
            "cells" => Ok(Self::Cells),
            _ => Err(polycover_spec::Error::new("the clues of a card are `pieces` or `cells`")),
        }
    }
}

impl Clues {
    /// All that could be shown of `answer`, and that `puzzle` does not show already.
    fn all(self, puzzle: &Puzzle, answer: &Solution) -> Vec<Placed> {
        let pieces = answer.pieces().iter().map(|one| Placed::new(one.piece, one.cells.clone()));
        let pieces = pieces.filter(|placed| !puzzle.pinned().contains(placed));
        let cells = |placed: Placed| {
            let cells = placed.cells.into_iter().filter(|&cell| puzzle.clue(cell).is_none());
            cells.map(move |cell| Placed::new(placed.piece, [cell]))
        };
        match self {
            Self::Pieces => pieces.collect(),
            Self::Cells => pieces.flat_map(cells).collect(),
        }
    }

    fn add_to(
        self,
        puzzle: &Puzzle,
        clues: impl Iterator<Item = Placed>,
    ) -> Result<Puzzle, polycover_spec::Error> {
        match self {
            Self::Pieces => puzzle.clone().with_pinned(clues),
            Self::Cells => puzzle.clone().with_clues(clues.map(|clue| (clue.cells[0], clue.piece))),
        }
    }

    /// Whether a clue holds, given the piece on its first cell.
    fn holds(self, clue: &Placed, piece: &Placed) -> bool {
        clue.piece == piece.piece && (self == Self::Cells || clue.cells == piece.cells)
    }
}

/// A puzzle with exactly one solution, which would have more without any one of its new clues.
#[derive(Clone, Debug)]
pub struct Card {
    puzzle: Puzzle,
    clues: Vec<Placed>,
    answer: Solution,
    tries: u64,
    is_fewest: bool,
}

impl Card {
    /// The puzzle with the card's clues, as pins or as cell clues.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The clues that it adds to the puzzle. A cell clue is its piece on that one cell.
    pub fn clues(&self) -> &[Placed] {
        &self.clues
    }

    /// What a player sees: its clues, and those that the puzzle had.
    pub fn shown(&self) -> Solution {
        let pins = self.puzzle.pinned();
        let is_bare = |cell| pins.iter().all(|pin| !pin.cells.contains(cell));
        let cells = self.puzzle.clues().iter().filter(|(cell, _)| is_bare(cell));
        let cells = cells.map(|&(cell, piece)| Placed::new(piece, [cell]));
        Solution::new(pins.iter().cloned().chain(cells))
    }

    /// Its one solution.
    pub fn answer(&self) -> &Solution {
        &self.answer
    }

    /// How many placements Knuth's Algorithm X tries to find the answer and rule out all else, when
    /// it always fills the cell or places the piece that has the fewest choices. At most 1,000,000.
    pub fn tries(&self) -> u64 {
        self.tries
    }

    /// The digits of [`tries`](Self::tries): each grade takes ten times the work of the one below.
    pub fn grade(&self) -> u32 {
        self.tries.max(1).ilog10() + 1
    }

    /// Whether it is proved that no fewer clues single out this answer.
    pub fn is_fewest(&self) -> bool {
        self.is_fewest
    }

    /// The card for an answer, unless even all its clues leave another solution.
    fn new(
        puzzle: &Puzzle,
        kind: Clues,
        answer: &Solution,
        asker: &mut Asker,
    ) -> Result<Option<Self>, Error> {
        let Some((mut clues, is_fewest)) = fewest::clues(puzzle, kind, answer, asker)? else {
            return Ok(None);
        };
        clues.sort_unstable();
        let puzzle = kind.add_to(puzzle, clues.iter().cloned())?;
        let reduction = Reduction::within(&puzzle, &asker.budget)?;
        let pins = puzzle.pinned().len() as u64;
        let solver = asker.budget.solver(reduction.problem()).strategy(Strategy::Links);
        let stats = solver.node_limit(MOST_TRIES + pins + 1).count()?.stats;
        asker.budget.check()?;
        asker.stats.ticks += stats.ticks;
        let tries = stats.nodes.saturating_sub(pins + 1).min(MOST_TRIES);
        Ok(Some(Self { puzzle, clues, answer: answer.clone(), tries, is_fewest }))
    }
}

/// Shows `visit` up to `limit` cards, and answers with their number. No two have answers that a map
/// of `symmetry` relates. `solver` is that of the reduction. The cards depend on the budget's seed,
/// and not on its threads.
pub fn cards(
    (reduction, solver, symmetry): (&Reduction, &Solver, Option<&Symmetry>),
    kind: Clues,
    limit: usize,
    budget: &Budget,
    mut visit: impl FnMut(Card) -> ControlFlow<()>,
) -> Result<Outcome<u64>, Error> {
    let refuse = |cause: String| Err(polycover_spec::Error::new(cause).into());
    if limit > MAX_CARDS {
        return refuse(format!("too many cards: the limit is {MAX_CARDS}"));
    }
    let mut asker = Asker::new(&budget.with(|settings| settings.threads(1)));
    let mut make = || -> Result<Option<u64>, Error> {
        let Some(mut answers) = Answers::new(reduction, solver, symmetry, limit, &mut asker)?
        else {
            return Ok(None);
        };
        let (mut made, mut failures) = (0, 0);
        while made < limit && failures < MOST_FAILURES {
            let wanted = budget.threads().min(limit - made).min(MOST_FAILURES - failures);
            let batch = answers.next(wanted, &mut asker)?;
            let results = in_parallel(budget, &batch, |answer, budget| -> (_, Stats) {
                let mut asker = Asker::new(budget);
                (Card::new(reduction.puzzle(), kind, answer, &mut asker), asker.stats)
            });
            results.iter().for_each(|(_, stats)| asker.stats.include(stats));
            for (card, _) in results {
                failures += 1;
                let Some(card) = card? else { continue };
                (made, failures) = (made + 1, 0);
                if visit(card).is_break() {
                    return Ok(Some(made as u64));
                }
            }
            if batch.len() < wanted {
                break;
            }
        }
        Ok(Some(made as u64))
    };
    match make() {
        Ok(Some(0)) if limit > 0 => refuse(match kind {
            Clues::Cells => {
                "no solution was found that cell clues single out: copies of a piece can trade \
                 cells; give placed pieces as clues"
            }
            Clues::Pieces => {
                "no solution was found that placed pieces single out: with all of them in place, a \
                 piece could still be added, or show other colours"
            }
        }
        .to_owned()),
        made => asker.outcome(made),
    }
}
