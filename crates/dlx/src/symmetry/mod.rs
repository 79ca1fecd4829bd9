//! Counting faster, and counting classes, when a problem is symmetric.
//!
//! A count becomes a weighted sum of plain counts. Methods, checkpoints and jobs only ever see the
//! plain counts, and nothing here runs one.

mod breaking;
mod burnside;
mod classes;
mod column;
mod detect;
mod domain;
mod elements;
mod fixed;
mod group;
mod listing;
mod orbits;
mod shortcut;
mod size;
mod spare;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use burnside::Formula;
pub use classes::Classes;
use domain::Domain;
use elements::Elements;
use group::Group;
pub(crate) use listing::ClassFilter;
pub(crate) use shortcut::{LIKELY_GAIN, Search, Shortcut, ShortcutSource};
pub(crate) use size::breaking_ticks;
pub(crate) use spare::Sparer;
pub(crate) use terms::Sum;

use crate::budget::Context;
use crate::{Budget, OptionId, Problem, Settings, StopReason};

/// Why maps were refused, or cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymmetryError {
    /// A generator is shorter than the problem or than another, or repeats or skips a number.
    #[error("map number {} is not a permutation of the options", .0 + 1)]
    NotAPermutation(usize),
    /// The generators make more than [`Symmetry::MAX_ORDER`] maps.
    #[error("the maps generate more than {} symmetries", Symmetry::MAX_ORDER)]
    TooLarge,
    /// The symmetry was made for another problem.
    #[error("the symmetry belongs to another problem")]
    OtherProblem,
    /// Which maps apply differs so much from solution to solution that there is no
    /// [`Plan`](crate::Plan).
    #[error("these symmetries are too irregular for a count in parts; count in a single run")]
    TooIrregular,
    /// The budget ran out while the maps were examined.
    #[error(transparent)]
    Stopped(#[from] StopReason),
    /// A map takes an option to one that adds something else to a [`Measure`](crate::Measure).
    #[error("the symmetry does not keep what is being added up")]
    ChangesMeasure,
}

/// A group of maps on the options of a problem.
///
/// Two solutions are in one class when a map carries one to the other. A map need not carry every
/// solution to a solution: the engine works out when it does, so a wrong map cannot spoil a plain
/// count. A clone shares the data.
///
/// ```
/// use dlx::{OptionId, Problem, Solver, Symmetry};
///
/// // A row of three cells, covered by dominoes and single squares.
/// let mut builder = Problem::builder();
/// let [a, b, c] = [builder.primary(), builder.primary(), builder.primary()];
/// for cells in [&[a][..], &[b], &[c], &[a, b], &[b, c]] {
///     builder.option(cells.iter().copied())?;
/// }
/// let problem = builder.build();
/// let mirror = Symmetry::new(&problem, &[[2, 1, 0, 4, 3].map(OptionId::new).to_vec()])?;
///
/// let solver = Solver::new(&problem);
/// assert_eq!(solver.count_symmetric(&mirror)?.count(), Some(3u32.into()));
/// assert_eq!(solver.count_distinct(&mirror)?.count(), Some(2u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symmetry(Arc<Data>);

#[derive(Debug)]
struct Data {
    problem: Problem,
    group: Arc<Group>,
    /// The different domains, each with the maps that have it. Maps that never apply are in none.
    domains: Vec<(Domain, Elements)>,
}

impl Symmetry {
    /// The most maps that a group may have. A cube has 48, and a torus of 32 by 32 squares 8,192.
    pub const MAX_ORDER: usize = 8192;

    /// The group that `generators` make, each listing the image of every option in order.
    ///
    /// When an option's image is missing from the problem, as the mirror image of a piece may be,
    /// make the permutations longer: numbers past the last option stand for the missing ones.
    pub fn new(problem: &Problem, generators: &[Vec<OptionId>]) -> Result<Self, SymmetryError> {
        let mut context = Context::aside(&Settings::default().start());
        context.memory_share = f64::INFINITY;
        Self::build(problem, generators, &context)
    }

    /// As [`new`](Self::new), but it stops when `budget` runs out.
    pub fn within(
        problem: &Problem,
        generators: &[Vec<OptionId>],
        budget: &Budget,
    ) -> Result<Self, SymmetryError> {
        Self::build(problem, generators, &Context::aside(budget))
    }

    fn build(
        problem: &Problem,
        generators: &[Vec<OptionId>],
        context: &Context,
    ) -> Result<Self, SymmetryError> {
        let size = generators.first().map_or(0, Vec::len).max(problem.option_count());
        if let Some(at) = generators.iter().position(|map| !is_permutation(map, size)) {
            return Err(SymmetryError::NotAPermutation(at));
        }
        let group = Arc::new(Group::generate(size, generators, Self::MAX_ORDER, context)?);
        let domains = find_domains(problem, &group, context)?;
        Ok(Self(Arc::new(Data { problem: problem.clone(), group, domains })))
    }

    /// The same maps on a problem that has the same options.
    pub(crate) fn on(&self, problem: &Problem, context: &Context) -> Result<Self, StopReason> {
        let (group, domains) =
            (self.0.group.clone(), find_domains(problem, self.group(), context)?);
        Ok(Self(Arc::new(Data { problem: problem.clone(), group, domains })))
    }

    /// The identity alone, under which every solution is a class of its own.
    pub fn none(problem: &Problem) -> Self {
        Self::new(problem, &[]).expect("no generator, no fault")
    }

    /// Every map of the group, the identity first, as the images of the problem's options.
    pub fn maps(&self) -> impl Iterator<Item = &[OptionId]> {
        let options = self.0.problem.option_count();
        (0..self.group().all().len()).map(move |g| &self.group().map(g)[..options])
    }

    fn group(&self) -> &Group {
        &self.0.group
    }

    pub(crate) fn check(&self, problem: &Problem) -> Result<(), SymmetryError> {
        let own = &self.0.problem;
        let same = (own.item_count(), own.option_count())
            == (problem.item_count(), problem.option_count())
            && own.items().all(|item| own.item(item) == problem.item(item))
            && own.options().all(|option| own.entries(option) == problem.entries(option));
        if same { Ok(()) } else { Err(SymmetryError::OtherProblem) }
    }

    fn select(&self, keep: impl Fn(&Domain) -> bool) -> Elements {
        let kept = self.0.domains.iter().filter(|(domain, _)| keep(domain));
        kept.flat_map(|(_, maps)| maps.iter()).collect()
    }

    /// The subgroup that carries every solution to a solution.
    fn total(&self) -> Elements {
        self.group().preserving(&self.select(Domain::is_whole))
    }

    /// The solutions that each of `maps` carries to a solution.
    fn domain(&self, maps: &Elements) -> Domain {
        let mut common = Domain::whole(&self.0.problem);
        for (domain, owners) in &self.0.domains {
            if owners.iter().any(|g| maps.has(g)) {
                common.intersect(domain);
            }
        }
        common
    }

    /// The maps that are known to apply wherever all of `maps` do.
    fn closure(&self, maps: &Elements) -> Elements {
        let common = self.domain(maps);
        self.select(|domain| common.implies(domain))
    }
}

fn is_permutation(map: &[OptionId], size: usize) -> bool {
    let mut unseen = vec![true; size];
    map.len() == size && map.iter().all(|to| unseen.get_mut(to.index()).is_some_and(std::mem::take))
}

/// A total map after `g` has the domain of `g`, so few maps need examining.
fn find_domains(
    problem: &Problem,
    group: &Group,
    context: &Context,
) -> Result<Vec<(Domain, Elements)>, StopReason> {
    let mut total = Elements::IDENTITY;
    let mut partial: Vec<(usize, Option<Domain>)> = Vec::new();
    // The cosets of `total` whose domain is known.
    let mut known = total;
    for g in group.all().iter() {
        if known.has(g) {
            continue;
        }
        let fresh = match Domain::of(problem, group.map(g), context)? {
            Some(domain) if domain.is_whole() => {
                total = group.span(&total.with(g));
                known = total;
                0
            }
            domain => {
                partial.push((g, domain));
                partial.len() - 1
            }
        };
        for &(g, _) in &partial[fresh..] {
            total.iter().for_each(|member| known.insert(group.product(member, g)));
        }
    }
    let (mut domains, mut done) = (vec![(Domain::whole(problem), total)], total);
    for (g, domain) in partial {
        if let Some(domain) = domain.filter(|_| !done.has(g)) {
            let coset = group.coset(&total, g);
            done = done.iter().chain(coset.iter()).collect();
            domains.push((domain, coset));
        }
    }
    Ok(domains)
}
