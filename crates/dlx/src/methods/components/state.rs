//! The live options and what each item still needs, with undo.

use crate::model::Lists;
use crate::{ItemId, OptionId, Problem};

/// An option or an item, and the colour of their entry: 0 for none.
pub(super) type Link = (u32, u32);

#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub(super) need: i32,
    pub(super) room: i32,
    /// The live options.
    pub(super) degree: i32,
}

pub(super) struct State {
    pub(super) rows: Lists<Link>,
    pub(super) columns: Lists<Link>,
    pub(super) items: Vec<Counts>,
    /// Whether an item's counts can differ while it has live options, and whether any item's can.
    pub(super) is_ranged: Vec<bool>,
    pub(super) has_ranges: bool,
    pub(super) is_coloured: Vec<bool>,
    pub(super) is_live: Vec<bool>,
    /// The options that are gone, in order, each with whether it was taken.
    trail: Vec<(u32, bool)>,
    /// Items that may have no option to spare.
    tight: Vec<u32>,
    pub(super) ticks: u64,
}

impl State {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut rows = Lists::with_capacity(problem.option_count(), problem.entry_count());
        for option in problem.options() {
            let entries = problem.entries(option).iter();
            rows.push_list(
                entries.map(|e| (e.item.0, e.colour.map_or(0, |colour| colour.index() + 1))),
            );
        }
        let links =
            rows.pairs().map(|(option, (item, colour))| (item as usize, (option as u32, colour)));
        let counts = |item: ItemId| {
            let (need, room) = problem.item(item).need_and_room();
            Counts { need, room, degree: problem.options_with(item).len() as i32 }
        };
        let is_ranged = Vec::from_iter(problem.items().map(|item| problem.item(item).max > 1));
        let mut is_coloured = vec![false; problem.item_count()];
        rows.values().iter().for_each(|&(item, colour)| is_coloured[item as usize] |= colour != 0);
        let mut state = Self {
            has_ranges: is_ranged.contains(&true),
            is_ranged,
            is_coloured,
            columns: Lists::deal(problem.item_count(), links),
            rows,
            items: problem.items().map(counts).collect(),
            is_live: vec![true; problem.option_count()],
            trail: Vec::new(),
            tight: (0..problem.item_count() as u32).collect(),
            ticks: 20 * problem.entry_count() as u64,
        };
        let unusable = problem.options().filter(|&option| !problem.is_usable(option));
        unusable.for_each(|OptionId(option)| state.remove(option, false));
        state
    }

    #[inline]
    pub(super) fn remove(&mut self, option: u32, is_taken: bool) {
        self.is_live[option as usize] = false;
        self.trail.push((option, is_taken));
        for &(item, colour) in &self.rows[option as usize] {
            let counts = &mut self.items[item as usize];
            let covers = i32::from(is_taken && colour == 0);
            *counts = Counts {
                need: counts.need - covers,
                room: counts.room - covers,
                degree: counts.degree - 1,
            };
            if counts.need > 0 && counts.degree <= counts.need {
                self.tight.push(item);
            }
            self.ticks += 8;
        }
    }

    /// Removes those live options of an item that `goes` picks.
    #[inline]
    pub(super) fn remove_where(&mut self, item: u32, goes: impl Fn(Link) -> bool) {
        for at in self.columns.span(item as usize) {
            let link = self.columns.values()[at];
            if self.is_live[link.0 as usize] && goes(link) {
                self.remove(link.0, false);
            }
            self.ticks += 2;
        }
    }

    pub(super) fn take(&mut self, option: u32) {
        self.remove(option, true);
        for at in self.rows.span(option as usize) {
            let (item, colour) = self.rows.values()[at];
            if colour != 0 || self.items[item as usize].room == 0 {
                self.remove_where(item, |link| colour == 0 || link.1 != colour);
            }
        }
    }

    #[inline]
    pub(super) fn live(&self, item: u32) -> impl Iterator<Item = Link> + Clone {
        self.columns[item as usize].iter().copied().filter(|link| self.is_live[link.0 as usize])
    }

    /// Whether an item rules out some choice among its live options.
    #[inline]
    pub(super) fn binds(&self, item: u32) -> bool {
        let Counts { need, room, degree } = self.items[item as usize];
        let is_of_one_colour = || {
            let mut colours = self.live(item).map(|link| link.1);
            colours.next().is_some_and(|first| first != 0 && colours.all(|colour| colour == first))
        };
        need > 0 || room < degree && !(self.is_coloured[item as usize] && is_of_one_colour())
    }

    /// The ways to meet an item whose options nothing else binds, where that is plain.
    pub(super) fn ways_of_one(&self, item: u32) -> Option<u32> {
        let Counts { need, room, degree } = self.items[item as usize];
        (room == 1 && !self.is_coloured[item as usize])
            .then_some(degree as u32 + u32::from(need <= 0))
    }

    /// Takes what cannot be done without, and says whether every need can still be met.
    pub(super) fn propagate(&mut self) -> bool {
        while let Some(item) = self.tight.pop() {
            let Counts { need, degree, .. } = self.items[item as usize];
            if degree < need {
                return false;
            } else if need > 0 && degree == need {
                let (option, _) = self.live(item).next().expect("the item has an option");
                self.take(option);
            }
        }
        true
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        self.tight.clear();
        for (option, was_taken) in self.trail.drain(mark..) {
            self.is_live[option as usize] = true;
            for &(item, colour) in &self.rows[option as usize] {
                let counts = &mut self.items[item as usize];
                let covers = i32::from(was_taken && colour == 0);
                *counts = Counts {
                    need: counts.need + covers,
                    room: counts.room + covers,
                    degree: counts.degree + 1,
                };
            }
        }
    }
}
