//! A row for each option or placement.

use std::ops::ControlFlow;

use dlx::{BigUint, OptionId};
use polycover_input::Cover;

use super::Key;
use super::rows::{Counted, Draft, End, Rows};

pub(super) fn table(rows: &mut Rows<'_>) -> Result<(), End> {
    let (model, budget, counting) = (rows.model, rows.budget, rows.counting);
    if model.area_fault().is_some() {
        return Ok(());
    }
    let cover = model.cover(budget)?;
    let mut all = Vec::new();
    if counting.apart {
        all.resize(cover.problem().option_count(), Counted::default());
        rows.value(model.each_apart(budget, None, |found| {
            found.options().iter().for_each(|option| all[option.index()].add(&found));
            ControlFlow::Continue(())
        })?)?;
    } else if let Some(usage) = rows.value(model.usage(budget)?)? {
        all.extend(cover.problem().options().map(|option| usage.of(option).clone().into()));
    }
    // A file's option that the reader left out has a row too.
    let (total, option): (_, &dyn Fn(usize) -> Option<OptionId>) = match cover {
        Cover::Puzzle(reduction) => (reduction.placement_count(), &|at| Some(OptionId::new(at))),
        Cover::Dlx(document) => (document.option_count(), &|at| document.option(at + 1)),
    };
    let drafts = (0..total).map(|at| {
        let key =
            option(at).and_then(|option| Key::of(cover, option)).unwrap_or(Key::Option(at + 1));
        let counted = option(at).and_then(|option| all.get(option.index())).cloned();
        let is_final = |all: &Counted| counting.distinct.is_none() || all.count == BigUint::ZERO;
        let counted = Some(counted.unwrap_or_default()).filter(is_final);
        Draft { key, counted, share: (at + 1) as f64 / total as f64 }
    });
    rows.show_all(drafts, &|key| match key {
        Key::Placed(placed) => {
            model.given_pieces(budget, std::slice::from_ref(placed), &[]).map(Some)
        }
        _ => Ok(None),
    })
}
