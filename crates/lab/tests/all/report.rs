use dlx::Strategy;
use dlx::rules::FirstItem;
use polycover_lab::report::{CSV_HEADER, Table, csv_line, html, json_line, terms, winner};
use polycover_lab::{Comparison, Contestant, Finding, Instance, Job, Row, generate};
use serde_json::{Value, json};

const AWKWARD: &str = "=1+1,\"<script>\x1b[2J\n日本";

fn rows(name: &str) -> Vec<Row> {
    let instance = Instance::new(name, generate("queens 6", 0).unwrap(), Job::Count);
    let field = [Strategy::Links, Strategy::Bits].map(Contestant::engine);
    Comparison::new(field).run(&instance).unwrap()
}

#[test]
fn json_keeps_names_exactly_and_has_every_csv_column() {
    let record: Value = serde_json::from_str(&json_line(&rows(AWKWARD)[0])).unwrap();
    assert_eq!([&record["problem"], &record["count"]], [&json!(AWKWARD), &json!("4")]);
    assert_eq!(record["nodes_by_depth"].as_array().unwrap().last(), Some(&json!(4)));
    assert!(CSV_HEADER.split(',').all(|column| record.get(column).is_some()));
}

#[test]
fn csv_quotes_names_and_disarms_formulas() {
    let line = csv_line(&rows(AWKWARD)[0]);
    let start = r#""'=1+1,""<script>\u{1b}[2J\n日本",count,links,solved,4,"#;
    assert!(line.starts_with(start), "{line}");
    assert_eq!(csv_line(&rows("plain")[0]).split(',').count(), CSV_HEADER.split(',').count());
}

#[test]
fn the_table_lines_up_wide_names_and_lets_no_control_character_through() {
    let table = Table::new([AWKWARD], ["links"]);
    let line = table.line(&rows(AWKWARD)[0]);
    assert!(!line.contains(char::is_control));
    assert_eq!(line.replace("日本", "wide").find("links"), table.header().find("solver"));
    assert!(line.ends_with("1.00x  4"), "{line}");
}

#[test]
fn the_page_stands_alone_and_plots_every_row() {
    let page = html(&[rows(AWKWARD), rows("twin"), rows("twin")].concat());
    assert!(page.contains("&lt;script&gt;") && page.contains("Problems: 3. Solvers: 2."));
    for outside in ["<script", "src=", "href=", "url(", "NaN", "inf"] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert_eq!((page.matches("<circle").count(), page.matches("<figure>").count()), (6, 3));
    assert!(!html(&[]).contains("NaN"));
}

/// The rows of one problem with these times, where `None` is a timeout.
fn timed(seconds: [Option<f64>; 2]) -> Vec<Row> {
    let mut rows = rows("timed");
    for (row, seconds) in rows.iter_mut().zip(seconds) {
        row.median.seconds = seconds.unwrap_or(10.0);
        if seconds.is_none() {
            row.median.finding = Finding::Stopped;
        }
    }
    rows
}

#[test]
fn the_winner_has_the_most_answers_and_then_the_least_mean_time() {
    let both = [timed([Some(1.0), Some(8.0)]), timed([Some(1.0), Some(0.1)])].concat();
    assert_eq!(winner(&both), Some("bits"));
    assert_eq!(winner(&[both, timed([Some(9.0), None])].concat()), Some("links"));
    assert_eq!(winner(&timed([None, None])), None);
}

#[test]
fn the_page_names_winner_baseline_job_and_timeout() {
    let rows = timed([Some(2.0), Some(1.0)]);
    assert_eq!(terms(&rows), "Winner: bits. Baseline: links. Job: count. Timeout: 10 s.");
    assert!(html(&rows).contains(&terms(&rows)));
}

#[test]
fn a_legend_has_only_the_lines_that_are_drawn() {
    let mut rows = timed([Some(1.0), None]);
    rows[0].median.nodes_by_depth.clear();
    rows[1].median.nodes_by_depth = vec![1, 3];
    let page = html(&rows);
    let legends = page.lines().filter(|line| line.starts_with(r#"<ul class="legend">"#));
    let named = legends.map(|legend| ["links", "bits"].map(|name| legend.contains(name)));
    assert_eq!(named.collect::<Vec<_>>(), [[true, false], [false, true]]);
}

#[test]
fn only_a_users_own_rule_is_marked_as_off_the_fast_path() {
    let bits = || Contestant::engine(Strategy::Bits);
    let field = [bits().named_rule("first").unwrap(), bits().rule("mine", FirstItem)];
    let table = Table::new(["queens 6"], &field);
    let rows = Comparison::new(field).run(&crate::instance("queens 6", Job::Count)).unwrap();
    for (row, is_own) in rows.iter().zip([false, true]) {
        assert_eq!(table.line(row).contains("off the fast path"), is_own);
        assert!(json_line(row).contains(&format!(r#""own_rule":{is_own}"#)));
    }
}
