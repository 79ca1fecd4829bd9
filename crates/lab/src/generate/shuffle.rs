//! Copies of a problem in another order.

use dlx::{Entry, ItemId, OptionId, Problem};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::Rng;
use super::sheet::copy_item;

/// The same problem with no trace of its author's order: items, options and the items within
/// each option are permuted, and names and costs are dropped.
pub fn shuffled(problem: &Problem, seed: u64) -> Problem {
    let mut rng = Rng::seed_from_u64(seed);
    let mut items: Vec<ItemId> = problem.items().collect();
    let mut options: Vec<OptionId> = problem.options().collect();
    items.shuffle(&mut rng);
    options.shuffle(&mut rng);
    copy(problem, &items, &options, |entries| entries.shuffle(&mut rng))
}

/// The same problem in the same order, without names or costs.
pub(crate) fn without_costs(problem: &Problem) -> Problem {
    let items: Vec<ItemId> = problem.items().collect();
    copy(problem, &items, &problem.options().collect::<Vec<_>>(), |_| {})
}

fn copy(
    problem: &Problem,
    items: &[ItemId],
    options: &[OptionId],
    mut arrange: impl FnMut(&mut [Entry]),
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
        arrange(&mut entries);
        builder.option(entries.drain(..)).expect("the option was checked");
    }
    builder.build()
}
