//! Named sets of pieces.

mod family;
mod generate;
mod letters;
mod listing;

use family::{Family, PREFIXES};
pub(crate) use listing::Listing;

use crate::{Cell, Error, Grid, Moves, Piece};

/// A named set of pieces, one of each.
///
/// | name | members |
/// |---|---|
/// | `pentominoes`, `tetracubes`, `trihexes`, `hexiamonds`, ... | all shapes of that size |
/// | `one-sided-pentominoes` | mirror images too; they only rotate |
/// | `fixed-pentominoes` | every orientation; they only slide |
/// | `free-pentacubes` | one of each mirror pair of solids |
/// | `holeless-heptominoes` | those that enclose no cell |
/// | `Y-pentomino`, `pentominoes:LNP`, `hexominoes:3+12` | the members named |
/// | `soma` | the seven pieces of the Soma cube |
#[derive(Clone, Debug)]
pub struct PieceSet {
    name: String,
    grid: Grid,
    /// The most that a puzzle's own `moves` lets the members do.
    most_moves: Moves,
    pieces: Vec<Piece>,
}

impl PieceSet {
    /// The names of the plain sets with their grids, by grid and then by size.
    pub fn names() -> Vec<(Grid, String)> {
        let mut names: Vec<_> = Family::names().chain([(Grid::Cube, "soma".to_owned())]).collect();
        names.sort_by_key(|&(grid, _)| grid);
        names
    }

    /// The set with this name, whatever its case.
    pub fn named(name: &str) -> Result<Self, Error> {
        let name = name.trim();
        let spelled = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
        let whole = |name: &str| Self::whole(&spelled(name));
        let (set, choice) = if let Some(set) = whole(name) {
            (Some(set), None)
        } else if let Some((family, choice)) = name.split_once(':') {
            (whole(family), Some(choice))
        } else if let Some((choice, family)) = name.split_once(['-', ' ', '_']) {
            (
                whole(family).filter(|_| choice.len() <= 2 || !choice.contains(char::is_lowercase)),
                Some(choice),
            )
        } else {
            (None, None)
        };
        let mut set = set.ok_or_else(|| unknown_set(&spelled(name)))?;
        if let Some(choice) = choice {
            set.pieces = set.choose(choice.trim())?;
        }
        Ok(Self { name: name.to_owned(), ..set })
    }

    fn whole(name: &str) -> Option<Self> {
        let (family, pieces) = match name {
            "soma" => (Family::new(Grid::Cube, 4), soma()),
            _ => Family::parse(name).map(|family| (family, family.members().to_vec()))?,
        };
        let is_usual = family.same_under >= family.grid.default_moves();
        let most_moves = if is_usual { Moves::Reflect } else { family.same_under };
        Some(Self { name: name.to_owned(), grid: family.grid, most_moves, pieces })
    }

    /// The members named by one name, by names joined with `+`, or by a run of letters.
    fn choose(&self, choice: &str) -> Result<Vec<Piece>, Error> {
        let is_run = !choice.is_empty() && choice.chars().all(|c| c.is_ascii_alphabetic());
        let names: Vec<&str> = match is_run {
            true => choice.split_inclusive(|_| true).collect(),
            false => choice.split('+').map(str::trim).collect(),
        };
        crate::puzzle::check_piece_count(names.len())?;
        names.into_iter().map(|name| self.member(&name.to_uppercase())).collect()
    }

    fn member(&self, name: &str) -> Result<Piece, Error> {
        if let Some(piece) = self.pieces.iter().find(|piece| piece.name() == name) {
            return Ok(piece.clone());
        }
        let is_alias = |piece: &&Piece| {
            matches!(self.grid, Grid::Square | Grid::Cube)
                && letters::ALIASES.contains(&(piece.area(), piece.name(), name))
        };
        let Some(piece) = self.pieces.iter().find(is_alias) else {
            let names: Vec<&str> = self.pieces.iter().map(Piece::name).collect();
            return Err(Error::unknown(&format!("member of {}", self.name), name, &names));
        };
        let is_mirrored = letters::mirrored(self.grid, piece.area(), piece.name()) == name;
        let shape = generate::other_hand(piece.shape()).filter(|_| is_mirrored);
        Ok(Piece::new(name, shape.unwrap_or_else(|| piece.shape().clone()))
            .with_moves(piece.moves()))
    }

    /// The grid that its shapes are made on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its members, on its own grid and with its own moves.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Its members as pieces of a puzzle on `grid` whose `moves` may be stated.
    ///
    /// A flat set is one cell thick on a solid grid: polyominoes on cubes and spheres, polyhexes
    /// on spheres, and polyiamonds on prisms. One-sided sets at most rotate, and fixed sets only
    /// slide.
    pub fn on(
        &self,
        grid: Grid,
        moves: Option<Moves>,
    ) -> Result<impl Iterator<Item = Piece>, Error> {
        let lay: fn(Cell) -> Cell = match (self.grid, grid) {
            (own, _) if own == grid => |cell| cell,
            (Grid::Square, Grid::Cube | Grid::Sphere) | (Grid::Triangle, Grid::Prism) => {
                |cell| cell
            }
            // The spheres that have one row number make a hexagonal layer.
            (Grid::Hex, Grid::Sphere) => |cell| Cell::new(cell.row, 0, cell.column),
            (own, _) => {
                let name = &self.name;
                let cause = format!("`{name}` needs the {own} grid, but the grid is {grid}");
                return Err(Error::new(cause));
            }
        };
        let moves = moves.unwrap_or(grid.default_moves()).min(self.most_moves);
        Ok(self.pieces.iter().map(move |piece| {
            let shape = generate::neutral(grid, piece.shape().cells().iter().copied().map(lay));
            Piece::new(piece.name(), shape).with_moves(moves)
        }))
    }
}

/// The polycubes of up to four cells that are not boxes.
fn soma() -> Vec<Piece> {
    let members = |area| Family::new(Grid::Cube, area).members().to_vec();
    let mut pieces = [members(3), members(4)].concat();
    pieces.retain(|piece| !matches!(piece.name(), "I" | "O"));
    for piece in &mut pieces {
        match (piece.area(), piece.name()) {
            (3, _) => piece.name = "V".to_owned(),
            (_, "S") => piece.name = "Z".to_owned(),
            _ => {}
        }
    }
    pieces
}

fn unknown_set(name: &str) -> Error {
    let name = name.split(':').next().unwrap_or(name);
    let letter = name.find('-').filter(|&dash| dash <= 2).map_or("", |dash| &name[..=dash]);
    let prefixes = PREFIXES.into_iter().chain(["", letter]);
    let plain = PieceSet::names();
    let known: Vec<String> = prefixes
        .flat_map(|prefix| plain.iter().map(move |(_, name)| format!("{prefix}{name}")))
        .collect();
    let error = Error::unknown("set", name, &known);
    match error.cause().ends_with('?') {
        true => error,
        false => Error::new(format!("{}; `polycover sets` lists them", error.cause())),
    }
}

/// The grid of a puzzle that does not state one, from what its board suggests and its first set.
pub(crate) fn usual_grid(hint: Grid, set: Option<&PieceSet>) -> Grid {
    set.map(PieceSet::grid)
        .filter(|&own| own != Grid::Square && hint != Grid::Sphere)
        .unwrap_or(hint)
}
