"""Least squares, with as much precision as the data call for.

The columns are first measured from their middles. Then:

1. If no column is nearly a combination of the others, their cross-products are factorised.
2. If one is, or the fit is very close, that answer is used to make the columns orthogonal, and
   the step is repeated on those. This is as accurate as a QR factorisation.
3. If that is not enough, or the problem is ill-conditioned and small, or it is a polynomial
   beyond the cubic, the cross-products are summed exactly and solved with 80 digits.
   That would take minutes for hundreds of columns, which get a QR factorisation instead.
"""

import decimal
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy  # its linalg is loaded on first use, which an analysis of variance never makes

from textstat.input.numbers import DOT_LENGTH
from textstat.numerics.cross_products import (
    Columns,
    cross_products,
    exact_cross_products,
    near_middle,
)
from textstat.numerics.elimination import eliminate
from textstat.numerics.sums import above, rounding_noise

# Limits on variance inflation, which is the factor by which step 1 magnifies rounding errors.
_ONE_PASS, _TWO_PASSES = 1e3, 1e9
_SMALL_ROWS, _SMALL_COLUMNS, _MOST_EXACT_COLUMNS = 2000, 16, 64


class Collinear(Exception):
    """`weights` combine the first columns of Z to zero. The last weight is 1."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights


class Solution(NamedTuple):
    """A fit to the shifted columns Z = [1, X − origin], and the coefficients to report."""

    origin: np.ndarray  # of the predictors, then of y
    intercept: bool
    shifted_coef: np.ndarray  # y − its origin ≈ Z @ shifted_coef
    whitener: np.ndarray  # upper triangular, and Z @ whitener has orthonormal columns
    effects: np.ndarray  # y along each of those: their squares are the Type I sums of squares
    sse: float
    coef: np.ndarray
    root: np.ndarray  # (XᵀX)⁻¹ = root @ root.T
    noise: float = 0.0  # a sum of squares this small is the data's own rounding
    digits: float = 16.0  # how many digits of the coefficients survive the predictors' rounding
    inflation: float = 1.0  # about the largest variance inflation factor

    def shifted(self, x: np.ndarray) -> np.ndarray:
        """Zᵀ for the rows x."""
        z = np.empty((len(self.coef), len(x)))
        z[0] = 1
        np.subtract(x.T, self.origin[:-1, None], z[int(self.intercept) :])
        return z

    def orthonormal(self, x: np.ndarray) -> np.ndarray:
        """Qᵀ for the data's rows x, where Q has orthonormal columns and H = QQᵀ."""
        return self.whitener.T.dot(self.shifted(x))

    def leverage(self, z: np.ndarray) -> np.ndarray:
        """h₀ = x₀ᵀ(XᵀX)⁻¹x₀ for each column of Zᵀ."""
        q = self.whitener.T.dot(z)
        return np.einsum("ij,ij->j", q, q)

    def unit_errors(self) -> np.ndarray:
        """The coefficients' standard errors if σ were 1: the roots of the diagonal of (XᵀX)⁻¹."""
        return np.hypot.reduce(self.root, 1, initial=0)

    def shifted_blocks(self, x: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Zᵀ, a few thousand rows at a time."""
        for start in range(0, len(x), DOT_LENGTH):
            rows = slice(start, start + DOT_LENGTH)
            yield rows, self.shifted(x[rows])

    def extra_ss(self, dropped: Sequence[int], without: Sequence[int]) -> float:
        """The rise in SSE when columns are dropped from the model that lacks those `without`."""
        # Row j of the whitener is the direction that column j has and no other column does.
        directions = np.linalg.qr(self.whitener[[*without, *dropped]].T)[0][:, len(without) :]
        return float(np.square(self.effects @ directions).sum())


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
    gram = cross_products(columns)
    blur = _blur(gram, columns, epsilons)
    triangle, weights, sse = _in_floats(gram)
    effects, whitener = triangle[:-1, -1], weights[:-1, :-1]
    inflations = (np.vecdot(whitener, whitener) * gram.diagonal()[:-1]).tolist()
    inflation = max(inflations) if math.isfinite(sum(inflations)) else math.inf
    *reach, y_reach = blur.dot(abs(weights)).tolist()  # the blur of each column of Z @ weights

    small = len(y) <= _SMALL_ROWS and len(gram) <= _SMALL_COLUMNS
    ill_conditioned = inflation > (_ONE_PASS if small else _TWO_PASSES) or max(reach) > 0.01
    # Expanding a high power of (x − centre) cancels digits, however well the fit is conditioned.
    if ill_conditioned or (powers_of and x.shape[1] > 3):
        with decimal.localcontext(decimal.Context(prec=80)):
            solve = _in_decimals if len(gram) <= _MOST_EXACT_COLUMNS else _by_qr
            weights, sse, effects = solve(columns, blur)
            reported = _reported(weights, columns, powers_of).astype(float)
        weights = weights.astype(float)
        *reach, y_reach = blur.dot(abs(weights)).tolist()
    else:
        if inflation > _ONE_PASS or sse * _ONE_PASS < gram[-1, -1]:
            triangle, correction, sse = _in_floats(cross_products(columns, weights))
            weights = weights.dot(correction)
            effects = triangle[:-1, :-1].dot(effects) + triangle[:-1, -1]
        reported = _reported(weights, columns, powers_of)
    noise = rounding_noise(y_reach)
    return Solution(
        origin,
        intercept,
        -weights[:-1, -1],
        weights[:-1, :-1],
        effects,
        above(noise, sse),
        0.0 - reported[:, -1],
        reported[:, :-1],
        noise,
        -math.log10(max(*reach, 1e-16)),
        inflation,
    )


def _blur(gram: np.ndarray, columns: Columns, epsilons: Sequence[float]) -> np.ndarray:
    """How far the rounding of the data may have moved each column of [Z, y], as a length."""
    root_n, first = math.sqrt(len(columns.y)), int(columns.intercept)
    blur = [0.0] * first  # ones are exact
    for squares, origin, epsilon in zip(
        gram.diagonal().tolist()[first:], columns.origin.tolist(), epsilons, strict=True
    ):
        blur.append(epsilon * (math.sqrt(squares) + root_n * abs(origin)))
    return np.array(blur)


def _in_floats(gram: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """R with RᵀR = gram, but for a 1 in its corner; R⁻¹; and SSE. NaN if there is no such R.

    R's last column holds the effects. The columns of R⁻¹ are the weights that turn [Z, y] into
    orthonormal columns and the residual.
    """
    padded, total = gram.copy(), gram.item(-1)
    padded[-1, -1] = 2 * total + 1  # so that a perfect fit, too, can be factorised
    triangle, failed = scipy.linalg.lapack.dpotrf(padded)  # Cholesky's method
    if failed:
        return gram * np.nan, gram * np.nan, math.nan
    triangle[-1, -1], effects = 1, triangle[:-1, -1]
    return triangle, scipy.linalg.lapack.dtrtri(triangle)[0], total - effects.dot(effects)


def _in_decimals(columns: Columns, blur: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    """The same as `_in_floats`, refusing a column that is only earlier ones plus rounding."""
    gram = exact_cross_products(columns)
    weights = np.identity(len(gram), dtype=object)
    for j, (combination, squares) in enumerate(eliminate(gram)):
        if j == len(gram) - 1:
            weights[:, j] = combination
        elif squares > rounding_noise(blur @ np.abs(combination.astype(float))):
            weights[:, j] = combination / squares.sqrt()
        else:
            raise Collinear(combination[: j + 1].astype(float))
    return weights, float(squares), (gram[-1] @ weights[:, :-1]).astype(float)


def _by_qr(columns: Columns, blur: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    """The same as `_in_decimals`, to the accuracy of floating point."""
    r: Any = np.empty((0, len(blur)))
    weights = np.identity(len(blur))
    for block in columns.blocks():
        r = np.linalg.qr(np.vstack([r, block.T]), mode="r")
    blur = blur + math.sqrt(len(r)) * math.ulp(1) * np.linalg.norm(r, axis=0)  # QR's own rounding
    for j in range(len(r)):
        weights[:j, j] = -weights[:j, :j] @ r[:j, j]
        if j < len(r) - 1:
            if r[j, j] ** 2 <= rounding_noise(blur @ np.abs(weights[:, j])):
                raise Collinear(weights[: j + 1, j])
            weights[:, j] /= r[j, j]
    return weights, r[-1, -1] ** 2, r[:-1, -1]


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
