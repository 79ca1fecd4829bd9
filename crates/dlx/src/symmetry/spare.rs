//! Options that can be spared where one solution is enough, in a group of any size.
//!
//! If a symmetry keeps an exactly-once item in place and carries one of its options to another,
//! any solution with the second has a twin with the first. So one option of each orbit is enough.
//! The same then holds for a further item, under the symmetries that keep all those options in
//! place. No group is ever listed, and every map is checked before it is believed.

use rustc_hash::FxHashSet;

use super::column::mix;
use super::detect::{Labels, PASS_TICKS, Refiner, matching};
use super::domain::Domain;
use crate::budget::Context;
use crate::{ItemId, OptionId, Problem, Subproblem};

/// A step is put off until it may take so many passes over the problem, and takes at most so many.
const USUAL_PASSES: u64 = 8;
const MOST_PASSES: usize = 256;

/// The options that are tried for one that is singled out on the way to a map.
const PARTNERS: usize = 3;

/// It ends after so many failed looks for a map.
const MOST_FAILURES: usize = 4;

/// Works in steps, so that a search can pay for them as it goes.
pub(crate) struct Sparer<'a> {
    problem: &'a Problem,
    context: &'a Context,
    /// The labels with all that must stay in place singled out.
    refiner: Option<(Refiner<'a>, Labels)>,
    /// The options that are the only ones left of their items.
    forced: Vec<OptionId>,
    /// The items so far, and the options that were kept of all but the last.
    items: Vec<ItemId>,
    fixed: Vec<OptionId>,
    /// Of the item at hand: the options that are kept, and those still to judge.
    kept: Vec<OptionId>,
    waiting: Vec<OptionId>,
    maps: Vec<Vec<OptionId>>,
    failures: usize,
}

impl<'a> Sparer<'a> {
    pub(crate) fn new(problem: &'a Problem, context: &'a Context) -> Self {
        let (refiner, forced, kept, waiting, maps, failures) = Default::default();
        let (items, fixed) = Default::default();
        Self { problem, context, refiner, forced, items, fixed, kept, waiting, maps, failures }
    }

    /// The ticks that a step is likely to take.
    pub(crate) fn step_ticks(&self) -> u64 {
        USUAL_PASSES
            * PASS_TICKS
            * (self.problem.entry_count() + 8 * self.problem.item_count()) as u64
    }

    /// Gives further options that can be spared, or `None` when it will find no more.
    pub(crate) fn step(&mut self) -> Option<Vec<OptionId>> {
        (self.failures <= MOST_FAILURES).then_some(())?;
        let (mut refiner, mut labels) = match self.refiner.take() {
            Some(both) => both,
            None => {
                self.context.require(64 * self.problem.entry_count()).ok()?;
                let (mut refiner, labels) = Refiner::new(self.problem, MOST_PASSES, self.context);
                let labels = refiner.refine(labels)?;
                (refiner, labels)
            }
        };
        refiner.passes = MOST_PASSES;
        let mut spared = Vec::new();
        if let Some(option) = self.waiting.pop() {
            let twin = self
                .kept
                .iter()
                .find(|kept| labels.options[kept.index()] == labels.options[option.index()]);
            match twin.map(|&twin| self.map(&mut refiner, &labels, [twin, option])) {
                Some(Some(map)) => self.maps.push(map),
                Some(None) => self.failures += 1,
                None => {}
            }
            self.waiting.push(option);
            spared = self.spare_orbits();
            self.kept.extend(self.waiting.pop_if(|last| *last == option));
            spared.extend(self.spare_orbits());
        } else {
            self.forced.extend(self.kept.first().filter(|_| self.kept.len() == 1));
            for option in self.kept.drain(..) {
                labels.options[option.index()] ^= mix(u64::from(option.0) + 1);
                self.fixed.push(option);
            }
            labels = refiner.refine(labels)?;
            let item = self.next_item(&labels)?;
            labels.columns[item.index()] = !labels.columns[item.index()];
            labels = refiner.refine(labels)?;
            self.maps.clear();
        }
        self.refiner = Some((refiner, labels));
        Some(spared)
    }

    /// Takes up the item whose options look the most alike, if any do.
    fn next_item(&mut self, labels: &Labels) -> Option<ItemId> {
        let (problem, forced) = (self.problem, self.forced.clone());
        self.context.charge(0, 30 * problem.entry_count() as u64);
        let left = problem.restrict(&Subproblem { forced, forbidden: Vec::new() })?;
        let options =
            |item| left.problem().options_with(item).iter().map(|&option| left.original(option));
        let rank = |item: ItemId| {
            let mut own =
                Vec::from_iter(options(item).map(|option| labels.options[option.index()]));
            let (count, weight) =
                (own.len(), options(item).map(|o| problem.entries(o).len()).sum::<usize>());
            own.sort_unstable();
            own.dedup();
            // One class leaves a forced option. Among those, the most constrained item is nearest.
            (own.len() < count).then_some((own.len(), count, std::cmp::Reverse(weight), item))
        };
        let is_single = |&item: &ItemId| {
            problem.multiplicity(item) == Some(1..=1) && !self.items.contains(&item)
        };
        let (.., item) = problem.items().filter(is_single).filter_map(rank).min()?;
        self.items.push(item);
        self.waiting = options(item).rev().collect();
        Some(item)
    }

    /// Takes off the waiting list all that the maps lead to from the kept options.
    fn spare_orbits(&mut self) -> Vec<OptionId> {
        let (mut reached, mut next) = (self.kept.clone(), 0);
        let mut is_reached = FxHashSet::from_iter(reached.iter().copied());
        while let Some(&option) = reached.get(next) {
            next += 1;
            reached.extend(
                self.maps
                    .iter()
                    .map(|map| map[option.index()])
                    .filter(|&image| is_reached.insert(image)),
            );
        }
        self.context.charge(
            0,
            (200 + 20 * (reached.len() * (1 + self.maps.len()) + self.waiting.len())) as u64,
        );
        self.waiting.extract_if(.., |option| is_reached.contains(option)).collect()
    }

    /// A symmetry that keeps the labels and carries the first option to the second. It moves as
    /// little else as it can.
    fn map(
        &self,
        refiner: &mut Refiner,
        labels: &Labels,
        pair: [OptionId; 2],
    ) -> Option<Vec<OptionId>> {
        let mut from = refiner.single_out(labels, pair[0].index())?;
        let mut to = refiner.single_out(labels, pair[1].index())?;
        loop {
            (from.signature() == to.signature()).then_some(())?;
            let moved = Vec::from_iter(
                (0..labels.options.len()).filter(|&o| from.options[o] != to.options[o]),
            );
            let mut sorted =
                Vec::from_iter(moved.iter().map(|&option| (from.options[option], option)));
            sorted.sort_unstable();
            self.context.charge(0, (30 * moved.len() + labels.options.len()) as u64);
            let Some(&[(label, option), _]) = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0)
            else {
                let some = |labels: &Labels| {
                    Vec::from_iter(moved.iter().map(|&option| labels.options[option]))
                };
                let mut map = Vec::from_iter(self.problem.options());
                for (&option, image) in moved.iter().zip(matching(&some(&from), &some(&to))?) {
                    map[option] = OptionId::new(moved[image.index()]);
                }
                let is_sound = self.is_fit(&map) && map[pair[0].index()] == pair[1];
                return (is_sound
                    && Domain::of(self.problem, &map, self.context).ok()??.is_whole())
                .then_some(map);
            };
            from = refiner.single_out(&from, option)?;
            let partners = moved.iter().filter(|&&other| to.options[other] == label).take(PARTNERS);
            let tries = Vec::from_iter(partners.copied()).into_iter();
            to = tries
                .filter_map(|other| refiner.single_out(&to, other))
                .find(|next| next.signature() == from.signature())?;
        }
    }

    /// Whether a map keeps in place what it must. Labels are only hashes, so they do not prove it.
    fn is_fit(&self, map: &[OptionId]) -> bool {
        let keeps = |&item: &ItemId| {
            let options = self.problem.options_with(item);
            options.iter().all(|option| options.binary_search(&map[option.index()]).is_ok())
        };
        self.items.iter().all(keeps)
            && self.fixed.iter().all(|&option| map[option.index()] == option)
    }
}
