//! The faults of a set of options as a solution of an exact-cover problem.

use std::collections::BTreeMap;

use dlx::format::Document;
use dlx::{Colour, ItemId, Subproblem};
use rustc_hash::FxHashSet;

use crate::fault::{counted, quoted, some_of};
use crate::{Fault, FaultKind};

/// `numbers` are the file's, from 1.
pub(crate) fn faults(document: &Document, numbers: &[usize]) -> Vec<Fault> {
    let problem = document.problem();
    let mut numbers = numbers.to_vec();
    numbers.sort_unstable();
    let mut faults = Vec::new();
    let mut uses: BTreeMap<ItemId, Vec<(usize, Option<Colour>)>> = BTreeMap::new();
    for copies in numbers.chunk_by(|a, b| a == b) {
        let (number, last) = (copies[0], document.option_count());
        let mut refuse = |why: String| faults.push(Fault::new(FaultKind::Option, why));
        if copies.len() > 1 {
            refuse(format!("option {number} is listed {} times", copies.len()));
        }
        match document.option(number) {
            Some(option) => problem.entries(option).iter().for_each(|entry| {
                uses.entry(entry.item).or_default().push((number, entry.colour));
            }),
            None if (1..=last).contains(&number) => {
                refuse(format!("option {number} has no primary item, so it is never used"));
            }
            None => refuse(format!("there is no option {number}; they run from 1 to {last}")),
        }
    }
    let mut uses = uses.into_iter().peekable();
    for item in problem.items() {
        let uses = uses.next_if(|(used, _)| *used == item).map_or_else(Vec::new, |(_, uses)| uses);
        faults.extend(item_fault(document, item, &uses));
    }
    faults
}

/// The forced options that `numbers` lack, and the forbidden ones that they have.
pub(crate) fn given_faults(
    document: &Document,
    given: &Subproblem,
    numbers: &[usize],
) -> Vec<Fault> {
    let taken: FxHashSet<usize> = numbers.iter().copied().collect();
    let forced = given.forced.iter().map(|&option| (option, true, "forced, but not taken"));
    let forbidden = given.forbidden.iter().map(|&option| (option, false, "forbidden, but taken"));
    let fault = |(option, is_wanted, rule)| {
        let number = document.number(option);
        (taken.contains(&number) != is_wanted)
            .then(|| Fault::new(FaultKind::Option, format!("option {number} is {rule}")))
    };
    forced.chain(forbidden).filter_map(fault).collect()
}

/// What the options with these numbers cost together, unless the sum is out of range.
pub(crate) fn cost(document: &Document, numbers: &[usize]) -> Option<i64> {
    let mut options = numbers.iter().filter_map(|&number| document.option(number));
    options.try_fold(0i64, |sum, option| sum.checked_add(document.problem().cost(option)))
}

fn item_fault(
    document: &Document,
    item: ItemId,
    uses: &[(usize, Option<Colour>)],
) -> Option<Fault> {
    let range = document.problem().multiplicity(item).unwrap_or(0..=1);
    let (min, max, count) = (u64::from(*range.start()), u64::from(*range.end()), uses.len() as u64);
    let times = |count| counted(count, "time", "times");
    let (kind, rule) = if count < min {
        (FaultKind::Gap, format!("it needs {}{min}", if min < max { "at least " } else { "" }))
    } else if count <= max {
        return None;
    } else if uses.iter().any(|(_, colour)| colour.is_none()) {
        (FaultKind::Overlap, format!("it allows {}{max}", if min < max { "at most " } else { "" }))
    } else if uses.iter().any(|(_, colour)| *colour != uses[0].1) {
        (FaultKind::Colour, "their colours differ".to_owned())
    } else {
        return None;
    };
    let name = document.problem().name(item);
    let numbers = some_of(uses.iter().map(|(number, _)| number));
    let covered = match count {
        0 => "not covered".to_owned(),
        1 => format!("covered once, by option {numbers}"),
        _ => format!("covered {}, by options {numbers}", times(count)),
    };
    Some(Fault::new(kind, format!("item {} is {covered}; {rule}", quoted(&name))))
}
