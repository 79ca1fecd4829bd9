//! From bytes to an [`Input`].

use dlx::format::Document;
use polycover_spec::{BurrTools, Error, Puzzle, decode};

use crate::sniff::{self, Format};
use crate::{Input, matrix};

/// The most bytes in any file. Puzzle files have a lower limit of their own.
pub const MAX_BYTES: usize = 1 << 30;

/// More warnings than this are counted, not listed.
const LISTED_WARNINGS: usize = 5;

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub input: Input,
    /// What the user should hear about it, a line each.
    pub warnings: Vec<String>,
}

/// Reads a file. `name` is for messages, and its ending decides the format; otherwise the content
/// does. `problem` picks one of a BurrTools file's problems, counted from 1.
pub fn read(bytes: &[u8], name: Option<&str>, problem: Option<usize>) -> Result<Loaded, Error> {
    let place = |message: Error| match name {
        Some(name) => message.in_file(name),
        None => message,
    };
    let (input, warnings) = parse(bytes, name.and_then(sniff::by_name), problem).map_err(place)?;
    let warnings = warnings.into_iter().map(|warning| place(warning).to_string()).collect();
    Ok(Loaded { input, warnings })
}

/// An input and the warnings about it.
type Parsed = Result<(Input, Vec<Error>), Error>;

fn parse(bytes: &[u8], named: Option<Format>, problem: Option<usize>) -> Parsed {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(format!("too large: a file may have {} GiB", MAX_BYTES >> 30)));
    }
    if bytes.trim_ascii().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let format = named.filter(|&named| named != Format::Matrix);
    let parsed = match format.unwrap_or_else(|| sniff::by_content(bytes)) {
        Format::BurrTools => burrtools(bytes, problem),
        _ if problem.is_some_and(|number| number != 1) => {
            return Err(Error::new("only a BurrTools file can hold more than one problem"));
        }
        Format::Puzzle => {
            Puzzle::from_toml(&decode(bytes)?).map(|puzzle| (puzzle.into(), Vec::new()))
        }
        Format::Dlx | Format::Matrix => return knuth_or_matrix(&decode(bytes)?, named),
        Format::Drawing => {
            return Err(Error::new(
                "this is a drawing alone; a puzzle file has it as board = \"\"\"...\"\"\", \
                 followed by [[pieces]]",
            ));
        }
    };
    match parsed {
        // Items may look like anything, `grid=1` too. No other file passes for options as well.
        Err(error) if format.is_none() && problem.is_none_or(|number| number == 1) => {
            let document = decode(bytes).and_then(|text| knuth(&text)).ok().filter(has_options);
            document.map(|document| with_warnings(document, None)).ok_or(error)
        }
        parsed => parsed,
    }
}

fn burrtools(bytes: &[u8], problem: Option<usize>) -> Parsed {
    let file = BurrTools::read(bytes)?;
    let (count, number) = (file.problem_count(), problem.unwrap_or(1));
    let others = (problem.is_none() && count > 1)
        .then(|| Error::new(format!("there are {count} problems; this is problem 1")));
    Ok((file.puzzle(number)?.into(), others.into_iter().chain(file.warnings(number)).collect()))
}

fn knuth(text: &str) -> Result<Document, Error> {
    dlx::format::read(text).map_err(|error| Error::new(error.cause()).on_line(error.line()))
}

fn has_options(document: &Document) -> bool {
    document.option_count() > 0
}

/// A few small files are both, such as `0 1` above `1 0`. There the name decides.
fn knuth_or_matrix(text: &str, named: Option<Format>) -> Parsed {
    let (document, remark) = match (knuth(text), named) {
        (Ok(document), Some(Format::Dlx)) => (document, None),
        (knuth, Some(Format::Matrix)) => match (matrix::read(text), knuth) {
            (Err(_), Ok(document)) if has_options(&document) => (document, None),
            (matrix, _) => (matrix?, None),
        },
        (knuth, _) => match (knuth, matrix::read(text)) {
            (Ok(document), Err(_)) => (document, None),
            (Ok(document), Ok(_)) if has_options(&document) => {
                (document, Some("read as Knuth's format; if it is a 0/1 matrix, name it .csv"))
            }
            (_, Ok(matrix)) => {
                (matrix, named.map(|_| "read as a 0/1 matrix, since it is not in Knuth's format"))
            }
            // The reader that got further has the better idea of what is wrong.
            (Err(knuth), Err(matrix)) => {
                return Err(if matrix.line() >= knuth.line() { matrix } else { knuth });
            }
        },
    };
    Ok(with_warnings(document, remark))
}

fn with_warnings(document: Document, remark: Option<&str>) -> (Input, Vec<Error>) {
    let all = document.warnings();
    let (listed, rest) = all.split_at(all.len().min(LISTED_WARNINGS));
    let listed =
        listed.iter().map(|warning| Error::new(warning.to_string()).on_line(warning.line()));
    let mut warnings: Vec<Error> = remark.map(Error::new).into_iter().chain(listed).collect();
    if !rest.is_empty() {
        warnings.push(Error::new(format!("{} more like these", rest.len())));
    }
    (document.into(), warnings)
}
