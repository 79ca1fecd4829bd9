"""The questions about tilings that come apart by sliding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._search import Question
from ._searchable import Distinct, Searchable, distinct_name
from ._tiling import Tiling, own

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SolidPuzzle(Searchable[Tiling]):
    """What a `Puzzle` of cubes or prisms can be asked about taking its tilings apart."""

    def solve(self, *, apart: bool = False, **search: Unpack[Question]) -> Tiling | None:
        """One solution, or `None` when there is none. `apart` is as for `solutions`."""
        if not apart:
            return super().solve(**search)
        found = _native.first_apart(*self._ask(search))
        return None if found is None else Tiling(self._model, *found)

    def solutions(
        self, *, distinct: Distinct = False, apart: bool = False, **search: Unpack[Question]
    ) -> Iterator[Tiling]:
        """Every solution, found as the iterator is read. Dropping it ends the search.

        `distinct=True` gives one of each class under the board's rotations and reflections, and
        `distinct="rotation"` under its rotations. `apart=True` gives only those that come apart
        by sliding, each with its `plan` and `level`.
        """
        if not apart:
            return super().solutions(distinct=distinct, **search)
        stream = _native.each_apart(*self._ask(search), distinct_name(distinct))
        return (Tiling(self._model, options, stream.moves()) for options in stream)

    def count(
        self, *, distinct: Distinct = False, apart: bool = False, **search: Unpack[Question]
    ) -> int:
        """The exact number of solutions. `distinct` and `apart` are as for `solutions`."""
        if not apart:
            return super().count(distinct=distinct, **search)
        return sum(self.levels(distinct=distinct, **search).values())

    def levels(self, *, distinct: Distinct = False, **search: Unpack[Question]) -> dict[int, int]:
        """For each number of moves to the first split, how many solutions come apart so.

        >>> from polycover import Puzzle
        >>> Puzzle("2x2x2", {"brick": "1x1x2"}, count=4).levels()
        {1: 9}
        """
        return dict(_native.levels(*self._ask(search), distinct_name(distinct)))

    def highest_level(self, **search: Unpack[Question]) -> Tiling | None:
        """A solution with the most moves to its first split, or `None` if none comes apart."""
        found = _native.highest_level(*self._ask(search))
        return None if found is None else Tiling(self._model, *found)

    def save_xmpuzzle(self, path: str | PathLike[str], tilings: Iterable[Tiling] = ()) -> None:
        """Writes the puzzle for BurrTools, with these tilings and their plans saved in it."""
        saved = [(tiling._contents, tiling._moves) for tiling in own(self._model, tilings)]
        Path(path).write_bytes(_native.xmpuzzle(self._model, saved).encode())
