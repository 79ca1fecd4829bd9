//! The pieces put down so far, and whether some of them are locked already.

use dlx::StopReason;

use super::tables::{Number, Tables};
use crate::graph::{self, Graph, Set, members, rigid};
use crate::groups::Groups;
use crate::meter::Meter;

pub(super) struct Partial<'a> {
    tables: &'a Tables<'a>,
    /// The options that place pieces, in the order they were taken, and their entries.
    pub(super) pieces: Vec<Number>,
    entries: Vec<usize>,
    is_taken: Vec<bool>,
    /// The piece on each cell of the board.
    owners: Vec<Set>,
    touching: Vec<Graph>,
    /// Sets of options that were found to lock. Each is filed under one that is not taken.
    locks: Vec<Vec<Box<[Number]>>>,
    /// Their bytes.
    learnt: usize,
}

impl<'a> Partial<'a> {
    pub(super) fn new(tables: &'a Tables<'a>) -> Self {
        Self {
            tables,
            pieces: Vec::new(),
            entries: Vec::new(),
            is_taken: vec![false; tables.options.len()],
            owners: vec![0; tables.reduction.puzzle().board().cells().len()],
            touching: vec![Graph::EMPTY; tables.axes.len()],
            locks: vec![Vec::new(); tables.options.len()],
            learnt: 0,
        }
    }

    /// Puts down what an option places, and says whether that makes a lock.
    #[inline]
    pub(super) fn push(&mut self, option: Number) -> bool {
        let Some(piece) = &self.tables.row(option).piece else { return false };
        let own = self.pieces.len();
        let mut is_held = true;
        for (graph, swept) in self.touching.iter_mut().zip(&piece.swept) {
            let owners =
                |cells: &[u32]| cells.iter().fold(0, |all, &c| all | self.owners[c as usize]);
            let (ahead, behind) = (owners(&swept[0]), owners(&swept[1]));
            (graph.ahead[own], graph.behind[own]) = (ahead, behind);
            members(ahead).for_each(|other| graph.behind[other] |= 1 << own);
            members(behind).for_each(|other| graph.ahead[other] |= 1 << own);
            is_held &= ahead != 0 && behind != 0;
        }
        piece.cells.iter().for_each(|&cell| self.owners[cell as usize] = 1 << own);
        self.pieces.push(option);
        self.entries.push(piece.entry);
        self.is_taken[usize::from(option)] = true;
        is_held && self.is_rigid(own) || self.completes_lock(option)
    }

    #[inline]
    fn is_rigid(&self, piece: usize) -> bool {
        let block = rigid(&self.touching, piece, graph::first(piece + 1));
        let groups = Groups { puzzle: self.tables.reduction.puzzle(), entries: &self.entries };
        !block.is_power_of_two() && !groups.hold(&[block])
    }

    #[inline]
    fn completes_lock(&mut self, option: Number) -> bool {
        while let Some(lock) = self.locks[usize::from(option)].pop() {
            let missing = lock.iter().copied().find(|&one| !self.is_taken[usize::from(one)]);
            self.locks[usize::from(missing.unwrap_or(option))].push(lock);
            if missing.is_none() {
                return true;
            }
        }
        false
    }

    /// Undoes the last [`push`](Self::push), which was of `option`.
    #[inline]
    pub(super) fn pop(&mut self, option: Number) {
        let Some(piece) = &self.tables.row(option).piece else { return };
        piece.cells.iter().for_each(|&cell| self.owners[cell as usize] = 0);
        self.pieces.pop();
        self.entries.pop();
        self.is_taken[usize::from(option)] = false;
        let own = self.pieces.len();
        for Graph { ahead, behind } in &mut self.touching {
            members(ahead[own]).for_each(|other| behind[other] &= !(1 << own));
            members(behind[own]).for_each(|other| ahead[other] &= !(1 << own));
        }
    }

    /// Remembers that these pieces lock, if there is room. The last must be taken up next.
    pub(super) fn learn(&mut self, lock: Set, meter: &mut Meter) -> Result<(), StopReason> {
        let lock: Box<[Number]> = members(lock).map(|piece| self.pieces[piece]).collect();
        let bytes = 64 + size_of_val(&*lock);
        if meter.account.has_room(2 * self.learnt) {
            meter.take(bytes)?;
            self.learnt += bytes;
            self.locks[usize::from(lock[lock.len() - 1])].push(lock);
        }
        Ok(())
    }
}
