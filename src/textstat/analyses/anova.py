"""One-way and two-way analysis of variance."""

import math
from typing import Any

import numpy as np

from textstat.errors import DataError, warn
from textstat.input.arguments import MAX_CELLS, one_of, probability
from textstat.input.factors import Factor
from textstat.input.layouts import one_way_layout, two_way_layout
from textstat.input.numbers import Numbers
from textstat.numerics import sums
from textstat.results.anova import OneWay, TwoWay
from textstat.results.regression import SS_TYPES
from textstat.results.table import PERFECT_FIT, AnovaTable, anova_table


def one_way(
    data: Any, y: Any = None, by: Any = None, *, wide: bool = False, alpha: float = 0.05
) -> OneWay:
    """Test whether the levels of one factor have the same mean (§9.1).

    Parameters
    ----------
    data : dict, list or DataFrame
        A dict or a list of samples, one for each level; or a table.
    y, by : str
        For a table with a row per observation: the response's column and the factor's.
    wide : bool
        True for a table with a column per level.
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.one_way({"I": [19, 22, 20], "II": [27, 33, 30]})
    >>> round(fit.table.terms[0].f, 2)
    24.74
    """
    alpha = probability(alpha)
    response, (factor,), notes = one_way_layout(data, y, by, wide)
    n, s = len(response.values), len(factor.levels)
    if n == s:
        raise DataError(
            f"Each of the {s:,} levels of {factor.name} has one observation, which leaves 0 error "
            "degrees of freedom. Is it an ID? Some level needs at least two observations."
            + "".join(f" {note}" for note in notes)
        )
    if factor.sizes_if_sorted is None:  # sort the rows by level, and then do the same
        found = sums.one_way_sums(response.values, factor.codes, s)
    else:
        found = sums.grouped_sums(response.values, factor.sizes_if_sorted)
    noise = _noise(response, found)
    ss_a, ss_e = sums.above(noise, found.ss_a), sums.above(noise, found.ss_e)
    if not ss_e:
        notes.append("A perfect fit: there is no variation within groups, so F is undefined.")
    return OneWay(
        response=response.name,
        table=one_way_table(response.name, factor.name, ss_a, ss_e, found.sizes, alpha),
        notes=warn(notes),
        observations=response.owned(),
        factor=factor.name,
        levels=factor.levels,
        sizes=found.sizes,
        grand_mean=float(found.grand_mean),
        effects=found.effects,
        within=found.within if ss_e else np.zeros(s),
        means=found.means,
        codes=factor.codes,
    )


def one_way_table(
    response: str, factor: str, ss_a: float, ss_e: float, sizes: np.ndarray, alpha: float
) -> AnovaTable:
    term = (factor, ss_a, len(sizes) - 1, _differs(response, factor))
    title = f"One-way analysis of variance of {response}"
    return anova_table([term], (ss_e, sum(sizes.tolist()) - len(sizes)), alpha, title=title)


def two_way(
    data: Any,
    y: Any = None,
    by: Any = None,
    *,
    wide: bool = False,
    interaction: bool | None = None,
    ss_type: int = 2,
    alpha: float = 0.05,
) -> TwoWay:
    """Test the effects of two factors, and their interaction (§9.2).

    Parameters
    ----------
    data : nested lists, ndarray or DataFrame
        r × s cells, each a number or a list of runs; or a table.
    y, by : str, and a pair of str
        For a table with a row per observation: the response's column and the two factors'.
    wide : bool
        True for a table with the levels of A down the side and those of B across. Replicates
        may share a cell, or have rows or columns of their own.
    interaction : bool, optional
        Whether the model has the interaction. By default it does if any cell is replicated.
    ss_type : {1, 2, 3}
        The type of the sums of squares. The types differ only if the design is unbalanced.
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.two_way([[[38.0, 38.6], [47.0, 44.8]], [[45.0, 43.8], [42.4, 40.8]]])
    >>> [row.reject for row in fit.table.terms]
    [False, True, True]
    """
    alpha, ss_type = probability(alpha), one_of(ss_type, "ss_type", list(SS_TYPES))
    interaction = one_of(interaction, "interaction", [None, True, False])
    response, (a, b), notes = two_way_layout(data, y, by, wide)
    sizes, means, cells = _cells(response, a, b)
    (r, s), n, filled = sizes.shape, len(response.values), len(cells.sizes)
    additive = sums.additive_fit(means, sizes)
    if additive is None:
        raise DataError(
            f"{_empty_cells(a, b, sizes)} The other cells do not link all the levels, so the "
            f"effects of {a.name} and {b.name} cannot be told apart. Analyse the parts separately."
        )
    df_ab = filled - r - s + 1
    if interaction is None:
        interaction = n > filled and df_ab > 0
    df_error = n - filled + (0 if interaction else df_ab)
    if df_error == 0:
        fix = "Pass interaction=False, or replicate." if df_ab else "Is a factor an ID?"
        raise DataError(f"One observation per cell leaves 0 error degrees of freedom. {fix}")
    if filled < r * s:
        if interaction and (ss_type == 3 or df_ab == 0):
            fix = "Use ss_type=2." if df_ab else "Pass interaction=False."
            subject = "Type III tests are" if df_ab else "the interaction is"
            raise DataError(f"{_empty_cells(a, b, sizes)} So {subject} undefined. {fix}")
        notes.append(_empty_cells(a, b, sizes))

    noise = _noise(response, cells)
    ss_a, ss_b = _main_ss(means, sizes, additive, ss_type if interaction else min(ss_type, 2))
    ss_ab = sums.cell_ss(means - additive, sizes)
    ss_e = cells.ss_e + (0 if interaction else ss_ab)
    ss_a, ss_b, ss_ab, ss_e = (sums.above(noise, ss) for ss in (ss_a, ss_b, ss_ab, ss_e))
    # Beside an interaction, a main effect speaks only of averages over the other factor.
    over_b, over_a = (f", averaged over {f.name}," * interaction for f in (b, a))
    terms = [
        (a.name, ss_a, r - 1, _differs(response.name + over_b, a.name)),
        (b.name, ss_b, s - 1, _differs(response.name + over_a, b.name)),
        (f"{a.name} × {b.name}", ss_ab, df_ab, f"the effect of {a.name} depends on {b.name}"),
    ]
    table = anova_table(
        terms[: 2 + interaction],
        (ss_e, df_error),
        alpha,
        total=(cells.ss_a + cells.ss_e, n - 1),
        title=f"Two-way analysis of variance of {response.name}",
        remarks=_remarks(sizes, interaction, ss_type),
    )
    offsets = np.where(sizes, means, np.nan)
    return TwoWay(
        response=response.name,
        table=table,
        notes=warn(notes if ss_e else [*notes, PERFECT_FIT]),
        observations=response.owned(),
        factors=(a.name, b.name),
        levels=(a.levels, b.levels),
        codes=(a.codes, b.codes),
        sizes=sizes,
        interaction=interaction,
        ss_type=ss_type,
        centre=float(cells.grand_mean),
        cell_offsets=offsets,
        model_offsets=offsets if interaction else additive,
        noise=noise,
    )


def _cells(y: Numbers, a: Factor, b: Factor) -> tuple[np.ndarray, np.ndarray, sums.OneWaySums]:
    """The r × s sizes and centred means, from a one-way analysis with the cells as levels."""
    r, s = len(a.levels), len(b.levels)
    if r * s > MAX_CELLS:
        raise DataError(
            f"{a.name} and {b.name} make {r:,} × {s:,} cells, past the limit of {MAX_CELLS:,}. "
            "Is one of them an ID or a measurement?"
        )
    codes = a.codes.astype(np.int16 if r * s < 2**15 else np.int32) * s + b.codes
    cells = sums.one_way_sums(y.values, codes, r * s)
    sizes, means = cells.sizes, cells.effects
    if len(sizes) < r * s:  # some cells are empty
        sizes, means = np.bincount(codes, minlength=r * s), np.zeros(r * s)
        means[sizes > 0] = cells.effects
    return sizes.reshape(r, s), means.reshape(r, s), cells


def _main_ss(
    means: np.ndarray, sizes: np.ndarray, additive: np.ndarray, ss_type: int
) -> tuple[float, float]:
    if ss_type == 3:
        return sums.unweighted_row_ss(means, sizes), sums.unweighted_row_ss(means.T, sizes.T)
    ss_b = sums.row_ss_after_columns(means.T, sizes.T, additive.T)
    if ss_type == 1:
        return sums.row_ss(means, sizes), ss_b
    return sums.row_ss_after_columns(means, sizes, additive), ss_b


def _noise(y: Numbers, found: sums.OneWaySums) -> float:
    """The sum of squares that is only rounding. A response with no more than that is refused."""
    total = float(found.ss_a + found.ss_e)
    length = math.hypot(math.sqrt(total), math.sqrt(len(y.values)) * found.grand_mean)
    noise = sums.rounding_noise(y.epsilon * length)
    if total <= noise:
        raise constant_response(y)
    return noise


def constant_response(y: Numbers) -> DataError:
    return DataError(
        f"{y.name} is constant: every value is {y.values[0]:g}, so there is no variation to "
        "analyse. Check that it is the right column."
    )


def _differs(response: str, factor: str) -> str:
    return f"the mean of {response} differs between the levels of {factor}"


def _empty_cells(a: Factor, b: Factor, sizes: np.ndarray) -> str:
    empty = np.argwhere(sizes == 0)
    names = ", ".join(f"({a.levels[i]}, {b.levels[j]})" for i, j in empty[:6])
    if len(empty) == 1:
        return f"The cell {names} is empty."
    return (
        f"The cells {names}{f' and {len(empty) - 6:,} more' if len(empty) > 6 else ''} are empty."
    )


def _remarks(sizes: np.ndarray, interaction: bool, ss_type: int) -> list[str]:
    remarks = [] if interaction else ["The model takes the interaction to be absent."]
    if not sums.balanced(sizes):
        sums_up = "" if ss_type == 1 else " They need not add up to the total."
        remarks.append(f"The design is unbalanced. {SS_TYPES[ss_type]}{sums_up}")
    return remarks
