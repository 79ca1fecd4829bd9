//! One step down the tree, for every slot at once. Free slots compute nonsense, which stays in
//! them.
//!
//! Each pass is compiled by itself, so that its few running values stay in registers.

use fearless_simd::prelude::*;

use super::layout::{Layout, Lists};
use super::plane::{Place, Plane, Table, Vector, add, place};

/// Calls `each` with the number of each list and the slots set in any of its planes.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    table: &mut Table,
    lists: &Lists,
    page: &mut [Plane],
    mut each: impl FnMut(&mut Table, Place, &mut Plane, Vector<S>),
) {
    macro_rules! unrolled {
        ($($length:literal)*) => {
            match lists.length {
                $($length => {
                    let lists = lists.places.as_chunks::<$length>().0;
                    for (option, (list, left)) in lists.iter().zip(page).enumerate() {
                        let any = table.any(simd, list);
                        each(table, place(option), left, any);
                    }
                })*
                length => {
                    let lists = lists.places.chunks_exact(length);
                    for (option, (list, left)) in lists.zip(page).enumerate() {
                        let any = table.any(simd, list);
                        each(table, place(option), left, any);
                    }
                }
            }
        };
    }
    unrolled!(1 2 3 4 5 6 7 8);
}

/// Counts the set planes of `pairs` in each slot. Returns three binary digits, and the slots with
/// more than seven, where only the highest digit is sure to be set.
#[inline(always)]
fn count_set<S: Simd>(simd: S, table: &Table, pairs: &[[Place; 2]]) -> ([Vector<S>; 3], Vector<S>) {
    let [mut ones, mut twos, mut fours, mut many] = [Vector::splat(simd, 0); 4];
    for &[a, b] in pairs {
        let carry;
        (ones, carry) = add(ones, table.get(simd, a), table.get(simd, b));
        many |= fours & twos & carry;
        fours |= twos & carry;
        twos ^= carry;
    }
    ([ones, twos, fours], many)
}

/// Leaves live just the options to take: in the `forced` slots all of the marked demands, and
/// elsewhere the first. Puts the nodes without them in `page`, and returns those whose marked
/// demand has more.
#[inline(always)]
pub(super) fn select<S: Simd>(
    simd: S,
    layout: &Layout,
    mut table: Table,
    page: &mut [Plane],
    forced: Vector<S>,
) -> Vector<S> {
    let rest = layout.ids.len()..page.len();
    page[rest.clone()].copy_from_slice(table.planes(rest));
    let (mut found, mut more) = (Vector::splat(simd, 0), Vector::splat(simd, 0));
    gather(
        simd,
        &mut table,
        &layout.marks_of,
        page,
        #[inline(always)]
        |table, option, left, marked| {
            let live = table.get(simd, option);
            let fits = live & marked;
            let taken = fits & !found;
            more |= fits & found;
            found |= fits & !forced;
            table.set(option, taken);
            (live ^ taken).store_array(left);
        },
    );
    more
}

/// Finds the demands with room for one that the selected options fill, and returns the slots in
/// which they clash. For a colour, it is its rivals that are then closed.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, layout: &Layout, mut table: Table) -> Vector<S> {
    let (zero, scratch) = (Vector::splat(simd, 0), layout.groups.scratch.start);
    let mut clash = zero;
    for demand in 0..layout.singles {
        let mut used = zero;
        for &[a, b] in layout.options_of(demand) {
            let (a, b) = (table.get(simd, a), table.get(simd, b));
            clash |= (a & b) | ((a | b) & used);
            used |= a | b;
        }
        table.set(place(scratch + demand), used);
    }
    for (own, colours) in &layout.palettes {
        let own = own.map(|own| place(scratch + own));
        let mut used = table.any(simd, own.as_slice());
        for demand in colours.clone() {
            let coloured = table.any(simd, layout.options_of(demand).as_flattened());
            clash |= used & coloured;
            used |= coloured;
            table.set(place(scratch + demand), coloured);
        }
        for demand in colours.clone().map(|demand| place(scratch + demand)) {
            table.set(demand, used & !table.get(simd, demand));
        }
        if let Some(own) = own {
            table.set(own, used);
        }
    }
    clash
}

/// As [`fill`], for the counters.
#[inline(always)]
pub(super) fn count_uses<S: Simd>(simd: S, layout: &Layout, mut table: Table) -> Vector<S> {
    let zero = Vector::splat(simd, 0);
    let mut clash = zero;
    for (counter, demand) in layout.counters.iter().zip(layout.counted()) {
        let is_small = counter.planes.len() <= 3;
        for pairs in layout.options_of(demand).chunks(if is_small { usize::MAX } else { 3 }) {
            let (uses, many) = count_set(simd, &table, pairs);
            clash |= many | add_to(simd, table.planes(counter.planes.clone()), uses);
        }
        let mut full = !zero;
        for plane in counter.planes.clone() {
            full &= table.get(simd, place(plane));
        }
        table.set(place(layout.groups.scratch.start + demand), full);
    }
    clash
}

/// Takes the selected options: what is live is what `page` has outside the demands that were
/// filled.
#[inline(always)]
pub(super) fn take<S: Simd>(simd: S, layout: &Layout, mut table: Table, page: &mut [Plane]) {
    let groups = layout.groups.clone();
    for (need, full) in groups.needs.map(place).zip(groups.scratch.map(place)) {
        table.set(need, table.get(simd, need) & !table.get(simd, full));
    }
    let overflow = add_to(simd, table.planes(groups.depth.clone()), [!Vector::splat(simd, 0)]);
    for bit in groups.depth.map(place) {
        table.set(bit, table.get(simd, bit) | overflow);
    }
    for (taken, new) in groups.taken.map(place).zip(groups.live.map(place)) {
        table.set(taken, table.get(simd, taken) | table.get(simd, new));
    }
    gather(
        simd,
        &mut table,
        &layout.demands_of,
        page,
        #[inline(always)]
        |table, option, left, shut| table.set(option, Vector::load_array_ref(simd, left) & !shut),
    );
}

/// Adds a binary number to another in each slot, and returns the slots that overflow.
#[inline(always)]
fn add_to<S: Simd, const N: usize>(simd: S, sum: &mut [Plane], bits: [Vector<S>; N]) -> Vector<S> {
    let (zero, mut bits) = (Vector::splat(simd, 0), bits.iter());
    let mut carry = zero;
    for plane in sum {
        let digit;
        (digit, carry) = add(carry, Vector::simd_from(simd, *plane), *bits.next().unwrap_or(&zero));
        digit.store_array(plane);
    }
    for &bit in bits {
        carry |= bit;
    }
    carry
}

/// What the nodes of a batch are.
pub(super) struct Judgement<S: Simd> {
    /// Some demand cannot be met.
    pub(super) dead: Vector<S>,
    /// The options that are taken or live are not known to be a solution.
    pub(super) open: Vector<S>,
    /// The marked demands have one option each.
    pub(super) forced: Vector<S>,
}

/// Marks the demands that have one option, or else the first with the fewest; all past seven tie.
#[inline(always)]
pub(super) fn judge<S: Simd>(simd: S, layout: &Layout, mut table: Table) -> Judgement<S> {
    let (zero, groups) = (Vector::splat(simd, 0), layout.groups.clone());
    let (mut open, mut choice, mut best) = (zero, zero, [!zero; 3]);
    let demands =
        groups.needs.map(place).zip(groups.marks.map(place)).zip(groups.scratch.map(place));
    for (demand, ((need, mark), better)) in demands.clone().enumerate() {
        let ([ones, twos, fours], many) = count_set(simd, &table, layout.options_of(demand));
        let (need, count) = (table.get(simd, need), [ones | many, twos | many, fours]);
        let mut fewer = zero;
        for bit in 0..3 {
            fewer ^= (count[bit] ^ best[bit]) & (fewer ^ best[bit]);
        }
        fewer = need & (fewer | !open);
        for bit in 0..3 {
            best[bit] ^= (count[bit] ^ best[bit]) & fewer;
        }
        open |= need;
        table.set(better, fewer);
        choice |= need & (twos | fours);
        table.set(mark, need & ones & !(twos | fours));
    }
    let mut later = zero;
    for ((_, mark), better) in demands.rev() {
        let better = table.get(simd, better);
        table.set(mark, table.get(simd, mark) | (better & !later));
        later |= better;
    }

    let forced = !(best[1] | best[2]);
    let mut dead = forced & !best[0];
    for (counter, demand) in layout.counters.iter().zip(layout.counted()) {
        if counter.enough > counter.start {
            let mut short = zero;
            for (bit, plane) in counter.planes.clone().enumerate() {
                let low = !table.get(simd, place(plane));
                short = if counter.enough >> bit & 1 == 1 { short | low } else { short & low };
            }
            dead |= short & !table.any(simd, layout.options_of(demand).as_flattened());
        }
    }
    // With only needy demands, and one live option in each, those options complete a solution.
    let is_plain = layout.groups.needs.len() == layout.groups.scratch.len();
    Judgement { dead, open: if is_plain { choice } else { open }, forced }
}
