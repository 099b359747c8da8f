"""Which row of a sheet names the columns, among titles, export details and units."""

import math
import re
from typing import NamedTuple

import numpy as np

from textstat.errors import DataError
from textstat.input.cells import is_numeric, label, reading
from textstat.input.numbers import MISSING_MARKS

TOP_ROWS = 40  # the header is among these
_UNIT = re.compile(r"[(\[（].*|.*[%°℃/].*|[a-zµμ]{1,3}|-")
_NO_READING = re.compile(r"[<>≤≥＜＞#?].*|n\.?d\.?|bdl|lod|-?inf|missing|未检出", re.IGNORECASE)


class Row(NamedTuple):
    """A row that is not blank."""

    number: int  # counted from 1, as a spreadsheet does
    cells: list[str]
    filled: list[str]  # the cells that are not empty
    numeric: list[bool]  # for each cell


def top_rows(rows: np.ndarray) -> list[Row]:
    top = []
    for number, row in enumerate(rows, start=1):
        cells = list(map(label, row))
        if filled := list(filter(None, cells)):
            top.append(Row(number, cells, filled, list(map(is_numeric, cells))))
        if len(top) == TOP_ROWS:
            break
    return top


def find_header(top: list[Row]) -> tuple[int, int, list[str]]:
    """The numbers of the header and of the last row above the data, and notes."""
    measured = _measured_columns(top)
    start, notes = _after_preamble(top, measured), []
    header, *below = top[start:]
    if any(any(row.numeric) and len(row.filled) > 1 for row in top[:start]):
        notes.append(f"The rows above row {header.number} were taken as notes, and left out.")
    last = header
    while len(below) > 1 and _continues_header(header, below, measured):
        last = below.pop(0)
        if _gives_units(last, header, below):
            notes.append(f"Row {last.number} was taken as units or subheadings, and left out.")
        else:
            header = last  # the row above only groups the columns
    if _could_be_data(header, top, measured):
        raise DataError(
            f"Row {header.number} holds numbers, which could be data or the names of the columns. "
            f"Pass header={header.number} if they are names, or header=0 if the table has no names."
        )
    return header.number, last.number, notes


def _measured_columns(top: list[Row]) -> list[int]:
    """The columns that are mostly numbers in the lower half, which is surely data."""
    lower = top[len(top) // 2 :]
    return [
        j
        for j in range(len(top[0].cells))
        if 2 * sum([row.numeric[j] for row in lower]) > sum([row.cells[j] != "" for row in lower])
    ]


def _is_heading(row: Row, measured: list[int]) -> bool:
    """Whether the row has no numbers, and has a word where the data have measurements."""
    return not any(row.numeric) and any(_is_word(row.cells[j]) for j in measured)


def _is_word(cell: str) -> bool:
    return cell.lower() not in MISSING_MARKS and not _NO_READING.fullmatch(cell)


def _after_preamble(top: list[Row], measured: list[int]) -> int:
    """How many rows are export details, which end at a blank row, or titles, of a single cell."""
    width, start = max(len(row.filled) for row in top), 0
    for i, row in enumerate(top[1:-1], start=1):
        after_gap = row.number > top[i - 1].number + 1
        if after_gap and _are_details(top[:i], width) and _heads_table(row, width, measured):
            start = i
    while start < len(top) - 1 and len(top[start].filled) == 1 and width > 1:
        start += 1
    return start


def _are_details(rows: list[Row], width: int) -> bool:
    """Details such as "Date, 2024" have few numbers. A single full row is a header instead."""
    if len(rows) == 1:
        return len(rows[0].filled) < width
    counts = [sum(row.numeric) for row in rows if any(row.numeric)]
    return len(counts) <= 2 and sum(count > 1 for count in counts) <= 1


def _heads_table(row: Row, width: int, measured: list[int]) -> bool:
    empty_corner = row.cells[0] == ""
    return _is_heading(row, measured) and len(row.filled) + empty_corner >= width


def _continues_header(header: Row, below: list[Row], measured: list[int]) -> bool:
    """Whether the first row below the header is still part of the heading."""
    row = below[0]
    under_corner = row.cells[0] in ("", header.cells[0])
    if under_corner and (_spans_levels(header, row) or _numbers_runs(row, header)):
        return True
    return _is_heading(row, measured) and not _is_mistyped_data(row, below[1:], measured)


def _spans_levels(upper: Row, lower: Row) -> bool:
    """One heading above several columns, as the name of B stands above its levels."""
    return sum(map(bool, upper.cells[1:])) == 1 and sum(map(bool, lower.cells[1:])) > 1


def _numbers_runs(row: Row, header: Row) -> bool:
    """A row such as 1, 2, 1, 2 under headings that are each merged across their runs."""
    return _has_repeats(row) and len(row.filled) > len(header.filled)


def _has_repeats(row: Row) -> bool:
    return len(set(row.filled)) < len(row.filled)


def _is_mistyped_data(row: Row, below: list[Row], measured: list[int]) -> bool:
    """Its one measurement has a digit, as 5.O does, or its level comes again further down."""
    if len(measured) == 1 and re.search(r"\d", row.cells[measured[0]]):
        return True
    level = "" if 0 in measured else row.cells[0]
    return level != "" and any(other.cells[0] == level for other in below)


def _gives_units(row: Row, header: Row, below: list[Row]) -> bool:
    """Whether a second row of headings only adds to the first, and so cannot name the columns."""
    has_gaps = len(row.filled) < len(header.filled) and not _covers(row, below)
    return has_gaps or _has_repeats(row) or all(map(_UNIT.fullmatch, row.filled))


def _covers(row: Row, others: list[Row]) -> bool:
    """Whether the row has a cell in every column that the others use."""
    empty = [j for j, cell in enumerate(row.cells) if not cell]
    return not any(other.cells[j] for other in others for j in empty)


def _could_be_data(header: Row, top: list[Row], measured: list[int]) -> bool:
    """Numbers can name columns, but only if they cannot be mistaken for a row of data."""
    if not all(header.numeric[j] for j in measured) or not _covers(header, top):
        return False
    below = [row for row in top if row.number > header.number]
    data = list(filter(math.isfinite, (_number(row.cells[j]) for row in below for j in measured)))
    names = [_number(header.cells[j]) for j in measured]
    return bool(data) and not _look_like_levels(np.array(names), np.array(data))


def _number(cell: str) -> float:
    value = reading(cell.replace(",", "."))
    return value if math.isfinite(value) else math.nan


def _look_like_levels(names: np.ndarray, data: np.ndarray) -> bool:
    """Levels such as 60, 70, 80 rise, and either do so evenly or lie far from the data."""
    steps = np.diff(names)
    if not len(steps) or not (steps > 0).all():
        return False
    evenly = len(steps) > 1 and np.allclose(steps, steps[0])
    return bool(evenly or (np.abs(names - np.median(data)) > 2 * np.ptp(data)).any())
