//! Finds dead states early: those with an open item that none of its remaining options can cover.
//!
//! Without this a hole that nothing fits lives on until the sweep reaches it, and multiplies on the
//! way. The test runs on a whole batch at once, with one bit for each state.

use fearless_simd::{Level, dispatch};

use super::part::{Kind, Part, Use};
use super::plan::Plan;
use crate::model::Lists;

/// The words of a set of states.
pub(super) const LANES: usize = 8;
/// The states that are tested and expanded together.
pub(super) const BATCH: usize = 64 * LANES;

/// A subset of a batch.
pub(super) type States = [u64; LANES];

/// The test for the states that wait at one step.
#[derive(Default)]
pub(super) struct Pruner {
    /// For each group, the step after which two of its items can rule it out.
    exposed: Vec<u32>,
    /// For each group, the last value of `round` at which it was put in `options`.
    listed: Vec<u64>,
    round: u64,
    /// The bits of the items that are worth testing.
    tested: Vec<u32>,
    /// For each of their remaining options, the bits that rule it out.
    options: Lists<u32>,
    /// For each bit of a key, the states that have it.
    having: Vec<States>,
    /// For each bit of a key, the states with a possible option that is ruled out by it.
    served: Vec<States>,
}

impl Pruner {
    pub(super) fn new(part: &Part, plan: &Plan) -> Self {
        let second_birth = |row: &[Use]| {
            let clashing = row.iter().map(|entry| entry.item as usize).filter(|&item| {
                matches!(part.kinds[item], Kind::Once { .. } | Kind::Coloured { .. })
            });
            let births = clashing.map(|item| plan.fields[item].first);
            births.fold((u32::MAX, u32::MAX), |(a, b), birth| (a.min(birth), b.min(a.max(birth)))).1
        };
        let rows = vec![[0; LANES]; 64 * plan.words];
        Self {
            exposed: part.rows.iter().map(second_birth).collect(),
            listed: vec![0; part.groups.len()],
            having: rows.clone(),
            served: rows,
            ..Self::default()
        }
    }

    /// Sets the test up for the states that wait at `step`.
    pub(super) fn aim(&mut self, part: &Part, plan: &Plan, step: usize) {
        let step = step as u32;
        let in_key = |item: u32| plan.fields[item as usize].first < step;
        self.round += 1;
        self.tested.clear();
        self.options.clear();
        for (bit, tenants) in plan.tenants.iter().enumerate() {
            let now = tenants.partition_point(|&item| plan.fields[item as usize].last < step);
            let Some(&item) = tenants.get(now).filter(|&&item| in_key(item)) else { continue };
            let groups = part.columns[item as usize].iter().map(|&group| group as usize);
            let remaining = groups.filter(|&group| plan.step_of[group] >= step);
            // An option that nothing can rule out yet keeps the item safe.
            if remaining.clone().any(|group| self.exposed[group] >= step) {
                continue;
            }
            self.tested.push(bit as u32);
            for group in remaining {
                if std::mem::replace(&mut self.listed[group], self.round) == self.round {
                    continue;
                }
                for entry in part.rows[group].iter().filter(|entry| in_key(entry.item)) {
                    let position = plan.fields[entry.item as usize].position;
                    match part.kinds[entry.item as usize] {
                        Kind::Once { .. } => self.options.push(position),
                        kind @ Kind::Coloured { .. } => (0..kind.bits())
                            .filter(|bit| entry.code >> bit & 1 == 0)
                            .for_each(|bit| self.options.push(position + bit)),
                        Kind::Some | Kind::Counted { .. } => {}
                    }
                }
                self.options.close();
            }
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.tested.is_empty()
    }

    /// The ticks of testing a batch.
    pub(super) fn ticks(&self) -> u64 {
        (12 * self.having.len() + 3 * self.options.values().len()) as u64
    }

    /// The dead states of a batch, given each word of their keys.
    pub(super) fn dead(&mut self, level: Level, keys: &[[u64; BATCH]]) -> States {
        dispatch!(level, _simd => self.find_dead(keys))
    }

    #[inline(always)]
    fn find_dead(&mut self, keys: &[[u64; BATCH]]) -> States {
        for (words, rows) in keys.iter().zip(self.having.as_chunks_mut::<64>().0) {
            for (state, row) in rows.iter_mut().enumerate() {
                *row = std::array::from_fn(|lane| words[64 * lane + state]);
            }
            transpose(rows);
        }
        self.served.copy_from_slice(&self.having);
        let (having, served) = (&self.having[..], &mut self.served[..]);
        for bits in self.options.iter() {
            let mut clash = [0; LANES];
            for &bit in bits {
                clash = zip(clash, having[bit as usize], |a, b| a | b);
            }
            for &bit in bits {
                served[bit as usize] = zip(served[bit as usize], clash, |a, b| a | !b);
            }
        }
        let mut dead = [0; LANES];
        for &bit in &self.tested {
            dead = zip(dead, served[bit as usize], |a, b| a | !b);
        }
        dead
    }
}

#[inline(always)]
pub(super) fn zip(mut a: States, b: States, op: impl Fn(u64, u64) -> u64) -> States {
    for lane in 0..LANES {
        a[lane] = op(a[lane], b[lane]);
    }
    a
}

/// Transposes the 64×64 bit matrix of each lane, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(rows: &mut [States; 64]) {
    let (mut width, mut low) = (32, u64::MAX >> 32);
    while width > 0 {
        for block in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swap = zip(*upper, *lower, |a, b| (a >> width ^ b) & low);
                *upper = zip(*upper, swap, |a, swap| a ^ swap << width);
                *lower = zip(*lower, swap, |b, swap| b ^ swap);
            }
        }
        width /= 2;
        low ^= low << width;
    }
}
