//! A small group of permutations, with its multiplication table.

use super::{Symmetry, SymmetryError};
use crate::OptionId;
use crate::budget::Context;

/// A set of a group's elements. Element 0 is the identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Elements(u64);

impl Elements {
    pub(super) const IDENTITY: Self = Self(1);

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn has(self, element: usize) -> bool {
        self.0 >> element & 1 == 1
    }

    pub(super) fn with(self, element: usize) -> Self {
        Self(self.0 | 1 << element)
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&g| self.has(g))
    }

    pub(super) fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|&element| keep(element)).collect()
    }
}

impl FromIterator<usize> for Elements {
    fn from_iter<I: IntoIterator<Item = usize>>(elements: I) -> Self {
        elements.into_iter().fold(Self(0), Self::with)
    }
}

#[derive(Debug)]
pub(super) struct Group {
    maps: Vec<Vec<OptionId>>,
    /// `products[a][b]` applies `b` first.
    products: Vec<Vec<usize>>,
}

impl Group {
    /// Every product of `generators`, which are permutations of the numbers below `size`.
    pub(super) fn generate(
        size: usize,
        generators: &[Vec<OptionId>],
        context: &Context,
    ) -> Result<Self, SymmetryError> {
        let mut maps = vec![(0..size).map(OptionId::new).collect::<Vec<_>>()];
        // `steps[a][s]` is generator `s` after `a`, and `origins` tells how each was first reached.
        let (mut steps, mut origins) = (Vec::<Vec<usize>>::new(), Vec::new());
        while steps.len() < maps.len() {
            let from = steps.len();
            let mut row = Vec::new();
            for (step, generator) in generators.iter().enumerate() {
                context.spend(0, 2 * size as u64)?;
                context.require(size_of::<OptionId>() * size * (maps.len() + 1))?;
                let map: Vec<_> = maps[from].iter().map(|to| generator[to.index()]).collect();
                let number = maps.iter().position(|known| *known == map).unwrap_or(maps.len());
                if number == maps.len() {
                    maps.push(map);
                    origins.push((from, step));
                }
                row.push(number);
                if maps.len() > Symmetry::MAX_ORDER {
                    return Err(SymmetryError::TooLarge);
                }
            }
            steps.push(row);
        }
        let mut products = vec![(0..maps.len()).collect::<Vec<_>>()];
        for (from, step) in origins {
            products.push(products[from].iter().map(|&product| steps[product][step]).collect());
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
        self.products[a][b]
    }

    pub(super) fn inverse(&self, element: usize) -> usize {
        self.products[element].iter().position(|&product| product == 0).expect("it is a group")
    }

    /// The subgroup that `set` generates.
    pub(super) fn span(&self, set: Elements) -> Elements {
        let products = set.iter().flat_map(|g| self.coset(set, g).iter());
        let wider: Elements = set.iter().chain(products).collect();
        if wider == set { set } else { self.span(wider) }
    }

    /// Each of `set` after `element`.
    pub(super) fn coset(&self, set: Elements, element: usize) -> Elements {
        set.iter().map(|member| self.product(member, element)).collect()
    }
}
