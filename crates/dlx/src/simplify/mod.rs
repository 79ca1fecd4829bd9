//! Reductions that keep every solution: forced, dominated and blocked options, and independent
//! parts.

mod agenda;
mod dominate;
mod glance;
mod parts;
mod probe;

use agenda::Agenda;
use glance::Glance;
pub(crate) use parts::{Parts, connect};

use crate::budget::Context;
use crate::infer::{LEFT, Propagator, Refuted};
use crate::{OptionId, Problem, StopReason, Subproblem};

/// For each option that it settles, simplifying may spend the work of propagating this many.
const REWARD: i64 = 500;

/// Settles options for good at level 0 of a propagator, for as long as that pays.
pub(crate) struct Simplifier {
    agenda: Agenda,
    glance: Glance,
    /// How many literals of level 0 the agenda has seen.
    pub(crate) settled: usize,
    /// The ticks that it may still spend. It earns more by settling options.
    pub(crate) credit: i64,
    /// The ticks that it has spent.
    pub(crate) work: u64,
    spare: Vec<u32>,
}

impl Simplifier {
    pub(crate) fn new(problem: &Problem) -> Self {
        let credit = 200_000 + 20 * problem.entry_count() as i64;
        Self {
            agenda: Agenda::new(problem.item_count()),
            glance: Glance::new(problem.option_count()),
            settled: 0,
            credit,
            work: 0,
            spare: Vec::new(),
        }
    }

    /// Propagates at level 0, and puts the items that changed on the agenda.
    pub(crate) fn settle(&mut self, core: &mut Propagator) -> Result<(), Refuted> {
        core.propagate().map_err(|_| Refuted)?;
        let fresh = &core.trail.literals[self.settled..];
        for literal in fresh {
            core.matrix.row(literal.option()).iter().for_each(|&item| self.agenda.push_stale(item));
        }
        self.credit += fresh.len() as i64 * REWARD * core.option_work as i64;
        self.settled = core.trail.literals.len();
        Ok(())
    }

    /// Does one piece of work at level 0, and says whether there was any that it could afford.
    pub(crate) fn step(&mut self, core: &mut Propagator) -> Result<bool, Refuted> {
        let start = core.work;
        if let Some(item) = self.agenda.pop_stale() {
            if core.trail.need[item as usize] > 0 && self.credit > 0 {
                core.work += 10 + core.matrix.column(item).len() as u64;
                core.matrix.retain(item, |option| core.trail.state[option as usize] != LEFT);
                self.agenda.push_probe(item, core.trail.slack[item as usize]);
                dominate::dominate(core, item, &mut self.spare);
            }
        } else if self.credit <= 0 {
            return Ok(false);
        } else if let Some(item) = self.agenda.pop_probe() {
            self.probe(core, item)?;
        } else if let Some(items) = self.glance.next_round(self.settled) {
            core.work += 10 * items.len() as u64;
            for item in items {
                self.agenda.push_probe(item, core.trail.slack[item as usize]);
            }
        } else {
            return Ok(false);
        }
        self.settle(core)?;
        self.credit -= (core.work - start) as i64;
        self.work += core.work - start;
        Ok(true)
    }

    /// The options that are settled.
    pub(crate) fn facts(&self, core: &Propagator) -> Subproblem {
        let mut facts = Subproblem::default();
        for literal in &core.trail.literals[..self.settled] {
            let list = if literal.is_taken() { &mut facts.forced } else { &mut facts.forbidden };
            list.push(OptionId(literal.option()));
        }
        facts
    }
}

/// What simplifying settles in `problem`, or `None` if it shows that there is no solution.
pub(crate) fn settle(
    problem: &Problem,
    context: &Context,
) -> Result<Option<Subproblem>, StopReason> {
    if context.require(Propagator::footprint(problem)).is_err() {
        return Ok(Some(Subproblem::default()));
    }
    let (mut core, mut simplifier) = (Propagator::new(problem, 0), Simplifier::new(problem));
    let mut goes_on = simplifier.settle(&mut core).map(|()| true);
    while let Ok(true) = goes_on {
        let before = core.work;
        goes_on = simplifier.step(&mut core);
        context.spend(0, core.work - before)?;
    }
    Ok(goes_on.ok().map(|_| simplifier.facts(&core)))
}
