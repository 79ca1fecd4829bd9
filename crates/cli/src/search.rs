//! The flags that every search command takes.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::{Budget, Settings, Strategy};

use crate::{interrupt, output};

/// The engine uses no more than this.
const MAX_THREADS: usize = 1024;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = strategy())]
    pub(crate) strategy: Strategy,

    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub(crate) threads: Option<usize>,

    /// Stop after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,

    /// Memory for the search's tables, such as 512M or 8G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub(crate) memory: Option<usize>,

    /// Seed for every random choice
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// Print each decision of the scheduler on standard error
    #[arg(long)]
    trace: bool,
}

impl SearchArgs {
    /// Starts the clock on the one budget of a command, which Ctrl-C ends and the progress bar follows.
    pub(crate) fn start(&self) -> Budget {
        let mut settings =
            Settings::default().strategy(self.strategy).monitor(interrupt::monitor());
        if let Some(threads) = self.threads {
            settings = settings.threads(threads);
        }
        if let Some(timeout) = self.timeout {
            settings = settings.timeout(timeout);
        }
        if let Some(memory) = self.memory {
            settings = settings.memory(memory);
        }
        if let Some(seed) = self.seed {
            settings = settings.seed(seed);
        }
        if self.trace {
            settings = settings.trace(output::trace);
        }
        settings.start()
    }
}

pub(crate) fn strategy() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name()))
        .try_map(|name| name.parse::<Strategy>())
}

pub(crate) fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().map(NonZeroUsize::get).ok().filter(|&count| count <= MAX_THREADS);
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    // A century is no limit in practice, and can still be added to a clock reading.
    const LONGEST: f64 = 100.0 * 365.0 * 86_400.0;
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST))),
        _ => Err("give a number of seconds, such as 30 or 0.5".to_owned()),
    }
}

/// Reads bytes, or a multiple of 1024 written as `64K`, `512MB` or `1.5 GiB`.
pub(crate) fn size(text: &str) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(1),
        "m" | "mb" | "mib" => Some(2),
        "g" | "gb" | "gib" => Some(3),
        "t" | "tb" | "tib" => Some(4),
        _ => None,
    };
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024f64.powi(power)) as usize),
        _ => Err("give a size such as 512M or 8G".to_owned()),
    }
}

pub(crate) fn positive(text: &str) -> Result<u64, String> {
    text.parse().map(NonZeroU64::get).map_err(|_| "give a whole number, 1 or more".to_owned())
}
