//! From a conflict to a clause: resolve to the first unique implication point, then shorten.

use super::Propagator;
use super::propagate::Conflict;
use super::trail::{Cause, LEFT, Literal, TAKEN};

/// A taken option stands in for the options that it excluded when a clause has this many of them.
/// That makes the clause less general, but several times shorter.
const MANY_VICTIMS: u32 = 3;

/// Working space, clean between conflicts.
pub(crate) struct Analysis {
    /// Whether the clause so far implies the option's state.
    seen: Vec<bool>,
    marked: Vec<u32>,
    antecedents: Vec<u32>,
    /// For a taken option, how many options of the clause it excluded.
    victims: Vec<u32>,
    pub(crate) clause: Vec<Literal>,
}

impl Analysis {
    pub(crate) fn new(options: usize) -> Self {
        Self {
            seen: vec![false; options],
            marked: Vec::new(),
            antecedents: Vec::new(),
            victims: vec![0; options],
            clause: Vec::new(),
        }
    }

    /// Marks an option, and says whether it was new.
    fn mark(&mut self, option: u32) -> bool {
        let new = !std::mem::replace(&mut self.seen[option as usize], true);
        if new {
            self.marked.push(option);
        }
        new
    }
}

impl Propagator {
    /// Lists the options whose states make `cause` act. A clause lists its own consequence too.
    ///
    /// An item that acts assigns every open option that it has, so all those in the other state
    /// were assigned before it acted.
    fn explain(&mut self, cause: Cause, into: &mut Vec<u32>) {
        into.clear();
        let in_state = |item, state| {
            let states = &self.trail.state;
            self.matrix.column(item).iter().filter(move |&&option| states[option as usize] == state)
        };
        match cause {
            Cause::Given => {}
            Cause::Rival(option) => into.push(option),
            Cause::Full(item) => into.extend(in_state(item, TAKEN)),
            Cause::Short(item) => into.extend(in_state(item, LEFT)),
            Cause::Clause(clause) => {
                into.extend(self.clauses.literals(clause).iter().map(|&l| Literal(l).option()));
            }
        }
        self.work += 15 + 8 * into.len() as u64;
    }

    /// Learns from a conflict above level 0, jumps back, and asserts what was learned.
    pub(crate) fn learn_from(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        self.nodes += 1;
        self.resolve(conflict);
        self.shorten();
        for option in self.analysis.marked.drain(..) {
            self.analysis.seen[option as usize] = false;
        }
        self.activity.decay();
        let mut clause = std::mem::take(&mut self.analysis.clause);
        clause.sort_unstable_by_key(|l| std::cmp::Reverse(self.trail.level_of(l.option())));
        let level = |literal: &Literal| self.trail.level_of(literal.option());
        let glue = clause.chunk_by(|a, b| level(a) == level(b)).count() as u32;
        self.work += 200 + 12 * clause.len() as u64;
        self.assert_clause(&clause, glue);
        self.analysis.clause = clause;
    }

    /// Adds a false clause, sorted by falling level with one literal on the top level, and goes
    /// back to where it implies that literal.
    pub(crate) fn assert_clause(&mut self, clause: &[Literal], glue: u32) {
        self.log(clause);
        let level = clause.get(1).map_or(0, |second| self.trail.level_of(second.option()));
        self.trail.backtrack(&self.matrix, level);
        let cause = match clause {
            [_] => Cause::Given,
            _ => Cause::Clause(self.clauses.add(clause, glue)),
        };
        self.trail.assign(&self.matrix, clause[0], cause);
    }

    fn resolve(&mut self, conflict: Conflict) {
        let mut antecedents = std::mem::take(&mut self.analysis.antecedents);
        let mut cause = match conflict {
            Conflict::Rivals(one, other) => {
                antecedents.clear();
                antecedents.extend([one, other]);
                Cause::Given
            }
            Conflict::Broken(cause) => {
                self.explain(cause, &mut antecedents);
                cause
            }
        };
        self.analysis.clause.clear();
        self.analysis.clause.push(Literal(0));
        let (mut unresolved, mut at) = (0, self.trail.literals.len());
        loop {
            match cause {
                Cause::Short(item) | Cause::Full(item) => self.activity.bump_item(item),
                Cause::Clause(clause) => self.clauses.mark_used(clause),
                Cause::Given | Cause::Rival(_) => {}
            }
            for &option in &antecedents {
                let level = self.trail.level_of(option);
                if level == 0 || !self.analysis.mark(option) {
                    continue;
                }
                self.activity.bump_option(option);
                if level == self.trail.level() {
                    unresolved += 1;
                } else {
                    self.analysis.clause.push(self.trail.denial(option));
                }
            }
            let seen = |literal: &Literal| self.analysis.seen[literal.option() as usize];
            at = self.trail.literals[..at].iter().rposition(seen).expect("a conflict is recent");
            let literal = self.trail.literals[at];
            unresolved -= 1;
            if unresolved == 0 {
                self.analysis.clause[0] = !literal;
                break;
            }
            cause = self.trail.origin[literal.option() as usize].1;
            self.explain(cause, &mut antecedents);
        }
        self.analysis.antecedents = antecedents;
    }

    /// Names one taken option in place of the many that it excluded, and drops the literals that
    /// others imply.
    fn shorten(&mut self) {
        let mut clause = std::mem::take(&mut self.analysis.clause);
        let mut antecedents = std::mem::take(&mut self.analysis.antecedents);
        let rival = |literal: &Literal| match self.trail.origin[literal.option() as usize].1 {
            Cause::Rival(option) => Some(option),
            _ => None,
        };
        let length = clause.len();
        for at in 1..length {
            if let Some(option) = rival(&clause[at]) {
                let victims = &mut self.analysis.victims[option as usize];
                *victims += 1;
                if *victims == MANY_VICTIMS && self.analysis.mark(option) {
                    clause.push(Literal::left(option));
                }
            }
        }
        for option in clause[1..length].iter().filter_map(rival) {
            self.analysis.victims[option as usize] = 0;
        }
        let asserted = clause[0];
        clause.retain(|&literal| {
            let cause = self.trail.origin[literal.option() as usize].1;
            if literal == asserted || cause == Cause::Given {
                return true;
            }
            self.explain(cause, &mut antecedents);
            let seen = |option: u32| self.analysis.seen[option as usize];
            !antecedents.iter().all(|&option| {
                let (level, cause) = self.trail.origin[option as usize];
                seen(option) || level == 0 || matches!(cause, Cause::Rival(rival) if seen(rival))
            })
        });
        self.analysis.clause = clause;
        self.analysis.antecedents = antecedents;
    }
}
