//! The exact-cover half of the search: the options taken, and those that may follow.

use std::ops::Range;

use dlx::StopReason;
use fearless_simd::{Level, dispatch};

use super::fewest::{BATCH, BLOCK_BITS, Block, fewest, is_empty, zip};
use super::tables::{Number, Tables, has};
use crate::meter::Meter;

/// A node of the tree, as ranges of [`Path::live`].
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The options that it has yet to try. Each is forbidden to those after it.
    pub(super) branches: Range<usize>,
    /// The end of its other options, which come after the branches.
    pub(super) end: usize,
    /// Whether any of its branches rules out the others.
    is_exclusive: bool,
    /// Whether the options taken are an assembly. The branches then add to it.
    pub(super) is_complete: bool,
}

impl Node {
    /// Itself, and what each branch has of its `share` of the tree.
    pub(super) fn sharing(self, share: f64) -> (Self, f64) {
        let each = share / self.branches.len().max(1) as f64;
        (self, each)
    }

    /// The options that may follow the branch that was last taken.
    pub(super) fn rest(&self) -> Range<usize> {
        (if self.is_exclusive { self.branches.end } else { self.branches.start })..self.end
    }
}

/// Copies the `options` that are no `rivals` to the start of `kept`, and gives their number.
#[inline(always)]
fn keep(options: &[Number], rivals: &[u64], kept: &mut [Number]) -> usize {
    let mut count = 0;
    for &option in options {
        kept[count] = option;
        count += usize::from(!has(rivals, option.into()));
    }
    count
}

pub(super) struct Path<'a> {
    tables: &'a Tables<'a>,
    instructions: Level,
    pub(super) taken: Vec<Number>,
    /// The options that are still possible at each node, from the root down.
    pub(super) live: Vec<Number>,
    /// The blocks of the items that still need options, for each number of options taken.
    needs: Vec<Block>,
    /// The options taken of each counter.
    counts: Vec<u32>,
}

impl<'a> Path<'a> {
    pub(super) fn new(tables: &'a Tables<'a>) -> Self {
        Self {
            tables,
            instructions: Level::new(),
            taken: Vec::new(),
            live: Vec::new(),
            needs: tables.needs.clone(),
            counts: vec![0; tables.counters.len()],
        }
    }

    /// Lays out the options of the root, and gives their range.
    pub(super) fn start(&mut self, live: &[Number]) -> Range<usize> {
        self.live.resize(self.live.len().max(live.len() + BATCH), 0);
        self.live[..live.len()].copy_from_slice(live);
        0..live.len()
    }

    /// Takes an option, and copies those of `rest` that may go with it to just after them.
    #[inline]
    pub(super) fn take(
        &mut self,
        option: Number,
        rest: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Range<usize>, StopReason> {
        meter.nodes += 1;
        meter.spend(100 + rest.len())?;
        let (tables, room) = (self.tables, rest.end + rest.len() + BATCH);
        if let Some(more @ 1..) = room.checked_sub(self.live.len()) {
            meter.grow(&mut self.live, more)?;
            self.live.resize(room, 0);
        }
        let (above, below) = self.live.split_at_mut(rest.end);
        let row = tables.row(option);
        let mut kept =
            dispatch!(self.instructions, _simd => keep(&above[rest.start..], &row.rivals, below));
        let start = self.needs.len();
        for (block, covers) in tables.covers.iter().enumerate() {
            let met = zip(covers[usize::from(option)], tables.singles[block], |a, b| a & b);
            let before = self.needs[start - tables.covers.len() + block];
            self.needs.push(zip(before, met, |needs, met| needs & !met));
        }
        for &number in &row.counters {
            let (counter, count) = (&tables.counters[number], &mut self.counts[number]);
            *count += 1;
            if let Some(need) = counter.need.filter(|_| *count == counter.least) {
                self.needs[start..].as_flattened_mut()[need / 64] &= !(1 << (need % 64));
            }
            if *count == counter.most {
                for at in 0..std::mem::take(&mut kept) {
                    below[kept] = below[at];
                    kept += usize::from(!has(&counter.options, below[kept].into()));
                }
            }
        }
        self.taken.push(option);
        Ok(rest.end..rest.end + kept)
    }

    /// Undoes the last [`take`](Self::take), and gives its option.
    #[inline]
    pub(super) fn undo(&mut self) -> Option<Number> {
        let option = self.taken.pop()?;
        self.needs.truncate(self.needs.len() - self.tables.covers.len());
        self.tables.row(option).counters.iter().for_each(|&number| self.counts[number] -= 1);
        Some(option)
    }

    /// The node whose options are `live` and whose one branch is `option`, if that is among them.
    pub(super) fn force(&mut self, option: Number, live: Range<usize>) -> Option<Node> {
        let at = self.live[live.clone()].iter().position(|&other| other == option)?;
        self.live.swap(live.start, live.start + at);
        let branches = live.start..live.start + 1;
        Some(Node { branches, end: live.end, is_exclusive: true, is_complete: false })
    }

    /// The node whose options are `live`, unless it is a dead end.
    #[inline]
    pub(super) fn open(&mut self, live: Range<usize>, meter: &mut Meter) -> Option<Node> {
        meter.ticks += (live.len() * self.tables.covers.len()) as u64;
        dispatch!(self.instructions, _simd => self.choose(live))
    }

    #[inline(always)]
    fn choose(&mut self, live: Range<usize>) -> Option<Node> {
        let (tables, padded) = (self.tables, live.start + live.len().next_multiple_of(BATCH));
        self.live[live.end..live.end + BATCH].fill(tables.options.len() as Number);
        let needs = &self.needs[self.needs.len() - tables.covers.len()..];
        let mut best = None;
        for (block, (covers, &needs)) in tables.covers.iter().zip(needs).enumerate() {
            if !is_empty(needs) {
                let (count, bit) = fewest(covers, &self.live[live.start..padded], needs);
                if count == 0 {
                    return None;
                } else if best.is_none_or(|(least, _)| count < least) {
                    best = Some((count, block * BLOCK_BITS + bit));
                }
            }
        }
        let Some((count, need)) = best else {
            return Some(Node {
                end: live.end,
                branches: live,
                is_exclusive: false,
                is_complete: true,
            });
        };
        let (block, bit) = (need / BLOCK_BITS, need % BLOCK_BITS);
        let (options, mut found) = (&mut self.live[live.clone()], 0);
        for at in 0..options.len() {
            if has(&tables.covers[block][usize::from(options[at])], bit) {
                options.swap(at, found);
                found += 1;
                if found == count as usize {
                    break;
                }
            }
        }
        let is_exclusive = has(&tables.singles[block], bit);
        Some(Node {
            branches: live.start..live.start + found,
            end: live.end,
            is_exclusive,
            is_complete: false,
        })
    }
}
