use std::collections::BTreeMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::{Target, write};
use crate::testing::{brute_force, small_problem};
use crate::{OptionId, Problem};

fn text(problem: &Problem, target: Target) -> String {
    let mut out = Vec::new();
    write(problem, target, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Loads a formula into an independent solver, and checks the totals in its header.
fn load(cnf: &str) -> (BasicSolver, Vec<Lit>) {
    let mut lines = cnf.lines().filter(|line| !line.starts_with('c'));
    let header: Vec<usize> =
        lines.next().unwrap().split(' ').skip(2).map(|word| word.parse().unwrap()).collect();
    assert_eq!(lines.clone().count(), header[1]);
    let mut solver = BasicSolver::default();
    let variables: Vec<_> =
        (0..header[0]).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    for line in lines {
        let numbers = line.split(' ').map(|word| word.parse::<i64>().unwrap());
        let literal = |n: i64| variables[n.unsigned_abs() as usize - 1].apply_sign(n > 0);
        solver.add_clause_reuse(&mut numbers.take_while(|&n| n != 0).map(literal).collect());
    }
    (solver, variables)
}

/// The true options of every model. Models that differ only in other variables are all listed.
fn models(cnf: &str, options: usize) -> Vec<Vec<OptionId>> {
    let (mut solver, variables) = load(cnf);
    let mut models = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let values: Vec<bool> =
            variables.iter().map(|&v| solver.value_lit(v) == lbool::TRUE).collect();
        models.push((0..options).filter(|&at| values[at]).map(OptionId::new).collect());
        let differs = variables.iter().zip(values).map(|(v, value)| v.apply_sign(!value));
        solver.add_clause_reuse(&mut differs.collect());
    }
    models.sort();
    models
}

#[test]
fn the_models_of_a_formula_are_the_solutions_one_for_one() {
    for seed in 0..400 {
        let problem = small_problem(seed);
        let found = models(&text(&problem, Target::Cnf), problem.option_count());
        assert_eq!(found, brute_force(&problem), "seed {seed}");
    }
}

#[test]
fn large_multiplicities_allow_exactly_the_counts_in_their_range() {
    for (min, max) in [(0, 17), (17, 17), (1, 31), (18, 32), (33, u32::MAX), (40, 40), (3, 16)] {
        let mut builder = Problem::builder();
        let item = builder.ranged(min..=max).unwrap();
        for _ in 0..40 {
            builder.option([item]).unwrap();
        }
        let (mut solver, variables) = load(&text(&builder.build(), Target::Cnf));
        for count in 0..=40 {
            let taken = |at: usize| variables[at].apply_sign(at * 7 % 40 < count as usize);
            let fits = solver.solve_limited(&(0..40).map(taken).collect::<Vec<_>>()) == lbool::TRUE;
            assert_eq!(fits, (min..=max).contains(&count), "{count} in {min}..={max}");
        }
    }
}

#[test]
fn a_dropped_option_keeps_its_variable_and_is_never_taken() {
    let mut cnf = Vec::new();
    crate::format::read("a | x\nx\na x\n").unwrap().export(Target::Cnf, &mut cnf).unwrap();
    assert_eq!(models(str::from_utf8(&cnf).unwrap(), 2), [[OptionId::new(1)]]);
}

/// The value of a sum such as `- 3 x1 + y2_1`.
fn evaluate(sum: &str, values: &BTreeMap<&str, i64>) -> i64 {
    let (mut total, mut factor) = (0, 1);
    for word in sum.split_whitespace() {
        match (word, word.parse::<i64>()) {
            ("+", _) => {}
            ("-", _) => factor = -1,
            (_, Ok(size)) => factor *= size,
            _ => total += std::mem::replace(&mut factor, 1) * values[word],
        }
    }
    total
}

#[test]
fn the_points_of_a_program_are_the_solutions_with_their_costs() {
    let mut checked = 0;
    for seed in 0..400 {
        let problem = small_problem(seed);
        let lp = text(&problem, Target::Lp).replace("\n  ", "");
        let (rows, names) = lp.split_once("Binary\n").unwrap();
        let names: Vec<&str> = names.split_whitespace().filter(|&name| name != "End").collect();
        if names.len() > 8 {
            continue;
        }
        let rows: Vec<&str> =
            rows.lines().filter_map(|line| Some(line.split_once(':')?.1)).collect();
        let mut found = Vec::new();
        for point in 0..1 << names.len() {
            let values =
                names.iter().enumerate().map(|(at, &name)| (name, point >> at & 1)).collect();
            let holds = |row: &&str| {
                let [bound, relation, sum] = row.rsplitn(3, ' ').collect::<Vec<_>>()[..] else {
                    panic!()
                };
                let order = evaluate(sum, &values).cmp(&bound.parse().unwrap());
                order.is_eq() || relation == if order.is_lt() { "<=" } else { ">=" }
            };
            if rows[1..].iter().all(holds) {
                let taken: Vec<_> =
                    problem.options().filter(|o| point >> o.index() & 1 == 1).collect();
                let cost: i64 = taken.iter().map(|&option| problem.cost(option)).sum();
                assert_eq!(evaluate(rows[0], &values), cost);
                found.push(taken);
            }
        }
        found.sort();
        assert_eq!(found, brute_force(&problem), "seed {seed}");
        checked += 1;
    }
    assert!(checked > 150);
}

#[test]
fn a_program_always_has_a_constraint() {
    let file = crate::format::read("0:4294967295|p\np |-2\np |3").unwrap();
    assert!(text(file.problem(), Target::Lp).contains("Subject To\n always: x1 >= 0\nBinary"));
}
