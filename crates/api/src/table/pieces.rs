//! A row for each selection that fills the board.
//!
//! One search counts a whole block of selections. The first block is all of them. One that takes
//! longer than the table has so far is given up for smaller ones, and blocks grow again while they
//! are quick. So rows keep coming even from a pool that could never be finished.

use dlx::{Answer, BigUint, StopReason};
use polycover_input::Input;
use polycover_spec::Puzzle;
use polycover_tables::{Block, Mirrors, Selections};

use super::Key;
use super::rows::{Draft, End, Rows};
use crate::Model;

/// A block may always take this many ticks.
const LEAST_TICKS: u64 = 1_000_000_000;

/// By how much blocks grow and shrink.
const GROWTH: u64 = 4;

pub(super) fn table(pool: &Puzzle, rows: &mut Rows<'_>) -> Result<(), End> {
    if rows.model.area_fault().is_some() {
        return Ok(());
    }
    let mut selections = Selections::of(pool, rows.budget)?;
    let distinct = rows.counting.distinct.filter(|_| !rows.counting.apart);
    let mirrors = distinct.map(|distinct| Mirrors::of(pool, distinct));
    let (total, mut done, mut most) = (selections.total() as f64, 0.0, u64::MAX);
    while let Some(block) = selections.take(most) {
        rows.budget.check()?;
        let (size, before) = (block.size(), rows.stats.ticks);
        let ticks = before.max(LEAST_TICKS);
        let model = Model::from(Input::from(block.puzzle(pool)?));
        let found = match size {
            1 => Some(count_one(&block, &model, rows)?),
            _ => count_block(&block, &model, mirrors.as_ref(), ticks, rows)?,
        };
        let Some(mut drafts) = found else {
            selections.put_back(block);
            most = if most == u64::MAX { 1 } else { size / GROWTH };
            continue;
        };
        if (rows.stats.ticks - before).saturating_mul(2 * GROWTH) < ticks {
            most = most.max(size.saturating_mul(GROWTH).min(u64::MAX - 1));
        }
        let step = size as f64 / drafts.len() as f64;
        for (number, draft) in (1..).zip(&mut drafts) {
            draft.share = ((done + f64::from(number) * step) / total).min(1.0);
        }
        done += size as f64;
        rows.show_variants(drafts.into_iter())?;
    }
    Ok(())
}

/// The row of a lone selection, if it fills the board.
fn count_one(block: &Block, model: &Model, rows: &mut Rows<'_>) -> Result<Vec<Draft>, End> {
    let counted = rows.count_alone(model)?;
    let fills = counted.count != BigUint::ZERO
        || rows.counting.apart && rows.value(model.first(rows.budget)?)?.is_some();
    let key = Key::Copies(block.copies(&[]));
    Ok(Vec::from_iter(fills.then_some(Draft { key, counted: Some(counted), share: 0.0 })))
}

/// The rows of a block, unless it takes more than `ticks` or than there is memory for.
fn count_block(
    block: &Block,
    model: &Model,
    mirrors: Option<&Mirrors>,
    ticks: u64,
    rows: &mut Rows<'_>,
) -> Result<Option<Vec<Draft>>, End> {
    let brief = rows.budget.with(|settings| settings.tick_limit(ticks));
    let shared = mirrors.and_then(Mirrors::shared);
    let outcome = model.histogram(&brief, shared, |cover| {
        block.measure(cover.reduction().expect("a block is a puzzle"))
    })?;
    if let Answer::Stopped(StopReason::NodeLimit | StopReason::Memory) = outcome.answer {
        rows.stats.include(&outcome.stats);
        return Ok(None);
    }
    let Some((histogram, are_classes)) = rows.value(outcome)? else { return Ok(Some(Vec::new())) };
    let draft = |(sums, count): (&[u64], &BigUint)| {
        let copies = block.copies(sums);
        let is_shared =
            |all: &Mirrors| are_classes && all.is_shared(copies.iter().map(|one| one.0));
        let is_final = !rows.counting.apart && mirrors.is_none_or(is_shared);
        let counted = is_final.then(|| count.clone().into());
        Draft { key: Key::Copies(copies), counted, share: 0.0 }
    };
    Ok(Some(block.sorted(&histogram).into_iter().map(draft).collect()))
}
