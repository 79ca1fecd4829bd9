//! A count as checkpoints and job files know it.

use dlx::Symmetry;
use polycover_runs::{Mode, Question};

use crate::{Cover, Distinct};

impl Cover {
    /// The count of every solution, or with `distinct` of their classes under `symmetry`.
    pub fn question_under(&self, symmetry: &Symmetry, distinct: Option<Distinct>) -> Question {
        let mode = match distinct {
            None => Mode::All,
            Some(Distinct::Rotation) => Mode::Rotation,
            Some(_) => Mode::Distinct,
        };
        let question = Question::new(self.problem(), symmetry, mode);
        match self.reduction() {
            Some(reduction) => question.with_source(&reduction.puzzle().to_toml()),
            None => question,
        }
    }
}
