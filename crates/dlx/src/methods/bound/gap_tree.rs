//! A tree search on bitsets below one node, with that node's prices held still.
//!
//! A solution's surpluses must fit the gap between the node's bound and the limit. The options are
//! numbered by surplus, so spending some of the gap just shortens the set of live ones.

use fearless_simd::{Level, dispatch};

use super::backlog::Backlog;
use super::open::Open;
use super::prices::Prices;
use crate::budget::Context;
use crate::model::{ColourMasks, Lists};
use crate::{ItemId, OptionId};

/// The most words of the masks, and of the live sets on a path.
const MOST_WORDS: usize = 1 << 20;

const NONE: u32 = u32::MAX;

/// Taking an option, or leaving an optional item uncovered although its price counts on a cover.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) surplus: f64,
    choice: Choice,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Take(OptionId),
    Spare(ItemId),
}

/// A node's moves, by rising surplus.
pub(super) struct Moves {
    pub(super) all: Vec<Move>,
    /// The items that have a move for being left uncovered, and so need exactly one move.
    is_spared: Vec<bool>,
    /// What the node's undecided options cost at least.
    pub(super) bound: f64,
}

impl Moves {
    pub(super) fn new(open: &Open, prices: &Prices, bound: f64, context: &Context) -> Self {
        let take =
            |&o: &OptionId| Move { surplus: prices.surplus(o).max(0.0), choice: Choice::Take(o) };
        let mut all = Vec::from_iter(open.live().iter().map(take));
        let mut is_spared = Vec::from_iter(open.problem.items().map(|item| {
            open.range(item) == (0, 1) && open.room(item) == 1 && prices.price(item) < 0.0
        }));
        for entry in open.live().iter().flat_map(|&option| open.problem.entries(option)) {
            is_spared[entry.item.index()] &= entry.colour.is_none();
        }
        let spare = |item| Move { surplus: -prices.price(item), choice: Choice::Spare(item) };
        all.extend(open.problem.items().filter(|item| is_spared[item.index()]).map(spare));
        all.sort_unstable_by_key(|one| (one.surplus.abs().to_bits(), one.choice));
        context.charge(0, (60 * all.len() + 4 * is_spared.len()) as u64);
        Self { all, is_spared, bound }
    }
}

/// An item, or a colour of one. Its mask holds the moves that go when it has no room left.
#[derive(Clone, Copy)]
struct Demand {
    need: i32,
    room: i32,
    /// Each of its moves has at least this share of its surplus to put down to it.
    share: f64,
}

/// An open node.
#[derive(Clone, Copy)]
struct Frame {
    /// Where its live moves and its needy demands start.
    live: usize,
    needy: usize,
    /// The demand whose moves are its branches. With every need met, all moves are.
    demand: u32,
    /// The move that led here, and the surpluses of the path.
    last: u32,
    spent: f64,
}

pub(super) struct GapTree<'t> {
    open: &'t Open<'t>,
    backlog: &'t Backlog<'t>,
    moves: &'t Moves,
    surpluses: Vec<f64>,
    uses: Lists<u32>,
    demands: Vec<Demand>,
    words: usize,
    masks: Vec<u64>,
    live: Vec<u64>,
    needy: Vec<u32>,
    frames: Vec<Frame>,
    /// What the surpluses may add up to: by the limit, and at most the first move left out.
    gap: f64,
    limit: Option<i64>,
    /// The most that further options can take off a solution's cost.
    rebate: i64,
    level: Level,
    nodes: u64,
    ticks: u64,
}

impl<'t> GapTree<'t> {
    /// A search for the solutions whose surpluses add up to less than move number `count` has,
    /// unless its tables would be too large.
    pub(super) fn new(
        open: &'t Open<'t>,
        (moves, count): (&'t Moves, usize),
        backlog: &'t Backlog<'t>,
        context: &Context,
    ) -> Option<Self> {
        let (problem, own) = (open.problem, &moves.all[..count]);
        let (mut numbers, mut demands) = (vec![NONE; problem.item_count()], Vec::new());
        let add = |demands: &mut Vec<Demand>, need: u32, room: u32| {
            demands.push(Demand { need: need as i32, room: room.min(1 << 30) as i32, share: 1.0 });
            demands.len() as u32 - 1
        };
        for item in problem.items() {
            let need = open.range(item).0.max(moves.is_spared[item.index()].into());
            if need > 0 {
                numbers[item.index()] = add(&mut demands, need, open.room(item));
            }
        }
        let (mut uses, mut colours, mut rebate) = (Lists::default(), ColourMasks::default(), 0);
        let needy = Vec::from_iter(0..demands.len() as u32);
        for one in own {
            match one.choice {
                Choice::Spare(item) => uses.push(numbers[item.index()]),
                Choice::Take(option) => {
                    rebate += problem.cost(option).min(0);
                    for entry in problem.entries(option) {
                        let number = &mut numbers[entry.item.index()];
                        if *number == NONE {
                            *number = add(&mut demands, 0, open.room(entry.item));
                        }
                        let coloured = |c| colours.number(*number, c, || add(&mut demands, 0, 1));
                        uses.push(entry.colour.map_or(*number, coloured));
                    }
                }
            }
            let needs = uses.open().iter().filter(|&&at| (at as usize) < needy.len()).count();
            for &at in &*uses.open() {
                demands[at as usize].share = demands[at as usize].share.min(1.0 / needs as f64);
            }
            uses.close();
        }
        let words = count.div_ceil(64);
        context.charge(0, (500 + 10 * uses.values().len() + 4 * numbers.len()) as u64);
        let size = (demands.len() + count) * words + needy.len() * needy.len().min(count) / 4;
        (size <= MOST_WORDS).then_some(())?;
        let mut masks = vec![0; demands.len() * words];
        uses.pairs().for_each(|(bit, at)| masks[at as usize * words + bit / 64] |= 1 << (bit % 64));
        (0..words).for_each(|word| colours.complete(&mut masks, |at| at as usize * words + word));
        let mut tree = Self {
            open,
            backlog,
            moves,
            surpluses: own.iter().map(|one| one.surplus).collect(),
            uses,
            demands,
            words,
            ticks: masks.len() as u64,
            masks,
            live: vec![u64::MAX; words],
            needy,
            frames: Vec::new(),
            gap: moves.all.get(count).map_or(f64::INFINITY, |first| first.surplus),
            limit: None,
            rebate,
            level: context.level,
            nodes: 0,
        };
        tree.read_limit();
        tree.open_node(Frame { live: 0, needy: 0, demand: NONE, last: NONE, spent: 0.0 }, context);
        Some(tree)
    }

    fn read_limit(&mut self) {
        self.limit = self.backlog.limit();
        let gap = self.backlog.allowed(self.open).map(|most| most - self.moves.bound);
        self.gap = self.gap.min(gap.unwrap_or(f64::INFINITY));
    }

    /// Searches for about `ticks`, and says whether that has finished it.
    pub(super) fn run(&mut self, ticks: u64, context: &Context) -> bool {
        self.read_limit();
        dispatch!(self.level, _simd => {
            while !self.frames.is_empty() && self.ticks < ticks {
                self.advance(context);
            }
        });
        context.charge(std::mem::take(&mut self.nodes), std::mem::take(&mut self.ticks));
        self.frames.is_empty()
    }

    /// Tries the next branch of the innermost open node, or closes that.
    #[inline(always)]
    fn advance(&mut self, context: &Context) {
        let frame = self.frames[self.frames.len() - 1];
        let live = &self.live[frame.live..];
        let next = match frame.demand {
            NONE => first_common(live, live),
            demand => first_common(live, &self.masks[demand as usize * self.words..]),
        };
        let Some(bit) = next.filter(|&bit| frame.spent + self.surpluses[bit] <= self.gap) else {
            self.frames.pop();
            return self.close(frame);
        };
        self.live[frame.live + bit / 64] ^= 1 << (bit % 64);
        let live = self.live.len();
        self.live.extend_from_within(frame.live..);
        for &at in &self.uses[bit] {
            let demand = &mut self.demands[at as usize];
            (demand.need, demand.room) = (demand.need - 1, demand.room - 1);
            if demand.room == 0 {
                let mask = &self.masks[at as usize * self.words..];
                self.live[live..].iter_mut().zip(mask).for_each(|(live, mask)| *live &= !mask);
            }
            self.ticks += 5 + (live - frame.live) as u64 / 3;
        }
        let spent = frame.spent + self.surpluses[bit];
        self.open_node(Frame { live, last: bit as u32, spent, ..frame }, context);
    }

    /// Examines a node, which comes with its parent's needy demands, and opens it if it has branches.
    #[inline(always)]
    fn open_node(&mut self, mut frame: Frame, context: &Context) {
        let affordable = self.surpluses.partition_point(|&s| frame.spent + s <= self.gap);
        self.live.truncate(frame.live + affordable.div_ceil(64));
        if let Some(last) = self.live.get_mut(frame.live + affordable / 64) {
            *last &= (1 << (affordable % 64)) - 1;
        }
        self.nodes += 1;
        let parents = std::mem::replace(&mut frame.needy, self.needy.len());
        match self.choose(frame, parents) {
            Some(NONE) if !self.offer(frame.last, context) => self.close(frame),
            Some(demand) => self.frames.push(Frame { demand, ..frame }),
            None => self.close(frame),
        }
    }

    #[inline(always)]
    fn close(&mut self, frame: Frame) {
        self.live.truncate(frame.live);
        self.needy.truncate(frame.needy);
        if frame.last != NONE {
            for &at in &self.uses[frame.last as usize] {
                let demand = &mut self.demands[at as usize];
                (demand.need, demand.room) = (demand.need + 1, demand.room + 1);
            }
        }
    }

    /// Lists a node's needy demands, and gives the one with the fewest branches. `None` at a dead end.
    #[inline(always)]
    fn choose(&mut self, frame: Frame, parents: usize) -> Option<u32> {
        let (live, mut spent, mut best) = (&self.live[frame.live..], frame.spent, (i32::MAX, NONE));
        self.ticks += 70;
        for at in parents..frame.needy {
            let at = self.needy[at];
            let Demand { need, share, .. } = self.demands[at as usize];
            if need <= 0 {
                continue;
            }
            self.needy.push(at);
            self.ticks += 6 + live.len() as u64 / 2;
            let mask = &self.masks[at as usize * self.words..][..live.len()];
            spent += share * self.surpluses[first_common(live, mask)?];
            let count: u32 = live.iter().zip(mask).map(|(a, b)| (a & b).count_ones()).sum();
            if (count as i32) < need || spent > self.gap {
                return None;
            }
            best = best.min((count as i32 - need, at));
        }
        Some(best.1)
    }

    /// Offers the path and one more move, and says whether adding further options could matter.
    fn offer(&mut self, last: u32, context: &Context) -> bool {
        let path = self.frames.iter().map(|frame| frame.last).chain([last]).skip(1);
        let mut taken = self.open.taken().to_vec();
        taken.extend(path.filter_map(|bit| match self.moves.all[bit as usize].choice {
            Choice::Take(option) => Some(option),
            Choice::Spare(_) => None,
        }));
        let cost = self.backlog.forced + self.open.problem.total_cost(&taken);
        self.ticks += 50 + 4 * taken.len() as u64;
        if self.limit.is_none_or(|limit| cost < limit) {
            self.backlog.offer(&taken, context);
            self.read_limit();
        }
        self.limit.is_none_or(|limit| cost.saturating_add(self.rebate) < limit)
    }
}

#[inline(always)]
fn first_common(live: &[u64], mask: &[u64]) -> Option<usize> {
    let word = live.iter().zip(mask).position(|(live, mask)| live & mask != 0)?;
    Some(64 * word + (live[word] & mask[word]).trailing_zeros() as usize)
}
