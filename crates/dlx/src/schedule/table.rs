//! Which method serves which job. A new method needs a row here, and nothing else in this folder.

use std::pin::Pin;
use std::rc::Rc;

use super::tuning::{DESCENT, GLANCE, OPENING, ORDERING};
use crate::methods::bits::{BITS, SUPPORT};
use crate::methods::links::LINKS;
use crate::methods::{self, Ending, Job, Run};
use crate::{Method, Problem, Strategy};

/// A method under way.
pub(super) type Work<'v> = Pin<Box<dyn Future<Output = Ending> + 'v>>;

pub(super) struct Row {
    pub(super) method: Method,
    pub(super) start: for<'v> fn(Rc<Run<'v>>) -> Work<'v>,
    /// The strategies that use it.
    strategies: &'static [Strategy],
    /// The jobs that it can finish on any problem, given time and memory.
    finishes: &'static [Job],
    /// The jobs in which it looks for a first solution, or for a proof that there is none. It
    /// retires once a solution is known.
    pub(super) scouts: &'static [Job],
    /// The jobs to which it adds solutions, though it never knows that it has them all.
    helps: &'static [Job],
    /// Whether it takes part beside others. This must cost next to nothing.
    suits: fn(&Problem, Job) -> bool,
    /// Its head start on a small problem: in a count, and in other jobs.
    opening: (f64, f64),
    /// Its claim on memory, beside the other methods'.
    pub(super) memory: f64,
}

macro_rules! start {
    ($run:path $(, $argument:expr)?) => {
        |run| Box::pin(async move { $run(&run $(, $argument)?).await })
    };
}

use Job::{Best, Count, First, List, Refute, Sample, SampleMany, Usage};
use Strategy::Auto;

const SEARCHES: &[Job] = &[First, List, Count, Sample, SampleMany, Best, Usage];

/// Among equals, an earlier row goes first.
const TABLE: &[Row] = &[
    Row {
        method: Method::Bits,
        start: start!(methods::backtrack::run, BITS),
        strategies: &[Auto, Strategy::Bits],
        finishes: SEARCHES,
        scouts: &[],
        helps: &[],
        suits: |_, _| true,
        opening: (GLANCE, OPENING),
        memory: 1.0,
    },
    Row {
        method: Method::Links,
        start: start!(methods::backtrack::run, LINKS),
        strategies: &[Strategy::Links],
        finishes: SEARCHES,
        scouts: &[],
        helps: &[],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 1.0,
    },
    Row {
        method: Method::Repair,
        start: start!(methods::repair::run),
        strategies: &[Auto],
        finishes: &[],
        scouts: &[First, Best],
        helps: &[List],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 0.1,
    },
    Row {
        method: Method::Ahead,
        start: start!(methods::ahead::run),
        strategies: &[Auto],
        finishes: &[First],
        scouts: &[],
        helps: &[],
        suits: |problem, _| methods::ahead::suits(problem),
        opening: (0.0, DESCENT),
        memory: 2.0,
    },
    Row {
        method: Method::Learn,
        start: start!(methods::learn::run),
        strategies: &[Auto, Strategy::Learn],
        finishes: &[First, List, Count, Sample, SampleMany, Best, Usage, Refute],
        scouts: &[],
        helps: &[],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 3.0,
    },
    Row {
        method: Method::Dive,
        start: start!(methods::dive::run),
        strategies: &[Auto],
        finishes: &[],
        scouts: &[First, Best],
        helps: &[List],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 2.0,
    },
    Row {
        method: Method::Memo,
        start: start!(methods::memo::run),
        strategies: &[Auto, Strategy::Memo],
        finishes: &[Count, Sample, SampleMany, Best, Usage],
        scouts: &[First, List],
        helps: &[],
        suits: |_, _| true,
        opening: (ORDERING, 0.0),
        memory: 12.0,
    },
    Row {
        method: Method::Components,
        start: start!(methods::components::run),
        strategies: &[Auto],
        finishes: &[Count],
        scouts: &[],
        helps: &[],
        suits: |problem, _| methods::components::suits(problem),
        opening: (0.0, 0.0),
        memory: 3.0,
    },
    Row {
        method: Method::Trie,
        start: start!(methods::trie::run),
        strategies: &[Auto],
        finishes: SEARCHES,
        scouts: &[],
        helps: &[],
        suits: |problem, _| methods::trie::suits(problem),
        opening: (0.0, 0.0),
        memory: 1.0,
    },
    Row {
        method: Method::Support,
        start: start!(methods::backtrack::challenge, SUPPORT),
        strategies: &[Auto],
        finishes: SEARCHES,
        scouts: &[],
        helps: &[],
        // Where `ahead` takes part, it sees all that this would.
        suits: |problem, job| {
            methods::bits::suits_support(problem)
                && !(job == First && methods::ahead::suits(problem))
        },
        opening: (0.0, 0.0),
        memory: 1.0,
    },
    Row {
        method: Method::Bound,
        start: start!(methods::bound::run),
        strategies: &[Auto, Strategy::Links, Strategy::Bits],
        finishes: &[Best],
        scouts: &[],
        helps: &[],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 8.0,
    },
    Row {
        method: Method::Weights,
        start: start!(methods::weights::run),
        strategies: &[Auto],
        finishes: &[],
        scouts: SEARCHES,
        helps: &[],
        suits: |_, _| true,
        opening: (0.0, 0.0),
        memory: 2.0,
    },
];

/// Which methods may run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Strategy(Strategy),
    Only(Method),
}

impl Choice {
    pub(crate) const AUTO: Self = Self::Strategy(Auto);
}

impl Row {
    pub(super) fn can_finish(&self, job: Job) -> bool {
        self.finishes.contains(&job)
    }

    pub(super) fn suits(&self, problem: &Problem, job: Job) -> bool {
        (self.suits)(problem, job)
    }

    pub(super) fn opening(&self, job: Job) -> f64 {
        if matches!(job, Count | Usage | Sample | SampleMany) {
            self.opening.0
        } else {
            self.opening.1
        }
    }
}

/// The rows that take part in a job.
pub(super) fn rows(choice: Choice, job: Job) -> impl Iterator<Item = &'static Row> + Clone {
    TABLE.iter().filter(move |row| {
        let (finishes, scouts) = (row.can_finish(job), row.scouts.contains(&job));
        match choice {
            Choice::AUTO => {
                row.strategies.contains(&Auto) && (finishes || scouts || row.helps.contains(&job))
            }
            Choice::Strategy(strategy) => row.strategies.contains(&strategy) && finishes,
            Choice::Only(Method::Symmetry) => row.method == Method::Bits && job.is_count(),
            Choice::Only(method) => row.method == method && (finishes || scouts && job == First),
        }
    })
}

/// Whether any of the chosen methods does the job.
pub(crate) fn can_do(choice: Choice, job: Job) -> bool {
    rows(choice, job).next().is_some()
}
