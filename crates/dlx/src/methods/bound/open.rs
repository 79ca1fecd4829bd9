//! What is still open at a node of the search, with undo.

use crate::{ItemId, OptionId, Problem};

/// One side of a branch. A path of them may be followed again with fewer options, but none taken
/// beside its own.
#[derive(Clone, Copy, Debug)]
pub(super) enum Decision {
    Take(OptionId),
    RuleOut(OptionId),
    /// The option that covers the first item, an exactly-once one, also covers the second, an
    /// at-most-once one.
    Together(ItemId, ItemId),
    Apart(ItemId, ItemId),
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    live: usize,
    taken: usize,
}

#[derive(Clone)]
pub(super) struct Open<'a> {
    pub(super) problem: &'a Problem,
    /// Every option: the first `live` are undecided, and the others lie in reverse order of
    /// leaving.
    options: Vec<OptionId>,
    places: Vec<u32>,
    live: usize,
    taken: Vec<OptionId>,
    /// For each item, the taken and the undecided options that have it without a colour.
    covers: Vec<u32>,
    degrees: Vec<u32>,
    /// The entries read since they were last charged for.
    pub(super) effort: u64,
}

impl<'a> Open<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let mut open = Self {
            problem,
            options: problem.options().collect(),
            places: (0..problem.option_count() as u32).collect(),
            live: 0,
            taken: Vec::new(),
            covers: vec![0; problem.item_count()],
            degrees: vec![0; problem.item_count()],
            effort: 0,
        };
        open.undo(Mark { live: problem.option_count(), taken: 0 });
        for item in problem.items().filter(|&item| problem.item(item).max == 0) {
            problem.options_with(item).iter().for_each(|&option| open.rule_out(option));
        }
        open
    }

    /// The items that an option has without a colour.
    #[inline]
    pub(super) fn plain(&self, option: OptionId) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let entries = self.problem.entries(option).iter();
        entries.filter(|entry| entry.colour.is_none()).map(|entry| entry.item.index())
    }

    /// The ticks since the last call.
    pub(super) fn take_ticks(&mut self) -> u64 {
        3 * std::mem::take(&mut self.effort)
    }

    pub(super) fn live(&self) -> &[OptionId] {
        &self.options[..self.live]
    }

    pub(super) fn taken(&self) -> &[OptionId] {
        &self.taken
    }

    pub(super) fn cost(&self) -> i64 {
        self.problem.total_cost(&self.taken)
    }

    #[inline]
    pub(super) fn is_live(&self, option: OptionId) -> bool {
        (self.places[option.index()] as usize) < self.live
    }

    pub(super) fn options_with(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.problem.options_with(item).iter().copied().filter(|&option| self.is_live(option))
    }

    pub(super) fn degree(&self, item: ItemId) -> u32 {
        self.degrees[item.index()]
    }

    /// How often the undecided options must cover an item, and how often they can.
    #[inline]
    pub(super) fn range(&self, item: ItemId) -> (u32, u32) {
        let (limits, covers) = (self.problem.item(item), self.covers[item.index()]);
        (limits.min.saturating_sub(covers), self.room(item).min(self.degree(item)))
    }

    /// How much more often an item may be covered, whatever options it has left.
    #[inline]
    pub(super) fn room(&self, item: ItemId) -> u32 {
        self.problem.item(item).max - self.covers[item.index()]
    }

    /// The options that an item could do without, if it still needs any.
    fn slack(&self, item: ItemId) -> Option<i64> {
        let need = self.range(item).0;
        (need > 0).then(|| i64::from(self.degree(item)) - i64::from(need))
    }

    /// The item with the least slack.
    pub(super) fn neediest(&self) -> Option<ItemId> {
        let needy = self.problem.items().filter_map(|item| Some((self.slack(item)?, item)));
        needy.min().map(|(_, item)| item)
    }

    /// Whether [`propagate`](Self::propagate) has anything to do.
    pub(super) fn is_pressed(&self) -> bool {
        self.problem.items().any(|item| self.slack(item).is_some_and(|slack| slack <= 0))
    }

    /// Goes over the items once, and takes the options that cannot be done without. Says whether
    /// it took any, or gives `None` when an item cannot be met.
    pub(super) fn propagate(&mut self) -> Option<bool> {
        let before = self.taken.len();
        self.effort += self.problem.item_count() as u64 + 64;
        for item in self.problem.items() {
            let Some(slack) = self.slack(item).filter(|&slack| slack <= 0) else { continue };
            (slack == 0).then_some(())?;
            for option in self.options_with(item).collect::<Vec<_>>() {
                self.is_live(option).then(|| self.take(option))?;
            }
        }
        Some(self.taken.len() > before)
    }

    pub(super) fn rule_out(&mut self, option: OptionId) {
        if self.is_live(option) {
            self.live -= 1;
            let place = std::mem::replace(&mut self.places[option.index()], self.live as u32);
            self.options.swap(place as usize, self.live);
            self.places[self.options[place as usize].index()] = place;
            self.plain(option).for_each(|item| self.degrees[item] -= 1);
            self.effort += 2 + self.problem.entries(option).len() as u64 / 2;
        }
    }

    /// Rules out the undecided options that fail a test.
    pub(super) fn retain(&mut self, keep: impl Fn(OptionId) -> bool) {
        for place in (0..self.live).rev() {
            if !keep(self.options[place]) {
                self.rule_out(self.options[place]);
            }
        }
    }

    /// Takes an undecided option, and rules out those that no longer fit.
    pub(super) fn take(&mut self, option: OptionId) {
        let problem = self.problem;
        self.rule_out(option);
        self.taken.push(option);
        for entry in problem.entries(option) {
            let covers = &mut self.covers[entry.item.index()];
            *covers += u32::from(entry.colour.is_none());
            if entry.colour.is_some() || *covers == problem.item(entry.item).max {
                self.effort += problem.options_with(entry.item).len() as u64;
                for &other in problem.options_with(entry.item) {
                    if entry.colour.is_none() || !problem.entries(other).contains(entry) {
                        self.rule_out(other);
                    }
                }
            }
        }
    }

    /// Follows a decision, and says whether it could.
    pub(super) fn decide(&mut self, decision: Decision) -> bool {
        let problem = self.problem;
        let mut keep_if = |item: ItemId, other: ItemId, wanted: bool| {
            self.effort += problem.options_with(item).len() as u64;
            for &option in problem.options_with(item) {
                if self.is_live(option) && self.plain(option).any(|i| i == other.index()) != wanted
                {
                    self.rule_out(option);
                }
            }
        };
        match decision {
            Decision::Together(one, other) => {
                keep_if(one, other, true);
                keep_if(other, one, true);
            }
            Decision::Apart(one, other) => keep_if(one, other, false),
            Decision::Take(option) if self.is_live(option) => self.take(option),
            Decision::Take(_) => return false,
            Decision::RuleOut(option) => self.rule_out(option),
        }
        true
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { live: self.live, taken: self.taken.len() }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for place in self.live..mark.live {
            self.plain(self.options[place]).for_each(|item| self.degrees[item] += 1);
        }
        self.live = mark.live;
        for option in self.taken.split_off(mark.taken) {
            self.plain(option).for_each(|item| self.covers[item] -= 1);
        }
    }
}
