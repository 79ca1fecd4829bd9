//! The solid grids through every command, and pieces for printing.

use std::fs;

use crate::support::{Folder, polycover, polycover_with};

fn file(grid: &str, board: &str, shape: &str) -> String {
    format!("grid = '{grid}'\nboard = '{board}'\n[[pieces]]\ncount = 'any'\nshape = {shape}")
}

#[test]
fn every_solid_grid_is_counted_drawn_and_checked() {
    for (grid, board, shape, counts) in [
        // Two prisms side by side: a column of two rhombi can be filled in just one way.
        ("prism", "2x1x1", "'^v'", ["1", "1"]),
        // The perfect matchings of an octahedron's six corners.
        ("sphere", "octahedron 2", "'##'", ["8", "1"]),
        // Each face of a cube, with the cells between it and the middle.
        ("rhombic", "1x1x1", "[[0, 1, 2], [0, 2, 1], [0, 2, 3], [0, 3, 2]]", ["1", "1"]),
        ("tetra-octa", "1x1x2", "'1x1x1'", ["1", "1"]),
    ] {
        let folder = Folder::new();
        folder.write("p.toml", file(grid, board, shape));
        assert_eq!(folder.run("count p.toml").answer(), counts[0], "{grid}");
        assert_eq!(folder.run("count p.toml --distinct").answer(), counts[1], "{grid}");
        for form in ["-o p.svg", "--json"] {
            folder.write("answer", folder.run(&format!("solve p.toml {form}")).answer());
            assert_eq!(folder.run("verify p.toml answer").answer(), "valid", "{grid}");
        }
        assert!(folder.read("p.svg").contains("is on top"));
    }
}

#[test]
fn the_pyramids_have_solutions_that_verify() {
    for name in ["kanoodle", "iq-puzzler-pro"] {
        let answer = polycover(&format!("solve examples/{name}-pyramid.toml")).answer();
        let verdict = polycover_with(&format!("verify examples/{name}-pyramid.toml -"), answer);
        assert_eq!(verdict.answer(), "valid");
    }
}

#[test]
fn pieces_go_to_text_a_file_or_a_folder() {
    let (folder, export) = (Folder::new(), "export --board 2x3 --pieces trominoes --to stl");
    let text = folder.run(export).answer();
    assert!(text.starts_with("solid ") && text.ends_with("endsolid pieces"));
    folder.run(&format!("{export} -o all.stl")).exits(0);
    assert_eq!(folder.run(&format!("{export} -o parts/")).answer(), "parts/I.stl\nparts/L.stl");
    let facets = |name: &str| (fs::read(folder.path().join(name)).unwrap().len() - 84) / 50;
    assert_eq!(facets("all.stl"), text.matches("endfacet").count());
    assert_eq!(facets("all.stl"), facets("parts/I.stl") + facets("parts/L.stl"));
}

#[test]
fn sizes_that_cannot_apply_are_refused() {
    polycover("export examples/soma.toml --to dlx --clearance 1").refuses("need --to stl");
    polycover("export examples/soma.toml --to stl --clearance -1").refuses("from 0 to 4 mm");
    polycover("export examples/soma.toml --to stl --thickness 1").refuses("only flat pieces");
    polycover_with("export - --to stl", "a\na\n").refuses("no pieces to print");
}

#[test]
fn kanoodles_pyramid_has_the_count_of_another_enumerator() {
    assert_eq!(polycover("count examples/kanoodle-pyramid.toml").answer(), "2448");
}

#[test]
#[ignore = "takes ten seconds"]
fn iq_puzzlers_pyramid_has_the_count_of_another_enumerator() {
    for (flag, count) in [("", "26720"), ("--distinct", "3340")] {
        let command = format!("count examples/iq-puzzler-pro-pyramid.toml {flag}");
        assert_eq!(polycover(&command).answer(), count);
    }
}
