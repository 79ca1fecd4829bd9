//! The dancing links themselves. Every move has an exact inverse, applied in reverse order.

use std::ops::Range;

use crate::{Colour, OptionId, Problem};

/// An entry of an option in its item's circular list. Cell `i` below the item count heads item `i`.
#[derive(Clone, Copy)]
struct Cell {
    up: u32,
    down: u32,
    item: u32,
    /// The cell's option; in a head, the length of the list.
    option_or_len: u32,
}

/// What an item still asks for. The items with a positive need form a circular list.
#[derive(Clone, Copy)]
struct Demand {
    left: u32,
    right: u32,
    need: i32,
    /// How often it can still be used. Uses of a settled colour take it below zero.
    room: i32,
}

pub(super) struct Lists {
    cells: Vec<Cell>,
    /// The first cell of each option, and the end of the last.
    starts: Vec<u32>,
    /// The colour of each cell; empty in a problem without colours.
    colours: Vec<Option<Colour>>,
    /// One for each item, then the head of the list.
    demands: Vec<Demand>,
    live: usize,
    /// The cells that were unlinked since this was last taken. Each is linked again later.
    pub(super) updates: usize,
}

impl Lists {
    pub(super) fn new(problem: &Problem) -> Self {
        let items = problem.item_count() as u32;
        let mut cells = Vec::with_capacity(problem.item_count() + problem.entry_count());
        cells.extend((0..items).map(|i| Cell { up: i, down: i, item: i, option_or_len: 0 }));
        let mut starts = Vec::with_capacity(problem.option_count() + 1);
        let (mut colours, mut live) = (Vec::new(), 0);
        for option in problem.options() {
            starts.push(cells.len() as u32);
            if !problem.is_usable(option) {
                continue;
            }
            live += 1;
            for entry in problem.entries(option) {
                let (new, item) = (cells.len() as u32, entry.item.0);
                let up = std::mem::replace(&mut cells[item as usize].up, new);
                cells[up as usize].down = new;
                cells[item as usize].option_or_len += 1;
                cells.push(Cell { up, down: item, item, option_or_len: option.0 });
                if entry.colour.is_some() {
                    colours.resize(new as usize, None);
                    colours.push(entry.colour);
                }
            }
        }
        starts.push(cells.len() as u32);

        let unlinked = Demand { left: items, right: items, need: 0, room: 0 };
        let mut demands = vec![unlinked; items as usize + 1];
        for item in problem.items() {
            let (need, room) = problem.item(item).need_and_room();
            let left = demands[items as usize].left;
            demands[item.index()] = Demand { left, right: items, need, room };
            if need > 0 {
                demands[left as usize].right = item.0;
                demands[items as usize].left = item.0;
            }
        }
        Self { cells, starts, colours, demands, live, updates: 0 }
    }

    /// How many more times an item must be covered, if that is positive.
    #[inline]
    pub(super) fn need(&self, item: u32) -> i32 {
        self.demands[item as usize].need
    }

    /// How many more times an item may be covered, if that is positive.
    #[inline]
    pub(super) fn room(&self, item: u32) -> i32 {
        self.demands[item as usize].room
    }

    /// The number of options that can still be taken.
    pub(super) fn live(&self) -> usize {
        self.live
    }

    /// The items that still need covering, in order.
    #[inline]
    pub(super) fn needy(&self) -> impl Iterator<Item = u32> {
        let head = self.demands.len() as u32 - 1;
        let mut at = head;
        std::iter::from_fn(move || {
            at = self.demands[at as usize].right;
            (at != head).then_some(at)
        })
    }

    /// The length of an item's list.
    #[inline]
    pub(super) fn len(&self, item: u32) -> u32 {
        self.cells[item as usize].option_or_len
    }

    /// How many options of a needy item could be the first of those that cover it.
    #[inline]
    pub(super) fn branches(&self, item: u32) -> u32 {
        (self.len(item) + 1).saturating_sub(self.need(item) as u32)
    }

    /// The live options of a primary item that has room.
    #[inline]
    pub(super) fn options(&self, item: u32) -> impl Iterator<Item = OptionId> {
        let mut at = item;
        std::iter::from_fn(move || {
            at = self.cells[at as usize].down;
            (at != item).then(|| OptionId(self.cells[at as usize].option_or_len))
        })
    }

    #[inline]
    fn cells_of(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    fn colour(&self, cell: usize) -> Option<Colour> {
        self.colours.get(cell).copied().flatten()
    }

    /// Takes an option out of every list but the one that holds the cell `except`, or puts it back.
    #[inline(always)]
    fn dance<const HIDE: bool>(&mut self, option: u32, except: usize) {
        let range = self.cells_of(option);
        self.updates += if HIDE { range.len() } else { 0 };
        let (cells, demands) = (&mut self.cells[..], &self.demands[..]);
        let step = |cells: &mut [Cell], at: usize| {
            let Cell { up, down, item, .. } = cells[at];
            cells[up as usize].down = if HIDE { down } else { at as u32 };
            cells[down as usize].up = if HIDE { up } else { at as u32 };
            let len = &mut cells[item as usize].option_or_len;
            *len = if HIDE { *len - 1 } else { *len + 1 };
        };
        if self.colours.is_empty() {
            others(range, except).for_each(|at| step(cells, at));
        } else {
            // Nothing reads the list of a settled colour, so it is left alone, as is `except`'s.
            for at in range {
                if demands[cells[at].item as usize].room > 0 {
                    step(cells, at);
                }
            }
        }
        self.live = if HIDE { self.live - 1 } else { self.live + 1 };
    }

    #[inline]
    fn hide(&mut self, option: u32, except: usize) {
        self.dance::<true>(option, except);
    }

    #[inline]
    fn unhide(&mut self, option: u32, except: usize) {
        self.dance::<false>(option, except);
    }

    /// Takes a live option out of every list.
    pub(super) fn forbid(&mut self, option: OptionId) {
        self.hide(option.0, usize::MAX);
    }

    pub(super) fn allow(&mut self, option: OptionId) {
        self.unhide(option.0, usize::MAX);
    }

    /// Uses an item once. When that fills it, the options that disagree with `colour` go: all of
    /// them if there is no colour ("cover"), else those of other colours ("purify").
    #[inline]
    fn commit(&mut self, item: u32, colour: Option<Colour>) {
        let demand = &mut self.demands[item as usize];
        demand.need -= 1;
        demand.room -= 1;
        let Demand { left, right, need, room } = *demand;
        if need == 0 {
            self.demands[left as usize].right = right;
            self.demands[right as usize].left = left;
        }
        if room == 0 {
            let mut at = self.cells[item as usize].down as usize;
            while at != item as usize {
                let Cell { down, option_or_len, .. } = self.cells[at];
                if colour.is_none() || colour != self.colour(at) {
                    self.hide(option_or_len, at);
                }
                at = down as usize;
            }
        }
    }

    #[inline]
    fn uncommit(&mut self, item: u32, colour: Option<Colour>) {
        let Demand { left, right, need, room } = self.demands[item as usize];
        if room == 0 {
            let mut at = self.cells[item as usize].up as usize;
            while at != item as usize {
                let Cell { up, option_or_len, .. } = self.cells[at];
                if colour.is_none() || colour != self.colour(at) {
                    self.unhide(option_or_len, at);
                }
                at = up as usize;
            }
        }
        if need == 0 {
            self.demands[left as usize].right = item;
            self.demands[right as usize].left = item;
        }
        self.demands[item as usize] = Demand { left, right, need: need + 1, room: room + 1 };
    }

    /// Uses a primary item once, ahead of the option that will cover it.
    pub(super) fn use_item(&mut self, item: u32) {
        self.commit(item, None);
    }

    pub(super) fn release_item(&mut self, item: u32) {
        self.uncommit(item, None);
    }

    /// Uses each item of a hidden option, except one that is `used` already (step C5).
    pub(super) fn take(&mut self, option: OptionId, used: Option<u32>) {
        for at in self.cells_of(option.0) {
            let item = self.cells[at].item;
            if Some(item) != used {
                self.commit(item, self.colour(at));
            }
        }
    }

    pub(super) fn untake(&mut self, option: OptionId, used: Option<u32>) {
        for at in self.cells_of(option.0).rev() {
            let item = self.cells[at].item;
            if Some(item) != used {
                self.uncommit(item, self.colour(at));
            }
        }
    }
}

/// The indices of `range` other than `except`, without a branch that depends on where it is.
#[inline]
fn others(range: Range<usize>, except: usize) -> impl Iterator<Item = usize> {
    let end = range.end - usize::from(except < range.end);
    (range.start..end).map(move |at| at + usize::from(at >= except))
}
