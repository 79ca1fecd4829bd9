//! Tree searches on many threads.
//!
//! A search starts on the calling thread and stays there if it is over in a moment. Otherwise it
//! moves to Rayon's pool, where a task that sees an idle thread gives it the untried branches of
//! its shallowest node. Uneven branches are thereby split again for as long as it matters.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rayon::Scope;

use super::task::Task;
use super::{Found, Goal};
use crate::budget::Context;
use crate::{OptionId, Problem, StopReason, Strategy, Subproblem};

/// Starting threads costs a fraction of this, so shorter searches never do.
const SERIAL_TIME: Duration = Duration::from_millis(1);

/// Takes listed solutions on the calling thread.
type Receiver<'a> = &'a mut dyn FnMut(&Found) -> ControlFlow<()>;

/// What a search has come to.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) solutions: u128,
    /// Set when some part was left unsearched.
    pub(crate) stopped: Option<StopReason>,
    /// Those parts, if they were asked for. The smallest tend to come last.
    pub(crate) remaining: Vec<Subproblem>,
}

struct Search<'a> {
    problem: &'a Problem,
    strategy: Strategy,
    goal: Goal,
    /// A child of the job's context, so that a visitor who has seen enough can cancel it.
    context: &'a Context,
    keep_remaining: bool,
    /// Sub-problems that no thread has started, taken from the end.
    waiting: Mutex<Vec<(Subproblem, f64)>>,
    workers: AtomicUsize,
    tally: Mutex<Tally>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

impl<'a> Search<'a> {
    /// Starts the next waiting sub-problem, unless the search is stopped.
    fn next_task(&self) -> Option<Task<'a>> {
        while self.context.check().is_ok() {
            let part = lock(&self.waiting).pop()?;
            let task = Task::new(self.problem, part, self.strategy, self.goal, self.context);
            if task.is_some() {
                return task;
            }
        }
        None
    }

    /// Runs a slice of `task`, and returns the task to go on with.
    fn advance(&self, mut task: Task<'a>, mut send: impl FnMut(Found)) -> Option<Task<'a>> {
        match task.step() {
            Ok(finished) => {
                if !task.found.ends.is_empty() {
                    send(task.lifted());
                }
                if task.found.solutions > 0 {
                    lock(&self.tally).solutions += u128::from(task.found.solutions);
                    if self.goal == Goal::First {
                        return None;
                    }
                }
                if finished { self.next_task() } else { Some(task) }
            }
            Err(reason) => {
                let (remaining, repeated) =
                    if self.keep_remaining { task.abandon() } else { Default::default() };
                let mut tally = lock(&self.tally);
                tally.solutions -= repeated;
                tally.stopped = Some(reason);
                tally.remaining.extend(remaining);
                None
            }
        }
    }

    /// One thread's loop. Whenever a thread is idle it starts another such loop.
    fn work<'s>(&'s self, mut task: Option<Task<'a>>, scope: &Scope<'s>, out: SyncSender<Found>) {
        while let Some(mut current) = task {
            if self.workers.load(Relaxed) < self.context.threads {
                let mut waiting = lock(&self.waiting);
                if waiting.is_empty() {
                    waiting.extend(current.donate());
                }
                if !waiting.is_empty() && self.workers.load(Relaxed) < self.context.threads {
                    self.workers.fetch_add(1, Relaxed);
                    let out = out.clone();
                    scope.spawn(move |scope| self.work(self.next_task(), scope, out));
                }
            }
            task = self.advance(current, |found| {
                // The receiver is gone when its visitor has had enough, or has panicked.
                if out.send(found).is_err() {
                    self.context.cancel();
                }
            });
        }
        self.workers.fetch_sub(1, Relaxed);
    }

    fn run(&self, receive: Receiver) {
        let start = Instant::now();
        let mut task = self.next_task();
        while let Some(current) = task {
            // One of the pool's own threads would take a worker's place by waiting for solutions.
            if start.elapsed() > SERIAL_TIME
                && let Some(pool) = self.context.pool()
                && (self.goal == Goal::Count || pool.current_thread_index().is_none())
            {
                let (out, batches) = sync_channel(self.context.threads);
                self.workers.store(1, Relaxed);
                return pool.in_place_scope(|scope| {
                    scope.spawn(move |scope| self.work(Some(current), scope, out));
                    if self.goal != Goal::Count
                        && batches.into_iter().any(|found| receive(&found).is_break())
                    {
                        self.context.cancel();
                    }
                });
            }
            task = self.advance(current, |found| {
                if receive(&found).is_break() {
                    self.context.cancel();
                }
            });
        }
    }
}

fn search(
    problem: &Problem,
    parts: Vec<Subproblem>,
    (strategy, goal, keep_remaining): (Strategy, Goal, bool),
    context: &Context,
    receive: Receiver,
) -> Tally {
    let mut own = context.child(None);
    own.share = context.share;
    let share = 1.0 / parts.len() as f64;
    let search = Search {
        problem,
        strategy,
        goal,
        context: &own,
        keep_remaining,
        waiting: Mutex::new(parts.into_iter().map(|part| (part, share)).collect()),
        workers: AtomicUsize::new(0),
        tally: Mutex::default(),
    };
    search.run(receive);
    let mut tally = std::mem::take(&mut *lock(&search.tally));
    let waiting = std::mem::take(&mut *lock(&search.waiting));
    if !waiting.is_empty() {
        tally.stopped = own.check().err().or(Some(StopReason::Cancelled));
        tally.remaining.splice(..0, waiting.into_iter().map(|(part, _)| part));
    }
    tally
}

/// Counts the solutions of `parts`, last part first.
pub(crate) fn count_parts(
    problem: &Problem,
    parts: Vec<Subproblem>,
    strategy: Strategy,
    keep_remaining: bool,
    context: &Context,
) -> Tally {
    let job = (strategy, Goal::Count, keep_remaining);
    search(problem, parts, job, context, &mut |_| ControlFlow::Break(()))
}

/// Shows `visit` the sorted solutions on this thread until it breaks, and returns how many it saw.
pub(crate) fn each(
    problem: &Problem,
    strategy: Strategy,
    context: &Context,
    visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
) -> Result<u64, StopReason> {
    let (mut seen, mut flow) = (0, ControlFlow::Continue(()));
    let (whole, job) = (vec![Subproblem::default()], (strategy, Goal::List, false));
    let mut interrupted = None;
    let tally = search(problem, whole, job, context, &mut |found| {
        flow = found.listed().try_for_each(|solution| {
            // A slow visitor must not hold a stopped search up for a whole batch.
            interrupted = context.check().err().filter(|&why| why != StopReason::NodeLimit);
            if interrupted.is_some() {
                return ControlFlow::Break(());
            }
            seen += 1;
            visit(solution)
        });
        flow
    });
    interrupted.or(tally.stopped.filter(|_| flow.is_continue())).map_or(Ok(seen), Err)
}

/// Finds one sorted solution by `links`, or else by `bits`.
pub(crate) fn first(
    problem: &Problem,
    strategy: Strategy,
    context: &Context,
) -> Result<Option<Vec<OptionId>>, StopReason> {
    let mut solution = None;
    let (whole, job) = (vec![Subproblem::default()], (strategy, Goal::First, false));
    let tally = search(problem, whole, job, context, &mut |found| {
        solution = found.listed().next().map(<[OptionId]>::to_vec);
        ControlFlow::Break(())
    });
    match tally.stopped {
        Some(reason) if solution.is_none() => Err(reason),
        _ => Ok(solution),
    }
}
