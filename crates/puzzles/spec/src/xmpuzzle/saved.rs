//! Solutions and plans, as BurrTools saves them.

use std::fmt::Write;

use super::voxels::{Voxel, add, subtract};
use super::{Paint, Part, Problem, lacks};
use crate::plan::Split;
use crate::{Cell, Error, Grid, Placed, Plan, Solution};

/// How far a removed piece has gone. BurrTools takes any piece past half of this as removed.
const GONE: i32 = 20_000;

/// Where BurrTools' rotation of this number takes a voxel.
fn turn(grid: Grid, number: usize, [mut x, mut y, mut z]: Voxel) -> Voxel {
    if grid == Grid::Prism {
        // The triangle's centre, in units that a sixth of a turn keeps whole.
        let (mut u, mut v) = (x + 1, 3 * y + 1 + (x + y).rem_euclid(2));
        if number >= 6 {
            (u, z) = (-u, -z);
        }
        for _ in 0..number % 6 {
            (u, v) = ((u - v) / 2, (3 * u + v) / 2);
        }
        return [u - 1, v.div_euclid(3), z];
    }
    // The other grids turn about a corner of a voxel, so to negate is to complement.
    for _ in 0..number % 4 {
        (y, z) = (!z, y);
    }
    [x, y, z] =
        [[x, y, z], [!z, y, x], [!x, y, !z], [z, y, !x], [!y, x, z], [y, !x, z]][number / 4];
    [x, y, z]
}

/// Where the origin of a part's box lands, and the number of its rotation, when it lies as `placed`.
fn locate(problem: &Problem<'_>, part: &Part<'_>, placed: &Placed) -> Option<(Voxel, usize)> {
    let grid = problem.space.solid();
    let is_coloured = !placed.colours.is_empty();
    let paints =
        placed.colours.iter().map(|colour| colour.map(Paint::own)).chain(std::iter::repeat(None));
    let mut target: Vec<_> =
        placed.cells.iter().map(|&cell| problem.voxel(cell)).zip(paints).collect();
    target.sort_unstable();
    (0..if grid == Grid::Prism { 12 } else { 24 }).find_map(|number| {
        let image = part.voxels.marks.iter();
        let image = image
            .map(|&(voxel, mark)| (turn(grid, number, voxel), mark.paint.filter(|_| is_coloured)));
        let mut image: Vec<_> = image.collect();
        image.sort_unstable();
        let shift @ [x, y, z] = subtract(target.first()?.0, image[0].0);
        image.iter_mut().for_each(|(voxel, _)| *voxel = add(*voxel, shift));
        (image == target && grid.is_shift(Cell::new(z, y, x)))
            .then(|| (add(turn(grid, number, [0; 3]), shift), number))
    })
}

/// A piece of a solution: its place in that, the number of its copy in the file, and where it is.
#[derive(Clone, Copy)]
struct Copy {
    piece: usize,
    number: u64,
    at: Voxel,
}

pub(super) fn write(
    problem: &Problem<'_>,
    solution: &Solution,
    plan: Option<&Plan>,
    out: &mut String,
) -> Result<(), Error> {
    if problem.space.solid().is_round() {
        return Err(lacks("our solutions on spheres; export the puzzle alone, and solve it there"));
    }
    let foreign = || Error::new("a solution or its plan belongs to another puzzle");
    let pin =
        |placed: &Placed| problem.puzzle.pinned().iter().find(|pin| pin.cells == placed.cells);
    let (mut words, mut copies) = (Vec::new(), Vec::new());
    for part in &problem.parts {
        let pieces = solution.pieces().iter().enumerate();
        let mut own =
            pieces.filter(|(_, placed)| placed.piece == part.piece && pin(placed) == part.pin);
        for _ in 0..part.most {
            let Some((piece, placed)) = own.next() else {
                words.push("x".to_owned());
                continue;
            };
            let (at @ [x, y, z], rotation) = locate(problem, part, placed).ok_or_else(foreign)?;
            copies.push(Copy { piece, number: words.len() as u64, at });
            words.push(format!("{x} {y} {z} {rotation}"));
        }
    }
    if copies.len() != solution.pieces().len() {
        return Err(foreign());
    }
    let _ = writeln!(out, "    <solution>\n     <assembly>{}</assembly>", words.join(" "));
    if let Some(plan) = plan {
        if !plan.suits(problem.puzzle, solution) {
            return Err(foreign());
        }
        write_split(problem, &plan.splits(), (0, ""), copies, out);
    }
    out.push_str("    </solution>\n");
    Ok(())
}

/// Writes the split of this number, with those of its parts inside it.
fn write_split(
    problem: &Problem<'_>,
    splits: &[Split<'_>],
    (number, attribute): (usize, &str),
    mut copies: Vec<Copy>,
    out: &mut String,
) {
    let Split { moves, next } = &splits[number];
    let list = |copies: &[Copy], word: &dyn Fn(&Copy) -> String| {
        copies.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    let state = |copies: &[Copy]| {
        let [x, y, z] = [0, 1, 2].map(|axis| list(copies, &|copy| copy.at[axis].to_string()));
        format!("      <state><dx>{x}</dx><dy>{y}</dy><dz>{z}</dz></state>\n")
    };
    let numbers = list(&copies, &|copy| copy.number.to_string());
    let _ = writeln!(out, "     <separation{attribute}>");
    let _ = write!(
        out,
        "      <pieces count=\"{}\">{numbers}</pieces>\n{}",
        copies.len(),
        state(&copies)
    );
    let mut parts = (Vec::new(), Vec::new());
    for one in moves {
        let is_moved = |copy: &Copy| one.pieces.contains(&copy.piece);
        let step = subtract(problem.voxel(one.step), problem.voxel(Cell::default()));
        let step = step.map(|part| part * if one.removes { GONE } else { 1 });
        parts = copies.iter().copied().partition(is_moved);
        copies
            .iter_mut()
            .filter(|copy| is_moved(copy))
            .for_each(|copy| copy.at = add(copy.at, step));
        out.push_str(&state(&copies));
    }
    for (split, attribute, part) in
        [(next[1], " type=\"removed\"", parts.0), (next[0], " type=\"left\"", parts.1)]
    {
        if let Some(split) = split {
            write_split(problem, splits, (split, attribute), part, out);
        }
    }
    out.push_str("     </separation>\n");
}
