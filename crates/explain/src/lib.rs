//! Says why a puzzle or problem has no solution: in words, drawn on the board, and as a certificate
//! that `polycover-check` accepts. It gives the plainest reason that it finds: area, something that
//! nothing covers, a colouring, or failing those a recorded search.
//!
//! ```
//! use polycover_check::Subject;
//! use polycover_explain::{Finding, Reason, explain_within};
//! use polycover_spec::Shorthand;
//!
//! let puzzle = Shorthand::new("4x5", "tetrominoes").puzzle()?;
//! let subject = Subject::Puzzle(&puzzle);
//! let budget = dlx::Settings::default().start();
//! let (Finding::Impossible(why), _) = explain_within(subject, None, &budget)? else {
//!     panic!("the five tetrominoes fill no rectangle");
//! };
//! assert_eq!((why.reason(), why.modulus()), (Reason::Colouring, Some(2)));
//! assert_eq!(why.certificate().fault(subject)?, None);
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod colouring;
mod compat;
mod explanation;
mod inquiry;
mod patterns;
mod uncovered;
mod words;

#[allow(deprecated)]
pub use compat::explain;
pub use explanation::{Explanation, Reason};
pub use inquiry::{Finding, explain_within};
