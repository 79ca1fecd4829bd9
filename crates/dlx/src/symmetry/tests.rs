use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::detect::detect;
use super::orbits::{Branch, Orbits};
use super::{ClassFilter, Formula, Search, ShortcutSource, Symmetry, SymmetryError};
use crate::methods::bits::BITS;
use crate::testing::{brute_force, context, dominoes, queens, small_problem};
use crate::{
    BigUint, Colour, Entry, ItemId, OptionId, Problem, SolveError, Solver, Strategy, Subproblem,
};

/// Permutations of a few points that generate cyclic, dihedral and symmetric groups.
const GROUPS: &[&[&[usize]]] = &[
    &[&[1, 0, 3, 2]],
    &[&[1, 0, 2, 4, 3]],
    &[&[1, 2, 0, 3]],
    &[&[1, 2, 3, 0, 5, 4]],
    &[&[1, 0, 3, 2, 4, 5], &[2, 3, 0, 1, 5, 4]],
    &[&[1, 2, 0, 3, 4], &[1, 0, 2, 4, 3]],
    &[&[1, 2, 3, 0, 4], &[3, 2, 1, 0, 4]],
    &[&[1, 2, 3, 4, 5, 0]],
    &[&[1, 2, 3, 0], &[1, 0, 2, 3]],
];

/// A problem that is symmetric but for `flaws` missing options or changed ranges. The points are
/// primary items; two more items, one primary and one secondary, stay in place.
pub(super) fn nearly_symmetric(seed: u64, flaws: usize) -> (Problem, Symmetry) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let moves = *GROUPS.choose(&mut random).unwrap();
    let points = moves[0].len();
    let moved = |row: &[Entry], by: &[usize]| {
        let item = |item: ItemId| by.get(item.index()).map_or(item, |&to| ItemId::new(to));
        let mut row: Vec<_> = row.iter().map(|e| Entry { item: item(e.item), ..*e }).collect();
        row.sort();
        row
    };
    let mut rows = BTreeSet::new();
    for _ in 0..12 {
        let mut row: Vec<Entry> = (0..points).map(|point| ItemId::new(point).into()).collect();
        row.shuffle(&mut random);
        row.truncate(random.random_range(1..=2));
        row.extend(random.random_bool(0.6).then(|| Entry::from(ItemId::new(points))));
        let colour = random.random_bool(0.7).then(|| Colour::new(random.random_range(0..2)));
        row.extend(
            random.random_bool(0.2).then(|| Entry { item: ItemId::new(points + 1), colour }),
        );
        row.sort();
        let (mut wider, mut new) = (rows.clone(), vec![row]);
        while let Some(row) = new.pop() {
            if wider.insert(row.clone()) {
                new.extend(moves.iter().map(|by| moved(&row, by)));
            }
        }
        if wider.len() <= 13 {
            rows = wider;
        }
    }
    let mut rows = Vec::from_iter(rows);
    rows.shuffle(&mut random);

    let choices = [1..=1, 1..=1, 1..=1, 0..=1, 1..=2, 2..=2, 0..=3, 2..=3, 3..=u32::MAX, 0..=2];
    let mut ranges = vec![choices[random.random_range(0..6)].clone(); points];
    ranges.push(choices[random.random_range(2..choices.len())].clone());
    let mut kept = rows.len();
    for _ in 0..flaws {
        if random.random_bool(0.5) {
            kept = kept.saturating_sub(1);
        } else {
            ranges[random.random_range(0..points)] = choices.choose(&mut random).unwrap().clone();
        }
    }
    let mut builder = Problem::builder();
    for range in ranges {
        builder.ranged(range).unwrap();
    }
    builder.secondary();
    for row in &rows[..kept] {
        builder.option(row.iter().copied()).unwrap();
    }
    let problem = builder.build();
    let number = |row: Vec<Entry>| OptionId::new(rows.iter().position(|r| *r == row).unwrap());
    let map = |by: &&[usize]| rows.iter().map(|row| number(moved(row, by))).collect();
    let symmetry = Symmetry::new(&problem, &moves.iter().map(map).collect::<Vec<_>>()).unwrap();
    (problem, symmetry)
}

fn cases() -> impl Iterator<Item = (u64, Problem, Symmetry)> {
    (0..600).map(|seed| {
        let (problem, symmetry) = nearly_symmetric(seed, seed as usize % 3);
        (seed, problem, symmetry)
    })
}

/// The least image, whether or not it is a solution.
fn canonical(symmetry: &Symmetry, solution: &[OptionId]) -> BTreeSet<OptionId> {
    let image = |map: &[OptionId]| solution.iter().map(|option| map[option.index()]).collect();
    symmetry.maps().map(image).min().unwrap()
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    for (seed, problem, symmetry) in cases() {
        let solutions = brute_force(&problem);
        let classes: BTreeSet<_> = solutions.iter().map(|s| canonical(&symmetry, s)).collect();
        for strategy in [Strategy::Auto, Strategy::Links, Strategy::Memo] {
            let solver = Solver::new(&problem).threads(1).strategy(strategy);
            let all = solver.count_symmetric(&symmetry).unwrap().count();
            assert_eq!(all, Some(solutions.len().into()), "seed {seed}");
            let distinct = solver.count_distinct(&symmetry);
            if strategy == Strategy::Memo && Formula::new(&symmetry).is_none() {
                assert!(matches!(distinct, Err(SolveError::Unsupported { .. })), "seed {seed}");
            } else {
                assert_eq!(distinct.unwrap().count(), Some(classes.len().into()), "seed {seed}");
            }
        }
        let listed =
            Solver::new(&problem).each_distinct(&symmetry, |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(
            listed.unwrap().answer.solved().unwrap_or(0),
            classes.len() as u64,
            "seed {seed}"
        );
        for memory in [0, 10, 1000] {
            let (mut listed, mut filter) = (Vec::new(), ClassFilter::new(&symmetry, &context(1)));
            filter.memory = memory;
            for branch in 0..filter.branches() {
                let Some(residual) = filter.residual(branch) else { continue };
                for solution in brute_force(residual.problem()).iter().map(|s| residual.lift(s)) {
                    assert!(solutions.contains(&solution), "seed {seed}");
                    listed.extend(
                        filter.keeps(&solution, branch).then(|| canonical(&symmetry, &solution)),
                    );
                }
            }
            listed.sort();
            assert!(listed.iter().eq(&classes), "seed {seed}, memory {memory}");
        }
    }
}

#[test]
fn breaking_on_any_item_keeps_the_count() {
    for (seed, problem, symmetry) in cases() {
        let root = Branch { sub: Subproblem::default(), weight: 1, rest: symmetry.total() };
        let orbits = Orbits::new(&problem, symmetry.group(), &root, &context(1)).unwrap();
        let solutions = brute_force(&problem);
        for pivot in orbits.pivots() {
            let weighed = |Branch { sub, weight, .. }: &Branch| {
                let inside = |solution: &&Vec<OptionId>| {
                    sub.forced.iter().all(|option| solution.contains(option))
                        && !sub.forbidden.iter().any(|option| solution.contains(option))
                };
                weight * solutions.iter().filter(inside).count()
            };
            let total: usize = orbits.split(&pivot).unwrap().iter().map(weighed).sum();
            assert_eq!(total, solutions.len(), "seed {seed}");
        }
    }
}

/// The turns and mirrors of the options of `queens(n)`.
fn chessboard(problem: &Problem, n: usize) -> Symmetry {
    let map = |to: fn(usize, usize, usize) -> usize| {
        (0..n * n).map(|at| OptionId::new(to(at / n, at % n, n))).collect()
    };
    let (transpose, mirror) = (map(|r, c, n| c * n + r), map(|r, c, n| r * n + n - 1 - c));
    Symmetry::new(problem, &[transpose, mirror]).unwrap()
}

#[test]
fn queens_have_their_published_classes() {
    for (n, all, classes) in [(1, 1u32, 1u32), (3, 0, 0), (5, 10, 2), (8, 92, 12), (9, 352, 46)] {
        let problem = queens(n);
        let (solver, symmetry) = (Solver::new(&problem), chessboard(&problem, n));
        assert_eq!(solver.count_symmetric(&symmetry).unwrap().count(), Some(all.into()));
        assert_eq!(solver.count_distinct(&symmetry).unwrap().count(), Some(classes.into()));
    }
}

#[test]
fn a_map_that_is_no_symmetry_cannot_spoil_a_count() {
    let problem = dominoes(4, 4);
    let mut swap: Vec<_> = problem.options().collect();
    swap.swap(0, 7);
    let symmetry = Symmetry::new(&problem, &[swap]).unwrap();
    assert_eq!(
        Solver::new(&problem).count_symmetric(&symmetry).unwrap().count(),
        Some(36u32.into())
    );
}

#[test]
fn groups_of_thousands_count_the_partitions_of_a_number() {
    // Every subset of n points is an option. Up to all n! maps, a solution is a partition of n.
    for (points, bell, partitions) in [(5, 52u32, 7u32), (7, 877, 15)] {
        let mut builder = Problem::builder();
        let items: Vec<ItemId> = (0..points).map(|_| builder.primary()).collect();
        let sets = 1..1usize << points;
        for set in sets.clone() {
            builder
                .option(items.iter().copied().filter(|item| set >> item.index() & 1 == 1))
                .unwrap();
        }
        let problem = builder.build();
        let turned = sets.clone().map(|set| (set << 1 | set >> (points - 1)) & (sets.end - 1));
        let swapped = sets.clone().map(|set| set & !3 | (set & 1) << 1 | set >> 1 & 1);
        let option = |set: usize| OptionId::new(set - 1);
        let maps = [turned.map(option).collect(), swapped.map(option).collect()];
        let symmetry = Symmetry::new(&problem, &maps).unwrap();
        assert_eq!(symmetry.maps().count(), (1..=points).product());

        let solver = Solver::new(&problem).threads(1);
        assert_eq!(solver.count_symmetric(&symmetry).unwrap().count(), Some(bell.into()));
        assert_eq!(solver.count_distinct(&symmetry).unwrap().count(), Some(partitions.into()));
        let listed = solver.each_distinct(&symmetry, |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(listed.unwrap().answer.solved(), Some(partitions.into()));
    }
}

#[test]
fn bad_maps_are_refused() {
    let problem = dominoes(2, 3);
    let refusal = |maps: &[&[usize]]| {
        let map = |map: &&[usize]| map.iter().copied().map(OptionId::new).collect();
        Symmetry::new(&problem, &maps.iter().map(map).collect::<Vec<_>>()).unwrap_err()
    };
    let (cycle, swap): (&[_], &[_]) = (&[1, 2, 3, 4, 5, 6, 0], &[1, 0, 2, 3, 4, 5, 6]);
    assert_eq!(refusal(&[&[1, 0]]), SymmetryError::NotAPermutation(0));
    assert_eq!(refusal(&[cycle, &[0, 0, 2, 3, 4, 5, 6]]), SymmetryError::NotAPermutation(1));
    assert_eq!(refusal(&[&[9, 1, 2, 3, 4, 5, 6]]), SymmetryError::NotAPermutation(0));
    assert_eq!(
        refusal(&[&[1, 2, 3, 4, 5, 6, 7, 0], &[swap, &[7]].concat()]),
        SymmetryError::TooLarge
    );

    let foreign = Solver::new(&dominoes(3, 2)).count_distinct(&Symmetry::none(&problem));
    assert_eq!(foreign.unwrap_err(), SolveError::Symmetry(SymmetryError::OtherProblem));
}

#[test]
fn the_symmetries_of_a_board_are_found_without_its_geometry() {
    for (problem, order) in [(queens(9), 8), (dominoes(6, 6), 8), (dominoes(5, 8), 4)] {
        assert_eq!(detect(&problem, 1_000, &context(1)).unwrap().total().len(), order);
    }
}

#[test]
fn looking_stops_when_the_passes_are_used_up() {
    assert!(detect(&dominoes(2, 500), 100, &context(1)).is_none());
}

#[test]
fn a_stopped_job_spends_nothing_on_breaking() {
    let (stopped, problem) = (context(1).child(Some(0), None), queens(12));
    let shortcut =
        ShortcutSource::Search(Search::default()).shortcut(&problem, 1e10, &context(1)).unwrap();
    assert_eq!(shortcut.terms(1e10, BITS, &stopped), [(1, vec![Default::default()])]);
    assert!(ShortcutSource::Search(Search::default()).shortcut(&problem, 1e10, &stopped).is_none());
}

#[test]
fn shortcuts_add_up_to_what_brute_force_counts() {
    let mut found = 0;
    for seed in 0..1500 {
        let problem = match seed % 3 {
            2 => small_problem(seed),
            flaws => nearly_symmetric(seed, flaws as usize).0,
        };
        let Some(shortcut) =
            ShortcutSource::Search(Search::default()).shortcut(&problem, 1e6, &context(1))
        else {
            continue;
        };
        let terms = shortcut.terms(1e6, BITS, &context(1));
        let solver = Solver::new(&problem).strategy(Strategy::Links).threads(1);
        let expected = brute_force(&problem).len();
        found += u32::from(expected > 0 && terms.iter().any(|term| term.0 > 1));
        let count = |(weight, parts)| solver.count_part(parts).unwrap().count * weight;
        let sum: BigUint = terms.into_iter().map(count).sum();
        assert_eq!(sum, expected.into(), "seed {seed}");
    }
    assert!(found > 200, "only {found} solvable problems had a shortcut");
}

#[test]
fn classes_under_givens_are_those_of_the_solutions_that_keep_to_them() {
    for (seed, problem, symmetry) in cases().filter(|(_, problem, _)| problem.option_count() > 1) {
        let [one, other] = [0, 1].map(|at| vec![OptionId::new(at)]);
        let sub =
            Subproblem { forced: if seed % 2 == 0 { one } else { Vec::new() }, forbidden: other };
        let holds = |s: &&Vec<OptionId>| {
            sub.forced.iter().all(|o| s.contains(o)) && !s.contains(&sub.forbidden[0])
        };
        let solutions = brute_force(&problem);
        let classes =
            BTreeSet::from_iter(solutions.iter().filter(holds).map(|s| canonical(&symmetry, s)));
        let outcome = Solver::new(&problem).threads(1).given(sub.clone()).count_distinct(&symmetry);
        assert_eq!(outcome.unwrap().count(), Some(classes.len().into()), "seed {seed}");
    }
}

#[test]
fn a_symmetry_that_simplifying_has_hidden_is_found_in_the_original() {
    // No solution for six queens has a square of either long diagonal.
    let (whole, own) = (queens(6), context(1));
    let dead = Subproblem { forced: Vec::new(), forbidden: [0, 7, 10].map(OptionId::new).into() };
    let left = whole.restrict(&dead).unwrap();
    let search = |origin| ShortcutSource::Search(Search { due: 0.0, origin });
    assert!(search(None).shortcut(left.problem(), 1e10, &own).is_none());

    let shortcut =
        search(Some((whole, left.clone()))).shortcut(left.problem(), 1e10, &own).unwrap();
    let count = |part: &Subproblem| {
        let solver = Solver::new(left.problem()).strategy(Strategy::Links);
        solver.given(part.clone()).count().unwrap().count().unwrap()
    };
    let terms = shortcut.terms(1e6, BITS, &own);
    let weighted =
        terms.iter().flat_map(|(weight, parts)| parts.iter().map(|p| count(p) * *weight));
    assert_eq!((shortcut.order(), weighted.sum::<BigUint>()), (8, 4u32.into()));
    assert!(terms.iter().any(|term| term.0 > 1));
}
