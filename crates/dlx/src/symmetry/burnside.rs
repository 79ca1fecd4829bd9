//! The number of classes of solutions, as a sum of plain counts.
//!
//! If the maps in D(s) carry a solution s to solutions, and those in S(s) fix it, its class has
//! |D(s)| / |S(s)| members. So the number of classes is the sum of |S(s)| / |D(s)| over all s.
//! Call a set of maps closed when it holds every map whose conditions follow from its members'.
//! Each D(s) is closed, so Möbius inversion gives weights w with 1 / |D| = the sum of w(C) over
//! the closed C within D. The answer is then the sum, over closed sets C and maps g, of w(C) times
//! the solutions in C's domain that g fixes. With one closed set this is Burnside's lemma.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use rustc_hash::FxHashMap;

use super::Symmetry;
use super::elements::Elements;
use super::group::Group;

/// More closed sets than this make comparing whole solutions the quicker way.
const MAX_CLOSED_SETS: usize = 256;

/// `weights[(C, g)]` multiplies the solutions in C's domain that g fixes.
pub(crate) struct Formula {
    pub(super) weights: BTreeMap<(Elements, usize), BigInt>,
    pub(super) divisor: BigUint,
}

impl Formula {
    /// `None` when the maps are too irregular.
    pub(crate) fn new(symmetry: &Symmetry) -> Option<Self> {
        let (closed, joins) = closed_sets(symmetry)?;
        let mut by_size: Vec<usize> = (0..closed.len()).collect();
        by_size.sort_by_key(|&set| closed[set].len());
        let mut sizes: Vec<usize> = by_size.iter().map(|&set| closed[set].len()).collect();
        sizes.dedup();
        let divisor: BigUint = sizes.into_iter().product();

        let mut terms = Terms::new(symmetry, &closed);
        let mut inverted: Vec<BigInt> = Vec::new();
        for &set in &by_size {
            let below = by_size
                .iter()
                .zip(&inverted)
                .filter(|(other, _)| closed[**other].is_within(&closed[set]));
            let weight =
                BigInt::from(&divisor / closed[set].len()) - below.map(|(_, w)| w).sum::<BigInt>();
            // What a map fixes is in its own domain too.
            for ((_, maps), &join) in symmetry.0.domains.iter().zip(&joins[set]) {
                maps.iter().for_each(|g| terms.add(join, g, &weight));
            }
            inverted.push(weight);
        }
        let weights = terms.weights.into_iter().filter(|(_, weight)| *weight != BigInt::ZERO);
        Some(Self {
            weights: weights.map(|((set, g), weight)| ((closed[set], g), weight)).collect(),
            divisor,
        })
    }
}

/// The closed sets, the least first. For each, and for each domain, the number of the least closed
/// set that has the domain's maps as well.
fn closed_sets(symmetry: &Symmetry) -> Option<(Vec<Elements>, Vec<Vec<usize>>)> {
    let domains = Some(&symmetry.0.domains).filter(|all| all.len() <= MAX_CLOSED_SETS)?;
    let (mut closed, mut joins) = (vec![symmetry.closure(&Elements::IDENTITY)], Vec::new());
    while let Some(&set) = closed.get(joins.len()) {
        let mut row = Vec::new();
        for g in domains.iter().filter_map(|(_, maps)| maps.iter().next()) {
            let join = if set.has(g) { set } else { symmetry.closure(&set.with(g)) };
            let known = closed.iter().position(|other| *other == join);
            row.push(known.unwrap_or(closed.len()));
            closed.extend(known.is_none().then_some(join));
        }
        if closed.len() > MAX_CLOSED_SETS {
            return None;
        }
        joins.push(row);
    }
    Some((closed, joins))
}

/// Weights by the number of a closed set and a map.
///
/// What a map fixes is fixed by its inverse, and is carried by a total map to what its conjugate
/// fixes. One term serves for all of these.
struct Terms<'a> {
    group: &'a Group,
    /// Each total map, and its inverse.
    total: Vec<(usize, usize)>,
    closed: &'a [Elements],
    /// For each closed set and total map, the closed set that it is carried to, if it is one.
    carried: Vec<Vec<Option<usize>>>,
    stand_ins: FxHashMap<(usize, usize), (usize, usize)>,
    weights: FxHashMap<(usize, usize), BigInt>,
}

impl<'a> Terms<'a> {
    fn new(symmetry: &'a Symmetry, closed: &'a [Elements]) -> Self {
        let group = symmetry.group();
        let total: Vec<_> =
            group.preserving(&closed[0]).iter().map(|h| (h, group.inverse(h))).collect();
        let carry = |(number, set)| {
            let own = group.preserving(set);
            let image = |&(_, back): &(usize, usize)| match own.has(back) {
                true => Some(number),
                false => {
                    let image = group.coset(set, back);
                    closed.iter().position(|other| *other == image)
                }
            };
            total.iter().map(image).collect()
        };
        let carried = closed.iter().enumerate().map(carry).collect();
        let (stand_ins, weights) = Default::default();
        Self { group, total, closed, carried, stand_ins, weights }
    }

    fn add(&mut self, set: usize, g: usize, weight: &BigInt) {
        if !self.stand_ins.contains_key(&(set, g)) {
            let (group, inverse) = (self.group, self.group.inverse(g));
            let images =
                self.total.iter().zip(&self.carried[set]).filter_map(|(&(h, back), &set)| {
                    let set = set?;
                    Some([g, inverse].map(|g| (set, group.product(h, group.product(g, back)))))
                });
            let alike: Vec<(usize, usize)> = images.flatten().collect();
            let least = alike.iter().copied().min_by_key(|&(set, g)| (&self.closed[set], g));
            self.stand_ins.extend(alike.into_iter().zip(least.into_iter().cycle()));
        }
        *self.weights.entry(self.stand_ins[&(set, g)]).or_default() += weight;
    }
}
