//! Learned clauses: one arena, two watched literals each, and a periodic cull.

use super::trail::{Cause, Literal, Trail};

/// A clause is its length, its glue, whether it was used since the last cull, then its literals.
const HEADER: usize = 3;
/// The glue of a clause that must never be dropped.
pub(crate) const PERMANENT: u32 = 0;

#[derive(Clone, Copy)]
pub(crate) struct Watch {
    /// Another literal of the clause. While it holds, the clause need not be read.
    pub(crate) blocker: Literal,
    pub(crate) clause: u32,
}

pub(crate) struct Clauses {
    arena: Vec<u32>,
    /// For each literal, the clauses to visit when it becomes false.
    pub(crate) watches: Vec<Vec<Watch>>,
    /// Whether any clause watches the literal: far smaller than `watches`, so it stays in cache.
    pub(crate) watched: Vec<bool>,
    pub(crate) count: usize,
}

impl Clauses {
    pub(crate) fn new(options: usize) -> Self {
        let watched = vec![false; 2 * options];
        Self { arena: Vec::new(), watches: Vec::new(), watched, count: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.arena.len() + 2 * size_of::<Watch>() * self.count
    }

    #[inline]
    pub(crate) fn literals(&mut self, clause: u32) -> &mut [u32] {
        let start = clause as usize + HEADER;
        let length = self.arena[clause as usize] as usize;
        &mut self.arena[start..start + length]
    }

    pub(crate) fn mark_used(&mut self, clause: u32) {
        self.arena[clause as usize + 2] = 1;
    }

    #[inline]
    pub(crate) fn watch(&mut self, literal: Literal, watch: Watch) {
        self.watched[literal.0 as usize] = true;
        self.watches[literal.0 as usize].push(watch);
    }

    fn attach(&mut self, clause: u32) {
        let literals = self.literals(clause);
        let (first, second) = (Literal(literals[0]), Literal(literals[1]));
        self.watch(first, Watch { blocker: second, clause });
        self.watch(second, Watch { blocker: first, clause });
        self.count += 1;
    }

    /// Stores a clause of two or more literals and watches its first two.
    pub(crate) fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        self.watches.resize_with(self.watched.len(), Vec::new);
        let clause = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, 1]);
        self.arena.extend(literals.iter().map(|literal| literal.0));
        self.attach(clause);
        clause
    }

    fn places(&self) -> impl Iterator<Item = usize> + '_ {
        let within = |place: usize| (place < self.arena.len()).then_some(place);
        std::iter::successors(within(0), move |&place| {
            within(place + HEADER + self.arena[place] as usize)
        })
    }

    /// Drops the worse half of the clauses, by recent use, glue and length, but none that is the
    /// cause of a literal on the trail.
    pub(crate) fn cull(&mut self, trail: &mut Trail) {
        let places: Vec<usize> = self.places().collect();
        let badness =
            |arena: &[u32], at: usize| (arena[at + 1] + 4 * (1 - arena[at + 2]), arena[at]);
        let mut ranks: Vec<_> = places.iter().map(|&at| badness(&self.arena, at)).collect();
        if ranks.is_empty() {
            return;
        }
        let bar = *ranks.select_nth_unstable(places.len() / 2).1;
        for &place in &places {
            for literal in [self.arena[place + HEADER], self.arena[place + HEADER + 1]] {
                self.watches[literal as usize].clear();
                self.watched[literal as usize] = false;
            }
        }
        self.count = 0;
        let mut end = 0;
        for place in places {
            let first = Literal(self.arena[place + HEADER]);
            let (level, cause) = &mut trail.origin[first.option() as usize];
            let is_cause = *cause == Cause::Clause(place as u32) && *level > 0;
            if is_cause {
                *cause = Cause::Clause(end as u32);
            }
            let needed = self.arena[place + 1] == PERMANENT || (is_cause && trail.holds(first));
            if needed || badness(&self.arena, place) < bar {
                let size = HEADER + self.arena[place] as usize;
                self.arena.copy_within(place..place + size, end);
                self.arena[end + 2] = 0;
                self.attach(end as u32);
                end += size;
            }
        }
        self.arena.truncate(end);
    }
}
