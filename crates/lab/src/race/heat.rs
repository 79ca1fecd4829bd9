//! Timing one row, with as few runs as will still be fair to every column.

use std::io;
use std::path::Path;
use std::time::Duration;

use dlx::Method;

use super::Terms;
use super::file::{Column, File, Table};
use super::rows::Task;
use super::solvers::Entrant;
use crate::bounds::Bounds;
use crate::series::{Series, runs_differ};
use crate::{Finding, Instance, Run, shuffled_with_costs};

const TIMEOUT: Duration = Duration::from_secs(60);

/// One cell of the table.
#[derive(Clone)]
pub(super) struct Mark {
    /// A column's name, or that of a method.
    pub(super) name: String,
    pub(super) time: Bounds,
    pub(super) slowest: Bounds,
    pub(super) typical: Option<Run>,
    /// Who made the time, if the column had a choice.
    pub(super) credit: Option<String>,
}

/// What was wrong, failed or was absent.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) wrong: Vec<String>,
    pub(super) other: Vec<String>,
}

/// The runs behind one cell.
struct Lane<'a> {
    name: String,
    column: &'a Column,
    /// The fastest counts in each run, and goes first in the next.
    entrants: Vec<Entrant<'a>>,
    series: Series,
}

pub(super) struct Heat<'a> {
    pub(super) file: &'a File,
    pub(super) table: &'a Table,
    pub(super) terms: &'a Terms,
    pub(super) row: &'a str,
    pub(super) task: Task,
    pub(super) notes: &'a mut Notes,
}

/// The methods that a column compares.
pub(super) fn methods(column: &Column) -> impl Iterator<Item = Method> {
    let is_in = |method: &Method| {
        column.methods_except.as_ref().is_some_and(|out| !out.contains(&method.to_string()))
    };
    Method::ALL.iter().copied().filter(is_in)
}

/// A limit at which a rival has surely lost to this wall time.
fn to_beat(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(1.2 * seconds + 0.003).unwrap_or(Duration::MAX)
}

impl<'a> Heat<'a> {
    /// A mark for each column, which for a column of methods follows those of its methods.
    pub(super) fn run(mut self) -> io::Result<Vec<Mark>> {
        let table = self.table;
        let needs_shuffled = table.columns.iter().any(|column| column.shuffled);
        let shuffle = |tidy: &Instance| {
            let mixed = Instance::new(&tidy.name, shuffled_with_costs(&tidy.problem, 1), tidy.job);
            tidy.expected.iter().cloned().fold(mixed, Instance::expecting)
        };
        let shuffled: Vec<_> =
            self.task.instances.iter().filter(|_| needs_shuffled).map(shuffle).collect();

        // The columns take turns, so that a slow spell of the machine falls on all of them.
        let plain = table.columns.iter().filter(|column| !column.solvers().is_empty());
        let mut lanes = plain.map(|column| self.lane(column)).collect::<io::Result<Vec<_>>>()?;
        while lanes.iter().any(Lane::is_open) {
            for lane in lanes.iter_mut().filter(|lane| lane.is_open()) {
                self.advance(lane, &shuffled, Duration::MAX)?;
            }
        }
        let favourite = lanes.iter().find_map(|lane| lane.series.median()?.method);

        let mut marks: Vec<Mark> = Vec::new();
        let mut timed: Vec<Mark> = lanes.iter().rev().map(|lane| self.mark(lane)).collect();
        for column in &table.columns {
            if !column.solvers().is_empty() {
                marks.extend(timed.pop());
            } else if let Some(names) = &column.best_of {
                let best = best(column, marks.iter().filter(|mark| names.contains(&mark.name)));
                marks.push(best);
            } else {
                let each = self.each_method(column, favourite.as_deref(), &shuffled)?;
                let best = best(column, each.iter());
                marks.extend(each.into_iter().chain([best]));
            }
        }
        Ok(marks)
    }

    /// Only the best method matters, so the others run just long enough to show that they are not
    /// it. The one that answered for an earlier column is the likeliest, and goes first.
    fn each_method(
        &mut self,
        column: &'a Column,
        favourite: Option<&str>,
        shuffled: &[Instance],
    ) -> io::Result<Vec<Mark>> {
        let build = self.build(column)?;
        let lane = |method: Method| Lane {
            name: method.to_string(),
            column,
            entrants: vec![Entrant::method(method, column, build)],
            series: self.series(column),
        };
        let mut lanes: Vec<Lane> = methods(column).map(lane).collect();
        let mut order: Vec<&mut Lane> = lanes.iter_mut().collect();
        order.sort_by_key(|lane| Some(lane.name.as_str()) != favourite);
        let mut cutoff = Duration::MAX;
        for lane in order {
            while lane.is_open() {
                self.advance(lane, shuffled, cutoff)?;
            }
            cutoff = cutoff.min(to_beat(lane.series.time(|run| run.seconds).most));
        }
        Ok(lanes.iter().map(|lane| self.mark(lane)).collect())
    }

    fn build(&self, column: &Column) -> io::Result<&'a Path> {
        let build =
            if column.other_build { self.terms.other.as_ref() } else { Some(&self.terms.program) };
        let missing = || io::Error::other("this race needs another build to compare with");
        build.map(AsRef::as_ref).ok_or_else(missing)
    }

    fn series(&self, column: &Column) -> Series {
        let differ = self.table.median || runs_differ(&self.task.instances);
        let asked = self.terms.repeats.or(self.table.runs.map(|runs| runs.get().into()));
        let seeds = Some(self.table.seeds.len()).filter(|&seeds| seeds > 0);
        let runs = asked.or(seeds).unwrap_or(if differ { 5 } else { 3 }).max(1);
        let most = if column.unseeded { self.task.instances.len().max(1) } else { runs };
        Series::new(runs.min(most), differ)
    }

    fn lane(&mut self, column: &'a Column) -> io::Result<Lane<'a>> {
        let (build, mut entrants) = (self.build(column)?, Vec::new());
        for name in column.solvers().iter().map(|name| self.task.filled(name)) {
            match self.file.solvers.get(&name) {
                None => {
                    let strategy = name.parse().map_err(io::Error::other)?;
                    entrants.push(Entrant::strategy(strategy, column, build));
                }
                Some(solver) if self.task.instances.iter().all(|at| solver.can_take(at)) => {
                    let found = solver.entrants(&name, build, self.terms);
                    self.notes.other.extend(found.is_empty().then(|| format!("{name} is absent")));
                    entrants.extend(found);
                }
                Some(_) => {}
            }
        }
        Ok(Lane { name: column.name.clone(), column, entrants, series: self.series(column) })
    }

    /// Adds the lane's next run: the next instance, and the next seed once all have had one.
    fn advance(
        &mut self,
        lane: &mut Lane,
        shuffled: &[Instance],
        cutoff: Duration,
    ) -> io::Result<()> {
        let instances = if lane.column.shuffled { shuffled } else { &self.task.instances };
        let (round, cycle) = (lane.series.runs.len(), instances.len().max(1));
        let takes_seeds = self.table.median || runs_differ(instances);
        let seed = if takes_seeds { (round / cycle) as u64 } else { 0 };

        let mut runs: Vec<Run> = Vec::new();
        for entrant in &lane.entrants {
            let finished = runs.iter().map(|run| to_beat(run.time(|run| run.seconds).most));
            let limit = finished.fold(self.limit(lane.column, entrant).min(cutoff), Duration::min);
            let at = instances.get(round % cycle);
            let mut run = entrant.run((&self.task, at), seed, limit, self.terms)?;
            if self.terms.monitor.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let name = entrant.name();
            if at.is_none_or(|instance| instance.expected.is_none()) {
                // Where no answer is declared, the first one is what the others are held to.
                let (answer_of, answers) = (&self.task.answer_of, &mut self.task.answers);
                match answer_of.get(&name).or(answers.get(&(round % cycle))) {
                    Some(answer) => run.hold_to(answer),
                    None if run.finding.is_answer() => {
                        answers.insert(round % cycle, run.finding.clone());
                    }
                    None => {}
                }
            }
            self.notes.take(&mut run, entrant, self.row);
            if entrant.is_peer() {
                run.strategy = Some(name);
            }
            runs.push(run);
        }
        let rank = |run: &Run| {
            let time = run.time(self.clock());
            (time.most, time.least)
        };
        let is_faster = |&one: &usize, &two: &usize| {
            rank(&runs[one]).partial_cmp(&rank(&runs[two])).unwrap_or(std::cmp::Ordering::Equal)
        };
        let winner = (0..runs.len()).min_by(is_faster).expect("an open lane has entrants");
        lane.entrants[..=winner].rotate_right(1);
        if !takes_seeds {
            lane.entrants.truncate(1);
        }
        lane.series.runs.push(runs.swap_remove(winner));
        Ok(())
    }

    fn limit(&self, column: &Column, entrant: &Entrant) -> Duration {
        let asked = self.terms.peer_timeout.filter(|_| entrant.is_peer()).or(self.terms.timeout);
        let limit = asked.or(self.table.timeout.map(|seconds| seconds.0)).unwrap_or(TIMEOUT);
        column.timeout.map_or(limit, |own| own.0.min(limit))
    }

    fn clock(&self) -> fn(&Run) -> f64 {
        if self.table.wall_clock { |run| run.seconds } else { |run| run.cpu_seconds }
    }

    fn mark(&self, lane: &Lane) -> Mark {
        let (series, clock) = (&lane.series, self.clock());
        let time = if series.runs.is_empty() { Bounds::NEVER } else { series.time(clock) };
        let typical = series.median();
        let maker = typical.as_ref().and_then(|run| run.method.clone().or(run.strategy.clone()));
        let is_obvious = |maker: &String| match &lane.entrants[..] {
            [Entrant::Engine(engine)] => engine.to_string().starts_with(maker),
            _ => *maker == lane.name,
        };
        Mark {
            name: lane.name.clone(),
            time,
            slowest: Bounds::highest(&series.times(clock)),
            credit: maker.filter(|maker| !is_obvious(maker)),
            typical,
        }
    }
}

impl Lane<'_> {
    fn is_open(&self) -> bool {
        !self.entrants.is_empty() && !self.series.is_settled()
    }
}

impl Notes {
    /// Notes a wrong answer or a failure. A solution that was not shown counts as wrong.
    fn take(&mut self, run: &mut Run, entrant: &Entrant, row: &str) {
        if run.finding == Finding::Solution && !run.verified && run.fault.is_none() {
            run.fault = Some("it showed no solution".into());
        }
        let name = entrant.name();
        match (&run.fault, &run.finding) {
            (Some(fault), found) => {
                self.wrong.push(format!("{name} on {row} found {found}: {fault}"))
            }
            (_, Finding::Failed(cause))
                if !cause.ends_with(&dlx::StopReason::GaveUp.to_string()) =>
            {
                self.other.push(format!("{name} failed on {row}: {cause}"));
            }
            _ => {}
        }
    }
}

/// The fastest of `marks`, under the name of `column`.
fn best<'m>(column: &Column, marks: impl Iterator<Item = &'m Mark>) -> Mark {
    let marks: Vec<&Mark> = marks.collect();
    let time = Bounds::lowest(&marks.iter().map(|mark| mark.time).collect::<Vec<_>>());
    let winner = marks.into_iter().find(|mark| mark.time.most == time.most);
    Mark {
        name: column.name.clone(),
        time,
        slowest: winner.map_or(Bounds::NEVER, |mark| mark.slowest),
        typical: winner.and_then(|mark| mark.typical.clone()).filter(|run| run.fault.is_none()),
        credit: winner.map(|mark| mark.credit.as_ref().unwrap_or(&mark.name).clone()),
    }
}
