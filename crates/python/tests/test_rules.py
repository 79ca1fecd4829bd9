"""Boards that wrap, trays, rules and clues."""

import pickle
from typing import Any

import pytest

from polycover import InputError, Piece, Placed, Puzzle


def test_published_counts() -> None:
    assert Puzzle("8x8", "dominoes", count="any", wrap="both").count() == 311_853_312
    assert Puzzle("8x8", "dominoes", count="any", rules=["fault-free"]).count() == 25_506
    assert Puzzle(boards=["5x3", "5x9"], pieces="pentominoes").count(distinct=True) == 1


@pytest.mark.parametrize("clues", [".o.", {(0, 1): "o"}, [Placed("o", ((0, 1),))]])
def test_clues_are_a_drawing_a_mapping_or_placed_cells(clues: Any) -> None:
    assert Puzzle("1x3", {"o": "#", "D": "##"}, count="any", clues=clues).count() == 1


def test_helper_options_never_show() -> None:
    # A ring of three has one domino and one dot, in three places.
    pieces = {"o": "#", "D": "##"}
    ring = Puzzle("1x3", pieces, count="any", wrap="columns", must_touch=[("o", "D")])
    tilings = set(ring.solutions())
    assert [len(tiling.pieces) for tiling in tilings] == [2, 2, 2]
    assert sorted(ring.usage().values()) == [1] * 6
    assert ring.count(force=[Placed("D", ((0, 0), (0, 2)))]) == 1
    assert all(ring.verify(tiling) for tiling in tilings)
    assert not ring.verify("abc")
    assert pickle.loads(pickle.dumps(ring)).count(distinct=True) == 1


def test_groups_are_written() -> None:
    puzzle = Puzzle("1x2", [Piece("#", count=2, groups=[1, (2, 1)])])
    assert "groups = [1, [2, 1]]" in puzzle.export("toml")


def test_refusals_name_what_is_wrong() -> None:
    with pytest.raises(InputError, match="`fault-free` has no meaning on the hex grid"):
        Puzzle("4x7", "tetrahexes", rules=["fault-free"])
    with pytest.raises(InputError, match="not both"):
        Puzzle("2x2", "dominoes", boards=["2x2"])
    with pytest.raises(InputError, match="needs a board"):
        Puzzle(pieces="dominoes")
    with pytest.raises(InputError, match="needs pieces"):
        Puzzle("2x2")
