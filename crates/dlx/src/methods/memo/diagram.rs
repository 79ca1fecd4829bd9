//! All solutions of a part as the paths through a graph, for the jobs that need a second pass.

use super::expand::{Expander, Values};
use super::part::Part;
use super::plan::{Move, Plan};
use super::prune::BATCH;
use super::records::{Heap, Table};
use super::{Room, Unmet};
use crate::budget::Context;
use crate::model::Lists;
use crate::{OptionId, Problem};

/// A move that leads into a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub(super) parent: u32,
    /// An index into [`Diagram::moves`].
    pub(super) choice: u32,
}

/// The states that lie on some solution. They are numbered so that parents come before their
/// children, from the start to the end.
pub(super) struct Diagram {
    /// The arcs into each state.
    pub(super) arcs: Lists<Arc>,
    pub(super) moves: Vec<Move>,
}

/// What building and pruning take for an arc and for a state, with the slack of growing vectors.
const ARC_BYTES: usize = 32;
const STATE_BYTES: usize = 24;

/// The ticks of numbering an arc, and of pruning it.
const ARC_TICKS: u64 = 45;

impl Diagram {
    pub(super) async fn new(
        part: &Part,
        plan: &Plan,
        room: &mut Room,
        context: &Context,
    ) -> Result<Self, Unmet> {
        let mut expander = Expander::new(part, plan, context.level, Values::Arcs);
        let (shape, mut table) = (expander.shape, Table::default());
        let stride = shape.stride();
        let mut heap = Heap { shape, words: vec![0; stride], merged: true };
        let mut arcs: Vec<(u32, Arc)> = Vec::new();
        let (mut states, mut logged) = (0, 0);
        for step in 0..plan.steps() {
            for record in heap.words.chunks_exact_mut(stride) {
                record[shape.key] = (states as u64) << 32;
                states += 1;
            }
            // The room is looked at between batches, so one must not take much of it.
            let batch = (room.0 / 64 / stride / plan.moves[step].len()).clamp(1, BATCH);
            for batch in heap.words.chunks(batch * stride) {
                logged += expander.expand(step, batch);
                let waiting = (logged - arcs.len()) * (24 * stride + 24);
                room.check(logged * ARC_BYTES + states * STATE_BYTES + waiting)?;
                if u32::try_from(logged + 1).is_err() {
                    return Err(Unmet::TooLarge);
                }
                context.charge((batch.len() / stride) as u64, expander.take_ticks());
                context.pause().await?;
            }
            let spent = std::mem::replace(&mut heap.words, expander.take(step + 1));
            expander.recycle(spent);
            context.pay(ARC_TICKS * heap.len() as u64).await?;
            heap.number(&mut table, |place, value| {
                let arc = Arc { parent: (value >> 32) as u32, choice: value as u32 };
                arcs.push(((states + place) as u32, arc));
            });
        }
        if heap.words.is_empty() {
            return Err(Unmet::Unsolvable);
        }
        context.pay(ARC_TICKS * arcs.len() as u64).await?;
        let arcs = prune(arcs, states + 1);
        room.take(size_of_val(arcs.values()) + arcs.len() * size_of::<usize>())?;
        Ok(Self { arcs, moves: plan.moves.values().to_vec() })
    }

    pub(super) fn end(&self) -> usize {
        self.arcs.len() - 1
    }

    /// Adds the options of a cheapest path to `options`.
    pub(super) fn cheapest(&self, part: &Part, problem: &Problem, options: &mut Vec<OptionId>) {
        let taken = |choice: &Move| &part.members[choice.group as usize][..choice.taken as usize];
        let cost = |choice| taken(choice).iter().map(|&option| problem.cost(option)).sum();
        let costs: Vec<i64> = self.moves.iter().map(cost).collect();
        let via =
            |least: &[i64], arc: &Arc| least[arc.parent as usize] + costs[arc.choice as usize];
        let mut least = Vec::with_capacity(self.arcs.len());
        for arcs in self.arcs.iter() {
            least.push(arcs.iter().map(|arc| via(&least, arc)).min().unwrap_or(0));
        }
        let mut state = self.end();
        while let Some(arc) = self.arcs[state].iter().min_by_key(|arc| via(&least, arc)) {
            options.extend(taken(&self.moves[arc.choice as usize]));
            state = arc.parent as usize;
        }
    }
}

/// Keeps the states from which the last can be reached. Every arc out of a state comes after all
/// arcs into it.
fn prune(mut arcs: Vec<(u32, Arc)>, states: usize) -> Lists<Arc> {
    let mut live = vec![false; states];
    live[states - 1] = true;
    for &(child, arc) in arcs.iter().rev() {
        live[arc.parent as usize] |= live[child as usize];
    }
    arcs.retain(|&(child, _)| live[child as usize]);
    let mut count = 0;
    let number = |&live: &bool| {
        count += u32::from(live);
        count.wrapping_sub(1)
    };
    let numbers: Vec<u32> = live.iter().map(number).collect();
    let renumbered = arcs.iter().map(|&(child, arc)| {
        (numbers[child as usize] as usize, Arc { parent: numbers[arc.parent as usize], ..arc })
    });
    Lists::deal(count as usize, renumbered)
}
