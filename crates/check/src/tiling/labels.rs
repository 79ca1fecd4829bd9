//! From a label on each cell to pieces.
//!
//! The cells of one label are one piece, or a piece for each connected part. Where the stock has
//! disconnected pieces both readings may be possible, and the answer is right if any choice is.

use std::borrow::Cow;
use std::collections::BTreeMap;

use polycover_spec::{Cell, Error, Puzzle};
use rustc_hash::FxHashMap;

use super::Claim;
use super::shapes::{Kind, Shapes};
use super::stock::Claims;
use crate::FaultKind;

/// The steps that may go into trying the readings of labels that have two.
const READING_STEPS: usize = 1 << 22;

/// A label that can be read both ways.
struct Ambiguous<'t> {
    whole: Claim<'t>,
    parts: Vec<Claim<'t>>,
}

/// Ambiguous labels by the kinds that their readings give. Within a group, all that matters is how
/// many are read in parts.
type Groups<'t> = BTreeMap<(Kind, Vec<Kind>), Vec<Ambiguous<'t>>>;

/// The ways to take a grid of labels as pieces.
pub(super) struct Readings<'t> {
    certain: Vec<Claim<'t>>,
    /// Each with whether the likeliest reading takes it in parts.
    ambiguous: Vec<(Ambiguous<'t>, bool)>,
}

impl<'t> Readings<'t> {
    /// One that meets the stock, if any does.
    pub(super) fn likeliest(&self) -> Cow<'_, [Claim<'t>]> {
        if self.ambiguous.is_empty() { Cow::from(&self.certain) } else { self.flipped(0).into() }
    }

    /// All the rest, which end in an error if they are too many to try.
    pub(super) fn others(
        &self,
        puzzle: &Puzzle,
    ) -> impl Iterator<Item = Result<Vec<Claim<'t>>, Error>> {
        let most = READING_STEPS / (puzzle.board().cells().len() + puzzle.pieces().len());
        let flips = 1..1usize << self.ambiguous.len().min(31);
        flips.map(move |flips| {
            (flips <= most).then(|| self.flipped(flips)).ok_or_else(too_ambiguous)
        })
    }

    /// The reading that differs from the likeliest in the labels whose bits are set.
    fn flipped(&self, mut flips: usize) -> Vec<Claim<'t>> {
        let mut claims = self.certain.clone();
        for (Ambiguous { whole, parts }, is_split) in &self.ambiguous {
            let is_split = *is_split != (flips & 1 == 1);
            claims.extend_from_slice(if is_split { parts } else { std::slice::from_ref(whole) });
            flips >>= 1;
        }
        claims
    }
}

pub(super) fn read<'t>(
    puzzle: &Puzzle,
    shapes: &mut Shapes<'_>,
    labels: &[(Cell, &'t str)],
) -> Result<Readings<'t>, Error> {
    let mut claims = connected_parts(puzzle, labels);
    if puzzle.pieces().iter().all(|piece| piece.shape().is_connected()) {
        return Ok(Readings { certain: claims, ambiguous: Vec::new() });
    }
    let mut by_label: BTreeMap<_, Vec<Claim<'t>>> = BTreeMap::new();
    for claim in claims.drain(..) {
        by_label.entry(claim.label.clone()).or_default().push(claim);
    }
    let mut groups = Groups::new();
    for (label, parts) in by_label {
        let mut cells: Vec<Cell> = parts.iter().flat_map(|part| &part.cells).copied().collect();
        cells.sort_unstable();
        let whole = Claim { label, piece: None, cells, colours: Vec::new() };
        let as_parts: Option<Vec<Kind>> = parts.iter().map(|part| shapes.flawless(part)).collect();
        match (shapes.flawless(&whole), as_parts) {
            (Some(kind), Some(mut kinds)) if parts.len() > 1 => {
                kinds.sort_unstable();
                groups.entry((kind, kinds)).or_default().push(Ambiguous { whole, parts });
            }
            (_, None) if shapes.identify(&whole).flaw != Some(FaultKind::Shape) => {
                claims.push(whole)
            }
            _ => claims.extend(parts),
        }
    }
    let mut settled = Claims::default();
    claims.iter().for_each(|claim| settled.add(shapes.identify(claim).kind, 1));
    let splits = choose_splits(puzzle, shapes, &settled, &groups)?;
    let groups = groups.into_values().zip(splits);
    let ambiguous =
        groups.flat_map(|(group, split)| group.into_iter().zip((0..).map(move |at| at < split)));
    Ok(Readings { certain: claims, ambiguous: ambiguous.collect() })
}

/// How many labels of each group to read in parts so that the stock is met; none if nothing does.
fn choose_splits(
    puzzle: &Puzzle,
    shapes: &Shapes<'_>,
    settled: &Claims,
    groups: &Groups<'_>,
) -> Result<Vec<usize>, Error> {
    let sizes: Vec<usize> = groups.values().map(Vec::len).collect();
    let fits = |splits: &[usize]| {
        let mut tally = settled.clone();
        for (((whole, parts), group), &split) in groups.iter().zip(splits) {
            tally.add(*whole, (group.len() - split) as u64);
            parts.iter().for_each(|&part| tally.add(part, split as u64));
        }
        tally.share_out(puzzle, shapes).fit
    };
    if fits(&sizes) {
        return Ok(sizes);
    }
    let steps = puzzle.pieces().len() + groups.keys().map(|key| key.1.len()).sum::<usize>();
    let mut splits = vec![0; sizes.len()];
    for _ in 0..=READING_STEPS / (steps + 1) {
        if fits(&splits) {
            return Ok(splits);
        }
        let Some(digit) = (0..sizes.len()).find(|&digit| splits[digit] < sizes[digit]) else {
            return Ok(vec![0; sizes.len()]);
        };
        splits[..digit].fill(0);
        splits[digit] += 1;
    }
    Err(too_ambiguous())
}

fn too_ambiguous() -> Error {
    Error::new(
        "too many labels could be either one piece or several; give each piece a label of its own",
    )
}

/// A claim for each connected set of cells with one label, in the order of their first cells.
fn connected_parts<'t>(puzzle: &Puzzle, labels: &[(Cell, &'t str)]) -> Vec<Claim<'t>> {
    let board = puzzle.board();
    let mut inside: Vec<Option<&str>> = vec![None; board.cells().len()];
    let mut outside: FxHashMap<Cell, &str> = FxHashMap::default();
    for &(cell, label) in labels {
        match board.index(cell) {
            Some(index) => inside[index] = Some(label),
            None => drop(outside.insert(cell, label)),
        }
    }
    let mut take = |cell: Cell, label: &str| match board.index(cell) {
        Some(index) => inside[index].take_if(|own| *own == label).is_some(),
        None => outside.get(&cell) == Some(&label) && outside.remove(&cell).is_some(),
    };
    let mut claims = Vec::new();
    for &(start, label) in labels {
        if !take(start, label) {
            continue;
        }
        let (mut cells, mut next) = (vec![start], 0);
        while let Some(&cell) = cells.get(next) {
            cells.extend(board.neighbours(cell).filter(|&near| take(near, label)));
            next += 1;
        }
        cells.sort_unstable();
        claims.push(Claim { label: label.into(), piece: None, cells, colours: Vec::new() });
    }
    claims
}
