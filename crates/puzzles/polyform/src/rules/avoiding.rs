//! Pieces that must not touch: a secondary item for each cell and the second entry of a pair.
//!
//! A copy of that entry takes the items of its own cells. A piece that must keep away from it
//! colours those of the cells around itself, so any number of such pieces can share them.

use dlx::{Colour, Entry, ItemId, ProblemBuilder};
use polycover_spec::Puzzle;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Footprint;
use crate::Halt;
use crate::reduction::cell_name;

pub(super) struct Avoiding<'a> {
    puzzle: &'a Puzzle,
    avoided: FxHashSet<usize>,
    /// By entry and cell. Each is made when a placement first needs it.
    items: FxHashMap<(usize, usize), ItemId>,
}

impl<'a> Avoiding<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let avoided = puzzle.must_not_touch().iter().map(|&(_, second)| second).collect();
        Self { puzzle, avoided, items: FxHashMap::default() }
    }

    pub(super) fn cover(
        &mut self,
        footprint: &Footprint,
        entries: &mut Vec<Entry>,
        builder: &mut ProblemBuilder,
    ) -> Result<(), Halt> {
        let (puzzle, piece) = (self.puzzle, footprint.piece);
        if self.avoided.contains(&piece) {
            for &cell in &footprint.cells {
                entries.push(self.item(piece, cell, builder)?.into());
            }
        }
        let pairs = puzzle.must_not_touch();
        let own = pairs[pairs.partition_point(|pair| pair.0 < piece)..].iter();
        for &(_, other) in own.take_while(|pair| pair.0 == piece) {
            for cell in footprint.halo(puzzle.board()) {
                entries.push((self.item(other, cell, builder)?, Colour::new(0)).into());
            }
        }
        Ok(())
    }

    fn item(
        &mut self,
        piece: usize,
        cell: usize,
        builder: &mut ProblemBuilder,
    ) -> Result<ItemId, Halt> {
        if let Some(&item) = self.items.get(&(piece, cell)) {
            return Ok(item);
        }
        let (item, at) = (builder.secondary(), self.puzzle.board().cells()[cell]);
        let (name, at) = (self.puzzle.pieces()[piece].name(), cell_name(self.puzzle.grid(), at));
        builder.name(item, &format!("{name}-on-{at}"))?;
        Ok(*self.items.entry((piece, cell)).or_insert(item))
    }
}
