//! Passes the solutions that several methods find on to one visitor, each only once.
//!
//! While more than one method may list, all that was shown is remembered. A tree search that has
//! filled that memory is plainly the one for the job, so from then on it lists alone.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::{OptionId, StopReason};

/// A tree search lists alone once this many bytes of its solutions are remembered.
const TREE_BYTES: usize = 1 << 21;

/// What remembering a solution takes besides its options.
const OVERHEAD_BYTES: usize = 64;

/// Takes sorted solutions until it breaks.
pub(crate) type Visitor<'v> = &'v mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

/// The run of a method that lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lister {
    pub(super) number: usize,
    /// Whether it will meet every solution once, without keeping any.
    pub(super) is_tree: bool,
}

/// Which solutions were shown.
#[derive(Default)]
pub(super) struct Shown {
    /// Each with the lister that met it last. Once there is a sole lister, only those that it has
    /// yet to meet.
    known: FxHashMap<Box<[OptionId]>, usize>,
    /// The bytes that tree searches have added, and that the others have.
    bytes: [usize; 2],
    pub(super) sole: Option<Lister>,
}

impl Shown {
    /// Notes a solution, and says whether it is new. A lister that cannot go on gets the reason.
    pub(super) fn is_new(
        &mut self,
        solution: &[OptionId],
        by: Lister,
        memory: impl FnOnce() -> usize,
    ) -> Result<bool, StopReason> {
        match self.sole {
            Some(sole) if sole != by => return Err(StopReason::GaveUp),
            Some(_) => return Ok(self.known.is_empty() || self.known.remove(solution).is_none()),
            None => {}
        }
        let bytes = &mut self.bytes[usize::from(by.is_tree)];
        *bytes += size_of_val(solution) + OVERHEAD_BYTES;
        let is_full =
            *bytes > TREE_BYTES / 16 && *bytes > memory() || by.is_tree && *bytes > TREE_BYTES;
        if is_full && !by.is_tree {
            return Err(StopReason::Memory);
        }
        let is_new = self.known.insert(solution.into(), by.number).is_none();
        if is_full {
            self.known.retain(|_, last| *last != by.number);
            self.sole = Some(by);
        }
        Ok(is_new)
    }
}
