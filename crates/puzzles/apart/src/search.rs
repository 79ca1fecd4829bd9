//! Going through a puzzle's assemblies on every core.
//!
//! Symmetric assemblies come apart alike, so only one of each class is tried.

use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread;

use dlx::{
    Answer, Budget, OptionId, Outcome, SolveError, Stats, StopReason, Strategy, Subproblem,
    Symmetry,
};
use polycover_polyform::Reduction;
use polycover_spec::Plan;

use crate::Levels;
use crate::agenda::Agenda;
use crate::assemble::{Assembler, Forecast, Tables, Task};
use crate::meter::{Account, Meter};
use crate::slide::{Fate, Slider};

/// A search that is forecast to take more ticks than this is weighed against the engine's.
const LONG_TICKS: f64 = 1e8;

/// The engine's trial takes this share of the forecast, and at most [`LONG_TICKS`].
const TRIAL_SHARE: f64 = 0.03;

/// The most of the forecast that goes into dropping hopeless options first.
const NARROWING_SHARE: f64 = 0.1;

/// The engine must be this many times as quick, since it leaves more assemblies to be tried.
const ENGINE_MARGIN: f64 = 2.0;

/// The assemblies that are handed to an idle thread at a time, at most.
const BATCH: usize = 256;

/// The results that may wait for the visitor.
const WAITING: usize = 64;

/// Which assemblies of a puzzle are meant.
#[derive(Clone, Copy, Debug)]
pub struct Assemblies<'a> {
    /// A puzzle that [`check`](crate::check) accepts.
    pub reduction: &'a Reduction,
    /// Only those with these options and without those.
    pub given: &'a Subproblem,
    /// It must [keep the pieces' groups](crate::keeps_groups).
    pub symmetry: &'a Symmetry,
    /// Whether each class of the symmetry counts once. If not, it only saves time.
    pub is_distinct: bool,
}

/// Takes a result to the visitor. It fails when that has seen enough.
type Emit<'e, T> = &'e mut dyn FnMut(T) -> Result<(), StopReason>;

/// Is shown an assembly that comes apart and is loaded, with all that it stands for.
trait Keep<T>: Fn(&mut Slider, Vec<Vec<OptionId>>, Emit<T>) -> Result<(), StopReason> + Sync {}

impl<T, F> Keep<T> for F where
    F: Fn(&mut Slider, Vec<Vec<OptionId>>, Emit<T>) -> Result<(), StopReason> + Sync
{
}

impl Assemblies<'_> {
    /// The levels of those that come apart, and the options of one whose level is the highest.
    pub fn levels(&self, budget: &Budget) -> Result<Outcome<(Levels, Vec<OptionId>)>, SolveError> {
        let found = Mutex::new((Levels::default(), Vec::new()));
        let keep = |slider: &mut Slider, mut members: Vec<Vec<OptionId>>, _: Emit<()>| {
            let level = slider.first_level()?;
            let (levels, highest) = &mut *found.lock().unwrap_or_else(PoisonError::into_inner);
            let is_higher = levels.highest() < Some(level);
            levels.add(level, members.len() as u64);
            if is_higher {
                *highest = members.swap_remove(0);
            }
            Ok(())
        };
        let (ending, stats) = self.search(budget, keep, |()| ControlFlow::Continue(()))?;
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(outcome(ending.map(|()| Some(found).filter(|(levels, _)| levels.count() > 0)), stats))
    }

    /// Shows `visit` the options and the plan of each that comes apart, until it breaks. The answer
    /// is the number that it saw. The order repeats only on one thread.
    pub fn each(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(Vec<OptionId>, Plan) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        let keep = |slider: &mut Slider, members: Vec<Vec<OptionId>>, emit: Emit<_>| {
            members.into_iter().try_for_each(|options| {
                let solution = self.reduction.solution(&options);
                slider.load(solution.pieces())?;
                emit((options, slider.plan(solution.pieces())?))
            })
        };
        let mut seen = 0;
        let (ending, stats) = self.search(budget, keep, |(options, plan)| {
            seen += 1;
            visit(options, plan)
        })?;
        Ok(outcome(ending.map(|()| (seen > 0).then_some(seen)), stats))
    }

    fn search<T: Send>(
        &self,
        budget: &Budget,
        keep: impl Keep<T>,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(Result<(), StopReason>, Stats), SolveError> {
        let (account, mut listing) = (Account::new(budget), Ok(Stats::default()));
        let ending = self.symmetry.given(self.given, &account.spending).and_then(|symmetry| {
            let keep = |slider: &mut Slider, options: &[OptionId], emit: Emit<T>| {
                let members = match self.is_distinct {
                    true => vec![options.to_vec()],
                    false => symmetry.class(options),
                };
                account.spending.met(members.len() as u64);
                keep(slider, members, emit)
            };
            let job = Job {
                reduction: self.reduction,
                symmetry: &symmetry,
                budget,
                account: &account,
                keep,
            };
            if budget.strategy() == Strategy::Auto && job.assemble(&mut visit)? {
                return Ok(());
            }
            job.sift(&mut listing, &mut visit)
        });
        let (mut stats, own) = (listing?, account.spending.stats());
        (stats.nodes, stats.ticks) = (stats.nodes + own.nodes, stats.ticks + own.ticks);
        stats.nodes_by_depth.clear();
        stats.elapsed = budget.elapsed();
        Ok((ending, stats))
    }
}

pub(crate) fn outcome<T>(ending: Result<Option<T>, StopReason>, stats: Stats) -> Outcome<T> {
    let settled = |found: Option<T>| found.map_or(Answer::Unsolvable, Answer::Solved);
    Outcome::new(ending.map_or_else(Answer::Stopped, settled), stats)
}

struct Job<'a, K> {
    reduction: &'a Reduction,
    symmetry: &'a Symmetry,
    budget: &'a Budget,
    account: &'a Account,
    /// Is shown one assembly of each class that comes apart.
    keep: K,
}

impl<K: Sync> Job<'_, K> {
    /// Does the job with the search that cuts locks off, unless that does not suit it.
    fn assemble<T: Send>(&self, visit: impl FnMut(T) -> ControlFlow<()>) -> Result<bool, StopReason>
    where
        K: Fn(&mut Slider, &[OptionId], Emit<T>) -> Result<(), StopReason>,
    {
        let (spending, problem) = (&self.account.spending, self.symmetry.problem());
        let Some(settled) = spending.settle(problem)? else { return Ok(true) };
        let mut meter = Meter::new(self.account);
        let Some(tables) = Tables::new(self.reduction, problem, &settled, &mut meter)? else {
            return Ok(false);
        };
        let classes = self.symmetry.classes(spending);
        let parts = classes.parts().iter().enumerate().rev();
        let tasks =
            parts.filter_map(|(at, sub)| Task::new(&tables, sub, (at, classes.parts().len())));
        let mut tasks: Vec<Task> = tasks.collect();
        let mut assembler = Assembler::new(&tables);
        let forecast = assembler.forecast(&tasks, &mut meter)?;
        if forecast.ticks > LONG_TICKS && self.engine_is_quicker(forecast)? {
            return Ok(false);
        }
        spending.trace(format_args!("locks are cut off from about {:.0} nodes", forecast.nodes));
        let until = meter.ticks.saturating_add((NARROWING_SHARE * forecast.ticks) as u64);
        tasks.iter_mut().try_for_each(|task| assembler.narrow(task, until, &mut meter))?;
        drop((assembler, meter));
        let agenda = Agenda::new(tasks);
        self.in_parallel(visit, |slider, emit| {
            let mut assembler = Assembler::new(&tables);
            agenda.work(|task| {
                assembler.search(&task, &agenda, slider, &mut |slider, options| match classes
                    .keeps(options, task.part)
                {
                    true => (self.keep)(slider, options, emit),
                    false => Ok(()),
                })
            })
        })?;
        Ok(true)
    }

    /// Whether the engine would go through the whole tree sooner, by its pace in a short trial.
    fn engine_is_quicker(&self, forecast: Forecast) -> Result<bool, StopReason> {
        let ticks = (TRIAL_SHARE * forecast.ticks).min(LONG_TICKS) as u64;
        let trial =
            self.budget.with(|own| own.strategy(Strategy::Bits).threads(1).tick_limit(ticks));
        let listed = trial.solver(self.symmetry.problem()).each(|_| ControlFlow::Continue(()));
        let Ok(Outcome { stats, .. }) = listed else { return Ok(false) };
        self.account.spending.spend(0, stats.ticks)?;
        let pace = stats.ticks as f64 / stats.nodes as f64;
        Ok(ENGINE_MARGIN * pace * forecast.nodes < forecast.ticks)
    }

    /// Does the job by trying each assembly that the engine lists. One thread takes the list, and
    /// hands parts of it to those that are idle.
    fn sift<T: Send>(
        &self,
        listing: &mut Result<Stats, SolveError>,
        visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), StopReason>
    where
        K: Fn(&mut Slider, &[OptionId], Emit<T>) -> Result<(), StopReason>,
    {
        let judge = |slider: &mut Slider, options: &[OptionId], emit: Emit<T>| {
            slider.load_options(self.reduction, options)?;
            let is_apart = !slider.is_rigid()? && slider.fate()? == Fate::Apart;
            if is_apart { (self.keep)(slider, options, emit) } else { Ok(()) }
        };
        self.account.spending.trace(format_args!("the engine lists the assemblies"));
        let (agenda, listing) =
            (Agenda::<Option<Vec<OptionId>>>::new(vec![None]), Mutex::new(listing));
        self.in_parallel(visit, |slider, emit| {
            agenda.work(|task| {
                if let Some(options) = task {
                    return judge(slider, &options, emit);
                }
                let (solver, mut ending) = (self.budget.solver(self.symmetry.problem()), Ok(()));
                let listed = solver.each_distinct(self.symmetry, |options| {
                    match self.account.spending.threads() > 1 && agenda.len() < BATCH {
                        true => agenda.add(Some(options.to_vec())),
                        false => ending = judge(slider, options, emit),
                    }
                    if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                if let Ok(Outcome { answer: Answer::Stopped(reason), .. }) = listed {
                    ending = ending.and(Err(reason));
                }
                **listing.lock().unwrap_or_else(PoisonError::into_inner) =
                    listed.map(|all| all.stats);
                ending
            })
        })
    }

    /// Runs `work` on each thread, and `visit` on this one. The first to fail or break ends all.
    fn in_parallel<T: Send>(
        &self,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
        work: impl Fn(&mut Slider, Emit<T>) -> Result<(), StopReason> + Sync,
    ) -> Result<(), StopReason> {
        let first = std::sync::OnceLock::new();
        let end = |ending: Result<(), StopReason>| {
            first.get_or_init(|| ending);
            self.account.halt();
            StopReason::Cancelled
        };
        let run = |emit: Emit<T>| {
            let mut slider = Slider::new(self.reduction.puzzle(), Meter::new(self.account));
            _ = work(&mut slider, emit).map_err(|reason| end(Err(reason)));
        };
        let mut show = |result| visit(result).continue_value().ok_or_else(|| end(Ok(())));
        thread::scope(|scope| {
            let ((sender, results), threads) =
                (sync_channel(WAITING), self.account.spending.threads());
            let started = (0..threads).take_while(|_| {
                let (sender, run) = (sender.clone(), &run);
                let work =
                    move || run(&mut |one| sender.send(one).map_err(|_| StopReason::Cancelled));
                threads > 1 && thread::Builder::new().spawn_scoped(scope, work).is_ok()
            });
            if started.count() == 0 {
                return run(&mut show);
            }
            drop(sender);
            _ = results.into_iter().try_for_each(show);
        });
        first.into_inner().unwrap_or(Ok(()))
    }
}
