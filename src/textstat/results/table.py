"""The analysis of variance table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textstat.input.arguments import one_of
from textstat.numerics.distributions import f_critical, f_tail
from textstat.results.base import Displayed

if TYPE_CHECKING:
    import pandas as pd

PERFECT_FIT = "A perfect fit: no variation is left for error, so the tests are undefined."


@dataclass(frozen=True)
class Row:
    """One source of variation.

    Attributes
    ----------
    source : str
    ss, df, ms
        The sum of squares, its degrees of freedom, and the mean square.
    f, p_value, critical : float
        The F ratio, P(F > f) and F_α. They are NaN on the error and total rows.
    reject : bool or None
        Whether f ≥ critical; None where there is no test.
    """

    source: str
    ss: float
    df: int
    f: float = math.nan
    p_value: float = math.nan
    critical: float = math.nan
    reject: bool | None = None
    error_df: int = 0
    claim: str = ""  # the alternative hypothesis, in words that can follow "The data show that"

    @property
    def ms(self) -> float:
        return self.ss / self.df


@dataclass(frozen=True, repr=False)
class AnovaTable(Displayed):
    """An analysis of variance table. `table["wool"]` is the row of that source.

    Attributes
    ----------
    terms : tuple of Row
        The rows that are tested.
    error, total : Row
    alpha : float
    """

    terms: tuple[Row, ...]
    error: Row
    total: Row
    alpha: float
    title: str = "Analysis of variance"
    remarks: tuple[str, ...] = ()

    def __getitem__(self, source: str) -> Row:
        rows = {row.source: row for row in (self.error, self.total, *self.terms)}
        return rows[one_of(source, "source", list(rows))]

    def to_frame(self) -> "pd.DataFrame":
        """The table as a DataFrame, unrounded."""
        import pandas as pd

        fields = ["source", "ss", "df", "ms", "f", "p_value", "critical", "reject"]
        rows = [*self.terms, self.error, self.total]
        frame = pd.DataFrame({name: [getattr(row, name) for row in rows] for name in fields})
        frame.loc[len(rows) - 1, "ms"] = math.nan
        return frame


def anova_table(
    terms: Iterable[tuple],
    error: tuple[float, int],
    alpha: float,
    total: tuple[float, int] | None = None,
    title: str = "Analysis of variance",
    remarks: Iterable[str] = (),
    error_source: str = "Error",
) -> AnovaTable:
    """Test each term, given as (source, ss, df) or (source, ss, df, claim), against the error."""
    error_ss, error_df = float(error[0]), int(error[1])
    rows, total_ss, total_df = [], error_ss, error_df
    for source, ss, df, *claim in terms:
        ss, df = float(ss), int(df)
        f = (ss / df) / (error_ss / error_df) if error_ss else math.nan
        p_value, critical = float(f_tail(f, df, error_df)), f_critical(alpha, df, error_df)
        reject = f >= critical if error_ss else None
        rows.append(Row(source, ss, df, f, p_value, critical, reject, error_df, *claim))
        total_ss, total_df = total_ss + ss, total_df + df
    if total is not None:
        total_ss, total_df = float(total[0]), int(total[1])
    error_row, total_row = Row(error_source, error_ss, error_df), Row("Total", total_ss, total_df)
    return AnovaTable(tuple(rows), error_row, total_row, alpha, title, tuple(remarks))
