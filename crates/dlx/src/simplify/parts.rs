//! Parts of a problem that share no item, and so can be solved one by one.

use crate::budget::Context;
use crate::model::Lists;
use crate::{Entry, ItemId, OptionId, Problem, Residual};

/// Problems whose solutions, combined in every way and joined with `forced`, are the whole's.
pub(crate) struct Parts {
    /// The smallest first, since one without solutions settles everything.
    pub(crate) parts: Vec<Residual>,
    pub(crate) forced: Vec<OptionId>,
}

/// Numbers the sets of items that `rows` join. Only the `kept` items count. Gives the set of each
/// of those, and the number of sets.
pub(crate) fn connect<R: Iterator<Item = usize>>(
    items: usize,
    kept: impl Fn(usize) -> bool,
    rows: impl Iterator<Item = R>,
) -> (Vec<usize>, usize) {
    // A link never points to a later item, so a root is the first item of its set.
    let mut links: Vec<usize> = (0..items).collect();
    let root = |links: &mut [usize], mut item: usize| {
        while links[item] != item {
            links[item] = links[links[item]];
            item = links[item];
        }
        item
    };
    for row in rows {
        let mut row = row.filter(|&item| kept(item));
        let Some(first) = row.next() else { continue };
        row.fold(root(&mut links, first), |joined, item| {
            let other = root(&mut links, item);
            links[joined.max(other)] = joined.min(other);
            joined.min(other)
        });
    }
    let mut count = 0;
    for item in (0..items).filter(|&item| kept(item)) {
        let is_root = links[item] == item;
        links[item] = if is_root { count } else { links[links[item]] };
        count += usize::from(is_root);
    }
    (links, count)
}

impl Parts {
    /// The parts of what is left of a problem, if there are several and the job goes on.
    pub(crate) fn of(residual: &Residual, context: &Context) -> Option<Self> {
        let problem = residual.problem();
        let binds = |item: ItemId| {
            let (bounds, options) = (problem.item(item), problem.options_with(item).len());
            bounds.min > 0 || (bounds.max as usize) < options
        };
        let items = |option| problem.entries(option).iter().map(|entry| entry.item.index());
        let kept = |item| binds(ItemId::new(item));
        let (set_of, sets) = connect(problem.item_count(), kept, problem.options().map(items));
        // An option that no item binds is a part by itself.
        let set = |option: OptionId| {
            items(option)
                .find(|&item| kept(item))
                .map_or(sets + option.index(), |item| set_of[item])
        };
        let pairs =
            (0..problem.option_count()).map(OptionId::new).map(|option| (set(option), option));
        let members = Lists::deal(sets + problem.option_count(), pairs);
        // An empty set is a needy item without options, which any method sees at once.
        let is_starved = members.iter().take(sets).any(<[_]>::is_empty);
        let members = Vec::from_iter(members.iter().filter(|members| !members.is_empty()));
        if is_starved || members.len() < 2 {
            return None;
        }
        let mut numbers = vec![(usize::MAX, ItemId::new(0)); problem.item_count()];
        let part = |(part, members): (usize, &[OptionId])| {
            let mut builder = Problem::builder();
            for &option in members {
                context.check_at(option.index()).ok()?;
                let renumber = |entry: &Entry| {
                    let (owner, item) = &mut numbers[entry.item.index()];
                    if std::mem::replace(owner, part) != part {
                        *item = match problem.multiplicity(entry.item) {
                            Some(range) => builder.ranged(range).expect("the range was checked"),
                            None => builder.secondary(),
                        };
                    }
                    Entry { item: *item, ..*entry }
                };
                let entries = Vec::from_iter(problem.entries(option).iter().map(renumber));
                builder
                    .option_with_cost(entries, problem.cost(option))
                    .expect("it was checked once");
            }
            Some(Residual::part(
                builder.build(),
                members.iter().map(|&o| residual.original(o)).collect(),
            ))
        };
        let mut parts = members.into_iter().enumerate().map(part).collect::<Option<Vec<_>>>()?;
        parts.sort_by_key(|part| part.problem().option_count());
        Some(Self { parts, forced: residual.forced().to_vec() })
    }
}
