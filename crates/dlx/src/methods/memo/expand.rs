//! The inner loop: from a batch of states to the states that follow them.
//!
//! A new state goes to the log of the first step at which it has a choice to make. The loops run
//! over many records with few branches, since which moves fit and where a state stops are coin
//! tosses to the processor.

use fearless_simd::{Level, dispatch};

use super::limbs;
use super::part::Part;
use super::plan::{Effect, Exit, Plan};
use super::prune::{BATCH, LANES, Pruner, States, zip};
use super::records::{Shape, for_shape, widen};

/// Fewer states than this do not repay setting up a pruner.
const PRUNE_FROM: usize = 64;
/// The most emptied logs that are kept for reuse.
const SPARE_LOGS: usize = 4;

/// What a new state's value is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Values {
    /// Its parent's, times the ways to make the move.
    Counts,
    /// Its parent's, plus the number of the move.
    Arcs,
}

/// One thread's logs and scratch space.
pub(super) struct Expander<'a> {
    part: &'a Part,
    plan: &'a Plan,
    level: Level,
    values: Values,
    /// The shape of every record in `logs`.
    pub(super) shape: Shape,
    /// The states that wait at each step, and at the end.
    logs: Vec<Vec<u64>>,
    /// No later log holds anything.
    pub(super) reach: usize,
    spare: Vec<Vec<u64>>,
    /// The step that `effects` are made for, and `pruner` too once it has seen a state.
    step: usize,
    effects: Vec<Effect>,
    pruner: Option<Pruner>,
    /// The states that the pruner has seen at this step, and those it found dead.
    tested: (usize, usize),
    /// Each word of the batch's keys.
    keys: Vec<[u64; BATCH]>,
    moving: Vec<u64>,
    stopping: Vec<u64>,
    /// The ticks that are not yet charged.
    pub(super) ticks: u64,
}

impl<'a> Expander<'a> {
    pub(super) fn new(part: &'a Part, plan: &'a Plan, level: Level, values: Values) -> Self {
        Self {
            part,
            plan,
            level,
            values,
            shape: Shape { key: plan.words, value: 1 },
            logs: vec![Vec::new(); plan.steps() + 1],
            reach: 0,
            spare: Vec::new(),
            step: usize::MAX,
            effects: Vec::new(),
            pruner: None,
            tested: (0, 0),
            keys: vec![[0; BATCH]; plan.words],
            moving: Vec::new(),
            stopping: Vec::new(),
            ticks: 0,
        }
    }

    pub(super) fn take_ticks(&mut self) -> u64 {
        std::mem::take(&mut self.ticks)
    }

    /// Removes the records that wait at a step.
    pub(super) fn take(&mut self, step: usize) -> Vec<u64> {
        std::mem::take(&mut self.logs[step])
    }

    /// Keeps the space of a log for another one.
    pub(super) fn recycle(&mut self, mut log: Vec<u64>) {
        if self.spare.len() < SPARE_LOGS {
            log.clear();
            self.spare.push(log);
        }
    }

    /// Makes the values that wait after `step` at least `limbs` long. Returns the words added.
    pub(super) fn widen(&mut self, step: usize, limbs: usize) -> usize {
        let mut added = 0;
        if limbs > self.shape.value {
            for log in &mut self.logs[step..=self.reach.max(step)] {
                let before = log.len();
                widen(log, self.shape, limbs);
                added += log.len() - before;
            }
            self.shape.value = limbs;
        }
        added
    }

    /// Expands up to [`BATCH`] states, whose values must have room for the moves' ways.
    /// Returns the number of records logged.
    pub(super) fn expand(&mut self, step: usize, states: &[u64]) -> usize {
        if std::mem::replace(&mut self.step, step) != step {
            let (moves, words) = (&self.plan.moves[step], self.plan.words);
            self.effects.clear();
            self.effects.resize(moves.len() * words, Effect::default());
            for (&choice, effects) in moves.iter().zip(self.effects.chunks_exact_mut(words)) {
                self.plan.effects(self.part, choice, effects);
            }
            self.tested = (0, 0);
        }
        let logged = for_shape!(self.shape, Self::expand_as(self, states));
        let (stride, moves) = (self.shape.stride(), self.plan.moves[step].len());
        let tests = moves * self.shape.key * (20 + states.len() / stride / 4);
        self.ticks += (200 + tests + 2 * states.len() + logged * (14 + 3 * stride)) as u64;
        logged
    }

    /// The states of the batch in `keys` that are not known to be dead.
    fn living(&mut self, count: usize) -> States {
        let all = |lane: usize| (1u128 << count.saturating_sub(64 * lane).min(64)) - 1;
        let all = std::array::from_fn(|lane| all(lane) as u64);
        let (seen, dead) = self.tested;
        if count < PRUNE_FROM || seen >= 2 * BATCH && dead < seen / 32 {
            return all;
        }
        let pruner = self.pruner.get_or_insert_with(|| Pruner::new(self.part, self.plan));
        if seen == 0 {
            pruner.aim(self.part, self.plan, self.step);
        }
        if pruner.is_idle() {
            self.tested = (usize::MAX, 0);
            return all;
        }
        self.ticks += pruner.ticks();
        let living = zip(all, pruner.dead(self.level, &self.keys), |all, dead| all & !dead);
        let survivors: u32 = living.iter().map(|lane| lane.count_ones()).sum();
        self.tested = (seen + count, dead + count - survivors as usize);
        living
    }

    fn expand_as<const K: usize, const V: usize>(&mut self, states: &[u64]) -> usize {
        let shape = self.shape.fixed::<K, V>();
        let stride = shape.stride();
        let count = states.len() / stride;
        for (word, keys) in self.keys[..shape.key].iter_mut().enumerate() {
            keys.iter_mut().zip(states.chunks_exact(stride)).for_each(|(k, s)| *k = s[word]);
        }
        let living = self.living(count);
        let moves = self.plan.moves.span(self.step);
        let room = (count * moves.len()).min(2 * BATCH) * stride;
        if self.moving.len() < room {
            self.moving.resize(room, 0);
            self.stopping.resize(room, 0);
        }
        let (mut made, mut logged) = (0, 0);
        for (index, number) in moves.enumerate() {
            let effects = &self.effects[index * shape.key..][..shape.key];
            let fitting = fitting(self.level, &self.keys, count, effects, living);
            let (ways, tag) = match self.values {
                Values::Counts => (self.plan.moves.values()[number].ways, 0),
                Values::Arcs => (1, number as u64),
            };
            let mut children = self.moving[made * stride..].chunks_exact_mut(stride);
            for (lane, mut bits) in fitting.into_iter().enumerate().take(count.div_ceil(64)) {
                while bits != 0 {
                    let parent = 64 * lane + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let parent = &states[parent * stride..][..stride];
                    let child = children.next().expect("there is room for a batch");
                    for (word, effect) in effects.iter().enumerate() {
                        child[word] = (parent[word] | effect.set).wrapping_add(effect.add);
                    }
                    child[shape.key..].copy_from_slice(&parent[shape.key..]);
                    child[shape.key] += tag;
                    if ways != 1 {
                        limbs::scale(&mut child[shape.key..], ways);
                    }
                    made += 1;
                }
            }
            if made > BATCH {
                logged += self.route::<K, V>(std::mem::take(&mut made));
            }
        }
        logged + self.route::<K, V>(made)
    }

    /// Takes the first `count` records of `moving` out of the current step and through every
    /// step that they skip. Returns the number that survive.
    fn route<const K: usize, const V: usize>(&mut self, mut count: usize) -> usize {
        let shape = self.shape.fixed::<K, V>();
        let stride = shape.stride();
        let (mut step, mut logged) = (self.step, 0);
        while count > 0 {
            let moving = &mut self.moving[..count * stride];
            let stopping = &mut self.stopping[..count * stride];
            let exits = &self.plan.exits[step];
            step += 1;
            let (skip_word, skip_bit) = self.plan.skips[step];
            let (mut skipped, mut stopped) = (0, 0);
            if K != 0 && V != 0 {
                // The same as below, but the record stays in registers.
                let exits: [Exit; K] = std::array::from_fn(|word| exits[word]);
                let skip: [u64; K] = std::array::from_fn(|w| skip_bit * u64::from(w == skip_word));
                for at in (0..count).map(|record| record * stride) {
                    let record = &moving[at..at + stride];
                    let mut key: [u64; K] = std::array::from_fn(|word| record[word]);
                    let value: [u64; V] = std::array::from_fn(|limb| record[K + limb]);
                    let (mut alive, mut skips) = (true, false);
                    for word in 0..K {
                        alive &= exits[word].apply(&mut key[word]);
                        skips |= key[word] & skip[word] != 0;
                    }
                    for place in [
                        &mut stopping[stopped..stopped + stride],
                        &mut moving[skipped..skipped + stride],
                    ] {
                        place[..K].copy_from_slice(&key);
                        place[K..].copy_from_slice(&value);
                    }
                    skipped += stride * usize::from(alive & skips);
                    stopped += stride * usize::from(alive & !skips);
                }
            } else {
                for at in (0..count).map(|record| record * stride) {
                    let record = &mut moving[at..at + stride];
                    if !exits.iter().all(|exit| exit.apply(&mut record[exit.word])) {
                        continue;
                    } else if record[skip_word] & skip_bit == 0 {
                        stopping[stopped..stopped + stride].copy_from_slice(record);
                        stopped += stride;
                    } else {
                        moving.copy_within(at..at + stride, skipped);
                        skipped += stride;
                    }
                }
            }
            if stopped > 0 {
                let log = &mut self.logs[step];
                if log.capacity() == 0 {
                    *log = self.spare.pop().unwrap_or_default();
                }
                log.extend_from_slice(&stopping[..stopped]);
                self.reach = self.reach.max(step);
            }
            (count, logged) = (skipped / stride, logged + stopped / stride);
        }
        logged
    }
}

/// Those of `states`, among the first `count` of a batch, that a move fits.
fn fitting(
    level: Level,
    keys: &[[u64; BATCH]],
    count: usize,
    effects: &[Effect],
    mut states: States,
) -> States {
    for (keys, effect) in keys.iter().zip(effects).filter(|(_, effect)| effect.clash != 0) {
        if count <= LANES {
            states[0] &= fit_bits(&keys[..count], effect);
        } else {
            dispatch!(level, _simd => {
                let lanes = states.iter_mut().zip(keys.as_chunks::<64>().0);
                for (states, keys) in lanes.take(count.div_ceil(64)) {
                    *states &= fit_bits(keys, effect);
                }
            });
        }
    }
    states
}

#[inline(always)]
fn fit_bits(keys: &[u64], &Effect { bias, clash, .. }: &Effect) -> u64 {
    let mut bits = 0;
    for (state, key) in keys.iter().enumerate() {
        // Past the end of a batch lie stale keys, whose fields may overflow.
        bits |= u64::from(key.wrapping_add(bias) & clash == 0) << state;
    }
    bits
}
