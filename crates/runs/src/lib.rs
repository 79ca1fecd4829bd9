//! Counts that outlive a process. A [`Checkpoint`] saves a count as it goes; [`split_within`] cuts
//! one into [`Job`] files for any scheduler, and a [`Folder`] merges their results. Every file
//! holds its problems and sub-problems in full, so it means the same under any strategy or release.
//!
//! ```
//! use dlx::{Problem, Settings, Symmetry};
//! use polycover_runs::{Folder, Job, Mode, Question, split_within, store};
//!
//! let mut builder = Problem::builder();
//! let item = builder.ranged(2..=2)?;
//! for _ in 0..6 {
//!     builder.option([item])?;
//! }
//! let problem = builder.build();
//! let question = Question::new(&problem, &Symmetry::none(&problem), Mode::All);
//!
//! let (folder, budget) = (tempfile::tempdir()?, Settings::default().start());
//! for path in split_within(&question, &budget, 4,
//! folder.path())?.answer.solved().ok_or("stopped")? {
//!     let outcome = Job::read(&std::fs::read(&path)?)?.work_within(&budget)?;
//!     store(&path.with_extension("result"), &outcome.answer.solved().ok_or("stopped")?)?;
//! }
//! assert_eq!(Folder::open(folder.path())?.total(), Some(&15u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod compat;
mod disk;
mod divide;
mod envelope;
mod folder;
mod job;
mod ledger;
mod question;
mod split;
mod stored;
mod work;

pub use checkpoint::Checkpoint;
#[allow(deprecated)]
pub use compat::split;
pub use disk::store;
pub use folder::Folder;
pub use job::Job;
pub use polycover_spec::Error;
pub use question::{Mode, Question};
pub use split::{MAX_JOBS, split_within};

fn error(cause: impl ToString) -> Error {
    Error::new(cause.to_string())
}
