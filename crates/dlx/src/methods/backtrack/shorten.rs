//! When a count by tree search looks for a symmetry, and when it breaks one.

use crate::budget::Context;
use crate::methods::run::Run;
use crate::symmetry::{LIKELY_GAIN, Search, Shortcut, ShortcutSource, breaking_ticks};
use crate::tree::Tree;
use crate::{StopReason, Subproblem};

/// Looking for a symmetry, or breaking one, takes at least about these ticks and so many for each
/// entry. It is tried on a search that is forecast to take several times as long.
const BASE_TICKS: f64 = 3e5;
const ENTRY_TICKS: f64 = 200.0;
const WORTH_A_LOOK: f64 = 4.0;

/// Neither is done while the search would still be this many times slower than another method.
const BEHIND: f64 = 2.0;

/// A look for a count of fewer ticks than the first may have run out of time. It is repeated if the
/// count proves so many times longer.
const THOROUGH: f64 = 1e10;
const AGAIN: f64 = 32.0;

/// Parts, each of whose solutions stands for so many.
pub(super) type Weighted = Vec<(usize, Vec<Subproblem>)>;

pub(super) struct Shortener {
    stage: Stage,
    tree: Tree,
    /// How many times quicker than the leader a challenger must expect to be.
    caution: Option<f64>,
}

enum Stage {
    Looking,
    Found(Shortcut),
    Done,
}

impl Shortener {
    pub(super) fn new(run: &Run, tree: Tree, caution: Option<f64>) -> Self {
        let stage = if run.task.symmetry.borrow().is_some() { Stage::Looking } else { Stage::Done };
        Self { stage, tree, caution }
    }

    /// The factor that a symmetry may yet save.
    pub(super) fn hope(&self, run: &Run) -> f64 {
        match (&self.stage, &*run.task.symmetry.borrow()) {
            (Stage::Done, _) | (_, None) => 1.0,
            (_, Some(ShortcutSource::Known(shortcut))) => LIKELY_GAIN.min(shortcut.order() as f64),
            (_, Some(ShortcutSource::Search(search))) if search.due > 0.0 => 1.0,
            _ => LIKELY_GAIN,
        }
    }

    /// Takes the next steps that are due on a plain search with so many ticks `left`, of which
    /// only the `sure` ones justify effort. Once that has broken a symmetry, gives parts that add
    /// up to the count, and a forecast for them.
    pub(super) async fn advance(
        &mut self,
        (run, context): (&Run<'_>, &Context),
        left: f64,
        sure: f64,
    ) -> Result<Option<(Weighted, f64)>, StopReason> {
        let task = &run.task;
        let cost = BASE_TICKS + ENTRY_TICKS * task.problem.entry_count() as f64;
        let behind = self.caution.map_or(BEHIND, f64::recip);
        let is_behind = |ticks: f64| run.rival().is_some_and(|best| ticks > behind * best.left);
        // A challenger's small stake is better spent on searching than on waiting.
        if self.caution.is_some() && (task.outlook.get().is_none() || is_behind(left / LIKELY_GAIN))
        {
            return Ok(None);
        }
        let at_stake = || run.rival().map_or(sure, |best| sure.min(best.left));
        let is_early = matches!(&*task.symmetry.borrow(), Some(ShortcutSource::Search(search)) if at_stake() < search.due);
        if matches!(self.stage, Stage::Looking) && sure > WORTH_A_LOOK * cost && !is_early {
            context.expect(cost + left / LIKELY_GAIN);
            context.afford(cost as u64).await?;
            if !is_behind(left / LIKELY_GAIN) {
                self.stage = look(run, at_stake());
                context.expect(left);
            }
        }
        let Stage::Found(shortcut) = &self.stage else { return Ok(None) };
        let whole = sure + context.ticks() as f64;
        let gain = shortcut.gain(whole);
        let ticks = (left + context.ticks() as f64) / gain;
        if whole / gain >= sure {
            return Ok(None);
        }
        context.expect(ticks);
        if is_behind(ticks) {
            return Ok(None);
        }
        context.afford((cost + breaking_ticks(whole / shortcut.order() as f64)) as u64).await?;
        if is_behind(ticks) {
            return Ok(None);
        }
        let terms = shortcut.terms(whole, self.tree, context);
        self.stage = Stage::Done;
        context.expect(left);
        let is_broken = terms.iter().any(|&(weight, _)| weight > 1);
        context.check().map(|()| is_broken.then_some((terms, ticks)))
    }
}

/// Spends a small share of `ticks` on finding a symmetry.
fn look(run: &Run, ticks: f64) -> Stage {
    let (task, context, method) = (&run.task, &run.context, run.method.get());
    let find = |source: ShortcutSource| source.shortcut(&task.problem, ticks, context);
    let Some(source) = task.symmetry.take() else { return Stage::Done };
    let again = match &source {
        ShortcutSource::Search(search) if ticks < THOROUGH => {
            Some(ShortcutSource::Search(Search { due: AGAIN * ticks, ..search.clone() }))
        }
        _ => None,
    };
    let Some(shortcut) = find(source) else {
        context.trace(format_args!("{method} finds no symmetry"));
        let stage = if again.is_some() { Stage::Looking } else { Stage::Done };
        task.symmetry.replace(again);
        return stage;
    };
    context.trace(format_args!("{method} finds {} symmetries", shortcut.order()));
    // A fresh start must not have to find it again.
    task.symmetry.replace(Some(ShortcutSource::Known(shortcut.clone())));
    Stage::Found(shortcut)
}
