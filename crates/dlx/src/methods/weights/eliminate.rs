//! Sparse elimination modulo any number below 2^32: all weights under which every row sums to zero.
//!
//! Those weights are the combinations of some generators, at first one for each variable. Each row
//! in turn is made to sum to zero under all of them, by column operations that lose no combination
//! that it allows. The modulus need not be prime: where no generator gives the row a unit, Euclid's
//! algorithm leaves one that gives it anything, and only multiples of that one are kept.

use num_integer::gcd;

use super::system::{System, Term};
use super::work::{Halt, Work};

/// Nonzero residues by index, in increasing order of index.
pub(super) type Sparse = Vec<(u32, u32)>;

/// Which variables may have a weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those covered an exact number of times. Only generators with a nonzero total are wanted.
    Exact,
    All,
}

/// Generators of the weights under which every row sums to zero, each by variable.
pub(super) async fn kernel(
    system: &System,
    scope: Scope,
    modulus: u32,
    work: &mut Work<'_>,
) -> Result<Vec<Sparse>, Halt> {
    work.spend(system.ranges.len())?;
    let mut state = Generators::new(system, scope, modulus.into());
    for row in system.rows() {
        if scope == Scope::Exact && state.nonzero_totals == 0 {
            return Ok(Vec::new());
        }
        state.satisfy(row, work)?;
        work.pause().await?;
    }
    let mut generators = vec![Sparse::new(); system.ranges.len()];
    for (variable, weights) in state.by_variable.iter().enumerate() {
        for &(generator, weight) in weights {
            if scope == Scope::All || state.totals[generator as usize] != 0 {
                generators[generator as usize].push((variable as u32, weight));
            }
        }
    }
    generators.retain(|generator| !generator.is_empty());
    Ok(generators)
}

struct Generators {
    modulus: u64,
    /// For each variable, its weight under each generator.
    by_variable: Vec<Sparse>,
    /// For each generator, every variable that it weighs, and perhaps some that it once did.
    support: Vec<Vec<u32>>,
    /// For each generator, the total weight when every variable is at its minimum.
    totals: Vec<u64>,
    nonzero_totals: usize,
    /// The length of all supports together, which bounds the memory in use.
    stored: usize,
    /// All zero between rows.
    sums: Vec<u64>,
    values: Sparse,
    merged: Sparse,
}

impl Generators {
    fn new(system: &System, scope: Scope, modulus: u64) -> Self {
        let count = system.ranges.len();
        let mut state = Self {
            modulus,
            by_variable: vec![Sparse::new(); count],
            support: vec![Vec::new(); count],
            totals: vec![0; count],
            nonzero_totals: 0,
            stored: 0,
            sums: vec![0; count],
            values: Sparse::new(),
            merged: Sparse::new(),
        };
        for (variable, range) in system.ranges.iter().enumerate() {
            if scope == Scope::All || range.is_exact() {
                state.by_variable[variable].push((variable as u32, 1));
                state.support[variable].push(variable as u32);
                state.stored += 1;
                state.set_total(variable as u32, range.min % modulus);
            }
        }
        state
    }

    fn set_total(&mut self, generator: u32, total: u64) {
        let old = std::mem::replace(&mut self.totals[generator as usize], total);
        self.nonzero_totals = self.nonzero_totals + usize::from(total != 0) - usize::from(old != 0);
    }

    /// Leaves in `values` what the row sums to under each generator.
    fn evaluate(&mut self, row: &[Term], work: &mut Work) -> Result<(), Halt> {
        self.values.clear();
        let mut steps = row.len();
        for &(variable, times) in row {
            let weights = &self.by_variable[variable as usize];
            steps += weights.len();
            for &(generator, weight) in weights {
                let sum = &mut self.sums[generator as usize];
                if *sum == 0 {
                    self.values.push((generator, 0));
                }
                // A row has at most 2^30 entries, so this stays below 2^62.
                *sum += u64::from(weight) * u64::from(times);
            }
        }
        self.values.retain_mut(|(generator, value)| {
            *value = (std::mem::take(&mut self.sums[*generator as usize]) % self.modulus) as u32;
            *value != 0
        });
        self.values.sort_unstable();
        work.spend(steps)
    }

    fn satisfy(&mut self, row: &[Term], work: &mut Work) -> Result<(), Halt> {
        let m = self.modulus;
        let signed = |value: u32| balanced(value.into(), m);
        loop {
            self.evaluate(row, work)?;
            let cost = |&(generator, value): &(u32, u32)| {
                (signed(value).abs(), self.support[generator as usize].len())
            };
            let Some((pivot, value)) = self.values.iter().copied().min_by_key(cost) else {
                return Ok(());
            };
            let mut change = std::mem::take(&mut self.values);
            let inverse = inverse(value.into(), m);
            let alone = change.len() == 1;
            for (generator, other) in &mut change {
                *other = match inverse {
                    Some(inverse) => m - u64::from(*other) * inverse % m,
                    None if alone => m / gcd(value.into(), m) - 1,
                    None if *generator == pivot => 0,
                    None => (-(signed(*other) / signed(value))).rem_euclid(m as i64) as u64,
                } as u32;
            }
            self.add_multiples(pivot, &change, work)?;
            self.values = change;
            if inverse.is_some() || alone {
                return Ok(());
            }
        }
    }

    /// Adds to each generator in `change`, the pivot among them, its multiple of the old pivot.
    fn add_multiples(&mut self, pivot: u32, change: &Sparse, work: &mut Work) -> Result<(), Halt> {
        let m = self.modulus;
        let total = self.totals[pivot as usize];
        for &(generator, factor) in change {
            let sum = self.totals[generator as usize] + total * u64::from(factor);
            self.set_total(generator, sum % m);
        }
        let mut variables = std::mem::take(&mut self.support[pivot as usize]);
        self.stored -= variables.len();
        variables.sort_unstable();
        variables.dedup();
        for variable in variables {
            let old = &mut self.by_variable[variable as usize];
            let Ok(at) = old.binary_search_by_key(&pivot, |term| term.0) else { continue };
            work.spend(old.len() + 2 * change.len())?;
            let times = u64::from(old[at].1);
            self.merged.clear();
            let mut rest = old.iter().copied().peekable();
            for &(generator, factor) in change {
                self.merged.extend(std::iter::from_fn(|| rest.next_if(|term| term.0 < generator)));
                let had = rest.next_if(|term| term.0 == generator).map_or(0, |term| term.1);
                let weight = ((u64::from(had) + times * u64::from(factor)) % m) as u32;
                if weight != 0 {
                    self.merged.push((generator, weight));
                    if had == 0 || generator == pivot {
                        self.support[generator as usize].push(variable);
                        self.stored += 1;
                    }
                }
            }
            self.merged.extend(rest);
            old.clone_from(&self.merged);
            work.hold(32 * self.stored)?;
        }
        Ok(())
    }
}

/// The number nearest to zero that leaves this residue.
pub(super) fn balanced(residue: u64, modulus: u64) -> i64 {
    if 2 * residue > modulus { residue as i64 - modulus as i64 } else { residue as i64 }
}

fn inverse(value: u64, modulus: u64) -> Option<u64> {
    let (mut a, mut b, mut x, mut y) = (value as i64, modulus as i64, 1i64, 0i64);
    while b != 0 {
        (a, b, x, y) = (b, a % b, y, x - a / b * y);
    }
    (a == 1).then(|| x.rem_euclid(modulus as i64) as u64)
}
