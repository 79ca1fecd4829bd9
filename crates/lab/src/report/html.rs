//! One page that needs no script, font or other file.

use super::plot::{Chart, Line, Point, swatch};
use super::{COLUMNS, cells, distinct, duration, escaped, is_right, terms};
use crate::Row;

/// A deeper tree is drawn from the busiest level of each stretch.
const MAX_POINTS: usize = 300;

/// A report with a cactus plot, the table, and the nodes by depth of every tree search.
pub fn html(rows: &[Row]) -> String {
    let solvers = distinct(rows.iter().map(|row| row.solver.as_str()));
    // Two files may share a name, so a problem also ends where the first solver comes round again.
    let problems: Vec<&[Row]> =
        rows.chunk_by(|a, b| a.problem == b.problem && b.solver != rows[0].solver).collect();
    let faults = rows.iter().filter(|row| row.median.fault.is_some()).count();
    let verdict = match faults {
        0 => "No two answers disagree.".into(),
        _ => format!(
            r#"<strong class="fault">Rows with a wrong or disputed answer: {faults}.</strong>"#
        ),
    };
    let legend = |is_drawn: fn(&Row) -> bool| {
        let has_line = |name: &str| rows.iter().any(|row| row.solver == name && is_drawn(row));
        let drawn = solvers.iter().enumerate().filter(|(_, name)| has_line(name));
        let entries =
            drawn.map(|(style, name)| format!("<li>{}{}</li>", swatch(style), escaped(name)));
        entries.collect::<String>()
    };
    let depths: String = problems.iter().filter_map(|rows| depths(rows, &solvers)).collect();
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        problems = problems.len(),
        solvers = solvers.len(),
        verdict = verdict,
        terms = escaped(&terms(rows)),
        cactus_legend = legend(is_right),
        depth_legend = legend(|row| row.median.nodes_by_depth.iter().any(|&nodes| nodes > 0)),
        cactus = cactus(rows, &solvers, problems.len()),
        headings = COLUMNS.map(|name| format!(r#"<th scope="col">{name}</th>"#)).concat(),
        rows = problems.iter().map(|rows| table_body(rows)).collect::<String>(),
        depths = if depths.is_empty() { "<p>No solver searched a tree.</p>" } else { &depths },
    )
}

fn table_body(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let class = if row.median.fault.is_some() { r#" class="fault""# } else { "" };
        let cells = cells(row).map(|cell| format!("<td>{}</td>", escaped(&cell)));
        format!("<tr{class}>{}</tr>\n", cells.concat())
    };
    format!("<tbody>\n{}</tbody>", rows.iter().map(line).collect::<String>())
}

fn cactus(rows: &[Row], solvers: &[&str], problems: usize) -> String {
    let line = |(style, &solver): (usize, &&str)| {
        let mut solved: Vec<&Row> =
            rows.iter().filter(|row| row.solver == solver && is_right(row)).collect();
        solved.sort_by(|a, b| a.median.seconds.total_cmp(&b.median.seconds));
        let point = |(x, row): (usize, &Row)| {
            let label = format!("{solver}: {}, {}", row.problem, duration(row.median.seconds));
            Point { x, y: row.median.seconds.clamp(1e-6, 1e12), label: Some(label) }
        };
        Line { style, points: (1..).zip(solved).map(point).collect() }
    };
    let chart = Chart {
        size: (900.0, 360.0),
        description: "Problems answered against time".into(),
        x_title: "problems answered",
        x_end: problems,
        y_label: |power| match power {
            0.. => format!("{} s", 10f64.powi(power)),
            -3.. => format!("{} ms", 10f64.powi(power + 3)),
            _ => format!("{} µs", 10f64.powi(power + 6)),
        },
        lines: solvers.iter().enumerate().map(line).collect(),
    };
    chart.svg()
}

fn depths(rows: &[Row], solvers: &[&str]) -> Option<String> {
    let line = |row: &Row| {
        let levels = &row.median.nodes_by_depth;
        let stretch = levels.len().div_ceil(MAX_POINTS).max(1);
        let points = levels.chunks(stretch).enumerate().filter_map(|(index, levels)| {
            let nodes = levels.iter().max().filter(|&&nodes| nodes > 0)?;
            Some(Point { x: index * stretch, y: *nodes as f64, label: None })
        });
        let style = solvers.iter().position(|&solver| solver == row.solver).unwrap_or(0);
        Line { style, points: points.collect() }
    };
    let lines: Vec<Line> = rows.iter().map(line).filter(|line| !line.points.is_empty()).collect();
    let name = &rows.first().filter(|_| !lines.is_empty())?.problem;
    let chart = Chart {
        size: (380.0, 230.0),
        description: format!("Nodes by depth for {name}"),
        x_title: "options taken",
        x_end: 0,
        y_label: |power| format!(r#"10<tspan dy="-5" font-size="9">{power}</tspan>"#),
        lines,
    };
    Some(format!("<figure><figcaption>{}</figcaption>{}</figure>\n", escaped(name), chart.svg()))
}
