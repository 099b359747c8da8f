"""A column of cells, as numbers or labels."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from textstat.errors import DataError
from textstat.input.arguments import MAX_LEVELS
from textstat.input.cells import decimal_mark, is_list, label, readings

_CODE = re.compile(r"\d+([.,]\d+)?")
_INFINITY = re.compile(r"\s*[+-]?inf(inity)?\s*", re.IGNORECASE)


class Column(NamedTuple):
    """Row i holds `texts[codes[i]]`, so each text is looked at once, however often it occurs."""

    texts: list[str]
    values: np.ndarray  # the reading of each text
    codes: np.ndarray

    @property
    def readings(self) -> np.ndarray:
        return self.values[self.codes]

    def select(self, rows: np.ndarray) -> "Column":
        codes, kept = pd.factorize(self.codes[rows], size_hint=64)
        return Column([self.texts[j] for j in kept], self.values[kept], codes)

    def blank(self) -> np.ndarray:
        return np.array([not text.strip() for text in self.texts], dtype=bool)[self.codes]

    def labels(self) -> np.ndarray:
        return np.array([label(text) or None for text in self.texts], dtype=object)[self.codes]

    def words(self) -> dict[int, str]:
        """The texts that are neither numbers nor missing, by their codes."""
        found = {j: self.texts[j] for j in np.isinf(self.values).nonzero()[0].tolist()}
        return {j: text for j, text in found.items() if not _INFINITY.fullmatch(text)}


def read_columns(
    cells: np.ndarray, separator: str, decimal: str | None
) -> tuple[list[Column], str]:
    """The columns, and the decimal mark, which is found from them unless it is given."""
    coded = [*map(_coded, cells.T)]
    texts = [distinct.tolist() for _, distinct in coded]
    mark = decimal or decimal_mark(texts, separator)
    pairs = zip(texts, coded, strict=True)
    return [Column(each, readings(each, mark), codes) for each, (codes, _) in pairs], mark


def _coded(texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if len(set(texts[: MAX_LEVELS + 1])) > MAX_LEVELS:  # no repeats to be found, and no factor
        return np.arange(len(texts)), texts
    return pd.factorize(texts, size_hint=64)


def typed(column: Column, decimal: str, letter: str, rows: np.ndarray) -> np.ndarray:
    """Numbers if most cells are, otherwise labels. `letter` and `rows` place it in the sheet."""
    if _are_identifiers(column.texts):
        return column.labels()
    words = column.words() | _none_as_level(column)
    if not words:
        return _whole_if_possible(column.values)[column.codes]
    if _is_mostly_numbers(column, list(words)):
        _refuse_slips(column, words, letter, rows)
    elif decimal == ".":
        return column.labels()
    return _with_plain_numbers(column).labels()


def merged_codes(column: Column, result: np.ndarray) -> tuple[str, str] | None:
    """Two codes, such as 1.1 and 1.10 or 1 and 01, that are one entry in the typed `result`."""
    if len(column.values) > MAX_LEVELS:
        return None
    values = column.values.tolist()
    if len(set(values)) == len(values):
        return None
    first: dict[float, int] = {}
    for j, value in enumerate(values):
        if code := _as_code(column.texts[j]):
            k = first.setdefault(value, j)
            if code != _as_code(column.texts[k]):
                one, other = (result[(column.codes == i).argmax()] for i in (k, j))
                if one == other:
                    return label(column.texts[k]), label(column.texts[j])
    return None


def _as_code(text: str) -> str | None:
    """The digits of what could be a code. Nobody tells 1 from 1.0, so both give "1"."""
    text = label(text)
    return re.sub(r"[.,]0+$", "", text) if _CODE.fullmatch(text) else None


def _are_identifiers(texts: list[str]) -> bool:
    """Digits that a number would lose: the zeros of 007, or more than floating point keeps."""
    width = len(next(filter(None, texts), ""))
    if width < 3 or not all(text.isdigit() for text in texts if text):
        return False
    if any(text.startswith("0") for text in texts):
        return all(len(text) == width for text in texts if text)
    return all(len(text) > 15 for text in texts if text)


def _recurs(column: Column, code: int) -> bool:
    """Whether a text is repeated, in a column of as few different texts as a factor has."""
    return 2 * len(column.texts) <= len(column.codes) and (column.codes == code).sum() > 1


def _none_as_level(column: Column) -> dict[int, str]:
    """Among measurements None is a missing value, but in the doses None, 10, 20 it is a level."""
    missing = np.isnan(column.values).nonzero()[0].tolist()
    return {j: "None" for j in missing if column.texts[j].strip() == "None" and _recurs(column, j)}


def _is_mostly_numbers(column: Column, words: list[int]) -> bool:
    numeric = np.isfinite(column.values)
    if not numeric.any():
        return False
    counts = np.bincount(column.codes)
    return counts[numeric].sum() > counts[words].sum()


def _refuse_slips(column: Column, words: dict[int, str], letter: str, rows: np.ndarray) -> None:
    """Among numbers, text is a slip unless it lists several runs or is a level such as Control."""
    labels_rows = letter == "A" and len(column.codes) < 20
    for code, text in words.items():
        is_level = label(text).isalpha() and (labels_rows or _recurs(column, code))
        if not is_level and not is_list(text):
            row = rows[(column.codes == code).argmax()]
            raise DataError(
                f"Cell {letter}{row} has {label(text)!r}, which "
                "is not a number, in a column of numbers. Correct it, or empty it if it is "
                "missing. If the column holds labels, name it in labels=[...]."
            )


def _with_plain_numbers(column: Column) -> Column:
    """Write the numbers among the labels so that they can be read later: 1.234,50 as 1234.5."""
    pairs = zip(column.texts, column.values, strict=True)
    return column._replace(texts=[f"{v:.15g}" if np.isfinite(v) else text for text, v in pairs])


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    if not values[0].is_integer():  # spares most measurements the passes below
        return values
    whole = (np.abs(values) < 2**53).all() and (values == np.rint(values)).all()
    return values.astype(np.int64) if whole else values
