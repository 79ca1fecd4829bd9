//! Probing at level 0: try each option of a small item, and keep what all of them agree on.
//!
//! An option that fails is dead. So is one that every option of the item excludes, which covers
//! Knuth's blocked options and much that lies further off.

use super::Simplifier;
use crate::infer::{Cause, Literal, Propagator, Refuted};

impl Simplifier {
    pub(super) fn probe(&mut self, core: &mut Propagator, item: u32) -> Result<(), Refuted> {
        if core.trail.need[item as usize] != 1 {
            return Ok(());
        }
        let mut agreed: Option<Vec<Literal>> = None;
        for at in 0..core.matrix.column(item).len() {
            let option = core.matrix.column(item)[at];
            if !core.trail.is_open(option) {
                continue;
            } else if self.glance.skips(option, item) {
                agreed = Some(Vec::new());
                continue;
            }
            core.nodes += 1;
            let taken = core.trail.taken.len();
            core.trail.decide(&core.matrix, Literal::taken(option));
            if let Err(conflict) = core.propagate() {
                core.learn_from(conflict);
                self.settle(core)?;
                if core.trail.need[item as usize] < 1 {
                    return Ok(());
                }
                continue;
            }
            self.glance.note(&core.trail.taken[taken..]);
            match &mut agreed {
                None => agreed = Some(core.trail.literals[core.trail.levels[0]..].to_vec()),
                Some(agreed) => agreed.retain(|&literal| core.trail.holds(literal)),
            }
            core.trail.backtrack(&core.matrix, 0);
        }
        let mut agreed = agreed.unwrap_or_default();
        agreed.retain(|literal| core.trail.is_open(literal.option()));
        core.log_cases(item, &agreed);
        for literal in agreed {
            core.trail.assign(&core.matrix, literal, Cause::Given);
        }
        Ok(())
    }
}
