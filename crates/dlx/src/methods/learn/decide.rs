//! Which option to try next: the liveliest option of the item with most conflicts per option.

use super::search::Learner;
use crate::infer::Literal;

/// A decision compares about this many items, however large the problem.
const WINDOW: usize = 2048;

impl Learner {
    /// The next decision, or `None` when every item has what it needs.
    pub(super) fn choose(&mut self) -> Option<Literal> {
        let (need, activity) = (&self.core.trail.need, &self.core.activity);
        let is_unmet = |item: &u32| need[*item as usize] > 0;
        self.cursor += self.unmet[self.cursor..].iter().position(is_unmet)?;
        let rest = &self.unmet[self.cursor..];
        let recent = if rest.len() > WINDOW { &activity.recent[..] } else { &[] };
        let (mut best, mut best_score) = (rest[0], 0.0);
        for items in [&rest[..rest.len().min(WINDOW)], recent] {
            self.core.work += 2 * items.len() as u64;
            for item in items {
                let weight = activity.items[*item as usize] * f32::from(u8::from(is_unmet(item)));
                let branches = self.core.trail.slack[*item as usize] as f32 + 1.0;
                if weight > best_score * branches {
                    (best, best_score) = (*item, weight / branches);
                }
            }
        }
        self.core.work += self.core.matrix.column(best).len() as u64;
        let open =
            self.core.matrix.column(best).iter().filter(|&&option| self.core.trail.is_open(option));
        let liveliest = open.max_by_key(|&&option| activity.options[option as usize].to_bits());
        Some(Literal::taken(*liveliest.expect("an unmet item has options, or it is a conflict")))
    }
}
