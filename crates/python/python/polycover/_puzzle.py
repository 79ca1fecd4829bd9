"""Packing puzzles."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._apart import SolidPuzzle
from ._cards import TabularPuzzle
from ._errors import InputError, WrongTypeError, whole
from ._search import Question
from ._stl import save_stl
from ._tiling import Placed, Tiling, placed, save_picture
from ._verdict import Verdict, judge

if TYPE_CHECKING:
    from typing_extensions import Unpack

Count = int | str | tuple[int, int | None]
Shape = str | Iterable[Sequence[int]]
Clues = str | Mapping[Any, str] | Iterable[Placed]
Moves = Literal["fixed", "rotate", "reflect"]

_IN_PYTHON = {
    "unknown key": "unknown argument",
    "text in quotes": "a string",
    "not an array": "not a list",
    "not a table": "not a dict",
    "entries that each begin with a [[pinned]] line": "a list of Placed",
    "entries that each begin with a [[clues]] line": "a dict from cells to names",
    'there is no board: add a line such as board = "6x10"': "a Puzzle needs a board, or boards",
    "there are no pieces: add [[pieces]] with a `set` or a `shape`": "a Puzzle needs pieces",
    "a range such as 0..2, or any;": "a pair such as (0, 2), or 'any';",
    "this entry needs": "a Piece needs",
    "an entry has": "a Piece has",
}
"""The words of a puzzle file's errors, for someone who wrote no file."""


@dataclass(frozen=True)
class Piece:
    """An entry of a puzzle's stock, as in a puzzle file. It has a `shape` or a `set`."""

    shape: Shape | None = None
    name: str | None = None
    count: Count | None = None
    moves: Moves | None = None
    cost: int | None = None
    colours: str | None = None
    set: str | None = None
    groups: int | Iterable[int | tuple[int, int]] | None = None


def _toml(value: Any, key: str) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Placed):
        return _toml({"piece": value.name, "cells": value.cells}, key)
    if isinstance(value, Mapping):
        return "{" + ", ".join(_assignments(value)) + "}"
    if hasattr(value, "nonzero") and getattr(value, "dtype", None) == "bool":
        return _toml(zip(*value.nonzero(), strict=True), key)
    if isinstance(value, Iterable):
        return "[" + ", ".join(_toml(part, key) for part in value) + "]"
    return str(whole(value, f"a number in `{key}`"))


def _assignments(table: Mapping[str, Any]) -> Iterator[str]:
    given = ((key, value) for key, value in table.items() if value is not None)
    return (f"{_toml(key, key)} = {_toml(value, key)}" for key, value in given)


def _count(count: Count | None) -> int | str | None:
    """A count as a puzzle file has it."""
    if count is None or isinstance(count, str):
        return count
    if not isinstance(count, Iterable):
        return whole(count, "count", 0)
    if isinstance(count, range) or len(count) != 2:
        raise WrongTypeError(f"count must be a number, (least, most) or 'any', not {count!r}")
    least = whole(count[0], "the least of a count", 0)
    most = "" if count[1] is None else whole(count[1], "the most of a count", least)
    return f"{least}..{most}"


def _clues(clues: Clues | None) -> object:
    """Clues as a puzzle file has them."""
    if isinstance(clues, Mapping):
        return [{"piece": name, "cells": [cell]} for cell, name in clues.items()]
    return clues


def _entries(pieces: str | Mapping[str, Shape] | Iterable[str | Piece]) -> Iterator[Piece]:
    if isinstance(pieces, Mapping):
        yield from (Piece(shape, name) for name, shape in pieces.items())
        return
    for piece in [pieces] if isinstance(pieces, str) else pieces:
        if isinstance(piece, Piece):
            yield piece
        elif isinstance(piece, str):
            yield from (Piece(set=name.strip()) for name in piece.split(","))
        else:
            raise WrongTypeError(f"a piece is a Piece or the name of a set, not {piece!r}")


class Puzzle(SolidPuzzle, TabularPuzzle):
    """A board and the pieces to pack into it. A solution is a `Tiling`.

    Args:
        board: A size such as `"6x10"` or `"3x4x5"`, a drawing, a list of cells, or a NumPy array
            of booleans. A piece's shape has the same forms.
        pieces: Names of sets such as `"pentominoes"`, a mapping from names to shapes, or a list
            of `Piece` entries and names of sets.
        count: The copies of each piece that has no count of its own: `3`, `"any"`, or
            `(least, most)` with `None` for no limit.
        moves: What pieces may do besides sliding.
        clues: Cells that belong to a piece: a mapping from cells to names, or a drawing.
        keys: Any other key of a puzzle file, such as `grid`, `wrap`, `rules` or `must_touch`.
            `boards`, a list of trays, takes the place of `board`.

    >>> Puzzle("4x4", "dominoes", count="any").count()
    36
    """

    def __init__(
        self,
        board: Shape | None = None,
        pieces: str | Mapping[str, Shape] | Iterable[str | Piece] | None = None,
        *,
        count: Count | None = None,
        moves: Moves | None = None,
        clues: Clues | None = None,
        **keys: Any,
    ) -> None:
        entries = [
            vars(piece)
            | {
                "count": _count(count if piece.count is None else piece.count),
                "cost": None if piece.cost is None else whole(piece.cost, "cost"),
            }
            for piece in _entries(() if pieces is None else pieces)
        ]
        stock = None if pieces is None else entries
        table = {"board": board, "moves": moves, "pieces": stock, "clues": _clues(clues)}
        text = "\n".join(_assignments(table | keys))
        try:
            self._model, _ = _native.Model.read(text.encode(), "_.toml", None)
        except InputError as error:
            # The position is in a text that the caller never saw.
            cause = re.sub(r"^_\.toml[:0-9]* ", "", str(error))
            for words, instead in _IN_PYTHON.items():
                cause = cause.replace(words, instead)
            raise InputError(cause) from None

    @classmethod
    def _from_model(cls, model: _native.Model) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._model = model
        return puzzle

    def _solution(self, options: list[int]) -> Tiling:
        return Tiling(self._model, options)

    def _stream(self, stream: _native.Stream) -> Iterator[Tiling]:
        return map(self._solution, stream)

    def _narrow(self, force: list[Any], forbid: list[Any]) -> _native.Model:
        entries: dict[str, list[int]] = {}
        for number, name in enumerate(self._model.piece_names()):
            entries.setdefault(name, []).append(number)

        def pieces(name: str, given: list[Any]) -> Iterator[_native.Piece]:
            for piece in given:
                if not isinstance(piece, Placed):
                    raise WrongTypeError(f"{name} takes Placed(name, cells), not {piece!r}")
                numbers = entries.get(piece.name, [])
                if len(numbers) != 1:
                    how_many = "more than one" if numbers else "no"
                    raise InputError(f"{name}: there is {how_many} piece called {piece.name!r}")
                cells = [[whole(part, "a coordinate") for part in cell] for cell in piece.cells]
                yield numbers[0], cells, []

        return self._model.given_pieces([*pieces("force", force)], [*pieces("forbid", forbid)])

    def usage(self, **search: Unpack[Question]) -> Counter[Placed]:
        """For each piece and place, the number of solutions that have it there."""
        names, usage = self._model.piece_names(), Counter[Placed]()
        for piece, count in _native.usage(*self._ask(search)):
            usage[placed(names, piece)] += count
        return usage

    def close(self, *labels: str | int) -> Puzzle:
        """The puzzle without the cells that have these labels."""
        return self._from_model(self._model.close([str(label) for label in labels]))

    def verify(self, answer: Tiling | str) -> Verdict:
        """Checks a tiling, or any text that `polycover verify` reads, such as a grid of labels."""
        return judge(self._model, answer.to_json() if isinstance(answer, Tiling) else answer)

    def save_picture(self, path: str | PathLike[str], tilings: Iterable[Tiling]) -> None:
        """Draws tilings of this puzzle on one sheet, in an `.svg` or `.png` file."""
        save_picture(self._model, path, tilings)

    def save_stl(
        self,
        path: str | PathLike[str],
        *,
        cell_size: float | None = None,
        clearance: float | None = None,
        thickness: float | None = None,
    ) -> list[Path]:
        """Writes the pieces for a 3D printer, and returns the files that it wrote.

        They lie side by side in one STL file. If `path` is a folder, or ends in `/`, each piece
        gets a file there. Lengths are in millimetres: by default cells of 10, a gap of 0.2 between
        pieces, and flat pieces as thick as a cell is wide.
        """
        return save_stl(self._model, path, cell_size, clearance, thickness)

    def _repr_svg_(self) -> str | None:
        try:
            return self._model.picture([], False).decode()
        except InputError:
            return None  # The board is too large to draw, so the notebook shows text.

    def __repr__(self) -> str:
        cells, pieces = self._model.size()
        return f"<polycover.Puzzle: {cells} cells, {pieces} kinds of piece>"
