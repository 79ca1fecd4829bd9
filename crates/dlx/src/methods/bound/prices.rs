//! A lower bound by Lagrangian relaxation.
//!
//! Give each item any price, and call an option's cost less its items' prices its surplus. A
//! solution costs the surpluses of its options plus the price of every cover, and each of those two
//! sums is easy to bound on its own. The prices come from `simplex`, or on a large problem from
//! subgradient steps. A poor choice only weakens the bound, so no answer rests on either.

use super::open::Open;
use crate::budget::Context;
use crate::{ItemId, OptionId, Problem, StopReason};

/// How much of the last direction is kept, which damps the zigzag of plain subgradients.
const MOMENTUM: f64 = 0.7;

#[derive(Clone)]
pub(super) struct Prices {
    prices: Vec<f64>,
    /// The prices of the best bound at this node.
    best: Vec<f64>,
    direction: Vec<f64>,
    /// How often the options of negative surplus cover each item.
    covers: Vec<u32>,
    surpluses: Vec<f64>,
    /// The items that undecided options have.
    items: Vec<ItemId>,
    /// The mean size of a cost.
    pub(super) scale: f64,
}

impl Prices {
    pub(super) fn new(problem: &Problem) -> Self {
        let needed = |item: ItemId| problem.item(item).min > 0;
        let share = |&option: &OptionId| {
            let items = problem.entries(option).iter().filter(|entry| needed(entry.item));
            problem.cost(option) as f64 / items.count() as f64
        };
        let shares: Vec<f64> = problem.options().map(|option| share(&option)).collect();
        let price = |item: ItemId| {
            let shares = problem.options_with(item).iter().map(|option| shares[option.index()]);
            shares.reduce(f64::min).filter(|_| needed(item)).unwrap_or(0.0)
        };
        let prices: Vec<f64> = problem.items().map(price).collect();
        let costs: f64 = problem.options().map(|option| (problem.cost(option) as f64).abs()).sum();
        Self {
            best: prices.clone(),
            direction: vec![0.0; prices.len()],
            covers: vec![0; prices.len()],
            prices,
            surpluses: shares,
            items: Vec::new(),
            scale: costs / problem.option_count().max(1) as f64,
        }
    }

    /// What taking an undecided option adds to the last bound, if that is positive.
    pub(super) fn surplus(&self, option: OptionId) -> f64 {
        self.surpluses[option.index()]
    }

    /// The price of an item that undecided options have.
    pub(super) fn price(&self, item: ItemId) -> f64 {
        self.prices[item.index()]
    }

    /// Lists the items that undecided options have, and gives about their entries.
    fn list_items(&mut self, open: &Open) -> u64 {
        self.items.clear();
        self.items.extend(open.problem.items().filter(|&item| open.degree(item) > 0));
        self.items.iter().map(|&item| u64::from(open.degree(item)) + 2).sum()
    }

    /// A number that the undecided part of any solution costs at least, by the given prices.
    pub(super) fn bound_by(&mut self, open: &mut Open, price: impl Fn(ItemId) -> f64) -> f64 {
        let entries = self.list_items(open);
        for &item in &self.items {
            self.prices[item.index()] = Some(price(item)).filter(|p| p.is_finite()).unwrap_or(0.0);
        }
        // Where one option must cover an item, moving a negative surplus into that item's price
        // keeps the bound and shows how dear its other options are.
        for &option in open.live() {
            let surplus = self.surplus_now(open, option);
            let is_single = |&item: &usize| open.range(ItemId::new(item)) == (1, 1);
            if let Some(item) = open.plain(option).filter(|_| surplus < 0.0).find(is_single) {
                self.prices[item] += surplus;
            }
        }
        open.effort += entries;
        self.evaluate(open, entries)
    }

    fn surplus_now(&self, open: &Open, option: OptionId) -> f64 {
        open.problem.cost(option) as f64
            - open.plain(option).map(|item| self.prices[item]).sum::<f64>()
    }

    /// A number that the undecided part of any solution costs at least, after up to `rounds`
    /// attempts to raise it above `goal`.
    pub(super) async fn bound(
        &mut self,
        open: &mut Open<'_>,
        goal: Option<f64>,
        rounds: usize,
        context: &Context,
    ) -> Result<f64, StopReason> {
        let entries = self.list_items(open);
        self.direction.fill(0.0);
        self.best.copy_from_slice(&self.prices);
        let (mut highest, mut pace, mut stalled) = (f64::NEG_INFINITY, 1.0, 0);
        for round in 0..rounds {
            let bound = self.evaluate(open, entries);
            open.effort += entries;
            if goal.is_some_and(|goal| bound > goal) {
                return Ok(bound);
            } else if bound > highest {
                (highest, stalled) = (bound, 0);
                self.best.copy_from_slice(&self.prices);
            } else if stalled >= 2 + rounds / 100 {
                (pace, stalled) = (pace / 2.0, 0);
            } else {
                stalled += 1;
            }
            let gap = goal.map_or(self.scale, |goal| goal - highest + self.scale / 16.0);
            if pace < 1e-3 || !self.adjust(open, pace * (gap + highest - bound)) {
                break;
            }
            if round % 16 == 15 || entries > 1 << 18 {
                context.charge(0, open.take_ticks());
                context.pause().await?;
            }
        }
        self.prices.copy_from_slice(&self.best);
        Ok(self.evaluate(open, entries))
    }

    /// The bound of the current prices, lowered by more than all rounding errors.
    fn evaluate(&mut self, open: &Open, entries: u64) -> f64 {
        let (mut bound, mut size) = (0.0, 0.0);
        for &item in &self.items {
            let (price, (least, most)) = (self.prices[item.index()], open.range(item));
            bound += price * f64::from(if price > 0.0 { least } else { most });
            size += 2.0 * price.abs() * f64::from(open.degree(item));
            self.covers[item.index()] = 0;
        }
        for &option in open.live() {
            let surplus = self.surplus_now(open, option);
            self.surpluses[option.index()] = surplus;
            size += (open.problem.cost(option) as f64).abs();
            if surplus < 0.0 {
                bound += surplus;
                open.plain(option).for_each(|item| self.covers[item] += 1);
            }
        }
        bound - size * (4.0 * (entries + 2) as f64 * f64::EPSILON)
    }

    /// Moves the prices so far that the bound would rise by `gain` if it were linear.
    /// Says whether they moved.
    fn adjust(&mut self, open: &Open, gain: f64) -> bool {
        let mut norm = 0.0;
        for &item in &self.items {
            let (price, covers) = (self.prices[item.index()], self.covers[item.index()]);
            let (least, most) = open.range(item);
            let wanted = match price {
                0.0 => covers.clamp(least, most),
                _ if price > 0.0 => least,
                _ => most,
            };
            let direction = &mut self.direction[item.index()];
            *direction = MOMENTUM * *direction + f64::from(wanted) - f64::from(covers);
            norm += *direction * *direction;
        }
        for &item in self.items.iter().filter(|_| norm >= 0.25) {
            let (price, (least, most)) = (&mut self.prices[item.index()], open.range(item));
            let moved = *price + gain / norm * self.direction[item.index()];
            // The bound has a kink where the price of an item with a true range is zero.
            *price = if least < most && moved * *price < 0.0 { 0.0 } else { moved };
        }
        norm >= 0.25
    }
}
