"""A grid of cells as a table: named columns of numbers or labels, without its totals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from textstat.errors import DataError, warn
from textstat.input.arguments import one_of, whole_number
from textstat.input.cells import MERGED_CODES, is_numeric, label
from textstat.input.columns import Column, merged_codes, read_columns, typed
from textstat.input.grids import Grid
from textstat.input.header import Row, find_header, top_rows
from textstat.input.margins import left_out, margin_rows, names_margin, unlabelled_margins

UNEVEN_ROWS = (
    "The rows have different numbers of cells, and spaces cannot show which are empty. "
    "Separate the cells with tabs, commas or |, or type NA in each gap."
)
NO_ROWS = "The table has no rows of data."


class Body(NamedTuple):
    """The cells under the header. Rows and columns keep their places in the sheet, for messages."""

    columns: dict[int, Column]
    rows: np.ndarray

    def without(self, rows: Sequence[int] | np.ndarray) -> "Body":
        keep = np.ones(len(self.rows), dtype=bool)
        keep[rows] = False
        return Body({j: column.select(keep) for j, column in self.columns.items()}, self.rows[keep])


def as_table(
    grid: Grid, header: int | None, decimal: str | None, labels: Sequence[str]
) -> pd.DataFrame:
    notes: list[str] = []
    if header is not None:
        header = start = whole_number(header or 0, "header", 0, len(grid.cells))
    elif not (top := top_rows(grid.cells)):
        raise DataError(NO_ROWS)
    elif _runs_across(top):
        turned = [[x, y] for x, y in zip(top[0].cells, top[1].cells, strict=True)]
        return as_table(Grid.of(turned, grid.separator), None, decimal, labels)
    else:
        header, start, notes = find_header(top)
    names = list(map(label, grid.cells[header - 1])) if header else [""] * grid.cells.shape[1]
    labels = [one_of(name, "labels", names) for name in np.atleast_1d(labels).tolist()]
    as_text = [j for j, name in enumerate(names) if name in labels]

    if decimal is not None:
        one_of(decimal, "decimal", [".", ","])
    columns, mark = read_columns(grid.cells[start:], grid.separator, decimal)
    body = _filled_part(columns, start, names)
    if header:
        _refuse_overlong_rows(grid, header, start)
        _refuse_shifted_cells(body, [names[j] for j in body.columns], grid.separator)
    body, totals = _without_totals(body)
    names = [name or (f"Unnamed: {j}" if header else _letters(j)) for j, name in enumerate(names)]
    table, more_totals = _frame(body, names, mark, as_text)

    if decimal is None and mark == "," and grid.separator != ";":
        notes.append('Commas were read as decimal marks. If they are not, pass decimal=".".')
        table.attrs["decimal_comma_guessed"] = True  # in a two-way table, 14,10 may be two runs
    warn(notes + left_out(totals + more_totals))
    return table


def _runs_across(top: list[Row]) -> bool:
    """Whether there are just x and y as a textbook prints them: two rows, each with its name."""
    if len(top) != 2:
        return False
    x, y = top
    numeric = [(x.numeric[j], y.numeric[j]) for j in range(len(x.cells)) if x.cells[j] + y.cells[j]]
    return len(numeric) > 3 and not any(numeric[0]) and all(map(all, numeric[1:]))


def _filled_part(columns: list[Column], start: int, names: list[str]) -> Body:
    """Leave out the blank rows, and the blank columns that have no name."""
    blank = [column.blank() for column in columns]
    blank_rows = np.logical_and.reduce(blank)
    if blank_rows.all():
        raise DataError(NO_ROWS)
    used = {j: column for j, column in enumerate(columns) if names[j] or not blank[j].all()}
    body = Body(used, np.arange(start + 1, start + 1 + len(blank_rows)))
    return body.without(blank_rows) if blank_rows.any() else body


def _refuse_shifted_cells(body: Body, names: list[str], separator: str) -> None:
    *_, last = body.columns.values()
    if separator == " ":
        # Short rows at the foot are a table's ragged end; elsewhere a value has slid left.
        short = last.blank()
        if not names[-1] or (short[:-1] & ~short[1:]).any():
            raise DataError(UNEVEN_ROWS)
    elif separator == "," and not names[-1] and all(names[1:-1]):
        extra = ~last.blank()
        if all(value >= 0 and value.is_integer() for value in last.readings[extra]):
            raise _too_many_cells(body.rows[extra.argmax()])


def _refuse_overlong_rows(grid: Grid, header: int, start: int) -> None:
    """A stray separator in a few rows pushes their last numbers past the end of the header."""
    named = grid.lengths[header - 1]
    overlong = start + np.flatnonzero(grid.lengths[start:] > named)
    if grid.separator in (",", ";") and 2 * len(overlong) < len(grid.cells) - start:
        for row in overlong.tolist():
            if any(map(is_numeric, grid.cells[row, named:])):
                raise _too_many_cells(row + 1)


def _too_many_cells(row: int) -> DataError:
    return DataError(
        f"Row {row} has more cells than there are column names. If its numbers contain commas, "
        "save the file with semicolons or as xlsx. Otherwise name the column, or delete the cell."
    )


def _without_totals(body: Body) -> tuple[Body, list[str]]:
    """Leave out the rows that one of the first three columns labels as totals or means."""
    dropped = []
    for j in list(body.columns)[:3]:
        column = body.columns[j]
        if any(map(names_margin, column.words().values())):
            labels = column.labels()
            others = [other.readings for k, other in body.columns.items() if k != j]
            if found := margin_rows(labels, np.reshape(others, (-1, len(labels))).T):
                dropped += [f"Row {body.rows[i]} ({labels[i]})" for i in found]
                body = body.without(found)
    return body, dropped


def _frame(
    body: Body, names: list[str], decimal: str, as_text: list[int]
) -> tuple[pd.DataFrame, list[str]]:
    """The typed table, and which rows were left off its foot as totals with no label."""
    arrays, merged = [], {}
    for j, column in body.columns.items():
        if j in as_text:
            arrays.append(column.labels())
        else:
            arrays.append(typed(column, decimal, _letters(j), body.rows))
        if codes := merged_codes(column, arrays[-1]):
            merged[names[j]] = codes
    end = len(body.rows) - unlabelled_margins(arrays, labels=_row_labels(arrays[0]))
    table = pd.DataFrame({j: array[:end] for j, array in enumerate(arrays)}, copy=False)
    table.columns = [names[j] for j in body.columns]
    if merged:
        table.attrs[MERGED_CODES] = merged
    return table, [f"Row {row}" for row in body.rows[end:]]


def _row_labels(first: np.ndarray) -> np.ndarray | None:
    """The first column, if it holds words or run numbers."""
    return first if first.dtype == object or first[:3].tolist() == [1, 2, 3] else None


def _letters(column: int) -> str:
    return ("" if column < 26 else _letters(column // 26 - 1)) + chr(ord("A") + column % 26)
