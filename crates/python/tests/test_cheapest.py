"""The few cheapest solutions, and what a stopped search has."""

import random
from itertools import permutations
from pathlib import Path

import pytest

import polycover


def assignment(folder: Path, costs: dict[tuple[int, ...], int]) -> polycover.Problem:
    options = [[f"{axis}.{at}" for axis, at in enumerate(cell)] for cell in costs]
    items = sorted({item for option in options for item in option})
    lines = [f"{' '.join(o)} |{cost}" for o, cost in zip(options, costs.values(), strict=True)]
    (folder / "a.dlx").write_text("\n".join([" ".join(items), *lines]))
    problem = polycover.load(folder / "a.dlx")
    assert isinstance(problem, polycover.Problem)
    return problem


def test_the_cheapest_few_are_those_of_all_permutations(tmp_path: Path) -> None:
    draw = random.Random(1).randrange
    costs: dict[tuple[int, ...], int] = {(a, b): draw(99) for a in range(6) for b in range(6)}
    totals = sorted(sum(costs[cell] for cell in enumerate(p)) for p in permutations(range(6)))
    stats = polycover.Stats()
    found = assignment(tmp_path, costs).cheapest(9, stats=stats)
    assert [one.cost for one in found] == totals[:9]
    assert stats.best_cost == stats.bound == totals[0]


def test_a_stopped_search_gives_what_it_has_only_when_asked(tmp_path: Path) -> None:
    draw, side = random.Random(1).randrange, range(14)
    costs: dict[tuple[int, ...], int] = {(a, b): draw(99) for a in side for b in side}
    problem, stats = assignment(tmp_path, costs), polycover.Stats()
    with pytest.raises(polycover.Stopped):
        problem.cheapest(10**12, timeout=0.05)
    found = problem.cheapest(10**12, so_far=True, timeout=0.3, stats=stats)
    assert found[0].cost == stats.best_cost
    assert stats.bound is not None
    assert stats.bound <= found[0].cost
