//! The ways to answer many questions about one puzzle for less than their sum: [`Cases`] that close
//! different cells, [`Selections`] from a pool, a [`Transfer`] from one length of a strip to the
//! next and its [`Recurrence`], what is [`certain`], and challenge [`cards`]. `polycover-api`
//! weighs them against asking one question at a time.
//!
//! ```
//! use polycover_spec::{Shorthand, Stock};
//! use polycover_tables::Transfer;
//!
//! let strip = |length| {
//!     let mut shorthand = Shorthand::new(format!("2x{length}"), "dominoes");
//!     shorthand.count = Some(Stock::ANY);
//!     shorthand.puzzle()
//! };
//! let budget = dlx::Settings::default().start();
//! let mut transfer = Transfer::new(strip, &budget)?.ok_or("a plain strip repeats")?;
//! assert_eq!(transfer.count(10, u64::MAX, &budget)?, Some(89u8.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asker;
mod cards;
mod cases;
mod certain;
mod error;
mod fields;
mod mirrors;
mod parallel;
mod recurrence;
mod selections;
mod transfer;

pub use cards::{Card, Clues, MAX_CARDS, cards};
pub use cases::Cases;
pub use certain::{Certain, Used, certain};
pub use error::Error;
pub use mirrors::Mirrors;
pub use num_bigint::BigInt;
pub use parallel::in_parallel;
pub use recurrence::Recurrence;
pub use selections::{Block, Selections};
pub use transfer::Transfer;
