//! From approximate weights to whole ones that prove an inequality.

use std::cell::OnceCell;

use num_integer::gcd;

use super::Obstruction;
use super::obstruction::heaviest;
use super::system::{System, Term};
use super::work::{Halt, Work};

/// What the largest weight is rounded to, from the plainest pattern to the surest.
const SCALES: [i64; 14] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 256, 1 << 12, FINEST];
const FINEST: i64 = 1 << 24;

pub(super) fn weigh(row: &[Term], weights: &[i64]) -> i64 {
    row.iter().fold(0, |sum: i64, &(variable, times)| {
        sum.saturating_add(weights[variable as usize].saturating_mul(times.into()))
    })
}

pub(super) struct Rounder<'a> {
    system: &'a System,
    /// For each variable, its rows and how often it is in each.
    columns: OnceCell<Vec<Vec<Term>>>,
}

impl<'a> Rounder<'a> {
    pub(super) fn new(system: &'a System) -> Self {
        Self { system, columns: OnceCell::new() }
    }

    pub(super) fn finest(
        &self,
        real: &[f64],
        work: &mut Work,
    ) -> Result<Option<Obstruction>, Halt> {
        work.spend(2 * self.system.size())?;
        Ok(self.accept(self.round(real, FINEST)))
    }

    pub(super) fn coarsest(
        &self,
        real: &[f64],
        work: &mut Work,
    ) -> Result<Option<Obstruction>, Halt> {
        for scale in SCALES {
            work.spend(5 * self.system.size())?;
            let mut weights = self.round(real, scale);
            if let Some(found) = self.accept(weights.clone()) {
                return Ok(Some(found));
            }
            self.lower(&mut weights, scale);
            if let Some(found) = self.accept(weights) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Rounds, then raises weights until no row that must not be negative is.
    fn round(&self, real: &[f64], scale: i64) -> Vec<i64> {
        let system = self.system;
        let largest = real.iter().fold(f64::MIN_POSITIVE, |largest, w| w.abs().max(largest));
        let mut weights: Vec<i64> =
            real.iter().map(|weight| (weight / largest * scale as f64).round() as i64).collect();
        for (row, _) in system.rows().zip(&system.limits).filter(|(_, limit)| limit.is_none()) {
            let lack = weigh(row, &weights).saturating_neg();
            if lack <= 0 {
                continue;
            }
            let cheapest = row.iter().min_by_key(|&&(variable, _)| {
                let range = system.ranges[variable as usize];
                (range.max.unwrap_or(u64::MAX), weights[variable as usize])
            });
            if let Some(&(variable, times)) = cheapest {
                let weight = &mut weights[variable as usize];
                *weight = weight.saturating_add((lack - 1) / i64::from(times) + 1);
            }
        }
        weights
    }

    /// Lowers each weight as far as helps, without making any row negative.
    fn lower(&self, weights: &mut [i64], scale: i64) {
        let system = self.system;
        let columns = self.columns.get_or_init(|| {
            let mut columns = vec![Vec::new(); system.ranges.len()];
            for (index, row) in system.rows().enumerate() {
                for &(variable, times) in row {
                    columns[variable as usize].push((index as u32, times));
                }
            }
            columns
        });
        let mut slack: Vec<i64> = system.rows().map(|row| weigh(row, weights).max(0)).collect();
        for ((weight, column), range) in weights.iter_mut().zip(columns).zip(&system.ranges) {
            let floor = if range.min == 0 { 0 } else { -scale };
            let room = column.iter().map(|&(row, times)| slack[row as usize] / i64::from(times));
            let drop = room.fold(weight.saturating_sub(floor).max(0), i64::min);
            *weight -= drop;
            for &(row, times) in column {
                slack[row as usize] -= drop * i64::from(times);
            }
        }
    }

    fn accept(&self, mut weights: Vec<i64>) -> Option<Obstruction> {
        let system = self.system;
        let mut lightest = 0;
        for (row, &limit) in system.rows().zip(&system.limits) {
            let weight = weigh(row, &weights);
            if weight < 0 {
                lightest += i128::from(weight) * i128::from(limit?);
            }
        }
        if heaviest(weights.iter().copied().zip(system.ranges.iter().copied()))? >= lightest {
            return None;
        }
        let common = weights.iter().fold(0, |common, weight| gcd(common, weight.unsigned_abs()));
        weights.iter_mut().for_each(|weight| *weight /= common as i64);
        Some(Obstruction { weights, modulus: None })
    }
}
