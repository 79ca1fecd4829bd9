"""Pickles and copies."""

import copy
import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from cases import ROOT, queens

import polycover
from polycover import InputError, Piece, Placed, Problem, Puzzle

pytestmark = pytest.mark.filterwarnings("ignore:.*no primary item")


def subjects() -> list[Any]:
    """What `version-1.pickle` holds."""
    puzzle = Puzzle("1x3", [Piece("##", "D", colours="r.", moves="fixed"), Piece("#", "M", cost=4)])
    options: dict[Any, Any] = {
        "p": {"a": None, "x": "red"},
        ("q", 1): {"a": None, "x": "red"},
        7: {"a": None},
    }
    keyed = Problem(options, {"a": (2, None)}, "x", costs={"p": 5, 7: -1})
    read = polycover.loads("a b | x\nx\na x:red\nb x:red\nb x:blue\n")
    return [puzzle, puzzle.solve(force=[Placed("M", ((0, 0),))]), keyed, read]


def check(puzzle: Puzzle, tiling: polycover.Tiling, keyed: Problem, read: Problem) -> None:
    assert tiling.pieces == [Placed("M", ((0, 0),)), Placed("D", ((0, 1), (0, 2)))]
    assert '"colours": "r."' in tiling.to_json()
    assert puzzle.count() == 2
    assert tiling in set(puzzle.solutions())
    assert puzzle.verify(str(tiling))
    assert keyed.usage() == {"p": 3, ("q", 1): 3, 7: 3}
    assert keyed.best() == polycover.Cheapest(-1, [("q", 1), 7])
    assert list(read.solutions()) == [[1, 2]]
    assert read.verify("2: a x:red\n3: b x:red")


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_answers_as_the_original(twin: Callable[[Any], Any], tmp_path: Path) -> None:
    puzzle, tiling, *problems = map(twin, subjects())
    check(puzzle, tiling, *problems)
    puzzle.save_picture(tmp_path / "both.svg", [tiling, *puzzle.solutions()])
    calendar = polycover.load(ROOT / "examples/calendar.toml")
    assert isinstance(calendar, Puzzle)
    assert twin(calendar.close("May")).close(1).count() == 57


def test_a_pickle_of_the_first_version_still_loads() -> None:
    stored = Path(__file__).with_name("version-1.pickle").read_bytes()
    check(*pickle.loads(stored))


def test_a_pickle_of_a_later_version_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    with monkeypatch.context() as later:
        later.setattr("polycover._pickles.VERSION", 2)
        stored = pickle.dumps(queens(4))
    with pytest.raises(InputError, match="needs a newer Polycover"):
        pickle.loads(stored)


def test_problems_and_answers_cross_a_process_pool() -> None:
    puzzle = Puzzle("3x20", "pentominoes")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(Problem.count, [queens(6), queens(8)])) == [4, 92]
        tiling = pool.submit(puzzle.solve).result()
        with pytest.raises(InputError, match="no option 3"):
            pool.submit(queens(4).solve, force=[3]).result()
    assert tiling is not None
    assert puzzle.verify(tiling)
