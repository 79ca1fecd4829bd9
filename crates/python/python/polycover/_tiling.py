"""Solutions of puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from . import _native
from ._errors import InputError
from ._pickles import VERSION, check_version

Cell = tuple[int, ...]


@dataclass(frozen=True)
class Placed:
    """One copy of a piece. Cells are `(row, column)` or `(layer, row, column)`, from 0."""

    name: str
    cells: tuple[Cell, ...]


def placed(names: list[str], piece: _native.Piece) -> Placed:
    return Placed(names[piece[0]], tuple(map(tuple, piece[1])))


class Tiling:
    """A solution of a puzzle. It prints as a grid of labels, and is a picture in a notebook."""

    __slots__ = ("_contents", "_model")

    def __init__(self, model: _native.Model, contents: _native.Tiling) -> None:
        self._model = model
        self._contents = contents

    @property
    def pieces(self) -> list[Placed]:
        """The pieces on the board, in the reading order of their first cells."""
        names = self._model.piece_names()
        return [placed(names, piece) for piece in self._model.pieces(self._contents)]

    def to_json(self) -> str:
        """The line that `polycover solve --json` prints."""
        return self._model.json(self._contents)

    def to_svg(self) -> str:
        """A picture of it."""
        return self._model.picture([self._contents], False).decode()

    def save_picture(self, path: str | PathLike[str]) -> None:
        """Draws it in an `.svg` or `.png` file."""
        save_picture(self._model, path, [self])

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return self._model.text(self._contents).rstrip("\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiling) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __getstate__(self) -> tuple[int, _native.Model, list[_native.Piece]]:
        return VERSION, self._model, self._model.pieces(self._contents)

    def __setstate__(self, state: tuple[int, _native.Model, list[_native.Piece]]) -> None:
        check_version(state[0])
        _, self._model, self._contents = state


def is_png(path: str | PathLike[str]) -> bool:
    ending = Path(path).suffix.lower()
    if ending not in (".svg", ".png"):
        raise InputError(f"{path}: a picture's name must end in .svg or .png")
    return ending == ".png"


def save_picture(
    model: _native.Model, path: str | PathLike[str], tilings: Iterable[Tiling]
) -> None:
    png, solutions = is_png(path), []
    for tiling in tilings:
        if tiling._model is not model and not model.is_same_puzzle(tiling._model):
            raise InputError("this tiling belongs to another puzzle")
        solutions.append(tiling._contents)
    Path(path).write_bytes(model.picture(solutions, png))
