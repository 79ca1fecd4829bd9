//! The leaf search.
//!
//! A plain depth-first search spends most of its time waiting: on a mispredicted branch at each
//! dead end, and on the chain from one node's choice to the next node's state. This one takes a
//! batch of nodes off the stack, makes one child of each, then scores all the children and pushes
//! those that are alive. A push is an unconditional store and a conditional step of the top, and
//! the nodes of a batch do not depend on each other, so the vector units stay busy.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::incremental::Incremental;
use super::ruled::Ranks;
use super::score::{ONE_BRANCH, SOLVED, is_settled, score};
use super::tables::{Tables, load};
use super::{Block, STATE_BITS, Subtree};
use crate::methods::bits::LIST_LIMIT;
use crate::tree::{Chooser, Found, Goal};

const BATCH: usize = 32;

/// A search for one solution gains more from going deep than from wide batches.
const FIRST_BATCH: usize = 4;

#[derive(Default)]
pub(super) struct Stack {
    states: Vec<Block>,
    /// Each node's lane in the low half, and its depth in the high half.
    marks: Vec<u32>,
    /// Only in a full search: each node's counters, and the options it has taken.
    extras: Vec<(Block, Block)>,
    /// Nodes at each depth; all zero between searches.
    depths: Vec<u32>,
    incremental: Incremental,
    ranks: Ranks,
}

/// The children made from one batch.
struct Batch {
    states: [Block; BATCH],
    depths: [u32; BATCH],
    uses: [Block; BATCH],
    taken: [Block; BATCH],
    len: usize,
}

/// Adds an option to a child's counters, and applies what that fills or satisfies.
#[inline(always)]
fn count_uses<S: Simd>(
    simd: S,
    tables: &Tables,
    option: usize,
    uses: &mut Block,
    state: &mut Block,
) {
    let add = load(simd, &tables.adds[option]);
    let sum = load(simd, uses) + add;
    sum.store_array(&mut uses.0);
    let (sum, add): (u8x64<S>, u8x64<S>) = (sum.bitcast(), add.bitcast());
    let touched = add.simd_ne(0);
    let mut filled = (sum.simd_eq(u8x64::from_slice(simd, &tables.rooms)) & touched).to_bitmask();
    let met = (sum.simd_eq(u8x64::from_slice(simd, &tables.needs)) & touched).to_bitmask();
    while filled != 0 {
        let options = load(simd, &tables.counters[filled.trailing_zeros() as usize]);
        (load(simd, state) & !options).store_array(&mut state.0);
        filled &= filled - 1;
    }
    state.0[tables.words % 16] &= !(met as u32);
    state.0[(tables.words + 1) % 16] &= !((met >> 32) as u32);
}

impl Stack {
    /// Searches the packed subtree into `found` and returns its nodes, or gives up.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        (tables, mut chooser): (&Tables, Option<&mut Chooser>),
        subtree: &Subtree,
        budget: u64,
        found: &mut Found,
    ) -> Option<u64> {
        let listed = found.listed.len();
        self.depths.resize(STATE_BITS, 0);
        if let Some(rule) = chooser.as_mut().and_then(|chooser| chooser.builtin()) {
            self.ranks.start(rule, &tables.items);
        }
        let plain = chooser.is_none()
            && found.goal == Goal::Count
            && tables.adds.is_empty()
            && !subtree.demands.loose;
        let solutions = if tables.is_incremental {
            simd.vectorize(
                #[inline(always)]
                || self.incremental.run(simd, tables, subtree, (budget, &mut self.depths), found),
            )
        } else if plain {
            simd.vectorize(
                #[inline(always)]
                || self.run::<S, false>(simd, (tables, None), subtree, budget, found),
            )
        } else {
            simd.vectorize(
                #[inline(always)]
                || self.run::<S, true>(simd, (tables, chooser), subtree, budget, found),
            )
        };
        let deepest = self.depths.iter().position(|&nodes| nodes == 0).unwrap_or(STATE_BITS);
        let (top, mut nodes) = (subtree.path.len(), 0);
        found.depths.resize(found.depths.len().max(top + deepest), 0);
        // The root was counted by the tier above. Nodes that are thrown away were still visited.
        for depth in 1..deepest {
            found.depths[top + depth] += u64::from(self.depths[depth]);
            nodes += u64::from(self.depths[depth]);
        }
        found.nodes += nodes;
        found.gap =
            found.gap.min(subtree.needy as f32 * subtree.demands.per_need - (deepest - 1) as f32);
        found.solutions += solutions.unwrap_or(0);
        if solutions.is_none() {
            found.listed.truncate(listed);
        }
        self.depths[..deepest].fill(0);
        solutions.map(|_| nodes)
    }

    /// Returns the number of solutions. Without `FULL` it handles only an exact cover's count.
    #[inline(always)]
    fn run<S: Simd, const FULL: bool>(
        &mut self,
        simd: S,
        (tables, mut chooser): (&Tables, Option<&mut Chooser>),
        subtree: &Subtree,
        budget: u64,
        found: &mut Found,
    ) -> Option<u64> {
        let width = if found.goal == Goal::First { FIRST_BATCH } else { BATCH };
        let (zeros, states) = ([Block::default(); BATCH], [tables.root; BATCH]);
        let mut batch = Batch { states, depths: [0; BATCH], uses: zeros, taken: zeros, len: 1 };
        let list_limit = found.listed.values().len() + LIST_LIMIT;
        let (mut top, mut nodes, mut solutions) = (0, 0, 0);
        while batch.len > 0 {
            nodes += batch.len as u64;
            if nodes > budget || FULL && found.listed.values().len() > list_limit {
                return None;
            }
            solutions += self.push::<S, FULL>(
                simd,
                (tables, chooser.as_deref_mut()),
                subtree,
                &batch,
                &mut top,
                found,
            );
            if FULL && solutions > 0 && found.goal == Goal::First {
                break;
            }
            self.pop::<S, FULL>(simd, tables, subtree, &mut batch, &mut top, width);
        }
        Some(solutions)
    }

    /// Scores a batch, stacks the nodes that have branches, and returns how many are solutions.
    #[inline(always)]
    fn push<S: Simd, const FULL: bool>(
        &mut self,
        simd: S,
        (tables, chooser): (&Tables, Option<&mut Chooser>),
        subtree: &Subtree,
        batch: &Batch,
        top: &mut usize,
        found: &mut Found,
    ) -> u64 {
        if self.states.len() < *top + BATCH {
            self.states.resize(*top + 2 * BATCH, Block::default());
            self.marks.resize(self.states.len(), 0);
        }
        if FULL && self.extras.len() < self.states.len() {
            self.extras.resize(self.states.len(), Default::default());
        }
        let states = &mut self.states[*top..][..BATCH];
        let marks = &mut self.marks[*top..][..BATCH];
        let depths = &mut self.depths[..STATE_BITS];
        let (children, mut scores) = (&batch.states[..batch.len], [SOLVED; BATCH]);
        match chooser.filter(|_| FULL) {
            None => score(simd, tables, children, &batch.uses, &mut scores),
            Some(chooser) => simd.vectorize(
                #[inline(always)]
                || self.ranks.score(simd, (tables, chooser), children, &batch.uses, &mut scores),
            ),
        }
        if let Some(weights) = &tables.weights {
            for (state, best) in children.iter().zip(&mut scores) {
                let settled = (*best >= ONE_BRANCH) & is_settled(simd, weights, state);
                *best = std::hint::select_unpredictable(settled, SOLVED, *best);
            }
        }
        let looks_at_solutions = subtree.demands.loose || found.goal != Goal::Count;
        let (mut pushed, mut solutions) = (0, 0);
        for (k, state) in children.iter().enumerate() {
            let (mut best, depth) = (scores[k], batch.depths[k]);
            depths[depth as usize % STATE_BITS] += 1;
            solutions += u64::from(best == SOLVED);
            if FULL {
                if looks_at_solutions && best == SOLVED {
                    let (mut taken, live) = (load(simd, &batch.taken[k]), load(simd, state));
                    if !subtree.demands.loose {
                        taken |= live;
                    } else if live.simd_ne(0).any_true() {
                        // Any live option extends this solution to another.
                        best = ONE_BRANCH + tables.lanes.len() as u32 - 1;
                    }
                    list(tables, subtree, &Block(taken.to_array()), found);
                }
                self.extras[*top + pushed] = (batch.uses[k], batch.taken[k]);
            }
            states[pushed % BATCH] = *state;
            marks[pushed % BATCH] = depth << 16 | (best % ONE_BRANCH);
            pushed += usize::from((ONE_BRANCH..SOLVED).contains(&best));
        }
        *top += pushed;
        solutions
    }

    /// Makes the next child of the top `width` nodes, and unstacks those that have no more.
    #[inline(always)]
    fn pop<S: Simd, const FULL: bool>(
        &mut self,
        simd: S,
        tables: &Tables,
        subtree: &Subtree,
        batch: &mut Batch,
        top: &mut usize,
        width: usize,
    ) {
        batch.len = width.min(*top).min(BATCH);
        let base = *top - batch.len;
        let states = &mut self.states[base..][..BATCH];
        let marks = &mut self.marks[base..][..BATCH];
        let (lanes, clears) = (&tables.lanes[..], &tables.option_clears[..]);
        // In separate loops, so that no long chain of loads waits for the address of a store.
        let (mut options, mut more) = ([0; BATCH], [false; BATCH]);
        for k in 0..batch.len {
            let (lane, state) = (&lanes[marks[k] as u16 as usize], &states[k]);
            let words = (load(simd, state) & load(simd, lane)).simd_ne(0).to_bitmask() as u32;
            let word = words.trailing_zeros() as usize % 16;
            let bits = state.0[word] & lane.0[word];
            options[k] = 32 * word + bits.trailing_zeros() as usize % 32;
            more[k] = words & words.wrapping_sub(1) | bits & bits.wrapping_sub(1) != 0;
            batch.depths[k] = (marks[k] >> 16) + 1;
        }
        for k in 0..batch.len {
            let clears = match clears.get(options[k]) {
                Some(clears) => load(simd, clears),
                None => tables.cleared_by(simd, subtree.demands, options[k]),
            };
            (load(simd, &states[k]) & !clears).store_array(&mut batch.states[k].0);
        }
        let mut kept = 0;
        for k in 0..batch.len {
            // The option is forbidden to the later branches, and cannot be taken twice.
            let (option, state) = (options[k], load(simd, &states[k]));
            let (word, bit) = (option / 32 % 16, 1 << (option % 32));
            let live = states[k].0[word] & !bit;
            state.store_array(&mut states[kept % BATCH].0);
            states[kept % BATCH].0[word] = live;
            marks[kept % BATCH] = marks[k];
            if FULL {
                let child = &mut batch.states[k];
                child.0[word] &= live;
                (batch.uses[k], batch.taken[k]) = self.extras[base + k];
                self.extras[base + kept] = (batch.uses[k], batch.taken[k]);
                batch.taken[k].0[word] |= bit;
                if !tables.counters.is_empty() {
                    count_uses(simd, tables, option, &mut batch.uses[k], child);
                }
            }
            kept += usize::from(more[k]);
        }
        *top = base + kept;
    }
}

/// Lists a solution, if the search is to.
#[inline(always)]
pub(super) fn list(tables: &Tables, subtree: &Subtree, taken: &Block, found: &mut Found) {
    if found.goal == Goal::Count {
        return;
    }
    found.listed.extend(subtree.path.iter().copied());
    for (word, &bits) in taken.0[..tables.words].iter().enumerate() {
        crate::methods::bits::words::for_ones(u64::from(bits), |bit| {
            found.listed.push(subtree.demands.ids[tables.options[32 * word + bit] as usize]);
        });
    }
    found.listed.close();
}
