"""General problems: from lists, matrices and Knuth's format."""

import random
from collections import Counter
from collections.abc import Hashable

import numpy as np
import pytest
import scipy.sparse
from cases import Case, queens

import polycover
from polycover import InputError, Problem


@pytest.mark.parametrize("seed", range(40))
def test_every_job_agrees_with_brute_force(seed: int) -> None:
    case = Case(random.Random(seed))
    problem, expected = case.problem(), case.solutions()
    assert sorted(problem.solutions()) == expected
    assert problem.count() == len(expected)
    assert problem.solve() in expected if expected else problem.solve() is None
    assert all(drawn in expected for drawn in problem.sample(3, seed=seed))
    uses = Counter(option for solution in expected for option in solution)
    assert problem.usage() == {option: uses[option] for option in range(len(case.options))}
    cheapest = problem.best()
    assert (cheapest and cheapest.cost) == min(map(case.cost, expected), default=None)
    assert all(problem.verify(solution) for solution in expected)


def test_eight_queens_have_92_solutions_under_any_strategy() -> None:
    for strategy in ("auto", "links", "bits", "memo"):
        assert queens(8).count(strategy=strategy) == 92
    solution = queens(8).solve(strategy="learn")
    assert solution is not None
    assert sorted(row for row, _ in solution) == list(range(8))


def test_items_and_keys_are_any_hashable_values() -> None:
    options: dict[Hashable, list[Hashable]] = {
        ("a", 1): [None, 2.5],
        "b": [frozenset([1]), "two words"],
        7: [None],
    }
    assert Problem(options).solve() == [("a", 1), "b"]
    assert Problem(iter([iter("ab"), iter("c")])).solve() == [0, 1]


def test_a_declared_item_in_no_option_leaves_no_solution() -> None:
    assert Problem(["a"], primary="ab").solve() is None
    assert Problem(["a"], primary="ab").sample(2) == []
    assert Problem([]).count() == 1


def test_counts_are_python_integers_of_any_size() -> None:
    assert Problem([[item] for item in range(100) for _ in range(3)]).count() == 3**100


def test_dense_and_sparse_matrices_are_the_same_problem() -> None:
    rows = [[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 0]]
    dense = np.array(rows)
    for matrix in (rows, dense.astype(bool), np.asfortranarray(dense, float)):
        assert sorted(Problem.from_matrix(matrix).solutions()) == [[0, 1], [1, 3, 4], [2, 3]]
    for layout in (scipy.sparse.csc_array, scipy.sparse.coo_matrix):
        assert Problem.from_matrix(layout(dense)).count() == 3
    loose = Problem.from_matrix(dense[:3], secondary=[2], multiplicity={0: (1, None)})
    assert sorted(loose.solutions()) == [[0, 1], [0, 2], [2]]


def test_a_dropped_option_of_a_file_keeps_its_index() -> None:
    with pytest.warns(UserWarning, match="line 2: option 1 has no primary item"):
        problem = polycover.loads("a | x\nx\na\n")
    assert isinstance(problem, Problem)
    assert problem.solve() == [1]
    assert problem.usage() == {0: 0, 1: 1}
    assert problem.verify([1])
    assert not problem.verify([0, 1])


def test_verify_lists_the_faults() -> None:
    verdict = Problem({"x": "ab", "y": "b", "z": "c"}).verify(["x", "y"])
    assert sorted(fault.kind for fault in verdict.faults) == ["gap", "overlap"]


def test_verify_names_options_as_the_answer_does() -> None:
    problem = Problem({"x": ["a, by option 9"], (1, 2): ["a, by option 9"]})
    assert str(problem.verify(["x", "x", (1, 2)])).splitlines() == [
        "invalid: 2 faults",
        "overlap: item `a, by option 9` is covered 2 times, by options 'x', (1, 2); it allows 1",
        "option: option 'x' is listed 2 times",
    ]
    assert "by options 0, 1;" in Problem(["a", "a"]).verify([0, 1]).faults[0].message
    assert "by options 1, 2;" in problem.verify("1 2").faults[0].message


def test_a_colour_in_knuths_spelling_gets_a_warning() -> None:
    with pytest.warns(UserWarning, match=r"'x' is in no option; .* \{'a': None, 'x': 'red'") as got:
        Problem([["a", "x:red"], ["b", "x:red"]], secondary=["x"])
    assert got[0].filename == __file__


def test_whole_floats_are_costs_and_others_are_still_type_errors() -> None:
    assert Problem(["a", "a"], costs=np.array([3.0, 2.0])).best() == polycover.Cheapest(2, [1])
    with pytest.raises(TypeError):
        Problem(["a"], costs=np.array([0.5]))


def test_a_matrix_file_is_a_problem() -> None:
    assert polycover.loads("p,q,r\n1,0,1\n1,1,0\n0,1,0\n").solve() == [0, 2]


def test_mistakes_raise_ordinary_exceptions() -> None:
    for make, cause in [
        (lambda: Problem(["a", ""]), "index 1: .* primary item"),
        (lambda: Problem(["aa"]), "a twice"),
        (lambda: Problem({"p": "a", "q": "aa"}), "^option 'q': it has a twice"),
        (lambda: Problem({"p": "a"}, costs=[1.5]), "^option 'p': its cost must be a whole .* 1.5"),  # type: ignore[list-item]
        (lambda: Problem(["a"], costs=[2**70]), "index 0: its cost must be"),
        (lambda: Problem([[["a"]]]), "index 0: .* hashable items"),
        (lambda: Problem([["a", "x:red"]], "a", "x"), "write the option as a dict"),
        (lambda: Problem(["a"]).count(memory="8G"), "memory must be a whole number"),  # type: ignore[arg-type]
        (lambda: Problem(["a"]).count(seed=-1), "seed must be 0 or more"),
        (lambda: Problem(["ab"], primary="a"), "'b' is not among the items"),
        (lambda: Problem(["a"], primary="a", secondary="a"), "listed twice"),
        (lambda: Problem([{"a": "red"}]), "not among the secondary items"),
        (lambda: Problem(["a"], primary={"a": (2, 1)}), "from 2 to 1"),
        (lambda: Problem(["a"], costs=[1, 2]), "1 options but 2 costs"),
        (lambda: Problem(["a"], costs={"b": 1}), "no such option"),
        (lambda: Problem.from_matrix([[1, 2]]), "only 0 and 1"),
        (lambda: Problem.from_matrix([1, 0]), "2 dimensions"),
        (lambda: Problem.from_matrix([[1]], secondary=[-1]), "no column -1"),
        (lambda: Problem(["a"]).count(strategy="fast"), "no strategy"),
        (lambda: Problem(["a"]).count(threads=0), "threads"),
        (lambda: Problem(["a"]).count(distinct=True), "^distinct= needs a puzzle"),
        (lambda: list(Problem(["a"]).solutions(strategy="memo")), "cannot"),
        (lambda: polycover.loads("a\nb"), "line 2"),
    ]:
        with pytest.raises(InputError, match=cause):
            make()  # type: ignore[no-untyped-call]
    with pytest.raises(TypeError, match="from_matrix"):
        Problem(np.eye(2))
    with pytest.raises(FileNotFoundError):
        polycover.load("no such file.dlx")
