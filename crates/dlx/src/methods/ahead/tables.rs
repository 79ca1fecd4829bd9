//! The problem laid out for `ahead`: who excludes whom as lists, and the needy items as lanes.

use crate::budget::Context;
use crate::model::Lists;
use crate::{Entry, ItemId, OptionId, Problem, StopReason};

/// A lane counts in 16 bits, and must still read as met after losing all its options.
const LONGEST_COLUMN: usize = 1 << 13;

/// An item that may be covered several times.
#[derive(Clone, Copy, Default)]
pub(super) struct Counted {
    pub(super) item: u32,
    /// Its lane, if it has a lower bound, and the counter of its taken options.
    pub(super) lane: u32,
    pub(super) counter: u32,
}

pub(super) struct Tables {
    pub(super) problem: Problem,
    /// The items with a lower bound each have a lane. The counters come after the lanes.
    pub(super) items: Vec<ItemId>,
    pub(super) counters: usize,
    /// For each option: its lanes, those that taking it always meets, and its counted items.
    pub(super) lanes: Lists<u32>,
    pub(super) meets: Lists<u32>,
    pub(super) counted: Lists<Counted>,
    /// For each option, the others that it always excludes.
    pub(super) rivals: Lists<u32>,
    /// For each lane, how far its options reach beyond it. The mean is about 1.
    pub(super) reach: Vec<f32>,
}

impl Tables {
    /// At least as many as all options have rivals, unless they are too many to list.
    pub(super) fn size(problem: &Problem) -> Option<usize> {
        let lengths = problem.items().map(|item| problem.options_with(item).len());
        let pairs = lengths.map(|length| (length <= LONGEST_COLUMN).then(|| length * length));
        pairs.sum::<Option<usize>>().filter(|&pairs| u32::try_from(pairs).is_ok())
    }

    pub(super) fn new(problem: &Problem, context: &Context) -> Result<Self, StopReason> {
        let items = Vec::from_iter(problem.items().filter(|&item| problem.item(item).min > 0));
        let (mut places, mut counters) = (vec![Counted::default(); problem.item_count()], 0);
        (0..).zip(&items).for_each(|(lane, item)| places[item.index()].lane = lane);
        for item in problem.items().filter(|&item| problem.item(item).max > 1) {
            let counter = (items.len() + counters) as u32;
            places[item.index()] = Counted { item: item.0, counter, ..places[item.index()] };
            counters += 1;
        }
        let (lanes, meets, counted, rivals) = Default::default();
        let (problem, reach) = (problem.clone(), Vec::new());
        let mut tables = Self { problem, items, counters, lanes, meets, counted, rivals, reach };
        tables.list(&places, context)?;
        tables.weigh();
        Ok(tables)
    }

    fn list(&mut self, places: &[Counted], context: &Context) -> Result<(), StopReason> {
        let problem = &self.problem;
        // The last option that each one was listed for.
        let mut listed = vec![u32::MAX; problem.option_count()];
        for option in problem.options() {
            context.check_outside()?;
            listed[option.index()] = option.0;
            for entry in problem.entries(option) {
                let (bounds, place) = (problem.item(entry.item), places[entry.item.index()]);
                self.lanes.extend((bounds.min > 0).then_some(place.lane));
                if bounds.max > 1 {
                    self.counted.push(place);
                    continue;
                }
                self.meets.extend((bounds.min > 0).then_some(place.lane));
                for &other in problem.options_with(entry.item) {
                    if listed[other.index()] != option.0 && !agrees(problem, other, entry) {
                        listed[other.index()] = option.0;
                        self.rivals.push(other.0);
                    }
                }
            }
            self.lanes.close();
            self.meets.close();
            self.rivals.close();
            self.counted.close();
        }
        Ok(())
    }

    fn weigh(&mut self) {
        let reach = |&item: &ItemId| {
            let options = self.problem.options_with(item);
            let rivals: usize = options.iter().map(|o| self.rivals[o.index()].len() + 1).sum();
            (rivals as f32 / options.len().max(1) as f32 - options.len() as f32).max(0.5)
        };
        self.reach = self.items.iter().map(reach).collect();
        let mean = self.reach.iter().sum::<f32>() / self.reach.len() as f32;
        self.reach.iter_mut().for_each(|reach| *reach /= mean);
    }
}

/// Whether an option gives the entry's item the entry's colour.
fn agrees(problem: &Problem, option: OptionId, entry: &Entry) -> bool {
    entry.colour.is_some() && problem.entries(option).contains(entry)
}
