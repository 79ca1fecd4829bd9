//! BurrTools' `.xmpuzzle` files: XML, usually gzipped, with shapes and problems made of them.

use std::borrow::Cow;
use std::io::Read;

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use crate::decode::clean;
use crate::drawing::{Region, check_box};
use crate::error::excerpt;
use crate::sets::Listing;
use crate::{Board, Cell, Colour, Error, Grid, Piece, Puzzle, Shape, Stock, limits};

/// The character for each of BurrTools' colours, from 1.
pub(crate) const COLOURS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZαβ";

/// A BurrTools file, on any of its five grids. A solution of one of its puzzles is BurrTools' "assembly".
///
/// ```
/// use polycover_spec::BurrTools;
///
/// let file = BurrTools::read(br#"<puzzle version="2">
///   <shapes><voxel x="2" y="1" z="1">##</voxel><voxel x="2" y="2" z="1">###+</voxel></shapes>
///   <problems><problem><shapes><shape id="0" count="2"/></shapes><result id="1"/></problem></problems>
/// </puzzle>"#)?;
/// assert_eq!(file.puzzle(1)?.board().to_string(), "##\n#?\n");
/// # Ok::<(), polycover_spec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BurrTools {
    text: String,
    grid: Grid,
    shapes: Vec<Voxels>,
    problems: Vec<Problem>,
}

/// A shape, left as text until a problem uses it. Every `offset` is that of an element in the file.
#[derive(Clone, Debug)]
struct Voxels {
    offset: usize,
    name: String,
    size: Cell,
    marks: String,
}

#[derive(Clone, Debug, Default)]
struct Problem {
    offset: usize,
    name: String,
    max_holes: Option<u64>,
    entries: Vec<Entry>,
    board: Option<u64>,
    pairs: Vec<(char, char)>,
    /// The offset of the first entry that has a least or a greatest count, but not both.
    half_range: Option<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    offset: usize,
    /// The number of its shape.
    id: u64,
    stock: Stock,
    /// As [`Piece::groups`] has them.
    groups: Vec<(u32, Option<u64>)>,
}

impl BurrTools {
    /// Reads a file, gzipped or not.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let text = unpack(bytes)?;
        let (shapes, problems) = Default::default();
        let mut file = Self { text: String::new(), grid: Grid::Cube, shapes, problems };
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        // The open elements, as `/puzzle/shapes/voxel`, and where the last of them starts in it.
        let (mut path, mut starts) = (String::new(), Vec::new());
        loop {
            let offset = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                Error::new(format!("not valid XML: {error}"))
                    .at(&text, reader.error_position() as usize)
            })?;
            let step = match event {
                Event::Start(element) => {
                    starts.push(path.len());
                    path.push('/');
                    path.push_str(element.name().as_ref());
                    file.open(&path, &element, offset)
                }
                Event::End(_) if starts.len() == 1 => break,
                Event::End(_) => {
                    path.truncate(starts.pop().unwrap_or(0));
                    Ok(())
                }
                Event::Text(marks) if path == "/puzzle/shapes/voxel" => {
                    file.shapes
                        .last_mut()
                        .into_iter()
                        .for_each(|shape| shape.marks.push_str(&marks));
                    Ok(())
                }
                Event::Eof => Err(Error::new("the file ends before </puzzle>")),
                _ => Ok(()),
            };
            step.map_err(|error| error.at(&text, offset))?;
        }
        Ok(Self { text, ..file })
    }

    fn open(&mut self, path: &str, element: &BytesStart<'_>, offset: usize) -> Result<(), Error> {
        let number = |key| number(element, key);
        let required = |key| {
            number(key)?
                .ok_or_else(|| Error::new(format!("this element needs the attribute `{key}`")))
        };
        match (path, self.problems.last_mut()) {
            ("/puzzle", _) => match required("version")? {
                1 | 2 => {}
                other => return Err(Error::new(format!("BurrTools version {other} is not read"))),
            },
            ("/puzzle/gridType", _) => self.grid = grid(required("type")?)?,
            ("/puzzle/shapes/voxel", _) => {
                if let Some(kind @ 1..) = number("type")? {
                    return Err(Error::new(format!("shapes of type {kind} are not read")));
                }
                let sides = [required("z")?, required("y")?, required("x")?];
                let sides = sides.map(|side| side.min(i32::MAX as u64) as i32);
                check_box(sides.map(i64::from))?;
                let size = Cell::new(sides[0], sides[1], sides[2]);
                self.shapes.push(Voxels {
                    offset,
                    name: name(element)?,
                    size,
                    marks: String::new(),
                });
            }
            ("/puzzle/problems/problem", _) => {
                let (name, max_holes) = (name(element)?, number("maxHoles")?);
                self.problems.push(Problem { offset, name, max_holes, ..Problem::default() });
            }
            ("/puzzle/problems/problem/shapes/shape", Some(problem)) => {
                let stock = match (number("count")?, number("min")?, number("max")?) {
                    (Some(count), ..) => Stock::exactly(count),
                    (None, Some(min), Some(max)) => Stock::range(min, Some(max))?,
                    (None, min, max) => {
                        problem.half_range = problem.half_range.or(min.or(max).map(|_| offset));
                        Stock::exactly(1)
                    }
                };
                let all = number("group")?.filter(|&number| number > 0).map(group).transpose()?;
                let groups = Vec::from_iter(all.map(|group| (group, None)));
                problem.entries.push(Entry { offset, id: required("id")?, stock, groups });
            }
            ("/puzzle/problems/problem/shapes/shape/group", Some(problem)) => {
                // As in BurrTools, a group for every copy overrides these.
                let is_open = |entry: &&mut Entry| !matches!(entry.groups[..], [(_, None)]);
                let some = (group(required("group")?)?, Some(required("count")?));
                problem
                    .entries
                    .last_mut()
                    .filter(is_open)
                    .into_iter()
                    .for_each(|it| it.groups.push(some));
            }
            ("/puzzle/problems/problem/result", Some(problem)) => problem.board = number("id")?,
            ("/puzzle/problems/problem/bitmap/pair", Some(problem)) => {
                // Pairs count colours from 0, where cells count them from 1.
                let side = |key| colour(required(key)?.saturating_add(1));
                problem.pairs.extend(side("piece")?.zip(side("result")?));
            }
            _ if !path.starts_with("/puzzle/") => {
                return Err(Error::new("not a BurrTools file: it does not begin with <puzzle>"));
            }
            _ => {}
        }
        Ok(())
    }

    /// How many problems the file has.
    pub fn problem_count(&self) -> usize {
        self.problems.len()
    }

    /// The name of one of the problems, counted from 1, if it has one.
    pub fn problem_name(&self, number: usize) -> Option<&str> {
        let problem = self.problems.get(number.wrapping_sub(1))?;
        Some(problem.name.as_str()).filter(|name| !name.is_empty())
    }

    /// What the user should hear about one of the problems, counted from 1.
    pub fn warnings(&self, number: usize) -> Vec<Error> {
        let Some(problem) = self.problems.get(number.wrapping_sub(1)) else { return Vec::new() };
        let used: FxHashSet<u64> = problem.entries.iter().map(|entry| entry.id).collect();
        let pieces = || (0..).zip(&self.shapes).filter(|(id, _)| used.contains(id));
        let variable = pieces().find(|(_, shape)| shape.marks.contains('+')).map(|(id, shape)| {
            let cause = format!(
                "piece `{}` has variable voxels, which BurrTools forbids in a piece; they are \
                 left out here, so its count may differ",
                shape.piece_name(id)
            );
            Error::new(cause).at(&self.text, shape.offset)
        });
        let half_range = problem.half_range.map(|offset| {
            Error::new("a range needs both `min` and `max`; as in BurrTools, the count is 1")
                .at(&self.text, offset)
        });
        let is_loose = |shape: &Voxels| shape.shape(self.grid).is_ok_and(|it| !it.is_connected());
        let loose = pieces().find(|(_, shape)| self.grid.is_round() && is_loose(shape));
        let loose = loose.map(|(id, shape)| {
            let cause = format!(
                "the spheres of piece `{}` do not all touch; BurrTools may find more ways to turn \
                 such a piece, so its count may differ",
                shape.piece_name(id)
            );
            Error::new(cause).at(&self.text, shape.offset)
        });
        variable.into_iter().chain(half_range).chain(loose).collect()
    }

    /// One of the problems, counted from 1.
    pub fn puzzle(&self, number: usize) -> Result<Puzzle, Error> {
        let problem = self.problems.get(number.wrapping_sub(1)).ok_or_else(|| {
            Error::new(match self.problems.len() {
                0 => "the file has shapes but no problem".to_owned(),
                count => format!("there is no problem {number}: the file has {count}, from 1"),
            })
        })?;
        let shape = |id: u64| usize::try_from(id).ok().and_then(|id| self.shapes.get(id));
        let at = |offset: usize| move |error: Error| error.at(&self.text, offset);
        let no_board = || Error::new(format!("problem {number} has no result shape to fill"));
        let result =
            problem.board.and_then(shape).ok_or_else(no_board).map_err(at(problem.offset))?;
        let board = result.board(self.grid).map_err(at(result.offset))?;

        let (mut listing, mut marks_read) = (Listing::default(), 0);
        for &Entry { offset, id, stock, ref groups } in &problem.entries {
            let missing = || Error::new(format!("there is no shape with id {id}"));
            let voxels = shape(id).ok_or_else(missing).map_err(at(offset))?;
            marks_read += voxels.marks.len();
            check_box([1, 1, marks_read as i64]).map_err(at(offset))?;
            let piece = Piece::new(
                voxels.piece_name(id),
                voxels.shape(self.grid).map_err(at(voxels.offset))?,
            );
            listing
                .add(piece.with_stock(stock).with_groups(groups.iter().copied()))
                .map_err(at(offset))?;
        }
        let is_coloured = (0..board.cells().len()).any(|index| board.colour(index).is_some());
        // BurrTools' axes are right-handed, and ours are so only if the layers run downwards.
        let mut puzzle =
            Puzzle::new(board, listing.finish())?.with_title(&problem.name)?.with_top_first(true);
        if is_coloured {
            puzzle = puzzle.with_pairs(problem.pairs.iter().copied())?;
        }
        // BurrTools looks at the cap only when some count is a range.
        let has_range =
            problem.entries.iter().any(|Entry { stock, .. }| stock.most() != Some(stock.least()));
        Ok(match problem.max_holes.filter(|_| has_range) {
            Some(cap) => puzzle.with_max_empty(cap),
            None => puzzle,
        })
    }
}

impl Voxels {
    fn piece_name(&self, id: u64) -> String {
        if self.name.is_empty() { format!("S{}", id + 1) } else { self.name.clone() }
    }

    /// Each cell, whether it is variable, and its colour.
    fn cells(&self, grid: Grid) -> Result<Vec<(Cell, bool, Colour)>, Error> {
        let Cell { layer: layers, row: rows, column: columns } = self.size;
        let expected = i64::from(layers) * i64::from(rows) * i64::from(columns);
        let (mut cells, mut rest, mut count) = (Vec::new(), self.marks.as_str(), 0);
        while let Some(mark) = rest.chars().next() {
            if !matches!(mark, '#' | '+' | '_') {
                return Err(Error::new(format!("unexpected `{mark}` in a shape: only #, + and _")));
            }
            let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &rest[1..rest.len() - after.len()];
            let colour =
                colour(if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u64::MAX) })?;
            if mark != '_' && i64::from(count) < expected {
                let at @ [x, y, z] =
                    [count % columns, count / columns % rows, count / columns / rows];
                let cell = grid.cell_of_voxel(at).ok_or_else(|| {
                    Error::new(format!("the {grid} grid has no voxel at x = {x}, y = {y}, z = {z}"))
                })?;
                cells.push((cell, mark == '+', colour));
            }
            (rest, count) = (after, count + 1);
        }
        match i64::from(count) == expected {
            true => Ok(cells),
            false => {
                Err(Error::new(format!("the shape has {count} marks for a box of {expected}")))
            }
        }
    }

    fn board(&self, grid: Grid) -> Result<Board, Error> {
        let mut all = self.cells(grid)?;
        if all.is_empty() {
            return Err(Error::new("the result shape has no voxels, so there is nothing to fill"));
        }
        if grid.is_round() {
            // Rows and columns of spheres run along the diagonals of the box, from outside it.
            let (corner, _) = Cell::bounds(all.iter().map(|&(cell, ..)| cell)).unwrap_or_default();
            all.iter_mut().for_each(|(cell, ..)| *cell = *cell - corner);
        }
        let cells = all.iter().map(|&(cell, ..)| cell).collect();
        let board = match grid {
            Grid::Cube => {
                Board::checked(grid, Region { cells, optional: Vec::new(), size: self.size })
            }
            _ => Board::new(grid, cells),
        };
        board?
            .with_optional(all.iter().filter_map(|&(cell, varies, _)| varies.then_some(cell)))?
            .with_colours(all.iter().filter_map(|&(cell, _, colour)| Some((cell, colour?))))
    }

    fn shape(&self, grid: Grid) -> Result<Shape, Error> {
        let mut solid = self.cells(grid)?.into_iter().filter(|&(_, varies, _)| !varies).peekable();
        if solid.peek().is_none() {
            return Err(Error::new("this shape is used as a piece, but has no solid voxel"));
        }
        Shape::coloured(grid, solid.map(|(cell, _, colour)| (cell, colour)))
    }
}

fn unpack(bytes: &[u8]) -> Result<String, Error> {
    let mut bytes = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut plain = Vec::new();
        flate2::read::GzDecoder::new(&*bytes)
            .take(limits::FILE_BYTES as u64 + 1)
            .read_to_end(&mut plain)
            .map_err(|error| Error::new(format!("the gzip data is damaged: {error}")))?;
        bytes = Cow::Owned(plain);
    }
    if bytes.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(Error::new(format!("too large: a BurrTools file may unpack to {limit} MiB")));
    }
    // BurrTools declares no encoding, and old files have Latin-1 in their names and comments.
    // Nothing that decides a solution is written there, so a stray byte is no reason to refuse.
    Ok(clean(encoding_rs::UTF_8.decode(&bytes).0).into_owned())
}

fn grid(kind: u64) -> Result<Grid, Error> {
    let found =
        Grid::ALL.iter().find(|grid| !grid.is_flat() && grid.burrtools_type() == Some(kind));
    found.copied().ok_or_else(|| {
        Error::new(format!("this puzzle is on the unknown grid type {kind}; types 0 to 4 are read"))
    })
}

fn group(number: u64) -> Result<u32, Error> {
    number.try_into().map_err(|_| Error::new(format!("the group number {number} is too large")))
}

fn colour(number: u64) -> Result<Colour, Error> {
    match number.checked_sub(1).map(|index| COLOURS.chars().nth(index.min(99) as usize)) {
        Some(None) => Err(Error::new("BurrTools has no more than 63 colours")),
        colour => Ok(colour.flatten()),
    }
}

fn attribute(element: &BytesStart<'_>, key: &str) -> Result<Option<String>, Error> {
    let invalid = |error: &dyn std::fmt::Display| Error::new(format!("not valid XML: {error}"));
    let Some(found) = element.try_get_attribute(key).map_err(|error| invalid(&error))? else {
        return Ok(None);
    };
    let value = quick_xml::escape::unescape(&found.value).map_err(|error| invalid(&error))?;
    Ok(Some(value.into_owned()))
}

fn number(element: &BytesStart<'_>, key: &str) -> Result<Option<u64>, Error> {
    let parse = |text: String| {
        let wrong =
            |_| Error::new(format!("`{key}` must be a whole number, not `{}`", excerpt(&text)));
        text.trim().parse().map_err(wrong)
    };
    attribute(element, key)?.map(parse).transpose()
}

fn name(element: &BytesStart<'_>) -> Result<String, Error> {
    let name = attribute(element, "name")?.unwrap_or_default();
    let printable = name.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    Ok(printable.take(limits::NAME_CHARS).collect())
}
