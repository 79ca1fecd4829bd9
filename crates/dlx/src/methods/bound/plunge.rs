//! One thread's branch and bound. It plunges from the most promising node for as long as the
//! nodes that it meets stay promising, and then gives the rest back.

use std::sync::Arc;

use super::backlog::Backlog;
use super::branch;
use super::gap_tree::{GapTree, Moves};
use super::open::{Decision, Mark, Open};
use super::prices::Prices;
use super::simplex::{Simplex, Status};
use crate::budget::Context;
use crate::{OptionId, StopReason};

/// Without a simplex, the price adjustments at the root and at other nodes.
const ROOT_ROUNDS: usize = 2000;
const NODE_ROUNDS: usize = 12;

/// The simplex runs for about so many ticks at a time.
const SLICE: u64 = 500_000;

/// A plunge goes on while its bound lies in this lowest part of the gap.
const PLUNGE_SHARE: f64 = 0.25;
/// Without a solution to measure by, it backs up so many times.
const PLUNGE_RETREATS: usize = 8;

/// A node of so many options is tried as a tree, until tries show how large one may be. A try may
/// take as long as so many nodes.
const FIRST_REACH: f64 = 128.0;
const WORTH_NODES: f64 = 3.0;

/// The other side of a branch on the path.
#[derive(Clone, Copy)]
struct Sibling {
    decision: Decision,
    bound: i64,
    mark: Mark,
    depth: usize,
}

/// What the root has shown, for every later plunge.
struct Root {
    mark: Mark,
    /// What its undecided options cost at least, and each one's surplus beyond that.
    bound: f64,
    prices: Prices,
    simplex: Option<Simplex>,
}

#[derive(Clone)]
pub(super) struct Plunger<'a> {
    backlog: &'a Backlog<'a>,
    context: Context,
    number: usize,
    pub(super) open: Open<'a>,
    prices: Prices,
    /// The relaxation, and a copy for trying branches. A large problem has none.
    simplex: Option<Simplex>,
    trial: Option<Simplex>,
    /// The most options of a node that is tried as a tree.
    reach: f64,
    root: Option<Arc<Root>>,
    path: Vec<Decision>,
    siblings: Vec<Sibling>,
    /// No solution below the current node costs less.
    bound: i64,
    /// The mean ticks of a node of late, without finishing.
    node_ticks: f64,
}

impl<'a> Plunger<'a> {
    pub(super) fn new(backlog: &'a Backlog<'a>, context: &Context) -> Self {
        let problem = backlog.residual.problem();
        let prices = Prices::new(problem);
        Self {
            backlog,
            context: context.clone(),
            number: 0,
            open: Open::new(problem),
            simplex: Simplex::new(problem, prices.scale, backlog.grain, context),
            prices,
            trial: None,
            reach: FIRST_REACH,
            root: None,
            path: Vec::new(),
            siblings: Vec::new(),
            bound: i64::MIN,
            node_ticks: 0.0,
        }
    }

    /// About the bytes that each thread takes.
    pub(super) fn bytes(&self) -> usize {
        let problem = self.open.problem;
        64 * (problem.option_count() + problem.item_count() + 1)
            + 2 * self.simplex.as_ref().map_or(0, Simplex::bytes)
    }

    /// Bounds the root, and gives its moves unless that leaves nothing to search.
    pub(super) async fn start(&mut self) -> Result<Option<Moves>, StopReason> {
        let Some(bound) = self.tighten().await? else { return Ok(None) };
        self.node_ticks = self.context.ticks() as f64 / 8.0;
        let moves = Moves::new(&self.open, &self.prices, bound, &self.context);
        let (mark, prices, simplex) = (self.open.mark(), self.prices.clone(), self.simplex.take());
        self.root = Some(Arc::new(Root { mark, bound, prices, simplex }));
        Ok(Some(moves))
    }

    /// A search from the same root for one thread.
    pub(super) fn fork(&self, number: usize, context: Context) -> Self {
        let simplex = self.root.as_ref().and_then(|root| root.simplex.clone());
        Self { number, context, simplex, ..self.clone() }
    }

    /// Works on the backlog until it is stopped.
    pub(super) async fn run(mut self) -> Result<(), StopReason> {
        loop {
            match self.backlog.next(self.number) {
                Some((bound, path)) if !self.backlog.cuts_off(bound) => {
                    self.plunge(bound, &path).await?
                }
                Some(_) => self.context.pay(50).await?,
                // Nothing is waiting, so the rest of the turn is given up.
                None => self.context.afford(u64::MAX).await?,
            }
        }
    }

    fn allowed(&self) -> Option<f64> {
        self.backlog.allowed(&self.open)
    }

    async fn plunge(&mut self, bound: i64, path: &[Decision]) -> Result<(), StopReason> {
        let mut is_open = self.go_to(path);
        let mut retreats = 0;
        self.bound = bound;
        loop {
            while is_open {
                is_open = self.descend().await?;
            }
            retreats += 1;
            let limit = self.backlog.limit();
            self.siblings.retain(|sibling| limit.is_none_or(|limit| sibling.bound < limit));
            let Some(last) = self.siblings.last().map(|sibling| sibling.bound) else {
                return Ok(());
            };
            let floor = self.backlog.floor().unwrap_or(last) as f64;
            let is_promising = limit.map_or(retreats <= PLUNGE_RETREATS, |limit| {
                last as f64 - floor <= PLUNGE_SHARE * (limit as f64 - floor)
            });
            if !is_promising {
                self.give_back(usize::MAX);
            }
            let Some(sibling) = self.siblings.pop() else { return Ok(()) };
            self.open.undo(sibling.mark);
            self.path.truncate(sibling.depth);
            self.bound = sibling.bound;
            is_open = self.decide(sibling.decision);
        }
    }

    /// Puts so many of the shallowest siblings on the backlog, as far as there is room.
    fn give_back(&mut self, most: usize) {
        let is_added = |sibling: &&Sibling| {
            self.context.charge(0, 200 + 2 * sibling.depth as u64);
            self.backlog.add(sibling.bound, &self.path[..sibling.depth], sibling.decision)
        };
        let added = self.siblings.iter().take(most).take_while(is_added).count();
        self.siblings.drain(..added);
    }

    /// Follows a path from the root, and says whether it could.
    fn go_to(&mut self, path: &[Decision]) -> bool {
        let root = self.root.clone().expect("the search has started");
        self.open.undo(root.mark);
        self.path.clear();
        if let Some(allowed) = self.allowed() {
            self.open.retain(|option| root.bound + root.prices.surplus(option).max(0.0) <= allowed);
        }
        // The root's basis is nearer than that of an unrelated node, and has less rounding in it.
        if let (Some(own), Some(first)) = (&mut self.simplex, &root.simplex)
            && (own.copy_ticks() as f64) < self.node_ticks
        {
            own.copy(first, false);
        }
        path.iter().all(|&decision| self.decide(decision))
    }

    fn decide(&mut self, decision: Decision) -> bool {
        self.path.push(decision);
        self.open.decide(decision)
    }

    /// Goes one node deeper, unless this one is done with.
    async fn descend(&mut self) -> Result<bool, StopReason> {
        let before = self.context.ticks();
        let Some(bound) = self.tighten().await? else { return Ok(false) };
        let least = self.siblings.first().map_or(self.bound, |first| first.bound.min(self.bound));
        if !self.backlog.hold(self.number, least) {
            // Another thread may be idle.
            self.give_back(1);
        }
        let relaxing = self.context.ticks() - before;
        if self.finish(bound).await? {
            return Ok(false);
        }
        let before = self.context.ticks();
        let allowed = self.allowed();
        let sides = match &self.simplex {
            Some(simplex) => {
                let trial = (&mut self.trial, allowed.unwrap_or(f64::INFINITY), self.path.len());
                branch::by_relaxation(&mut self.open, simplex, trial, &self.context).await?
            }
            None => None,
        };
        let sides =
            sides.or_else(|| branch::by_surplus(&self.open, &self.prices, self.simplex.as_ref()));
        self.node_ticks +=
            ((relaxing + self.context.ticks() - before) as f64 - self.node_ticks) / 8.0;
        let Some([first, decision]) = sides else { return Ok(false) };
        let (bound, mark, depth) = (self.bound, self.open.mark(), self.path.len());
        self.siblings.push(Sibling { decision, bound, mark, depth });
        Ok(self.decide(first))
    }

    /// Tries to search the whole node as a tree, if nodes of its size have paid so far. Says
    /// whether it did.
    async fn finish(&mut self, bound: f64) -> Result<bool, StopReason> {
        let (size, context) = (self.open.live().len() as f64, &self.context);
        if size > self.reach {
            self.reach *= 1.01;
            return Ok(false);
        }
        let (start, most) = (context.ticks(), (WORTH_NODES * self.node_ticks) as u64 + 10_000);
        let moves = Moves::new(&self.open, &self.prices, bound, context);
        let mut tree = GapTree::new(&self.open, (&moves, moves.all.len()), self.backlog, context);
        while let Some(tree) = tree.as_mut().filter(|_| context.ticks() - start <= most) {
            if tree.run(SLICE.min(most / 4), context) {
                if 3 * (context.ticks() - start) < most {
                    self.reach = self.reach.max(1.3 * size);
                }
                return Ok(true);
            }
            context.pause().await?;
        }
        self.reach = 0.85 * size;
        Ok(false)
    }

    /// Takes what must be taken and rules out what is too dear. Gives what the undecided options
    /// cost at least, unless nothing below matters.
    async fn tighten(&mut self) -> Result<Option<f64>, StopReason> {
        loop {
            loop {
                let took = self.open.propagate();
                self.context.charge(0, self.open.take_ticks());
                self.context.pause().await?;
                match took {
                    None => return Ok(None),
                    Some(false) => break,
                    Some(true) => {}
                }
            }
            self.context.charge(1, 0);
            if self.open.neediest().is_none() {
                self.backlog.offer(self.open.taken(), &self.context);
            }
            let bound = self.relax().await?;
            self.round();
            self.raise_bound(bound);
            let allowed = self.allowed().unwrap_or_else(|| self.dearest());
            if bound > allowed || self.backlog.cuts_off(self.bound) {
                return Ok(None);
            }
            self.open.retain(|option| bound + self.prices.surplus(option).max(0.0) <= allowed);
            if !self.open.is_pressed() {
                return Ok(Some(bound));
            }
        }
    }

    /// More than the undecided options can cost, so that a bound above it shows there is no solution.
    fn dearest(&self) -> f64 {
        let costs = self.open.live().iter().map(|&option| self.open.problem.cost(option).max(0));
        2.0 * costs.sum::<i64>() as f64 + 1.0
    }

    fn raise_bound(&mut self, rest: f64) {
        self.bound = self.bound.max(self.backlog.at_least(&self.open, rest));
        if self.root.is_none() {
            self.backlog.raise_floor(self.bound);
        }
    }

    /// What the undecided options cost at least.
    async fn relax(&mut self) -> Result<f64, StopReason> {
        let goal = self.allowed();
        let cutoff = goal.unwrap_or_else(|| self.dearest());
        let Some(simplex) = &mut self.simplex else {
            let rounds = if self.root.is_none() { ROOT_ROUNDS } else { NODE_ROUNDS };
            return self.prices.bound(&mut self.open, goal, rounds, &self.context).await;
        };
        simplex.load(&self.open);
        loop {
            let simplex = self.simplex.as_mut().expect("it was loaded");
            let status = simplex.solve(&self.open, cutoff, SLICE);
            self.context.charge(0, simplex.take_ticks());
            // Only the root's bound is of use before it is final.
            if status != Status::Paused || self.root.is_none() {
                let bound = self.prices.bound_by(&mut self.open, |item| simplex.price(item));
                if status != Status::Paused {
                    return Ok(bound);
                }
                self.raise_bound(bound);
            }
            self.context.pause().await?;
        }
    }

    /// Offers what the relaxation nearly takes, if that is a solution.
    fn round(&mut self) {
        let Some(simplex) = self.simplex.as_ref().filter(|simplex| simplex.is_nearly_whole())
        else {
            return;
        };
        let is_taken = |&option: &OptionId| simplex.value(option) > 0.5;
        let taken = Vec::from_iter(self.open.live().iter().copied().filter(is_taken));
        let mark = self.open.mark();
        if taken.into_iter().all(|option| self.open.decide(Decision::Take(option)))
            && self.open.neediest().is_none()
        {
            self.backlog.offer(self.open.taken(), &self.context);
        }
        self.open.undo(mark);
    }
}
