"""The package's exceptions, and the check of a number that most arguments need."""

import operator
import reprlib
from typing import Any


class InputError(ValueError):
    """A file, a problem or a setting that makes no sense. The message gives the cause."""


class WrongTypeError(InputError, TypeError):
    """An argument of the wrong type, which either base class catches."""


class Stopped(TimeoutError):  # noqa: N818
    """A limit was reached first. It says nothing about whether there are solutions."""


def whole(value: Any, what: str, least: int = 1 - 2**63, most: int = 2**63 - 1) -> int:
    """The value as an `int`. A float will do if it is a whole number, as `1e9` is."""
    try:
        is_whole = hasattr(value, "is_integer") and value.is_integer()
        number = int(value) if is_whole else operator.index(value)
    except TypeError:
        raise WrongTypeError(f"{what} must be a whole number, not {reprlib.repr(value)}") from None
    if number < least:
        raise InputError(f"{what} must be {least} or more")
    if number > most:
        raise InputError(f"{what} must be {most} or less")
    return number
