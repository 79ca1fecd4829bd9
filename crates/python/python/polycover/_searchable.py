"""The jobs that puzzles and problems have in common."""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from . import _native
from ._errors import InputError, WrongTypeError, whole
from ._explanation import Explanation, explanation
from ._pickles import VERSION, check_version
from ._search import Question, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S")
Distinct = bool | Literal["all", "rotation"]
Format = Literal["dlx", "cnf", "lp", "toml", "stl", "xmpuzzle"]


@dataclass(frozen=True)
class Cheapest(Generic[S]):
    """A solution with its cost."""

    cost: int
    solution: S


class Interval(NamedTuple):
    """A forecast and its 95% confidence interval, as decimals because they outgrow a float."""

    low: Decimal
    value: Decimal
    high: Decimal


@dataclass(frozen=True)
class Estimate:
    """What a count would come to, and what it would take."""

    solutions: Interval
    nodes: Interval
    seconds: Interval
    exact: int | None
    """The count itself, when getting it took no longer than estimating."""
    reliable: bool
    """False when too few probes met a solution; there may then be far more than forecast."""


def distinct_name(distinct: Distinct) -> str | None:
    if isinstance(distinct, str):
        if distinct not in ("all", "rotation"):
            raise InputError(f"distinct must be True, False or 'rotation', not {distinct!r}")
        return distinct
    return "all" if distinct else None


def _listed(name: str, given: Iterable[Any] | None) -> list[Any]:
    if given is None:
        return []
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        raise WrongTypeError(f"{name} must be a list; for just one, write {name}=[{given!r}]")
    return list(given)


class Searchable(ABC, Generic[S]):
    """Something with solutions of type `S`. Every search releases the GIL and answers Ctrl-C.

    The first search makes the set-up, and all later ones share it, whatever they force or forbid.
    """

    _model: _native.Model
    _labels: list[Any] | None = None

    @abstractmethod
    def _solution(self, options: list[int]) -> S:
        """The solution that takes the options with these indices."""

    @abstractmethod
    def _stream(self, stream: _native.Stream) -> Iterator[S]:
        """The solutions of a stream that was given `_labels`."""

    @abstractmethod
    def _narrow(self, force: list[Any], forbid: list[Any]) -> _native.Model:
        """The model with only the solutions that use all of `force` and none of `forbid`."""

    def _given(self, force: Iterable[Any] | None, forbid: Iterable[Any] | None) -> _native.Model:
        force, forbid = _listed("force", force), _listed("forbid", forbid)
        return self._narrow(force, forbid) if force or forbid else self._model

    def _ask(self, search: Question) -> tuple[_native.Model, _native.Search]:
        return self._given(search.get("force"), search.get("forbid")), settings(search, Question)

    def solve(self, **search: Unpack[Question]) -> S | None:
        """One solution, or `None` when there is none."""
        options = _native.first(*self._ask(search))
        return None if options is None else self._solution(options)

    def solutions(self, *, distinct: Distinct = False, **search: Unpack[Question]) -> Iterator[S]:
        """Every solution, found as the iterator is read. Dropping it ends the search.

        For a puzzle, `distinct=True` gives one of each class under the board's rotations and
        reflections, and `distinct="rotation"` under its rotations.
        """
        return self._stream(_native.each(*self._ask(search), distinct_name(distinct), self._labels))

    def count(self, *, distinct: Distinct = False, **search: Unpack[Question]) -> int:
        """The exact number of solutions. `distinct` is as for `solutions`."""
        return _native.count(*self._ask(search), distinct_name(distinct))

    def sample(self, draws: int = 1, **search: Unpack[Question]) -> list[S]:
        """Solutions drawn uniformly and independently, or `[]` when there is none.

        Each call draws afresh unless it is given a `seed`.
        """
        draws = whole(draws, "the number of draws", 0)
        if search.get("seed") is None:
            search["seed"] = secrets.randbits(64)
        return list(self._stream(_native.sample(*self._ask(search), draws, self._labels)))

    def best(self, **search: Unpack[Question]) -> Cheapest[S] | None:
        """A cheapest solution with its cost, or `None` when there is no solution."""
        found = _native.best(*self._ask(search))
        return None if found is None else Cheapest(found[0], self._solution(found[1]))

    def cheapest(
        self, limit: int = 1, *, so_far: bool = False, **search: Unpack[Question]
    ) -> list[Cheapest[S]]:
        """The `limit` cheapest solutions, in order of cost.

        With `so_far`, a search that reaches a limit gives the cheapest that it has met. The
        `bound` in its `stats` says how much cheaper another could be.
        """
        found = _native.cheapest(*self._ask(search), whole(limit, "limit", 1), so_far)
        return [Cheapest(cost, self._solution(options)) for cost, options in found]

    def estimate(self, **search: Unpack[Question]) -> Estimate:
        """Forecasts `count` within seconds."""
        found = _native.estimate(*self._ask(search))
        if found is None:
            zero = Interval(Decimal(0), Decimal(0), Decimal(0))
            return Estimate(zero, zero, zero, exact=0, reliable=True)
        solutions, nodes, seconds = (Interval(*map(Decimal, each)) for each in found["intervals"])
        return Estimate(solutions, nodes, seconds, found["exact"], found["reliable"])

    def explain(self, **search: Unpack[Question]) -> Explanation | None:
        """Why there is no solution, or `None` when there is one."""
        found = _native.explain(*self._ask(search))
        return None if found is None else explanation(*found)

    def export(self, to: Format) -> str:
        """The text for another solver, with options numbered from 1, or a puzzle's own file."""
        return self._model.export(to).decode()

    def __getstate__(self) -> tuple[int, _native.Model, dict[str, Any]]:
        """The format's version, the model, and the attributes that the model does not tell."""
        derived = ("_model", "_labels", "_numbers")
        return VERSION, self._model, {k: v for k, v in vars(self).items() if k not in derived}

    def __setstate__(self, state: tuple[int, _native.Model, dict[str, Any]]) -> None:
        check_version(state[0])
        vars(self).update(state[2], _model=state[1])
