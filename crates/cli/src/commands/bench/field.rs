//! The flags that say who takes part in a comparison, and on what terms.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::{Method, Strategy};
use polycover_lab::{Command, Comparison, Contestant, RULES};

use crate::error::{Error, Result};
use crate::{interrupt, search};

/// Stands for no rule: the strategy's own way of branching.
const OWN_RULE: &str = "default";

#[derive(clap::Args)]
#[command(next_help_heading = "Solvers")]
pub(super) struct FieldArgs {
    /// The strategies to compare [default: links,bits,auto, unless there are --methods]
    #[arg(long, alias = "strategy", value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = search::strategy())]
    strategies: Vec<Strategy>,

    /// Methods of the engine, each run alone
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = method())]
    methods: Vec<Method>,

    /// Branching rules, each tried with links, bits and auto
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = OWN_RULE)]
    #[arg(value_parser = PossibleValuesParser::new([&[OWN_RULE], RULES].concat()))]
    rules: Vec<String>,

    /// Thread counts, each tried with every strategy
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', default_value = "1")]
    #[arg(value_parser = search::threads)]
    threads: Vec<usize>,

    /// An outside solver, which gets Knuth's format on standard input or as {file}
    #[arg(long = "solver", value_name = "NAME=COMMAND", value_parser = outside)]
    solvers: Vec<Contestant>,

    /// The solver that times are compared with [default: the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,

    /// Runs of each solver on each problem, each with the next instance or seed [default: 3, or 5
    /// for a family]
    #[arg(long, value_name = "N")]
    pub(super) repeats: Option<NonZeroUsize>,

    /// The limit for one run [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = search::seconds)]
    pub(super) timeout: Option<Duration>,

    /// Memory for the search's tables, such as 512M or 8G
    #[arg(long, value_name = "SIZE", value_parser = search::size)]
    memory: Option<usize>,

    /// The seed of the first run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .try_map(|name| name.parse::<Method>())
}

/// This program, which every run of the engine starts afresh.
pub(super) fn program() -> Result<&'static OsStr> {
    crate::PROGRAM.get().map(AsRef::as_ref).ok_or_else(|| Error::new("the program has no name"))
}

fn outside(text: &str) -> std::result::Result<Contestant, &'static str> {
    let is_name = |name: &str| !name.is_empty() && !name.contains(char::is_whitespace);
    let (name, command) = text
        .split_once('=')
        .filter(|(name, _)| is_name(name))
        .ok_or("give a name and a command, as in dlx1=./dlx1")?;
    match shlex::split(command) {
        Some(words) if !words.is_empty() => Ok(Contestant::outside(name, Command::new(words))),
        _ => Err("the command is empty or has an open quotation mark"),
    }
}

impl FieldArgs {
    /// Every combination of the engine's settings, and then the outside solvers.
    pub(super) fn contestants(&self) -> Result<Vec<Contestant>> {
        let worker = [program()?, "bench".as_ref(), "--worker".as_ref()];
        let strategies = match (&self.strategies[..], &self.methods[..]) {
            ([], []) => &[Strategy::Links, Strategy::Bits, Strategy::Auto],
            (named, _) => named,
        };
        let strategies = strategies.iter().map(|&strategy| {
            let branches = matches!(strategy, Strategy::Links | Strategy::Bits | Strategy::Auto);
            (Contestant::engine(strategy), branches)
        });
        let methods = self.methods.iter().map(|&method| {
            (Contestant::method(method), matches!(method, Method::Links | Method::Bits))
        });
        let mut field = Vec::new();
        for (engine, branches) in strategies.chain(methods) {
            let mut plain = engine.isolated(worker);
            if let Some(bytes) = self.memory {
                plain = plain.memory(bytes);
            }
            for rule in if branches { &self.rules[..] } else { &self.rules[..1] } {
                let ruled = plain.clone().named_rule(rule).filter(|_| branches);
                let ruled = ruled.unwrap_or_else(|| plain.clone());
                field.extend(self.threads.iter().map(|&threads| ruled.clone().threads(threads)));
            }
        }
        field.extend(self.solvers.iter().cloned());

        let mut names: Vec<String> = field.iter().map(Contestant::to_string).collect();
        names.sort();
        match names.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::new(format_args!("two solvers are named {:?}", pair[0]))),
            None => Ok(field),
        }
    }

    pub(super) fn comparison(&self, field: &[Contestant]) -> Result<Comparison> {
        let mut comparison =
            Comparison::new(field.iter().cloned()).seed(self.seed).monitor(interrupt::monitor());
        if let Some(repeats) = self.repeats {
            comparison = comparison.repeats(repeats.get());
        }
        if let Some(timeout) = self.timeout {
            comparison = comparison.timeout(timeout);
        }
        let Some(name) = &self.baseline else { return Ok(comparison) };
        comparison.baseline(name).ok_or_else(|| {
            let names = field.iter().map(Contestant::to_string).collect::<Vec<_>>().join(", ");
            Error::new(format_args!(
                "there is no solver {name:?}; choose the baseline from {names}"
            ))
        })
    }
}
