"""Why there is no solution."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Literal

from ._tiling import Cell


@dataclass(frozen=True)
class Explanation:
    """A reason why there is no solution. It prints as `polycover explain` does."""

    reason: Literal["area", "uncovered", "colouring", "search"]
    summary: str
    """The reason in one line."""
    cells: dict[Cell, int] = field(repr=False)
    """Each cell's weight in a colouring, or 1 for each cell that nothing covers."""
    modulus: int | None
    """The modulus of a colouring that has one."""
    certificate: str = field(repr=False)
    """The proof, which `verify` checks without a search."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def explanation(facts: str, text: str, certificate: str) -> Explanation:
    data = json.loads(facts)
    cells = {tuple(entry["cell"]): entry["weight"] for entry in data["cells"]}
    return Explanation(
        data["reason"], data["summary"], cells, data["modulus"], certificate, text.rstrip("\n")
    )
