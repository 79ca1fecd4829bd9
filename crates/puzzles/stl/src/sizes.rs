//! The lengths that the user chooses.

use polycover_spec::{Error, Grid};

use crate::mesh::{dot, minus, normal};

const USUAL_CELL: f64 = 10.0;
const USUAL_CLEARANCE: f64 = 0.2;

/// The range of a cell's size and of a flat piece's thickness, in millimetres.
const SHORTEST: f64 = 0.1;
const LONGEST: f64 = 1000.0;

/// A face moves inwards by at most this share of its distance from the centre of its cell.
/// Much further, and the faces at a sharp corner would pass through each other.
const DEEPEST: f64 = 0.4;

/// How large to print, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sizes {
    cell: Option<f64>,
    clearance: Option<f64>,
    thickness: Option<f64>,
}

/// [`Sizes`] that suit a grid.
pub(crate) struct Measures {
    /// Millimetres to one unit of the grid's geometry.
    pub(crate) scale: f64,
    /// How far each face moves inwards, in those units.
    pub(crate) inset: f64,
    /// In millimetres, on a flat grid.
    pub(crate) thickness: Option<f64>,
}

impl Sizes {
    /// The size of a cell, as [`Grid::cell_size`] measures it. By default 10.
    #[must_use]
    pub fn cell(self, millimetres: impl Into<Option<f64>>) -> Self {
        Self { cell: millimetres.into(), ..self }
    }

    /// The gap between two pieces in place, of which each gives up half. By default 0.2, or as much
    /// as tiny cells allow.
    #[must_use]
    pub fn clearance(self, millimetres: impl Into<Option<f64>>) -> Self {
        Self { clearance: millimetres.into(), ..self }
    }

    /// The thickness of flat pieces. By default the size of a cell.
    #[must_use]
    pub fn thickness(self, millimetres: impl Into<Option<f64>>) -> Self {
        Self { thickness: millimetres.into(), ..self }
    }

    pub(crate) fn on(&self, grid: Grid) -> Result<Measures, Error> {
        let cell =
            within("the size of a cell", self.cell.unwrap_or(USUAL_CELL), SHORTEST, LONGEST)?;
        let scale = cell / grid.cell_size();
        let widest = (2e3 * DEEPEST * inradius(grid) * scale).round() / 1e3;
        let clearance = self.clearance.unwrap_or(USUAL_CLEARANCE.min(widest));
        let what = format!("for {grid} cells of {cell} mm the clearance");
        let inset = within(&what, clearance, 0.0, widest)? / 2.0 / scale;
        let thickness = match (grid.is_flat(), self.thickness) {
            (true, given) => {
                Some(within("the thickness", given.unwrap_or(cell), SHORTEST, LONGEST)?)
            }
            (false, None) => None,
            (false, Some(_)) => {
                let cause = format!("only flat pieces have a thickness, and the grid is {grid}");
                return Err(Error::new(cause));
            }
        };
        Ok(Measures { scale, inset, thickness })
    }
}

fn within(what: &str, length: f64, least: f64, most: f64) -> Result<f64, Error> {
    match (least..=most).contains(&length) {
        true => Ok(length),
        false => Err(Error::new(format!("{what} must be from {least} to {most} mm, not {length}"))),
    }
}

/// The least distance from the centre of a cell to its surface.
fn inradius(grid: Grid) -> f64 {
    let distances = grid.homes().flat_map(|cell| {
        let faces = grid.faces(cell).into_iter();
        faces.map(move |face| dot(normal(&face.corners), minus(face.corners[0], grid.centre(cell))))
    });
    distances.fold(grid.cell_size() / 2.0, f64::min)
}
