//! States as flat records, each a key and then a value, and the merging of equal keys.
//!
//! States are appended to logs as they arise and merged only when their step comes up. A large
//! log is first dealt by hash into heaps that fit the cache, which threads can then take one by
//! one.

use super::limbs;

/// The words of a key and of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) key: usize,
    pub(super) value: usize,
}

impl Shape {
    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.key + self.value
    }

    /// The same shape, in constants wherever they are not zero.
    #[inline(always)]
    pub(super) fn fixed<const KEY: usize, const VALUE: usize>(self) -> Self {
        let key = if KEY == 0 { self.key } else { KEY };
        Self { key, value: if VALUE == 0 { self.value } else { VALUE } }
    }
}

/// Calls the copy of a kernel that is compiled for a shape.
macro_rules! for_shape {
    ($shape:expr, $($kernel:ident)::+($($argument:expr),*)) => {
        match ($shape.key, $shape.value) {
            (1, 1) => $($kernel)::+::<1, 1>($($argument),*),
            (1, 2) => $($kernel)::+::<1, 2>($($argument),*),
            (2, 1) => $($kernel)::+::<2, 1>($($argument),*),
            (1, _) => $($kernel)::+::<1, 0>($($argument),*),
            _ => $($kernel)::+::<0, 0>($($argument),*),
        }
    };
}
pub(super) use for_shape;

/// Records of one shape.
#[derive(Debug)]
pub(super) struct Heap {
    pub(super) shape: Shape,
    pub(super) words: Vec<u64>,
    /// Whether its keys are known to differ.
    pub(super) merged: bool,
}

impl Heap {
    pub(super) fn len(&self) -> usize {
        self.words.len() / self.shape.stride()
    }

    /// Makes values at least `limbs` long.
    pub(super) fn widen(&mut self, limbs: usize) {
        if limbs > self.shape.value {
            widen(&mut self.words, self.shape, limbs);
            self.shape.value = limbs;
        }
    }

    /// Adds up the values of equal keys, with a further limb if a sum needs it.
    pub(super) fn merge(&mut self, table: &mut Table) {
        if std::mem::replace(&mut self.merged, true) || self.len() < 2 {
            return;
        }
        let mut carries = Vec::new();
        for_shape!(self.shape, merge_sums(self, table, &mut carries));
        if !carries.is_empty() {
            self.widen(self.shape.value + 1);
            carries.iter().for_each(|state| self.words[(state + 1) * self.shape.stride() - 1] += 1);
        }
    }

    /// Keeps one record for each key, with a zero value, and shows `seen` each one-word value with
    /// the place that its key has now.
    pub(super) fn number(&mut self, table: &mut Table, mut seen: impl FnMut(usize, u64)) {
        let seen = |state, _: &mut [u64], value: &[u64]| seen(state, value[0]);
        match self.shape.key {
            1 => merge::<1, 1>(self, table, seen),
            _ => merge::<0, 1>(self, table, seen),
        }
    }
}

/// Pads each value of `words` to `limbs` limbs.
pub(super) fn widen(words: &mut Vec<u64>, shape: Shape, limbs: usize) {
    let (old, new) = (shape.stride(), shape.key + limbs);
    let count = words.len() / old;
    words.resize(count * new, 0);
    for record in (0..count).rev() {
        words.copy_within(record * old..(record + 1) * old, record * new);
        words[record * new + old..(record + 1) * new].fill(0);
    }
}

/// Scratch space for merging.
#[derive(Default)]
pub(super) struct Table {
    /// Open addressing: the new place of a record, or `u32::MAX`.
    places: Vec<u32>,
    record: Vec<u64>,
}

/// Only the high bits are well mixed.
#[inline(always)]
fn hash(key: &[u64], factor: u64) -> u64 {
    key.iter().fold(0, |hash: u64, &word| (hash.rotate_left(29) ^ word).wrapping_mul(factor))
}

fn merge_sums<const K: usize, const V: usize>(
    heap: &mut Heap,
    table: &mut Table,
    carries: &mut Vec<usize>,
) {
    merge::<K, V>(heap, table, |state, sum, value| {
        if limbs::add(sum, value) {
            carries.push(state);
        }
    });
}

#[inline(always)]
fn merge<const K: usize, const V: usize>(
    heap: &mut Heap,
    table: &mut Table,
    mut combine: impl FnMut(usize, &mut [u64], &[u64]),
) {
    let shape = heap.shape.fixed::<K, V>();
    let stride = shape.stride();
    let size = (3 * heap.len()).next_power_of_two().max(2);
    table.places.clear();
    table.places.resize(size, u32::MAX);
    table.record.resize(stride, 0);
    let mut registers = [0; 3];
    let record = if K != 0 && V != 0 { &mut registers[..stride] } else { &mut table.record[..] };
    let (records, places, distinct) = (heap.len(), &mut table.places[..size], &mut heap.words[..]);
    let mut count = 0;
    for at in 0..records {
        record.copy_from_slice(&distinct[at * stride..][..stride]);
        let (key, value) = record.split_at(shape.key);
        // With the key already in the next free place, new and known keys take the same branch.
        let (new_key, new_value) = distinct[count * stride..][..stride].split_at_mut(shape.key);
        new_key.copy_from_slice(key);
        new_value.fill(0);
        let mut slot = (hash(key, 0x9e37_79b9_7f4a_7c15) >> (64 - size.ilog2())) as usize;
        loop {
            let place = (places[slot] as usize).min(count);
            let (known, sum) = distinct[place * stride..][..stride].split_at_mut(shape.key);
            if known.iter().zip(key).all(|(a, b)| a == b) {
                places[slot] = place as u32;
                count += usize::from(place == count);
                combine(place, sum, value);
                break;
            }
            slot = (slot + 1) & (size - 1);
        }
    }
    heap.words.truncate(count * stride);
}

/// Deals records by key into `heaps`, which have their shape and number a power of two.
pub(super) fn deal(records: &[u64], heaps: &mut [Heap]) {
    for_shape!(heaps[0].shape, deal_as(records, heaps));
}

fn deal_as<const K: usize, const V: usize>(records: &[u64], heaps: &mut [Heap]) {
    let shape = heaps[0].shape.fixed::<K, V>();
    let shift = 64 - heaps.len().ilog2();
    for record in records.chunks_exact(shape.stride()) {
        let target = hash(&record[..shape.key], 0xd6e8_feb8_6659_fd93) >> shift;
        heaps[target as usize].words.extend_from_slice(record);
    }
}
