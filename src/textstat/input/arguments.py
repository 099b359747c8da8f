"""Checks on the arguments that are not data, and the limits on those that are."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, TypeVar

from textstat.errors import DataError, listed

Kind = TypeVar("Kind")

MAX_ROWS = 100_000_000
MAX_LEVELS = 10_000
MAX_CELLS = 1_000_000
MAX_COMPARED_LEVELS = 500
MAX_COLUMNS = 1_000
MAX_DEGREE = 20
MAX_MATRIX_ENTRIES = 500_000_000


def probability(value: Any, name: str = "alpha") -> float:
    if not (isinstance(value, (float, Real)) and 0 < float(value) < 1):
        raise DataError(
            f"{name}={value!r} must be a number strictly between 0 and 1. For 5%, write 0.05."
        )
    return float(value)


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    is_whole = isinstance(value, (int, Integral)) and not isinstance(value, bool)
    if not (is_whole and least <= int(value) <= most):
        raise DataError(f"{name}={value!r} must be a whole number from {least:,} to {most:,}.")
    return int(value)


def one_of(value: Any, name: str, choices: Sequence[Any]) -> Any:
    if value not in choices:
        raise DataError(f"{name}={value!r} is not available. Choose from {listed(choices)}.")
    return choices[choices.index(value)]


def result_of(maker: str, kind: type[Kind], fit: Any, name: str = "fit") -> Kind:
    if not isinstance(fit, kind):
        raise DataError(f"{name} is a {type(fit).__name__}. Give the result of {maker}.")
    return fit


def check_matrix_size(rows: int, columns: int, what: str) -> None:
    if rows * columns > MAX_MATRIX_ENTRIES:
        raise DataError(
            f"{what} would have {rows:,} × {columns:,} entries, past the limit of "
            f"{MAX_MATRIX_ENTRIES:,}."
        )
