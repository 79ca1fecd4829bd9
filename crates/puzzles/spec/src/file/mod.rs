//! Puzzle files, read and written.

mod conditions;
mod read;
mod value;
mod walls;
mod write;

/// The newest version of the puzzle file format. A puzzle is written in the oldest that holds it.
const VERSION: i64 = 2;
