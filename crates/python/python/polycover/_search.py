"""The keyword arguments of a search."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsFloat, TypedDict

from . import _native
from ._errors import InputError, WrongTypeError, whole


@dataclass
class Stats:
    """What a search took. Pass one as `stats=`; it is filled in when the search ends or stops.

    >>> from polycover import Puzzle
    >>> stats = Stats()
    >>> Puzzle("3x20", "pentominoes").count(strategy="links", stats=stats)
    8
    >>> stats.strategy, stats.nodes > 0
    ('links', True)
    """

    strategy: str | None = None
    """The strategy that did the work."""
    method: str | None = None
    """The method that answered, or `None` if none had to run."""
    nodes: int = 0
    ticks: int = 0
    """The work, in a unit of about a nanosecond that repeats with one thread and one seed."""
    seconds: float = 0.0
    best_cost: int | None = None
    """The least cost that a search for cheapest solutions met."""
    bound: int | None = None
    """A cost that no solution is below, by the same search."""

    def _record(
        self,
        strategy: str,
        method: str | None,
        nodes: int,
        ticks: int,
        seconds: float,
        costs: tuple[int | None, int | None],
    ) -> None:
        self.best_cost, self.bound = costs
        self.strategy, self.method = strategy, method
        self.nodes, self.ticks, self.seconds = nodes, ticks, seconds


class Search(TypedDict, total=False):
    """The keyword arguments of every search."""

    strategy: str
    """`auto` (the default), `links`, `bits`, `memo` or `learn`."""
    threads: int | None
    """The default is one for each core."""
    timeout: float | None
    """Seconds until `Stopped` is raised."""
    memory: int | None
    """Bytes for the search's tables. The default is half of what is available."""
    seed: int | None
    """Seeds every random choice."""
    trace: bool | Callable[[str], object] | None
    """Takes a line for each decision of the scheduler. `True` prints them on standard error."""
    stats: Stats | None
    """Is filled in with what the search took."""


class Question(Search, total=False):
    """The keyword arguments of every search of a `Puzzle` or a `Problem`."""

    force: Iterable[Any]
    """What every solution must use: keys of a `Problem`, or `Placed` pieces of a `Puzzle`."""
    forbid: Iterable[Any]
    """What no solution may use."""


def _print(line: str) -> None:
    print(line, file=sys.stderr)


def settings(search: Mapping[str, Any], known: type = Search) -> _native.Search:
    """Checks the keywords, which must be those of the `known` class."""
    for name in search.keys() - known.__annotations__.keys():
        expected = ", ".join(known.__annotations__)
        raise TypeError(f"unexpected keyword argument {name!r}; a search takes {expected}")

    def number(name: str, least: int, most: int) -> int | None:
        return None if search.get(name) is None else whole(search[name], name, least, most)

    strategy, timeout = search.get("strategy", "auto"), search.get("timeout")
    trace, stats = search.get("trace"), search.get("stats")
    if not isinstance(strategy, str):
        raise WrongTypeError(f"strategy must be a name such as 'auto', not {strategy!r}")
    if timeout is not None and not isinstance(timeout, SupportsFloat):
        raise WrongTypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if timeout is not None and not float(timeout) >= 0:
        raise InputError("timeout must be a number of seconds, 0 or more")
    if not (trace is None or isinstance(trace, bool) or callable(trace)):
        raise WrongTypeError(f"trace must be True or a function of one line, not {trace!r}")
    if stats is not None and not isinstance(stats, Stats):
        raise WrongTypeError(f"stats must be a polycover.Stats to fill in, not {stats!r}")
    return _native.Search(
        strategy,
        number("threads", 1, sys.maxsize) or 0,
        None if timeout is None else float(timeout),
        number("memory", 0, 2 * sys.maxsize + 1),
        number("seed", 0, 2**64 - 1) or 0,
        trace if callable(trace) else _print if trace else None,
        None if stats is None else stats._record,
    )
