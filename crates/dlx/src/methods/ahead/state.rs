//! What is left at a node, and what follows from taking or leaving an option there.
//!
//! A state is small, so a trial works on a copy and nothing is ever undone.

use super::tables::{Counted, Tables};
use crate::{ItemId, OptionId};

/// The slack that a lane gets when its need is met. Any above half of this reads as met.
const MET: i16 = i16::MAX;

/// What an item's loss of an option weighs, by the options that it then has to spare.
const LOSSES: [f32; 64] = {
    let (mut losses, mut slack) = ([0.0; 64], 1);
    while slack < losses.len() - 1 {
        losses[slack] = 1.0 / slack as f32;
        slack += 1;
    }
    losses
};

pub(super) fn is_met(slack: i16) -> bool {
    slack > MET / 2
}

#[derive(Clone, Default)]
pub(super) struct State {
    live: Vec<u64>,
    /// For each lane, its options that are not left, less its lower bound. Then the counters.
    pub(super) slack: Vec<i16>,
}

impl State {
    /// The bytes that a copy takes.
    pub(super) fn bytes(options: usize, items: usize) -> usize {
        options / 8 + 2 * items
    }

    #[inline]
    pub(super) fn is_live(&self, option: u32) -> bool {
        self.live[option as usize / 64] >> (option % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn copy(&mut self, other: &Self) {
        self.live.clone_from(&other.live);
        self.slack.clone_from(&other.slack);
    }
}

/// A dead end.
pub(super) struct Dead;

/// Changes states, and tells what the last change did.
pub(super) struct Mover<'t> {
    tables: &'t Tables,
    /// The lanes that have no option to spare. Only the first `tight_count` are meant.
    tight: Vec<u32>,
    tight_count: usize,
    killed: Vec<u32>,
    /// The options that were taken, and how much the items that are still needy have lost.
    pub(super) taken: Vec<OptionId>,
    pub(super) loss: f32,
    /// In ticks.
    pub(super) work: u64,
}

impl<'t> Mover<'t> {
    pub(super) fn new(tables: &'t Tables) -> Self {
        let tight = vec![0; tables.lanes.values().len() + tables.items.len() + 1];
        let killed = vec![0; tables.problem.option_count() + 1];
        Self { tables, tight, tight_count: 0, killed, taken: Vec::new(), loss: 0.0, work: 0 }
    }

    /// The whole problem, with what is forced taken.
    pub(super) fn root(&mut self) -> Result<State, Dead> {
        let Tables { problem, items, counters, .. } = self.tables;
        let slack = |&item: &ItemId| {
            let options = problem.options_with(item).len() as i64;
            (options - i64::from(problem.item(item).min)).max(-1) as i16
        };
        let mut state = State {
            live: vec![u64::MAX; problem.option_count().div_ceil(64)],
            slack: items.iter().map(slack).chain(std::iter::repeat_n(0, *counters)).collect(),
        };
        self.begin();
        self.tight.iter_mut().zip(0..items.len() as u32).for_each(|(place, lane)| *place = lane);
        self.tight_count = items.len();
        for item in problem.items().filter(|&item| problem.item(item).max == 0) {
            self.kill(&mut state, problem.options_with(item).iter().map(|option| option.0));
        }
        self.propagate(&mut state).map(|()| state)
    }

    /// Takes a live option, and all that is then forced.
    pub(super) fn take(&mut self, state: &mut State, option: u32) -> Result<(), Dead> {
        self.begin();
        self.cover(state, option);
        self.propagate(state)
    }

    /// Leaves an option, and takes all that is then forced.
    pub(super) fn leave(&mut self, state: &mut State, option: u32) -> Result<(), Dead> {
        self.begin();
        self.kill(state, [option].into_iter());
        self.propagate(state)
    }

    fn begin(&mut self) {
        self.taken.clear();
        (self.tight_count, self.loss) = (0, 0.0);
    }

    #[inline]
    fn propagate(&mut self, state: &mut State) -> Result<(), Dead> {
        let mut next = 0;
        while next < self.tight_count {
            let lane = self.tight[next] as usize;
            match state.slack[lane] {
                ..0 => return Err(Dead),
                0 => {
                    let column = self.tables.problem.options_with(self.tables.items[lane]);
                    let option = column.iter().find(|option| state.is_live(option.0));
                    self.cover(state, option.expect("a needy item has options to its slack").0);
                }
                1.. => next += 1,
            }
        }
        Ok(())
    }

    #[inline]
    fn cover(&mut self, state: &mut State, option: u32) {
        let (tables, at) = (self.tables, option as usize);
        self.taken.push(OptionId(option));
        state.live[at / 64] &= !(1 << (at % 64));
        tables.meets[at].iter().for_each(|&lane| state.slack[lane as usize] = MET);
        if tables.counters > 0 {
            tables.counted[at].iter().for_each(|&counted| self.count(state, counted));
        }
        self.kill(state, tables.rivals[at].iter().copied());
    }

    fn count(&mut self, state: &mut State, Counted { item, lane, counter }: Counted) {
        let (problem, uses) = (&self.tables.problem, &mut state.slack[counter as usize]);
        *uses += 1;
        let (uses, bounds) = (*uses as u32, problem.item(ItemId(item)));
        if uses == bounds.min {
            state.slack[lane as usize] = MET;
        }
        if uses == bounds.max {
            self.kill(state, problem.options_with(ItemId(item)).iter().map(|option| option.0));
        }
    }

    /// Leaves those of `options` that are live. No branch here depends on which they are.
    #[inline(always)]
    fn kill(&mut self, state: &mut State, options: impl ExactSizeIterator<Item = u32>) {
        let (live, slacks) = (&mut state.live[..], &mut state.slack[..]);
        let (killed, tight) = (&mut self.killed[..], &mut self.tight[..]);
        let (mut work, mut count) = (50 + 2 * options.len(), 0);
        for option in options {
            let word = &mut live[option as usize / 64];
            killed[count] = option;
            count += (*word >> (option % 64) & 1) as usize;
            *word &= !(1 << (option % 64));
        }
        let (mut tight_count, mut loss, reach) = (self.tight_count, 0.0, &self.tables.reach[..]);
        for &option in &killed[..count] {
            let lanes = &self.tables.lanes[option as usize];
            work += 3 + 2 * lanes.len();
            for &lane in lanes {
                let slack = &mut slacks[lane as usize];
                *slack -= 1;
                tight[tight_count] = lane;
                tight_count += usize::from(*slack <= 0);
                loss += LOSSES[usize::from((*slack as u16).min(63))] * reach[lane as usize];
            }
        }
        self.tight_count = tight_count;
        self.loss += loss;
        self.work += work as u64;
    }
}
