//! With one thread and one seed, the work depends on nothing else.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{listed, one_thread};
use crate::methods::learn::tests::tight_problem;
use crate::testing::{dominoes, fixed, one_sided, packing, queens, tilings};
use crate::{Outcome, Problem, Solver, Subproblem};

fn work<T: Debug>(Outcome { answer, stats }: Outcome<T>) -> String {
    format!("{answer:?} {:?} {} {}", stats.method, stats.ticks, stats.nodes)
}

/// The trace and the result of a job, with a delay at every decision.
fn record(problem: &Problem, job: fn(Solver) -> String, delay: Duration) -> Vec<String> {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let kept = lines.clone();
    let settings = one_thread().seed(5).memory(1 << 28).trace(move |line| {
        std::thread::sleep(delay);
        kept.lock().unwrap().push(line.to_owned());
    });
    let result = job(settings.start().solver(problem));
    [std::mem::take(&mut *lines.lock().unwrap()), vec![result]].concat()
}

#[test]
fn every_job_does_the_same_work_on_an_idle_machine_and_a_busy_one() {
    let priced = tilings((6, 9), &fixed(3), |_, _| true, |number| (number * number % 23) as i64);
    type Ask = fn(Solver) -> String;
    let jobs: [(Problem, Ask); 10] = [
        (packing(15, 24, one_sided(6), 1), |s| work(s.node_limit(40_000).first().unwrap())),
        (queens(10), |s| format!("{:?}", listed(&s, 600).1)),
        (queens(12), |s| work(s.count().unwrap())),
        (dominoes(12, 14), |s| work(s.count().unwrap())),
        (queens(11), |s| {
            let mut draws = Vec::new();
            let outcome = s.sample(5, |solution| {
                draws.push(solution.to_vec());
                ControlFlow::Continue(())
            });
            format!("{} {draws:?}", work(outcome.unwrap()))
        }),
        (priced, |s| work(s.best().unwrap())),
        (queens(10), |s| work(s.usage().unwrap())),
        (queens(18), |s| {
            let Outcome { answer, stats } = s.node_limit(2_000_000).estimate().unwrap();
            work(Outcome::new(answer.map(|estimate| estimate.solutions), stats))
        }),
        (tight_problem(3, 40), |s| work(s.refute().unwrap())),
        (queens(12), |s| {
            // Saving follows the clock, and must not disturb the search.
            let parts = vec![Subproblem::default()];
            let partial = s.count_part_saving(parts, Duration::ZERO, |_| Duration::from_millis(3));
            partial.map(|partial| format!("{} {}", partial.count, partial.stats.ticks)).unwrap()
        }),
    ];
    let idle = jobs.each_ref().map(|(problem, job)| record(problem, *job, Duration::ZERO));
    let is_over = AtomicBool::new(false);
    let busy = std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let delay = Duration::from_micros(700);
        let busy = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            jobs.each_ref().map(|(problem, job)| record(problem, *job, delay))
        }));
        is_over.store(true, Relaxed);
        busy.unwrap()
    });
    for (number, (idle, busy)) in idle.iter().zip(&busy).enumerate() {
        assert!(idle.len() > 4, "job {number} was over before any decision: {idle:?}");
        assert_eq!(idle, busy, "job {number}");
    }
}
