//! Certificates that are the lemmas of a search.
//!
//! A lemma lists options that no solution can take (`n`) and leave (`-n`) together. For a puzzle
//! the numbers count the certificate's own list of placements.

use dlx::{Entry, OptionId, Refutation};
use rustc_hash::FxHashMap;

use super::file::{File, Placement, Proof};
use super::names::Names;
use super::replay::{Choice, Replay};
use super::{Certificate, Cover, Rejection};
use crate::Subject;
use crate::fault::coordinates;

impl Cover<'_> {
    /// The certificate for a refutation of this cover's problem.
    pub fn certify_refutation(&self, refutation: &Refutation) -> Certificate {
        let mut file = File::new(Proof::Refutation);
        let mut listed: FxHashMap<OptionId, usize> = FxHashMap::default();
        let mut number = |option: OptionId| match self.subject {
            Subject::Problem(document) => document.number(option),
            Subject::Puzzle(puzzle) => *listed.entry(option).or_insert_with(|| {
                let (piece, cells) = self.placement(option);
                file.placements.push(Placement {
                    piece: piece.map(|piece| puzzle.pieces()[piece].name().to_owned()),
                    cells: cells.into_iter().map(|cell| coordinates(puzzle.grid(), cell)).collect(),
                });
                file.placements.len()
            }),
        };
        for lemma in refutation.lemmas() {
            let signed =
                lemma.taken.iter().map(|&o| (o, 1)).chain(lemma.left.iter().map(|&o| (o, -1)));
            // Taking the option that says a placement is not used is leaving that placement.
            let signed =
                signed.map(|(o, sign)| self.absent(o).map_or((o, sign), |own| (own, -sign)));
            file.lemmas.push(signed.map(|(option, sign)| sign * number(option) as i64).collect());
        }
        Certificate(file.sealed())
    }
}

pub(super) fn check(file: &File, cover: &Cover<'_>) -> Result<(), Rejection> {
    let listed = resolve(&file.placements, cover)?;
    let option = |number: usize| match cover.subject {
        Subject::Problem(document) => document.option(number),
        Subject::Puzzle(_) => listed.get(number.checked_sub(1)?).copied(),
    };
    let mut replay = Replay::new(cover.problem());
    for (place, lemma) in (1u64..).zip(&file.lemmas) {
        let choice = |&literal: &i64| {
            let number = literal.unsigned_abs();
            let option = usize::try_from(number).ok().and_then(option);
            let unknown = || format!("lemma {place} speaks of number {number}, and there is none");
            option.map(|option| Choice::new(option, literal > 0)).ok_or_else(unknown)
        };
        if !replay.learn(lemma.iter().map(choice).collect::<Result<_, _>>()?) {
            return Err(format!("lemma {place} does not follow from those before it"));
        }
    }
    if replay.refuted() { Ok(()) } else { Err("the lemmas end in no contradiction".to_owned()) }
}

fn resolve(placements: &[Placement], cover: &Cover<'_>) -> Result<Vec<OptionId>, Rejection> {
    if placements.is_empty() {
        return Ok(Vec::new());
    }
    let (names, problem) = (Names::new(cover), cover.problem());
    // The entries of a placement are in increasing order of item, so those of the rules are last.
    let plain = |option| {
        let entries = problem.entries(option);
        &entries[..entries.partition_point(|entry| entry.item.index() < cover.plain_items)]
    };
    let options: FxHashMap<&[Entry], OptionId> =
        problem.options().map(|option| (plain(option), option)).collect();
    let option = |(number, Placement { piece, cells }): (u64, &Placement)| {
        let owner = piece.as_ref().map_or_else(|| names.empty(), |piece| names.piece(piece));
        let items = cells.iter().map(|cell| names.cell(cell)).chain([owner]);
        let mut entries = items.map(|item| item.map(Entry::from)).collect::<Result<Vec<_>, _>>()?;
        entries.sort_unstable();
        options.get(&entries[..]).copied().ok_or_else(|| format!("placement {number} is not legal"))
    };
    (1..).zip(placements).map(option).collect()
}
