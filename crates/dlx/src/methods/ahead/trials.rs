//! The choice at a node: try the options of the most promising items, and see what each does.
//!
//! An option whose trial fails is left at once. The search branches on the item whose options all
//! cost the others most, for a small tree. It takes the mildest of them first, for a solution.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::state::{Dead, Mover, State, is_met};
use super::tables::Tables;
use crate::OptionId;

/// About so many options are tried at a node.
const TRIALS: usize = 32;

/// The score of an item that was never tried, and how a score rises while its item is passed over.
const UNTRIED: f32 = 1e3;
const NEGLECT: f32 = 1.1;

/// Added to each loss, so that one harmless option does not hide what the others do.
const LEAST_LOSS: f32 = 0.5;

/// The option to branch on, and how many branches its item has.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) option: u32,
    pub(super) branches: u32,
}

pub(super) enum Choice {
    Branch(Split),
    /// Failed trials have left nothing to branch on so far.
    Again,
    Solved,
}

pub(super) struct Trials<'t> {
    tables: &'t Tables,
    pub(super) mover: Mover<'t>,
    /// For each lane, how good a branch it made when it was last tried.
    scores: Vec<f32>,
    candidates: Vec<(u32, u32)>,
    copy: State,
}

impl<'t> Trials<'t> {
    /// The seed only breaks ties.
    pub(super) fn new(tables: &'t Tables, seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let score = |reach: &f32| UNTRIED * reach * random.random_range(1.0..1.01);
        let scores = tables.reach.iter().map(score).collect();
        let (candidates, copy) = Default::default();
        Self { tables, mover: Mover::new(tables), scores, candidates, copy }
    }

    /// What failed trials force is added to `taken`.
    pub(super) fn choose(
        &mut self,
        state: &mut State,
        taken: &mut Vec<OptionId>,
    ) -> Result<Choice, Dead> {
        if !self.pick_candidates(state) {
            return Ok(Choice::Solved);
        }
        let mut best: Option<(f32, Split)> = None;
        for at in 0..self.candidates.len() {
            let lane = self.candidates[at].1 as usize;
            if let Some(split) = self.try_lane(lane, state, taken)?
                && best.is_none_or(|(score, _)| self.scores[lane] > score)
            {
                best = Some((self.scores[lane], split));
            }
        }
        let best = best.filter(|(_, split)| state.is_live(split.option));
        Ok(best.map_or(Choice::Again, |(_, split)| Choice::Branch(split)))
    }

    /// Lists the best of the lanes with the least slack, and says whether any is needy.
    fn pick_candidates(&mut self, state: &State) -> bool {
        let slacks = &state.slack[..self.scores.len()];
        let least = slacks.iter().fold(i16::MAX, |least, &slack| least.min(slack));
        if is_met(least) {
            return false;
        }
        self.candidates.resize(slacks.len() + 1, (0, 0));
        let mut count = 0;
        for (lane, (&slack, score)) in (0..).zip(slacks.iter().zip(&self.scores)) {
            self.candidates[count] = (!score.to_bits(), lane);
            count += usize::from(slack == least);
        }
        self.candidates.truncate(count);
        self.mover.work += (200 + 3 * slacks.len() / 2 + 12 * count) as u64;
        let wanted = TRIALS.div_ceil(least as usize + 1);
        if wanted < count {
            self.candidates.select_nth_unstable(wanted);
            let passed = self.candidates.drain(wanted..);
            passed.for_each(|(_, lane)| self.scores[lane as usize] *= NEGLECT);
        }
        self.candidates.sort_unstable();
        true
    }

    /// Tries each option of a lane and scores it. Gives the mildest, if the lane is still needy.
    fn try_lane(
        &mut self,
        lane: usize,
        state: &mut State,
        taken: &mut Vec<OptionId>,
    ) -> Result<Option<Split>, Dead> {
        let problem = &self.tables.problem;
        let (mut mildest, mut logs, mut survivors) = ((f32::INFINITY, 0), 0.0, 0u32);
        for &OptionId(option) in problem.options_with(self.tables.items[lane]) {
            if is_met(state.slack[lane]) {
                return Ok(None);
            } else if !state.is_live(option) {
                continue;
            }
            self.copy.copy(state);
            self.mover.work +=
                60 + State::bytes(problem.option_count(), self.scores.len()) as u64 / 32;
            if self.mover.take(&mut self.copy, option).is_err() {
                self.mover.leave(state, option)?;
                taken.extend(&self.mover.taken);
                continue;
            }
            logs += (self.mover.loss + LEAST_LOSS).ln();
            survivors += 1;
            if self.mover.loss < mildest.0 {
                mildest = (self.mover.loss, option);
            }
        }
        let slack = state.slack[lane];
        if is_met(slack) {
            return Ok(None);
        }
        self.scores[lane] = (logs / survivors as f32).exp() / f32::from(slack);
        Ok(Some(Split { option: mildest.1, branches: slack as u32 + 1 }))
    }
}
