"""What the first column of a wide table holds: observations, or labels of the rows."""

import re
from typing import Any

import numpy as np
import pandas as pd

from textstat.errors import DataError
from textstat.input.cells import is_numeric
from textstat.input.margins import names_margin
from textstat.input.numbers import is_missing

_COUNTER = re.compile(
    r"(#|no|nr|number|i|id|index|row|obs(ervation)?|run|trial|rep(licate|etition|eat)?|"
    r"sample|subject|case|plot|unit|day|batch|block)([ _.]*(no|number|id|#))?\.?|"
    r".*(序号?|编号|号|次数?|重复)"
)
_REPLICATE = re.compile(r"((r|x|rep|replicate|run|trial|obs|重复|第)[ _.]?)?\d{1,2}次?")
Named = tuple[Any, np.ndarray]  # a column with its heading


def labels_rows(columns: list[Named]) -> bool:
    """Whether the first column of a one-way table labels its rows. Where in doubt, ask."""
    name, values = columns[0]
    kept = [value for value in values[:1000] if not names_margin(value) and not pd.isna(value)]
    if not kept or len(set(kept)) < len(kept):
        return False
    named_as_counter = _names_counter(columns)
    if all(map(_is_word, kept)):
        if _has_runs_across(columns) and not named_as_counter:
            raise DataError(
                f"The levels could be down the side, in {name!r}. If they are, pass "
                f"data.set_index({name!r}).T. If they are across the top, leave out the .T."
            )
        return True
    if not all(str(value).removesuffix(".0").isdigit() for value in kept):
        return False
    if is_unnamed(name) or (named_as_counter and _counts(kept)):
        return True
    if named_as_counter or (_counts_alone(kept, columns[1:]) and not _named_as_level(columns)):
        raise DataError(
            f"The first column, {name!r}, could be a level or number the rows. If it numbers them, "
            f"pass data.set_index({name!r}). If it is a level, pass data.to_dict('list')."
        )
    return False


def holds_levels(columns: list[Named]) -> bool:
    """Whether the first column of a two-way table holds the levels of A."""
    name, values = columns[0]
    if is_unnamed(name) or "\\" in str(name) or any(map(_is_word, values)):
        return True
    # Numbers must be in order, under a heading that is unlike those across the top.
    across = {_stem(other) for other, _ in columns[1:] if not is_unnamed(other)}
    levels = pd.unique(_numbers_in(values))
    if _stem(name) in across or not _is_ordered(levels):
        return False
    have_several_rows = len(levels) < len(values)
    return have_several_rows or _is_evenly_spaced(levels) or len(across) == 1


def numbers_runs(columns: list[Named]) -> bool:
    """Whether the first column after the levels of A counts the runs of each."""
    return len(columns) > 2 and _names_counter(columns) and _counts(columns[0][1], restarts=True)


def is_unnamed(name: Any) -> bool:
    return name is None or not str(name).strip() or str(name).startswith("Unnamed: ")


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and not is_missing(value) and not is_numeric(value)


def _stem(name: Any) -> str:
    """What is left of a heading without its number: B of B1, and 号 of 1号."""
    return re.sub(r"[\d.一二三四五六七八九十甲乙丙丁]+", "", str(name))


def _names_counter(columns: list[Named]) -> bool:
    """Whether the first heading is like "Run". "1号" is not, if "2号" follows it."""
    name, others = columns[0][0], [_stem(other) for other, _ in columns[1:]]
    counter = name != "I" and _COUNTER.fullmatch(str(name).strip().casefold())
    return bool(counter) and _stem(name) not in others


def _named_as_level(columns: list[Named]) -> bool:
    """Whether the first heading is a letter, or is like the second. R calls its row numbers X."""
    first, second = str(columns[0][0]), columns[1][0]
    return (len(first) == 1 and first != "X") or _stem(first) == _stem(second)


def _has_runs_across(columns: list[Named]) -> bool:
    """Whether the headings number runs, or one heading is merged across them all."""
    later = [name for name, _ in columns[2:] if not names_margin(name)]
    return bool(later) and all(
        is_unnamed(name) or _REPLICATE.fullmatch(str(name).casefold()) for name in later
    )


def _numbers_in(values: Any) -> np.ndarray:
    return pd.to_numeric(pd.Series(values), errors="coerce").dropna().to_numpy(float)


def _counts(values: Any, restarts: bool = False) -> bool:
    """Whether the values go up by one at a time, as run numbers do, or restart at 1."""
    found = _numbers_in(values[:1000])
    in_step = np.diff(found) == 1
    if restarts:
        in_step |= found[1:] == 1
    return len(found) > 1 and bool(in_step.all())


def _counts_alone(values: list[Any], others: list[Named]) -> bool:
    """Whether the values count for too long to be chance, and no other column is as regular."""
    numeric = (other for _, other in others if other.dtype.kind in "fiu")
    return len(values) > 3 and _counts(values) and not any(map(_is_evenly_spaced, numeric))


def _is_ordered(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return len(steps) > 0 and bool((steps > 0).all() or (steps < 0).all())


def _is_evenly_spaced(values: np.ndarray) -> bool:
    steps = np.diff(_numbers_in(values))
    return len(steps) > 1 and np.allclose(steps, steps[0])
