//! All that the command line, the editor and Python call. [`read`] a file or build a
//! [`spec::Puzzle`], open it as a [`Model`], and ask. Each question takes a [`Budget`], which covers
//! every phase of it, and answers in the terms of the file. A model keeps its placements,
//! symmetries and the engine's set-up for the next question, and threads may share one.
//!
//! ```
//! use polycover_api::{Distinct, Model, Settings, read};
//!
//! let puzzle = b"board = '2x4'\n[[pieces]]\nset = 'dominoes'\ncount = 'any'";
//! let model = Model::from(read(puzzle, None, None)?.input);
//! let budget = Settings::default().threads(1).start();
//! assert_eq!(model.count(&budget, None)?.count(), Some(5u32.into()));
//! assert_eq!(model.count(&budget, Some(Distinct::All))?.count(), Some(4u32.into()));
//!
//! let problem = Model::from(read(b"a b\na\nb\na b\n", None, None)?.input);
//! let without_first = problem.given(&[], &[1])?;
//! let found = without_first.first(&budget)?.answer.solved().ok_or("no solution")?;
//! assert_eq!(found.text(), "3: a b\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apart;
mod cards;
mod certain;
mod error;
mod failure;
mod files;
mod found;
mod given_pieces;
mod lazy;
mod long_runs;
mod model;
mod questions;
mod sets;
mod table;

pub use cards::booklet;
pub use certain::Certain;
pub use error::{Error, ErrorKind};
pub use failure::{Explained, Hint};
pub use found::Found;
pub use long_runs::Notice;
pub use model::Model;
pub use sets::piece_names;
pub use table::{By, Counting, HeatMap, Key, Row, Sequence, Strip};

pub use dlx::{
    self, Answer, BigUint, Budget, Estimate, Interval, Magnitude, Method, Monitor, OptionId,
    Outcome, Settings, Stats, StopReason, Strategy, Usage,
};
pub use polycover_apart::Levels;
pub use polycover_check::Report;
pub use polycover_explain::{Explanation, Reason};
pub use polycover_input::{Cover, Distinct, Export, Input, Loaded, MAX_BYTES, read};
pub use polycover_picture::{Booklet, Picture};
pub use polycover_runs::{Folder, Job, MAX_JOBS, store};
pub use polycover_stl::{Sizes, Solid, Solids};
pub use polycover_tables::{BigInt, Card, Clues, MAX_CARDS, Recurrence};
pub use {
    polycover_cube as cube, polycover_mines as mines, polycover_spec as spec,
    polycover_tetris as tetris,
};
