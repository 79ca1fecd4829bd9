//! The items that lost options at level 0, in the order in which to look at them again.

use std::collections::VecDeque;

/// Items with this many options to spare are not probed.
const WIDEST: usize = 16;
const NOWHERE: u8 = u8::MAX;

pub(super) struct Agenda {
    /// Items to probe, by their slack. An entry counts only if `bucket` agrees.
    by_slack: [Vec<u32>; WIDEST],
    bucket: Vec<u8>,
    /// Items whose columns still hold options that are left for good.
    stale: VecDeque<u32>,
    is_stale: Vec<bool>,
}

impl Agenda {
    /// An agenda on which every item is stale.
    pub(super) fn new(items: usize) -> Self {
        Self {
            by_slack: Default::default(),
            bucket: vec![NOWHERE; items],
            stale: (0..items as u32).collect(),
            is_stale: vec![true; items],
        }
    }

    #[inline]
    pub(super) fn push_stale(&mut self, item: u32) {
        if !std::mem::replace(&mut self.is_stale[item as usize], true) {
            self.stale.push_back(item);
        }
    }

    pub(super) fn pop_stale(&mut self) -> Option<u32> {
        self.stale.pop_front().inspect(|&item| self.is_stale[item as usize] = false)
    }

    pub(super) fn push_probe(&mut self, item: u32, slack: i32) {
        let Some(queue) = self.by_slack.get_mut(slack as usize) else { return };
        if std::mem::replace(&mut self.bucket[item as usize], slack as u8) != slack as u8 {
            queue.push(item);
        }
    }

    /// The waiting item with the fewest options: the latest, whose neighbours are still in the
    /// cache.
    pub(super) fn pop_probe(&mut self) -> Option<u32> {
        for (slack, queue) in self.by_slack.iter_mut().enumerate() {
            while let Some(item) = queue.pop() {
                if self.bucket[item as usize] == slack as u8 {
                    self.bucket[item as usize] = NOWHERE;
                    return Some(item);
                }
            }
        }
        None
    }
}
