"""The results of one-way and two-way analysis of variance."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from textstat.errors import DataError
from textstat.input.arguments import probability
from textstat.input.factors import position
from textstat.numerics.distributions import t_upper
from textstat.numerics.sums import balanced
from textstat.results.base import Fit
from textstat.results.comparisons import Comparisons, compare_means
from textstat.results.inference import Interval, Origin


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneWay(Fit):
    """A one-way analysis of variance (§9.1).

    Attributes
    ----------
    factor : str
    levels : tuple
    sizes, effects, within : ndarray
        For each level: n_j, the estimated effect δ̂_j, and the sum of squares about its mean.
    grand_mean : float
    codes : ndarray
        The position in `levels` of each observation's level.
    """

    factor: str
    levels: tuple[Any, ...]
    sizes: np.ndarray
    grand_mean: float
    effects: np.ndarray
    within: np.ndarray
    means: np.ndarray
    codes: Any = None

    def _residuals(self, y: np.ndarray) -> np.ndarray:
        return _about_zero((y - self.grand_mean) - self.effects[self.codes])

    def interval(self, first: Any, second: Any, alpha: float | None = None) -> Interval:
        """The t interval for the mean at level `first` less the mean at level `second`."""
        alpha = self.alpha if alpha is None else probability(alpha)
        j, k = position(first, "first", self.levels), position(second, "second", self.levels)
        if j == k:
            raise DataError(f"first and second are both {first!r}. Name two different levels.")
        difference = float(self.effects[j] - self.effects[k])
        se = math.sqrt(self.sigma2 * (1 / self.sizes[j] + 1 / self.sizes[k]))
        half = t_upper(alpha / 2, self.table.error.df) * se
        title = f"confidence interval for the difference in mean {self.response}"
        labels = {"first": [self.levels[j]], "second": [self.levels[k]]}
        origin = Origin("difference", self, (j, k))
        return Interval(
            difference, difference - half, difference + half, alpha, title, labels, origin
        )

    def compare(self, method: str = "tukey", alpha: float | None = None) -> Comparisons:
        """Intervals for all differences of two means.

        With "bonferroni", "tukey" or "scheffe" they hold together at level 1 − alpha.
        With "t" each holds only by itself.
        """
        alpha = self.alpha if alpha is None else alpha
        return compare_means(self.levels, self.effects, self.sizes, self.table.error, method, alpha)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TwoWay(Fit):
    """A two-way analysis of variance (§9.2).

    Attributes
    ----------
    factors, levels, codes : tuple
        For A and for B: the name, the levels, and each observation's position among them.
    sizes, cell_means : ndarray
        The r × s numbers of runs and their means. An empty cell's mean is NaN.
    interaction : bool
        Whether the model has the interaction.
    ss_type : int
    grand_mean, row_effects, column_effects, interaction_effects
        Estimates of μ, α_i, β_j and γ_ij, from plain averages of the model's cell means.
        They are NaN if the model has the interaction and a cell is empty.
    """

    factors: tuple[str, str]
    levels: tuple[tuple[Any, ...], tuple[Any, ...]]
    codes: tuple[np.ndarray, np.ndarray]
    sizes: np.ndarray
    interaction: bool
    ss_type: int
    centre: float  # the mean of all observations
    cell_offsets: np.ndarray  # cell means less the centre, so that differences keep their digits
    model_offsets: np.ndarray  # the same for the means that the model fits
    noise: float  # a sum of squares this small is the data's own rounding

    @property
    def balanced(self) -> bool:
        """Whether every cell has the same number of runs."""
        return balanced(self.sizes)

    @property
    def cell_means(self) -> np.ndarray:
        return self.centre + self.cell_offsets

    @property
    def grand_mean(self) -> float:
        return float(self.centre + self.model_offsets.mean())

    @property
    def row_effects(self) -> np.ndarray:
        return _about_zero(self.model_offsets.mean(axis=1))

    @property
    def column_effects(self) -> np.ndarray:
        return _about_zero(self.model_offsets.mean(axis=0))

    @property
    def interaction_effects(self) -> np.ndarray:
        if not self.interaction:
            return np.zeros(self.sizes.shape)
        return _about_zero(self.model_offsets) - self.row_effects[:, None] - self.column_effects

    def _residuals(self, y: np.ndarray) -> np.ndarray:
        return _about_zero((y - self.centre) - self.model_offsets[self.codes])


def _about_zero(values: np.ndarray) -> np.ndarray:
    return values - values.mean()
