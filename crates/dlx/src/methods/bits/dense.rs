//! The middle tier: each node has its own copy of the live set, so masks need no undoing.

use fearless_simd::{Level as Instructions, Simd, dispatch};

use super::demands::Demands;
use super::frame::Frame;
use super::leaf::{Leaf, Subtree};
use super::sliced::Sliced;
use super::support::{Position, Support};
use super::trials::Way;
use super::words::{Packer, VECTOR_WORDS, count_common, for_ones, keep, padded_words, remove};
use crate::budget::Context;
use crate::methods::links::Links;
use crate::tree::{Chooser, Found, Goal, MOST_BRANCHES, Node, Space};
use crate::{ItemId, OptionId, Problem};

/// A node on the path. Its lists run from these places to the next node's, or to the end.
#[derive(Clone, Copy, Default)]
struct Place {
    frame: usize,
    live: usize,
    needy: usize,
    /// The start of its branches in `bits`, and the next of them.
    bits: usize,
    next: usize,
    /// Its live options, and the nodes spent before it.
    options: usize,
    spent: u64,
}

pub(super) struct Dense {
    demands: Demands,
    /// `frames[k + 1]` is a packing of `frames[k]`; those past the current node's are spare.
    frames: Vec<Frame>,
    open: Vec<Place>,
    /// So many of the open nodes have lost some branch to a sample or to another thread.
    partial: usize,
    /// The node to expand.
    current: Place,
    live: Vec<u64>,
    /// For each open node, the demands with a positive need.
    needy: Vec<u32>,
    spare: Vec<u32>,
    /// For each open node, the bits of its branches.
    bits: Vec<u32>,
    packer: Packer,
    pub(super) sliced: Sliced,
    pub(super) leaf: Leaf,
    chooser: Option<Chooser>,
    support: Option<Support>,
    instructions: Instructions,
    word_limit: usize,
}

impl Dense {
    pub(super) fn new(
        problem: &Problem,
        context: &Context,
        word_limit: usize,
        support: Option<Support>,
    ) -> Self {
        Self {
            demands: Demands::default(),
            frames: vec![Frame::default()],
            open: Vec::new(),
            partial: 0,
            current: Place::default(),
            live: Vec::new(),
            needy: Vec::new(),
            spare: Vec::new(),
            bits: Vec::new(),
            packer: Packer::default(),
            sliced: Sliced::default(),
            leaf: Leaf::new(),
            chooser: Chooser::new(problem, context),
            support,
            instructions: context.level,
            word_limit,
        }
    }

    pub(super) fn is_at_root(&self) -> bool {
        self.open.is_empty()
    }

    /// Starts on the whole problem, unless its masks would be too large.
    pub(super) fn load_whole(&mut self, problem: &Problem) -> bool {
        self.demands.ids.extend(problem.options());
        if problem.items().any(|item| problem.item(item).max == 0) {
            self.demands.ids.retain(|&option| problem.is_usable(option));
        }
        let needy = problem.items().filter(|&item| problem.item(item).min > 0);
        self.demands.load(problem, needy, |item| problem.item(item).need_and_room());
        self.start()
    }

    /// Starts on the sparse tier's current node, unless its masks would be too large.
    pub(super) fn load_residual(&mut self, problem: &Problem, sparse: &Links) -> bool {
        sparse.live_options(&mut self.demands.ids);
        self.demands.load(problem, sparse.needy(), |item: ItemId| sparse.need_and_room(item));
        self.start()
    }

    fn start(&mut self) -> bool {
        let options = self.demands.ids.len();
        // A deep search keeps a live set and a list of demands for each option that it takes.
        let per_demand = padded_words(options) + options.min(self.demands.demands.len()) / 8;
        let deepest_need =
            self.demands.demands.iter().map(|demand| demand.need.max(0) as usize).max();
        let depth =
            if self.demands.loose { options } else { options.min(deepest_need.unwrap_or(0)) };
        if self.demands.demands.len() * per_demand + depth * padded_words(options) > self.word_limit
        {
            return false;
        }
        self.frames[0].fill(&self.demands);
        self.current = Place::default();
        self.start_frame();
        self.live.clear();
        push_ones(&mut self.live, options);
        self.needy.clear();
        true
    }

    fn start_frame(&mut self) {
        if let Some(support) = &mut self.support {
            support.start_frame(
                self.current.frame,
                &self.frames[self.current.frame],
                &self.demands,
            );
        }
    }

    /// Lists the demands that need covering, after those of the parent node.
    #[inline(always)]
    fn list_needy(&mut self) {
        let (demands, start) = (&self.demands.demands, self.current.needy);
        self.needy.truncate(start);
        let Some(parent) = self.open.last() else {
            return self
                .needy
                .extend((0..demands.len() as u32).filter(|&r| demands[r as usize].need > 0));
        };
        self.spare.clear();
        keep(
            &self.needy[parent.needy..],
            |demand| demands[demand as usize].need > 0,
            &mut self.spare,
        );
        self.needy.extend_from_slice(&self.spare);
    }

    /// The demand to branch on and its number of branches, if any needs covering.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, found: &mut Found) -> Option<(u32, u32)> {
        if let Some(support) = &mut self.support {
            let Place { frame, live, needy, .. } = self.current;
            let at = Position {
                demands: &self.demands,
                frame: &self.frames[frame],
                frame_number: frame,
                live: &mut self.live[live..],
                needy: &self.needy[needy..],
                depth: self.open.len(),
            };
            return simd.vectorize(
                #[inline(always)]
                || support.choose(simd, at, &mut found.ticks),
            );
        }
        let (frame, live) = (&self.frames[self.current.frame], &self.live[self.current.live..]);
        let (demands, needy) = (&self.demands.demands, &self.needy[self.current.needy..]);
        let mut best = u64::MAX;
        let first_spare = self.bits.len();
        // Forced moves come in runs, and in a run the next is worth more than a full look for dead
        // ends.
        let good_enough =
            u32::from(self.open.last().is_none_or(|parent| first_spare - parent.bits == 1));
        let count_ticks = 3 + frame.words as u64 * 3 / 8;
        found.ticks += 50 + 2 * (frame.words + needy.len()) as u64;
        for &demand in needy {
            found.ticks += count_ticks;
            let options = count_common(simd, live, frame.mask(demand));
            let branches = (options + 1).saturating_sub(demands[demand as usize].need as u32);
            best = best.min(u64::from(branches) << 32 | u64::from(demand));
            if self.chooser.is_some() {
                self.bits.push(branches);
            } else if branches <= good_enough {
                break;
            }
        }
        if let Some(chooser) = &mut self.chooser {
            let counted = needy.iter().zip(self.bits.drain(first_spare..));
            return chooser
                .choose(counted.map(|(&demand, n)| (demand, demands[demand as usize].item, n)));
        }
        (best != u64::MAX).then_some((best as u32, (best >> 32) as u32))
    }

    /// Moves the current node to a frame of just its live options.
    #[inline(always)]
    fn repack<S: Simd>(&mut self, simd: S, options: usize) {
        let Place { frame, live, .. } = self.current;
        if self.frames.len() == frame + 1 {
            self.frames.push(Frame::default());
        }
        let (old, new) = self.frames.split_at_mut(frame + 1);
        new[0].repack(simd, &old[frame], &self.live[live..], &self.demands, &mut self.packer);
        self.current.frame += 1;
        self.start_frame();
        self.live.truncate(live);
        push_ones(&mut self.live, options);
    }

    /// Offers the current node to the subtree kernels, and says whether one has searched it.
    #[inline(always)]
    fn hand_over<S: Simd>(
        &mut self,
        simd: S,
        (options, path): (usize, &[OptionId]),
        found: &mut Found,
    ) -> bool {
        let (frame, live) = (&self.frames[self.current.frame], &self.live[self.current.live..]);
        let (demands, needy) = (&self.demands, &self.needy[self.current.needy..]);
        let subtree = Subtree { demands, frame, live, options, needy: needy.len(), path };
        let items = needy.iter().map(|&demand| demands.demands[demand as usize].item);
        let chooser = self.chooser.as_mut().filter(|chooser| !chooser.is_plain_for(items));
        let way = match &mut self.support {
            Some(support) if self.leaf.admits(&subtree) => support.trials.way(self.open.len()),
            Some(_) => Way::Own,
            None if chooser.as_ref().is_some_and(|rule| rule.builtin().is_none()) => Way::Own,
            None => Way::Leaf,
        };
        if way == Way::Own {
            return false;
        } else if self.support.is_none()
            && chooser.is_none()
            && self.sliced.search(simd, &subtree, found)
        {
            return true;
        }
        let Found { nodes, ticks, solutions, .. } = *found;
        let listed = found.listed.len();
        if !self.leaf.search(simd, &subtree, chooser, found) {
            return false;
        }
        match &mut self.support {
            Some(support) if way == Way::Both => {
                support.trials.start(self.open.len(), found.ticks - ticks);
                found.solutions = solutions;
                found.listed.truncate(listed);
            }
            Some(_) => {}
            None => {
                self.sliced.window.spent += found.nodes - nodes;
                self.sliced.window.saw(options, found.nodes - nodes);
            }
        }
        way == Way::Leaf
    }

    #[inline(always)]
    fn expand_with<S: Simd>(
        &mut self,
        simd: S,
        path: &[OptionId],
        branches: &mut Vec<OptionId>,
        found: &mut Found,
    ) -> Node {
        self.list_needy();
        let choice = self.choose(simd, found);
        if matches!(choice, Some((_, 0))) {
            let needy = self.needy.len() - self.current.needy;
            found.gap = found.gap.min(needy as f32 * self.demands.per_need);
            return Node::Closed;
        }
        let live = &self.live[self.current.live..];
        let options = count_common(simd, live, live) as usize;
        if options == 0 {
            return Node::Solution;
        }
        // Packing costs many nodes, so a forced move goes first: it leaves less to pack.
        if !matches!(choice, Some((_, 1))) {
            if self.hand_over(simd, (options, path), found) {
                return Node::Closed;
            }
            let frame = &self.frames[self.current.frame];
            if 2 * options <= frame.options.len() && frame.words > VECTOR_WORDS {
                found.ticks += (frame.demands.len() * (frame.words + 4) + options) as u64;
                self.repack(simd, options);
            }
        }

        let (frame, live) = (&self.frames[self.current.frame], &self.live[self.current.live..]);
        let start = self.bits.len();
        // With every need met, one optional option is taken or not.
        let (mask, count) = choice.map_or((live, 1), |(demand, count)| (frame.mask(demand), count));
        let needs_several =
            choice.is_some_and(|(demand, _)| self.demands.demands[demand as usize].need > 1);
        let listed = if needs_several { count.min(MOST_BRANCHES) } else { count };
        let end = start + listed as usize;
        for (word, (live, mask)) in live.iter().zip(mask).enumerate() {
            for_ones(live & mask, |bit| self.bits.push((word * 64 + bit) as u32));
            if self.bits.len() >= end {
                break;
            }
        }
        self.bits.truncate(end);
        if let Some(support) =
            self.support.as_mut().filter(|_| found.goal == Goal::First && listed == count)
        {
            let at = (frame, self.current.frame, &self.demands);
            support.mildest_first(simd, &mut self.bits[start..], live, at, &mut found.ticks);
        }
        let id = |&bit: &u32| self.demands.ids[frame.options[bit as usize] as usize];
        branches.extend(self.bits[start..].iter().map(id));
        let spent = self.sliced.window.spent;
        self.open.push(Place { bits: start, next: start, options, spent, ..self.current });
        if choice.is_some() && listed == count { Node::Branches } else { Node::BranchesOrNone }
    }

    /// Drops the next branch's option from the innermost open node, and returns it.
    #[inline(always)]
    fn drop_next(&mut self) -> u32 {
        let place = self.open.last_mut().expect("a node is open");
        let bit = self.bits[place.next] as usize;
        place.next += 1;
        self.live[place.live + bit / 64] &= !(1 << (bit % 64));
        self.frames[place.frame].options[bit]
    }

    #[inline(always)]
    fn enter_with<S: Simd>(&mut self, simd: S, takes: bool) {
        let option = takes.then(|| self.drop_next());
        let place = *self.open.last().expect("a node is open");
        let frame = &self.frames[place.frame];
        let start = place.live + frame.words;
        self.live.truncate(start);
        self.live.extend_from_within(place.live..);
        self.current = Place { live: start, needy: self.needy.len(), ..place };
        if let Some(option) = option {
            let live = &mut self.live[start..];
            self.demands.take(
                option,
                #[inline(always)]
                |demand| remove(simd, live, frame.mask(demand)),
            );
        }
    }
}

/// Appends a padded mask of `count` ones.
fn push_ones(words: &mut Vec<u64>, count: usize) {
    let ones = |word: usize| match count.saturating_sub(word * 64) {
        64.. => u64::MAX,
        left => (1 << left) - 1,
    };
    words.extend((0..padded_words(count)).map(ones));
}

impl Space for Dense {
    fn expand(
        &mut self,
        path: &[OptionId],
        branches: &mut Vec<OptionId>,
        found: &mut Found,
    ) -> Node {
        let before = found.ticks;
        let node =
            dispatch!(self.instructions, simd => self.expand_with(simd, path, branches, found));
        self.support.iter_mut().for_each(|support| support.trials.spend(found.ticks - before));
        node
    }

    fn enter(&mut self, branch: Option<OptionId>) {
        dispatch!(self.instructions, simd => self.enter_with(simd, branch.is_some()))
    }

    fn leave(&mut self, branch: Option<OptionId>) {
        self.needy.truncate(self.current.needy);
        if branch.is_some() {
            let place = self.open.last().expect("a node is open");
            self.demands
                .untake(self.frames[place.frame].options[self.bits[place.next - 1] as usize]);
        }
    }

    fn skip(&mut self, _: OptionId) {
        self.partial = self.open.len();
        self.drop_next();
    }

    fn close(&mut self, _: &[OptionId]) {
        self.current = self.open.pop().expect("a node is open");
        let Place { frame, live, bits, next, options, spent, .. } = self.current;
        if self.partial > self.open.len() || next < self.bits.len() {
            self.partial = self.open.len();
        } else if next - bits > 1 {
            self.sliced.window.saw(options, self.sliced.window.spent - spent);
        }
        if self.open.is_empty() {
            // Any other node is copied afresh from its parent, but the root may be searched again.
            self.live.truncate(live + self.frames[frame].words);
            for &bit in &self.bits[bits..next] {
                self.live[live + bit as usize / 64] |= 1 << (bit % 64);
            }
        }
        self.bits.truncate(bits);
    }
}
