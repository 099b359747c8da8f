"""The cells of a table: all in hand, or still in the text of a long file."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from textstat.errors import DataError
from textstat.input.cells import readings
from textstat.input.columns import Column, ParsedColumn
from textstat.input.numbers import MISSING_MARKS

LONG = 1000  # rows, from which pandas' parser repays the cost of calling it
TOP, SPREAD = 300, 100  # the rows sampled from the top of a long file, and from all through it
_STRAY = "A row has a stray separator or quotation mark"
_MISSING = {spelt for mark in MISSING_MARKS for spelt in (mark, mark.upper())} | {"NaN"}
# Before 3.1, pandas rounds the last bit of a number correctly only if it is asked to.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_ROUNDING: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


class Grid:
    """Rows of equal length, and the separator that divided them into cells."""

    def __init__(self, rows: list[list[str]], separator: str = "") -> None:
        self.width = max(map(len, rows), default=0)
        self.rows, self.separator = rows, separator
        for row in rows:
            if len(row) < self.width:
                row += [""] * (self.width - len(row))

    def sample(self, start: int) -> list[list[str]]:
        """Enough of the rows from `start` on to show how the numbers are written."""
        return self.rows[start :: len(self.rows) // 2000 + 1]

    def columns(
        self, start: int, decimal: str, labels: Collection[int]
    ) -> list[Column | ParsedColumn]:
        """The columns from row `start` on. Those in `labels` must keep their text."""
        body = self.rows[start:]
        return [Column.of([row[j] for row in body], decimal) for j in range(self.width)]


class LongFile(Grid):
    """Only the top is divided into cells here. pandas reads the body, measurements as numbers."""

    def __init__(self, raw: bytes, top: list[list[str]], separator: str) -> None:
        mark = separator.encode()
        # The last comma may be the only one that shows the decimal mark.
        places = [*range(len(raw) - 1, 0, -max(len(raw) // SPREAD, 1)), raw.rfind(b",")]
        lines = dict.fromkeys(_line_at(raw, place) for place in places if place > 0)
        # A remark beside one of the early rows makes a further column.
        widest = max(
            raw[:100_000].split(b"\n")[:-1], key=lambda line: line.count(mark), default=b""
        )
        lines[widest.decode().replace("\r", "")] = None
        spread = [row for line in lines for row in _cells([line], separator)]
        super().__init__(top + spread, separator)
        self.raw, self.rows, self.spread = raw, self.rows[: len(top)], self.rows[len(top) :]

    def sample(self, start: int) -> list[list[str]]:
        heading = self.rows[:start]
        return self.rows[start : start + TOP] + [row for row in self.spread if row not in heading]

    def columns(
        self, start: int, decimal: str, labels: Collection[int]
    ) -> list[Column | ParsedColumn]:
        sample = zip(*self.sample(start), strict=True)
        types = [object if j in labels else _type(cells, decimal) for j, cells in enumerate(sample)]
        try:
            return self._parse(start, decimal, types)
        except ValueError:  # the sample misled, as when a slip hides among the measurements
            return self._parse(start, decimal, [object] * self.width)

    def _parse(self, start: int, decimal: str, types: list[Any]) -> list[Column | ParsedColumn]:
        try:
            body = pd.read_csv(
                io.BytesIO(self.raw),
                sep=self.separator,
                decimal=decimal,
                names=range(self.width),
                dtype=dict(enumerate(types)),
                na_values={j: _MISSING for j, kind in enumerate(types) if kind is float},
                keep_default_na=False,
                skiprows=start,
                skip_blank_lines=False,
                skipinitialspace=True,
                **_ROUNDING,
            )
        except pd.errors.ParserError as error:
            raise DataError(f"{_STRAY}: {error}") from None
        for j, kind in enumerate(types):
            if kind == "category" and body[j].cat.categories.inferred_type != "string":
                raise ValueError("pandas has turned labels into numbers or booleans")
        return [
            ParsedColumn(cells.to_numpy(copy=True)) if kind is float else Column.of(cells, decimal)
            for kind, (_, cells) in zip(types, body.items(), strict=True)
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


def _type(sample: Sequence[str], decimal: str) -> Any:
    """What pandas is to make of a column. Only plain measurements may lose their text."""
    distinct = set(sample)
    values = readings(distinct, decimal)
    if np.isinf(values).any():
        return "category" if 2 * len(distinct) < len(sample) else object
    missing = sum(cell in _MISSING for cell in sample)
    varied = len(distinct) > max(30, 0.75 * (len(sample) - missing))  # as levels would not be
    return float if varied and not _could_be_codes("\n".join(distinct)) else object


def _could_be_codes(lines: str) -> bool:
    """Whether the column may have digits that a number would lose, as 007 and 1.10 do."""
    decimals = {len(digits) for digits in re.findall(r"[.,](\d+)", lines)}
    if decimals == {1}:  # 1.10 may yet follow 1.9
        return True
    final_zero = len(decimals) > 1 and re.search(r"(?m)[.,]\d+0$", lines)
    return bool(final_zero or re.search(r"(?m)^(0\d|\d{16})", lines))
