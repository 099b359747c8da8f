"""Intervals for the differences between every pair of means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from textstat.errors import DataError
from textstat.input.arguments import MAX_COMPARED_LEVELS, one_of, probability
from textstat.numerics.distributions import f_tail, f_upper, t_two_sided, t_upper
from textstat.numerics.studentized_range import studentized_range_tail, studentized_range_upper
from textstat.results.base import Displayed
from textstat.results.table import Row

if TYPE_CHECKING:
    import pandas as pd

METHODS = ("t", "bonferroni", "tukey", "scheffe")


@dataclass(frozen=True, eq=False, repr=False)
class Comparisons(Displayed):
    """Every pair of levels, compared.

    Attributes
    ----------
    first, second : tuple
        The earlier and the later level of each pair.
    difference, lower, upper, p_value : ndarray
        The first mean less the second, its interval, and the p-value adjusted by `method`.
    multiplier : float
        The number of standard errors on each side of a difference.
    """

    first: tuple[Any, ...]
    second: tuple[Any, ...]
    difference: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    p_value: np.ndarray
    multiplier: float
    method: str
    alpha: float
    remarks: tuple[str, ...] = ()

    def to_frame(self) -> "pd.DataFrame":
        """A row for each pair, unrounded."""
        import pandas as pd

        fields = ["first", "second", "difference", "lower", "upper", "p_value"]
        return pd.DataFrame({name: getattr(self, name) for name in fields})


def pairs(levels: Sequence[Any]) -> tuple[np.ndarray, np.ndarray]:
    if len(levels) > MAX_COMPARED_LEVELS:
        raise DataError(
            f"{len(levels):,} levels are too many to compare in pairs: the limit is "
            f"{MAX_COMPARED_LEVELS}. Choose the pairs that matter."
        )
    first, second = np.triu_indices(len(levels), 1)
    return first, second


def compare_means(
    levels: Sequence[Any],
    means: np.ndarray,
    sizes: np.ndarray,
    error: Row,
    method: str,
    alpha: float,
    variances: np.ndarray | None = None,
) -> Comparisons:
    """Compare independent means, or any whose differences have `variances` (in units of σ²)."""
    method, alpha = one_of(method, "method", METHODS), probability(alpha)
    first, second = pairs(levels)
    difference = means[first] - means[second]
    if variances is None:
        variances = 1 / sizes[first] + 1 / sizes[second]
    se = np.sqrt(error.ms * variances)
    t = np.abs(difference) / (se if error.ss else math.nan)
    multiplier, p_value = _adjusted(t, method, len(levels), error.df, alpha)
    return Comparisons(
        tuple(levels[j] for j in first.tolist()),
        tuple(levels[j] for j in second.tolist()),
        difference,
        difference - multiplier * se,
        difference + multiplier * se,
        p_value,
        multiplier,
        method,
        alpha,
    )


def _adjusted(t: np.ndarray, method: str, k: int, df: int, alpha: float) -> tuple[float, Any]:
    """The multiplier of the standard error, and the p-values, for all pairs of k means."""
    if method == "tukey":
        p_value = t if np.isnan(t).any() else studentized_range_tail(math.sqrt(2) * t, k, df)
        return studentized_range_upper(alpha, k, df) / math.sqrt(2), p_value
    if method == "scheffe":
        return math.sqrt((k - 1) * f_upper(alpha, k - 1, df)), f_tail(t**2 / (k - 1), k - 1, df)
    tests = len(t) if method == "bonferroni" else 1
    return t_upper(alpha / (2 * tests), df), np.minimum(tests * t_two_sided(t, df), 1)
