//! Parts of a problem, in a form that means the same under every strategy and release.

use super::{Colour, OptionId, Problem};

/// The solutions that take all of some options and none of some others.
/// The default is the whole problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subproblem {
    /// Options that every solution takes.
    pub forced: Vec<OptionId>,
    /// Options that no solution takes.
    pub forbidden: Vec<OptionId>,
}

impl Subproblem {
    /// The solutions that lie in both.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let forced = [&self.forced[..], &other.forced].concat();
        Self { forced, forbidden: [&self.forbidden[..], &other.forbidden].concat() }
    }

    /// The number of options that it decides.
    pub(crate) fn len(&self) -> usize {
        self.forced.len() + self.forbidden.len()
    }
}

/// What is left of a problem under a [`Subproblem`]: the same items with what they still need,
/// and the options that are still possible, renumbered in order.
#[derive(Clone, Debug)]
pub struct Residual {
    problem: Problem,
    /// The original number of each option; `None` when the numbers are unchanged.
    originals: Option<Vec<OptionId>>,
    forced: Vec<OptionId>,
}

impl Residual {
    /// A part of a larger problem, whose options are `originals` there.
    pub(crate) fn part(problem: Problem, originals: Vec<OptionId>) -> Self {
        Self { problem, originals: Some(originals), forced: Vec::new() }
    }

    /// The problem that is left.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The original problem's number for one of the options that are left.
    #[inline]
    pub fn original(&self, option: OptionId) -> OptionId {
        self.originals.as_ref().map_or(option, |originals| originals[option.index()])
    }

    /// Turns a solution of what is left into a sorted solution of the original problem.
    pub fn lift(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let mut whole = Vec::from_iter(self.originals_with(solution));
        whole.sort_unstable();
        whole
    }

    /// What [`lift`](Self::lift) gives, unsorted.
    pub(crate) fn originals_with(&self, solution: &[OptionId]) -> impl Iterator<Item = OptionId> {
        self.forced.iter().copied().chain(solution.iter().map(|&option| self.original(option)))
    }

    /// A sub-problem of what is left, in the original problem's numbers.
    pub(crate) fn original_part(&self, part: &Subproblem) -> Subproblem {
        let originals = |options: &[OptionId]| options.iter().map(|&o| self.original(o)).collect();
        Subproblem { forced: originals(&part.forced), forbidden: originals(&part.forbidden) }
    }

    /// A sub-problem of the original in the numbers of what is left, unless it needs an option that
    /// is gone or forbids one that is forced.
    pub(crate) fn own_part(&self, sub: &Subproblem) -> Option<Subproblem> {
        let Some(originals) = &self.originals else { return Some(sub.clone()) };
        let own = |option: &OptionId| originals.binary_search(option).ok().map(OptionId::new);
        let is_forced = |option: &OptionId| self.forced.binary_search(option).is_ok();
        if sub.forbidden.iter().any(is_forced) {
            return None;
        }
        let forced = sub.forced.iter().filter(|option| !is_forced(option)).map(own);
        let forbidden = sub.forbidden.iter().filter_map(own).collect();
        Some(Subproblem { forced: forced.collect::<Option<_>>()?, forbidden })
    }

    /// What is left of this under a sub-problem of the original.
    pub(crate) fn restrict(&self, sub: &Subproblem) -> Option<Self> {
        let left = self.problem.restrict(&self.own_part(sub)?)?;
        if self.is_whole() {
            return Some(left);
        }
        let originals = left.problem.options().map(|option| self.original(left.original(option)));
        Some(Self {
            originals: Some(originals.collect()),
            forced: self.lift(&left.forced),
            problem: left.problem,
        })
    }

    /// Whether it is the original problem itself.
    pub(crate) fn is_whole(&self) -> bool {
        self.originals.is_none()
    }

    /// The options that every solution takes, sorted.
    pub(crate) fn forced(&self) -> &[OptionId] {
        &self.forced
    }
}

impl Problem {
    /// A problem with the same options and only the solutions of `sub`. It has one more item that
    /// needs every forced option, and one that allows no forbidden one.
    pub fn constrain(&self, sub: &Subproblem) -> Self {
        let mut problem = self.clone();
        for (options, is_forced) in [(&sub.forced, true), (&sub.forbidden, false)] {
            let mut has = vec![false; self.option_count()];
            options.iter().for_each(|option| has[option.index()] = true);
            let count = has.iter().filter(|&&has| has).count() as u32;
            if count > 0 {
                problem = problem.with_item(if is_forced { count } else { 0 }, &has);
            }
        }
        problem
    }

    /// What is left under `sub`, or `None` when its forced options clash or are forbidden.
    pub fn restrict(&self, sub: &Subproblem) -> Option<Residual> {
        if sub.len() == 0 {
            return Some(Residual { problem: self.clone(), originals: None, forced: Vec::new() });
        }
        let mut forced = sub.forced.clone();
        forced.sort_unstable();
        forced.dedup();
        let mut gone = vec![false; self.option_count()];
        sub.forbidden.iter().for_each(|option| gone[option.index()] = true);

        let mut items: Vec<_> = self.items().map(|item| self.item(item)).collect();
        let mut colours: Vec<Option<Colour>> = vec![None; items.len()];
        for &option in &forced {
            if std::mem::replace(&mut gone[option.index()], true) {
                return None;
            }
            for entry in self.entries(option) {
                let (item, colour) =
                    (&mut items[entry.item.index()], &mut colours[entry.item.index()]);
                if entry.colour.is_some() && entry.colour == *colour {
                    continue;
                }
                *colour = entry.colour;
                item.min = item.min.saturating_sub(1);
                if item.max != u32::MAX {
                    item.max = item.max.checked_sub(1)?;
                }
            }
        }
        let fits = |option: &OptionId| {
            !gone[option.index()]
                && self.entries(*option).iter().all(|entry| {
                    items[entry.item.index()].max > 0
                        || entry.colour.is_some() && entry.colour == colours[entry.item.index()]
                })
        };
        let originals: Vec<OptionId> = self.options().filter(fits).collect();
        // An item whose colour is settled constrains nothing further, so options lose it.
        let problem = self.project(items, &originals, |item| colours[item.index()].is_none());
        Some(Residual { problem, originals: Some(originals), forced })
    }
}
