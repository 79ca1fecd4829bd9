//! The built-in benchmarks, which `suite.toml` lists.

use std::sync::LazyLock;

use dlx::Problem;
use serde::Deserialize;

use crate::{Finding, Instance, Job, generate, shuffled_with_costs};

static SUITE: LazyLock<Suite> =
    LazyLock::new(|| toml::from_str(include_str!("suite.toml")).expect("the suite is sound"));

#[derive(Deserialize)]
struct Suite {
    group: Vec<Group>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    name: String,
    job: Job,
    cases: Vec<Listed>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    name: String,
    recipe: String,
    answers: Vec<String>,
    #[serde(default)]
    more: Vec<String>,
    #[serde(default)]
    shuffle: bool,
}

/// A benchmark: one instance or a family of them, each with a known answer.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    group: &'static str,
    pub(crate) job: Job,
    listed: &'static Listed,
}

impl Case {
    /// Every case. The groups `enumerate`, `count`, `first` and `none` are the suite. The groups
    /// whose names start with `held-out` are never profiled, so they show whether tuning is general.
    /// Those that start with `wide` are families of many kinds, few of them tilings.
    pub fn all() -> impl Iterator<Item = Self> {
        SUITE.group.iter().flat_map(|group| {
            group.cases.iter().map(|listed| Self { group: &group.name, job: group.job, listed })
        })
    }

    /// Its group.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// Its name, which no other case has.
    pub fn name(&self) -> &'static str {
        &self.listed.name
    }

    /// Whether `name` is its own, its group's, or `held-out` or `wide` for all such groups.
    pub fn answers_to(&self, name: &str) -> bool {
        let is_stem = ["held-out", "wide"].contains(&name) && self.group.starts_with(name);
        is_stem || [self.name(), self.group].contains(&name)
    }

    /// What [`generate`] makes it from: with seed 0, or with the seeds from 1 for a family.
    pub fn recipe(&self) -> &'static str {
        &self.listed.recipe
    }

    /// The right answer for [`Self::instance`].
    pub fn answer(&self) -> Finding {
        self.answer_at(0)
    }

    /// Builds its problem. Only a family heeds `seed`, and its instances have the seeds from 1.
    pub fn problem(&self, seed: u64) -> Problem {
        self.made_from(self.recipe(), seed)
    }

    /// Builds its first instance, with the job that its answer fits.
    pub fn instance(&self) -> Instance {
        self.instances().next().expect("every case has an answer")
    }

    /// Builds each of its instances. A solver is judged by its median over them.
    pub fn instances(&self) -> impl Iterator<Item = Instance> + use<> {
        let (case, listed) = (*self, self.listed);
        let seeded = (0..listed.answers.len()).map(|index| (&listed.recipe, index));
        seeded.chain(listed.more.iter().map(|recipe| (recipe, 0))).map(move |(recipe, index)| {
            let problem = case.made_from(recipe, index as u64 + 1);
            Instance::new(case.name(), problem, case.job).expecting(case.answer_at(index))
        })
    }

    fn made_from(&self, recipe: &str, seed: u64) -> Problem {
        let seed = if self.listed.answers.len() > 1 { seed } else { 0 };
        let problem = generate(recipe, seed).expect("the suite's recipes are sound");
        if self.listed.shuffle { shuffled_with_costs(&problem, seed) } else { problem }
    }

    fn answer_at(&self, index: usize) -> Finding {
        Finding::declared(self.job, &self.listed.answers[index]).expect("the answers fit the jobs")
    }
}
