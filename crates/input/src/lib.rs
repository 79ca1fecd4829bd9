//! Any file as a problem, and back. [`read`] takes a puzzle file, a
//! BurrTools file or a problem in Knuth's format and gives an [`Input`]. Its [`Cover`] holds the
//! problem for the engine, and puts solutions back into the user's terms.
//!
//! ```
//! let input = polycover_input::read(b"a b\nb\na b\n", None, None)?.input;
//! let cover = input.cover()?;
//! let options = dlx::Solver::new(cover.problem()).first()?.answer.solved().unwrap();
//! assert_eq!(cover.text(&options), "2: a b\n");
//! assert_eq!(cover.json(&options), r#"{"options": [2]}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compat;
mod cover;
mod export;
mod input;
mod matrix;
mod question;
mod read;
mod sniff;
mod verify;

pub use cover::Cover;
pub use export::Export;
pub use input::Input;
pub use polycover_polyform::Distinct;
pub use polycover_spec::Error;
pub use read::{Loaded, MAX_BYTES, read};
