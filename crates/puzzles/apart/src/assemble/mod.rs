//! A search for assemblies that turns back as soon as some pieces are locked.
//!
//! Pieces that cannot part when they are alone cannot part among others. So a partial assembly is
//! dropped when it has pieces without any play, or pieces that a whole assembly has shown to lock.

mod fewest;
mod forecast;
mod node;
mod partial;
mod tables;

use std::ops::Range;

use dlx::{OptionId, StopReason, Subproblem};

pub(crate) use self::forecast::Forecast;
use self::node::{Node, Path};
use self::partial::Partial;
use self::tables::Number;
pub(crate) use self::tables::Tables;
use crate::agenda::Agenda;
use crate::graph;
use crate::meter::Meter;
use crate::slide::{Fate, Slider};

const STEPS_PER_REPORT: usize = 1024;

/// A part of the tree.
#[derive(Clone)]
pub(crate) struct Task {
    /// The part of the symmetry's classes that it lies in.
    pub(crate) part: usize,
    forced: Vec<Number>,
    /// The options that it may take, the forced ones included.
    live: Vec<Number>,
    /// Whether the forced options are an assembly that another task has seen to.
    is_seen: bool,
    /// Its share of the whole tree, if sibling branches are equally large.
    share: f64,
}

impl Task {
    /// The task of searching `sub`, which is one of `parts`. `None` if it plainly has no assembly.
    pub(crate) fn new(
        tables: &Tables,
        sub: &Subproblem,
        (part, parts): (usize, usize),
    ) -> Option<Self> {
        let mut is_live = vec![true; tables.options.len()];
        let forbidden = sub.forbidden.iter().filter_map(|&option| tables.number(option));
        forbidden.for_each(|number| is_live[usize::from(number)] = false);
        let live = (0..).zip(is_live).filter_map(|(number, is_live)| is_live.then_some(number));
        let forced = sub.forced.iter().map(|&option| tables.number(option));
        let (forced, share) = (forced.collect::<Option<_>>()?, 1.0 / parts as f64);
        Some(Self { part, forced, live: live.collect(), is_seen: false, share })
    }
}

/// Takes each assembly that comes apart, which the slider has loaded.
pub(crate) type Keeper<'k> = dyn FnMut(&mut Slider, &[OptionId]) -> Result<(), StopReason> + 'k;

/// One thread's search.
pub(crate) struct Assembler<'a> {
    tables: &'a Tables<'a>,
    path: Path<'a>,
    partial: Partial<'a>,
    /// The open nodes, each with the share of the tree under each of its branches.
    nodes: Vec<(Node, f64)>,
    /// The share of the tree that was its own to do when it last told the monitor.
    share_left: f64,
    options: Vec<OptionId>,
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(tables: &'a Tables<'a>) -> Self {
        let (path, partial) = (Path::new(tables), Partial::new(tables));
        Self { tables, path, partial, nodes: Vec::new(), share_left: 0.0, options: Vec::new() }
    }

    #[inline]
    fn open(&mut self, task: &Task, live: Range<usize>, meter: &mut Meter) -> Option<Node> {
        match task.forced.get(self.path.taken.len()) {
            Some(&option) => self.path.force(option, live),
            None => self.path.open(live, meter),
        }
    }

    /// Leaves the innermost open node.
    #[inline]
    fn close(&mut self) {
        self.nodes.pop();
        self.path.undo().into_iter().for_each(|option| self.partial.pop(option));
    }

    /// Searches a task, less what it hands to idle threads.
    pub(crate) fn search(
        &mut self,
        task: &Task,
        agenda: &Agenda<Task>,
        slider: &mut Slider,
        keep: &mut Keeper,
    ) -> Result<(), StopReason> {
        let live = self.path.start(&task.live);
        let root = self.open(task, live, &mut slider.meter);
        self.nodes.extend(root.map(|root| root.sharing(task.share)));
        self.share_left = task.share;
        let mut steps = 0usize;
        while let Some((node, share)) = self.nodes.last_mut() {
            let Some(branch) = node.branches.next() else {
                self.close();
                continue;
            };
            let (option, share) = (self.path.live[branch], *share);
            let live = self.path.take(option, node.rest(), &mut slider.meter)?;
            let Some(node) = self.open(task, live, &mut slider.meter) else {
                self.path.undo();
                continue;
            };
            let is_complete = node.is_complete;
            self.nodes.push(node.sharing(share));
            if self.partial.push(option) {
                self.close();
            } else if is_complete && !(task.is_seen && self.path.taken.len() == task.forced.len()) {
                self.judge(slider, keep)?;
            } else if agenda.is_short() {
                self.share_out(task, agenda);
            }
            steps += 1;
            if steps.is_multiple_of(STEPS_PER_REPORT) {
                self.report(&slider.meter);
            }
        }
        self.report(&slider.meter);
        Ok(())
    }

    fn report(&mut self, meter: &Meter) {
        let left = self.nodes.iter().map(|(node, share)| node.branches.len() as f64 * share).sum();
        meter.account.advance(std::mem::replace(&mut self.share_left, left) - left);
    }

    /// Takes a whole assembly apart. If it is locked, it turns back to where the lock closed.
    fn judge(&mut self, slider: &mut Slider, keep: &mut Keeper) -> Result<(), StopReason> {
        self.options.clear();
        self.options.extend(self.path.taken.iter().map(|&n| self.tables.options[usize::from(n)]));
        slider.load_options(self.tables.reduction, &self.options)?;
        match slider.fate()? {
            Fate::Apart => {
                self.options.sort_unstable();
                keep(slider, &self.options)?;
            }
            // These very options are not met again, so there is nothing to remember.
            Fate::Locked(lock) if lock == graph::first(self.path.taken.len()) => self.close(),
            Fate::Locked(lock) => {
                self.partial.learn(lock, &mut slider.meter)?;
                while self.partial.pieces.len() > lock.ilog2() as usize {
                    self.close();
                }
            }
            Fate::Stays => {}
        }
        Ok(())
    }

    /// Hands the untried branches of the shallowest node that has any to another thread.
    fn share_out(&mut self, task: &Task, agenda: &Agenda<Task>) {
        // The innermost node has yet to try a branch, so to give all of them away is no progress.
        let outer = self.nodes.len() - 1;
        let mut nodes = self.nodes[..outer].iter_mut().enumerate();
        let Some((depth, (node, share))) = nodes.find(|(_, (node, _))| !node.branches.is_empty())
        else {
            return;
        };
        let forced = self.path.taken[..depth].to_vec();
        let live = [&forced, &self.path.live[node.branches.start..node.end]].concat();
        let share = *share * node.branches.len() as f64;
        self.share_left -= share;
        agenda.add(Task { part: task.part, forced, live, is_seen: node.is_complete, share });
        node.branches.start = node.branches.end;
    }
}
