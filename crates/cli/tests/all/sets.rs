//! `polycover sets`.

use serde_json::json;

use crate::support::polycover;

#[test]
fn the_list_gives_each_set_its_size_and_area() {
    let lines = polycover("sets --json").json();
    assert!(
        lines.contains(&json!({"set": "pentominoes", "grid": "square", "pieces": 12, "area": 60}))
    );
    assert!(lines.contains(&json!({"set": "soma", "grid": "cube", "pieces": 7, "area": 27})));
    assert_eq!(lines.last(), Some(&json!({"sets": lines.len() - 1})));
}

#[test]
fn members_are_drawn_side_by_side_within_eighty_columns() {
    assert_eq!(polycover("sets trominoes").answer().trim_end(), "I     L\n###   #.\n      ##");
    let drawn = polycover("sets hexominoes").answer();
    assert_eq!(drawn.matches('#').count(), 35 * 6);
    assert!(drawn.lines().all(|line| line.len() <= 80));
}

#[test]
fn json_gives_the_cells_of_each_member() {
    let lines = polycover("sets dominoes,dicubes --json").json();
    assert_eq!(lines[0]["cells"], json!([[0, 0], [0, 1]]));
    assert_eq!(lines[1]["cells"], json!([[0, 0, 0], [0, 0, 1]]));
}

#[test]
fn a_misspelled_set_is_bad_usage() {
    polycover("sets hexamonds").refuses("did you mean `hexiamonds`?");
}

#[test]
fn members_have_the_names_that_a_puzzle_gives_them() {
    let sets = "tetracubes,pentacubes";
    let puzzle = polycover(&format!("export --board 3x3x3 --pieces {sets} --to toml")).answer();
    let in_puzzle: Vec<&str> =
        puzzle.lines().filter_map(|line| line.strip_prefix("name = ")).collect();
    let members = polycover(&format!("sets {sets} --json")).json();
    let listed: Vec<String> =
        members.iter().filter_map(|m| Some(m.get("name")?.to_string())).collect();
    assert_eq!(listed, in_puzzle);
    let long_l = members.iter().find(|member| member["name"] == "L5").unwrap();
    assert_eq!((&long_l["set"], &long_l["member"]), (&json!("pentacubes"), &json!("L")));
    assert!(polycover("sets tetracubes pentacubes").answer().contains("L4"));
}
