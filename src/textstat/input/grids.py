"""The cells of a table: all in hand, or still in the text of a long file."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import pandas as pd

from textstat.errors import DataError
from textstat.input.cells import TEXT, reading
from textstat.input.columns import Column, ParsedColumn
from textstat.input.numbers import MISSING_MARKS

LONG = 500  # rows, from which pandas' parser repays the cost of calling it
SPREAD = 200  # the lines sampled from the rest of a long file
_STRAY = "A row has a stray separator or quotation mark"
_MISSING = {spelt for mark in MISSING_MARKS for spelt in (mark, mark.upper())} | {"NaN"}
# Before 3.1, pandas rounds the last bit of a number correctly only if it is asked to.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_ROUNDING: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


class Grid:
    """Rows of equal length, and the separator that divided them into cells."""

    def __init__(self, rows: Sequence[Sequence[str]], separator: str = "") -> None:
        self.width = max(map(len, rows), default=0)
        self.rows = [[*row, *[""] * (self.width - len(row))] for row in rows]
        self.separator = separator

    def sample(self, start: int) -> list[list[str]]:
        """Enough of the rows from `start` on to show how the numbers are written."""
        return self.rows[start:]

    def columns(
        self, start: int, decimal: str, labels: Collection[int]
    ) -> list[Column | ParsedColumn]:
        """The columns from row `start` on. Those in `labels` must keep their text."""
        return [Column.of(cells, decimal) for cells in zip(*self.rows[start:], strict=True)]


class LongFile(Grid):
    """Only the top is divided into cells here. pandas reads the body, measurements as numbers."""

    def __init__(self, raw: bytes, top: list[list[str]], separator: str) -> None:
        # The last comma may be the only one that shows the decimal mark.
        places = [*range(len(raw) - 1, 0, -max(len(raw) // SPREAD, 1)), raw.rfind(b",")]
        lines = dict.fromkeys(_line_at(raw, place) for place in places if place > 0)
        spread = [row for line in lines for row in _cells([line], separator)]
        super().__init__(top + spread, separator)
        self.raw, self.rows, self.spread = raw, self.rows[: len(top)], self.rows[len(top) :]

    def sample(self, start: int) -> list[list[str]]:
        heading = self.rows[:start]
        return self.rows[start : start + SPREAD] + [r for r in self.spread if r not in heading]

    def columns(
        self, start: int, decimal: str, labels: Collection[int]
    ) -> list[Column | ParsedColumn]:
        sample = enumerate(zip(*self.sample(start), strict=True))
        measured = {j for j, cells in sample if j not in labels and _are_measured(cells, decimal)}
        try:
            return self._parse(start, decimal, measured)
        except ValueError:  # a total or a slip among the measurements: their text must tell which
            return self._parse(start, decimal, set())

    def _parse(self, start: int, decimal: str, measured: set[int]) -> list[Column | ParsedColumn]:
        try:
            body = pd.read_csv(
                io.BytesIO(self.raw),
                sep=self.separator,
                decimal=decimal,
                names=range(self.width),
                dtype={j: float if j in measured else object for j in range(self.width)},
                na_values=dict.fromkeys(measured, _MISSING),
                keep_default_na=False,
                skiprows=start,
                skip_blank_lines=False,
                skipinitialspace=True,
                **_ROUNDING,
            )
        except pd.errors.ParserError as error:
            raise DataError(f"{_STRAY}: {error}") from None
        return [
            ParsedColumn(cells.to_numpy(copy=True)) if j in measured else Column.of(cells, decimal)
            for j, cells in body.items()
        ]


def delimited(text: str, separator: str) -> Grid:
    """The cells of a CSV or TSV file."""
    raw = text.encode()
    lines = io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8", newline="")
    # A blank line is added. It comes back as an empty row, unless a quotation has swallowed it.
    rows = _cells(itertools.chain(lines, ["\n"]), separator)
    if len(rows) == LONG:
        return LongFile(raw, rows, separator)
    if rows.pop():
        raise DataError(f"{_STRAY}: a quotation opens in row {len(rows) + 1}, and never closes.")
    return Grid(rows, separator)


def _cells(lines: Iterable[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return list(itertools.islice(reader, LONG))
    except csv.Error as error:
        raise DataError(f"{_STRAY}: {error}") from None


def _line_at(raw: bytes, place: int) -> str:
    end = raw.find(b"\n", place)
    line = raw[raw.rfind(b"\n", 0, place) + 1 : end if end >= 0 else None]
    return line.decode().replace("\r", "")


def _are_measured(cells: Sequence[str], decimal: str) -> bool:
    """Whether these are plain numbers, too varied to be levels, whose text can be let go."""
    distinct = set(cells)
    if len(distinct) < 50 or any(reading(cell, decimal) == TEXT for cell in distinct):
        return False
    return not _could_be_codes("\n".join(distinct))


def _could_be_codes(lines: str) -> bool:
    """Whether any has digits that its number would lose, as 007 does, or 1.10 beside 1.9."""
    decimals = {len(part) for part in re.findall(r"[.,]\d+", lines)}
    final_zero = len(decimals) > 1 and re.search(r"(?m)[.,]\d+0$", lines)
    return bool(final_zero or re.search(r"(?m)^(0\d|\d{16})", lines))
