"""Checks on the numbers that a question gives.

They are kept as fractions, because the shortcut formulas cancel digits in floating point.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from textstat.errors import DataError
from textstat.input.arguments import MAX_ROWS
from textstat.input.numbers import numbers
from textstat.numerics.rational import typed


def any_of(**arguments: Any) -> dict[str, Any]:
    """The arguments that were given, of which there must be at least one."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if not given:
        raise DataError(f"Too few summaries: give {' or '.join(arguments)}.")
    return given


def finite(values: Any, name: str) -> np.ndarray:
    found = numbers(values, name)
    if not found.complete:
        raise DataError(f"Too few summaries: {name} has a missing value. Give every number.")
    return typed(found.values)


def one_number(value: Any, name: str) -> Fraction:
    if np.ndim(value):
        raise DataError(f"{name}={value!r} must be one number.")
    return finite([value], name)[0]


def counts_of(values: Any, name: str) -> np.ndarray:
    counts = finite(values, name)
    for count in counts:
        if count.denominator != 1 or not 1 <= count.numerator <= MAX_ROWS:
            raise DataError(
                f"{name} has {float(count):g}. Give a whole number from 1 to {MAX_ROWS:,}."
            )
    return np.array([count.numerator for count in counts], dtype=object)
