//! The one scheduler: it shares a task's time among the methods that can do it.
//!
//! Each method earns credit at the rate of its share, and takes a turn when it has enough. Turns
//! are counted in ticks, so with one thread every decision repeats exactly.

mod contender;
mod shares;
mod table;
#[cfg(test)]
mod tests;
mod tuning;

use std::cell::Cell;
use std::rc::Rc;

use self::contender::Contender;
use self::shares::Best;
pub(crate) use self::table::{Choice, can_do};
use self::tuning::*;
use crate::budget::{Context, lock};
use crate::methods::{Ending, Job, Outlook, Reply, Run, Task};
use crate::simplify::Parts;
use crate::{Method, Problem, Residual, StopReason, Strategy};

/// Sees the run that is worth saving after each turn, and once more, with the flag, if the task is
/// stopped.
pub(crate) type Watcher<'w> = &'w mut dyn FnMut(&Run, bool);

/// Runs the tasks of one job.
#[derive(Clone)]
pub(crate) struct Scheduler {
    pub(crate) context: Context,
    pub(crate) choice: Choice,
    /// The method that answered the last task, or led it. Clones share this.
    pub(crate) method: Rc<Cell<Option<Method>>>,
}

impl Scheduler {
    pub(crate) fn new(context: Context, choice: Choice) -> Self {
        Self { context, choice, method: Rc::default() }
    }

    pub(crate) fn with(&self, context: Context) -> Self {
        Self { context, ..self.clone() }
    }

    pub(crate) fn by(&self, choice: Choice) -> Self {
        Self { choice, ..self.clone() }
    }

    /// For listing and counting, where a branching rule asks `auto` for a tree search.
    pub(crate) fn ruled(&self) -> Self {
        let is_ruled = self.choice == Choice::AUTO && self.context.rule.is_some();
        self.by(if is_ruled { Choice::Strategy(Strategy::Bits) } else { self.choice })
    }

    /// Schedulers for problems of so many options, to be solved one after another. Each has its
    /// stretch of the progress bar.
    pub(crate) fn in_turn(
        &self,
        options: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = Self> {
        let sizes = options.map(|options| (options as f64 + 1.0).powi(4));
        let (whole, mut done) = (sizes.clone().sum::<f64>(), 0.0);
        sizes.map(move |size| {
            done += size / whole;
            self.with(self.context.stretch(done - size / whole..done))
        })
    }

    pub(crate) fn for_parts<'p>(
        &self,
        parts: &'p Parts,
    ) -> impl Iterator<Item = (&'p Residual, Self)> {
        parts
            .parts
            .iter()
            .zip(self.in_turn(parts.parts.iter().map(|part| part.problem().option_count())))
    }

    pub(crate) fn run(&self, task: &Rc<Task>) -> Ending {
        self.watch(task, &mut |_, _| {})
    }

    pub(crate) fn watch(&self, task: &Rc<Task>, watcher: Watcher) -> Ending {
        let context = self.context.child(None, None);
        let mut field = Contender::field(task, self.choice, &context);
        let (mut starts, mut looked_for_parts, mut last_chance) = (0, None, None);
        loop {
            let leader = deal(&mut field, task, &context);
            let is_hopeless = last_chance.is_some_and(|end| context.span() > end);
            let stop =
                context.check().and(if is_hopeless { Err(StopReason::Memory) } else { Ok(()) });
            if let Some(run) = field[leader].run() {
                self.method.set(Some(run.method.get()));
                watcher(keeper(&field, leader).unwrap_or(run), stop.is_err());
            }
            stop?;
            if let Some(parts) = self.parts(task, &field, &context, &mut looked_for_parts) {
                return Ok(Reply::Parts(parts));
            }

            let (next, ticks) = next_turn(&mut field, &context);
            // While options are being settled, a fresh start would soon be out of date again.
            if field[next].run().is_none() || !is_surging(&field) {
                field[next].start_if_due(task, &context, &mut starts);
            }
            match field[next].take_turn(ticks) {
                Some(Ok(reply)) => {
                    context.trace(format_args!("{} answers", field[next].method()));
                    context.progress(1.0);
                    self.method.set(Some(field[next].method()));
                    return Ok(reply);
                }
                Some(Err(reason @ (StopReason::GaveUp | StopReason::Memory))) => {
                    context.trace(format_args!("{} drops out: {reason}", field[next].method()));
                    let gone = field.remove(next);
                    self.method.set(Some(gone.method()));
                    if field.iter().all(|other| !other.can_finish()) && gone.can_finish() {
                        gone.run().inspect(|run| watcher(run, true));
                        last_chance = Some(context.span() + LAST_CHANCE);
                    }
                    if field.is_empty() {
                        return Err(if last_chance.is_some() {
                            StopReason::Memory
                        } else {
                            reason
                        });
                    }
                }
                // Any other stop is the whole task's, and is met at the top of the loop.
                Some(Err(_)) | None => {}
            }
            if task.is_solvable.get() && field.iter().any(|contender| !contender.is_scout()) {
                for scout in field.extract_if(.., |contender| contender.is_scout()) {
                    context.trace(format_args!("{} retires: there is a solution", scout.method()));
                }
            }
        }
    }

    /// The independent parts of the problem, if it has several and starting afresh on each is
    /// likely to pay. `looked` is how many options were settled at the last look.
    fn parts(
        &self,
        task: &Task,
        field: &[Contender],
        context: &Context,
        looked: &mut Option<usize>,
    ) -> Option<Parts> {
        let (size, spent) = (task.problem.entry_count() as u64, context.span());
        let settled = task.settled.borrow().clone();
        let can_join = match task.job {
            Job::Count | Job::Usage => !task.is_resumable,
            job => job == Job::Best && lock(&task.incumbents).wanted == 1,
        };
        let left = task.outlook.get().map_or(f64::INFINITY, |best| best.left);
        if !can_join
            || self.choice != Choice::AUTO
            || spent < PARTS_AFTER + PARTS_AFTER_ENTRY * size
            || *looked == Some(settled.facts.len())
            || left < RESTART_GAIN * spent as f64
            || is_surging(field)
        {
            return None;
        }
        *looked = Some(settled.facts.len());
        context.charge(0, PARTS_TICKS * size);
        let [whole] = &task.parts[..] else { return None };
        context.require(2 * Problem::ENTRY_BYTES * size as usize).ok()?;
        let parts = Parts::of(&task.problem.restrict(&whole.and(&settled.facts))?, context)?;
        // Each part has an opening of its own, which a sweep of many small ones does without.
        (left > OPENING * parts.parts.len() as f64).then_some(())?;
        context.trace(format_args!("the problem falls into {} parts", parts.parts.len()));
        Some(parts)
    }
}

/// Sets every share, tells the task and the monitor of the best forecast, and gives the leader.
fn deal(field: &mut [Contender], task: &Task, context: &Context) -> usize {
    let best = Best::of(field.iter().map(Contender::evidence));
    if let Some(run) = field[best.leader].run().filter(|_| best.left.is_finite()) {
        let (method, spent, left) = (run.method.get(), field[best.leader].spent, best.left);
        let pace = run.context.nodes() as f64 / (run.context.span() + 1) as f64;
        task.outlook.set(Some(Outlook { method, spent, left, pace }));
        context.progress(spent / (spent + left));
    }
    for (at, contender) in field.iter_mut().enumerate() {
        let evidence = contender.evidence();
        contender.share = best.share(at, &evidence, task.job);
        if contender.share == 0.0 || evidence.has_opened(task.job) {
            contender.forfeit_opening();
        }
    }
    let top = field.iter().map(|contender| contender.share).fold(f64::MIN_POSITIVE, f64::max);
    field.iter_mut().for_each(|contender| contender.share = (contender.share / top).max(FLOOR));
    best.leader
}

fn is_surging(field: &[Contender]) -> bool {
    field.iter().any(|contender| contender.evidence().signs.is_surging)
}

/// The run to save in place of a leader that would leave nothing, if one is not far behind it.
fn keeper<'f, 'v>(field: &'f [Contender<'v>], leader: usize) -> Option<&'f Run<'v>> {
    let reach = KEEPER_REACH * field[leader].evidence().left?;
    let near = field.iter().filter(|other| other.evidence().left.is_some_and(|left| left <= reach));
    let mut runs = field[leader].run().into_iter().chain(near.filter_map(Contender::run));
    runs.find(|run| run.keeps_progress())
}

/// Lets every contender earn credit until one can pay for a turn. Gives that one, and the turn's
/// ticks. Turns grow with the task's age, since switching costs time and early evidence is worth
/// most.
fn next_turn(field: &mut [Contender], context: &Context) -> (usize, u64) {
    let growth = if context.threads_now() > 1 { THREADED_TURN_GROWTH } else { TURN_GROWTH };
    let longest = (growth * context.span() as f64).clamp(FIRST_TURN, LONGEST_TURN);
    let ticks = |c: &Contender| match c.opening - c.spent {
        rest if rest >= SHORTEST_TURN => rest.min(longest).max(c.wanted as f64),
        _ => (longest * c.share).max(SHORTEST_TURN).max(c.wanted as f64),
    };
    let wait = |at: &usize| (ticks(&field[*at]) - field[*at].credit).max(0.0) / field[*at].share;
    let next = (0..field.len()).min_by(|a, b| wait(a).total_cmp(&wait(b))).expect("one is left");
    let (wait, ticks) = (wait(&next), ticks(&field[next]));
    field.iter_mut().for_each(|contender| contender.credit += wait * contender.share);
    (next, ticks as u64)
}
