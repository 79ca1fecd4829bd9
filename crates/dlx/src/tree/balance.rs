//! A replay of the parallel split on more threads than a test machine has.
//!
//! Real walks run one slice at a time, each on the clock of its imagined thread, and give work
//! away by the rules of `search` and `branch`. Time is counted in ticks, so the result repeats.

use super::branch::{SETUP_FACTOR, SLICE};
use super::{Found, Goal, Tree, Walk};
use crate::methods::bits::BITS;
use crate::testing::{context, dominoes, queens};
use crate::{Problem, Residual, Subproblem};

/// The ticks of waking a thread.
const WAKING: u64 = 50_000;

struct Running {
    residual: Residual,
    walk: Box<dyn Walk>,
    clock: u64,
    may_donate_at: u64,
}

fn start(problem: &Problem, sub: &Subproblem, now: u64) -> Option<Running> {
    let residual = problem.restrict(sub)?;
    let walk = (BITS.walk)(residual.problem(), &context(1));
    let setup = WAKING + Tree::set_up(problem);
    let may_donate_at = now + setup * (SETUP_FACTOR + 1);
    Some(Running { residual, walk, clock: now + setup, may_donate_at })
}

/// The solutions, and the time at which the last thread finishes.
fn replay(problem: &Problem, threads: usize) -> (u64, u64) {
    let mut running = Vec::from_iter(start(problem, &Subproblem::default(), 0));
    let (mut solutions, mut end) = (0, 0);
    while let Some(next) = (0..running.len()).min_by_key(|&task| running[task].clock) {
        let idle = running.len() < threads;
        let task = &mut running[next];
        let gift = (idle && task.clock >= task.may_donate_at).then(|| task.walk.donate()).flatten();
        let thief = gift.and_then(|(sub, _)| start(task.residual.problem(), &sub, task.clock));
        let mut found = Found::new(Goal::Count);
        let finished = task.walk.run(u64::MAX, SLICE, &mut found);
        task.clock += found.ticks;
        (solutions, end) = (solutions + found.solutions, end.max(task.clock));
        // A finished task keeps its thread until the others' clocks catch up, one turn later.
        if finished && found.nodes == 0 {
            running.swap_remove(next);
        }
        running.extend(thief);
    }
    (solutions, end)
}

fn assert_balanced(name: &str, problem: &Problem, expected: u64, threads: usize) {
    let ((solutions, alone), (shared, together)) = (replay(problem, 1), replay(problem, threads));
    assert_eq!([solutions, shared], [expected; 2]);
    let efficiency = 100 * alone / (threads as u64 * together);
    println!("{name}: {efficiency}% of a perfect split on {threads} threads");
    assert!(efficiency >= 80);
}

// The counts are from OEIS A000170 and A099390.

#[test]
fn four_threads_stay_busy_on_a_short_search() {
    assert_balanced("15 queens", &queens(15), 2_279_184, 4);
}

#[test]
#[ignore = "a measurement for docs/performance.md, which wants a release build"]
fn sixty_four_threads_stay_busy_on_searches_of_seconds() {
    assert_balanced("16 queens", &queens(16), 14_772_512, 64);
    assert_balanced("dominoes 8x9", &dominoes(8, 9), 108_435_745, 64);
}
