//! Who runs in a column: the engine, or the outside programs that are there and can take the row.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dlx::{Method, Problem, Strategy};

use super::Terms;
use super::file::{Column, Kind, Solver};
use super::rows::Task;
use crate::{Command, Contestant, Finding, Instance, Job, Run};

/// A solver that is ready to start.
pub(super) enum Entrant<'a> {
    Engine(Contestant),
    Outside { name: String, solver: &'a Solver, program: PathBuf },
}

impl Kind {
    fn of(problem: &Problem) -> Self {
        let mut ranges = problem.items().filter_map(|item| problem.multiplicity(item));
        let mut entries = problem.options().flat_map(|option| problem.entries(option));
        if ranges.any(|range| range != (1..=1)) {
            Self::Multiplicities
        } else if entries.any(|entry| entry.colour.is_some()) {
            Self::Colours
        } else {
            Self::Plain
        }
    }
}

impl Solver {
    pub(super) fn can_take(&self, instance: &Instance) -> bool {
        let fits = match (&instance.expected, self.count_bits) {
            (Some(Finding::Count(count)), Some(bits)) => count.bits() <= bits,
            _ => true,
        };
        fits && self.takes.as_ref().is_none_or(|kinds| kinds.contains(&Kind::of(&instance.problem)))
    }

    /// One entrant, one for each build that a name ending in `*` stands for, or none if absent.
    pub(super) fn entrants(&self, name: &str, build: &Path, terms: &Terms) -> Vec<Entrant<'_>> {
        let entrant =
            |name: &str, program| Entrant::Outside { name: name.into(), solver: self, program };
        if self.program == "polycover" {
            return vec![entrant(name, build.into())];
        }
        let peers =
            terms.peers.iter().flat_map(|top| ["", "bin", "venv/bin"].map(|sub| top.join(sub)));
        let places =
            peers.chain(build.parent().filter(|beside| *beside != Path::new("")).map(Into::into));
        let Some(stem) = self.program.strip_suffix('*') else {
            let found = places.map(|place| place.join(&self.program)).find(|path| path.is_file());
            return found.into_iter().map(|program| entrant(name, program)).collect();
        };
        let files = places.filter_map(|place| place.read_dir().ok()).flatten().flatten();
        let mut builds: Vec<_> = files
            .map(|file| (file.file_name().to_string_lossy().into_owned(), file.path()))
            .collect();
        builds.retain(|(name, path)| name.starts_with(stem) && path.is_file());
        builds.sort();
        builds.into_iter().map(|(name, program)| entrant(&name, program)).collect()
    }
}

impl Entrant<'_> {
    pub(super) fn strategy(strategy: Strategy, column: &Column, build: &Path) -> Self {
        Self::engine(Contestant::engine(strategy), column, build)
    }

    pub(super) fn method(method: Method, column: &Column, build: &Path) -> Self {
        Self::engine(Contestant::method(method), column, build)
    }

    /// The engine runs in a process of its own, as the peers do.
    fn engine(plain: Contestant, column: &Column, build: &Path) -> Self {
        let worker = [build.as_os_str(), "bench".as_ref(), "--worker".as_ref()];
        Self::Engine(plain.threads(column.threads.unwrap_or(1)).isolated(worker))
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Engine(contestant) => contestant.to_string(),
            Self::Outside { name, .. } => name.clone(),
        }
    }

    pub(super) fn is_peer(&self) -> bool {
        matches!(self, Self::Outside { solver, .. } if solver.program != "polycover")
    }

    /// One run on an instance, or of the whole command if there is none.
    pub(super) fn run(
        &self,
        (task, instance): (&Task, Option<&Instance>),
        seed: u64,
        limit: Duration,
        terms: &Terms,
    ) -> io::Result<Run> {
        let (name, solver, program) = match (self, instance) {
            (Self::Outside { name, solver, program }, _) => (name, solver, program),
            (Self::Engine(engine), Some(at)) => return engine.run(at, seed, limit, &terms.monitor),
            (Self::Engine(_), None) => return Ok(Run::new(Finding::Unsupported)),
        };
        let is_first = instance.is_some_and(|instance| instance.job == Job::First);
        let parts = [(&solver.args, true), (&solver.first, is_first), (&solver.seeded, seed > 0)];
        let mut words = vec![OsString::from(program)];
        for word in parts.into_iter().filter(|(_, is_due)| *is_due).flat_map(|(words, _)| words) {
            let filled = task.filled(word);
            match word.as_str() {
                "{flags}" => words.extend(filled.split_whitespace().map(Into::into)),
                _ => words.push(filled.into()),
            }
        }
        let mut command = Command::new(words);
        if let Some((before, after)) = &solver.count_between {
            command = command.count_between(before, after);
        }
        if solver.says_read {
            command = command.untimed_reading();
        }
        match instance {
            Some(at) => Contestant::outside(name, command).run(at, seed, limit, &terms.monitor),
            None => command.run(limit, &terms.monitor),
        }
    }
}
