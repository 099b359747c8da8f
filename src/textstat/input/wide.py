"""Tables with the levels of a factor across the top, as textbooks print them."""

import re
from typing import Any

import numpy as np
import pandas as pd

from textstat.errors import DataError, listed
from textstat.input.cells import is_numeric, readings, refuse_merged_codes, runs
from textstat.input.factors import Factor, check_level_count, factor
from textstat.input.frames import column_names, is_frame
from textstat.input.margins import (
    left_out,
    margin_rows,
    names_margin,
    overhangs,
    unlabelled_margins,
)
from textstat.input.numbers import Numbers, as_array, is_missing, numbers
from textstat.input.side import Named, holds_levels, is_unnamed, labels_rows, numbers_runs

_REMARKS = re.compile(r"(remark|note|comment)s?|备注|说明|注")


def samples_across(data: Any) -> tuple[list[Named], list[str]]:
    """Each level with its column, leaving out run numbers and totals."""
    columns, labels, notes = _columns(data), _index(data), []
    if len(columns) > 1 and labels_rows(columns):
        name, labels = columns.pop(0)
        notes.append(f"The column {name!r} was taken as labels of the rows, not as a level.")
    elif labels is not None and labels.dtype.kind == "i":
        labels = None
    columns, _, dropped = _without_margins(columns, labels)
    names = [name for name, _ in columns]
    if len(set(names)) < len(names) or any(map(is_unnamed, names)):
        raise DataError(f"Each column must name a different level, but they are {listed(names)}.")
    return columns, notes + dropped


def cells_across(data: Any) -> tuple[Numbers, list[Factor], list[str]]:
    """The observations in a table with the levels of A down the side and those of B across."""
    if getattr(data, "attrs", {}).get("decimal_comma_guessed"):
        raise DataError(
            "A cell such as 14,10 could be one number or two runs. For one number, read the table "
            'with decimal=",". For two runs, put a space after each comma.'
        )
    (corner, labels), columns = _side_and_columns(data)
    refuse_merged_codes(data, corner)
    columns, labels, notes = _without_margins(columns, labels, two_way=True)
    if numbers_runs(columns):
        name, _ = columns.pop(0)
        notes.append(f"The column {name!r} was taken as run numbers, not as a level.")
    rows = pd.Series([None if is_missing(v) else v for v in labels], dtype=object)
    if not columns or pd.isna(rows[0]):
        raise DataError("The table needs a level of A in its first row, and levels of B across.")
    _refuse_single_numbers_at_foot(rows.to_numpy(), columns)
    rows = rows.ffill()  # a merged label holds for the rows under it
    a, b, values = [], [], []
    for heading, cells in _under_headings(columns):
        levels, found = _observations(rows, cells, heading)
        a += levels
        b += [heading] * len(found)
        values += found
    down, across = _factor_names(corner, data)
    factors = [factor(pd.Categorical(a, rows.unique()), down), factor(b, across)]
    return numbers(values, "X"), factors, notes


def _side_and_columns(data: Any) -> tuple[Named, list[Named]]:
    """The levels of A, from the first column or from pandas' index, and the other columns."""
    columns, labels = _columns(data), _index(data)
    corner = getattr(getattr(data, "index", None), "name", None)
    if len(columns) < 2:
        raise DataError("The table needs the levels of A down the side and those of B across.")
    # Filtering a frame leaves whole numbers in its index, which are then no levels.
    leftover = labels is None or (corner is None and labels.dtype.kind == "i")
    if leftover and holds_levels(columns):
        return columns[0], columns[1:]
    if labels is None:
        name = columns[0][0]
        raise DataError(
            f"The first column, {name!r}, holds numbers. If they are the levels of A, pass "
            f"data.set_index({name!r}). If they are observations, pass data.to_numpy()."
        )
    return (corner, labels), columns


def _factor_names(corner: Any, data: Any) -> tuple[str, str]:
    r"""A corner cell such as "time \ heat" names both factors."""
    down, _, across = ("" if is_unnamed(corner) else str(corner)).partition("\\")
    columns_name = getattr(getattr(data, "columns", None), "name", None)
    return down.strip() or "A", across.strip() or columns_name or "B"


def _under_headings(columns: list[Named]) -> list[Named]:
    """A merged heading leaves its other columns unnamed, or pandas numbers them B1.1, B1.2."""
    headed, repeats = columns[:1], 0
    for name, cells in columns[1:]:
        heading = headed[-1][0]
        numbered = name == f"{heading}.{repeats + 1}" and not is_numeric(name)
        merged = is_unnamed(name) or numbered
        repeats = repeats + 1 if merged else 0
        headed.append((heading if merged else name, cells))
    return headed


def _holds_runs(cell: Any) -> bool:
    return isinstance(cell, str) and len(runs(cell)) > 1


def _refuse_single_numbers_at_foot(labels: np.ndarray, columns: list[Named]) -> None:
    if overhangs(labels) and all(_holds_runs(c[0]) and not _holds_runs(c[-1]) for _, c in columns):
        raise DataError(
            "The last row has no label, and single numbers under cells that hold several. "
            "If it is a summary, delete it. If it is data, give it its level of A."
        )


def _observations(rows: pd.Series, cells: np.ndarray, heading: Any) -> tuple[list, list]:
    """The numbers in a column whose cells may hold several, and the level of A for each."""
    if cells.dtype.kind in "fiu":
        return rows[~np.isnan(cells)].tolist(), cells[~np.isnan(cells)].tolist()
    spaced = list(filter(_holds_runs, cells))
    if spaced and all(re.fullmatch(r"(\d|[1-4]\d) \d{3}", cell) for cell in spaced):
        raise DataError(f"{spaced[0]!r} could be one number or two runs. Drop the space, or use ;.")
    levels: list[Any] = []
    values: list[float] = []
    for level, cell in zip(rows, cells, strict=True):
        parts = runs(cell) if isinstance(cell, str) else np.atleast_1d(cell)
        found = numbers(list(parts) or [None], f"The cell ({level}, {heading})").values
        values += found[~np.isnan(found)].tolist()
        levels += [level] * (len(values) - len(levels))
    return levels, values


def _columns(data: Any) -> list[Named]:
    names = column_names(data)
    check_level_count("data", len(names))
    if not names or not len(data[names[0]]):
        raise DataError("data is empty. Give a table with a column for each level.")
    if hasattr(data, "iloc"):  # pandas allows two columns of one name
        return [(name, values.to_numpy()) for name, values in data.items()]
    columns = [(name, as_array(data[name], str(name))) for name in names]
    if len(lengths := {len(values) for _, values in columns}) > 1:
        raise DataError(f"data has columns of lengths {listed(lengths)}. Make them equal.")
    return columns


def _index(data: Any) -> np.ndarray | None:
    """A pandas frame's row labels, unless they only count the rows."""
    index = getattr(data, "index", None) if is_frame(data) else None
    if index is None or (isinstance(index, pd.RangeIndex) and index.name is None):
        return None
    return index.to_numpy()


def _without_margins(
    columns: list[Named], labels: np.ndarray | None, two_way: bool = False
) -> tuple[list[Named], np.ndarray, list[str]]:
    """The columns and the rows' labels without remarks, totals and means; and notes on those."""
    side = columns[0][1] if labels is None else labels  # "Total" may stand in a level's column
    remarks = [name for name, _ in columns if _REMARKS.fullmatch(str(name).strip().casefold())]
    notes = [f"The column {name!r} was taken as remarks, and left out." for name in remarks]
    columns = [column for column in columns if column[0] not in remarks]
    if not columns:
        return columns, side, notes
    rows, across = _labelled_margins(columns, side, two_way)
    margins = [f"The row {side[i]!r}" for i in rows]
    margins += [f"The column {columns[j][0]!r}" for j in across]
    if margins:
        columns = [(n, np.delete(v, rows)) for j, (n, v) in enumerate(columns) if j not in across]
        side = np.delete(side, rows)
    arrays = [values for _, values in columns]
    if count := unlabelled_margins(arrays, labels=None if labels is None else side):
        columns, side = [(name, values[:-count]) for name, values in columns], side[:-count]
        margins += ["The last row", "The row above it"][:count]
    return columns, side, notes + left_out(margins)


def _labelled_margins(
    columns: list[Named], side: np.ndarray, two_way: bool
) -> tuple[list[int], list[int]]:
    """Which rows and which columns are labelled as totals or means, and hold them."""
    names = [name for name, _ in columns]
    suspects = [j for j, name in enumerate(names) if names_margin(name)]
    if str(side[-1]) == str(names[-1]) == "All":  # as pandas names a pivot table's margins
        return [len(side) - 1], [len(names) - 1]
    if side.dtype.kind not in "OUT" and not suspects:
        return [], []
    table = np.column_stack([_readings(values) for _, values in columns])
    rows = margin_rows(side, table)
    table = np.delete(table, rows, axis=0)
    for j in suspects:
        if two_way and _is_merged_down(table[:, j], np.delete(side, rows)):
            table[:, j] = np.nan  # it sums up several rows, so a single row cannot check it
    return rows, margin_rows(names, table.T)


def _is_merged_down(values: np.ndarray, side: np.ndarray) -> bool:
    """Whether each level of A has several rows, and this column one number for them all."""
    return pd.Series(values).nunique() <= pd.Series(side).nunique() <= len(side) / 2


def _readings(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind in "fiu":
        return values.astype(float)
    return readings(["" if is_missing(v) else str(v) for v in values], ".")
