//! Seeded random problems, and a brute force that shares nothing with the strategies.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::budget::Context;
use crate::{Budget, Colour, Entry, ItemId, OptionId, Problem, Settings};

/// A context without limits.
pub(crate) fn context(threads: usize) -> Context {
    Context::new(Settings::default().threads(threads).start())
}

/// A problem of at most 12 options, with ranges, colours and costs in varying amounts.
pub(crate) fn small_problem(seed: u64) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(!seed);
    let (primary, secondary) = (random.random_range(1..=6), random.random_range(0..=4));
    random_problem(seed, primary, secondary, random.random_range(0..=12), 3)
}

/// A problem whose options have 1 to `longest` primary items and up to 2 secondary ones.
pub(crate) fn random_problem(
    seed: u64,
    primary: usize,
    secondary: usize,
    options: usize,
    longest: usize,
) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let ranged = [0.0, 0.0, 0.2, 0.5, 1.0][random.random_range(0..5)];
    let coloured = [0.0, 0.6, 1.0][random.random_range(0..3)];
    let mut builder = Problem::builder();
    let mut kinds: Vec<bool> = (0..primary + secondary).map(|i| i < primary).collect();
    kinds.shuffle(&mut random);
    let (mut primaries, mut secondaries): (Vec<ItemId>, Vec<ItemId>) = Default::default();
    for is_primary in kinds {
        if !is_primary {
            secondaries.push(builder.secondary());
        } else if random.random_bool(ranged) {
            let min = [0, 0, 1, 1, 2, 3][random.random_range(0..6)];
            let slack = [0, 0, 1, 1, 2, 3, u32::MAX][random.random_range(0..7)];
            primaries.push(builder.ranged(min..=min.saturating_add(slack)).unwrap());
        } else {
            primaries.push(builder.primary());
        }
    }
    for _ in 0..options {
        primaries.shuffle(&mut random);
        secondaries.shuffle(&mut random);
        let length = random.random_range(1..=longest);
        let mut entries: Vec<Entry> = primaries.iter().take(length).map(|&i| i.into()).collect();
        for &item in secondaries.iter().take(random.random_range(0..=2)) {
            let colour = Colour::new(random.random_range(0..3));
            entries.push(Entry { item, colour: random.random_bool(coloured).then_some(colour) });
        }
        entries.shuffle(&mut random);
        builder.option_with_cost(entries, random.random_range(-3..=9)).unwrap();
    }
    builder.build()
}

/// Whether `options` is a solution, straight from the definition.
pub(crate) fn is_solution(problem: &Problem, options: &[OptionId]) -> bool {
    let mut uses = vec![Vec::new(); problem.item_count()];
    for entry in options.iter().flat_map(|&option| problem.entries(option)) {
        uses[entry.item.index()].push(entry.colour);
    }
    options.is_sorted_by(|a, b| a < b)
        && problem.items().zip(&uses).all(|(item, uses)| match problem.multiplicity(item) {
            Some(range) => range.contains(&(uses.len() as u32)),
            None => uses.len() <= 1 || uses.iter().all(|&c| c.is_some() && c == uses[0]),
        })
}

/// Every solution, sorted, found by trying every subset of the options.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Vec<OptionId>> {
    assert!(problem.option_count() <= 20, "too many subsets");
    let mut solutions = Vec::new();
    let mut uses = vec![0; problem.item_count()];
    for subset in 0u32..1 << problem.option_count() {
        let chosen = || problem.options().filter(move |option| subset >> option.index() & 1 == 1);
        // Counting first spares most subsets the allocations of the full test.
        uses.fill(0);
        chosen().flat_map(|option| problem.entries(option)).for_each(|e| uses[e.item.index()] += 1);
        let in_range =
            |i: ItemId| problem.multiplicity(i).is_none_or(|r| r.contains(&uses[i.index()]));
        if problem.items().all(in_range) && is_solution(problem, &chosen().collect::<Vec<_>>()) {
            solutions.push(chosen().collect());
        }
    }
    solutions.sort();
    solutions
}

/// The n-queens problem: rows and columns are primary, diagonals secondary.
pub(crate) fn queens(n: usize) -> Problem {
    let mut builder = Problem::builder();
    let lines: Vec<_> = (0..2 * n).map(|_| builder.primary()).collect();
    let diagonals: Vec<_> = (0..4 * n).map(|_| builder.secondary()).collect();
    for (r, c) in (0..n).flat_map(|r| (0..n).map(move |c| (r, c))) {
        builder
            .option([lines[r], lines[n + c], diagonals[r + c], diagonals[3 * n + r - c]])
            .unwrap();
    }
    builder.build()
}

/// The domino tilings of a rectangle, with the cells in reading order.
pub(crate) fn dominoes(rows: usize, columns: usize) -> Problem {
    let mut builder = Problem::builder();
    let cells: Vec<_> = (0..rows * columns).map(|_| builder.primary()).collect();
    for at in 0..cells.len() {
        if (at + 1) % columns != 0 {
            builder.option([cells[at], cells[at + 1]]).unwrap();
        }
        if at + columns < cells.len() {
            builder.option([cells[at], cells[at + columns]]).unwrap();
        }
    }
    builder.build()
}

pub(crate) type Shape = Vec<(i32, i32)>;

fn normalised(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    let (row, column) = shape[0];
    shape.iter().map(|&(r, c)| (r - row, c - column)).collect()
}

/// The fixed polyominoes of a size.
pub(crate) fn fixed(size: usize) -> BTreeSet<Shape> {
    if size == 1 {
        return [vec![(0, 0)]].into();
    }
    let mut shapes = BTreeSet::new();
    for shape in fixed(size - 1) {
        let around =
            shape.iter().flat_map(|&(r, c)| [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
        let fresh = around.filter(|cell| !shape.contains(cell));
        shapes.extend(fresh.map(|cell| normalised([&shape[..], &[cell]].concat())));
    }
    shapes
}

/// The one-sided polyominoes of a size, each as its turns.
pub(crate) fn one_sided(size: usize) -> BTreeSet<BTreeSet<Shape>> {
    let turn = |shape: &Shape| Some(normalised(shape.iter().map(|&(r, c)| (c, -r)).collect()));
    let turns = |shape| std::iter::successors(Some(shape), turn).take(4).collect();
    fixed(size).into_iter().map(turns).collect()
}

/// A rectangle to be covered by pieces, each used from `least` times to once.
pub(crate) fn packing(
    rows: i32,
    columns: i32,
    pieces: impl IntoIterator<Item = BTreeSet<Shape>>,
    least: u32,
) -> Problem {
    let mut builder = Problem::builder();
    let cells: Vec<_> = (0..rows * columns).map(|_| builder.primary()).collect();
    for piece in pieces {
        let item = builder.ranged(least..=1).unwrap();
        for (shape, at) in piece.iter().flat_map(|s| (0..rows * columns).map(move |at| (s, at))) {
            let cell = |&(r, c): &(i32, i32)| {
                let (r, c) = (r + at / columns, c + at % columns);
                (r < rows && (0..columns).contains(&c)).then(|| cells[(r * columns + c) as usize])
            };
            if let Some(covered) = shape.iter().map(cell).collect::<Option<Vec<ItemId>>>() {
                builder.option(covered.into_iter().chain([item])).unwrap();
            }
        }
    }
    builder.build()
}

/// The result of a job, and its trace.
pub(crate) fn traced<T>(settings: Settings, job: impl FnOnce(&Budget) -> T) -> (T, String) {
    let lines = Arc::new(Mutex::new(String::new()));
    let kept = lines.clone();
    let tracer = move |line: &str| *kept.lock().unwrap() += &format!("{}\n", line.trim_start());
    let result = job(&settings.trace(tracer).start());
    (result, std::mem::take(&mut lines.lock().unwrap()))
}

/// The number of solutions, by deciding the options in order and merging equal states. It is quick
/// where few items are in both an earlier and a later option.
pub(crate) fn sweep_count(problem: &Problem) -> u128 {
    // For each item that is in use, how often and in which colour.
    type State = BTreeMap<ItemId, (u32, Option<Colour>)>;
    let range = |item| problem.multiplicity(item).unwrap_or(0..=1);
    if problem.items().any(|item| problem.options_with(item).is_empty() && *range(item).start() > 0)
    {
        return 0;
    }
    let mut states = BTreeMap::from([(State::new(), 1)]);
    for option in problem.options() {
        let take = |mut state: State| {
            for entry in problem.entries(option) {
                let (uses, colour) = state.entry(entry.item).or_insert((0, entry.colour));
                *uses += u32::from(*uses == 0 || colour.is_none() || *colour != entry.colour);
                (*uses <= *range(entry.item).end()).then_some(())?;
            }
            Some(state)
        };
        let items = problem.entries(option).iter().map(|entry| entry.item);
        let done =
            Vec::from_iter(items.filter(|&i| problem.options_with(i).last() == Some(&option)));
        for (state, ways) in std::mem::take(&mut states) {
            for mut next in take(state.clone()).into_iter().chain([state]) {
                let mut is_met =
                    |item: &ItemId| range(*item).contains(&next.remove(item).map_or(0, |u| u.0));
                if done.iter().all(&mut is_met) {
                    *states.entry(next).or_default() += ways;
                }
            }
        }
    }
    states.values().sum()
}

/// Any number of `shapes` on the cells of a rectangle that are `on` the board, in reading order.
/// `cost` prices each placement by its number.
pub(crate) fn tilings(
    (rows, columns): (i32, i32),
    shapes: &BTreeSet<Shape>,
    on: impl Fn(i32, i32) -> bool,
    cost: impl Fn(usize) -> i64,
) -> Problem {
    let mut builder = Problem::builder();
    let squares = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
    let cells = BTreeMap::from_iter(
        squares.clone().filter(|&(r, c)| on(r, c)).map(|at| (at, builder.primary())),
    );
    let placements = squares.flat_map(|(r, c)| shapes.iter().map(move |shape| (r, c, shape)));
    let cover = |(r, c, shape): (i32, i32, &Shape)| -> Option<Vec<ItemId>> {
        shape.iter().map(|cell| cells.get(&(r + cell.0, c + cell.1)).copied()).collect()
    };
    for (number, covered) in placements.filter_map(cover).enumerate() {
        builder.option_with_cost(covered, cost(number)).unwrap();
    }
    builder.build()
}

/// Problems side by side, with no item in common.
pub(crate) fn side_by_side(problems: &[Problem]) -> Problem {
    let mut builder = Problem::builder();
    for problem in problems {
        let copy = |item| match problem.multiplicity(item) {
            Some(range) => builder.ranged(range).unwrap(),
            None => builder.secondary(),
        };
        let items = Vec::from_iter(problem.items().map(copy));
        for option in problem.options() {
            let entries = problem.entries(option).iter();
            let entries = entries.map(|entry| Entry { item: items[entry.item.index()], ..*entry });
            builder.option_with_cost(entries, problem.cost(option)).unwrap();
        }
    }
    builder.build()
}

/// A shape in all its turns and mirror images.
pub(crate) fn turned(shape: &[(i32, i32)]) -> BTreeSet<Shape> {
    let image = |way: i32| {
        let flip = |value: i32, bit: i32| if way & bit == 0 { value } else { -value };
        let cells = shape.iter().map(|&(r, c)| if way & 4 == 0 { (r, c) } else { (c, r) });
        normalised(cells.map(|(r, c)| (flip(r, 1), flip(c, 2))).collect())
    };
    (0..8).map(image).collect()
}
