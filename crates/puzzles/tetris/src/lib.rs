//! The Tetris contest problem: cover an 8×8 board from a limited stock of shapes that are never
//! turned, and never shown. [`solve_within`] sees only the five calls of [`Board`]. [`StrictBoard`] hides
//! a [`Stock`] behind them and enforces every rule, and [`Stock::judge`] checks any answer.
//!
//! ```
//! use dlx::{Answer, Settings};
//! use polycover_tetris::{Stock, StrictBoard, solve_within};
//!
//! let stock = Stock::read("8\n###\n#..\n\n8\n..#\n###\n")?;
//! let mut board = StrictBoard::new(&stock);
//! assert_eq!(solve_within(&mut board, &Settings::default().start())?.answer, Answer::Solved(()));
//! assert_eq!(board.pieces().len(), 16);
//! assert!(stock.judge(&board.to_string()).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod compat;
mod cover;
mod discover;
mod judge;
mod mixes;
mod solve;
mod stock;
mod strict;

pub use board::{Board, IllegalCall, SIDE};
#[allow(deprecated)]
pub use compat::solve;
pub use solve::{TetrisError, solve_within};
pub use stock::Stock;
pub use strict::{Piece, StrictBoard};
