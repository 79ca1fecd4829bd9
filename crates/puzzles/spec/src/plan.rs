//! How to take an assembly apart, as plain data, and its text and JSON.

use std::fmt::Write;

use crate::{Cell, Grid, Puzzle, Solution};

const fn both_ways<const AXES: usize>(steps: [[i32; 3]; AXES]) -> [[Cell; 2]; AXES] {
    let (mut both, mut axis) = ([[Cell::new(0, 0, 0); 2]; AXES], 0);
    while axis < AXES {
        let [layer, row, column] = steps[axis];
        both[axis] = [Cell::new(layer, row, column), Cell::new(-layer, -row, -column)];
        axis += 1;
    }
    both
}

static CUBE: [[Cell; 2]; 3] = both_ways([[0, 0, 1], [0, 1, 0], [1, 0, 0]]);
static PRISM: [[Cell; 2]; 4] = both_ways([[0, 0, 2], [0, 1, 1], [0, 1, -1], [1, 0, 0]]);

impl Grid {
    /// The shortest step in each direction that pieces slide in, each followed by its opposite.
    /// A grid that cannot be taken apart has none.
    pub fn slides(self) -> &'static [Cell] {
        match self {
            Grid::Cube => CUBE.as_flattened(),
            Grid::Prism => PRISM.as_flattened(),
            _ => &[],
        }
    }

    /// The one of [`slides`](Self::slides) that a slide repeats, and how often.
    pub fn steps_of(self, slide: Cell) -> Option<(Cell, u32)> {
        self.slides().iter().find_map(|&step| {
            let pairs =
                [(slide.layer, step.layer), (slide.row, step.row), (slide.column, step.column)];
            let times = pairs.iter().find_map(|&(whole, one)| whole.checked_div(one))?;
            let is_it = times > 0 && pairs.iter().all(|&(whole, one)| whole == one * times);
            is_it.then_some((step, times as u32))
        })
    }
}

impl Puzzle {
    /// The word for the direction of a slide, as a picture shows it. The last row is in `front`,
    /// and the last column on the `right`.
    pub fn direction(&self, slide: Cell) -> &'static str {
        match (slide.row.signum(), slide.column.signum()) {
            (0, 0) if (slide.layer > 0) != self.is_top_first() => "up",
            (0, 0) => "down",
            (0, 1) => "right",
            (0, _) => "left",
            (1, 0) => "front",
            (1, 1) => "front-right",
            (1, _) => "front-left",
            (_, 0) => "back",
            (_, 1) => "back-right",
            _ => "back-left",
        }
    }
}

/// Some pieces sliding together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Their places in [`Solution::pieces`], in order.
    pub pieces: Vec<usize>,
    /// The whole slide. For a removal it is one step of the direction.
    pub step: Cell,
    /// Whether they slide on for ever. They are then a part of their own, which later moves take
    /// apart where it stood.
    pub removes: bool,
}

impl Move {
    /// These pieces slide by `step`, or with `removes` for ever that way.
    pub fn new(pieces: impl IntoIterator<Item = usize>, step: Cell, removes: bool) -> Self {
        let mut pieces: Vec<usize> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Self { pieces, step, removes }
    }

    /// The move in words, as `move A B left 2` or `remove C up`, given a name for each piece.
    pub fn to_text(&self, puzzle: &Puzzle, names: &[String]) -> String {
        let names: Vec<&str> = self.pieces.iter().map(|&piece| &*names[piece]).collect();
        let (names, way) = (names.join(" "), puzzle.direction(self.step));
        match puzzle.grid().steps_of(self.step) {
            Some(_) if self.removes => format!("remove {names} {way}"),
            Some((_, steps)) => format!("move {names} {way} {steps}"),
            None => format!("move {names} {}", puzzle.grid().show(self.step)),
        }
    }
}

/// The moves that take a solution apart, in playing order.
///
/// Methods that take a solution may panic unless the plan [suits](Self::suits) it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    moves: Vec<Move>,
}

/// The moves of one part of an assembly, up to the one that splits it.
pub(crate) struct Split<'a> {
    pub(crate) moves: Vec<&'a Move>,
    /// The numbers of the splits of the part that stays and of the one that is removed.
    pub(crate) next: [Option<usize>; 2],
}

impl Plan {
    /// These moves. Nothing is checked: `verify` does that.
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect() }
    }

    /// Its moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether each move is a slide of some pieces of `solution`. They may still collide.
    pub fn suits(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        self.moves.iter().all(|Move { pieces, step, .. }| {
            pieces.iter().max().is_some_and(|&last| last < solution.pieces().len())
                && puzzle.grid().steps_of(*step).is_some()
        })
    }

    /// The splits, each before those of its parts. The first is that of the whole assembly.
    pub(crate) fn splits(&self) -> Vec<Split<'_>> {
        let pieces = self.moves.iter().flat_map(|one| &one.pieces).max().map_or(0, |last| last + 1);
        // The split that made each piece's part, and on which side.
        let mut origins: Vec<Option<(usize, usize)>> = vec![None; pieces];
        let mut splits = vec![Split { moves: Vec::new(), next: [None; 2] }];
        for one in self.moves.iter().filter(|one| !one.pieces.is_empty()) {
            let (origin, fresh) = (origins[one.pieces[0]], splits.len());
            let own =
                origin.map_or(0, |(from, side)| *splits[from].next[side].get_or_insert(fresh));
            if own == fresh {
                splits.push(Split { moves: Vec::new(), next: [None; 2] });
            }
            splits[own].moves.push(one);
            if one.removes {
                for (piece, part) in origins.iter_mut().enumerate().filter(|(_, at)| **at == origin)
                {
                    *part = Some((own, usize::from(one.pieces.contains(&piece))));
                }
            }
        }
        splits
    }

    /// The moves to the first split, the removal included.
    pub fn first_level(&self) -> u32 {
        self.moves.iter().position(|one| one.removes).map_or(0, |last| last as u32 + 1)
    }

    /// The moves to each split: this one's, then those of the part that stays, then those of the
    /// removed part. A part whose splits all take one move is left out, as BurrTools leaves it out.
    pub fn level(&self) -> Vec<u32> {
        let splits = self.splits();
        let mut levels: Vec<Vec<u32>> = vec![Vec::new(); splits.len()];
        for (number, split) in splits.iter().enumerate().rev() {
            let parts = split.next.iter().flatten().map(|&part| &levels[part]);
            let later = parts.filter(|level| level.iter().any(|&moves| moves > 1)).flatten();
            levels[number] = [split.moves.len() as u32].iter().chain(later).copied().collect();
        }
        levels.swap_remove(0)
    }

    /// What a plan calls each piece: its [label](Solution::labels). Copies that share one are told
    /// apart as `A:1` and `A:2`, in reading order.
    pub fn names(puzzle: &Puzzle, solution: &Solution) -> Vec<String> {
        let labels = solution.labels(puzzle);
        let count = |some: &[String], label| some.iter().filter(|&other| other == label).count();
        let name = |(place, label)| match count(&labels, label) {
            1 => String::clone(label),
            _ => format!("{label}:{}", count(&labels[..=place], label)),
        };
        labels.iter().enumerate().map(name).collect()
    }

    /// A line such as `level 12.3.2`, and then a numbered line for each move. Every line is ended.
    pub fn to_text(&self, puzzle: &Puzzle, solution: &Solution) -> String {
        let level: Vec<String> = self.level().iter().map(u32::to_string).collect();
        let (mut out, names) =
            (format!("level {}\n", level.join(".")), Self::names(puzzle, solution));
        for (number, one) in (1..).zip(&self.moves) {
            let _ = writeln!(out, "{number}. {}", one.to_text(puzzle, &names));
        }
        out
    }

    /// As [`Solution::to_json`], with the further keys `level` and `plan`.
    pub fn to_json(&self, puzzle: &Puzzle, solution: &Solution) -> String {
        let mut out = solution.to_json(puzzle);
        out.pop();
        let _ = write!(out, ", \"level\": {:?}, \"plan\": [", self.level());
        for (number, Move { pieces, step, removes }) in self.moves.iter().enumerate() {
            let (comma, step) = (if number == 0 { "" } else { ", " }, puzzle.grid().show(*step));
            let removes = if *removes { ", \"removes\": true" } else { "" };
            let _ = write!(out, "{comma}{{\"pieces\": {pieces:?}, \"step\": {step}{removes}}}");
        }
        out + "]}"
    }
}
