//! Many short jobs, each on one thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use dlx::Budget;

/// Calls `work` for each of `inputs` on the budget's threads, and keeps their order. Each call gets
/// one thread and a share of the memory.
pub fn in_parallel<I: Sync, T: Send>(
    budget: &Budget,
    inputs: &[I],
    work: impl Fn(&I, &Budget) -> T + Sync,
) -> Vec<T> {
    let threads = budget.threads().min(inputs.len()).max(1);
    let share = budget.with(|settings| settings.threads(1).memory(budget.memory() / threads));
    let next = AtomicUsize::new(0);
    let take = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(numbers.map_while(|at| Some((at, work(inputs.get(at)?, &share)))))
    };
    let mut results = thread::scope(|scope| {
        // The work of a thread that cannot be started falls to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, take).ok();
        let (others, mut results) = (Vec::from_iter((1..threads).filter_map(start)), take());
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
