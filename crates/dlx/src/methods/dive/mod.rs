//! Short randomised searches that learn where failures gather and which kinds are awkward.

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

mod counters;
mod descent;
mod stock;
mod tables;
#[cfg(test)]
mod tests;

use self::descent::{Descent, Outlook};
use self::stock::Stock;
use super::luby::Luby;
use super::racers::{Progress, Racer, Racers};
use super::run::{Run, Signs};
use super::task::{Ending, Reply};
use crate::budget::Context;
use crate::{OptionId, Problem, StopReason};

/// How many dead ends are remembered.
const DEAD_ENDS: usize = 1 << 15;

/// What a failure adds to an item's weight of 1, and how much of that outlives a run. Heavier
/// weights pull the search away from the items with the fewest options, and lose.
const FAILURE: f32 = 0.008;
const FADE: f32 = 0.4;
/// How far chance may raise an option's rank.
const NOISE: f32 = 0.3;
/// The share of runs that start from nothing.
const FULL_RESTARTS: f64 = 0.08;

/// The most that the tables may take, since setting larger ones up costs more than it gains.
const MOST_BYTES: usize = 1 << 29;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let problem = residual.problem();
    let start = |context: &Context| {
        let bytes = MOST_BYTES.min(context.memory());
        Dive::new(problem, context.seed, bytes, context.level).ok_or(StopReason::GaveUp)
    };
    Racers::new(problem, usize::MAX, &run.context, &start).show_all(run, residual).await
}

/// An open node, whose untried options are `branches[start..]` when it is the deepest.
struct Node {
    start: usize,
    hash: u64,
}

/// An incomplete search: it knows dead ends only by their hashes, so `Exhausted` proves nothing.
struct Dive {
    descent: Descent,
    stock: Stock,
    open: Vec<Node>,
    /// Options and their ranks, the next to try last.
    branches: Vec<(u32, OptionId)>,
    /// The hash of the items that the path covers, and each item's part in it.
    hash: u64,
    keys: Vec<u64>,
    dead_ends: Vec<u64>,
    /// For each lane, one over a weight that grows with its failures.
    factors: Vec<f32>,
    luby: Luby,
    /// The patience of the shortest run.
    unit: u64,
    /// The work that this run may do without getting deeper, and when that is up.
    patience: u64,
    deadline: u64,
    deepest: usize,
    random: Pcg64Mcg,
    nodes: u64,
    /// The most options that were taken at a dead end, and the fewest lanes unmet at such a one.
    record: usize,
    gap: usize,
    mean_need: f64,
}

impl Dive {
    /// A dive, unless it could take more than `bytes`.
    fn new(problem: &Problem, seed: u64, bytes: usize, level: Level) -> Option<Self> {
        let descent = Descent::new(problem, bytes.checked_sub(8 * DEAD_ENDS)?, level)?;
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let item_keys: Vec<u64> = problem.items().map(|_| random.random()).collect();
        let key = |option| {
            problem.entries(option).iter().fold(0u64, |sum, entry| {
                let colour = entry.colour.map_or(0, |colour| u64::from(colour.index()) + 1);
                let key = item_keys[entry.item.index()];
                sum.wrapping_add(key ^ key.rotate_left(29).wrapping_mul(colour))
            })
        };
        Some(Self {
            stock: Stock::new(problem, &mut random),
            open: Vec::new(),
            branches: Vec::new(),
            hash: 1,
            keys: problem.options().map(key).collect(),
            dead_ends: vec![0; DEAD_ENDS],
            factors: vec![1.0; descent.lanes()],
            luby: Luby::new(),
            patience: 0,
            unit: 120_000 + 48 * problem.option_count() as u64,
            deadline: 0,
            deepest: 0,
            random,
            nodes: 0,
            record: 0,
            gap: descent.lanes(),
            mean_need: problem.mean_need(),
            descent,
        })
    }

    /// The work so far, of which a unit is two thirds of a tick.
    fn work(&self) -> u64 {
        2 * self.descent.work
    }

    fn open_node(&mut self, lane: usize) {
        if self.open.len() > self.deepest {
            (self.deepest, self.deadline) = (self.open.len(), self.work() + self.patience);
        }
        let start = self.branches.len();
        self.descent.options(lane).for_each(|option| {
            let rank = self.stock.rank(option) * (1.0 + NOISE * self.random.random::<f32>());
            self.branches.push((!rank.to_bits(), option));
        });
        self.branches[start..].sort_unstable();
        self.descent.work += 50 + 20 * (self.branches.len() - start) as u64;
        self.open.push(Node { start, hash: self.hash });
    }

    /// Takes the next untried option, backing up as needed, and says whether there was one.
    fn advance(&mut self) -> bool {
        let slot = |hash: u64| (hash >> 32) as usize % DEAD_ENDS;
        while let Some(&Node { start, hash }) = self.open.last() {
            if self.branches.len() == start {
                self.dead_ends[slot(hash)] = hash;
                self.open.pop();
                if !self.open.is_empty() {
                    self.untake(true);
                }
            } else if let Some((_, option)) = self.branches.pop() {
                self.hash = hash.wrapping_add(self.keys[option.index()]);
                if self.dead_ends[slot(self.hash)] != self.hash {
                    self.descent.take(option);
                    self.stock.take(option);
                    return true;
                }
            }
        }
        false
    }

    fn untake(&mut self, won: bool) {
        self.stock.untake(self.descent.untake(), won);
    }

    /// Starts a new run, by taking up the last few options or all of them.
    fn take_up(&mut self) {
        let share = if self.random.random_bool(FULL_RESTARTS) {
            1.0
        } else {
            self.random.random::<f64>().powi(2)
        };
        let keep = (self.open.len() as f64 * (1.0 - share)) as usize;
        while self.open.len() > keep {
            self.untake(false);
            let node = self.open.pop().expect("there are more nodes than that");
            self.branches.truncate(node.start);
            self.hash = node.hash;
        }
        for factor in &mut self.factors {
            *factor = 1.0 / (1.0 + (1.0 / *factor - 1.0) * FADE);
        }
        self.stock.refit();
        self.patience = self.unit * self.luby.advance();
        (self.deepest, self.deadline) = (keep, self.work() + self.patience);
    }
}

impl Racer for Dive {
    const SET_UP: u64 = 30;

    fn footprint(problem: &Problem) -> usize {
        8 * DEAD_ENDS
            + 16 * problem.entry_count()
            + problem.option_count() * problem.item_count() / 4
    }

    fn solution(&self) -> Vec<OptionId> {
        self.descent.path.clone()
    }

    fn run(&mut self, ticks: u64) -> Progress {
        let limit = self.work() + ticks + ticks.div_ceil(2);
        while self.work() < limit {
            if self.work() >= self.deadline {
                self.take_up();
            }
            self.nodes += 1;
            match self.descent.outlook(&self.factors) {
                Outlook::Solved => {
                    self.deadline = 0;
                    return Progress::Solved;
                }
                Outlook::Dead(_) if self.open.is_empty() => return Progress::Exhausted,
                Outlook::Dead(lane) => {
                    if self.open.len() > self.record {
                        (self.record, self.gap) =
                            (self.open.len(), self.gap.min(self.descent.unmet()));
                    }
                    let factor = &mut self.factors[lane];
                    *factor /= 1.0 + FAILURE * *factor;
                    self.untake(false);
                }
                Outlook::Branch(lane) => self.open_node(lane),
            }
            if !self.advance() {
                return Progress::Exhausted;
            }
        }
        Progress::Paused
    }

    fn spent(&self) -> (u64, u64) {
        (self.nodes, self.work() * 2 / 3)
    }

    fn report(&self, signs: &mut Signs) {
        signs.gap = (self.record > 0).then(|| self.gap as f64 / self.mean_need);
    }
}
