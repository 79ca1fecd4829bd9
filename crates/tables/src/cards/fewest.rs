//! The fewest clues that single out one solution.
//!
//! Each other solution, a *rival*, breaks some of the clues, and a card needs one of those. So a
//! card is a hitting set of sets that are far too many to list. They are met as they are needed: a
//! set of clues that hits all known rivals is either a card, or gives more rivals.

use std::ops::ControlFlow;

use dlx::{OptionId, Solver};
use polycover_polyform::Reduction;
use polycover_spec::{Placed, Puzzle, Solution};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::Clues;
use crate::Error;
use crate::asker::Asker;

/// The ticks that may go into doing with fewer clues, once none is to spare.
const EFFORT: u64 = 1_000_000_000;

/// The ticks of listing the placements, for each cell of the board and each entry of the stock.
const BUILD_TICKS: u64 = 400;

/// Clues that leave only `answer` and of which none is to spare, and whether they are proved to be
/// the fewest. `None` if all clues together leave another solution.
pub(super) fn clues(
    puzzle: &Puzzle,
    kind: Clues,
    answer: &Solution,
    asker: &mut Asker,
) -> Result<Option<(Vec<Placed>, bool)>, Error> {
    let mut clues = kind.all(puzzle, answer);
    clues.shuffle(&mut Pcg64Mcg::seed_from_u64(asker.budget.seed()));
    let mut best = Set::of(clues.len(), 0..clues.len());
    let mut hitting = Hitting { puzzle, kind, answer, clues, rivals: Vec::new(), asker, end: 0 };
    if !hitting.is_card(&best)? {
        return Ok(None);
    }
    hitting.thin(&mut best)?;
    hitting.end = hitting.asker.stats.ticks.saturating_add(EFFORT);
    let is_fewest = loop {
        let Some(fewer) = best.len().checked_sub(1) else { break true };
        let mut chosen = Set::of(hitting.clues.len(), []);
        match hitting.extend(&mut chosen.clone(), &mut chosen, fewer)? {
            Ending::Card(card) => best = card,
            Ending::None => break true,
            Ending::Tired => break false,
        }
        hitting.thin(&mut best)?;
    };
    Ok(Some((best.iter().map(|clue| hitting.clues[clue].clone()).collect(), is_fewest)))
}

/// Some of the clues, by their numbers.
#[derive(Clone)]
struct Set(Vec<u64>);

impl Set {
    fn of(all: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; all.div_ceil(64)]);
        members.into_iter().for_each(|clue| set.flip(clue));
        set
    }

    fn flip(&mut self, clue: usize) {
        self.0[clue / 64] ^= 1 << (clue % 64);
    }

    fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|clue| self.0[clue / 64] >> (clue % 64) & 1 == 1)
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    fn without(&self, other: &Self) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().zip(&other.0).map(|(a, b)| a & !b)
    }
}

enum Ending {
    Card(Set),
    None,
    Tired,
}

struct Hitting<'a> {
    puzzle: &'a Puzzle,
    kind: Clues,
    answer: &'a Solution,
    clues: Vec<Placed>,
    /// The clues that each known rival breaks, the fewest first.
    rivals: Vec<Set>,
    asker: &'a mut Asker,
    /// The ticks at which the search for fewer clues ends.
    end: u64,
}

impl Hitting<'_> {
    /// Whether `chosen` leaves only the answer. If not, it misses a known rival afterwards.
    fn is_card(&mut self, chosen: &Set) -> Result<bool, Error> {
        if !self.rivals.iter().all(|rival| rival.meets(chosen)) {
            return Ok(false);
        }
        let clues = chosen.iter().map(|clue| self.clues[clue].clone());
        let reduction =
            Reduction::within(&self.kind.add_to(self.puzzle, clues)?, &self.asker.budget)?;
        self.asker.stats.ticks +=
            BUILD_TICKS * (self.puzzle.board().cells().len() * self.puzzle.pieces().len()) as u64;
        let mut rival = None;
        let visit = |options: &[OptionId]| {
            rival = Some(reduction.solution(options)).filter(|other| other != self.answer);
            if rival.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.asker.finish(Solver::new(reduction.problem()), |solver| solver.each(visit))?;
        let Some(rival) = rival else { return Ok(true) };
        let (board, owners) = (self.puzzle.board(), rival.owners(self.puzzle));
        let holds = |clue: &Placed| {
            let owner = board.index(clue.cells[0]).and_then(|index| owners[index]);
            owner.is_some_and(|owner| self.kind.holds(clue, &rival.pieces()[owner]))
        };
        let broken = (0..self.clues.len()).filter(|&clue| !holds(&self.clues[clue]));
        let broken = Set::of(self.clues.len(), broken);
        let place = self.rivals.partition_point(|known| known.len() <= broken.len());
        self.rivals.insert(place, broken);
        Ok(false)
    }

    /// Takes from a card every clue that it can spare.
    fn thin(&mut self, card: &mut Set) -> Result<(), Error> {
        for clue in Vec::from_iter(card.iter()) {
            card.flip(clue);
            if !self.is_card(card)? {
                card.flip(clue);
            }
        }
        Ok(())
    }

    /// Looks for a card of `chosen` and at most `more` other clues, none of them `barred`.
    fn extend(&mut self, chosen: &mut Set, barred: &mut Set, more: usize) -> Result<Ending, Error> {
        self.asker.budget.check()?;
        self.asker.stats.ticks += 100 + (2 * chosen.0.len() * self.rivals.len()) as u64;
        if self.asker.stats.ticks > self.end {
            return Ok(Ending::Tired);
        }
        if self.is_card(chosen)? {
            return Ok(Ending::Card(chosen.clone()));
        }
        let Some(choices) = self.choices(chosen, barred, more) else { return Ok(Ending::None) };
        for clue in choices.iter() {
            chosen.flip(clue);
            match self.extend(chosen, barred, more - 1)? {
                Ending::None => {}
                ending => return Ok(ending),
            }
            chosen.flip(clue);
            barred.flip(clue);
        }
        choices.iter().for_each(|clue| barred.flip(clue));
        Ok(Ending::None)
    }

    /// The clues that could rule out the missed rival that has the fewest. `None` if over `more`
    /// missed rivals have no such clue in common.
    fn choices(&self, chosen: &Set, barred: &Set, more: usize) -> Option<Set> {
        let (mut fewest, mut taken) = (None::<(u32, &Set)>, vec![0; chosen.0.len()]);
        let mut needed = 0;
        for rival in self.rivals.iter().filter(|rival| !rival.meets(chosen)) {
            let open = rival.without(barred);
            if open.clone().zip(&taken).all(|(open, taken)| open & taken == 0) {
                needed += 1;
                (needed <= more).then_some(())?;
                taken.iter_mut().zip(open.clone()).for_each(|(taken, open)| *taken |= open);
            }
            let size = open.map(u64::count_ones).sum();
            if fewest.is_none_or(|(least, _)| size < least) {
                fewest = Some((size, rival));
            }
        }
        Some(Set(fewest?.1.without(barred).collect()))
    }
}
