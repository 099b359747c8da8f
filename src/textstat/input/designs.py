"""Predictors as the columns of a design matrix, for the data and later for new points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from textstat.errors import DataError, listed
from textstat.input.arguments import MAX_COLUMNS, check_matrix_size
from textstat.input.factors import numbered
from textstat.input.frames import column, column_names, is_frame, matching_names, named
from textstat.input.numbers import Numbers, as_array, numbers


class Term(NamedTuple):
    """One row of a regression's ANOVA table: a variable, or an interaction of several."""

    name: str
    variables: frozenset[str]
    columns: range  # among the predictors' columns, which do not include the intercept


@dataclass(frozen=True, eq=False)
class Design:
    """Predictors that enter the model as they are. `x` has a column for each name."""

    x: np.ndarray
    names: tuple[str, ...]
    intercept: bool

    @property
    def variables(self) -> tuple[str, ...]:
        """What a new point must give values of."""
        return self.names

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(
            Term(name, frozenset([name]), range(j, j + 1)) for j, name in enumerate(self.names)
        )

    def encode(self, points: Mapping[str, Any]) -> np.ndarray:
        """The rows that `x` would have for new points."""
        return side_by_side([known(points[name], f"x0: {name}") for name in self.variables])

    def reported_columns(self) -> np.ndarray:
        """The columns that the reported coefficients multiply."""
        return self.x

    def sum_coded(self) -> "Design":
        """The same model with each factor's effects summing to zero."""
        return self


@dataclass(frozen=True, eq=False)
class Powers(Design):
    """A polynomial. `x` holds the powers of (predictor − centre)/unit, which round far less."""

    predictor: Numbers
    centre: float
    unit: float

    @property
    def variables(self) -> tuple[str, ...]:
        return (self.predictor.name,)

    def encode(self, points: Mapping[str, Any]) -> np.ndarray:
        return _powers((super().encode(points)[:, 0] - self.centre) / self.unit, len(self.names))

    def reported_columns(self) -> np.ndarray:
        return _powers(self.predictor.values, len(self.names))


def polynomial(x: Numbers, degree: int) -> Powers:
    check_design_size(len(x.values), degree)
    low, high = x.values.item(x.values.argmin()), x.values.item(x.values.argmax())
    # A power of two and a short multiple of it, so that shifting and scaling seldom round.
    unit = 2.0 ** math.frexp((high - low) / 2)[1]
    centre = round((low + high) / 2 / unit * 16) * unit / 16
    if not degree * abs(math.log10(unit)) < 150:
        raise DataError(f"{x.name}^{degree} does not fit in floating point. Change its units.")
    names = (x.name, *(f"{x.name}^{k}" for k in range(2, degree + 1)))
    columns = _powers((x.values - centre) / unit, degree)
    return Powers(columns, names, True, Numbers(x.name, x.owned()), centre, unit)


def _powers(values: np.ndarray, degree: int) -> np.ndarray:
    powers = np.empty((degree, len(values)))
    powers[0] = values
    for k in range(1, degree):
        np.multiply(powers[k - 1], values, out=powers[k])
    return powers.T


def predictors(x: Any, data: Any) -> tuple[list[Numbers], tuple[str, ...]]:
    """The predictors of a multiple regression, as columns or as one matrix, and their names."""
    if data is not None:
        wanted = [x] if isinstance(x, str | int) else list(x)
        columns = [numbers(*column(data, name, "X")) for name in wanted]
    elif is_frame(x) or isinstance(x, Mapping):
        columns = [numbers(*column(x, name, "X")) for name in column_names(x)]
    elif (matrix := as_array(x, "X")).ndim == 2:
        check_design_size(*matrix.shape)
        return [numbers(matrix, "X", 2)], numbered("x", matrix.shape[1])
    else:
        columns = [numbers(*named(x if isinstance(x, str) or hasattr(x, "name") else matrix, "x1"))]
    if not columns:
        raise DataError("X has no columns. Give at least one predictor.")
    check_design_size(len(columns[0].values), len(columns))
    return columns, tuple(predictor.name for predictor in columns)


def check_design_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            f"The model has {columns:,} columns, past the limit of {MAX_COLUMNS:,}. X needs a row "
            "for each observation, and an ID column must not be among the predictors."
        )
    check_matrix_size(rows, columns, "The design matrix")


def side_by_side(columns: Sequence[np.ndarray]) -> np.ndarray:
    """A new matrix with these columns, which later edits to them do not reach."""
    return np.array(columns[0]) if columns[0].ndim == 2 else np.array(columns).T


def known(values: Any, name: str) -> np.ndarray:
    variable = numbers(values, name)
    if not variable.complete:
        raise DataError(f"{name} has a missing value. Give a number for every point.")
    return variable.values


def new_points(x0: Any, variables: Sequence[str]) -> tuple[dict[str, np.ndarray], bool]:
    """A copy of each variable's values at the new points, and whether `x0` is a single point."""
    if hasattr(x0, "keys") and not is_frame(x0) and not isinstance(x0, Mapping):  # a Series
        is_row = variables and matching_names(variables[0], x0.index[: 2 * MAX_COLUMNS].tolist())
        x0 = dict(x0) if is_row or len(variables) > 1 else x0
    if is_frame(x0) or isinstance(x0, Mapping):
        values = [as_array(column(x0, name, "x0")[0], "x0") for name in variables]
    else:
        array = as_array(x0, "x0")
        if len(variables) == 1 and array.ndim < 2:
            array = array[..., None]
        if array.ndim not in (1, 2) or array.shape[-1] != len(variables):
            raise DataError(
                f"x0 has shape {array.shape}, but a point needs one value for each of "
                f"{listed(variables)}. Give them in that order, or in a dict by name."
            )
        values = [array[..., j] for j in range(len(variables))]
    count = max((len(v) for v in values if v.ndim), default=None)
    columns = [v.copy() if v.ndim else v.repeat(count or 1) for v in values]
    if len({len(v) for v in columns}) > 1:
        raise DataError(f"x0 has columns of lengths {listed(map(len, columns))}. Make them equal.")
    return dict(zip(variables, columns, strict=True)), count is None
