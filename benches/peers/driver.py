"""Do a job on an exact-cover problem with a general solver.

Usage: driver.py SOLVER SEED < problem.dlx

`glucose` and `cadical` find one solution, `highs` a cheapest, and `cp-sat` either, as the problem
has costs or not. `ganak` counts.

Reads what `polycover generate` writes and answers as `polycover --json` does. Only the
search is timed: building the model in Python is no part of the solver's speed.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from itertools import combinations

Search = Callable[[], list[int] | int | None]
"""Runs a loaded solver. Gives the true variables or a count, or None when there is no solution."""


@dataclass
class Model:
    """Variables run from 1. The options come first, then one for each colour of each item."""

    options: int = 0
    variables: int = 0
    counts: list[tuple[list[int], int, int]] = field(default_factory=list)
    implications: list[tuple[int, int]] = field(default_factory=list)
    costs: dict[int, int] = field(default_factory=dict)


def bounds(word: str) -> tuple[str, int, int]:
    """The name and the range of a primary item, written as `a`, `2|a` or `0:3|a`."""
    prefix, _, name = word.rpartition("|")
    numbers = [int(number) for number in (prefix or "1").split(":")]
    return name, numbers[0], numbers[-1]


def read(lines: Iterable[str]) -> Model:
    """A cardinality constraint for each item, and an implication for each use of a colour."""
    header, *options = (line.split() for line in lines if line.strip() and line[0] != "|")
    bar = header.index("|") if "|" in header else len(header)
    users: defaultdict[str, list[int]] = defaultdict(list)
    costs = {}
    for number, option in enumerate(options, 1):
        if option[-1][0] == "|":
            costs[number] = int(option.pop()[1:])
        for entry in option:
            users[entry].append(number)

    model = Model(options=len(options), variables=len(options), costs=costs)
    for entry in [entry for entry in users if ":" in entry]:
        model.variables += 1
        model.implications += [(option, model.variables) for option in users[entry]]
        users[entry.partition(":")[0]].append(model.variables)
    items = [bounds(word) for word in header[:bar]] + [(name, 0, 1) for name in header[bar + 1 :]]
    model.counts = [(users[name], least, most) for name, least, most in items]
    return model


def glucose(model: Model, seed: int) -> Search:
    """Glucose has no seed, so a seed rotates the numbering, which keeps neighbours together."""
    size = max(model.variables, 1)
    shift = int(seed * 0.618034 % 1 * size)
    solver = import_module("pysat.solvers").Solver(name="gluecard4")

    def moved(variable: int) -> int:
        return (variable - 1 + shift) % size + 1

    for variables, least, most in model.counts:
        literals = [moved(variable) for variable in variables]
        if least > len(literals):
            return lambda: None
        if most < len(literals):
            solver.add_atmost(literals, most)
        if least == 1:
            solver.add_clause(literals)
        elif least > 1:
            solver.add_atmost([-literal for literal in literals], len(literals) - least)
    for option, colour in model.implications:
        solver.add_clause([-moved(option), moved(colour)])

    def search() -> list[int] | None:
        if not solver.solve():
            return None
        return [(true - 1 - shift) % size + 1 for true in solver.get_model() if true > 0]

    return search


def clauses(model: Model) -> list[list[int]]:
    """A formula whose models are the solutions one to one: every further variable is defined."""
    formula = [[-option, colour] for option, colour in model.implications]
    users: defaultdict[int, list[int]] = defaultdict(list)
    for option, colour in model.implications:
        users[colour].append(option)
    formula += [[-colour, *options] for colour, options in users.items()]
    truth = top = model.variables + 1
    formula.append([truth])
    for variables, least, most in model.counts:
        if least == 1:
            formula.append(variables)
        if most == 1 and len(variables) <= 8:
            formula += [[-one, -other] for one, other in combinations(variables, 2)]
        elif least > 1 or most < len(variables):
            # at_least[k] says that k of the variables so far are true.
            at_least = [truth] + [-truth] * (max(least, min(most, len(variables))) + 1)
            for variable in variables:
                for k in range(len(at_least) - 1, 0, -1):
                    if k > most:
                        formula.append([-at_least[k - 1], -variable])
                    elif at_least[k - 1] != -truth:
                        top += 1
                        same, fewer, at_least[k] = at_least[k], at_least[k - 1], top
                        formula += [[-same, top], [-fewer, -variable, top]]
                        formula += [[-top, same, variable], [-top, same, fewer]]
            formula.append([at_least[least]])
    return formula


def cadical(model: Model, seed: int) -> Search:
    """CaDiCaL 1.9.5 with its own preprocessing."""
    solver = import_module("pysat.solvers").Cadical195()
    solver.configure({"seed": seed, "shuffle": int(seed > 0), "shufflerandom": int(seed > 0)})
    solver.append_formula(clauses(model))
    return lambda: [true for true in solver.get_model() if true > 0] if solver.solve() else None


def ganak(model: Model, seed: int) -> Search:
    """Ganak with its own preprocessing."""
    counter = import_module("pyganak").Counter(seed=seed)
    counter.add_clauses(clauses(model))
    return lambda: int(counter.count()) or None


def highs(model: Model, seed: int) -> Search:
    """One thread, and no gap left."""
    highspy = import_module("highspy")
    solver = highspy.Highs()
    settings = {"output_flag": False, "threads": 1, "random_seed": seed, "mip_rel_gap": 0.0}
    for name, value in settings.items():
        solver.setOptionValue(name, value)
    for variable in range(1, model.variables + 1):
        solver.addCol(model.costs.get(variable, 0), 0, 1, 0, [], [])
        solver.changeColIntegrality(variable - 1, highspy.HighsVarType.kInteger)
    for variables, least, most in model.counts:
        solver.addRow(least, most, len(variables), [v - 1 for v in variables], [1] * len(variables))
    for option, colour in model.implications:
        solver.addRow(-1, 0, 2, [option - 1, colour - 1], [1, -1])

    def search() -> list[int] | None:
        solver.run()
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return None
        return [at for at, value in enumerate(solver.getSolution().col_value, 1) if value > 0.5]

    return search


def cp_sat(model: Model, seed: int) -> Search:
    """One worker, with the solver's own constraints for exactly one and at most one."""
    cp = import_module("ortools.sat.python.cp_model")
    program = cp.CpModel()
    flags = {number: program.new_bool_var("") for number in range(1, model.variables + 1)}
    for variables, least, most in model.counts:
        literals = [flags[variable] for variable in variables]
        if (least, most) == (1, 1):
            program.add_exactly_one(literals)
        elif (least, most) == (0, 1):
            program.add_at_most_one(literals)
        else:
            program.add_linear_constraint(cp.LinearExpr.sum(literals), least, most)
    for option, colour in model.implications:
        program.add_implication(flags[option], flags[colour])
    if model.costs:
        program.minimize(sum(cost * flags[option] for option, cost in model.costs.items()))
    solver = cp.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed

    def search() -> list[int] | None:
        status = solver.solve(program)
        if status == cp.INFEASIBLE:
            return None
        if status not in (cp.OPTIMAL, cp.FEASIBLE):
            sys.exit(f"CP-SAT ended as {solver.status_name(status)}")
        return [number for number, value in enumerate(solver.response_proto.solution, 1) if value]

    return search


def main() -> None:
    """Load the solver that the arguments name, and time its search."""
    model = read(sys.stdin)
    solvers = {
        "glucose": glucose,
        "cadical": cadical,
        "cp-sat": cp_sat,
        "highs": highs,
        "ganak": ganak,
    }
    search = solvers[sys.argv[1]](model, int(sys.argv[2]))
    print("successfully read", flush=True)
    wall, cpu = time.perf_counter(), time.process_time()
    found = search()
    summary: dict[str, object] = {
        "status": "unsolvable" if found is None else "solved",
        "seconds": time.perf_counter() - wall,
        "cpu_seconds": time.process_time() - cpu,
    }
    if isinstance(found, int):
        summary["count"] = str(found)
    elif found is not None:
        print(json.dumps({"options": [number for number in found if number <= model.options]}))
        if model.costs:
            summary["cost"] = sum(model.costs.get(number, 0) for number in found)
    print(json.dumps(summary), flush=True)


if __name__ == "__main__":
    main()
