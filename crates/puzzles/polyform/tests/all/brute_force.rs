//! Random small puzzles on every grid, against a search that knows only plane and solid geometry.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::Solver;
use polycover_polyform::{Placements, Reduction, area_fault};
use polycover_spec::{Board, Cell, Grid, Moves, Piece, Placed, Puzzle, Shape, Solution, Stock};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Point = [f64; 3];

/// The motions that `moves` allows, as all products of some turns and a mirror.
fn motions(grid: Grid, moves: Moves) -> Vec<[Point; 3]> {
    let sides = if matches!(grid, Grid::Hex | Grid::Triangle | Grid::Prism) { 6.0 } else { 4.0 };
    let root = 0.5f64.sqrt();
    let tip = match grid {
        Grid::Prism => [[1., 0., 0.], [0., -1., 0.], [0., 0., -1.]],
        // A quarter turn about the diagonal of a square layer.
        Grid::Sphere => [[0.5, 0.5, root], [0.5, 0.5, -root], [-root, root, 0.]],
        _ => [[1., 0., 0.], [0., 0., -1.], [0., 1., 0.]],
    };
    let (sin, cos) = (std::f64::consts::TAU / sides).sin_cos();
    let generators = [
        (moves != Moves::Fixed, [[cos, -sin, 0.], [sin, cos, 0.], [0., 0., 1.]]),
        (moves != Moves::Fixed && !grid.is_flat(), tip),
        (moves == Moves::Reflect, [[-1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]),
    ];
    let (mut all, mut next) = (vec![[[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]], 0);
    while let Some(&motion) = all.get(next) {
        for (_, generator) in generators.iter().filter(|(allowed, _)| *allowed) {
            let product = motion.map(|row| apply(generator, row));
            if !all.iter().any(|known| (0..3).all(|row| near(known[row], product[row]))) {
                all.push(product);
            }
        }
        next += 1;
    }
    if grid == Grid::Sphere && moves != Moves::Fixed {
        // BurrTools also tries a half turn within each hexagonal layer, where the spheres allow it.
        let (a, b) = (1.0 / 3.0, 8f64.sqrt() / 3.0);
        let halves = [b, -b].map(|b| {
            [[[a, 0., b], [0., -1., 0.], [b, 0., -a]], [[-1., 0., 0.], [0., a, b], [0., b, -a]]]
        });
        for motion in all.clone() {
            all.extend(halves.as_flattened().iter().map(|half| motion.map(|row| apply(half, row))));
        }
    }
    all
}

fn apply(motion: &[Point; 3], point: Point) -> Point {
    motion.map(|row| (0..3).map(|axis| row[axis] * point[axis]).sum())
}

fn near(a: Point, b: Point) -> bool {
    (0..3).all(|axis| (a[axis] - b[axis]).abs() < 1e-6)
}

/// A cell's centre and corners, so that a triangle also has to point the right way.
fn outline(grid: Grid, cell: Cell) -> Vec<Point> {
    let faces = if grid.homes().nth(1).is_some() { grid.faces(cell) } else { Vec::new() };
    let mut points = vec![grid.centre(cell)];
    for corner in faces.into_iter().flat_map(|face| face.corners) {
        points.extend((!points.contains(&corner)).then_some(corner));
    }
    points
}

fn placements(puzzle: &Puzzle) -> BTreeSet<Placed> {
    let (grid, board) = (puzzle.grid(), puzzle.board());
    let targets: Vec<Vec<Point>> = board.cells().iter().map(|&cell| outline(grid, cell)).collect();
    let mut found = BTreeSet::new();
    for (number, piece) in puzzle.pieces().iter().enumerate() {
        let shape = piece.shape();
        for motion in motions(grid, piece.moves()) {
            let turn = |&cell| outline(grid, cell).iter().map(|&p| apply(&motion, p)).collect();
            let turned: Vec<Vec<Point>> = shape.cells().iter().map(turn).collect();
            for target in &targets {
                let slide = |p: &Point| [0, 1, 2].map(|i| p[i] + target[0][i] - turned[0][0][i]);
                let land = |(at, points): (usize, &Vec<Point>)| {
                    let holds = |t: &Vec<Point>| {
                        points.iter().all(|p| t.iter().any(|&q| near(slide(p), q)))
                    };
                    let index = targets.iter().position(holds)?;
                    let colour = shape.colours().get(at).copied();
                    let suits = puzzle.allows(colour.flatten(), board.colour(index));
                    suits.then(|| (board.cells()[index], colour))
                };
                if let Some(mut cells) =
                    turned.iter().enumerate().map(land).collect::<Option<Vec<_>>>()
                {
                    cells.sort_unstable();
                    let colours: Vec<_> = cells.iter().filter_map(|&(_, colour)| colour).collect();
                    found.insert(
                        Placed::new(number, cells.iter().map(|c| c.0)).with_colours(&colours),
                    );
                }
            }
        }
    }
    found
}

fn is_solution(puzzle: &Puzzle, chosen: &[&Placed]) -> bool {
    let board = puzzle.board();
    let is_empty = |&at: &usize| !chosen.iter().any(|p| p.cells.contains(&board.cells()[at]));
    let empty: Vec<usize> = (0..board.cells().len()).filter(is_empty).collect();
    let copies = |piece| chosen.iter().filter(|placed| placed.piece == piece).count() as u64;
    let has = |pin: &Placed| chosen.iter().any(|p| (p.piece, &p.cells) == (pin.piece, &pin.cells));
    empty.iter().all(|&index| board.is_optional(index))
        && puzzle.max_empty().is_none_or(|cap| empty.len() as u64 <= cap)
        && puzzle.pieces().iter().enumerate().all(|(at, piece)| piece.stock().allows(copies(at)))
        && puzzle.pinned().iter().all(has)
}

/// Tries every set of placements that do not overlap.
fn extend<'a>(
    puzzle: &Puzzle,
    rest: &'a [Placed],
    chosen: &mut Vec<&'a Placed>,
    out: &mut Vec<Solution>,
) {
    if is_solution(puzzle, chosen) {
        out.push(Solution::new(chosen.iter().copied().cloned()));
    }
    for (at, next) in rest.iter().enumerate() {
        if chosen.iter().all(|placed| placed.cells.iter().all(|cell| !next.cells.contains(cell))) {
            chosen.push(next);
            extend(puzzle, &rest[at + 1..], chosen, out);
            chosen.pop();
        }
    }
}

/// Some cells near each other, now and then with a gap.
fn blob(rng: &mut Pcg64, grid: Grid, size: usize) -> Vec<Cell> {
    let mut cells = vec![*Vec::from_iter(grid.homes()).choose(rng).unwrap()];
    // Spheres that do not touch could be turned in ways that no grid has.
    let total = size + usize::from(rng.random_bool(0.2) && !grid.is_round());
    while cells.len() < total {
        let around: Vec<Cell> = grid.neighbours(*cells.choose(rng).unwrap()).collect();
        cells.extend(around.choose(rng).copied().filter(|cell| !cells.contains(cell)));
    }
    cells.shuffle(rng);
    cells.truncate(size);
    let margin = if rng.random_bool(0.5) { grid.shifts()[1] } else { Cell::default() };
    Shape::new(grid, cells).unwrap().cells().iter().map(|&cell| cell + margin).collect()
}

fn random_puzzle(rng: &mut Pcg64, grid: Grid) -> Puzzle {
    let size = rng.random_range(2..=7);
    let cells = blob(rng, grid, size);
    let (loose, painted) =
        (*[0., 0.5, 1.].choose(rng).unwrap(), *[0., 0., 0.5].choose(rng).unwrap());
    let colour =
        |rng: &mut Pcg64| rng.random_bool(painted).then(|| *['a', 'b'].choose(rng).unwrap());
    let board = Board::new(grid, cells.clone()).unwrap();
    let board =
        board.with_optional(cells.iter().copied().filter(|_| rng.random_bool(loose))).unwrap();
    let board = board.with_colours(cells.iter().filter_map(|&c| Some((c, colour(rng)?)))).unwrap();
    let mut pieces = Vec::new();
    for _ in 0..rng.random_range(1..=3) {
        let area = *[1, 2, 2, 3, 3, 4].choose(rng).unwrap();
        let cells: Vec<_> = blob(rng, grid, area).into_iter().map(|c| (c, colour(rng))).collect();
        let stocks = ["0", "1", "2", "any", "any", "0..1", "0..2", "0..3", "1..2", "1.."];
        let stock: Stock = stocks.choose(rng).unwrap().parse().unwrap();
        let moves = *[Moves::Fixed, Moves::Rotate, Moves::Reflect].choose(rng).unwrap();
        let piece = Piece::new("", Shape::coloured(grid, cells).unwrap());
        pieces.push(piece.with_stock(stock).with_moves(moves).with_cost(rng.random_range(-3..9)));
    }
    let mut puzzle = Puzzle::new(board, pieces).unwrap();
    if rng.random_bool(0.3) {
        puzzle = puzzle.with_max_empty(rng.random_range(0..4));
    }
    if rng.random_bool(0.2) {
        puzzle = puzzle.with_pairs([('a', 'b'), ('b', 'b')]).unwrap();
    }
    while rng.random_bool(0.3) {
        let pin = Vec::from_iter(placements(&puzzle)).choose(rng).cloned();
        puzzle = puzzle.clone().with_pinned(pin).unwrap_or(puzzle);
    }
    puzzle
}

fn agrees_with_brute_force(grid: Grid) {
    let mut rng = Pcg64::seed_from_u64(grid as u64);
    let (rounds, mut solvable) = (if grid <= Grid::Triangle { 500 } else { 200 }, 0);
    for _ in 0..rounds {
        let puzzle = random_puzzle(&mut rng, grid);
        let file = puzzle.to_toml();
        assert_eq!(Puzzle::from_toml(&file).as_ref(), Ok(&puzzle), "{file}");

        let legal = Vec::from_iter(placements(&puzzle));
        let mut listed: Vec<Placed> = Placements::new(&puzzle).unwrap().iter().collect();
        listed.sort();
        assert_eq!(listed, legal, "{file}");

        let (mut expected, mut found) = (Vec::new(), Vec::new());
        extend(&puzzle, &legal, &mut Vec::new(), &mut expected);
        let reduction = Reduction::new(&puzzle).unwrap();
        let visit = |options: &[_]| {
            let solution = reduction.solution(options);
            let mut sorted = options.to_vec();
            sorted.sort_unstable();
            assert_eq!(reduction.options(&solution), Some(sorted), "{file}");
            let cost: i64 = solution.pieces().iter().map(|p| puzzle.pieces()[p.piece].cost()).sum();
            assert_eq!(
                cost,
                options.iter().map(|&o| reduction.problem().cost(o)).sum::<i64>(),
                "{file}"
            );
            found.push(solution);
            ControlFlow::Continue(())
        };
        Solver::new(reduction.problem()).threads(1).each(visit).unwrap();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{file}");
        assert!(expected.is_empty() || area_fault(&puzzle).is_none(), "{file}");
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > rounds / 5, "only {solvable} puzzles had a solution");
}

#[test]
fn squares_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Square);
}

#[test]
fn cubes_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Cube);
}

#[test]
fn hexagons_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Hex);
}

#[test]
fn triangles_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Triangle);
}

#[test]
fn prisms_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Prism);
}

#[test]
fn spheres_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Sphere);
}

#[test]
fn rhombic_cells_agree_with_brute_force() {
    agrees_with_brute_force(Grid::Rhombic);
}

#[test]
fn tetrahedra_and_octahedra_agree_with_brute_force() {
    agrees_with_brute_force(Grid::TetraOcta);
}
