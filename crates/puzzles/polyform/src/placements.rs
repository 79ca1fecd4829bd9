//! Every way in which one piece can lie on the empty board.

use std::cmp::Reverse;

use dlx::{Budget, StopReason};
use polycover_spec::{Board, Cell, Colour, Error, Moves, Placed, Puzzle, Shape, Transform};

use crate::Halt;
use crate::budget::{Meter, problem_bytes, unlimited};

/// The most cells in all orientations of all pieces.
pub(crate) const MAX_TURNED_CELLS: usize = 20_000_000;

/// The most cells looked at in finding where the pieces fit: a few seconds' work.
const MAX_PROBES: usize = 1_000_000_000;

/// One orientation of a piece.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) piece: usize,
    pub(crate) shape: Shape,
    /// Its cells in the order of the sweep, as steps from the first, with their colours.
    steps: Vec<(Cell, Colour)>,
    /// The first of its cells in the order of the sweep.
    first: Cell,
    /// The corners of the box around its steps.
    corners: (Cell, Cell),
}

impl Way {
    /// `turn` is the one that gives the order of the sweep.
    pub(crate) fn new(piece: usize, shape: Shape, turn: Transform) -> Self {
        let colours = shape.colours().iter().copied().chain(std::iter::repeat(None));
        let mut steps: Vec<_> = shape.cells().iter().copied().zip(colours).collect();
        steps.sort_by_cached_key(|&(cell, _)| turn.apply(cell));
        let first = steps[0].0;
        steps.iter_mut().for_each(|(cell, _)| *cell = *cell - first);
        let corners = Cell::bounds(steps.iter().map(|&(step, _)| step)).unwrap_or_default();
        Self { piece, shape, steps, first, corners }
    }

    /// Its cells in the order of the sweep, when the first lies on `anchor`.
    #[inline]
    pub(crate) fn cells(&self, anchor: Cell) -> impl ExactSizeIterator<Item = Cell> {
        self.steps.iter().map(move |&(step, _)| anchor + step)
    }

    /// The same cells, each with its colour.
    pub(crate) fn coloured(&self, anchor: Cell) -> impl Iterator<Item = (Cell, Colour)> {
        self.steps.iter().map(move |&(step, colour)| (anchor + step, colour))
    }
}

/// A way, put down with its first cell at a place in the sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub(crate) place: u32,
    pub(crate) way: u32,
}

/// Every legal position of every piece on the empty board, whatever its stock, the pins, the clues
/// and the rules.
///
/// Placements differ in piece, cells or colours. They are numbered along the board's long side.
#[derive(Clone, Debug)]
pub struct Placements {
    /// Turns the board so that reading order runs along its long side, a short line at a time.
    pub(crate) turn: Transform,
    /// The board's cells in that order.
    pub(crate) sweep: Vec<Cell>,
    pub(crate) ways: Vec<Way>,
    /// Sorted by place and then by way.
    pub(crate) spots: Vec<Spot>,
}

impl Placements {
    /// The most cells that all placements may have together.
    pub const MAX_CELLS: usize = 100_000_000;

    /// Finds them all. A puzzle past [`Placements::MAX_CELLS`] is refused before they are stored.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        unlimited(|budget| Self::within(puzzle, budget))
    }

    /// As [`new`](Self::new), but it stops when `budget` runs out, or when the problem that they
    /// make would fit neither its memory nor the default.
    pub fn within(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Halt> {
        let meter = &mut Meter::new(budget);
        let turn = sweep_turn(puzzle.board(), meter)?;
        let mut sweep = puzzle.board().cells().to_vec();
        sweep.sort_by_cached_key(|&cell| turn.apply(cell));
        let mut all = Self { turn, sweep, ways: ways(puzzle, turn, meter)?, spots: Vec::new() };
        let way_cells: usize = all.ways.iter().map(|way| way.steps.len()).sum();
        let most_cells = way_cells.saturating_mul(all.sweep.len());
        // At worst each cell is an option, with an entry for itself and one for its piece.
        if most_cells > Self::MAX_CELLS
            || meter.allow_problem(problem_bytes(most_cells, 2 * most_cells)).is_err()
        {
            all.check_size(puzzle, meter)?;
        }
        let mut spots = Vec::new();
        all.try_each(puzzle, meter, |spot, way, fitting| {
            spots.extend((fitting == way.steps.len()).then_some(spot));
            Ok(())
        })?;
        all.spots = spots;
        if puzzle.board().wrap().is_some() {
            all.fold(puzzle.board(), meter)?;
        }
        Ok(all)
    }

    fn check_size(&self, puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (mut placements, mut cells, mut probes) = (0, 0, 0);
        self.try_each(puzzle, meter, |_, way, fitting| {
            if fitting == way.steps.len() {
                (placements, cells) = (placements + 1, cells + fitting);
            }
            probes += fitting + 1;
            if probes > MAX_PROBES {
                Err(too_large(MAX_PROBES, "tried in placing the pieces"))
            } else if cells > Self::MAX_CELLS {
                Err(too_large(Self::MAX_CELLS, "in all placements of the pieces"))
            } else {
                Ok(())
            }
        })?;
        Ok(meter.allow_problem(problem_bytes(placements, cells + placements))?)
    }

    /// Tries each way at each place, and tells `visit` how many of its cells fit before one did not.
    #[inline]
    fn try_each(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(Spot, &Way, usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (grid, board) = (puzzle.grid(), puzzle.board());
        let is_plain = board.is_plain();
        let (low, high) = Cell::bounds(self.sweep.iter().copied()).unwrap_or_default();
        let is_within = |cell: Cell| {
            (low.layer..=high.layer).contains(&cell.layer)
                && (low.row..=high.row).contains(&cell.row)
                && (low.column..=high.column).contains(&cell.column)
        };
        for (place, &anchor) in (0..).zip(&self.sweep) {
            for (number, way) in (0..).zip(&self.ways) {
                let fits = |&&(step, colour): &&(Cell, Colour)| {
                    let cell =
                        if is_plain { Some(anchor + step) } else { board.step(anchor, step) };
                    cell.and_then(|cell| board.index(cell)).is_some_and(|at| {
                        colour.is_none() || puzzle.allows(colour, board.colour(at))
                    })
                };
                let slides = grid.is_shift(anchor - way.first)
                    && (!is_plain
                        || is_within(anchor + way.corners.0) && is_within(anchor + way.corners.1));
                let fitting = if slides { way.steps.iter().take_while(fits).count() } else { 0 };
                visit(Spot { place, way: number }, way, fitting)?;
                meter.spend(fitting + 1)?;
            }
        }
        Ok(())
    }

    /// Every placement, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Placed> {
        (0..self.len()).map(|number| self.placed(number))
    }

    pub(crate) fn len(&self) -> usize {
        self.spots.len()
    }

    /// The place in the sweep of each cell, by its index on the board.
    pub(crate) fn places(&self, board: &Board) -> Vec<u32> {
        let mut places = vec![0; self.sweep.len()];
        let indices = self.sweep.iter().filter_map(|&cell| board.index(cell));
        (0..).zip(indices).for_each(|(place, index)| places[index] = place);
        places
    }

    /// The piece of a placement, and its cells in the order of the sweep.
    #[inline]
    pub(crate) fn get(&self, number: usize) -> (usize, impl ExactSizeIterator<Item = Cell>) {
        let Spot { place, way } = self.spots[number];
        let (anchor, way) = (self.sweep[place as usize], &self.ways[way as usize]);
        (way.piece, way.cells(anchor))
    }

    pub(crate) fn placed(&self, number: usize) -> Placed {
        let Spot { place, way } = self.spots[number];
        let way = &self.ways[way as usize];
        let shift = self.sweep[place as usize] - way.first;
        let cells = way.shape.cells().iter().map(|&cell| cell + shift);
        Placed::new(way.piece, cells).with_colours(way.shape.colours())
    }

    /// The number of a placement. If its colours are not given, the first on its cells.
    pub(crate) fn find(&self, placed: &Placed) -> Option<usize> {
        let (key, anchor) = placed.cells.iter().map(|&cell| (self.turn.apply(cell), cell)).min()?;
        let start = self.spots.partition_point(|spot| {
            let at = self.turn.apply(self.sweep[spot.place as usize]);
            (at, self.ways[spot.way as usize].piece) < (key, placed.piece)
        });
        let ways = self.spots[start..].iter().map_while(|spot| {
            let way = &self.ways[spot.way as usize];
            (self.sweep[spot.place as usize] == anchor && way.piece == placed.piece).then_some(way)
        });
        let is_it = |way: &Way| {
            let cells = way.shape.cells().iter().map(|&cell| cell + anchor - way.first);
            cells.eq(placed.cells.iter().copied())
                && (placed.colours.is_empty() || placed.colours == way.shape.colours())
        };
        Some(start + { ways }.position(is_it)?)
    }

    /// Drops each placement whose number `keep` refuses.
    pub(crate) fn retain(
        &mut self,
        meter: &mut Meter<'_>,
        keep: impl Fn(&Self, usize) -> bool,
    ) -> Result<(), StopReason> {
        let mut kept = 0;
        for number in 0..self.len() {
            meter.spend(self.get(number).1.len())?;
            if keep(self, number) {
                self.spots[kept] = self.spots[number];
                kept += 1;
            }
        }
        self.spots.truncate(kept);
        Ok(())
    }
}

pub(crate) fn too_large(limit: usize, what: &str) -> Halt {
    let cause = format!("the puzzle is too large to build: the limit is {limit} cells {what}");
    Halt::Refused(Error::new(cause))
}

/// The rotation that gives the board the most layers, and then the most rows.
fn sweep_turn(board: &Board, meter: &mut Meter<'_>) -> Result<Transform, StopReason> {
    let turns = board.grid().transforms(Moves::Rotate);
    let mut lengths = Vec::new();
    for (number, turn) in turns.iter().enumerate() {
        meter.spend(board.cells().len())?;
        let bounds = Cell::bounds(board.cells().iter().map(|&cell| turn.apply(cell)));
        let length = bounds.map(|(low, high)| (high.layer - low.layer, high.row - low.row));
        lengths.push((Reverse(length), number));
    }
    Ok(turns[lengths.into_iter().min().map_or(0, |(_, number)| number)])
}

/// The orientations of all pieces, less those that overhang the box around a board that does not wrap.
fn ways(puzzle: &Puzzle, turn: Transform, meter: &mut Meter<'_>) -> Result<Vec<Way>, Halt> {
    let (size, room) = (puzzle.board().size(), puzzle.board().cells().len());
    let pieces = || puzzle.pieces().iter().enumerate().filter(|(_, piece)| piece.area() <= room);
    let turned = pieces().map(|(_, p)| p.area() * puzzle.grid().transforms(p.moves()).len());
    if turned.sum::<usize>() > MAX_TURNED_CELLS {
        return Err(too_large(MAX_TURNED_CELLS, "in all orientations of the pieces"));
    }
    let mut ways = Vec::new();
    for (piece, entry) in pieces() {
        for shape in entry.shape().orientations(entry.moves()) {
            meter.spend(entry.area())?;
            let (low, high) = Cell::bounds(shape.cells().iter().copied()).unwrap_or_default();
            let span = high - low;
            let fits = span.layer < size.layer && span.row < size.row && span.column < size.column;
            if fits || puzzle.board().wrap().is_some() {
                ways.push(Way::new(piece, shape, turn));
            }
        }
    }
    Ok(ways)
}
