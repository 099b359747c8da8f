"""The values of one expression in a formula, as numbers or as a factor."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from formulaic.transforms import TRANSFORMS
from formulaic.utils.stateful_transforms import stateful_eval

from textstat.errors import DataError, listed
from textstat.input.factors import Factor, factor, position
from textstat.input.formula_syntax import Expression
from textstat.input.frames import column, column_names, matching_names
from textstat.input.numbers import MISSING_MARKS, Numbers, as_array, numbers


class Categorical(NamedTuple):
    """What C(...) gives in a formula: values to be taken as a factor."""

    values: Any
    contrasts: Any = None
    levels: Any = None


FUNCTIONS = {**TRANSFORMS, "C": Categorical, "sqrt": np.sqrt}


def columns_in(expression: Expression, available: list[Any]) -> list[str]:
    return [
        name
        for name in expression.names
        if not expression.is_code
        or name in available
        or (name not in FUNCTIONS and matching_names(name, available))
    ]


def evaluate(expression: Expression, data: Any, state: dict[str, Any]) -> Any:
    if not expression.is_code:
        return column(data, expression.text, "formula")[0]
    available, code, columns, gaps = column_names(data), expression.text, {}, []
    for name in columns_in(expression, available):
        values = column(data, name, "formula")[0]
        if not re.match(rf"C\(`?{re.escape(name)}`?[,)]", code):
            # Numbers become floats, because powers of integers overflow without a word.
            values = np.asarray(values) if _is_labels(values) else numbers(values, name).values
            gaps.append(pd.isna(values))
        if name in FUNCTIONS:  # a column called C must not hide the function C
            code, name = re.sub(rf"(?<![\w.])`?{name}\b`?(?!\()", f"{name}_", code), f"{name}_"
        columns[name] = values
    # Rows with a gap are left out here, or center(x) would be missing in every row.
    keep = ~np.logical_or.reduce(gaps)
    complete = keep.all()
    try:
        if not complete:
            columns = {name: np.asarray(values)[keep] for name, values in columns.items()}
        with np.errstate(invalid="raise", divide="raise", over="raise"):
            result = _unwrapped(stateful_eval(code, FUNCTIONS | columns, None, state, None))
    except Exception as error:  # the reader's own code, which can fail in any way
        raise DataError(
            f"{expression.text} in the formula cannot be computed: {error}. "
            f"The columns are {listed(available)}."
        ) from error
    return result if complete else _with_gaps(result, keep)


def _unwrapped(values: Any) -> Any:
    values = getattr(values, "__wrapped__", values)
    is_spline_basis = isinstance(values, Mapping)
    return np.column_stack(list(values.values())) if is_spline_basis else values


def _with_gaps(values: Any, keep: np.ndarray) -> Any:
    if isinstance(values, Categorical):
        return values._replace(values=_with_gaps(values.values, keep))
    array = np.asarray(values)
    full = np.full(
        (len(keep), *array.shape[1:]), np.nan, float if array.dtype.kind == "f" else object
    )
    full[keep] = array
    return full


def _is_labels(values: Any) -> bool:
    """Text is a factor, unless most of it is numbers: then the rest is a slip to report."""
    if hasattr(getattr(values, "dtype", None), "categories"):
        return True
    array = as_array(values, "A column")
    if array.dtype.kind not in "OUSTb":
        return False
    texts = Counter(map(str, _sample(array)))
    return 2 * sum(count for v, count in texts.items() if _reads_as_number(v)) <= texts.total()


def _sample(array: np.ndarray) -> list[Any]:
    sample = array[:: len(array) // 200 + 1]
    return [v for v in sample[~pd.isna(sample)] if str(v).strip().casefold() not in MISSING_MARKS]


def _reads_as_number(text: str) -> bool:
    try:
        float(text.replace(",", "."))
    except ValueError:
        return False
    return True


def as_variable(values: Any, name: str) -> Numbers | Factor:
    if isinstance(values, Categorical):
        found = factor(values.values, name)
        if values.levels is None:
            return found
        order = [position(level, f"{name}: a level", values.levels) for level in found.levels]
        codes = np.append(np.argsort(np.argsort(order)), -1).astype(np.int16)[found.codes]
        return found._replace(levels=tuple(found.levels[j] for j in np.argsort(order)), codes=codes)
    if np.ndim(values) == 1 and _is_labels(values):
        return factor(values, name)
    array = as_array(values, name)
    variable = numbers(array, name, 2 if array.ndim == 2 else 1)
    if array.ndim == 1 and array.dtype.kind in "OUT":
        texts = [value for value in _sample(array) if isinstance(value, str)]
        if 0 < 2 * len(set(texts)) <= len(texts):
            raise DataError(
                f"{name} holds a few numbers, stored as text. If they are levels, write C({name}). "
                f"If they are measurements, write I({name})."
            )
    return variable
