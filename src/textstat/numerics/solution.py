"""What least squares finds, in a form from which intervals and tests follow accurately."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from textstat.input.numbers import DOT_LENGTH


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
