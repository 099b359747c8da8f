"""Three ways to make the columns of Z orthonormal, for `least_squares` to choose among.

Each finds upper triangular *weights*: the columns of [Z, y] @ weights are an orthonormal basis,
and last the residual. The *effects* are y's coordinates in that basis.
"""

import math
from typing import Any

import numpy as np
import scipy  # its linalg is loaded on first use, which an analysis of variance never makes

from textstat.numerics.cross_products import Columns, exact_cross_products
from textstat.numerics.elimination import eliminate
from textstat.numerics.sums import rounding_noise

# SciPy's routines are quicker to call than NumPy's. On larger matrices they start threads of their
# own, which then fight NumPy's for the processor.
_SCIPY_COLUMNS = 60


class Collinear(Exception):
    """`weights` combine the first columns of Z to zero. The last weight is 1."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights


def in_floats(gram: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """R with RᵀR = gram, but for a 1 in its corner; the weights, which are R⁻¹; and SSE.

    R's last column holds the effects. All are NaN if there is no such R.
    """
    padded, total = gram.copy(), gram.item(-1)
    padded[-1, -1] = 2 * total + 1  # so that a perfect fit, too, can be factorised
    triangle = _cholesky(padded)
    if triangle is None:
        return gram * np.nan, gram * np.nan, math.nan
    triangle[-1, -1], effects = 1, triangle[:-1, -1]
    small = len(gram) <= _SCIPY_COLUMNS
    weights = scipy.linalg.lapack.dtrtri(triangle)[0] if small else np.linalg.inv(triangle)
    return triangle, weights, total - effects.dot(effects)


def _cholesky(gram: np.ndarray) -> np.ndarray | None:
    if len(gram) <= _SCIPY_COLUMNS:
        triangle, failed = scipy.linalg.lapack.dpotrf(gram)
        return None if failed else triangle
    try:
        return np.linalg.cholesky(gram, upper=True)
    except np.linalg.LinAlgError:
        return None


def in_decimals(columns: Columns, blur: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    """The weights, SSE and effects. A column that is only earlier ones plus `blur` is refused."""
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


def by_qr(columns: Columns, blur: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    """The same as `in_decimals`, to the accuracy of floating point."""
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
