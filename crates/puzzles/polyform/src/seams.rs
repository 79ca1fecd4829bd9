//! Placements on a board that wraps.
//!
//! A piece that lies across a seam is stored as the shape of the cells that it really covers, which
//! is in several parts. Nothing else then needs to know of seams, and two ways round a narrow board
//! that end on the same cells are one placement.

use polycover_spec::{Board, Cell, Colour, Shape};
use rustc_hash::FxHashMap;

use crate::budget::Meter;
use crate::placements::{MAX_TURNED_CELLS, Spot, Way, too_large};
use crate::{Halt, Placements};

/// About what a cell of a way takes: a step, and a cell of its shape in two tables.
const WAY_CELL_BYTES: usize = 48;

impl Placements {
    /// Replaces each spot that runs over a seam by one that has its cells on the board, and drops
    /// those that overlap themselves.
    pub(crate) fn fold(&mut self, board: &Board, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let places = self.places(board);
        let known = self.ways.iter().map(|way| (way.piece, way.shape.clone()));
        let mut numbers: FxHashMap<(usize, Shape), u32> = known.zip(0..).collect();
        let (mut folded_cells, mut cells) = (0, Vec::<(Cell, Colour)>::new());
        for spot in std::mem::take(&mut self.spots) {
            let (anchor, way) = (self.sweep[spot.place as usize], &self.ways[spot.way as usize]);
            let (piece, tray) = (way.piece, &board.trays()[board.tray_of(anchor)]);
            meter.spend(way.shape.cells().len())?;
            if way.cells(anchor).all(|cell| tray.fold(cell) == cell) {
                self.spots.push(spot);
                continue;
            }
            cells.clear();
            cells.extend(way.coloured(anchor).map(|(cell, colour)| (tray.fold(cell), colour)));
            meter.spend(8 * cells.len())?;
            // A shape has no cell twice.
            let Ok(shape) = Shape::coloured(board.grid(), cells.iter().copied()) else { continue };
            let way = *numbers.entry((piece, shape)).or_insert_with_key(|(_, shape)| {
                folded_cells += cells.len();
                self.ways.push(Way::new(piece, shape.clone(), self.turn));
                self.ways.len() as u32 - 1
            });
            if folded_cells > MAX_TURNED_CELLS {
                return Err(too_large(MAX_TURNED_CELLS, "in all the ways across a seam"));
            }
            meter.allow_problem(WAY_CELL_BYTES * folded_cells)?;
            let under = cells.iter().filter_map(|&(cell, _)| board.index(cell));
            let place = under.map(|index| places[index]).min().expect("the piece is on the board");
            self.spots.push(Spot { place, way });
        }
        self.sort_ways();
        Ok(())
    }

    /// Puts the ways back in the order of their pieces, and the spots in theirs without repeats.
    fn sort_ways(&mut self) {
        let mut ways: Vec<(usize, Way)> = self.ways.drain(..).enumerate().collect();
        ways.sort_by_key(|(_, way)| way.piece);
        let mut numbers = vec![0; ways.len()];
        for (new, (old, way)) in (0..).zip(ways) {
            numbers[old] = new;
            self.ways.push(way);
        }
        self.spots.iter_mut().for_each(|spot| spot.way = numbers[spot.way as usize]);
        self.spots.sort_unstable();
        self.spots.dedup();
    }
}
