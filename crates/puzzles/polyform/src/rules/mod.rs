//! The items that make a problem keep to a puzzle's rules.
//!
//! Each rule is stated so that a symmetry of the board permutes its items, which lets the engine
//! use that symmetry whole. `touch-edge` and clues need no items, since they only drop placements.

mod avoiding;
mod corners;
mod lines;
mod meeting;
mod touching;

use dlx::{Entry, ProblemBuilder};
use polycover_spec::{Board, Puzzle, Rule};

use self::avoiding::Avoiding;
use self::corners::Corners;
use self::lines::Lines;
use self::meeting::Meeting;
pub(crate) use self::meeting::Pairs;
pub(crate) use self::touching::Outlines;
use self::touching::Touching;
use crate::budget::{Meter, problem_bytes};
use crate::placements::too_large;
use crate::{Halt, Placements};

/// Drops the placements that a clue or `touch-edge` rules out.
pub(crate) fn drop_illegal(
    puzzle: &Puzzle,
    placements: &mut Placements,
    meter: &mut Meter<'_>,
) -> Result<(), Halt> {
    let board = puzzle.board();
    if !puzzle.clues().is_empty() {
        placements.retain(meter, |all, number| {
            let (piece, mut cells) = all.get(number);
            cells.all(|cell| puzzle.clue(cell).is_none_or(|owner| owner == piece))
        })?;
    }
    if puzzle.rules().contains(&Rule::TouchEdge) {
        placements.retain(meter, |all, number| {
            let mut around = all.get(number).1.flat_map(|cell| board.neighbours(cell));
            around.any(|near| board.index(near).is_none())
        })?;
    }
    Ok(())
}

/// A placement by the indices of its cells on the board.
#[derive(Default)]
struct Footprint {
    piece: usize,
    /// Sorted.
    cells: Vec<usize>,
}

impl Footprint {
    fn read(&mut self, board: &Board, placements: &Placements, number: usize) {
        let (piece, cells) = placements.get(number);
        self.piece = piece;
        self.cells.clear();
        self.cells.extend(cells.filter_map(|cell| board.index(cell)));
        self.cells.sort_unstable();
    }

    fn has(&self, cell: usize) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The cells that border it, some more than once.
    fn halo(&self, board: &Board) -> impl Iterator<Item = usize> {
        let around = self.cells.iter().flat_map(|&cell| board.neighbours(board.cells()[cell]));
        around.filter_map(|near| board.index(near)).filter(|&near| !self.has(near))
    }
}

/// Gives each placement its entries for the rules.
pub(crate) struct RuleItems<'a> {
    board: &'a Board,
    placements: &'a Placements,
    corners: Option<Corners>,
    lines: Option<Lines>,
    avoiding: Avoiding<'a>,
    meeting: Meeting<'a>,
    touching: Option<Touching<'a>>,
    footprint: Footprint,
    entries: Vec<Entry>,
    /// The entries given out so far.
    total: usize,
}

impl<'a> RuleItems<'a> {
    /// Adds the items to `builder`. `has_gaps` says whether a solution may leave a cell empty.
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        placements: &'a Placements,
        (pairs, outlines): (&Pairs, Option<&Outlines>),
        has_gaps: bool,
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let (board, has) = (puzzle.board(), |rule| puzzle.rules().contains(&rule));
        let corners = has(Rule::NoCrossroads)
            .then(|| Corners::new(board, placements, has_gaps, builder, meter))
            .transpose()?;
        let lines = has(Rule::FaultFree).then(|| Lines::new(board, builder, meter)).transpose()?;
        let meeting = Meeting::new(puzzle, placements, &pairs.direct, builder, meter)?;
        let touching = outlines
            .map(|outlines| Touching::new(puzzle, placements, (pairs, outlines), builder, meter))
            .transpose()?;
        let (avoiding, (footprint, entries, total)) = (Avoiding::new(puzzle), Default::default());
        Ok(Self {
            board,
            placements,
            corners,
            lines,
            avoiding,
            meeting,
            touching,
            footprint,
            entries,
            total,
        })
    }

    /// What a placement covers for the sake of the rules.
    pub(crate) fn entries(
        &mut self,
        number: usize,
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<&[Entry], Halt> {
        let (footprint, entries) = (&mut self.footprint, &mut self.entries);
        footprint.read(self.board, self.placements, number);
        entries.clear();
        self.corners.iter().for_each(|corners| corners.cover(footprint, entries));
        self.lines.iter().for_each(|lines| lines.cover(footprint, entries));
        self.avoiding.cover(footprint, entries, builder)?;
        self.meeting.cover(number, footprint, entries);
        self.touching.iter().for_each(|touching| touching.cover(footprint, entries));
        meter.spend(4 * (footprint.cells.len() + entries.len()))?;
        entries.sort_unstable();
        entries.dedup();
        self.total += entries.len();
        if self.total > Placements::MAX_CELLS {
            return Err(too_large(
                Placements::MAX_CELLS,
                "in all that the rules say of placements",
            ));
        }
        if number.is_multiple_of(1 << 10) {
            meter.allow_problem(problem_bytes(number, self.total))?;
        }
        Ok(entries)
    }

    /// Adds an option for each of the [`Outlines`], in their order.
    pub(crate) fn add_helpers(&self, builder: &mut ProblemBuilder) -> Result<(), Halt> {
        self.touching.iter().try_for_each(|touching| touching.add_helpers(builder))
    }
}
