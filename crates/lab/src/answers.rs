//! A table of the answers that are expected of files.

use crate::{Finding, Job};

/// Reads a table with tabs between its fields, and the columns `file` and `solutions` or `cost`.
/// An empty field is an answer that is not known. An error is a line and its cause.
#[doc(hidden)]
pub fn read_answers(text: &str, job: Job) -> Result<Vec<(String, Finding)>, (u64, String)> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(b'\t').flexible(true).trim(csv::Trim::All);
    let mut reader = format.from_reader(text.as_bytes());
    // A record's position is the end of the one before it, so line ends may still be to come.
    let line = |position: Option<&csv::Position>| {
        let (byte, line) = position.map_or((0, 1), |at| (at.byte(), at.line()));
        let ends = text.bytes().skip(byte as usize).take_while(|byte| b"\r\n".contains(byte));
        line + ends.filter(|&byte| byte == b'\n').count() as u64
    };
    let unread = |error: csv::Error| (line(error.position()), error.to_string());
    let header = reader.headers().map_err(unread)?;
    let column = |name: &str| header.iter().position(|heading| heading == name);
    let costs = column("cost").map(|column| (column, Job::Best, "cost"));
    let counts = column("solutions").map(|column| (column, Job::Count, "count"));
    let chosen = if job == Job::Best { costs.or(counts) } else { counts.or(costs) };
    let (Some(file), Some((answer, kind, noun))) = (column("file"), chosen) else {
        return Err((1, "the columns must include `file`, and `solutions` or `cost`".into()));
    };
    let mut answers = Vec::new();
    for fields in reader.records() {
        let fields = fields.map_err(unread)?;
        let [file, answer] = [file, answer].map(|column| fields.get(column).unwrap_or(""));
        if !answer.is_empty() {
            let wrong = || (line(fields.position()), format!("{answer:?} is no {noun}"));
            answers.push((file.into(), Finding::declared(kind, answer).ok_or_else(wrong)?));
        }
    }
    Ok(answers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_may_quote_names_and_end_lines_its_own_way() {
        let text = "file\tsolutions\r\n\"a,4.dlx\"\t7\r\nb.dlx\t\r\n";
        let seven = Finding::declared(Job::Count, "7").unwrap();
        assert_eq!(read_answers(text, Job::Count), Ok(vec![("a,4.dlx".into(), seven)]));
    }

    #[test]
    fn a_wrong_answer_has_its_line() {
        for end in ["\n", "\r\n"] {
            let text = ["file\tsolutions", "a\t1", "", "b\tmany", ""].join(end);
            assert_eq!(read_answers(&text, Job::Count), Err((4, "\"many\" is no count".into())));
        }
    }
}
