"""Reading the files that the command line reads."""

from __future__ import annotations

import os
import warnings
from itertools import islice

from . import _native
from ._errors import whole
from ._problem import Problem
from ._puzzle import Puzzle

_BLOCK = 1 << 20


def _read(data: bytes, name: str | None, problem: int | None) -> Puzzle | Problem:
    number = None if problem is None else whole(problem, "problem", 1)
    model, remarks = _native.Model.read(data, name, number)
    for remark in remarks:
        warnings.warn(remark, stacklevel=3)
    places = model.places()
    return Puzzle._from_model(model) if places is None else Problem._from_file(model, places)


def load(path: str | os.PathLike[str], *, problem: int | None = None) -> Puzzle | Problem:
    """Reads a puzzle or BurrTools file as a `Puzzle`, and any other problem as a `Problem`.

    `problem` picks one of a BurrTools file's problems, counted from 1. The options of a `Problem`
    are keyed by their place in the file, from 0.
    """
    with open(path, "rb") as file:
        # One block past the limit is enough for the file to be refused.
        blocks = iter(lambda: file.read(_BLOCK), b"")
        data = b"".join(islice(blocks, _native.MAX_BYTES // _BLOCK + 1))
    return _read(data, os.fsencode(path).decode(errors="replace"), problem)


def loads(text: str | bytes, *, problem: int | None = None) -> Puzzle | Problem:
    """As `load`, from the contents of a file."""
    return _read(text.encode() if isinstance(text, str) else text, None, problem)
