//! Random assemblies, and the checker's word on their plans.

use polycover_check::{Subject, verify};
use polycover_spec::{Board, Cell, Grid, Piece, Placed, Plan, Puzzle, Shape, Solution};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Some pieces in a block with cells to spare, and the puzzle of those pieces. For an even seed
/// they are tangled, and for an odd one they are small and sit in a cage.
pub(crate) fn assembly(grid: Grid, seed: u64) -> (Puzzle, Solution) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let [layers, rows, columns] =
        [3, random.random_range(3..=4), if grid == Grid::Cube { 5 } else { 8 }];
    let all = (0..layers * rows * columns)
        .map(|n| Cell::new(n / columns / rows, n / columns % rows, n % columns));
    let block: Vec<Cell> = all.collect();
    let (mut free, mut cage) = (block.clone(), Vec::new());
    let (mut count, mut cells) =
        (random.random_range(2..=5), random.random_range(block.len() / 2..=block.len()));
    if seed % 2 == 1 {
        let is_inner = |&cell: &Cell| grid.neighbours(cell).all(|near| block.contains(&near));
        (free, cage) =
            block.iter().partition(|cell| is_inner(cell) || random.random_range(0..6) == 0);
        count = random.random_range(1..=3);
        cells = random.random_range(count..=2 * count + 1).min(free.len());
    }
    let mut pieces: Vec<Vec<Cell>> = vec![Vec::new(); count];
    for turn in 0..cells {
        // Mostly a piece grows, and now and then it gets a part that hangs in the air.
        let own = &mut pieces[turn % count];
        let is_near = |&at: &usize| match own.is_empty() {
            true => free[at].layer == 1,
            false => grid.neighbours(free[at]).any(|cell| own.contains(&cell)),
        };
        let near: Vec<usize> = (0..free.len()).filter(is_near).collect();
        let grown = near.choose(&mut random).copied().filter(|_| random.random_range(0..12) > 0);
        own.push(free.swap_remove(grown.unwrap_or_else(|| random.random_range(0..free.len()))));
    }
    pieces.extend((!cage.is_empty()).then_some(cage));
    let board = Board::new(grid, block.clone()).unwrap().with_optional(block).unwrap();
    let shapes =
        pieces.iter().map(|cells| Piece::new("", Shape::new(grid, cells.clone()).unwrap()));
    let placed = pieces.iter().enumerate().map(|(piece, cells)| Placed::new(piece, cells.clone()));
    (Puzzle::new(board, shapes).unwrap(), Solution::new(placed))
}

/// Whether the checker accepts a plan, which it must do alike as JSON and as text.
pub(crate) fn replays(puzzle: &Puzzle, solution: &Solution, plan: &Plan) -> bool {
    let text = solution.to_text(puzzle) + "\n" + &plan.to_text(puzzle, solution);
    let [json, text] = [plan.to_json(puzzle, solution), text].map(|answer| {
        let report = verify(Subject::Puzzle(puzzle), &answer).unwrap();
        assert_eq!((report.checked(), report.plans()), (1, 1), "{answer}");
        report.is_valid()
    });
    assert_eq!(json, text);
    json
}
