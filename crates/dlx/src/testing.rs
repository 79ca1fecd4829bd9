//! Seeded random problems, and a brute force that shares nothing with the strategies.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::budget::Context;
use crate::{Colour, Entry, ItemId, OptionId, Problem, Settings};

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
