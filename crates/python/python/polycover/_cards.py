"""The tables, heat maps and challenge cards of a puzzle."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import InputError, whole
from ._search import Question, Search, settings
from ._searchable import Distinct, distinct_name
from ._tables import Tabular, kind
from ._tiling import Placed, Tiling, is_png, placed

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._puzzle import Puzzle


@dataclass(frozen=True)
class Card:
    """A puzzle with exactly one solution, and no clue to spare."""

    puzzle: Puzzle
    """With the clues, as pinned pieces or as cell clues."""
    clues: list[Placed]
    """A cell clue is its piece on that one cell."""
    shown: Tiling
    """What a player sees."""
    answer: Tiling
    tries: int
    """The placements that Algorithm X tries to find the answer and to rule out all else."""
    grade: int
    """The digits of `tries`."""
    fewest: bool
    """Whether it is proved that no fewer clues single out this answer."""


class TabularPuzzle(Tabular[Tiling]):
    """What `Puzzle` has of this."""

    def _key_reader(self, by: str) -> Callable[[Any], Any]:
        names = self._model.piece_names()
        readers: dict[str, Callable[[Any], Any]] = {
            "cases": tuple,
            "option": lambda piece: placed(names, piece),
            "pieces": lambda copies: {names[piece]: number for piece, number in copies},
        }
        return readers.get(by, int)

    def save_heat_map(
        self,
        path: str | PathLike[str],
        by: Literal["cases", "option"],
        *,
        distinct: Distinct = False,
        apart: bool = False,
        **search: Unpack[Question],
    ) -> None:
        """Makes a `table`, and draws it in an `.svg` or `.png` file."""
        how = distinct_name(distinct), bool(apart)
        Path(path).write_bytes(_native.heat_map(*self._ask(search), kind(by), how, is_png(path)))

    def cards(
        self,
        limit: int = 10,
        *,
        clues: Literal["pieces", "cells"] = "pieces",
        **search: Unpack[Search],
    ) -> list[Card]:
        """Up to `limit` challenge cards, the easiest first. One `seed` gives the same cards."""
        from ._puzzle import Puzzle

        limit = whole(limit, "the number of cards", 0, sys.maxsize)
        cards = [
            Card(
                Puzzle._from_model(card["puzzle"]),
                list(map(self._key_reader("option"), card["clues"])),
                Tiling(self._model, card["shown"]),
                Tiling(self._model, card["answer"]),
                card["tries"],
                card["grade"],
                card["fewest"],
            )
            for card in _native.cards(self._model, settings(search), str(clues), limit)
        ]
        return sorted(cards, key=lambda card: card.tries)

    def save_booklet(self, path: str | PathLike[str], cards: Iterable[Card]) -> None:
        """Writes its cards, and then their answers, as `.pdf`, `.html`, `.svg` or `.png`."""
        pages = []
        for card in cards:
            if not self._model.is_same_puzzle(card.answer._model):
                raise InputError("this card belongs to another puzzle")
            pages.append((card.shown._contents, card.answer._contents, card.grade))
        if not pages:
            raise InputError("a booklet needs at least one card")
        Path(path).write_bytes(_native.booklet(self._model, pages, Path(path).suffix[1:]))
