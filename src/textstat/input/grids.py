"""The cells of a table as text. A long file and a short one are read in the same way."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from textstat.errors import DataError
from textstat.input.arguments import check_matrix_size


class Grid(NamedTuple):
    cells: np.ndarray  # of strings, with a row for each row of the file
    lengths: np.ndarray  # how many cells each row was typed with
    separator: str

    @classmethod
    def of(cls, rows: Iterable[list[str]], separator: str = "") -> "Grid":
        """Short rows are filled out with empty cells."""
        texts, lengths = [], []  # flat, because a million lists would take far more room
        for row in rows:
            texts += row
            lengths.append(len(row))
        width = max(lengths, default=0)
        check_matrix_size(len(lengths), width, "The table")
        cells = np.empty((len(lengths), width), dtype=object)
        counts = np.array(lengths)
        typed = np.arange(width) < counts[:, None]
        cells[typed], cells[~typed] = np.fromiter(texts, object, len(texts)), ""
        return cls(cells, counts, separator)


def delimited(text: str, separator: str) -> Grid:
    """The cells of a CSV or TSV file."""
    try:
        cells, lengths, _ = Grid.of(_rows(text, separator))
        if not any(cells[-1]):  # the blank line that was added is still blank
            return Grid(cells[:-1], lengths[:-1], separator)
    except csv.Error:  # a cell has passed csv's limit of 131,072 characters
        pass
    raise DataError(
        f"A row has a stray quotation mark: a quotation opens in row {_last_row(text, separator)}, "
        "and never closes."
    )


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """The rows, and a blank one after them, which an open quotation would swallow."""
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    return csv.reader(itertools.chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)


def _last_row(text: str, separator: str) -> int:
    """The number of the row that reading ends in."""
    count = 0
    try:
        for _ in _rows(text, separator):
            count += 1
    except csv.Error:
        count += 1
    return count
