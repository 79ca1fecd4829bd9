//! The path of a dive. Each level is a fresh copy of what is still live, so backing up is free.

use fearless_simd::{Level, dispatch};

use super::counters::{Subtractor, Word, cover, least_score};
use super::tables::{Block, MET, MOST_LANES, Tables};
use crate::{OptionId, Problem};

/// The options from this length up remember what they exclude.
const LONG: usize = 12;

/// What the current node is, with the lane that decides it.
pub(super) enum Outlook {
    Solved,
    Dead(usize),
    Branch(usize),
}

pub(super) struct Descent {
    problem: Problem,
    tables: Tables,
    instructions: Level,
    pub(super) path: Vec<OptionId>,
    /// For each level and lane, how many live options the item has beyond those that it needs.
    slack: Vec<Block>,
    /// The live options of level `d`, without empty words, are `live[bounds[d]..bounds[d + 1]]`.
    live: Vec<Word>,
    bounds: Vec<usize>,
    /// How often each counted item is covered.
    uses: Vec<u32>,
    /// For each option and word, the options that it allows, or 0 until that is needed.
    allowed: Vec<u64>,
    killed: Vec<Word>,
    full: Vec<u32>,
    subtractor: Subtractor,
    pub(super) work: u64,
}

impl Descent {
    /// The root of a dive, unless it could take more than `bytes`.
    pub(super) fn new(problem: &Problem, bytes: usize, instructions: Level) -> Option<Self> {
        let tables = Tables::new(problem, bytes / 2)?;
        let (options, words) = (problem.option_count(), problem.option_count().div_ceil(64));
        let mut slack = vec![[MET; 8]; tables.single.len()];
        for (lane, &item) in slack.as_flattened_mut().iter_mut().zip(&tables.item_of_lane) {
            *lane = problem.options_with(item).len() as i16 - problem.item(item).min as i16;
        }
        let whole = |index: usize| Word {
            index: index as u32,
            bits: !0 >> (64 * index + 64).saturating_sub(options),
        };
        let mut live: Vec<Word> = (0..words).map(whole).collect();
        let closed = problem.items().filter(|&item| problem.item(item).max == 0);
        for &option in closed.flat_map(|item| problem.options_with(item)) {
            let (word, bit) = (&mut live[option.index() / 64], 1 << (option.0 % 64));
            if word.bits & bit != 0 {
                word.bits ^= bit;
                for entry in problem.entries(option).iter().filter(|e| problem.item(e.item).min > 0)
                {
                    slack.as_flattened_mut()[tables.column_of_item[entry.item.index()] as usize] -=
                        1;
                }
            }
        }
        let pairs = options.saturating_mul(words);
        let remembers = problem.entry_count() >= LONG * options && pairs <= bytes / 16;
        Some(Self {
            problem: problem.clone(),
            subtractor: Subtractor::new(&tables),
            tables,
            instructions,
            path: Vec::new(),
            slack,
            live,
            bounds: vec![0, words],
            uses: vec![0; problem.item_count()],
            allowed: vec![0; if remembers { pairs } else { 0 }],
            killed: vec![Word::default(); words + 1],
            full: Vec::new(),
            work: 0,
        })
    }

    pub(super) fn lanes(&self) -> usize {
        8 * self.tables.single.len()
    }

    /// Looks for the lane with the least slack times its factor.
    pub(super) fn outlook(&mut self, factors: &[f32]) -> Outlook {
        let lanes = self.lanes();
        let slack = &self.slack.as_flattened()[self.path.len() * lanes..][..lanes];
        self.work += 50 + lanes as u64 / 8;
        let least = dispatch!(self.instructions, _ => least_score(slack, factors));
        let lane = least as usize % MOST_LANES;
        match least {
            i32::MAX => Outlook::Solved,
            ..0 => Outlook::Dead(lane),
            0.. => Outlook::Branch(lane),
        }
    }

    /// The number of lanes that still need covering.
    pub(super) fn unmet(&self) -> usize {
        let slack = &self.slack.as_flattened()[self.path.len() * self.lanes()..][..self.lanes()];
        slack.iter().filter(|&&slack| slack != MET).count()
    }

    /// The live options of a lane.
    pub(super) fn options(&self, lane: usize) -> impl Iterator<Item = OptionId> + '_ {
        let depth = self.path.len();
        self.live[self.bounds[depth]..self.bounds[depth + 1]].iter().flat_map(move |&word| {
            let mask = self.tables.masks(word.index)[lane];
            Word { bits: word.bits & mask, ..word }.options().map(OptionId)
        })
    }

    /// Goes down by a live option.
    pub(super) fn take(&mut self, option: OptionId) {
        let (tables, blocks) = (&self.tables, self.tables.single.len());
        let start = self.path.len() * blocks;
        self.slack.truncate(start + blocks);
        self.slack.extend_from_within(start..);
        let slack = &mut self.slack[start + blocks..];
        cover(slack, tables, option.0);
        self.full.clear();
        for &item in &tables.counted[option.index()] {
            let (uses, bounds) = (&mut self.uses[item.index()], self.problem.item(item));
            let column = tables.column_of_item[item.index()];
            *uses += 1;
            if *uses == bounds.min {
                slack.as_flattened_mut()[column as usize] = MET;
            }
            if *uses == bounds.max {
                self.full.push(column);
            }
        }
        let killed = self.filter(option);
        let (slack, killed) = (&mut self.slack[start + blocks..], &self.killed[..killed]);
        self.work += dispatch!(self.instructions, simd => self.subtractor.run(simd, slack, &self.tables, killed));
        self.path.push(option);
    }

    /// Fills the next level with the options that survive `option`, and `killed` with the others
    /// but itself. Returns how many words of `killed` it used.
    fn filter(&mut self, option: OptionId) -> usize {
        let (start, end) = (self.bounds[self.path.len()], self.bounds[self.path.len() + 1]);
        if self.live.len() < 2 * end - start {
            self.live.resize(2 * end - start, Word::default());
        }
        let (above, below) = self.live.split_at_mut(end);
        let (tables, excludes) = (&self.tables, &self.tables.excludes[option.index()]);
        let words = self.bounds[1];
        let mut allowed =
            self.allowed.get_mut(option.index() * words..(option.index() + 1) * words);
        self.work +=
            ((end - start) * if allowed.is_some() { 8 } else { 4 + excludes.len() }) as u64;
        let (mut survivors, mut killed) = (0, 0);
        for &Word { index, bits } in &above[start..] {
            let masks = tables.masks(index);
            let avoid =
                |columns: &[u32]| !columns.iter().fold(0, |all, &c| all | masks[c as usize]);
            let keep = match allowed.as_mut().map(|row| &mut row[index as usize]) {
                Some(known) if *known != 0 => *known,
                Some(unknown) => {
                    *unknown = avoid(excludes);
                    *unknown
                }
                None => avoid(excludes),
            } & avoid(&self.full);
            let bits = bits & !(u64::from(index == option.0 / 64) << (option.0 % 64));
            below[survivors] = Word { index, bits: bits & keep };
            survivors += usize::from(bits & keep != 0);
            self.killed[killed] = Word { index, bits: bits & !keep };
            killed += usize::from(bits & !keep != 0);
        }
        self.bounds.push(end + survivors);
        killed
    }

    /// Goes up one level, and returns the option that led down.
    pub(super) fn untake(&mut self) -> OptionId {
        let option = self.path.pop().expect("the path is not empty");
        self.bounds.pop();
        for &item in &self.tables.counted[option.index()] {
            self.uses[item.index()] -= 1;
        }
        option
    }
}
