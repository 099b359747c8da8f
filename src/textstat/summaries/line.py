"""A straight line from summaries."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from textstat.analyses.regression import regression_table
from textstat.errors import DataError, listed, warn
from textstat.input.arguments import probability
from textstat.input.designs import Design
from textstat.numerics.solution import Solution
from textstat.results.regression import SimpleRegression
from textstat.results.table import PERFECT_FIT
from textstat.summaries.given import any_of, counts_of, one_number
from textstat.summaries.rounded import check_agreement, rounded


def simple_regression_from_summary(
    n: int | None = None,
    *,
    sum_x: float | None = None,
    sum_y: float | None = None,
    sum_xx: float | None = None,
    sum_xy: float | None = None,
    sum_yy: float | None = None,
    mean_x: float | None = None,
    mean_y: float | None = None,
    sxx: float | None = None,
    sxy: float | None = None,
    syy: float | None = None,
    predictor: str = "x",
    response: str = "y",
    alpha: float = 0.05,
) -> SimpleRegression:
    """Fit the line Y = a + bx + ε from n and five sums (§9.3).

    The result is like that of `simple_regression`, but has no residuals and no plot. If you
    give more summaries than are needed, they must agree to the digits typed.

    Parameters
    ----------
    n : int
        The number of observations.
    sum_x, sum_y, sum_xx, sum_xy, sum_yy : float
        Σx, Σy, Σx², Σxy and Σy².
    mean_x, mean_y, sxx, sxy, syy : float
        x̄, ȳ, S_xx, S_xy and S_yy. Each stands in place of the corresponding sum.
    predictor, response : str
        Names for the display.
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.simple_regression_from_summary(
    ...     n=4, mean_x=2.5, mean_y=6, sxx=5, sxy=11, syy=26
    ... )
    >>> fit.a, fit.b
    (0.5, 2.2)
    """
    (count,) = counts_of([any_of(n=n)["n"]], "n")
    if count < 3:
        raise DataError(f"n={n} leaves no error degrees of freedom. A line needs n of at least 3.")
    typed = any_of(sum_x=sum_x, mean_x=mean_x) | any_of(sum_y=sum_y, mean_y=mean_y)
    typed |= any_of(sum_xx=sum_xx, sxx=sxx) | any_of(sum_xy=sum_xy, sxy=sxy)
    typed |= any_of(sum_yy=sum_yy, syy=syy)
    given = _without_repeats(count, {name: one_number(typed[name], name) for name in typed})
    x_bar, y_bar, s_xx, s_xy, s_yy = means_and_sums(given)
    *_, xx, xy, yy = given  # the arguments that S_xx, S_xy and S_yy came from
    for letter, name, spread in ("x", xx, s_xx), ("y", yy, s_yy):
        if spread <= 0:
            raise DataError(
                f"{name} gives S_{letter * 2} = {float(spread):.6g}, but a sum of squares is "
                f"positive unless {letter} is constant. Check {name}, and give all its digits."
            )
    b = s_xy / s_xx
    q_e = s_yy - b * s_xy
    if q_e < 0:
        raise DataError(
            f"These summaries are impossible: they give Q_e = S_yy − S_xy²/S_xx = {float(q_e):.6g},"
            f" which is negative. Check {listed([xx, xy, yy])}, and give all their digits."
        )
    # About x̄, the columns 1 and x are orthogonal, and their lengths are √n and √S_xx.
    whitener = np.diag([1 / math.sqrt(count), 1 / math.sqrt(s_xx)])
    solution = Solution(
        origin=np.array([x_bar, y_bar], dtype=float),
        intercept=True,
        shifted_coef=np.array([0, b], dtype=float),
        whitener=whitener,
        effects=np.array([0, s_xy / math.sqrt(s_xx)]),
        sse=float(q_e),
        coef=np.array([y_bar - b * x_bar, b], dtype=float),
        root=np.array([[1, -x_bar], [0, 1]], dtype=float) @ whitener,
    )
    design = Design(np.empty((0, 1)), (predictor,), intercept=True)
    return SimpleRegression(
        response=response,
        table=regression_table(response, design, solution, count, probability(alpha)),
        notes=warn([] if q_e else [PERFECT_FIT]),
        summaries=given,
        design=design,
        solution=solution,
    )


def means_and_sums(given: Mapping[str, Any]) -> list[Fraction]:
    """x̄, ȳ, S_xx, S_xy and S_yy."""
    n = given["n"]
    x_bar = given["sum_x"] / n if "sum_x" in given else given["mean_x"]
    y_bar = given["sum_y"] / n if "sum_y" in given else given["mean_y"]
    s_xx = given["sum_xx"] - n * x_bar**2 if "sum_xx" in given else given["sxx"]
    s_xy = given["sum_xy"] - n * x_bar * y_bar if "sum_xy" in given else given["sxy"]
    s_yy = given["sum_yy"] - n * y_bar**2 if "sum_yy" in given else given["syy"]
    return [x_bar, y_bar, s_xx, s_xy, s_yy]


def _without_repeats(n: int, typed: dict[str, Fraction]) -> dict[str, Any]:
    """Cross-check summaries that say the same thing, and keep the less rounded of each pair."""
    given, means = {"n": n} | typed, {}
    for v in "xy":
        total, mean = f"sum_{v}", f"mean_{v}"
        means[v] = rounded(typed[total]) / n if total in typed else rounded(typed[mean])
        if total in typed and mean in typed:
            check_agreement(f"the mean of {v}", {mean: rounded(typed[mean]), total: means[v]})
            del given[mean]
    for u, v in "xx", "xy", "yy":
        raw, centred = f"sum_{u}{v}", f"s{u}{v}"
        if raw in typed and centred in typed:
            stated, implied = rounded(typed[centred]), rounded(typed[raw]) - means[u] * means[v] * n
            check_agreement(f"S_{u}{v}", {centred: stated, raw: implied})
            has_totals = f"sum_{u}" in typed and f"sum_{v}" in typed
            del given[centred if has_totals and stated.is_rounding_of(implied) else raw]
    return given
