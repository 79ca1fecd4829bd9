//! The search for a narrow order. Several heuristics propose orders and a model ranks them; the
//! effort stays a fraction of what the best order so far would cost to run.

mod axes;
mod greedy;
mod reorder;
mod width;

use self::axes::Axes;
use self::greedy::{Lead, Urgency};
use super::part::{Kind, Part};
use crate::StopReason;
use crate::budget::Context;
use crate::model::Lists;

/// The most entries that one heuristic may read.
const MAX_EFFORT: usize = 1 << 25;

/// The ticks of making an order or of weighing one, for each entry.
const ORDER_TICKS: u64 = 10;

/// The order in which groups are decided.
#[derive(Debug)]
pub(super) struct Sequence {
    /// The groups of each step: one, or several that exclude each other.
    pub(super) groups: Lists<u32>,
    /// For each step, the item whose turn it is. The steps of a part without items have none.
    items: Vec<u32>,
}

impl Sequence {
    /// Decides the groups of each item of `order` in turn, and then those that are left.
    fn new(part: &Part, order: &[u32]) -> Self {
        let mut groups = Lists::with_capacity(part.kinds.len(), part.groups.len());
        let mut items = Vec::with_capacity(part.kinds.len());
        let mut decided = vec![false; part.groups.len()];
        let mut decide = |group: &u32| !std::mem::replace(&mut decided[*group as usize], true);
        for item in order.iter().copied().chain(0..part.kinds.len() as u32) {
            for group in part.columns[item as usize].iter().copied().filter(&mut decide) {
                groups.push(group);
                if !is_exclusive(part, item) {
                    groups.close();
                }
            }
            if !groups.open().is_empty() {
                groups.close();
            }
            items.resize(groups.len(), item);
        }
        (0..part.groups.len() as u32).filter(decide).for_each(|group| groups.push_list([group]));
        Self { groups, items }
    }

    /// The at-most-once item whose last groups a step decides, if there is one.
    pub(super) fn pivot(&self, part: &Part, step: usize) -> Option<u32> {
        self.items.get(step).copied().filter(|&item| is_exclusive(part, item))
    }
}

fn is_exclusive(part: &Part, item: u32) -> bool {
    matches!(part.kinds[item as usize], Kind::Once { .. })
}

/// A sequence and what the model says of it.
#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) sequence: Sequence,
    /// The logarithm of the states before each step, and of their sum.
    pub(super) widths: Vec<f32>,
    pub(super) bits: f32,
}

struct Ranking<'a> {
    part: &'a Part,
    context: &'a Context,
    /// The best first.
    candidates: Vec<Candidate>,
    /// The entries read so far, each about as dear as a state.
    effort: usize,
    /// An order is dropped as soon as it is wider than this.
    cap: f32,
}

impl Ranking<'_> {
    /// The entries that further heuristics may read.
    fn allowance(&self) -> usize {
        let states = self.candidates.first().map_or(f32::INFINITY, |best| best.bits.exp2());
        ((states / 4.0) as usize).saturating_sub(self.effort).min(MAX_EFFORT)
    }

    fn is_worth_more(&self) -> bool {
        self.candidates.is_empty() || self.allowance() > 2 * self.part.entry_count() + 200
    }

    async fn consider(&mut self, order: &[u32]) -> Result<(), StopReason> {
        self.context.pay(ORDER_TICKS * self.part.entry_count() as u64).await?;
        let sequence = Sequence::new(self.part, order);
        let Some(widths) = width::widths(self.part, &sequence, self.cap) else {
            return Ok(());
        };
        let bits = width::log_total(&widths);
        // Orders that the model cannot tell apart are as a rule mirror images.
        if self.candidates.iter().all(|known| (known.bits - bits).abs() > 1e-3) {
            let rank = self.candidates.partition_point(|known| known.bits < bits);
            self.candidates.insert(rank, Candidate { sequence, widths, bits });
            self.candidates.truncate(RIVALS);
        }
        self.cap = self.cap.min(contender_bits(bits));
        self.effort += 2 * self.part.entry_count();
        Ok(())
    }

    /// Considers the order that grows from `lead` and ends with `rest`, if that is worth it.
    async fn grow(
        &mut self,
        eligible: &[bool],
        urgency: Urgency,
        lead: &Lead<'_>,
        rest: &[u32],
    ) -> Result<(), StopReason> {
        if !self.is_worth_more() {
            return Ok(());
        }
        self.context.pay(ORDER_TICKS * self.part.entry_count() as u64).await?;
        match greedy::by_urgency(self.part, eligible, urgency, lead, self.cap) {
            Some(order) => self.consider(&[&order, rest].concat()).await,
            None => Ok(()),
        }
    }
}

/// The modelled size up to which a sequence may turn out better than one of size `bits`.
pub(super) fn contender_bits(bits: f32) -> f32 {
    1.15 * bits
}

/// The most candidates that go on to be forecast.
const RIVALS: usize = 5;

/// The most promising sequences that are never wider than `cap` bits, the best first.
pub(super) async fn candidates(
    part: &Part,
    cap: f32,
    context: &Context,
) -> Result<Vec<Candidate>, StopReason> {
    let mut ranking = Ranking { part, context, candidates: Vec::new(), effort: 0, cap };
    let plain: Vec<bool> = part.kinds.iter().map(|k| !matches!(k, Kind::Coloured { .. })).collect();
    let given =
        |eligible: &[bool]| Vec::from_iter((0..).zip(eligible).filter(|e| *e.1).map(|e| e.0));
    ranking.consider(&given(&plain)).await?;
    if !ranking.is_worth_more() {
        return Ok(ranking.candidates);
    }
    // Required items make the best pivots, unless the structure lies in the optional ones.
    let required: Vec<bool> = part.kinds.iter().map(|kind| kind.is_required()).collect();
    let mut choices = vec![required, plain];
    choices.dedup();
    choices.retain(|eligible| eligible.contains(&true));

    for urgency in Urgency::ALL {
        for eligible in &choices {
            ranking.grow(eligible, urgency, &Lead::NONE, &[]).await?;
        }
    }
    if ranking.candidates.is_empty() {
        return Ok(Vec::new());
    }
    if axes::effort(part) / 4 < ranking.allowance() {
        ranking.effort += axes::effort(part) / 4;
        context.pay(2 * axes::effort(part) as u64).await?;
        let axes = Axes::new(part);
        for mut order in axes.orders() {
            if ranking.is_worth_more() {
                order.retain(|&item| !matches!(part.kinds[item as usize], Kind::Coloured { .. }));
                ranking.consider(&order).await?;
            }
        }
    }
    for eligible in &choices {
        let start = given(eligible).into_iter().min_by_key(|&i| part.columns[i as usize].len());
        let effort = ranking.allowance().min(16 * part.entry_count() + (1 << 16));
        let Some(start) = start.filter(|_| ranking.is_worth_more()) else { continue };
        context.pay(2 * effort as u64).await?;
        if let Some(order) = greedy::by_width(part, eligible, start, effort) {
            ranking.consider(&order).await?;
        }
    }
    if let Some(eligible) = choices.first() {
        ranking.reorder(eligible).await?;
    }
    Ok(ranking.candidates)
}
