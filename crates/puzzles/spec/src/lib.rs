//! What a packing puzzle is: a [`Board`] on a [`Grid`] and a stock of [`Piece`]s, read from a
//! puzzle file, a BurrTools file or the command line's shorthand, and what a [`Solution`] of one
//! looks like. Nothing here searches, so solvers and checkers can both rely on it.
//!
//! ```
//! use polycover_spec::Puzzle;
//!
//! let puzzle = Puzzle::from_toml("board = '6x10'\n[[pieces]]\nset = 'pentominoes'")?;
//! assert_eq!(puzzle.board().cells().len(), 60);
//! assert_eq!(puzzle.pieces()[0].name(), "F");
//! assert_eq!(Puzzle::from_toml(&puzzle.to_toml())?, puzzle);
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod board;
mod burrtools;
mod clues;
mod csv;
mod decode;
mod drawing;
mod error;
mod file;
mod grid;
mod heaps;
mod labels;
mod layout;
pub mod limits;
mod piece;
mod pins;
mod plan;
mod puzzle;
mod rules;
mod sets;
mod shape;
mod shorthand;
mod solution;
mod tray;
mod xmpuzzle;

pub use board::Board;
pub use burrtools::BurrTools;
pub use csv::csv_text;
pub use decode::decode;
pub use error::{Error, printable};
pub use grid::{Cell, Face, Grid, Transform};
pub use piece::{Moves, Piece, Stock};
pub use plan::{Move, Plan};
pub use puzzle::Puzzle;
pub use rules::Rule;
pub use sets::PieceSet;
pub use shape::{Colour, Shape};
pub use shorthand::Shorthand;
pub use solution::{Placed, Solution, Tint};
pub use tray::{Tray, Wrap};
