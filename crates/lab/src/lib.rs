//! The laboratory: [`generate`] makes problems, [`Case`] is the suite with its known answers, a
//! [`Comparison`] runs settings of the engine and outside solvers side by side and checks them
//! against each other, and [`report`] presents the rows. A [`Race`] is a file of such contests,
//! summed up as ratios.
//!
//! ```
//! use dlx::Strategy;
//! use polycover_lab::{Comparison, Contestant, Instance, Job, generate};
//!
//! let queens = Instance::new("queens", generate("queens 8", 0)?, Job::Count);
//! let comparison = Comparison::new([Strategy::Links, Strategy::Bits].map(Contestant::engine));
//! for row in comparison.run(&queens)? {
//!     assert_eq!(row.median.finding.to_string(), "92");
//!     assert_eq!(row.median.fault, None);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod bounds;
mod comparison;
mod contestant;
mod engine;
mod generate;
mod instance;
mod outside;
mod race;
pub mod report;
mod run;
mod series;
mod suite;
mod usage;

pub use answers::read_answers;
pub use comparison::{Comparison, Row, Speedup};
pub use contestant::Contestant;
pub use engine::{RULES, serve_worker};
pub use generate::{Family, GenerateError, generate, shuffled, shuffled_with_costs};
pub use instance::{Instance, Job};
pub use outside::Command;
pub use race::{Race, RaceError, Terms};
pub use run::{Finding, Run};
pub use suite::Case;
