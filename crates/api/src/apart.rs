//! The questions about assemblies that come apart by sliding.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use dlx::{Answer, Budget, Outcome, Symmetry};
use polycover_apart::{Assemblies, Levels, keeps_groups};
use polycover_input::{Cover, Distinct, Export};
use polycover_spec::{Plan, Puzzle, Solution};

use crate::model::whole;
use crate::{Error, ErrorKind, Found, Model};

impl Model {
    /// Says why this model's solutions cannot be taken apart, if they cannot. The other questions
    /// about taking apart ask this first.
    pub fn check_apart(&self) -> Result<(), Error> {
        self.solid().map(drop)
    }

    fn solid(&self) -> Result<&Puzzle, Error> {
        let refusal = |cause: &str| Error::new(ErrorKind::Apart, cause);
        let puzzle = self.input().puzzle();
        let puzzle =
            puzzle.ok_or_else(|| refusal("an exact-cover problem has no pieces to slide"))?;
        polycover_apart::check(puzzle).map_err(|error| refusal(error.cause()))?;
        Ok(puzzle)
    }

    /// Counts the solutions that come apart, by the moves to their first split.
    ///
    /// ```
    /// use polycover_api::{Model, Settings, read};
    ///
    /// let puzzle = b"board = '2x2x2'\n[[pieces]]\nshape = '1x1x2'\ncount = 4";
    /// let model = Model::from(read(puzzle, None, None)?.input);
    /// let levels = model.count_apart(&Settings::default().start(), None)?.answer.solved();
    /// assert!(levels.ok_or("none comes apart")?.iter().eq([(1, 9)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_apart(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
    ) -> Result<Outcome<Levels>, Error> {
        self.search_apart(budget, distinct, |_, assemblies| {
            let Outcome { answer, stats, .. } = assemblies.levels(budget)?;
            Ok(Outcome::new(answer.map(|(levels, _)| levels), stats))
        })
    }

    /// As [`each`](Self::each), for the solutions that come apart. Each has its
    /// [`plan`](Found::plan).
    pub fn each_apart(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        mut visit: impl FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        self.search_apart(budget, distinct, |cover, assemblies| {
            let visit = |options, plan| visit(Found::new(cover, options).with_plan(plan));
            Ok(assemblies.each(budget, visit)?)
        })
    }

    /// A solution that takes the most moves to its first split, with its plan, and what
    /// [`count_apart`](Self::count_apart) gives.
    pub fn highest_level(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
    ) -> Result<Outcome<(Found<'_>, Levels)>, Error> {
        self.search_apart(budget, distinct, |cover, assemblies| {
            let Outcome { answer, mut stats, .. } = assemblies.levels(budget)?;
            let (levels, options) = match answer {
                Answer::Solved(found) => found,
                Answer::Unsolvable => return Ok(Outcome::new(Answer::Unsolvable, stats)),
                Answer::Stopped(reason) => return Ok(Outcome::new(Answer::Stopped(reason), stats)),
            };
            let (puzzle, pieces) =
                (assemblies.reduction.puzzle(), assemblies.reduction.solution(&options));
            let plan = polycover_apart::plan(puzzle, &pieces, budget)?;
            (stats.nodes, stats.ticks) =
                (stats.nodes + plan.stats.nodes, stats.ticks + plan.stats.ticks);
            let found = |plan| (Found::new(cover, options).with_plan(plan), levels);
            Ok(Outcome::new(plan.answer.map(found), stats))
        })
    }

    /// How to take one solution apart. The answer is `Unsolvable` if it does not come apart, and
    /// pieces that are no solution are an error.
    pub fn take_apart(&self, budget: &Budget, solution: &Solution) -> Result<Outcome<Plan>, Error> {
        let puzzle = self.solid()?;
        let refusal =
            |cause: &str| Error::new(ErrorKind::Input, format!("not a solution: {cause}"));
        if solution.pieces().iter().any(|placed| placed.piece >= puzzle.pieces().len()) {
            return Err(refusal("it has a piece that the puzzle has not"));
        } else if let Some(fault) = polycover_check::faults(puzzle, solution).first() {
            return Err(refusal(&fault.message));
        }
        whole(budget, || Ok(polycover_apart::plan(puzzle, solution, budget)?))
    }

    /// The puzzle as a BurrTools file with up to `limit` solutions saved in it, and how their search
    /// ended. With `apart` they are ones that come apart, and their plans are saved too.
    pub fn xmpuzzle(
        &self,
        budget: &Budget,
        (distinct, apart): (Option<Distinct>, bool),
        limit: NonZeroUsize,
    ) -> Result<(String, Outcome<u64>), Error> {
        // What the file cannot hold is refused before any search.
        self.export(Export::Xmpuzzle, std::io::sink())?;
        let (puzzle, mut saved) = (self.input().puzzle().expect("it was exported"), Vec::new());
        let visit = |found: Found<'_>| {
            saved.extend(found.pieces().map(|pieces| (pieces, found.plan().cloned())));
            if saved.len() < limit.get() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let outcome = match apart {
            true => self.each_apart(budget, distinct, visit)?,
            false => self.each(budget, distinct, visit)?,
        };
        Ok((puzzle.to_xmpuzzle(&saved)?, outcome))
    }

    fn search_apart<'a, T>(
        &'a self,
        budget: &Budget,
        distinct: Option<Distinct>,
        job: impl FnOnce(&'a Cover, Assemblies<'_>) -> Result<Outcome<T>, Error>,
    ) -> Result<Outcome<T>, Error> {
        self.check_apart()?;
        self.search(budget, |cover, _| {
            let reduction = cover.reduction().expect("it is a puzzle");
            let symmetry = match distinct {
                Some(distinct) => Some(self.symmetry(budget, distinct)?.clone()),
                None => self.symmetry_for_counting(budget)?,
            };
            let symmetry = match symmetry.filter(|symmetry| keeps_groups(reduction, symmetry)) {
                Some(symmetry) => symmetry,
                None if distinct.is_none() => Symmetry::none(cover.problem()),
                None => {
                    let cause = "a piece and its mirror image are in different groups, so mirror \
                                 images need not come apart alike; compare under rotation only";
                    return Err(Error::new(ErrorKind::NoMirrorImage, cause));
                }
            };
            let (given, is_distinct) = (&self.given, distinct.is_some());
            job(cover, Assemblies { reduction, given, symmetry: &symmetry, is_distinct })
        })
    }
}
