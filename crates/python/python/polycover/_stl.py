"""Pieces for a 3D printer."""

from __future__ import annotations

import os
import warnings
from numbers import Real
from pathlib import Path

from . import _native
from ._errors import WrongTypeError


def _length(value: object, name: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real):
        raise WrongTypeError(f"{name} must be a number of millimetres, not {value!r}")
    return float(value)


def save_stl(
    model: _native.Model,
    path: str | os.PathLike[str],
    cell_size: float | None,
    clearance: float | None,
    thickness: float | None,
) -> list[Path]:
    is_folder = os.path.isdir(path) or os.fspath(path).endswith(("/", os.sep))
    files, remarks = _native.stl_files(
        model,
        _length(cell_size, "cell_size"),
        _length(clearance, "clearance"),
        _length(thickness, "thickness"),
        is_folder,
    )
    for remark in remarks:
        warnings.warn(remark, stacklevel=3)
    if is_folder:
        os.makedirs(path, exist_ok=True)
    for name, contents in files:
        Path(path, name).write_bytes(contents)
    return [Path(path, name) for name, _ in files]
