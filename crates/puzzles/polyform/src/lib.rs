//! From a packing puzzle to an exact-cover problem, and from the engine's options back to pieces
//! on the board. A [`Reduction`] does both; [`area_fault`] answers hopeless puzzles without one.
//!
//! ```
//! use dlx::{Answer, Solver};
//! use polycover_polyform::Reduction;
//! use polycover_spec::Shorthand;
//!
//! let puzzle = Shorthand::new("3x5", "pentominoes:PUV").puzzle()?;
//! let reduction = Reduction::new(&puzzle)?;
//! let Answer::Solved(options) = Solver::new(reduction.problem()).first()?.answer else {
//!     panic!("these three fill the board");
//! };
//! print!("{}", reduction.solution(&options).to_text(&puzzle));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod bounds;
mod budget;
mod placements;
mod reduction;
mod rules;
mod seams;
mod symmetry;

pub use area::{AreaFault, area_fault};
pub use budget::Halt;
pub use placements::Placements;
pub use reduction::Reduction;
pub use symmetry::{Distinct, is_symmetric};
