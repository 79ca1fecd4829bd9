//! Counts that outlive a process. A [`Checkpoint`] saves a count as it goes; [`split`] cuts one
//! into [`Job`] files for any scheduler, and a [`Folder`] merges their results. Every file holds
//! its problems and sub-problems in full, so it means the same under any strategy or release.
//!
//! ```
//! use dlx::{Problem, Solver, Symmetry};
//! use polycover_runs::{Folder, Job, Mode, Question, split, store};
//!
//! let mut builder = Problem::builder();
//! let item = builder.ranged(2..=2)?;
//! for _ in 0..6 {
//!     builder.option([item])?;
//! }
//! let problem = builder.build();
//! let question = Question::new(&problem, &Symmetry::none(&problem), Mode::All);
//!
//! let (folder, settings) = (tempfile::tempdir()?, Solver::new(&problem));
//! for path in split(&question, &settings, 4, folder.path())?.answer.solved().ok_or("stopped")? {
//!     let outcome = Job::read(&std::fs::read(&path)?)?.work(&settings, None)?;
//!     store(&path.with_extension("result"), &outcome.answer.solved().ok_or("stopped")?)?;
//! }
//! assert_eq!(Folder::open(folder.path())?.total(), Some(&15u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod disk;
mod divide;
mod envelope;
mod folder;
mod job;
mod ledger;
mod question;
mod slices;
mod split;
mod stored;

pub use checkpoint::Checkpoint;
pub use disk::store;
pub use folder::Folder;
pub use job::Job;
pub use polycover_spec::Error;
pub use question::{Mode, Question};
pub use split::{MAX_JOBS, split, split_within};

fn error(cause: impl ToString) -> Error {
    Error::new(cause.to_string())
}
