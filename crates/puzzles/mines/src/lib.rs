//! Exact minesweeper. A [`Position`] is any board as a player sees it, and its [`Analysis`] has
//! the number of layouts and each cell's chance of a mine. A [`Strip`] is the contest problem of
//! three rows whose middle one is open. Both go to the engine as a cover with multiplicities.
//!
//! ```
//! use polycover_mines::{Finding, Position};
//!
//! let position = Position::read("???\n121\n")?;
//! let budget = dlx::Settings::default().start();
//! let (Finding::Possible(analysis), _) = position.analyze_within(&budget)? else {
//!     panic!("the clues can be met");
//! };
//! assert_eq!(analysis.safe(), [[0, 1]]);
//! assert_eq!(analysis.mines(), [[0, 0], [0, 2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compat;
mod position;
mod strip;

pub use position::{Analysis, Cell, Conflict, Finding, Position};
pub use strip::Strip;
