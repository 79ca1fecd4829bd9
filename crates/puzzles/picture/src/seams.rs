//! Outlines on a board that wraps. A seam is dashed wherever no piece ends on it.

use polycover_spec::Cell;

use crate::scene::{FAINT_INK, INK, Mark, Point};
use crate::sheet::Subject;

/// The dashes along the side of a cell, as shares of its length.
const DASHES: [[f64; 2]; 3] = [[0.1, 0.24], [0.43, 0.57], [0.76, 0.9]];

/// The dashed seams and the outlines of the pieces, for the board's `cells` in one layer.
pub(crate) fn outlines(subject: &Subject<'_>, cells: &[Cell], width: f64) -> [Mark; 2] {
    let (grid, board) = (subject.puzzle.grid(), subject.puzzle.board());
    let (mut solid, mut dashed) = (Vec::new(), Vec::new());
    for &cell in cells {
        let (corners, owner) = (grid.polygon(cell), subject.owner(cell));
        for (side, unrolled) in grid.beside(cell).enumerate() {
            let (from, to) = (corners[side], corners[(side + 1) % corners.len()]);
            let along =
                |share: f64| -> Point { [0, 1].map(|i| from[i] + share * (to[i] - from[i])) };
            match board.step(cell, unrolled - cell).map(|near| (near, subject.owner(near))) {
                Some((near, other)) if near != unrolled && (other == owner || owner.is_none()) => {
                    dashed.extend(DASHES.map(|dash| dash.map(along).to_vec()));
                }
                Some((_, other)) if other == owner => {}
                _ => solid.extend(owner.map(|_| vec![from, to])),
            }
        }
    }
    [Mark::lines(dashed, FAINT_INK, 0.6 * width), Mark::lines(solid, INK, width)]
}
