"""From Python's collections to the flat lists of numbers that the engine takes."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._errors import InputError, WrongTypeError, whole

Multiplicity = int | tuple[int, int | None]
Primary = Iterable[Hashable] | Mapping[Any, Multiplicity]
Option = Iterable[Hashable] | Mapping[Any, Hashable]

NO_BOUND = 2**32 - 1
_COLOURS = "to give an item a colour, write the option as a dict, such as {'a': None, 'x': 'red'}"


@dataclass
class Rows:
    """See the Rust struct of this name."""

    bounds: list[tuple[int, int] | None] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    items: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    colours: list[tuple[int, int]] = field(default_factory=list)
    costs: list[int] = field(default_factory=list)
    colour_names: list[str] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)
    keys: list[Any] | None = None
    """The options' keys for messages, if they are not their indices."""

    def name_option(self, index: int) -> str:
        return (
            f"the option at index {index}" if self.keys is None else f"option {self.keys[index]!r}"
        )

    def price(self, costs: Iterable[int]) -> None:
        listed = list(costs)
        if len(listed) != len(self.ends):
            raise InputError(f"there are {len(self.ends)} options but {len(listed)} costs")
        for index, cost in enumerate(listed):
            try:
                self.costs.append(whole(cost, "its cost"))
            except InputError as error:
                hint = "; scale the costs, to cents for example" if isinstance(cost, float) else ""
                raise type(error)(f"{self.name_option(index)}: {error}{hint}") from None


def _bounds(item: Hashable, times: Multiplicity) -> tuple[int, int]:
    low, high = times if isinstance(times, tuple | list) and len(times) == 2 else (times, times)
    what = f"a bound of item {item!r}"
    least = whole(low, what, most=2**128)
    most = max(least, NO_BOUND) if high is None else whole(high, what, most=2**128)
    if not 0 <= least <= most:
        raise InputError(f"item {item!r} cannot be covered from {low} to {high} times")
    return min(least, NO_BOUND), min(most, NO_BOUND)


class _Items(dict[Hashable, int]):
    """Numbers the items. Until it is closed, an unknown item becomes a primary one."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.is_closed = False

    def declare(self, item: Hashable, bounds: tuple[int, int] | None) -> int:
        if not isinstance(item, Hashable):
            raise WrongTypeError(f"item {item!r} is not hashable; a tuple would be")
        if item in self:
            raise InputError(f"item {item!r} is listed twice")
        self[item] = len(self)
        self.rows.bounds.append(bounds)
        self.rows.names.append(item if isinstance(item, str) and item else repr(item))
        return self[item]

    def __missing__(self, item: Hashable) -> int:
        if self.is_closed:
            option = self.rows.name_option(len(self.rows.ends))
            hint = f"; {_COLOURS}" if isinstance(item, str) and ":" in item else ""
            raise InputError(f"{option}: {item!r} is not among the items{hint}")
        return self.declare(item, (1, 1))


def from_options(
    options: Iterable[Option] | Mapping[Any, Option],
    primary: Primary | None,
    secondary: Iterable[Hashable],
) -> Rows:
    rows = Rows(keys=list(options) if isinstance(options, Mapping) else None)
    items = _Items(rows)
    for item in () if primary is None else primary:
        items.declare(item, _bounds(item, primary[item] if isinstance(primary, Mapping) else 1))
    for item in secondary:
        items.declare(item, None)
    items.is_closed = primary is not None
    colours: dict[Hashable, int] = {}
    for option in options.values() if isinstance(options, Mapping) else options:
        try:
            if isinstance(option, Mapping):
                for place, colour in enumerate(option.values(), len(rows.items)):
                    if colour is not None:
                        rows.colours.append((place, colours.setdefault(colour, len(colours))))
            rows.items.extend(map(items.__getitem__, option))
        except TypeError as error:
            cause = f"it must be a collection of hashable items ({error})"
            raise WrongTypeError(f"{rows.name_option(len(rows.ends))}: {cause}") from error
        rows.ends.append(len(rows.items))
    if primary is None and None in rows.bounds:
        # Whatever was written for such an item has silently become a primary one.
        used = set(rows.items)
        for item in [item for item, number in items.items() if number not in used][:1]:
            warnings.warn(f"secondary item {item!r} is in no option; {_COLOURS}", stacklevel=3)
    return rows


def _ones(matrix: Any) -> tuple[int, list[int], list[int]]:
    """The width of a matrix, the column of each 1 row by row, and where each row ends."""
    try:
        import numpy
    except ImportError as error:
        raise ImportError("Problem.from_matrix needs NumPy: pip install numpy") from error
    is_sparse = hasattr(matrix, "tocsr")
    matrix = matrix.tocsr(copy=True) if is_sparse else numpy.asarray(matrix)
    if matrix.ndim != 2:
        raise InputError(f"a matrix has 2 dimensions, not {matrix.ndim}")
    if is_sparse:
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        columns, values, ends = matrix.indices, matrix.data, matrix.indptr[1:]
    else:
        lines, columns = matrix.nonzero()
        values = matrix[lines, columns]
        ends = numpy.bincount(lines, minlength=matrix.shape[0]).cumsum()
    if not (values == 1).all():
        raise InputError(f"a matrix may hold only 0 and 1, not {values[values != 1][0]}")
    return matrix.shape[1], columns.tolist(), ends.tolist()


def from_matrix(
    matrix: Any, multiplicity: Mapping[int, Multiplicity], secondary: Iterable[int]
) -> Rows:
    width, columns, ends = _ones(matrix)
    rows = Rows([(1, 1)] * width, [str(column) for column in range(width)], columns, ends)
    changes: dict[int, tuple[int, int] | None] = dict.fromkeys(secondary)
    for column, times in multiplicity.items():
        if column in changes:
            raise InputError(f"column {column} is secondary, so it has no multiplicity")
        changes[column] = _bounds(column, times)
    for column, bounds in changes.items():
        if isinstance(column, bool) or not 0 <= whole(column, "a column") < width:
            raise InputError(f"there is no column {column}; the matrix has {width}")
        rows.bounds[column] = bounds
    return rows
