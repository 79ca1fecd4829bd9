//! Which items behave like a stock of pieces, and which of those are awkward to use.
//!
//! A piece's options reach far more items than a cell's do, so an item that reaches furthest in
//! nearly all its options is a *kind*. Each kind has a *rate*: how readily it fits. Every subtree
//! that the search exhausts counts as a contest that its root's kind won against the kinds then in
//! stock, and the rates are the strengths of a Plackett-Luce model of those contests. Trying low
//! rates first keeps the kinds that fit anywhere for the end.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::{ItemId, OptionId, Problem};

/// The first guess at a rate, a kind's share of the options, weighs as much as this exposure.
const PRIOR: f64 = 3.0;
/// With fewer kinds there is no order worth learning.
const FEWEST_KINDS: usize = 3;
/// A kind is the more urgent the more copies are left, up to this many.
const PLENTY: u32 = 16;

#[derive(Clone, Default)]
struct Kind {
    /// How many more may be taken.
    left: u32,
    guess: f64,
    rate: f64,
    wins: f64,
    /// The wins that a kind of rate 1 would expect, up to the time `since`.
    exposure: f64,
    since: f64,
}

pub(super) struct Stock {
    /// Each option's place in `kinds`, or a number past its end.
    kind_of: Vec<u32>,
    kinds: Vec<Kind>,
    /// The exposure of a kind that was always in stock.
    clock: f64,
    /// The sum of the rates of the kinds in stock.
    pool: f64,
}

/// About how many items share an option with each item: options are drawn until they add none.
fn reach(problem: &Problem, random: &mut Pcg64Mcg) -> Vec<u32> {
    let mut met_by = vec![None; problem.item_count()];
    let reach_of = |item: ItemId| {
        let column = problem.options_with(item);
        let (mut count, mut idle) = (0, 0);
        while idle < 3 && !column.is_empty() {
            let before = count;
            for entry in problem.entries(column[random.random_range(0..column.len())]) {
                count += u32::from(met_by[entry.item.index()].replace(item) != Some(item));
            }
            idle = if count == before { idle + 1 } else { 0 };
        }
        count
    };
    problem.items().map(reach_of).collect()
}

impl Stock {
    pub(super) fn new(problem: &Problem, random: &mut Pcg64Mcg) -> Self {
        let reach = reach(problem, random);
        let furthest = |option| {
            let items = problem.entries(option).iter().map(|entry| entry.item.index());
            items.max_by_key(|&item| reach[item]).expect("an option has an item")
        };
        let leaders: Vec<usize> = problem.options().map(furthest).collect();
        let mut led = vec![0; problem.item_count()];
        leaders.iter().for_each(|&item| led[item] += 1);
        let (mut kinds, mut places) = (Vec::new(), vec![u32::MAX; problem.item_count()]);
        for item in problem.items().filter(|&item| problem.item(item).primary) {
            let (led, options) = (led[item.index()], problem.options_with(item).len());
            if led > 0 && 10 * led >= 9 * options {
                places[item.index()] = kinds.len() as u32;
                kinds.push(Kind {
                    left: problem.item(item).max,
                    guess: led as f64,
                    ..Kind::default()
                });
            }
        }
        let options: f64 = kinds.iter().map(|kind| kind.guess).sum();
        if kinds.len() < FEWEST_KINDS || options < 0.8 * problem.option_count() as f64 {
            kinds.clear();
        }
        let mean = options / kinds.len() as f64;
        kinds.iter_mut().for_each(|kind| kind.guess /= mean);
        let kind_of = leaders.iter().map(|&item| places[item]).collect();
        Self { kind_of, kinds, clock: 0.0, pool: 0.0 }
    }

    #[cfg(test)]
    pub(super) fn has_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// Options of lower rank should be tried first.
    pub(super) fn rank(&self, option: OptionId) -> f32 {
        let kind = self.kinds.get(self.kind_of[option.index()] as usize);
        kind.map_or(1.0, |kind| kind.rate as f32 / kind.left.min(PLENTY) as f32)
    }

    pub(super) fn take(&mut self, option: OptionId) {
        let Some(kind) = self.kinds.get_mut(self.kind_of[option.index()] as usize) else { return };
        kind.left -= 1;
        if kind.left == 0 {
            kind.exposure += self.clock - kind.since;
            self.pool -= kind.rate;
        }
    }

    /// Puts an option's kind back. It `won` if it led to a subtree that is now exhausted.
    pub(super) fn untake(&mut self, option: OptionId, won: bool) {
        let Some(kind) = self.kinds.get_mut(self.kind_of[option.index()] as usize) else { return };
        if kind.left == 0 {
            kind.since = self.clock;
            self.pool += kind.rate;
        }
        kind.left += 1;
        if won {
            kind.wins += 1.0;
            self.clock += 1.0 / self.pool.max(kind.rate);
        }
    }

    /// Brings the rates up to date, and fades old evidence where there is plenty.
    pub(super) fn refit(&mut self) {
        self.pool = 0.0;
        for kind in &mut self.kinds {
            if kind.left > 0 {
                kind.exposure += self.clock - std::mem::replace(&mut kind.since, self.clock);
            }
            kind.rate = (kind.wins + PRIOR * kind.guess) / (kind.exposure + PRIOR);
            if kind.exposure > 10.0 * PRIOR {
                kind.wins *= 0.9;
                kind.exposure *= 0.9;
            }
            if kind.left > 0 {
                self.pool += kind.rate;
            }
        }
    }
}
