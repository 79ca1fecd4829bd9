//! Families whose clues are numbers, read off a random solution.

use dlx::{Colour, Entry, ItemId};
use rand::RngExt;

use super::designs::pairs;
use super::sheet::Sheet;
use super::{Generated, Rng, latin, regions};

/// A line of a nonogram is a word of bits.
pub(super) const LONGEST_LINE: usize = 32;

/// The lengths of the runs of ones in a line.
fn runs(line: u64) -> Vec<usize> {
    let bits = format!("{line:b}");
    bits.rsplit('0').map(str::len).filter(|&length| length > 0).collect()
}

/// Every line of `length` bits that has these runs.
fn lines(runs: &[usize], length: usize) -> Vec<u64> {
    let Some((&run, rest)) = runs.split_first() else { return vec![0] };
    let spare = length + 1 - runs.iter().map(|run| run + 1).sum::<usize>();
    let from = |start: usize| {
        let later = lines(rest, length.saturating_sub(start + run + 1)).into_iter();
        later.map(move |later| (later << (run + 1) | ((1 << run) - 1)) << start)
    };
    (0..=spare).flat_map(from).collect()
}

/// An option is one way to paint a row or a column.
pub(super) fn nonogram(side: usize, percent: usize, rng: &mut Rng) -> Generated {
    let mut paint = || (0..side).map(|c| u64::from(rng.random_range(0..100) < percent) << c).sum();
    let across: Vec<u64> = (0..side).map(|_| paint()).collect();
    let column = |c: usize| (0..).zip(&across).map(|(r, row)| (row >> c & 1) << r).sum();
    let clues = Vec::from_iter(across.iter().copied().chain((0..side).map(column)).map(runs));
    let ways = |clue: &Vec<usize>| {
        let gaps = side + 1 - clue.iter().sum::<usize>();
        (0..clue.len()).map(|k| (gaps - k) as f64 / (k + 1) as f64).product::<f64>()
    };
    let mut sheet = Sheet::with_room_for(clues.iter().map(ways).sum::<f64>() * (side + 1) as f64)?;
    let names = [sheet.primaries('r', side), sheet.primaries('c', side)].concat();
    let cells: Vec<_> = (0..side).map(|r| sheet.secondaries(format_args!("{r}."), side)).collect();
    for (at, (&name, clue)) in names.iter().zip(&clues).enumerate() {
        let cell = |k: usize| if at < side { cells[at][k] } else { cells[k][at - side] };
        for line in lines(clue, side) {
            let painted = |k| Entry::from((cell(k), Colour::new((line >> k & 1) as u32)));
            sheet.option([name.into()].into_iter().chain((0..side).map(painted)));
        }
    }
    Ok(sheet.build())
}

/// The cells of each cage of a random Latin square, and their sum.
fn random_cages(n: usize, cages: usize, rng: &mut Rng) -> Vec<(Vec<usize>, usize)> {
    let (square, mut all) = (latin::square(n, rng), vec![(Vec::new(), 0); cages]);
    for (cell, cage) in regions::cut((n, n), cages, rng).into_iter().enumerate() {
        all[cage].0.push(cell);
        all[cage].1 += usize::from(square[cell]);
    }
    all
}

/// An option fills one cage.
pub(super) fn cages(n: usize, cages: usize, rng: &mut Rng) -> Generated {
    let cages = random_cages(n, cages, rng);
    let entries = |cells: usize| (n as f64).powi(cells as i32) * (2 * cells + 1) as f64;
    let mut sheet = Sheet::with_room_for(cages.iter().map(|cage| entries(cage.0.len())).sum())?;
    let [rows, columns] = ['r', 'c'].map(|kind| {
        (0..n).map(|i| sheet.primaries(format_args!("{kind}{i}."), n)).collect::<Vec<_>>()
    });
    for (number, (cells, sum)) in cages.into_iter().enumerate() {
        let mut fillings: Vec<(usize, Vec<ItemId>)> =
            vec![(0, vec![sheet.primary(format_args!("k{number}"))])];
        for cell in cells {
            let longer = pairs(fillings.len(), n).filter_map(|(at, digit)| {
                let ((total, items), uses) =
                    (&fillings[at], [rows[cell / n][digit], columns[cell % n][digit]]);
                let fits = total + digit < sum && !uses.iter().any(|item| items.contains(item));
                fits.then(|| (total + digit + 1, [items, &uses[..]].concat()))
            });
            fillings = longer.collect();
        }
        fillings.into_iter().filter(|full| full.0 == sum).for_each(|full| sheet.option(full.1));
    }
    Ok(sheet.build())
}

/// Random numbers, three at a time with the given sum.
fn random_triples(triples: usize, sum: usize, rng: &mut Rng) -> Vec<usize> {
    let triple = |_| {
        let [one, two] = [(); 2].map(|()| rng.random_range(0..=sum));
        [one.min(two), one.abs_diff(two), sum - one.max(two)]
    };
    (0..triples).flat_map(triple).collect()
}

/// An option is three of the numbers that have the sum.
pub(super) fn triples(triples: usize, sum: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(14.0 * (triples as f64).powi(3))?;
    let numbers = random_triples(triples, sum, rng);
    let names = sheet.primaries('n', numbers.len());
    for (a, b) in pairs(numbers.len(), numbers.len()).filter(|(a, b)| a < b) {
        for c in (b + 1..numbers.len()).filter(|&c| numbers[a] + numbers[b] + numbers[c] == sum) {
            sheet.option([names[a], names[b], names[c]]);
        }
    }
    Ok(sheet.build())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{count, seeded};
    use super::*;

    #[test]
    fn a_nonogram_has_every_picture_with_its_clues() {
        let clues = |picture: u64| {
            let column = |c: usize| (0..4).map(|r| (picture >> (4 * r + c) & 1) << r).sum();
            Vec::from_iter((0..4).flat_map(|k| [runs(picture >> (4 * k) & 15), runs(column(k))]))
        };
        let (all, mut most) = (Vec::from_iter((0..1 << 16).map(clues)), 0);
        for seed in 0..12 {
            let mut rng = seeded(seed);
            let picture: usize =
                (0..16).map(|k| usize::from(rng.random_range(0..100usize) < 30) << k).sum();
            let expected = all.iter().filter(|&other| *other == all[picture]).count();
            assert_eq!(count(nonogram(4, 30, &mut seeded(seed))), expected);
            most = most.max(expected);
        }
        assert!(most > 1 && runs(0b1011_1001) == [1, 3, 1]);
    }

    /// The Latin squares of order 4 that begin with `cells` and have the cages' sums.
    fn squares(cages: &[(Vec<usize>, usize)], cells: &[usize]) -> usize {
        let at = cells.len();
        if at == 16 {
            let sum = |cage: &[usize]| cage.iter().map(|&cell| cells[cell]).sum::<usize>();
            return usize::from(cages.iter().all(|cage| sum(&cage.0) == cage.1));
        }
        let sees = |other: &usize| other / 4 == at / 4 || other % 4 == at % 4;
        let fits = |digit: &usize| (0..at).filter(sees).all(|other| cells[other] != *digit);
        (1..=4).filter(fits).map(|digit| squares(cages, &[cells, &[digit]].concat())).sum()
    }

    #[test]
    fn cages_allow_the_latin_squares_with_their_sums() {
        for (seed, size) in (0..6).zip(3..) {
            let expected = squares(&random_cages(4, size, &mut seeded(seed)), &[]);
            assert_eq!(count(cages(4, size, &mut seeded(seed))), expected);
        }
    }

    fn partitions(numbers: &[usize], sum: usize) -> usize {
        let Some((first, rest)) = numbers.split_first() else { return 1 };
        let mates = pairs(rest.len(), rest.len())
            .filter(|&(a, b)| a < b && first + rest[a] + rest[b] == sum);
        let others =
            |(a, b): (usize, usize)| [&rest[..a], &rest[a + 1..b], &rest[b + 1..]].concat();
        mates.map(|mates| partitions(&others(mates), sum)).sum()
    }

    #[test]
    fn triples_are_the_partitions_with_equal_sums() {
        for seed in 0..6 {
            let expected = partitions(&random_triples(5, 12, &mut seeded(seed)), 12);
            assert_eq!(count(triples(5, 12, &mut seeded(seed))), expected);
        }
    }
}
