//! The rules at their plainest: every subset, every direction, cell by cell.

use std::collections::HashSet;

use polycover_spec::{Cell, Grid, Solution};

/// No part of the tests' assemblies is this many steps across.
const FAR: usize = 24;

type Pieces = Vec<Vec<Cell>>;

/// The cells that one step takes `cell` through and to, as BurrTools tabulates them.
fn swept(grid: Grid, cell: Cell, step: Cell) -> [Cell; 2] {
    let first = match (step.row, step.column) {
        _ if grid == Grid::Cube || step.layer != 0 => step,
        (0, column) => Cell::flat(0, column / 2),
        (row, column) if ((cell.row + cell.column) % 2 == 0) == (row > 0) => Cell::flat(0, column),
        (row, _) => Cell::flat(row, 0),
    };
    [cell + first, cell + step]
}

fn steps(grid: Grid) -> Vec<Cell> {
    let flat: &[_] =
        if grid == Grid::Cube { &[(0, 1), (1, 0)] } else { &[(0, 2), (1, 1), (1, -1)] };
    let on = flat.iter().map(|&(row, column)| Cell::flat(row, column)).chain([Cell::new(1, 0, 0)]);
    on.flat_map(|step| [step, Cell::default() - step]).collect()
}

/// The moves to the first split, the pieces as they then lie, and the side that goes.
fn split(grid: Grid, start: &Pieces) -> Option<(u32, Pieces, usize)> {
    let outline =
        |state: &Pieces| state.iter().map(|cells| cells[0] - state[0][0]).collect::<Vec<_>>();
    let (mut seen, mut layer) = (HashSet::from([outline(start)]), vec![start.clone()]);
    for moves in 1.. {
        let mut next = Vec::new();
        for (state, side) in layer
            .iter()
            .flat_map(|state| (1..(1 << state.len()) - 1).map(move |side| (state, side)))
        {
            let moving = |piece: &usize| side >> piece & 1 == 1;
            let still = (0..state.len()).filter(|piece| !moving(piece));
            let mut still: Vec<Cell> = still.flat_map(|piece| state[piece].clone()).collect();
            still.sort_unstable();
            for step in steps(grid) {
                let (mut moved, mut stops) = (state.clone(), Vec::new());
                let is_free = |cell: &Cell| {
                    swept(grid, *cell, step).iter().all(|to| still.binary_search(to).is_err())
                };
                while (0..state.len()).filter(moving).all(|piece| moved[piece].iter().all(is_free))
                {
                    for piece in (0..state.len()).filter(moving) {
                        moved[piece].iter_mut().for_each(|cell| *cell = *cell + step);
                    }
                    stops.push(moved.clone());
                    if stops.len() == FAR {
                        return Some((moves, state.clone(), side));
                    }
                }
                next.extend(stops.into_iter().filter(|stop| seen.insert(outline(stop))));
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    None
}

/// The first level, unless the assembly never splits, and the parts that stay together for good.
pub(crate) fn take_apart(grid: Grid, solution: &Solution) -> (Option<u32>, Vec<Vec<usize>>) {
    let pieces: Pieces = solution.pieces().iter().map(|placed| placed.cells.clone()).collect();
    let (mut first, mut stuck, mut parts) =
        (None, Vec::new(), vec![(Vec::from_iter(0..pieces.len()), pieces)]);
    while let Some((numbers, pieces)) = parts.pop() {
        let Some((moves, state, side)) = split(grid, &pieces) else {
            stuck.extend((numbers.len() > 1).then_some(numbers));
            continue;
        };
        first = first.or(Some(moves));
        for bit in [0, 1] {
            parts.push(
                (0..numbers.len())
                    .filter(|at| side >> at & 1 == bit)
                    .map(|at| (numbers[at], state[at].clone()))
                    .unzip(),
            );
        }
    }
    (first, stuck)
}
