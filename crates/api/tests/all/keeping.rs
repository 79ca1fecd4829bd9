//! What a model keeps between questions, and what a stop leaves behind.

use std::time::Duration;
use std::{ptr, thread};

use polycover_api::spec::{Shorthand, Stock};
use polycover_api::{Answer, Distinct, ErrorKind, Input, Model, Settings, StopReason, read};

use crate::budget;

fn tiling(board: &str, pieces: &str, count: Stock) -> Model {
    let mut shorthand = Shorthand::new(board, pieces);
    shorthand.count = Some(count);
    Input::from(shorthand.puzzle().unwrap()).into()
}

#[test]
fn threads_share_one_cover_and_each_gets_its_own_answer() {
    let model = tiling("3x3x3", "soma", Stock::exactly(1));
    // Conway and Guy's 240, times the mirror and times all 48 symmetries of the cube.
    let counts = [(None, 11_520u32), (Some(Distinct::All), 240), (Some(Distinct::Rotation), 480)];
    thread::scope(|scope| {
        for (distinct, count) in counts.repeat(2) {
            let (own, model) = (model.clone(), &model);
            scope.spawn(move || {
                assert_eq!(own.count(&budget(), distinct).unwrap().count(), Some(count.into()));
                assert!(ptr::eq(own.cover(&budget()).unwrap(), model.cover(&budget()).unwrap()));
            });
        }
    });
}

#[test]
fn a_stop_in_any_phase_is_an_answer_and_is_not_kept() {
    let model = tiling("60x60", "pentominoes", Stock::ANY);
    let no_time = Settings::default().timeout(Duration::ZERO).start();
    assert_eq!(model.count(&no_time, None).unwrap().answer, Answer::Stopped(StopReason::Timeout));
    assert_eq!(model.cover(&no_time).unwrap_err().kind(), ErrorKind::Stopped(StopReason::Timeout));

    // The problem is no table, so it is built; the maps on its options are.
    let no_room = Settings::default().memory(1 << 10).start();
    let outcome = model.count(&no_room, Some(Distinct::All)).unwrap();
    assert_eq!(outcome.answer, Answer::Stopped(StopReason::Memory));
    assert!(model.cover(&no_time).is_ok());
}

#[test]
fn a_wrong_area_answers_without_a_placement() {
    let model = tiling("1001x1001", "pentominoes", Stock::ANY);
    assert!(model.cover(&budget()).unwrap_err().to_string().contains("too large"));
    assert_eq!(model.count(&budget(), None).unwrap().answer, Answer::Unsolvable);
    assert!(model.area_fault().is_some_and(|fault| fault.contains("1002001 cells")));
}

#[test]
fn errors_are_data_and_name_no_flag() {
    let problem = Model::from(read(b"a b\na b\n", None, None).unwrap().input);
    let errors = [
        (problem.count(&budget(), Some(Distinct::All)).unwrap_err(), ErrorKind::NoBoard),
        (problem.given(&[2], &[]).unwrap_err(), ErrorKind::Force),
        (problem.given(&[], &[0]).unwrap_err(), ErrorKind::Forbid),
    ];
    for (error, kind) in errors {
        assert!(error.kind() == kind && !error.to_string().contains("--"), "{error:?}");
    }
}
