//! An account of trays, seams and rules that shares nothing with the solvers or the checker: the
//! board is unrolled over the plane, and corners and lines are read off its polygons.

use std::collections::{BTreeMap, BTreeSet};

use polycover_spec::{Cell, Grid, Moves, Placed, Puzzle, Rule, Solution, Transform, Wrap};

/// A puzzle whose trays are blocks of these rows and columns, less any closed cells.
pub(crate) struct Surface<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) blocks: &'a [(i32, i32)],
}

/// How one tray moves: its turn, and where each of its cells goes.
pub(crate) type Congruence = (Transform, BTreeMap<Cell, Cell>);

type Pair = [Cell; 2];

impl Surface<'_> {
    fn grid(&self) -> Grid {
        self.puzzle.grid()
    }

    /// The position in a tray's block that a cell of the plane falls on.
    fn fold(&self, tray: usize, Cell { layer, mut row, column }: Cell) -> Cell {
        let (slant, wrap) = (i32::from(self.grid() == Grid::Triangle), self.puzzle.board().wrap());
        let mut along = column - slant * row;
        if matches!(wrap, Some(Wrap::Rows | Wrap::Both)) {
            row = row.rem_euclid(self.blocks[tray].0);
        }
        if matches!(wrap, Some(Wrap::Columns | Wrap::Both)) {
            along = along.rem_euclid(self.blocks[tray].1 * (1 + slant));
        }
        Cell::new(layer, row, along + slant * row)
    }

    /// The cell of the board there, if there is one.
    fn cell(&self, tray: usize, at: Cell) -> Option<Cell> {
        let (board, at) = (self.puzzle.board(), self.fold(tray, at));
        let own = &board.trays()[tray];
        let cell = at + own.origin();
        ((0..own.size().column).contains(&at.column) && board.index(cell).is_some()).then_some(cell)
    }

    /// Each cell of each tray, where it lies in the plane.
    fn homes(&self) -> impl Iterator<Item = (usize, Cell)> {
        let board = self.puzzle.board();
        board
            .cells()
            .iter()
            .map(|&cell| (board.tray_of(cell), cell - board.trays()[board.tray_of(cell)].origin()))
    }

    fn window(&self, reach: i32) -> impl Iterator<Item = Cell> {
        let side = move |times: i32| -reach * times..=reach * times;
        let layers = if self.grid().is_flat() { 0..=0 } else { -2..=2 };
        let columns = if self.grid() == Grid::Triangle { 2 } else { 1 };
        layers.flat_map(move |l| {
            side(1).flat_map(move |r| side(columns).map(move |c| Cell::new(l, r, c)))
        })
    }

    pub(crate) fn placements(&self) -> BTreeSet<Placed> {
        let (board, mut found) = (self.puzzle.board(), BTreeSet::new());
        for (number, piece) in self.puzzle.pieces().iter().enumerate() {
            for way in piece.shape().orientations(piece.moves()) {
                for (tray, home) in
                    self.homes().filter(|&(_, home)| self.grid().is_shift(home - way.cells()[0]))
                {
                    let land = |(at, &cell): (usize, &Cell)| {
                        let (cell, colour) = (
                            self.cell(tray, cell - way.cells()[0] + home)?,
                            way.colours().get(at).copied(),
                        );
                        self.puzzle
                            .allows(colour.flatten(), board.colour(board.index(cell)?))
                            .then_some((cell, colour))
                    };
                    let landed: BTreeMap<_, _> =
                        way.cells().iter().enumerate().filter_map(land).collect();
                    let colours: Vec<_> = landed.values().copied().flatten().collect();
                    found.extend(
                        (landed.len() == piece.area()).then(|| {
                            Placed::new(number, landed.into_keys()).with_colours(&colours)
                        }),
                    );
                }
            }
        }
        found
    }

    /// The cells around each corner.
    fn corners(&self) -> Vec<Vec<Cell>> {
        let mut around: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for tray in 0..self.blocks.len() {
            for (at, cell) in self.window(6).filter_map(|at| Some((at, self.cell(tray, at)?))) {
                for point in self.grid().polygon(at) {
                    around
                        .entry((tray, point.map(|x| (x * 100.0).round() as i64)))
                        .or_default()
                        .push(cell);
                }
            }
        }
        Vec::from_iter(around.into_values().collect::<BTreeSet<_>>())
    }

    /// The pairs of cells across each line that passes through a tray's own block.
    fn lines(&self) -> Vec<BTreeSet<Pair>> {
        let centre = |cell: Cell| {
            let corners = self.grid().polygon(cell);
            let mean =
                |axis: usize| corners.iter().map(|c| c[axis]).sum::<f64>() / corners.len() as f64;
            [mean(0), mean(1), f64::from(cell.layer)]
        };
        let mut lines: BTreeMap<_, (bool, BTreeSet<Pair>)> = BTreeMap::new();
        for tray in 0..self.blocks.len() {
            for (at, cell) in self.window(9).filter_map(|at| Some((at, self.cell(tray, at)?))) {
                for near in self.grid().neighbours(at) {
                    let Some(other) = self.cell(tray, near).filter(|&other| other != cell) else {
                        continue;
                    };
                    let (from, to) = (centre(at), centre(near));
                    let normal = [0, 1, 2].map(|axis| to[axis] - from[axis]);
                    let offset: f64 = (0..3).map(|axis| normal[axis] * from[axis]).sum();
                    let key = [normal[0], normal[1], normal[2], offset]
                        .map(|x| (x * 48.0).round() as i64);
                    let line = lines.entry((tray, key)).or_default();
                    line.0 |= self.fold(tray, at) == at;
                    line.1.insert([cell, other]);
                }
            }
        }
        lines.into_values().filter_map(|(is_near, pairs)| is_near.then_some(pairs)).collect()
    }

    /// The test for the rules and clues of `ruled`, which has the same board and pieces.
    pub(crate) fn filter(&self, ruled: &Puzzle) -> impl Fn(&Solution) -> bool {
        let has = |rule| ruled.rules().contains(&rule);
        let corners = if has(Rule::NoCrossroads) { self.corners() } else { Vec::new() };
        let lines = if has(Rule::FaultFree) { self.lines() } else { Vec::new() };
        let sides = self.homes().flat_map(|(tray, at)| {
            self.grid().neighbours(at).map(move |near| [at, near].map(|at| self.cell(tray, at)))
        });
        let sides: Vec<[Option<Cell>; 2]> = sides.collect();
        move |solution| {
            let pieces = solution.pieces();
            let owner = |cell: Cell| pieces.iter().position(|placed| placed.cells.contains(&cell));
            let met: Vec<[Option<usize>; 2]> =
                sides.iter().map(|side| side.map(|cell| owner(cell?))).collect();
            let touches = |one: usize, entry: usize| {
                met.iter().any(|&[a, b]| {
                    a == Some(one) && b.is_some_and(|b| b != one && pieces[b].piece == entry)
                })
            };
            let copies =
                |entry: usize| (0..pieces.len()).filter(move |&at| pieces[at].piece == entry);
            let is_outer = |one| {
                sides.iter().zip(&met).any(|(side, met)| met[0] == Some(one) && side[1].is_none())
            };
            corners.iter().all(|cells| {
                cells.iter().filter_map(|&cell| owner(cell)).collect::<BTreeSet<_>>().len() < 4
            }) && lines
                .iter()
                .all(|pairs| pairs.iter().any(|&[a, b]| owner(a).is_some() && owner(a) == owner(b)))
                && (!has(Rule::TouchEdge) || (0..pieces.len()).all(is_outer))
                && ruled.must_touch().iter().all(|&(a, b)| copies(a).all(|one| touches(one, b)))
                && ruled
                    .must_not_touch()
                    .iter()
                    .all(|&(a, b)| !copies(a).any(|one| touches(one, b)))
                && ruled
                    .clues()
                    .iter()
                    .all(|&(cell, entry)| owner(cell).is_some_and(|at| pieces[at].piece == entry))
        }
    }

    fn congruences(&self, from: usize, to: usize, moves: Moves) -> Vec<Congruence> {
        let board = self.puzzle.board();
        let homes = |tray| self.homes().filter(move |home| home.0 == tray).map(|home| home.1);
        let kind = |cell| board.index(cell).map(|at| (board.is_optional(at), board.colour(at)));
        let (mut found, start) = (Vec::new(), homes(from).next().unwrap());
        for turn in self
            .grid()
            .transforms(moves)
            .iter()
            .filter(|_| homes(from).count() == homes(to).count())
        {
            // Two cells of the plane must fall together just when their images do.
            let base = homes(to).next().unwrap();
            let turned = |step| turn.apply(start + step) - turn.apply(start);
            let goes_round = |tray, at: Cell, step| self.fold(tray, at + step) == at;
            let shifts = |reach| self.window(reach).filter(|&step| self.grid().is_shift(step));
            let is_image =
                |step| shifts(8).any(|own| turned(own) == step && goes_round(from, start, own));
            let keeps_seams = self.puzzle.board().wrap().is_none()
                || shifts(4).all(|step| {
                    (!goes_round(from, start, step) || goes_round(to, base, turned(step)))
                        && (!goes_round(to, base, step) || is_image(step))
                });
            for shift in homes(to).map(|target| target - turn.apply(start)) {
                let image = |at| {
                    let (cell, image) =
                        (self.cell(from, at)?, self.cell(to, turn.apply(at) + shift)?);
                    (kind(cell) == kind(image)).then_some((cell, image))
                };
                let cells = homes(from).map(image).collect::<Option<_>>();
                found.extend(
                    cells
                        .filter(|_| keeps_seams && self.grid().is_shift(shift))
                        .map(|cells| (*turn, cells)),
                );
            }
        }
        found
    }

    /// Every symmetry of a board of one or two trays, as a congruence for each tray.
    pub(crate) fn symmetries(&self, moves: Moves) -> Vec<Vec<Congruence>> {
        if self.blocks.len() == 1 {
            return self.congruences(0, 0, moves).into_iter().map(|own| vec![own]).collect();
        }
        let mut all = Vec::new();
        for [first, second] in [[0, 1], [1, 0]] {
            let seconds = self.congruences(1, second, moves);
            for one in self.congruences(0, first, moves) {
                all.extend(seconds.iter().map(|other| vec![one.clone(), other.clone()]));
            }
        }
        all
    }
}
