//! Released functions that took a solver for its settings alone.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dlx::{BigUint, Budget, Outcome, Solver};

use crate::{Checkpoint, Error, Job, Question, split_within};

fn budget(settings: &Solver, timeout: Option<Duration>) -> Budget {
    settings.clone().timeout(timeout.unwrap_or(Duration::MAX)).budget()
}

impl Checkpoint {
    #[deprecated(note = "use `count_within`")]
    #[doc(hidden)]
    pub fn count(
        self,
        settings: &Solver,
        timeout: Option<Duration>,
        trouble: impl FnMut(Error),
    ) -> Result<Outcome<BigUint>, Error> {
        self.plan_and_count(&budget(settings, timeout), Duration::MAX, trouble)
    }
}

impl Job {
    #[deprecated(note = "use `work_within`")]
    #[doc(hidden)]
    pub fn work(
        &self,
        settings: &Solver,
        timeout: Option<Duration>,
    ) -> Result<Outcome<String>, Error> {
        self.work_within(&budget(settings, timeout))
    }

    #[deprecated(note = "use `split_within`")]
    #[doc(hidden)]
    pub fn split(
        &self,
        settings: &Solver,
        jobs: usize,
        folder: &Path,
    ) -> Result<Outcome<Vec<PathBuf>>, Error> {
        self.split_within(&settings.budget(), jobs, folder)
    }
}

#[deprecated(note = "use `split_within`")]
#[doc(hidden)]
pub fn split(
    question: &Question,
    settings: &Solver,
    jobs: usize,
    folder: &Path,
) -> Result<Outcome<Vec<PathBuf>>, Error> {
    split_within(question, &settings.budget(), jobs, folder)
}
