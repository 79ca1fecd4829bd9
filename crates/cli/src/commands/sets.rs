//! `polycover sets`.

use polycover_api::piece_names;
use polycover_api::spec::{Piece, PieceSet};
use serde::Serialize;

use crate::error::{Exit, Result};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  polycover sets
  polycover sets pentominoes soma
  polycover sets one-sided-tetrominoes --json";

const VARIANTS: &str = "
one-sided-pentominoes   with mirror images; they only rotate
fixed-pentominoes       in every orientation; they only slide
free-pentacubes         one of each mirror pair of solids
holeless-heptominoes    those that enclose no cell
Y-pentomino             one member
pentominoes:LNP         some members; join numbers as in hexominoes:3+12";

const WIDTH: usize = 80;
const GAP: usize = 3;

/// List the named sets of pieces, or draw their members
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The sets to draw
    #[arg(value_name = "SET", value_delimiter = ',')]
    names: Vec<String>,

    /// Print JSON Lines, the last of which is a summary
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    if args.names.is_empty() {
        return list(args.json);
    }
    let mut pieces = 0;
    for (name, names) in args.names.iter().zip(piece_names(&args.names)?) {
        let set = PieceSet::named(name)?;
        let members = set.pieces().iter().zip(&names);
        if args.json {
            members.for_each(|(piece, called)| output::json(&Member::of(piece, called, name)));
        } else {
            output::print(if pieces == 0 { "" } else { "\n" });
            draw(members);
        }
        pieces += set.pieces().len();
    }
    if args.json {
        output::json(&serde_json::json!({ "pieces": pieces }));
    }
    Ok(Exit::Answered)
}

fn list(json: bool) -> Result<Exit> {
    let names = PieceSet::names();
    if !json {
        output::line("set           grid      pieces   area");
    }
    for (grid, name) in &names {
        let set = PieceSet::named(name)?;
        let (pieces, area) = (set.pieces().len(), set.pieces().iter().map(Piece::area).sum());
        if json {
            output::json(&Overview { set: name, grid: grid.to_string(), pieces, area });
        } else {
            output::line(format_args!("{name:14}{grid:10}{pieces:6}{area:7}"));
        }
    }
    if json {
        output::json(&serde_json::json!({ "sets": names.len() }));
    } else {
        output::line(VARIANTS);
    }
    Ok(Exit::Answered)
}

#[derive(Serialize)]
struct Overview<'a> {
    set: &'a str,
    grid: String,
    pieces: usize,
    area: usize,
}

#[derive(Serialize)]
struct Member<'a> {
    /// What a puzzle with all the sets calls it.
    name: &'a str,
    cells: Vec<Vec<i32>>,
    set: &'a str,
    /// Its name within the set.
    member: &'a str,
}

impl<'a> Member<'a> {
    fn of(piece: &'a Piece, name: &'a str, set: &'a str) -> Self {
        let first = usize::from(piece.shape().grid().is_flat());
        let cells =
            piece.shape().cells().iter().map(|c| [c.layer, c.row, c.column][first..].to_vec());
        Self { name, cells: cells.collect(), set, member: piece.name() }
    }
}

/// Prints each piece under its name, as many side by side as fit.
fn draw<'a>(pieces: impl Iterator<Item = (&'a Piece, &'a String)>) {
    let (mut shelf, mut used): (Vec<String>, usize) = (Vec::new(), 0);
    for (piece, name) in pieces {
        let card = format!("{name}\n{}", piece.shape());
        let width = card.lines().map(str::len).max().unwrap_or(0);
        if used + width > WIDTH {
            output::line(format_args!("{}\n", shelf.join("\n")));
            (shelf, used) = (Vec::new(), 0);
        }
        shelf.resize(shelf.len().max(card.lines().count()), String::new());
        for (line, text) in shelf.iter_mut().zip(card.lines()).filter(|(_, text)| !text.is_empty())
        {
            *line = format!("{line:used$}{text}");
        }
        used += width + GAP;
    }
    output::line(shelf.join("\n"));
}
