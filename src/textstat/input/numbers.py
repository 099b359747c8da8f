"""Any container of measurements, as a checked array of float64."""

import math
from collections.abc import Iterator, Mapping, Set, ValuesView
from typing import Any, NamedTuple

import numpy as np

from textstat.errors import DataError
from textstat.input.arguments import MAX_ROWS

EPSILON = 2.0**-52
_FLOAT = np.dtype(float)
# A longer dot product is shared among threads, which stalls it for milliseconds on a busy computer.
DOT_LENGTH = 8192
# What people type for a missing number. Among labels these are levels like any other.
MISSING_MARKS = {
    "",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "-",
    "--",
    "–",
    "—",
    ".",
    "/",
    "缺失",
}


class Numbers(NamedTuple):
    """A numeric variable. `values` may still be the caller's array, with NaN where missing."""

    name: str
    values: np.ndarray
    complete: bool = True
    epsilon: float = EPSILON  # the relative rounding of the type that the values came in
    borrowed: bool = True

    @property
    def rows(self) -> int:
        return len(self.values)

    def owned(self) -> np.ndarray:
        """The values in an array that later edits to the input do not reach."""
        return self.values.copy() if self.borrowed else self.values

    def missing(self) -> np.ndarray:
        return np.isnan(self.values).reshape(len(self.values), -1).any(axis=1)

    def select(self, rows: np.ndarray) -> "Numbers":
        values = self.values[rows]
        complete = self.complete or not np.isnan(values).any()
        return self._replace(values=values, complete=complete, borrowed=False)


def as_array(values: Any, name: str) -> np.ndarray:
    """An array of whatever type the values have, with masked entries made missing."""
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "to_numpy"):
        return np.asarray(values.to_numpy())
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), None, values.data)  # type: ignore[call-overload]
    if isinstance(values, (Iterator, ValuesView)):
        values = list(values)
    if isinstance(values, (Set, Mapping)):
        raise DataError(f"{name} is a {type(values).__name__}. Give its values as a list.")
    try:
        return np.asarray(values)
    except ValueError:
        raise DataError(f"{name} holds lists of unequal lengths. Make them equal.") from None


def numbers(values: Any, name: str, ndim: int = 1) -> Numbers:
    array = as_array(values, name)
    if array.ndim != ndim:
        if ndim != 1 or array.shape[1:] != (1,):
            found = repr(values) if array.ndim == 0 else f"an array of shape {array.shape}"
            wanted = "a list of numbers" if ndim == 1 else f"an array with {ndim} dimensions"
            raise DataError(f"{name} must be {wanted}, but it is {found}.")
        array = array[:, 0]
    if array.size == 0 or len(array) > MAX_ROWS:
        raise DataError(f"{name} has {array.size:,} values. Give from 1 to {MAX_ROWS:,} rows.")
    floats, epsilon = (array, EPSILON) if array.dtype == _FLOAT else _converted(array, name)
    # One pass clears ordinary data: missing, infinite, huge or tiny values show in this sum.
    squares = float(np.vdot(floats, floats)) if floats.size <= DOT_LENGTH else _long_dot(floats)
    if not 1e-200 < squares < 1e30:
        _check_range(array, floats, name)
    return Numbers(name, floats, not math.isnan(squares), epsilon, floats is array)


def _long_dot(floats: np.ndarray) -> float:
    flat, odd = floats.ravel("K"), floats.size % DOT_LENGTH
    rows = flat[odd:].reshape(-1, DOT_LENGTH)
    with np.errstate(all="ignore"):
        return float(flat[:odd].dot(flat[:odd]) + np.vecdot(rows, rows).sum())


def _converted(array: np.ndarray, name: str) -> tuple[np.ndarray, float]:
    """The values as float64, and the relative rounding that they came with."""
    if array.dtype.kind == "f":
        return array.astype(float), max(float(np.finfo(array.dtype).eps), EPSILON)
    if array.dtype.kind in "iub":
        return array.astype(float), EPSILON
    if array.dtype.kind not in "OUST":
        raise DataError(
            f"{name} has type {array.dtype}, but must hold real numbers. "
            "Convert dates and times to a number of days or seconds."
        )
    floats = np.empty(array.size)
    for index, value in enumerate(array.ravel().tolist()):
        try:
            marked = isinstance(value, str) and value.strip().casefold() in MISSING_MARKS
            floats[index] = math.nan if marked or is_missing(value) else float(value)
        except (TypeError, ValueError, OverflowError):
            raise DataError(
                f"{name} has {value!r} {_place(index, array)}, which is not a number. "
                "Correct it, or leave it empty if it is missing."
            ) from None
    return floats.reshape(array.shape), EPSILON


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _place(index: int, array: np.ndarray) -> str:
    place = [int(axis) + 1 for axis in np.unravel_index(index, array.shape)]
    return f"in row {place[0]}" + (f", column {place[1]}" if array.ndim > 1 else "")


def _check_range(array: np.ndarray, floats: np.ndarray, name: str) -> None:
    low, high = float(np.fmin.reduce(floats, axis=None)), float(np.fmax.reduce(floats, axis=None))
    peak = max(-low, high)
    if peak == math.inf:
        index = int(np.isinf(floats).argmax())
        raise DataError(
            f"{name} has {floats.flat[index]} {_place(index, array)}. Infinite values cannot be "
            "analysed: look for a division by zero or the logarithm of zero."
        )
    if peak * peak * len(floats) > 1e307 or 0 < high - low < 1e-152:
        raise DataError(
            f"{name} runs from {low:g} to {high:g}, so its squares do not fit in floating point. "
            "Change its units."
        )
    if array.dtype.kind in "iu" and peak > 2**53 and high - low < 1e9 * math.ulp(peak):
        raise DataError(
            f"{name} holds integers near {peak:.3g}, whose last digits floating point would lose. "
            "Subtract a constant first."
        )
