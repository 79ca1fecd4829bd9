//! `bits`: the live options as a bitset, in three tiers that shrink as the search goes down.
//!
//! 1. While the residual problem is too large or too sparse for masks, `links` searches it.
//! 2. `dense` keeps a mask of options for each item, chooses by AND and popcount, and packs the
//!    live options into fewer words whenever half of them have died.
//! 3. `leaf` takes a subtree whose whole state fits one 512-bit vector, and searches it in
//!    batches with no branch that depends on the data. `sliced` takes its place where few options
//!    make thousands of nodes, and searches 256 of them with each instruction.
//!
//! The kernels are written once over `fearless_simd` and compiled for each instruction set.

mod clashes;
mod demands;
mod dense;
mod frame;
mod leaf;
mod sliced;
mod support;
#[cfg(test)]
mod tests;
mod trials;
mod words;

use dense::Dense;
use support::Support;

use crate::budget::Context;
use crate::methods::links::Links;
use crate::tree::{Found, Goal, Kernels, Node, Space, Tree, Walk, Walker};
use crate::{OptionId, Problem};

/// With at most this many live options, a mask is so short that masks always win.
const FEW_OPTIONS: usize = 2048;

/// The most words that the masks may take (32 MiB), since each thread has its own.
const MOST_WORDS: usize = 1 << 22;

/// A subtree kernel that lists more options than this gives up, so that solutions stream.
const LIST_LIMIT: usize = 1 << 20;

pub(crate) const BITS: Tree = Tree {
    walk: |problem, context| Box::new(Walker::new(Bits::new(problem, context))),
    space: |problem, context| Box::new(Bits::new(problem, context)),
    kernels: &["sparse", "dense", "leaf", "incremental leaf", "sliced"],
};
pub(crate) const SUPPORT: Tree = Tree {
    walk: |problem, context| Box::new(Walker::new(Bits::supported(problem, context))),
    space: |problem, context| Box::new(Bits::supported(problem, context)),
    ..BITS
};
const SPARSE: Kernels = Kernels(1);
const DENSE: Kernels = Kernels(2);
const LEAF: Kernels = Kernels(4);
const INCREMENTAL_LEAF: Kernels = Kernels(8);
const SLICED: Kernels = Kernels(16);

pub(crate) struct Bits {
    problem: Problem,
    /// The top tier; `None` when the whole problem is dense.
    sparse: Option<Links>,
    dense: Dense,
    /// The sparse tier hands over when at most this many options are live.
    handover: usize,
}

impl Bits {
    pub(crate) fn new(problem: &Problem, context: &Context) -> Self {
        let limit = word_limit(context);
        Self::with_handover(
            problem,
            context,
            Dense::new(problem, context, limit, None),
            handover(problem, limit),
        )
    }

    fn supported(problem: &Problem, context: &Context) -> Self {
        // The rows of clashes take about as much as the masks.
        let limit = word_limit(context) / 2;
        let support = Support::new(problem, 4 * limit);
        let dense = Dense::new(problem, context, limit, Some(support));
        Self::with_handover(problem, context, dense, handover(problem, limit))
    }

    /// Starts with what a walk under `training` learns about slicing, which a sample of the tree
    /// could not learn for itself.
    pub(crate) fn trained(problem: &Problem, context: &Context, training: &Context) -> Self {
        let (mut walk, mut found) =
            (Walker::new(Self::new(problem, context)), Found::new(Goal::Count));
        while !walk.run(64, u64::MAX, &mut found)
            && training.spend(found.nodes, found.ticks).is_ok()
        {
            found.clear();
        }
        let mut bits = Self::new(problem, context);
        bits.dense.sliced.window = walk.into_space().dense.sliced.window;
        bits
    }

    fn with_handover(
        problem: &Problem,
        context: &Context,
        mut dense: Dense,
        handover: usize,
    ) -> Self {
        let whole = problem.option_count() <= handover && dense.load_whole(problem);
        let sparse = (!whole).then(|| Links::new(problem, context));
        Self { problem: problem.clone(), sparse, dense, handover }
    }

    /// The tier that holds the innermost open node.
    #[inline]
    fn innermost_sparse(&mut self) -> Option<&mut Links> {
        self.sparse.as_mut().filter(|_| self.dense.is_at_root())
    }
}

fn word_limit(context: &Context) -> usize {
    // The packed frames below the first take as much again.
    context
        .memory_limit
        .map_or(MOST_WORDS, |_| MOST_WORDS.min(context.memory() / 16 / context.threads_now()))
}

/// How many live options masks can handle better than links do.
///
/// With `n` options of length `l` over `m` items, a node costs masks about `m·n/512` vector
/// steps and links about `2·n·l³/m` pointer steps, so which wins hardly depends on `n`.
fn handover(problem: &Problem, word_limit: usize) -> usize {
    let items = problem.item_count().max(1);
    let length = problem.entry_count() as f64 / problem.option_count().max(1) as f64;
    if (items as f64).powi(2) <= 2048.0 * length.powi(3) {
        (word_limit * 64 / items).max(FEW_OPTIONS)
    } else {
        FEW_OPTIONS
    }
}

/// Whether `support` can look at the whole problem at its root.
pub(crate) fn suits_support(problem: &Problem) -> bool {
    problem.option_count() <= handover(problem, MOST_WORDS / 2).min(support::MOST_OPTIONS)
}

impl Space for Bits {
    fn expand(
        &mut self,
        path: &[OptionId],
        branches: &mut Vec<OptionId>,
        found: &mut Found,
    ) -> Node {
        if let Some(sparse) = self.sparse.as_mut().filter(|_| self.dense.is_at_root()) {
            found.kernels.add(SPARSE);
            let start = branches.len();
            let node = sparse.expand(path, branches, found);
            // Loading costs many sparse steps, so dead ends and forced moves are taken first.
            let is_forced = node == Node::Branches && branches.len() == start + 1;
            if matches!(node, Node::Closed | Node::Solution) || is_forced {
                return node;
            }
            let live = sparse.live_at_node();
            if live > self.handover {
                return node;
            }
            sparse.close(&[]);
            branches.truncate(start);
            found.ticks +=
                (16 * live * self.problem.entry_count() / self.problem.option_count()) as u64;
            if !self.dense.load_residual(&self.problem, sparse) {
                self.handover = live / 2;
                return sparse.expand(path, branches, found);
            }
        }
        found.kernels.add(DENSE);
        self.dense.expand(path, branches, found)
    }

    fn enter(&mut self, branch: Option<OptionId>) {
        match self.innermost_sparse() {
            Some(sparse) => sparse.enter(branch),
            None => self.dense.enter(branch),
        }
    }

    fn leave(&mut self, branch: Option<OptionId>) {
        match self.innermost_sparse() {
            Some(sparse) => sparse.leave(branch),
            None => self.dense.leave(branch),
        }
    }

    fn skip(&mut self, option: OptionId) {
        match self.innermost_sparse() {
            Some(sparse) => sparse.skip(option),
            None => self.dense.skip(option),
        }
    }

    fn close(&mut self, tried: &[OptionId]) {
        match self.innermost_sparse() {
            Some(sparse) => sparse.close(tried),
            None => self.dense.close(tried),
        }
    }
}
