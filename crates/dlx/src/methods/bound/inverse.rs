//! The inverse of a simplex basis, kept whole. That needs no factoring, and its zeros are skipped
//! while there are many.
//!
//! A step takes the product of a column and a row off it. Where that would sweep much memory, the
//! two are put aside, and several steps are later applied in one sweep. A trial only ever puts its
//! steps aside, so it needs no copy.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

/// Anything smaller is rounding noise.
const TINY: f64 = 1e-11;

/// No row counts as shorter than this.
const LEAST_NORM: f64 = 1e-4;

/// So many steps may be put aside.
const MOST_PENDING: usize = 8;

/// A step is put aside if it would take more than so many ticks for each row.
const EAGER_TICKS: usize = 48;

/// A vector, with the places that are not zero.
#[derive(Clone)]
pub(super) struct Vector {
    pub(super) values: Vec<f64>,
    pub(super) places: Vec<u32>,
}

impl Vector {
    pub(super) fn new(size: usize) -> Self {
        Self { values: vec![0.0; size], places: Vec::new() }
    }

    fn tidy(&mut self) {
        self.places.resize(self.values.len() + 1, 0);
        let mut count = 0;
        for (place, value) in self.values.iter_mut().enumerate() {
            let is_kept = value.abs() > TINY;
            *value = if is_kept { *value } else { 0.0 };
            self.places[count] = place as u32;
            count += usize::from(is_kept);
        }
        self.places.truncate(count);
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        self.places.iter().map(|&place| (place as usize, self.values[place as usize]))
    }
}

#[derive(Clone)]
pub(super) struct Inverse {
    size: usize,
    /// Column by column, without the pending steps.
    values: Arc<Vec<f64>>,
    /// The column and the row of each pending step.
    pending: Vec<f64>,
    is_trial: bool,
    /// The squared length of each row. Pending steps leave it a guess.
    pub(super) norms: Vec<f64>,
    /// The product of the inverse and one of its rows, during an update.
    product: Vec<f64>,
    level: Level,
    pub(super) ticks: u64,
}

impl Inverse {
    /// The identity.
    pub(super) fn new(size: usize, level: Level) -> Self {
        let mut values = vec![0.0; size * size];
        values.iter_mut().step_by(size + 1).for_each(|one| *one = 1.0);
        let (values, pending) = (Arc::new(values), Vec::new());
        let (norms, product, ticks) = (vec![1.0; size], vec![0.0; size], (size * size) as u64);
        Self { size, values, pending, is_trial: false, norms, product, level, ticks }
    }

    /// Becomes the same as another. The values are shared until either changes them.
    pub(super) fn copy(&mut self, other: &Self, is_trial: bool) {
        (self.values, self.is_trial) = (other.values.clone(), is_trial);
        self.pending.clone_from(&other.pending);
        self.norms.copy_from_slice(&other.norms);
        self.ticks += (self.size + self.pending.len() / 4) as u64;
    }

    /// Lets go of a trial's values, so that their owner can change them in place.
    pub(super) fn release(&mut self) {
        self.values = Arc::default();
    }

    fn steps(&self) -> impl Iterator<Item = (&[f64], &[f64])> {
        self.pending.chunks_exact(2 * self.size.max(1)).map(|step| step.split_at(self.size))
    }

    pub(super) fn row(&mut self, row: usize, into: &mut Vector) {
        let values = self.values[row..].iter().step_by(self.size);
        into.values.iter_mut().zip(values).for_each(|(to, from)| *to = *from);
        for (column, other) in self.steps().filter(|(column, _)| column[row] != 0.0) {
            add(self.level, &mut into.values, -column[row], other);
        }
        into.tidy();
        self.ticks += (4 * self.size + self.pending.len() / 8) as u64;
    }

    /// The product of the inverse and a sparse vector.
    pub(super) fn times(
        &mut self,
        entries: impl Iterator<Item = (usize, f64)> + Clone,
        into: &mut Vector,
    ) {
        into.values.fill(0.0);
        for (column, factor) in entries.clone() {
            add(self.level, &mut into.values, factor, &self.values[column * self.size..]);
            self.ticks += 10 + self.size as u64 / 4;
        }
        for (column, row) in self.steps() {
            let factor: f64 = entries.clone().map(|(at, factor)| factor * row[at]).sum();
            add(self.level, &mut into.values, -factor, column);
        }
        into.tidy();
        self.ticks += (2 * self.size + self.pending.len() / 8) as u64;
    }

    /// Puts a new variable in `place` of the basis. `row` is that row of the inverse, and `column`
    /// the inverse times the variable's column.
    pub(super) fn update(&mut self, place: usize, row: &Vector, column: &Vector) {
        let (size, pivot) = (self.size, column.values[place]);
        let is_sparse = 6 * column.places.len() < size;
        let each = 8 + if is_sparse { 2 * column.places.len() } else { size * 3 / 10 };
        let is_eager = !self.is_trial
            && self.pending.is_empty()
            && row.places.len() * each <= EAGER_TICKS * size;
        if is_eager {
            self.apply(place, row, column, is_sparse);
            self.ticks += (row.places.len() * each) as u64;
        } else {
            self.pending.extend(&column.values);
            self.pending.extend(row.values.iter().map(|value| value / pivot));
            let start = self.pending.len() - 2 * size;
            self.pending[start + place] -= 1.0;
        }
        let norm: f64 = row.entries().map(|(_, value)| value * value).sum();
        for (at, change) in column.entries() {
            let (ratio, old) = (change / pivot, self.norms[at]);
            self.norms[at] = match is_eager {
                true => (old + ratio * (ratio * norm - 2.0 * self.product[at])).max(LEAST_NORM),
                false => old.max(ratio * ratio * norm),
            };
        }
        self.norms[place] = (norm / (pivot * pivot)).max(LEAST_NORM);
        self.ticks += (3 * column.places.len() + size) as u64;
        if self.pending.len() >= 2 * size * MOST_PENDING && !self.is_trial {
            self.catch_up();
        }
    }

    fn apply(&mut self, place: usize, row: &Vector, column: &Vector, is_sparse: bool) {
        let (size, pivot) = (self.size, column.values[place]);
        let all = own(&mut self.values, &mut self.ticks);
        self.product.fill(0.0);
        dispatch!(self.level, _simd => {
            for (at, value) in row.entries() {
                let (values, factor) = (&mut all[at * size..][..size], value / pivot);
                if is_sparse {
                    for (at, change) in column.entries() {
                        self.product[at] += value * values[at];
                        values[at] -= factor * change;
                    }
                } else {
                    let places = values.iter_mut().zip(&mut self.product).zip(&column.values);
                    for ((old, sum), change) in places {
                        *sum += value * *old;
                        *old -= factor * change;
                    }
                }
                values[place] = factor;
            }
        });
    }

    /// Applies the pending steps, and measures the rows afresh.
    pub(super) fn catch_up(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let (size, mut sweeps) = (self.size, 0);
        let steps = Vec::from_iter(self.pending.chunks_exact(2 * size).map(|s| s.split_at(size)));
        let (all, mut terms) = (own(&mut self.values, &mut self.ticks), Vec::new());
        self.norms.fill(LEAST_NORM);
        dispatch!(self.level, _simd => {
            for (at, values) in all.chunks_exact_mut(size).enumerate() {
                terms.clear();
                terms.extend(steps.iter().filter(|s| s.1[at] != 0.0).map(|s| (s.1[at], s.0)));
                terms.resize(terms.len().next_multiple_of(4), (0.0, steps[0].0));
                for [(a, one), (b, two), (c, three), (d, four)] in terms.as_chunks::<4>().0 {
                    let columns = one.iter().zip(*two).zip(three.iter().zip(*four));
                    for (value, ((one, two), (three, four))) in values.iter_mut().zip(columns) {
                        *value -= (a * one + b * two) + (c * three + d * four);
                    }
                }
                self.norms.iter_mut().zip(&*values).for_each(|(sum, value)| *sum += value * value);
                sweeps += 1 + terms.len() / 4;
            }
        });
        self.ticks += (sweeps * (20 + size / 3)) as u64;
        self.pending.clear();
    }
}

/// The values to change, which are copied first if they are shared.
fn own<'v>(values: &'v mut Arc<Vec<f64>>, ticks: &mut u64) -> &'v mut [f64] {
    *ticks += if Arc::strong_count(values) > 1 { values.len() as u64 / 3 } else { 0 };
    &mut Arc::make_mut(values)[..]
}

fn add(level: Level, sums: &mut [f64], factor: f64, values: &[f64]) {
    dispatch!(level, _simd => {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
    });
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::index;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// Exchanges a random column into the basis, on its largest pivot.
    fn exchange(inverse: &mut Inverse, basis: &mut [Vec<usize>], random: &mut Pcg64Mcg) {
        let size = basis.len();
        let (mut row, mut column) = (Vector::new(size), Vector::new(size));
        let rows = index::sample(random, size, 6).into_vec();
        inverse.times(rows.iter().map(|&at| (at, 1.0)), &mut column);
        let (place, _) = column.entries().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
        inverse.row(place, &mut row);
        inverse.update(place, &row, &column);
        basis[place] = rows;
    }

    fn assert_inverts(inverse: &mut Inverse, basis: &[Vec<usize>]) {
        let mut product = Vector::new(basis.len());
        for (place, rows) in basis.iter().enumerate() {
            inverse.times(rows.iter().map(|&at| (at, 1.0)), &mut product);
            product.values[place] -= 1.0;
            assert!(product.values.iter().all(|value| value.abs() < 1e-7));
        }
    }

    #[test]
    fn steps_that_are_put_aside_count_as_those_applied_and_a_trial_leaves_no_trace() {
        let (size, mut random) = (240, Pcg64Mcg::seed_from_u64(0));
        let mut inverse = Inverse::new(size, Level::new());
        let (mut basis, mut put_aside) = (Vec::from_iter((0..size).map(|at| vec![at])), 0);
        for step in 0..600 {
            exchange(&mut inverse, &mut basis, &mut random);
            put_aside += usize::from(!inverse.pending.is_empty());
            if step % 100 == 99 {
                let (mut trial, mut tried) = (Inverse::new(size, Level::new()), basis.clone());
                trial.copy(&inverse, true);
                (0..20).for_each(|_| exchange(&mut trial, &mut tried, &mut random));
                assert_inverts(&mut trial, &tried);
                assert_inverts(&mut inverse, &basis);
            }
        }
        assert!((100..550).contains(&put_aside), "{put_aside}");
    }
}
