//! What is certain, against all solutions and where they could never be counted.

use polycover_api::spec::{Cell, Placed, Puzzle};
use polycover_api::{Answer, Key, Model, Monitor, StopReason, Strategy, read};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::budget;
use crate::puzzles::{model, random_puzzle, solutions};

#[test]
fn what_is_certain_is_so_in_a_list_of_all_solutions() {
    for seed in 0..60 {
        let puzzle = random_puzzle(&mut Pcg64Mcg::seed_from_u64(seed));
        let (model, all) = (model(&puzzle), solutions(&puzzle, None));
        let strategy = [Strategy::Auto, Strategy::Memo, Strategy::Learn][seed as usize % 3];
        let answer = model.certain(&budget().with(|all| all.strategy(strategy))).unwrap().answer;
        let Answer::Solved(certain) = answer else {
            assert!(all.is_empty() && answer == Answer::Unsolvable);
            continue;
        };
        let reduction = model.cover(&budget()).unwrap().reduction().unwrap();
        let placements =
            Vec::from_iter(reduction.problem().options().filter_map(|o| reduction.placed(o)));
        let with_uses = |uses: usize| {
            let has = |placed: &&Placed| {
                all.iter().filter(|s| s.pieces().contains(placed)).count() == uses
            };
            Vec::from_iter(placements.iter().filter(has).cloned().map(Key::Placed))
        };
        assert_eq!(
            (&certain.always, &certain.never),
            (&with_uses(all.len()), &with_uses(0)),
            "{seed}"
        );
        assert_eq!(
            certain.always.len() + certain.never.len() + certain.sometimes,
            placements.len()
        );
    }
}

/// A square of dominoes too wide for any count, and on its side a spur of two cells.
fn spurred(side: usize) -> Puzzle {
    let board =
        format!("{}##\n{}", "#".repeat(side), format!("{}\n", "#".repeat(side)).repeat(side - 1));
    Puzzle::from_toml(&format!(
        "board = '''{board}'''\n[[pieces]]\nset = 'dominoes'\ncount = 'any'"
    ))
    .unwrap()
}

#[test]
fn it_needs_no_count() {
    let domino =
        |column| Key::Placed(Placed::new(0, [Cell::flat(0, column), Cell::flat(0, column + 1)]));
    // Under this strategy a count would visit all of some 10^31 solutions.
    let by_search = budget().with(|settings| settings.strategy(Strategy::Learn));
    let certain = model(&spurred(16)).certain(&by_search).unwrap().answer.solved().unwrap();
    assert_eq!((certain.always, certain.never), (vec![domino(16)], vec![domino(15)]));
    assert_eq!((certain.sometimes, certain.open), (2 * 16 * 15, 0));
}

#[test]
fn a_stop_keeps_what_is_proved() {
    let (monitor, jobs) = (Monitor::new(), std::sync::atomic::AtomicU32::new(0));
    let watched = budget().with(|settings| {
        settings.strategy(Strategy::Learn).monitor(&monitor.clone()).trace(move |line| {
            if line.contains("First:")
                && jobs.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 4
            {
                monitor.cancel();
            }
        })
    });
    let certain = model(&spurred(16)).certain(&watched).unwrap().answer.solved().unwrap();
    assert_eq!(certain.stopped, Some(StopReason::Cancelled));
    assert!(
        certain.open > 0
            && certain.sometimes > 0
            && certain.always.len() + certain.never.len() <= 2
    );
}

#[test]
fn givens_and_options_that_were_left_out_are_certain() {
    let whole = Model::from(read(b"a b | x\na\nx\nb\na b\nb x\n", None, None).unwrap().input);
    let certain =
        whole.given(&[], &[4]).unwrap().certain(&budget()).unwrap().answer.solved().unwrap();
    assert_eq!(
        (certain.always, certain.never),
        (vec![Key::Option(1)], vec![Key::Option(2), Key::Option(4)])
    );
}
