//! Finding symmetries of a problem that came without any, by refinement and individualisation.
//!
//! Options and items get labels that depend on nothing but their place in the problem. Singling
//! out options, one after another, ends with every option labelled differently. If singling out
//! others ends with the same labels, matching them gives a map. The search may miss maps and
//! the labels are only hashes, so what it finds goes through [`Symmetry::new`] like any other
//! claim.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Symmetry;
use super::column::mix;
use super::group::Group;
use crate::budget::Context;
use crate::model::{ColourMasks, Lists};
use crate::{OptionId, Problem};

/// The options that are tried in place of each one singled out.
const RIVALS: usize = 24;

/// The most options that are singled out. Each keeps a copy of the labels.
const DEEPEST: usize = 32;

/// The most maps that are looked for.
const MOST_MAPS: usize = 64;

/// The most memory for each option: those labels, and two groups' maps.
pub(super) const OPTION_BYTES: usize = 8 * DEEPEST + 8 * MOST_MAPS;

/// The ticks of a pass, for each entry.
pub(super) const PASS_TICKS: u64 = 3;

#[derive(Clone)]
pub(super) struct Labels {
    pub(super) options: Vec<u64>,
    /// For each item, then for each colour of an item.
    pub(super) columns: Vec<u64>,
}

impl Labels {
    pub(super) fn signature(&self) -> u64 {
        self.options.iter().fold(0, |sum, &label| sum.wrapping_add(label))
    }

    fn having(&self, label: u64) -> Vec<usize> {
        (0..self.options.len()).filter(|&option| self.options[option] == label).collect()
    }

    /// The label that the most options share, if any do.
    fn commonest(&self) -> Option<u64> {
        let mut sorted = self.options.clone();
        sorted.sort_unstable();
        let class = sorted.chunk_by(u64::eq).max_by_key(|class| class.len())?;
        (class.len() > 1).then_some(class[0])
    }
}

/// An option that is singled out, the labels before that, and their signature after.
struct Level {
    option: usize,
    before: Labels,
    after: u64,
}

pub(super) struct Refiner<'a> {
    /// The columns of each option.
    members: Lists<u32>,
    /// The passes over the problem that are left.
    pub(super) passes: usize,
    classes: FxHashSet<u64>,
    context: &'a Context,
}

impl<'a> Refiner<'a> {
    pub(super) fn new(problem: &Problem, passes: usize, context: &'a Context) -> (Self, Labels) {
        let kind = |item| {
            let range = problem.multiplicity(item);
            range.map_or(0, |range| mix(u64::from(*range.start()) << 32 | u64::from(*range.end())))
        };
        let mut columns: Vec<u64> = problem.items().map(kind).collect();
        let (mut members, mut colours) = (Lists::default(), ColourMasks::default());
        for option in problem.options() {
            for entry in problem.entries(option) {
                members.push(entry.item.0);
                if let Some(colour) = entry.colour {
                    members.push(colours.number(entry.item.0, colour, || {
                        columns.push(1);
                        columns.len() as u32 - 1
                    }));
                }
            }
            members.close();
        }
        let labels = Labels { options: vec![0; members.len()], columns };
        (Self { members, passes, classes: FxHashSet::default(), context }, labels)
    }

    /// Mixes each label with its neighbours' until that tells no more columns apart.
    /// Is `None` once the passes are used up.
    pub(super) fn refine(&mut self, mut labels: Labels) -> Option<Labels> {
        let (mut classes, mut sums) = (0, vec![0u64; labels.columns.len()]);
        loop {
            self.passes = self.passes.checked_sub(1)?;
            let size = self.members.values().len() + 8 * labels.columns.len();
            self.context.spend(0, PASS_TICKS * size as u64).ok()?;
            sums.fill(0);
            for (label, members) in labels.options.iter_mut().zip(self.members.iter()) {
                let columns = members.iter().map(|&column| column as usize);
                *label =
                    mix(columns.clone().fold(*label, |l, c| l.wrapping_add(labels.columns[c])));
                columns.for_each(|column| sums[column] = sums[column].wrapping_add(*label));
            }
            for (label, &sum) in labels.columns.iter_mut().zip(&sums) {
                *label = mix(label.wrapping_add(sum));
            }
            self.classes.clear();
            self.classes.extend(&labels.columns);
            let now = self.classes.len();
            if std::mem::replace(&mut classes, now) >= now {
                return Some(labels);
            }
        }
    }

    pub(super) fn single_out(&mut self, labels: &Labels, option: usize) -> Option<Labels> {
        let mut labels = labels.clone();
        labels.options[option] = !labels.options[option];
        self.refine(labels)
    }

    /// Follows `levels` from `labels`, with `option` in place of the first one singled out.
    fn follow(&mut self, levels: &[Level], labels: &Labels, option: usize) -> Option<Labels> {
        let labels =
            self.single_out(labels, option).filter(|l| l.signature() == levels[0].after)?;
        let Some(next) = levels.get(1) else { return Some(labels) };
        let rivals = labels.having(next.before.options[next.option]);
        rivals.into_iter().take(RIVALS).find_map(|rival| self.follow(&levels[1..], &labels, rival))
    }
}

/// Some symmetries of `problem`, found in at most so many passes over it.
pub(super) fn detect(problem: &Problem, passes: usize, context: &Context) -> Option<Symmetry> {
    let (mut refiner, labels) = Refiner::new(problem, passes, context);
    let (mut labels, mut levels) = (refiner.refine(labels)?, Vec::new());
    while let Some(label) = labels.commonest() {
        if levels.len() == DEEPEST {
            return None;
        }
        let option = labels.having(label)[0];
        let after = refiner.single_out(&labels, option)?;
        levels.push(Level { option, after: after.signature(), before: labels });
        labels = after;
    }

    // The maps that fix more options make smaller groups, so they come first while there is room.
    let (size, mut generators) = (problem.option_count(), Vec::new());
    let mut group = Group::generate(size, &generators, MOST_MAPS, context).ok()?;
    for (depth, level) in levels.iter().enumerate().rev() {
        let own = OptionId::new(level.option);
        let mut rivals = level.before.having(level.before.options[level.option]);
        rivals.sort_by_key(|&rival| mix(rival as u64));
        for rival in rivals.into_iter().take(RIVALS) {
            let is_known = group.all().iter().any(|g| group.apply(g, own).index() == rival);
            context.check().ok()?;
            if is_known || 2 * group.all().len() > MOST_MAPS {
                continue;
            }
            let image = refiner.follow(&levels[depth..], &level.before, rival);
            let Some(map) = image.and_then(|image| matching(&labels.options, &image.options))
            else {
                continue;
            };
            generators.push(map);
            match Group::generate(size, &generators, MOST_MAPS, context) {
                Ok(larger) => group = larger,
                Err(_) => {
                    generators.pop();
                    refiner.passes = refiner.passes.saturating_sub(MOST_MAPS / 4);
                }
            }
        }
    }
    (!generators.is_empty() && context.check().is_ok())
        .then(|| Symmetry::build(problem, &generators, context).ok())?
}

/// The map that takes each option to the one with its label.
pub(super) fn matching(from: &[u64], to: &[u64]) -> Option<Vec<OptionId>> {
    let numbered = to.iter().enumerate();
    let mut owners: FxHashMap<_, _> =
        numbered.map(|(at, label)| (label, OptionId::new(at))).collect();
    from.iter().map(|label| owners.remove(label)).collect()
}
