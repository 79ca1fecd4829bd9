//! Rows on their way to the visitor, and the counting of those that no shared work has settled.

use std::ops::ControlFlow;

use dlx::{Answer, BigUint, Budget, Outcome, Stats, Strategy};
use polycover_input::Input;
use polycover_tables::in_parallel;

use super::{Counting, Key, Row};
use crate::{Error, ErrorKind, Found, Model};

/// What a row takes by itself besides its search: placements, simplifying and set-up.
const SET_UP_TICKS: u64 = 200_000;

/// Rows that take less than this on average are counted side by side, one on each thread, in
/// batches of about this much for each thread.
const SHORT_TICKS: u64 = 50_000_000;

/// The most rows that wait for a batch to fill.
const MOST_WAITING: usize = 1024;

/// Why a table ends before its last row.
pub(super) enum End {
    /// The visitor has had enough.
    Enough,
    /// A refusal or a stop.
    Failed(Error),
}

impl<E: Into<Error>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// The count of a row, and its highest level if that was asked for.
#[derive(Clone, Default)]
pub(super) struct Counted {
    pub(super) count: BigUint,
    pub(super) level: Option<u32>,
}

impl Counted {
    /// Counts one more assembly that comes apart.
    pub(super) fn add(&mut self, found: &Found<'_>) {
        self.count += 1u8;
        self.level = self.level.max(found.plan().map(|plan| plan.first_level()));
    }
}

impl From<BigUint> for Counted {
    fn from(count: BigUint) -> Self {
        Self { count, level: None }
    }
}

/// A row whose count may be still to make.
pub(super) struct Draft {
    pub(super) key: Key,
    pub(super) counted: Option<Counted>,
    pub(super) share: f64,
}

/// Gives the model whose count is a row's, or `None` if that is plainly 0.
pub(super) type OwnModel<'a> = &'a (dyn Fn(&Key) -> Result<Option<Model>, Error> + Sync);

pub(super) struct Rows<'a> {
    pub(super) model: &'a Model,
    pub(super) budget: &'a Budget,
    pub(super) counting: Counting,
    pub(super) stats: Stats,
    visit: &'a mut dyn FnMut(Row) -> ControlFlow<()>,
    shown: u64,
    has_solution: bool,
    /// The rows that were counted by themselves, and their ticks.
    alone: u64,
    pub(super) alone_ticks: u64,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        model: &'a Model,
        budget: &'a Budget,
        counting: Counting,
        visit: &'a mut dyn FnMut(Row) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        if let Some(distinct) = counting.distinct.filter(|_| model.input().puzzle().is_none()) {
            model.symmetry(budget, distinct)?;
        }
        if counting.apart {
            model.check_apart()?;
        }
        let (stats, shown, has_solution, alone, alone_ticks) = Default::default();
        Ok(Self { model, budget, counting, stats, visit, shown, has_solution, alone, alone_ticks })
    }

    /// Whether the strategy allows the ways of sharing work that merge equal states.
    pub(super) fn may_sweep(&self) -> bool {
        matches!(self.budget.strategy(), Strategy::Auto | Strategy::Memo)
    }

    /// What a row has taken by itself on average, or 0 before the first.
    pub(super) fn mean_ticks(&self) -> u64 {
        self.alone_ticks / self.alone.max(1)
    }

    /// Adds a job's work to the table's, and gives its value unless it has no solution.
    pub(super) fn value<T>(&mut self, outcome: Outcome<T>) -> Result<Option<T>, End> {
        self.stats.include(&outcome.stats);
        match outcome.answer {
            Answer::Stopped(reason) => Err(reason.into()),
            answer => Ok(answer.solved()),
        }
    }

    pub(super) fn show(&mut self, key: Key, counted: Counted, share: f64) -> Result<(), End> {
        self.budget.check()?;
        let (case, Counted { count, level }) = (key.text(self.model.input()), counted);
        self.shown += 1;
        self.has_solution |= count != BigUint::ZERO;
        let flow = (self.visit)(Row { case, key, count, level, share });
        if flow.is_break() { Err(End::Enough) } else { Ok(()) }
    }

    /// Shows rows that are variants of the table's puzzle.
    pub(super) fn show_variants(&mut self, drafts: impl Iterator<Item = Draft>) -> Result<(), End> {
        let whole = self.model.input().puzzle();
        let own = |key: &Key| Ok(whole.and_then(|whole| key.puzzle(whole)).map(Input::from));
        self.show_all(drafts, &|key| own(key).map(|input| input.map(Model::from)))
    }

    /// Shows rows in order, and first counts those that have no count, each by its `own` model.
    pub(super) fn show_all(
        &mut self,
        mut drafts: impl Iterator<Item = Draft>,
        own: OwnModel<'_>,
    ) -> Result<(), End> {
        loop {
            let (threads, mean) = (self.budget.threads() as u64, self.mean_ticks());
            let is_short = threads > 1 && (1..SHORT_TICKS).contains(&mean);
            // The mean of a few rows says little about many.
            let most = if is_short { threads * (SHORT_TICKS / mean).min(self.alone) } else { 1 };
            let (mut batch, mut open) = (Vec::new(), Vec::new());
            while (open.len() as u64) < most && batch.len() < MOST_WAITING {
                let Some(draft) = drafts.next() else { break };
                match draft.counted {
                    Some(counted) if batch.is_empty() => {
                        self.show(draft.key, counted, draft.share)?
                    }
                    _ => {
                        open.extend(draft.counted.is_none().then(|| draft.key.clone()));
                        batch.push(draft);
                    }
                }
            }
            if batch.is_empty() {
                return Ok(());
            }
            let counting = self.counting;
            let count = |key: &Key, budget: &Budget| match own(key)? {
                Some(model) => count(&model, budget, counting),
                None => Ok(Outcome::new(Answer::Unsolvable, Stats::default())),
            };
            let mut outcomes = match &open[..] {
                [only] => vec![count(only, self.budget)].into_iter(),
                many => in_parallel(self.budget, many, count).into_iter(),
            };
            for Draft { key, counted, share } in batch {
                let counted = match counted {
                    Some(counted) => counted,
                    None => self.take(outcomes.next().expect("each open row was counted")?)?,
                };
                self.show(key, counted, share)?;
            }
        }
    }

    /// Counts one row by its own model.
    pub(super) fn count_alone(&mut self, own: &Model) -> Result<Counted, End> {
        self.take(count(own, self.budget, self.counting)?)
    }

    fn take(&mut self, alone: Outcome<Counted>) -> Result<Counted, End> {
        self.alone += 1;
        self.alone_ticks += SET_UP_TICKS + alone.stats.ticks;
        self.value(alone).map(Option::unwrap_or_default)
    }

    pub(super) fn finish(mut self, ending: Result<(), End>) -> Result<Outcome<u64>, Error> {
        let answer = match ending {
            Err(End::Failed(error)) => match error.kind() {
                ErrorKind::Stopped(reason) => Answer::Stopped(reason),
                _ => return Err(error),
            },
            Ok(()) if !self.has_solution => Answer::Unsolvable,
            _ => Answer::Solved(self.shown),
        };
        self.stats.elapsed = self.budget.elapsed();
        Ok(Outcome::new(answer, self.stats))
    }
}

fn count(model: &Model, budget: &Budget, counting: Counting) -> Result<Outcome<Counted>, Error> {
    if counting.apart {
        let Outcome { answer, stats, .. } = model.count_apart(budget, counting.distinct)?;
        let counted = answer.map(|all| Counted { count: all.count().into(), level: all.highest() });
        return Ok(Outcome::new(counted, stats));
    }
    let Outcome { answer, stats, .. } = model.count(budget, counting.distinct)?;
    Ok(Outcome::new(answer.map(Counted::from), stats))
}
