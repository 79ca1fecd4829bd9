"""Taking tilings apart."""

import pickle
from pathlib import Path

import pytest

from polycover import InputError, Move, Puzzle, Stopped, load, loads


def tube(board: str, lid: str = "##.", count: int = 1) -> Puzzle:
    """Cubes under a lid."""
    return Puzzle(board, {"A": "#"}, count=count, grid="cube", box={"top": lid})


def test_counts_and_levels() -> None:
    puzzle = tube("???")
    assert puzzle.levels() == {1: 1, 2: 2}
    assert puzzle.count(apart=True) == 3
    assert sorted(tiling.level or () for tiling in puzzle.solutions(apart=True)) == [
        (1,),
        (2,),
        (2,),
    ]
    highest = puzzle.highest_level()
    assert highest is not None and highest.level == (2,)


def test_a_closed_box_has_solutions_but_none_that_comes_apart() -> None:
    puzzle = tube("???", lid="closed")
    tiling = puzzle.solve()
    assert tiling is not None and (tiling.plan, tiling.level, tiling.take_apart()) == (None,) * 3
    assert (puzzle.solve(apart=True), puzzle.highest_level(), puzzle.levels()) == (None, None, {})


def test_a_plan_is_printed_drawn_verified_and_pickled() -> None:
    puzzle = tube("#??")
    tiling, plain = puzzle.solve(apart=True), puzzle.solve()
    assert tiling is not None and plain == tiling
    assert tiling.plan == [Move((1,), (0, 0, 2)), Move((1,), (1, 0, 0), removes=True)]
    assert str(tiling).endswith("level 2\n1. move A right 2\n2. remove A up")
    assert "2. remove A up" in tiling.to_svg()
    assert puzzle.verify(tiling) and puzzle.verify(str(tiling))
    assert pickle.loads(pickle.dumps(tiling)).plan == tiling.plan

    verdict = puzzle.verify(tiling.with_plan(tiling.plan[1:]))
    assert [fault.kind for fault in verdict.faults] == ["plan"]
    with pytest.raises(InputError, match="along one axis"):
        tiling.with_plan([Move((7,), (0, 0, 1))])


def test_burrtools_files(tmp_path: Path) -> None:
    puzzle, path = tube("???"), tmp_path / "tube.xmpuzzle"
    puzzle.save_xmpuzzle(path, puzzle.solutions(apart=True))
    assert path.read_text().count("<separation>") == 3
    for again in load(path), loads(puzzle.export("xmpuzzle")):
        assert isinstance(again, Puzzle) and again.levels() == {1: 1, 2: 2}


def test_what_is_too_large_is_stopped_and_what_is_flat_is_refused() -> None:
    with pytest.raises(Stopped):
        tube("#" * 20 + "?" * 60, lid="closed", count=20).count(apart=True, timeout=0.05)
    with pytest.raises(InputError, match="lift out"):
        Puzzle("2x2", "dominoes", count=2).levels()
