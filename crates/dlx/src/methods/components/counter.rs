//! The search, on an explicit stack with a frame for each component that is being counted.

use std::ops::Range;

use num_bigint::BigUint;

use super::cache::Cache;
use super::layout::Layout;
use super::state::{Counts, State};
use crate::StopReason;
use crate::budget::Context;

/// One term of a component's count.
#[derive(Clone, Copy)]
enum Branch {
    Whole,
    Take(u32),
    Forbid(u32),
    /// Of an item's options, only those before this one stay, or only the others.
    Before(u32, u32),
    From(u32, u32),
    /// Only the options that give an item this colour stay.
    Colour(u32, u32),
    /// No option of an item stays. The branches before have each counted these solutions, which is
    /// so many times too often.
    Unused(u32, u32),
}

struct Frame {
    /// Its places in the counter's lists, which end with its own.
    options: Range<usize>,
    key: Range<usize>,
    branches: Range<usize>,
    /// The branch at hand, and the sum of those before.
    next: usize,
    sum: BigUint,
    mark: usize,
    /// The product of that branch's components so far, and where those still to do start.
    product: BigUint,
    waiting: usize,
}

pub(super) struct Counter<'a> {
    layout: &'a Layout,
    state: State,
    cache: Cache,
    memory: usize,
    frames: Vec<Frame>,
    options: Vec<u32>,
    keys: Vec<u32>,
    branches: Vec<Branch>,
    waiting: Vec<Range<usize>>,
    /// The last look that met each option and item, and the component that it put each option in.
    look: u64,
    option_seen: Vec<(u64, u32)>,
    item_seen: Vec<u64>,
    spare: Vec<u32>,
    nodes: u64,
}

impl<'a> Counter<'a> {
    pub(super) fn new(layout: &'a Layout, context: &Context) -> Self {
        let (problem, (keys, waiting, spare, cache)) = (&layout.problem, Default::default());
        let mut counter = Self {
            layout,
            state: State::new(problem),
            cache,
            memory: context.memory(),
            frames: Vec::new(),
            options: (0..problem.option_count() as u32).collect(),
            keys,
            branches: vec![Branch::Whole],
            waiting,
            look: 0,
            option_seen: vec![(0, 0); problem.option_count()],
            item_seen: vec![0; problem.item_count()],
            spare,
            nodes: 0,
        };
        counter.push(0..problem.option_count(), 0, 0);
        counter
    }

    /// The share of the search that is done, if branches are equally large.
    pub(super) fn share(&self) -> f64 {
        let within = |inner: f64, frame: &Frame| {
            let terms = &self.branches[frame.branches.clone()];
            let terms = terms.len() - usize::from(matches!(terms.last(), Some(Branch::Unused(..))));
            (((frame.next - frame.branches.start) as f64 + inner) / terms as f64).min(1.0)
        };
        // The largest component of a branch goes last, and stands for all of it.
        let is_last = |pair: &[Frame]| pair[0].waiting == pair[1].waiting;
        let depth = 1 + self.frames.windows(2).take_while(|pair| is_last(pair)).count();
        self.frames[..depth].iter().rev().fold(0.0, within)
    }

    /// Counts for about `ticks`, and gives the count if that has finished it.
    pub(super) fn run(
        &mut self,
        ticks: u64,
        context: &Context,
    ) -> Result<Option<BigUint>, StopReason> {
        let mut count = None;
        while count.is_none() && self.state.ticks < ticks {
            count = self.advance();
        }
        context.charge(std::mem::take(&mut self.nodes), std::mem::take(&mut self.state.ticks));
        context.require(8 * (self.options.len() + self.keys.len())).map(|()| count)
    }

    fn advance(&mut self) -> Option<BigUint> {
        let frame = self.frames.last_mut().expect("the count is not finished");
        if self.waiting.len() > frame.waiting && frame.product != BigUint::ZERO {
            let component = self.waiting.pop().expect("one is waiting");
            self.begin(component);
            return None;
        }
        self.waiting.truncate(frame.waiting);
        self.state.undo(frame.mark);
        match self.branches[frame.next] {
            Branch::Unused(_, times) => frame.sum -= &frame.product * times,
            _ => frame.sum += &frame.product,
        }
        frame.next += 1;
        if frame.next < frame.branches.end {
            self.enter();
            return None;
        }
        let frame = self.frames.pop().expect("the count is not finished");
        let Some(parent) = self.frames.last_mut() else { return Some(frame.sum) };
        let room = self.memory.saturating_sub(8 * (self.options.len() + self.keys.len()));
        self.cache.insert(&self.keys[frame.key.clone()], &frame.sum, room);
        self.state.ticks += 150 + 2 * frame.key.len() as u64;
        self.keys.truncate(frame.key.start);
        self.branches.truncate(frame.branches.start);
        // Components are taken from the end of the list.
        self.options.truncate(frame.options.start);
        parent.product *= frame.sum;
        None
    }

    /// Multiplies by a component's count if that is known, and else starts on it.
    fn begin(&mut self, component: Range<usize>) {
        let (key, branches) = (self.keys.len(), self.branches.len());
        self.write_key(component.clone());
        if let Some(count) = self.cache.get(&self.keys[key..]) {
            self.frames.last_mut().expect("it has a parent").product *= count;
            self.keys.truncate(key);
            self.options.truncate(component.start);
        } else {
            self.plan(component.clone());
            self.push(component, key, branches);
        }
    }

    fn push(&mut self, options: Range<usize>, key: usize, next: usize) {
        let (key, branches) = (key..self.keys.len(), next..self.branches.len());
        let (mark, waiting, (sum, product)) =
            (self.state.mark(), self.waiting.len(), Default::default());
        self.frames.push(Frame { options, key, branches, next, sum, mark, product, waiting });
        self.enter();
    }

    /// A component is known by its options, as bits, and by the counts of those of their items
    /// that can be covered more than once.
    fn write_key(&mut self, component: Range<usize>) {
        let options = &self.options[component];
        let (first, last) = (options[0] / 32, options[options.len() - 1] / 32);
        self.keys.extend([first, last]);
        let start = self.keys.len();
        self.keys.resize(start + (last - first) as usize + 1, 0);
        options.iter().for_each(|o| self.keys[start + (o / 32 - first) as usize] |= 1 << (o % 32));
        self.look += 1;
        for &option in options.iter().filter(|_| self.state.has_ranges) {
            for &(item, _) in &self.state.rows[option as usize] {
                let Counts { need, room, degree } = self.state.items[item as usize];
                if self.state.is_ranged[item as usize] && self.item_seen[item as usize] != self.look
                {
                    self.item_seen[item as usize] = self.look;
                    // An item that does not bind may have options in other components too.
                    self.keys
                        .extend([need.max(0) as u32, if room < degree { room as u32 } else { 0 }]);
                }
                self.state.ticks += 3;
            }
        }
        self.state.ticks += (120 + 2 * options.len() + 2 * (self.keys.len() - start)) as u64;
    }

    /// Lists branches that take one item out of the highest cut through a component. In a tangle,
    /// the coloured item with most options goes first wherever it lies.
    fn plan(&mut self, component: Range<usize>) {
        let (options, state) = (&self.options[component], &self.state);
        let Layout { joined, is_tangled, .. } = self.layout;
        let (first, last) = (options[0] as usize, options[options.len() - 1] as usize);
        let cut = (first..last).max_by_key(|&gap| joined[gap]).map_or(0, |gap| gap as u32 + 1);
        let (before, after) = options.split_at(options.partition_point(|&option| option < cut));
        let (mut best, mut read) = ((false, 0, None), last - first);
        let smaller = if before.len() < after.len() { before } else { after };
        self.look += 1;
        for &option in if *is_tangled { options } else { smaller } {
            for &(item, _) in &state.rows[option as usize] {
                if std::mem::replace(&mut self.item_seen[item as usize], self.look) == self.look {
                    continue;
                }
                let live = state.live(item);
                let left = live.clone().filter(|link| link.0 < cut).count() as i32;
                let degree = state.items[item as usize].degree;
                read += 2 * state.columns[item as usize].len();
                let goes_first = *is_tangled && state.is_coloured[item as usize];
                if (goes_first || 0 < left && left < degree) && state.binds(item) {
                    best = best.max((goes_first, degree, Some((item, left))));
                }
            }
        }
        self.state.ticks += (40 + 2 * read) as u64;
        let state = &self.state;
        let Some((item, left)) = best.2 else {
            return self
                .branches
                .extend([Branch::Take(first as u32), Branch::Forbid(first as u32)]);
        };
        let Counts { need, room, degree } = state.items[item as usize];
        self.spare.clear();
        self.spare.extend(state.live(item).map(|link| link.1));
        self.spare.sort_unstable();
        self.spare.dedup();
        if self.spare[0] != 0 {
            self.branches.extend(self.spare.iter().map(|&colour| Branch::Colour(item, colour)));
            self.branches.push(Branch::Unused(item, self.spare.len() as u32 - 1));
        } else if room == 1 && self.spare.len() == 1 && (need > 0 || 1 < left && left < degree - 1)
        {
            self.branches.extend([Branch::Before(item, cut), Branch::From(item, cut)]);
            self.branches.extend((need <= 0).then_some(Branch::Unused(item, 1)));
        } else {
            let mut live = state.live(item).map(|link| link.0);
            let option = if 2 * left <= degree { live.next() } else { live.last() };
            self.branches
                .extend(option.into_iter().flat_map(|o| [Branch::Take(o), Branch::Forbid(o)]));
        }
    }

    /// Starts on the top frame's next branch, and lists the components that it leaves.
    fn enter(&mut self) {
        let frame = self.frames.last().expect("a frame was pushed");
        let (state, options) = (&mut self.state, frame.options.clone());
        self.options.truncate(options.end);
        self.nodes += 1;
        state.ticks += 120;
        match self.branches[frame.next] {
            Branch::Whole => {}
            Branch::Take(option) => state.take(option),
            Branch::Forbid(option) => state.remove(option, false),
            Branch::Before(item, cut) => state.remove_where(item, |link| link.0 >= cut),
            Branch::From(item, cut) => state.remove_where(item, |link| link.0 < cut),
            Branch::Colour(item, colour) => state.remove_where(item, |link| link.1 != colour),
            Branch::Unused(item, _) => state.remove_where(item, |_| true),
        }
        let product = if state.propagate() { self.divide(options) } else { BigUint::ZERO };
        self.frames.last_mut().expect("a frame was pushed").product = product;
    }

    /// Puts the components of the live ones of `options` on the waiting list, the largest first.
    /// Gives the product of the counts of those that need no search.
    fn divide(&mut self, options: Range<usize>) -> BigUint {
        let (state, mut sizes) = (&self.state, Vec::new());
        let (mut product, mut read) = (BigUint::from(1u8), options.len());
        self.look += 1;
        for &seed in &self.options[options.clone()] {
            if !state.is_live[seed as usize] || self.option_seen[seed as usize].0 == self.look {
                continue;
            }
            let mark = (self.look, sizes.len() as u32);
            self.option_seen[seed as usize] = mark;
            self.spare.clear();
            self.spare.push(seed);
            let (mut next, mut binding) = (0, Vec::new());
            while let Some(&option) = self.spare.get(next) {
                next += 1;
                for &(item, _) in &state.rows[option as usize] {
                    read += 1;
                    if std::mem::replace(&mut self.item_seen[item as usize], self.look) == self.look
                        || !state.binds(item)
                    {
                        continue;
                    }
                    binding.push(item);
                    read += state.columns[item as usize].len();
                    for (other, _) in state.live(item) {
                        if std::mem::replace(&mut self.option_seen[other as usize], mark) != mark {
                            self.spare.push(other);
                        }
                    }
                }
            }
            let ways = match binding[..] {
                [] => Some(2),
                [item] => state.ways_of_one(item),
                _ => None,
            };
            ways.inspect(|&ways| product *= ways);
            sizes.push((if ways.is_some() { 0 } else { self.spare.len() }, 0));
        }
        let mut order = Vec::from_iter((0..sizes.len()).filter(|&at| sizes[at].0 > 0));
        order.sort_by_key(|&at| std::cmp::Reverse(sizes[at].0));
        let mut end = options.end;
        for at in order {
            self.waiting.push(end..end + sizes[at].0);
            sizes[at].1 = end;
            end += sizes[at].0;
        }
        self.options.resize(end, 0);
        for at in options {
            let option = self.options[at];
            let (look, component) = self.option_seen[option as usize];
            if let Some((1.., place)) =
                sizes.get_mut(component as usize).filter(|_| look == self.look)
            {
                self.options[*place] = option;
                *place += 1;
            }
        }
        self.state.ticks += (100 + 4 * read) as u64;
        product
    }
}
