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

use super::Symmetry;
use super::group::Elements;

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
        let (group, usable) = (symmetry.group(), symmetry.usable());
        let mut closed = vec![symmetry.closure(Elements::IDENTITY)];
        let mut joins = BTreeMap::new();
        let mut next = 0;
        while let Some(&set) = closed.get(next) {
            for g in usable.iter() {
                let join = if set.has(g) { set } else { symmetry.closure(set.with(g)) };
                joins.insert((set, g), join);
                if !closed.contains(&join) {
                    closed.push(join);
                }
            }
            if closed.len() > MAX_CLOSED_SETS {
                return None;
            }
            next += 1;
        }
        let total = symmetry.preserving(closed[0]);
        closed.sort_by_key(|set| set.len());
        let mut sizes: Vec<usize> = closed.iter().map(|set| set.len()).collect();
        sizes.dedup();
        let divisor: BigUint = sizes.into_iter().product();

        let mut inverted: Vec<BigInt> = Vec::new();
        let mut weights = BTreeMap::<_, BigInt>::new();
        for &set in &closed {
            let below = closed.iter().zip(&inverted).filter(|(other, _)| other.is_within(set));
            let weight = BigInt::from(&divisor / set.len()) - below.map(|(_, w)| w).sum::<BigInt>();
            for g in usable.iter() {
                // What g fixes is in g's domain, is fixed by its inverse, and is carried by a total
                // map to what g's conjugate fixes. One term serves for all of these.
                let set = joins[&(set, g)];
                let alike = total.iter().flat_map(|h| {
                    let back = group.inverse(h);
                    let conjugate = group.product(h, group.product(g, back));
                    [conjugate, group.inverse(conjugate)].map(|g| (group.coset(set, back), g))
                });
                let term = alike.filter(|(set, _)| set.is_within(usable)).min().unwrap_or((set, g));
                *weights.entry(term).or_default() += &weight;
            }
            inverted.push(weight);
        }
        weights.retain(|_, weight| *weight != BigInt::ZERO);
        Some(Self { weights, divisor })
    }
}
