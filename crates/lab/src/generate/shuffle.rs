//! Copies of a problem in another order.

use dlx::{Entry, ItemId, OptionId, Problem};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::Rng;
use super::sheet::copy_item;

/// The same problem with no trace of its author's order: items, options and the items within
/// each option are permuted, and names and costs are dropped.
pub fn shuffled(problem: &Problem, seed: u64) -> Problem {
    shuffled_with_costs(&without_costs(problem), seed)
}

/// As [`shuffled`], but each option keeps its cost.
pub fn shuffled_with_costs(problem: &Problem, seed: u64) -> Problem {
    let mut rng = Rng::seed_from_u64(seed);
    let mut items: Vec<ItemId> = problem.items().collect();
    let mut options: Vec<OptionId> = problem.options().collect();
    items.shuffle(&mut rng);
    options.shuffle(&mut rng);
    copy(problem, &items, &options, |option, entries| {
        entries.shuffle(&mut rng);
        problem.cost(option)
    })
}

/// The same problem in the same order. If it had costs, they are dropped, and its names with them.
pub(crate) fn without_costs(problem: &Problem) -> Problem {
    if problem.options().all(|option| problem.cost(option) == 0) {
        return problem.clone();
    }
    let items: Vec<ItemId> = problem.items().collect();
    copy(problem, &items, &problem.options().collect::<Vec<_>>(), |_, _| 0)
}

/// `finish` may reorder an option's entries, and gives its cost.
fn copy(
    problem: &Problem,
    items: &[ItemId],
    options: &[OptionId],
    mut finish: impl FnMut(OptionId, &mut [Entry]) -> i64,
) -> Problem {
    let mut builder = Problem::builder();
    let mut image = items.to_vec();
    for &item in items {
        image[item.index()] = copy_item(problem, item, &mut builder);
    }
    let mut entries = Vec::new();
    for &option in options {
        let moved = |entry: &Entry| Entry { item: image[entry.item.index()], ..*entry };
        entries.extend(problem.entries(option).iter().map(moved));
        let cost = finish(option, &mut entries);
        builder.option_with_cost(entries.drain(..), cost).expect("the option was checked");
    }
    builder.build()
}
