//! The states of one part that a search has met.

use dlx::StopReason;
use polycover_spec::Cell;

use super::Shifts;
use crate::graph::{Set, members};
use crate::meter::Meter;

const FREE: u32 = u32::MAX;
const FIRST_SLOTS: usize = 64;

/// States, numbered as they were met. The part's first piece never moves, so states that differ
/// by a common shift are one.
#[derive(Default)]
pub(super) struct States {
    part: Set,
    width: usize,
    /// For each state, the shift of each piece of the part.
    shifts: Vec<Cell>,
    /// Linear in the shifts, so that a move adds to it.
    hashes: Vec<u64>,
    /// An open-addressed table of the states' numbers.
    slots: Vec<u32>,
}

#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl States {
    /// Forgets all states, and makes `shifts` state 0.
    pub(super) fn start(&mut self, part: Set, shifts: &Shifts) {
        (self.part, self.width) = (part, part.count_ones() as usize);
        self.shifts.clear();
        self.shifts.extend(members(part).map(|piece| shifts[piece]));
        self.hashes.clear();
        self.hashes.push(0);
        self.spread(FIRST_SLOTS);
    }

    fn spread(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, FREE);
        for (number, &hash) in (0..).zip(&self.hashes) {
            let mut slot = self.first_slot(hash);
            while self.slots[slot] != FREE {
                slot = (slot + 1) & (slots - 1);
            }
            self.slots[slot] = number;
        }
    }

    #[inline]
    fn first_slot(&self, hash: u64) -> usize {
        (mix(hash) >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    pub(super) fn len(&self) -> usize {
        self.hashes.len()
    }

    #[inline]
    fn row(&self, number: usize) -> &[Cell] {
        &self.shifts[number * self.width..][..self.width]
    }

    /// Copies a state into `shifts`.
    #[inline]
    pub(super) fn read(&self, number: usize, shifts: &mut Shifts) {
        members(self.part).zip(self.row(number)).for_each(|(piece, &own)| shifts[piece] = own);
    }

    /// Adds the state in which `side` has slid by `step` from state `from`. Says whether it is new.
    pub(super) fn add(
        &mut self,
        from: usize,
        (mut side, mut step): (Set, Cell),
        meter: &mut Meter,
    ) -> Result<bool, StopReason> {
        if side >> self.part.trailing_zeros() & 1 == 1 {
            (side, step) = (self.part & !side, Cell::default() - step);
        }
        meter.spend(20 + 2 * self.width)?;
        meter.grow(&mut self.shifts, self.width)?;
        meter.grow(&mut self.hashes, 1)?;
        let (fresh, mut weight) = (self.len(), 0u64);
        self.shifts.extend_from_within(from * self.width..(from + 1) * self.width);
        for (piece, shift) in members(self.part).zip(&mut self.shifts[fresh * self.width..]) {
            if side >> piece & 1 == 1 {
                (*shift, weight) = (*shift + step, weight.wrapping_add(mix(piece as u64 + 1)));
            }
        }
        let packed = [step.layer, step.row, step.column].map(i64::from);
        let packed = packed.iter().fold(0i64, |sum, &value| (sum << 21).wrapping_add(value));
        let hash = self.hashes[from].wrapping_add(weight.wrapping_mul(packed as u64));
        let mut slot = self.first_slot(hash);
        while self.slots[slot] != FREE {
            let other = self.slots[slot] as usize;
            if self.hashes[other] == hash && self.row(other) == self.row(fresh) {
                self.shifts.truncate(fresh * self.width);
                return Ok(false);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = u32::try_from(fresh + 1).map_err(|_| StopReason::Memory)? - 1;
        self.hashes.push(hash);
        let slots = self.slots.len();
        if 2 * self.len() > slots {
            meter.grow(&mut self.slots, slots)?;
            self.spread(2 * slots);
        }
        Ok(true)
    }
}
