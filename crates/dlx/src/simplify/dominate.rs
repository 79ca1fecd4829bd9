//! If every open option of an unmet item holds a second item, that one's other options are dead.

use crate::infer::{Cause, Limit, Literal, Propagator};

/// Longer options are compared by probing alone, as this test is quadratic in their length.
const LONGEST: usize = 128;

/// Applies the rule to one unmet item, at level 0. `shared` is working space.
pub(super) fn dominate(core: &mut Propagator, item: u32, shared: &mut Vec<u32>) {
    shared_items(core, item, shared);
    for &other in &*shared {
        core.work += core.matrix.column(other).len() as u64;
        for at in 0..core.matrix.column(other).len() {
            let option = core.matrix.column(other)[at];
            if core.trail.is_open(option) && !core.matrix.row(option).contains(&item) {
                core.log(&[Literal::left(option)]);
                core.trail.leave(&core.matrix, option, Cause::Given);
            }
        }
    }
}

/// Lists the items that can be used once, lie in every open option of `item`, and may have more.
fn shared_items(core: &mut Propagator, item: u32, shared: &mut Vec<u32>) {
    shared.clear();
    let open = core.matrix.column(item).iter().filter(|&&option| core.trail.is_open(option));
    let mut rows = open.map(|&option| core.matrix.row(option));
    let Some(first) = rows.next().filter(|row| row.len() <= LONGEST) else { return };
    let slack = |item: u32| core.trail.slack[item as usize];
    shared.extend(first.iter().filter(|&&other| {
        slack(other) > slack(item) && matches!(core.limits[other as usize], Limit::Once)
    }));
    // Neighbours in a column are alike, so its far end rules most items out at once.
    while let Some(row) = rows.next_back().filter(|_| !shared.is_empty()) {
        core.work += (shared.len() * row.len()) as u64;
        shared.retain(|other| row.contains(other));
    }
}
