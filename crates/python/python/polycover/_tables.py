"""Tables of counts, and what is certain."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._errors import InputError, WrongTypeError
from ._search import Question
from ._searchable import Distinct, Searchable, distinct_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S")


@dataclass(frozen=True)
class Row:
    """A case of a table and its count."""

    case: str
    """As `polycover table` prints it."""
    key: Any
    """The case as data: a tuple of labels, a dict of copies by name, a number, a `Placed` piece, or
    the key of a `Problem`'s option."""
    count: int
    level: int | None = None
    """With `apart=True`, the highest level among the assemblies that come apart."""


@dataclass(frozen=True)
class Certain:
    """What is proved of the keys of a `Problem`, or of the `Placed` pieces of a `Puzzle`."""

    always: list[Any]
    """Those in every solution."""
    never: list[Any]
    """Those in none."""
    sometimes: int
    """How many are in some solutions and not in others."""
    open: int
    """How many were not settled when the time ran out."""


def kind(by: str) -> str:
    if not isinstance(by, str):
        raise WrongTypeError(f"by must be a word such as 'cases', not {by!r}")
    if by == "length":
        raise InputError("for a table by length use Strip('5xN', pieces).table(to)")
    return by


class Tabular(Searchable[S]):
    """Something that answers many questions at once."""

    @abstractmethod
    def _key_reader(self, by: str) -> Callable[[Any], Any]:
        """What puts the keys of such a table in the user's terms."""

    def table(
        self,
        by: str,
        *,
        distinct: Distinct = False,
        apart: bool = False,
        **search: Unpack[Question],
    ) -> Iterator[Row]:
        """A count for each case, found as the iterator is read. Dropping it ends the search.

        `by` is `"cost"` or `"option"`, or for a puzzle also `"cases"`, `"pieces"` or
        `"piece:NAME"`. `distinct` and `apart` are as for `count`.
        """
        rows = _native.table(*self._ask(search), kind(by), (distinct_name(distinct), bool(apart)))
        read = self._key_reader(by)
        return (Row(case, read(key), count, level) for case, key, count, level in rows)

    def certain(self, **search: Unpack[Question]) -> Certain | None:
        """What is in every solution and what in none, or `None` when there is no solution.

        It needs no count. Once it has a solution, a timeout only leaves some `open`.
        """
        found = _native.certain(*self._ask(search))
        if found is None:
            return None
        always, never = (list(map(self._key_reader("option"), keys)) for keys in found[:2])
        return Certain(always, never, found[2], found[3])
