//! Orders that grow one item at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::width::Frontier;
use crate::methods::memo::part::Part;

/// Which of the items on the frontier comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    /// The one with the fewest undecided groups, and of those the one touched first.
    FewestOldest,
    /// The same, but the one touched last.
    FewestNewest,
    /// The one with the largest share of its groups decided.
    MostDecided,
    /// The one touched first, but items in very many groups last. This never runs away along an
    /// edge.
    Oldest,
}

impl Urgency {
    pub(super) const ALL: [Self; 4] =
        [Self::MostDecided, Self::FewestOldest, Self::FewestNewest, Self::Oldest];
}

/// How an order begins, and how many items may follow that.
pub(super) struct Lead<'a> {
    pub(super) prefix: &'a [u32],
    /// The item to go on from, in place of the prefix's frontier.
    pub(super) jump: Option<u32>,
    pub(super) length: usize,
}

impl Lead<'_> {
    pub(super) const NONE: Self = Self { prefix: &[], jump: None, length: usize::MAX };
}

/// Orders the `eligible` items by urgency. When the frontier has none it starts anew from the one
/// with the fewest groups. Gives up when the frontier has more than `cap` bits.
pub(super) fn by_urgency(
    part: &Part,
    eligible: &[bool],
    urgency: Urgency,
    lead: &Lead,
    cap: f32,
) -> Option<Vec<u32>> {
    let hub = 4 * part.entry_count() / part.kinds.len();
    let mut starts: Vec<u32> =
        (0..eligible.len() as u32).filter(|&i| eligible[i as usize]).collect();
    starts.sort_by_key(|&item| part.columns[item as usize].len());
    let mut starts = starts.into_iter();
    let mut frontier = Frontier::new(part);
    let (mut stamps, mut clock) = (vec![0u32; eligible.len()], 0);
    // An item's priority only improves, so its outdated entries come up after it is finished.
    let mut queue = BinaryHeap::new();
    let mut order = Vec::new();
    let (mut fixed, mut chosen) = (lead.prefix.iter().copied().chain(lead.jump), 0);
    while chosen < lead.length {
        let given = fixed.next();
        let urgent = || queue.pop().map(|Reverse((_, _, item))| item);
        let Some(item) = given.or_else(urgent).or_else(|| starts.next()) else { break };
        if frontier.remaining(item) == 0 {
            continue;
        } else if Some(item) == lead.jump {
            queue.clear();
            stamps.fill(0);
        }
        chosen += usize::from(given.is_none());
        order.push(item);
        frontier.decide(&part.columns[item as usize]);
        if frontier.bits > cap.into() {
            return None;
        }
        for &item in frontier.touched.iter().filter(|&&item| eligible[item as usize]) {
            let stamp = &mut stamps[item as usize];
            if *stamp != 0 && urgency == Urgency::Oldest || frontier.remaining(item) == 0 {
                continue;
            }
            if *stamp == 0 || urgency == Urgency::FewestNewest {
                clock += 1;
                *stamp = clock;
            }
            let (need, tie) = match urgency {
                Urgency::FewestOldest => (frontier.remaining(item), *stamp),
                Urgency::FewestNewest => (frontier.remaining(item), !*stamp),
                Urgency::MostDecided => (frontier.share_remaining(item).to_bits(), *stamp),
                Urgency::Oldest => ((part.columns[item as usize].len() > hub).into(), *stamp),
            };
            queue.push(Reverse((need, tie, item)));
        }
    }
    Some(order)
}

/// Always takes the `eligible` item that widens the frontier least, from `start` on. Gives up
/// after reading about `effort` entries.
pub(super) fn by_width(
    part: &Part,
    eligible: &[bool],
    start: u32,
    effort: usize,
) -> Option<Vec<u32>> {
    let mut frontier = Frontier::new(part);
    let (mut near, mut met) = (Vec::new(), vec![false; eligible.len()]);
    let (mut order, mut spent) = (Vec::new(), 0);
    let mut next = Some(start);
    while let Some(item) = next {
        order.push(item);
        frontier.decide(&part.columns[item as usize]);
        for &item in &frontier.touched {
            if std::mem::replace(&mut met[item as usize], true) {
                continue;
            } else if eligible[item as usize] {
                near.push(item);
                continue;
            }
            // An item that cannot be taken itself brings its neighbours near.
            for entry in part.columns[item as usize].iter().flat_map(|&g| &part.rows[g as usize]) {
                let other = entry.item as usize;
                if eligible[other] && !std::mem::replace(&mut met[other], true) {
                    near.push(entry.item);
                }
                spent += 1;
            }
        }
        near.retain(|&item| frontier.remaining(item) > 0);
        let mut least = f32::INFINITY;
        next = None;
        for &item in &near {
            let (change, read) = frontier.change(&part.columns[item as usize]);
            if change < least - 1e-4 {
                (least, next) = (change, Some(item));
            }
            spent += read;
            if spent > effort {
                return None;
            }
        }
    }
    Some(order)
}
