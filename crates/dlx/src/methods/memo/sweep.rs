//! Counting one part: a sweep through the steps that keeps only the states of the next few.
//!
//! The count is linear in the states' values, so any subset of the waiting states can be finished
//! first and the rest later. That is what happens when memory runs short: the rest of a step is
//! set aside, and equal states that arise from it later are then expanded a second time.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::expand::{Expander, Values};
use super::limbs;
use super::part::Part;
use super::plan::Plan;
use super::prune::BATCH;
use super::records::{Heap, Shape, Table, deal};
use crate::budget::Context;
use crate::{Histogram, StopReason};

/// The records of a heap that is merged within the cache.
const HEAP: usize = if cfg!(test) { 1 << 8 } else { 1 << 13 };
const MAX_HEAPS: usize = 1 << 11;
/// The ticks between two looks at the limits.
const SLICE: u64 = 200_000;

struct Worker<'a> {
    expander: Expander<'a>,
    table: Table,
    /// The states that the context has not been charged for.
    uncharged: usize,
}

/// What the workers share during a step.
struct Round<'a> {
    step: usize,
    plan: &'a Plan,
    context: &'a Context,
    heaps: Mutex<Vec<Heap>>,
    /// The words of all records, wherever they wait.
    held: AtomicUsize,
    ceiling: usize,
}

/// A count in progress.
pub(super) struct Sweep<'a> {
    part: &'a Part,
    plan: &'a Plan,
    context: &'a Context,
    workers: Vec<Mutex<Worker<'a>>>,
    /// The work in hand is last; the rest was set aside at earlier steps.
    agenda: Vec<(usize, Vec<Heap>)>,
    held: usize,
    /// The states that have reached the end, by the sums that they carry.
    ended: Histogram,
    /// Taken out of the values whenever only one state was left.
    factor: BigUint,
    was_crowded: bool,
}

const UNPOISONED: &str = "a panic ends the sweep";

impl<'a> Sweep<'a> {
    pub(super) fn new(part: &'a Part, plan: &'a Plan, context: &'a Context) -> Self {
        let shape = Shape { key: plan.words, value: 1 };
        let mut words = vec![0; shape.stride()];
        words[shape.key] = 1;
        let agenda = vec![(0, vec![Heap { shape, words, merged: true }])];
        let (ended, factor, held) = (Histogram::default(), 1u8.into(), shape.stride());
        let mut sweep = Self {
            part,
            plan,
            context,
            workers: Vec::new(),
            agenda,
            held,
            ended,
            factor,
            was_crowded: false,
        };
        sweep.hire(1);
        sweep
    }

    fn hire(&mut self, workers: usize) {
        while self.workers.len() < workers {
            let expander = Expander::new(self.part, self.plan, self.context.level, Values::Counts);
            self.workers.push(Worker { expander, table: Table::default(), uncharged: 0 }.into());
        }
    }

    /// The step that comes next, or `None` at the end.
    pub(super) fn next_step(&self) -> Option<usize> {
        self.agenda.last().map(|(step, _)| *step)
    }

    /// Whether some states are set aside for want of memory.
    pub(super) fn is_crowded(&self) -> bool {
        self.agenda.len() > 1
    }

    /// Charges for the last states, and gives the counts so far.
    pub(super) fn finish(mut self) -> Histogram {
        self.workers
            .iter()
            .for_each(|worker| worker.lock().expect(UNPOISONED).charge(self.context));
        self.ended.scale(&self.factor);
        self.ended
    }

    /// Expands the next step, or as much of it as there is room for.
    pub(super) async fn advance(&mut self) -> Result<(), StopReason> {
        let Some((step, mut heaps)) = self.agenda.pop() else { return Ok(()) };
        if let [heap] = &mut heaps[..] {
            self.factor_out(heap);
        }
        let threads = if heaps.len() > 1 { self.context.threads_now().min(heaps.len()) } else { 1 };
        self.hire(threads);
        let (plan, context, ceiling) = (self.plan, self.context, self.ceiling(step));
        let round =
            Round { step, plan, context, heaps: heaps.into(), held: self.held.into(), ceiling };
        loop {
            let end =
                context.turn_left().saturating_mul(threads as u64).saturating_add(context.ticks());
            let work =
                |worker: usize| self.workers[worker].lock().expect(UNPOISONED).work(&round, end);
            let is_late = match threads {
                1 => work(0)?,
                _ => context
                    .parallel(0..threads, work)
                    .into_iter()
                    .try_fold(false, |any, late| late.map(|late| any | late))?,
            };
            if !is_late {
                break;
            }
            context.pause().await?;
        }
        self.held = round.held.into_inner();
        let rest = round.heaps.into_inner().expect(UNPOISONED);
        if !rest.is_empty() {
            if !std::mem::replace(&mut self.was_crowded, true) {
                context.trace(format_args!("memo sets states aside for want of memory"));
            }
            self.agenda.push((step, rest));
        }
        self.collect_after(step)
    }

    /// How many words may be held before the rest of a step is set aside.
    fn ceiling(&self, step: usize) -> usize {
        // Growing logs, dealing and merging need up to twice the room of the records besides.
        let budget = self.context.memory() / size_of::<u64>() / 3;
        if self.agenda.is_empty() {
            return budget - budget / 4;
        }
        let sharers = ((self.plan.steps() - step) / 2).clamp(1, 32);
        self.held + budget.saturating_sub(self.held) / sharers
    }

    /// Keeps values short where the frontier narrows to one state, as between loosely joined parts.
    fn factor_out(&mut self, heap: &mut Heap) {
        if heap.len() == 1 && self.held == heap.words.len() && self.ended.is_empty() {
            let value = &mut heap.words[heap.shape.key..];
            if limbs::trimmed(value).len() > 1 || value[0] >> 40 != 0 {
                self.factor *= limbs::to_big(value);
                value.fill(0);
                value[0] = 1;
            }
        }
    }

    /// Puts the first logs after `step` that hold anything on the agenda.
    fn collect_after(&mut self, mut step: usize) -> Result<(), StopReason> {
        let mut logs = Vec::new();
        let mut further = true;
        while logs.is_empty() && further {
            step += 1;
            further = false;
            for worker in &mut self.workers {
                let expander = &mut worker.get_mut().expect(UNPOISONED).expander;
                further |= expander.reach > step;
                let (shape, words) = (expander.shape, expander.take(step));
                logs.extend((!words.is_empty()).then_some(Heap { shape, words, merged: false }));
            }
        }
        let Some(limbs) = logs.iter().map(|log| log.shape.value).max() else { return Ok(()) };
        self.held -= logs.iter().map(|log| log.words.len()).sum::<usize>();
        logs.iter_mut().for_each(|log| log.widen(limbs));
        let mut heaps = self.deal(logs);
        if let [heap] = &mut heaps[..] {
            heap.merge(&mut self.workers[0].get_mut().expect(UNPOISONED).table);
        }
        if step < self.plan.steps() {
            self.held += heaps.iter().map(|heap| heap.words.len()).sum::<usize>();
            self.agenda.push((step, heaps));
            return Ok(());
        }
        for mut heap in heaps {
            heap.merge(&mut self.workers[0].get_mut().expect(UNPOISONED).table);
            for (number, record) in heap.words.chunks_exact(heap.shape.stride()).enumerate() {
                self.context.check_at(number)?;
                let (key, value) = record.split_at(heap.shape.key);
                let sums = &key[key.len() - self.part.sums..];
                self.ended.add(sums, &limbs::to_big(value), self.context)?;
            }
        }
        Ok(())
    }

    /// Regroups logs of one shape into heaps that share no key.
    fn deal(&mut self, mut logs: Vec<Heap>) -> Vec<Heap> {
        let (shape, records) = (logs[0].shape, logs.iter().map(Heap::len).sum::<usize>());
        let join = |mut heap: Heap, other: Heap| {
            heap.words.extend(other.words);
            heap
        };
        if records <= 4 * HEAP {
            return if logs.len() == 1 {
                logs
            } else {
                Vec::from_iter(logs.into_iter().reduce(join))
            };
        }
        let count = (records / HEAP).next_power_of_two().min(MAX_HEAPS);
        let room = records / count * shape.stride();
        let heap = |room| Heap { shape, words: Vec::with_capacity(room), merged: false };
        let mut heaps = Vec::from_iter((0..count).map(|_| heap(room + room / 8)));
        if let [log] = &logs[..] {
            deal(&log.words, &mut heaps);
        } else {
            // Each thread fills small heaps of its own, and empties them from a different start.
            let shared = Vec::from_iter(heaps.iter_mut().map(Mutex::new));
            self.context.parallel(0..logs.len(), |log| {
                let mut own = Vec::from_iter((0..count).map(|_| heap(0)));
                for piece in logs[log].words.chunks(64 * count * shape.stride()) {
                    deal(piece, &mut own);
                    for target in (0..count).map(|turn| (turn + log * count / logs.len()) % count) {
                        shared[target]
                            .lock()
                            .expect(UNPOISONED)
                            .words
                            .append(&mut own[target].words);
                    }
                }
            });
        }
        for (log, worker) in logs.drain(..).zip(&mut self.workers) {
            worker.get_mut().expect(UNPOISONED).recycle(log.words, self.context);
        }
        heaps.retain(|heap| !heap.words.is_empty());
        heaps
    }
}

impl Worker<'_> {
    /// Fresh pages cost more than the work on them, but spare logs must stay a small part of
    /// memory.
    fn recycle(&mut self, log: Vec<u64>, context: &Context) {
        if log.capacity() * size_of::<u64>() <= context.memory() / 32 / context.threads {
            self.expander.recycle(log);
        }
    }

    fn charge(&mut self, context: &Context) {
        context.charge(std::mem::take(&mut self.uncharged) as u64, self.expander.take_ticks());
    }

    /// Expands heaps until there are none or no room is left, but at least one state. Says
    /// whether it stopped early, because the context had spent `end`.
    fn work(&mut self, round: &Round, end: u64) -> Result<bool, StopReason> {
        let moves = &round.plan.moves[round.step];
        let most_ways = moves.iter().map(|choice| choice.ways).max().unwrap_or(1);
        loop {
            let Some(mut heap) = round.heaps.lock().expect(UNPOISONED).pop() else {
                return Ok(false);
            };
            let before = heap.words.len();
            heap.merge(&mut self.table);
            let mut tops = heap.words.chunks_exact(heap.shape.stride()).map(|r| r[r.len() - 1]);
            let overflows = most_ways > 1 && tops.any(|top| top >= u64::MAX / most_ways);
            heap.widen(self.expander.shape.value.max(heap.shape.value + usize::from(overflows)));
            let padding = self.expander.widen(round.step, heap.shape.value);
            // Adding a wrapped difference subtracts.
            round.held.fetch_add((padding + heap.words.len()).wrapping_sub(before), Relaxed);

            let stride = heap.shape.stride();
            let (mut full, mut is_late) = (false, false);
            while !heap.words.is_empty() && !full && !is_late {
                let room = round.ceiling.saturating_sub(round.held.load(Relaxed));
                let count = (room / stride / moves.len()).clamp(1, BATCH).min(heap.len());
                let start = heap.words.len() - count * stride;
                let logged = self.expander.expand(round.step, &heap.words[start..]);
                heap.words.truncate(start);
                let growth = (logged * stride).wrapping_sub(count * stride);
                full = round.held.fetch_add(growth, Relaxed).wrapping_add(growth) > round.ceiling;
                self.uncharged += count;
                if self.expander.ticks >= SLICE {
                    self.charge(round.context);
                    round.context.check()?;
                    is_late = round.context.ticks() >= end;
                }
            }
            if heap.words.is_empty() {
                self.recycle(heap.words, round.context);
            } else {
                if heap.words.capacity() > 2 * heap.words.len() {
                    heap.words.shrink_to_fit();
                }
                round.heaps.lock().expect(UNPOISONED).push(heap);
            }
            if full || is_late {
                return Ok(!full);
            }
        }
    }
}
