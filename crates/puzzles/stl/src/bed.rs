//! Where each copy lies when all are in one file.

use polycover_spec::{Cell, Error, Grid, Piece};

/// An STL file has numbers of 24 bits. Two points stay apart in it if they differ by this share of
/// the largest coordinate.
const PRECISION: f64 = 1.0 / (1 << 20) as f64;

/// The most cell sizes along any side of the whole, so that this is a small part of a cell.
const MAX_REACH: f64 = 4000.0;

/// Lengths are on the grid's own scale.
pub(crate) struct Bed {
    /// For each copy, its place in the stock and the corner of its box.
    pub(crate) places: Vec<(usize, [f64; 2])>,
    reach: f64,
}

impl Bed {
    /// Rows of boxes, half a cell apart, that make roughly a square.
    pub(crate) fn new(grid: Grid, stock: &[(&Piece, u64)]) -> Result<Self, Error> {
        let boxes = stock.iter().map(|(piece, _)| sides(grid, piece.shape().cells()));
        let boxes: Vec<[f64; 3]> =
            boxes.map(|it| it.map(|side| side + grid.cell_size() / 2.0)).collect();
        let areas = boxes.iter().zip(stock).map(|([x, y, _], &(_, copies))| x * y * copies as f64);
        let width = 1.2 * areas.sum::<f64>().sqrt();
        let (mut places, mut reach) = (Vec::new(), 0f64);
        let (mut left, mut front, mut back) = (0.0, 0.0, 0f64);
        for (piece, (&[x, y, z], &(_, copies))) in boxes.iter().zip(stock).enumerate() {
            for _ in 0..copies {
                if left + x > width {
                    (left, front) = (0.0, back);
                }
                places.push((piece, [left, front]));
                (left, back) = (left + x, back.max(front + y));
                reach = reach.max(left).max(back).max(z);
            }
        }
        match reach <= MAX_REACH * grid.cell_size() {
            true => Ok(Self { places, reach }),
            false => Err(Error::new(format!(
                "the pieces are too large to print: side by side they may span {MAX_REACH} cells"
            ))),
        }
    }

    /// The least distance that survives being written anywhere on it.
    pub(crate) fn resolution(&self) -> f64 {
        self.reach * PRECISION
    }
}

/// The sides of a box around some cells: exact in x and y, and ample in z.
fn sides(grid: Grid, cells: &[Cell]) -> [f64; 3] {
    let corners = cells.iter().flat_map(|&cell| {
        let z = grid.centre(cell)[2];
        grid.polygon(cell).into_iter().map(move |[x, y]| [x, y, z])
    });
    let [low, high] = crate::mesh::bounds(corners);
    [high[0] - low[0], high[1] - low[1], high[2] - low[2] + grid.cell_size()]
}
