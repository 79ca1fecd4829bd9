//! The number of paths to each state of a diagram, as a polynomial in the tally.
//!
//! Coefficients lie side by side and all have room for the part's whole count, so adding two
//! polynomials is one long addition. Without a tally every polynomial is a constant.

use std::ops::Range;

use num_bigint::BigUint;
use rand::Rng;

use super::diagram::{Arc, Diagram};
use super::part::{Part, binomial};
use super::{Room, Unmet, limbs};
use crate::OptionId;
use crate::budget::Context;

/// The limbs handled between two looks at the limits, and the ticks of each.
const SLICE: usize = 1 << 17;
const LIMB_TICKS: u64 = 2;

/// A diagram with the least and the most that paths into and out of each state add to the tally.
pub(super) struct Spans {
    diagram: Diagram,
    /// What each move adds.
    shifts: Vec<u32>,
    into: Vec<(u32, u32)>,
    out_of: Vec<(u32, u32)>,
}

impl Spans {
    pub(super) fn new(part: &Part, diagram: Diagram, room: &mut Room) -> Result<Self, Unmet> {
        room.take(diagram.arcs.len() * 16)?;
        let tallied = |group: u32| u32::from(part.groups[group as usize].tallied);
        let shifts: Vec<u32> = diagram.moves.iter().map(|m| m.taken * tallied(m.group)).collect();
        let mut into = vec![(u32::MAX, 0); diagram.arcs.len()];
        let mut out_of = into.clone();
        (into[0], out_of[diagram.end()]) = ((0, 0), (0, 0));
        let extend = |spans: &mut [(u32, u32)], from: usize, to: usize, arc: &Arc| {
            let (shift, (low, high)) = (shifts[arc.choice as usize], spans[from]);
            spans[to] = (spans[to].0.min(low + shift), spans[to].1.max(high + shift));
        };
        for (state, arc) in diagram.arcs.pairs() {
            extend(&mut into, arc.parent as usize, state, &arc);
        }
        for state in (0..diagram.arcs.len()).rev() {
            diagram.arcs[state]
                .iter()
                .for_each(|a| extend(&mut out_of, state, a.parent as usize, a));
        }
        Ok(Self { diagram, shifts, into, out_of })
    }

    /// The least and the most that the whole part adds.
    pub(super) fn whole(&self) -> (usize, usize) {
        (self.out_of[0].0 as usize, self.out_of[0].1 as usize)
    }
}

/// The powers that are kept for a state, and the number of its first coefficient.
#[derive(Clone, Copy)]
struct Band {
    low: u32,
    len: u32,
    start: usize,
}

pub(super) struct Paths {
    diagram: Diagram,
    shifts: Vec<u32>,
    bands: Vec<Band>,
    /// The bits of the number of all paths, and the limbs of a coefficient.
    bits: usize,
    limbs: usize,
    counts: Vec<u64>,
}

impl Paths {
    /// Counts the paths that add from `least` to `most` to the tally, which must be within
    /// [`Spans::whole`].
    pub(super) async fn new(
        spans: Spans,
        (least, most): (usize, usize),
        room: &mut Room,
        context: &Context,
    ) -> Result<Self, Unmet> {
        let Spans { diagram, shifts, into, out_of } = spans;
        let constants = (0..into.len()).map(|start| Band { low: 0, len: 1, start }).collect();
        let zeros = vec![0; shifts.len()];
        let mut paths = Self {
            diagram,
            shifts: zeros,
            bands: constants,
            bits: 0,
            limbs: 1,
            counts: Vec::new(),
        };
        while !paths.count(room, context).await? {
            paths.limbs += paths.limbs.div_ceil(2);
        }
        paths.bits = paths.totals()[0].bits() as usize;
        if out_of[0].1 > 0 {
            let mut start = 0;
            for (band, (into, out_of)) in paths.bands.iter_mut().zip(into.iter().zip(&out_of)) {
                let low = into.0.max((least as u32).saturating_sub(out_of.1));
                let end = (into.1 + 1).min((most as u32 + 1).saturating_sub(out_of.0));
                *band = Band { low, len: end.saturating_sub(low), start };
                start += band.len as usize;
            }
            (paths.shifts, paths.limbs) = (shifts, paths.bits.div_ceil(64));
            paths.count(room, context).await?;
        }
        room.take(size_of_val(&paths.counts[..]))?;
        Ok(paths)
    }

    fn coefficients(&self) -> usize {
        self.bands.last().map_or(0, |band| band.start + band.len as usize)
    }

    /// The coefficients of an arc's parent that it carries into `state`, and the first that they
    /// meet.
    #[inline]
    fn overlap(&self, arc: &Arc, state: usize) -> Option<(Range<usize>, usize)> {
        let (from, to) = (self.bands[arc.parent as usize], self.bands[state]);
        let shifted = from.low + self.shifts[arc.choice as usize];
        let (low, end) = (shifted.max(to.low), (shifted + from.len).min(to.low + to.len));
        (low < end).then(|| {
            let first = from.start + (low - shifted) as usize;
            (first..first + (end - low) as usize, to.start + (low - to.low) as usize)
        })
    }

    /// Fills `counts`, unless a polynomial overflows.
    async fn count(&mut self, room: &Room, context: &Context) -> Result<bool, Unmet> {
        let limbs = self.limbs;
        room.check(self.coefficients().saturating_mul(8 * limbs))?;
        self.counts = Vec::new();
        let (mut counts, mut work) = (vec![0; self.coefficients() * limbs], 0);
        counts[0] = 1;
        for (state, arcs) in self.diagram.arcs.iter().enumerate() {
            for arc in arcs {
                let Some((from, to)) = self.overlap(arc, state) else { continue };
                let (before, after) = counts.split_at_mut(to * limbs);
                let term = &before[from.start * limbs..from.end * limbs];
                let ways = self.diagram.moves[arc.choice as usize].ways;
                if limbs::add_scaled(&mut after[..term.len()], term, ways) {
                    return Ok(false);
                }
                work += term.len() + 4;
            }
            if work >= SLICE {
                context.charge(0, LIMB_TICKS * std::mem::take(&mut work) as u64);
                context.pause().await?;
            }
        }
        self.counts = counts;
        Ok(true)
    }

    fn coefficient(&self, number: usize) -> &[u64] {
        &self.counts[number * self.limbs..][..self.limbs]
    }

    /// The part's solutions by what they add to the tally, from the least that was asked for.
    pub(super) fn totals(&self) -> Vec<BigUint> {
        let end = self.bands[self.diagram.end()].start..self.coefficients();
        end.map(|number| limbs::to_big(self.coefficient(number))).collect()
    }

    /// For each group, the solutions that use any one given option of it, where a solution counts
    /// as often as `weights` says, which is laid out like [`totals`](Self::totals).
    pub(super) fn usage(
        &self,
        part: &Part,
        weights: &[BigUint],
        room: &Room,
        context: &Context,
    ) -> Result<Vec<BigUint>, Unmet> {
        let weight_bits = weights.iter().map(BigUint::bits).max().unwrap_or(0) as usize;
        let wide = (self.bits + weight_bits).div_ceil(64);
        let widest = wide + self.limbs + 1;
        room.check(8 * (self.coefficients() * wide + 2 * self.diagram.moves.len() * widest))?;
        let mut onward = vec![0; self.coefficients() * wide];
        let end = &mut onward[self.bands[self.diagram.end()].start * wide..];
        for (limbs, weight) in end.chunks_exact_mut(wide).zip(weights) {
            limbs.iter_mut().zip(weight.iter_u64_digits()).for_each(|(limb, digit)| *limb = digit);
        }
        let (mut flows, mut work) = (vec![0; self.diagram.moves.len() * widest], 0);
        for state in (0..self.diagram.arcs.len()).rev() {
            for arc in &self.diagram.arcs[state] {
                let Some((from, to)) = self.overlap(arc, state) else { continue };
                let choice = self.diagram.moves[arc.choice as usize];
                let (before, after) = onward.split_at_mut(to * wide);
                let term = &after[..from.len() * wide];
                limbs::add_scaled(
                    &mut before[from.start * wide..from.end * wide],
                    term,
                    choice.ways,
                );
                if choice.taken > 0 {
                    let flow = &mut flows[arc.choice as usize * widest..][..widest];
                    for (number, onward) in from.zip(term.chunks_exact(wide)) {
                        limbs::add_product(flow, self.coefficient(number), onward);
                    }
                }
                work += term.len() * self.limbs + 4;
            }
            if work >= SLICE {
                context.spend(0, LIMB_TICKS * std::mem::take(&mut work) as u64)?;
            }
        }
        let mut usage = vec![BigUint::ZERO; part.groups.len()];
        for (choice, flow) in self.diagram.moves.iter().zip(flows.chunks_exact(widest)) {
            if choice.taken > 0 {
                let twins = part.members[choice.group as usize].len() as u32;
                usage[choice.group as usize] +=
                    limbs::to_big(flow) * binomial(twins - 1, choice.taken - 1);
            }
        }
        Ok(usage)
    }

    /// Adds to `options` a uniform one of the solutions that `totals()[power]` counts.
    pub(super) fn draw(
        &self,
        part: &Part,
        power: usize,
        random: &mut impl Rng,
        options: &mut Vec<OptionId>,
    ) {
        let mut state = self.diagram.end();
        let mut number = self.bands[state].start + power;
        let (mut rank, mut share) = (vec![0; self.limbs], vec![0; self.limbs]);
        limbs::draw_below(&mut rank, self.coefficient(number), random);
        while state > 0 {
            let holds_rank = |arc: &Arc| {
                let (from, to) = self.overlap(arc, state)?;
                let parent = from.start + number.checked_sub(to).filter(|&n| n < from.len())?;
                share.copy_from_slice(self.coefficient(parent));
                limbs::scale(&mut share, self.diagram.moves[arc.choice as usize].ways);
                (!limbs::try_subtract(&mut rank, &share)).then_some((*arc, parent))
            };
            let found = self.diagram.arcs[state].iter().find_map(holds_rank);
            let (arc, parent) = found.expect("a count is the sum over its arcs");
            (state, number) = (arc.parent as usize, parent);
            let choice = self.diagram.moves[arc.choice as usize];
            if choice.ways > 1 {
                limbs::draw_below(&mut rank, self.coefficient(number), random);
            }
            draw_subset(
                &part.members[choice.group as usize],
                choice.taken as usize,
                random,
                options,
            );
        }
    }
}

/// Adds a uniform choice of `count` of `members` to `options`.
pub(super) fn draw_subset(
    members: &[OptionId],
    count: usize,
    random: &mut impl Rng,
    options: &mut Vec<OptionId>,
) {
    use rand::RngExt;
    match count {
        0 => {}
        _ if count == members.len() => options.extend(members),
        1 => options.push(members[random.random_range(0..members.len())]),
        _ => {
            let start = options.len();
            options.extend(members);
            for place in start..start + count {
                let other = random.random_range(place..options.len());
                options.swap(place, other);
            }
            options.truncate(start + count);
        }
    }
}
