//! The search of one subtree: a step, then new nodes for the slots that ended, until none is left.

use fearless_simd::prelude::*;

use super::layout::{DEPTH_BITS, Layout};
use super::pages::Pages;
use super::plane::{EMPTY, FULL, Plane, SLOTS, Table, Vector, count, place};
use super::step::{Judgement, count_uses, fill, judge, select, take};
use crate::OptionId;
use crate::methods::bits::LIST_LIMIT;
use crate::methods::bits::words::for_ones;
use crate::tree::{Found, Goal};

/// The most planes that the stack may hold (4 MiB).
const STACK_LIMIT: usize = 1 << 17;

/// Runs a pass as a function of its own.
macro_rules! pass {
    ($pass:ident($simd:ident, $layout:ident, $table:ident $(, $rest:expr)*)) => {{
        let table = $table.lend();
        $simd.vectorize(
            #[inline(always)]
            || $pass($simd, $layout, table $(, $rest)*),
        )
    }};
}

#[derive(Default)]
pub(super) struct Batch {
    words: Vec<u64>,
    pages: Pages,
    /// The options of each slot's solution.
    solutions: Vec<Vec<OptionId>>,
}

impl Batch {
    /// Searches into `found`, and returns whether it came to the end within `budget` nodes.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        path: &[OptionId],
        budget: u64,
        found: &mut Found,
    ) -> bool {
        let (mut table, groups) = (Table::within(&mut self.words), &layout.groups);
        put_root(layout, &mut table);
        self.pages.reset(groups.scratch.start);
        found.depths.resize(found.depths.len().max(path.len() + (1 << DEPTH_BITS)), 0);
        let list_limit = found.listed.values().len() + LIST_LIMIT;
        let mut busy = Vector::from_fn(simd, |word| u64::from(word == 0));
        let node_limit = found.nodes + budget;
        let step_ticks = 300 + layout.work() / 2;
        while found.nodes <= node_limit {
            found.ticks += step_ticks;
            let Judgement { dead, open, forced } = pass!(judge(simd, layout, table));
            let solved = (busy & !dead & !open).to_array();
            found.solutions += u64::from(count(&solved));
            if found.goal != Goal::Count && solved != EMPTY {
                list(simd, layout, &table, &solved, path, &mut self.solutions, found);
            }
            busy &= open & !dead;
            let forced = forced & busy;
            let nodes = table.planes(0..groups.scratch.start);
            busy = !Vector::simd_from(simd, self.pages.refill(simd, nodes, (!busy).to_array()));
            if busy.to_array() == EMPTY {
                return true;
            } else if self.pages.len() > STACK_LIMIT || found.listed.values().len() > list_limit {
                return false;
            }

            let page = self.pages.spare();
            let more = pass!(select(simd, layout, table, page, forced));
            let mut clash = pass!(fill(simd, layout, table));
            if !layout.counters.is_empty() {
                clash |= pass!(count_uses(simd, layout, table));
            }
            pass!(take(simd, layout, table, page));
            self.pages.push((busy & more).to_array());
            record(simd, table.planes(groups.depth.clone()), busy, &mut found.depths[path.len()..]);
            found.nodes += u64::from(count(busy.as_array()));
            busy &= !clash;
        }
        false
    }
}

/// Puts the root in every slot.
fn put_root(layout: &Layout, table: &mut Table) {
    table.planes(0..layout.groups.empty + 1).fill(EMPTY);
    table.planes(layout.groups.live.clone()).fill(FULL);
    table.planes(layout.groups.needs.clone()).fill(FULL);
    for counter in &layout.counters {
        for (bit, plane) in table.planes(counter.planes.clone()).iter_mut().enumerate() {
            *plane = if counter.start >> bit & 1 == 1 { FULL } else { EMPTY };
        }
    }
}

/// Adds the nodes in `slots` to `depths`, by the binary numbers in `bits`.
#[inline(always)]
fn record<S: Simd>(simd: S, bits: &[Plane], mut slots: Vector<S>, depths: &mut [u64]) {
    while let Some(word) = slots.as_array().iter().position(|&word| word != 0) {
        let (slot, mut same, mut depth) = (slots[word].trailing_zeros(), slots, 0);
        for (bit, plane) in bits[..DEPTH_BITS].iter().enumerate() {
            let digit = plane[word] >> slot & 1;
            same &= Vector::load_array_ref(simd, plane) ^ digit.wrapping_sub(1);
            depth |= digit << bit;
        }
        depths[depth as usize] += u64::from(count(same.as_array()));
        slots ^= same;
    }
}

/// Lists the solutions in the `solved` slots.
#[inline(always)]
fn list<S: Simd>(
    simd: S,
    layout: &Layout,
    table: &Table,
    solved: &Plane,
    path: &[OptionId],
    solutions: &mut Vec<Vec<OptionId>>,
    found: &mut Found,
) {
    solutions.resize(SLOTS, Vec::new());
    for (option, (taken, &id)) in layout.groups.taken.clone().zip(&layout.ids).enumerate() {
        let slots =
            table.any(simd, &[place(option), place(taken)]) & Vector::simd_from(simd, *solved);
        if slots.simd_ne(0).any_true() {
            for (word, slots) in slots.to_array().into_iter().enumerate() {
                for_ones(slots, |bit| solutions[64 * word + bit].push(id));
            }
        }
    }
    for (word, &solved) in solved.iter().enumerate() {
        for_ones(solved, |bit| {
            found.listed.extend(path.iter().copied());
            found.listed.extend(solutions[64 * word + bit].drain(..));
            found.listed.close();
        });
    }
}
