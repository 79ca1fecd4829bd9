//! Pieces that must or must not touch.
//!
//! These rules speak of entries, and a grid of labels does not say which of two like entries a
//! piece is. The answer is right if any choice is, so the choices are tried.

use polycover_spec::{Error, Puzzle};
use rustc_hash::FxHashSet;

use super::shapes::{Kind, Shapes};
use super::stock::Claims;
use super::{Claim, rules};
use crate::fault::quoted;
use crate::geometry::beside;
use crate::{Fault, FaultKind};

/// The steps that may go into trying which entry each piece is.
const NAMING_STEPS: usize = 1 << 24;

/// Which claims touch which, and what is known of their entries.
pub(super) struct Contacts<'a> {
    puzzle: &'a Puzzle,
    claims: &'a [Claim<'a>],
    /// For each claim, the others that it touches.
    near: Vec<Vec<usize>>,
    known: Vec<Known>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    /// It is this entry, which some pair names.
    Entry(usize),
    /// It is none that a pair names.
    Other,
    /// It has yet to be chosen.
    Open,
}

/// What a claim may be taken for.
type Choice = (Known, Kind);

impl<'a> Contacts<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, claims: &'a [Claim<'a>]) -> Self {
        let (board, mut near) = (puzzle.board(), vec![Vec::new(); claims.len()]);
        let owners = rules::owners(board, claims);
        for (cell, owner) in
            owners.iter().enumerate().filter_map(|(at, owner)| Some((at, (*owner)?)))
        {
            let others = beside(board, cell).filter_map(|other| owners[other]);
            near[owner].extend(others.filter(|&other| other != owner));
        }
        for others in &mut near {
            others.sort_unstable();
            others.dedup();
        }
        Self { puzzle, claims, near, known: vec![Known::Open; claims.len()] }
    }

    /// Narrows each of `kinds` to one entry that a pair names, or to none of those. If that can be
    /// done within the stock and the pairs, it is.
    pub(super) fn settle(
        &mut self,
        shapes: &mut Shapes<'_>,
        kinds: &mut [Kind],
    ) -> Result<(), Error> {
        let puzzle = self.puzzle;
        let pairs = puzzle.must_touch().iter().chain(puzzle.must_not_touch());
        let named: FxHashSet<usize> = pairs.flat_map(|&(a, b)| [a, b]).collect();
        let is_in_stock = fits(puzzle, shapes, kinds);
        let mut open = Vec::new();
        for (claim, kind) in kinds.iter_mut().enumerate() {
            let choices = self.choices(claim, *kind, &named, shapes);
            (self.known[claim], *kind) = choices[0];
            open.extend((choices.len() > 1).then_some((claim, choices)));
        }
        if is_in_stock && !open.is_empty() && !self.try_choices(&open, shapes, kinds)? {
            for (claim, choices) in &open {
                (self.known[*claim], kinds[*claim]) = choices[0];
            }
        }
        Ok(())
    }

    /// The likeliest comes first: an entry whose name starts as the claim's label does.
    fn choices(
        &self,
        claim: usize,
        kind: Kind,
        named: &FxHashSet<usize>,
        shapes: &mut Shapes<'_>,
    ) -> Vec<Choice> {
        let (own, others): (Vec<usize>, Vec<usize>) =
            shapes.entries(kind).iter().partition(|entry| named.contains(entry));
        let mut choices: Vec<Choice> =
            own.into_iter().map(|entry| (Known::Entry(entry), shapes.kind(vec![entry]))).collect();
        if choices.is_empty() || !others.is_empty() {
            choices.push((Known::Other, shapes.kind(others)));
        }
        let (label, pieces) = (&self.claims[claim].label, self.puzzle.pieces());
        let initial = |word: &str| word.chars().next().map(|c| c.to_ascii_lowercase());
        let unlikeness = |&entry: &usize| {
            (pieces[entry].name() != label, initial(pieces[entry].name()) != initial(label))
        };
        choices.sort_by_key(|&(_, kind)| shapes.entries(kind).iter().map(unlikeness).min());
        choices
    }

    /// Backtracks through the choices, and says whether it stopped at some that work.
    fn try_choices(
        &mut self,
        open: &[(usize, Vec<Choice>)],
        shapes: &Shapes<'_>,
        kinds: &mut [Kind],
    ) -> Result<bool, Error> {
        let puzzle = self.puzzle;
        open.iter().for_each(|&(claim, _)| self.known[claim] = Known::Open);
        let mut used = vec![0; puzzle.pieces().len()];
        self.known.iter().for_each(|&known| count(&mut used, known, 1));
        // For each open claim down to the current one, how many of its choices have been made.
        let (mut tried, mut steps) = (vec![0], 0);
        while let Some(depth) = tried.len().checked_sub(1) {
            let (claim, choices) = &open[depth];
            count(&mut used, std::mem::replace(&mut self.known[*claim], Known::Open), -1);
            let Some(&(known, kind)) = choices.get(tried[depth]) else {
                tried.pop();
                continue;
            };
            tried[depth] += 1;
            (self.known[*claim], kinds[*claim]) = (known, kind);
            count(&mut used, known, 1);
            steps +=
                self.near[*claim].iter().map(|&other| self.near[other].len()).sum::<usize>() + 1;
            let is_spare = |entry: usize| {
                puzzle.pieces()[entry].stock().most().is_none_or(|most| used[entry] <= most)
            };
            let is_fine = !matches!(known, Known::Entry(entry) if !is_spare(entry))
                && self.clashes(*claim).next().is_none()
                && self.near[*claim]
                    .iter()
                    .chain([claim])
                    .all(|&own| self.lacks(own).next().is_none());
            if is_fine && depth + 1 < open.len() {
                tried.push(0);
            } else if is_fine && fits(puzzle, shapes, kinds) {
                return Ok(true);
            } else if is_fine {
                steps += 8 * (kinds.len() + used.len());
            }
            if steps > NAMING_STEPS {
                return Err(Error::new(
                    "too many pieces could be any of several entries; name them in a JSON answer",
                ));
            }
        }
        Ok(false)
    }

    /// The claims that one touches and must not.
    fn clashes(&self, claim: usize) -> impl Iterator<Item = usize> {
        self.near[claim].iter().copied().filter(move |&other| {
            match [claim, other].map(|at| self.known[at]) {
                [Known::Entry(a), Known::Entry(b)] => {
                    self.puzzle.must_not_touch().binary_search(&(a.min(b), a.max(b))).is_ok()
                }
                _ => false,
            }
        })
    }

    /// The pairs that a claim is the first entry of, and surely fails.
    fn lacks(&self, claim: usize) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.puzzle.must_touch();
        let from = |entry| pairs.partition_point(|pair| pair.0 < entry);
        let own = match self.known[claim] {
            Known::Entry(entry) => &pairs[from(entry)..from(entry + 1)],
            _ => &[],
        };
        own.iter().copied().filter(move |&(_, wanted)| {
            let may_be =
                |&other: &usize| [Known::Entry(wanted), Known::Open].contains(&self.known[other]);
            !self.near[claim].iter().any(may_be)
        })
    }

    /// The faults of the claims as they were settled.
    pub(super) fn faults(&self) -> Vec<Fault> {
        let (board, mut faults) = (self.puzzle.board(), Vec::new());
        let name = |entry: usize| quoted(self.puzzle.pieces()[entry].name());
        for (number, claim) in self.claims.iter().enumerate() {
            for (own, wanted) in self.lacks(number) {
                let message = format!("piece {} touches no piece {}", name(own), name(wanted));
                faults.push(Fault::new(FaultKind::MustTouch, message).on(claim.cells.clone()));
            }
            for other in self.clashes(number).filter(|&other| other > number) {
                let [Known::Entry(a), Known::Entry(b)] = [number, other].map(|at| self.known[at])
                else {
                    continue;
                };
                let mut cells = Vec::new();
                for &cell in &claim.cells {
                    let theirs = board
                        .neighbours(cell)
                        .filter(|near| self.claims[other].cells.binary_search(near).is_ok());
                    cells.extend(theirs.flat_map(|near| [cell, near]));
                }
                let message = format!("piece {} touches piece {}", name(a), name(b));
                faults.push(Fault::new(FaultKind::MustNotTouch, message).on(cells));
            }
        }
        faults
    }
}

fn count(used: &mut [u64], known: Known, step: i64) {
    if let Known::Entry(entry) = known {
        used[entry] = used[entry].wrapping_add_signed(step);
    }
}

fn fits(puzzle: &Puzzle, shapes: &Shapes<'_>, kinds: &[Kind]) -> bool {
    Claims::of(kinds).share_out(puzzle, shapes).fit
}
