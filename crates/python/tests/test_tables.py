"""Tables, what is certain, cards, and many short questions of one problem."""

import pickle
import random
from collections import Counter
from pathlib import Path

import pytest
from cases import ROOT, Case

import polycover
from polycover import InputError, Placed, Problem, Puzzle, Stats, Stopped, Strip


@pytest.mark.parametrize("seed", range(20))
def test_options_and_what_is_certain_are_those_of_brute_force(seed: int) -> None:
    case = Case(random.Random(seed))
    problem, solutions = case.problem(), case.solutions()
    uses = Counter(option for solution in solutions for option in solution)
    options = range(len(case.options))
    assert [(row.key, row.count) for row in problem.table("option")] == [
        (option, uses[option]) for option in options
    ]
    certain = problem.certain()
    assert (certain is None) == (not solutions)
    if certain is not None:
        assert certain.always == [option for option in options if uses[option] == len(solutions)]
        assert certain.never == [option for option in options if uses[option] == 0]


def test_keys_are_in_the_users_terms() -> None:
    puzzle = Puzzle("1x3", {"m": "#", "d": "##"}, count="any", labels="a b c", cases=[["a", "b"]])
    assert [(row.key, row.count) for row in puzzle.table("cases")] == [(("a",), 2), (("b",), 1)]
    assert [row.key for row in puzzle.table("pieces")] == [{"m": 3}, {"m": 1, "d": 1}]
    assert [(row.key, row.count) for row in puzzle.table("piece:d", distinct=True)] == [
        (0, 1),
        (1, 1),
    ]
    left = Placed("d", ((0, 0), (0, 1)))
    assert {row.key: row.count for row in puzzle.table("option", force=[left])}[left] == 1
    priced = Problem({"x": "a", "y": "a"}, costs={"x": -4})
    assert [(row.key, row.count) for row in priced.table("cost")] == [(-4, 1), (0, 1)]
    with pytest.raises(InputError, match="pin them"):
        list(puzzle.table("cases", force=[left]))
    with pytest.raises(InputError, match="Strip"):
        puzzle.table("length")


def test_a_table_searches_only_as_it_is_read_and_obeys_a_timeout() -> None:
    endless = Strip("2xN", "dominoes", count="any").table(10**15)
    assert [next(endless).count for _ in range(5)] == [1, 2, 3, 5, 8]
    stats = Stats()
    with pytest.raises(Stopped):
        list(Puzzle("30x30", "tetrominoes", count="any").table("option", timeout=0.05, stats=stats))
    assert stats.seconds >= 0.05


def test_a_strip_has_a_b_file_a_recurrence_and_puzzles() -> None:
    strip = pickle.loads(pickle.dumps(Strip("3xN", "dominoes", count="any")))
    assert strip.b_file(4) == "1 0\n2 3\n3 0\n4 11\n"
    assert strip.puzzle(6).count() == 41
    found = strip.recurrence(4)
    assert (found.coefficients, found.numerator, found.proved) == ([0, 4, 0, -1], [1, 0, -1], True)
    with pytest.raises(InputError, match="one side N"):
        Strip("3x4", "dominoes")


def test_cards_cross_a_pickle_and_make_a_booklet(tmp_path: Path) -> None:
    calendar = polycover.load(ROOT / "examples/calendar.toml")
    assert isinstance(calendar, Puzzle)
    puzzle = calendar.close("Oct", 6)
    cards = pickle.loads(pickle.dumps(puzzle.cards(100)))
    assert {card.answer for card in cards} == set(puzzle.solutions())
    for card in cards:
        assert list(puzzle.solutions(force=card.clues)) == [card.answer]
        assert card.shown.pieces == card.clues
    puzzle.save_booklet(tmp_path / "cards.pdf", cards)
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(InputError, match="another puzzle"):
        Puzzle("2x2", "dominoes").save_booklet(tmp_path / "cards.pdf", cards)
    puzzle.save_heat_map(tmp_path / "map.svg", "option")
    assert "<svg" in (tmp_path / "map.svg").read_text()


def test_a_long_question_after_short_ones_is_answered_in_full() -> None:
    short, long = Problem(["a"]), Puzzle("5x12", "pentominoes")
    for _ in range(20):
        assert short.solve() == [0]
    assert long.count(threads=1) == 4 * 1010
