//! The fewest moves to each split, by a breadth-first search over every move.

use dlx::StopReason;
use polycover_spec::{Cell, Move, Placed, Plan};

use super::{ASSEMBLED, Shifts, Slider};
use crate::graph::{Set, members};

/// Some pieces and how far they slide.
type Slide = (Set, Cell);

impl Slider<'_> {
    /// The moves to the first split of an assembly that comes apart.
    pub(crate) fn first_level(&mut self) -> Result<u32, StopReason> {
        let slides = self.slides_to_split(self.whole(), &mut { ASSEMBLED })?;
        Ok(slides.expect("the assembly comes apart").len() as u32 + 1)
    }

    /// The plan of an assembly that comes apart, and whose `pieces` were loaded.
    pub(crate) fn plan(&mut self, pieces: &[Placed]) -> Result<Plan, StopReason> {
        // Of two sides, the one with a pinned piece is said to stay, or else the one with more cells.
        let is_pinned =
            |own: &Placed| self.puzzle.pinned().iter().any(|pin| pin.cells == own.cells);
        let weights =
            pieces.iter().map(|own| own.cells.len() as u64 | u64::from(is_pinned(own)) << 40);
        let weights: Vec<u64> = weights.collect();
        let weight = |side: Set| members(side).map(|piece| weights[piece]).sum::<u64>();

        let (mut moves, mut shifts, mut parts) = (Vec::new(), ASSEMBLED, vec![self.whole()]);
        while let Some(part) = parts.pop() {
            if self.is_finished(part) {
                continue;
            }
            let Some(slides) = self.slides_to_split(part, &mut shifts)? else { continue };
            let lighter = |(side, step): Slide| match weight(side) <= weight(part & !side) {
                true => (side, step),
                false => (part & !side, Cell::default() - step),
            };
            let slides = slides.into_iter().map(lighter);
            moves.extend(slides.map(|(side, step)| Move::new(members(side), step, false)));
            let removals = self.removals(part).map(lighter);
            let (side, step) = removals.min_by_key(|&(side, _)| weight(side)).expect("it splits");
            moves.push(Move::new(members(side), step, true));
            parts.extend([side, part & !side]);
        }
        Ok(Plan::new(moves))
    }

    /// For each piece and direction, the least that must go with it for ever, unless that is all.
    fn removals(&self, part: Set) -> impl Iterator<Item = Slide> {
        let axes = self.clearances.facing.iter().zip(&self.forms.axes);
        let removals = axes.flat_map(move |(graph, axis)| {
            members(part).flat_map(move |piece| {
                let back = Cell::default() - axis.step;
                [(graph.pushed(piece, part), axis.step), (graph.pushing(piece, part), back)]
            })
        });
        removals.filter(move |&(side, _)| side != part)
    }

    /// The fewest slides to a state in which `part` splits. That is left in `shifts`, measured.
    fn slides_to_split(
        &mut self,
        part: Set,
        shifts: &mut Shifts,
    ) -> Result<Option<Vec<Slide>>, StopReason> {
        // How each state but the first was reached.
        let (mut origins, mut state) = (Vec::<(usize, Slide)>::new(), 0);
        let splits = loop {
            self.meter.nodes += 1;
            if self.measure(part, shifts)?.is_some() {
                break true;
            } else if state == 0 {
                self.states.start(part, shifts);
            }
            self.touch(part, shifts)?;
            for axis in 0..self.forms.axes.len() {
                self.add_slides(state, part, axis, &mut origins)?;
            }
            state += 1;
            if state == self.states.len() {
                break false;
            }
            self.states.read(state, shifts);
        };
        let mut slides = Vec::new();
        while splits && state > 0 {
            slides.push(origins[state - 1].1);
            state = origins[state - 1].0;
        }
        slides.reverse();
        self.meter.release(origins.capacity() * size_of::<(usize, Slide)>());
        Ok(splits.then_some(slides))
    }

    /// Adds each state that is one move forwards along `axis`. To move back is to move the rest on.
    fn add_slides(
        &mut self,
        state: usize,
        part: Set,
        axis: usize,
        origins: &mut Vec<(usize, Slide)>,
    ) -> Result<(), StopReason> {
        let (graph, line) = (&self.contacts.touching[axis], self.forms.axes[axis]);
        // Pieces that move and pieces that stay. A side must have all that its pieces push.
        let mut choices: Vec<(Set, Set)> = vec![(0, 0)];
        while let Some((side, rest)) = choices.pop() {
            let open = part & !side & !rest;
            self.meter.spend(20)?;
            if let Some(piece) = members(open).next() {
                choices.push((side | graph.pushed(piece, open), rest));
                choices.push((side, rest | graph.pushing(piece, open)));
                continue;
            }
            let mut slide = (side, line.step);
            for _ in 0..self.clearances.ahead(axis, side, part) / line.stride() as u32 {
                if self.states.add(state, slide, &mut self.meter)? {
                    self.meter.grow(origins, 1)?;
                    origins.push((state, slide));
                }
                slide.1 = slide.1 + line.step;
            }
        }
        Ok(())
    }
}
