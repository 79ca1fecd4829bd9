//! Whether the pieces that a plan leaves together may stay so.

use std::collections::{BTreeMap, BTreeSet};

use polycover_spec::{Error, Puzzle};

use super::Body;

/// The most ways to give each part a group that are tried.
const MAX_CHOICES: usize = 1 << 16;

/// One of the `parts` that has no group, if they cannot all be given one.
pub(super) fn unheld<'p>(
    puzzle: &Puzzle,
    bodies: &[Body],
    parts: &'p [Vec<usize>],
) -> Result<Option<&'p [usize]>, Error> {
    // How many of the pieces that look like this one a group has room for.
    let room = |entries: &[usize], group: u32| {
        let rooms = entries.iter().map(|&entry| &puzzle.pieces()[entry]).filter_map(|piece| {
            let &(_, copies) = piece.groups().iter().find(|&&(own, _)| own == group)?;
            Some(copies.unwrap_or(u64::MAX).min(piece.stock().most().unwrap_or(u64::MAX)))
        });
        rooms.fold(0, u64::saturating_add)
    };
    let fit = |chosen: &mut dyn Iterator<Item = (&Vec<usize>, u32)>| {
        let mut used: BTreeMap<(&[usize], u32), u64> = BTreeMap::new();
        for (part, group) in chosen {
            part.iter()
                .for_each(|&piece| *used.entry((&bodies[piece].entries, group)).or_default() += 1);
        }
        used.into_iter().all(|((entries, group), copies)| copies <= room(entries, group))
    };
    let mut choices: Vec<Vec<u32>> = Vec::new();
    for part in parts {
        let own = bodies[part[0]].entries.iter().flat_map(|&entry| puzzle.pieces()[entry].groups());
        let own: BTreeSet<u32> = own.map(|&(group, _)| group).collect();
        choices
            .push(own.into_iter().filter(|&group| fit(&mut [(part, group)].into_iter())).collect());
        if choices[choices.len() - 1].is_empty() {
            return Ok(Some(part));
        }
    }
    let mut picks = vec![0; parts.len()];
    for _ in 0..MAX_CHOICES {
        if fit(&mut parts.iter().zip(picks.iter().zip(&choices).map(|(&pick, own)| own[pick]))) {
            return Ok(None);
        }
        let Some(digit) = (0..parts.len()).find(|&at| picks[at] + 1 < choices[at].len()) else {
            return Ok(parts.last().map(Vec::as_slice));
        };
        picks[..digit].fill(0);
        picks[digit] += 1;
    }
    Err(Error::new("the plan leaves too many parts that could each be in several groups"))
}
