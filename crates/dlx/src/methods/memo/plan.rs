//! A sequence compiled to operations on keys.
//!
//! A key has a field for each item that some decided group and some undecided group share. An
//! unused field is zero and the bits of a finished item are used again, so keys are as wide as the
//! frontier, and the first and the last key are zero. After those words come the part's sums, if
//! it has any.

use super::order::Sequence;
use super::part::{Kind, Part, binomial};
use crate::model::Lists;

/// One way through a step: taking so many options of a group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) group: u32,
    pub(super) taken: u32,
    /// The ways to choose those options.
    pub(super) ways: u64,
}

/// What a move does to one word of a key. It fits when `(word + bias) & clash` is zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    pub(super) bias: u64,
    pub(super) clash: u64,
    pub(super) set: u64,
    pub(super) add: u64,
}

/// What the end of a step does to one word of a key: `word + lift` must have all bits of `need`,
/// or an item can no longer reach its lower bound. Then the bits of `retire` are cleared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) word: usize,
    pub(super) lift: u64,
    pub(super) need: u64,
    pub(super) retire: u64,
}

impl Exit {
    /// Changes a word of a key, and says whether the state lives on.
    #[inline(always)]
    pub(super) fn apply(self, word: &mut u64) -> bool {
        let alive = (*word + self.lift) & self.need == self.need;
        *word &= !self.retire;
        alive
    }
}

/// Where an item is kept, and the steps of its first and its last group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub(super) position: u32,
    pub(super) first: u32,
    pub(super) last: u32,
}

impl Field {
    pub(super) fn word(self) -> usize {
        self.position as usize / 64
    }

    fn place(self, value: u64) -> u64 {
        value << (self.position % 64)
    }
}

/// Keys of up to this many words have one exit for each word in every step.
const NARROW: usize = 2;

#[derive(Debug)]
pub(super) struct Plan {
    /// The words of a key.
    pub(super) words: usize,
    pub(super) fields: Vec<Field>,
    /// For each bit of a key, the exactly-once items that it holds, in turn.
    pub(super) tenants: Lists<u32>,
    pub(super) step_of: Vec<u32>,
    pub(super) moves: Lists<Move>,
    pub(super) exits: Lists<Exit>,
    /// For each step and the end, a word and a bit. A key that has the bit passes straight through.
    pub(super) skips: Vec<(usize, u64)>,
}

impl Plan {
    pub(super) fn new(part: &Part, sequence: &Sequence) -> Self {
        let steps = sequence.groups.len();
        let mut step_of = vec![0; part.groups.len()];
        sequence.groups.pairs().for_each(|(step, group)| step_of[group as usize] = step as u32);
        let (fields, words, births) = lay_out(part, &step_of, steps);
        let words = words + part.sums;
        let exact = births.values().iter().copied();
        let exact = exact.filter(|&i| part.kinds[i as usize] == Kind::Once { required: true });
        let tenants = exact.map(|item| (fields[item as usize].position as usize, item));
        let tenants = Lists::deal(64 * words, tenants);

        let mut moves = Lists::with_capacity(steps, part.groups.len() + steps);
        let mut skips = Vec::with_capacity(steps + 1);
        for (step, groups) in sequence.groups.iter().enumerate() {
            let pivot = sequence.pivot(part, step);
            if !pivot.is_some_and(|item| part.kinds[item as usize].is_required()) {
                moves.push(Move { group: groups[0], taken: 0, ways: 1 });
            }
            for &group in groups {
                let twins = part.members[group as usize].len() as u32;
                for taken in 1..=part.groups[group as usize].most {
                    moves.push(Move { group, taken, ways: binomial(twins, taken) });
                }
            }
            moves.close();
            let field = pivot.map(|item| fields[item as usize]);
            skips.push(field.map_or((0, 0), |field| (field.word(), field.place(1))));
        }
        skips.push((0, 0));
        let exits = exits(part, sequence, &fields, words);
        Self { words, fields, tenants, step_of, moves, exits, skips }
    }

    pub(super) fn steps(&self) -> usize {
        self.moves.len()
    }

    /// Writes what a move does to each word of a key into `effects`, which starts out zero.
    pub(super) fn effects(&self, part: &Part, step: Move, effects: &mut [Effect]) {
        if let Some(&(sum, amount)) = part.addends.get(step.group as usize) {
            effects[self.words - part.sums + sum].add = amount.wrapping_mul(step.taken.into());
        }
        let row = if step.taken == 0 { &[][..] } else { &part.rows[step.group as usize] };
        for entry in row {
            let (kind, field) = (part.kinds[entry.item as usize], self.fields[entry.item as usize]);
            let effect = &mut effects[field.word()];
            let all = (1u64 << kind.bits()) - 1;
            match kind {
                Kind::Some => effect.set |= field.place(1),
                Kind::Counted { max, .. } => {
                    effect.bias |= field.place(all / 2 - u64::from(max - step.taken));
                    effect.clash |= field.place(all / 2 + 1);
                    effect.add |= field.place(step.taken.into());
                }
                Kind::Once { .. } | Kind::Coloured { .. } => {
                    effect.set |=
                        field.place(if entry.code == 0 { all } else { entry.code.into() });
                    effect.clash |= field.place(all ^ u64::from(entry.code));
                }
            }
        }
    }
}

/// Gives each item the first free bits of one word. Also returns the number of words, and the
/// items by their first step.
fn lay_out(part: &Part, step_of: &[u32], steps: usize) -> (Vec<Field>, usize, Lists<u32>) {
    let life = |column: &[u32]| {
        let steps = column.iter().map(|&group| step_of[group as usize]);
        let (first, last) = steps.fold((u32::MAX, 0), |(lo, hi), s| (lo.min(s), hi.max(s)));
        Field { position: 0, first, last }
    };
    let mut fields: Vec<Field> = part.columns.iter().map(life).collect();
    let births = Lists::deal(steps, fields.iter().map(|f| f.first as usize).zip(0u32..));
    let deaths = Lists::deal(steps, fields.iter().map(|f| f.last as usize).zip(0usize..));
    let mut free = vec![u64::MAX];
    // No word before this one has a free bit.
    let mut open = 0;
    for (born, dying) in births.iter().zip(deaths.iter()) {
        for &item in born {
            let bits = part.kinds[item as usize].bits();
            let runs = |word: u64| (1..bits).fold(word, |runs, _| runs & runs >> 1);
            let word = (open..free.len()).find(|&w| runs(free[w]) != 0).unwrap_or_else(|| {
                free.push(u64::MAX);
                free.len() - 1
            });
            let field = &mut fields[item as usize];
            field.position = 64 * word as u32 + runs(free[word]).trailing_zeros();
            free[word] ^= field.place((1 << bits) - 1);
            open += free[open..].iter().take_while(|&&word| word == 0).count();
        }
        for &item in dying {
            free[fields[item].word()] |= fields[item].place((1 << part.kinds[item].bits()) - 1);
            open = open.min(fields[item].word());
        }
    }
    (fields, free.len(), births)
}

fn exits(part: &Part, sequence: &Sequence, fields: &[Field], words: usize) -> Lists<Exit> {
    let steps = sequence.groups.len();
    // Going backwards, `later` is the most that later steps can cover each item.
    let (mut later, mut seen) = (vec![0u32; fields.len()], vec![usize::MAX; fields.len()]);
    let mut found = Vec::with_capacity(steps * words.min(NARROW));
    let mut dense = vec![Exit::default(); words];
    let mut touched = Vec::new();
    for step in (0..steps).rev() {
        for &group in &sequence.groups[step] {
            for item in part.rows[group as usize].iter().map(|entry| entry.item as usize) {
                if std::mem::replace(&mut seen[item], step) == step {
                    continue;
                }
                let (kind, field) = (part.kinds[item], fields[item]);
                let (exit, all) = (&mut dense[field.word()], (1u64 << kind.bits()) - 1);
                match kind {
                    Kind::Counted { min, .. } if min > later[item] => {
                        exit.lift |= field.place(all / 2 + 1 - u64::from(min - later[item]));
                        exit.need |= field.place(all / 2 + 1);
                    }
                    _ if later[item] == 0 && kind.is_required() => exit.need |= field.place(1),
                    _ => {}
                }
                exit.retire |= field.place(if later[item] == 0 { all } else { 0 });
                later[item] += part.groups[group as usize].most;
                if words > NARROW && field.place(all) & (exit.need | exit.retire) != 0 {
                    touched.push(field.word());
                }
            }
        }
        touched.extend(0..if words <= NARROW { words } else { 0 });
        touched.sort_unstable();
        touched.dedup();
        let mut take = |word: usize| (step, Exit { word, ..std::mem::take(&mut dense[word]) });
        found.extend(touched.drain(..).map(&mut take));
    }
    Lists::deal(steps, found.iter().copied())
}
