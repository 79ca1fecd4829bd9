//! The arguments that say which problem is meant.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::spec::{Grid, Moves, Rule, Shorthand, Stock, Wrap};
use polycover_api::{Distinct, Input, Model};

use crate::error::{Error, Result};
use crate::{files, output};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Problem")]
pub(crate) struct InputArgs {
    /// A puzzle (.toml), a BurrTools file (.xmpuzzle), Knuth's format (.dlx) or a 0/1 matrix
    /// (.csv); - is standard input
    #[arg(help_heading = None, conflicts_with_all = ["board", "pieces", "moves", "count", "grid", "wrap", "rule"])]
    pub(crate) file: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) rest: PuzzleArgs,

    #[command(flatten)]
    pub(crate) given: GivenArgs,
}

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Problem")]
pub(crate) struct GivenArgs {
    /// Options of a .dlx problem, from 1, that every solution must use
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    force: Vec<usize>,

    /// Options of a .dlx problem, from 1, that no solution may use
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    forbid: Vec<usize>,
}

impl GivenArgs {
    pub(crate) fn open(&self, input: Input) -> Result<Model> {
        Model::from(input).given(&self.force, &self.forbid).map_err(Error::with_flag)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.force.is_empty() && self.forbid.is_empty()
    }
}

/// [`InputArgs`] without the file and the givens, for a command that has positional arguments of its own.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Problem")]
pub(crate) struct PuzzleArgs {
    /// In place of FILE: a size such as 6x10 or 3x4x5, a drawing such as '###/#.#/###', or spheres
    /// such as 'pyramid 5'
    /// (commas separate trays)
    #[arg(long, requires = "pieces")]
    pub(crate) board: Option<String>,

    /// The pieces for --board: names of sets, separated by commas (see `polycover sets`)
    #[arg(long, value_name = "SETS", requires = "board")]
    pieces: Option<String>,

    /// Copies of each piece: 3, a range such as 0..2, or any [default: 1]
    #[arg(long, requires = "board")]
    count: Option<Stock>,

    /// fixed, rotate or reflect [default: reflect on flat grids, rotate on solid ones]
    #[arg(long, requires = "board")]
    moves: Option<Moves>,

    /// square, cube, hex, triangle, prism, sphere, rhombic or tetra-octa
    /// [default: what the board and the pieces suggest]
    #[arg(long, requires = "board")]
    grid: Option<Grid>,

    /// Join the board's columns, rows or both, to make a cylinder or a torus
    #[arg(long, value_name = "EDGES", requires = "board")]
    wrap: Option<Wrap>,

    /// Rules for a solution, separated by commas: no-crossroads, fault-free, touch-edge
    #[arg(long, value_name = "RULES", value_delimiter = ',', requires = "board")]
    rule: Vec<Rule>,

    /// Take the cells with these labels off the board
    #[arg(long, value_name = "LABELS", value_delimiter = ',')]
    close: Vec<String>,

    /// Which problem of a BurrTools file, from 1
    #[arg(long, value_name = "N", conflicts_with = "board")]
    problem: Option<NonZeroUsize>,
}

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct DistinctArgs {
    /// Take solutions as one when a rotation or reflection of the board relates them;
    /// --distinct=rotation leaves reflections out
    #[arg(
        long,
        value_name = "UNDER",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "all",
        value_parser = PossibleValuesParser::new(["all", "rotation"]).try_map(|word| word.parse::<Distinct>())
    )]
    pub(crate) distinct: Option<Distinct>,
}

impl InputArgs {
    /// Reads the problem, and prints any warnings about it.
    pub(crate) fn load(&self) -> Result<Model> {
        self.given.open(self.rest.load(self.file.as_ref())?)
    }
}

impl PuzzleArgs {
    /// Reads the problem from `file`, or from the shorthand when there is none.
    pub(crate) fn load(&self, file: Option<&PathBuf>) -> Result<Input> {
        let input: Input = match (file, &self.board, &self.pieces) {
            (Some(path), None, _) => return self.parse(&files::read(path)?),
            (None, Some(board), Some(pieces)) => {
                let mut shorthand = Shorthand::new(board, pieces);
                (shorthand.grid, shorthand.moves) = (self.grid, self.moves);
                (shorthand.count, shorthand.wrap) = (self.count, self.wrap);
                shorthand.rules.clone_from(&self.rule);
                shorthand.puzzle()?.into()
            }
            _ => {
                return Err(Error::new(
                    "give a FILE, or a board and pieces as in --board 6x10 --pieces pentominoes",
                ));
            }
        };
        Ok(input.close(&self.close)?)
    }

    /// As [`load`](Self::load), for a file that has been read.
    pub(crate) fn parse(&self, source: &files::Source) -> Result<Input> {
        let problem = self.problem.map(NonZeroUsize::get);
        let loaded = polycover_api::read(&source.bytes, Some(&source.name), problem)?;
        loaded.warnings.iter().for_each(output::warning);
        Ok(loaded.input.close(&self.close)?)
    }

    /// Whether any flag asks for a part or a variant of the file.
    pub(crate) fn alters_file(&self) -> bool {
        self.problem.is_some() || !self.close.is_empty()
    }
}
