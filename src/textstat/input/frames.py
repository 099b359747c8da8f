"""Columns by name, from a pandas or Polars frame or a dict; and the rows that are complete."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from textstat.errors import DataError, counted, listed
from textstat.input.factors import Factor
from textstat.input.margins import left_out, margin_rows, names_margin, unlabelled_margins
from textstat.input.numbers import Numbers


def is_frame(data: Any) -> bool:
    return type(data).__name__ != "LazyFrame" and hasattr(data, "columns")


def column_names(data: Any) -> list[Any]:
    if is_frame(data):
        return data.columns if isinstance(data.columns, list) else data.columns.tolist()
    if isinstance(data, Mapping):
        return list(data)
    if getattr(getattr(data, "dtype", None), "names", None):
        return list(data.dtype.names)
    raise DataError(
        f"data must be a DataFrame or a dict of columns, but it is a {type(data).__name__}."
    )


def matching_names(wanted: Any, names: Sequence[Any]) -> list[Any]:
    """The columns of that name or, failing those, of that name but for case and spaces."""
    if wanted in names:
        return [names[names.index(wanted)]] * names.count(wanted)
    folded = str(wanted).strip().casefold()
    return [name for name in names if str(name).strip().casefold() == folded]


def column(data: Any, wanted: Any, argument: str) -> tuple[Any, str]:
    """The values in a column, and its name as the data spell it."""
    names = column_names(data)
    if not (isinstance(wanted, (str, Real)) or isinstance(wanted, tuple) and wanted in names):
        raise DataError(
            f"{argument} must be the name of a column, but it is a {type(wanted).__name__}. "
            f"The columns are {listed(names)}."
        )
    found = matching_names(wanted, names)
    if len(found) != 1:
        problem = f"could be any of {listed(found)}" if found else "is not a column"
        raise DataError(f"{argument}: {wanted!r} {problem}. The columns are {listed(names)}.")
    if isinstance(data, dict) and hasattr(data[found[0]], "iloc"):
        check_same_index(next(v for v in data.values() if hasattr(v, "iloc")), data[found[0]])
    return data[found[0]], str(found[0])


def named(values: Any, argument: str, data: Any = None) -> tuple[Any, str]:
    """A variable given as itself, or as the name of a column in `data`."""
    if data is not None and isinstance(values, (str, Real)):
        return column(data, values, argument)
    if isinstance(values, str):
        raise DataError(f"{argument}={values!r} names a column, so give its table too: data=...")
    name = getattr(values, "name", None)
    return values, name if isinstance(name, str) and name else argument


def check_same_index(x: Any, y: Any) -> None:
    """Rows are paired by position, which is wrong if pandas labels them differently."""
    first, second = getattr(x, "index", None), getattr(y, "index", None)
    if first is None or second is None or callable(first) or callable(second):
        return
    if len(first) == len(second) and not first.equals(second):
        raise DataError(
            "The variables have different row labels, so their rows may not belong "
            "together. Put them in one DataFrame, or pair them by position with .to_numpy()."
        )


def complete_rows(variables: Sequence[Numbers | Factor]) -> tuple[list[Any], list[str]]:
    """Drop each row in which any variable is missing, and return a note that counts them."""
    rows, notes = variables[0].rows, []
    for variable in variables[1:]:
        if variable.rows != rows:
            raise DataError(
                f"{variables[0].name} has {counted(rows, 'value')} but {variable.name} has "
                f"{variable.rows:,}. Give one value of each for every observation."
            )
    if totals := _total_rows(variables):
        keep = np.ones(rows, dtype=bool)
        keep[totals] = False
        notes = left_out([f"Row {row + 1} of the data" for row in totals])
        variables = [variable.select(keep) for variable in variables]
    incomplete = [variable for variable in variables if not variable.complete]
    if not incomplete:
        return list(variables), notes
    keep = ~np.logical_or.reduce([variable.missing() for variable in incomplete])
    names = ", ".join(variable.name for variable in incomplete)
    if not keep.any():
        raise DataError(f"Every row has a missing value (in {names}), so none can be analysed.")
    selected = [variable.select(keep) for variable in variables]
    notes += [f"{counted(int((~keep).sum()), 'row')} dropped for missing values in {names}."]
    for before, after in zip(variables, selected, strict=True):
        if isinstance(before, Factor) and isinstance(after, Factor):
            kept = set(after.levels)
            if lost := [level for level in before.levels if level not in kept]:
                notes.append(f"No observation of {before.name} is left at {listed(lost)}.")
    return selected, notes


def _total_rows(variables: Sequence[Numbers | Factor]) -> list[int]:
    measured = [v.values for v in variables if isinstance(v, Numbers)]
    for variable in variables:
        if isinstance(variable, Factor) and any(map(names_margin, variable.levels)):
            labels = np.array([*variable.levels, None], dtype=object)[variable.codes]
            if rows := margin_rows(labels, np.column_stack(measured)):
                return rows
    unlabelled_margins(measured, in_sheet=False)
    return []
