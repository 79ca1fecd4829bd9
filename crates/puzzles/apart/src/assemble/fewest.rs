//! The item with the fewest options, by counting for a whole block of items at once.
//!
//! The counts are bit-sliced: plane `k` has bit `k` of each item's count.

use super::tables::Number;

/// A bit for each of some items.
pub(super) type Block = [u64; 4];

pub(super) const BLOCK_BITS: usize = 8 * size_of::<Block>();

/// Options are added so many at a time.
pub(super) const BATCH: usize = 8;

#[inline(always)]
pub(super) fn zip(a: Block, b: Block, join: impl Fn(u64, u64) -> u64) -> Block {
    [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])]
}

#[inline(always)]
pub(super) fn is_empty(block: Block) -> bool {
    block[0] | block[1] | block[2] | block[3] == 0
}

/// Adds two blocks to a plane, and gives the carry.
#[inline(always)]
fn add(plane: &mut Block, a: Block, b: Block) -> Block {
    let odd = zip(a, b, |a, b| a ^ b);
    let carry = zip(zip(a, b, |a, b| a & b), zip(odd, *plane, |a, b| a & b), |a, b| a | b);
    *plane = zip(*plane, odd, |a, b| a ^ b);
    carry
}

/// The least number of `options` that cover one of the items of `needs`, and the first such item.
/// There must be one, and the options must come in whole batches.
#[inline(always)]
pub(super) fn fewest(covers: &[Block], options: &[Number], mut needs: Block) -> (u32, usize) {
    let (mut ones, mut twos, mut fours) = Default::default();
    let mut upper = [Block::default(); Number::BITS as usize];
    let upper = &mut upper[..(usize::BITS - (options.len() / BATCH).leading_zeros()) as usize];
    for batch in options.as_chunks::<BATCH>().0 {
        let mut pair = |at: usize| {
            add(&mut ones, covers[usize::from(batch[at])], covers[usize::from(batch[at + 1])])
        };
        let low = add(&mut twos, pair(0), pair(2));
        let high = add(&mut twos, pair(4), pair(6));
        let mut carry = add(&mut fours, low, high);
        for plane in &mut *upper {
            (*plane, carry) = (zip(*plane, carry, |a, b| a ^ b), zip(*plane, carry, |a, b| a & b));
        }
    }
    let mut count = 0;
    for &plane in upper.iter().rev().chain(&[fours, twos, ones]) {
        let fewer = zip(needs, plane, |needs, plane| needs & !plane);
        count = 2 * count + u32::from(is_empty(fewer));
        needs = if is_empty(fewer) { needs } else { fewer };
    }
    let word = needs.iter().position(|&word| word != 0).unwrap_or(0);
    (count, 64 * word + needs[word].trailing_zeros() as usize)
}
