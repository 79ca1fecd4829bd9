//! A whole subtree, searched 256 nodes at a time.
//!
//! The batch is stored bit-sliced: one vector, a *plane*, says in which of its nodes an option is
//! live. Plain logic on planes then does for all nodes what a scalar search does for one. A step
//! costs a few instructions for each entry of the subtree's options, however many slots are busy,
//! so this pays where few options make many nodes.
//!
//! Like a leaf, such a subtree is searched to its end or thrown away.

mod batch;
mod layout;
mod pages;
mod plane;
mod step;
#[cfg(test)]
mod tests;
mod window;

use batch::Batch;
use fearless_simd::Simd;
use layout::Layout;
pub(super) use window::Window;

use super::leaf::Subtree;
use crate::tree::{Found, Goal};

/// Past this much work in a step, even a full batch is no quicker than the leaf kernel.
const MOST_WORK: u64 = 18_000;

/// Loading an option takes about as long as this many nodes.
const LOADING: u64 = 4;

#[derive(Default)]
pub(super) struct Sliced {
    layout: Layout,
    batch: Batch,
    pub(super) window: Window,
}

impl Sliced {
    /// Searches the whole subtree into `found`, or returns `false` and adds only nodes to it.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        subtree: &Subtree,
        found: &mut Found,
    ) -> bool {
        let options = subtree.options;
        if found.goal == Goal::First || !self.window.admits(options) {
            return false;
        }
        found.ticks += 30 * options as u64;
        if !self.layout.load(subtree, found.goal == Goal::List) || self.layout.work() > MOST_WORK {
            self.window.failed(options, LOADING * options as u64);
            return false;
        }
        let (nodes, solutions) = (found.nodes, found.solutions);
        let (listed, budget) = (found.listed.len(), self.window.budget());
        let is_done = simd.vectorize(
            #[inline(always)]
            || self.batch.search(simd, &self.layout, subtree.path, budget, found),
        );
        if is_done {
            found.kernels.add(super::SLICED);
            self.window.finished(options, found.nodes - nodes);
        } else {
            self.window.failed(options, found.nodes - nodes);
            found.solutions = solutions;
            found.listed.truncate(listed);
        }
        is_done
    }
}
