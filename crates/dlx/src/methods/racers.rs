//! A search for solutions that each thread runs with a seed of its own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::run::{Run, Signs};
use super::task::{Ending, Reply};
use crate::budget::Context;
use crate::{OptionId, Problem, Residual, StopReason};

/// The ticks between two looks at the limits and at the other racers.
const SLICE: u64 = 250_000;

/// How a slice of work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Paused,
    Solved,
    /// It has no further solution to find.
    Exhausted,
    OutOfMemory,
}

pub(super) trait Racer: Send {
    /// The ticks of setting one up, for each entry of the problem.
    const SET_UP: u64;

    /// About the bytes that one takes.
    fn footprint(problem: &Problem) -> usize;

    /// Searches for about `ticks` more. After `Solved` it looks for another solution.
    fn run(&mut self, ticks: u64) -> Progress;

    /// Its nodes and ticks so far.
    fn spent(&self) -> (u64, u64);

    /// The options taken, after `Solved`.
    fn solution(&self) -> Vec<OptionId>;

    /// Says how it is getting on.
    fn report(&self, signs: &mut Signs);
}

/// Sets a racer up within the context's seed and memory.
type Start<'a, R> = &'a (dyn Fn(&Context) -> Result<R, StopReason> + Sync);

pub(super) struct Racers<'a, R> {
    start: Start<'a, R>,
    /// The first keeps the job's seed. Each is set up in its first turn.
    racers: Vec<(Context, Option<R>)>,
    set_up: u64,
}

impl<'a, R: Racer> Racers<'a, R> {
    /// Up to `most` racers, as far as the threads and the memory go.
    pub(super) fn new(
        problem: &Problem,
        most: usize,
        context: &Context,
        start: Start<'a, R>,
    ) -> Self {
        let count = match most.min(context.threads) {
            1 => 1,
            many => many.min(context.memory() / (2 * R::footprint(problem) + 1)).max(1),
        };
        let racer = |index: u64| {
            let mut own = context.serial();
            own.seed = context.seed.wrapping_add(index << 32);
            own.memory_share /= count as f64;
            (own, None)
        };
        let set_up = R::SET_UP * (problem.entry_count() + problem.item_count()) as u64;
        Self { start, racers: (0..count as u64).map(racer).collect(), set_up }
    }

    /// Runs until a racer has found a solution or is exhausted, and gives that one.
    /// `watch` sees the racers that have started after each turn that decides nothing.
    pub(super) async fn next(
        &mut self,
        run: &Run<'_>,
        mut watch: impl FnMut(&mut [&mut R]),
    ) -> Result<(Progress, &mut R), StopReason> {
        let (context, start, set_up) = (&run.context, self.start, self.set_up);
        loop {
            context.afford(if self.racers[0].1.is_none() { set_up } else { 1 }).await?;
            let (ticks, is_decided) = (context.turn_left(), AtomicBool::new(false));
            let starters = self.racers.iter_mut().take(context.threads_now());
            let ends = context.parallel(starters, |(own, slot)| {
                let mut left = ticks;
                let racer = match slot {
                    Some(racer) => racer,
                    None => {
                        own.charge(0, set_up);
                        left = left.saturating_sub(set_up);
                        slot.insert(start(own)?)
                    }
                };
                let mut progress = Progress::Paused;
                while left > 0 && !is_decided.load(Relaxed) && own.check().is_ok() {
                    let before = racer.spent();
                    progress = racer.run(left.min(SLICE));
                    let (nodes, ticks) = racer.spent();
                    own.charge(nodes - before.0, ticks - before.1);
                    left = left.saturating_sub(ticks - before.1);
                    is_decided.fetch_or(progress != Progress::Paused, Relaxed);
                }
                if progress == Progress::OutOfMemory {
                    Err(StopReason::Memory)
                } else {
                    Ok(progress)
                }
            });
            let winner = ends.iter().position(|end| end.is_ok_and(|end| end != Progress::Paused));
            if let Some(first) = &self.racers[0].1 {
                first.report(&mut run.signs.borrow_mut());
                run.signs.borrow_mut().lists = true;
            }
            match winner {
                Some(at) => {
                    return Ok((ends[at]?, self.racers[at].1.as_mut().expect("it has run")));
                }
                None => ends.into_iter().try_for_each(|end| end.map(drop))?,
            }
            watch(&mut Vec::from_iter(self.racers.iter_mut().filter_map(|racer| racer.1.as_mut())));
        }
    }

    /// Shows the solutions that the racers find. They are incomplete, so running out proves
    /// nothing.
    pub(super) async fn show_all(&mut self, run: &Run<'_>, residual: &Residual) -> Ending {
        while let (Progress::Solved, racer) = self.next(run, |_| {}).await? {
            if run.show(&residual.lift(&racer.solution()))?.is_break() {
                return Ok(Reply::Enough);
            }
        }
        Err(StopReason::GaveUp)
    }
}
