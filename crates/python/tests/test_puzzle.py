"""Puzzles, their tilings, and minesweeper."""

import math
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from cases import ROOT

import polycover
from polycover import InputError, Piece, Placed, Puzzle


def test_pentominoes_give_the_published_counts() -> None:
    puzzle = Puzzle("6x10", "pentominoes")
    assert (puzzle.count(), puzzle.count(distinct=True)) == (9356, 2339)
    assert len(set(Puzzle("3x20", "pentominoes").solutions(distinct=True))) == 2


def test_files_are_read_and_cells_closed() -> None:
    soma = polycover.load(ROOT / "examples/soma.toml")
    assert (soma.count(distinct=True), soma.count(distinct="rotation")) == (240, 480)
    calendar = polycover.load(ROOT / "examples/calendar.toml")
    assert isinstance(calendar, Puzzle)
    assert calendar.close("May", 1).count() == 57


def test_a_board_is_a_size_a_drawing_cells_or_a_mask() -> None:
    cells = [(row, column) for row in range(2) for column in range(4)]
    for board in ("2x4", "\n    ####\n    ####\n", cells, np.ones((2, 4), bool)):
        assert Puzzle(board, {"brick": "##"}, count="any").count() == 5


def test_a_tiling_has_pieces_text_and_a_picture(tmp_path: Path) -> None:
    puzzle = Puzzle("..#\n.##", [Piece("##\n#.", name="<b>&")])
    tiling = puzzle.solve()
    assert tiling is not None
    assert tiling.pieces == [Placed("<b>&", ((0, 2), (1, 1), (1, 2)))]
    assert puzzle.verify(str(tiling))
    assert puzzle.verify(tiling)
    for picture in (tiling._repr_svg_(), puzzle._repr_svg_()):
        assert ElementTree.fromstring(picture or "").tag.endswith("svg")
    tiling.save_picture(tmp_path / "one.png")
    assert (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")


def test_best_and_sample_give_tilings() -> None:
    puzzle = Puzzle("1x3", [Piece("#", cost=2), Piece("##", cost=3)], count="any")
    cheapest = puzzle.best()
    assert cheapest is not None
    assert (cheapest.cost, len(cheapest.solution.pieces)) == (5, 2)
    assert set(puzzle.sample(60, seed=1)) == set(puzzle.solutions())
    assert puzzle.sample(20, seed=2) == puzzle.sample(20, seed=2)


def test_an_easy_estimate_is_exact() -> None:
    estimate = Puzzle("4x4", "dominoes", count="any").estimate()
    assert (estimate.exact, int(estimate.solutions.value)) == (36, 36)
    assert Puzzle("3x3", "dominoes", count="any").estimate().exact == 0


def test_verify_names_the_cells_at_fault() -> None:
    verdict = Puzzle("2x3", "dominoes", count="any").verify("aab\n..b")
    assert [(fault.kind, fault.cells) for fault in verdict.faults] == [("gap", ((1, 0), (1, 1)))]


def test_a_mistake_is_named_without_a_position() -> None:
    with pytest.raises(InputError, match=r"^unknown .*pentominos"):
        Puzzle("6x10", "pentominosz")
    with pytest.raises(InputError, match="max_empty"):
        Puzzle("6x10", "pentominoes", max_emty=2)


def test_a_count_may_be_a_pair() -> None:
    # A row of four has one tiling with no domino, three with one and one with two.
    for count, tilings in [((0, 1), 4), ((1, None), 4), ((2, 2), 1)]:
        assert (
            Puzzle("1x4", [Piece("##", count=count), Piece("#")], count=(0, 4)).count() == tilings
        )


def test_mistakes_are_named_in_pythons_terms() -> None:
    mistakes: list[tuple[dict[str, Any], str]] = [
        ({"count": (2, 1)}, "the most of a count must be 2 or more"),
        ({"count": (1, 2, 3)}, r"\(least, most\)"),
        ({"count": "many"}, r"a pair such as \(0, 2\)"),
        ({"cost": 0.5}, "cost must be a whole number, not 0.5"),
        ({"name": ["a"]}, "`name` needs a string, not a list"),
        ({"set": "dominoes"}, "a Piece has a `set` or a `shape`"),
    ]
    for fields, cause in mistakes:
        with pytest.raises(InputError, match=cause):
            Puzzle("2x2", [Piece("##", **fields)])
    with pytest.raises(InputError, match="a list of Placed"):
        Puzzle("2x2", "dominoes", pinned=3)


def test_explain_gives_a_reason_that_verify_accepts() -> None:
    puzzle = polycover.load(ROOT / "examples/mutilated-chessboard.toml")
    why = puzzle.explain()
    assert why is not None
    assert (why.reason, str(why).splitlines()[0]) == ("colouring", f"no solution: {why.summary}")
    assert why.cells[3, 3] == why.cells[4, 4] != why.cells[3, 4]
    assert puzzle.verify(why.certificate)
    assert Puzzle("2x2", "dominoes", count=2).explain() is None


def test_mine_probabilities_are_exact() -> None:
    analysis = polycover.analyze_mines("???\n121")
    assert analysis.probabilities == [[1, 0, 1], [None, None, None]]
    assert (analysis.layouts, analysis.safe, analysis.mines) == (1, [(0, 1)], [(0, 0), (0, 2)])
    assert polycover.analyze_mines(np.array([[10, 1, 10]])).probabilities == [[0.5, None, 0.5]]
    assert polycover.analyze_mines(["?" * 30] * 16, 99).layouts == math.comb(480, 99)
    with pytest.raises(InputError):
        polycover.analyze_mines("F1F")
