//! The complete `bits` search, in slices, with its tree shared out among the racers.

use std::sync::{Mutex, MutexGuard};

use crate::budget::Context;
use crate::methods::learn::Progress;
use crate::tree::{self, Found, Goal, Walk};
use crate::{OptionId, Problem, Residual, Strategy, Subproblem};

/// About the work of one node: the cheaper of counting by masks and unlinking rivals.
pub(super) fn node_work(problem: &Problem) -> u64 {
    let [items, options, entries] =
        [problem.item_count(), problem.option_count(), problem.entry_count()]
            .map(|n| n.max(1) as f64);
    let (by_masks, by_links) =
        (items * options / 1000.0, (entries / options).powi(2) * entries / items);
    20 + by_masks.min(by_links) as u64
}

/// What is left of the tree.
pub(super) struct Tree(Mutex<Parts>);

struct Parts {
    /// The parts that nobody has begun, each with its share of the tree.
    waiting: Vec<(Subproblem, f64)>,
    /// The parts that are waiting or begun.
    unfinished: usize,
    /// The share of the tree that is searched.
    done: f64,
}

impl Tree {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Parts {
            waiting: vec![(Subproblem::default(), 1.0)],
            unfinished: 1,
            done: 0.0,
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().expect("no panic under this lock")
    }
}

/// The part that one racer is searching.
struct Part {
    sub: Subproblem,
    /// `None` for the whole problem.
    residual: Option<Residual>,
    walk: Box<dyn Walk>,
    share: f64,
    /// The share of the part that is searched or given away.
    behind: f64,
}

impl Part {
    fn original(&self, option: OptionId) -> OptionId {
        self.residual.as_ref().map_or(option, |residual| residual.original(option))
    }
}

pub(super) struct Exhaust<'a> {
    problem: &'a Problem,
    context: &'a Context,
    tree: &'a Tree,
    /// Whether other racers may want parts.
    shares: bool,
    part: Option<Part>,
    found: Found,
    /// The work and the share of the tree done at the last forecast.
    checkpoint: (u64, f64),
    /// The work that finishing would take at the pace since the forecast before.
    pub(super) forecast: f64,
    pub(super) work: u64,
}

impl<'a> Exhaust<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        context: &'a Context,
        tree: &'a Tree,
        shares: bool,
    ) -> Self {
        let found = Found::new(Goal::First);
        Self {
            problem,
            context,
            tree,
            shares,
            part: None,
            found,
            checkpoint: (0, 0.0),
            forecast: f64::INFINITY,
            work: 0,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.found.nodes
    }

    /// The options taken, after `Solved`.
    pub(super) fn solution(&self) -> Vec<OptionId> {
        let part = self.part.as_ref().expect("a solution comes from a part");
        let options = self.found.listed().next().expect("the walk listed a solution");
        part.residual.as_ref().map_or_else(|| options.to_vec(), |residual| residual.lift(options))
    }

    /// Searches for about `work` more units.
    pub(super) fn run(&mut self, work: u64) -> Progress {
        let limit = self.work + work;
        while self.work < limit {
            if let Some(part) = &mut self.part {
                let (before, node_work) = (self.found.nodes, node_work(self.problem));
                let finished = part.walk.run(before + 1 + work / node_work, &mut self.found);
                self.work += (self.found.nodes - before) * node_work;
                if self.found.listed().next().is_some() {
                    return Progress::Solved;
                }
                self.report(finished);
            } else if !self.begin_part() {
                self.work = limit;
            }
        }
        let parts = self.tree.lock();
        if self.work >= self.checkpoint.0 + self.checkpoint.0 / 2 {
            let (work, done) = std::mem::replace(&mut self.checkpoint, (self.work, parts.done));
            self.forecast =
                (self.work - work) as f64 * (1.0 - parts.done) / (parts.done - done).max(1e-99);
        }
        if parts.unfinished == 0 { Progress::Exhausted } else { Progress::Paused }
    }

    /// Takes a waiting part, and says whether there was one.
    fn begin_part(&mut self) -> bool {
        let Some((sub, share)) = self.tree.lock().waiting.pop() else { return false };
        self.work += 20 * self.problem.entry_count() as u64;
        let is_whole = sub.forced.is_empty() && sub.forbidden.is_empty();
        let residual = if is_whole { None } else { self.problem.restrict(&sub) };
        if is_whole || residual.is_some() {
            let problem = residual.as_ref().map_or(self.problem, Residual::problem);
            let walk = tree::walk(problem, Strategy::Bits, self.context);
            self.part = Some(Part { sub, residual, walk, share, behind: 0.0 });
        } else {
            let mut parts = self.tree.lock();
            parts.unfinished -= 1;
            parts.done += share;
        }
        true
    }

    /// Tells the others how far this part has come, and leaves them work if there is none waiting.
    fn report(&mut self, finished: bool) {
        let Some(part) = &mut self.part else { return };
        let mut parts = self.tree.lock();
        parts.done += part.share * (part.walk.share_behind() - part.behind);
        if finished {
            parts.unfinished -= 1;
            self.part = None;
            return;
        }
        if self.shares
            && parts.waiting.is_empty()
            && let Some((gift, share)) = part.walk.donate()
        {
            let mut sub = part.sub.clone();
            sub.forced.extend(gift.forced.iter().map(|&option| part.original(option)));
            sub.forbidden.extend(gift.forbidden.iter().map(|&option| part.original(option)));
            parts.waiting.push((sub, part.share * share));
            parts.unfinished += 1;
        }
        part.behind = part.walk.share_behind();
    }
}
