//! Counts that outlive a process. A [`Job`](crate::Job) is worked and a [`Folder`] merged without
//! a model, since their files hold the whole problem.

use std::path::{Path, PathBuf};

use dlx::{Answer, BigUint, Budget, Outcome, Stats, Symmetry};
use polycover_input::Distinct;
use polycover_runs::{Checkpoint, Folder, Question, split_within};

use crate::model::whole;
use crate::{Error, ErrorKind, Model};

/// What the user should hear while a count with a checkpoint goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// The file was there, and the count goes on from it.
    Resumed,
    /// A save failed, so the file keeps its last contents.
    NotSaved(Error),
}

impl Model {
    /// As [`count`](Self::count), saved to `path` every few seconds and resumed from it if it is
    /// there. `watcher` is told after each save roughly what share of the count is done.
    pub fn count_with_checkpoint(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        path: &Path,
        watcher: Option<fn(f64)>,
        mut notify: impl FnMut(Notice),
    ) -> Result<Outcome<BigUint>, Error> {
        whole(budget, || {
            let refusal = |error| {
                Error::new(ErrorKind::Input, format!("{error}; the file was left as it is"))
            };
            let question = self.question(budget, distinct)?;
            let mut checkpoint = Checkpoint::open(path, &question).map_err(refusal)?;
            if checkpoint.is_resumed() {
                notify(Notice::Resumed);
            }
            if let Some(watcher) = watcher {
                checkpoint = checkpoint.watch(watcher);
            }
            Ok(checkpoint.count_within(budget, |error| notify(Notice::NotSaved(error.into())))?)
        })
    }

    /// Cuts the count into `jobs` files in `folder`, and answers with their paths.
    pub fn split(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        jobs: usize,
        folder: &Path,
    ) -> Result<Outcome<Vec<PathBuf>>, Error> {
        whole(budget, || Ok(split_within(&self.question(budget, distinct)?, budget, jobs, folder)?))
    }

    /// As [`split`](Self::split), unless `folder`, which must exist, has all the jobs of this count
    /// already. It answers with those that have no result yet.
    pub fn pending_jobs(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        jobs: usize,
        folder: &Path,
    ) -> Result<Outcome<Vec<PathBuf>>, Error> {
        whole(budget, || {
            let (question, mut state) = (self.question(budget, distinct)?, Folder::open(folder)?);
            if !state.is_empty() && !state.is_for(&question) {
                let cause = format!("{} holds another count; use another folder", folder.display());
                return Err(Error::new(ErrorKind::Input, cause));
            }
            // A process that died while it was splitting left only some of the jobs.
            if state.is_empty() || state.pending().iter().any(|job| !job.exists()) {
                if let Answer::Stopped(reason) =
                    split_within(&question, budget, jobs, folder)?.answer
                {
                    return Err(reason.into());
                }
                state = Folder::open(folder)?;
            }
            Ok(Outcome::new(Answer::Solved(state.pending().to_vec()), Stats::default()))
        })
    }

    /// What is given is part of the question, so a file made under other givens is refused.
    fn question(&self, budget: &Budget, distinct: Option<Distinct>) -> Result<Question, Error> {
        self.refuse_given_pieces()?;
        let cover = match self.has_givens() {
            true => self.constrained().cover()?,
            false => self.cover(budget)?.clone(),
        };
        let symmetry = match distinct {
            Some(distinct) => Some(self.symmetry(budget, distinct)?.clone()),
            None => self.symmetry_for_counting(budget)?,
        };
        let symmetry = symmetry.unwrap_or_else(|| Symmetry::none(cover.problem()));
        Ok(cover.question_under(&symmetry, distinct))
    }
}
