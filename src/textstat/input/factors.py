"""Any container of labels, as levels and codes."""

from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from textstat.errors import DataError, listed
from textstat.input.arguments import MAX_LEVELS, one_of
from textstat.input.cells import refuse_merged_codes
from textstat.input.numbers import as_array, is_missing


class Factor(NamedTuple):
    """A categorical variable: row i is at `levels[codes[i]]`, or missing if its code is −1."""

    name: str
    levels: tuple[Any, ...]
    codes: np.ndarray
    complete: bool = True
    sizes_if_sorted: np.ndarray | None = None  # if the rows are known to stand level after level

    @property
    def rows(self) -> int:
        return len(self.codes)

    def missing(self) -> np.ndarray:
        return self.codes < 0

    def select(self, rows: np.ndarray) -> "Factor":
        return _without_unused(self.name, self.levels, self.codes[rows])


def factor(values: Any, name: str) -> Factor:
    """Levels come in a categorical's own order, and otherwise in order of first appearance."""
    import pandas as pd

    refuse_merged_codes(values)
    categories = getattr(getattr(values, "dtype", None), "categories", None)
    if hasattr(categories, "__len__"):  # a pandas categorical or a Polars enum
        if not isinstance(values.dtype, pd.CategoricalDtype):
            values = pd.Categorical(values.to_numpy(), list(categories))  # type: ignore[arg-type]
        values = getattr(values, "array", values)
        used = _without_unused(name, values.categories.tolist(), values.codes)
        return _tidied(name, used.levels, used.codes)
    if isinstance(values, (list, tuple)):  # or one text among numbers would make them all text
        values = np.array(values, dtype=object)
    array = as_array(values, name)
    if array.ndim != 1:
        raise DataError(f"{name} must be a list of labels, but it has shape {array.shape}.")
    try:
        codes, labels = _coded(array)
    except TypeError as error:
        raise DataError(f"{name} must hold one label in each row ({error}).") from None
    return _tidied(name, labels, codes)


def _coded(array: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's position among the distinct labels, and those labels."""
    import pandas as pd

    if array.dtype.kind == "i" and len(array) > MAX_LEVELS:
        # Levels numbered 1, 2, … that all come in the first rows need only be looked up.
        labels, least = pd.unique(array[:MAX_LEVELS]), int(array.min())
        if len(labels) == int(array.max()) - least + 1:
            code_of = labels.argsort().astype(np.int16)
            return code_of.take(np.subtract(array, least, dtype=np.intp)), labels
    return pd.factorize(array, size_hint=64)


def check_level_count(name: str, count: int) -> None:
    if count > MAX_LEVELS:
        raise DataError(
            f"{name} has {count:,} different values, and a factor may have at most "
            f"{MAX_LEVELS:,} levels. Is it an ID or a measurement? Give the column of groups."
        )


def _tidied(name: str, labels: Any, codes: np.ndarray) -> Factor:
    """Make one level of labels that read the same, such as "a" and "a ", or 1, 1.0 and "1"."""
    check_level_count(name, len(labels))
    positions: dict[str, int] = {}
    levels: list[Any] = []
    recode = []
    for label in map(tidy_label, labels):
        code = -1 if is_missing(label) else positions.setdefault(str(label), len(levels))
        if code == len(levels):
            levels.append(label)
        recode.append(code)
    if len(levels) < len(labels):
        codes = np.array([*recode, -1])[codes]
    codes = codes.astype(np.int16)
    return Factor(name, tuple(levels), codes, not np.count_nonzero(codes < 0))


def tidy_label(label: Any) -> Hashable:
    if isinstance(label, str):
        return label.strip()
    if isinstance(label, (np.datetime64, np.timedelta64)):
        import pandas as pd

        label = pd.Series([label]).iloc[0]
    elif isinstance(label, np.generic):  # a float32 0.1 must not become 0.10000000149
        label = float(str(label)) if isinstance(label, np.floating) else label.tolist()
    if isinstance(label, float):  # 0.1 + 0.2 is the level 0.3
        label = label if label.is_integer() else float(f"{label:.15g}")
        return int(label) if label.is_integer() else label
    if isinstance(label, datetime) and str(label).endswith(" 00:00:00"):
        return label.date()
    return label


def _without_unused(name: str, levels: Sequence[Any], codes: np.ndarray) -> Factor:
    used = np.zeros(len(levels) + 1, dtype=bool)  # the last entry takes the missing rows
    used[codes] = True
    if not used[:-1].all():
        codes = np.append(np.cumsum(used[:-1]) - 1, -1).astype(codes.dtype)[codes]
    kept = tuple(level for level, keep in zip(levels, used, strict=False) if keep)
    return Factor(name, kept, codes, not used[-1])


def position(level: Any, name: str, levels: Sequence[Any]) -> int:
    """Where the level that a caller names stands among the levels."""
    spelt = [str(tidy_label(known)) for known in levels]
    return spelt.index(one_of(str(tidy_label(level)), name, spelt))


def check_levels(variable: Factor) -> list[str]:
    """Refuse a factor with nothing to compare, and return notes on levels that look alike."""
    if len(variable.levels) < 2:
        raise DataError(
            f"{variable.name} has only one level, {listed(variable.levels)}. "
            "Give at least two groups to compare."
        )
    looks = [str(level).casefold().rstrip(".。") for level in variable.levels]
    if len(set(looks)) == len(looks):
        return []
    by_look: dict[str, list[Any]] = {}
    for look, level in zip(looks, variable.levels, strict=True):
        by_look.setdefault(look, []).append(level)
    return [
        f"The levels {listed(alike)} of {variable.name} differ only in case or a final full stop, "
        "and were kept apart."
        for alike in by_look.values()
        if len(alike) > 1
    ]


@lru_cache(maxsize=64)
def numbered(letter: str, count: int) -> tuple[str, ...]:
    """Names for levels or columns that came without: A1, A2, …"""
    check_level_count(letter, count)
    return tuple(f"{letter}{index + 1}" for index in range(count))
