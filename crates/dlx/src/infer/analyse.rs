//! From a conflict to a clause: resolve to the first unique implication point, then shorten.

use super::propagate::Conflict;
use super::trail::{Cause, LEFT, Literal, TAKEN};
use super::{PERMANENT, Propagator};

/// A taken option stands in for the options that it excluded when a clause has this many of them.
/// That makes the clause less general, but several times shorter.
const MANY_VICTIMS: u32 = 3;

/// How far back, and for how many ticks for each literal, a literal's causes are followed to see
/// whether the rest of a clause implies it.
const DEEPEST: usize = 24;
const FOLLOWING_TICKS: u64 = 400;

/// Working space, clean between conflicts.
pub(crate) struct Analysis {
    /// Whether the clause so far implies the option's state.
    seen: Vec<bool>,
    /// Whether it is known not to.
    is_free: Vec<bool>,
    marked: Vec<u32>,
    /// For each level, the last count of levels that met it.
    stamps: Vec<u64>,
    stamp: u64,
    antecedents: Vec<u32>,
    /// For a taken option, how many options of the clause it excluded.
    victims: Vec<u32>,
    pub(crate) clause: Vec<Literal>,
}

impl Analysis {
    pub(crate) fn new(options: usize) -> Self {
        Self {
            seen: vec![false; options],
            is_free: vec![false; options],
            marked: Vec::new(),
            stamps: Vec::new(),
            stamp: 0,
            antecedents: Vec::new(),
            victims: vec![0; options],
            clause: Vec::new(),
        }
    }

    /// The number of different `levels`, which are stamped.
    fn count_levels(&mut self, levels: impl Iterator<Item = u32>) -> u32 {
        self.stamp += 1;
        let is_new = |&level: &u32| {
            std::mem::replace(&mut self.stamps[level as usize], self.stamp) != self.stamp
        };
        levels.filter(is_new).count() as u32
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
        self.work += 15 + 6 * into.len() as u64;
    }

    /// Learns from a conflict above level 0, jumps back, and asserts what was learned.
    pub(crate) fn learn_from(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        self.nodes += 1;
        self.analysis.stamps.resize(self.analysis.stamps.len().max(self.trail.levels.len() + 1), 0);
        self.resolve(conflict);
        self.shorten();
        for option in self.analysis.marked.drain(..) {
            self.analysis.seen[option as usize] = false;
            self.analysis.is_free[option as usize] = false;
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
                Cause::Clause(clause) => {
                    let levels = antecedents.iter().map(|&option| self.trail.level_of(option));
                    let glue = match self.clauses.may_improve(clause) {
                        true => self.analysis.count_levels(levels),
                        false => u32::MAX,
                    };
                    self.reuses += u64::from(self.clauses.glue(clause) != PERMANENT);
                    self.clauses.mark_used(clause, glue);
                }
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
        self.analysis.count_levels(clause.iter().map(|l| self.trail.level_of(l.option())));
        let end = self.work + FOLLOWING_TICKS * clause.len() as u64;
        clause.retain(|&literal| literal == asserted || !self.is_implied(literal.option(), 0, end));
        self.analysis.clause = clause;
    }

    /// Whether the seen options imply the state of `option`, as far as can be told before the work
    /// reaches `end`.
    fn is_implied(&mut self, option: u32, depth: usize, end: u64) -> bool {
        let (level, cause) = self.trail.origin[option as usize];
        let is_far = depth > DEEPEST || self.work > end && !matches!(cause, Cause::Rival(_));
        // Only a level that the clause has can hold all that an option's state rests on.
        if depth > 0 && is_far || self.analysis.stamps[level as usize] != self.analysis.stamp {
            return false;
        }
        let follows = |core: &mut Self, other: u32| {
            let at = other as usize;
            core.work += 4;
            if core.analysis.seen[at] || other == option || core.trail.level_of(other) == 0 {
                return true;
            } else if core.analysis.is_free[at] {
                return false;
            }
            let is_implied = core.is_implied(other, depth + 1, end);
            (core.analysis.seen[at], core.analysis.is_free[at]) = (is_implied, !is_implied);
            core.analysis.marked.push(other);
            is_implied
        };
        self.work += 12;
        match cause {
            Cause::Given => false,
            Cause::Rival(rival) => follows(self, rival),
            Cause::Full(item) | Cause::Short(item) => {
                let state = if cause == Cause::Full(item) { TAKEN } else { LEFT };
                (0..self.matrix.column(item).len()).all(|at| {
                    let other = self.matrix.column(item)[at];
                    self.trail.state[other as usize] != state || follows(self, other)
                })
            }
            Cause::Clause(clause) => (0..self.clauses.literals(clause).len()).all(|at| {
                let other = Literal(self.clauses.literals(clause)[at]).option();
                follows(self, other)
            }),
        }
    }
}
