//! Word squares over made-up words, whose letters fall roughly as in English.

use std::collections::BTreeSet;

use dlx::{Colour, Entry};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::designs::pairs;
use super::sheet::Sheet;
use super::{Generated, Rng};

// A letter stands in each list as often as it is likely.
const VOWELS: &[u8] = b"eeeeeeeeeaaaaaaaoooooiiiiiuuuy";
const OPENING: &[u8] = b"sssssssccccbbbbttttppppfffdddmmmlllgggrrrwwhhnvjkq";
const INNER: &[u8] = b"rrrrrrrllllllnnnnnntttttssssdddcccmmpphhggkkbbwvfxz";
const CLOSING: &[u8] = b"ssssssssssssssdddddttttrrrrnnnlllhhkkpmgwfx";

/// The most words of a length that are drawn without a long wait for new ones.
pub(super) fn most_words(length: usize) -> usize {
    10usize.pow(length.min(5) as u32)
}

fn word(length: usize, rng: &mut Rng) -> Vec<u8> {
    // The chance of a vowel depends on the two letters before it.
    let (mut chance, mut after_consonant) = (0.15, false);
    let letter = |place| {
        let is_vowel = rng.random_bool(chance);
        (chance, after_consonant) = match (is_vowel, after_consonant) {
            (true, _) => (0.15, false),
            (false, false) => (0.6, true),
            (false, true) => (0.85, true),
        };
        let letters = match place {
            _ if is_vowel => VOWELS,
            0 => OPENING,
            _ if place + 1 == length => CLOSING,
            _ => INNER,
        };
        *letters.choose(rng).expect("no list is empty")
    };
    (0..length).map(letter).collect()
}

fn vocabulary(length: usize, size: usize, rng: &mut Rng) -> BTreeSet<Vec<u8>> {
    let mut words = BTreeSet::new();
    while words.len() < size {
        words.insert(word(length, rng));
    }
    words
}

/// Every row and column is a word, and no word is used twice.
pub(super) fn squares(n: usize, words: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for((2 * n * (n + 2)) as f64 * words as f64)?;
    let lines = ['a', 'd'].map(|kind| sheet.primaries(kind, n));
    let cells: Vec<_> = (0..n).map(|r| sheet.secondaries(format_args!("{r}."), n)).collect();
    for word in vocabulary(n, words, rng) {
        let used = sheet.secondary(word.escape_ascii());
        for (down, line) in pairs(2, n) {
            let letters = word.iter().enumerate().map(|(place, &letter)| {
                let cell = [cells[line][place], cells[place][line]][down];
                Entry::from((cell, Colour::new((letter - b'a').into())))
            });
            sheet.option([lines[down][line], used].map(Entry::from).into_iter().chain(letters));
        }
    }
    Ok(sheet.build())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{count, seeded};
    use super::*;

    #[test]
    fn the_count_is_that_of_trying_every_three_rows() {
        let words = vocabulary(3, 120, &mut seeded(1));
        let rows: Vec<&Vec<u8>> = words.iter().collect();
        let is_square = |across: [&Vec<u8>; 3]| {
            let down = [0, 1, 2].map(|place| across.map(|word| word[place]));
            down.iter().all(|word| words.contains(&word[..])) && {
                let lines = across.iter().map(|word| &word[..]).chain(down.iter().map(|w| &w[..]));
                lines.collect::<BTreeSet<_>>().len() == 6
            }
        };
        let expected: usize = pairs(rows.len(), rows.len())
            .map(|(a, b)| rows.iter().filter(|c| is_square([rows[a], rows[b], c])).count())
            .sum();
        assert!(expected > 0);
        assert_eq!(count(squares(3, 120, &mut seeded(1))), expected);
    }
}
