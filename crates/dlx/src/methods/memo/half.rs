//! The paths through half of a diagram that take just some switches, for many sets of switches.
//!
//! The sets form a trie, so that those that begin alike share the work up to where they part. Each
//! state lists the nodes of the trie that reach it, with their numbers of paths, and its list is
//! the sum of its parents'. The loops over those lists are long and have no branch, and add into
//! one small table.

use std::ops::{AddAssign, Range};

use num_bigint::BigUint;

use super::{Room, Unmet};
use crate::budget::Context;
use crate::model::Lists;

/// Switches in the order in which a path meets them.
pub(super) type Pattern = Vec<u32>;

/// A number of paths through a half.
pub(super) trait Number:
    Clone + Default + Send + Sync + PartialEq + From<u8> + for<'a> AddAssign<&'a Self>
{
    /// A number of paths through both halves.
    type Whole: Clone + Default + Send + Into<BigUint>;

    /// Roughly what one takes to keep in a list, and to add.
    const BYTES: usize = size_of::<u32>() + size_of::<Self>();
    const TICKS: u64 = 1;

    fn times(&self, ways: u64) -> Self;

    fn add_product(&self, other: &Self, sum: &mut Self::Whole);
}

macro_rules! machine_number {
    ($($number:ty),*) => {$(
        impl Number for $number {
            type Whole = u64;

            #[inline(always)]
            fn times(&self, ways: u64) -> Self {
                self * ways as Self
            }

            #[inline(always)]
            fn add_product(&self, other: &Self, sum: &mut u64) {
                *sum += u64::from(*self) * u64::from(*other);
            }
        }
    )*};
}

machine_number!(u32, u64);

impl Number for BigUint {
    type Whole = Self;

    const BYTES: usize = 96;
    const TICKS: u64 = 25;

    fn times(&self, ways: u64) -> Self {
        self * ways
    }

    fn add_product(&self, other: &Self, sum: &mut Self) {
        *sum += self * other;
    }
}

/// What a move of the diagram is.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Ways(u64),
    Switch(u32),
}

/// A move into a state from an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) choice: u32,
}

/// The ticks of an edge, apart from its list.
const EDGE_TICKS: u64 = 15;

/// States from one end of the diagram on. Some are ports, where the halves meet.
pub(super) struct Half<'a> {
    pub(super) edges: Lists<Edge>,
    pub(super) ports: Vec<u32>,
    pub(super) choices: &'a [Choice],
    pub(super) switches: usize,
}

/// The beginnings of some patterns. Node 0 takes the paths that fit none, and node 1 is the root.
struct Trie {
    /// For each switch and node, the node that follows. Empty for a switch that no pattern has.
    next: Vec<Vec<u32>>,
    /// For each node, the first state at which it is of no more use.
    ends: Vec<u32>,
    /// For each node, the number of the pattern that ends there.
    patterns: Vec<Option<u32>>,
}

/// For each state, how many paths reach it with each node of a trie.
pub(super) struct Paths<'a, N> {
    ports: &'a [u32],
    patterns: Vec<Option<u32>>,
    spans: Vec<Range<u32>>,
    nodes: Vec<u32>,
    counts: Vec<N>,
}

impl<N> Paths<'_, N> {
    #[inline(always)]
    fn of(&self, state: u32) -> impl ExactSizeIterator<Item = (&u32, &N)> {
        let Range { start, end } = self.spans[state as usize];
        let span = start as usize..end as usize;
        self.nodes[span.clone()].iter().zip(&self.counts[span])
    }

    /// The numbers of the patterns that reach a port, with their paths.
    #[inline(always)]
    pub(super) fn at(&self, port: usize) -> impl Iterator<Item = (u32, &N)> {
        let all = self.of(self.ports[port]);
        all.filter_map(|(&node, count)| Some((self.patterns[node as usize]?, count)))
    }
}

impl Half<'_> {
    /// Roughly how many paths reach each port, whatever switches they take. No state has more than
    /// the port that it leads to.
    pub(super) fn paths_to_ports(&self) -> Vec<f64> {
        let ways = |edge: &Edge| match self.choices[edge.choice as usize] {
            Choice::Ways(ways) => ways as f64,
            Choice::Switch(_) => 1.0,
        };
        let mut paths = vec![1.0];
        for edges in self.edges.iter().skip(1) {
            paths.push(edges.iter().map(|edge| paths[edge.from as usize] * ways(edge)).sum());
        }
        self.ports.iter().map(|&port| paths[port as usize]).collect()
    }

    /// Shows `arrive` the paths of `patterns`, which are sorted and different, for one range of
    /// them after another. Gives what it returns, in order. Ranges are as long as threads and
    /// `room` allow.
    pub(super) fn paths<N: Number, T: Send>(
        &self,
        patterns: &[Pattern],
        room: &Room,
        context: &Context,
        arrive: impl Fn(Range<usize>, &Paths<'_, N>) -> Result<T, Unmet> + Sync,
    ) -> Result<Vec<T>, Unmet> {
        let mut last_sources = vec![0; self.switches];
        for edge in self.edges.values() {
            if let Choice::Switch(switch) = self.choices[edge.choice as usize] {
                last_sources[switch as usize] = last_sources[switch as usize].max(edge.from);
            }
        }
        let threads = context.threads_now();
        let (share, room) = (patterns.len().div_ceil(threads).max(1), Room(room.0 / threads));
        let results = context.parallel((0..patterns.len()).step_by(share), |first| {
            let (mut rest, mut results) = (first..patterns.len().min(first + share), Vec::new());
            let mut length = share;
            while !rest.is_empty() {
                let range = rest.start..rest.end.min(rest.start + length);
                let trie = Trie::new(patterns, range.clone(), &last_sources, &room);
                match trie.and_then(|trie| self.walk(trie, &room, context)) {
                    Err(Unmet::TooLarge) if range.len() > 1 => length = range.len().div_ceil(4),
                    paths => {
                        rest.start = range.end;
                        results.push(arrive(range, &paths?)?);
                    }
                }
            }
            Ok(results)
        });
        let results = results.into_iter().collect::<Result<Vec<_>, Unmet>>()?;
        Ok(results.into_iter().flatten().collect())
    }

    fn walk<N: Number>(
        &self,
        Trie { next, ends, patterns }: Trie,
        room: &Room,
        context: &Context,
    ) -> Result<Paths<'_, N>, Unmet> {
        let (spans, nodes, counts) =
            (Vec::with_capacity(self.edges.len()), vec![1], vec![1.into()]);
        let mut paths = Paths { ports: &self.ports, patterns, spans, nodes, counts };
        paths.spans.push(0..1);
        let (mut sums, mut met) = (vec![N::default(); ends.len()], vec![0; ends.len() + 1]);
        let mut ticks = 0;
        for (state, edges) in (0..).zip(self.edges.iter()).skip(1) {
            if ticks >= 200_000 {
                context.spend(0, std::mem::take(&mut ticks))?;
                // Lists that grow take up to twice their room.
                room.check(2 * N::BYTES * paths.nodes.len() + 8 * self.edges.len())?;
            }
            ticks += EDGE_TICKS * edges.len() as u64;
            if let [edge] = edges
                && let Choice::Ways(1) = self.choices[edge.choice as usize]
            {
                paths.spans.push(paths.spans[edge.from as usize].clone());
                continue;
            }
            let mut count = 0;
            for edge in edges {
                let mut add = |node: u32, paths: &N| {
                    met[count] = node;
                    count += usize::from(sums[node as usize] == N::default());
                    sums[node as usize] += paths;
                };
                let before = paths.of(edge.from);
                ticks += 2 * N::TICKS * before.len() as u64;
                match self.choices[edge.choice as usize] {
                    Choice::Ways(1) => before.for_each(|(&node, paths)| add(node, paths)),
                    Choice::Ways(ways) => {
                        before.for_each(|(&node, paths)| add(node, &paths.times(ways)));
                    }
                    Choice::Switch(switch) => {
                        let next = &next[switch as usize];
                        if !next.is_empty() {
                            before.for_each(|(&node, paths)| add(next[node as usize], paths));
                        }
                    }
                }
            }
            let start = paths.nodes.len();
            let mut end = start;
            paths.nodes.resize(start + count, 0);
            paths.counts.resize(start + count, N::default());
            for &node in &met[..count] {
                paths.nodes[end] = node;
                paths.counts[end] = std::mem::take(&mut sums[node as usize]);
                end += usize::from(state < ends[node as usize]);
            }
            paths.nodes.truncate(end);
            paths.counts.truncate(end);
            paths.spans.push(start as u32..end.try_into().map_err(|_| Unmet::TooLarge)?);
            ticks += 4 * N::TICKS * count as u64;
        }
        context.spend(self.edges.len() as u64, ticks)?;
        Ok(paths)
    }
}

impl Trie {
    /// That of a range of `patterns`, given the last state from which each switch can be taken.
    fn new(
        patterns: &[Pattern],
        range: Range<usize>,
        last_sources: &[u32],
        room: &Room,
    ) -> Result<Self, Unmet> {
        let (mut ends, mut ending) = (vec![0, 0], vec![None, None]);
        let (mut path, mut links, mut before) = (vec![1], Vec::new(), &[][..]);
        for (number, pattern) in range.clone().zip(&patterns[range]) {
            path.truncate(1 + pattern.iter().zip(before).take_while(|(a, b)| a == b).count());
            for &switch in &pattern[path.len() - 1..] {
                let parent = path[path.len() - 1];
                ends[parent] = ends[parent].max(last_sources[switch as usize] + 1);
                links.push((switch as usize, parent, ends.len() as u32));
                path.push(ends.len());
                ends.push(0);
                ending.push(None);
            }
            let last = path[path.len() - 1];
            (ends[last], ending[last], before) = (u32::MAX, Some(number as u32), pattern);
        }
        let (mut next, mut bytes) = (vec![Vec::new(); last_sources.len()], 0);
        for (switch, parent, child) in links {
            if next[switch].is_empty() {
                bytes += size_of::<u32>() * ends.len();
                room.check(4 * bytes)?;
                next[switch] = vec![0; ends.len()];
            }
            next[switch][parent] = child;
        }
        Ok(Self { next, ends, patterns: ending })
    }
}
