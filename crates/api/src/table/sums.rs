//! A row for each value of a sum over the options of a solution: its cost, or the copies of a
//! piece.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dlx::{Budget, Histogram, Measure, Outcome, Symmetry};
use polycover_input::{Cover, Distinct};
use polycover_spec::Puzzle;
use polycover_tables::Mirrors;

use super::Key;
use super::rows::{Counted, Draft, End, Rows};
use crate::{Error, ErrorKind, Model};

impl Model {
    /// The solutions by a measure, and whether it is their classes that are counted. They are when
    /// `distinct` is given and its symmetry keeps the measure.
    pub(super) fn histogram(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        measure: impl FnOnce(&Cover) -> Measure,
    ) -> Result<Outcome<(Histogram, bool)>, Error> {
        self.search(budget, |cover, solver| {
            let measure = measure(cover);
            let classes = distinct.map(|distinct| self.symmetry(budget, distinct)).transpose()?;
            let classes = classes.filter(|symmetry| measure.is_kept_by(symmetry));
            let Outcome { answer, stats, .. } = match classes {
                Some(symmetry) => solver.histogram_distinct(&measure, symmetry)?,
                None => match self.symmetry_keeping(budget, &measure)? {
                    Some(symmetry) => solver.histogram_symmetric(&measure, &symmetry)?,
                    None => solver.histogram(&measure)?,
                },
            };
            Ok(Outcome::new(answer.map(|histogram| (histogram, classes.is_some())), stats))
        })
    }

    /// A symmetry that only saves time.
    fn symmetry_keeping(
        &self,
        budget: &Budget,
        measure: &Measure,
    ) -> Result<Option<Symmetry>, Error> {
        Ok(self.symmetry_for_counting(budget)?.and_then(|all| match measure.is_kept_by(&all) {
            true => Some(all),
            false => {
                let rotations = self.symmetry(budget, Distinct::Rotation).ok();
                rotations.filter(|rotations| measure.is_kept_by(rotations)).cloned()
            }
        }))
    }
}

/// The bars of a histogram of one sum, in its order.
fn bars(histogram: &Histogram) -> BTreeMap<i64, Counted> {
    histogram.iter().map(|(sums, count)| (sums[0].cast_signed(), count.clone().into())).collect()
}

pub(super) fn by_piece(puzzle: &Puzzle, name: &str, rows: &mut Rows<'_>) -> Result<(), End> {
    let piece = puzzle.piece_named(name)?;
    let copies = |cover: &Cover| {
        let placed = |option| cover.reduction()?.placed(option);
        let pieces = cover.problem().options().map_while(placed);
        Measure::new(pieces.map(|placed| (0, u64::from(placed.piece == piece))))
    };
    let (distinct, apart) = (rows.counting.distinct, rows.counting.apart);
    let shared = distinct.filter(|&all| !apart && Mirrors::of(puzzle, all).shared() == distinct);
    let outcome = rows.model.histogram(rows.budget, shared, copies)?;
    let Some((histogram, are_classes)) = rows.value(outcome)? else { return Ok(()) };
    let (bars, is_final) = (bars(&histogram), !apart && are_classes == distinct.is_some());
    let total = bars.len() as f64;
    rows.show_variants((1..).zip(bars).map(|(number, (copies, counted))| Draft {
        key: Key::Piece(piece, copies.cast_unsigned()),
        counted: is_final.then_some(counted),
        share: f64::from(number) / total,
    }))
}

pub(super) fn by_cost(rows: &mut Rows<'_>) -> Result<(), End> {
    let (model, budget, distinct) = (rows.model, rows.budget, rows.counting.distinct);
    let costs = |cover: &Cover| {
        let problem = cover.problem();
        Measure::new(problem.options().map(|option| (0, problem.cost(option).cast_unsigned())))
    };
    if let Some(distinct) = distinct.filter(|_| model.area_fault().is_none())
        && !costs(model.cover(budget)?).is_kept_by(model.symmetry(budget, distinct)?)
    {
        let cause = "a piece and its mirror image differ in cost, so a class of solutions has no \
                     one cost; compare under rotation only";
        return Err(Error::new(ErrorKind::NoMirrorImage, cause).into());
    }
    let mut all = BTreeMap::<i64, Counted>::new();
    if rows.counting.apart {
        rows.value(model.each_apart(budget, distinct, |found| {
            all.entry(found.cost()).or_default().add(&found);
            ControlFlow::Continue(())
        })?)?;
    } else if let Some((histogram, _)) = rows.value(model.histogram(budget, distinct, costs)?)? {
        all = bars(&histogram);
    }
    all.into_iter().try_for_each(|(cost, counted)| rows.show(Key::Cost(cost), counted, 1.0))
}
