//! A subtree restated as lists of planes.

use std::ops::Range;

use super::plane::{MOST_PLANES, Place, place};
use crate::OptionId;
use crate::methods::bits::demands::Demand;
use crate::methods::bits::leaf::Subtree;
use crate::methods::bits::words::for_ones;

/// The planes that count a node's steps below the root. Deeper nodes are recorded as this deep.
pub(super) const DEPTH_BITS: usize = 6;

/// A counter is not checked against its number of live options, which loses little if it has this
/// many for each that it needs.
const PLENTY: u32 = 8;

const NONE: u32 = u32::MAX;

/// What a demand asks for, in the order in which demands are numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Once,
    AtMostOnce,
    Colour,
    Counted,
}

/// A demand that may be used several times. Its uses are added to `start`, so that it is full when
/// all its planes are set.
pub(super) struct Counter {
    pub(super) planes: Range<usize>,
    pub(super) start: u32,
    /// The value at which its need is met.
    pub(super) enough: u32,
}

/// Lists of one length, end to end.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) places: Vec<Place>,
    pub(super) length: usize,
}

/// The planes, in order. A node is a column through all but the last two groups.
#[derive(Clone, Default)]
pub(super) struct Groups {
    /// For each option, whether it is live.
    pub(super) live: Range<usize>,
    /// For each needy demand, whether it still is, and whether an option of it is taken next.
    pub(super) needs: Range<usize>,
    pub(super) marks: Range<usize>,
    /// A binary number. The counters come after it.
    pub(super) depth: Range<usize>,
    /// For each option, if solutions are listed.
    pub(super) taken: Range<usize>,
    /// For each demand, within a step.
    pub(super) scratch: Range<usize>,
    /// Pads the lists.
    pub(super) empty: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    pub(super) ids: Vec<OptionId>,
    pub(super) groups: Groups,
    /// The demands with room for one come first, the needy ones leading, then the colours and last
    /// the counters.
    pub(super) singles: usize,
    pub(super) counters: Vec<Counter>,
    /// For each coloured item, its own demand if it has one, and the demands of its colours.
    pub(super) palettes: Vec<(Option<usize>, Range<usize>)>,
    /// For each option, the scratch planes of its demands and the marks of the needy ones.
    pub(super) demands_of: Lists,
    pub(super) marks_of: Lists,
    /// The options of each demand, and where they start.
    pairs: Vec<[Place; 2]>,
    starts: Vec<u32>,
    /// By the dense tier's numbers: the live options, and each demand's size, kind and number.
    live: Vec<u32>,
    sizes: Vec<u32>,
    kinds: Vec<Kind>,
    numbers: Vec<u32>,
    order: Vec<u32>,
}

impl Layout {
    /// Returns whether the kernel can search the subtree.
    pub(super) fn load(&mut self, subtree: &Subtree, lists: bool) -> bool {
        let demands = subtree.demands;
        self.live.clear();
        for (word, &bits) in subtree.live.iter().enumerate() {
            for_ones(bits, |bit| self.live.push(subtree.frame.options[64 * word + bit]));
        }
        self.ids.clear();
        self.ids.extend(self.live.iter().map(|&option| demands.ids[option as usize]));
        self.sizes.clear();
        self.sizes.resize(demands.demands.len(), 0);
        for &option in &self.live {
            demands.of(option).iter().for_each(|&demand| self.sizes[demand as usize] += 1);
        }
        self.number_demands(subtree);
        self.assign_planes(subtree, lists) && self.link(subtree)
    }

    /// The options of a demand, padded to pairs.
    #[inline(always)]
    pub(super) fn options_of(&self, demand: usize) -> &[[Place; 2]] {
        &self.pairs[self.starts[demand] as usize..self.starts[demand + 1] as usize]
    }

    /// The demands of the counters.
    pub(super) fn counted(&self) -> Range<usize> {
        self.order.len() - self.counters.len()..self.order.len()
    }

    /// The planes that a step reads, which is what its time follows.
    pub(super) fn work(&self) -> u64 {
        let lists = self.demands_of.places.len() + self.marks_of.places.len();
        (lists + 4 * self.pairs.len() + 8 * self.groups.empty) as u64
    }

    fn number_demands(&mut self, subtree: &Subtree) {
        let demands = &subtree.demands.demands;
        self.kinds.clear();
        self.kinds.extend(demands.iter().map(|demand| match (demand.need, demand.room) {
            (1, 1) => Kind::Once,
            (_, ..=1) => Kind::AtMostOnce,
            _ => Kind::Counted,
        }));
        for &(colour, _) in &subtree.demands.colours.pairs {
            self.kinds[colour as usize] = Kind::Colour;
        }
        let matters = |&demand: &u32| {
            let (Demand { need, room, .. }, size) =
                (demands[demand as usize], self.sizes[demand as usize]);
            need > 0 || room == 1 && size > 0 || room > 1 && size > room as u32
        };
        self.order.clear();
        self.order.extend((0..demands.len() as u32).filter(matters));
        let key = |&demand: &u32| (self.kinds[demand as usize], demands[demand as usize].item);
        self.order.sort_by_key(key);
        self.numbers.clear();
        self.numbers.resize(demands.len(), NONE);
        (0..).zip(&self.order).for_each(|(number, &demand)| self.numbers[demand as usize] = number);
        let [needy, singles, colours] = [Kind::Once, Kind::AtMostOnce, Kind::Colour]
            .map(|kind| self.order.partition_point(|demand| key(demand).0 <= kind));
        self.singles = singles;

        self.palettes.clear();
        let (plain, mut start) = (&self.order[needy..singles], singles);
        for colours in self.order[singles..colours].chunk_by(|a, b| key(a) == key(b)) {
            let own = plain.binary_search_by_key(&key(&colours[0]).1, |demand| key(demand).1).ok();
            self.palettes.push((own.map(|at| needy + at), start..start + colours.len()));
            start += colours.len();
        }
    }

    fn assign_planes(&mut self, subtree: &Subtree, lists: bool) -> bool {
        let (order, kinds) = (&self.order, &self.kinds);
        let of_kind = |kind| order.iter().filter(move |&&demand| kinds[demand as usize] == kind);
        let (options, needy, mut end) = (self.ids.len(), of_kind(Kind::Once).count(), 0);
        let mut next = |planes: usize| {
            end += planes;
            end - planes..end
        };
        let [live, needs, marks, depth] = [options, needy, needy, DEPTH_BITS].map(&mut next);
        self.counters.clear();
        for &demand in of_kind(Kind::Counted) {
            let (Demand { need, room, .. }, size) =
                (subtree.demands.demands[demand as usize], self.sizes[demand as usize]);
            let (need, room) = (need.max(0) as u32, size.min(room as u32));
            if need > room || need > 1 && size / PLENTY < need {
                return false;
            }
            let bits = room.ilog2() + 1;
            let start = (1 << bits) - 1 - room;
            self.counters.push(Counter {
                planes: next(bits as usize),
                start,
                enough: start + need,
            });
        }
        let [taken, scratch] = [if lists { options } else { 0 }, self.order.len()].map(next);
        self.groups = Groups { live, needs, marks, depth, taken, scratch, empty: end };
        end < MOST_PLANES
    }

    /// Fills the lists, and returns whether every option has a needy demand to be taken for.
    fn link(&mut self, subtree: &Subtree) -> bool {
        let Self { pairs, demands_of, marks_of, sizes, numbers, groups, .. } = self;
        let (empty, needy) = (place(groups.empty), groups.needs.len() as u32);
        pairs.clear();
        self.starts.clear();
        // From here on, a demand's size is the place in `pairs` for its next option.
        for &demand in &self.order {
            self.starts.push(pairs.len() as u32);
            let size = std::mem::replace(&mut sizes[demand as usize], 2 * pairs.len() as u32);
            pairs.resize(pairs.len() + size.div_ceil(2) as usize, [empty; 2]);
        }
        self.starts.push(pairs.len() as u32);

        (demands_of.length, marks_of.length) = (0, 0);
        for &option in &self.live {
            let own = subtree.demands.of(option).iter().map(|&demand| numbers[demand as usize]);
            let marks = own.clone().filter(|&demand| demand < needy).count();
            if marks == 0 {
                return false;
            }
            demands_of.length = demands_of.length.max(own.filter(|&demand| demand != NONE).count());
            marks_of.length = marks_of.length.max(marks);
        }
        demands_of.places.clear();
        marks_of.places.clear();
        for (number, &option) in self.live.iter().enumerate() {
            for &demand in subtree.demands.of(option) {
                let (own, at) = (numbers[demand as usize], &mut sizes[demand as usize]);
                if own != NONE {
                    pairs.as_flattened_mut()[*at as usize] = place(number);
                    *at += 1;
                    demands_of.places.push(place(groups.scratch.start + own as usize));
                    if own < needy {
                        marks_of.places.push(place(groups.marks.start + own as usize));
                    }
                }
            }
            for lists in [&mut *demands_of, &mut *marks_of] {
                lists.places.resize((number + 1) * lists.length, empty);
            }
        }
        true
    }
}
