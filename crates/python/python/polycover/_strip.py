"""Puzzles of any length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import WrongTypeError, whole
from ._puzzle import Piece, Puzzle, Shape
from ._search import Search, settings
from ._searchable import Distinct, distinct_name
from ._tables import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Recurrence:
    """`a(n)` as a sum of multiples of earlier terms. It prints as that formula."""

    coefficients: list[int]
    """What `a(n-1)`, `a(n-2)` and so on are multiplied by."""
    start: int
    """The least `n` from which on it holds."""
    numerator: list[int]
    """Of the generating function, from the constant term up."""
    denominator: list[int]
    spare: int
    """How many terms obey it beyond those that it takes to fix it."""
    proved: bool
    """If not, it is a guess."""
    text: str
    generating_function: str

    def __str__(self) -> str:
        return self.text


class Strip:
    """A puzzle on a board of any length, such as `"5xN"`. The other arguments are as for `Puzzle`.

    >>> strip = Strip("2xN", "dominoes", count="any")
    >>> [row.count for row in strip.table(6)]
    [1, 2, 3, 5, 8, 13]
    """

    def __init__(
        self, board: str, pieces: str | Mapping[str, Shape] | Iterable[str | Piece], **rules: Any
    ) -> None:
        if not isinstance(board, str):
            raise WrongTypeError(f"a strip's board is a size such as '5xN', not {board!r}")
        self._size = board
        self._example = Puzzle(_native.strip_example(board), pieces, **rules)

    def puzzle(self, length: int) -> Puzzle:
        """The puzzle of one length."""
        model = _native.strip_puzzle(self._example._model, self._size, whole(length, "length", 1))
        return Puzzle._from_model(model)

    def table(
        self, to: int, *, distinct: Distinct = False, apart: bool = False, **search: Unpack[Search]
    ) -> Iterator[Row]:
        """The count for each length from 1 to `to`, found as the iterator is read."""
        lengths, how = (self._size, whole(to, "to", 1)), (distinct_name(distinct), bool(apart))
        rows = _native.strip_table(self._example._model, settings(search), lengths, how)
        return (Row(*row) for row in rows)

    def b_file(self, to: int, *, distinct: Distinct = False, **search: Unpack[Search]) -> str:
        """The same as the text of an OEIS b-file."""
        rows = self.table(to, distinct=distinct, **search)
        # `str` refuses an `int` of over 4,300 digits.
        return "".join(f"{row.case} {Decimal(row.count)}\n" for row in rows)

    def recurrence(
        self, to: int, *, distinct: Distinct = False, apart: bool = False, **search: Unpack[Search]
    ) -> Recurrence | None:
        """The linear recurrence that the counts up to `to` obey with terms to spare, if any."""
        lengths, how = (self._size, whole(to, "to", 1)), (distinct_name(distinct), bool(apart))
        found = _native.strip_recurrence(self._example._model, settings(search), lengths, how)
        return None if found is None else Recurrence(**found)

    def __repr__(self) -> str:
        return f"<polycover.Strip: {self._size}, {self._example._model.size()[1]} kinds of piece>"
