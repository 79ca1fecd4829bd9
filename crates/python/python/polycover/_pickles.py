"""What a pickle holds. It may be kept on disk, so it has a format version.

A puzzle is stored as its puzzle file and a problem as its `Rows`, and neither with its set-up.
Pickles name `restore_model` and the classes by their modules, so those have to stay where they are.
"""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from typing import Any

from . import _native
from ._errors import InputError
from ._rows import Rows

VERSION = 1


def check_version(version: int) -> None:
    if version != VERSION:
        raise InputError(
            f"this pickle is version {version}, and needs a newer Polycover: "
            f"this one reads {VERSION}"
        )


def restore_model(version: int, contents: str | dict[str, Any]) -> _native.Model:
    check_version(version)
    if isinstance(contents, str):
        return _native.Model.read(contents.encode(), "pickle.toml", None)[0]
    return _native.Model.from_rows(Rows(**contents))


def _reduce_model(model: _native.Model) -> tuple[Callable[..., _native.Model], tuple[Any, ...]]:
    return restore_model, (VERSION, model.to_rows() or model.export("toml").decode())


copyreg.pickle(_native.Model, _reduce_model)
