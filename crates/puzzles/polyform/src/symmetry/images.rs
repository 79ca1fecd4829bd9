//! Where the motions of a board take each option.
//!
//! An option is a spot: a way of lying, at a place in the sweep. A motion takes each way to one
//! way wherever it lies, so only the place has to be worked out for each option. An image that
//! the problem lacks is numbered after the options, and has images in turn.

use dlx::{OptionId, StopReason};
use polycover_spec::{Shape, Transform};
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
    generators: &[(Transform, Motion)],
    roles: &[Role],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<OptionId>>, StopReason> {
    let (board, placements) = (reduction.puzzle().board(), &reduction.placements);
    let index = |cell| board.index(cell).expect("an option and its images lie on the board");
    let mut places = vec![0; placements.sweep.len()];
    (0..).zip(&placements.sweep).for_each(|(place, &cell)| places[index(cell)] = place);

    let mut ways = Ways::new(&placements.ways, roles, placements.turn);
    let mut spots = Spots::new(&placements.spots, places.len());
    for (_, cell) in reduction.hole_options() {
        spots.number(Spot { place: places[index(cell)], way: HOLE });
    }
    let map_bytes = |spots: &Spots<'_>| generators.len() * spots.len() * size_of::<OptionId>();
    meter.allow_tables(map_bytes(&spots))?;
    let mut maps: Vec<_> = generators.iter().map(|_| Vec::with_capacity(spots.len())).collect();
    let mut next = 0;
    while next < spots.len() {
        let Spot { place, way } = spots.get(next);
        let anchor = placements.sweep[place as usize];
        for (step, (transform, motion)) in generators.iter().enumerate() {
            let moved = |cell| places[motion[index(cell)] as usize];
            let image = if way == HOLE {
                Spot { place: moved(anchor), way }
            } else {
                let cells = ways.all[way as usize].cells(anchor);
                meter.spend(cells.len())?;
                let place = cells.map(moved).min().expect("a piece has a cell");
                Spot { place, way: ways.image(way, step, transform) }
            };
            maps[step].push(spots.number(image));
        }
        meter.allow_tables(map_bytes(&spots) + spots.others.len() * OTHER_SPOT_BYTES)?;
        next += 1;
    }
    Ok(maps)
}

/// The ways of the puzzle's pieces, and then those of their images that no piece has.
struct Ways<'a> {
    all: Vec<Way>,
    roles: &'a [Role],
    turn: Transform,
    numbers: FxHashMap<(Role, Shape), u32>,
    /// By way and generator.
    images: FxHashMap<(u32, usize), u32>,
}

impl<'a> Ways<'a> {
    fn new(ways: &[Way], roles: &'a [Role], turn: Transform) -> Self {
        let numbers = ways.iter().map(|way| (roles[way.piece], way.shape.clone())).zip(0..);
        let (numbers, images) = (numbers.collect(), FxHashMap::default());
        Self { all: ways.to_vec(), roles, turn, numbers, images }
    }

    fn image(&mut self, way: u32, generator: usize, transform: &Transform) -> u32 {
        *self.images.entry((way, generator)).or_insert_with(|| {
            let Way { piece, ref shape, .. } = self.all[way as usize];
            let image = self.numbers.entry((self.roles[piece], shape.transformed(transform)));
            *image.or_insert_with_key(|(_, shape)| {
                self.all.push(Way::new(piece, shape.clone(), self.turn));
                self.all.len() as u32 - 1
            })
        })
    }
}

/// Spots in the order of their numbers: the placements, and then holes and missing images.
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
