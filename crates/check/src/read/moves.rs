//! A plan in words: a line such as `3. move A B left 2` or `remove C up` for each move.

use polycover_spec::{Cell, Error, Puzzle, limits};

use crate::fault::quoted;
use crate::plan::{Name, Step};

/// A line without its bullet or its number, if it has one and words follow.
fn unnumbered(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if rest.len() < line.len() { &['.', ')', ':'] } else { &['-', '*'] };
    let rest = rest.strip_prefix(marks)?.trim_start();
    (rest.bytes().take_while(u8::is_ascii_alphabetic).count() >= 4).then_some(rest)
}

/// Whether a trimmed line belongs to a plan, where it could otherwise be a row of labels.
pub(super) fn is_plan(puzzle: &Puzzle, line: &str) -> bool {
    let words = unnumbered(line).filter(|words| words.contains(' ')).unwrap_or(line);
    let Some((first, _)) = words.split_once(char::is_whitespace) else { return false };
    let is_verb =
        ["move", "remove", "level", "level:"].iter().any(|verb| verb.eq_ignore_ascii_case(first));
    !puzzle.grid().is_flat()
        && (is_verb || words.len() < line.len() && line.starts_with(|c: char| c.is_ascii_digit()))
        && puzzle.pieces().iter().all(|piece| piece.name() != first)
}

/// The moves in a text that starts on line `first`, if it has any line of a plan.
pub(super) fn moves<'t>(
    puzzle: &Puzzle,
    text: &'t str,
    first: usize,
) -> Result<Option<Vec<Step<'t>>>, Error> {
    let mut plan = None;
    for (line, words) in
        (first..).zip(text.lines().map(str::trim)).filter(|(_, words)| is_plan(puzzle, words))
    {
        let step = step(puzzle, unnumbered(words).unwrap_or(words), line);
        plan.get_or_insert_with(Vec::new).extend(step.map_err(|error| error.on_line(line))?);
    }
    Ok(plan)
}

/// `None` for the line with the level, which says nothing that the moves do not.
fn step<'t>(puzzle: &Puzzle, text: &'t str, line: usize) -> Result<Option<Step<'t>>, Error> {
    let words = text.trim_end_matches('.').split(|c: char| c.is_whitespace() || c == ',');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let form = || Error::new("a move is written as `move A B left 2` or `remove C up`");
    let (verb, words) = words.split_first().ok_or_else(form)?;
    let removes = match verb.to_lowercase().as_str() {
        "level" | "level:" => return Ok(None),
        "move" => false,
        "remove" => true,
        _ => return Err(form()),
    };
    let counted =
        words.split_last().and_then(|(last, rest)| Some((last.parse::<i64>().ok()?, rest)));
    let (steps, words) = counted.filter(|_| !removes).unwrap_or((1, words));
    let (way, pieces) =
        words.split_last().filter(|(_, pieces)| !pieces.is_empty()).ok_or_else(form)?;
    let slides = puzzle.grid().slides();
    if slides.is_empty() {
        return Ok(None);
    }
    let Some(unit) = slides.iter().find(|&&unit| puzzle.direction(unit).eq_ignore_ascii_case(way))
    else {
        let known: Vec<&str> = slides.iter().map(|&unit| puzzle.direction(unit)).collect();
        return Err(Error::new(format!(
            "{} is no direction; they are {}",
            quoted(way),
            known.join(", ")
        )));
    };
    if !(1..=limits::CELLS as i64).contains(&steps) {
        return Err(Error::new(format!("a move is from 1 to {} steps long", limits::CELLS)));
    }
    let [layer, row, column] = [unit.layer, unit.row, unit.column].map(|part| part * steps as i32);
    let pieces = pieces.iter().map(|&label| Name::Label(label)).collect();
    Ok(Some(Step { line, pieces, slide: Cell::new(layer, row, column), removes }))
}
