//! The solutions that a map leaves unchanged, as a problem of their own.
//!
//! Such a solution is a union of the map's cycles, so each cycle becomes one option, and items
//! that the cycles cannot tell apart become one item.

use std::collections::BTreeMap;

use num_integer::gcd;

use super::column::{self, Column, Use};
use crate::budget::Context;
use crate::{Colour, Entry, ItemId, OptionId, Problem, ProblemBuilder, StopReason};

/// The memory that making such a problem takes, for each entry.
const FOLD_BYTES: usize = 24;

/// For each of the first options of such a problem, one option of its cycle and the cycle's length.
pub(crate) type Cycles = Vec<(OptionId, u64)>;

/// A problem with as many solutions as `map` fixes among those that avoid `forbidden`,
/// or `None` when there is plainly none.
pub(super) fn problem(
    problem: &Problem,
    forbidden: &[OptionId],
    map: &[OptionId],
    context: &Context,
) -> Result<Option<(Problem, Cycles)>, StopReason> {
    context.require(FOLD_BYTES * problem.entry_count())?;
    let (mut columns, cycles) = fold(problem, forbidden, map, context)?;
    let capacities = capacities(problem);
    context.check_outside()?;
    for (column, capacity) in columns.iter_mut().zip(capacities) {
        column.renumber_colours();
        if column.primary && column.max > 1 && column.max >= capacity {
            column.max = u32::MAX;
        }
    }
    let Some(mut columns) = column::merge(columns) else { return Ok(None) };
    context.check_outside()?;
    columns.iter_mut().filter(|column| column.primary).for_each(reduce);
    Ok((!columns.iter().any(Column::is_impossible))
        .then(|| (build(&columns, cycles.len()), cycles)))
}

/// The items as the usable cycles of `map` cover them, and those cycles.
fn fold(
    problem: &Problem,
    forbidden: &[OptionId],
    map: &[OptionId],
    context: &Context,
) -> Result<(Vec<Column>, Cycles), StopReason> {
    let mut columns = Column::blank(problem);
    let mut open = vec![true; problem.option_count()];
    forbidden.iter().for_each(|option| open[option.index()] = false);
    let (mut cycles, mut entries) = (Vec::new(), Vec::new());
    // The last cycle that had each item.
    let mut met = vec![None; problem.item_count()];
    for start in problem.options() {
        context.check_at(start.index())?;
        entries.clear();
        let (mut option, mut length) = (start, 0);
        while open.get(option.index()) == Some(&true) {
            open[option.index()] = false;
            entries.extend_from_slice(problem.entries(option));
            (option, length) = (map[option.index()], length + 1);
        }
        // Most cycles run into themselves, which shows without sorting.
        let clashes = |entry: &Entry| {
            met[entry.item.index()].replace(start) == Some(start)
                && entry.colour.is_none()
                && problem.item(entry.item).max < 2
        };
        if option != start || entries.iter().any(clashes) {
            continue;
        }
        entries.sort_unstable();
        let runs = || entries.chunk_by(|a: &Entry, b: &Entry| a.item == b.item);
        let fits = |run: &[Entry]| {
            run.len() <= problem.item(run[0].item).max as usize
                || run.iter().all(|entry| entry.colour.is_some() && entry.colour == run[0].colour)
        };
        if !entries.is_empty() && runs().all(fits) {
            for run in runs() {
                let column = &mut columns[run[0].item.index()];
                let times = if column.primary { run.len() as u32 } else { 1 };
                column.uses.push(Use {
                    option: OptionId::new(cycles.len()),
                    colour: run[0].colour,
                    times,
                });
            }
            cycles.push((start, length));
        }
    }
    Ok((columns, cycles))
}

/// For each item, a bound on its uses that comes from the room its options take up.
fn capacities(problem: &Problem) -> Vec<u32> {
    let mut bounds = vec![u32::MAX; problem.item_count()];
    for least in 0..=1 {
        let is_room = |item: ItemId| {
            let item = problem.item(item);
            item.primary && item.min >= least && item.max == 1
        };
        let room = problem.items().filter(|&item| is_room(item)).count();
        let size = |option| problem.entries(option).iter().filter(|e| is_room(e.item)).count();
        let sizes: Vec<usize> = problem.options().map(size).collect();
        for (item, bound) in problem.items().zip(&mut bounds) {
            let smallest = problem.options_with(item).iter().map(|o| sizes[o.index()]).min();
            if let Some(most) = smallest.and_then(|smallest| room.checked_div(smallest)) {
                *bound = (*bound).min(most as u32);
            }
        }
    }
    bounds
}

/// Restates a primary item so that as few cycles as possible cover it more than once.
fn reduce(column: &mut Column) {
    let unbounded = u64::from(column.max) >= column.supply();
    let unit = column.uses.iter().fold(0, |unit, one| gcd(unit, one.times)).max(1);
    column.min = column.min.div_ceil(unit);
    column.max = if unbounded && column.max > 1 { u32::MAX } else { column.max / unit };
    // Without an upper bound, covering an item beyond its minimum changes nothing.
    let most = if column.max == u32::MAX { column.min.max(1) } else { u32::MAX };
    column.uses.iter_mut().for_each(|one| one.times = (one.times / unit).min(most));
}

/// The items that a cycle covers several times, and how often.
type Surplus = Vec<(ItemId, u32)>;

fn build(columns: &[Column], cycles: usize) -> Problem {
    let mut builder = Problem::builder();
    let mut rows = vec![Vec::new(); cycles];
    let mut surpluses = vec![Surplus::new(); cycles];
    for column in columns {
        let item = column.add_item(&mut builder);
        for one in &column.uses {
            rows[one.option.index()].push(Entry { item, colour: one.colour });
            surpluses[one.option.index()].extend((one.times > 1).then_some((item, one.times)));
        }
    }
    let mut anchored = BTreeMap::<ItemId, BTreeMap<Surplus, Vec<usize>>>::new();
    let mut users: Vec<Vec<usize>> =
        columns.iter().map(|c| c.uses.iter().map(|one| one.option.index()).collect()).collect();
    for (cycle, surplus) in surpluses.into_iter().enumerate().filter(|(_, s)| !s.is_empty()) {
        let is_exact =
            |item: &ItemId| (columns[item.index()].min, columns[item.index()].max) == (1, 1);
        let exact = rows[cycle].iter().map(|entry| entry.item).find(is_exact);
        let anchor = exact.unwrap_or_else(|| {
            // An item of its own, with an option that stands for leaving the cycle out.
            let anchor = builder.primary();
            rows[cycle].push(anchor.into());
            users.push(vec![cycle, rows.len()]);
            rows.push(vec![anchor.into()]);
            anchor
        });
        anchored.entry(anchor).or_default().entry(surplus).or_default().push(cycle);
    }
    for (anchor, kinds) in &anchored {
        add_shadows(&mut builder, &mut rows, &users[anchor.index()], kinds);
    }
    for row in rows {
        builder.option(row).expect("a cycle keeps the primary items of its options");
    }
    builder.build()
}

/// Makes the cycles in `kinds` cover their items several times, which no single option can.
///
/// They all cover one item that needs exactly one of `users`. That item gets shadows, which its
/// users cover too, except that a cycle leaves one open for each further time. Only a helper
/// option can then cover the shadow, and it covers the cycle's items once more. Nothing here
/// is decided before the search reaches the item, so the tree hardly grows.
fn add_shadows(
    builder: &mut ProblemBuilder,
    rows: &mut Vec<Vec<Entry>>,
    users: &[usize],
    kinds: &BTreeMap<Surplus, Vec<usize>>,
) {
    let further = |surplus: &Surplus| surplus.iter().map(|s| s.1 as usize - 1).max().unwrap_or(0);
    let shadows = kinds.keys().map(further).max().unwrap_or(0);
    let shadows: Vec<Entry> = (0..shadows).map(|_| builder.primary().into()).collect();
    // Its colour ties the helpers to the kind of cycle that was taken.
    let link = (kinds.len() > 1).then(|| builder.secondary());
    let mut left_open = BTreeMap::new();
    for (kind, (surplus, cycles)) in kinds.iter().enumerate() {
        let link = link.map(|link| Entry::from((link, Colour::new(kind as u32))));
        for &cycle in cycles {
            rows[cycle].extend(link);
            left_open.insert(cycle, further(surplus));
        }
        for (&shadow, time) in shadows[..further(surplus)].iter().zip(2..) {
            let items = surplus.iter().filter(|s| s.1 >= time).map(|s| Entry::from(s.0));
            rows.push(items.chain([shadow]).chain(link).collect());
        }
    }
    for user in users {
        rows[*user].extend(&shadows[left_open.get(user).copied().unwrap_or(0)..]);
    }
}
