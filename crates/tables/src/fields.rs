//! Small counters, packed into words from the top down, so that words compare as the counters do.

/// Where one counter lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) word: usize,
    /// What raises it by one.
    pub(crate) unit: u64,
    mask: u64,
}

impl Field {
    /// A field for each of counters that go up to `limits`, and the words that they take.
    pub(crate) fn lay_out(limits: impl IntoIterator<Item = u64>) -> (Vec<Self>, usize) {
        let (mut words, mut used) = (1, 0);
        let field = |limit: u64| {
            let Some(top) = limit.checked_ilog2() else {
                return Self { word: 0, unit: 0, mask: 0 };
            };
            if used + top >= 64 {
                (words, used) = (words + 1, 0);
            }
            used += top + 1;
            let (unit, mask) = (1 << (64 - used), u64::MAX >> (63 - top) << (64 - used));
            Self { word: words - 1, unit, mask }
        };
        (limits.into_iter().map(field).collect(), words)
    }

    pub(crate) fn get(self, words: &[u64]) -> u64 {
        let bits = words.get(self.word).map_or(0, |word| word & self.mask);
        bits.unbounded_shr(self.unit.trailing_zeros())
    }
}
