//! A solution, or a proof that there is none.

use super::Solver;
use super::first::first;
use crate::methods::{Job, Reply, weights};
use crate::{Obstruction, OptionId, Outcome, Refutation, SolveError, StopReason};

/// Evidence for or against a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution, as sorted options.
    Solution(Vec<OptionId>),
    /// The proof that there is none.
    Refuted(Refutation),
}

impl Solver {
    /// Searches with `learn` and records why there is no solution, unless it finds one. Either
    /// way the answer is [`Solved`](crate::Answer::Solved). A proof that outgrows the memory limit
    /// stops the job. With [givens](Self::given), it is a proof for
    /// [`Problem::constrain`](crate::Problem::constrain).
    pub fn refute(&self) -> Result<Outcome<Verdict>, SolveError> {
        self.run(Job::Refute, "record a proof", |scheduler| {
            Ok(match first(Job::Refute, &self.problem.constrain(&self.given), scheduler)? {
                (_, Reply::Refuted(proof)) => Some(Verdict::Refuted(proof)),
                (solution, _) => solution.map(Verdict::Solution),
            })
        })
    }

    /// Looks, for about a second at most, for small weights that prove there is no solution.
    /// It takes no account of [givens](Self::given).
    ///
    /// `None` proves nothing. With `classes`, one number for each item, items of one class get one
    /// weight; that is much quicker, and is how to ask for a regular pattern.
    ///
    /// ```
    /// use dlx::{Problem, Solver};
    ///
    /// // Three items cannot be covered two at a time.
    /// let mut builder = Problem::builder();
    /// let [a, b, c] = [(); 3].map(|()| builder.primary());
    /// for pair in [[a, b], [b, c], [a, c]] {
    ///     builder.option(pair)?;
    /// }
    /// let found = Solver::new(&builder.build()).obstruction(None).unwrap().unwrap();
    /// assert_eq!((found.weights, found.modulus), (vec![1, 1, 1], Some(2)));
    /// # Ok::<(), dlx::BuildError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `classes` is not as long as the list of items.
    pub fn obstruction(&self, classes: Option<&[u32]>) -> Result<Option<Obstruction>, StopReason> {
        assert!(classes.is_none_or(|classes| classes.len() == self.problem.item_count()));
        weights::plainest(&self.problem, classes, &self.context())
    }
}
