"""Further questions about a two-way fit: simple effects, comparisons and additivity."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from textstat.errors import DataError, listed, warn
from textstat.input.arguments import result_of
from textstat.input.factors import position
from textstat.input.numbers import EPSILON
from textstat.numerics.sums import above, additive_fit, column_equations
from textstat.results.anova import TwoWay
from textstat.results.comparisons import Comparisons, compare_means, pairs
from textstat.results.table import PERFECT_FIT, AnovaTable, anova_table


def simple_effects(fit: TwoWay, factor: str) -> AnovaTable:
    """Test `factor` at each level of the other factor, against the error of the whole fit.

    Each test has level alpha by itself. Empty cells are left out.

    Examples
    --------
    >>> import textstat as ts
    >>> looms = ts.load_dataset("warp_breaks")
    >>> fit = ts.two_way(looms, y="breaks", by=("wool", "tension"))
    >>> [(row.source, round(row.f, 2)) for row in ts.simple_effects(fit, "tension").terms]
    [('tension at wool = A', 10.31), ('tension at wool = B', 2.37)]
    """
    axis = _axis(fit, factor)
    _require_interaction(fit, "simple effects")
    name, other = fit.factors[axis], fit.factors[1 - axis]
    means, sizes = _down(np.nan_to_num(fit.cell_offsets), axis), _down(fit.sizes, axis)
    sums = (sizes * (means - np.average(means, axis=0, weights=sizes)) ** 2).sum(axis=0)
    sums[sums <= fit.noise] = 0
    dfs = np.count_nonzero(sizes, axis=0) - 1
    terms, untested = [], []
    for level, ss, df in zip(fit.levels[1 - axis], sums, dfs, strict=True):
        if df:
            claim = f"the mean of {fit.response} depends on {name} when {other} is {level}"
            terms.append((f"{name} at {other} = {level}", ss, df, claim))
        else:
            untested.append(level)
    remarks = [f"Each test stands by itself. The total also holds the variation due to {other}."]
    if untested:
        remarks.append(f"Only one cell has data at {other} = {listed(untested)}: no test there.")
    error, total = fit.table.error, fit.table.total
    title = f"Simple effects of {name} on {fit.response}"
    return anova_table(terms, (error.ss, error.df), fit.alpha, (total.ss, total.df), title, remarks)


def compare_levels(
    fit: TwoWay, factor: str, method: str = "tukey", *, at: Any = None, alpha: float | None = None
) -> Comparisons:
    """Intervals for the differences between the levels of one factor.

    Parameters
    ----------
    fit : TwoWay
    factor : str
        One of `fit.factors`.
    method : {"tukey", "bonferroni", "scheffe", "t"}
        With "t" each interval holds only by itself; otherwise they hold together.
    at : optional
        A level of the other factor, to compare within. By default the model's cell means are
        averaged over the other factor with equal weights (estimated marginal means).
    alpha : float, optional
        By default, the fit's.

    Examples
    --------
    >>> import textstat as ts
    >>> looms = ts.load_dataset("warp_breaks")
    >>> fit = ts.two_way(looms, y="breaks", by=("wool", "tension"))
    >>> ts.compare_levels(fit, "tension", at="A").p_value.round(4).tolist()
    [0.0007, 0.0009, 0.9936]
    """
    axis = _axis(fit, factor)
    alpha = fit.alpha if alpha is None else alpha
    if at is None:
        return _compare_averages(fit, axis, method, alpha)
    other, other_levels = fit.factors[1 - axis], fit.levels[1 - axis]
    _require_interaction(fit, f"comparisons at one level of {other}")
    j = position(at, "at", other_levels)
    means, sizes = _down(fit.cell_offsets, axis)[:, j], _down(fit.sizes, axis)[:, j]
    if np.count_nonzero(sizes) < 2:
        raise DataError(f"at={at!r} has data in only one cell. Name another level of {other}.")
    found = _compare_filled(fit, fit.levels[axis], means, sizes, method, alpha)
    return replace(found, remarks=(f"At {other} = {other_levels[j]}.", *found.remarks))


def compare_cells(fit: TwoWay, method: str = "tukey", alpha: float | None = None) -> Comparisons:
    """Intervals for the differences between all the cells that have data, taken row by row.

    `method` and `alpha` are as in `compare_levels`.

    Examples
    --------
    >>> import textstat as ts
    >>> looms = ts.load_dataset("warp_breaks")
    >>> fit = ts.two_way(looms, y="breaks", by=("wool", "tension"))
    >>> found = ts.compare_cells(fit)
    >>> found.first[0], found.second[0], round(float(found.difference[0]), 2)
    ('(A, L)', '(A, M)', 20.56)
    """
    _require_interaction(result_of("two_way", TwoWay, fit), "comparisons of cells")
    cells = [_cell(fit, i, j) for i, j in np.ndindex(fit.sizes.shape)]
    alpha = fit.alpha if alpha is None else alpha
    return _compare_filled(fit, cells, fit.cell_offsets.ravel(), fit.sizes.ravel(), method, alpha)


def tukey_additivity(fit: TwoWay) -> AnovaTable:
    """Tukey's test of an additive fit against an interaction of the form λ α_i β_j.

    The table splits the fit's error, its total, into one degree of freedom and a remainder.
    The test is exact for unbalanced data too.

    Examples
    --------
    >>> import textstat as ts
    >>> air = ts.load_dataset("particulates")
    >>> fit = ts.two_way(air, y="particulates_mg_m3", by=("month", "site"))
    >>> round(ts.tukey_additivity(fit).terms[0].p_value, 4)
    0.5153
    """
    if result_of("two_way", TwoWay, fit).interaction:
        raise DataError(
            "fit has the interaction, which its own table tests. For Tukey's test, fit again "
            "with interaction=False."
        )
    error, noise = fit.table.error, fit.noise
    if error.df < 2:
        raise DataError(
            "Tukey's test would take the only error degree of freedom. It needs a third level "
            "of one factor, or more runs."
        )
    spreads = [fit.n * np.mean(effects**2) for effects in (fit.row_effects, fit.column_effects)]
    for name, spread in zip(fit.factors, spreads, strict=True):
        if spread <= noise:
            raise DataError(
                f"The estimated effects of {name} are all zero, so Tukey's test, which "
                "multiplies them by the other factor's, is undefined."
            )
    direction = _nonadditive_direction(fit)
    component = float(direction @ fit.residuals)
    remainder = float(np.sum((fit.residuals - component * direction) ** 2))
    ss = above(noise, component**2)
    # Rounding also tilts the direction, the more so the smaller the main effects are.
    if remainder <= noise * (1 + ss / min(spreads)):
        remainder = 0
    claim = f"{fit.factors[0]} and {fit.factors[1]} interact in their effect on {fit.response}"
    return anova_table(
        [("Non-additivity", ss, 1, claim)],
        (remainder, error.df - 1),
        fit.alpha,
        title="Tukey's test of additivity",
        remarks=warn([] if remainder else [PERFECT_FIT]),
        error_source="Remainder",
    )


def _nonadditive_direction(fit: TwoWay) -> np.ndarray:
    """The part of α̂_i β̂_j that the additive model cannot fit, as a unit vector over the runs."""
    rows, columns = fit.row_effects, fit.column_effects
    products = np.outer(rows / np.abs(rows).max(), columns / np.abs(columns).max())
    left = (products - additive_fit(products, fit.sizes))[fit.codes]
    length = np.linalg.norm(left)
    if length < math.sqrt(EPSILON):
        raise DataError(
            "Too many cells are empty for Tukey's test: in the others, its interaction cannot "
            "be told from the main effects."
        )
    return left / length


def _compare_averages(fit: TwoWay, axis: int, method: str, alpha: float) -> Comparisons:
    """Compare the plain averages of the model's cell means over the other factor."""
    levels, other, sizes = fit.levels[axis], fit.factors[1 - axis], _down(fit.sizes, axis)
    first, second = pairs(levels)
    remarks = [f"Means are averaged over {other}, each level counting equally."]
    if fit.interaction:
        if not sizes.all():
            i, j = np.argwhere(fit.sizes == 0)[0]
            raise DataError(
                f"The cell {_cell(fit, i, j)} is empty, so there is no average over {other}. "
                f"Name a level of {other} with at=, or fit again with interaction=False."
            )
        # Each average of s independent cell means has variance σ² Σ(1/n_ij) / s².
        cov = np.diag((1 / sizes).mean(axis=1) / sizes.shape[1])
        if fit.table.terms[2].reject:
            remarks.append(f"The interaction is significant: use at= for one level of {other}.")
    else:
        # The effects are measured from the first, which therefore does not vary.
        cov = np.zeros((len(levels), len(levels)))
        cov[1:, 1:] = np.linalg.inv(column_equations(sizes.T))
        if method == "tukey" and not fit.balanced:
            remarks.append("These means are correlated, so Tukey's method is approximate.")
    variances = cov[first, first] + cov[second, second] - 2 * cov[first, second]
    averages, runs = _down(fit.model_offsets, axis).mean(axis=1), sizes.sum(axis=1)
    found = compare_means(levels, averages, runs, fit.table.error, method, alpha, variances)
    return replace(found, remarks=tuple(remarks))


def _compare_filled(
    fit: TwoWay, labels: Any, means: np.ndarray, sizes: np.ndarray, method: str, alpha: float
) -> Comparisons:
    """Compare independent cell means, leaving out the empty cells."""
    kept = [label for label, size in zip(labels, sizes, strict=True) if size]
    empty = [label for label, size in zip(labels, sizes, strict=True) if not size]
    found = compare_means(kept, means[sizes > 0], sizes[sizes > 0], fit.table.error, method, alpha)
    return replace(found, remarks=(f"Left out, with no data: {listed(empty)}.",) if empty else ())


def _require_interaction(fit: TwoWay, wanted: str) -> None:
    if not fit.interaction:
        raise DataError(
            f"fit is additive, so {wanted} would only repeat its main effects. Use "
            "compare_levels(fit, factor), or fit replicated data with interaction=True."
        )


def _axis(fit: TwoWay, factor: str) -> int:
    return position(factor, "factor", result_of("two_way", TwoWay, fit).factors)


def _down(table: np.ndarray, axis: int) -> np.ndarray:
    """The r × s table, turned so that the factor on `axis` runs down the side."""
    return table.T if axis else table


def _cell(fit: TwoWay, i: Any, j: Any) -> str:
    return f"({fit.levels[0][i]}, {fit.levels[1][j]})"
