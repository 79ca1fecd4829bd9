//! One step of symmetry breaking: branching on the orbits of an item's options.
//!
//! A solution meets some first orbit among those that touch a required item, in some set of
//! options. The group permutes these sets, so one of each kind is searched and counts for the rest.

use std::collections::BTreeMap;

use super::elements::Elements;
use super::group::Group;
use crate::budget::Context;
use crate::{ItemId, OptionId, Problem, Residual, Subproblem};

/// The most sets of options that one step looks at.
const MAX_SETS: usize = 20_000;

/// The most branches that one step makes.
const MAX_BRANCHES: usize = 2_000;

/// The ticks of sorting the options into orbits and ranking the items, for each entry.
const ORBIT_TICKS: u64 = 20;

/// A sub-problem each of whose solutions stands for `weight` solutions.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) sub: Subproblem,
    pub(super) weight: usize,
    /// The subgroup that still permutes its solutions.
    pub(super) rest: Elements,
}

/// The sub-problems of `branches` for each weight, the lightest first.
pub(super) fn by_weight(branches: Vec<Branch>) -> Vec<(usize, Vec<Subproblem>)> {
    let mut terms = BTreeMap::<usize, Vec<Subproblem>>::new();
    for branch in branches {
        terms.entry(branch.weight).or_default().push(branch.sub);
    }
    terms.into_iter().collect()
}

/// A required item, and how the orbits lie on it.
#[derive(Debug)]
pub(super) struct Pivot {
    pub(super) item: ItemId,
    /// Whether every solution takes exactly one option from those orbits: a piece of which there
    /// is one, or a cell at the centre.
    pub(super) is_fixed: bool,
    orbits: Vec<usize>,
}

/// The options that are left in a branch, sorted into orbits.
pub(super) struct Orbits<'a> {
    problem: &'a Problem,
    group: &'a Group,
    branch: &'a Branch,
    residual: Residual,
    /// For each option that is left, its orbit's number.
    numbers: Vec<usize>,
    members: Vec<Vec<OptionId>>,
}

impl<'a> Orbits<'a> {
    /// `None` when the branch plainly has no solution.
    pub(super) fn new(
        problem: &'a Problem,
        group: &'a Group,
        branch: &'a Branch,
        context: &Context,
    ) -> Option<Self> {
        context.charge(0, ORBIT_TICKS * problem.entry_count() as u64);
        let residual = problem.restrict(&branch.sub)?;
        let mut by_option = vec![usize::MAX; problem.option_count()];
        let (mut numbers, mut members) = (Vec::new(), Vec::<Vec<OptionId>>::new());
        for option in residual.problem().options().map(|option| residual.original(option)) {
            if by_option[option.index()] == usize::MAX {
                for image in branch.rest.iter().map(|g| group.apply(g, option)) {
                    // An image may be past the last option.
                    by_option
                        .get_mut(image.index())
                        .into_iter()
                        .for_each(|number| *number = members.len());
                }
                members.push(Vec::new());
            }
            numbers.push(by_option[option.index()]);
            members[by_option[option.index()]].push(option);
        }
        Some(Self { problem, group, branch, residual, numbers, members })
    }

    fn touching(&self, item: ItemId) -> Vec<usize> {
        let options = self.residual.problem().options_with(item);
        let mut orbits: Vec<_> =
            options.iter().map(|option| self.numbers[option.index()]).collect();
        orbits.sort_unstable();
        orbits.dedup();
        orbits
    }

    pub(super) fn pivot(&self, item: ItemId) -> Pivot {
        let left = self.residual.problem();
        let orbits = self.touching(item);
        let reach: usize = orbits.iter().map(|&orbit| self.members[orbit].len()).sum();
        let is_fixed = left.item(item).max == 1 && reach == left.options_with(item).len();
        Pivot { item, is_fixed, orbits }
    }

    /// The items to branch on, one for each set of orbits, those with the fewest orbits first.
    pub(super) fn pivots(&self) -> Vec<Pivot> {
        let left = self.residual.problem();
        let required = left.items().filter(|&item| left.item(item).min > 0);
        let mut pivots: Vec<Pivot> = required.map(|item| self.pivot(item)).collect();
        pivots.sort_by(|a, b| (a.orbits.len(), &a.orbits).cmp(&(b.orbits.len(), &b.orbits)));
        pivots.dedup_by(|a, b| (a.is_fixed, &a.orbits) == (b.is_fixed, &b.orbits));
        pivots
    }

    /// The subgroup that keeps the options of `item` among themselves.
    pub(super) fn stabiliser(&self, item: ItemId) -> Elements {
        let left = self.residual.problem().options_with(item);
        let options: Vec<_> = left.iter().map(|&option| self.residual.original(option)).collect();
        let stays = |g, option| options.binary_search(&self.group.apply(g, option)).is_ok();
        self.branch.rest.filter(|g| options.iter().all(|&option| stays(g, option)))
    }

    /// Splits the branch on `pivot`, or gives `None` when that would take too many branches.
    pub(super) fn split(&self, pivot: &Pivot) -> Option<Vec<Branch>> {
        let Pivot { is_fixed, orbits, .. } = pivot;
        if *is_fixed { Some(self.split_fixed(orbits)) } else { self.split_by_sets(orbits) }
    }

    /// The options that no map fixes share one branch, which leaves the order of the search free.
    fn split_fixed(&self, orbits: &[usize]) -> Vec<Branch> {
        let Branch { sub, weight, rest } = self.branch;
        let (mut branches, mut shared, mut any_free) = (Vec::new(), sub.clone(), false);
        for members in orbits.iter().map(|&orbit| &self.members[orbit]) {
            let chosen = members[0];
            let fixing = rest.filter(|g| self.group.apply(g, chosen) == chosen);
            let is_free = fixing.len() == 1;
            shared.forbidden.extend(members.iter().filter(|&&other| !is_free || other != chosen));
            any_free |= is_free;
            if !is_free {
                let mut sub = sub.clone();
                sub.forced.push(chosen);
                branches.push(Branch {
                    sub,
                    weight: weight * rest.len() / fixing.len(),
                    rest: fixing,
                });
            }
        }
        let shared = Branch { sub: shared, weight: weight * rest.len(), rest: Elements::IDENTITY };
        branches.extend(any_free.then_some(shared));
        branches
    }

    fn split_by_sets(&self, orbits: &[usize]) -> Option<Vec<Branch>> {
        let Branch { weight, rest, .. } = *self.branch;
        let (mut branches, mut before) = (Vec::new(), self.branch.sub.clone());
        let left = self.residual.problem();
        let mut room: Vec<u32> = left.items().map(|item| left.item(item).max).collect();
        let (mut allowance, mut image) = (MAX_SETS, Vec::new());
        for members in orbits.iter().map(|&orbit| &self.members[orbit]) {
            let mut sets = Vec::new();
            self.compatible_sets(members, &mut Vec::new(), &mut room, &mut sets, allowance);
            allowance = allowance.checked_sub(sets.len())?;
            for set in sets {
                let mut fixing = Elements::IDENTITY;
                let is_least = rest.iter().all(|g| {
                    self.group.image(g, &set, &mut image);
                    if image == set {
                        fixing.insert(g);
                    }
                    image >= set
                });
                if is_least {
                    let mut sub = before.clone();
                    sub.forbidden.extend(members.iter().filter(|member| !set.contains(member)));
                    sub.forced.extend(set);
                    let weight = weight * rest.len() / fixing.len();
                    branches.push(Branch { sub, weight, rest: fixing });
                }
            }
            if branches.len() > MAX_BRANCHES {
                return None;
            }
            before.forbidden.extend(members);
        }
        Some(branches)
    }

    /// Collects the ways to extend `set` from `options` within `room`, until there are more than
    /// `limit`. Clashes of colour are left for the search to find.
    fn compatible_sets(
        &self,
        options: &[OptionId],
        set: &mut Vec<OptionId>,
        room: &mut [u32],
        sets: &mut Vec<Vec<OptionId>>,
        limit: usize,
    ) {
        for (at, &option) in options.iter().enumerate() {
            let plain = self.problem.entries(option).iter().filter(|entry| entry.colour.is_none());
            let items = plain.map(|entry| entry.item.index());
            if sets.len() <= limit && items.clone().all(|item| room[item] > 0) {
                items.clone().for_each(|item| room[item] -= 1);
                set.push(option);
                sets.push(set.clone());
                self.compatible_sets(&options[at + 1..], set, room, sets, limit);
                set.pop();
                items.for_each(|item| room[item] += 1);
            }
        }
    }
}
