//! How to split a node. The side to plunge into comes first.

use super::open::{Decision, Open};
use super::prices::Prices;
use super::simplex::Simplex;
use crate::budget::Context;
use crate::model::Lists;
use crate::{ItemId, OptionId, StopReason};

/// A share within this of 0 or 1 is no fraction.
const WHOLE: f64 = 1e-5;

/// The more options are taken in part, the dearer a node is, and the more a good split is worth.
/// For so many of them one more split is tried, and each side gets one more step of the simplex,
/// within these bounds.
const FRACTIONS: usize = 12;
const TRIED: (usize, usize) = (3, 12);
const TRIAL_STEPS: (usize, usize) = (8, 20);

/// The depth at which half as many splits are tried.
const HALF_DEPTH: usize = 8;

/// Of the splits that cut the relaxation most evenly, the one that raises both sides' bounds most.
pub(super) async fn by_relaxation(
    open: &mut Open<'_>,
    simplex: &Simplex,
    (trial, allowed, depth): (&mut Option<Simplex>, f64, usize),
    context: &Context,
) -> Result<Option<[Decision; 2]>, StopReason> {
    let shares = open.live().iter().map(|&option| (option, simplex.value(option)));
    let fractions = Vec::from_iter(shares.filter(|&(_, share)| is_fraction(share)));
    let effort = |(least, most): (usize, usize)| (fractions.len() / FRACTIONS).clamp(least, most);
    let (tried, steps) = (effort(TRIED) * HALF_DEPTH / (HALF_DEPTH + depth), effort(TRIAL_STEPS));
    // Until there is a solution, getting down to one matters more than a small tree.
    let mut splits = splits(open, &fractions, 1 + usize::from(allowed.is_finite()) * tried);
    if splits.len() < 2 {
        return Ok(splits.pop());
    }
    let trial = trial.get_or_insert_with(|| simplex.clone());
    let (mark, spent, gap) = (open.mark(), open.cost(), allowed - simplex.objective());
    let mut best = (f64::NEG_INFINITY, splits[0]);
    for sides in splits {
        let gains = sides.map(|side| {
            let mut gain = f64::INFINITY;
            if open.decide(side) && open.propagate().is_some() {
                let paid = (open.cost() - spent) as f64;
                let bound = trial.probe(simplex, open, allowed - paid, steps);
                gain = paid + bound - simplex.objective();
                context.charge(0, trial.take_ticks());
            }
            open.undo(mark);
            gain
        });
        context.charge(0, open.take_ticks());
        context.pause().await?;
        // A side that is cut off leaves a split that costs nothing.
        if gains.iter().any(|&gain| gain >= gap) {
            return Ok(Some(if gains[0] > gains[1] { [sides[1], sides[0]] } else { sides }));
        }
        let least = 1e-6 * simplex.scale();
        let score = gains[0].max(least) * gains[1].max(least);
        if score > best.0 {
            best = (score, sides);
        }
    }
    Ok(Some(best.1))
}

fn is_fraction(share: f64) -> bool {
    WHOLE < share && share < 1.0 - WHOLE
}

/// The most even first. Two items that are partly covered together make a far more even split than
/// one option does, since ruling that out changes next to nothing.
fn splits(open: &mut Open, fractions: &[(OptionId, f64)], most: usize) -> Vec<[Decision; 2]> {
    let range = |item: usize| {
        let item = open.problem.item(ItemId::new(item));
        (item.min, item.max)
    };
    let singles = |&(option, share): &(OptionId, f64)| {
        let items = open.plain(option).filter(|&item| range(item) == (1, 1));
        items.map(move |item| (item, (option, share)))
    };
    let users = Lists::deal(open.problem.item_count(), fractions.iter().flat_map(singles));
    // For each other item: the share that covers it too, and a mark of the options that do.
    let (mut together, mut met) = (vec![(0.0, 0u64); users.len()], Vec::new());
    let (mut splits, mut read) = (Vec::new(), 0);
    for (item, users) in users.iter().enumerate() {
        for &(option, share) in users {
            for other in open.plain(option).filter(|&other| other != item) {
                met.extend((together[other].0 == 0.0).then_some(other));
                together[other].0 += share;
                together[other].1 ^= u64::from(option.0 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                read += 1;
            }
        }
        for other in met.drain(..) {
            let (share, mark) = std::mem::take(&mut together[other]);
            if is_fraction(share)
                && (range(other) == (0, 1) || range(other) == (1, 1) && item < other)
            {
                let (one, other) = (ItemId::new(item), ItemId::new(other));
                let sides = [Decision::Together(one, other), Decision::Apart(one, other)];
                // A split of more options weighs more, as does one whose first side is likelier.
                let weight = f64::from(open.degree(one) + open.degree(other)).sqrt();
                splits.push((share * share * (1.0 - share) * weight, mark, sides));
            }
        }
    }
    if splits.is_empty() {
        splits.extend(fractions.iter().map(|&(option, share)| {
            let sides = [Decision::Take(option), Decision::RuleOut(option)];
            (share * (1.0 - share), u64::from(option.0), sides)
        }));
    }
    open.effort += 2 * read + 10 * splits.len() as u64 + open.live().len() as u64;
    splits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut marks = Vec::new();
    let is_new = |(_, mark, _): &(f64, u64, _)| {
        !marks.contains(mark) && {
            marks.push(*mark);
            true
        }
    };
    splits.into_iter().filter(is_new).take(most).map(|(_, _, split)| split).collect()
}

/// Takes the most promising option of the neediest item, or any option once no item needs one.
pub(super) fn by_surplus(
    open: &Open,
    prices: &Prices,
    simplex: Option<&Simplex>,
) -> Option<[Decision; 2]> {
    let rank = |option| (-simplex.map_or(0.0, |s| s.value(option)), prices.surplus(option));
    let order = |a: &OptionId, b: &OptionId| {
        let (a, b) = (rank(*a), rank(*b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    };
    let option = match open.neediest() {
        Some(item) => open.options_with(item).min_by(order),
        None => open.live().iter().copied().min_by(order),
    }?;
    Some([Decision::Take(option), Decision::RuleOut(option)])
}
