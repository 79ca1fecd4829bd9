//! Where the motions of a board take each option.
//!
//! An option is a spot: a way of lying, at a place in the sweep. A motion takes each way to one
//! way wherever it lies in a tray, so only the place has to be worked out for each option, unless
//! the board wraps. An image that the problem lacks is numbered after the options, and has images
//! in turn.

use dlx::{OptionId, StopReason};
use polycover_spec::{Piece, Shape, Transform};
use rustc_hash::FxHashMap;

use super::board::Motion;
use super::roles::Role;
use crate::Reduction;
use crate::budget::Meter;
use crate::placements::{Spot, Way};

/// The way of an option that leaves its cell empty.
const HOLE: u32 = u32::MAX;

/// About what a spot takes in `Spots::others` and `Spots::numbers` together.
const OTHER_SPOT_BYTES: usize = 40;

/// For each generator, the image of every option and of every missing image.
pub(super) fn maps(
    reduction: &Reduction,
    generators: &[Motion],
    roles: &[Role],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<OptionId>>, StopReason> {
    let (board, placements) = (reduction.puzzle().board(), &reduction.placements);
    let index = |cell| board.index(cell).expect("an option and its images lie on the board");
    let (places, wraps) = (placements.places(board), board.wrap().is_some());

    let mut ways = Ways::new(reduction, roles);
    let mut spots = Spots::new(&placements.spots, places.len());
    for (_, cell) in reduction.hole_options() {
        spots.number(Spot { place: places[index(cell)], way: HOLE });
    }
    for &Spot { place, way } in reduction.outlines.iter().flat_map(|all| &all.places.spots) {
        spots.number(Spot { place, way: placements.ways.len() as u32 + way });
    }
    let map_bytes = |spots: &Spots<'_>| generators.len() * spots.len() * size_of::<OptionId>();
    meter.allow_tables(map_bytes(&spots))?;
    let mut maps: Vec<_> = generators.iter().map(|_| Vec::with_capacity(spots.len())).collect();
    let mut next = 0;
    while next < spots.len() {
        let Spot { place, way } = spots.get(next);
        let anchor = placements.sweep[place as usize];
        let tray = board.tray_of(anchor);
        for (step, motion) in generators.iter().enumerate() {
            let image = |cell| motion.cells[index(cell)] as usize;
            let moved = |cell| places[image(cell)];
            let image = if way == HOLE {
                Spot { place: moved(anchor), way }
            } else {
                let cells = ways.all[way as usize].cells(anchor);
                meter.spend(cells.len())?;
                let place = cells.map(moved).min().expect("a piece has a cell");
                let way = if wraps {
                    let cells = ways.all[way as usize].coloured(anchor);
                    let cells = cells.map(|(cell, colour)| (board.cells()[image(cell)], colour));
                    let shape =
                        Shape::coloured(board.grid(), cells).expect("a motion is one to one");
                    meter.spend(8 * shape.cells().len())?;
                    ways.turned(way, &motion.turns[tray], shape)
                } else {
                    ways.image(way, (step, tray), &motion.turns[tray])
                };
                Spot { place, way }
            };
            maps[step].push(spots.number(image));
        }
        meter.allow_tables(map_bytes(&spots) + spots.others.len() * OTHER_SPOT_BYTES)?;
        next += 1;
    }
    Ok(maps)
}

/// What a way is a way of. Its shape and role tell that, unless the board wraps: a piece and its
/// mirror image can then fall on the same cells, so a twin also has the least of its orientations.
type Owner = (Role, Option<Shape>);

/// The ways of the puzzle's pieces and of the outlines, and then those of their images that are new.
struct Ways<'a> {
    all: Vec<Way>,
    pieces: &'a [Piece],
    turn: Transform,
    /// The number of each way's owner.
    owner_of: Vec<usize>,
    owners: Vec<Owner>,
    owner_numbers: FxHashMap<Owner, usize>,
    owner_images: FxHashMap<(usize, Transform), usize>,
    numbers: FxHashMap<(usize, Shape), u32>,
    /// By way, generator and tray.
    images: FxHashMap<(u32, (usize, usize)), u32>,
}

impl<'a> Ways<'a> {
    fn new(reduction: &'a Reduction, roles: &[Role]) -> Self {
        let (puzzle, turn) = (reduction.puzzle(), reduction.placements.turn);
        let (all, owner_of, owners, owner_numbers, owner_images, numbers, images) =
            Default::default();
        let pieces = puzzle.pieces();
        let mut ways = Self {
            all,
            pieces,
            turn,
            owner_of,
            owners,
            owner_numbers,
            owner_images,
            numbers,
            images,
        };
        for own in reduction.placements.ways.chunk_by(|a, b| a.piece == b.piece) {
            let (role, piece) = (roles[own[0].piece], &pieces[own[0].piece]);
            let is_unclear = matches!(role, Role::Twin { .. }) && puzzle.board().wrap().is_some();
            let owner =
                ways.owner((role, is_unclear.then(|| piece.shape().canonical(piece.moves()))));
            own.iter().for_each(|way| ways.push(owner, way.clone()));
        }
        for way in reduction.outlines.iter().flat_map(|all| &all.places.ways) {
            let owner = ways.owner((Role::Outline(way.piece), None));
            ways.push(owner, way.clone());
        }
        ways
    }

    fn owner(&mut self, owner: Owner) -> usize {
        *self.owner_numbers.entry(owner).or_insert_with_key(|owner| {
            self.owners.push(owner.clone());
            self.owners.len() - 1
        })
    }

    fn push(&mut self, owner: usize, way: Way) {
        self.numbers.insert((owner, way.shape.clone()), self.all.len() as u32);
        self.owner_of.push(owner);
        self.all.push(way);
    }

    /// The image of a way on a board that does not wrap.
    fn image(&mut self, way: u32, motion: (usize, usize), transform: &Transform) -> u32 {
        if let Some(&image) = self.images.get(&(way, motion)) {
            return image;
        }
        let image =
            self.turned(way, transform, self.all[way as usize].shape.transformed(transform));
        *self.images.entry((way, motion)).or_insert(image)
    }

    /// The way with `shape` of whatever stands in for a way's piece under `transform`.
    fn turned(&mut self, way: u32, transform: &Transform, shape: Shape) -> u32 {
        let (piece, mut owner) = (self.all[way as usize].piece, self.owner_of[way as usize]);
        if let Some(&image) = self.owner_images.get(&(owner, *transform)) {
            owner = image;
        } else if let (role, Some(least)) = &self.owners[owner] {
            let least = least.transformed(transform).canonical(self.pieces[piece].moves());
            let image = self.owner((*role, Some(least)));
            owner = *self.owner_images.entry((owner, *transform)).or_insert(image);
        }
        let key = (owner, shape);
        self.numbers.get(&key).copied().unwrap_or_else(|| {
            self.push(owner, Way::new(piece, key.1, self.turn));
            self.all.len() as u32 - 1
        })
    }
}

/// Spots in the order of their numbers: the placements, and then holes, helpers and missing images.
struct Spots<'a> {
    placements: &'a [Spot],
    /// Where the placements of each place start.
    starts: Vec<u32>,
    others: Vec<Spot>,
    numbers: FxHashMap<Spot, OptionId>,
}

impl<'a> Spots<'a> {
    fn new(placements: &'a [Spot], places: usize) -> Self {
        let start = |place| placements.partition_point(|spot| spot.place < place) as u32;
        let starts = (0..=places as u32).map(start).collect();
        Self { placements, starts, others: Vec::new(), numbers: FxHashMap::default() }
    }

    fn len(&self) -> usize {
        self.placements.len() + self.others.len()
    }

    fn get(&self, number: usize) -> Spot {
        *self.placements.get(number).unwrap_or_else(|| &self.others[number - self.placements.len()])
    }

    /// The number of a spot, which is the next free one if it is new.
    fn number(&mut self, spot: Spot) -> OptionId {
        let [start, end] = [0, 1].map(|next| self.starts[spot.place as usize + next] as usize);
        if let Ok(offset) = self.placements[start..end].binary_search(&spot) {
            return OptionId::new(start + offset);
        }
        let free = OptionId::new(self.len());
        *self.numbers.entry(spot).or_insert_with(|| {
            self.others.push(spot);
            free
        })
    }
}
