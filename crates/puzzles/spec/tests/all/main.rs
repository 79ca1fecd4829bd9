//! Puzzles read, written and drawn.

mod burrtools;
mod errors;
mod files;
mod grids;
mod sets;
mod solids;
mod solutions;
mod version_2;
mod xmpuzzle;
