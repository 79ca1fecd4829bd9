//! Keeping to a budget while a problem or its symmetry is built.

use std::fmt;

use dlx::{Budget, Settings, StopReason};
use polycover_spec::Error;

/// The cells handled between two looks at the budget: about a millisecond's work. A small puzzle
/// is built before the first look, whatever the budget.
const CELLS_PER_LOOK: usize = 1 << 17;

/// Tables up to this size are not worth asking about.
const SMALL_BYTES: usize = 1 << 20;

/// Why a problem or a symmetry was not built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// The budget ran out.
    Stopped(StopReason),
    /// The puzzle is past a limit.
    Refused(Error),
    /// The mirror images of one entry's copies are spread over several entries, so solutions can
    /// be compared under rotation only.
    NoMirrorImage(Error),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(reason) => reason.fmt(f),
            Self::Refused(error) | Self::NoMirrorImage(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Halt {}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<dlx::BuildError> for Halt {
    fn from(error: dlx::BuildError) -> Self {
        Self::Refused(Error::new(error.to_string()))
    }
}

/// Builds with no limit on time or memory.
pub(crate) fn unlimited<T>(build: impl FnOnce(&Budget) -> Result<T, Halt>) -> Result<T, Error> {
    let budget = Settings::default().memory(usize::MAX).start();
    build(&budget).map_err(|halt| Error::new(halt.to_string()))
}

/// Roughly the bytes of a problem, which stores each entry by option and by item.
pub(crate) fn problem_bytes(options: usize, entries: usize) -> usize {
    12 * (options + entries)
}

/// A budget, and the work done since it was last looked at.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    cells: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, cells: 0 }
    }

    /// Notes the handling of some cells, and says whether to go on.
    #[inline]
    pub(crate) fn spend(&mut self, cells: usize) -> Result<(), StopReason> {
        self.cells += cells;
        if self.cells < CELLS_PER_LOOK {
            return Ok(());
        }
        self.cells = 0;
        self.budget.check()
    }

    /// Says whether tables of this size may be kept.
    pub(crate) fn allow_tables(&self, bytes: usize) -> Result<(), StopReason> {
        let fits = bytes <= SMALL_BYTES || bytes <= self.budget.memory();
        if fits { Ok(()) } else { Err(StopReason::Memory) }
    }

    /// Says whether a problem of this size may be built. It is no table, so a small budget does
    /// not rule it out: it may always take what the default budget would.
    pub(crate) fn allow_problem(&self, bytes: usize) -> Result<(), StopReason> {
        self.allow_tables(bytes)
            .or_else(|_| Meter::new(&Settings::default().start()).allow_tables(bytes))
    }
}
