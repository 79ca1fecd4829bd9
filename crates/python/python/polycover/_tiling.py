"""Solutions of puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._pickles import VERSION, check_version
from ._search import Search, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell = tuple[int, ...]


@dataclass(frozen=True)
class Placed:
    """One copy of a piece. Cells are `(row, column)` or `(layer, row, column)`, from 0."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Move:
    """Some pieces of a tiling sliding together."""

    pieces: tuple[int, ...]
    """Their places in `Tiling.pieces`."""
    step: Cell
    """The whole slide, in layers, rows and columns. For a removal it is one step."""
    removes: bool = False
    """Whether they slide on for ever. Later moves take them apart where they stood."""


def placed(names: list[str], piece: _native.Piece) -> Placed:
    return Placed(names[piece[0]], tuple(map(tuple, piece[1])))


class Tiling:
    """A solution of a puzzle. It prints as a grid of labels, and is a picture in a notebook."""

    __slots__ = ("_contents", "_model", "_moves")

    def __init__(
        self, model: _native.Model, contents: _native.Tiling, moves: _native.Moves | None = None
    ) -> None:
        self._model = model
        self._contents = contents
        self._moves = moves

    @property
    def pieces(self) -> list[Placed]:
        """The pieces on the board, in the reading order of their first cells."""
        names = self._model.piece_names()
        return [placed(names, piece) for piece in self._model.pieces(self._contents)]

    @property
    def plan(self) -> list[Move] | None:
        """The moves that take it apart, if it was found with `apart=True` or by `take_apart`."""
        if self._moves is None:
            return None
        return [Move(tuple(pieces), tuple(step), removes) for pieces, step, removes in self._moves]

    @property
    def level(self) -> tuple[int, ...] | None:
        """The moves of its `plan` to each split, such as `(12, 3, 2)`."""
        if self._moves is None:
            return None
        return tuple(_native.describe_plan(self._model, self._contents, self._moves)[0])

    def take_apart(self, **search: Unpack[Search]) -> Tiling | None:
        """The same tiling with a `plan`, or `None` if it does not come apart by sliding."""
        moves = _native.take_apart(self._model, settings(search), self._contents)
        return None if moves is None else Tiling(self._model, self._contents, moves)

    def with_plan(self, plan: Iterable[Move]) -> Tiling:
        """The same tiling with a plan of your own, which `Puzzle.verify` replays."""
        moves = [(list(move.pieces), list(move.step), move.removes) for move in plan]
        _native.describe_plan(self._model, self._contents, moves)  # It refuses what is no move.
        return Tiling(self._model, self._contents, moves)

    def to_json(self) -> str:
        """The line that `polycover solve --json` prints."""
        if self._moves is None:
            return self._model.json(self._contents)
        return _native.describe_plan(self._model, self._contents, self._moves)[2]

    def _picture(self, png: bool) -> bytes:
        if self._moves is None:
            return self._model.picture([self._contents], png)
        return _native.draw_plan(self._model, self._contents, self._moves, png)

    def to_svg(self) -> str:
        """A picture of it, and of each move of its plan."""
        return self._picture(False).decode()

    def save_picture(self, path: str | PathLike[str]) -> None:
        """Draws it, and each move of its plan, in an `.svg` or `.png` file."""
        Path(path).write_bytes(self._picture(is_png(path)))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        text = self._model.text(self._contents)
        if self._moves is not None:
            text += "\n" + _native.describe_plan(self._model, self._contents, self._moves)[1]
        return text.rstrip("\n")

    def __eq__(self, other: object) -> bool:
        """Whether they have the same pieces in the same places, whatever their plans."""
        if not isinstance(other, Tiling):
            return False
        return self._model.json(self._contents) == other._model.json(other._contents)

    def __hash__(self) -> int:
        return hash(self._model.json(self._contents))

    def __getstate__(self) -> tuple[Any, ...]:
        """The format's version, the model, the pieces, and the plan if it has one."""
        plan = [] if self._moves is None else [self._moves]
        return VERSION, self._model, self._model.pieces(self._contents), *plan

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_version(state[0])
        _, self._model, self._contents, *plan = state
        self._moves = plan[0] if plan else None


def is_png(path: str | PathLike[str]) -> bool:
    ending = Path(path).suffix.lower()
    if ending not in (".svg", ".png"):
        raise InputError(f"{path}: a picture's name must end in .svg or .png")
    return ending == ".png"


def own(model: _native.Model, tilings: Iterable[Tiling]) -> Iterator[Tiling]:
    """The tilings, which must be of this model's puzzle."""
    for tiling in tilings:
        if tiling._model is not model and not model.is_same_puzzle(tiling._model):
            raise InputError("this tiling belongs to another puzzle")
        yield tiling


def save_picture(
    model: _native.Model, path: str | PathLike[str], tilings: Iterable[Tiling]
) -> None:
    png = is_png(path)
    Path(path).write_bytes(model.picture([one._contents for one in own(model, tilings)], png))
