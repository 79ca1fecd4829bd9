//! Columns of the relaxation, packed for multiplying all of them by one row.
//!
//! Columns of one length lie side by side in fours, so that four sums run at once and the end of
//! each is easy to foresee.

use crate::model::Lists;

#[derive(Clone, Default)]
pub(super) struct Packed {
    /// The variables of each group, how many of those are meant, and the length of their columns.
    groups: Vec<([u32; 4], u8, u16)>,
    rows: Vec<[u16; 4]>,
}

impl Packed {
    pub(super) fn clear(&mut self) {
        self.groups.clear();
        self.rows.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Packs the columns of `variables`. Rows are numbered in 16 bits.
    pub(super) fn fill(&mut self, columns: &Lists<u32>, variables: &[u32]) {
        let lengths = variables.iter().map(|&at| (columns[at as usize].len(), at));
        let longest = lengths.clone().map(|(length, _)| length).max().unwrap_or(0);
        for (length, alike) in Lists::deal(longest + 1, lengths).iter().enumerate() {
            for group in alike.chunks(4) {
                let four: [u32; 4] = std::array::from_fn(|k| group[k.min(group.len() - 1)]);
                let columns = four.map(|at| &columns[at as usize]);
                self.groups.push((four, group.len() as u8, length as u16));
                self.rows.extend((0..length).map(|at| columns.map(|rows| rows[at] as u16)));
            }
        }
    }

    /// Appends each variable with the sum of `row` over its column.
    pub(super) fn rates(&self, row: &[f64], rates: &mut Vec<(u32, f64)>) {
        let mut rest = &self.rows[..];
        for &(variables, count, length) in &self.groups {
            let (own, later) = rest.split_at(length.into());
            let mut sums = [0.0; 4];
            for four in own {
                (0..4).for_each(|k| sums[k] += row[usize::from(four[k])]);
            }
            rates.extend([0, 1, 2, 3].map(|k| (variables[k], sums[k])));
            rates.truncate(rates.len() - 4 + usize::from(count));
            rest = later;
        }
    }
}
