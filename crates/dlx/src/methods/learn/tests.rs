use std::ops::ControlFlow;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Learner;
use crate::methods::luby::Luby;
use crate::methods::racers::{Progress, Racer};
use crate::methods::trie::tests::word_square;
use crate::symmetry::Sparer;
use crate::testing::{brute_force, context, dominoes, is_solution, queens, small_problem, traced};
use crate::{Answer, Colour, Entry, ItemId, OptionId, Problem, Refutation, Solver};
use crate::{Settings, StopReason, Strategy, Subproblem, Verdict};

/// A random problem near the edge of solvability, with ranges and colours for odd seeds.
pub(crate) fn tight_problem(seed: u64, items: usize) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut builder = Problem::builder();
    let plain = seed.is_multiple_of(2);
    for _ in 0..items {
        let range = [0..=1, 1..=2, 2..=2, 2..=3].get(random.random_range(0..24)).cloned();
        builder.ranged(range.filter(|_| !plain).unwrap_or(1..=1)).unwrap();
    }
    let secondary: Vec<_> = (0..items / 4).map(|_| builder.secondary()).collect();
    for _ in 0..random.random_range(4 * items..8 * items) {
        let primary = sample(&mut random, items, 5).into_iter().map(ItemId::new);
        let mut entries: Vec<Entry> = primary.map(Entry::from).collect();
        if !plain && random.random_bool(0.6) {
            let item = secondary[random.random_range(0..secondary.len())];
            let colour = random.random_bool(0.8).then(|| Colour::new(random.random_range(0..2)));
            entries.push(Entry { item, colour });
        }
        builder.option(entries).unwrap();
    }
    builder.build()
}

fn clash(problem: &Problem, item: ItemId, one: OptionId, other: OptionId) -> bool {
    let colour = |o| problem.entries(o).iter().find(|entry| entry.item == item).unwrap().colour;
    one != other && (colour(one).is_none() || colour(one) != colour(other))
}

/// Whether batsat finds a solution, with ranges as unary counters and clashes as pairs.
pub(crate) fn satisfiable(problem: &Problem) -> bool {
    let mut sat = BasicSolver::default();
    let fresh = |sat: &mut BasicSolver| Lit::new(sat.new_var_default(), true);
    let add = |sat: &mut BasicSolver, clause: &[Lit]| sat.add_clause_reuse(&mut clause.to_vec());
    let taken: Vec<Lit> = problem.options().map(|_| fresh(&mut sat)).collect();
    let truth = fresh(&mut sat);
    add(&mut sat, &[truth]);
    for item in problem.items() {
        let column = problem.options_with(item);
        let Some(range) = problem.multiplicity(item).filter(|range| *range != (1..=1)) else {
            if problem.multiplicity(item).is_some() {
                add(&mut sat, &column.iter().map(|o| taken[o.index()]).collect::<Vec<_>>());
            }
            for (&a, &b) in column.iter().flat_map(|a| column.iter().map(move |b| (a, b))) {
                if clash(problem, item, a, b) {
                    add(&mut sat, &[!taken[a.index()], !taken[b.index()]]);
                }
            }
            continue;
        };
        let (min, max) = (*range.start() as usize, column.len().min(*range.end() as usize));
        let mut at_least = vec![!truth; min.max(max) + 2];
        at_least[0] = truth;
        for option in column.iter().map(|option| taken[option.index()]) {
            for k in (1..at_least.len()).rev() {
                let (next, same, fewer) = (fresh(&mut sat), at_least[k], at_least[k - 1]);
                add(&mut sat, &[!same, next]);
                add(&mut sat, &[!fewer, !option, next]);
                add(&mut sat, &[!next, same, option]);
                add(&mut sat, &[!next, same, fewer]);
                at_least[k] = next;
            }
        }
        add(&mut sat, &[at_least[min]]);
        add(&mut sat, &[!at_least[max + 1]]);
    }
    sat.solve_limited(&[]) == lbool::TRUE
}

/// Checks a refutation by its documented rules, in the plainest way.
fn is_proof(problem: &Problem, proof: &Refutation) -> bool {
    let lemmas: Vec<Vec<(OptionId, bool)>> = (proof.lemmas())
        .map(|l| l.taken.iter().map(|&o| (o, true)).chain(l.left.iter().map(|&o| (o, false))))
        .map(Iterator::collect)
        .collect();
    let follows = |at: usize| {
        let mut state = vec![None; problem.option_count()];
        let mut facts = lemmas[at].clone();
        loop {
            for (option, value) in facts.drain(..) {
                if state[option.index()].replace(value) == Some(!value) {
                    return true;
                }
            }
            for item in problem.items() {
                let column = problem.options_with(item).iter().copied();
                let with = |value| column.clone().filter(|o| state[o.index()] == value).collect();
                let (taken, open): (Vec<_>, Vec<_>) = (with(Some(true)), with(None));
                let Some(range) = problem.multiplicity(item) else {
                    let hit = |o: &OptionId| taken.iter().any(|&t| clash(problem, item, t, *o));
                    facts.extend(taken.iter().chain(&open).filter(|o| hit(o)).map(|&o| (o, false)));
                    continue;
                };
                let (least, most) = (taken.len() as u32, (taken.len() + open.len()) as u32);
                if least > *range.end() || most < *range.start() {
                    return true;
                } else if least == *range.end() || most == *range.start() {
                    facts.extend(open.iter().map(|&o| (o, most == *range.start())));
                }
            }
            for lemma in &lemmas[..at] {
                let mut unmatched = lemma.iter().filter(|(o, v)| state[o.index()] != Some(*v));
                match (unmatched.next(), unmatched.next()) {
                    (None, _) => return true,
                    (Some(&(o, v)), None) if state[o.index()].is_none() => facts.push((o, !v)),
                    _ => {}
                }
            }
            if facts.is_empty() {
                return false;
            }
        }
    };
    lemmas.last().is_some_and(Vec::is_empty) && (0..lemmas.len()).all(follows)
}

fn learning(problem: &Problem, threads: usize) -> Solver {
    Solver::new(problem).strategy(Strategy::Learn).threads(threads)
}

fn listed(problem: &Problem) -> Vec<Vec<OptionId>> {
    let mut solutions = Vec::new();
    let mut keep = |options: &[OptionId]| {
        solutions.push(options.to_vec());
        ControlFlow::Continue(())
    };
    learning(problem, 1).each(&mut keep).unwrap();
    solutions.sort();
    solutions
}

#[test]
fn lists_and_finds_what_brute_force_does() {
    for seed in 0..3000 {
        let problem = small_problem(seed);
        let expected = brute_force(&problem);
        assert_eq!(listed(&problem), expected, "seed {seed}");
        match learning(&problem, 1).first().unwrap().answer.solved() {
            Some(solution) => assert!(expected.contains(&solution), "seed {seed}"),
            None => assert!(expected.is_empty(), "seed {seed}"),
        }
    }
}

#[test]
fn lists_published_counts_across_restarts_and_culls() {
    assert_eq!(listed(&queens(10)).len(), 724);
    assert_eq!(listed(&dominoes(6, 6)).len(), 6728);
}

#[test]
fn agrees_with_a_sat_solver_on_one_thread_and_on_three() {
    let mut solvable = 0;
    for seed in 0..80 {
        let problem = tight_problem(seed, 30);
        let found =
            learning(&problem, if seed % 5 == 0 { 3 } else { 1 }).first().unwrap().answer.solved();
        assert_eq!(found.is_some(), satisfiable(&problem), "seed {seed}");
        assert!(found.iter().all(|solution| is_solution(&problem, solution)), "seed {seed}");
        solvable += usize::from(found.is_some());
    }
    assert!((15..65).contains(&solvable), "{solvable} of 80 are solvable");
}

#[test]
fn every_refutation_checks() {
    let problems = (0..1500).map(small_problem).chain((0..30).map(|seed| tight_problem(seed, 25)));
    let mut longest = 0;
    for (at, problem) in problems.enumerate() {
        match Solver::new(&problem).threads(1).refute().unwrap().answer.solved().unwrap() {
            Verdict::Solution(solution) => assert!(is_solution(&problem, &solution), "{at}"),
            Verdict::Refuted(proof) => {
                assert!(is_proof(&problem, &proof), "problem {at}");
                longest = longest.max(proof.lemmas().len());
            }
        }
    }
    assert!(longest > 50, "the longest proof has only {longest} lemmas");
}

#[test]
fn a_proof_too_large_for_the_memory_stops_the_job() {
    let solver = Solver::new(&dominoes(15, 15)).threads(1).memory(100_000);
    assert_eq!(solver.refute().unwrap().answer, Answer::Stopped(StopReason::Memory));
}

#[test]
fn a_node_limit_stops_every_thread() {
    let solver = Solver::new(&dominoes(31, 31)).strategy(Strategy::Learn).threads(2);
    let outcome = solver.node_limit(5000).first().unwrap();
    assert_eq!(outcome.answer, Answer::Stopped(StopReason::NodeLimit));
}

#[test]
fn a_problem_wider_than_the_decision_window_is_solved() {
    let problem = dominoes(4, 2000);
    let mut learner = Learner::new(&problem, 0, usize::MAX);
    assert_eq!(learner.run(1 << 32), Progress::Solved);
    let mut solution = learner.solution();
    solution.sort();
    assert!(is_solution(&problem, &solution));
}

#[test]
fn restarts_follow_the_luby_sequence() {
    let mut luby = Luby::new();
    assert_eq!([(); 15].map(|()| luby.advance()), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}

/// Items whose few options only allow some mixes of two or three colours, as clauses do.
fn constraints(seed: u64) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(seed));
    let variables =
        Vec::from_iter((0..12).map(|at| (builder.secondary(), 2 + u32::from(at % 4 == 0))));
    for _ in 0..random.random_range(10..30) {
        let (item, scope) = (builder.primary(), sample(&mut random, variables.len(), 3));
        for _ in 0..random.random_range(2..6) {
            let mut entries = vec![Entry::from(item)];
            for (item, colours) in scope.iter().map(|at| variables[at]) {
                let colour = Some(Colour::new(random.random_range(0..colours)));
                entries.extend(random.random_bool(0.7).then_some(Entry { item, colour }));
            }
            builder.option(entries).unwrap();
        }
    }
    builder.build()
}

#[test]
fn colours_as_variables_agree_with_a_sat_solver() {
    let mut solvable = 0;
    for seed in 0..500 {
        let problem = if seed < 400 {
            constraints(seed)
        } else {
            word_square(seed, (3, 5, 14), seed % 2 == 0)
        };
        let found = learning(&problem, 1).first().unwrap().answer.solved();
        assert_eq!(found.is_some(), satisfiable(&problem), "seed {seed}");
        assert!(found.iter().all(|solution| is_solution(&problem, solution)), "seed {seed}");
        solvable += usize::from(found.is_some());
    }
    assert!((50..450).contains(&solvable), "{solvable} of 500 are solvable");
}

/// The colourings of a graph, with an item for each edge and colour.
fn colouring(vertices: usize, edges: &[(usize, usize)], colours: usize) -> Problem {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..vertices).map(|_| builder.primary()));
    for _ in 0..colours {
        let own = Vec::from_iter(edges.iter().map(|&edge| (edge, builder.secondary())));
        for (vertex, &item) in items.iter().enumerate() {
            let ends =
                own.iter().filter(|((a, b), _)| [a, b].contains(&&vertex)).map(|edge| edge.1);
            builder.option(ends.chain([item])).unwrap();
        }
    }
    builder.build()
}

#[test]
fn sparing_options_by_symmetry_keeps_a_solution_if_there_is_one() {
    let (mut spared_in, mut solvable) = (0, 0);
    for seed in 0..120 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let pairs = (0..9).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|_| random.random_bool(0.55)));
        let problem = match seed as usize {
            size @ 2..=8 => queens(size),
            size @ 9..=14 => dominoes(size - 7, 4),
            _ => colouring(9, &edges, 3 + seed as usize % 2),
        };
        let context = context(1);
        let mut sparer = Sparer::new(&problem, &context);
        let forbidden = Vec::from_iter(std::iter::from_fn(|| sparer.step()).flatten());
        spared_in += usize::from(!forbidden.is_empty());
        let left = problem.constrain(&Subproblem { forced: Vec::new(), forbidden });
        assert_eq!(satisfiable(&left), satisfiable(&problem), "seed {seed}");
        solvable += usize::from(satisfiable(&problem));
    }
    assert!(spared_in > 100 && (20..110).contains(&solvable), "{spared_in} {solvable}");
}

#[test]
fn a_clique_needs_no_search_through_its_interchangeable_colours() {
    let edges = Vec::from_iter((0..13).flat_map(|a| (0..a).map(move |b| (a, b))));
    let problem = colouring(13, &edges, 12);
    let settings = Settings::default().threads(1).strategy(Strategy::Learn).node_limit(1_000_000);
    let (outcome, trace) = traced(settings, |budget| budget.solver(&problem).first());
    assert_eq!(outcome.unwrap().answer, Answer::Unsolvable);
    assert!(trace.contains("options by symmetry"));
}
