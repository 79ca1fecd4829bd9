//! The problem laid out for `dive`: who excludes whom as bit masks, and who counts where as lanes.

use crate::model::{ColourMasks, Lists};
use crate::{ItemId, OptionId, Problem};

/// The counters of eight neighbouring lanes, which one vector instruction updates.
pub(super) type Block = [i16; 8];

/// The counter of a lane whose item has all that it needs.
pub(super) const MET: i16 = i16::MAX;
pub(super) const MOST_LANES: usize = 1 << 13;

pub(super) struct Tables {
    /// The items with a lower bound each have a lane.
    pub(super) item_of_lane: Vec<ItemId>,
    /// An item's lane is also its column. The other items' columns come after the last block.
    pub(super) column_of_item: Vec<u32>,
    /// For each block, the lanes whose items are covered exactly once.
    pub(super) single: Vec<u8>,
    /// For each option, the blocks that it touches and its lanes in each.
    pub(super) windows: Lists<(u16, u8)>,
    /// For each option, the columns that it always excludes.
    pub(super) excludes: Lists<u32>,
    /// For each option, its items that may be covered several times.
    pub(super) counted: Lists<ItemId>,
    /// One column for each item, then one for each colour of an item: the options that clash.
    columns: usize,
    /// For each 64 options, their bits in every column.
    masks: Vec<u64>,
    /// Where `masks` starts, which is on a cache line, as does each block of it.
    origin: usize,
    /// For each 64 options, one bit for each block that they touch.
    touched: Vec<u64>,
}

impl Tables {
    /// The tables, unless they and the deepest search would take more than `bytes`.
    pub(super) fn new(problem: &Problem, bytes: usize) -> Option<Self> {
        let min = |item: ItemId| problem.item(item).min as usize;
        let item_of_lane: Vec<ItemId> = problem.items().filter(|&item| min(item) > 0).collect();
        let words = problem.option_count().div_ceil(64);
        let depth = item_of_lane.iter().map(|&item| min(item).min(1 << 20)).sum::<usize>();
        let stack = depth.saturating_mul(2 * item_of_lane.len() + 4 * words);
        let fixed = stack.saturating_add(8 * problem.entry_count() + 32 * problem.option_count());
        let most_columns = bytes.checked_sub(fixed)? / (8 * words.max(1));
        let fits = |&item: &ItemId| min(item).max(problem.options_with(item).len()) < MET as usize;
        if item_of_lane.len() > MOST_LANES || !item_of_lane.iter().all(fits) {
            return None;
        }
        let mut column_of_item = vec![0; problem.item_count()];
        let mut single = vec![0; item_of_lane.len().div_ceil(8)];
        for (lane, &item) in item_of_lane.iter().enumerate() {
            column_of_item[item.index()] = lane as u32;
            single[lane / 8] |= u8::from(problem.item(item).max == 1) << (lane % 8);
        }
        let mut columns = 8 * single.len();
        for item in problem.items().filter(|&item| min(item) == 0) {
            column_of_item[item.index()] = columns as u32;
            columns += 1;
        }
        let mut tables = Self {
            item_of_lane,
            column_of_item,
            single,
            windows: Lists::default(),
            excludes: Lists::default(),
            counted: Lists::default(),
            columns,
            masks: Vec::new(),
            origin: 0,
            touched: Vec::new(),
        };
        let mut colours = ColourMasks::default();
        for option in problem.options() {
            tables.list(problem, option, &mut colours);
        }
        (tables.columns <= most_columns).then(|| tables.with_masks(problem, &mut colours))
    }

    /// Every column's bits for the options from `64 * word` on.
    #[inline(always)]
    pub(super) fn masks(&self, word: u32) -> &[u64] {
        &self.masks[self.origin + word as usize * self.columns..][..self.columns]
    }

    /// The blocks in which [`masks`](Self::masks) has any bit.
    #[inline(always)]
    pub(super) fn touched(&self, word: u32) -> &[u64] {
        let groups = self.single.len().div_ceil(64);
        &self.touched[word as usize * groups..][..groups]
    }

    fn list(&mut self, problem: &Problem, option: OptionId, colours: &mut ColourMasks) {
        for entry in problem.entries(option) {
            let column = self.column_of_item[entry.item.index()];
            if let Some(colour) = entry.colour {
                self.excludes.push(colours.number(column, colour, || {
                    self.columns += 1;
                    self.columns as u32 - 1
                }));
            } else if problem.item(entry.item).max == 1 {
                self.excludes.push(column);
            } else {
                self.counted.push(entry.item);
            }
            if (column as usize) < self.item_of_lane.len() {
                let (block, bit) = ((column / 8) as u16, 1 << (column % 8));
                match self.windows.open().last_mut() {
                    Some(window) if window.0 == block => window.1 |= bit,
                    _ => self.windows.push((block, bit)),
                }
            }
        }
        self.windows.close();
        self.excludes.close();
        self.counted.close();
    }

    fn with_masks(mut self, problem: &Problem, colours: &mut ColourMasks) -> Self {
        let (words, groups) = (problem.option_count().div_ceil(64), self.single.len().div_ceil(64));
        self.columns = self.columns.max(1).next_multiple_of(8);
        self.masks = vec![0; words * self.columns + 7];
        self.origin = self.masks.as_ptr().align_offset(64) % 8;
        self.touched = vec![0; words * groups];
        for option in problem.options() {
            let word = option.index() / 64;
            for &(block, _) in &self.windows[option.index()] {
                self.touched[word * groups + usize::from(block / 64)] |= 1 << (block % 64);
            }
            let masks = &mut self.masks[self.origin + word * self.columns..];
            for entry in problem.entries(option) {
                let column = self.column_of_item[entry.item.index()];
                let known = || unreachable!("every option was listed");
                let column = entry.colour.map_or(column, |c| colours.number(column, c, known));
                masks[column as usize] |= 1 << (option.0 % 64);
            }
        }
        for masks in self.masks[self.origin..].chunks_exact_mut(self.columns) {
            colours.complete(masks, |column| column as usize);
        }
        self
    }
}
