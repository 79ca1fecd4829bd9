//! `no-crossroads`: an item for each corner counts the pieces there, up to three.
//!
//! On squares a cheaper form usually does. If every cell is covered and no piece has just two
//! opposite cells of a corner, four pieces meet exactly when two opposite cells each belong to a
//! piece that has no other cell there. That is a secondary item for each diagonal.

use dlx::{Entry, ItemId, ProblemBuilder};
use polycover_spec::{Board, Cell, Grid};
use rustc_hash::FxHashMap;

use super::Footprint;
use crate::budget::Meter;
use crate::{Halt, Placements};

/// The steps from a cell to the positions that stand for its corners. For a square that is the
/// cell to the upper left of the corner, and opposite corners are two apart in the list. For a
/// triangle it is the one that points down at the corner.
fn corner_steps(grid: Grid, cell: Cell) -> &'static [(i32, i32)] {
    match (grid, (cell.row + cell.column) % 2) {
        (Grid::Square, _) => &[(0, 0), (0, -1), (-1, -1), (-1, 0)],
        (_, 0) => &[(0, 0), (-1, -1), (-1, 1)],
        _ => &[(-1, 0), (0, -1), (0, 1)],
    }
}

#[derive(Default)]
struct Corner {
    /// How many different cells meet in it.
    cells: usize,
    /// The item for each diagonal, or the counting item twice. None where four cannot meet.
    items: Option<[ItemId; 2]>,
}

pub(super) struct Corners {
    all: Vec<Corner>,
    /// For each cell, the numbers of its corners. On a very narrow board a repeat is left out.
    of_cell: Vec<[Option<u32>; 4]>,
    is_counted: bool,
}

impl Corners {
    pub(super) fn new(
        board: &Board,
        placements: &Placements,
        has_gaps: bool,
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let (mut all, mut of_cell) = (Vec::<Corner>::new(), Vec::new());
        let (mut numbers, mut positions) = (FxHashMap::default(), Vec::new());
        for &cell in board.cells() {
            meter.spend(16)?;
            let (tray, mut own) = (board.tray_of(cell), [None; 4]);
            for (slot, &(rows, columns)) in corner_steps(board.grid(), cell).iter().enumerate() {
                let position = board.trays()[tray].fold(cell + Cell::flat(rows, columns));
                let number = *numbers.entry((tray, position)).or_insert_with(|| {
                    positions.push(position);
                    all.push(Corner::default());
                    all.len() as u32 - 1
                });
                if !own.contains(&Some(number)) {
                    own[slot] = Some(number);
                    all[number as usize].cells += 1;
                }
            }
            of_cell.push(own);
        }
        let mut corners =
            Self { all, of_cell, is_counted: has_gaps || board.grid() != Grid::Square };
        let mut footprint = Footprint::default();
        for number in 0..if corners.is_counted { 0 } else { placements.len() } {
            footprint.read(board, placements, number);
            meter.spend(8 * footprint.cells.len())?;
            let is_diagonal = |slots: &[(u32, usize)]| matches!(slots, [a, b] if b.1 == a.1 + 2);
            corners.is_counted |=
                corners.met(&footprint).chunk_by(|a, b| a.0 == b.0).any(is_diagonal);
        }
        for (corner, Cell { row, column, .. }) in corners.all.iter_mut().zip(positions) {
            meter.spend(16)?;
            let name = format!("corner-r{}c{}", row + 1, column + 1);
            if corner.cells >= 4 && corners.is_counted {
                let item = builder.ranged(0..=3)?;
                builder.name(item, &name)?;
                corner.items = Some([item; 2]);
            } else if corner.cells >= 4 {
                let items = [builder.secondary(), builder.secondary()];
                builder.name(items[0], &format!("{name}a"))?;
                builder.name(items[1], &format!("{name}b"))?;
                corner.items = Some(items);
            }
        }
        Ok(corners)
    }

    /// Each corner of each cell of a placement, with its place among that cell's corners. Sorted.
    fn met(&self, footprint: &Footprint) -> Vec<(u32, usize)> {
        let corners =
            footprint.cells.iter().flat_map(|&cell| self.of_cell[cell].into_iter().zip(0..));
        let mut met: Vec<_> = corners.filter_map(|(corner, slot)| Some((corner?, slot))).collect();
        met.sort_unstable();
        met
    }

    pub(super) fn cover(&self, footprint: &Footprint, entries: &mut Vec<Entry>) {
        for own in self.met(footprint).chunk_by(|a, b| a.0 == b.0) {
            let (corner, slot) = (&self.all[own[0].0 as usize], own[0].1);
            // A piece that leaves no room for three others need not be counted.
            let items = corner.items.filter(|_| corner.cells - own.len() >= 3);
            entries.extend(items.map(|items| Entry::from(items[slot % 2])));
        }
    }
}
