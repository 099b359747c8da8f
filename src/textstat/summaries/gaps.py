"""Complete an analysis of variance table that has gaps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from textstat.errors import DataError, listed, warn
from textstat.input.arguments import one_of, probability
from textstat.results.base import Explained
from textstat.results.table import PERFECT_FIT, AnovaTable, anova_table
from textstat.summaries.given import counts_of, one_number

MAX_TERMS = 8
REGRESSION = ("regression", "回归")
Entries = Mapping[str, float | None]


@dataclass(frozen=True, repr=False)
class CompletedTable(AnovaTable, Explained):
    """An analysis of variance table whose `explain()` shows how each gap was filled."""

    deduction: Any = field(default=None, compare=False)


def complete_table(
    terms: Mapping[str, Entries],
    *,
    interaction: Entries | None = None,
    error: Entries | None = None,
    total: Entries | None = None,
    one_per_cell: bool = False,
    alpha: float = 0.05,
) -> CompletedTable:
    """Fill the gaps in a one-way, two-way or regression table, and test each term.

    A row is a dict of the entries that are known, from "ss", "df", "ms" and "f". Entries may
    disagree by their rounding, but by no more.

    Parameters
    ----------
    terms : dict of rows
        The row of each factor, or of the regression, by name.
    interaction : row, optional
        For two factors with an interaction. Give {} if none of its entries is known.
    error, total : row, optional
    one_per_cell : bool
        True for two factors without replication, whose error has (r − 1)(s − 1) df.
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> table = ts.complete_table({"A": dict(df=2, f=6)}, total=dict(ss=48, df=14))
    >>> table.terms[0].ss, table.error.ms
    (24.0, 2.0)
    """
    from textstat.summaries.deduction import COLUMNS, deduce  # loads SymPy

    alpha = probability(alpha)
    if not isinstance(terms, Mapping) or not 1 <= len(terms) <= MAX_TERMS:
        raise DataError(f'terms must be a dict of 1 to {MAX_TERMS} rows, like {{"A": dict(df=2)}}.')
    names = [str(name) for name in terms]
    for name in names:
        if name.strip().lower() in ("error", "residual", "residuals", "total", "误差", "总和"):
            raise DataError(f"{name!r} is not a term. Give its row as error=... or total=....")
    has_interaction = interaction is not None
    crossed = has_interaction or bool(one_per_cell)
    if (has_interaction and one_per_cell) or (crossed and len(terms) != 2):
        raise DataError(
            "interaction=... and one_per_cell=True exclude each other, and each needs two factors "
            f"in terms, which has {listed(names)}."
        )
    rows, claims = list(terms.values()), [_claim(name) for name in names]
    if interaction is not None:
        a, b = names
        claims = [f"{_claim(a)}, on average over {b}", f"{_claim(b)}, on average over {a}"]
        claims.append(f"the effect of {a} depends on {b}")
        names.append(f"{a} × {b}")
        rows.append(interaction)
    given = [_row(name, row, COLUMNS) for name, row in zip(names, rows, strict=True)]
    given += [_row("Error", error, COLUMNS[:3]), _row("Total", total, COLUMNS[:2])]

    found = deduce(given, has_interaction, crossed)
    *tested, within, overall = [
        (float(found.values[row["ss"]]), int(found.values[row["df"]])) for row in found.rows
    ]
    table = anova_table(
        [(name, *row, claim) for name, row, claim in zip(names, tested, claims, strict=True)],
        within,
        alpha,
        overall,
        remarks=warn([] if within[0] else [PERFECT_FIT]),
    )
    return CompletedTable(**vars(table), deduction=found)


def _claim(source: str) -> str:
    if source.lower() in REGRESSION:
        return "the mean response changes with at least one predictor"
    return f"the mean response changes with {source}"


def _row(source: str, row: Entries | None, columns: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The source, and its entry in each column as a fraction, or None for a gap."""
    if not isinstance(row, Mapping | None):
        raise DataError(f"The row {source} is {row!r}. Give a dict, such as dict(ss=12.5, df=2).")
    entries = dict.fromkeys(columns)
    for key, value in (row or {}).items():
        if value is None or value != value:  # NaN is a gap too
            continue
        column = one_of(str(key).lower(), f"In the row {source}, the entry", columns)
        name = f"{column} of {source}"
        number = counts_of([value], name)[0] if column == "df" else one_number(value, name)
        if number < 0:
            raise DataError(f"{name} is {float(number):g}, but cannot be negative.")
        entries[column] = number
    return source, entries
