//! Weights under which every option sums to zero and the items cannot.

use num_integer::gcd;

use super::Obstruction;
use super::eliminate::{Scope, Sparse, balanced, kernel};
use super::obstruction::can_total_zero;
use super::system::System;
use super::work::{Halt, Work, unless_spent};

/// The moduli that an obstruction may have, in increasing order.
const PRIME_POWERS: [u32; 16] = [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 25, 27, 32, 64, 81];
/// The largest power of each of those primes.
const LARGEST_POWERS: [u32; 7] = [64, 81, 25, 7, 11, 13, 17];
/// Their product: one elimination modulo this does the work of one for each. It also sees weights
/// that work over the rationals, unless their total happens to be a multiple of it.
const ALL_AT_ONCE: u32 = 64 * 81 * 25 * 7 * 11 * 13 * 17;
/// Modulo a large prime, fractions with small terms can be told apart and read back.
const LARGE_PRIME: u32 = (1 << 31) - 1;
const LARGEST_DENOMINATOR: u64 = 120;

pub(super) async fn on_exact_items(
    system: &System,
    tidy: bool,
    work: &mut Work<'_>,
) -> Result<Option<Obstruction>, Halt> {
    let Some(found) = modular(system, Scope::Exact, tidy, work).await? else { return Ok(None) };
    let plain = if tidy { unless_spent(rational(system, work).await)? } else { None };
    let limit = found.modulus.map_or(0, i64::from);
    Ok(plain.filter(|plain| plain.weights.iter().all(|w| w.abs() < limit)).or(Some(found)))
}

/// Lets ranged items have weights too: a short range reaches only a few residues.
pub(super) async fn on_all_items(
    system: &System,
    tidy: bool,
    work: &mut Work<'_>,
) -> Result<Option<Obstruction>, Halt> {
    if system.ranges.iter().all(|range| range.is_exact()) {
        return Ok(None);
    }
    modular(system, Scope::All, tidy, work).await
}

async fn modular(
    system: &System,
    scope: Scope,
    tidy: bool,
    work: &mut Work<'_>,
) -> Result<Option<Obstruction>, Halt> {
    let moduli: &[u32] = if tidy { &PRIME_POWERS } else { &LARGEST_POWERS };
    let Some(found) = simplest(system, scope, ALL_AT_ONCE, moduli, work).await? else {
        return Ok(None);
    };
    if tidy {
        for modulus in PRIME_POWERS.into_iter().take_while(|&m| Some(m) <= found.modulus) {
            if let Some(small) =
                unless_spent(simplest(system, scope, modulus, &[modulus], work).await)?
            {
                return Ok(Some(small));
            }
        }
    }
    Ok(Some(found))
}

/// Eliminates modulo `modulus`, and tries each generator modulo each of its `divisors`.
async fn simplest(
    system: &System,
    scope: Scope,
    modulus: u32,
    divisors: &[u32],
    work: &mut Work<'_>,
) -> Result<Option<Obstruction>, Halt> {
    let mut generators = kernel(system, scope, modulus, work).await?;
    generators.sort_by_key(Vec::len);
    for &divisor in divisors {
        for generator in &generators {
            work.spend(generator.len())?;
            let terms = generator.iter().map(|&(v, w)| (w.into(), system.ranges[v as usize]));
            if !can_total_zero(terms, divisor) {
                return Ok(Some(in_lowest_terms(system, generator, divisor.into())));
            }
        }
    }
    Ok(None)
}

/// Takes out a factor that the weights share with the modulus, and scales them to be small.
fn in_lowest_terms(system: &System, generator: &Sparse, modulus: u64) -> Obstruction {
    let common = generator.iter().fold(modulus, |common, term| gcd(common, term.1.into()));
    let modulus = modulus / common;
    let scaled = |weight: u32, unit: u64| u64::from(weight) / common * unit % modulus;
    let unit = (1..modulus)
        .filter(|&unit| gcd(unit, modulus) == 1)
        .min_by_key(|&unit| generator.iter().map(|term| scaled(term.1, unit)).sum::<u64>())
        .unwrap_or(1);
    let weights = dense(system, generator, |weight| scaled(weight, unit) as i64);
    Obstruction { weights, modulus: Some(modulus as u32) }
}

/// Small whole weights under which every row sums to exactly zero and the items to less.
async fn rational(system: &System, work: &mut Work<'_>) -> Result<Option<Obstruction>, Halt> {
    let prime = u64::from(LARGE_PRIME);
    let mut generators = kernel(system, Scope::Exact, LARGE_PRIME, work).await?;
    generators.sort_by_key(Vec::len);
    for generator in &generators {
        work.spend(system.size())?;
        let lift = |weight: u32, by: u64| balanced(u64::from(weight) * by % prime, prime);
        let clears = |&by: &u64| generator.iter().all(|term| lift(term.1, by).abs() < 1 << 10);
        let Some(denominator) = (1..=LARGEST_DENOMINATOR).find(clears) else { continue };
        let mut weights = dense(system, generator, |weight| lift(weight, denominator));
        let terms = weights.iter().zip(&system.ranges);
        let total: i128 = terms.map(|(&w, range)| i128::from(w) * i128::from(range.min)).sum();
        if total > 0 {
            weights.iter_mut().for_each(|weight| *weight = -*weight);
        }
        if total != 0 && system.rows().all(|row| super::round::weigh(row, &weights) == 0) {
            return Ok(Some(Obstruction { weights, modulus: None }));
        }
    }
    Ok(None)
}

fn dense(system: &System, generator: &Sparse, convert: impl Fn(u32) -> i64) -> Vec<i64> {
    let mut weights = vec![0; system.ranges.len()];
    for &(variable, weight) in generator {
        weights[variable as usize] = convert(weight);
    }
    weights
}
