//! Released functions whose successors are the questions of `polycover_api::Model`.

use std::ops::ControlFlow;

use dlx::{BigUint, OptionId, Outcome, Solver, Symmetry};
use polycover_runs::Question;

use crate::{Cover, Distinct, Error};

impl Cover {
    #[deprecated(note = "use `polycover_api::Model::count`")]
    #[doc(hidden)]
    pub fn count(
        &self,
        settings: &Solver,
        distinct: Option<Distinct>,
    ) -> Result<Outcome<BigUint>, Error> {
        let solver = settings.budget().solver(self.problem());
        let outcome = match (self, distinct) {
            (Self::Dlx(_), None) => solver.count(),
            (_, None) => solver.count_symmetric(&self.symmetry(None)?),
            _ => solver.count_distinct(&self.symmetry(distinct)?),
        };
        outcome.map_err(|error| Error::new(error.to_string()))
    }

    #[deprecated(note = "use `polycover_api::Model::each`")]
    #[doc(hidden)]
    pub fn each(
        &self,
        settings: &Solver,
        distinct: Option<Distinct>,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        let solver = settings.budget().solver(self.problem());
        let outcome = match distinct {
            None => solver.each(visit),
            Some(_) => solver.each_distinct(&self.symmetry(distinct)?, visit),
        };
        outcome.map_err(|error| Error::new(error.to_string()))
    }

    #[deprecated(note = "use `question_under`")]
    #[doc(hidden)]
    pub fn question(&self, distinct: Option<Distinct>) -> Result<Question, Error> {
        Ok(self.question_under(&self.symmetry(distinct)?, distinct))
    }

    fn symmetry(&self, distinct: Option<Distinct>) -> Result<Symmetry, Error> {
        match (self.reduction(), distinct) {
            (Some(reduction), Some(distinct)) => reduction.symmetry(distinct),
            (Some(reduction), None) => Ok(reduction.symmetry_for_counting()),
            (None, None) => Ok(Symmetry::none(self.problem())),
            (None, Some(_)) => Err(Error::new("a problem in Knuth's format has no board to turn")),
        }
    }
}
