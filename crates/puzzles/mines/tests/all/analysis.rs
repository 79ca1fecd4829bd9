use dlx::{BigUint, Settings};
use polycover_mines::{Analysis, Conflict, Finding, Position};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn analyze(text: &str, total: Option<u32>) -> Result<Analysis, Conflict> {
    let position = total.into_iter().fold(Position::read(text).unwrap(), Position::with_total);
    match position.analyze_within(&Settings::default().threads(1).start()).unwrap().0 {
        Finding::Possible(analysis) => Ok(analysis),
        Finding::Impossible(conflict) => Err(conflict),
        Finding::Stopped(reason) => panic!("{reason}"),
    }
}

/// A board of at most 20 cells in the plain spelling. A layout is a bit for each cell.
struct Small {
    columns: usize,
    marks: Vec<u8>,
}

impl Small {
    /// What a player might see, sometimes with a wrong clue, and the true number of mines.
    fn random(random: &mut Pcg64) -> (Self, u32) {
        let (rows, columns) = (random.random_range(1..=4), random.random_range(1..=5));
        let layout =
            (0..rows * columns).fold(0, |bits, _| bits << 1 | u32::from(random.random_bool(0.3)));
        let mut board = Self { columns, marks: vec![b'?'; rows * columns] };
        for at in 0..rows * columns {
            if layout >> at & 1 == 0 && random.random_bool(0.5) {
                board.marks[at] =
                    b'0' + board.around(at, layout) + u8::from(random.random_bool(0.1));
            } else if layout >> at & 1 == 1 && random.random_bool(0.2) {
                board.marks[at] = b'F';
            }
        }
        (board, layout.count_ones())
    }

    fn text(&self) -> String {
        String::from_utf8(self.marks.chunks(self.columns).collect::<Vec<_>>().join(&b'\n')).unwrap()
    }

    fn cell(&self, at: usize) -> [usize; 2] {
        [at / self.columns, at % self.columns]
    }

    fn around(&self, at: usize, layout: u32) -> u8 {
        let near = |other: usize| {
            (0..2).all(|axis| self.cell(at)[axis].abs_diff(self.cell(other)[axis]) < 2)
        };
        (0..self.marks.len()).filter(|&other| layout >> other & 1 == 1 && near(other)).count() as u8
    }

    fn with(&self, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(move |&at| wanted(self.marks[at]))
    }

    /// Every layout that meets the given clues.
    fn layouts(&self, clues: &[usize]) -> Vec<u32> {
        let mut layouts = vec![self.with(|mark| mark == b'F').map(|at| 1 << at).sum::<u32>()];
        for at in self.with(|mark| mark == b'?') {
            layouts = layouts.iter().flat_map(|&layout| [layout, layout | 1 << at]).collect();
        }
        layouts.retain(|&layout| {
            clues.iter().all(|&at| b'0' + self.around(at, layout) == self.marks[at])
        });
        layouts
    }

    fn check_analysis(&self, analysis: &Analysis, layouts: &[u32]) {
        assert_eq!(*analysis.layouts(), layouts.len().into());
        let mined = |at: usize| layouts.iter().filter(|&layout| layout >> at & 1 == 1).count();
        for (at, chance) in analysis.probabilities().flatten().enumerate() {
            assert_eq!(chance.is_none(), self.marks[at].is_ascii_digit());
            assert!(
                (chance.unwrap_or(0.0) - mined(at) as f64 / layouts.len() as f64).abs() < 1e-15
            );
        }
        let covered = || self.with(|mark| mark == b'?');
        let mined_in =
            |count| covered().filter(|&at| mined(at) == count).map(|at| self.cell(at)).collect();
        assert_eq!((analysis.safe(), analysis.mines()), (mined_in(0), mined_in(layouts.len())));
        let safest = covered().filter(|&at| mined(at) < layouts.len()).min_by_key(|&at| mined(at));
        assert_eq!(analysis.safest(), safest.map(|at| self.cell(at)));
    }

    /// The clues named cannot be met, and without any one of them the others can.
    fn check_conflict(&self, conflict: &Conflict) {
        let clues: Vec<_> =
            conflict.clues().iter().map(|[row, column]| row * self.columns + column).collect();
        assert_eq!(self.layouts(&clues), [0; 0]);
        for left_out in 0..clues.len() {
            assert_ne!(
                self.layouts(&[&clues[..left_out], &clues[left_out + 1..]].concat()),
                [0; 0]
            );
        }
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut seen = [0; 4];
    for round in 0..2000 {
        let (board, mines) = Small::random(&mut random);
        let total = [None, Some(mines), Some(random.random_range(0..8))][round % 3];
        let any_total =
            board.layouts(&board.with(|mark| mark.is_ascii_digit()).collect::<Vec<_>>());
        let mut layouts = any_total.clone();
        layouts.retain(|layout| total.is_none_or(|total| layout.count_ones() == total));
        println!("{}\nwith {total:?}", board.text());
        match analyze(&board.text(), total) {
            Ok(analysis) => {
                board.check_analysis(&analysis, &layouts);
                seen[3] += 1;
            }
            Err(conflict) => {
                assert!(layouts.is_empty() && conflict.clues().is_empty() != any_total.is_empty());
                if any_total.is_empty() {
                    board.check_conflict(&conflict);
                }
                seen[conflict.clues().len().min(2)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&cases| cases > 50), "{seen:?}");
}

fn unopened(rows: usize) -> String {
    format!("{}\n", "?".repeat(30)).repeat(rows)
}

#[test]
fn an_unopened_expert_board_has_a_binomial_number_of_layouts() {
    let analysis = analyze(&unopened(16), Some(99)).unwrap();
    let binomial = (0..99u32).fold(BigUint::from(1u8), |product, k| product * (480 - k) / (k + 1));
    assert_eq!(*analysis.layouts(), binomial);
    assert!(analysis.probabilities().flatten().all(|&chance| chance == Some(99.0 / 480.0)));
    assert_eq!(*analyze(&unopened(16), None).unwrap().layouts(), BigUint::from(1u8) << 480);
}

#[test]
fn a_nearly_certain_mine_is_never_shown_as_certain() {
    let analysis = analyze(&unopened(100), Some(2999)).unwrap();
    assert_eq!(analysis.mines(), [[0; 2]; 0]);
    assert!(analysis.to_string().starts_with(">.999 >.999"));
    assert!(analysis.heat_map().to_string().contains(">99"));
    assert!(analyze(&unopened(100), Some(1)).unwrap().to_string().starts_with("<.001 <.001"));
}

#[test]
fn the_total_alone_can_clear_the_cells_away_from_the_clues() {
    assert_eq!(analyze("?1???", Some(1)).unwrap().safe(), [[0, 3], [0, 4]]);
    assert_eq!(analyze("?1???", None).unwrap().safe(), [[0; 2]; 0]);
}

#[test]
fn a_cell_known_to_be_safe_holds_no_mine_and_is_listed() {
    let analysis = analyze("[[12, 1, 10]]", None).unwrap();
    assert_eq!(analysis.probabilities().next().unwrap(), [Some(0.0), None, Some(1.0)]);
    assert_eq!((analysis.safe(), analysis.safest()), (vec![[0, 0]], Some([0, 0])));
}

#[test]
fn an_impossible_position_gives_its_cause() {
    for (text, total, cause) in [
        ("F1F", None, "the 1 at (0, 1) touches 2 flags"),
        ("?2", None, "the 2 at (0, 1) has room for 1 mine"),
        ("1?0?1??", Some(2), "the clues at (0, 0) (0, 2) cannot all be met"),
        (
            "?1???",
            Some(4),
            "a total of 4 mines, flags included, is impossible: the board holds 1 to 3",
        ),
        ("FF", Some(1), "the board holds exactly 2"),
        ("??", Some(u32::MAX), "the board holds 0 to 2"),
    ] {
        let conflict = analyze(text, total).unwrap_err().to_string();
        assert!(conflict.contains(cause), "{text}: {conflict}");
    }
}

#[test]
fn a_total_can_fall_in_a_gap() {
    // The centre alone meets all three clues, or else each has its own corner.
    let text =
        "[[10,12,12,12,10], [12,1,12,1,12], [12,12,10,12,12], [12,1,12,12,12], [10,12,12,12,12]]";
    assert!(analyze(text, Some(1)).is_ok() && analyze(text, Some(3)).is_ok());
    let conflict = analyze(text, Some(2)).unwrap_err().to_string();
    assert!(conflict.ends_with("can hold 1 or 3, but not every number between"), "{conflict}");
}
