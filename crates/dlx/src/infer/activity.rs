//! What took part in recent conflicts.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::heap::Heap;

/// Activities are scaled down by this factor before they can overflow.
const CEILING: f32 = 1e15;
/// The most items that are listed as recent.
const RECENT: usize = 2048;

/// How much each item and option took part in recent conflicts.
pub(crate) struct Activity {
    pub(crate) items: Vec<f32>,
    pub(crate) options: Vec<f32>,
    /// What one bump adds. Growing it is the same as fading everything else.
    step: f32,
    /// The items bumped last, latest at the end.
    pub(crate) recent: Vec<u32>,
    /// Options by activity, once that is asked for.
    pub(crate) heap: Heap,
    /// A conflict weighs this much more than the one before.
    pub(crate) growth: f32,
}

impl Activity {
    /// The seed only breaks ties.
    pub(crate) fn new(items: usize, options: usize, seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut noise = |base: f32, count| -> Vec<f32> {
            (0..count).map(|_| base + 0.01 * random.random::<f32>()).collect()
        };
        let (items, options) = (noise(1.0, items), noise(0.0, options));
        Self { items, options, step: 1.0, recent: Vec::new(), heap: Heap::default(), growth: 1.01 }
    }

    pub(crate) fn bump_item(&mut self, item: u32) {
        self.items[item as usize] += self.step;
        if self.recent.len() == RECENT {
            self.recent.drain(..RECENT / 2);
        }
        self.recent.push(item);
    }

    pub(crate) fn bump_option(&mut self, option: u32) {
        self.options[option as usize] += self.step;
        self.heap.raise(option, &self.options);
    }

    pub(crate) fn decay(&mut self) {
        self.step *= self.growth;
        if self.step > CEILING {
            // The floor keeps every item eligible, and clear of the slow subnormal numbers.
            for activity in self.items.iter_mut().chain(&mut self.options) {
                *activity = (*activity / CEILING).max(1.0 / CEILING);
            }
            self.step /= CEILING;
        }
    }
}
