//! A forecast of a sweep, from two thin random beams of its states.
//!
//! Two bounds limit the states of a step: the paths that reach it, which the beams' weights
//! estimate, and the entropy of the bits of their keys. Both miss that far-apart choices can lead
//! to one state. That shows when the independent beams meet, as in a mark-and-recapture count.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::expand::{Expander, Values};
use super::part::Part;
use super::plan::Plan;
use super::prune::BATCH;
use super::records::{Heap, Table};
use crate::StopReason;
use crate::budget::Context;

/// The true bits of a state for each bit of entropy that its items have one by one.
const DEPENDENCE: f64 = 0.9;
/// Beams favour the states that many paths reach, and so meet too often: the more so, the wider the
/// step. The true states are about this power of what the meetings say.
const MEETING_BIAS: f64 = 1.04;
/// A step is judged together with its neighbours, until they have so many meetings.
const ENOUGH_MEETINGS: usize = 8;
/// A step this wide ends the forecast, unless the beams met within the last few steps.
const HOPELESS: f64 = 1e14;
const FEW_STEPS: usize = 32;

/// The ticks of weighing a step, for each word of a key.
const STEP_TICKS: u64 = 2_000;

pub(super) struct Forecast {
    /// The likely states of each step, and their sum.
    pub(super) profile: Vec<f64>,
    pub(super) states: f64,
    /// The sum of the bounds, which has less noise.
    pub(super) bound: f64,
}

/// A record's value holds its beam and the number of states that it stands for. The low half is
/// left to the expander.
fn pack(beam: usize, weight: f32) -> u64 {
    u64::from(weight.to_bits()) << 33 | (beam as u64) << 32
}

fn unpack(value: u64) -> (usize, f32) {
    ((value >> 32 & 1) as usize, f32::from_bits((value >> 33) as u32))
}

impl Forecast {
    /// Follows about `width` states in each beam. The result depends on nothing else.
    pub(super) async fn new(
        part: &Part,
        plan: &Plan,
        width: usize,
        context: &Context,
    ) -> Result<Self, StopReason> {
        let mut expander = Expander::new(part, plan, context.level, Values::Arcs);
        let (shape, mut table) = (expander.shape, Table::default());
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let start = |beam| std::iter::repeat_n(0, shape.key).chain([pack(beam, 1.0)]);
        let mut heap = Heap { shape, words: (0..2).flat_map(start).collect(), merged: false };
        let (mut weights, mut kept, mut ones) = (Vec::new(), Vec::new(), Vec::new());
        // For each step the pairs of states that could have met, and those that did.
        let (mut profile, mut meetings) = (Vec::new(), Vec::new());
        let mut boost = 1.0;
        for step in 0..plan.steps() {
            let records = heap.len();
            if records == 0 && step > expander.reach {
                // The beams have died out, but other states may well live on.
                profile.resize(plan.steps(), profile.iter().sum::<f64>() / step as f64);
                break;
            }
            weights.clear();
            weights.resize(records, [0.0f32; 2]);
            heap.number(&mut table, |state, value| {
                let (beam, weight) = unpack(value);
                weights[state][beam] = weights[state][beam].max(weight);
            });
            weights.truncate(heap.len());
            let paths = [0, 1].map(|beam| weights.iter().map(|w| f64::from(w[beam])).sum::<f64>());
            let sizes = [0, 1].map(|beam| weights.iter().filter(|w| w[beam] > 0.0).count());
            let capacity = (DEPENDENCE * entropy(&heap, &mut ones)).exp2();
            profile.push(capacity.min((paths[0] + paths[1]) / 2.0));
            meetings.push((sizes[0] * sizes[1], sizes[0] + sizes[1] - weights.len()));
            if profile[step] > HOPELESS && meetings.iter().rev().take(FEW_STEPS).all(|m| m.1 == 0) {
                return Ok(Self {
                    profile: Vec::new(),
                    states: f64::INFINITY,
                    bound: f64::INFINITY,
                });
            }

            kept.clear();
            for (beam, paths) in paths.into_iter().enumerate() {
                let least = (paths / (width as f64 * boost)) as f32;
                // Weights that stay well within a float lose nothing, as the entropy binds first.
                let heaviest = (HOPELESS * HOPELESS) as f32;
                for (record, weight) in heap.words.chunks_exact(shape.stride()).zip(&weights) {
                    if weight[beam] > least * random.random::<f32>() {
                        kept.extend_from_slice(&record[..shape.key]);
                        kept.push(pack(beam, weight[beam].max(least).min(heaviest)));
                    }
                }
            }
            let batches = kept.chunks(BATCH * shape.stride());
            let logged: usize = batches.map(|batch| expander.expand(step, batch)).sum();
            let expanded = kept.len() / shape.stride();
            context.charge(
                expanded as u64,
                expander.take_ticks() + STEP_TICKS * shape.key as u64 + 30 * records as u64,
            );
            context.pause().await?;
            // Dead states cost next to nothing, so where most are dead a beam takes more.
            boost = (boost + (2.0 * expanded as f64 / (logged + 1) as f64).clamp(1.0, 4.0)) / 2.0;
            let spent = std::mem::replace(&mut heap.words, expander.take(step + 1));
            expander.recycle(spent);
        }
        let (bound, profile) = (profile.iter().sum(), recapture(&profile, &meetings));
        Ok(Self { states: profile.iter().sum(), bound, profile })
    }
}

/// The sum of the entropies of the bits of the keys.
fn entropy(heap: &Heap, ones: &mut Vec<u32>) -> f64 {
    ones.clear();
    ones.resize(64 * heap.shape.key, 0);
    // A few hundred keys say enough, and any will do.
    let records = heap.words.chunks_exact(heap.shape.stride()).step_by(heap.len() / 128 + 1);
    let count = records.len() as f32;
    for record in records {
        for (ones, &(mut bits)) in ones.chunks_exact_mut(64).zip(record) {
            while bits != 0 {
                ones[bits.trailing_zeros() as usize] += 1;
                bits &= bits - 1;
            }
        }
    }
    let shares = ones.iter().map(|&ones| ones as f32 / count).filter(|&p| 0.0 < p && p < 1.0);
    shares.map(|p| f64::from(-p * p.log2() - (1.0 - p) * (1.0 - p).log2())).sum()
}

/// Lowers the bound of each step where the beams met more often than it would explain.
fn recapture(bounds: &[f64], meetings: &[(usize, usize)]) -> Vec<f64> {
    // The meetings that the bounds predict and those that happened, before each step.
    let mut sums = vec![(0.0, 0)];
    for (bound, &(pairs, met)) in bounds.iter().zip(meetings) {
        let (expected, seen) = sums[sums.len() - 1];
        sums.push((expected + pairs as f64 / bound.max(1.0), seen + met));
    }
    let around = |step: usize, reach: usize| {
        let [from, to] =
            [step.saturating_sub(reach), step + reach + 1].map(|at| sums[at.min(meetings.len())]);
        (to.0 - from.0, to.1 - from.1)
    };
    let states = |(step, &bound): (usize, &f64)| {
        let most = (bounds.len() / 8 + 1).min(FEW_STEPS);
        let reach = (0..most).find(|&reach| around(step, reach).1 >= ENOUGH_MEETINGS);
        let (expected, seen) = around(step, reach.unwrap_or(most));
        bound.min((bound * (expected + 0.5) / (seen as f64 + 0.5)).powf(MEETING_BIAS))
    };
    bounds.iter().enumerate().map(states).collect()
}
