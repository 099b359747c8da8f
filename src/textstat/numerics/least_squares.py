"""Least squares, with as much precision as the data call for.

The columns are first measured from their middles. Then:

1. The normal equations XᵀXb = Xᵀy are solved. For most data that is all, so skip the rest at first.
2. If a column is nearly a combination of the others, or the fit is very close, that answer is used
   to make the columns orthogonal, and step 1 is repeated on those. This is as accurate as QR.
3. If that is not enough, or the problem is ill-conditioned and small, or it is a polynomial
   beyond the cubic, the cross-products are summed exactly and solved with 80 digits.
   That would take minutes for hundreds of columns, which get a QR factorisation instead.
"""

import decimal
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from textstat.numerics.cross_products import Columns, cross_products, near_middle
from textstat.numerics.orthogonal import by_qr, in_decimals, in_floats
from textstat.numerics.solution import Solution
from textstat.numerics.sums import above, rounding_noise

# Limits on variance inflation, which is the factor by which step 1 magnifies rounding errors.
_ONE_PASS, _TWO_PASSES = 1e3, 1e9
_SMALL_ROWS, _SMALL_COLUMNS, _MOST_EXACT_COLUMNS = 2000, 16, 64


def least_squares(
    x: np.ndarray,
    y: np.ndarray,
    intercept: bool,
    epsilons: Sequence[float],
    powers_of: tuple[float, float] | None = None,
) -> Solution:
    """Fit y on x. `epsilons` has the relative rounding of each column of x, and then of y.

    If x holds the powers of (t − centre)/unit, `powers_of=(centre, unit)` reports those of t.
    """
    origin = np.zeros(x.shape[1] + 1)
    if intercept:
        origin[:-1], origin[-1] = near_middle(x), near_middle(y)
    columns = Columns(x, y, origin, intercept)

    # Step 1
    gram = cross_products(columns)
    triangle, weights, sse = in_floats(gram)
    effects = triangle[:-1, -1]

    # Is that enough?
    inflation, blur = _inflation(gram, weights), _blur(gram, columns, epsilons)
    *reach, y_reach = blur.dot(abs(weights)).tolist()  # the blur of each orthonormal column
    maybe_collinear = max(reach) > 0.01
    small = len(y) <= _SMALL_ROWS and len(gram) <= _SMALL_COLUMNS
    # Expanding a high power of (t − centre) cancels digits, however well the fit is conditioned.
    high_degree = powers_of is not None and x.shape[1] > 3
    if inflation <= (_ONE_PASS if small else _TWO_PASSES) and not (maybe_collinear or high_degree):
        if inflation > _ONE_PASS or sse * _ONE_PASS < gram[-1, -1]:  # step 2
            triangle, correction, sse = in_floats(cross_products(columns, weights))
            weights = weights.dot(correction)
            effects = triangle[:-1, :-1].dot(effects) + triangle[:-1, -1]
        reported = _reported(weights, columns, powers_of)
    else:  # step 3
        with decimal.localcontext(decimal.Context(prec=80)):
            solve = in_decimals if len(gram) <= _MOST_EXACT_COLUMNS else by_qr
            weights, sse, effects = solve(columns, blur)
            reported = _reported(weights, columns, powers_of).astype(float)
        weights = weights.astype(float)
        *reach, y_reach = blur.dot(abs(weights)).tolist()

    noise = rounding_noise(y_reach)
    return Solution(
        origin=origin,
        intercept=intercept,
        shifted_coef=-weights[:-1, -1],
        whitener=weights[:-1, :-1],
        effects=effects,
        sse=above(noise, sse),
        coef=0.0 - reported[:, -1],  # the residual is y − Xb, so its weights are −b
        root=reported[:, :-1],
        noise=noise,
        digits=-math.log10(max(*reach, 1e-16)),
        inflation=inflation,
    )


def _inflation(gram: np.ndarray, weights: np.ndarray) -> float:
    """About the largest variance inflation factor. It is infinite if step 1 failed."""
    whitener = weights[:-1, :-1]
    factors = (np.vecdot(whitener, whitener) * gram.diagonal()[:-1]).tolist()
    return max(factors) if math.isfinite(sum(factors)) else math.inf


def _blur(gram: np.ndarray, columns: Columns, epsilons: Sequence[float]) -> np.ndarray:
    """How far the rounding of the data may have moved each column of [Z, y], as a length."""
    root_n, first = math.sqrt(len(columns.y)), int(columns.intercept)
    blur = [0.0] * first  # ones are exact
    for squares, origin, epsilon in zip(
        gram.diagonal().tolist()[first:], columns.origin.tolist(), epsilons, strict=True
    ):
        blur.append(epsilon * (math.sqrt(squares) + root_n * abs(origin)))
    return np.array(blur)


def _reported(
    weights: np.ndarray, columns: Columns, powers_of: tuple[float, float] | None
) -> np.ndarray:
    """The weights of the columns as the caller has them, in the arithmetic of `weights`."""
    number: Any = type(weights.item(0))  # float or Decimal
    reported = weights[:-1].copy()
    if columns.intercept:
        reported[0] -= np.dot([*map(number, columns.origin.tolist())], weights[1:])
    if powers_of:  # the binomial theorem for ((t − centre)/unit)^k
        centre, unit = map(number, powers_of)
        basis = np.zeros((len(reported),) * 2, dtype=reported.dtype)
        for j in range(len(basis)):
            term = 1 / unit**j
            for k in range(j, len(basis)):
                basis[j, k] = math.comb(k, j) * term
                term *= -centre / unit
        reported = basis.dot(reported)
    return reported
