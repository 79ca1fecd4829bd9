//! One connected part of a problem, in the terms that a sweep needs.

use crate::model::Lists;
use crate::{Measure, OptionId};

/// What a state must remember about an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Whether it is covered; a second cover is a clash.
    Once { required: bool },
    /// Whether it is covered, which it must be, any number of times.
    Some,
    /// How often it is covered.
    Counted { min: u32, max: u32 },
    /// Its colour, one of `colours`.
    Coloured { colours: u32 },
}

impl Kind {
    pub(super) fn is_required(self) -> bool {
        matches!(self, Self::Once { required: true } | Self::Some | Self::Counted { min: 1.., .. })
    }

    /// The bits of its field in a key. A count has a guard bit on top.
    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Once { .. } | Self::Some => 1,
            Self::Counted { max, .. } => max.ilog2() + 2,
            Self::Coloured { colours } => code_bits(colours),
        }
    }
}

/// Colours are coded as bit sets of one size, so that none contains another: a colour then clashes
/// with exactly the fields that have a bit outside its own set.
fn code_bits(colours: u32) -> u32 {
    (2..32).find(|&bits| binomial(bits, bits / 2) >= colours.into()).unwrap_or(32)
}

/// The codes of an item that has `colours` colours.
pub(super) fn colour_codes(colours: u32) -> impl Iterator<Item = u32> {
    let next = |&code: &u64| {
        let carried = code + (code & code.wrapping_neg());
        Some(carried | ((code ^ carried) >> 2 >> code.trailing_zeros()))
    };
    let first = (1 << (code_bits(colours) / 2)) - 1;
    std::iter::successors(Some(first), next).take(colours as usize).map(|code| code as u32)
}

/// The most options in a group that may be taken several times; its binomials fit 64 bits.
pub(super) const MAX_TWINS: usize = 60;

/// The ways to take `taken` of `twins` options.
pub(super) fn binomial(twins: u32, taken: u32) -> u64 {
    (0..u64::from(taken)).fold(1, |ways, k| ways * (u64::from(twins) - k) / (k + 1))
}

/// An item of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Use {
    pub(super) item: u32,
    /// The code of its colour, or 0 for none.
    pub(super) code: u32,
}

/// Options that no item tells apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    /// How many of them one solution can take.
    pub(super) most: u32,
    /// Whether they cover the item that is kept out of the states.
    pub(super) tallied: bool,
}

/// Items and groups, each numbered from 0 within the part.
#[derive(Debug, Default)]
pub(super) struct Part {
    pub(super) kinds: Vec<Kind>,
    pub(super) groups: Vec<Group>,
    /// Each group's items.
    pub(super) rows: Lists<Use>,
    /// Each group's options, the cheapest first.
    pub(super) members: Lists<OptionId>,
    /// Each item's groups.
    pub(super) columns: Lists<u32>,
    /// The sums that states carry along, and if there are any what each option of a group adds.
    pub(super) sums: usize,
    pub(super) addends: Vec<(usize, u64)>,
}

impl Part {
    pub(super) fn entry_count(&self) -> usize {
        self.rows.values().len()
    }

    /// The same part with each group split so that its options have one `mark`.
    pub(super) fn split<M: Ord>(self, mark: impl Fn(OptionId) -> M) -> Self {
        let mut part = Self { kinds: self.kinds, ..Self::default() };
        for (number, group) in self.groups.into_iter().enumerate() {
            let mut members = self.members[number].to_vec();
            members.sort_by_key(|&option| mark(option));
            for members in members.chunk_by(|&a, &b| mark(a) == mark(b)) {
                part.groups.push(Group { most: group.most.min(members.len() as u32), ..group });
                part.rows.push_list(self.rows[number].iter().copied());
                part.members.push_list(members.iter().copied());
            }
        }
        part.index();
        part
    }

    /// The same part, with states that carry the sums of `measure`.
    pub(super) fn measured(self, measure: &Measure) -> Self {
        let part = self.split(|option| measure.of(option));
        let addends = part.members.iter().map(|members| measure.of(members[0])).collect();
        Self { sums: measure.sums(), addends, ..part }
    }

    /// Makes the columns from the rows.
    pub(super) fn index(&mut self) {
        let pairs = self.rows.pairs().map(|(group, u)| (u.item as usize, group as u32));
        self.columns = Lists::deal(self.kinds.len(), pairs);
    }
}
