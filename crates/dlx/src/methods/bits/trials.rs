//! Whether `support` leaves small subtrees to the leaf kernel.
//!
//! The kernel's nodes are about a hundred times cheaper, and there may be a thousand times as many.
//! So now and then one subtree is searched both ways, and the others go the way that has been
//! quicker.

/// Trials may waste one part in this many of the ticks.
const THRIFT: u64 = 24;

/// A trial is called off once it has taken this many times the kernel's ticks.
const MOST_LOSS: u64 = 4;

/// What is left of the earlier trials' weight after a new one.
const MEMORY: f64 = 0.97;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Own,
    Leaf,
    Both,
}

#[derive(Clone, Copy)]
struct Trial {
    start: u64,
    leaf: u64,
}

#[derive(Default)]
pub(super) struct Trials {
    /// The depth of the open node that the kernel could have had, and its trial if it is one.
    kept: Option<(usize, Option<Trial>)>,
    spent: u64,
    wasted: u64,
    /// The kernel's ticks less the others, in recent trials.
    saved: f64,
}

impl Trials {
    pub(super) fn spend(&mut self, ticks: u64) {
        self.spent += ticks;
    }

    /// Notes that the search has come to a node under so many open ones.
    pub(super) fn arrive(&mut self, depth: usize) {
        let Some((top, trial)) = self.kept else { return };
        let costs = trial.map(|trial| (self.spent - trial.start, trial.leaf));
        if depth <= top || costs.is_some_and(|(own, leaf)| own > MOST_LOSS * leaf) {
            self.kept = None;
            if let Some((own, leaf)) = costs {
                self.saved = MEMORY * self.saved + leaf as f64 - own as f64;
                self.wasted += own.max(leaf);
            }
        }
    }

    /// How to search a subtree that the kernel would take.
    pub(super) fn way(&mut self, depth: usize) -> Way {
        if self.kept.is_some() {
            Way::Own
        } else if THRIFT * self.wasted <= self.spent {
            Way::Both
        } else if self.saved <= 0.0 {
            Way::Leaf
        } else {
            self.kept = Some((depth, None));
            Way::Own
        }
    }

    /// Starts a trial of the current node, which has taken the kernel `leaf` ticks.
    pub(super) fn start(&mut self, depth: usize, leaf: u64) {
        self.kept = Some((depth, Some(Trial { start: self.spent + leaf, leaf })));
    }
}
