"""The text in a table's cells, as numbers or labels."""

import contextlib
import itertools
import math
import re
import unicodedata
from collections.abc import Collection
from typing import Any

import numpy as np

from textstat.errors import DataError
from textstat.input.numbers import MISSING_MARKS

TEXT = math.inf  # the reading of a cell that is neither a number nor missing
MERGED_CODES = "merged_codes"  # the entry of a frame's `attrs` that `refuse_merged_codes` reads

_SIGNS = str.maketrans({"−": "-", "–": "-", "，": ", ", "、": ", ", "\xa0": "'", "\u202f": "'"})
# Full-width letters and digits become ordinary ones, and zero-width spaces go.
_LETTERS = {code + 0xFEE0: chr(code) for code in range(128) if chr(code).isalnum()} | {0x200B: ""}
_THOUSANDS = {".": ",", ",": "."}  # the mark that goes with each decimal mark
_IN_THOUSANDS = {
    decimal: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{thousands}']\d{{3}})+([{decimal}]\d*)?")
    for decimal, thousands in _THOUSANDS.items()
}
_DIGIT = re.compile(r"\d")


def label(cell: str) -> str:
    """A name or level as it reads, with one way of storing each letter and accent."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_LETTERS)
    return " ".join(cell.split())


def _plain(cell: str) -> str:
    cell = cell.strip()
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell.translate(_SIGNS))


def reading(cell: str, decimal: str = ".") -> float:
    """The cell's number, or NaN if it is missing, or TEXT."""
    digits, thousands = _plain(cell), _THOUSANDS[decimal]
    if thousands in digits or "'" in digits:
        if not _IN_THOUSANDS[decimal].fullmatch(digits):
            return _missing_or_text(cell)
        digits = digits.replace(thousands, "").replace("'", "")
    if "_" in digits:  # Python reads 1_2 as 12
        return TEXT
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        return _missing_or_text(cell)


def readings(cells: Collection[str], decimal: str) -> np.ndarray:
    """The reading of each cell. Most columns need only Python's own conversion."""
    if decimal == "." and "_" not in "".join(cells):
        with contextlib.suppress(ValueError):
            return np.fromiter(map(float, cells), float)
    return np.array([reading(cell, decimal) for cell in cells])


def _missing_or_text(cell: str) -> float:
    return math.nan if label(cell).casefold() in MISSING_MARKS else TEXT


def is_number(cell: str, decimal: str) -> bool:
    return math.isfinite(reading(cell, decimal))


def is_numeric(cell: str) -> bool:
    """Whether the cell holds a number, or several, with either decimal mark."""
    if not _DIGIT.search(cell):
        return False
    return is_number(cell, ".") or is_number(cell, ",") or is_list(cell)


def runs(cell: str) -> list[str]:
    """The observations in one cell of a two-way table, such as "58.2, 52.6"."""
    parts = re.split(r"(?:[;\s]|<br ?/?>|,\s)+", _plain(cell).strip("[]()"))
    if len(parts) > 1:  # any comma that is left is a decimal mark
        return [part.replace(",", ".") for part in parts if part]
    commas_divide = "." in parts[0] or parts[0].count(",") > 1
    return parts[0].split(",") if commas_divide else parts


def is_list(cell: str) -> bool:
    parts = runs(cell)
    return len(parts) > 1 and all(is_number(part, ".") for part in parts)


def decimal_mark(columns: list[list[str]], separator: str) -> str:
    """The mark under which more of the columns' different texts are numbers."""
    if separator != ";" and not any("," in "".join(texts) for texts in columns):
        return "."
    distinct: set[str] = set()
    for texts in columns:  # a thousand will do, but a rare mark must be among them
        for mark in ".", ",", "":
            distinct.update(itertools.islice((text for text in texts if mark in text), 1000))
    under_point = {cell for cell in distinct if is_number(cell, ".")}
    under_comma = {cell for cell in distinct if is_number(cell, ",")}
    if under_point != under_comma:
        return "." if len(under_point) >= len(under_comma) else ","
    return _mark_by_custom(sorted(under_point), separator)


def _mark_by_custom(numbers: list[str], separator: str) -> str:
    """Each number, such as 1,234, can be read under either mark. Go by the rest, or ask."""
    with_comma = [cell for cell in numbers if "," in cell]
    with_point = [cell for cell in numbers if "." in cell]
    # Beside 987, the mark in 1,234 may well separate thousands.
    has_hundreds = any(len(cell) == 3 and cell.isdigit() for cell in numbers)
    if separator == ";" and not has_hundreds:  # Excel writes ; where the comma is taken
        return "," if with_comma else "."
    if doubtful := with_comma + with_point if separator == ";" else with_comma:
        raise DataError(
            f"The mark in {doubtful[0]!r} could be a decimal mark or separate thousands. "
            'Say which is the decimal mark: decimal="." or decimal=",".'
        )
    return "."


def refuse_merged_codes(data: Any, name: Any = None) -> None:
    """Refuse, as a factor, a column in which codes such as 1.1 and 1.10 were read as one number.

    Among measurements they are one number, so the question arises only now, and not in reading.
    `data` is the column, or its table if `name` is given.
    """
    attrs = getattr(data, "attrs", None)
    if isinstance(attrs, dict) and MERGED_CODES in attrs:
        name = getattr(data, "name", None) if name is None else name
        codes = attrs[MERGED_CODES].get(name)
        if codes and _still_holds(data[name] if hasattr(data, "columns") else data, codes[0]):
            raise DataError(
                f"{name} has {codes[0]!r} and {codes[1]!r}, which were read as one number. If they "
                f"are two levels, read the table with labels=[{name!r}]. If not, type them alike."
            )


def _still_holds(column: Any, code: str) -> bool:
    """pandas keeps a table's `attrs` even when the column is replaced."""
    merged = reading(code.replace(",", "."))
    return any(reading(str(level)) == merged for level in column.unique())
