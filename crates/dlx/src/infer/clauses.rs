//! Clauses: one arena, two watched literals each, and a periodic cull.

use super::trail::{Cause, Literal, Trail};

/// A clause is its length, its glue, the culls that its last use lets it outlive, then its literals.
const HEADER: usize = 3;
/// The glue of a clause that must never be dropped.
pub(crate) const PERMANENT: u32 = 0;

/// A learned clause of at most this glue is kept while there is room, and one of at most that
/// outlives two culls after each use. Any other outlives one at best.
const CORE_GLUE: u32 = 2;
const MIDDLE_GLUE: u32 = 6;

/// Marks the watch of a clause of two literals, whose blocker is all the rest of it.
pub(super) const BINARY: u32 = 1 << 31;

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
    /// The learned clauses, and where they start. Those before belong to the problem.
    pub(crate) count: usize,
    given: usize,
}

impl Clauses {
    pub(crate) fn new(options: usize) -> Self {
        let watched = vec![false; 2 * options];
        Self { arena: Vec::new(), watches: Vec::new(), watched, count: 0, given: 0 }
    }

    /// The bytes of the learned clauses.
    pub(crate) fn bytes(&self) -> usize {
        4 * (self.arena.len() - self.given) + 2 * size_of::<Watch>() * self.count
    }

    #[inline]
    pub(crate) fn literals(&mut self, clause: u32) -> &mut [u32] {
        let start = clause as usize + HEADER;
        let length = self.arena[clause as usize] as usize;
        &mut self.arena[start..start + length]
    }

    pub(super) fn glue(&self, clause: u32) -> u32 {
        self.arena[clause as usize + 1]
    }

    /// Notes that a clause took part in a conflict, in which it spanned `glue` levels.
    pub(super) fn mark_used(&mut self, clause: u32, glue: u32) {
        let glue = glue.min(self.glue(clause));
        self.arena[clause as usize + 1] = glue;
        self.arena[clause as usize + 2] = 1 + u32::from(glue <= MIDDLE_GLUE);
    }

    /// Whether a clause's glue is still worth measuring.
    pub(super) fn may_improve(&self, clause: u32) -> bool {
        self.glue(clause) > CORE_GLUE && self.arena[clause as usize + 2] < 2
    }

    /// Makes all clauses so far part of the problem.
    pub(super) fn seal(&mut self) {
        (self.given, self.count) = (self.arena.len(), 0);
    }

    #[inline]
    pub(crate) fn watch(&mut self, literal: Literal, watch: Watch) {
        self.watched[literal.0 as usize] = true;
        self.watches[literal.0 as usize].push(watch);
    }

    fn attach(&mut self, clause: u32) {
        let literals = self.literals(clause);
        let (first, second) = (Literal(literals[0]), Literal(literals[1]));
        let clause = if literals.len() == 2 { clause | BINARY } else { clause };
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
        std::iter::successors(within(self.given), move |&place| {
            within(place + HEADER + self.arena[place] as usize)
        })
    }

    /// Drops the worse half of the learned clauses, by recent use, glue and length, but none that
    /// is the cause of a literal on the trail. Unless `is_crowded`, it spares all of low glue.
    pub(crate) fn cull(&mut self, trail: &mut Trail, is_crowded: bool) {
        let places: Vec<usize> = self.places().collect();
        let badness = |arena: &[u32], at: usize| {
            let (glue, lives) = (arena[at + 1], arena[at + 2]);
            let is_spared = glue <= CORE_GLUE || glue <= MIDDLE_GLUE && lives > 0;
            (is_crowded || !is_spared).then_some((glue + 4 * u32::from(lives == 0), arena[at]))
        };
        let mut ranks = Vec::from_iter(places.iter().filter_map(|&at| badness(&self.arena, at)));
        if ranks.is_empty() {
            return;
        }
        let half = ranks.len() / 2;
        let bar = Some(*ranks.select_nth_unstable(half).1);
        let mut watched = Vec::from_iter(
            places.iter().flat_map(|&at| [0, 1].map(|k| self.arena[at + HEADER + k])),
        );
        watched.sort_unstable();
        watched.dedup();
        for literal in watched.into_iter().map(|literal| literal as usize) {
            self.watches[literal].retain(|watch| ((watch.clause & !BINARY) as usize) < self.given);
            self.watched[literal] = !self.watches[literal].is_empty();
        }
        self.count = 0;
        let mut end = self.given;
        for place in places {
            // A clause of two literals acts without putting its consequence first.
            let mut needed = self.arena[place + 1] == PERMANENT;
            for literal in [0, 1].map(|k| Literal(self.arena[place + HEADER + k])) {
                let holds = trail.holds(literal);
                let (level, cause) = &mut trail.origin[literal.option() as usize];
                if holds && *cause == Cause::Clause(place as u32) && *level > 0 {
                    (*cause, needed) = (Cause::Clause(end as u32), true);
                }
            }
            if needed || badness(&self.arena, place) < bar {
                let size = HEADER + self.arena[place] as usize;
                self.arena.copy_within(place..place + size, end);
                self.arena[end + 2] = self.arena[end + 2].saturating_sub(1);
                self.attach(end as u32);
                end += size;
            }
        }
        self.arena.truncate(end);
    }
}
