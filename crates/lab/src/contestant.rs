//! Whoever takes part in a comparison: a setting of the engine, or an outside command.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use dlx::rules::BranchRule;
use dlx::{Method, Monitor, Strategy};

use crate::engine::{Request, rule_named};
use crate::{Command, Instance, Run};

/// A worker stops itself at the time limit, and is killed this much later if it has not.
const GRACE: Duration = Duration::from_secs(5);

/// A solver with a name. The settings of the engine do not affect an outside command.
#[derive(Clone)]
pub struct Contestant {
    name: Option<String>,
    command: Option<Command>,
    strategy: Strategy,
    method: Option<Method>,
    rule: Option<String>,
    own_rule: Option<Arc<dyn BranchRule>>,
    threads: usize,
    memory: Option<usize>,
    worker: Option<Vec<OsString>>,
}

impl Contestant {
    /// The engine on one thread, in this process.
    pub fn engine(strategy: Strategy) -> Self {
        Self {
            name: None,
            command: None,
            strategy,
            method: None,
            rule: None,
            own_rule: None,
            threads: 1,
            memory: None,
            worker: None,
        }
    }

    /// One method of the engine alone, on one thread and in this process.
    pub fn method(method: Method) -> Self {
        Self { method: Some(method), ..Self::engine(Strategy::Auto) }
    }

    /// An outside solver.
    pub fn outside(name: impl Into<String>, command: Command) -> Self {
        Self { name: Some(name.into()), command: Some(command), ..Self::engine(Strategy::Auto) }
    }

    /// Branches by one of [`RULES`](crate::RULES), or gives `None` for another name.
    pub fn named_rule(self, name: &str) -> Option<Self> {
        rule_named(name).map(|_| Self { rule: Some(name.into()), own_rule: None, ..self })
    }

    /// Branches by a rule of your own. It always runs in this process, and leaves the engine's fast
    /// path, as its rows say: compare its nodes with those of other rules, rather than its time.
    #[must_use]
    pub fn rule(self, name: impl Into<String>, rule: impl BranchRule + 'static) -> Self {
        Self { rule: Some(name.into()), own_rule: Some(Arc::new(rule)), ..self }
    }

    /// Uses this many threads; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps the search's tables within this many bytes.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Gives each run a fresh process, so that its memory can be measured and it starts as cold as
    /// an outside solver does. `worker` is a program and its first arguments; the program must pass
    /// the one that follows to [`serve_worker`](crate::serve_worker).
    #[must_use]
    pub fn isolated(self, worker: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { worker: Some(worker.into_iter().map(Into::into).collect()), ..self }
    }

    pub(crate) fn has_own_rule(&self) -> bool {
        self.own_rule.is_some() && self.command.is_none()
    }

    /// Makes one attempt and judges it. An error means that the attempt could not be started.
    pub fn run(
        &self,
        instance: &Instance,
        seed: u64,
        timeout: Duration,
        monitor: &Monitor,
    ) -> io::Result<Run> {
        let request = Request {
            job: instance.job,
            strategy: self.strategy.to_string(),
            method: self.method.map(|method| method.to_string()),
            rule: self.rule.clone(),
            threads: self.threads,
            memory: self.memory,
            seed,
            timeout,
        };
        let run = match (&self.command, &self.worker, &self.own_rule) {
            (Some(command), ..) => {
                let file = instance.file()?;
                command.filled(file, instance.job, seed).launch(
                    Some(file),
                    instance.job,
                    timeout,
                    monitor,
                )?
            }
            (None, Some(worker), None) => {
                let last = OsString::from(serde_json::to_string(&request)?);
                let command = Command::new(worker.iter().chain([&last])).untimed_reading();
                let timeout = timeout.saturating_add(GRACE);
                command.launch(Some(instance.file()?), instance.job, timeout, monitor)?
            }
            (None, _, rule) => request.run(&instance.problem, rule.clone(), monitor)?,
        };
        instance.judge(run)
    }
}

/// Its name: `bits`, `links/first`, `auto@2` or the name of an outside solver.
impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engine = self.method.map_or(self.strategy.name(), Method::name);
        f.write_str(self.name.as_deref().unwrap_or(engine))?;
        if self.command.is_some() {
            return Ok(());
        }
        if let Some(rule) = &self.rule {
            write!(f, "/{rule}")?;
        }
        match self.threads {
            0 => f.write_str("@all"),
            1 => Ok(()),
            threads => write!(f, "@{threads}"),
        }
    }
}

impl fmt::Debug for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contestant").field(&self.to_string()).finish()
    }
}
