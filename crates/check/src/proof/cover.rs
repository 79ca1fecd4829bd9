//! The plainest exact-cover problem for a subject, which is what a certificate speaks about.

use dlx::{Budget, ItemId, OptionId, Problem, ProblemBuilder, Settings};
use polycover_spec::{Cell, Error, Placed, Puzzle, Rule};
use rustc_hash::FxHashSet;

use super::placements;
use crate::Subject;
use crate::geometry::is_on_edge;

/// A subject as an exact-cover problem in which nothing has been tightened or pruned.
///
/// For a puzzle the items are the board's cells in reading order, then the entries of the stock,
/// then the empty cells if they are capped. The options are the placements that keep to the pins,
/// the clues and `touch-edge`, and under a cap one for leaving each optional cell empty. The other
/// rules are left out until [`Cover::with_rules`] adds them.
#[derive(Clone, Debug)]
pub struct Cover<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) problem: Problem,
    /// The number of items before those of the rules.
    pub(super) plain_items: usize,
    /// The last options each say that a placement is not used. These are those placements.
    pub(super) absences: Vec<OptionId>,
}

/// What an item of a [`Cover`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// A cell of the board.
    Cell(Cell),
    /// The copies of the entry with this number.
    Piece(usize),
    /// The cells that stay empty.
    Empty,
    /// Itself: the subject is not a puzzle.
    Item,
    /// A part of a rule.
    Rule,
}

impl<'a> Cover<'a> {
    /// With the checker's own placements, if it is a puzzle.
    pub fn of(subject: Subject<'a>) -> Result<Self, Error> {
        Self::within(subject, &Settings::default().start())
    }

    pub(super) fn within(subject: Subject<'a>, budget: &Budget) -> Result<Self, Error> {
        match subject {
            Subject::Problem(document) => Ok(Self::plain(subject, document.problem().clone())),
            Subject::Puzzle(puzzle) => {
                let mut assembly = Assembly::new(puzzle);
                placements::each(puzzle, budget, |piece, cells| assembly.place(piece, cells))?;
                assembly.finish()
            }
        }
    }

    fn plain(subject: Subject<'a>, problem: Problem) -> Self {
        Self { subject, plain_items: problem.item_count(), problem, absences: Vec::new() }
    }

    /// With a solver's placements. A certificate made from this one holds only if the checker
    /// finds the same ones.
    pub fn with_placements(
        puzzle: &'a Puzzle,
        placements: impl IntoIterator<Item = Placed>,
    ) -> Result<Self, Error> {
        let mut assembly = Assembly::new(puzzle);
        for placed in placements {
            let cells = placed.cells.iter().map(|&cell| puzzle.board().index(cell));
            match cells.collect::<Option<Vec<usize>>>() {
                Some(cells) if placed.piece < puzzle.pieces().len() => {
                    assembly.place(placed.piece, &cells);
                }
                _ => return Err(Error::new("a placement is not one of this puzzle's")),
            }
        }
        assembly.finish()
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What an item of the problem stands for.
    pub fn meaning(&self, item: ItemId) -> Meaning {
        let Subject::Puzzle(puzzle) = self.subject else { return Meaning::Item };
        match item.index().checked_sub(puzzle.board().cells().len()) {
            None => Meaning::Cell(puzzle.board().cells()[item.index()]),
            Some(piece) if piece < puzzle.pieces().len() => Meaning::Piece(piece),
            Some(_) if item.index() < self.plain_items => Meaning::Empty,
            Some(_) => Meaning::Rule,
        }
    }

    /// The placement that an option says is not used, if it is such an option.
    pub(super) fn absent(&self, option: OptionId) -> Option<OptionId> {
        let first = self.problem.option_count() - self.absences.len();
        Some(self.absences[option.index().checked_sub(first)?])
    }

    /// The entry that an option of a puzzle places, if any, and its cells.
    pub(super) fn placement(&self, option: OptionId) -> (Option<usize>, Vec<Cell>) {
        let (mut piece, mut cells) = (None, Vec::new());
        for entry in self.problem.entries(option) {
            match self.meaning(entry.item) {
                Meaning::Cell(cell) => cells.push(cell),
                Meaning::Piece(number) => piece = Some(number),
                Meaning::Empty | Meaning::Item | Meaning::Rule => {}
            }
        }
        (piece, cells)
    }
}

/// For each cell of the board, whether it may stay empty: it is optional, and has no pin or clue.
pub(super) fn loose_cells(puzzle: &Puzzle) -> Vec<bool> {
    let (board, pins) = (puzzle.board(), pin_on_each_cell(puzzle));
    let is_free =
        |index: usize| pins[index].is_none() && puzzle.clue(board.cells()[index]).is_none();
    (0..pins.len()).map(|index| board.is_optional(index) && is_free(index)).collect()
}

fn pin_on_each_cell(puzzle: &Puzzle) -> Vec<Option<&Placed>> {
    let mut pins = vec![None; puzzle.board().cells().len()];
    for pin in puzzle.pinned() {
        let under = pin.cells.iter().filter_map(|&cell| puzzle.board().index(cell));
        under.for_each(|index| pins[index] = Some(pin));
    }
    pins
}

struct Assembly<'a> {
    puzzle: &'a Puzzle,
    builder: ProblemBuilder,
    pins: Vec<Option<&'a Placed>>,
    /// A piece with colours, or on a board that wraps, can lie on the same cells in several ways,
    /// which are one option here.
    seen: FxHashSet<(usize, Vec<usize>)>,
    error: Option<dlx::BuildError>,
}

impl<'a> Assembly<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let loose = loose_cells(puzzle);
        let count = loose.iter().filter(|&&loose| loose).count() as u64;
        let cap = puzzle.max_empty().filter(|&cap| cap < count);
        let mut builder = Problem::builder();
        // Bounds past 32 bits are loosened, which can only make a proof harder.
        let mut item = |least: u64, most: u64| {
            let range =
                least.min(u64::from(u32::MAX) - 1) as u32..=most.min(u32::MAX.into()) as u32;
            builder.ranged(range).expect("a stock does not run backwards")
        };
        for &loose in &loose {
            item(u64::from(!loose || cap.is_some()), 1);
        }
        for piece in puzzle.pieces() {
            item(piece.stock().least(), piece.stock().most().unwrap_or(u64::MAX));
        }
        let mut error = None;
        if let Some(empty) = cap.map(|cap| item(0, cap)) {
            let mut cells = (0..loose.len()).filter(|&index| loose[index]).map(ItemId::new);
            error = cells.find_map(|cell| builder.option([cell, empty]).err());
        }
        let (pins, seen) = (pin_on_each_cell(puzzle), FxHashSet::default());
        Self { puzzle, builder, pins, seen, error }
    }

    fn place(&mut self, piece: usize, cells: &[usize]) {
        let pin = cells.first().and_then(|&cell| self.pins[cell]);
        let same_pin =
            |&cell: &usize| self.pins[cell].map(std::ptr::from_ref) == pin.map(std::ptr::from_ref);
        if !cells.iter().all(same_pin) || pin.is_some_and(|pin| pin.piece != piece) {
            return;
        }
        let board = self.puzzle.board();
        let under = || cells.iter().map(|&index| board.cells()[index]);
        let needs_edge = self.puzzle.rules().contains(&Rule::TouchEdge);
        if under().filter_map(|cell| self.puzzle.clue(cell)).any(|owner| owner != piece)
            || needs_edge && !under().any(|cell| is_on_edge(board, cell))
        {
            return;
        }
        let is_coloured = !self.puzzle.pieces()[piece].shape().colours().is_empty();
        if (is_coloured || board.wrap().is_some()) && !self.seen.insert((piece, cells.to_vec())) {
            return;
        }
        let items = cells.iter().copied().chain([self.pins.len() + piece]).map(ItemId::new);
        if let Err(error) = self.builder.option(items) {
            self.error = Some(error);
        }
    }

    fn finish(self) -> Result<Cover<'a>, Error> {
        match self.error {
            Some(error) => Err(Error::new(error.to_string())),
            None => Ok(Cover::plain(Subject::Puzzle(self.puzzle), self.builder.build())),
        }
    }
}
