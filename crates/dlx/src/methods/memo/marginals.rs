//! The parts' polynomials, joined by the tally: the count, each option's usage, and samples.

use num_bigint::BigUint;
use rand::Rng;

use super::diagram::Diagram;
use super::divide::Tally;
use super::limbs::random_below;
use super::paths::{Paths, Spans, draw_subset};
use super::planned::Planned;
use super::{Room, Unmet};
use crate::budget::Context;
use crate::{OptionId, StopReason};

/// The tally of a problem that has none.
static NO_TALLY: Tally = Tally { range: 0..=0, loose: Vec::new() };

/// Every solution of a problem that has some, in a form that can be weighed and drawn from.
///
/// The *excess* of some parts is what they add to the tally beyond the least that they may.
pub(crate) struct Marginals<'a> {
    parts: &'a [Planned],
    tally: &'a Tally,
    room: Room,
    paths: Vec<Paths>,
    /// What the parts add to the tally when their excess is 0.
    base: usize,
    /// Each part's solutions by its excess.
    totals: Vec<Vec<BigUint>>,
    /// Before each part and after the last: the ways to finish, by the excess so far.
    finishes: Vec<Vec<BigUint>>,
    /// By the excess of all parts, the loose options in all those ways to finish together.
    loose_uses: Vec<BigUint>,
}

fn dot<'a>(a: &[BigUint], b: impl IntoIterator<Item = &'a BigUint>) -> BigUint {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The sums of `short[k] × long[shift + k]` for each shift below `count`.
fn correlate(
    short: &[BigUint],
    long: &[BigUint],
    count: usize,
    context: &Context,
) -> Result<Vec<BigUint>, StopReason> {
    let at = |shift: usize| {
        if shift % 16 == 15 {
            context.check()?;
        }
        Ok(dot(short, long.iter().skip(shift)))
    };
    (0..count).map(at).collect()
}

/// C(n, 0), C(n, 1) and so on.
fn binomials(n: usize) -> impl Iterator<Item = (usize, BigUint)> {
    let next =
        move |(k, ways): &(usize, BigUint)| (*k < n).then(|| (k + 1, ways * (n - k) / (k + 1)));
    std::iter::successors(Some((0, 1u8.into())), next)
}

impl<'a> Marginals<'a> {
    /// The parts must be settled.
    pub(super) async fn new(
        parts: &'a [Planned],
        tally: Option<&'a Tally>,
        context: &Context,
    ) -> Result<Self, Unmet> {
        let (tally, mut room) = (tally.unwrap_or(&NO_TALLY), Room(context.memory()));
        let mut spans = Vec::new();
        for planned in parts {
            let diagram = Diagram::new(&planned.part, planned.plan(), &mut room, context).await?;
            spans.push(Spans::new(&planned.part, diagram, &mut room)?);
        }
        let (min, max) = (*tally.range.start(), *tally.range.end());
        let least: usize = spans.iter().map(|spans| spans.whole().0).sum();
        let most = tally.loose.len() + spans.iter().map(|spans| spans.whole().1).sum::<usize>();
        if least > max || most < min {
            return Err(Unmet::Unsolvable);
        }
        let (mut paths, mut base) = (Vec::new(), 0);
        for spans in spans {
            let (low, high) = spans.whole();
            let bounds = (low.max(high.saturating_sub(most - min)), high.min(low + (max - least)));
            paths.push(Paths::new(spans, bounds, &mut room, context).await?);
            base += bounds.0;
        }
        let totals: Vec<_> = paths.iter().map(Paths::totals).collect();
        let (finishes, loose_uses) = Default::default();
        let mut marginals = Self { parts, tally, room, paths, base, totals, finishes, loose_uses };
        marginals.join(context)?;
        if *marginals.total() == BigUint::ZERO { Err(Unmet::Unsolvable) } else { Ok(marginals) }
    }

    fn join(&mut self, context: &Context) -> Result<(), Unmet> {
        let mut excesses = 1 + self.totals.iter().map(|totals| totals.len() - 1).sum::<usize>();
        let possible = self.tally.range.end() - self.base + 1;
        self.room.take(excesses.min(possible) * (self.tally.loose.len() / 2 + 128))?;
        let (mut finishes, loose_uses) = self.loose_ways(excesses.min(possible), context)?;
        for totals in self.totals.iter().rev() {
            excesses -= totals.len() - 1;
            let earlier = correlate(totals, &finishes, excesses.min(possible), context)?;
            self.room.take(earlier.iter().map(|ways| 40 + ways.bits() as usize / 8).sum())?;
            self.finishes.push(std::mem::replace(&mut finishes, earlier));
        }
        self.finishes.push(finishes);
        self.finishes.reverse();
        self.loose_uses = loose_uses;
        Ok(())
    }

    /// For each excess below `count`: the sets of loose options that complete the tally, and the
    /// sum of their sizes. Both are differences of running sums of binomials.
    fn loose_ways(
        &self,
        count: usize,
        context: &Context,
    ) -> Result<(Vec<BigUint>, Vec<BigUint>), StopReason> {
        let (loose, min, max) =
            (self.tally.loose.len(), *self.tally.range.start(), *self.tally.range.end());
        let (mut below, mut through) = (vec![Default::default(); count], vec![None; count]);
        let mut sums = (BigUint::ZERO, BigUint::ZERO);
        for (size, ways) in binomials(loose).take(max - self.base + 1) {
            // Sets too small for every excess would cancel out.
            if self.base + count + size > min {
                sums = (sums.0 + &ways, sums.1 + ways * size);
                if let Some(slot) =
                    min.checked_sub(self.base + size + 1).and_then(|e| below.get_mut(e))
                {
                    *slot = sums.clone();
                }
                if let Some(slot) = through.get_mut(max - self.base - size) {
                    *slot = Some(sums.clone());
                }
            }
            if size % 64 == 63 {
                context.check()?;
            }
        }
        let difference = |(excess, (through, below)): (usize, (Option<_>, (BigUint, BigUint)))| {
            let through: (BigUint, BigUint) = through.unwrap_or_else(|| sums.clone());
            let enough = self.base + excess + loose >= min;
            if enough { (through.0 - below.0, through.1 - below.1) } else { Default::default() }
        };
        Ok(through.into_iter().zip(below).enumerate().map(difference).unzip())
    }

    /// The number of solutions.
    pub(crate) fn total(&self) -> &BigUint {
        &self.finishes[0][0]
    }

    /// Shows `seen` sets of options, each with the number of solutions that use any one of them.
    /// No solution uses an option that is left out.
    pub(crate) fn usage(
        &self,
        context: &Context,
        mut seen: impl FnMut(&[OptionId], BigUint),
    ) -> Result<(), Unmet> {
        // The solutions of the parts before the current one, by their excess.
        let mut starts = vec![BigUint::from(1u8)];
        for (index, (Planned { part, .. }, paths)) in self.parts.iter().zip(&self.paths).enumerate()
        {
            let (totals, finishes) = (&self.totals[index], &self.finishes[index + 1]);
            let mut weights = correlate(&starts, finishes, totals.len(), context)?;
            // A lone weight is applied afterwards, which keeps the numbers in the diagram short.
            let one = BigUint::from(1u8);
            let factor =
                if let [lone] = &mut weights[..] { std::mem::replace(lone, one) } else { one };
            for (members, uses) in
                part.members.iter().zip(paths.usage(part, &weights, &self.room, context)?)
            {
                seen(members, uses * &factor);
            }
            let product = |excess: usize| {
                let first = (excess + 1).saturating_sub(starts.len());
                dot(&totals[first..], starts[..=excess - first].iter().rev())
            };
            starts = (0..finishes.len()).map(product).collect();
            context.check()?;
        }
        if !self.tally.loose.is_empty() {
            seen(&self.tally.loose, dot(&starts, &self.loose_uses) / self.tally.loose.len());
        }
        Ok(())
    }

    /// Replaces `options` with a uniformly drawn solution, sorted.
    pub(crate) fn draw(&self, random: &mut impl Rng, options: &mut Vec<OptionId>) {
        options.clear();
        let mut excess = 0;
        for (index, (planned, paths)) in self.parts.iter().zip(&self.paths).enumerate() {
            let totals = &self.totals[index];
            let ways = totals.iter().zip(&self.finishes[index + 1][excess..]).map(|(a, b)| a * b);
            let all = &self.finishes[index][excess];
            let power = if totals.len() == 1 { 0 } else { pick(ways.enumerate(), all, random) };
            paths.draw(&planned.part, power, random, options);
            excess += power;
        }
        let (min, max) = (*self.tally.range.start(), *self.tally.range.end());
        let fewest = min.saturating_sub(self.base + excess);
        let ways = binomials(self.tally.loose.len()).skip(fewest);
        let all = &self.finishes[self.parts.len()][excess];
        let size = if min == max { fewest } else { pick(ways, all, random) };
        draw_subset(&self.tally.loose, size, random, options);
        options.sort_unstable();
    }
}

/// One of `choices`, by its weight. The weights of the first so many add up to `total`.
fn pick(
    mut choices: impl Iterator<Item = (usize, BigUint)>,
    total: &BigUint,
    random: &mut impl Rng,
) -> usize {
    let (rank, mut sum) = (random_below(total, random), BigUint::ZERO);
    let holds_rank = |(_, weight): &(usize, BigUint)| {
        sum += weight;
        sum > rank
    };
    choices.find(holds_rank).expect("the weights add up to the total").0
}
