//! Several searches for one answer, of which the first to finish wins.

use crate::StopReason;
use crate::budget::Context;

/// Runs `search(index, context)` on each thread, as far as memory allows `footprint` bytes for each
/// twice over. Every racer has its own seed and an equal part of the memory; racer 0 keeps the
/// job's seed.
pub(crate) fn race<T: Send>(
    context: &Context,
    footprint: usize,
    search: impl Fn(usize, &Context) -> Result<T, StopReason> + Sync + Send,
) -> Result<T, StopReason> {
    if context.threads == 1 {
        return search(0, context);
    }
    let racers = context.threads.min(context.memory() / (2 * footprint + 1)).max(1);
    let field = context.child(None).serial();
    let results = context.parallel(racers, |index| {
        field.check()?;
        let mut own = field.clone();
        own.seed = context.seed.wrapping_add((index as u64) << 32);
        own.memory_limit = Some(context.memory() / racers);
        search(index, &own).inspect(|_| field.cancel())
    });
    results.into_iter().reduce(Result::or).expect("there is a racer")
}
