//! The shortest linear recurrence of a sequence, by Berlekamp and Massey's method.
//!
//! A rational power series with whole terms has a denominator with whole coefficients (Fatou), so
//! they are found modulo primes and put together. The result is then checked on the true terms.

use std::fmt;

use dlx::{BigUint, Budget, StopReason};
use num_bigint::{BigInt, Sign};
use num_traits::{One, ToPrimitive, Zero};

/// Twice its length fixes a recurrence. One is believed only if so many terms more obey it.
const LEAST_SPARE: usize = 6;

/// `a(n)` as a sum of multiples of earlier terms. It prints as `a(n) = a(n-1) + a(n-2) for n >= 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// Polynomials from the constant term up, with no zero at the top.
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
    start: usize,
    terms: usize,
    is_proved: bool,
}

impl Recurrence {
    /// The shortest that `terms` obey, from `a(0)` on, if that leaves some to spare. If the whole
    /// sequence is known to obey one of some `order`, enough terms prove it.
    pub fn find(
        terms: &[BigUint],
        order: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Self>, StopReason> {
        let bits = terms.iter().map(BigUint::bits).max().unwrap_or(0) + terms.len() as u64;
        let (mut known, mut modulus) = (Vec::<BigInt>::new(), BigInt::one());
        for prime in primes().take(bits as usize / 30 + 4) {
            let residue = |term: &BigUint| (term % prime).to_u64().expect("it is below the prime");
            let residues = Vec::from_iter(terms.iter().map(residue));
            let Some(own) = shortest(&residues, prime, budget)? else { return Ok(None) };
            // Modulo an unlucky prime the recurrence is shorter than the true one.
            if own.len() > known.len() {
                (known, modulus) = (vec![BigInt::ZERO; own.len()], BigInt::one());
            } else if own.len() < known.len() {
                continue;
            }
            if !combine(&mut known, &mut modulus, &own, prime)
                && let Some(mut found) = Self::checked(&known, terms, budget)?
            {
                // What it leaves over obeys the known recurrence too, so that many zeros are all.
                found.is_proved = order.is_some_and(|order| terms.len() >= found.start + order);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn checked(
        denominator: &[BigInt],
        terms: &[BigUint],
        budget: &Budget,
    ) -> Result<Option<Self>, StopReason> {
        let terms = Vec::from_iter(terms.iter().cloned().map(BigInt::from));
        let (start, mut numerator) = (denominator.len() - 1, Vec::new());
        for n in 0..terms.len() {
            budget.check()?;
            let sum: BigInt =
                denominator.iter().zip(terms[..=n].iter().rev()).map(|(c, a)| c * a).sum();
            if n < start {
                numerator.push(sum);
            } else if !sum.is_zero() {
                return Ok(None);
            }
        }
        let [numerator, denominator] = [numerator, denominator.to_vec()].map(|mut polynomial| {
            polynomial.truncate(polynomial.iter().rposition(|c| !c.is_zero()).map_or(0, |n| n + 1));
            polynomial
        });
        Ok(Some(Self { numerator, denominator, start, terms: terms.len(), is_proved: false }))
    }

    /// How many earlier terms it looks back.
    pub fn order(&self) -> usize {
        self.denominator.len() - 1
    }

    /// What `a(n-1)`, `a(n-2)` and so on are multiplied by.
    pub fn coefficients(&self) -> Vec<BigInt> {
        self.denominator[1..].iter().map(|coefficient| -coefficient).collect()
    }

    /// The least `n` from which on it holds.
    pub fn start(&self) -> usize {
        self.start
    }

    /// How many terms obey it beyond those that it takes to fix it.
    pub fn spare(&self) -> usize {
        self.terms - 2 * self.start
    }

    /// Whether it is known to hold for every `n` from its start on. If not, it is a guess.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The numerator of the generating function, from the constant term up.
    pub fn numerator(&self) -> &[BigInt] {
        &self.numerator
    }

    /// Its denominator, which starts with 1.
    pub fn denominator(&self) -> &[BigInt] {
        &self.denominator
    }

    /// The sum of `a(n) x^n`, as `1/(1 - x - x^2)`.
    pub fn generating_function(&self) -> String {
        let power = |power| match power {
            0 => String::new(),
            1 => "x".to_owned(),
            _ => format!("x^{power}"),
        };
        let [above, below] = [&self.numerator, &self.denominator].map(|side| sum(side, power));
        match (self.order(), above.contains(' ')) {
            (0, _) => above,
            (_, false) => format!("{above}/({below})"),
            (_, true) => format!("({above})/({below})"),
        }
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earlier = sum(&self.coefficients(), |back| format!("a(n-{})", back + 1));
        write!(f, "a(n) = {earlier} for n >= {}", self.start)
    }
}

/// Multiples of things that are named by their places, as one would write them by hand.
fn sum(coefficients: &[BigInt], name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (place, coefficient) in coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        text += match (text.is_empty(), coefficient.sign() == Sign::Minus) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (coefficient.magnitude(), name(place)) {
            (size, name) if name.is_empty() => size.to_string(),
            (size, name) if size.is_one() => name,
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// The primes below 2^31, downwards. A product of two residues then fits a word.
fn primes() -> impl Iterator<Item = u64> {
    let is_prime = |&n: &u64| (3..=n.isqrt()).step_by(2).all(|factor| !n.is_multiple_of(factor));
    (1 << 29..1 << 30).rev().map(|half| 2 * half + 1).filter(is_prime)
}

fn inverse(number: u64, prime: u64) -> u64 {
    let bits = (0..31).rev().map(|bit| (prime - 2) >> bit & 1 == 1);
    bits.fold(1, |power, is_set| power * power % prime * if is_set { number } else { 1 } % prime)
}

/// The denominator of the shortest recurrence modulo `prime`, padded to one more than its start.
/// `None` if that leaves too few terms to spare.
fn shortest(terms: &[u64], prime: u64, budget: &Budget) -> Result<Option<Vec<u64>>, StopReason> {
    let (mut current, mut before) = (vec![1], vec![1]);
    let (mut shift, mut scale) = (1, 1);
    for n in 0..terms.len() {
        budget.check()?;
        let products = current.iter().zip(terms[..=n].iter().rev()).map(|(c, a)| u128::from(c * a));
        let miss = (products.sum::<u128>() % u128::from(prime)) as u64;
        if miss != 0 {
            let longer = (2 * (current.len() - 1) <= n).then(|| current.clone());
            let factor = prime - miss * scale % prime;
            current.resize(current.len().max(before.len() + shift), 0);
            for (own, earlier) in current[shift..].iter_mut().zip(&before) {
                *own = (*own + factor * earlier) % prime;
            }
            if let Some(shorter) = longer {
                (before, shift, scale) = (shorter, 0, inverse(miss, prime));
            }
        }
        shift += 1;
    }
    Ok((terms.len() >= 2 * (current.len() - 1) + LEAST_SPARE).then_some(current))
}

/// Makes `known`, the numbers nearest to 0 with some residues by `modulus`, agree with `residues`
/// by `prime` too. Says whether any changed.
fn combine(known: &mut [BigInt], modulus: &mut BigInt, residues: &[u64], prime: u64) -> bool {
    let reduced =
        |number: &BigInt| ((number % prime + prime) % prime).to_u64().expect("it is small");
    let (scale, mut has_changed) = (inverse(reduced(modulus), prime), false);
    for (number, residue) in known.iter_mut().zip(residues) {
        let steps = (residue + prime - reduced(number)) * scale % prime;
        *number += &*modulus * (steps as i64 - if steps > prime / 2 { prime as i64 } else { 0 });
        has_changed |= steps != 0;
    }
    *modulus *= prime;
    has_changed
}

#[cfg(test)]
mod tests {
    use dlx::Settings;

    use super::*;

    fn find(terms: impl IntoIterator<Item = BigUint>, order: Option<usize>) -> Option<Recurrence> {
        Recurrence::find(&Vec::from_iter(terms), order, &Settings::default().start()).unwrap()
    }

    #[test]
    fn squares_have_their_textbook_recurrence_which_is_a_guess_until_the_order_is_bounded() {
        let squares = |count: u32| (0..count).map(|n| BigUint::from(n * n));
        let found = find(squares(12), None).unwrap();
        assert_eq!(found.to_string(), "a(n) = 3*a(n-1) - 3*a(n-2) + a(n-3) for n >= 3");
        assert_eq!(found.generating_function(), "(x + x^2)/(1 - 3*x + 3*x^2 - x^3)");
        assert_eq!((found.spare(), found.is_proved()), (6, false));
        assert_eq!(find(squares(11), None), None);
        assert!(find(squares(12), Some(9)).unwrap().is_proved());
        assert!(!find(squares(12), Some(10)).unwrap().is_proved());
    }

    #[test]
    fn long_coefficients_and_multiples_of_the_first_prime_come_out_whole() {
        let (base, prime) = (BigUint::from(10u8).pow(30), primes().next().unwrap());
        let found = find((0..12).map(|n| base.pow(n) + BigUint::from(2u8).pow(n) * prime), None);
        let base = BigInt::from(base);
        assert_eq!(found.unwrap().coefficients(), [&base + 2, &base * -2]);
    }

    #[test]
    fn one_wrong_term_or_a_sequence_that_has_none_gives_none() {
        let doubling = (0..30).map(|n| BigUint::from((1u32 << n) + u32::from(n == 29)));
        assert_eq!(find(doubling, None), None);
        assert_eq!(find((0..40).map(|n| BigUint::from(n).pow(n)), None), None);
    }

    #[test]
    fn a_sequence_that_ends_is_a_polynomial() {
        let found = find((0..14).map(|n| BigUint::from(8 * u8::from(n == 3))), None).unwrap();
        assert_eq!(found.to_string(), "a(n) = 0 for n >= 4");
        assert_eq!(found.generating_function(), "8*x^3");
    }
}
