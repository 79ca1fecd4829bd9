//! What to try next: the liveliest option of the item with most conflicts for each option that it
//! has left. With every need met, the liveliest variable gets the state that it last had.

use crate::Problem;
use crate::infer::{Literal, Propagator};

/// A decision compares about this many items, however large the problem.
const WINDOW: usize = 2048;

/// How much more a conflict weighs than the one before. An item stands for many options, so its
/// weight can afford a longer memory: one conflict for so many items, within these bounds.
const TURNOVER: f32 = 8.0;
const ITEM_GROWTH: (f32, f32) = (1.02, 1.2);
const OPTION_GROWTH: f32 = 1.05;

pub(super) struct Decider {
    /// The items that level 0 may not have satisfied. None before `cursor` needs anything now.
    unmet: Vec<u32>,
    cursor: usize,
    /// The options that are out of the heap, each with a level at which it was assigned already.
    /// `None` until the heap is needed.
    popped: Option<Vec<(u32, u32)>>,
}

impl Decider {
    pub(super) fn new(problem: &Problem) -> Self {
        let unmet = problem.items().filter(|&item| problem.item(item).min > 0).map(|item| item.0);
        Self { unmet: unmet.collect(), cursor: 0, popped: None }
    }

    /// Starts afresh at level 0.
    pub(super) fn restart(&mut self, core: &mut Propagator) {
        core.work += self.unmet.len() as u64;
        self.unmet.retain(|&item| core.trail.need[item as usize] > 0);
        self.cursor = 0;
        core.activity.growth = if self.unmet.is_empty() {
            OPTION_GROWTH
        } else {
            (1.0 + TURNOVER / self.unmet.len() as f32).clamp(ITEM_GROWTH.0, ITEM_GROWTH.1)
        };
    }

    /// The next decision, or `None` when every item has what it needs and, if that is asked for,
    /// every option a state.
    pub(super) fn choose(&mut self, core: &mut Propagator, is_total: bool) -> Option<Literal> {
        let lowest = std::mem::replace(&mut core.trail.lowest, u32::MAX);
        if lowest != u32::MAX {
            self.cursor = 0;
            while let Some((option, _)) =
                self.popped.as_mut().and_then(|p| p.pop_if(|p| p.1 > lowest))
            {
                core.activity.heap.push(option, &core.activity.options);
                core.work += 20;
            }
        }
        self.by_item(core).or_else(|| is_total.then(|| self.by_option(core))?)
    }

    fn by_option(&mut self, core: &mut Propagator) -> Option<Literal> {
        let (trail, activity) = (&core.trail, &mut core.activity);
        (trail.literals.len() < trail.state.len()).then_some(())?;
        let popped = self.popped.get_or_insert_with(|| {
            activity.heap.fill(&activity.options);
            core.work += 20 * activity.options.len() as u64;
            Vec::new()
        });
        loop {
            let option =
                activity.heap.pop(&activity.options).expect("an open option is in the heap");
            core.work += 50;
            popped.push((option, trail.level() + u32::from(trail.is_open(option))));
            if trail.is_open(option) {
                return Some(trail.phase(option));
            }
        }
    }

    fn by_item(&mut self, core: &mut Propagator) -> Option<Literal> {
        let (trail, activity) = (&core.trail, &core.activity);
        let is_unmet = |item: &u32| trail.need[*item as usize] > 0;
        self.cursor += self.unmet[self.cursor..].iter().position(is_unmet)?;
        let rest = &self.unmet[self.cursor..];
        let recent = if rest.len() > WINDOW { &activity.recent[..] } else { &[] };
        let (mut best, mut best_score) = (rest[0], 0.0);
        for items in [&rest[..rest.len().min(WINDOW)], recent] {
            core.work += 2 * items.len() as u64;
            for item in items {
                let weight = activity.items[*item as usize] * f32::from(u8::from(is_unmet(item)));
                let branches = trail.slack[*item as usize] as f32 + 1.0;
                if weight > best_score * branches {
                    (best, best_score) = (*item, weight / branches);
                }
            }
        }
        core.work += core.matrix.column(best).len() as u64;
        let open = core.matrix.column(best).iter().filter(|&&option| trail.is_open(option));
        let liveliest = open.max_by_key(|&&option| activity.options[option as usize].to_bits());
        Some(Literal::taken(*liveliest.expect("an unmet item has options, or it is a conflict")))
    }
}
