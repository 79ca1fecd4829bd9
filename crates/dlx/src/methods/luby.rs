//! The lengths of the runs between restarts.

/// The terms 1, 1, 2, 1, 1, 2, 4, ... of Luby, Sinclair and Zuckerman, by Knuth's reluctant
/// doubling.
pub(crate) struct Luby(u64, u64);

impl Luby {
    pub(crate) fn new() -> Self {
        Self(1, 1)
    }

    pub(crate) fn advance(&mut self) -> u64 {
        let Self(run, term) = *self;
        *self =
            if run & run.wrapping_neg() == term { Self(run + 1, 1) } else { Self(run, 2 * term) };
        term
    }
}
