//! Numbers far past what a double holds, kept as logarithms.

use std::fmt;

/// A non-negative number of any size, to about twelve digits. It prints like `9.4e3`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    /// The natural logarithm; minus infinity for zero.
    pub(crate) ln: f64,
}

impl Magnitude {
    pub(crate) const ZERO: Self = Self { ln: f64::NEG_INFINITY };
    pub(crate) const ONE: Self = Self { ln: 0.0 };

    pub(crate) fn new(value: f64) -> Self {
        Self { ln: value.ln() }
    }

    pub(crate) fn of_count(count: &crate::BigUint) -> Self {
        let shift = count.bits().saturating_sub(64);
        let top = (count >> shift).iter_u64_digits().next().unwrap_or(0);
        Self { ln: (top as f64).ln() + shift as f64 * std::f64::consts::LN_2 }
    }

    /// The nearest double, which is infinite past 1.8e308.
    pub fn to_f64(self) -> f64 {
        self.ln.exp()
    }

    /// The logarithm to base ten; minus infinity for zero.
    pub fn log10(self) -> f64 {
        self.ln / std::f64::consts::LN_10
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let (high, low) = (self.ln.max(other.ln), self.ln.min(other.ln));
        Self { ln: if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() } }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { ln: self.ln + factor.ln() }
    }

    /// This divided by a positive `other`.
    pub(crate) fn over(self, other: Self) -> f64 {
        (self.ln - other.ln).exp()
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { ln: self.ln.max(other.ln) }
    }
}

/// Scientific notation, with one decimal unless a precision is given; `0` for zero.
impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO {
            return f.write_str("0");
        }
        let (decimals, exponent) = (f.precision().unwrap_or(1), self.log10().floor());
        // Rounding may carry into the exponent.
        let rounded = format!("{:.decimals$e}", 10f64.powf(self.log10() - exponent));
        let (digits, carry) = rounded.split_once('e').ok_or(fmt::Error)?;
        write!(f, "{digits}e{}", exponent as i64 + carry.parse::<i64>().map_err(|_| fmt::Error)?)
    }
}
