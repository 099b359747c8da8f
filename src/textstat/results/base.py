"""What every result has: a display, and doors to the layers that are loaded on first use."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from textstat.errors import DataError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from textstat.results.table import AnovaTable


class Displayed:
    """Shows itself as the textbook would print it, in a terminal and in Jupyter."""

    def __repr__(self) -> str:
        from textstat.views.display import display

        return display(self).text()

    def _repr_html_(self) -> str:
        from textstat.views.display import display

        return display(self).html()


class Explained(Displayed):
    def explain(self) -> Any:
        """The worked solution: each quantity as formula, numbers put in, and value."""
        from textstat.views.working import explain

        return explain(self)


def read_only(array: np.ndarray) -> np.ndarray:
    array.setflags(write=False)
    return array


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(Explained):
    """A fitted model.

    Attributes
    ----------
    response : str
        The name of the measured variable.
    table : AnovaTable
        The analysis of variance.
    notes : tuple of str
        What the reader must know, such as that rows were dropped.
    """

    response: str
    table: "AnovaTable"
    notes: tuple[str, ...] = ()
    observations: np.ndarray | None = None  # None for a fit made from summaries
    summaries: Any = None  # those summaries, as they were typed

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if type(value) is np.ndarray:
                value.setflags(write=False)

    @property
    def alpha(self) -> float:
        """The significance level of the tests, which the intervals follow."""
        return self.table.alpha

    @property
    def sigma2(self) -> float:
        """The unbiased estimate of σ²: the error mean square."""
        return self.table.error.ms

    @property
    def n(self) -> int:
        """The number of observations used."""
        return self.table.total.df + 1

    @property
    def y(self) -> np.ndarray:
        """The observations used, in the order given."""
        self._require_raw_data()
        return cast(np.ndarray, self.observations)

    def _require_raw_data(self) -> None:
        if self.observations is None:
            raise DataError("This needs the raw data, but the fit was made from summaries.")

    @cached_property
    def residuals(self) -> np.ndarray:
        """Each observation less its fitted value."""
        residuals = self._residuals(self.y)
        return read_only(residuals if self.table.error.ss else np.zeros_like(residuals))

    @cached_property
    def fitted(self) -> np.ndarray:
        """The estimated mean of each observation."""
        return read_only(self.y - self.residuals)

    def _residuals(self, y: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the data with the fit."""
        from textstat.views.plots import plot_fit

        return plot_fit(self, ax)

    def exact(self) -> Any:
        """The table, and any coefficients, as fractions: 0.1 in the data is taken as 1/10."""
        from textstat.exact import exact

        return exact(self)
