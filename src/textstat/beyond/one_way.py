"""Further questions about a one-way fit: contrasts, unequal variances and effect size."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from textstat.errors import DataError, listed
from textstat.input.arguments import one_of, probability, result_of
from textstat.input.designs import known
from textstat.input.factors import position
from textstat.input.numbers import EPSILON
from textstat.numerics.distributions import f_critical, f_tail, f_upper, t_upper
from textstat.numerics.sums import grouped_sums, rounding_noise
from textstat.results.anova import OneWay
from textstat.results.inference import Interval, Test


def contrast(fit: OneWay, weights: Any, method: str = "t", alpha: float | None = None) -> Interval:
    """The interval for a weighted sum of the level means, with weights that add to zero.

    Parameters
    ----------
    fit : OneWay
    weights : dict or sequence of numbers
        Weights by level, where a level left out gets 0; or one for each of `fit.levels`.
    method : {"t", "scheffe"}
        "t" for one contrast chosen in advance. Scheffé's intervals hold for all at once.
    alpha : float, optional
        By default, the fit's.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.one_way(ts.load_dataset("plant_growth"), y="weight", by="group")
    >>> found = ts.contrast(fit, {"ctrl": -1, "trt1": 0.5, "trt2": 0.5})
    >>> round(found.lower, 3), round(found.upper, 3)
    (-0.434, 0.557)
    """
    c = _contrast_weights(weights, result_of("one_way", OneWay, fit).levels)
    alpha = fit.alpha if alpha is None else probability(alpha)
    s, df = len(c), fit.table.error.df
    if one_of(method, "method", ["t", "scheffe"]) == "t":
        multiplier, kind = t_upper(alpha / 2, df), "confidence"
    else:
        multiplier, kind = math.sqrt((s - 1) * f_upper(alpha, s - 1, df)), "Scheffé"
    # The grand mean cancels, and the effects keep the digits that a large one would take.
    estimate = float(c @ fit.effects)
    half = multiplier * math.sqrt(fit.sigma2) * math.hypot(*c / np.sqrt(fit.sizes))
    used = np.flatnonzero(c)
    shown = [f"{fit.levels[j]}: {c[j]:.4g}" for j in used[:12]] + ["…"] * (len(used) > 12)
    title = f"{kind} interval for a contrast in mean {fit.response} ({', '.join(shown)})"
    return Interval(estimate, estimate - half, estimate + half, alpha, title)


def brown_forsythe(fit: OneWay) -> Test:
    """Test for equal variances: a one-way ANOVA of the distances from each level's median.

    The test is approximate. With few runs at each level it rejects less often than alpha.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.one_way(ts.load_dataset("insect_sprays"), y="count", by="spray")
    >>> round(ts.brown_forsythe(fit).p_value, 4)
    0.0042
    """
    _check_replicated(result_of("one_way", OneWay, fit), "The Brown–Forsythe test")
    distances = fit.y[fit.codes.argsort(kind="stable")]
    for group in np.split(distances, fit.sizes.cumsum()[:-1]):
        _subtract_median(group)
    sums = grouped_sums(np.abs(distances, out=distances), fit.sizes)
    if (sums.within <= _noise(fit)).all():
        raise DataError(
            f"At each level of {fit.factor}, all runs are equally far from their median (as two "
            "runs always are), so the Brown–Forsythe test is undefined. It needs more runs."
        )
    df = fit.table.terms[0].df, fit.table.error.df
    f = (sums.ss_a / df[0]) / (sums.ss_e / df[1])
    claim = f"the spread of {fit.response} differs between the levels of {fit.factor}"
    return _f_test("Brown–Forsythe test of equal variances", f, df, fit.alpha, claim)


def welch(fit: OneWay) -> Test:
    """Test for equal means, letting each level have its own variance.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.one_way(ts.load_dataset("plant_growth"), y="weight", by="group")
    >>> test = ts.welch(fit)
    >>> round(test.statistic, 3), round(test.df[1], 2)
    (5.181, 17.13)
    """
    _check_replicated(result_of("one_way", OneWay, fit), "Welch's test")
    if math.isnan(sum(fit.within.tolist())):
        raise DataError("Welch's test needs each level's variance. Give sds, or the raw data.")
    if np.count_nonzero(constant := fit.within <= _noise(fit)):
        raise DataError(
            f"{fit.response} does not vary at {_levels(fit, constant)}, so Welch's test would give "
            "it infinite weight. Record more digits, or leave it out."
        )
    s, dfs = len(fit.levels), fit.sizes - 1.0
    variances = fit.within / dfs / fit.sizes  # of the level means
    shares = min(variances.tolist()) / variances
    shares /= shares.sum()
    deviations = fit.effects - shares.dot(fit.effects)
    between = deviations.dot(deviations / variances) / (s - 1)
    h = float((1 - shares).dot((1 - shares) / dfs))
    f = between / (1 + 2 * (s - 2) / (s**2 - 1) * h)
    df = s - 1, (s**2 - 1) / (3 * h)
    return _f_test("Welch's test of equal means", f, df, fit.alpha, fit.table.terms[0].claim)


@dataclass(frozen=True, repr=False)
class EffectSize:
    """The factor's share of the variation.

    Attributes
    ----------
    eta_squared : float
        The share in the sample, S_A/S_T.
    omega_squared : float
        An estimate of the share in the population. It is negative when F < 1.
    """

    eta_squared: float
    omega_squared: float

    def __repr__(self) -> str:
        return f"η² = {self.eta_squared:.3f}, ω² = {self.omega_squared:z.3f}"


def effect_size(fit: OneWay) -> EffectSize:
    """η² and ω², as the attributes `eta_squared` and `omega_squared`.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.one_way(ts.load_dataset("plant_growth"), y="weight", by="group")
    >>> ts.effect_size(fit)
    η² = 0.264, ω² = 0.204
    """
    factor, total = result_of("one_way", OneWay, fit).table.terms[0], fit.table.total.ss
    omega_squared = (factor.ss - factor.df * fit.sigma2) / (total + fit.sigma2)
    return EffectSize(factor.ss / total, omega_squared)


def _contrast_weights(weights: Any, levels: tuple[Any, ...]) -> np.ndarray:
    if hasattr(weights, "items"):
        named, c = dict(weights.items()), np.zeros(len(levels))
        places = [position(level, "weights: level", levels) for level in named]
        np.add.at(c, places, known(list(named.values()), "weights"))
    else:
        c = known(weights, "weights")
    if len(c) != len(levels):
        raise DataError(f"weights has {len(c):,} values. Give one for each of {listed(levels)}.")
    if not c.any():
        raise DataError("weights are all 0. Give some levels positive and others negative weights.")
    if abs(c.sum()) > 1e-7 * np.abs(c).sum():
        raise DataError(
            f"weights add to {c.sum():.4g}, but those of a contrast must add to 0. "
            "Check the signs, and write a third as 1/3, not 0.33."
        )
    return c


def _check_replicated(fit: OneWay, test: str) -> None:
    if np.count_nonzero(single := fit.sizes < 2):
        raise DataError(
            f"{test} needs the spread of every level, but there is only one run at "
            f"{_levels(fit, single)}. Add runs, or leave it out."
        )


def _levels(fit: OneWay, chosen: np.ndarray) -> str:
    return f"{fit.factor} {listed(fit.levels[j] for j in np.flatnonzero(chosen))}"


def _noise(fit: OneWay) -> Any:
    """For each level, the sum of squares that the rounding of its values could produce."""
    return rounding_noise(EPSILON / 2) * (fit.sizes * fit.means**2 + fit.within)


def _subtract_median(group: np.ndarray) -> None:
    """In place, and in two steps, since halfway between two large values would be rounded."""
    middle = len(group) // 2
    group.partition(middle)
    group -= group[middle]
    if len(group) % 2 == 0:
        group -= group[:middle].max() / 2


def _f_test(title: str, f: float, df: tuple[float, float], alpha: float, claim: str) -> Test:
    critical = f_critical(alpha, *df)
    return Test(title, "F", float(f), df, float(f_tail(f, *df)), critical, alpha, claim)
