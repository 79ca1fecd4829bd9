//! A row for each case.
//!
//! The first are counted one by one, which tells what all the rest would take. One diagram for them
//! all may then spend a part of that. If that is too little it gets another try whenever the
//! forecast has grown.

use dlx::{Answer, BigUint, StopReason};
use polycover_polyform::is_symmetric;
use polycover_spec::Puzzle;
use polycover_tables::Cases;

use super::Key;
use super::rows::{Draft, End, Rows};

/// The rows that are counted alone before there is a forecast, and between two looks at it.
const SAMPLE: u64 = 8;
const STRETCH: u64 = 512;

/// The diagram is tried again when it may spend this many times what was too little.
const GROWTH: u64 = 4;

/// The memory that a case takes while it is counted with others.
const CASE_BYTES: usize = 1024;

pub(super) fn table(puzzle: &Puzzle, rows: &mut Rows<'_>) -> Result<(), End> {
    let (cases, budget, counting) = (Cases::of(puzzle)?, rows.budget, rows.counting);
    let draft = |case: u64, count: Option<BigUint>| {
        let key = Key::Labels(cases.labels(case));
        // The solutions are the classes unless the board has a symmetry, and may all be locked.
        let is_final = |count: &BigUint| {
            let has_classes = |distinct| {
                let own = key.puzzle(puzzle);
                own.is_none_or(|own| is_symmetric(&own, distinct, budget) != Ok(false))
            };
            *count == BigUint::ZERO
                || !(counting.apart || counting.distinct.is_some_and(has_classes))
        };
        let counted = count.filter(is_final).map(Into::into);
        Draft { key, counted, share: (case + 1) as f64 / cases.count() as f64 }
    };
    let mut too_little = (cases.can_share() && rows.may_sweep() && !counting.apart).then_some(0u64);
    let mut next = 0;
    while next < cases.count() {
        let most = (cases.count() - next).min((budget.memory() / CASE_BYTES) as u64);
        let ticks = rows.mean_ticks().saturating_mul(most) / (1 + budget.threads() as u64);
        if too_little.is_some_and(|tried| ticks / GROWTH > tried) {
            let brief = budget.with(|settings| settings.tick_limit(ticks));
            let outcome = cases.count_together(next..next + most, &brief)?;
            rows.stats.include(&outcome.stats);
            match outcome.answer {
                Answer::Solved(counts) => {
                    rows.show_variants((next..).zip(counts).map(|(case, n)| draft(case, n)))?;
                    next += most;
                    continue;
                }
                Answer::Stopped(StopReason::Memory) => too_little = None,
                _ => too_little = Some(ticks),
            }
        }
        let end = cases.count().min(next.saturating_add(next.clamp(SAMPLE, STRETCH)));
        rows.show_variants((next..end).map(|case| draft(case, None)))?;
        next = end;
    }
    Ok(())
}
