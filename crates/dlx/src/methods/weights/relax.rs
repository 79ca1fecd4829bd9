//! Weights that work as an inequality, from the linear relaxation.
//!
//! Options may be taken in fractions, and accelerated gradient descent (FISTA, with restarts) makes
//! the squared distance of the items from their ranges as small as it can. If some distance stays,
//! then at the minimum no option lessens it, which says that the misses, used as weights, are a
//! Farkas certificate. Unlike a simplex step, a step here is one pass over the entries and needs no
//! factorisation, so it can stop at any time.

use std::cell::Cell;

use super::Obstruction;
use super::round::Rounder;
use super::system::System;
use super::work::{Halt, Work, unless_spent};

/// A miss below this is taken for rounding error: the relaxation has a solution.
const NEGLIGIBLE: f64 = 1e-7;
const MOST_STEPS: u32 = 1 << 14;

/// The squared distance falls ever faster where it goes to zero. If this part of it outlasts a
/// round of so many steps or more, some is likely to stay.
const LASTING: f64 = 0.4;
const TELLING_STEPS: u32 = 24;

/// Keeps `is_near` up to date with whether there seem to be such weights.
pub(super) async fn inequality(
    system: &System,
    (tidy, is_near): (bool, &Cell<bool>),
    work: &mut Work<'_>,
) -> Result<Option<Obstruction>, Halt> {
    work.spend(2 * system.size())?;
    let mut descent = Descent::new(system);
    let rounder = Rounder::new(system);
    let (mut steps, mut distance) = (4, f64::INFINITY);
    while steps <= MOST_STEPS {
        if !descent.advance(steps, work).await? {
            break;
        }
        let before = std::mem::replace(&mut distance, descent.distance());
        is_near.set(steps >= TELLING_STEPS && distance > LASTING * before);
        if let Some(found) = rounder.finest(&descent.weights, work)? {
            let polish = async {
                descent.advance(2 * steps + 64, work).await?;
                rounder.coarsest(&descent.weights, work)
            };
            let coarse = if tidy { unless_spent(polish.await)? } else { None };
            return Ok(coarse.or(Some(found)));
        }
        steps += steps / 2;
    }
    Ok(None)
}

struct Descent<'a> {
    system: &'a System,
    /// The inverse of each variable's column sum. With this scale on the misses, one over a row's
    /// sum is a safe step for that row.
    scales: Vec<f64>,
    strides: Vec<f64>,
    /// How much of each row is taken, and that point pushed on by its momentum.
    taken: Vec<f64>,
    ahead: Vec<f64>,
    /// How often `ahead` covers each variable.
    cover: Vec<f64>,
    weights: Vec<f64>,
    since_restart: f64,
}

impl<'a> Descent<'a> {
    fn new(system: &'a System) -> Self {
        let mut sums = vec![0.0; system.ranges.len()];
        for &(variable, times) in system.rows().flatten() {
            sums[variable as usize] += f64::from(times);
        }
        let strides = system.rows().map(|row| row.iter().map(|t| f64::from(t.1)).sum::<f64>());
        Self {
            system,
            scales: sums.iter().map(|sum| sum.max(1.0).recip()).collect(),
            strides: strides.map(f64::recip).collect(),
            taken: vec![0.0; system.limits.len()],
            ahead: vec![0.0; system.limits.len()],
            cover: vec![0.0; sums.len()],
            weights: vec![0.0; sums.len()],
            since_restart: 0.0,
        }
    }

    /// Takes some steps, and tells whether any variable still misses its range.
    async fn advance(&mut self, steps: u32, work: &mut Work<'_>) -> Result<bool, Halt> {
        for _ in 0..steps {
            work.spend(self.system.size())?;
            work.pause().await?;
            if self.measure() < NEGLIGIBLE {
                return Ok(false);
            }
            self.descend();
        }
        Ok(true)
    }

    /// The squared distance of the items from their ranges.
    fn distance(&self) -> f64 {
        self.weights.iter().zip(&self.scales).map(|(weight, scale)| weight * weight / scale).sum()
    }

    /// Turns `cover` into `weights`, clears it, and gives the largest miss.
    fn measure(&mut self) -> f64 {
        let mut largest = 0.0f64;
        for (variable, range) in self.system.ranges.iter().enumerate() {
            let cover = std::mem::take(&mut self.cover[variable]);
            let max = range.max.map_or(f64::INFINITY, |max| max as f64);
            let miss = cover - cover.clamp(range.min as f64, max);
            self.weights[variable] = miss * self.scales[variable];
            largest = largest.max(miss.abs());
        }
        largest
    }

    fn descend(&mut self) {
        let momentum = self.since_restart / (self.since_restart + 3.0);
        let mut uphill = 0.0;
        for (index, row) in self.system.rows().enumerate() {
            let slope: f64 =
                row.iter().map(|&(v, times)| self.weights[v as usize] * f64::from(times)).sum();
            let limit = self.system.limits[index].map_or(f64::INFINITY, f64::from);
            let next = (self.ahead[index] - slope * self.strides[index]).clamp(0.0, limit);
            let moved = next - std::mem::replace(&mut self.taken[index], next);
            uphill += (self.ahead[index] - next) * moved / self.strides[index];
            self.ahead[index] = next + momentum * moved;
            if self.ahead[index] != 0.0 {
                for &(variable, times) in row {
                    self.cover[variable as usize] += self.ahead[index] * f64::from(times);
                }
            }
        }
        self.since_restart = if uphill > 0.0 { 0.0 } else { self.since_restart + 1.0 };
    }
}
