//! Repairs to an order that is narrow except at a bend or a junction.

use std::ops::Range;

use super::Ranking;
use super::greedy::{Lead, Urgency};
use crate::StopReason;

const ROUNDS: usize = 8;
/// The modelled size from which a first round pays. Each further round asks for one bit more.
const WORTH_BITS: f32 = 21.0;
/// How many steps before a hump its foot is looked for.
const SLOPE: usize = 32;

/// The steps around the peak that are wider than `share` of it, and the slope that leads there.
fn hump(widths: &[f32], share: f32) -> Range<usize> {
    let peak = (0..widths.len()).max_by(|&a, &b| widths[a].total_cmp(&widths[b])).unwrap_or(0);
    let is_low = |&step: &usize| widths[step] <= share * widths[peak];
    let rise = (0..peak).rfind(is_low).unwrap_or(0);
    let slope = rise.saturating_sub(SLOPE)..=rise;
    let foot = slope.rev().min_by(|&a, &b| widths[a].total_cmp(&widths[b])).unwrap_or(0);
    foot..(peak..widths.len()).find(is_low).unwrap_or(widths.len())
}

impl Ranking<'_> {
    /// Orders the hump of the best candidate not yet tried afresh, either going straight on or
    /// coming at it from the far end. One repair often shows the next, so this takes several
    /// rounds.
    pub(super) async fn reorder(&mut self, eligible: &[bool]) -> Result<(), StopReason> {
        let mut tried = Vec::new();
        while tried.len() < ROUNDS && self.candidates[0].bits > WORTH_BITS + tried.len() as f32 {
            let Some(best) = self.candidates.iter().find(|c| !tried.contains(&c.bits)) else {
                break;
            };
            tried.push(best.bits);
            let items = best.sequence.items.clone();
            let humps = [0.5, 0.8].map(|share| hump(&best.widths, share));
            if items.len() < 100 || 8 * humps[1].len() > 7 * items.len() {
                break;
            }
            for hump in humps {
                let leads = [None, items.last().copied()].map(|jump| Lead {
                    prefix: &items[..hump.start],
                    jump,
                    length: 2 * hump.len(),
                });
                for (lead, urgency) in leads.iter().flat_map(|l| Urgency::ALL.map(|u| (l, u))) {
                    self.grow(eligible, urgency, lead, &items).await?;
                    self.effort += 2 * self.part.entry_count();
                }
            }
        }
        Ok(())
    }
}
