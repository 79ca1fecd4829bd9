"""Forced and forbidden options and pieces."""

import random
from collections import Counter

import pytest
from cases import Case, queens

import polycover
from polycover import InputError, Piece, Placed, Problem, Puzzle, Question

UPRIGHT = Placed("D", ((0, 0), (1, 0)))


def dominoes(board: str) -> Puzzle:
    return Puzzle(board, {"D": "##"}, count="any")


@pytest.mark.parametrize("seed", range(300, 330))
def test_every_job_agrees_with_brute_force(seed: int) -> None:
    chance = random.Random(seed)
    case = Case(chance)
    keys = [f"option {index}" for index in range(len(case.options))]
    problem = Problem(
        dict(zip(keys, case.options, strict=True)), case.primary, "xy", costs=case.costs
    )
    everything = {tuple(keys[i] for i in found): case.cost(found) for found in case.solutions()}
    for _ in range(4):
        force, forbid = chance.sample(keys, chance.randint(0, 1)), chance.sample(keys, 2)
        given: Question = {"force": force, "forbid": forbid}
        costs = {s: c for s, c in everything.items() if {*force} <= {*s} and not {*forbid} & {*s}}
        assert sorted(map(tuple, problem.solutions(**given))) == sorted(costs)
        assert problem.count(**given) == problem.estimate(**given).exact == len(costs)
        assert +Counter(problem.usage(**given)) == Counter(key for s in costs for key in s)
        assert all(tuple(drawn) in costs for drawn in problem.sample(3, **given))
        found, cheapest, why = (
            problem.solve(**given),
            problem.best(**given),
            problem.explain(**given),
        )
        assert (cheapest and cheapest.cost) == min(costs.values(), default=None)
        if why is None:
            assert found is not None
            assert tuple(found) in costs
        else:
            assert (found, costs) == (None, {})
            assert problem.verify(why.certificate, force=force, forbid=forbid)
        for solution in everything:
            assert bool(problem.verify(solution, force=force, forbid=forbid)) == (solution in costs)
    assert problem.count() == len(everything)


@pytest.mark.filterwarnings("ignore:.*no primary item")
def test_the_first_queen_has_the_published_completions() -> None:
    problem = queens(8)
    assert [problem.count(force=[(0, file)]) for file in range(8)] == [4, 8, 16, 18, 18, 16, 8, 4]
    assert polycover.loads(problem.export("dlx", force=[(0, 3)], forbid=[(7, 3)])).count() == 18


def test_pieces_are_forced_and_forbidden_where_they_lie() -> None:
    # A strip of 2 x n has F(n + 1) tilings.
    strip = dominoes("2x10")
    assert (strip.count(force=[UPRIGHT]), strip.count(forbid=[UPRIGHT])) == (55, 34)
    assert strip.count(force=[UPRIGHT], forbid=[UPRIGHT]) == 0
    assert all(UPRIGHT in tiling.pieces for tiling in strip.solutions(force=[UPRIGHT]))
    assert all(UPRIGHT not in tiling.pieces for tiling in strip.sample(9, forbid=[UPRIGHT]))
    usage = strip.usage()
    assert (usage[UPRIGHT], usage[Placed("D", ((0, 1), (0, 2)))], usage.total()) == (55, 21, 890)


def test_a_forced_piece_counts_as_a_pinned_one_up_to_symmetry() -> None:
    pinned = Puzzle("4x4", {"D": "##"}, count="any", pinned=[UPRIGHT])
    forced = dominoes("4x4").count(force=[UPRIGHT], distinct=True)
    assert (pinned.count(), forced) == (18, pinned.count(distinct=True))


def test_a_piece_that_clashes_with_a_pin_or_shows_two_faces() -> None:
    puzzle = Puzzle("1x3", [Piece("##", "D", colours="r."), Piece("#", "M")])
    left = Placed("D", ((0, 0), (0, 1)))
    assert (puzzle.count(), puzzle.usage()[left], puzzle.count(forbid=[left])) == (4, 2, 2)
    with pytest.raises(InputError, match="several ways"):
        puzzle.count(force=[left])
    pinned = Puzzle("2x2", {"D": "##"}, count=2, pinned=[UPRIGHT])
    across = Placed("D", ((0, 0), (0, 1)))
    assert (pinned.count(force=[across]), pinned.count(forbid=[across])) == (0, 1)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_mistakes_are_named_in_the_users_keys() -> None:
    problem, strip = Problem({"left": "a", "right": "a"}), dominoes("2x2")
    for ask, cause in [
        (lambda: problem.count(force=["middle"]), "no option 'middle'"),
        (lambda: problem.count(forbid="left"), r"write forbid=\['left'\]"),
        (lambda: polycover.loads("a | x\nx\na").count(force=[0]), "option 0 has no primary"),
        (lambda: strip.count(force=[3]), "takes Placed"),
        (lambda: strip.count(force=[Placed("L", ((0, 0),))]), "no piece called 'L'"),
        (lambda: strip.count(forbid=[Placed("D", ((0, 0), (1, 1)))]), "^forbid: .*not its shape"),
        (lambda: strip.explain(force=[UPRIGHT]), "pin them"),
    ]:
        with pytest.raises(InputError, match=cause):
            ask()  # type: ignore[no-untyped-call]
