use crate::testing::{fixed, is_solution, one_sided, packing, queens};
use crate::{Answer, Method, OptionId, Problem, Solver, StopReason};

fn within(problem: &Problem, nodes: u64) -> Answer<Vec<OptionId>> {
    Solver::new(problem).threads(1).node_limit(nodes).first().unwrap().answer
}

#[test]
fn the_sixty_one_sided_hexominoes_fill_a_rectangle_the_same_way_twice() {
    let problem = packing(18, 20, one_sided(6), 1);
    let solution = within(&problem, 2_000_000).solved().unwrap();
    assert!(solution.len() == 60 && is_solution(&problem, &solution));
    assert_eq!(within(&problem, 2_000_000), Answer::Solved(solution));
}

#[test]
fn many_queens_take_few_steps() {
    let problem = queens(300);
    assert!(is_solution(&problem, &within(&problem, 5000).solved().unwrap()));
}

#[test]
fn a_stock_that_cannot_add_up_is_refused_early() {
    let pieces = fixed(5).into_iter().chain([vec![(0, 0), (0, 1)]]).map(|shape| [shape].into());
    let outcome = Solver::new(&packing(8, 8, pieces, 0)).threads(1).first().unwrap();
    assert_eq!((outcome.answer, outcome.stats.method), (Answer::Unsolvable, Some(Method::Weights)));
    assert!(outcome.stats.ticks < 50_000_000, "{} ticks", outcome.stats.ticks);
}

#[test]
fn a_node_limit_stops_every_method() {
    let problem = packing(18, 20, one_sided(6), 1);
    assert_eq!(within(&problem, 10), Answer::Stopped(StopReason::NodeLimit));
}

#[test]
fn with_no_memory_to_spare_the_answer_still_comes() {
    let problem = packing(9, 10, one_sided(5), 1);
    let answer = Solver::new(&problem).threads(2).memory(50_000).first().unwrap().answer;
    assert!(is_solution(&problem, &answer.solved().unwrap()));
}
