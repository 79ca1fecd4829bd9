//! How `auto` weighs a tree search against `memo`'s diagram.

use crate::StopReason;
use crate::budget::Context;

/// A diagram that is forecast to take no more moves than this is built without trying anything
/// else.
pub(super) const QUICK_TABLE: f64 = 1e6;

/// Runs a tree search for a fraction of the time that `moves` moves of `memo` would take.
/// Gives `None` if that was not enough.
pub(super) fn trial<T>(
    moves: f64,
    context: &Context,
    search: impl FnOnce(&Context) -> Result<T, StopReason>,
) -> Result<Option<T>, StopReason> {
    let mut child = context.child(Some((moves / 16.0) as u64));
    // A search that has no serious rival is the job itself, and drives the progress bar.
    child.share = if moves > context.memory() as f64 { context.share } else { 0.0 };
    search(&child).map(Some).or_else(|_| context.check().map(|()| None))
}
