//! Random puzzles with trays, seams, clues and every mix of rules, against a filter over brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dlx::{Solver, Strategy};
use polycover_check::{Subject, faults, verify};
use polycover_polyform::{Distinct, Reduction};
use polycover_spec::{
    Board, Cell, Grid, Moves, Piece, Placed, Puzzle, Rule, Shape, Solution, Transform, Wrap,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::random::random;
use crate::surface::Surface;
use crate::why_not;

/// Puzzles with more tilings than this are passed over.
const MOST_TILINGS: usize = 300;

fn pick<T: Copy>(random: &mut Pcg64Mcg, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

/// A puzzle with no rules, and the rows and columns of its trays.
fn bare_puzzle(grid: Grid, random: &mut Pcg64Mcg) -> (Puzzle, Vec<(i32, i32)>) {
    let (large, small): (&[_], &[_]) = match grid {
        Grid::Triangle => (&[(2, 2), (2, 3), (3, 2), (1, 3)], &[(1, 2), (2, 1)]),
        Grid::Cube => (&[(2, 2), (1, 3), (2, 3)], &[(1, 2), (2, 1)]),
        _ => (&[(3, 3), (2, 4), (3, 4), (4, 3), (2, 3), (1, 4)], &[(2, 2), (1, 3), (2, 3), (3, 2)]),
    };
    let blocks = match random.random_bool(0.3) {
        true => vec![pick(random, small), pick(random, small)],
        false => vec![pick(random, large)],
    };
    let layers = if grid.is_flat() { "" } else { "2x" };
    let trays = blocks
        .iter()
        .map(|(rows, columns)| Board::parse(grid, &format!("{layers}{rows}x{columns}")).unwrap());
    let mut board = Board::of_trays(trays).unwrap();
    if random.random_bool(0.5) {
        board = board.with_wrap(pick(random, Wrap::ALL)).unwrap();
    }
    let (cell, mut closed) = (pick(random, board.cells()), None);
    board = match random.random_range(0..10) {
        0 => board.clone().with_optional(board.cells().to_vec()),
        1 => board.with_optional([cell]),
        2 => board.with_colours([(cell, 'b')]),
        3 => board.with_labels([(cell, closed.insert("hole").to_string())]),
        _ => Ok(board),
    }
    .unwrap();

    let mut pieces = Vec::new();
    for area in [pick(random, &[1, 1, 2]), pick(random, &[2, 3, 3, 4, 4])] {
        let mut cells = vec![Cell::flat(0, random.random_range(0..2))];
        while cells.len() < area {
            let near: Vec<Cell> = grid.neighbours(pick(random, &cells)).collect();
            cells.extend(near.choose(random).filter(|cell| !cells.contains(cell)).copied());
        }
        if area > 2 && random.random_bool(0.15) {
            cells.remove(1);
        }
        let colours = [random.random_bool(0.1).then_some('a')].into_iter().chain([None; 3]);
        let shape = Shape::coloured(grid, cells.into_iter().zip(colours)).unwrap();
        let moves = pick(random, &[Moves::Fixed, Moves::Rotate, Moves::Rotate, Moves::Reflect]);
        let twin = shape.transformed(grid.transforms(Moves::Reflect).last().unwrap());
        for shape in [Some(shape), random.random_bool(0.3).then_some(twin)].into_iter().flatten() {
            let stock = pick(random, &["any", "any", "any", "0..2", "0..1", "1", "1", "1..3"]);
            pieces.push(Piece::new("", shape).with_moves(moves).with_stock(stock.parse().unwrap()));
        }
    }
    let puzzle = Puzzle::new(board, pieces).unwrap().close(closed).unwrap();
    (if random.random_bool(0.5) { puzzle.with_max_empty(1) } else { puzzle }, blocks)
}

fn with_random_rules(mut puzzle: Puzzle, random: &mut Pcg64Mcg) -> Puzzle {
    for &rule in Rule::ALL.iter().filter(|_| random.random_bool(0.3)) {
        puzzle = puzzle.clone().with_rules([rule]).unwrap_or(puzzle);
    }
    let entries = 0..puzzle.pieces().len();
    let mut pairs = || {
        let count = pick(random, &[0, 0, 0, 0, 1, 1, 2]);
        Vec::from_iter(
            (0..count).map(|_| [(); 2].map(|()| random.random_range(entries.clone())).into()),
        )
    };
    puzzle = puzzle.with_must_touch(pairs()).unwrap().with_must_not_touch(pairs()).unwrap();
    let clue = (pick(random, puzzle.board().cells()), random.random_range(entries));
    puzzle.clone().with_clues(random.random_bool(0.2).then_some(clue)).unwrap_or(puzzle)
}

/// Covers the cells in order, or leaves them empty, with no thought for rules or clues.
fn tilings<'a>(
    puzzle: &Puzzle,
    all: &'a [Placed],
    (next, empty): (usize, u64),
    chosen: &mut Vec<&'a Placed>,
    out: &mut Vec<Solution>,
) {
    let is_free =
        |chosen: &[&Placed], cell| chosen.iter().all(|placed| !placed.cells.contains(cell));
    let copies =
        |chosen: &[&Placed], piece| chosen.iter().filter(|p| p.piece == piece).count() as u64;
    let Some(cell) = puzzle.board().cells().get(next) else {
        let has =
            |pin: &Placed| chosen.iter().any(|p| (p.piece, &p.cells) == (pin.piece, &pin.cells));
        let mut stocks = puzzle.pieces().iter().enumerate();
        if stocks.all(|(at, piece)| piece.stock().allows(copies(chosen, at)))
            && puzzle.pinned().iter().all(has)
        {
            out.push(Solution::new(chosen.iter().copied().cloned()));
        }
        return;
    };
    if !is_free(chosen, cell) {
        return tilings(puzzle, all, (next + 1, empty), chosen, out);
    }
    if puzzle.board().is_optional(next) && puzzle.max_empty().is_none_or(|cap| empty < cap) {
        tilings(puzzle, all, (next + 1, empty + 1), chosen, out);
    }
    for placed in all.iter().filter(|placed| placed.cells[0] == *cell) {
        let is_left = puzzle.pieces()[placed.piece]
            .stock()
            .most()
            .is_none_or(|most| copies(chosen, placed.piece) < most);
        if out.len() <= MOST_TILINGS
            && is_left
            && placed.cells.iter().all(|cell| is_free(chosen, cell))
        {
            chosen.push(placed);
            tilings(puzzle, all, (next + 1, empty), chosen, out);
            chosen.pop();
        }
    }
}

/// The entry that each becomes under a turn: the one of the same rank among those that lie so.
fn stand_ins(puzzle: &Puzzle, turn: &Transform) -> Vec<Option<usize>> {
    let ways = |piece: &Piece| BTreeSet::from_iter(piece.shape().orientations(piece.moves()));
    let all: Vec<_> = puzzle.pieces().iter().map(ways).collect();
    let stand_in = |entry: usize| {
        let turned: BTreeSet<_> = all[entry].iter().map(|way| way.transformed(turn)).collect();
        let rank = all[..entry].iter().filter(|&earlier| *earlier == all[entry]).count();
        (0..all.len()).filter(|&other| all[other] == turned).nth(rank)
    };
    (0..all.len()).map(stand_in).collect()
}

/// For each solution, the number of its class.
fn classes<'a>(
    surface: &Surface<'_>,
    solutions: &'a BTreeSet<Solution>,
    moves: Moves,
) -> BTreeMap<&'a Solution, usize> {
    let (puzzle, symmetries) = (surface.puzzle, surface.symmetries(moves));
    let may_swap = symmetries.iter().flatten().any(|(turn, _)| turn.is_reflection());
    let turns = puzzle.grid().transforms(moves);
    let entries: Vec<_> = turns.iter().map(|turn| stand_ins(puzzle, turn)).collect();
    let mut classes = BTreeMap::new();
    for (number, solution) in solutions.iter().enumerate() {
        for symmetry in if classes.contains_key(solution) { &[][..] } else { &symmetries } {
            let image = |placed: &Placed| {
                let (turn, cells) = &symmetry[puzzle.board().tray_of(placed.cells[0])];
                let swapped = entries[turns.iter().position(|own| own == turn)?][placed.piece];
                let moved = || placed.cells.iter().map(|cell| cells[cell]);
                let colours: BTreeMap<_, _> = moved().zip(placed.colours.iter().copied()).collect();
                let image = Placed::new(if may_swap { swapped? } else { placed.piece }, moved());
                Some(image.with_colours(&Vec::from_iter(colours.into_values())))
            };
            let image = solution.pieces().iter().map(image).collect::<Option<Vec<_>>>();
            classes.extend(
                image
                    .and_then(|image| solutions.get(&Solution::new(image)))
                    .map(|image| (image, number)),
            );
        }
    }
    classes
}

/// Says whether symmetry merged any solutions.
fn solvers_agree(surface: &Surface<'_>, puzzle: &Puzzle, expected: &BTreeSet<Solution>) -> bool {
    let (reduction, file) = (Reduction::new(puzzle).unwrap(), puzzle.to_toml());
    assert_eq!(Puzzle::from_toml(&file).as_ref(), Ok(puzzle), "{file}");
    let (solver, mut found) = (Solver::new(reduction.problem()).threads(1), Vec::new());
    let visit = |options: &[_]| {
        found.push(reduction.solution(options));
        assert_eq!(reduction.options(&found[found.len() - 1]).as_deref(), Some(options), "{file}");
        ControlFlow::Continue(())
    };
    solver.each(visit).unwrap();
    found.sort();
    assert!(found.iter().eq(expected), "{} for {}\n{file}", found.len(), expected.len());
    let by_memo = solver.clone().strategy(Strategy::Memo).count();
    for outcome in [by_memo, solver.count_symmetric(&reduction.symmetry_for_counting())] {
        assert_eq!(outcome.unwrap().count(), Some(expected.len().into()), "{file}");
    }
    let mut merges = false;
    for (under, moves) in [(Distinct::All, Moves::Reflect), (Distinct::Rotation, Moves::Rotate)] {
        let symmetry = match reduction.symmetry(under) {
            Ok(symmetry) if !expected.is_empty() => symmetry,
            _ => continue,
        };
        let (classes, mut shown) = (classes(surface, expected, moves), Vec::new());
        let numbers: BTreeSet<usize> = classes.values().copied().collect();
        let count = solver.count_distinct(&symmetry).unwrap().count();
        assert_eq!(count, Some(numbers.len().into()), "{under:?}\n{file}");
        let visit = |options: &[_]| {
            shown.push(classes[&reduction.solution(options)]);
            ControlFlow::Continue(())
        };
        solver.each_distinct(&symmetry, visit).unwrap();
        shown.sort_unstable();
        assert!(shown.iter().eq(&numbers), "{under:?}\n{file}");
        merges |= numbers.len() < expected.len();
    }
    merges
}

fn checker_agrees(puzzle: &Puzzle, tilings: &[Solution], expected: &BTreeSet<Solution>) {
    let file = puzzle.to_toml();
    let cells = |tiling: &Solution| Vec::from_iter(tiling.pieces().iter().map(|p| p.cells.clone()));
    let partitions: BTreeSet<_> = expected.iter().map(cells).collect();
    let has_one_reading = puzzle.pieces().iter().all(|piece| piece.shape().is_connected());
    for tiling in tilings.iter().step_by(tilings.len() / 12 + 1) {
        let text = tiling.to_text(puzzle);
        assert_eq!(faults(puzzle, tiling).is_empty(), expected.contains(tiling), "{text}{file}");
        // Labels do not say which of two like entries a piece is.
        let is_valid = verify(Subject::Puzzle(puzzle), &text).unwrap().is_valid();
        let is_right = partitions.contains(&cells(tiling));
        assert!(is_valid == is_right || is_valid && !has_one_reading, "{text}{file}");
    }
}

fn agrees_with_brute_force(grid: Grid, seeds: u64) {
    let (mut narrowed, mut emptied, mut merged) = (0, 0, 0);
    for seed in 0..seeds {
        let random = &mut random(seed);
        let (mut bare, blocks) = bare_puzzle(grid, random);
        let legal = Vec::from_iter(Surface { puzzle: &bare, blocks: &blocks }.placements());
        if random.random_bool(0.15) {
            bare = bare.with_pinned(legal.choose(random).cloned()).unwrap();
        }
        let (surface, mut all) = (Surface { puzzle: &bare, blocks: &blocks }, Vec::new());
        tilings(&bare, &legal, (0, 0), &mut Vec::new(), &mut all);
        if all.len() > MOST_TILINGS {
            continue;
        }
        let puzzle = with_random_rules(bare.clone(), random);
        let keeps = surface.filter(&puzzle);
        let expected: BTreeSet<Solution> =
            all.iter().filter(|&tiling| keeps(tiling)).cloned().collect();
        merged += u64::from(solvers_agree(&surface, &puzzle, &expected));
        checker_agrees(&puzzle, &all, &expected);

        let proof = why_not(Subject::Puzzle(&puzzle));
        assert_eq!(proof.is_some(), expected.is_empty(), "{}", puzzle.to_toml());
        if let Some(proof) = proof.filter(|_| !all.is_empty()) {
            let fault = proof.certificate().fault(Subject::Puzzle(&bare)).unwrap();
            assert!(fault.is_some(), "{}", puzzle.to_toml());
            emptied += 1;
        }
        narrowed += u64::from((1..all.len()).contains(&expected.len()));
    }
    assert!(narrowed.min(emptied).min(merged) > seeds / 20, "{narrowed}, {emptied} and {merged}");
}

#[test]
fn rules_on_squares_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Square, 400);
}

#[test]
fn rules_on_triangles_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Triangle, 200);
}

#[test]
fn rules_on_hexagons_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Hex, 120);
}

#[test]
fn rules_on_cubes_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Cube, 80);
}

#[test]
#[ignore = "takes half a minute"]
fn many_more_rules_agree_with_brute_force() {
    for (grid, seeds) in
        [(Grid::Square, 8000), (Grid::Triangle, 3000), (Grid::Hex, 1500), (Grid::Cube, 600)]
    {
        agrees_with_brute_force(grid, seeds);
    }
}

#[test]
fn a_proof_for_a_flat_board_fails_when_the_board_wraps() {
    // Two like squares are missing from a chessboard, but an odd way round joins like colours.
    let file = "board = '''\n.##\n###\n###\n#.#'''\n[[pieces]]\nset = 'dominoes'\ncount = 'any'";
    let flat = Puzzle::from_toml(file).unwrap();
    let round = Puzzle::from_toml(&format!("wrap = 'columns'\n{file}")).unwrap();
    let proof = why_not(Subject::Puzzle(&flat)).unwrap();
    assert!(why_not(Subject::Puzzle(&round)).is_none());
    assert!(proof.certificate().fault(Subject::Puzzle(&round)).unwrap().is_some());
}
