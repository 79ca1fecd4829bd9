//! Arithmetic on numbers that lie in flat tables as little-endian 64-bit limbs.

use num_bigint::BigUint;
use rand::Rng;

/// Adds `term`, which is as long as `sum`, and returns the carry.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], term: &[u64]) -> bool {
    let mut carry = false;
    for (limb, &other) in sum.iter_mut().zip(term) {
        (*limb, carry) = limb.carrying_add(other, carry);
    }
    carry
}

/// Multiplies by `factor`; the product must fit.
#[inline(always)]
pub(super) fn scale(number: &mut [u64], factor: u64) {
    let mut carry = 0;
    for limb in number {
        (*limb, carry) = limb.carrying_mul(factor, carry);
    }
    debug_assert_eq!(carry, 0);
}

/// Adds `term × factor`, where `term` is no longer than `sum`, and says whether that overflowed.
#[inline(always)]
pub(super) fn add_scaled(sum: &mut [u64], term: &[u64], factor: u64) -> bool {
    let (low, high) = sum.split_at_mut(term.len());
    let mut carry = 0;
    for (limb, &other) in low.iter_mut().zip(term) {
        (*limb, carry) = other.carrying_mul_add(factor, *limb, carry);
    }
    for limb in high {
        let overflow;
        (*limb, overflow) = limb.overflowing_add(carry);
        carry = overflow.into();
    }
    carry != 0
}

/// Adds `a × b`; `sum` must be at least as long as both together, and hold the result.
#[inline(always)]
pub(super) fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    let b = trimmed(b);
    for (shift, &limb) in trimmed(a).iter().enumerate() {
        add_scaled(&mut sum[shift..], b, limb);
    }
}

/// The number without its leading zero limbs.
#[inline(always)]
pub(super) fn trimmed(number: &[u64]) -> &[u64] {
    &number[..number.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}

pub(super) fn to_big(number: &[u64]) -> BigUint {
    match trimmed(number) {
        &[limb] => limb.into(),
        all => BigUint::new(all.iter().flat_map(|&l| [l as u32, (l >> 32) as u32]).collect()),
    }
}

/// Subtracts `term`, which is as long as `number`, unless it is the greater. Says whether it did.
pub(super) fn try_subtract(number: &mut [u64], term: &[u64]) -> bool {
    let possible = number.iter().rev().ge(term.iter().rev());
    let mut borrow = false;
    for (limb, &other) in number.iter_mut().zip(term).filter(|_| possible) {
        (*limb, borrow) = limb.borrowing_sub(other, borrow);
    }
    possible
}

/// Makes `number` uniform below `bound`, which is as long and not zero.
pub(super) fn draw_below(number: &mut [u64], bound: &[u64], random: &mut impl Rng) {
    number.fill(0);
    let bound = trimmed(bound);
    let (number, top) = (&mut number[..bound.len()], bound.len() - 1);
    loop {
        number.fill_with(|| random.next_u64());
        number[top] >>= bound[top].leading_zeros();
        if number.iter().rev().lt(bound.iter().rev()) {
            return;
        }
    }
}

/// A uniform number below `bound`, which is not zero.
pub(crate) fn random_below(bound: &BigUint, random: &mut impl Rng) -> BigUint {
    let bound = bound.to_u64_digits();
    let mut number = vec![0; bound.len()];
    draw_below(&mut number, &bound, random);
    to_big(&number)
}
