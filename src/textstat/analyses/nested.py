"""The F test of a regression against a larger one that contains it."""

import numpy as np

from textstat.errors import DataError, warn
from textstat.input.arguments import probability, result_of
from textstat.numerics.sums import above
from textstat.results.regression import Regression
from textstat.results.table import PERFECT_FIT, AnovaTable, anova_table


def compare_models(
    smaller: Regression, larger: Regression, *, alpha: float | None = None
) -> AnovaTable:
    """Test whether the terms that `larger` adds to `smaller` are needed (§9.4).

    The table's one term is the fall in SSE, and its total is the smaller model's SSE.
    `alpha` is that of the larger fit unless given.

    Examples
    --------
    >>> import textstat as ts
    >>> trees = ts.load_dataset("cherry_trees")
    >>> smaller = ts.lm("volume_ft3 ~ diameter_in", trees)
    >>> larger = ts.lm("volume_ft3 ~ diameter_in + height_ft", trees)
    >>> round(ts.compare_models(smaller, larger).terms[0].f, 2)
    6.79
    """
    for name, fit in ("smaller", smaller), ("larger", larger):
        result_of("lm or another regression", Regression, fit, name)
    alpha = larger.alpha if alpha is None else probability(alpha)
    if not np.array_equal(smaller.y, larger.y):
        if smaller.n != larger.n:
            cause = (
                f"smaller has {smaller.n:,} values of {smaller.response}, and larger has "
                f"{larger.n:,} of {larger.response}. Drop incomplete rows first, and fit both to "
                "what is left."
            )
        else:
            cause = (
                f"the values of {smaller.response} in smaller are not those of {larger.response} "
                "in larger. Fit both to one table, with the response on one scale."
            )
        raise DataError(f"The models are not fitted to the same rows of one response: {cause}")
    df = len(larger.names) - len(smaller.names)
    if outside := _outside(smaller, larger):
        swap = " Give the smaller model first." if df < 0 else ""
        raise DataError(f"The models are not nested: {outside} is not in the larger model.{swap}")
    if df == 0:
        raise DataError("The two models are the same model. Add a term to the larger one.")
    ss = np.square(smaller.residuals - larger.residuals).sum()
    shared = {term.name for term in smaller.design.terms}
    added = [term.name for term in larger.design.terms if term.name not in shared]
    source = " + ".join(added) if 0 < len(added) <= 4 else "Added terms"
    error = larger.table.error
    return anova_table(
        [(source, above(larger.solution.noise, ss), df, "the larger model is needed")],
        (error.ss, error.df),
        alpha,
        title=f"Comparison of two models for {larger.response}",
        remarks=[
            "The error is that of the larger model, and the total is that of the smaller.",
            *warn([] if error.ss else [PERFECT_FIT]),
        ],
    )


def _outside(smaller: Regression, larger: Regression) -> str | None:
    """The first column of the smaller model that the larger one's columns cannot make."""
    basis = larger.solution.orthonormal(larger.design.x)
    tolerance = max(1e-9, 10 ** (1 - min(larger.solution.digits, smaller.solution.digits)))
    columns = smaller.solution.shifted(smaller.design.x)
    if larger.intercept:
        columns -= columns.sum(axis=1, keepdims=True) / smaller.n
    before = np.vecdot(columns, columns)
    for _ in range(2):  # the second projection removes the first one's rounding
        columns -= columns.dot(basis.T).dot(basis)
    (outside,) = np.nonzero(np.vecdot(columns, columns) > tolerance**2 * before)
    return smaller.names[outside[0]] if len(outside) else None
