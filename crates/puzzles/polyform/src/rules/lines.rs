//! `fault-free`: an item for each grid line, which at least one piece must lie across.

use dlx::{Entry, ItemId, ProblemBuilder};
use num_integer::gcd;
use polycover_spec::{Board, Cell, Grid};
use rustc_hash::FxHashMap;

use super::Footprint;
use crate::Halt;
use crate::budget::Meter;

/// For each direction of line, the number of the strip between two lines that a cell is in.
/// Neighbours differ in just one.
fn strips(grid: Grid, Cell { layer, row, column }: Cell) -> [i32; 3] {
    match grid {
        Grid::Triangle => [row, (column - row).div_euclid(2), (column + row + 1).div_euclid(2)],
        _ => [layer, row, column],
    }
}

pub(super) struct Lines {
    /// For each cell and direction, its neighbour in the next strip and the line between them.
    ahead: Vec<[Option<(u32, ItemId)>; 3]>,
}

impl Lines {
    pub(super) fn new(
        board: &Board,
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let (grid, mut items) = (board.grid(), FxHashMap::default());
        let mut ahead = vec![[None; 3]; board.cells().len()];
        for (&cell, ahead) in board.cells().iter().zip(&mut ahead) {
            meter.spend(16)?;
            let (tray, own) = (board.tray_of(cell), strips(grid, cell));
            for (unrolled, near) in grid.neighbours(cell).zip(board.neighbours(cell)) {
                let next = strips(grid, unrolled);
                let axis = (0..3).find(|&axis| next[axis] > own[axis]);
                let Some((axis, near)) = axis.zip(board.index(near).filter(|_| near != cell))
                else {
                    continue;
                };
                // Where the board wraps, a line comes round again so many strips further on.
                let rounds =
                    board.trays()[tray].periods().map(|period| strips(grid, cell + period));
                let line = match rounds.fold(0, |every, round| gcd(every, round[axis] - own[axis]))
                {
                    0 => next[axis],
                    every => next[axis].rem_euclid(every),
                };
                let item = match items.get(&(tray, axis, line)) {
                    Some(&item) => item,
                    None => {
                        let item = builder.ranged(1..=u32::MAX)?;
                        builder.name(item, &format!("line-{}", items.len() + 1))?;
                        *items.entry((tray, axis, line)).or_insert(item)
                    }
                };
                ahead[axis] = Some((near as u32, item));
            }
        }
        Ok(Self { ahead })
    }

    pub(super) fn cover(&self, footprint: &Footprint, entries: &mut Vec<Entry>) {
        let ahead = footprint.cells.iter().flat_map(|&cell| self.ahead[cell]).flatten();
        let cut = ahead.filter(|&(near, _)| footprint.has(near as usize));
        entries.extend(cut.map(|(_, line)| Entry::from(line)));
    }
}
