use std::collections::HashSet;

use dlx::{Problem, Solver};
use polycover_lab::{Family, GenerateError, generate, shuffled, shuffled_with_costs};

fn count(problem: &Problem) -> String {
    Solver::new(problem).threads(1).count().unwrap().count().unwrap().to_string()
}

fn text(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    dlx::format::write(problem, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Published counts, and some small enough to work out on paper.
const KNOWN: &[(&str, &str)] = &[
    ("queens 1", "1"),
    ("queens 3", "0"),
    ("queens 8", "92"),
    ("langford 1", "0"),
    ("langford 7", "52"),
    ("latin 5", "1344"),
    ("transversals 7", "133"),
    ("transversals 8", "0"),
    ("steiner 6", "0"),
    ("steiner 9", "840"),
    ("sudoku-grid ................", "288"),
    ("sudoku-grid 1234341221434321", "1"),
    ("sudoku 2 5", "1"),
    ("bit-matrices 1x5", "13"),
    ("bit-matrices 3x4", "227"),
    ("edge-matching 1x1 3", "1"),
    ("edge-matching 2x2 1", "24"),
    ("edge-matching 3x3 1", "576"),
    ("tiling 3x20 pentominoes", "8"),
    ("tiling 3x3x3 soma", "11520"),
    ("tiling 6x6 1x2 any", "6728"),
    ("tiling 3x3-1x1 dominoes any", "2"),
    ("tiling 4x4-corners dominoes any", "8"),
    ("tiling 2x2-corner ##/#.", "1"),
    ("tiling 2x2 ## any fixed", "1"),
    ("partridge 1", "1"),
    ("partridge 3", "0"),
    ("cube 2 1 2 3", "1"),
    ("sparse 1", "1"),
    ("latin-holes 4 100", "576"),
    ("latin-holes 9 3", "1"),
    ("sudoku-holes 2 100", "288"),
    ("sudoku-holes 3 4", "1"),
    ("torus-queens 6", "0"),
    ("torus-queens 13", "4524"),
    ("golfers 2 2 3", "2"),
    // 840 Steiner systems, each with 4 of the 280 possible first weeks, and 3! orders of the rest.
    ("golfers 3 3 4", "72"),
    ("golfers 3 3 5", "0"),
    ("assignment 4", "576"),
    ("colouring 4 6 5", "120"),
    ("colouring 4 5 3", "6"),
    ("colouring 5 1 2", "16"),
    // The perfect rulers 0 1 4 6 and 0 2 5 6, in any order. There is none with five marks.
    ("graceful 4 6", "48"),
    ("graceful 5 10", "0"),
    ("graceful 3 2", "4"),
    // The telephone number of K5, and K4 less an edge.
    ("treelike 5 4 100", "26"),
    ("treelike 4 2 100", "8"),
    ("cubic 4", "3"),
    ("sat 3 1", "3"),
    ("word-squares 2 3", "0"),
    ("star-battle 1 1", "1"),
    ("star-battle 3 1", "0"),
    ("jigsaw 2x3 1", "1"),
    ("jigsaw 2x2 4", "24"),
    ("aztec 1", "2"),
    ("aztec 5", "32768"),
    ("crews 1 5", "1"),
    ("nonogram 5 100", "1"),
    // One cage leaves every Latin square.
    ("cages 3 1", "12"),
    ("triples 1 9", "1"),
    ("priced 9 queens 8", "92"),
    ("priced 9 tiling 6x6 dominoes any", "6728"),
];

#[test]
fn every_family_has_its_known_counts_in_any_order() {
    for (recipe, expected) in KNOWN {
        let problem = generate(recipe, 0).unwrap();
        assert_eq!(count(&problem), *expected, "{recipe}");
        assert_eq!(count(&shuffled(&problem, 5)), *expected, "{recipe}, shuffled");
    }
    for family in Family::all() {
        assert!(KNOWN.iter().any(|(recipe, _)| recipe.split(' ').next() == Some(family.name())));
    }
}

#[test]
fn shuffling_keeps_multiplicities_and_drops_the_order() {
    let problem = generate("tiling 4x4 tetrominoes 0..2", 0).unwrap();
    assert_eq!(count(&shuffled(&problem, 1)), count(&problem));
    assert_ne!(text(&shuffled(&problem, 1)), text(&shuffled(&problem, 2)));
}

#[test]
fn random_families_repeat_with_their_seed_and_are_solvable() {
    for recipe in [
        "sudoku 3",
        "edge-matching 4x5 5",
        "sparse 1001",
        "latin-holes 12 50",
        "sudoku-holes 4 50",
        "jigsaw 6x7 6",
        "graceful 7 6",
        "treelike 30 3 75",
        "crews 61 200",
        "priced 100 assignment 4",
    ] {
        let [one, again, other] = [1, 1, 2].map(|seed| generate(recipe, seed).unwrap());
        assert_eq!(text(&one), text(&again), "{recipe}");
        assert_ne!(text(&one), text(&other), "{recipe}");
        assert!(Solver::new(&one).threads(1).first().unwrap().answer.solved().is_some());
    }
    assert_eq!(generate("sparse 1001", 0).unwrap().option_count(), 1001);
}

#[test]
fn a_cubic_graph_has_three_different_edges_at_each_vertex() {
    let graph = generate("cubic 30", 1).unwrap();
    assert!(graph.items().all(|vertex| graph.options_with(vertex).len() == 3));
    assert_eq!(text(&graph).lines().skip(1).collect::<HashSet<_>>().len(), 45);
}

#[test]
fn costs_lie_in_their_range_and_are_written() {
    let written = text(&generate("priced 3 assignment 4", 0).unwrap());
    let costs = written.lines().skip(1).map(|line| line.split_once(" |").unwrap().1);
    assert_eq!(costs.collect::<HashSet<_>>(), HashSet::from(["1", "2", "3"]));
}

#[test]
fn a_shuffle_keeps_each_options_cost_if_asked_to() {
    let problem = generate("priced 99 assignment 4", 0).unwrap();
    let least =
        |problem: &Problem| Solver::new(problem).best().unwrap().answer.solved().unwrap().cost;
    assert_eq!(least(&shuffled_with_costs(&problem, 1)), least(&problem));
    assert_eq!(least(&shuffled(&problem, 1)), 0);
}

#[test]
fn climbing_makes_sudokus_harder_and_keeps_one_solution() {
    let nodes = |recipe| -> u64 {
        let one = |seed| {
            let solver = Solver::new(&generate(recipe, seed).unwrap());
            let outcome = solver.strategy(dlx::Strategy::Links).threads(1).count().unwrap();
            assert_eq!(outcome.count(), Some(1u32.into()));
            outcome.stats.nodes
        };
        (0..4).map(one).sum()
    };
    assert!(nodes("sudoku 3 100") > 2 * nodes("sudoku 3"));
}

#[test]
fn a_bad_recipe_is_refused_with_its_cause() {
    for (recipe, cause) in [
        ("", "no family \"\"; choose from queens, "),
        ("queens", "`queens N`"),
        ("queens 8 8", "`queens N`"),
        ("queens 0", "from 1 to 50000, not \"0\""),
        ("sudoku 9", "from 2 to 5"),
        ("sudoku-grid 123", "16 or 81 cells"),
        ("sudoku-grid 5...............", "the grid's digits"),
        ("sudoku-grid 11..............", "no digit twice"),
        ("bit-matrices 6", "such as 6x10"),
        ("tiling 4x4-edge dominoes", "opposite-corners"),
        ("tiling 4x4 dominoz", "dominoz"),
        ("cube 2 1 2 5", "from 1 to 4"),
        ("colouring 4 7 3", "from 0 to 6"),
        ("graceful 4 2", "from 3 to 6"),
        ("cubic 7", "an even number"),
        ("word-squares 2 101", "from 1 to 100"),
        ("priced 5", "`priced MOST RECIPE...`"),
        ("priced 5 queens", "`queens N`"),
        ("priced 5 priced 5 queens 4", "another family"),
    ] {
        let error = generate(recipe, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{recipe}: {error}");
    }
}

#[test]
fn a_huge_problem_is_refused_before_it_is_built() {
    let huge = ["queens 50000", "latin 999", "bit-matrices 1x50000", "edge-matching 99x99 4"];
    let more = ["steiner 5000", "langford 9999", "sparse 999999999", "golfers 99 100 2"];
    for recipe in [huge, more].concat().into_iter().chain(["jigsaw 999x999 5", "graceful 999 999"])
    {
        assert_eq!(generate(recipe, 0).unwrap_err(), GenerateError::TooLarge, "{recipe}");
    }
}
