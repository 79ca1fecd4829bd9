//! A group of permutations, with its multiplication table.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::SymmetryError;
use super::elements::Elements;
use crate::OptionId;
use crate::budget::Context;

/// A map is filed under its images of about this many options.
const SAMPLED: usize = 32;

#[derive(Debug)]
pub(super) struct Group {
    maps: Vec<Vec<OptionId>>,
    /// `products[a][b]` applies `b` first.
    products: Vec<Vec<u16>>,
}

impl Group {
    /// Every product of `generators`, which are permutations of the numbers below `size`.
    /// There may be up to `most`.
    pub(super) fn generate(
        size: usize,
        generators: &[Vec<OptionId>],
        most: usize,
        context: &Context,
    ) -> Result<Self, SymmetryError> {
        let mut maps = vec![(0..size).map(OptionId::new).collect::<Vec<_>>()];
        let mut filed = FxHashMap::from_iter([(sample(&maps[0]), vec![0])]);
        // `steps[a][s]` is generator `s` after `a`, and `origins` tells how each was first reached.
        let (mut steps, mut origins) = (Vec::<Vec<u16>>::new(), Vec::new());
        while steps.len() < maps.len() {
            let from = steps.len();
            let mut row = Vec::new();
            for (step, generator) in generators.iter().enumerate() {
                context.spend(0, 2 * size as u64)?;
                context.require(size_of::<OptionId>() * size * (maps.len() + 1))?;
                let map: Vec<_> = maps[from].iter().map(|to| generator[to.index()]).collect();
                let alike = filed.entry(sample(&map)).or_default();
                let number =
                    alike.iter().copied().find(|&known| maps[known] == map).unwrap_or(maps.len());
                if number == maps.len() {
                    alike.push(number);
                    maps.push(map);
                    origins.push((from, step));
                }
                row.push(number as u16);
                if maps.len() > most {
                    return Err(SymmetryError::TooLarge);
                }
            }
            steps.push(row);
        }
        context
            .require(maps.len() * (size_of::<OptionId>() * size + size_of::<u16>() * maps.len()))?;
        let mut products = vec![(0..maps.len() as u16).collect::<Vec<_>>()];
        for (from, step) in origins {
            context.spend(0, maps.len() as u64)?;
            products.push(
                products[from].iter().map(|&product| steps[usize::from(product)][step]).collect(),
            );
        }
        Ok(Self { maps, products })
    }

    pub(super) fn all(&self) -> Elements {
        (0..self.maps.len()).collect()
    }

    pub(super) fn map(&self, element: usize) -> &[OptionId] {
        &self.maps[element]
    }

    #[inline]
    pub(super) fn apply(&self, element: usize, option: OptionId) -> OptionId {
        self.maps[element][option.index()]
    }

    /// Replaces `image` with the sorted image of `options`.
    pub(super) fn image(&self, element: usize, options: &[OptionId], image: &mut Vec<OptionId>) {
        image.clear();
        image.extend(options.iter().map(|&option| self.apply(element, option)));
        image.sort_unstable();
    }

    /// `a` after `b`.
    pub(super) fn product(&self, a: usize, b: usize) -> usize {
        self.products[a][b].into()
    }

    pub(super) fn inverse(&self, element: usize) -> usize {
        self.products[element].iter().position(|&product| product == 0).expect("it is a group")
    }

    /// The subgroup that `set` generates.
    pub(super) fn span(&self, set: &Elements) -> Elements {
        self.subgroup(set, |_| true)
    }

    /// The subgroup of those in `set` that keep it as a whole when they come first.
    pub(super) fn preserving(&self, set: &Elements) -> Elements {
        self.subgroup(set, |g| set.iter().all(|member| set.has(self.product(member, g))))
    }

    /// What the `candidates` that pass `test` generate. Those already made are not tested.
    fn subgroup(&self, candidates: &Elements, test: impl Fn(usize) -> bool) -> Elements {
        let (mut made, mut generators) = (Elements::IDENTITY, Vec::new());
        for candidate in candidates.iter() {
            if made.has(candidate) || !test(candidate) {
                continue;
            }
            generators.push(candidate);
            let mut fresh: Vec<usize> = made.iter().collect();
            while let Some(element) = fresh.pop() {
                for product in generators.iter().map(|&g| self.product(element, g)) {
                    fresh.extend((!made.has(product)).then_some(product));
                    made.insert(product);
                }
            }
        }
        made
    }

    /// Each of `set` after `element`.
    pub(super) fn coset(&self, set: &Elements, element: usize) -> Elements {
        set.iter().map(|member| self.product(member, element)).collect()
    }
}

fn sample(map: &[OptionId]) -> u64 {
    let mut hasher = FxHasher::default();
    map.iter().step_by(map.len() / SAMPLED + 1).for_each(|image| image.hash(&mut hasher));
    hasher.finish()
}
