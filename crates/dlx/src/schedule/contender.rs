//! A method's place in the schedule of one task.

use std::rc::Rc;

use super::shares::Evidence;
use super::table::{Choice, Row, Work, rows};
use super::tuning::{RESTART_GAIN, SMALL_PROBLEM};
use crate::Method;
use crate::budget::Context;
use crate::methods::{Ending, Run, Task};

pub(super) struct Contender<'v> {
    row: &'static Row,
    is_scout: bool,
    can_finish: bool,
    has_rivals: bool,
    memory_share: f64,
    /// From its first turn on. The work is gone once the task's stop has ended it.
    started: Option<(Rc<Run<'v>>, Option<Work<'v>>)>,
    /// The rate at which it earns credit, the ticks that it has earned and not spent, and the
    /// least that its next turn should last.
    pub(super) share: f64,
    pub(super) credit: f64,
    pub(super) wanted: u64,
    /// The credit that it began with.
    pub(super) opening: f64,
    /// The ticks that it has taken on the clock, over all its starts.
    pub(super) spent: f64,
}

impl<'v> Contender<'v> {
    /// The methods that take part in a task.
    pub(super) fn field(task: &Task, choice: Choice, context: &Context) -> Vec<Self> {
        let is_alone = matches!(choice, Choice::Only(_));
        let rows = Vec::from_iter(
            rows(choice, task.job).filter(|row| is_alone || row.suits(&task.problem, task.job)),
        );
        let rows = rows.iter().copied();
        let is_scout = |row: &Row| row.scouts.contains(&task.job);
        let memory = |row: &Row| if is_scout(row) { row.memory.min(2.0) } else { row.memory };
        let (has_rivals, all_memory) =
            (rows.clone().count() > 1, rows.clone().map(memory).sum::<f64>());
        let is_small = task.problem.entry_count() <= SMALL_PROBLEM;
        let opening = |row: &Row| if is_small { row.opening(task.job) } else { 0.0 };
        let field = Vec::from_iter(rows.map(|row| Self {
            row,
            is_scout: is_scout(row),
            can_finish: row.can_finish(task.job),
            has_rivals,
            memory_share: memory(row) / all_memory,
            started: None,
            share: 1.0,
            opening: opening(row),
            credit: opening(row),
            wanted: 0,
            spent: 0.0,
        }));
        if has_rivals {
            task.expect_repeats();
        }
        context.trace(format_args!(
            "{:?}: {} items, {} options",
            task.job,
            task.problem.item_count(),
            task.problem.option_count()
        ));
        field
    }

    pub(super) fn run(&self) -> Option<&Run<'v>> {
        self.started.as_ref().map(|(run, _)| &**run)
    }

    pub(super) fn method(&self) -> Method {
        self.run().map_or(self.row.method, |run| run.method.get())
    }

    pub(super) fn can_finish(&self) -> bool {
        self.can_finish
    }

    pub(super) fn is_scout(&self) -> bool {
        self.is_scout
    }

    pub(super) fn evidence(&self) -> Evidence {
        let Some(run) = self.run() else { return Evidence::default() };
        let signs = *run.signs.borrow();
        Evidence {
            spent: run.context.span() as f64,
            left: run.context.expected_left().filter(|_| !signs.hides_forecast),
            signs,
        }
    }

    /// Takes back what is left of the head start.
    pub(super) fn forfeit_opening(&mut self) {
        self.credit -= (std::mem::take(&mut self.opening) - self.spent).max(0.0);
    }

    /// Starts the method if it has not begun. Starts it again if others have settled options
    /// since, unless it is too far on.
    pub(super) fn start_if_due(
        &mut self,
        task: &Rc<Task<'v>>,
        context: &Context,
        starts: &mut usize,
    ) {
        if let Some(run) = self.run() {
            let Evidence { left, spent, .. } = self.evidence();
            let is_far_on = left.is_some_and(|left| left < RESTART_GAIN * spent);
            if !run.is_outdated() || is_far_on || task.has_sole_lister() {
                return;
            }
            context
                .trace(format_args!("{} starts again without the settled options", self.method()));
        }
        *starts += 1;
        let mut own = context.child(None, None);
        own.memory_share *= self.memory_share;
        let run = Rc::new(Run::new(task, (self.row.method, *starts), self.has_rivals, own));
        self.started = Some((run.clone(), Some((self.row.start)(run))));
    }

    /// Runs the method for about `ticks`, and gives its ending if it came to one.
    pub(super) fn take_turn(&mut self, ticks: u64) -> Option<Ending> {
        let (share, evidence) = (self.share, self.evidence());
        let (run, slot) = self.started.as_mut()?;
        let (context, before) = (&run.context, run.context.span());
        context.trace(format_args!(
            "{} gets {ticks} ticks at share {share:.3}{evidence}",
            run.method.get()
        ));
        let result = context.take_turn(ticks, slot.as_mut()?.as_mut());
        let took = (context.span() - before) as f64;
        (self.credit, self.spent) = (self.credit - took, self.spent + took);
        result.inspect(|_| *slot = None).inspect_err(|&wanted| self.wanted = wanted).ok()
    }
}
