//! Whether an assembly comes apart, and if not, which pieces are to blame.
//!
//! Any move is a series of single steps of the smallest sets that can move, so those reach every
//! state, and they are far fewer. Taking pieces away never hinders, so any split will do.

use dlx::StopReason;

use super::{ASSEMBLED, Shifts, Slider};
use crate::graph::{Set, members, rigid};

/// The ticks of examining a state, for each piece.
const STATE_TICKS: usize = 15;

/// A way out is looked for in one state of so many. A search without one ends by itself, and a
/// search with one has no end, so nothing is missed.
const STATES_PER_LOOK: usize = 64;

/// What becomes of an assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Apart,
    /// These pieces hold on to each other in every assembly that has them.
    Locked(Set),
    /// It does not come apart, but its pieces may do so in others: it is one piece, or its groups
    /// cannot hold all that stays together.
    Stays,
}

impl Slider<'_> {
    pub(crate) fn fate(&mut self) -> Result<Fate, StopReason> {
        let whole = self.whole();
        if whole.count_ones() < 2 {
            return Ok(Fate::Stays);
        }
        let (mut shifts, mut parts, mut stuck) = (ASSEMBLED, vec![whole], Vec::new());
        while let Some(part) = parts.pop() {
            if self.is_finished(part) {
                continue;
            }
            match self.split(part, &mut shifts)? {
                Some(side) => parts.extend([side, part & !side]),
                None if self.groups().hold(&[part]) => stuck.push(part),
                None => return Ok(Fate::Locked(part)),
            }
        }
        Ok(if stuck != [whole] && self.groups().hold(&stuck) { Fate::Apart } else { Fate::Stays })
    }

    /// Whether some pieces are locked without any play, which takes no search to see.
    pub(crate) fn is_rigid(&mut self) -> Result<bool, StopReason> {
        let mut open = self.whole();
        self.touch(open, &ASSEMBLED)?;
        while let Some(piece) = members(open).next() {
            self.meter.spend(STATE_TICKS * open.count_ones() as usize)?;
            let block = rigid(&self.contacts.touching, piece, open);
            if !block.is_power_of_two() && !self.groups().hold(&[block]) {
                return Ok(true);
            }
            open &= !block;
        }
        Ok(false)
    }

    /// Searches depth first for a state in which `part` splits, and leaves that in `shifts`.
    /// Gives one side.
    fn split(&mut self, part: Set, shifts: &mut Shifts) -> Result<Option<Set>, StopReason> {
        let is_whole = part == self.whole();
        let mut until_look = if is_whole && !self.was_loose { STATES_PER_LOOK } else { 0 };
        let mut state = 0;
        loop {
            self.meter.nodes += 1;
            self.meter.spend(STATE_TICKS * part.count_ones() as usize)?;
            if until_look == 0 {
                let side = self.measure(part, shifts)?;
                if is_whole {
                    self.was_loose = side.is_some();
                }
                if side.is_some() {
                    return Ok(side);
                }
                until_look = STATES_PER_LOOK;
            }
            until_look -= 1;
            if state == 0 {
                self.states.start(part, shifts);
                self.open.clear();
            }
            self.touch(part, shifts)?;
            for (graph, axis) in self.contacts.touching.iter().zip(&self.forms.axes) {
                for side in graph.fronts(part) {
                    if self.states.add(state, (side, axis.step), &mut self.meter)? {
                        self.meter.grow(&mut self.open, 1)?;
                        self.open.push(self.states.len() as u32 - 1);
                    }
                }
            }
            let Some(next) = self.open.pop() else { return Ok(None) };
            state = next as usize;
            self.states.read(state, shifts);
        }
    }
}
