//! Which kind of item a long count branches on first.
//!
//! The item with the fewest branches can be a poor choice where multiplicities differ: five copies
//! of a large piece have thousands of branches, yet settle nearly everything. So items are sorted
//! into kinds by their multiplicity, and putting each kind first or last is tried on a sample.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::budget::Context;
use crate::methods::run::Run;
use crate::rules::{BranchRule, Builtin, Candidate};
use crate::tree::{SMALLEST_SAMPLE, Tree, sampled_ticks};
use crate::{ItemId, Problem, StopReason};

/// Only so many kinds are tried, those with the most options.
const MOST_KINDS: usize = 4;

/// A branch of a later kind counts as this many, or as that many where it is only discouraged.
const LATER: u32 = 4096;
const DISCOURAGED: u32 = 3;

/// A round's samples are from so many to so many times as large as those of the round before.
const GROWTH: (f64, f64) = (2.0, 6.0);

/// A round is held once the job has cost as much as it will, if it has this many times that to go.
const WORTH_A_ROUND: f64 = 32.0;

/// Samples are rough, so in each round another order must look this many times quicker.
const MARGINS: [f64; 3] = [2.5, 1.5, 1.5];

/// An order that looks this many times slower than the best is not tried again.
const HOPELESS: f64 = 100.0;

/// Forced moves first, and then the fewest branches, each item's counted so many times.
struct Scaled(Vec<u32>);

impl BranchRule for Scaled {
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::Scaled)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        f64::from(candidate.branches - 1) * f64::from(self.0[candidate.item.index()])
    }
}

/// `None` is the plain choice.
type Order = Option<Arc<dyn BranchRule>>;

/// What has come of a look at the orders.
pub(super) enum Advice {
    GoOn,
    /// The first round is near, and may undo whatever else is decided before it.
    Wait,
    /// This order, which may take so many ticks, is worth a fresh start.
    Change(Order, f64),
}

pub(super) struct Kinds {
    /// The orders that are still in the running, the one in use first. Empty until they are needed.
    orders: Vec<Order>,
    /// The rounds so far, and the ticks of each sample in the last.
    rounds: usize,
    sample: f64,
    tree: Tree,
}

impl Kinds {
    pub(super) fn new(tree: Tree, is_wanted: bool) -> Self {
        let rounds = if is_wanted { 0 } else { MARGINS.len() };
        Self { orders: Vec::new(), rounds, sample: SMALLEST_SAMPLE / GROWTH.0, tree }
    }

    /// Holds a round if one is due on a search that has so many ticks `left`. Symmetry has shortened
    /// that search by the first factor, and may yet do so by the second.
    pub(super) async fn advance(
        &mut self,
        run: &Run<'_>,
        left: f64,
        (gained, hoped): (f64, f64),
    ) -> Result<Advice, StopReason> {
        let (context, rival, whole) = (&run.context, run.rival(), &run.task.problem);
        let budget = rival.map_or(left, |best| left.min(best.left)) / hoped / WORTH_A_ROUND;
        let Some(margin) = MARGINS.get(self.rounds).filter(|_| budget > self.sample) else {
            return Ok(Advice::GoOn);
        };
        if self.orders.is_empty() {
            self.orders = orders(whole);
        }
        let (count, set_up) = (self.orders.len() as f64, Tree::set_up(whole) as f64);
        let sample = (budget / count - set_up).min(GROWTH.1 * self.sample);
        let has_room = || context.require(2 * Tree::bytes(whole)).is_ok();
        if count < 2.0 || sample < GROWTH.0 * self.sample || !has_room() {
            return Ok(Advice::GoOn);
        }
        let spent = (context.ticks() as f64).max(rival.map_or(0.0, |best| best.spent));
        if spent < count * (sample + set_up) {
            return Ok(if self.rounds == 0 { Advice::Wait } else { Advice::GoOn });
        }
        let Some(residual) = run.residual().await? else { return Ok(Advice::GoOn) };
        (self.rounds, self.sample) = (self.rounds + 1, sample);
        let sizes = self.sizes(residual.problem(), context);
        context.check()?;
        let best = (0..sizes.len()).min_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).unwrap_or(0);
        let pays = margin * sizes[best] < sizes[0].min(left * gained);
        self.keep(&sizes, if pays { best } else { 0 }, HOPELESS * sizes[best]);
        Ok(if pays { Advice::Change(self.orders[0].clone(), sizes[best]) } else { Advice::GoOn })
    }

    /// Puts the `winner` first, and drops the others whose sizes are above `most`.
    fn keep(&mut self, sizes: &[f64], winner: usize, most: f64) {
        let others = (0..sizes.len()).filter(|&at| at != winner && sizes[at] <= most);
        self.orders =
            [winner].into_iter().chain(others).map(|at| self.orders[at].clone()).collect();
    }

    fn sizes(&self, problem: &Problem, context: &Context) -> Vec<f64> {
        let size = |order: &Order| {
            let mut own = context.serial();
            (own.rule, own.seed) = (order.clone(), own.seed.wrapping_add(self.rounds as u64));
            own.charge(0, Tree::set_up(problem));
            sampled_ticks(problem, self.sample, self.tree, &own)
        };
        let sizes = Vec::from_iter(self.orders.iter().map(size));
        let words = Vec::from_iter(sizes.iter().map(|size| format!("{size:.1e}")));
        context.trace(format_args!("orders of the kinds of item may take {}", words.join(", ")));
        sizes
    }
}

/// The plain choice, each kind first, each kind last, and items that need several discouraged.
fn orders(problem: &Problem) -> Vec<Order> {
    let kind = |item: ItemId| (problem.item(item).min, problem.item(item).max);
    let mut needy = Vec::from_iter(problem.items().filter(|&item| problem.item(item).min > 0));
    needy.sort_by_key(|&item| kind(item));
    let mut kinds = Vec::from_iter(needy.chunk_by(|&a, &b| kind(a) == kind(b)));
    let options = |items: &[ItemId]| items.iter().map(|&i| problem.options_with(i).len()).sum();
    kinds.sort_by_cached_key(|items| Reverse::<usize>(options(items)));
    let order = |is_first: &dyn Fn(ItemId) -> bool, later: u32| -> Order {
        let scales = problem.items().map(|item| if is_first(item) { 1 } else { later });
        Some(Arc::new(Scaled(scales.collect())))
    };
    let mut orders = vec![None];
    for own in kinds.iter().take(MOST_KINDS).map(|items| kind(items[0])) {
        // Of two kinds, one is last when the other is first.
        orders.extend((kinds.len() > 1).then(|| order(&|item| kind(item) == own, LATER)));
        orders.extend((kinds.len() > 2).then(|| order(&|item| kind(item) != own, LATER)));
    }
    if [1..2, 2..u32::MAX].iter().all(|needs| needy.iter().any(|&i| needs.contains(&kind(i).0))) {
        orders.push(order(&|item| kind(item).0 == 1, DISCOURAGED));
    }
    orders
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::learn::tests::tight_problem;
    use crate::testing::{queens, traced};
    use crate::{Settings, Solver, Strategy, Subproblem};

    #[test]
    fn every_order_gives_the_count_of_dancing_links() {
        let mut tried = 0;
        for problem in (0..60).map(|seed| tight_problem(2 * seed + 1, 16 + seed as usize % 12)) {
            let solver = Solver::new(&problem).threads(1);
            let expected = solver.clone().strategy(Strategy::Links).count().unwrap().answer;
            for rule in orders(&problem).into_iter().flatten() {
                assert_eq!(solver.clone().rule(rule).count().unwrap().answer, expected);
                tried += usize::from(expected != crate::Answer::Unsolvable);
            }
        }
        assert!(tried > 50, "{tried}");
    }

    /// `n` queens, of which eighteen form three solutions for six queens. The last item counts those.
    fn queens_in_blocks(n: usize) -> Problem {
        let (whole, blocks) = (queens(n), six_queens());
        let mut builder = whole.to_builder();
        let copies = builder.ranged(3..=3).unwrap();
        for corner in (0..n * n).filter(|at| at / n + 6 <= n && at % n + 6 <= n) {
            for block in &blocks {
                let squares =
                    block.iter().map(|at| crate::OptionId::new(corner + at / 6 * n + at % 6));
                let items =
                    squares.flat_map(|square| whole.entries(square)).map(|entry| entry.item);
                builder.option(items.chain([copies])).unwrap();
            }
        }
        builder.build()
    }

    /// The squares of the four solutions for six queens.
    fn six_queens() -> Vec<[usize; 6]> {
        [2, 3, 4, 5]
            .map(|step| std::array::from_fn(|row| 6 * row + (row + 1) * step % 7 - 1))
            .into()
    }

    struct LastItemFirst;

    impl BranchRule for LastItemFirst {
        fn score(&self, candidate: &Candidate) -> f64 {
            -(candidate.item.index() as f64)
        }
    }

    #[test]
    fn a_count_out_of_reach_starts_again_with_the_large_pieces() {
        let problem = queens_in_blocks(25);
        let by_links = Solver::new(&problem).strategy(Strategy::Links).rule(LastItemFirst);
        let expected = by_links.count().unwrap().count().unwrap();
        assert!(expected > 0u32.into());
        for threads in [1, 2] {
            let settings = Settings::default().threads(threads).tick_limit(20_000_000_000);
            let (outcome, trace) =
                traced(settings.clone(), |b| b.solver(&problem).count().unwrap());
            assert_eq!(outcome.count().as_ref(), Some(&expected));
            assert!(trace.contains("starts again with another kind of item first"));
            let part =
                settings.start().solver(&problem).count_part(vec![Subproblem::default()]).unwrap();
            assert_eq!((part.stopped, &part.count), (None, &expected));
        }
    }
}
