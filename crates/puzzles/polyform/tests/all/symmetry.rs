//! Counts up to symmetry: published figures, and random puzzles against canonical forms.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::Solver;
use polycover_polyform::{Distinct, Reduction};
use polycover_spec::{Board, Cell, Colour, Grid, Moves, Piece, Placed, Puzzle, Shape, Solution};
use polycover_spec::{Shorthand, Transform};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{distinct, example, short, toml};

fn both(puzzle: &Puzzle) -> [u64; 2] {
    [Distinct::All, Distinct::Rotation].map(|under| distinct(puzzle, under))
}

#[test]
fn classic_puzzles_give_the_figures_of_polyform_puzzler() {
    let cases = [
        (short("3x20", "pentominoes", "1"), 2),
        (short("4x15", "pentominoes", "1"), 368),
        (short("2x3x10", "pentominoes", "1"), 12),
        (example("scott"), 65),
        (example("hexiamonds"), 156),
        (example("tetrahexes"), 9),
    ];
    for (puzzle, published) in cases {
        assert_eq!(distinct(&puzzle, Distinct::All), published);
    }
    assert_eq!(both(&example("soma")), [240, 480]);
    assert_eq!(both(&short("2x4x4", "tetracubes", "1")), [695, 1390]);
}

#[test]
fn one_sided_pieces_stand_in_for_their_mirror_images() {
    assert_eq!(both(&short("3x30", "one-sided-pentominoes", "1")), [46, 92]);
}

#[test]
fn a_mirror_merges_only_the_solutions_whose_images_are_in_stock() {
    let stock = "[[pieces]]\nset = 'dominoes'\ncount = 'any'\n\
                 [[pieces]]\nset = 'L-tetromino'\ncount = '0..1'";
    assert_eq!(both(&toml(&format!("board = '4x4'\nmoves = 'rotate'\n{stock}"))), [35, 38]);
}

#[test]
fn classes_are_counted_where_no_search_could_list_them() {
    // On 2 x n the tilings are F(n + 1). For even n, F(n / 2 + 2) of them are palindromes, and
    // the other mirror fixes them all.
    let fibonacci = |n| (0..n).fold((0u64, 1), |(a, b), _| (b, a + b)).0;
    let mut strip = Shorthand::new("2x80", "dominoes");
    strip.count = Some("any".parse().unwrap());
    let classes = distinct(&strip.puzzle().unwrap(), Distinct::All);
    assert_eq!(classes, (fibonacci(81) + fibonacci(42)) / 2);
}

#[test]
fn copies_whose_mirror_images_are_spread_over_two_entries_are_refused() {
    let entry = |shape, count| format!("[[pieces]]\nshape = \"{shape}\"\ncount = {count}\n");
    let (left, right) = (r"#..\n###", r"..#\n###");
    let stock = [entry(left, 2), entry(right, 1), entry(right, 1)].concat();
    let reduction =
        Reduction::new(&toml(&format!("board = '4x4'\nmoves = 'rotate'\n{stock}"))).unwrap();
    assert!(reduction.symmetry(Distinct::All).unwrap_err().cause().contains("spread over"));
    assert!(reduction.symmetry(Distinct::Rotation).is_ok());
}

/// A connected shape of one to four cells, sometimes with a coloured cell.
fn random_shape(grid: Grid, size: usize, random: &mut Pcg64Mcg) -> Shape {
    let mut cells = vec![*Vec::from_iter(grid.homes()).choose(random).unwrap()];
    while cells.len() < size {
        let near: Vec<Cell> = grid.neighbours(*cells.choose(random).unwrap()).collect();
        let cell = *near.choose(random).unwrap();
        cells.extend((!cells.contains(&cell)).then_some(cell));
    }
    let colours = [random.random_bool(0.25).then_some('a')].into_iter().chain([None; 3]);
    Shape::coloured(grid, cells.into_iter().zip(colours)).unwrap()
}

/// A few cells that meet in a corner or along a line, and so have symmetries.
fn fan(grid: Grid, random: &mut Pcg64Mcg) -> Board {
    let block = Board::parse(grid, "2x2x2").unwrap();
    let corners = |cell| Vec::from_iter(grid.faces(cell).into_iter().flat_map(|face| face.corners));
    loop {
        let own = corners(*block.cells().choose(random).unwrap());
        let ends = [(); 2].map(|()| *own.choose(random).unwrap());
        let meets = |&cell: &Cell| ends.iter().all(|end| corners(cell).contains(end));
        let cells: Vec<Cell> = block.cells().iter().copied().filter(meets).collect();
        if (4..=8).contains(&cells.len()) {
            return Board::new(grid, cells).unwrap();
        }
    }
}

fn random_board(grid: Grid, random: &mut Pcg64Mcg) -> Board {
    let drawings: &[&str] = match grid {
        Grid::Square => &["2x4", "3x3", "1x6", "?#?/###/?#?", "#??#/#??#", "###/#.#/###"],
        Grid::Cube => &["2x2x2", "1x2x3", "##/#?//##/?#", "##/#.//#./.."],
        Grid::Hex => &[" # #/# # #/ # #", " # #/# ? #/ # #", "2x3", "# # #/ # #/  #"],
        Grid::Triangle => &["^v^/v^v", "..^/.^v^/^v^v^", "2x2"],
        Grid::Prism => &["^v^/v^v", "3x1x1", "^v^//^?^", ".^/^v^//.^/^v^"],
        Grid::Sphere => &["pyramid 2", "tetrahedron 2", "octahedron 2", "2x3", ".##//###//##"],
        _ => return fan(grid, random),
    };
    Board::parse(grid, &drawings.choose(random).unwrap().replace('/', "\n")).unwrap()
}

fn random_puzzle(grid: Grid, random: &mut Pcg64Mcg) -> Puzzle {
    let mut board = random_board(grid, random);
    if random.random_bool(0.2) {
        let ends = [board.cells()[0], *board.cells().last().unwrap()];
        board = board.with_colours(ends.map(|cell| (cell, 'b'))).unwrap();
    }
    let mirror = grid.transforms(Moves::Reflect).last().unwrap();
    let stocks = ["1", "2", "0..1", "0..1", "0..2", "1..3", "any", "any"];
    let stock = |random: &mut Pcg64Mcg| stocks.choose(random).unwrap().parse().unwrap();
    let filler = Shape::new(grid, [board.cells()[0]]).unwrap();
    let fill = ["any", "0..3", "0..4"].choose(random).unwrap().parse().unwrap();
    let mut pieces = vec![Piece::new("", filler).with_stock(fill)];
    let cell = board.cells()[0];
    for _ in 0..random.random_range(1..=2) {
        let shape = random_shape(grid, random.random_range(2..=4), random);
        let moves =
            *[Moves::Fixed, Moves::Rotate, Moves::Rotate, Moves::Reflect].choose(random).unwrap();
        let first = stock(random);
        pieces.push(Piece::new("", shape.clone()).with_moves(moves).with_stock(first));
        if random.random_bool(0.6) {
            let other = if random.random_bool(0.8) { shape.transformed(mirror) } else { shape };
            let second = if random.random_bool(0.5) { first } else { stock(random) };
            pieces.push(Piece::new("", other).with_moves(moves).with_stock(second));
        }
    }
    let puzzle = Puzzle::new(board, pieces).unwrap();
    // Tetrahedra and parts of octahedra are two shapes, and the filler is one of them.
    let any = *puzzle.board().cells().choose(random).unwrap();
    let cell = if grid == Grid::TetraOcta { cell } else { any };
    match random.random_range(0..8) {
        0 => puzzle.with_max_empty(1),
        1 => puzzle.with_pinned([Placed::new(0, [cell])]).unwrap(),
        _ => puzzle,
    }
}

/// The symmetries of the board, each with the shift that puts the board back in its place.
fn board_symmetries(board: &Board, moves: Moves) -> Vec<(Transform, Cell)> {
    let kinds = |to: &dyn Fn(Cell) -> Cell| -> BTreeSet<_> {
        let cells = board.cells().iter().enumerate();
        cells.map(|(at, &cell)| (to(cell), board.is_optional(at), board.colour(at))).collect()
    };
    let tries = board.grid().transforms_of(board.cells(), moves).iter().flat_map(|&turn| {
        board.cells().iter().map(move |&cell| (turn, cell - turn.apply(board.cells()[0])))
    });
    let fits = |&(turn, shift): &(Transform, Cell)| {
        board.grid().is_shift(shift)
            && kinds(&|cell| turn.apply(cell) + shift) == kinds(&|cell| cell)
    };
    tries.filter(fits).collect()
}

/// The entry that each becomes: itself if it can lie so, and else its partner, first come first
/// served, among the entries that can.
fn stand_ins(puzzle: &Puzzle, turn: &Transform, may_swap: bool) -> Vec<Option<usize>> {
    let ways = |piece: &Piece| BTreeSet::from_iter(piece.shape().orientations(piece.moves()));
    let all: Vec<_> = puzzle.pieces().iter().map(ways).collect();
    let stand_in = |entry: usize| {
        let turned: BTreeSet<_> = all[entry].iter().map(|way| way.transformed(turn)).collect();
        let rank = all[..entry].iter().filter(|&earlier| *earlier == all[entry]).count();
        let partner = (0..all.len()).filter(|&other| all[other] == turned).nth(rank);
        partner.filter(|&partner| may_swap || partner == entry)
    };
    (0..all.len()).map(stand_in).collect()
}

type Form = BTreeSet<(Option<usize>, BTreeSet<(Cell, Colour)>)>;

/// For each solution, the least of its images that is a solution too.
fn canonical_forms(puzzle: &Puzzle, solutions: &[Solution], moves: Moves) -> Vec<Form> {
    let symmetries = board_symmetries(puzzle.board(), moves);
    let may_swap = symmetries.iter().any(|(turn, _)| turn.is_reflection());
    let entries: Vec<_> =
        symmetries.iter().map(|(turn, _)| stand_ins(puzzle, turn, may_swap)).collect();
    let image = |solution: &Solution, g: usize| -> Form {
        let (turn, shift) = symmetries[g];
        let piece = |placed: &Placed| {
            let colours = placed.colours.iter().copied().chain(std::iter::repeat(None));
            let cells = placed.cells.iter().map(|&cell| turn.apply(cell) + shift);
            (entries[g][placed.piece], cells.zip(colours).collect())
        };
        solution.pieces().iter().map(piece).collect()
    };
    let known: BTreeSet<Form> = solutions.iter().map(|solution| image(solution, 0)).collect();
    let least = |solution| {
        let images = (0..symmetries.len()).map(|g| image(solution, g));
        images.filter(|image| known.contains(image)).min().unwrap()
    };
    solutions.iter().map(least).collect()
}

#[test]
fn random_puzzles_on_every_grid_agree_with_canonical_forms() {
    for &grid in Grid::ALL {
        let (rounds, enough) = if grid <= Grid::Triangle { (200, 60) } else { (60, 10) };
        let mut merged = 0;
        for seed in 0..rounds {
            let puzzle = random_puzzle(grid, &mut Pcg64Mcg::seed_from_u64(seed));
            let (reduction, file) = (Reduction::new(&puzzle).unwrap(), puzzle.to_toml());
            let solver = Solver::new(reduction.problem()).threads(1);
            let mut solutions = Vec::new();
            let listed = solver.each(|options| {
                solutions.push(reduction.solution(options));
                if solutions.len() < 600 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if listed.unwrap().answer.solved() == Some(600) {
                continue;
            }
            let all = solver.count_symmetric(&reduction.symmetry_for_counting()).unwrap();
            assert_eq!(all.count(), Some(solutions.len().into()), "{file}");

            for (under, moves) in
                [(Distinct::All, Moves::Reflect), (Distinct::Rotation, Moves::Rotate)]
            {
                let Ok(symmetry) = reduction.symmetry(under) else { continue };
                let forms = canonical_forms(&puzzle, &solutions, moves);
                let classes: BTreeSet<&Form> = forms.iter().collect();
                let count = solver.count_distinct(&symmetry).unwrap().count();
                assert_eq!(count, Some(classes.len().into()), "{under:?}\n{file}");

                let mut shown = Vec::new();
                let visit = |options: &[_]| {
                    let solution = reduction.solution(options);
                    shown.push(&forms[solutions.iter().position(|s| *s == solution).unwrap()]);
                    ControlFlow::Continue(())
                };
                solver.each_distinct(&symmetry, visit).unwrap();
                shown.sort();
                assert!(shown.iter().eq(&classes), "{under:?}\n{file}");
                merged += usize::from(classes.len() < solutions.len());
            }
        }
        assert!(merged > enough, "only {merged} cases on the {grid} grid had anything to merge");
    }
}
