"""Minesweeper positions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._errors import whole
from ._search import Search, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class MineAnalysis:
    """What a position implies. Cells are `(row, column)`, from 0."""

    layouts: int
    """The exact number of ways to lay the mines."""
    probabilities: list[list[float | None]]
    """Each cell's chance of a mine: `None` if it is open, and 0 or 1 only if that is certain."""
    safe: list[tuple[int, int]]
    """The covered cells that cannot hold a mine."""
    mines: list[tuple[int, int]]
    """The unflagged cells that must."""
    safest: tuple[int, int] | None
    """A covered cell that is least likely to, unless all must."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def analyze_mines(
    board: str | Iterable[str] | Iterable[Iterable[int]],
    mines: int | None = None,
    **search: Unpack[Search],
) -> MineAnalysis:
    """The exact chance of a mine on every covered cell.

    Args:
        board: Any text that `polycover mines analyze` reads, its lines, or rows of numbers in
            which 10 is covered and 11 a flag.
        mines: The total, flags included, if it is known.

    Raises:
        InputError: The board cannot be read, or no layout meets it.

    >>> analyze_mines(["???", "121"]).safe
    [(0, 1)]
    """
    if not isinstance(board, str):
        rows = [row if isinstance(row, str) else [int(cell) for cell in row] for row in board]
        is_text = all(isinstance(row, str) for row in rows)
        board = "\n".join(str(row).rstrip("\r\n") for row in rows) if is_text else str(rows)
    total = None if mines is None else whole(mines, "mines", 0, 2**32 - 1)
    return MineAnalysis(**_native.analyze_mines(board, total, settings(search)))
