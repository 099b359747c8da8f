"""The results of a linear regression."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from textstat.input.arguments import check_matrix_size, one_of, probability
from textstat.input.designs import Design, new_points
from textstat.numerics.distributions import t_two_sided, t_upper
from textstat.numerics.least_squares import least_squares
from textstat.numerics.solution import Solution
from textstat.numerics.sums import above
from textstat.results.base import Fit, read_only
from textstat.results.inference import Interval, Origin
from textstat.results.table import AnovaTable, anova_table

SS_TYPES = {
    1: "Type I sums of squares: each term after those above it.",
    2: "Type II sums of squares: each term after all the terms that do not contain it.",
    3: "Type III sums of squares: each term after all the others, with effects that sum to zero.",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Regression(Fit):
    """A linear regression (§9.4). Arrays of coefficients follow `names`, intercept first.

    A point `x0` is a number for one predictor, and otherwise a dict by name or a list in order.
    Several points are an array or a DataFrame.
    """

    design: Design
    solution: Solution

    @property
    def intercept(self) -> bool:
        """Whether the model has an intercept."""
        return self.design.intercept

    @property
    def n(self) -> int:
        """The number of observations used."""
        return self.table.total.df + self.intercept

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return ("Intercept",) * self.intercept + self.design.names

    @property
    def coef(self) -> np.ndarray:
        """The least squares estimates B̂."""
        return read_only(self.solution.coef)

    @property
    def sigma(self) -> float:
        """σ̂, the residual standard error."""
        return math.sqrt(self.sigma2)

    @cached_property
    def se(self) -> np.ndarray:
        """The standard error of each coefficient."""
        return read_only(self.sigma * self.solution.unit_errors())

    @property
    def t(self) -> np.ndarray:
        """Each coefficient over its standard error."""
        return self.coef / (self.se if self.sigma2 else math.nan)

    @property
    def p_values(self) -> np.ndarray:
        """The two-sided p-value of each coefficient, given the other predictors."""
        return t_two_sided(self.t, self.table.error.df)

    @property
    def cov(self) -> np.ndarray:
        """The estimated covariance of the coefficients, MSE (XᵀX)⁻¹."""
        scaled = self.sigma * self.solution.root
        return scaled @ scaled.T

    @property
    def r_squared(self) -> float:
        """SSR/SST. Without an intercept both are taken about zero, not about the mean."""
        return sum(row.ss for row in self.table.terms) / self.table.total.ss

    @property
    def adj_r_squared(self) -> float:
        """R² with each sum of squares divided by its degrees of freedom."""
        return 1 - self.sigma2 / self.table.total.ms

    @property
    def design_matrix(self) -> np.ndarray:
        """X, with its column of ones."""
        ones = np.ones((len(self.y), int(self.intercept)))
        return np.hstack([ones, self.design.reported_columns()])

    @cached_property
    def leverage(self) -> np.ndarray:
        """The diagonal of the hat matrix, found without forming that matrix."""
        leverage = np.empty(len(self.y))
        for rows, z in self.solution.shifted_blocks(self.design.x):
            leverage[rows] = self.solution.leverage(z)
        return read_only(leverage)

    def hat_matrix(self) -> np.ndarray:
        """The n × n matrix H = X(XᵀX)⁻¹Xᵀ."""
        check_matrix_size(len(self.y), len(self.y), "The hat matrix (its diagonal is fit.leverage)")
        basis = self.solution.orthonormal(self.design.x)
        return basis.T @ basis

    def predict(self, x0: Any) -> Any:
        """The fitted regression function at x0."""
        return self.mean_interval(x0).estimate

    def coef_interval(self, alpha: float | None = None) -> Interval:
        """A confidence interval for each coefficient."""
        title, labels = "confidence interval for each coefficient", {"name": self.names}
        return self._interval(self.coef, self.se, alpha, title, labels, "coefficients")

    def mean_interval(self, x0: Any, alpha: float | None = None) -> Interval:
        """The confidence interval for the mean response at x0."""
        title = f"confidence interval for the mean of {self.response}"
        return self._interval_at(x0, 0, alpha, title, "mean")

    def prediction_interval(self, x0: Any, alpha: float | None = None) -> Interval:
        """The interval for one new observation at x0."""
        title = f"prediction interval for one new value of {self.response}"
        return self._interval_at(x0, 1, alpha, title, "prediction")

    def anova(self, ss_type: int = 2) -> AnovaTable:
        """A table with a row for each term, using sums of squares of Type 1, 2 or 3."""
        ss_type = one_of(ss_type, "ss_type", list(SS_TYPES))
        rows = [
            (term.name, above(self.solution.noise, ss), len(term.columns), _adds(term.name))
            for term, ss in zip(self.design.terms, self._term_ss(ss_type), strict=True)
        ]
        error, total = self.table.error, self.table.total
        title = f"Analysis of variance of {self.response}"
        return anova_table(
            rows, (error.ss, error.df), self.alpha, (total.ss, total.df), title, [SS_TYPES[ss_type]]
        )

    def _term_ss(self, ss_type: int) -> Iterator[float]:
        solution, terms, first = self.solution, self.design.terms, int(self.intercept)
        if ss_type == 3 and (recoded := self.design.sum_coded()) is not self.design:
            solution = least_squares(recoded.x, self.y, self.intercept, [0] * len(solution.origin))
        alone = (solution.coef / solution.unit_errors()) ** 2  # t² MSE
        interactions = [term for term in terms if ss_type == 2 and len(term.variables) > 1]
        for term in terms:
            own = [first + j for j in term.columns]
            containing = [
                first + j for t in interactions if term.variables < t.variables for j in t.columns
            ]
            if ss_type == 1:
                yield np.square(solution.effects[own]).sum()
            elif len(own) == 1 and not containing:
                yield alone[own[0]]
            else:
                yield solution.extra_ss(own, without=containing)

    def _residuals(self, y: np.ndarray) -> np.ndarray:
        residuals = y - self.solution.origin[-1]
        for rows, z in self.solution.shifted_blocks(self.design.x):
            residuals[rows] -= self.solution.shifted_coef.dot(z)
        return residuals

    def _interval_at(self, x0: Any, new: int, alpha: Any, title: str, kind: str) -> Interval:
        points, single = new_points(x0, self.design.variables)
        solution, x = self.solution, self.design.encode(points)
        estimate, se = np.empty(len(x)), np.empty(len(x))
        for rows, z in solution.shifted_blocks(x):
            estimate[rows] = solution.origin[-1] + solution.shifted_coef.dot(z)
            se[rows] = self.sigma * np.sqrt(new + solution.leverage(z))
        del x  # as large as x0
        if single:
            return self._interval(estimate.item(), se.item(), alpha, title, points, kind)
        return self._interval(estimate, se, alpha, title, points, kind)

    def _interval(
        self, estimate: Any, se: Any, alpha: Any, title: str, labels: Any, kind: str
    ) -> Interval:
        alpha = self.alpha if alpha is None else probability(alpha)
        half = t_upper(alpha / 2, self.table.error.df) * se
        origin = Origin(kind, self, labels)
        return Interval(estimate, estimate - half, estimate + half, alpha, title, labels, origin)


def _adds(term: str) -> str:
    return f"{term} adds to the model"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SimpleRegression(Regression):
    """The regression of y on one x (§9.3). It has all that a `Regression` has."""

    @property
    def x(self) -> np.ndarray:
        """The predictor's values."""
        self._require_raw_data()
        return read_only(self.design.x[:, 0])

    @property
    def a(self) -> float:
        """The estimated intercept â."""
        return float(self.coef[0])

    @property
    def b(self) -> float:
        """The estimated slope b̂."""
        return float(self.coef[1])

    @property
    def sxx(self) -> float:
        """Σ(x − x̄)²."""
        return float(self.solution.whitener[1, 1] ** -2)

    @property
    def sxy(self) -> float:
        """Σ(x − x̄)(y − ȳ)."""
        return self.b * self.sxx

    @property
    def syy(self) -> float:
        """Σ(y − ȳ)²."""
        return self.table.total.ss

    def slope_interval(self, alpha: float | None = None) -> Interval:
        """The confidence interval for the slope b."""
        title = f"confidence interval for the slope of {self.response} on {self.names[1]}"
        return self._interval(self.b, float(self.se[1]), alpha, title, None, "slope")
