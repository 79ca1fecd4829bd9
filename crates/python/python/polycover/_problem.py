"""General exact-cover problems."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native, _rows
from ._errors import InputError
from ._rows import Multiplicity, Option, Primary, Rows
from ._search import Question
from ._searchable import Format
from ._tables import Tabular
from ._verdict import Verdict, judge

if TYPE_CHECKING:
    from typing_extensions import Unpack

Costs = Iterable[int] | Mapping[Any, int]

_OPTION_NUMBERS = re.compile(r"(?:^option |, by options? (?=[^`]*$))(\d+(?:, \d+)*)")
"""Where a fault's message lists options: at its start, or after the quoted name of an item."""


class Problem(Tabular[list[Any]]):
    """An exact-cover problem. A solution is a list of its options' keys, in their order.

    Args:
        options: The options, keyed by index from 0, or a mapping from keys to options. An option
            is a collection of hashable items, or a mapping from items to colours, in which
            `None` is no colour.
        primary: The items to cover exactly once, or a mapping from each to how often: a number,
            or `(least, most)` with `None` for no limit. By default, every item of the options
            that is not secondary.
        secondary: Items that need no cover. Options may share one only by giving it the same
            colour.
        costs: A whole number for each option in order, or a mapping from keys to costs.

    >>> problem = Problem([[1, 2], [3], [2, 3], [1]])
    >>> sorted(problem.solutions())
    [[0, 1], [2, 3]]
    """

    _labels: list[Any]
    _keys: Sequence[Any]
    """Like `_labels`, but with the options that a file's reader dropped."""

    def __init__(
        self,
        options: Iterable[Option] | Mapping[Any, Option],
        primary: Primary | None = None,
        secondary: Iterable[Hashable] = (),
        *,
        costs: Costs | None = None,
    ) -> None:
        if hasattr(options, "tocsr") or getattr(options, "ndim", None) == 2:
            raise TypeError("use Problem.from_matrix for 0s and 1s, or .tolist() for rows of items")
        self._build(_rows.from_options(options, primary, secondary), costs)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        secondary: Iterable[int] = (),
        multiplicity: Mapping[int, Multiplicity] | None = None,
        costs: Costs | None = None,
    ) -> Problem:
        """The problem whose options are the rows of a NumPy or SciPy matrix of 0s and 1s.

        Each column is covered once, unless it is among `secondary` or has a `multiplicity`.
        """
        rows = _rows.from_matrix(matrix, multiplicity or {}, secondary)
        problem = cls.__new__(cls)
        problem._build(rows, costs)
        return problem

    @classmethod
    def _from_file(cls, model: _native.Model, places: list[int]) -> Problem:
        problem = cls.__new__(cls)
        problem._model, problem._labels, problem._keys = model, places, range(model.size()[1])
        return problem

    def _build(self, rows: Rows, costs: Costs | None) -> None:
        keys = list(range(len(rows.ends))) if rows.keys is None else rows.keys
        if isinstance(costs, Mapping):
            for key in costs.keys() - keys:
                raise InputError(f"there is a cost for {key!r}, but no such option")
            rows.price(costs.get(key, 0) for key in keys)
        elif costs is not None:
            rows.price(costs)
        self._model = _native.Model.from_rows(rows)
        self._labels = self._keys = keys

    def _solution(self, options: list[int]) -> list[Any]:
        return list(map(self._labels.__getitem__, options))

    def _stream(self, stream: _native.Stream) -> Iterator[list[Any]]:
        return stream

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return {key: number for number, key in enumerate(self._keys, 1)}

    def _number(self, key: Any) -> int:
        try:
            return self._numbers[key]
        except (KeyError, TypeError):
            raise InputError(f"there is no option {key!r}") from None

    def _all_numbers(self, keys: list[Any]) -> list[int]:
        try:
            return list(map(self._numbers.__getitem__, keys))
        except (KeyError, TypeError):
            return [self._number(key) for key in keys]

    def _narrow(self, force: list[Any], forbid: list[Any]) -> _native.Model:
        forced, forbidden = self._all_numbers(force), self._all_numbers(forbid)
        if len(self._labels) < len(self._keys):
            for key in set(force).difference(self._labels):
                raise InputError(f"force: option {key!r} has no primary item, so it is never used")
        return self._model.given(forced, forbidden)

    def _key_reader(self, by: str) -> Callable[[Any], Any]:
        return (lambda number: self._keys[number - 1]) if by == "option" else int

    def usage(self, **search: Unpack[Question]) -> dict[Any, int]:
        """For each option's key, the number of solutions that use it."""
        used = {self._labels[option]: count for option, count in _native.usage(*self._ask(search))}
        return dict.fromkeys(self._keys, 0) | used

    def verify(
        self, answer: Iterable[Any] | str, *, force: Iterable[Any] = (), forbid: Iterable[Any] = ()
    ) -> Verdict:
        """Checks a list of keys, or any text that `polycover verify` reads.

        The messages name options as the answer does: by key, or for a text by number from 1.
        """
        model = self._given(force, forbid)
        if isinstance(answer, str):
            return judge(model, answer)
        verdict = judge(model, json.dumps({"options": [self._number(key) for key in answer]}))
        faults = [replace(fault, message=self._in_keys(fault.message)) for fault in verdict.faults]
        lines = [verdict.text.partition("\n")[0], *(f"{f.kind}: {f.message}" for f in faults)]
        return Verdict(tuple(faults), "\n".join(lines))

    def _in_keys(self, message: str) -> str:
        def keys(found: re.Match[str]) -> str:
            names = (repr(self._keys[int(number) - 1]) for number in found[1].split(", "))
            return found[0].removesuffix(found[1]) + ", ".join(names)

        return _OPTION_NUMBERS.sub(keys, message)

    def export(self, to: Format, *, force: Iterable[Any] = (), forbid: Iterable[Any] = ()) -> str:
        """The text for another solver, with options numbered from 1."""
        return self._given(force, forbid).export(to).decode()

    def __setstate__(self, state: tuple[int, _native.Model, dict[str, Any]]) -> None:
        super().__setstate__(state)
        self._labels = [self._keys[place] for place in self._model.places() or ()]

    def __repr__(self) -> str:
        items, options = self._model.size()
        return f"<polycover.Problem: {items} items, {options} options>"
