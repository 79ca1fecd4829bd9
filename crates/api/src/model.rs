//! An opened input, and what it keeps between questions.

use std::sync::{Arc, OnceLock};

use dlx::{Answer, Budget, Outcome, Solver, Stats, StopReason, Subproblem, Symmetry};
use polycover_input::{Cover, Distinct, Input};
use polycover_polyform::Reduction;

use crate::lazy::Lazy;
use crate::{Error, ErrorKind};

/// A puzzle or problem that takes questions. Opening one costs nothing: placements, symmetries and
/// the engine's set-up are made when first needed. Clones share them, across threads too.
#[derive(Clone, Debug)]
pub struct Model {
    kept: Arc<Kept>,
    /// Sorted.
    pub(crate) given: Subproblem,
}

#[derive(Debug)]
struct Kept {
    input: Input,
    area_fault: OnceLock<Option<String>>,
    cover: Lazy<(Cover, Solver)>,
    for_counting: Lazy<Option<Symmetry>>,
    all_turns: Lazy<Symmetry>,
    rotations: Lazy<Symmetry>,
}

impl From<Input> for Model {
    fn from(input: Input) -> Self {
        let (area_fault, cover, for_counting, all_turns, rotations) = Default::default();
        let kept = Kept { input, area_fault, cover, for_counting, all_turns, rotations };
        Self { kept: Arc::new(kept), given: Subproblem::default() }
    }
}

impl Model {
    /// What was opened.
    pub fn input(&self) -> &Input {
        &self.kept.input
    }

    /// The same problem with only the solutions that take every option of `force` and none of
    /// `forbid`, by their numbers in the file, from 1. It shares this model's set-up.
    pub fn given(&self, force: &[usize], forbid: &[usize]) -> Result<Self, Error> {
        let mut given = self.given.clone();
        let lists = [
            (force, &mut given.forced, ErrorKind::Force),
            (forbid, &mut given.forbidden, ErrorKind::Forbid),
        ];
        for (numbers, options, kind) in lists {
            let refuse = |cause: String| Err(Error::new(kind, cause));
            for &number in numbers {
                let Input::Dlx(document) = self.input() else {
                    return refuse("a puzzle has no numbered options; pin its pieces".to_owned());
                };
                let last = document.option_count();
                match document.option(number) {
                    Some(option) => options.push(option),
                    None if !(1..=last).contains(&number) => {
                        return refuse(format!(
                            "there is no option {number}; they run from 1 to {last}"
                        ));
                    }
                    None if kind == ErrorKind::Force => {
                        return refuse(format!(
                            "option {number} has no primary item, so it is never used"
                        ));
                    }
                    None => {}
                }
            }
            options.sort_unstable();
            options.dedup();
        }
        Ok(Self { kept: Arc::clone(&self.kept), given })
    }

    /// Why there is no solution, when the pieces' areas cannot make the board's. Every question is
    /// then answered without a placement being listed.
    pub fn area_fault(&self) -> Option<&str> {
        self.kept.area_fault.get_or_init(|| self.input().area_fault()).as_deref()
    }

    /// The options that solutions are made of, without regard to what is [`given`](Self::given).
    pub fn cover(&self, budget: &Budget) -> Result<&Cover, Error> {
        self.prepared(budget).map(|(cover, _)| cover)
    }

    fn prepared(&self, budget: &Budget) -> Result<&(Cover, Solver), Error> {
        self.kept.cover.get(budget, || {
            let cover = match self.input() {
                Input::Puzzle(puzzle) => {
                    Cover::Puzzle(Arc::new(Reduction::within(puzzle, budget)?))
                }
                input => input.cover()?,
            };
            let solver = Solver::new(cover.problem()).prepared();
            Ok((cover, solver))
        })
    }

    /// The input with what is given built into it, for whatever writes the problem down.
    pub(crate) fn constrained(&self) -> Input {
        match self.input() {
            Input::Dlx(document) if self.has_givens() => document.constrain(&self.given).into(),
            input => input.clone(),
        }
    }

    pub(crate) fn has_givens(&self) -> bool {
        self.given != Subproblem::default()
    }

    /// The symmetry under which solutions are `distinct`.
    pub(crate) fn symmetry(&self, budget: &Budget, distinct: Distinct) -> Result<&Symmetry, Error> {
        let reduction = self.cover(budget)?.reduction().ok_or_else(|| {
            let cause = "only a puzzle has solutions that are distinct under symmetry: \
                         an exact-cover problem has no board to turn";
            Error::new(ErrorKind::NoBoard, cause)
        })?;
        let Kept { all_turns, rotations, .. } = &*self.kept;
        let slot = if distinct == Distinct::Rotation { rotations } else { all_turns };
        slot.get(budget, || Ok(reduction.symmetry_within(distinct, budget)?))
    }

    /// The symmetry that speeds up a plain count, if there is one and it fits in memory.
    pub(crate) fn symmetry_for_counting(&self, budget: &Budget) -> Result<Option<Symmetry>, Error> {
        let Some(reduction) = self.cover(budget)?.reduction() else { return Ok(None) };
        let build = || Ok(reduction.symmetry_for_counting_within(budget)?);
        match self.kept.for_counting.get(budget, build) {
            Err(error) if error.kind() == ErrorKind::Stopped(StopReason::Memory) => Ok(None),
            built => built.cloned(),
        }
    }

    /// The way of every search: check the areas, build the cover, make a solver, and run `job`.
    pub(crate) fn search<'a, T>(
        &'a self,
        budget: &Budget,
        job: impl FnOnce(&'a Cover, Solver) -> Result<Outcome<T>, Error>,
    ) -> Result<Outcome<T>, Error> {
        whole(budget, || {
            if self.area_fault().is_some() {
                return Ok(Outcome::new(Answer::Unsolvable, Stats::default()));
            }
            let (cover, solver) = self.prepared(budget)?;
            let solver = solver.clone().within(budget);
            job(cover, if self.has_givens() { solver.given(self.given.clone()) } else { solver })
        })
    }
}

/// The outcome of all `phases` together: a stop in any is the answer, and the time is theirs.
pub(crate) fn whole<T>(
    budget: &Budget,
    phases: impl FnOnce() -> Result<Outcome<T>, Error>,
) -> Result<Outcome<T>, Error> {
    let mut outcome = phases().or_else(|error| match error.kind() {
        ErrorKind::Stopped(reason) => Ok(Outcome::new(Answer::Stopped(reason), Stats::default())),
        _ => Err(error),
    })?;
    outcome.stats.elapsed = budget.elapsed();
    Ok(outcome)
}
