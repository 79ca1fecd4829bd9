//! The table of families: the form of each recipe, and the generator that it calls.

use super::{
    Family, GenerateError, MAX_SIZE, build, coloured, costs, designs, graphs, latin, number,
    numbers, rectangle, regions, sat, size, sparse, sudoku, tilings, words,
};

pub(super) const FAMILIES: &[Family] = &[
    Family {
        usage: "queens N",
        about: "N queens that do not attack each other",
        build: |args, _| designs::queens(size(args[0])?),
    },
    Family {
        usage: "langford N",
        about: "1, 1, ..., N, N in a row, with k numbers between the two k's",
        build: |args, _| designs::langford(size(args[0])?),
    },
    Family {
        usage: "latin N",
        about: "a Latin square of order N with its first row in order",
        build: |args, _| designs::latin(size(args[0])?),
    },
    Family {
        usage: "transversals N",
        about: "a transversal of the cyclic Latin square of order N",
        build: |args, _| designs::transversals(size(args[0])?),
    },
    Family {
        usage: "steiner N",
        about: "a Steiner triple system on N points",
        build: |args, _| designs::steiner(number(args[0], 2..=MAX_SIZE)?),
    },
    Family {
        usage: "sudoku BOX [CLIMBS]",
        about: "a random sudoku with one solution; BOX 3 is 9x9, and 3000 CLIMBS make it hard",
        build: |args, rng| {
            let climbs = args.get(1).map_or(Ok(0), |word| number(word, 0..=1_000_000))?;
            sudoku::random(number(args[0], 2..=sudoku::MAX_BOX_SIDE)?, climbs, rng)
        },
    },
    Family {
        usage: "sudoku-grid CELLS",
        about: "the sudoku with these 81 or 16 cells, `.` for an empty one",
        build: |args, _| sudoku::given(args[0]),
    },
    Family {
        usage: "bit-matrices RxC",
        about: "a matrix of bits with no two ones side by side (colours)",
        build: |args, _| {
            let (rows, columns) = rectangle(args[0])?;
            coloured::bit_matrices(rows, columns)
        },
    },
    Family {
        usage: "edge-matching RxC COLOURS",
        about: "random square tiles laid so that touching edges agree (colours)",
        build: |args, rng| {
            let (rows, columns) = rectangle(args[0])?;
            coloured::edge_matching(rows, columns, size(args[1])? as u32, rng)
        },
    },
    Family {
        usage: "tiling BOARD PIECES [COUNT] [MOVES]",
        about: "a board covered by polyominoes or polycubes",
        build: |args, _| tilings::tiling(args[0], args[1], args.get(2), args.get(3)),
    },
    Family {
        usage: "partridge N",
        about: "a square cut into k squares of side k, for k = 1 to N (multiplicities)",
        build: |args, _| tilings::partridge(number(args[0], 1..=100)?),
    },
    Family {
        usage: "cube D X Y Z",
        about: "a cube of side 2^D filled with notched blocks, but for one cell",
        build: |args, _| tilings::notched_cube(args),
    },
    Family {
        usage: "sparse OPTIONS",
        about: "a large and easy random problem, for measuring growth",
        build: |args, rng| sparse::sparse(number(args[0], 1..=1 << 30)?, rng),
    },
    Family {
        usage: "latin-holes N PERCENT",
        about: "a random Latin square of order N with PERCENT of its cells blanked",
        build: |args, rng| {
            latin::with_holes(number(args[0], 1..=latin::MAX_ORDER)?, percent(args[1])?, rng)
        },
    },
    Family {
        usage: "sudoku-holes BOX PERCENT",
        about: "a random full sudoku with PERCENT of its cells blanked",
        build: |args, rng| {
            sudoku::with_holes(number(args[0], 2..=sudoku::MAX_BOX_SIDE)?, percent(args[1])?, rng)
        },
    },
    Family {
        usage: "torus-queens N",
        about: "N queens on a torus that do not attack each other",
        build: |args, _| designs::torus_queens(size(args[0])?),
    },
    Family {
        usage: "golfers GROUPS SIZE WEEKS",
        about: "groups for each week after the first, so that no two golfers meet twice",
        build: |args, _| {
            let (groups, members) = (number(args[0], 1..=100)?, number(args[1], 1..=100)?);
            designs::golfers(groups, members, number(args[2], 2..=MAX_SIZE)?)
        },
    },
    Family {
        usage: "assignment N",
        about: "a task and a place for each of N workers, all different",
        build: |args, _| designs::assignment(size(args[0])?),
    },
    Family {
        usage: "colouring VERTICES EDGES COLOURS",
        about: "a proper colouring of a random graph",
        build: |args, rng| {
            let vertices = size(args[0])?;
            let edges = number(args[1], 0..=graphs::most_edges(vertices))?;
            graphs::colouring(vertices, edges, size(args[2])?, rng)
        },
    },
    Family {
        usage: "graceful VERTICES EDGES",
        about: "a graceful labelling of a random connected graph (colours)",
        build: |args, rng| {
            let vertices = number(args[0], 2..=MAX_SIZE)?;
            let edges = number(args[1], vertices - 1..=graphs::most_edges(vertices))?;
            graphs::graceful(vertices, edges, rng)
        },
    },
    Family {
        usage: "treelike VERTICES WIDTH PERCENT",
        about: "a matching of a random WIDTH-tree that keeps PERCENT of its edges",
        build: |args, rng| graphs::treelike(size(args[0])?, size(args[1])?, percent(args[2])?, rng),
    },
    Family {
        usage: "cubic VERTICES",
        about: "a perfect matching of a random cubic graph",
        build: |args, rng| match number(args[0], 4..=MAX_SIZE)? {
            vertices if vertices % 2 == 0 => graphs::cubic(vertices, rng),
            _ => Err(GenerateError::Argument { given: args[0].into(), wanted: "an even number" }),
        },
    },
    Family {
        usage: "sat VARIABLES CLAUSES",
        about: "the first true literal of each clause, in a model of random 3-SAT (colours)",
        build: |args, rng| sat::sat(number(args[0], 3..=MAX_SIZE)?, size(args[1])?, rng),
    },
    Family {
        usage: "word-squares N WORDS",
        about: "a square of 2N different words, out of WORDS made-up ones (colours)",
        build: |args, rng| {
            let side = number(args[0], 2..=100)?;
            words::squares(side, number(args[1], 1..=words::most_words(side))?, rng)
        },
    },
    Family {
        usage: "star-battle N STARS",
        about: "STARS in each row, column and random region, none touching (multiplicities)",
        build: |args, rng| {
            regions::star_battle(number(args[0], 1..=100)?, size(args[1])? as u32, rng)
        },
    },
    Family {
        usage: "jigsaw RxC PIECES",
        about: "a board covered by the random pieces that it was cut into",
        build: |args, rng| {
            let (rows, columns) = rectangle(args[0])?;
            regions::jigsaw((rows, columns), number(args[1], 1..=rows * columns)?, rng)
        },
    },
    Family {
        usage: "nonogram N PERCENT",
        about: "a picture with the runs of a random one of which PERCENT is painted (colours)",
        build: |args, rng| {
            numbers::nonogram(number(args[0], 1..=numbers::LONGEST_LINE)?, percent(args[1])?, rng)
        },
    },
    Family {
        usage: "cages N CAGES",
        about: "a Latin square whose random cages have the sums of a random one",
        build: |args, rng| {
            let order = number(args[0], 1..=latin::MAX_ORDER)?;
            numbers::cages(order, number(args[1], 1..=order * order)?, rng)
        },
    },
    Family {
        usage: "triples N SUM",
        about: "3N random numbers in triples that all have the SUM",
        build: |args, rng| numbers::triples(size(args[0])?, size(args[1])?, rng),
    },
    Family {
        usage: "aztec N",
        about: "the Aztec diamond of order N covered by dominoes",
        build: |args, _| tilings::aztec(number(args[0], 1..=500)?),
    },
    Family {
        usage: "crews FLIGHTS PAIRINGS",
        about: "random flights shared out among crews (costs)",
        build: |args, rng| costs::crews(size(args[0])?, number(args[1], 1..=1 << 24)?, rng),
    },
    Family {
        usage: "priced MOST RECIPE...",
        about: "a solution of RECIPE, whose options get random costs from 1 to MOST (costs)",
        build: |args, rng| {
            let most = number(args[0], 1..=1_000_000_000)? as i64;
            if args[1] == "priced" {
                let wanted = "another family";
                return Err(GenerateError::Argument { given: args[1].into(), wanted });
            }
            costs::priced(&build(&args[1..], rng)?, most, rng)
        },
    },
];

fn percent(word: &str) -> Result<usize, GenerateError> {
    number(word, 1..=100)
}
