//! Why a position has no layout.

use std::fmt;

use dlx::{Answer, Budget, SolveError};

use super::cover::{Demand, problem};
use super::{Cell, Position, name};

/// The reason why no layout meets a position. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    clues: Vec<[usize; 2]>,
    cause: String,
}

impl Conflict {
    /// Clues that cannot all be met, in reading order. Without any one of them the rest can,
    /// unless a limit cut the search short. Empty when the total is at fault.
    pub fn clues(&self) -> &[[usize; 2]] {
        &self.clues
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl Position {
    /// The demands of the clues that touch a covered cell, or a clue that fails on its own.
    pub(super) fn demands(&self) -> Result<Vec<Demand>, Conflict> {
        let mut demands = Vec::new();
        for (at, &cell) in self.cells.iter().enumerate() {
            let Cell::Clue(clue) = cell else { continue };
            let fault = |what: String| {
                let cell = self.coordinates(at);
                Conflict {
                    clues: vec![cell],
                    cause: format!("the {clue} at {} {what}", name(cell)),
                }
            };
            let flags = self.count(Cell::Flag, self.neighbours(at));
            let Some(mines) = u32::from(clue).checked_sub(flags) else {
                return Err(fault(format!("touches {}", plural(flags, "flag"))));
            };
            let covered = |&near: &usize| self.cells[near] == Cell::Covered;
            let cells: Vec<usize> = self.neighbours(at).filter(covered).collect();
            if cells.len() < mines as usize {
                return Err(fault(format!(
                    "has room for {}",
                    plural(flags + cells.len() as u32, "mine")
                )));
            }
            demands.extend((!cells.is_empty()).then_some(Demand { at, mines, cells }));
        }
        Ok(demands)
    }

    /// Finds what is wrong with a position that is known to have no layout.
    pub(super) fn conflict(
        &self,
        demands: &[Demand],
        budget: &Budget,
    ) -> Result<Conflict, SolveError> {
        if let Some(total) = self.total {
            let cheapest = |cost| -> Result<_, SolveError> {
                let problem = problem(demands, self.covered(), None, cost);
                Ok(budget.solver(&problem).best()?.answer)
            };
            let flags = i64::from(self.flags());
            let range = match (cheapest(1)?, cheapest(-1)?) {
                (Answer::Solved(low), Answer::Solved(high)) => {
                    Some((flags + low.cost, flags - high.cost))
                }
                (Answer::Unsolvable, _) | (_, Answer::Unsolvable) => {
                    return self.clash(demands, budget);
                }
                _ => None,
            };
            return Ok(Conflict { clues: Vec::new(), cause: wrong_total(total, range) });
        }
        self.clash(demands, budget)
    }

    /// The conflict among demands that cannot all be met.
    fn clash(&self, demands: &[Demand], budget: &Budget) -> Result<Conflict, SolveError> {
        let mut core = core(&mut Vec::new(), demands, budget)?;
        core.sort_by_key(|demand| demand.at);
        let clues: Vec<_> = core.iter().map(|demand| self.coordinates(demand.at)).collect();
        let names: Vec<_> = clues.iter().copied().map(name).collect();
        Ok(Conflict { clues, cause: format!("the clues at {} cannot all be met", names.join(" ")) })
    }
}

/// A least part of `suspects` that cannot be met together with `kept`, given that the whole
/// cannot (Junker's QuickXplain). Only a proof drops a suspect, so a search that is stopped makes
/// the part larger but never wrong.
fn core(
    kept: &mut Vec<Demand>,
    suspects: &[Demand],
    budget: &Budget,
) -> Result<Vec<Demand>, SolveError> {
    if suspects.len() < 2 || budget.check().is_err() {
        return Ok(suspects.to_vec());
    }
    let mut needed_beside = |given: &[Demand], half: &[Demand]| -> Result<_, SolveError> {
        let before = kept.len();
        kept.extend_from_slice(given);
        let problem = problem(kept, std::iter::empty(), None, 0);
        let needed = match budget.solver(&problem).first()?.answer {
            Answer::Unsolvable => Vec::new(),
            Answer::Solved(_) => core(kept, half, budget)?,
            _ => half.to_vec(),
        };
        kept.truncate(before);
        Ok(needed)
    };
    let (early, late) = suspects.split_at(suspects.len() / 2);
    let late = needed_beside(early, late)?;
    Ok([needed_beside(&late, early)?, late].concat())
}

fn wrong_total(total: u32, range: Option<(i64, i64)>) -> String {
    let allowed = match range {
        None => String::new(),
        Some((fewest, most)) if fewest == most => format!(": the board holds exactly {most}"),
        Some((fewest, most)) if (fewest..=most).contains(&total.into()) => {
            format!(": the board can hold {fewest} or {most}, but not every number between")
        }
        Some((fewest, most)) => format!(": the board holds {fewest} to {most}"),
    };
    format!("a total of {}, flags included, is impossible{allowed}", plural(total, "mine"))
}

pub(super) fn plural(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
