//! The `memo` method: equal residual problems are solved once.
//!
//! `divide` splits a problem into independent parts. For each, `order` and `forecast` choose the
//! order in which its options are decided, and `plan` compiles that to operations on short keys.
//! All that the decided options mean for the rest is the state of the items that the two share, so
//! a `sweep` that merges equal states counts without visiting solutions. Jobs that need a second
//! pass keep the states as a `diagram`, which also serves many `cases` at once.

mod cases;
mod diagram;
mod divide;
mod expand;
mod forecast;
mod half;
mod jobs;
mod limbs;
mod marginals;
mod order;
mod part;
mod paths;
mod plan;
mod planned;
mod prune;
mod records;
mod sweep;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub(crate) use self::cases::count_cases;
use self::diagram::Diagram;
use self::divide::{Divided, Tally, divide};
pub(crate) use self::jobs::run;
pub(crate) use self::limbs::random_below;
pub(crate) use self::marginals::Marginals;
use self::part::Part;
use self::planned::Planned;
use crate::budget::Context;
use crate::{Histogram, Measure, OptionId, Problem, StopReason};

/// Why there is no diagram.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unmet {
    Unsolvable,
    /// It would not fit in the context's memory.
    TooLarge,
    Stopped(StopReason),
}

impl From<StopReason> for Unmet {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// The bytes that are still free.
struct Room(usize);

impl Room {
    fn check(&self, bytes: usize) -> Result<(), Unmet> {
        if bytes <= self.0 { Ok(()) } else { Err(Unmet::TooLarge) }
    }

    fn take(&mut self, bytes: usize) -> Result<(), Unmet> {
        self.check(bytes).map(|()| self.0 -= bytes)
    }
}

/// What dividing a problem takes, for each entry.
const DIVIDE_BYTES: usize = 28;
const DIVIDE_TICKS: u64 = 25;

/// The ticks of a move between states in building and reading a diagram.
const DIAGRAM_MOVE_TICKS: f64 = 160.0;

/// A problem that is divided and ordered, with a forecast of what the rest will take.
pub(crate) struct Counter {
    problem: Problem,
    /// The easiest first, since one without solutions settles everything. `None` when the problem
    /// plainly has no solution.
    parts: Option<Vec<Planned>>,
    tally: Option<Tally>,
}

impl Counter {
    pub(crate) async fn new(problem: &Problem, context: &Context) -> Result<Self, StopReason> {
        Self::build(problem, true, |part| part, context).await
    }

    /// A counter that keeps every item in its states, as [`cheapest`](Self::cheapest) needs.
    pub(crate) async fn without_tally(
        problem: &Problem,
        context: &Context,
    ) -> Result<Self, StopReason> {
        Self::build(problem, false, |part| part, context).await
    }

    /// A tally is taken out if that is `allowed`, and each part goes through `adapt`.
    async fn build(
        problem: &Problem,
        allowed: bool,
        adapt: impl Fn(Part) -> Part,
        context: &Context,
    ) -> Result<Self, StopReason> {
        context.require(DIVIDE_BYTES * problem.entry_count())?;
        context.pay(20_000 + DIVIDE_TICKS * problem.entry_count() as u64).await?;
        let Some(Divided { parts, tally }) = divide(problem, allowed) else {
            return Ok(Self { problem: problem.clone(), parts: None, tally: None });
        };
        let mut planned = Vec::new();
        for part in parts {
            planned.push(Planned::new(adapt(part), context).await?);
        }
        planned.sort_by(|a, b| a.work().total_cmp(&b.work()));
        Ok(Self { problem: problem.clone(), parts: Some(planned), tally })
    }

    /// The forecast number of moves between states; infinite when no order came near to being
    /// narrow enough. Dear moves count for more than one, and a few make one node.
    pub(crate) fn work(&self) -> f64 {
        let polynomials =
            self.tally.as_ref().map_or(1.0, |tally| (*tally.range.end() as f64).sqrt());
        polynomials
            * self.parts.iter().flatten().map(|part| part.work() * part.move_cost()).sum::<f64>()
    }

    /// The number of solutions. The forecast allows for `more` counts like this one.
    pub(crate) async fn count(
        &mut self,
        more: usize,
        context: &Context,
    ) -> Result<BigUint, StopReason> {
        if self.tally.is_some() {
            match self.marginals(context).await {
                Ok(marginals) => return Ok(marginals.total().clone()),
                Err(Unmet::Unsolvable) => return Ok(BigUint::ZERO),
                Err(Unmet::Stopped(reason)) => return Err(reason),
                Err(Unmet::TooLarge) => *self = Self::without_tally(&self.problem, context).await?,
            }
        }
        Ok(self.sweep(&Measure::NONE, more, context).await?.total())
    }

    /// The solutions by the sums of `measure`.
    pub(crate) async fn histogram(
        problem: &Problem,
        measure: &Measure,
        context: &Context,
    ) -> Result<Histogram, StopReason> {
        let mut counter =
            Self::build(problem, false, |part| part.measured(measure), context).await?;
        counter.sweep(measure, 0, context).await
    }

    /// Sweeps each part, whose sums must be those of `measure`.
    async fn sweep(
        &mut self,
        measure: &Measure,
        more: usize,
        context: &Context,
    ) -> Result<Histogram, StopReason> {
        let Some(parts) = &mut self.parts else { return Ok(Histogram::default()) };
        let mut later = parts.iter().map(Planned::ticks).sum::<f64>() * (more + 1) as f64;
        let mut product = Histogram::of(measure, &[]);
        for part in parts {
            context.expect(later);
            later = (later - part.ticks()).max(0.0);
            part.settle(context).await?;
            product = product.times(&part.count(later, context).await?, context)?;
            if product.is_empty() {
                break;
            }
        }
        Ok(product)
    }

    /// Whether a diagram is worth trying. It takes tens of bytes a move, but forecasts are rough.
    fn may_fit(&self, context: &Context) -> bool {
        self.parts.iter().flatten().all(|part| part.work() <= context.memory() as f64)
    }

    /// Settles the order of each part, unless the diagram is far too large.
    async fn settle(&mut self, context: &Context) -> Result<(&[Planned], Option<&Tally>), Unmet> {
        if !self.may_fit(context) {
            return Err(Unmet::TooLarge);
        }
        context.expect(DIAGRAM_MOVE_TICKS * self.work());
        let parts = self.parts.as_mut().ok_or(Unmet::Unsolvable)?;
        for part in parts.iter_mut() {
            part.settle(context).await?;
        }
        Ok((parts, self.tally.as_ref()))
    }

    /// Every solution, for drawing from and for weighing options.
    pub(crate) async fn marginals(&mut self, context: &Context) -> Result<Marginals<'_>, Unmet> {
        let (parts, tally) = self.settle(context).await?;
        Marginals::new(parts, tally, context).await
    }

    /// A cheapest solution, sorted.
    pub(crate) async fn cheapest(&mut self, context: &Context) -> Result<Vec<OptionId>, Unmet> {
        let problem = self.problem.clone();
        let (parts, tally) = self.settle(context).await?;
        assert!(tally.is_none(), "costs are not carried through a tally");
        let mut options = Vec::new();
        for planned in parts {
            let diagram =
                Diagram::new(&planned.part, planned.plan(), &mut Room(context.memory()), context)
                    .await?;
            diagram.cheapest(&planned.part, &problem, &mut options);
        }
        options.sort_unstable();
        Ok(options)
    }
}
