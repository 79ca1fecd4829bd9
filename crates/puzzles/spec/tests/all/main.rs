//! Puzzles read, written and drawn.

mod burrtools;
mod errors;
mod files;
mod grids;
mod sets;
mod solutions;
mod version_2;
