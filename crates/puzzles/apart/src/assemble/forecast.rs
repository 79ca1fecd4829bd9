//! What comes before the search: a forecast of it, and dropping options that would waste it.

use dlx::StopReason;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Assembler, Task};
use crate::meter::Meter;

/// The random paths of a forecast, unless there are more tasks.
const PATHS: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    /// The nodes of the tree if nothing were cut off.
    pub(crate) nodes: f64,
    /// The work of the search, which does cut locks off, but for taking assemblies apart.
    pub(crate) ticks: f64,
}

impl Assembler<'_> {
    /// Forecasts the search of `tasks`, taking each node on a random path for all its siblings.
    pub(crate) fn forecast(
        &mut self,
        tasks: &[Task],
        meter: &mut Meter,
    ) -> Result<Forecast, StopReason> {
        let (mut random, mut forecast) = (Pcg64Mcg::seed_from_u64(0), Forecast::default());
        let paths = PATHS.next_multiple_of(tasks.len().max(1));
        for task in tasks.iter().cycle().take(paths) {
            let (mut weight, mut is_locked) = (tasks.len() as f64 / paths as f64, false);
            let live = self.path.start(&task.live);
            let mut next = self.open(task, live, meter);
            while let Some(node) = next.take().filter(|node| !node.branches.is_empty()) {
                let (count, before) = (node.branches.len(), meter.ticks);
                let (first, mut tried) = (random.random_range(0..count), 0);
                // Most branches are dead ends, and a path that stopped at one would see little.
                while next.is_none() && tried < count {
                    let branch = node.branches.start + (first + tried) % count;
                    let (option, mut node) = (self.path.live[branch], node.clone());
                    node.branches.start = branch + 1;
                    let live = self.path.take(option, node.rest(), meter)?;
                    (next, tried) = (self.open(task, live, meter), tried + 1);
                    if next.is_none() {
                        self.path.undo();
                    }
                }
                forecast.nodes += weight * count as f64;
                weight *= count as f64 / tried as f64;
                forecast.ticks +=
                    if is_locked { 0.0 } else { weight * (meter.ticks - before) as f64 };
                if let Some(&option) = self.path.taken.last().filter(|_| next.is_some()) {
                    is_locked |= self.partial.push(option);
                }
            }
            while let Some(option) = self.path.undo() {
                self.partial.pop(option);
            }
        }
        Ok(forecast)
    }

    /// Drops the options of a task that at once leave some item without any, for as long as a
    /// round drops an eighth of them and the meter is short of `until`.
    pub(crate) fn narrow(
        &mut self,
        task: &mut Task,
        until: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let mut before = usize::MAX;
        while task.live.len() < before - before / 8 {
            before = task.live.len();
            let mut live = self.path.start(&task.live);
            for at in (0..before).rev() {
                if meter.ticks > until {
                    break;
                }
                let rest = self.path.take(task.live[at], live.clone(), meter)?;
                if self.path.open(rest, meter).is_none() {
                    task.live.swap_remove(at);
                    live.end -= 1;
                    self.path.live.swap(at, live.end);
                }
                self.path.undo();
            }
        }
        task.live.sort_unstable();
        Ok(())
    }
}
