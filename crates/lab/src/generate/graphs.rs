//! Families on random graphs.

use std::collections::BTreeSet;

use dlx::{Colour, Entry};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::designs::pairs;
use super::sheet::Sheet;
use super::{Generated, Rng};

/// Each edge has its lower end first.
type Edges = BTreeSet<(usize, usize)>;

fn edge(one: usize, two: usize) -> (usize, usize) {
    (one.min(two), one.max(two))
}

/// The edges of the complete graph, which no simple graph exceeds.
pub(super) fn most_edges(vertices: usize) -> usize {
    vertices * (vertices - 1) / 2
}

/// Adds random edges until there are `count`.
fn filled(mut edges: Edges, vertices: usize, count: usize, rng: &mut Rng) -> Edges {
    while edges.len() < count {
        let [one, two] = [(); 2].map(|()| rng.random_range(0..vertices));
        if one != two {
            edges.insert(edge(one, two));
        }
    }
    edges
}

/// A vertex that takes a colour uses it up on each of its edges.
pub(super) fn colouring(vertices: usize, edges: usize, colours: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for((vertices as f64 + 3.0 * edges as f64) * colours as f64)?;
    let names = sheet.primaries('v', vertices);
    let mut incident = vec![Vec::new(); vertices];
    let mut used = Vec::new();
    for (number, (one, two)) in filled(Edges::new(), vertices, edges, rng).into_iter().enumerate() {
        used.push(sheet.secondaries(format_args!("e{number}."), colours));
        [one, two].iter().for_each(|&end| incident[end].push(number));
    }
    for (vertex, colour) in pairs(vertices, colours) {
        let edges = incident[vertex].iter().map(|&edge| used[edge][colour]);
        sheet.option([names[vertex]].into_iter().chain(edges));
    }
    Ok(sheet.build())
}

/// An option labels both ends of an edge. The graph is a random tree with further random edges.
pub(super) fn graceful(vertices: usize, edges: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(6.0 * (edges as f64).powi(3))?;
    let tree = (1..vertices).map(|vertex| (rng.random_range(0..vertex), vertex)).collect();
    let differences: Vec<_> = (1..=edges).map(|d| sheet.primary(format_args!("d{d}"))).collect();
    let graph: Vec<_> = (filled(tree, vertices, edges, rng).into_iter())
        .map(|(one, two)| (sheet.primary(format_args!("{one}.{two}")), one, two))
        .collect();
    let (label_of, bearer_of) =
        (sheet.secondaries('v', vertices), sheet.secondaries('l', edges + 1));
    let labelled = |vertex: usize, label: usize| {
        [(label_of[vertex], label), (bearer_of[label], vertex)]
            .map(|(item, value)| Entry::from((item, Colour::new(value as u32))))
    };
    for (name, one, two) in graph {
        for (a, b) in pairs(edges + 1, edges + 1).filter(|(a, b)| a != b) {
            let covered = [name, differences[a.abs_diff(b) - 1]].map(Entry::from);
            sheet.option([covered, labelled(one, a), labelled(two, b)].concat());
        }
    }
    Ok(sheet.build())
}

/// All matchings of a random `width`-tree of which `percent` of the edges are kept.
pub(super) fn treelike(vertices: usize, width: usize, percent: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(vertices as f64 * (3.0 * width as f64 + 1.0))?;
    let names = sheet.primaries('v', vertices);
    // Each vertex joins all but one member of an earlier bag, and makes a new bag with them.
    let mut bags: Vec<Vec<usize>> = vec![(0..=width).collect()];
    for vertex in 0..vertices {
        let mut neighbours: Vec<usize> = (0..vertex.min(width)).collect();
        if vertex > width {
            neighbours.clone_from(bags.choose(rng).expect("there is a first bag"));
            neighbours.remove(rng.random_range(0..=width));
            bags.push([&neighbours[..], &[vertex]].concat());
        }
        for neighbour in neighbours.into_iter().filter(|_| rng.random_range(0..100) < percent) {
            sheet.option([names[neighbour], names[vertex]]);
        }
    }
    names.iter().for_each(|&unmatched| sheet.option([unmatched]));
    Ok(sheet.build())
}

/// Perfect matchings of a random cubic graph. `vertices` is even and at least 4.
pub(super) fn cubic(vertices: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(3.0 * vertices as f64)?;
    let names = sheet.primaries('v', vertices);
    let mut ends: Vec<usize> = (0..3 * vertices).map(|end| end / 3).collect();
    // About one pairing of the ends in eight has neither a loop nor a double edge.
    let mut edges = Edges::new();
    while 2 * edges.len() < ends.len() {
        ends.shuffle(rng);
        let joined = ends.chunks(2).map(|pair| edge(pair[0], pair[1]));
        edges = joined.filter(|(one, two)| one != two).collect();
    }
    edges.into_iter().for_each(|(one, two)| sheet.option([names[one], names[two]]));
    Ok(sheet.build())
}
