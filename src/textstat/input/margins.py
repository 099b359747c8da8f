"""Totals and means in a table's margins, which must never pass as observations.

A label such as "Total" only raises the question, for it may be a level. The numbers decide.
"""

import itertools
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from textstat.errors import DataError, listed

_MARGIN = re.compile(
    r"(.*\s)?(sub-?)?(totals?|sums?|summe|gesamt|means?|avg)(\s*[(（].*|\s+[tx].{1,3})?"
    r"|(.*(合\s*计|总\s*计|小计|总和|求和|汇总|平均值?|平均数|均值)|和)(\s*[(（].*|[^一-鿿]{0,6})"
    r"|[σ∑]|(t|[xy][̄̅])_?\{?([·.]+[ij]?|i[·.]+)\}?|[xy][̄̅][ij]?"  # Σ, T·j, x̄i· and the like
)
_OFTEN_A_LEVEL = re.compile(r"(.*\s)?averages?(\s*\(.*)?|.+\s(count|计数)|t_?[ij]")
_BESIDE_MARGIN = re.compile(
    r"n(_?[ij])?|count|sd|s\.d\.|std.*|stdev|var(iance)?|sem?|cv|median|min(imum)?|max(imum)?"
    r"|标准差|方差|样本容?量|中位数|最[大小]值"
)
_CHECKED = 20  # of the rows that share a label
Labels = Sequence[Any] | np.ndarray


def left_out(margins: Sequence[str]) -> list[str]:
    notes = [f"{it} holds totals or means, not observations, and was left out." for it in margins]
    return notes if len(notes) <= 12 else [*notes[:10], f"So were {len(notes) - 10:,} more."]


# Margins with a label


def _folded(name: Any) -> str:
    return str(name).strip().casefold().rstrip(":：")


def names_margin(name: Any) -> bool:
    return isinstance(name, str) and not name.isdigit() and _is_margin_word(name)


@lru_cache(maxsize=1024)  # every fit asks this of each of its levels
def _is_margin_word(name: str) -> bool:
    word = _folded(name)
    return bool(_MARGIN.fullmatch(word) or _OFTEN_A_LEVEL.fullmatch(word))


def _names_statistic(name: Any) -> bool:
    return bool(_BESIDE_MARGIN.fullmatch(_folded(name)))


def margin_rows(labels: Labels, values: np.ndarray) -> list[int]:
    """Which rows of `values` are summaries. NaN stands for a blank, and inf for any other text."""
    import pandas as pd

    codes, names = pd.factorize(np.asarray(labels, dtype=object), size_hint=64)
    suspect = np.array([*map(names_margin, names), False])[codes]
    suspects, data = np.flatnonzero(suspect), np.flatnonzero(~suspect)
    if not len(suspects) or not len(data):
        return []
    blocks, found = _Blocks(values, data), set()
    for code in np.unique(codes[suspects]):
        rows, word = suspects[codes[suspects] == code].tolist(), _folded(names[code])
        lone = len(rows) == 1 and bool(_MARGIN.fullmatch(word))  # no level has a single run
        if (lone and _ends_list(rows[0], labels, codes[data])) or blocks.summed_up(
            rows, word, lone
        ):
            found.update(rows)
        elif lone:
            raise DataError(
                f"{names[code]!r} is named like a total or a mean, but its numbers do not sum up "
                "the rest. If it is one, delete it. If it holds observations, rename it."
            )
    return sorted(_with_neighbours(found, labels))


def _ends_list(row: int, labels: Labels, levels: np.ndarray) -> bool:
    """Where rows are numbered or levels recur, a lone "Total" at the foot is no level."""
    numbered = str(labels[0])[:1].isdigit()
    recur = len(set(levels[:1000])) < len(levels[:1000])
    at_foot = all(names_margin(name) or _names_statistic(name) for name in labels[row + 1 :])
    return at_foot and (numbered or recur)


def _with_neighbours(found: set[int], labels: Labels) -> set[int]:
    """Add rows such as "n" and "SD" next to a margin, unless they repeat as a level would."""
    for start in list(found):
        for step in (1, -1):
            row = start + step
            while 0 < row < len(labels) and _names_statistic(labels[row]):
                if list(labels[row - 1 : row + 2]).count(labels[row]) > 1:
                    break
                found.add(row)
                row += step
    return found


class _Blocks:
    """The unbroken blocks of data that lie between the suspected rows."""

    def __init__(self, values: np.ndarray, data: np.ndarray) -> None:
        self.values, self.data = values, data
        self.blocks = np.split(data, np.flatnonzero(np.diff(data) > 1) + 1)
        self.tops = np.array([block[0] for block in self.blocks])

    def summed_up(self, rows: list[int], word: str, lone: bool) -> bool:
        """Whether most of the rows with one label agree with data that they could summarise."""
        checked = rows[:_CHECKED]
        agreeing = [
            row
            for row in checked
            if row - 1 not in checked  # the rows of a level follow one another, and margins do not
            and any(_agrees(self.values[row], part, word, lone) for part in self._near(row, lone))
        ]
        return 2 * len(agreeing) > len(checked)

    def _near(self, row: int, lone: bool) -> list[np.ndarray]:
        """A margin follows its block or all the data. A lone "Total" may also head them."""
        above = int(self.tops.searchsorted(row))  # so many blocks lie above the row
        scopes = [self.blocks[above - 1]] if above else []
        if lone and above < len(self.blocks):
            scopes.append(self.blocks[above])
        if lone or row > self.data[-1]:
            scopes.append(self.data)
        return [self.values[rows] for rows in scopes]


def _agrees(row: np.ndarray, block: np.ndarray, word: str, lone: bool) -> bool:
    """Whether the row holds the block's sums, means or counts, to a printed table's rounding."""
    shown = np.isfinite(row) & ~np.isnan(block).all(axis=0)
    checked = shown & ~np.isinf(block).any(axis=0)
    if not checked.any():  # single numbers beside cells that hold several are a margin
        return bool(shown.any() or (lone and not np.isinf(row).all()))
    row, block = row[checked], block[:, checked]
    counts, sums = (~np.isnan(block)).sum(axis=0), np.nansum(block, axis=0)
    if word.endswith(("count", "计数")):
        return bool((row == counts).all())
    # A lone "Total" is so seldom a level that looser agreement, in half of the columns, will do.
    closeness, share = (0.1, 0.5) if lone else (0.03, 1)
    slack = closeness * (np.nanmax(block, axis=0) - np.nanmin(block, axis=0)) + 1e-9 * np.abs(row)
    is_mean = (np.abs(row - sums / counts) <= slack) & (counts > 1)
    is_sum = np.abs(row - sums) <= 2e-3 * np.abs(sums)
    return bool(is_mean.mean() >= share or (is_sum.mean() >= share and "average" not in word))


# Margins with no label


def unlabelled_margins(
    columns: Sequence[np.ndarray], in_sheet: bool = True, labels: np.ndarray | None = None
) -> int:
    """How many last rows, with no label to go by, hold the sums or means of several columns.

    Outside a sheet such rows are refused, never dropped: the caller chose those values.
    `labels` are the labels of the rows, if the table has any.
    """
    if len(columns) < 2 or not (in_sheet or _worth_checking(columns)):
        return 0
    lacks_label = labels is not None and overhangs(labels)
    measured = _columns_with_a_foot(columns, lacks_label)
    if len(measured) < 2 or len(measured[0]) < (3 if lacks_label else 4):
        return 0
    kinds = {"sum", "mean", "sum, mean", "mean, sum"}
    for values in reversed(measured):
        if not (kinds := kinds & _could_end_in(values)):
            return 0

    # A row that is surely a summary is left out of a sheet. One that is in doubt is refused.
    if kinds & {"sum, mean", "mean, sum"}:
        count, sure = 2, not _add_up_by_chance(measured)
        doubtful = sure or in_sheet
    elif "sum" in kinds:
        count, sure = 1, any(abs(v[-1]) > 2 * np.nanmax(np.abs(v[:-1])) for v in measured)
        doubtful = sure or in_sheet or not _add_up_by_chance(measured)
    elif lacks_label and _near_means_by_chance(measured, labels):
        return 0
    else:
        # A run can lie at the means, too, but it has a label, and no more digits than the rest.
        signs = [lacks_label, in_sheet and any(map(_ends_with_extra_digits, measured))]
        count, sure, doubtful = 1, all(signs), any(signs)
    if sure and in_sheet:
        return count
    if doubtful:
        raise DataError(
            f"The last row, {listed(v[-1].item() for v in measured)}, is the "
            f"{'sum' if kinds & {'sum', 'mean, sum'} else 'mean'} of the rows above it. "
            "If it is a summary, delete it. If it is data, move it higher up."
        )
    return 0


def overhangs(labels: np.ndarray) -> bool:
    """Whether the last row has no label, where a merged label would not account for that."""
    import pandas as pd

    if not pd.isna(labels[-1]):
        return False
    heights = np.diff(np.flatnonzero(pd.notna(labels)), append=len(labels))
    return len(heights) > 1 and bool(heights[-1] > heights[:-1].max())


def _worth_checking(columns: Sequence[np.ndarray]) -> bool:
    """A first look for a row of totals. Every regression takes it, so it must be quick."""
    first = columns[0] if columns[0].ndim == 1 else columns[0][:, 0]
    if len(first) < 4:
        return False
    if len(first) > 10_000:  # the total of so many dwarfs them, even if their signs differ
        return any(map(_ends_high, columns))
    before, last = first[-2:].tolist()
    total = float(np.add.reduce(first[:-2]))
    sums = [(last, total + before), (last, total), (before, total)]  # with a row of means, or not
    return math.isnan(total + before + last) or any(itertools.starmap(_is_sum, sums))


def _ends_high(values: np.ndarray) -> bool:
    """Whether one of the last two values stands clear of those before, as a total would."""
    column = values if values.ndim == 1 else values[:, 0]
    foot = max(abs(column.item(-1)), abs(column.item(-2)))
    return not any(abs(value) >= 0.8 * foot for value in column[-1000:-2])


def _near_means_by_chance(columns: list[np.ndarray], labels: Any) -> bool:
    """Whole numbers often round to the means, and here other rows lack a label too."""
    import pandas as pd

    return _end_in_whole_numbers(columns) and bool(pd.isna(labels[:-1]).any())


def _add_up_by_chance(columns: list[np.ndarray]) -> bool:
    """Three numbers can add up to a fourth, as 0, 1, 2, 3 do, and so can small whole numbers."""
    if len(columns[0]) == 4:
        return True
    return _end_in_whole_numbers(columns) and not any(map(_ends_high, columns))


def _end_in_whole_numbers(columns: list[np.ndarray]) -> bool:
    return all(float(values[-1]).is_integer() for values in columns)


def _columns_with_a_foot(columns: Sequence[np.ndarray], lacks_label: bool) -> list[np.ndarray]:
    """The columns of numbers that must all end in a summary, if the last row is one."""
    found = [c for v in columns if v.dtype.kind in "fi" for c in (v.T if v.ndim > 1 else [v])]
    if lacks_label:
        return [values for values in found if not math.isnan(values[-1])]
    return found[1:] if found and math.isnan(found[0][-1]) else found  # run numbers have no total


def _could_end_in(values: np.ndarray) -> set[str]:
    """The summaries of the rest of the column that its last value, or last two, could be."""
    above = values[:-2][~np.isnan(values[:-2])]
    total, size = float(above.sum()), len(above)
    before, last = values[-2:].tolist()
    kinds = set()
    if len(values) > 4 and size:
        for kind, (larger, smaller) in {
            "sum, mean": (before, last),
            "mean, sum": (last, before),
        }.items():
            # A count of 0, 1 or 2 is too often the mean rounded.
            mean_is_clear = abs(smaller) > 2 or not float(smaller).is_integer()
            is_mean = _is_mean if mean_is_clear else math.isclose
            if _is_sum(larger, total) and is_mean(smaller, total / size):
                kinds.add(kind)
    if not math.isnan(before):
        total, size = total + before, size + 1
    if _is_sum(last, total):
        kinds.add("sum")
    if size and _is_mean(last, total / size):
        kinds.add("mean")
    return kinds


def _is_sum(value: float, total: float) -> bool:
    return total != 0 and math.isclose(value, total)


def _is_mean(value: float, mean: float) -> bool:
    """Whether the value is the mean, rounded to as many decimals as the value has."""
    return math.isclose(value, mean, abs_tol=0.5001 * 10.0 ** -_decimals(value))


def _ends_with_extra_digits(values: np.ndarray) -> bool:
    """Whether the last value has more decimals than the data, or more than anyone measures."""
    *above, last = values[-1000:].tolist()
    return _decimals(last) > max(map(_decimals, above)) or float(f"{last:.8g}") != last


def _decimals(value: float) -> int:
    digits = np.format_float_positional(value, precision=12, fractional=False, trim="-")
    return len(digits.partition(".")[2])
