//! The ways to close one label from each of a puzzle's lists.

use std::ops::Range;

use dlx::{Answer, BigUint, Budget, OptionId, Outcome, Stats, Subproblem};
use polycover_polyform::Reduction;
use polycover_spec::{Cell, Moves, Piece, Placed, Puzzle, Shape, Stock};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;

/// The cases of a puzzle, numbered so that the last list turns fastest.
#[derive(Clone, Debug)]
pub struct Cases<'a> {
    puzzle: &'a Puzzle,
    count: u64,
    /// For each list and each of its labels, the cells that are still open.
    cells: Vec<Vec<Vec<Cell>>>,
}

impl<'a> Cases<'a> {
    /// It fails if the puzzle lists no cases, or 2^64 of them.
    pub fn of(puzzle: &'a Puzzle) -> Result<Self, polycover_spec::Error> {
        let lists = puzzle.cases();
        let count = lists.iter().try_fold(1u64, |count, list| count.checked_mul(list.len() as u64));
        let count = match count {
            Some(count) if !lists.is_empty() => Ok(count),
            Some(_) => {
                Err("the puzzle has no `cases`: lists of labels, of which a case closes one each")
            }
            None => Err("too many cases: the limit is 2^64 - 1"),
        };
        let (board, mut open) = (puzzle.board(), FxHashMap::<&str, Vec<Cell>>::default());
        for (cell, label) in board.labels().iter().filter(|(cell, _)| board.index(*cell).is_some())
        {
            open.entry(label).or_default().push(*cell);
        }
        let cells = |label: &String| open.get(label.as_str()).cloned().unwrap_or_default();
        let cells = lists.iter().map(|list| list.iter().map(cells).collect()).collect();
        Ok(Self { puzzle, count: count.map_err(polycover_spec::Error::new)?, cells })
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// For each list, the place in it of a case's label.
    fn places(&self, case: u64) -> impl Iterator<Item = usize> {
        self.cells.iter().scan(self.count, move |period, list| {
            *period /= list.len() as u64;
            Some((case / *period % list.len() as u64) as usize)
        })
    }

    /// The labels that a case closes.
    pub fn labels(&self, case: u64) -> Vec<String> {
        self.places(case).zip(self.puzzle.cases()).map(|(at, list)| list[at].clone()).collect()
    }

    fn closed(&self, case: u64) -> Vec<Cell> {
        let cells = self.places(case).zip(&self.cells).flat_map(|(at, list)| &list[at]);
        let mut cells = Vec::from_iter(cells.copied());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether [`count_together`](Self::count_together) can serve. A rule would take the peg that
    /// it puts on a closed cell for a piece.
    pub fn can_share(&self) -> bool {
        !self.puzzle.has_rules()
    }

    /// The counts of some cases from one diagram of the open board, on which a peg stands for a
    /// closed cell. A case that closes a cell where no peg can stand has `None`. The answer is
    /// `Stopped` as [`count_cases`](dlx::Solver::count_cases) says, and never `Unsolvable`.
    pub fn count_together(
        &self,
        cases: Range<u64>,
        budget: &Budget,
    ) -> Result<Outcome<Vec<Option<BigUint>>>, Error> {
        let closed = |case| budget.check().map(|()| self.closed(case));
        let closed = cases.map(closed).collect::<Result<Vec<_>, _>>()?;
        let Some(&first) = closed.iter().flatten().next().filter(|_| self.can_share()) else {
            return Ok(Outcome::new(Answer::Solved(vec![None; closed.len()]), Stats::default()));
        };
        let sizes = || closed.iter().map(|cells| cells.len() as u64);
        let peg = Piece::new("", Shape::new(self.puzzle.grid(), [first])?)
            .with_moves(Moves::Reflect)
            .with_stock(Stock::range(sizes().min().unwrap_or(0), sizes().max())?);
        let open = Reduction::within(&self.puzzle.clone().with_piece(peg)?, budget)?;
        let peg_on = |&cell: &Cell| {
            let option = open.option(&Placed::new(self.puzzle.pieces().len(), [cell]))?;
            Some((cell, option))
        };
        let pegs = FxHashMap::from_iter(self.puzzle.board().cells().iter().filter_map(peg_on));
        let options = |cells: Vec<Cell>| cells.iter().map(|cell| pegs.get(cell).copied()).collect();
        let cases: Vec<Option<Vec<OptionId>>> = closed.into_iter().map(options).collect();
        let is_shared = Vec::from_iter(cases.iter().map(Option::is_some));
        let cases = Vec::from_iter(cases.into_iter().flatten());
        let named = FxHashSet::from_iter(cases.iter().flatten());
        let forbidden = pegs.into_values().filter(|peg| !named.contains(peg)).collect();

        let solver = budget.solver(open.problem());
        let Outcome { answer, stats, .. } =
            solver.given(Subproblem { forced: Vec::new(), forbidden }).count_cases(&cases)?;
        let mut counts = match answer {
            Answer::Stopped(reason) => return Ok(Outcome::new(Answer::Stopped(reason), stats)),
            answer => answer.solved().unwrap_or_default().into_iter(),
        };
        let count = |is_shared: bool| is_shared.then(|| counts.next().unwrap_or_default());
        Ok(Outcome::new(Answer::Solved(is_shared.into_iter().map(count).collect()), stats))
    }
}
