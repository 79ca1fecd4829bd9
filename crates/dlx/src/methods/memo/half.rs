//! The paths through half of a diagram that take just some switches, for many sets of switches.
//!
//! Sets that begin alike share the work up to where they part. Each meets only a few of the states,
//! so a walk keeps a bit for those that it has reached, and takes them in order.

use std::ops::AddAssign;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::Unmet;
use crate::budget::{Context, lock};
use crate::model::Lists;

/// Switches in the order in which a path meets them.
pub(super) type Pattern = Vec<u32>;

/// A number of paths.
pub(super) trait Number:
    Clone + Default + Send + Sync + From<u64> + Into<BigUint> + for<'a> AddAssign<&'a Self>
{
    /// Roughly what one takes to keep, and to multiply.
    const BYTES: usize;
    const TICKS: u64;

    fn add_product(&mut self, a: &Self, b: &Self);
}

impl Number for u64 {
    const BYTES: usize = 8;
    const TICKS: u64 = 1;

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

impl Number for BigUint {
    const BYTES: usize = 96;
    const TICKS: u64 = 25;

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

/// What a move of the diagram is.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Ways(u64),
    Switch(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    to: u32,
    /// The number of its move, or [`PLAIN`].
    choice: u32,
}

/// Marks a move that is no switch and has one way, as nearly all are.
const PLAIN: u32 = u32::MAX;

impl Edge {
    pub(super) fn new(to: usize, number: u32, choice: Choice) -> Self {
        Self { to: to as u32, choice: if let Choice::Ways(1) = choice { PLAIN } else { number } }
    }

    pub(super) fn plain(to: usize) -> Self {
        Self { to: to as u32, choice: PLAIN }
    }
}

/// States from the start on, and then the ports, which lead nowhere. Every edge goes forwards.
pub(super) struct Half {
    edges: Lists<Edge>,
    ports: usize,
    choices: Vec<Choice>,
    /// For each switch, a state from which on no edge takes it.
    ends: Vec<usize>,
}

/// What one thread needs for a walk, and leaves clear.
struct Scratch<N> {
    values: Vec<N>,
    reached: Vec<u64>,
    /// For each switch, the branch that takes it next, or a number past them all.
    branch_of: Vec<usize>,
}

/// Some patterns that share so many switches, and the paths that have just taken the last of those.
struct Branch<N> {
    first: usize,
    count: usize,
    depth: usize,
    seeds: Vec<(u32, N)>,
}

impl Half {
    pub(super) fn new(
        edges: Lists<Edge>,
        ports: usize,
        choices: Vec<Choice>,
        switches: usize,
    ) -> Self {
        let mut ends = vec![0; switches];
        for (state, edge) in edges.pairs() {
            if let Some(&Choice::Switch(switch)) = choices.get(edge.choice as usize) {
                ends[switch as usize] = state + 1;
            }
        }
        Self { edges, ports, choices, ends }
    }

    pub(super) fn size(&self) -> usize {
        self.edges.len() + self.ports
    }

    /// Shows `arrive` each of `patterns`, which are sorted and different, by its number, with the
    /// ports that its paths reach and the number of those paths for every port. Gives what it returns.
    pub(super) fn paths<N: Number, T: Send>(
        &self,
        patterns: &[Pattern],
        context: &Context,
        arrive: impl Fn(usize, &[u32], &[N]) -> Result<T, Unmet> + Sync,
    ) -> Result<Vec<T>, Unmet> {
        let threads = context.threads_now();
        let share = patterns.len().div_ceil(if threads > 1 { 8 * threads } else { 1 }).max(1);
        let (spare, done) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let results = context.parallel((0..patterns.len()).step_by(share), |first| {
            let mut scratch = lock(&spare).pop().unwrap_or_else(|| Scratch {
                values: vec![N::default(); self.size()],
                reached: vec![0; self.size().div_ceil(64)],
                branch_of: vec![usize::MAX; self.ends.len()],
            });
            let (count, mut results) = (share.min(patterns.len() - first), Vec::new());
            let mut agenda = vec![Branch { first, count, depth: 0, seeds: vec![(0, 1.into())] }];
            let mut ports = Vec::new();
            while let Some(branch) = agenda.pop() {
                let ends_here = patterns[branch.first].len() == branch.depth;
                let mut branches = branches(&branch, patterns, ends_here);
                let switches = branches.iter().map(|next| patterns[next.first][branch.depth]);
                let switches = Vec::from_iter(switches.map(|switch| switch as usize));
                let last = switches.iter().map(|&switch| self.ends[switch]).max().unwrap_or(0);
                let end = if ends_here { self.edges.len() } else { last };
                (0..).zip(&switches).for_each(|(at, &switch)| scratch.branch_of[switch] = at);
                self.walk(&mut scratch, branch.seeds, end, &mut branches, context)?;
                switches.iter().for_each(|&switch| scratch.branch_of[switch] = usize::MAX);

                ports.clear();
                for (word, bits) in scratch.reached.iter_mut().enumerate().skip(end / 64) {
                    while *bits != 0 {
                        ports.push((64 * word + bits.trailing_zeros() as usize - end) as u32);
                        *bits &= *bits - 1;
                    }
                }
                let values = &mut scratch.values[end..];
                if ends_here {
                    results.push(arrive(branch.first, &ports, values)?);
                    context.progress(done.fetch_add(1, Relaxed) as f64 / patterns.len() as f64);
                }
                ports.iter().for_each(|&port| values[port as usize] = N::default());
                agenda.extend(branches.into_iter().rev());
            }
            lock(&spare).push(scratch);
            Ok(results)
        });
        let results = results.into_iter().collect::<Result<Vec<_>, Unmet>>()?;
        Ok(results.into_iter().flatten().collect())
    }

    /// Takes the paths of `seeds` on through the states before `end`. Those that take the next switch
    /// of a branch become its seeds, and those that take any other are dropped.
    fn walk<N: Number>(
        &self,
        Scratch { values, reached, branch_of }: &mut Scratch<N>,
        seeds: Vec<(u32, N)>,
        end: usize,
        branches: &mut [Branch<N>],
        context: &Context,
    ) -> Result<(), Unmet> {
        let (mut states, mut edges) = (0, seeds.len());
        for (state, value) in seeds {
            values[state as usize] += &value;
            reached[state as usize / 64] |= 1 << (state % 64);
        }
        for word in 0..end.div_ceil(64) {
            let before_end = u64::MAX >> (64 * (word + 1)).saturating_sub(end);
            while reached[word] & before_end != 0 {
                let state = 64 * word + reached[word].trailing_zeros() as usize;
                reached[word] &= reached[word] - 1;
                let value = std::mem::take(&mut values[state]);
                (states, edges) = (states + 1, edges + self.edges[state].len());
                for &Edge { to, choice } in &self.edges[state] {
                    match self.choices.get(choice as usize) {
                        None => values[to as usize] += &value,
                        Some(&Choice::Ways(ways)) => {
                            values[to as usize].add_product(&value, &ways.into());
                        }
                        Some(&Choice::Switch(switch)) => {
                            if let Some(branch) = branches.get_mut(branch_of[switch as usize]) {
                                branch.seeds.push((to, value.clone()));
                            }
                            continue;
                        }
                    }
                    reached[to as usize / 64] |= 1 << (to % 64);
                }
            }
            if edges > 1 << 16 {
                let edges = std::mem::take(&mut edges) as u64;
                context.spend(std::mem::take(&mut states), (4 + N::TICKS) * edges)?;
            }
        }
        Ok(context.spend(states, (4 + N::TICKS) * edges as u64 + reached.len() as u64)?)
    }
}

/// The patterns of a branch by their next switch, without the first if it has none.
fn branches<N>(branch: &Branch<N>, patterns: &[Pattern], skip_first: bool) -> Vec<Branch<N>> {
    let (mut first, depth) = (branch.first + usize::from(skip_first), branch.depth);
    let longer = &patterns[first..branch.first + branch.count];
    let alike = |same: &[Pattern]| {
        first += same.len();
        Branch { first: first - same.len(), count: same.len(), depth: depth + 1, seeds: Vec::new() }
    };
    longer.chunk_by(|a, b| a[depth] == b[depth]).map(alike).collect()
}
