//! The reduction, tested through the engine.

mod boards;
mod brute_force;
mod counts;
mod reduction;
mod support;
mod symmetry;
