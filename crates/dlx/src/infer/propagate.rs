//! Unit propagation straight on the items. "At most one" is never written out as clauses.

use super::Propagator;
use super::clauses::{BINARY, Watch};
use super::trail::{Cause, LEFT, Literal, TAKEN};
use crate::{Colour, ItemId, OptionId, Problem};

/// A broken constraint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Conflict {
    /// Two taken options exclude each other.
    Rivals(u32, u32),
    /// An item or a clause cannot be met.
    Broken(Cause),
}

/// What stops options from sharing an item.
pub(crate) enum Limit {
    Nothing,
    Once,
    /// At most `max - min` options beyond the lower bound: the item is full when its need is this.
    Need(i32),
    /// The options of the column, with the colour that each gives the item.
    Colours(Box<[(u32, Option<Colour>)]>),
}

impl Limit {
    pub(crate) fn of_items(problem: &Problem) -> Vec<Self> {
        let mut coloured = vec![false; problem.item_count()];
        let mut columns = vec![Vec::new(); problem.item_count()];
        if problem.items().any(|item| !problem.item(item).primary) {
            let entries = || {
                let row =
                    |option: OptionId| problem.entries(option).iter().map(move |e| (option, e));
                problem.options().flat_map(row)
            };
            entries().for_each(|(_, entry)| coloured[entry.item.index()] |= entry.colour.is_some());
            for (option, entry) in entries().filter(|(_, entry)| coloured[entry.item.index()]) {
                columns[entry.item.index()].push((option.0, entry.colour));
            }
        }
        let limit = |(item, column): (ItemId, Vec<_>)| match problem.item(item) {
            _ if !column.is_empty() => Self::Colours(column.into()),
            bounds if bounds.max as usize >= problem.options_with(item).len() => Self::Nothing,
            bounds if bounds.max == 1 => Self::Once,
            bounds => Self::Need(bounds.min as i32 - bounds.max as i32),
        };
        problem.items().zip(columns).map(limit).collect()
    }
}

impl Propagator {
    /// Draws every consequence of the trail, or finds a conflict.
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        let start = self.trail.head;
        let result = self.run_to_fixpoint();
        self.work += (self.trail.literals.len() - start) as u64 * self.option_work;
        result
    }

    fn run_to_fixpoint(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(item) = self.trail.tight.pop() {
                self.take_the_rest(item)?;
            }
            while self.trail.tight.is_empty() {
                let Some(&literal) = self.trail.literals.get(self.trail.head) else {
                    return Ok(());
                };
                self.trail.head += 1;
                if literal.is_taken() {
                    self.exclude_rivals(literal.option())?;
                }
                if self.clauses.watched[(!literal).0 as usize] {
                    self.visit_clauses(!literal)?;
                }
            }
        }
    }

    fn take_the_rest(&mut self, item: u32) -> Result<(), Conflict> {
        if self.trail.slack[item as usize] < 0 {
            return Err(Conflict::Broken(Cause::Short(item)));
        }
        if self.trail.need[item as usize] > 0 {
            for &option in self.matrix.column(item) {
                if self.trail.is_open(option) {
                    self.trail.take(&self.matrix, option, Cause::Short(item));
                }
            }
        }
        Ok(())
    }

    fn exclude_rivals(&mut self, option: u32) -> Result<(), Conflict> {
        let (matrix, trail) = (&self.matrix, &mut self.trail);
        for (place, &item) in matrix.row(option).iter().enumerate() {
            let column = matrix.column(item);
            match &self.limits[item as usize] {
                Limit::Nothing => continue,
                Limit::Once => {
                    for &rival in column {
                        match trail.state[rival as usize] {
                            LEFT => {}
                            TAKEN if rival == option => {}
                            TAKEN => return Err(Conflict::Rivals(option, rival)),
                            _ => trail.leave(matrix, rival, Cause::Rival(option)),
                        }
                    }
                }
                &Limit::Need(full) => {
                    if trail.need[item as usize] > full {
                        continue;
                    }
                    if trail.need[item as usize] < full {
                        return Err(Conflict::Broken(Cause::Full(item)));
                    }
                    if !trail.begin_sweep(item) {
                        continue;
                    }
                    for &rival in column {
                        if trail.is_open(rival) {
                            trail.leave(matrix, rival, Cause::Full(item));
                        }
                    }
                }
                Limit::Colours(column) => {
                    if !trail.begin_sweep(item) {
                        continue;
                    }
                    let own = self.problem.entries(OptionId(option))[place].colour;
                    for &(rival, colour) in column {
                        match trail.state[rival as usize] {
                            _ if own.is_some() && colour == own => {}
                            LEFT => {}
                            TAKEN if rival == option => {}
                            TAKEN => return Err(Conflict::Rivals(option, rival)),
                            _ => trail.leave(matrix, rival, Cause::Rival(option)),
                        }
                    }
                }
            }
            self.work += column.len() as u64;
        }
        Ok(())
    }

    /// Finds each clause that watches `failed` another watch, or makes it act.
    fn visit_clauses(&mut self, failed: Literal) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.clauses.watches[failed.0 as usize]);
        let (mut result, mut kept, mut next) = (Ok(()), 0, 0);
        self.work += 10 + 3 * watches.len() as u64;
        while let Some(&Watch { mut blocker, clause }) = watches.get(next) {
            next += 1;
            let mut acts = !self.trail.holds(blocker);
            if acts && clause & BINARY == 0 {
                let literals = self.clauses.literals(clause);
                blocker = Literal(literals[0] ^ literals[1] ^ failed.0);
                acts = !self.trail.holds(blocker);
                self.work += 8;
                if acts {
                    (literals[0], literals[1]) = (blocker.0, failed.0);
                    let free = literals[2..].iter().position(|&l| !self.trail.holds(!Literal(l)));
                    self.work += 14 + free.unwrap_or(literals.len()) as u64;
                    if let Some(at) = free {
                        literals.swap(1, at + 2);
                        let other = Literal(literals[1]);
                        self.clauses.watch(other, Watch { blocker, clause });
                        continue;
                    }
                }
            }
            watches[kept] = Watch { blocker, clause };
            kept += 1;
            if acts && self.trail.is_open(blocker.option()) {
                self.trail.assign(&self.matrix, blocker, Cause::Clause(clause & !BINARY));
            } else if acts {
                result = Err(Conflict::Broken(Cause::Clause(clause & !BINARY)));
                break;
            }
        }
        watches.drain(kept..next);
        self.clauses.watched[failed.0 as usize] = !watches.is_empty();
        self.clauses.watches[failed.0 as usize] = watches;
        result
    }
}
