//! The inverse of a simplex basis, kept whole. That is quick to copy and needs no factoring, and
//! its zeros are skipped while there are many.

use fearless_simd::{Level, dispatch};

/// Anything smaller is rounding noise.
const TINY: f64 = 1e-11;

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
    /// Column by column.
    values: Vec<f64>,
    /// The squared length of each row.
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
        let (norms, product) = (vec![1.0; size], vec![0.0; size]);
        Self { size, values, norms, product, level, ticks: (size * size) as u64 }
    }

    pub(super) fn copy(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
        self.norms.copy_from_slice(&other.norms);
    }

    pub(super) fn row(&mut self, row: usize, into: &mut Vector) {
        let values = self.values[row..].iter().step_by(self.size);
        into.values.iter_mut().zip(values).for_each(|(to, from)| *to = *from);
        into.tidy();
        self.ticks += 4 * self.size as u64;
    }

    /// The product of the inverse and a sparse vector.
    pub(super) fn times(&mut self, entries: impl Iterator<Item = (usize, f64)>, into: &mut Vector) {
        into.values.fill(0.0);
        for (column, factor) in entries {
            let column = &self.values[column * self.size..][..self.size];
            dispatch!(self.level, _simd => {
                into.values.iter_mut().zip(column).for_each(|(sum, value)| *sum += factor * value);
            });
            self.ticks += 10 + self.size as u64 / 4;
        }
        into.tidy();
        self.ticks += 2 * self.size as u64;
    }

    /// Puts a new variable in `place` of the basis. `row` is that row of the inverse, and `column`
    /// the inverse times the variable's column.
    pub(super) fn update(&mut self, place: usize, row: &Vector, column: &Vector) {
        let (size, pivot) = (self.size, column.values[place]);
        let is_sparse = 6 * column.places.len() < size;
        self.product.fill(0.0);
        dispatch!(self.level, _simd => {
            for (at, value) in row.entries() {
                let (values, factor) = (&mut self.values[at * size..][..size], value / pivot);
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
        let norm: f64 = row.entries().map(|(_, value)| value * value).sum();
        for (at, change) in column.entries() {
            let ratio = change / pivot;
            let moved = self.norms[at] + ratio * (ratio * norm - 2.0 * self.product[at]);
            self.norms[at] = moved.max(1e-4);
        }
        self.norms[place] = (norm / (pivot * pivot)).max(1e-4);
        let each = if is_sparse { 2 * column.places.len() } else { size * 3 / 10 };
        self.ticks += (row.places.len() * (8 + each) + 3 * column.places.len() + size / 4) as u64;
    }
}
