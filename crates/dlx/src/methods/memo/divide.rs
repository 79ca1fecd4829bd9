//! From a problem to its independent parts: items that constrain nothing are dropped, and options
//! that then look alike become one group.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::part::{Group, Kind, MAX_TWINS, Part, Use, colour_codes};
use crate::model::Lists;
use crate::simplify::connect;
use crate::{Colour, ItemId, OptionId, Problem};

/// An item in nearly every option, which would join all parts into one. It is kept out of the
/// states, and the parts are counted by how often they cover it.
#[derive(Debug)]
pub(super) struct Tally {
    pub(super) range: RangeInclusive<usize>,
    /// The options that have no other item.
    pub(super) loose: Vec<OptionId>,
}

/// A problem whose solutions are those of its parts combined in every way that the tally allows.
#[derive(Debug)]
pub(super) struct Divided {
    pub(super) parts: Vec<Part>,
    pub(super) tally: Option<Tally>,
}

/// Divides a problem, or finds that it plainly has no solution.
pub(super) fn divide(problem: &Problem, allow_tally: bool) -> Option<Divided> {
    let mut usable = vec![true; problem.option_count()];
    for item in problem.items().filter(|&item| problem.item(item).max == 0) {
        problem.options_with(item).iter().for_each(|option| usable[option.index()] = false);
    }
    let options: Vec<OptionId> = problem.options().filter(|o| usable[o.index()]).collect();
    let mut items = Items::classify(problem, &options)?;
    let (tally_item, mut tally) =
        allow_tally.then(|| items.take_tally(options.len())).flatten().unzip();

    // The tally stays in these rows, so that it tells options apart.
    let mut rows = Lists::with_capacity(options.len(), problem.entry_count());
    for &option in &options {
        for entry in problem.entries(option) {
            if items.kinds[entry.item.index()].is_some() || Some(entry.item) == tally_item {
                let code = entry.colour.and_then(|colour| items.codes.get(&(entry.item, colour)));
                rows.push(Use { item: entry.item.0, code: code.copied().unwrap_or(0) });
            }
        }
        rows.open().sort_unstable();
        rows.close();
    }
    let (examples, twins) = find_twins(&rows);
    let joined = examples.iter().map(|&example| rows[example].iter().map(|u| u.item as usize));
    let (part_of, part_count) =
        connect(items.kinds.len(), |item| items.kinds[item].is_some(), joined);

    let mut parts: Vec<Part> = (0..part_count).map(|_| Part::default()).collect();
    let mut numbers = vec![0; problem.item_count()];
    for (item, kind) in items.kinds.iter().enumerate() {
        if let Some(kind) = kind {
            numbers[item] = parts[part_of[item]].kinds.len() as u32;
            parts[part_of[item]].kinds.push(*kind);
        }
    }
    let mut members = Vec::new();
    for (&example, twins) in examples.iter().zip(twins.iter()) {
        members.clear();
        members.extend(twins.iter().map(|&twin| options[twin as usize]));
        members.sort_by_key(|&option| problem.cost(option));
        let row = rows[example].iter().filter(|u| Some(ItemId(u.item)) != tally_item);
        let tallied = row.clone().count() < rows[example].len();
        let part = match (row.clone().next(), &mut tally) {
            (Some(first), _) => part_of[first.item as usize],
            (None, Some(tally)) if tallied => {
                tally.loose.extend(&members);
                continue;
            }
            (None, _) => {
                parts.push(Part::default());
                parts.len() - 1
            }
        };
        let row = row.map(|u| Use { item: numbers[u.item as usize], ..*u });
        add_groups(&mut parts[part], row, &members, tallied);
    }
    parts.iter_mut().for_each(Part::index);
    Some(Divided { parts, tally })
}

/// The first of each set of equal rows, and the sets.
fn find_twins(rows: &Lists<Use>) -> (Vec<usize>, Lists<u32>) {
    let mut known = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
    let mut examples = Vec::new();
    let mut set_of = |(number, row)| {
        *known.entry(row).or_insert_with(|| {
            examples.push(number);
            examples.len() - 1
        })
    };
    let sets: Vec<usize> = rows.iter().enumerate().map(&mut set_of).collect();
    let twins = Lists::deal(examples.len(), sets.iter().copied().zip(0..));
    (examples, twins)
}

fn add_groups(
    part: &mut Part,
    row: impl Iterator<Item = Use> + Clone,
    members: &[OptionId],
    tallied: bool,
) {
    let limit = |u: Use| match part.kinds[u.item as usize] {
        Kind::Counted { max, .. } => max,
        Kind::Some => u32::MAX,
        Kind::Coloured { .. } if u.code != 0 => u32::MAX,
        _ => 1,
    };
    let most = row.clone().map(limit).min().unwrap_or(u32::MAX);
    for members in members.chunks(if most == 1 { usize::MAX } else { MAX_TWINS }) {
        part.groups.push(Group { most: most.min(members.len() as u32), tallied });
        part.rows.push_list(row.clone());
        part.members.push_list(members.iter().copied());
    }
}

struct Items {
    /// `None` for an item that no choice of options can violate.
    kinds: Vec<Option<Kind>>,
    degrees: Vec<u32>,
    /// A colour that only one option gives its item has no code: it is as good as none.
    codes: FxHashMap<(ItemId, Colour), u32>,
}

impl Items {
    fn classify(problem: &Problem, options: &[OptionId]) -> Option<Self> {
        let mut degrees = vec![0u32; problem.item_count()];
        let mut coloured = Vec::new();
        for entry in options.iter().flat_map(|&option| problem.entries(option)) {
            degrees[entry.item.index()] += 1;
            coloured.extend(entry.colour.map(|colour| (entry.item, colour)));
        }
        let mut kinds = Vec::with_capacity(degrees.len());
        for (item, &degree) in problem.items().zip(&degrees) {
            let (min, max) = (problem.item(item).min, problem.item(item).max.min(degree));
            kinds.push(match (min, max) {
                _ if min > max => return None,
                (0, _) if max == degree => None,
                (_, 1) => Some(Kind::Once { required: min == 1 }),
                (1, _) if max == degree => Some(Kind::Some),
                _ => Some(Kind::Counted { min, max }),
            });
        }
        coloured.sort_unstable();
        let mut codes = FxHashMap::default();
        for uses in coloured.chunk_by(|a, b| a.0 == b.0) {
            let item = uses[0].0.index();
            let shared = uses.chunk_by(|a, b| a == b).filter(|same| same.len() > 1);
            let colours = shared.clone().count() as u32;
            if shared.clone().any(|same| same.len() == degrees[item] as usize) {
                kinds[item] = None;
            } else if colours > 0 {
                kinds[item] = Some(Kind::Coloured { colours });
                codes.extend(shared.map(|same| same[0]).zip(colour_codes(colours)));
            }
        }
        Some(Self { kinds, degrees, codes })
    }

    /// Removes a counted item that is in at least three quarters of the options.
    fn take_tally(&mut self, options: usize) -> Option<(ItemId, Tally)> {
        let counted = self.kinds.iter().enumerate().filter_map(|(item, kind)| match kind {
            Some(Kind::Counted { min, max }) => Some((item, *min as usize..=*max as usize)),
            _ => None,
        });
        let (item, range) = counted.max_by_key(|(item, _)| self.degrees[*item])?;
        (self.degrees[item] as usize >= options - options / 4).then(|| {
            self.kinds[item] = None;
            (ItemId::new(item), Tally { range, loose: Vec::new() })
        })
    }
}
