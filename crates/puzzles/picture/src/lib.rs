//! Pictures of solutions, as SVG and PNG. A flat solution is drawn as it lies; a solid one layer by
//! layer, whole and pulled apart; several make a contact sheet. Outlines and names tell the pieces
//! apart, so no picture depends on colour.
//!
//! ```
//! use polycover_picture::Picture;
//! use polycover_spec::{Placed, Shorthand, Solution};
//!
//! let puzzle = Shorthand::new("1x2", "dominoes").puzzle()?;
//! let solution = Solution::new([Placed::new(0, puzzle.board().cells().to_vec())]);
//! let picture = Picture::new(&puzzle, &[solution])?;
//! assert!(picture.svg().starts_with("<svg"));
//! assert!(picture.png().starts_with(b"\x89PNG"));
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod balls;
mod booklet;
mod caption;
mod faces;
mod flat;
mod heat;
mod pdf;
mod plan;
mod png;
mod scene;
mod seams;
mod sheet;
mod solid;
mod svg;
mod view;

use polycover_spec::{Error, Plan, Puzzle, Solution};

pub use booklet::Booklet;
pub use heat::Heat;
use scene::Scene;

/// A picture of one solution or of several.
#[derive(Clone, Debug)]
pub struct Picture {
    title: Option<String>,
    scene: Scene,
}

/// The most cells in a picture. A solid is drawn three times, with up to three faces a cell, and
/// every sphere is drawn, hidden or not.
const MAX_CELLS: usize = 1_000_000;
const MAX_SOLID_CELLS: usize = 200_000;
const MAX_SPHERES: usize = 20_000;

impl Picture {
    /// The most solutions of this puzzle that one picture can hold. It is 0 for a huge board.
    pub fn capacity(puzzle: &Puzzle) -> usize {
        let limit = match puzzle.grid() {
            grid if grid.is_flat() => MAX_CELLS,
            grid if grid.is_round() => MAX_SPHERES,
            _ => MAX_SOLID_CELLS,
        };
        let board = puzzle.board();
        limit / board.cells().len().max(board.labels().len()).max(16)
    }

    /// Draws the solutions, or the empty board if there are none. Cells off the board are left out.
    ///
    /// More than [`Picture::capacity`] are refused.
    pub fn new(puzzle: &Puzzle, solutions: &[Solution]) -> Result<Self, Error> {
        match Self::capacity(puzzle) {
            0 => Err(Error::new(format!(
                "the board is too large for a picture: the limit is {MAX_CELLS} flat cells, \
                 {MAX_SOLID_CELLS} solid ones or {MAX_SPHERES} spheres"
            ))),
            most if most < solutions.len() => Err(Error::new(format!(
                "too many solutions for a picture: the limit for this board is {most}"
            ))),
            _ => {
                let title = puzzle.title().map(str::to_owned);
                Ok(Self { title, scene: sheet::draw(puzzle, solutions) })
            }
        }
    }

    /// Draws a solution, and under it each move of its plan.
    pub fn of_plan(puzzle: &Puzzle, solution: &Solution, plan: &Plan) -> Result<Self, Error> {
        let mut picture = Self::new(puzzle, std::slice::from_ref(solution))?;
        picture.scene = plan::under(picture.scene, puzzle, solution, plan)?;
        Ok(picture)
    }

    /// An SVG document, which can also stand inside HTML. Names are text elements.
    pub fn svg(&self) -> String {
        svg::write(&self.scene, self.title.as_deref())
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        png::write(&self.scene)
    }
}
