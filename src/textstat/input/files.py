"""Tables from files and from pasted text."""

import csv
import itertools
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from textstat.errors import DataError, listed
from textstat.input.arguments import one_of
from textstat.input.grids import Grid, delimited
from textstat.input.sheet import UNEVEN_ROWS, as_table
from textstat.input.text import decode

MAX_BYTES = 2_000_000_000
SEPARATORS = "|\t;,，"
_STARTS_AS_NUMBER = re.compile(r"\s*[-+−]?[.,]?\d[^a-zA-Z]*$")


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    labels: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a table from a CSV, TSV, xlsx or xls file, as it was saved.

    Titles, blank rows and totals are left out. The options are needed only if a message asks.

    Parameters
    ----------
    path : str or Path
    sheet : str, optional
        The sheet of a workbook that has several with numbers.
    header : int, optional
        The row with the column names, counted from 1 as a spreadsheet does; 0 if there is none.
    decimal : {".", ","}, optional
        The decimal mark.
    labels : list of str
        Columns to keep as text, although they look like numbers.

    Examples
    --------
    >>> import pathlib, tempfile, textstat as ts
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "lab.csv")
    ...     _ = path.write_text("温度;产量\\n60;4,5\\n70;5,25\\n", encoding="gbk")
    ...     ts.read_table(path)["产量"].tolist()
    [4.5, 5.25]
    """
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"path is a {type(path).__name__}. Give a file's name, or use parse_table.")
    path = Path(path).expanduser()
    if (size := path.stat().st_size) > MAX_BYTES:
        raise DataError(f"{path.name} has {size:,} bytes, past the limit of {MAX_BYTES:,}.")
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
            grid = Grid.of(_workbook_cells(path, sheet))
        else:
            grid = _text_grid(decode(path.read_bytes()))
    except (CalamineError, UnicodeError) as error:
        raise DataError(f"{path.name} cannot be read ({error}). Save it again as xlsx.") from None
    return as_table(grid, header, decimal, labels)


def parse_table(
    text: str, *, header: int | None = None, decimal: str | None = None, labels: Sequence[str] = ()
) -> pd.DataFrame:
    """Read a table pasted from a spreadsheet, written in Markdown, or typed in columns.

    The options are those of `read_table`.

    Examples
    --------
    >>> import textstat as ts
    >>> ts.parse_table('''
    ... | I  | II |
    ... |----|----|
    ... | 19 | 27 |
    ... | 22 | 33 |
    ... ''')["II"].tolist()
    [27, 33]
    """
    if not isinstance(text, str):
        raise DataError(f"text must be a string, but it is a {type(text).__name__}.")
    return as_table(_text_grid(text.removeprefix("\n")), header, decimal, labels)


def _text_grid(text: str) -> Grid:
    text = _bare_table(text)
    top = re.sub(r'"[^"]*"', "x", text[:100_000])  # a separator in quotation marks is none
    lines = list(filter(str.strip, top.splitlines()))
    if not lines:
        raise DataError("The table is empty.")
    separator = _separator(lines[:1000])
    if separator in "\t; " and _lacks_corner(lines, separator):
        text = '""' + separator + text.lstrip()
    if separator == "|":
        return Grid.of(map(_markdown_row, text.splitlines()), separator)
    if separator == " ":
        _refuse_hidden_gaps(lines)
        return Grid.of(map(_typed_row, text.splitlines()), separator)
    if separator == "，":
        text, separator = text.replace("，", ","), ","
    return delimited(text, separator)


def _bare_table(text: str) -> str:
    """The text without a code fence or Excel's "sep=" line, and with line feeds."""
    if "\0" in text:
        raise DataError("This is not a text file. If it is a workbook, name it .xlsx or .xls.")
    text = text.removeprefix("\ufeff")
    if re.search("```|sep=", text[:99]):
        text = re.sub(r"(?m)^ *```.*$|\Asep=.", "", text)
    from_old_mac = re.search("\r[^\n]", text[:100_000])
    return re.sub("\r\n?", "\n", text) if from_old_mac else text


def _separator(lines: list[str]) -> str:
    """The first that is in every line or, since titles have none, in a third of the lines."""
    counts = {s: len([line for line in lines if s in line]) for s in SEPARATORS}
    in_all = [s for s in counts if counts[s] == len(lines)]
    in_many = [s for s in counts if 3 * counts[s] > len(lines)]
    return (in_all or in_many or [" "])[0]


def _lacks_corner(lines: list[str], separator: str) -> bool:
    """R, and many a textbook, leave no cell in the header above the labels of the rows."""
    top, *rest = (line.split(separator.strip(" ") or None) for line in lines[:50])
    return len(top) > 1 and len(rest) > 1 and all(len(row) == len(top) + 1 for row in rest)


def _refuse_hidden_gaps(lines: list[str]) -> None:
    """In columns typed with spaces, a short row must stand under the first of the cells above."""
    rows = [[*re.finditer(r"\S+", line)] for line in lines if re.fullmatch(r"[-+.\d\s]+", line)]
    for upper, lower in itertools.pairwise(rows):
        if len(lower) < len(upper) and lower[-1].start() > upper[len(lower) - 1].end():
            raise DataError(UNEVEN_ROWS)


def _markdown_row(line: str) -> list[str]:
    if re.fullmatch(r"[\s|:]*-[\s|:-]*", line):  # the rule under the header
        return []
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"^([*`]+)(.+)\1$", r"\2", cell.strip()).replace(r"\|", "|") for cell in cells]


def _typed_row(line: str) -> list[str]:
    return next(csv.reader([" ".join(line.split())], delimiter=" "), [])


def _workbook_cells(path: Path, wanted: str | None) -> list[list[str]]:
    with CalamineWorkbook.from_path(path) as workbook:
        names = workbook.sheet_names
        names = names if wanted is None else [one_of(wanted, "sheet", names)]
        grids = {
            name: _sheet_cells(workbook.get_sheet_by_name(name, load_merged_cells=True))
            for name in names
        }
    tables = [name for name, grid in grids.items() if _has_numbers(grid)]
    if len(tables) > 1:
        raise DataError(f"The sheets {listed(tables)} all have numbers. Choose one with sheet=.")
    return grids[(tables or names)[0]]


def _sheet_cells(sheet: Any) -> list[list[str]]:
    rows = [
        # Whole numbers arrive as floats, and 60 must not become the label "60.0".
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    under: dict[int, dict[int, str]] = {}  # by column and row, the text that is merged down over it
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for i in range(top + 1, min(bottom + 1, len(rows))):
            if left < len(rows[top]) and rows[top][left]:
                under.setdefault(left, {})[i] = rows[top][left]
    for j, texts in under.items():
        # A merged label holds for all its rows. But where few cells of a column are merged, they
        # are measurements, and each counts once.
        below_heading = sum(row[j] != "" for row in rows) - 1
        if 2 * len(texts) >= below_heading:
            for i, text in texts.items():
                rows[i][j] = text
    return rows


def _has_numbers(rows: list[list[str]]) -> bool:
    """Whether more than one row near the top has a number, as a sheet of notes seldom does."""
    return sum(any(map(_STARTS_AS_NUMBER.match, row)) for row in rows[:99]) > 1
