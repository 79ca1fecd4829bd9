//! Arguments that prove, without a search, that a problem has no solution.
//!
//! Each is a weight on every item. Adding up the weights of a solution option by option, and again
//! item by item, must give one total; an [`Obstruction`] is a choice of weights for which it
//! cannot. Elimination finds those that work as equations, and gradient descent on the linear
//! relaxation those that work as inequalities. Neither is trusted: only weights that pass
//! [`Obstruction::holds`] leave this module.

mod eliminate;
mod equations;
mod obstruction;
mod relax;
mod round;
mod system;
#[cfg(test)]
mod tests;
mod work;

pub use obstruction::Obstruction;

use crate::budget::Context;
use crate::{Problem, Solver, StopReason};
use system::System;
use work::{Halt, Work};

/// How much work the arguments may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few dozen passes over the problem.
    Cheap,
    /// Up to about a second.
    Thorough,
}

impl Effort {
    /// The steps allowed to each argument. A step is about one entry read.
    fn steps(self, problem: &Problem) -> u64 {
        let size = (problem.entry_count() + problem.item_count()) as u64;
        match self {
            Self::Cheap => 24 * size + 50_000,
            Self::Thorough => (2_000 * size).clamp(1_000_000, 150_000_000).max(32 * size),
        }
    }
}

/// Whether weights prove that there is no solution. `false` proves nothing.
pub(crate) fn hopeless(
    problem: &Problem,
    context: &Context,
    effort: Effort,
) -> Result<bool, StopReason> {
    let request = Request { classes: None, tidy: false, steps: effort.steps(problem) };
    Ok(request.find(problem, context)?.is_some())
}

impl Solver {
    /// Looks, for about a second at most, for small weights that prove there is no solution.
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
        let problem = &self.problem;
        assert!(classes.is_none_or(|classes| classes.len() == problem.item_count()));
        let request = Request { classes, tidy: true, steps: Effort::Thorough.steps(problem) };
        request.find(problem, &self.context())
    }
}

struct Request<'a> {
    classes: Option<&'a [u32]>,
    /// Whether to go on looking for smaller weights once some are found.
    tidy: bool,
    steps: u64,
}

/// One way of looking for weights on the variables of a system.
type Argument = fn(&System, bool, &mut Work) -> Result<Option<Obstruction>, Halt>;

impl Request<'_> {
    fn find(
        &self,
        problem: &Problem,
        context: &Context,
    ) -> Result<Option<Obstruction>, StopReason> {
        if let Some(found) = Obstruction::starved_item(problem) {
            return Ok(Some(found));
        }
        if System::bytes(problem) > context.memory() / 2 {
            return Ok(None);
        }
        let system = System::new(problem, self.classes, context)?;
        let arguments: [Argument; 3] =
            [equations::on_exact_items, relax::inequality, equations::on_all_items];
        for argument in arguments {
            match argument(&system, self.tidy, &mut Work::new(context, self.steps)) {
                Ok(Some(found)) => {
                    let found = system.spread(&found);
                    if found.holds(problem) {
                        return Ok(Some(found));
                    }
                }
                Ok(None) | Err(Halt::Spent) => {}
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
        Ok(None)
    }
}
