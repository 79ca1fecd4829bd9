//! What a comparison was, and who won it.

use super::{distinct, is_right, printable};
use crate::Row;
use crate::bounds::Bounds;

/// The solver with the most right answers and, among those, the least geometric mean of their
/// times. `None` if there was no right answer.
pub fn winner(rows: &[Row]) -> Option<&str> {
    let right = || rows.iter().filter(|row| is_right(row));
    let standing = |solver| {
        let own = right().filter(|row| row.solver == solver);
        let times: Vec<Bounds> = own.map(|row| row.median.time(|run| run.seconds)).collect();
        (solver, times.len(), Bounds::geometric_mean(&times).least)
    };
    let solvers = distinct(right().map(|row| row.solver.as_str())).into_iter().map(standing);
    solvers.min_by(|one, two| two.1.cmp(&one.1).then(one.2.total_cmp(&two.2))).map(|best| best.0)
}

/// One line that names the winner, the baseline, the job and the timeout.
pub fn terms(rows: &[Row]) -> String {
    let all = |of: fn(&Row) -> String| distinct(rows.iter().map(of)).join(", ");
    printable(&format!(
        "Winner: {}. Baseline: {}. Job: {}. Timeout: {}.",
        winner(rows).unwrap_or("none"),
        all(|row| row.baseline.clone()),
        all(|row| row.job.to_string()),
        all(|row| format!("{} s", row.timeout.as_secs_f64())),
    ))
}
