//! Families whose options have costs.

use std::collections::BTreeSet;

use dlx::Problem;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::sheet::Sheet;
use super::{Generated, Rng};

/// The same problem with a random cost from 1 to `most` on every option.
pub(super) fn priced(problem: &Problem, most: i64, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_items_of(problem);
    for option in problem.options() {
        sheet.priced(problem.entries(option).iter().copied(), rng.random_range(1..=most));
    }
    Ok(sheet.build())
}

/// The flights in a pairing.
const LEGS: std::ops::RangeInclusive<usize> = 3..=10;
/// The flights that a crew may go on to after each.
const CONNECTIONS: usize = 3;

/// Set partitioning as airlines meet it. Flights are numbered in order of time, and a pairing is a
/// path of connections. Its cost is a fixed part, its flying, its waiting and its hotels. One
/// partition is planted, and there are fewer than `pairings` only if paths run short.
pub(super) fn crews(flights: usize, pairings: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for((LEGS.end() * (flights + pairings)) as f64)?;
    let names = sheet.primaries('f', flights);

    // The flights leave in waves. Each planted crew takes one flight of each wave while it works.
    let width = flights.div_ceil(2 * LEGS.end());
    let mut working: Vec<Vec<usize>> = vec![Vec::new(); width];
    let mut lengths: Vec<usize> = (0..width).map(|_| rng.random_range(LEGS)).collect();
    let (mut paths, mut onward) = (BTreeSet::new(), vec![Vec::new(); flights]);
    for start in (0..flights).step_by(width) {
        let mut wave: Vec<usize> = (start..flights.min(start + width)).collect();
        wave.shuffle(rng);
        for ((path, length), flight) in working.iter_mut().zip(&mut lengths).zip(wave) {
            if let Some(&last) = path.last() {
                onward[last].push(flight);
            }
            path.push(flight);
            if path.len() == *length {
                paths.insert(std::mem::take(path));
                *length = rng.random_range(LEGS);
            }
        }
    }
    paths.extend(working.into_iter().filter(|path| !path.is_empty()));

    for (flight, onward) in onward.iter_mut().enumerate() {
        let soon = (onward.len()..CONNECTIONS).map(|_| flight + rng.random_range(1..=2 * width));
        onward.extend(soon.filter(|&next| next < flights));
    }
    for _ in 0..10 * pairings {
        if paths.len() >= pairings {
            break;
        }
        let (first, legs) = (rng.random_range(0..flights), rng.random_range(LEGS));
        let walk = std::iter::successors(Some(first), |&last| onward[last].choose(rng).copied());
        paths.insert(walk.take(legs).collect());
    }
    for path in paths {
        let waiting = 20 * (path[path.len() - 1] - path[0]) / width;
        let cost = 100 + 30 * path.len() + waiting + rng.random_range(0..200);
        sheet.priced(path.into_iter().map(|flight| names[flight]), cost as i64);
    }
    Ok(sheet.build())
}
