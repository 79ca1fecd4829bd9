//! Knuth's text format for exact-cover problems, read and written.
//!
//! ```
//! let file = dlx::format::read("a b | x\na x:red\nx\nb x:red\n")?;
//! // The second option has no primary item. It is dropped, and keeps its number.
//! assert_eq!(file.warnings().len(), 1);
//! let last = file.problem().options().last().unwrap();
//! assert_eq!(file.number(last), 3);
//! assert_eq!(file.describe(last), "b x:red");
//! # Ok::<(), dlx::format::ReadError>(())
//! ```

mod constrain;
mod dialect;
mod document;
mod names;
mod read;
mod spelling;
#[cfg(test)]
mod tests;
mod write;

pub use document::{Document, Warning};
pub use read::{ReadError, read};
pub use write::{WriteError, write};
