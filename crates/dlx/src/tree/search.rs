//! A tree search that runs in turns, on any number of threads.
//!
//! A thread that sees another idle gives it the untried branches of its shallowest node. Uneven
//! branches are thereby split again for as long as it matters. At the end of a turn every thread
//! puts its branch down as it stands.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};

use rayon::Scope;

use super::branch::Branch;
use super::space::{Goal, Kernels};
use super::walk::Tree;
use crate::budget::{Context, lock};
use crate::model::Lists;
use crate::{OptionId, Problem, Subproblem};

/// What a search has come to.
#[derive(Clone, Copy)]
pub(crate) struct Searched {
    pub(crate) solutions: u128,
    /// The share of the tree, if sibling branches are equally large.
    pub(crate) share: f64,
    pub(crate) kernels: Kernels,
    pub(crate) gap: f32,
}

/// What no thread is working on.
struct Agenda {
    /// Sub-problems that are not begun, each with its share of the tree. The last goes first.
    waiting: Vec<(Subproblem, f64)>,
    begun: Vec<Branch>,
}

pub(crate) struct TreeSearch {
    problem: Problem,
    tree: Tree,
    goal: Goal,
    context: Context,
    agenda: Mutex<Agenda>,
    searched: Mutex<Searched>,
    workers: AtomicUsize,
    /// Set when the receiver has seen enough. The search cannot go on after that.
    halted: AtomicBool,
}

impl TreeSearch {
    /// A search of `parts`, the last first.
    pub(crate) fn new(
        problem: &Problem,
        parts: Vec<Subproblem>,
        (tree, goal): (Tree, Goal),
        context: &Context,
    ) -> Self {
        let share = 1.0 / parts.len() as f64;
        let waiting = parts.into_iter().map(|part| (part, share)).collect();
        let agenda = Mutex::new(Agenda { waiting, begun: Vec::new() });
        let (kernels, workers, halted) = Default::default();
        let searched =
            Mutex::new(Searched { solutions: 0, share: 0.0, kernels, gap: f32::INFINITY });
        let (problem, context) = (problem.clone(), context.clone());
        Self { problem, tree, goal, context, agenda, searched, workers, halted }
    }

    pub(crate) fn searched(&self) -> Searched {
        *lock(&self.searched)
    }

    pub(crate) fn is_finished(&self) -> bool {
        let agenda = lock(&self.agenda);
        agenda.waiting.is_empty() && agenda.begun.is_empty()
    }

    /// The solutions so far, and disjoint parts that hold all others. The smallest tend to come
    /// last.
    pub(crate) fn rest(&self) -> (u128, Vec<Subproblem>) {
        let (agenda, mut solutions) = (lock(&self.agenda), self.searched().solutions);
        let mut parts = Vec::from_iter(agenda.waiting.iter().map(|(part, _)| part.clone()));
        for (rest, repeated) in agenda.begun.iter().map(Branch::rest) {
            parts.extend(rest);
            solutions -= repeated;
        }
        (solutions, parts)
    }

    /// Searches for about `ticks` on each thread, or until the context stops. `receive` takes each
    /// sorted solution on the calling thread, unless the goal is a count.
    pub(crate) fn run(
        &self,
        ticks: u64,
        mut receive: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut receive = |batch: Lists<OptionId>| {
            let flow = batch.iter().try_for_each(&mut receive);
            self.halted.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        let threads = self.context.threads_now();
        let end = self.context.ticks().saturating_add(ticks.saturating_mul(threads as u64));
        if let Some(pool) = self.context.pool() {
            let (out, batches) = sync_channel(threads);
            self.workers.store(1, Relaxed);
            self.context.spread(threads, || {
                pool.in_place_scope(|scope| {
                    scope.spawn(move |scope| self.share_out(end, scope, out));
                    _ = batches.into_iter().try_for_each(&mut receive);
                });
            });
        } else {
            self.work(end, |_| {}, |batch| _ = receive(batch));
        }
        if self.halted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// One thread's work. Whenever a thread is idle, it starts the same on that.
    fn share_out<'s>(&'s self, end: u64, scope: &Scope<'s>, out: SyncSender<Lists<OptionId>>) {
        let is_one_idle = || self.workers.load(Relaxed) < self.context.threads;
        let offer = |branch: &mut Branch| {
            let Some(mut agenda) = is_one_idle().then(|| lock(&self.agenda)) else { return };
            if agenda.waiting.is_empty() && agenda.begun.is_empty() {
                agenda.waiting.extend(branch.donate());
            }
            if agenda.waiting.len() + agenda.begun.len() > 0 && is_one_idle() {
                self.workers.fetch_add(1, Relaxed);
                let out = out.clone();
                scope.spawn(move |scope| self.share_out(end, scope, out));
            }
        };
        // The receiver is gone when it has had enough, or has panicked.
        self.work(end, offer, |batch| _ = self.halted.fetch_or(out.send(batch).is_err(), Relaxed));
        self.workers.fetch_sub(1, Relaxed);
    }

    /// Searches branches until the context has spent `end`.
    fn work(&self, end: u64, offer: impl Fn(&mut Branch), mut send: impl FnMut(Lists<OptionId>)) {
        let mut current: Option<Branch> = None;
        while self.context.ticks() < end
            && !self.halted.load(Relaxed)
            && self.context.check().is_ok()
        {
            if current.is_none() {
                let Some(next) = self.next_branch() else { break };
                current = next;
            }
            let Some(branch) = &mut current else { continue };
            offer(branch);
            let (finished, share) = branch.step(end.saturating_sub(self.context.ticks()));
            let mut searched = lock(&self.searched);
            searched.solutions += u128::from(branch.found.solutions);
            searched.share += share;
            searched.kernels.add(branch.found.kernels);
            searched.gap = searched.gap.min(branch.found.gap);
            drop(searched);
            if branch.found.listed.len() > 0 {
                send(branch.lifted());
            }
            // A walk for one solution must not go on after it.
            if finished || self.goal == Goal::First && branch.found.solutions > 0 {
                current = None;
            }
        }
        lock(&self.agenda).begun.extend(current);
    }

    /// A branch from the agenda, if there is any; itself `None` if its forced options clash.
    fn next_branch(&self) -> Option<Option<Branch>> {
        let mut agenda = lock(&self.agenda);
        if let Some(branch) = agenda.begun.pop() {
            return Some(Some(branch));
        }
        let (part, share) = agenda.waiting.pop()?;
        drop(agenda);
        let branch =
            Branch::new(&self.problem, (part, share), (self.tree, self.goal), &self.context);
        lock(&self.searched).share += if branch.is_none() { share } else { 0.0 };
        Some(branch)
    }
}
