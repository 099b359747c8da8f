"""The layouts that an experiment comes in, each turned into a response and its factors."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from textstat.errors import DataError, listed
from textstat.input.factors import Factor, check_level_count, check_levels, factor, numbered
from textstat.input.frames import column, column_names, complete_rows, is_frame
from textstat.input.numbers import Numbers, as_array, numbers

Experiment = tuple[Numbers, list[Factor], list[str]]  # the response, its factors, and notes
_ARRAYS = (list, tuple, np.ndarray)


def one_way_layout(data: Any, y: Any, by: Any, wide: bool) -> Experiment:
    _refuse_both(y, by, wide)
    if isinstance(y, _ARRAYS) and isinstance(data, _ARRAYS):
        raise DataError("Give the samples together, in one list: one_way([first, second, ...]).")
    if y is not None or by is not None:
        return _long(data, y, by, factors=1)
    if not wide and (is_frame(data) or getattr(data, "ndim", 1) == 2):
        other = 'data, y="response", by="factor"' if is_frame(data) else "list(data)"
        unit = "observation" if is_frame(data) else "level"
        raise DataError(
            "data could be read in two ways. With a column per level, call "
            f"one_way(data, wide=True). With a row per {unit}, call one_way({other})."
        )
    if is_frame(data):
        from textstat.input.wide import samples_across

        return _stacked(*samples_across(data), padded=True)
    return _stacked(_samples(data, wide), [], padded=wide)


def two_way_layout(data: Any, y: Any, by: Any, wide: bool) -> Experiment:
    _refuse_both(y, by, wide)
    if y is not None or by is not None:
        return _long(data, y, by, factors=2)
    if is_frame(data) or isinstance(data, Mapping):
        from textstat.input.wide import cells_across

        if wide:
            return _checked(*cells_across(data))
        raise DataError(
            "data could be read in two ways. With a row per observation, call "
            'two_way(data, y="response", by=("A", "B")). With A down the side and B across, '
            "call two_way(data, wide=True)."
        )
    values, sizes = _cells(data)
    (r, s), runs = sizes.shape, sizes.ravel()
    rows, columns = np.array(divmod(np.arange(r * s), s), dtype=np.int16).repeat(runs, axis=1)
    a, b = Factor("A", numbered("A", r), rows), Factor("B", numbered("B", s), columns)
    return _checked(values, [a, b])


def _refuse_both(y: Any, by: Any, wide: bool) -> None:
    if wide and (y is not None or by is not None):
        raise DataError("Give either wide=True (a column per level) or y= and by=, not both.")


def _long(data: Any, y: Any, by: Any, factors: int) -> Experiment:
    names = list(by) if isinstance(by, list | tuple) else [by]
    if y is None or by is None or len(names) != factors:
        raise DataError(
            f"y= must name the response and by= {('one factor', 'two factors')[factors - 1]}, "
            f"but y={y!r:.40} and by={by!r:.60}. The columns are {listed(column_names(data))}."
        )
    columns = [column(data, y, "y")] + [column(data, name, "by") for name in names]
    if len({name for _, name in columns}) < len(columns):
        raise DataError(f"y={y!r} and by={by!r} use one column twice. Name different columns.")
    return _checked(numbers(*columns[0]), [factor(*named) for named in columns[1:]])


def _samples(data: Any, wide: bool) -> list[tuple[Any, Any]]:
    """Each level with its observations."""
    if hasattr(data, "items"):  # a dict, or a Series of samples
        return list(data.items())
    if hasattr(data, "ngroups"):  # what groupby gives
        return list(data)
    if isinstance(data, str) or not isinstance(data, Iterable):
        raise DataError(f"data={data!r} must be a dict or a list of samples, or a DataFrame.")
    samples = list(as_array(data, "data").T if wide else data)
    return list(zip(numbered("A", len(samples)), samples, strict=True))


def _stacked(samples: list[tuple[Any, Any]], notes: list[str], padded: bool) -> Experiment:
    if not samples:
        raise DataError("data has no groups. Give at least two samples.")
    check_level_count("data", len(samples))
    levels, parts, complete, epsilon = [], [], True, 0.0
    for level, values in samples:
        sample = numbers(values, f"Level {level}")
        levels.append(level)
        parts.append(_unpadded(sample.values) if padded else sample.values)
        complete, epsilon = complete and sample.complete, max(epsilon, sample.epsilon)
    values = np.concatenate(parts)
    y = Numbers("X", values, complete or not np.isnan(values).any(), epsilon, borrowed=False)
    sizes = np.array([*map(len, parts)])
    codes = np.arange(len(parts), dtype=np.int16).repeat(sizes)
    return _checked(y, [Factor("A", tuple(levels), codes, True, sizes)], notes)


def _unpadded(values: np.ndarray) -> np.ndarray:
    """The blanks under a short column only fill out the table: they are not missing values."""
    return values[: len(values) - int(np.isnan(values[::-1]).argmin())]


def _cells(data: Any) -> tuple[Numbers, np.ndarray]:
    """The observations cell by cell, and how many each cell has."""
    if isinstance(data, np.ndarray) and data.dtype != object and data.ndim in (2, 3):
        y = numbers(data, "X", data.ndim)
        sizes = np.full(data.shape[:2], data[0, 0].size)
        return y._replace(values=y.values.ravel()), sizes
    if isinstance(data, list | tuple) and any(isinstance(row, Mapping) for row in data):
        raise DataError("The rows of data are dicts. Make them a table first: pd.DataFrame(data).")
    try:
        table = [[list(c) if np.ndim(c) else [c] for c in row] for row in data]
    except (TypeError, ValueError):
        raise DataError(
            "data must be a list of rows, each a list of cells, each a number or a list of numbers."
        ) from None
    if len(lengths := {len(row) for row in table}) != 1:
        raise DataError(
            f"The rows of data have {listed(sorted(lengths)) or 'no'} cells. "
            "Give each row one cell for every level of B, with [] for an empty cell."
        )
    values = [value for row in table for cell in row for value in cell]
    return numbers(values, "X"), np.array([[len(cell) for cell in row] for row in table])


def _checked(y: Numbers, factors: list[Factor], notes: Iterable[str] = ()) -> Experiment:
    (y, *factors), dropped = complete_rows([y, *factors])
    notes = [*notes, *dropped]
    for variable in factors:
        notes += check_levels(variable)
    return y, factors, notes
